"""Mark 80 notebooks of seven exercises, some right, some wrong and some endless."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from matrixbook.classroom.assignment import book_tasks
from matrixbook.running import pyodide

STUDENTS, EXERCISES, ALLOWED_SECONDS = 80, 7, 480
COMMAND = [sys.executable, "-c", "from matrixbook.cli import main; main()"]


def hand_in(folder: Path) -> list[int]:
    """Write the submissions, and return the total that each deserves."""
    tasks = [t for t in book_tasks().values() if t.id.startswith("svd.")][:EXERCISES]
    assert len(tasks) == EXERCISES
    problems = (f'[[problem]]\nexercise = "{task.id}"\n' for task in tasks)
    (folder / "week.toml").write_text("".join(problems))
    (folder / "class.csv").write_text(
        "id\n" + "".join(f"s{n:02}\n" for n in range(STUDENTS))
    )
    subprocess.run(
        [*COMMAND, "assign", "week.toml", "class.csv"], cwd=folder, check=True
    )
    totals = []
    for n, path in enumerate(sorted(folder.glob("week/students/*.ipynb"))):
        notebook = json.loads(path.read_bytes())
        totals.append(0)
        for i, (task, cell) in enumerate(zip(tasks, notebook["cells"][3::2])):
            if n % 20 == i == 0:
                answer = f"def {task.function}(*given):\n    while True:\n        pass"
            elif (n + i) % 4 == 0:
                answer = f"def {task.function}(first, *rest):\n    return -2 * first"
            else:
                answer = task.solution
                totals[-1] += 1
            cell["source"] = cell["source"].replace(task.stub, answer)
        path.write_text(json.dumps(notebook))
    return totals


def main() -> None:
    pyodide.fetched()  # Once on a computer, so it is not timed.
    with tempfile.TemporaryDirectory() as scratch:
        deserved = hand_in(Path(scratch))
        options = ["--assignment", "week.toml", "--class", "class.csv", "--jobs", "2"]
        start, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(
            [*COMMAND, "mark", "week/students", *options], cwd=scratch, check=True
        )
        seconds, used = time.perf_counter() - start, sum(os.times()[2:4]) - before
        with open(Path(scratch, "gradebook.csv"), encoding="utf-8-sig") as file:
            totals = [int(row["total"]) for row in csv.DictReader(file)]
    right = sum(a == b for a, b in zip(totals, deserved, strict=True))
    print("| Submissions | Answers | Right totals | Time | Processor time | Allowed |")
    print("|---|---|---|---|---|---|")
    print(
        f"| {STUDENTS} | {STUDENTS * EXERCISES} | {right} | {seconds:.0f} s "
        f"| {used:.0f} s | {ALLOWED_SECONDS} s |"
    )
    if right < STUDENTS or seconds > ALLOWED_SECONDS:
        sys.exit("Marking was wrong, or too slow.")


if __name__ == "__main__":
    main()
