"""The instructor's own marks and comments, which count over the machine's."""

from pathlib import Path

from matrixbook.classroom.gradebook import Problems, Row
from matrixbook.classroom.tables import number, read_table
from matrixbook.classroom.text import one_line, printable, squeezed
from matrixbook.commands import Refusal

HEADINGS = ("id", "problem", "points", "comment")


def correct(rows: list[Row], problems: Problems, path: Path) -> int:
    """Apply each line that gives points or a comment, and return how many did."""
    table = read_table(path, lambda r: len({*map(squeezed, r)} & {*HEADINGS}))
    headings = list(map(squeezed, table[0][1])) if table else []
    if not set(HEADINGS[:3]) <= set(headings):
        raise Refusal(f'{path} needs the headings "{",".join(HEADINGS)}".')
    most = {problem.id: problem.points for problem in problems}
    most["total"] = sum(most.values())
    places = {str(n): problem.id for n, problem in enumerate(problems, start=1)}
    count = 0
    for line, cells in table[1:]:
        where, cell = f"{path}, line {line}", dict(zip(headings, cells))
        who, name, given = (
            one_line(cell.get(key, "")).removeprefix("'") for key in HEADINGS[:3]
        )
        comment = printable(cell.get("comment", "")).strip()
        if any(map(one_line, cells[len(headings) :])):
            raise Refusal(f"{where} has more cells than headings. Quote its comment.")
        if not (given or comment) or list(map(squeezed, cells)) == headings:
            continue
        if (name := places.get(name, name)) not in most:
            raise Refusal(
                f"{where}: the problem {name!r} is none of {', '.join(most)}."
            )
        row = _row(rows, who, one_line(cell.get("name", "")).removeprefix("'"), where)
        if given:
            points = number(given)
            if points is None or points > round(most[name], 2):
                raise Refusal(
                    f"{where}: the points must be a number from 0 to {most[name]:g}, "
                    f"with two decimals at most, not {given!r}."
                )
            if row.corrected.setdefault(name, points) != points:
                raise Refusal(f"{where}: an earlier line gives {name} other points.")
        row.comments[name] = f"{row.comments.get(name, '')}\n{comment}".strip()
        count += 1
    return count


def _row(rows: list[Row], who: str, name: str, where: str) -> Row:
    found = [row for row in rows if who and row.id.casefold() == who.casefold()]
    found = found or [row for row in rows if row.student and row.student.has(who)]
    if not who or found[1:]:
        found = [row for row in found or rows if row.name == name]
    if len(found) != 1:
        hint = " A spreadsheet may have dropped its leading zeros." * who.isdigit()
        raise Refusal(f"{where}: no one student has the id {who!r}.{hint}")
    return found[0]
