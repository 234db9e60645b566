"""Write the marks, and the feedback, in the forms that Canvas and Moodle take back."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from matrixbook.classroom import handout
from matrixbook.classroom.assignment import Assignment
from matrixbook.classroom.class_list import ClassList, maximum_column
from matrixbook.classroom.gradebook import Row
from matrixbook.classroom.tables import as_csv, number
from matrixbook.classroom.text import FORMULA, for_spreadsheet, squeezed
from matrixbook.commands import Refusal
from matrixbook.running.pyodide import zipped

NUMBERED = re.compile(r"(?s)(.*) \((\d+)\)")


@dataclass(frozen=True)
class Column:
    """Where the marks go. `index` is None for an assignment that Canvas lacks."""

    index: int | None
    heading: str
    maximum: float


def find_column(
    listed: ClassList, assignment: Assignment, wanted: str
) -> Column | None:
    """None is a worksheet of Moodle's that takes no points."""
    if listed.platform == "moodle":
        rows = [student.row for student in listed.students]
        index = maximum_column(listed.headings, rows)
        if not index or not (maximum := number(rows[0][index])):
            return None
        return Column(index - 1, listed.headings[index - 1], maximum)
    columns = {
        index: found
        for index, heading in enumerate(listed.headings)
        if (found := NUMBERED.fullmatch(heading.strip()))
    }
    title = assignment.title
    # A near title could be last week's, whose marks would then be overwritten.
    for name in [wanted] if wanted else [title, title.partition(":")[0]]:
        fits = [i for i, found in columns.items() if _same(name, *found.group(0, 1, 2))]
        if len(fits) == 1:
            maximum = number(listed.points[fits[0]]) if listed.points else None
            return Column(fits[0], columns[fits[0]][0], maximum or assignment.points)
        if fits or wanted:
            names = ", ".join(repr(columns[i][0]) for i in fits or columns) or "none"
            raise Refusal(
                f"no one column of Canvas's is called {name!r}. "
                f"Give --column one of these: {names}."
            )
    return Column(None, title, assignment.points)


def _same(name: str, *others: str) -> bool:
    """ "week3" is "Week 3", but "Week 1.2" is not "Week 12"."""
    keys = [(squeezed(t), re.findall(r"\d+", t)) for t in (name, *others)]
    return keys[0] in keys[1:]


def grades(
    rows: list[Row], listed: ClassList, assignment: Assignment, column: Column
) -> dict[Row, str]:
    """Scale each final total to the column. Note a mark that it would replace."""
    found = {}
    for row in rows:
        if not row.student or not row.is_final(assignment.problems):
            if row.student and row.held:
                row.note(advice="No mark is sent until you give a total.")
            continue
        old = "" if column.index is None else row.student.row[column.index].strip()
        if old.upper() in ("EX", "N/A"):
            row.note(advice=f"Canvas has {old} here, so this mark is not sent.")
            continue
        cells = dict(zip(map(squeezed, listed.headings), row.student.row))
        if cells.get("gradecanbechanged") == "No":
            row.note(advice="Moodle has locked this grade, so this mark is not sent.")
            continue
        scale = column.maximum / assignment.points if assignment.points else 0
        found[row] = (
            f"{min(row.total(assignment.problems) * scale, column.maximum):.2f}"
        )
        if old not in ("", "-") and number(old) != float(found[row]):
            platform = listed.platform.capitalize()
            row.note(advice=f"{platform} has {old}, which {found[row]} would replace.")
    return found


def to_import(listed: ClassList, column: Column, marks: dict[Row, str]) -> str:
    by_student = {row.student: mark for row, mark in marks.items()}
    if listed.platform == "canvas":
        # Any other heading would become an assignment, and any other row is left alone.
        section = list(map(squeezed, listed.headings)).index("section")
        table = [
            ["Student", "ID", "Section", column.heading],
            ["Points Possible", "", "", f"{column.maximum:.2f}"],
        ]
        for s in listed.students:
            if s in by_student:
                texts = map(for_spreadsheet, (s.name, s.number, s.row[section]))
                table.append([*texts, by_student[s]])
        return as_csv(table, for_excel=False)
    assert column.index is not None
    table = [list(listed.headings)]
    for student in listed.students:
        # The last cell stays as it is: Moodle replaces a comment that differs.
        *cells, last = student.row
        cells = [f"'{c}" if c[1:] and c.startswith(FORMULA) else c for c in cells]
        if mark := by_student.get(student):
            comma = re.search(r",\d\d?$", student.row[column.index + 1])
            cells[column.index] = mark.replace(".", ",") if comma else mark
        table.append([*cells, last])
    return as_csv(table, for_excel=False)


def feedback_zip(letters: dict[Row, tuple[str, str]], platform: str) -> bytes | None:
    """Name each row's Markdown or HTML after its upload, which is how it finds them."""
    files: dict[str, bytes] = {}
    for row, (markdown, html) in letters.items():
        uploads = [work.upload for work in [*row.work, *row.files] if work.upload]
        if uploads and uploads[0].platform == "moodle":
            start = re.match(r"[^_]*_\d+_assignsubmission_[a-z]+_?", uploads[0].part)
            assert start
            files[f"{start[0]}/feedback.html"] = html.encode()
        elif platform == "moodle" and row.student and (row.files or row.corrected):
            folder = f"{row.student.stem}_{row.student.number}_assignsubmission_file_"
            files[f"{folder}/feedback.html"] = html.encode()
        elif uploads:
            # Canvas shows the file under the upload's name, so it must be of that kind.
            kinds = {
                ".ipynb": handout.notebook([handout.markdown(markdown)]).encode(),
                ".zip": zipped({"feedback.html": html.encode()}),
                ".html": html.encode(),
                **dict.fromkeys((".py", ".txt", ".json"), markdown.encode()),
            }
            for upload in uploads:
                content = kinds.get(PurePosixPath(upload.part).suffix.lower())
                if content and upload.attachment:
                    files[upload.part] = content
                    break
    return zipped(files) if files else None
