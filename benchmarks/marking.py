"""Set and mark 80 notebooks by way of Canvas. Some are wrong, and some endless."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from matrixbook.classroom.assignment import Drill, book_tasks, read_assignment
from matrixbook.classroom.nbgrader import typed
from matrixbook.running import pyodide

STUDENTS, EXERCISES, ALLOWED_SECONDS = 80, 7, 480
DRILLS = ("svd.whole_svd", "orthogonality.gram_schmidt", "basics.cosine")
COMMAND = [sys.executable, "-c", "from matrixbook.cli import main; main()"]


def hand_in(folder: Path) -> tuple[list[int], float]:
    """Write Canvas's files. Return the deserved totals, and `assign`'s time."""
    tasks = [t for t in book_tasks().values() if t.id.startswith("svd.")][:EXERCISES]
    assert len(tasks) == EXERCISES
    problems = [f'[[problem]]\nexercise = "{task.id}"\n' for task in tasks]
    problems += [f'[[problem]]\ndrill = "{name}"\n' for name in DRILLS]
    (folder / "week.toml").write_text("".join(problems))
    lines = (f"Student {n},{1000 + n},s{n},A,\n" for n in range(STUDENTS))
    (folder / "class.csv").write_text(
        "Student,ID,SIS Login ID,Section,week (1)\n" + "".join(lines)
    )
    start = time.perf_counter()
    subprocess.run(
        [*COMMAND, "assign", "week.toml", "class.csv"], cwd=folder, check=True
    )
    seconds = time.perf_counter() - start
    assignment, totals, files = read_assignment(folder / "week.toml"), [], {}
    for n, path in enumerate(sorted(folder.glob("week/students/*.ipynb"))):
        notebook = json.loads(path.read_bytes())
        totals.append(len(DRILLS))
        cells = zip(assignment.problems, notebook["cells"][3::2])
        for i, (item, cell) in enumerate(cells):
            if isinstance(item, Drill):
                parts = assignment.problem(item, str(1000 + n)).parts
                cell["source"] = f'answers["{item.id}"] = {list(map(typed, parts))}'
                continue
            task = tasks[i]
            if n % 20 == i == 0:
                answer = f"def {task.function}(*given):\n    while True:\n        pass"
            elif (n + i) % 4 == 0:
                answer = f"def {task.function}(first, *rest):\n    return -2 * first"
            else:
                answer = task.solution
                totals[-1] += 1
            cell["source"] = cell["source"].replace(task.stub, answer)
        files[f"s_{1000 + n}_{7000 + n}_week.ipynb"] = json.dumps(notebook).encode()
    (folder / "submissions.zip").write_bytes(pyodide.zipped(files))
    return totals, seconds


def main() -> None:
    pyodide.fetched()  # Once on a computer, so it is not timed.
    with tempfile.TemporaryDirectory() as scratch:
        deserved, setting = hand_in(Path(scratch))
        options = ["--assignment", "week.toml", "--class", "class.csv", "--jobs", "2"]
        start, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(
            [*COMMAND, "mark", "submissions.zip", *options], cwd=scratch, check=True
        )
        seconds, used = time.perf_counter() - start, sum(os.times()[2:4]) - before
        with open(Path(scratch, "gradebook-canvas.csv"), encoding="utf-8") as file:
            totals = [float(row["week (1)"]) for row in csv.DictReader(file)][1:]
    right = sum(a == b for a, b in zip(totals, deserved, strict=True))
    print("| Students | Right totals | assign | mark | Processor time | Allowed |")
    print("|---|---|---|---|---|---|")
    print(
        f"| {STUDENTS} | {right} | {setting:.0f} s | {seconds:.0f} s "
        f"| {used:.0f} s | {ALLOWED_SECONDS} s |"
    )
    if right < STUDENTS or seconds > ALLOWED_SECONDS:
        sys.exit("Marking was wrong, or too slow.")


if __name__ == "__main__":
    main()
