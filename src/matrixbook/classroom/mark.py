"""`matrixbook mark`, which turns submissions into a gradebook and feedback."""

import argparse
import os
import sys
from pathlib import Path

from matrixbook.classroom import platforms, typeset
from matrixbook.classroom.assignment import (
    Assignment,
    Drill,
    Item,
    book_tasks,
    read_assignment,
)
from matrixbook.classroom.class_list import ClassList, read_class
from matrixbook.classroom.collect import collect, read_all
from matrixbook.classroom.corrections import correct
from matrixbook.classroom.feedback import feedback
from matrixbook.classroom.gradebook import Row, gradebook, to_check
from matrixbook.classroom.marking import mark_rows
from matrixbook.classroom.report import report
from matrixbook.classroom.text import file_stems, write_new
from matrixbook.commands import Commands, Refusal, path_argument
from matrixbook.running import pyodide
from matrixbook.running.process import Python

BESIDE = "feedback feedback.zip to-check.csv report.html canvas.csv moodle.csv"


def mark(arguments: argparse.Namespace) -> None:
    output = arguments.output
    paths = {name: output.with_name(f"{output.stem}-{name}") for name in BESIDE.split()}
    for path in (output, *paths.values()):
        if os.path.lexists(path):
            raise Refusal(f"{path} is already there. Move it, or choose another -o.")
    listed = ClassList()
    if arguments.class_list:
        listed = read_class(arguments.class_list, arguments.encoding)
    rows = collect(read_all(arguments.submissions), listed)

    # Whatever can be refused is found before the minutes of marking.
    if arguments.assignment:
        assignment = read_assignment(arguments.assignment)
        for drill in (each for each in assignment.problems if isinstance(each, Drill)):
            assignment.problem(drill, "")
    else:
        assignment = Assignment(output, "Exercises", "", _found(rows), is_set=False)
    problems, column = assignment.problems, None
    if listed.platform:
        column = platforms.find_column(listed, assignment, arguments.column)
        if not column:
            print(
                "Moodle's worksheet has no maximum grade, so it will not be filled in. "
                "In the assignment's settings, make the grade's type Point."
            )
    corrections = assignment.path.with_suffix(".corrections.csv")
    if corrections.exists():
        count = correct(rows, problems, corrections)
        print(f"{corrections}: {count} corrections.")
    if not any(row.files or row.corrected for row in rows):
        raise Refusal(f"{arguments.submissions} has no submissions in it.")
    output.parent.mkdir(parents=True, exist_ok=True)
    seed = assignment.seed(arguments.seed)

    home = None if arguments.trusted else pyodide.fetched()
    python = Python(home, arguments.seconds, arguments.memory)
    mark_rows(rows, listed, assignment, seed, python, arguments.jobs)

    files: dict[Path, str | bytes] = {}
    told = [f"{output}: {len(rows)} rows."]
    if column:
        marks = platforms.grades(rows, listed, assignment, column)
        path = paths[f"{listed.platform}.csv"]
        files[path] = platforms.to_import(listed, column, marks)
        told.append(f"{path}: {_sent(len(marks), listed, assignment, column)}")
        if waiting := sum(
            bool(r.student and r.files) > r.is_final(problems) for r in rows
        ):
            told.append(
                f"  {waiting} more wait for marks of yours, in the list to check."
            )
    letters = {}
    stems = file_stems(row.student.stem if row.student else row.name for row in rows)
    for row, stem in zip(rows, stems):
        text = feedback(row, assignment)
        letters[row] = text, typeset.page(assignment.title, typeset.render(text))
        for ending, content in zip(("txt", "html"), letters[row]):
            files[paths["feedback"] / f"{stem}.{ending}"] = content
    if packed := platforms.feedback_zip(letters, listed.platform):
        files[paths["feedback.zip"]] = packed
        told.append(f"{paths['feedback.zip']}: the feedback, to upload.")
    files[paths["report.html"]] = report(rows, assignment)
    files[paths["to-check.csv"]] = to_check(rows, problems)
    write_new({output: gradebook(rows, problems), **files})
    noted = sum(bool(row.open_notes()) for row in rows)
    told += [
        f"{paths['feedback']}: a page for each student.",
        f"{paths['report.html']}: what the class got wrong.",
        f"{paths['to-check.csv']}: {noted} students to look at before you publish. "
        f"Your own marks go in {corrections}.",
    ]
    print(*told, sep="\n")
    if any(w.upload and not w.upload.name for row in rows for w in row.files):
        print(
            "Canvas hid the uploaders, so each notebook went to whom it was made for."
        )
    if arguments.trusted and sys.platform != "linux":
        print("Memory was not limited: with --trusted that works only on Linux.")


def _found(rows: list[Row]) -> list[Item]:
    """The book's exercises that anyone has answered."""
    ids = set()
    for row in rows:
        for work in row.files:
            ids |= work.ids
            for key in sorted(work.ids - book_tasks().keys()):
                row.note(f"{work.name} answers {key}, which the book lacks.")
    return [task for task in book_tasks().values() if task.id in ids]


def _sent(
    count: int, listed: ClassList, assignment: Assignment, column: platforms.Column
) -> str:
    text = f"marks to import for {count} of {len(listed.students)}"
    if column.maximum != assignment.points:
        text += f", scaled from {assignment.points:g} points to {column.maximum:g}"
    if column.index is None:
        return (
            f"{text}. No column of the export is called {column.heading!r}, so Canvas "
            "will offer a new assignment. To fill one that it has, give --column."
        )
    return f"{text}, under {column.heading!r}."


def run(arguments: argparse.Namespace) -> None:
    for option, least in (("seconds", 1), ("memory", 300), ("jobs", 1), ("seed", 0)):
        value = getattr(arguments, option)
        if value is not None and value < least:
            raise Refusal(f"--{option} must be at least {least}.")
    try:
        mark(arguments)
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}.") from None


def add_command(commands: Commands) -> None:
    command = commands.add_parser(
        "mark",
        help="mark a folder or a zip of submissions",
        description="Mark notebooks and the site's files of answers. Students' "
        "code runs with NumPy alone, and can reach neither your files nor the network.",
    )
    add, limits = command.add_argument, Python(None)
    add("submissions", type=path_argument, help="a folder, or a platform's zip")
    add("-o", "--output", type=path_argument, default="gradebook.csv", metavar="CSV")
    add(
        "--assignment",
        type=path_argument,
        metavar="TOML",
        help="without it, each exercise found counts 1",
    )
    add(
        "--class",
        dest="class_list",
        type=path_argument,
        metavar="CSV",
        help="a list, or Canvas's or Moodle's export; without it, a file's or "
        "folder's name is the student's",
    )
    add("--column", default="", help="in Canvas, if it is not the assignment's title")
    add("--encoding", default="utf-8", help="of the class list (%(default)s)")
    add(
        "--seconds",
        type=int,
        default=limits.seconds,
        help="for a cell (%(default)s)",
    )
    add(
        "--memory",
        type=int,
        default=limits.megabytes,
        help="MB for a submission (%(default)s)",
    )
    cores = getattr(os, "sched_getaffinity", lambda _: range(os.cpu_count() or 1))(0)
    add(
        "--jobs",
        type=int,
        default=min(len(cores), 4),
        help="files at once (%(default)s)",
    )
    add("--seed", type=int, help="of the inputs, in place of the saved one")
    add(
        "--trusted",
        action="store_true",
        help="run it in ordinary Python, with your libraries, files and network",
    )
    command.set_defaults(run=run)
