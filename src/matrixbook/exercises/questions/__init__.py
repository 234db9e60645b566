"""Questions with choices, which each chapter keeps in its `questions.toml`."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from matrixbook import book, course

LETTERS = "abcde"
WARM_UP = "warm_up"
HOW_OFTEN = ["Always", "Sometimes", "Never"]
KINDS = {
    "predict": "Predict",
    "how often": "Always, sometimes or never?",
    "which tool": "Which tool?",
    "find the fault": "What is wrong?",
    "quick": "",
}


@dataclass(frozen=True)
class Section:
    """A heading in the chapter whose folder is `chapter`."""

    chapter: str
    heading: str

    @property
    def stem(self) -> str:
        """The notebook's name, such as `05-inverses`."""
        name = self.chapter.replace("_", "-")
        return next(course.ROOT.glob(f"chapters/[0-9][0-9]-{name}.ipynb")).stem

    @property
    def anchor(self) -> str:
        return self.heading.replace(" ", "-")

    def __str__(self) -> str:
        return f"chapter {int(self.stem[:2])}, “{self.heading}”"


@dataclass(frozen=True)
class Choice:
    text: str
    why: str
    section: Section
    right: bool


@dataclass(frozen=True)
class Question:
    """`group` is WARM_UP, a Part's checkpoint such as "part_1", or ""."""

    id: str
    chapter: str
    kind: str
    group: str
    ask: str
    section: Section
    written: tuple[Choice, ...]

    def choices(self, shuffle: object = "") -> dict[str, Choice]:
        """Give the choices their letters, in an order that no author chose."""

        def place(index: int) -> int | bytes:
            if self.kind == "how often":
                return HOW_OFTEN.index(self.written[index].text)
            return hashlib.sha256(f"{self.id} {index} {shuffle}".encode()).digest()

        order = sorted(range(len(self.written)), key=place)
        return {letter: self.written[i] for letter, i in zip(LETTERS, order)}


def _question(chapter: str, key: str, entry: dict[str, Any]) -> Question:
    def section(link: str) -> Section:
        other, _, heading = link.rpartition("#")
        return Section(other or chapter, heading)

    def choice(right: bool, text: str, why: str, link: str = "") -> Choice:
        return Choice(text, why, section(link or entry["section"]), right)

    return Question(
        key if "." in key else f"{chapter}.{key}",  # One that has moved keeps its id.
        chapter,
        entry["kind"],
        entry.get("group", ""),
        entry["ask"].strip(),
        section(entry["section"]),
        (choice(True, *entry["right"]), *(choice(False, *w) for w in entry["wrong"])),
    )


@cache
def questions(chapter: str) -> dict[str, Question]:
    """Return a chapter's questions by id, those of its warm-up too."""
    path = book.FOLDER / chapter / "questions.toml"
    if chapter not in book.owners() or not path.is_file():
        return {}
    entries = tomllib.loads(path.read_text("utf-8")).items()
    return {q.id: q for q in (_question(chapter, *entry) for entry in entries)}


def find(name: str) -> list[Question]:
    """Return what is called `svd.an_id`, `svd.warm_up`, `svd` or `part_1`."""
    chapter, _, key = str(name).replace("-", "_").partition(".")
    own = questions(chapter).values()
    if own and key in ("", WARM_UP):
        return [q for q in own if (q.group == WARM_UP) == bool(key)]
    found = []
    for owner in book.owners(name):
        if one := questions(owner).get(name):
            return [one]
        if chapter.startswith("part_") and not key:
            found += [q for q in questions(owner).values() if q.group == chapter]
    if not found:
        raise ValueError(f"No question is called {name!r}. Was it retyped?")
    return sorted(found, key=lambda q: hashlib.sha256(q.id.encode()).digest())
