"""Make every chapter's and exercise's number follow from the order in `_toc.yml`."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import nbformat

from matrixbook.commands import Refusal
from matrixbook.course import ROOT
from matrixbook.notebooks import EXERCISE, chapters, name_of, prose, read
from tools import listings
from tools.chapters import write

LINK = re.compile(r"\[([^\]]*)\]\(([\w./-]*\.ipynb)?(#[^)\s]*)?\)")
FILE_NAME = re.compile(r"\b\d\d-([a-z-]+)(?=\.(?:ipynb|html))")
ANCHOR = re.compile(r"#Exercise-(?:[\w.]+:-)?(.*)")
# "chapter 5", "Chapter&nbsp;5's function", "5" or "5. Subspaces"
CHAPTER_TEXT = re.compile(r"(?i)(chapter(?:\s|&nbsp;)|^)\d+(?=$|\. |'s\b|,)")
PAGES = ("README.md", "index.md", "appendix/*", "data/README.md", "docs/*.md")


class Numbers:
    """The book's chapters by name, and its exercises by title."""

    def __init__(self, root: Path) -> None:
        self.stems: dict[str, str] = {}
        self.exercises: dict[str, tuple[str, str]] = {}
        for number, path in enumerate(chapters(root), start=1):
            name = name_of(path)
            if name in self.stems:
                raise Refusal(f"_toc.yml lists two chapters called {name}")
            if not path.is_file():
                raise Refusal(f"_toc.yml lists {path.name}, which does not exist")
            self.stems[name] = f"{number:02}-{name}"
            for k, title in enumerate(EXERCISE.findall(prose(read(path))), start=1):
                key = title.replace(" ", "-")
                if key in self.exercises:
                    raise Refusal(f"two exercises have the title {title!r}")
                self.exercises[key] = name, f"{number}.{k}"

    def rewrite(self, text: str, chapter: str = "") -> str:
        """Correct the links and file names in some Markdown, from `chapter` or none."""
        text = LINK.sub(lambda link: self._link(link, chapter), text)
        return FILE_NAME.sub(lambda file: self.stems.get(file[1], file[0]), text)

    def _link(self, link: re.Match[str], chapter: str) -> str:
        words, path, anchor = link.groups("")
        name = name_of(Path(path)) if path else chapter
        if name not in self.stems:
            return link[0]
        if (title := ANCHOR.fullmatch(anchor)) and title[1] in self.exercises:
            name, number = self.exercises[title[1]]
            anchor = f"#Exercise-{number}:-{title[1]}"
            words = re.sub(r"\d+\.\d+", number, words)
        stem = self.stems[name]
        words = CHAPTER_TEXT.sub(rf"\g<1>{int(stem[:2])}", words)
        if path or name != chapter:
            folder, slash, _ = path.rpartition("/")
            path = f"{folder}{slash}{stem}.ipynb"
        return f"[{words}]({path}{anchor})"

    def editor(self, path: Path) -> Callable[[str], str]:
        """Return what corrects a file's Markdown, given piece by piece in order."""
        if path.parent.name != "chapters":
            return self.rewrite
        name, places = name_of(path), count(1)
        number = int(self.stems[name][:2])
        return lambda text: EXERCISE.sub(
            lambda title: f"### Exercise {number}.{next(places)}: {title[1]}",
            self.rewrite(text, name),
        )


def corrections(root: Path = ROOT) -> Iterator[tuple[Path, str]]:
    """Yield each file whose numbers or lists are out of date, with its right text."""
    numbers = Numbers(root)
    pages = [path for pattern in PAGES for path in sorted(root.glob(pattern))]
    for path in chapters(root) + pages:
        edit = numbers.editor(path)
        if path.suffix == ".ipynb":
            notebook = read(path)
            before = prose(notebook)
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = edit(cell.source)
            if prose(notebook) != before:
                yield path, nbformat.writes(nbformat.from_dict(notebook)) + "\n"
        elif path.suffix == ".md":
            before = path.read_text(encoding="utf-8")
            if (text := edit(listings.fill(before, root))) != before:
                yield path, text


def renames(root: Path = ROOT) -> dict[Path, Path]:
    """Map each notebook whose name has the wrong number, or none, to the right name."""
    stems = Numbers(root).stems
    moves = {path: path.with_stem(stems[name_of(path)]) for path in chapters(root)}
    return {old: new for old, new in moves.items() if old != new}


def renumber(root: Path = ROOT) -> None:
    """Rename the notebooks, and correct everything that names or counts them."""
    moves = renames(root)
    for old, new in moves.items():
        if new.exists():
            raise Refusal(f"{old.name} should become {new.name}, which exists")
    toc = root / "_toc.yml"
    for old, new in moves.items():
        old.rename(new)
        line = rf"chapters/{re.escape(old.stem)}(\.ipynb)?(?![\w-])"
        write(toc, re.sub(line, f"chapters/{new.stem}", toc.read_text("utf-8")))
    for path, text in list(corrections(root)):
        write(path, text)
