"""Read a notebook, or a file of answers from the site, without running any of it."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from matrixbook import notebooks
from matrixbook.classroom.assignment import Drill, Task
from matrixbook.live.answers import Answers
from matrixbook.notebooks import Node, checked_ids, code_cells, tags
from matrixbook.running.kernel import Cell
from matrixbook.running.lesson import steps

LARGEST = 50_000_000
OPENING = b"My answers to Linear Algebra for Machine Learning"


@dataclass
class Submission:
    """A `notebook`, a `download`, or the `fault` that makes it neither."""

    notebook: Node = None
    download: Answers = field(default_factory=Answers)
    ids: set[str] = field(default_factory=set)
    prose: str = ""
    written_for: str = ""
    fault: str = ""

    def cells(self, problems: Sequence[Task | Drill], *, confined: bool) -> list[Cell]:
        """The notebook's code, without the book's solutions, drills and questions."""
        homes = {
            self._handed_out(number, task): (task.id, task.function)
            for number, task in enumerate(problems, start=1)
            if isinstance(task, Task)
        }
        swaps = _beyond_numpy() if confined and not self.written_for else {}
        return [
            Cell(
                f"code cell {n}", swaps.get(c.source, c.source), *homes.get(i, ("", ""))
            )
            for n, (i, c) in enumerate(code_cells(self.notebook).items(), start=1)
            if not {"solution", "drill", "question"} & set(tags(c))
        ]

    def _handed_out(self, number: int, task: Task) -> int | None:
        """Find a task's cell by its id or, if an editor lost that, its heading."""
        own = f"cell-{2 * number + 1}" if self.written_for else task.cell_id
        code, after = code_cells(self.notebook), None
        for index, cell in enumerate(self.notebook.cells):
            if index in code and own and cell.get("id") == own:
                return index
            heading = cell.source.partition("\n")[0]
            if index + 1 in code and (
                heading.startswith(f"## {number}. {task.title} (")
                or notebooks.EXERCISE.findall(heading) == [task.title]
            ):
                after = index + 1
        return after


@cache
def _beyond_numpy() -> dict[str, str]:
    """Map each of the book's cells that needs more than NumPy to its imports."""

    def pairs(notebook: Node) -> Iterator[tuple[str, str]]:
        for index, step in steps(notebook).items():
            if step.needs:
                yield notebook.cells[index].source, step.source

    return dict(p for path in notebooks.chapters() for p in pairs(notebooks.read(path)))


def read_submission(path: Path) -> Submission:
    """The content decides, since a browser or a mailer may change the file's ending."""
    try:
        if path.is_symlink() or not path.is_file():
            return Submission(fault="is a link, or no ordinary file")
        if path.stat().st_size > LARGEST:
            return Submission(fault=f"is over {LARGEST // 10**6} MB")
        content = path.read_bytes()
    except OSError as error:
        return Submission(fault=f"cannot be opened ({error.strerror})")
    if not content.strip():
        return Submission(fault="is empty")
    try:
        return _notebook(notebooks.read(content))
    except (ValueError, TypeError, AttributeError) as error:
        cause = error if isinstance(error, ValueError) else "a cell is not whole"
    if OPENING in content:
        return _download(content)
    if content.startswith(b"PK"):
        return Submission(fault="is a zip archive or an office document: unpack it")
    if path.suffix.lower() == ".ipynb":
        return Submission(fault=f"is damaged, or no notebook ({cause})")
    return Submission(fault="is not a notebook or the site's file of answers, in UTF-8")


def _notebook(notebook: Node) -> Submission:
    student = notebook.get("metadata", {}).get("matrixbook", {}).get("student", "")
    found = Submission(
        notebook, prose=notebooks.prose(notebook), written_for=str(student)
    )
    for cell in code_cells(notebook).values():
        cell.outputs = []  # A class's pictures would fill the memory.
        if "solution" not in set(tags(cell)):
            found.ids |= checked_ids(cell.source)
    return found


def _download(content: bytes) -> Submission:
    """Both forms of the file hold `run("Title (id)", "code")` for each answer."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(content).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Submission(fault="is a file of answers, but cut short or damaged")
    found = Submission()
    calls: Any = {("run", 2): found.download.add, ("keep", 3): found.download.keep}
    for node in body:
        match node:
            case ast.Expr(ast.Call(ast.Name(name), given)) if (
                name,
                len(given),
            ) in calls:
                texts = [getattr(each, "value", None) for each in given]
                if all(isinstance(text, str) for text in texts):
                    calls[name, len(given)](*texts)
    found.ids = {name for name, _ in found.download.answers}
    if b"Answers(seconds" in content and b"answers.mark()" not in content:
        found.fault = "has lost its end, so answers may be missing"
    return found
