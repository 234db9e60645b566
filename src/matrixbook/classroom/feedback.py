"""What each student is told, written once in Markdown."""

from collections.abc import Iterable

from matrixbook.classroom.assignment import Assignment, Item
from matrixbook.classroom.gradebook import Row
from matrixbook.classroom.sections import problem_section
from matrixbook.classroom.text import fenced, for_markdown, printable


def feedback(row: Row, assignment: Assignment) -> str:
    problems = assignment.problems
    waits = "" if row.is_final(problems) or not row.files else ", so far"
    score = f"{row.total(problems):g} of {assignment.points:g}{waits}"
    blocks = [f"# {assignment.title}: {score}"]
    # An anonymous uploader could have typed a classmate's id.
    if not any(work.upload and not work.upload.name for work in row.files):
        blocks.append(f"For {for_markdown(row.name)}.")
    if "total" in row.corrected:
        blocks.append("Your instructor has set this total.")
    blocks += [row.comments.get("total", ""), bullets(n.text for n in row.open_notes())]
    for number, problem in enumerate(problems, start=1):
        score = f"{row.points(problem):g} of {problem.points:g}"
        score = "not marked yet" if row.status(problem) == "not marked" else score
        blocks += [
            f"## {number}. {problem.title} ({score})",
            on(row, problem, assignment),
        ]
    if row.details:
        blocks += ["## Cells that failed", *(fenced(d, "text") for d in row.details)]
    return printable("\n\n".join(filter(None, blocks))) + "\n"


def bullets(notes: Iterable[str]) -> str:
    """A note may quote the name of a file, or an error, that the student wrote."""
    return "\n".join(f"- {for_markdown(text)}" for text in dict.fromkeys(notes) if text)


def on(row: Row, problem: Item, assignment: Assignment) -> str:
    said, blocks = row.result(problem).said, []
    if comment := row.comments.get(problem.id):
        blocks.append(f"**From your instructor.** {comment}")
    if problem.id in row.corrected and problem.id in row.results and said:
        blocks.append("Your instructor has set this mark. The machine had said:")
    if problem.id in row.results or problem.id not in row.corrected:
        blocks.append(said)
    section = problem_section(problem, assignment)
    if section and row.status(problem) != "right" and str(section) not in said:
        blocks.append(f"This is taught in {section}.")
    return "\n\n".join(filter(None, blocks))
