"""A chapter's code cells: which can run with NumPy alone, and what each one needs."""

import ast
import json
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from matrixbook import course
from matrixbook.running.names import Names, imported, names_in

DRAWING = "matplotlib"
MODEL = "the language model"
NOT_LESSON = {"exercise", "solution", "drill"}
CHECK = re.compile(r'(?ms)^check\(\s*"(.+?)".*')

_names_in = lru_cache(maxsize=2000)(names_in)


@dataclass(frozen=True)
class Step:
    """One cell, by its index in the notebook.

    `library` names what keeps it from running with NumPy alone, and `source` then holds
    only its harmless imports. `borrowed` is a name that it takes from such a cell.
    `needs` are the cells that must run first, and `writes` the names that it sets.
    """

    index: int
    source: str
    needs: frozenset[int]
    writes: frozenset[str]
    library: str | None = None
    borrowed: str | None = None


def library_of(source: str) -> str | None:
    """Return the library behind a dotted name, unless NumPy and the book suffice."""
    top = source.partition(".")[0]
    if source.startswith(("matrixbook.figures", "mpl_toolkits")):
        return DRAWING
    if source.startswith(("matrixbook.algorithms.language_model", "matrixbook.model_")):
        return MODEL
    return None if top in {"numpy", "matrixbook", *sys.stdlib_module_names} else top


class Lesson:
    """A notebook's cells in order, with any that the reader has `edited`."""

    def __init__(
        self, notebook: Mapping[str, Any], edited: Mapping[int, str] | None = None
    ) -> None:
        self.steps: dict[int, Step] = {}
        self.checks: dict[str, str] = {}
        self._writer: dict[str, int] = {}
        self._carried: dict[str, set[str]] = {}
        self._generators: set[str] = set()
        # Names that NumPy alone cannot supply: their library, and whether imported.
        self._absent: dict[str, tuple[str, bool]] = {}
        for index, cell in enumerate(notebook["cells"]):
            tags, source = (
                set(cell["metadata"].get("tags", [])),
                "".join(cell["source"]),
            )
            if "exercise" in tags and (check := CHECK.search(source)):
                self.checks[check[1]] = check[0]
            if cell["cell_type"] != "code" or tags & NOT_LESSON:
                continue
            if edited and index in edited:
                self._add(index, edited[index])
            else:
                self._add_original(
                    index, source, bool(tags & {"hide-input", "explorable"})
                )

    @classmethod
    def read(cls, path: Path, edited: Mapping[int, str] | None = None) -> "Lesson":
        return cls(json.loads(path.read_bytes()), edited)

    def needed_by(self, code: str) -> list[Step]:
        """The cells to run before `code`, were it the notebook's last cell."""
        return self.in_order(self._needs(self._reads(_names_in(code)) - {"check"}))

    def in_order(self, indices: frozenset[int]) -> list[Step]:
        return [self.steps[index] for index in sorted(indices)]

    def _add_original(self, index: int, source: str, folded: bool) -> None:
        names = _names_in(source)
        foreign = {n: lib for n, s in names.imports.items() if (lib := library_of(s))}
        absent = sorted(self._reads(names) & set(self._absent))
        used = [
            *foreign.values(),
            *(self._absent[n][0] for n in absent if self._absent[n][1]),
        ]
        if not (folded or used or absent):
            return self._add(index, source)
        borrowed = None if folded or used else absent[0]
        library = DRAWING if folded else used[0] if used else self._absent[absent[0]][0]
        self._add(index, _harmless_imports(source), library, borrowed)
        for name in names.binds - self.steps[index].writes:
            self._absent[name] = (foreign.get(name, library), name in foreign)
            self._writer.pop(name, None)

    def _add(
        self,
        index: int,
        source: str,
        library: str | None = None,
        borrowed: str | None = None,
    ) -> None:
        names = _names_in(source)
        reads = self._reads(names)
        # Drawing a random number changes the generator.
        writes = names.binds | names.changes | reads & self._generators
        needs = self._needs(reads)
        self.steps[index] = Step(
            index, source, needs, frozenset(writes), library, borrowed
        )
        for name in names.binds:
            self._absent.pop(name, None)
            self._carried[name] = names.carried.get(name, set())
        self._generators = self._generators - names.binds | names.generators
        self._writer |= dict.fromkeys(writes, index)

    def _reads(self, names: Names) -> set[str]:
        """Calling an earlier function reads its globals as they are now."""
        reads, waiting = set(), list(names.reads)
        while waiting:
            if (name := waiting.pop()) not in reads:
                reads.add(name)
                waiting += self._carried.get(name, set()) - names.binds
        return reads

    def _needs(self, reads: set[str]) -> frozenset[int]:
        direct = {self._writer[name] for name in reads if name in self._writer}
        return frozenset(direct.union(*(self.steps[i].needs for i in direct)))


def chapter_paths() -> list[Path]:
    return sorted(course.ROOT.glob("chapters/[0-9]*.ipynb"))


def _harmless_imports(source: str) -> str:
    return "\n".join(
        ast.unparse(node)
        for node in ast.parse(source).body
        if isinstance(node, ast.Import | ast.ImportFrom)
        and not any(map(library_of, imported(node).values()))
    )
