"""Write the marks as a table, and each student's feedback as plain text."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, field

from matrixbook.classroom.assignment import Drill, Task
from matrixbook.classroom.submission import Submission
from matrixbook.classroom.text import for_spreadsheet, one_line, printable
from matrixbook.exercises import Verdict

Problems = Sequence[Task | Drill]
RANK = ("unstarted", "failed", "passed")


@dataclass
class Row:
    id: str
    name: str
    work: dict[str, Submission] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    def record(self, problem: str, verdict: Verdict) -> None:
        if earlier := self.verdicts.get(problem):
            self.notes.append("Some answers were handed in twice: the better counts.")
            verdict = max(earlier, verdict, key=lambda v: RANK.index(v.status))
        self.verdicts[problem] = verdict

    def passed(self, problem: Task | Drill) -> bool:
        return (
            problem.id in self.verdicts and self.verdicts[problem.id].status == "passed"
        )

    def points(self, problem: Task | Drill) -> float:
        return problem.points if self.passed(problem) else 0

    def total(self, problems: Problems) -> float:
        return round(sum(map(self.points, problems)), 6)


def gradebook(rows: Sequence[Row], problems: Problems) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # Without it, Excel misreads every accent.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    ids = [for_spreadsheet(problem.id) for problem in problems]
    writer.writerow(["id", "name", *ids, "total", "files", "notes"])
    for row in rows:
        texts = (
            row.id,
            row.name,
            ", ".join(row.work),
            " ".join(dict.fromkeys(row.notes)),
        )
        number, name, files, notes = map(for_spreadsheet, texts)
        marks = [*map(row.points, problems), row.total(problems)]
        writer.writerow([number, name, *marks, files, notes])
    return text.getvalue()


def feedback(row: Row, problems: Problems) -> str:
    most = sum(problem.points for problem in problems)
    blocks = [f"Feedback for {one_line(row.name)}: {row.total(problems):g} of {most:g}"]
    blocks += map(one_line, dict.fromkeys(row.notes))
    for problem in problems:
        verdict = row.verdicts.get(problem.id)
        score = f"{row.points(problem):g} of {problem.points:g}"
        heading = f"{problem.title} ({problem.id}): {score}"
        message = verdict.message if verdict else "No answer was found."
        blocks.append(f"{heading}\n{'-' * len(heading)}\n{message}")
    return printable("\n\n".join(blocks + row.details)) + "\n"
