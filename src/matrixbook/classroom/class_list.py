"""Read a class list as a spreadsheet saves it, and tell whose a file is."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from matrixbook.classroom.text import file_stems, one_line
from matrixbook.commands import Refusal

# Headings without their spaces and punctuation. Of each kind, the first found is used.
HEADINGS = {
    "id": "studentid studentnumber studentno idnumber sisuserid id username login "
    "email emailaddress",
    "name": "name fullname studentname student",
    "first": "firstname givenname forename first",
    "last": "lastname surname familyname last",
}


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    stem: str


def words(text: str) -> list[str]:
    """Without case or accents, which a file loses on its way through other systems."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain)


def _columns(row: Sequence[str]) -> dict[str, int]:
    cells = ["".join(words(cell)) for cell in row]
    return {
        kind: cells.index(heading)
        for kind, headings in HEADINGS.items()
        for heading in reversed(headings.split())
        if heading in cells
    }


def _table(path: Path, encoding: str) -> list[tuple[int, list[str]]]:
    """The rows from the headings on, each with its line's number."""
    try:
        text = path.read_text(encoding)
    except LookupError:
        raise Refusal(f"no encoding is called {encoding!r}.") from None
    except UnicodeError:
        raise Refusal(
            f'{path} is not {encoding} text. Save it as "CSV UTF-8", or name its '
            "encoding: --encoding cp1252 for Excel's plain CSV in western languages, "
            'or --encoding utf-16 for its "Unicode text".'
        ) from None
    best: tuple[int, int] = (0, 0)
    table = []
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True
        )
        try:
            rows = [(reader.line_num, row) for row in reader]
        except csv.Error as error:
            raise Refusal(f"{path}, line {reader.line_num}: {error}.") from None
        for start, (_, row) in enumerate(rows[:30]):
            if (found := len(_columns(row))) and (found, len(row)) > best:
                best, table = (found, len(row)), rows[start:]
    if not table:
        raise Refusal(f'{path} needs a row of headings, such as "id,name".')
    return table


def read_class(path: Path, encoding: str = "utf-8") -> list[Student]:
    (_, headings), *rows = _table(path, encoding)
    columns = _columns(headings)
    if {"first", "last"} <= columns.keys():
        columns.pop("name", None)
    elif {"name", "last"} <= columns.keys():
        columns["first"] = columns.pop("name")
    people: dict[str, tuple[str, str]] = {}
    for line, row in rows:
        names = (row[i] for i in columns.values() if i < len(row))
        if any(re.search("\n.*[,;\t\n]", name) for name in names):
            raise Refusal(f"{path}: a quotation mark before line {line} is open.")
        row = [one_line(cell) for cell in row]
        cell = {kind: "".join(row[i : i + 1]) for kind, i in columns.items()}
        name = cell.get("name") or f"{cell.get('first', '')} {cell.get('last', '')}"
        name = name.strip()
        number = re.sub(r'^="(.*)"$', r"\1", cell.get("id", name))
        # Canvas puts the points under the headings.
        if (
            not any(row)
            or _columns(row) == _columns(headings)
            or name == "Points Possible"
        ):
            continue
        where = f"{path}, line {line}"
        if any(row[len(headings) :]):
            raise Refusal(f"{where} has more cells than headings. Quote its name.")
        if not number or not name and len(columns) > 1:
            lacks = "name" if number else "id"
            raise Refusal(f"{where} has no {lacks}. Fill it in, or delete the row.")
        if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", number):
            raise Refusal(f"{where}: the id {number} was rounded. Format it as text.")
        if number.casefold() in people:
            raise Refusal(f"{where}: {number} is there twice. Give each their own id.")
        people[number.casefold()] = number, name or number
    if not people:
        raise Refusal(f"{path} lists no students.")
    stems = file_stems(" ".join(dict.fromkeys(pair)) for pair in people.values())
    return [Student(*pair, stem) for pair, stem in zip(people.values(), stems)]


def owners(path: Path, written_for: str, students: Sequence[Student]) -> list[Student]:
    """Those whom the file's path and the id inside it fit best: one, if all is well."""
    parts = [*path.parts[:-1], path.stem]
    spaced = " / ".join(f" {' '.join(words(part))} " for part in parts)

    def evidence(student: Student) -> int:
        number, name = " ".join(words(student.id)), words(student.name)
        # Canvas runs the name together, surname first.
        orders = (name, name[-1:] + name[:-1], name[1:] + name[:1])
        forms = {joint.join(order) for order in orders for joint in (" ", "")}
        # A short id could as well be the 1 of "homework (1)".
        numbered = f" {number} " in (
            spaced if len(number) > 3 else spaced[: len(number) + 2]
        )
        return (
            4 * bool({student.id, student.stem} & set(parts))
            + bool(number and numbered)
            + any(f" {form} " in spaced for form in forms if form)
            + (student.id == written_for)
        )

    scores = [evidence(student) for student in students]
    return [s for s, score in zip(students, scores) if 0 < score == max(scores)]
