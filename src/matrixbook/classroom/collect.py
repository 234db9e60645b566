"""Give each file to the row of whoever handed it in, and keep their latest version."""

import re
from collections import Counter, defaultdict
from functools import cmp_to_key
from pathlib import Path, PurePosixPath
from typing import Any

from matrixbook.classroom.archive import handed_in
from matrixbook.classroom.assignment import Assignment
from matrixbook.classroom.class_list import ClassList, Student
from matrixbook.classroom.gradebook import Row
from matrixbook.classroom.owners import owners, upload_of, uploaders
from matrixbook.classroom.submission import Submission, read_submission
from matrixbook.commands import Refusal

AT_ONCE = 2  # seconds. A zip keeps no finer time, and unpacking takes a moment.


def read_all(source: Path) -> list[Submission]:
    """Leave out what else is in a student's zip, unless it holds nothing to mark."""
    every = [(file.packed, read_submission(file)) for file in handed_in(source)]
    told = {folder for _, w in every if not w.fault for folder in w.path.parents}
    kept = []
    for packed, work in every:
        zips = [p for p in work.path.parents if p.suffix.lower() == ".zip"]
        if packed and work.fault and work.path.suffix != ".ipynb" and zips:
            if zips[-1] in told:
                continue
            told.add(zips[-1])
        kept.append(work)
    return kept


def collect(files: list[Submission], listed: ClassList) -> list[Row]:
    """A row for each student, and one for each upload or file that is nobody's."""
    rows: dict[object, Row] = {s: Row(s.id, s.name, s) for s in listed.students}
    claims: dict[Student, list[Row]] = defaultdict(list)
    folders = defaultdict(list)
    for work in files:
        folders[_label(work.path)].append(work)
    for work in files:
        work.upload = upload = upload_of(work.path, listed)
        inside = [s for s in listed.students if s.has(work.written_for)]
        if upload:
            found = uploaders(upload, work.written_for, listed)
        else:
            found = owners(work.path, work.written_for, listed.students) or inside
        if len(found) == 1:
            row = rows[found[0]]
        elif upload:
            row = rows.setdefault(upload.label, Row("", upload.label))
            if found or upload.name and upload.platform == listed.platform:
                row.note(advice=_fits(found, f"Its uploader, {upload.label},"))
            elif listed.students:
                guess = inside or owners(work.path, "", listed.students)
                if len(guess) == 1 and row not in claims[guess[0]]:
                    claims[guess[0]].append(row)
                row.note(advice=_fits([], f"Its uploader, {upload.label},"))
        elif listed.students:
            row = rows[work.path] = Row("", work.name)
            row.note(
                advice=_fits(found, "Its name") + " Rename it to the student's id."
            )
        elif any(
            _another_students(work, other) for other in folders[_label(work.path)]
        ):
            key = _label(work.path), work.written_for or work.path
            row = rows.setdefault(key, Row("", work.name))
            row.note(advice=f"{key[0]} seems to hold several students' work.")
        else:
            row = rows.setdefault(_label(work.path), Row("", _label(work.path)))
        row.files.append(work)
        if not listed.students:
            row.id = row.id or work.written_for
    claimed = Counter(row for claimants in claims.values() for row in claimants)
    for student, claimants in claims.items():
        _settle(rows[student], claimants, claimed[claimants[0]] == 1)
    uploads = [row for row in rows.values() if any(w.upload for w in row.files)]
    lost = [row.name for row in uploads if not row.student]
    if listed.platform == "moodle" and len(lost) > max(2, len(uploads) / 2):
        raise Refusal(
            f"most uploaders, such as {lost[0]}, are not on this worksheet under that "
            "number. Use the assignment's own worksheet. Teams are not supported."
        )
    return [row for row in rows.values() if row.student or row.files]


def _fits(found: list[Student], what: str) -> str:
    return f"{what} fits {' or '.join(s.id for s in found) or 'nobody on the list'}."


def _settle(own: Row, claimants: list[Row], claims_one: bool) -> None:
    """An unknown uploader is the student whose notebook it is, if nobody else is."""
    first, *others = claimants
    if own.files or others or not claims_one:
        names = ", ".join(row.name for row in claimants)
        own.note(advice=f"Notebooks made for this student came from {names}.")
    else:
        own.files, first.files = first.files, []
        if not first.name.startswith("anon_"):
            own.note(
                advice=f"This came from {first.name}, which is no name on the list."
            )


def _label(path: PurePosixPath) -> str:
    return re.sub(r"(?i)\.zip$", "", path.parts[0]) if path.parts[1:] else path.stem


def _another_students(a: Submission, b: Submission) -> bool:
    """Whether two files in one folder name two students, or answer one exercise."""
    if a is b:
        return False
    if a.written_for and b.written_for:
        return a.written_for != b.written_for
    return bool(a.ids & b.ids)


def _later(a: Submission, b: Submission) -> int:
    """Compare by the platform's order, then the files' times, then their names."""

    def uploaded(work: Submission) -> Any:
        return (work.upload.late, work.upload.attachment) if work.upload else (False, 0)

    def named(work: Submission) -> Any:
        pieces = re.split(r"(\d{1,9})", str(work.path.with_suffix("")).casefold())
        return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)]

    if uploaded(a) != uploaded(b):
        return 1 if uploaded(a) > uploaded(b) else -1
    for ours, theirs in zip(a.modified, b.modified):
        if abs(ours - theirs) > AT_ONCE:
            return 1 if ours > theirs else -1
    return 1 if named(a) > named(b) else -1


def keep_latest(row: Row, assignment: Assignment) -> None:
    """Fill `row.work`. Files that hold the same problem are versions of one another."""
    problems, student = assignment.problems, row.student

    def is_other_work(work: Submission) -> tuple[bool, ...]:
        """A chapter, last week's notebook or a friend's is no later version."""
        friends = student and work.written_for and not student.has(work.written_for)
        return (
            not work.is_handout(problems),
            bool(work.other_title(assignment)),
            bool(friends),
        )

    latest = sorted(row.files, key=cmp_to_key(_later), reverse=True)
    latest.sort(key=is_other_work)
    # Moodle's status is such as "Submitted for grading - 2 hours late".
    for cell in student.row[1:-1] if student and row.files else ():
        if late := re.search(r" - (\d[\w ]{0,60} late)\b", cell):
            row.note(f"The work was {late[1]}.")
        if cell.startswith("Draft (not submitted)"):
            row.note("The work is still a draft.")
    for work in latest:
        if work.fault:
            row.note(f"{work.name} {work.fault}.")
        if not work.notebook and not work.ids:
            continue
        held = work.holds(problems)
        if newer := [each for each in row.work if held & each.holds(problems)]:
            row.note(f"Of two versions, {newer[0].name} counts, and not {work.name}.")
            continue
        row.work.append(work)
        if title := work.other_title(assignment):
            row.note(f"{work.name} is another assignment, {title}.")
            row.held = True
        if work.upload and work.upload.late:
            row.note(f"{work.name} was late.")
