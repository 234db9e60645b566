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
    HOURS,
    builds_on,
    chapters,
    find,
    module_name,
    name_of,
    number_of,
    parts,
    prose,
    read,
    routes,
    tags,
)
from matrixbook.site import entries

INSTRUCTORS = Path("appendix/instructors.md")
FRONT = Path("index.md")
PASSAGE = r"(?s)<!-- only {} -->.*?<!-- end only -->"
NEEDS = re.compile(r"<!-- page needs (.+?) -->")
HEADING = re.compile(r"(?m)^#+ (.+)")
A_PLACE = re.compile(r"(?i)(chapter|appendix|(chapter|exercise)(\s|&nbsp;)[\d.]+)$")
CARD = re.compile(r"(?m)^- \[.*\n(?:  .*\n)*")
PARAGRAPH = re.compile(r"(?m)(?<=\n\n)\w.*\n(?:.+\n)*\n?")
PART = re.compile(r"(?ms)^(### [^\n]*\n\n)(.*?)(<!-- [^\n]*refresh -->.*?end -->\s*)")
ROUTE = re.compile(r"(?m)^\*\*(.*)\.\*\* (Chapters|Every chapter).*\n(?:.+\n)*\n?")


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
    return re.sub(PASSAGE.format(f"{word} {feature}"), "", text)


def in_words(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def runs(numbers: list[int]) -> Iterator[int | str]:
    """Turn 3, 4, 5, 9 into "3 to 5" and 9."""
    for _, group in groupby(numbers, lambda number: number - numbers.index(number)):
        run = list(group)
        yield from run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]


def hours(paths: Iterable[Path]) -> tuple[int, int]:
    """Add up the chapters' own estimates, for their cores and for their exercises."""
    stated = [pair for path in paths for pair in HOURS.findall(prose(read(path)))]
    return sum(int(core) for core, _ in stated), sum(int(more) for _, more in stated)


def markdown(name: Path) -> str:
    path = course.ROOT / name
    return prose(read(path)) if path.suffix == ".ipynb" else path.read_text("utf-8")


@dataclass(frozen=True)
class Choice:
    """What an instructor has chosen to leave out."""

    dropped: frozenset[Path] = frozenset()
    solutions: bool = True

    @cached_property
    def kept(self) -> list[Path]:
        return [path for path in chapters() if path not in self.dropped]

    @cached_property
    def absent(self) -> set[Path]:
        """The files that go, relative to the course's folder."""
        names = {path.relative_to(course.ROOT) for path in self.dropped}
        for number, paths in enumerate(parts().values(), start=1):
            if set(paths) <= self.dropped:
                names.add(Path(f"review/part-{number}.md"))
        for name in course.files(["appendix/*.md", "appendix/*.ipynb"]):
            if any(map(self._lacks, NEEDS.findall(markdown(name)))):
                names.add(name)
        return names if self.solutions else names | {INSTRUCTORS}

    def _lacks(self, features: str) -> bool:
        """Whether any has gone, of a list such as `svd, pca` or `every chapter`."""
        gone = {name_of(path) for path in self.dropped}
        gone |= {"every chapter"} if self.dropped else set()
        gone |= set() if self.solutions else {"solutions"}
        return not gone.isdisjoint(features.split(", "))

    @cached_property
    def _pages(self) -> dict[Path, str]:
        """The pages of Markdown, cut, but with their links still to mend."""
        names = [name for name in course.files(course.BOOK) if name.suffix == ".md"]
        return {name: self._cut(name) for name in names}

    @cached_property
    def _lost_headings(self) -> set[tuple[str, str]]:
        return {
            (name.name, heading.replace(" ", "-"))
            for name, text in self._pages.items()
            for heading in HEADING.findall(markdown(name))
            if heading not in HEADING.findall(text)
        }

    def gaps(self) -> Iterator[str]:
        def label(path: Path) -> str:
            return f"{number_of(path)} ({name_of(path)})"

        for path in self.kept if self.dropped else []:
            needs = builds_on(path, chapters())
            if lost := [label(need) for need in needs if need in self.dropped]:
                yield f"Chapter {label(path)} builds on {in_words(lost)}."

    def content(self, name: Path) -> bytes:
        """One of the book's files, as this course has it."""
        content = (course.ROOT / name).read_bytes()
        if not self.absent:
            return content
        if name.suffix == ".ipynb":
            return self._notebook(content, name)
        if name.suffix == ".md":
            return self._unlinked(self._pages[name], name).encode()
        if name.name == "_toc.yml":
            return self._menu(content.decode().replace("\r\n", "\n")).encode()
        return content

    def _notebook(self, content: bytes, name: Path) -> bytes:
        notebook = read(content)
        if not self.solutions:
            notebook.cells = [c for c in notebook.cells if "solution" not in tags(c)]
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self._unlinked(self._passages(cell.source), name)
            cell.source = cell.source.splitlines(True)
        return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()

    def _passages(self, text: str) -> str:
        if not self.solutions:
            text = text.replace("Hints and solutions are folded", "Hints are folded")
        return re.sub(
            PASSAGE.format(r"with ([\w, -]+?)"),
            lambda passage: "" if self._lacks(passage[1]) else passage[0],
            text,
        )

    def _unlinked(self, text: str, page: Path) -> str:
        absent = {path.name: path for path in self.absent}

        def unlink(link: re.Match[str]) -> str:
            words, file = link["text"], link["file"] or page.name
            if file not in absent:
                lost = (file, link["anchor"]) in self._lost_headings
                return words if lost else link[0]
            # Or the reader would look for it in the menu.
            if A_PLACE.search(words):
                return f"{words} of the full book"
            if not entries.linked(link[0]) and f"# {words}\n" in markdown(absent[file]):
                return f"*{words}* (in the full book)"
            return words

        return entries.LINK.sub(unlink, text)

    def _cut(self, name: Path) -> str:
        text = self._passages(markdown(name))
        if not self.dropped:
            return text
        if name == FRONT:
            return self._front_page(text)
        if name.parent.name == "review":
            return self._review(text)
        dropped = {path.name for path in self.dropped}
        if name == INSTRUCTORS:  # Its steps hold whichever chapter is their example.
            return entries.without(entries.ROW, text, dropped)
        return entries.shortened(text, dropped)

    def _review(self, text: str) -> str:
        # A notebook asks the questions of the whole Part, since it knows of no course.
        for number, paths in enumerate(parts().values(), start=1):
            if self.dropped & set(paths):
                text = re.sub(rf'\n.*question\("part_{number}"\).*\n', "", text)
        for path in self.dropped:
            old, new = (f'question("{module_name(p)}")' for p in (path, self.kept[0]))
            text = text.replace(old, new)
        return text

    def _menu(self, text: str) -> str:
        for path in self.absent:
            file = re.escape(path.with_suffix("").as_posix())
            text = re.sub(rf"(?m)^ *- file: {file}\n", "", text)
        return re.sub(r"(?m)^ *- caption: .*\n *chapters:\n(?! *- file)", "", text)

    def _front_page(self, text: str) -> str:
        dropped = {path.name for path in self.dropped}

        def part(found: re.Match[str]) -> str:
            """Its opening words describe all of its chapters."""
            heading, opening, cards = found.groups()
            kept = entries.without(CARD, cards, dropped)
            if not entries.linked(kept):
                return ""
            return heading + opening * (kept == cards) + kept

        text = PARAGRAPH.sub(lambda _: self._promise(), text, count=1)
        text = self._routes(PART.sub(part, text))
        for entry in (PARAGRAPH, entries.ROW):
            text = entries.without(entry, text, dropped)
        numbers = [number_of(path) or 0 for path in sorted(self.dropped)]
        option = ",".join(map(str, runs(numbers))).replace(" to ", "-")
        text = re.sub(r"(?m)^matrixbook init \S+$", rf"\g<0> --without {option}", text)
        note = (
            f"This course leaves out chapter{'s' * (len(numbers) > 1)} "
            f"{in_words(runs(numbers))} of the full book. "
            "The others keep their numbers."
        )
        return text.replace("\n### ", f"\n{note}\n\n### ", 1)

    def _promise(self) -> str:
        first, count = self.kept[0], len(self.kept)
        core, exercises = hours(self.kept)
        built = [r["built"] for r in routes() if r["stops"] == self.kept]
        return (
            f"This course has {count} chapter{'s' * (count > 1)} of a longer book. It "
            "draws each idea, works it by hand, and then builds it in plain NumPy.\n"
            + "".join(f"You will have built {models}.\n" for models in built)
            + f"We estimate {core} hours to work through it, and {exercises} more for "
            "exercises.\n"
            f"[Begin with chapter {number_of(first)}](chapters/{first.name}).\n\n"
        )

    def _routes(self, text: str) -> str:
        """Keep the routes that are ways through this course, if it leaves a choice."""
        shorter = [r["title"] for r in routes() if set(r["stops"]) < set(self.kept)]
        if not shorter:
            return re.sub(r"(?ms)^## Choose a route\n.*?(?=^## )", "", text)
        dropped = {path.name for path in self.dropped}

        def route(found: re.Match[str]) -> str:
            if found[2] == "Every chapter":
                return f"**{found[1]}.** Every chapter.\n\n"
            lines = found[0].splitlines(True) if found[1] in shorter else []
            # A last line may offer further chapters, which make sense only together.
            return "".join(line for line in lines if not entries.linked(line) & dropped)

        return ROUTE.sub(route, text)
