"""A student's row of marks, the table of them, and the list of what to look at."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from matrixbook.classroom.assignment import Item
from matrixbook.classroom.class_list import Student
from matrixbook.classroom.submission import Submission
from matrixbook.classroom.tables import as_csv
from matrixbook.classroom.text import for_spreadsheet

Problems = Sequence[Item]
Status = Literal["right", "partly right", "wrong", "unreadable", "blank", "not marked"]


@dataclass(frozen=True)
class Result:
    """`said` is Markdown for the student. `diagnoses` are counted over the class."""

    status: Status
    points: float = 0
    said: str = ""
    diagnoses: tuple[str, ...] = ()


class Note(NamedTuple):
    """`text` is told to the student too, and `advice` only to the instructor.

    One that is `telling` is made only where a mark was lost, and so reveals that.
    """

    text: str
    advice: str
    problem: str
    telling: bool

    def __str__(self) -> str:
        return f"{self.text} {self.advice}".strip()


@dataclass(eq=False)
class Row:
    """Of its `files`, those in `work` count. One that is `held` is not published."""

    id: str
    name: str
    student: Student | None = None
    files: list[Submission] = field(default_factory=list)
    work: list[Submission] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    results: dict[str, Result] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    corrected: dict[str, float] = field(default_factory=dict)
    lacks: set[str] = field(default_factory=set)
    held: bool = False

    def note(
        self,
        text: str = "",
        advice: str = "",
        problem: str = "",
        *,
        telling: bool = False,
    ) -> None:
        if (note := Note(text, advice, problem, telling)) not in self.notes:
            self.notes.append(note)

    def result(self, problem: Item) -> Result:
        return self.results.get(problem.id, Result("blank", 0, "No answer was found."))

    def status(self, problem: Item) -> Status:
        if (points := self.corrected.get(problem.id)) is None:
            return self.result(problem).status
        if points >= problem.points:
            return "right"
        return "partly right" if points else "wrong"

    def points(self, problem: Item) -> float:
        return tidy(self.corrected.get(problem.id, self.result(problem).points))

    def total(self, problems: Problems) -> float:
        return tidy(self.corrected.get("total", sum(map(self.points, problems))))

    def open_notes(self) -> list[Note]:
        """A correction settles the notes on its problem, and one of the total all."""
        settled = "total" in self.corrected
        return [
            n for n in self.notes if not settled and n.problem not in self.corrected
        ]

    def is_final(self, problems: Problems) -> bool:
        """Whether there is a total to publish. Missing work is the platform's job."""
        if "total" in self.corrected or self.corrected.keys() >= {
            p.id for p in problems
        }:
            return bool(self.corrected)
        waits = self.held or any(self.status(p) == "not marked" for p in problems)
        return bool(self.files) and not waits


def tidy(points: float, places: int = 6) -> float:
    points = round(float(points), places)
    return int(points) if points.is_integer() else points


def gradebook(rows: Sequence[Row], problems: Problems) -> str:
    ids = [for_spreadsheet(problem.id) for problem in problems]
    table: list[list[object]] = [["id", "name", *ids, "total", "files", "notes"]]
    for row in rows:
        texts = (
            row.id,
            row.name,
            ", ".join(work.name for work in row.work or row.files),
            " ".join(map(str, row.open_notes())),
        )
        number, name, files, notes = map(for_spreadsheet, texts)
        marks = [*map(row.points, problems), row.total(problems)]
        table.append([number, name, *marks, files, notes])
    return as_csv(table, for_excel=True)


def to_check(rows: Sequence[Row], problems: Problems) -> str:
    """A line for each note. With its last two columns filled in, it is a correction."""
    by_id = {problem.id: problem for problem in problems}
    headings = "id name problem earned why points comment"
    table: list[Sequence[object]] = [headings.split()]
    for row in rows:
        for note in row.open_notes():
            problem = by_id.get(note.problem)
            earned = row.points(problem) if problem else row.total(problems)
            texts = map(for_spreadsheet, (row.id, row.name, note.problem or "total"))
            table.append([*texts, earned, for_spreadsheet(str(note)), "", ""])
    return as_csv(table, for_excel=True)
