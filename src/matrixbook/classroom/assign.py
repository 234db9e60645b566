"""`matrixbook assign`, which writes a notebook for each student, and a key."""

import argparse

from matrixbook.classroom import handout, paper
from matrixbook.classroom.assignment import Drill, Task, read_assignment
from matrixbook.classroom.class_list import read_class
from matrixbook.classroom.nbgrader import source_notebook
from matrixbook.classroom.text import write_new
from matrixbook.commands import Commands, Refusal, path_argument
from matrixbook.running.judge import inputs_for


def assign(arguments: argparse.Namespace) -> None:
    assignment = read_assignment(arguments.assignment)
    students = read_class(arguments.class_list, arguments.encoding)
    for item in assignment.problems:
        if isinstance(item, Task):
            # A broken check is better found before it is set.
            inputs_for(item.id, item.exercise, seed=1)
    folder = arguments.output or assignment.path.with_suffix("")
    if any(isinstance(item, Drill) for item in assignment.problems):
        secret = assignment.secret_path
        if not secret.exists() and not (folder / "students").exists():
            assignment.make_secret()
            print(f"Wrote {secret}. Keep it, and keep it private: marking needs it.")

    key, private = handout.key_pages(assignment, students), folder / "instructor"
    files = {
        folder / "students" / f"{s.stem}.ipynb": handout.student_notebook(assignment, s)
        for s in students
    }
    files[private / "key.ipynb"] = handout.notebook([handout.markdown(p) for p in key])
    if arguments.paper:
        papers = [paper.paper(assignment, student) for student in students]
        title = assignment.title
        files[private / "papers.html"] = paper.document(title, papers, room=True)
        files[private / "key.html"] = paper.document(f"Key to {title}", key, room=False)
    if arguments.nbgrader:
        name = assignment.path.stem
        files[private / "source" / name / f"{name}.ipynb"] = source_notebook(assignment)
    write_new(files)
    print(f"{folder / 'students'}: {len(students)} notebooks. Give each their own.")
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
    add("class_list", metavar="CSV", type=path_argument, help="the class list")
    add(
        "-o",
        "--output",
        metavar="DIR",
        type=path_argument,
        help="by default, named after the assignment's file",
    )
    add("--encoding", default="utf-8", help="of the class list (%(default)s)")
    add("--paper", action="store_true", help="also write exam papers to print")
    add("--nbgrader", action="store_true", help="also write an nbgrader source")
    command.set_defaults(run=run)
