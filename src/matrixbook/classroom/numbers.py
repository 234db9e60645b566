"""Each student's numbers: of one size and kind, and not among the public problems.

Marking draws them again, so what a secret gives is a stored format, the constants
here included. To change it, add a version.
"""

import codecs
import hmac
import json
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from matrixbook.exercises.drills.kit import Number
from matrixbook.exercises.drills.kit.problem import Kind, Problem
from matrixbook.exercises.questions.as_drill import as_drill

MARK = "matrixbook-secret-version-"
ANY = "any"
PUBLIC = range(201)
# A variant has room if PROBES of its problems hold ROOM different ones that are not
# public. With fewer, avoiding the public ones would crowd the class on to the rest.
ROOM, PROBES = 40, 400
MOST_DRAWS = 3000
# With fewer problems than this, most students of a large class share theirs.
CLASS = 80

Sizes = frozenset[tuple[str, str]]


class Drawn(NamedTuple):
    """What problems are compared by."""

    seed: int
    sizes: Sizes
    question: str
    numbers: str
    words: list[str]


def new_secret() -> str:
    return f"{MARK}2 {secrets.token_hex(32)}\n"


def variants(kind: Kind) -> list[str]:
    """Name the sizes and kinds that a drill comes in, the default first."""
    return list(_variants(kind))


def problem(
    secret: bytes, kind: Kind, column: str, student_id: str, variant: str = ""
) -> Problem:
    """This student's problem, which no change to the rest of the class alters."""
    version, key = _read(secret)

    def seed(*attempt: int) -> int:
        message = json.dumps([student_id.casefold(), column, *attempt]).encode()
        return int.from_bytes(hmac.digest(key, message, "sha256"))

    variant = _chosen(version, kind, variant)
    if version == 1:
        return kind.problem(seed())
    draws = _drawn(kind, variant, map(seed, range(MOST_DRAWS)))
    if not (first := next(draws, None)):
        # A variant too rare to be drawn still has the public problems that showed it.
        known = list(_drawn(kind, variant, PUBLIC))
        return kind.problem(known[seed() % len(known)].seed)
    if not _is_public(kind, first) or not _has_room(kind, variant):
        return kind.problem(first.seed)
    # The answer that has fewer problems is more often public. Keep to the first
    # draw's, or "no" would be right for most of the class.
    spare = first
    private = (drawn for drawn in draws if not _is_public(kind, drawn))
    for spare in islice(private, ROOM):
        if spare.words == first.words:
            break
    return kind.problem(spare.seed)


def caveats(secret: bytes, kind: Kind, variant: str = "") -> list[str]:
    """Say what an instructor should know before setting this drill."""
    version, _ = _read(secret)
    variant = _chosen(version, kind, variant)
    if kind.make.__module__ == as_drill.__module__:
        return []
    several = len(variants(kind)) > 1
    found = []
    if version == 1 and several:
        found.append(
            f"{kind.name} comes in several sizes or kinds, and a secret from "
            "matrixbook 0.2.0 gives each student any of them."
        )
    if _has_room(kind, variant):
        return found
    name = f'{kind.name} ("{variant}")' if several and variant != ANY else kind.name
    found.append(
        f"{name} has too few problems to avoid the public ones: a student may find "
        f"theirs, with its solution, among seeds {PUBLIC[0]} to {PUBLIC[-1]}."
    )
    count = len({drawn.numbers for drawn in _probes(kind, variant)})
    if count < CLASS:
        found.append(
            f"{name} has only about {count} different problems, so in a large class "
            "many students will share one."
        )
    return found


def _read(secret: bytes) -> tuple[int, bytes]:
    """Return the version and the key. An editor may have saved the file its own way."""
    wide = secret.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = secret.decode("utf-16" if wide else "utf-8-sig", "replace")
    if not (marked := re.search(rf"{MARK}(\S*)\s*(\S*)", text)):
        if len(secret.strip()) < 16:
            raise ValueError("the secret is shorter than 16 characters")
        return 1, secret.strip()
    version, key = marked.groups()
    if version.isdecimal() and version != "2":
        raise ValueError(
            f"the secret has version {version}, which this release of matrixbook does "
            "not know. Upgrade to the release that wrote it"
        )
    if version != "2" or not re.fullmatch("[0-9a-f]{64}", key):
        raise ValueError("the secret is damaged. Put back the one that `assign` wrote")
    return 2, key.encode()


def _chosen(version: int, kind: Kind, variant: str) -> str:
    if variant == ANY or (version == 1 and not variant):
        return ANY
    if version == 1:
        raise ValueError(
            f"{kind.name} cannot have a variant, since the secret is from matrixbook "
            "0.2.0 and keeps the numbers that it gave then. Remove `variant`, or, if "
            "nothing has been given out, delete the secret and run `assign` again"
        )
    names = variants(kind)
    if variant and variant not in names:
        offered = ", ".join(map(repr, [*names, ANY]))
        raise ValueError(f"{kind.name} has no variant {variant!r}. It has {offered}")
    return variant or names[0]


def _drawn(kind: Kind, variant: str, seeds: Iterable[int]) -> Iterator[Drawn]:
    """Yield those of the seeds' problems that have this variant."""
    for seed in seeds:
        drawn = _draw(kind, seed)
        if variant == ANY or drawn.sizes == _variants(kind)[variant]:
            yield drawn


def _probes(kind: Kind, variant: str) -> Iterator[Drawn]:
    """The same sample for every student, so that the class is treated alike."""
    seeds = range(PUBLIC.stop, PUBLIC.stop + MOST_DRAWS)
    return islice(_drawn(kind, variant, seeds), PROBES)


@cache
def _has_room(kind: Kind, variant: str) -> bool:
    private = set()
    for drawn in _probes(kind, variant):
        if not _is_public(kind, drawn):
            private.add(drawn.numbers)
        if len(private) == ROOM:
            return True
    return False


@cache
def _public(kind: Kind) -> list[Drawn]:
    return [_draw(kind, seed) for seed in PUBLIC]


def _is_public(kind: Kind, drawn: Drawn) -> bool:
    """The same numbers in another story have the same solution, so they count too."""
    return any(
        drawn.question == each.question or drawn.numbers == each.numbers
        for each in _public(kind)
    )


@cache
def _variants(kind: Kind) -> dict[str, Sizes]:
    """Name each by what sets it apart. The default is the one with most problems."""
    different = {drawn.numbers: drawn.sizes for drawn in _public(kind)}
    counts = Counter(different.values())
    found = sorted(
        dict.fromkeys(drawn.sizes for drawn in _public(kind)), key=lambda s: -counts[s]
    )
    shared = frozenset.intersection(*found)
    named = {_name(sizes - shared): sizes for sizes in found}
    default = kind.default or next(iter(named))
    if default not in named:
        raise ValueError(f"{kind.name} has no variant {default!r} to be its default")
    return {name: named[name] for name in [default, *sorted(named)]}


def _draw(kind: Kind, seed: int) -> Drawn:
    problem = kind.draft(seed)
    answers = [part.answer for part in problem.parts]
    given = list(problem.given.values())
    numbers = _text([given, answers]) if given else problem.question
    words = [answer if isinstance(answer, str) else "" for answer in answers]
    return Drawn(seed, _sizes(problem), problem.question, numbers, words)


def _text(value: Any) -> str:
    """Other objects are left out: their `repr` may differ from one run to the next."""
    if isinstance(value, np.ndarray):
        return _text(value.tolist())
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_text, value))}]"
    plain = Number | Fraction | np.number | int | float | str
    return str(value) if isinstance(value, plain) else ""


def _sizes(problem: Problem) -> Sizes:
    """What two problems of one variant share. No wording is part of it."""
    if problem.variant:
        return frozenset({("", problem.variant)})
    shapes = {name: _shape(value) for name, value in problem.given.items()}
    sizes = {
        (name, "x".join(map(str, shape)) if shape[1:] else f"in R^{shape[0]}")
        for name, shape in shapes.items()
        if shape
    }
    return frozenset({*sizes, ("asks for", " + ".join(p.form for p in problem.parts))})


def _shape(value: Any) -> tuple[int, ...]:
    if isinstance(value, list | tuple):
        return len(value), *max(map(_shape, value), default=())
    return value.shape if isinstance(value, np.ndarray) else ()


def _name(sizes: Sizes) -> str:
    return ", ".join(" ".join(pair).strip() for pair in sorted(sizes)) or "standard"
