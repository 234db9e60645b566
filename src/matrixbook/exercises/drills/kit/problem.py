"""A problem, the kind that makes it, and where kinds are found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from matrixbook import book
from matrixbook.exercises.drills.kit.ask import Part
from matrixbook.exercises.drills.kit.dice import Dice, Reroll
from matrixbook.exercises.drills.kit.judges import equal, free

MOST_REROLLS = 2000


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Texts are plain sentences with $maths$, $$displayed maths$$ and `code`.

    `variant` names this problem's size and kind, where the shapes in `given` do not
    tell. An assignment gives the whole class one variant.
    """

    question: str
    given: Mapping[str, Any]
    parts: Sequence[Part]
    steps: Sequence[str]
    verify: Callable[..., str | None] | None = None
    variant: str = ""


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    make: Callable[[Dice], Problem]
    default: str = ""

    def problem(self, seed: int) -> Problem:
        return _without_lucky_slips(self.draft(seed))

    def draft(self, seed: int) -> Problem:
        """The seed's problem before its slips are sifted: to look at, not to mark."""
        dice = Dice(f"{self.name} {seed}")
        for _ in range(MOST_REROLLS):
            try:
                return self.make(dice)
            except Reroll:
                continue
        raise RuntimeError(f"{self.name} requires what its dice hardly ever give")


def kind(
    title: str, *, first_in: str = "", default: str = ""
) -> Callable[[Callable[[Dice], Problem]], Kind]:
    """Make a function a kind of drill, named `<its chapter or file>.<its name>`.

    A drill that has moved keeps its name by giving the chapter that it was `first_in`.
    `default` is the variant that an assignment sets unless it names another.
    """

    def register(make: Callable[[Dice], Problem]) -> Kind:
        chapter = make.__module__.removesuffix(".drills").rpartition(".")[2]
        return Kind(f"{first_in or chapter}.{make.__name__}", title, make, default)

    return register


def _without_lucky_slips(problem: Problem) -> Problem:
    """With some numbers a slip gives a right answer, or the same as an earlier slip."""
    parts = []
    for index, part in enumerate(problem.parts):
        slips: dict[str, Any] = {}
        for why, value in part.slips.items():
            right = part.matches(value, part.answer)
            if right and problem.verify and part.judge is free:
                values = [other.answer for other in problem.parts]
                values[index] = value
                right = not fault_of_whole(problem, values)
            if not right and not any(is_slip(part, value, v) for v in slips.values()):
                slips[why] = value
        parts.append(replace(part, slips=slips))
    return replace(problem, parts=parts)


def is_slip(part: Part, typed: Any, slip: Any) -> bool:
    lenient = part.judge not in (equal, free)
    return part.matches(typed, slip, equal) or (lenient and part.matches(typed, slip))


def fault_of_whole(problem: Problem, values: Sequence[Any]) -> str | None:
    try:
        return problem.verify(*values) if problem.verify else None
    except ArithmeticError:
        # A verifier may divide by what the reader typed.
        return "That does not meet the conditions of the question."


def kinds(chapter: str) -> dict[str, Kind]:
    """Return a chapter's kinds by name. Only that chapter's module is imported."""
    if chapter not in book.owners():
        return {}
    module = book.module(chapter, "drills")
    found = [value for value in vars(module).values() if isinstance(value, Kind)]
    return {k.name: k for k in found if k.make.__module__ == module.__name__}


def find(name: str) -> Kind:
    for chapter in book.owners(name):
        if found := kinds(chapter).get(str(name)):
            return found
    raise ValueError(f"No drill is called {name!r}. Was it retyped?")
