"""An autograder for Gradescope: the zip, and the program that it runs there."""

import json
import sys
from importlib.metadata import requires
from pathlib import Path, PurePath
from typing import Any

from matrixbook import course
from matrixbook.classroom import feedback, typeset
from matrixbook.classroom.assignment import Assignment, ByHand, read_assignment
from matrixbook.classroom.class_list import ClassList, Student
from matrixbook.classroom.collect import read_all
from matrixbook.classroom.gradebook import Row
from matrixbook.classroom.marking import mark_rows
from matrixbook.classroom.text import words
from matrixbook.commands import Refusal
from matrixbook.running import pyodide
from matrixbook.running.process import Python

# Gradescope gives 768 MB and half a processor. Deno and the marker need some of both.
SECONDS, MEGABYTES = 30, 320
OPENING = """#!/usr/bin/env bash
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
export PYTHONPATH=$root/source XDG_CACHE_HOME=$root/cache OPENBLAS_NUM_THREADS=1
"""
SETUP = f"""{OPENING}
# Gradescope needs the system's python3 to stay as it is.
python=python3
if ! python3 -c "import tomllib, ensurepip" 2>/dev/null; then
  python3 -c "import tomllib" 2>/dev/null || python=python3.11
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y "$python-venv"
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install -q -r "$root/source/requirements.txt"
"$root/venv/bin/python" -c "from matrixbook.running.pyodide import fetched; fetched()"
"""
RUN = f"""{OPENING}
exec "$root/venv/bin/python" -m matrixbook.classroom.gradescope "$root"
"""


def autograder(assignment: Assignment, listed: ClassList) -> bytes:
    """The zip holds this very package, so that both mark alike."""
    package = Path(course.__file__).parent
    files = {
        f"matrixbook/{path.relative_to(package).as_posix()}": path.read_bytes()
        for path in package.rglob("*.*")
        if path.is_file()
        and not {"_course", "__pycache__"} & set(path.relative_to(package).parts)
    }
    for path in course.files(("_toc.yml", "chapters/*", "data/*", *course.NPM)):
        files[f"matrixbook/_course/{path.as_posix()}"] = (
            course.ROOT / path
        ).read_bytes()
    for name in assignment.own:
        if PurePath(name).is_absolute() or ".." in PurePath(name).parts:
            raise Refusal(f"for Gradescope, put {name} in the assignment's own folder.")
    assignment.seed()
    beside = (assignment.path.with_suffix(end) for end in (".secret", ".seed"))
    names = [assignment.path.name, *(p.name for p in beside if p.exists())]
    for name in [*names, *assignment.own]:
        content = (assignment.path.parent / name).read_bytes()
        files[f"work/{PurePath(name).as_posix()}"] = content
    students = [[s.id, s.name, s.ids] for s in listed.students]
    needs = (each for each in requires("matrixbook") or [] if "extra ==" not in each)
    texts = {
        "setup.sh": SETUP,
        "run_autograder": RUN,
        "requirements.txt": "\n".join(needs),
        "class.json": json.dumps({"assignment": names[0], "students": students}),
    }
    return pyodide.zipped(files | {name: text.encode() for name, text in texts.items()})


def _uploader(
    users: list[dict[str, Any]], listed: ClassList, made_for: str
) -> Student | None:
    """Go by the address, else its first part, else the name. A group has many."""
    found = []
    for user in users:
        email, name = str(user.get("email")), sorted(words(str(user.get("name"))))
        fits = (
            [s for s in listed.students if s.has(email)]
            or [s for s in listed.students if s.has(email.partition("@")[0])]
            or [s for s in listed.students if sorted(words(s.name)) == name]
        )
        found += fits if len(fits) == 1 else []
    return next((s for s in found if s.has(made_for)), next(iter(found), None))


def results(root: Path) -> dict[str, Any]:
    given = json.loads((root / "source/class.json").read_bytes())
    assignment = read_assignment(root / "source/work" / given["assignment"])
    listed = ClassList(
        [Student(i, name, i, tuple(ids)) for i, name, ids in given["students"]]
    )
    users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
    files = read_all(root / "submission")
    made_for = max((work.written_for for work in files), default="")
    student = _uploader(users, listed, made_for)
    row = Row(student.id, student.name, student) if student else Row("", "")
    row.files = files
    if not student:
        for work in files:
            work.written_for = ""  # Its numbers could be anybody's.
        if assignment.secret_path.exists():
            row.note("You are not on the class list, so your drills are not marked.")
    python = Python(pyodide.fetched(), SECONDS, MEGABYTES)
    mark_rows([row], listed, assignment, assignment.seed(), python, jobs=1)

    # A mark that is shown at once would let a student try answers until one is right.
    early = [note.text for note in row.notes if note.text and not note.telling]
    early += [f"Your code asks for {name}, which is not here." for name in row.lacks]
    late = [note.text for note in row.notes if note.telling]
    said = feedback.bullets(early) or "No fault was found in the file."
    tests = [_test("How your upload was read", said) | {"visibility": "visible"}]
    tests[0]["status"] = "failed" if early else "passed"
    for number, problem in enumerate(assignment.problems, start=1):
        if not isinstance(problem, ByHand):
            said = feedback.on(row, problem, assignment)
            points = row.points(problem), problem.points
            tests.append(_test(f"{number}. {problem.title}", said, *points))
    tests.append(_test("Other notes", feedback.bullets(late) or "None."))
    print(*row.notes, sep="\n")  # Only the instructor sees what is printed.
    return {"tests": tests, "test_output_format": "html"}


def _test(name: str, said: str, score: float = 0, most: float = 0) -> dict[str, Any]:
    return {
        "name": name,
        # Gradescope may strip MathML, and a matrix would then be a run of digits.
        "output": typeset.render(said, typeset.as_code),
        "score": score,
        "max_score": most,
        "visibility": "after_due_date",
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "results/results.json").write_text(json.dumps(results(folder), indent=1))
