"""A small class: what it is set, and what it does with its notebooks."""

import csv
import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from matrixbook.classroom.assignment import book_tasks, read_assignment
from matrixbook.classroom.nbgrader import typed
from matrixbook.cli import main

DRILL, TASK = "basics.unit_vector", "linear_systems.project_on_line"
WEEK = f"""title = "Week 3"
[[problem]]
drill = "{DRILL}"
points = 4
[[problem]]
exercise = "{TASK}"
points = 6
"""
SECRET = f"matrixbook-secret-version-2 {'12' * 32}\n"


def set_week(export, *options, week=WEEK):
    Path("week.toml").write_text(week)
    Path("week.secret").write_text(SECRET)
    Path("export.csv").write_bytes(export.encode())
    main(["assign", "week.toml", "export.csv", *options])


def key(student):
    assignment = read_assignment(Path("week.toml"))
    return list(map(typed, assignment.problem(assignment.problems[0], student).parts))


def work(student, *, drill=None, solved=True, path=None):
    """The student's notebook with the right answers, or with these for the drill."""
    if not path:
        (path,) = (
            path
            for path in Path("week/students").iterdir()
            if f'"student": "{student}"' in path.read_text("utf-8")
        )
    notebook, task = json.loads(Path(path).read_bytes()), book_tasks()[TASK]
    for cell in notebook["cells"]:
        if cell["source"].startswith(f'answers["{DRILL}"]'):
            texts = key(student) if drill is None else drill
            cell["source"] = f'answers["{DRILL}"] = {texts}'
        elif solved:
            cell["source"] = cell["source"].replace(task.stub, task.solution)
        cell["source"] = cell["source"].replace('student=""', f'student="{student}"')
    return json.dumps(notebook)


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def mark(files, *options, output="gradebook.csv", export="export.csv"):
    """Ordinary Python starts sooner, and tests/running shows that it marks alike."""
    Path("submissions.zip").write_bytes(zipped(files))
    given = ["--assignment", "week.toml", "--class", export, "-o", output]
    main(["mark", "submissions.zip", *given, "--trusted", *options])
    return {row["id"] or row["name"]: row for row in rows(output)}


def totals(gradebook):
    return {who: float(row["total"]) for who, row in gradebook.items()}
