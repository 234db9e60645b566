"""`matrixbook mark`, which turns a folder of submissions into a gradebook."""

import argparse
import os
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from matrixbook.classroom.assignment import (
    Assignment,
    Drill,
    Task,
    book_tasks,
    read_assignment,
)
from matrixbook.classroom.class_list import Student, owners, read_class
from matrixbook.classroom.gradebook import Row, feedback, gradebook
from matrixbook.classroom.handout import spaced
from matrixbook.classroom.submission import read_submission
from matrixbook.classroom.text import file_stems, write_new
from matrixbook.commands import Commands, Refusal, path_argument
from matrixbook.exercises import Verdict
from matrixbook.exercises.drills.kit.marking import mark as mark_texts
from matrixbook.running import judge
from matrixbook.running.program import program

CLUTTER = (".", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def collect(folder: Path, students: list[Student]) -> list[Row]:
    """A row for each student, and one for each file or folder that is nobody's."""
    rows = {student: Row(student.id, student.name) for student in students}
    others: dict[str, Row] = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_dir() or any(part.startswith(CLUTTER) for part in name.parts):
            continue
        work = read_submission(path)
        found = owners(name, work.written_for, students)
        if len(found) == 1:
            row = rows[found[0]]
            if work.written_for not in ("", row.id):
                row.notes.append(f"{name} was written for {work.written_for}.")
        elif students:
            row = others[str(name)] = Row("", name.as_posix())
            whose = " or ".join(s.id for s in found) or "nobody on the class list"
            row.notes.append(f"Its name fits {whose}: rename it to the student's id.")
        else:
            label = name.parts[0] if len(name.parts) > 1 else name.stem
            row = others.setdefault(label, Row(work.written_for, label))
        row.work[name.as_posix()] = work
        if work.fault:
            row.notes.append(f"{name} {work.fault}.")
    if not others and not any(row.work for row in rows.values()):
        raise Refusal(f"{folder} is not a folder with submissions in it.")
    return [*rows.values(), *others.values()]


def mark_tasks(
    rows: list[Row], tasks: list[Task], seed: int, limits: judge.Limits, jobs: int
) -> None:
    inputs = {task.id: judge.inputs_for(task, seed) for task in tasks}
    answers = []
    for row in rows:
        for name, work in row.work.items():
            for task in tasks:
                codes = [[code] for key, code in work.answers if key == task.id]
                # Two chapters may give the same name to different functions.
                if task.id in work.ids or work.written_for or len(row.work) == 1:
                    codes.append(work.cells)
                try:
                    found = [program(task, cells) for cells in codes]
                except (RecursionError, MemoryError):
                    row.notes.append(f"{name} is too deeply nested to read.")
                    break
                answers += [(row, task, each) for each in found if each]
    pool = ThreadPoolExecutor(jobs)
    try:
        running = {
            pool.submit(judge.run, task, code, inputs[task.id], limits): (row, task)
            for row, task, code in answers
        }
        for done, future in enumerate(as_completed(running), start=1):
            row, task = running.pop(future)
            row.record(task.id, judge.verdict(task, inputs[task.id], future.result()))
            show_progress(done, len(answers))
    finally:
        pool.shutdown(cancel_futures=True)


def show_progress(done: int, total: int) -> None:
    """One line that grows on a terminal, and ten lines in a log."""
    live = sys.stderr.isatty()
    if live or 10 * done // total > 10 * (done - 1) // total:
        bar = f"[{'#' * (30 * done // total):30}] {done} of {total} answers"
        end = "\r" if live and done < total else "\n"
        print(bar, end=end, file=sys.stderr, flush=True)


def mark_drill(row: Row, drill: Drill, assignment: Assignment) -> None:
    problem = assignment.problem(drill, row.id)
    for work in row.work.values():
        if (texts := work.drills.get(drill.id)) is None:
            continue
        if spaced(problem.question) not in work.prose:
            row.notes.append(f"{drill.id}: the notebook shows another question.")
        if len(problem.parts) == 1 and len(texts) > 1:
            texts = [f"[{', '.join(texts)}]"]
        if len(texts) != len(problem.parts):
            count = len(problem.parts)
            row.notes.append(f"{drill.id} could not be read.")
            advice = f"It needs a list of {count}, each answer between quotes."
            row.record(drill.id, Verdict("failed", advice))
            continue
        marks = mark_texts(problem, texts)
        if any(each.status == "unreadable" for each in marks.parts):
            row.notes.append(f"{drill.id} could not be read.")
        opening = "Not finished." if marks.status == "unstarted" else marks.message
        lines = [opening, problem.question] + [
            f"{part.label}: you wrote {text[:600]!r}. {each.message}".rstrip()
            for part, text, each in zip(problem.parts, texts, marks.parts)
        ]
        row.record(drill.id, Verdict(marks.status, "\n".join(lines)))


def mark(arguments: argparse.Namespace) -> None:
    output = arguments.output
    letters = output.with_name(f"{output.stem}-feedback")
    for path in (output, letters):
        if os.path.lexists(path):
            raise Refusal(f"{path} is already there. Move it, or choose another -o.")
    students = []
    if arguments.class_list:
        students = read_class(arguments.class_list, arguments.encoding)
    rows = collect(arguments.folder, students)
    output.parent.mkdir(parents=True, exist_ok=True)
    if arguments.assignment:
        assignment = read_assignment(arguments.assignment)
        problems = assignment.problems
        for drill in (each for each in problems if isinstance(each, Drill)):
            for row in rows:
                if row.id:
                    mark_drill(row, drill, assignment)
                elif any(drill.id in work.drills for work in row.work.values()):
                    row.notes.append("Drills are not marked without a student's id.")
    else:
        for row in rows:
            for name, work in row.work.items():
                for key in sorted(work.ids - book_tasks().keys()):
                    row.notes.append(f"{name} answers {key}, which the book lacks.")
                if work.drills:
                    row.notes.append("Drills are not marked without --assignment.")
        ids = {key for row in rows for work in row.work.values() for key in work.ids}
        problems = [task for task in book_tasks().values() if task.id in ids]

    seed = secrets.randbits(48) if arguments.seed is None else arguments.seed
    limits = judge.Limits(arguments.seconds, arguments.memory)
    tasks = [each for each in problems if isinstance(each, Task)]
    mark_tasks(rows, tasks, seed, limits, arguments.jobs)
    for row in rows:
        if not row.work:
            row.notes.append("Nothing was handed in.")
        elif not row.verdicts and not any(work.fault for work in row.work.values()):
            row.notes.append("No answer to these problems was found.")

    stems = [s.stem for s in students] + [row.name for row in rows[len(students) :]]
    files = {
        letters / f"{stem}.txt": feedback(row, problems)
        for row, stem in zip(rows, file_stems(stems))
    }
    write_new({output: gradebook(rows, problems), **files})
    noted = sum(bool(row.notes) for row in rows)
    print(f"{output}: {len(rows)} rows, {noted} with a note. Feedback is in {letters}.")
    print(f"To mark again on the same inputs, add --seed {seed}.")
    if sys.platform != "linux":
        print("Memory was not limited: that works only on Linux.")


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
        help="mark a folder of submissions",
        description="Mark notebooks and the site's files of answers. This runs "
        "students' code with your rights, and is no sandbox.",
    )
    add, limits = command.add_argument, judge.Limits()
    add("folder", metavar="FOLDER", type=path_argument)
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
        help="without it, a file's or folder's name is the student's",
    )
    add("--encoding", default="utf-8", help="of the class list (%(default)s)")
    add(
        "--seconds",
        type=int,
        default=limits.seconds,
        help="for an answer (%(default)s)",
    )
    add(
        "--memory",
        type=int,
        default=limits.megabytes,
        help="MB for an answer, on Linux (%(default)s)",
    )
    cores = getattr(os, "sched_getaffinity", lambda _: range(os.cpu_count() or 1))(0)
    add(
        "--jobs",
        type=int,
        default=min(len(cores), 4),
        help="answers at once (%(default)s)",
    )
    add("--seed", type=int, help="use the inputs of an earlier run")
    command.set_defaults(run=run)
