"""Cut the book down to a course: fewer chapters, or no solutions.

Chapters keep their numbers, so "exercise 9.3" means the same in every course.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from matrixbook import course
from matrixbook.notebooks import (
    builds_on,
    chapters,
    find,
    name_of,
    number_of,
    parts,
    read,
    routes,
    tags,
)

INSTRUCTORS = Path("appendix/instructors.md")
# A heading, and so an anchor, may hold brackets. So may a link's text.
LINK = re.compile(
    r"\[((?:[^][]|\[[^][]*\])*)\]"
    r"\((?![a-z]+:)(?:[\w.-]+/)*([\w-]+\.(?:ipynb|md))(?:#(?:[^()\s]|\([^()\s]*\))*)?\)"
)
CARD = re.compile(r"(?m)^- \[.*\n(?:  .*\n)*")
EMPTY_PART = re.compile(
    r"(?m)^### .*\n(?:(?!#|<!--).*\n)*<!-- .*: made by refresh -->\s*<!-- end -->\s*"
)
ROUTE = re.compile(r"(?m)^\*\*(.*)\.\*\* Chapters .*\n(?:.+\n)*\n?")
ROW = re.compile(r"(?m)^\|.*\n")
TERM = re.compile(r"(?m)^\*\*.*\n(?:.+\n)*\n?")
EMPTY_TABLE = re.compile(r"(?m)^\|.*\n\|[-:| ]+\n(?!\|)\n?")
EMPTY_SECTION = re.compile(r"(?m)^(## .*\n)\s*(?=^## |\Z)")


def find_all(lists: Iterable[str]) -> frozenset[Path]:
    """The chapters in lists such as `kernels,graphs` and `27-31`."""
    found = set()
    for word in re.findall(r"[^,\s]+", ",".join(lists)):
        if ends := re.fullmatch(r"(\d+)-(\d+)", word):
            first, last = sorted(map(find, ends.groups()))
            found |= {path for path in chapters() if first <= path <= last}
        else:
            found.add(find(word))
    return frozenset(found)


def without_passages(text: str, feature: str, *, present: bool = False) -> str:
    """Remove from `<!-- only with FEATURE -->` to the next `<!-- end only -->`.

    Where the feature is `present`, remove what is `only without` it instead.
    """
    word = "without" if present else "with"
    return re.sub(rf"(?s)<!-- only {word} {feature} -->.*?<!-- end only -->", "", text)


def in_words(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def runs(numbers: list[int]) -> Iterator[int | str]:
    """Turn 3, 4, 5, 9 into "3 to 5" and 9."""
    for _, group in groupby(numbers, lambda number: number - numbers.index(number)):
        run = list(group)
        yield from run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]


@dataclass(frozen=True)
class Choice:
    """What an instructor has chosen to leave out."""

    dropped: frozenset[Path] = frozenset()
    solutions: bool = True

    @cached_property
    def absent(self) -> set[Path]:
        """The files that go, relative to the course's folder."""
        names = {path.relative_to(course.ROOT) for path in self.dropped}
        for number, paths in enumerate(parts().values(), start=1):
            if set(paths) <= self.dropped:
                names.add(Path(f"review/part-{number}.md"))
        return names if self.solutions else names | {INSTRUCTORS}

    def gaps(self) -> Iterator[str]:
        def label(path: Path) -> str:
            return f"{number_of(path)} ({name_of(path)})"

        for path in sorted(set(chapters()) - self.dropped) if self.dropped else []:
            needs = builds_on(path, chapters())
            if lost := [label(need) for need in needs if need in self.dropped]:
                yield f"Chapter {label(path)} builds on {in_words(lost)}."

    def content(self, name: Path) -> bytes:
        """One of the book's files, as this course has it."""
        content = (course.ROOT / name).read_bytes()
        if not self.absent:
            return content
        if name.suffix == ".ipynb":
            return self._notebook(content)
        if name.suffix != ".md" and name.name != "_toc.yml":
            return content
        text = content.decode().replace("\r\n", "\n")
        if name.name == "_toc.yml":
            return self._menu(text).encode()
        if name.name == "index.md":
            text = self._front_page(text)
        elif name.parent.name == "appendix" and name != INSTRUCTORS:
            text = self._entries(text, name)
        return self._prose(text).encode()

    def _notebook(self, content: bytes) -> bytes:
        notebook = read(content)
        if not self.solutions:
            notebook.cells = [c for c in notebook.cells if "solution" not in tags(c)]
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self._prose(cell.source)
            cell.source = cell.source.splitlines(True)
        return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()

    def _prose(self, text: str) -> str:
        absent = {path.name for path in self.absent}

        def unlink(link: re.Match[str]) -> str:
            if link[2] not in absent:
                return link[0]
            # Or the reader would look for it in the menu.
            if re.search(r"(?i)chapter$|(chapter|exercise)(\s|&nbsp;)[\d.]+$", link[1]):
                return f"{link[1]} of the full book"
            return link[1]

        if not self.solutions:
            text = without_passages(text, "solutions")
            text = text.replace("Hints and solutions are folded", "Hints are folded")
        return LINK.sub(unlink, text)

    def _unless_dropped(self, entry: re.Match[str]) -> str:
        """An entry goes when every chapter to which it links has gone."""
        linked = {link[2] for link in LINK.finditer(entry[0]) if link[2][0].isdigit()}
        gone = linked and linked <= {path.name for path in self.dropped}
        return "" if gone else entry[0]

    def _menu(self, text: str) -> str:
        for path in self.absent:
            file = re.escape(path.with_suffix("").as_posix())
            text = re.sub(rf"(?m)^ *- file: {file}\n", "", text)
        return re.sub(r"(?m)^ *- caption: .*\n *chapters:\n(?! *- file)", "", text)

    def _front_page(self, text: str) -> str:
        if not self.dropped:
            return text
        text = EMPTY_PART.sub("", CARD.sub(self._unless_dropped, text))
        broken = [r["title"] for r in routes() if self.dropped & set(r["stops"])]
        text = ROUTE.sub(lambda route: "" if route[1] in broken else route[0], text)
        # Its hours, and what it builds, are those of the full book.
        text = re.sub(r"(?m)(?<=\.\*\* Every chapter):\n(?:.+\n)*", ".\n", text)
        first = min(set(chapters()) - self.dropped)
        begin = f"[Begin with chapter {number_of(first)}](chapters/{first.name})"
        text = re.sub(r"\[Begin with chapter \d+\]\(.*?\)", begin, text)
        numbers = in_words(runs(sorted(number_of(path) or 0 for path in self.dropped)))
        note = (
            f"This course leaves out chapter{'s' * (len(self.dropped) > 1)} {numbers} "
            "of the full book. The others keep their numbers."
        )
        return text.replace("\n### ", f"\n{note}\n\n### ", 1)

    def _entries(self, text: str, name: Path) -> str:
        # An error message keeps its entry, since any chapter's code may raise it.
        entry = TERM if name.stem == "glossary" else ROW
        text = EMPTY_TABLE.sub("", entry.sub(self._unless_dropped, text))
        # The heading stays, since another page may link to it.
        return EMPTY_SECTION.sub(r"\1\nNone in this course.\n\n", text)
