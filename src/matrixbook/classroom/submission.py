"""Read a notebook, or a file of answers from the site, without running any of it."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import dropwhile, takewhile
from pathlib import PurePosixPath
from typing import Any

from matrixbook import notebooks
from matrixbook.classroom import handout
from matrixbook.classroom.archive import File
from matrixbook.classroom.assignment import Assignment, ByHand, Item, Task
from matrixbook.classroom.owners import Upload
from matrixbook.classroom.text import one_line
from matrixbook.exercises.drills.kit.notebook import spaced
from matrixbook.exercises.drills.kit.problem import Problem
from matrixbook.exercises.drills.kit.worksheet import Worksheet
from matrixbook.live.answers import Answers
from matrixbook.notebooks import Node, checked_ids, code_cells, tags
from matrixbook.running.kernel import Cell
from matrixbook.running.lesson import steps

OPENING = b"My answers to Linear Algebra for Machine Learning"


@dataclass(eq=False)
class Submission:
    """A `notebook`, a `download`, or the `fault` that makes it neither."""

    notebook: Node = None
    download: Answers = field(default_factory=Answers)
    ids: set[str] = field(default_factory=set)
    prose: str = ""
    written_for: str = ""
    fault: str = ""
    code: str = ""
    path: PurePosixPath = PurePosixPath()
    modified: tuple[float, ...] = ()
    upload: Upload | None = None
    is_borrowed: bool = False  # made for someone other than its uploader

    @property
    def name(self) -> str:
        return str(self.path)

    def is_handout(self, problems: Sequence[Item]) -> bool:
        numbered = enumerate(problems, start=1)
        return any(f"## {n}. {item.title} (" in self.prose for n, item in numbered)

    def other_title(self, assignment: Assignment) -> str:
        """The title of a notebook that was handed out with other problems, or ""."""
        numbered = enumerate(assignment.problems, start=1)
        same = all(f"## {n}. {item.title} (" in self.prose for n, item in numbered)
        title = re.match("# (.*)", self.prose)
        if title and self.written_for and assignment.is_set and not same:
            return "" if title[1] == assignment.title else title[1][:100]
        return ""

    def holds(self, problems: Sequence[Item]) -> set[str]:
        """The problems that it sets or answers. A handout has them all, even if cut."""

        def is_in(item: Item) -> bool:
            if isinstance(item, Task):
                own = item.own and f"def {item.function}(" in self.code
                return item.id in self.ids or bool(own)
            return bool(
                re.search(rf"answers.{{0,200}}{re.escape(item.id)}[^#\w]", self.code)
            )

        whole = self.is_handout(problems)
        return {item.id for item in problems if whole or is_in(item)}

    def shows(self, problem: Problem) -> bool:
        return spaced(problem.question) in self.prose

    def written(self, number: int, item: ByHand) -> str:
        """What was added from a problem's heading to the next."""
        cells = [cell.source for cell in self.notebook.cells] if self.notebook else []
        heading = f"## {number}. {item.title} ("
        after = list(dropwhile(lambda text: not text.startswith(heading), cells))
        ends = (f"## {number + 1}. ", handout.LAST_HEADING)
        own = takewhile(lambda text: not text.startswith(ends), after)
        text = " ".join(own).partition("\n")[2].replace(item.text, "")
        return text.replace(handout.YOUR_ANSWER, "").strip()

    def cells(self, problems: Sequence[Item], *, confined: bool) -> list[Cell]:
        """The notebook's code, without the book's solutions, drills and questions."""
        assigned = bool(self.written_for) or self.is_handout(problems)
        homes = {
            self._handed_out(number, task, assigned): (task.id, task.function)
            for number, task in enumerate(problems, start=1)
            if isinstance(task, Task)
        }
        swaps = _beyond_numpy() if confined and not assigned else {}
        left_out = {"solution"} if assigned else {"solution", "drill", "question"}
        return [
            Cell(
                f"code cell {n}",
                handout.SHOWING.sub("", swaps.get(c.source, c.source)),
                *homes.get(i, ("", "")),
            )
            for n, (i, c) in enumerate(code_cells(self.notebook).items(), start=1)
            if not left_out & set(tags(c))
        ]

    def _handed_out(self, number: int, task: Task, assigned: bool) -> int | None:
        """Find a task's cell by its id or, if an editor lost that, its heading."""
        own = f"cell-{2 * number + 1}" if assigned else task.cell_id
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


def read_submission(file: File) -> Submission:
    found = Submission(fault=file.fault) if file.fault else _read(file)
    found.path, found.modified = file.path, file.modified
    return found


def _read(file: File) -> Submission:
    """The content decides, since a browser or a mailer may change the file's ending."""
    if not file.content.strip():
        return Submission(fault="is empty")
    try:
        return _notebook(notebooks.read(file.content))
    except (ValueError, TypeError, AttributeError) as error:
        cause = error if isinstance(error, ValueError) else "a cell is not whole"
    if OPENING in file.content:
        return _download(file.content)
    if file.path.suffix.lower() == ".html":
        return Submission(fault="is a web page, or text typed into the platform")
    if file.path.suffix.lower() == ".ipynb":
        return Submission(fault=f"is damaged, or no notebook ({cause})")
    return Submission(fault="is not a notebook or the site's file of answers, in UTF-8")


def _notebook(notebook: Node) -> Submission:
    student = notebook.get("metadata", {}).get("matrixbook", {}).get("student", "")
    found = Submission(notebook, prose=notebooks.prose(notebook))
    for cell in code_cells(notebook).values():
        cell.outputs = []  # A class's pictures would fill the memory.
        if "solution" not in set(tags(cell)):
            found.ids |= checked_ids(cell.source)
            found.code += f"{cell.source}\n"
    if not student and (typed := handout.TYPED_ID.findall(found.code)):
        student = "".join(typed[-1][1:]).strip()
        with suppress(Exception):  # The student may have changed either in any way.
            packed = handout.PACKED.findall(found.code)[0]
            drills = Worksheet(packed, student).drills.values()
            found.prose += "".join(drill["text"] for drill in drills)
    found.written_for = one_line(str(student))[:200]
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
