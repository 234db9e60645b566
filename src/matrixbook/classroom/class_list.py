"""Read a class list: a plain one, Canvas's gradebook, or Moodle's grading worksheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from matrixbook.classroom.tables import read_table
from matrixbook.classroom.text import file_stems, one_line, squeezed
from matrixbook.commands import Refusal

# Headings without their spaces and punctuation. Of each kind, the first found is used.
HEADINGS = {
    "id": "studentid studentnumber studentno idnumber sisuserid id username login "
    "email emailaddress",
    "name": "name fullname studentname student",
    "first": "firstname givenname forename first",
    "last": "lastname surname familyname last",
}
PARTICIPANT = re.compile(r"(\D{4,}?) ?(\d+)")


@dataclass(frozen=True)
class Student:
    """`ids` are all that mean this student alone. `number` is the platform's own."""

    id: str
    name: str
    stem: str
    ids: tuple[str, ...] = ()
    number: str = ""
    row: tuple[str, ...] = field(default=(), repr=False)
    zeros_matter: bool = False

    def has(self, an_id: str) -> bool:
        """A spreadsheet drops an id's leading zeros."""
        zero = "" if self.zeros_matter else "0"
        wanted = an_id.casefold().lstrip(zero)
        return bool(an_id) and any(
            wanted == i.casefold().lstrip(zero) for i in self.ids
        )


@dataclass(frozen=True)
class ClassList:
    """`platform` is "canvas", "moodle" or "". `points` is Canvas's row of them.

    `asks_for` names the ids that a student can type to find their own problems.
    """

    students: list[Student] = field(default_factory=list)
    platform: str = ""
    headings: Sequence[str] = ()
    points: Sequence[str] = ()
    blind: bool = False
    asks_for: str = ""


def _columns(row: Sequence[str]) -> dict[str, int]:
    cells = list(map(squeezed, row))
    return {
        kind: cells.index(heading)
        for kind, headings in HEADINGS.items()
        for heading in reversed(headings.split())
        if heading in cells
    }


def _known(row: list[str]) -> int:
    # The first heading of Moodle's worksheet, in some of its languages.
    return len(_columns(row)) or int(bool(row) and squeezed(row[0])[:7] == "identif")


def maximum_column(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    """Find Moodle's "Maximum Grade", in any language, or return 0. "Grade" precedes."""
    if "maximumgrade" in (cells := list(map(squeezed, headings))):
        return cells.index("maximumgrade")
    for index in range(len(headings) - 3, 2, -1):
        values = {row[index] for row in rows}
        if len(values) == 1 and re.fullmatch(r"\d+[.,]\d+", min(values)):
            return index
    return 0


def _platform(headings: list[str], rows: list[list[str]]) -> str:
    cells = list(map(squeezed, headings))
    at = 2 if cells[:2] == ["lastname", "firstname"] else 1
    if (at == 2 or cells[0] == "student") and cells[at : at + 1] == ["id"]:
        numbered = any(re.search(r"\(\d+\)\s*$", heading) for heading in headings)
        numbered &= all(re.fullmatch(r"\d*", one_line(row[at])) for row in rows)
        if "section" in cells and (numbered or "sisloginid" in cells):
            return "canvas"
    first = [PARTICIPANT.fullmatch(one_line(row[0])) for row in rows]
    alike = all(first) and len({each[1] for each in first if each}) == 1
    if alike and ("lastmodifiedgrade" in cells or maximum_column(headings, rows)):
        return "moodle"
    return ""


def _in_another_language(
    headings: list[str], rows: list[list[str]]
) -> tuple[list[int], dict[str, int]]:
    """Between a worksheet's first column and its status are the name, and any ids."""
    status = maximum_column(headings, rows) - 2
    if status < 2 or 2 * len({row[1] for row in rows}) <= len(rows):
        return [], {}

    def is_ids(index: int) -> bool:
        values = [value for row in rows if (value := row[index].strip())]
        return len(set(values)) == len(values) and " " not in "".join(values)

    return list(filter(is_ids, range(2, status))), {"name": 1}


def read_class(path: Path, encoding: str = "utf-8") -> ClassList:
    if not (table := read_table(path, _known, encoding)):
        raise Refusal(f'{path} needs a row of headings, such as "id,name".')
    headings, rows = table[0][1], {}
    cells, columns = list(map(squeezed, headings)), _columns(headings)
    for line, row in table[1:]:
        names = (row[i] for i in columns.values() if i < len(row))
        if any(re.search("(?s)[\r\n].*[,;\t]|\n.*\n", name) for name in names):
            raise Refusal(f"{path}: a quotation mark before line {line} is open.")
        if any(map(one_line, row[len(headings) :])):
            raise Refusal(
                f"{path}, line {line} has more cells than headings. Quote its name."
            )
        row = (row + [""] * len(headings))[: len(headings)]
        if any(map(one_line, row)) and list(map(squeezed, row)) != cells:
            rows[line] = row
    platform = _platform(headings, list(rows.values()))
    if platform != "moodle" and {"identifier", "maximumgrade"} <= set(cells):
        raise Refusal(
            f"{path} is Moodle's worksheet, but its first column is not all "
            "participants. Use the file as it was downloaded."
        )
    id_columns = [cells.index(h) for h in HEADINGS["id"].split() if h in cells]
    if platform == "canvas" and "sisloginid" in cells:
        id_columns.append(cells.index("sisloginid"))
    if {"first", "last"} <= columns.keys():
        columns.pop("name", None)
    elif {"name", "last"} <= columns.keys():
        columns["first"] = columns.pop("name")
    if platform == "moodle":
        if cells[0] != "identifier":
            id_columns, columns = _in_another_language(headings, list(rows.values()))
        id_columns = list(dict.fromkeys([*id_columns, 0]))
    name_columns = [columns[k] for k in ("name", "first", "last") if k in columns]
    name_columns = name_columns[:1] if "name" in columns else name_columns

    points: list[str] = []
    people: dict[int, tuple[str, list[str]]] = {}
    for line, row in rows.items():
        name = one_line(" ".join(row[i] for i in name_columns))
        ids = [re.sub(r'^="(.*)"$', r"\1", one_line(row[i])) for i in id_columns]
        if name == "Points Possible" or (
            platform == "canvas" and not any(ids) and not row[cells.index("section")]
        ):
            # The row above the points says how marks are posted.
            points = points or (row if name else [])
        elif not (platform == "canvas" and _is_test_student(name, cells, row)):
            people[line] = name, ids if id_columns else [name]
    if not people:
        raise Refusal(f"{path} lists no students.")

    found = _identify(path, people, bool(name_columns), bool(platform))
    labels = (dict.fromkeys([ids[0], people[line][0]]) for line, ids in found.items())
    every = {each for ids in found.values() for each in ids}
    students, zeros = [], len({each.lstrip("0") for each in every}) < len(every)
    for (line, own), stem in zip(found.items(), file_stems(map(" ".join, labels))):
        number = ""
        if platform:
            cell = rows[line][cells.index("id") if platform == "canvas" else 0]
            if not (digits := re.fullmatch(r"\D*(\d+)", one_line(cell))):
                raise Refusal(f"{path}, line {line}: {cell!r} is not a platform's id.")
            number = digits[1]
        name = people[line][0] or own[0]
        students.append(
            Student(own[0], name, stem, own, number, tuple(rows[line]), zeros)
        )
    used = {people[line][1].index(ids[0]) for line, ids in found.items()}
    asked = [one_line(headings[id_columns[i]]) for i in sorted(used) if id_columns]
    asks_for = " or, if you have none, your ".join(asked) or "name"
    if platform == "canvas":
        asks_for = "student number or your login"
    blind = platform == "moodle" and not name_columns
    return ClassList(students, platform, headings, points, blind, asks_for)


def _is_test_student(name: str, cells: list[str], row: list[str]) -> bool:
    """Canvas lists the account behind its Student View, which has no SIS id."""
    has_id = "sisuserid" in cells and row[cells.index("sisuserid")].strip()
    return name in ("Student, Test", "Test Student") and not has_id


def _identify(
    path: Path, people: dict[int, tuple[str, list[str]]], named: bool, platform: bool
) -> dict[int, tuple[str, ...]]:
    """Give each line its ids, the chief one first, and none that fits two students."""
    chief = Counter(ids[0].casefold() for _, ids in people.values())
    every = Counter(
        each
        for name, ids in people.values()
        for each in {*map(str.casefold, [*ids, name])}
    )
    found, seen = {}, set()
    for line, (name, (first, *others)) in people.items():
        where = f"{path}, line {line}"
        if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", first):
            raise Refusal(f"{where}: the id {first} was rounded. Format it as text.")
        spare = [each for each in others if each and every[each.casefold()] == 1]
        # A platform lets two people share an ID number. Elsewhere that is a slip.
        if platform and spare and chief[first.casefold()] > 1:
            first = ""
        if not (ids := [first, *spare] if first else spare) or named and not name:
            lacks = "name" if ids else "id"
            raise Refusal(f"{where} has no {lacks}. Fill it in, or delete the row.")
        if ids[0].casefold() in seen:
            raise Refusal(f"{where}: {ids[0]} is there twice. Give each their own id.")
        seen.add(ids[0].casefold())
        # A list with no ids makes the name the id, and work may have been set from one.
        ids += [name] * (bool(name) and every[name.casefold()] == 1)
        found[line] = tuple(dict.fromkeys(ids))
    return found
