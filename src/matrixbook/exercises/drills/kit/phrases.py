"""Find the value in a phrase such as "det A = 32", "x2 = 1, x1 = 0" or "about 7 rows".

A word is dropped only where it is known to change nothing. Names put their values in
order, and whatever is said to be equal must be. Anything else is unreadable.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from matrixbook.exercises.drills.kit.judges import (
    Judge,
    any_order,
    equal,
    same_span,
    up_to_scale,
    up_to_sign,
)
from matrixbook.exercises.drills.kit.notation import Unreadable, in_digits, plain
from matrixbook.exercises.drills.kit.reading import read_shape, readings

ONE_ANSWER = "That gives values that differ. Give one answer."
NO_NAMES = "Give the values in order, without their names."
EQUALS = re.compile(
    r"==|~=?|'s\b|\b(?:is|are|equals?(?: to)?)\b|(?<=[^\W\d] \d):", re.I
)
ASIDES = re.compile(
    r"\(?(?:\bto )?(?<![\d.])\d ?(?:d\.?p|s\.?f|decimal places)\b\.?\)?$"
    r"|\((?:approx|rounded)\.?\)|^(?:so|i get|i got)\b"
    r"|\b(?:about|approx(?:imately)?|roughly|around|exactly)\b(?:\.(?!\d))?",
    re.I,
)
NOUNS = (
    "(?:square )?unit|number|row|column|digit|parameter|weight|flop|operation"
    "|multiplication|dimension|answer|det|mean|std|sd"
)
# A name that denies its value, or does arithmetic on the thing asked for.
NO_NAME = re.compile(
    r"\b(?:not?|never|neither|but|except|unless|if|wrong|than|least|most|twice|half"
    r"|double|plus|times|squared?)\b|n't|sqrt|^\W*\d|[-+±√<>!≠≤≥]|\^ ?\(?\d|[*/] ?\d",
    re.I,
)
ALIASES = {"intercept": "b", "slope": "m", "lower": "low", "upper": "high"}


class Box(NamedTuple):
    """What a part asks for, and the labels of all the problem's parts."""

    form: str
    label: str
    judge: Judge
    size: int
    labels: tuple[str, ...]


@lru_cache(maxsize=1024)
def bare(text: str, box: Box) -> str:
    """Return the value or values in `text`, in the order asked for, with no words."""
    text = plain(text)
    if re.search(r"[^-+\d ,;/()√]", text):
        text = ASIDES.sub("", in_digits(text)).strip()
        text = re.sub(r"(?<=[^\W\d])(\d*) ?:", r"\1=", EQUALS.sub("=", text))
        if box.form == "number":
            text = re.sub(r" \(([= ]*-?\d*(?:\.\d+%?|%))\)$| and ", r" = \1", text)
        # Eigenvalues are "1 or 2". Elsewhere, "or" can only say the same thing again.
        several = box.form == "numbers" and box.judge is any_order
        text = re.sub(r"(?i),? or ", ", " if several else " = ", text)
    if "=" not in text:
        return _value(text, box)
    text = re.sub(r"^[= ]+", "", re.sub(r"=[= ]*=", "=", text))
    chains = [_chain(clause, box) for clause in _clauses(text)]
    (names, value), *more = chains
    if not more and box.form != "number" and _key("".join(names)) != _key(box.label):
        listed = _split(_unwrapped(names[-1]), ",")[::2] if names else []
        entries = _split(_unwrapped(value), "[,;]")[::2]
        if len(listed) > 1 and len(listed) == len(entries):
            return _in_order(list(zip(listed, entries)), box)
        if len(listed) > 1 and _places(listed, box) != sorted(_places(listed, box)):
            raise Unreadable(NO_NAMES)
    if more or (len(names) > 1 and box.size > 1 and np.ndim(_read(value, box)[0]) == 0):
        return _in_order([(n, v) for ns, v in chains for n in ns or [""]], box)
    if {*map(_key, names)} & {*map(_key, box.labels)} - {_key(box.label)}:
        raise Unreadable("That name belongs to another box.")
    return value


def _split(text: str, separator: str) -> list[str]:
    """Split outside brackets. Every other piece is a separator."""
    pieces, start, depth = [], 0, 0
    for match in re.finditer(rf"([(\[{{])|([)\]}}])|{separator}", text):
        depth += bool(match[1]) - bool(match[2])
        if not (depth or match[1] or match[2]):
            pieces += [text[start : match.start()], match[0]]
            start = match.end()
    return [*pieces, text[start:]]


def _unwrapped(text: str) -> str:
    wrapped = re.fullmatch(r"[(\[{](.*)[)\]}]", text.strip())
    # (1, 2), (3, 4) starts and ends with a bracket too.
    return wrapped[1] if wrapped and len(_split(text.strip(), ".")) == 1 else text


def _clauses(text: str) -> list[str]:
    """Split "x = 1, 2; y = 3" before each new name."""
    separator = r",? and |[,;]|(?<=[\d)\]]) (?=[^\W\d]\w* ?=)"
    first, *rest = _split(_unwrapped(text), separator)
    clauses = [first]
    for between, piece in zip(rest[::2], rest[1::2]):
        if "=" in clauses[-1] and re.match(r"[^=]*[^\W\d][^=]*=", piece):
            clauses.append(piece)
        else:
            clauses[-1] += between + piece
    return clauses


def _chain(clause: str, box: Box) -> tuple[list[str], str]:
    """Return the names in "a = b = 2/3 = 0.67", and the most exact of its values."""
    sides = [side.strip() for side in _split(clause, "=")[::2]]
    names = []
    while len(sides) > 1 and _is_name(sides[0], box):
        names.append(sides.pop(0))
    values = {text: _read(text, box) for text in (_value(s, box) for s in sides)}
    best = min(values, key=lambda text: (_slack(values[text][0]), len(text)))
    for found in values.values():
        if not any(equal(a, b) for a in found for b in values[best]):
            raise Unreadable(ONE_ANSWER)
    return names, best


def _read(text: str, box: Box) -> list[Any]:
    if box.form == "shape":
        return [read_shape(text)]
    return [value for value, _ in readings(text, "rounded")]


def _slack(value: Any) -> float:
    return sum(getattr(x, "slack", 0) for x in np.ravel(value))


def _is_name(side: str, box: Box) -> bool:
    if not re.search(r"[^\W\d]", side):
        return False
    if _key(side) and _key(side) == _key(box.label):
        return True
    if box.size > 1 and re.fullmatch(r"(?i)(?!root|sqrt)[a-z]+ \d", side):
        return True  # "row 2" is no value here
    try:
        return not _read(_value(side, box), box)
    except Unreadable:
        if NO_NAME.search(re.sub(r"(?i)^(σ|s|sigma)\^\(?2\)?$", "variance", side)):
            raise Unreadable(
                "Give the value alone, without what is before it."
            ) from None
        return True


def _key(name: str) -> str:
    """Spell a name one way: `$\\lambda_1$`, λ₁ and "the lambda 1" are all lambda1."""
    name = re.sub(r"^the ", "", plain(name).casefold())
    name = re.sub("[α-ω]", lambda m: unicodedata.name(m[0]).split()[-1].lower(), name)
    return re.sub(r"[^-+±√^/!<>≠≤≥a-z0-9]", "", name.replace("lamda", "lambda"))


def _places(names: list[str], box: Box) -> list[int]:
    """Say where each named value belongs: by the label, an index, or x, y, z."""
    keys = [ALIASES.get(_key(name), _key(name)) for name in names]
    if len(set(keys)) == 1 and (box.judge is any_order or box.form == "vectors"):
        return list(range(len(keys)))
    label = [_key(word) for word in re.split("[ ,]+", plain(box.label))]
    stem = keys[0].rstrip("0123456789")
    is_list = "," in box.label or "and" in label
    orders = [[key for key in label if is_list and key in keys]]
    if not orders[0]:
        orders += [[f"{stem}{i + n}" for i in range(len(keys))] for n in (1, 0)]
        orders += [list(letters[: len(keys)]) for letters in ("xyzw", "abcd")]
    for order in orders:
        if sorted(order) == sorted(keys):
            return [order.index(key) for key in keys]
    raise Unreadable(ONE_ANSWER if len(set(keys)) < len(keys) else NO_NAMES)


def _in_order(named: list[tuple[str, str]], box: Box) -> str:
    if box.form in ("number", "shape"):
        raise Unreadable(ONE_ANSWER)
    names, values = map(list, zip(*named))
    text = ", ".join(f"({v})" for _, v in sorted(zip(_places(names, box), values)))
    if box.form != "matrix" or _key(names[0]).startswith("row"):
        return text
    if _key(names[0]).startswith("col"):
        return f"({text})^T"
    raise Unreadable("Give the matrix row by row, without names.")


def _value(text: str, box: Box) -> str:
    """Drop a unit, and rewrite what has a meaning only in this kind of box."""
    if box.form == "shape":
        return text
    if re.search(r"[^\W\d]", text):
        label = re.sub(r"^the |s$", "", box.label.casefold())
        own = (
            [label, label.rpartition(" ")[2]] if re.fullmatch("[a-z ]+", label) else []
        )
        noun = rf"(?:{'|'.join([*own, NOUNS])})s?"
        text = re.sub(rf"(?i)^(?:the )?{noun} | {noun}$", "", text)
        text = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", "*", text)
    if box.judge in (up_to_scale, same_span):
        scaled = (
            r"(any |all )?(non-?zero )?(scalar )?multiples? of|[ckst] ?\*?(?= ?[(\[])"
        )
        text = re.sub(rf"(?i)^({scaled})", "", text)
    if box.judge in (up_to_scale, up_to_sign):
        text = re.sub(r"^± ?(?=[(\[])", "", text)
    if box.form == "number":
        if re.fullmatch(r"-?[1-9]\d{0,2}(( \d{3})+|(,\d{3}){2,})", text):
            return re.sub("[ ,]", "", text)
    elif box.form == "numbers":
        if is_interval := box.label == "low and high":
            text = re.sub(r"(?i)^(between|from) ", "", text).replace(" to ", ", ")
        if text.count("±") == 1 and (is_interval or box.judge is any_order):
            return ", ".join(f"({text.replace('±', sign)})" for sign in (" - ", " + "))
    elif box.form == "matrix":
        text = re.sub(r"(?<=\d),? ?\|,?", ", " if "," in text else " ", text)
        rows = text.split(" / ")
        if ";" not in text and all(re.search(r"\d[ ,]+-?\d", row) for row in rows):
            return ";".join(rows)
    elif box.form == "vector" and re.search("[jk]", text):
        return _from_axes(text, box.size)
    return text


def _from_axes(text: str, size: int) -> str:
    """Turn 2i - k into (2, 0, -1)."""
    term = r"(?:((?:^[-+]?|[-+])[\d./]*){})?"
    match = re.fullmatch(
        "".join(map(term.format, "ijk")), re.sub(r"(?<!\d) ", "", text)
    )
    if not match or size > 3:
        return text
    unwritten = {None: "0", "": "1", "+": "1", "-": "-1"}
    entries = [unwritten.get(weight, weight) for weight in match.groups()]
    return ", ".join(entries[: 3 if match[3] is not None else max(size, 2)])
