"""Tell from a file's name who handed it in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from matrixbook.classroom.class_list import ClassList, Student
from matrixbook.classroom.text import squeezed, words

MOODLE = re.compile(r"([^_]*)_(\d+)_assignsubmission_[a-z]+")
CANVAS = re.compile(r"(?:(.*?)_)??(LATE_)?(\d+)_(?:(\d+)_|(?:text|link)\.html$)")
ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z\d]+)_(?:(\d+)_|(?:text|link)\.html$)")


@dataclass(frozen=True)
class Upload:
    """What a platform wrote into a path. `part` is the folder or file that it named.

    `name` is "" for Canvas's anonymous marking, and `number` then means nobody.
    """

    platform: str
    part: str
    name: str
    number: str
    late: bool = False
    attachment: int = 0

    @property
    def label(self) -> str:
        return f"{self.name or 'anon'}_{self.number}"


def upload_of(path: PurePosixPath, listed: ClassList) -> Upload | None:
    for part in path.parts:
        if any(part in (student.id, student.stem) for student in listed.students):
            return None  # The instructor has filed it under a student.
        if found := MOODLE.match(part):
            return Upload("moodle", part, found[1], found[2])
        if found := ANONYMOUS.match(part):
            late, number, attachment = found.groups("")
            return Upload("canvas", part, "", number, bool(late), int(attachment or 0))
        if found := CANVAS.match(part):
            name, late, number, attachment = found.groups("")
            known = listed.platform == "canvas" and _numbered(number, listed)
            # A student's own "week_3_2_final", or one with their id, is not Canvas's.
            likely = name == name.lower() != "" and len(number) > 2
            likely &= len(attachment) not in (1, 2)
            if known or likely and not any(s.has(attachment) for s in listed.students):
                order = int(attachment or 0)
                return Upload("canvas", part, name or "?", number, bool(late), order)
    return None


def _numbered(number: str, listed: ClassList) -> list[Student]:
    return [student for student in listed.students if student.number == number]


def uploaders(upload: Upload, made_for: str, listed: ClassList) -> list[Student]:
    """Those whom the platform's own part of the name fits: one, if all is well."""
    if not upload.name:
        return []
    if upload.platform != listed.platform:
        return owners(PurePosixPath(upload.name, "_"), made_for, listed.students)
    found = _numbered(upload.number, listed)
    if upload.platform == "canvas":
        return found
    # A team's number, or one from another assignment, may be somebody else's here.
    return [
        s for s in found if _alike(upload.name, s.row[0] if listed.blind else s.name)
    ]


def _alike(one: str, other: str) -> bool:
    """Whether one name holds the other. A folder's may have lost punctuation."""
    a, b = sorted((one, other), key=lambda name: len(squeezed(name)))
    return squeezed(a) in squeezed(b) or set(words(a)) <= set(words(b))


@cache
def _signs(student: Student) -> tuple[set[str], set[str]]:
    """How a student's ids, and their name, may stand among the words of a path."""
    name = words(student.name)
    # Canvas runs the name together, surname first.
    orders = (name, name[-1:] + name[:-1], name[1:] + name[:1])
    names = {f" {joint.join(order)} " for order in orders for joint in (" ", "")}
    ids = (each for each in student.ids if each == student.id or "@" in each)
    return {f" {' '.join(words(each))} " for each in ids} - {"  "}, names - {"  "}


def owners(
    path: PurePosixPath, made_for: str, students: Sequence[Student]
) -> list[Student]:
    """Those whom the outermost telling part of the path fits best.

    The name under which a notebook was handed out counts last, since a copy keeps it.
    The id inside the notebook only chooses between namesakes.
    """
    inside = [student for student in students if made_for and student.has(made_for)]
    parts = [re.sub(r"(?i)\.zip$", "", part) for part in path.parts[:-1]] + [path.stem]
    added = [part.replace(s.stem, "#") for s in inside for part in parts]
    for part in added + parts:
        spaced = f" {' '.join(words(part))} "
        scores = []
        for student in students:
            ids, names = _signs(student)
            # A short id could as well be the 1 of "homework (1)".
            first = part[:1].isalnum() and spaced.startswith(tuple(ids))
            scores.append(
                4 * (part in (student.id, student.stem))
                + (first or any(len(each) > 5 and each in spaced for each in ids))
                + any(each in spaced for each in names)
            )
        if best := max(scores, default=0):
            found = [s for s, score in zip(students, scores) if score == best]
            return [student for student in found if student in inside] or found
    return []
