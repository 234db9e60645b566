"""`matrixbook mark`, which turns a folder of submissions into a gradebook."""

import argparse
import os
import secrets
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from matrixbook.classroom.assignment import (
    Assignment,
    Drill,
    Task,
    book_tasks,
    read_assignment,
)
from matrixbook.classroom.class_list import Student, owners, read_class
from matrixbook.classroom.gradebook import Problems, Row, feedback, gradebook
from matrixbook.classroom.submission import Submission, read_submission
from matrixbook.classroom.text import file_stems, write_new
from matrixbook.commands import Commands, Refusal, path_argument
from matrixbook.exercises import Verdict
from matrixbook.exercises.drills.kit.marking import NOT_READ
from matrixbook.exercises.drills.kit.marking import mark as mark_texts
from matrixbook.exercises.drills.kit.notebook import as_texts, spaced
from matrixbook.running import judge, pyodide
from matrixbook.running.judge import Findings
from matrixbook.running.process import Python

CLUTTER = (".", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def collect(folder: Path, students: list[Student]) -> list[Row]:
    """A row for each student, and one for each file or folder that is nobody's."""
    files = {
        name: read_submission(folder / name)
        for name in sorted(path.relative_to(folder) for path in folder.rglob("*"))
        if not (folder / name).is_dir()
        and not any(part.startswith(CLUTTER) for part in name.parts)
    }
    if not files:
        raise Refusal(f"{folder} is not a folder with submissions in it.")
    rows: dict[object, Row] = {each: Row(each.id, each.name) for each in students}
    for name, work in files.items():
        found = owners(name, work.written_for, students)
        if len(found) == 1:
            row = rows[found[0]]
            if work.written_for not in ("", row.id):
                row.notes.append(f"{name} was written for {work.written_for}.")
        elif students:
            row = rows[name] = Row("", name.as_posix())
            whose = " or ".join(s.id for s in found) or "nobody on the class list"
            row.notes.append(f"Its name fits {whose}: rename it to the student's id.")
        elif any(_another_students(name, other, files) for other in files):
            key = _label(name), work.written_for or name
            row = rows.setdefault(key, Row(work.written_for, name.as_posix()))
            row.notes.append(f"{_label(name)} seems to hold several students' work.")
        else:
            row = rows.setdefault(_label(name), Row("", _label(name)))
            row.id = row.id or work.written_for
        row.work[name.as_posix()] = work
        if work.fault:
            row.notes.append(f"{name} {work.fault}.")
    return list(rows.values())


def _label(name: Path) -> str:
    return name.parts[0] if len(name.parts) > 1 else name.stem


def _another_students(one: Path, other: Path, files: dict[Path, Submission]) -> bool:
    """Whether two files in one folder name two students, or answer one exercise."""
    if one == other or _label(one) != _label(other):
        return False
    a, b = files[one], files[other]
    if a.written_for and b.written_for:
        return a.written_for != b.written_for
    return bool(a.ids & b.ids)


def run_all(
    rows: list[Row], problems: Problems, seed: int, python: Python, jobs: int
) -> Iterator[tuple[Row, str, list[Findings]]]:
    """Run every file, each in a Python of its own. Yield its row, name and findings."""
    posed = {
        t.id: judge.Posed(
            t.exercise, t.function, judge.inputs_for(t.id, t.exercise, seed)
        )
        for t in problems
        if isinstance(t, Task)
    }

    def findings(work: Submission) -> list[Findings]:
        if work.notebook:
            with judge.TURN:
                cells = work.cells(problems, confined=bool(python.confined_in))
            return [judge.notebook(cells, posed, python)]
        answers = [each for each in work.download.answers if each[0] in posed]
        return judge.download(answers, work.download.saved, posed, python)

    files = [(row, name) for row in rows for name in row.work]
    pool = ThreadPoolExecutor(jobs)
    try:
        results = pool.map(findings, [row.work[name] for row, name in files])
        for done, ((row, name), found) in enumerate(zip(files, results), start=1):
            yield row, name, found
            show_progress(done, len(files))
    finally:
        pool.shutdown(cancel_futures=True)


def show_progress(done: int, total: int) -> None:
    """One line that grows on a terminal, and ten lines in a log."""
    live = sys.stderr.isatty()
    if live or 10 * done // total > 10 * (done - 1) // total:
        bar = f"[{'#' * (30 * done // total):30}] {done} of {total} files"
        end = "\r" if live and done < total else "\n"
        print(bar, end=end, file=sys.stderr, flush=True)


def mark_drill(
    row: Row, work: Submission, found: Findings, drill: Drill, assignment: Assignment
) -> None:
    if not (typed := [each[drill.id] for each in found.drills if drill.id in each]):
        return
    if not row.id:
        return row.notes.append("Drills are not marked without a student's id.")
    problem = assignment.problem(drill, row.id)
    if spaced(problem.question) not in work.prose:
        row.notes.append(f"{drill.id}: the notebook shows another question.")
    # A blank copy of its cell does not undo an answer.
    versions = [as_texts(each, len(problem.parts)) for each in typed]
    texts = next((v for v in versions[::-1] if v is None or any(v)), versions[-1])
    if texts is None:
        row.notes.append(f"{drill.id} could not be read.")
        advice = f"It needs a list of {len(problem.parts)}, each answer between quotes."
        return row.record(drill.id, Verdict("failed", advice))
    marks = mark_texts(problem, texts)
    if any(each.status == "unreadable" for each in marks.parts):
        row.notes.append(f"{drill.id} could not be read.")
    openings = {"unstarted": "Not finished.", "unreadable": NOT_READ}
    lines = [openings.get(marks.status, marks.message), problem.question] + [
        f"{part.label}: you wrote {text[:600]!r}. {each.message}".rstrip()
        for part, text, each in zip(problem.parts, texts, marks.parts)
    ]
    status = "failed" if marks.status == "unreadable" else marks.status
    row.record(drill.id, Verdict(status, "\n".join(lines)))


def explain(row: Row, name: str, found: Findings, python: Python) -> None:
    """Note what in a file, other than a wrong answer, may have cost a mark."""
    for library in sorted(found.lacks):
        advice = "Read it, and mark it with --trusted." if python.confined_in else ""
        row.notes.append(f"{name} needs {library[:50]}, which is not there. {advice}")
    row.notes += [trouble.partition("\n")[0][:200] for trouble in found.troubles[:3]]
    row.details += [trouble for trouble in found.troubles[:10] if "\n" in trouble]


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
    assignment = read_assignment(arguments.assignment) if arguments.assignment else None
    if assignment:
        problems = assignment.problems
        for drill in (each for each in problems if isinstance(each, Drill)):
            assignment.problem(drill, "")  # A lost secret is better found at once.
    else:
        for row in rows:
            for name, work in row.work.items():
                for key in sorted(work.ids - book_tasks().keys()):
                    row.notes.append(f"{name} answers {key}, which the book lacks.")
        ids = {key for row in rows for work in row.work.values() for key in work.ids}
        problems = [task for task in book_tasks().values() if task.id in ids]

    seed = secrets.randbits(48) if arguments.seed is None else arguments.seed
    home = None if arguments.trusted else pyodide.fetched()
    python = Python(home, arguments.seconds, arguments.memory)
    for row, name, every in run_all(rows, problems, seed, python, arguments.jobs):
        work = row.work[name]
        for found in every:
            for key, verdict in found.verdicts.items():
                row.record(key, verdict)
            due = work.ids if work.notebook else set(found.verdicts)
            if assignment and work.notebook:
                due = {problem.id for problem in problems}
                for drill in (each for each in problems if isinstance(each, Drill)):
                    mark_drill(row, work, found, drill, assignment)
            elif any(found.drills):
                row.notes.append("Drills are not marked without --assignment.")
            if not all(row.passed(p) for p in problems if p.id in due):
                explain(row, name, found, python)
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
    if arguments.trusted and sys.platform != "linux":
        print("Memory was not limited: with --trusted that works only on Linux.")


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
        description="Mark notebooks and the site's files of answers. Students' "
        "code runs with NumPy alone, and can reach neither your files nor the network.",
    )
    add, limits = command.add_argument, Python(None)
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
    add("--seed", type=int, help="use the inputs of an earlier run")
    add(
        "--trusted",
        action="store_true",
        help="run it in ordinary Python, with your libraries, files and network",
    )
    command.set_defaults(run=run)
