"""`matrixbook assign`, which writes a notebook for each student, and a key."""

import argparse
from pathlib import Path

from matrixbook.classroom import gradescope, handout, numbers, paper
from matrixbook.classroom.assignment import Drill, Task, read_assignment
from matrixbook.classroom.class_list import read_class
from matrixbook.classroom.nbgrader import source_notebook
from matrixbook.classroom.text import write_new
from matrixbook.commands import Commands, Refusal, path_argument
from matrixbook.running.judge import inputs_for


def assign(arguments: argparse.Namespace) -> None:
    assignment = read_assignment(arguments.assignment)
    listed = read_class(arguments.class_list, arguments.encoding)
    students = listed.students
    if arguments.one_notebook and listed.blind:
        raise Refusal(
            f"{arguments.class_list} hides who is who, so no student could find their "
            "own numbers. Set the work from Moodle's list of participants."
        )
    for item in assignment.problems:
        if isinstance(item, Task):
            # A broken check is better found before it is set.
            inputs_for(item.id, item.exercise, seed=1)
    folder = arguments.output or assignment.path.with_suffix("")
    if any(isinstance(item, Drill) for item in assignment.problems):
        secret = assignment.secret_path
        if not secret.exists() and not any(folder.glob("*/*.ipynb")):
            assignment.make_secret()
            print(f"Wrote {secret}. Keep it, and keep it private: marking needs it.")

    key, private = handout.key_pages(assignment, students), folder / "instructor"
    name = assignment.path.stem
    files: dict[Path, str | bytes] = {}
    if arguments.one_notebook:
        files[folder / f"{name}.ipynb"] = handout.class_notebook(assignment, listed)
        told = f"{folder / name}.ipynb: for {len(students)} students. Give it to all."
    else:
        for student in students:
            path = folder / "students" / f"{student.stem}.ipynb"
            files[path] = handout.student_notebook(assignment, student)
        told = f"{folder / 'students'}: {len(students)} notebooks. Give each their own."
    files[private / "key.ipynb"] = handout.notebook([handout.markdown(p) for p in key])
    if arguments.paper:
        papers = [paper.paper(assignment, student) for student in students]
        title = assignment.title
        files[private / "papers.html"] = paper.document(title, papers)
        files[private / "key.html"] = paper.document(
            f"Key to {title}", list(map(paper.key, key))
        )
    if arguments.nbgrader:
        files[private / "source" / name / f"{name}.ipynb"] = source_notebook(assignment)
    if arguments.gradescope:
        files[private / "autograder.zip"] = gradescope.autograder(assignment, listed)
    write_new(files)
    for drill in (item for item in assignment.problems if isinstance(item, Drill)):
        for sentence in numbers.caveats(assignment.secret, drill.kind, drill.variant):
            print(sentence)
    print(told)
    names = (str(p.relative_to(private)) for p in files if p.is_relative_to(private))
    print(f"{private}: {', '.join(names)}. Keep these to yourself.")


def run(arguments: argparse.Namespace) -> None:
    try:
        assign(arguments)
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}.") from None


def add_command(commands: Commands) -> None:
    command = commands.add_parser(
        "assign",
        help="write a notebook for each student, and a key",
        description="Set exercises and drills, with each student's own numbers. "
        "A file that is already there is never overwritten.",
    )
    add = command.add_argument
    add(
        "assignment", metavar="TOML", type=path_argument, help="the problems and points"
    )
    add(
        "class_list",
        metavar="CSV",
        type=path_argument,
        help="a class list, or Canvas's or Moodle's export",
    )
    add(
        "-o",
        "--output",
        metavar="DIR",
        type=path_argument,
        help="by default, named after the assignment's file",
    )
    add("--encoding", default="utf-8", help="of the class list (%(default)s)")
    add(
        "--one-notebook", action="store_true", help="write one file for the whole class"
    )
    add("--paper", action="store_true", help="also write exam papers to print")
    add("--nbgrader", action="store_true", help="also write an nbgrader source")
    add("--gradescope", action="store_true", help="also write an autograder's zip")
    command.set_defaults(run=run)
