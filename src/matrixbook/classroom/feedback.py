"""What each student is told, written once in Markdown."""

from matrixbook.classroom.assignment import Assignment
from matrixbook.classroom.gradebook import Row
from matrixbook.classroom.sections import section_of
from matrixbook.classroom.text import fenced, for_markdown, printable


def feedback(row: Row, assignment: Assignment) -> str:
    problems, comments = assignment.problems, row.comments
    waits = "" if row.is_final(problems) or not row.files else ", so far"
    score = f"{row.total(problems):g} of {assignment.points:g}{waits}"
    blocks = [f"# {assignment.title}: {score}", f"For {for_markdown(row.name)}."]
    if "total" in row.corrected:
        blocks.append("Your instructor has set this total.")
    blocks.append(comments.get("total", ""))
    # A note may quote the name of a file, or an error, that the student wrote.
    if notes := dict.fromkeys(note.text for note in row.open_notes() if note.text):
        blocks.append("\n".join(f"- {for_markdown(note)}" for note in notes))
    for number, problem in enumerate(problems, start=1):
        result, status = row.result(problem), row.status(problem)
        score = f"{row.points(problem):g} of {problem.points:g}"
        score = status if status == "not marked" else score
        blocks.append(f"## {number}. {problem.title}: {score}")
        if problem.id in row.corrected and result.said:
            blocks.append("Your instructor has set this mark, over the machine's below.")
        if comment := comments.get(problem.id):
            blocks.append(f"**From your instructor.** {comment}")
        blocks.append(result.said)
        section = section_of(problem.id.partition("#")[0])
        if section and status != "right" and str(section) not in result.said:
            blocks.append(f"This is taught in {section}.")
    if row.details:
        blocks += ["## Cells that failed", *(fenced(d, "text") for d in row.details)]
    return printable("\n\n".join(filter(None, blocks))) + "\n"
