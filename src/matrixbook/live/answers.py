"""Mark the answers in a file downloaded from the site, as the page marked them."""

import json
import subprocess
import sys
from dataclasses import asdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from matrixbook.running.lesson import Lesson, chapter_paths
from matrixbook.running.running import Result, Runner

SECONDS = 30


class Answers:
    """A downloaded file calls `add` for each answer, and then `mark`."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self.seconds = seconds
        self.answers: list[tuple[str, str]] = []

    def add(self, title: str, code: str) -> None:
        """`title` ends with the exercise's id, in brackets."""
        self.answers.append((title, code))

    def keep(self, kind: str, name: str, record: str) -> None:
        """Drills, edited cells and earlier answers are there for the site to load."""

    def mark(self) -> int:
        """Print each verdict and the total. Return an exit status: 0 if all passed."""
        passed = 0
        for title, code in self.answers:
            print(f"{title}", flush=True)
            name = title.rpartition("(")[2].removesuffix(")")
            result = run_apart(name, code, self.seconds)
            print(*filter(None, [result.message, result.error]), "", sep="\n")
            passed += result.status == "passed"
        print(f"{passed} of {len(self.answers)} passed.")
        return int(passed < len(self.answers))


@cache
def homes() -> dict[str, Path]:
    """Map each exercise's id to its notebook."""
    return {name: path for path in chapter_paths() for name in Lesson.read(path).checks}


def run_apart(name: str, code: str, seconds: float) -> Result:
    """Run one answer in a process of its own, which can be ended if it never ends."""
    if name not in homes():
        return Result("failed", "This edition of the book has no such exercise.")
    with TemporaryDirectory() as folder:
        verdict = Path(folder, "verdict.json")
        request = json.dumps([str(homes()[name]), name, code, str(verdict)])
        command = [sys.executable, "-m", __name__]
        try:
            subprocess.run(command, input=request.encode(), cwd=folder, timeout=seconds)
        except subprocess.TimeoutExpired:
            advice = "Look for a loop that never ends."
            return Result("failed", f"Stopped after {seconds:g} seconds. {advice}")
        if not verdict.exists():
            return Result("failed", "Python ended before the check did.")
        return Result(**json.loads(verdict.read_bytes()))


def _run_request() -> None:
    path, name, code, verdict = json.load(sys.stdin)
    terminal = sys.stdout

    def show(text: str) -> None:
        print(text, end="", file=terminal, flush=True)

    result = Runner(Path(path), show).exercise(name, code)
    Path(verdict).write_text(json.dumps(asdict(result)))


if __name__ == "__main__":
    _run_request()
