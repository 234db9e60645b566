"""Read typed numbers, vectors and matrices. Nothing typed is ever executed.

A comma may part two entries or mark decimals, and a space may part two entries or
mean nothing. So a text is read in each way, and the size asked for picks the reading.
Messages quote letters and digits alone, so typed text never reaches the page as markup.
"""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np

from matrixbook.exercises.drills.kit.notation import Unreadable
from matrixbook.exercises.drills.kit.numbers import PRECISION, Number, exact

LONGEST_NUMBER = 24
DEEPEST = 12
HIGHEST_POWER = 12
LONGEST_DIAGONAL = 12
LARGEST = 1e15

# How a decimal is taken: as it stands; as rounded; as a rough or truncated value.
Decimals = Literal["exact", "rounded", "rough"]

TOKEN = re.compile(
    r"( ?)(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+|\.{3})?)"
    r"|(?:(?:np|numpy|math)\.)?(?P<word>[^\W\d_]+)|(?P<symbol>\^ ?T|\*\*|[^ ]))"
)
WORDS = {"sqrt": "√", "root": "√", "and": ",", "diag": "diag"}
IGNORED = {"array", "matrix", "vector", "span", "degrees", "deg"}
BRACKETS = {"(": ")", "[": "]", "{": "}"}
OPERANDS = {"number", "√", "diag", *BRACKETS}
KNOWN = {*"+-*/^,;%√()[]{}", "^T"}
DECIMAL_COMMA = re.compile(r"(?<![0-9.])(?<![0-9],)([0-9]+),([0-9]+)(?![0-9.]|,[0-9])")


class Token(NamedTuple):
    kind: str
    text: str
    after_space: bool


def readings(text: str, decimals: Decimals = "exact") -> Iterator[tuple[Any, bool]]:
    """Yield each value that `text` could mean, and whether commas mark its decimals."""
    versions = dict.fromkeys([text, DECIMAL_COMMA.sub(r"\1.\2", text)])
    faults = []
    for version, spaced in product(versions, (False, True)):
        try:
            yield exact(_parse(version, spaced, decimals)), version != text  # a copy
        except Unreadable as fault:
            faults.append(fault)
    if len(faults) == 2 * len(versions):
        raise faults[1]


def read_shape(text: str) -> tuple[int, ...]:
    """Read (3, 4), 3 × 4, 3 by 4, (3,) or ()."""
    text = text.casefold().removeprefix("shape").strip()
    if text in ("scalar", "a scalar", "()", "[]", "( )"):
        return ()
    if text[:1] + text[-1:] in ("()", "[]"):
        text = text[1:-1]
    text = re.sub(r"^(\d+) rows?(?:,| and| by)? (\d+) col(?:umn)?s?$", r"\1,\2", text)
    sizes = re.sub(r"by|[x*,]", " ", text.removesuffix(" matrix")).split() or [""]
    if not all(re.fullmatch(r"[0-9]{1,9}", size) for size in sizes):
        raise Unreadable("A shape is whole numbers in brackets: (2, 3), (3,) or ().")
    return tuple(map(int, sizes))


@lru_cache(maxsize=1024)
def _parse(text: str, spaced: bool, decimals: Decimals) -> Any:
    tokens = filter(None, (_token(*groups) for groups in TOKEN.findall(text)))
    return _Parser([*tokens, Token("end", "", False)], spaced, decimals).whole()


@lru_cache(maxsize=1024)
def _token(space: str, number: str, word: str, symbol: str) -> Token | None:
    if word.casefold() in IGNORED:
        return None
    if word and word.casefold() not in WORDS:
        raise Unreadable(
            f"“{word[:20]}” is not a number. Use digits, + - * / and sqrt( )."
        )
    if symbol == "±":
        raise Unreadable("Write out the value or values, without ±.")
    kind = WORDS.get(word.casefold()) or {"**": "^", "^ T": "^T"}.get(symbol, symbol)
    if symbol and kind not in KNOWN:
        name = unicodedata.name(symbol, "invisible character").lower()
        raise Unreadable(f"There is a symbol that has no meaning here: {name}.")
    return Token(kind or "number", number, bool(space))


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray)


def _stack(items: list[Any]) -> Any:
    if len(items) == 1:
        return items[0]
    if len({item.shape for item in items}) > 1:
        raise Unreadable("The rows, or vectors, do not all have the same length.")
    if items[0].ndim > 1:
        raise Unreadable("That is several matrices. Give one answer to a box.")
    return np.array(items, dtype=object)


class _Parser:
    """Rows hold items, items hold sums, and so on down to numbers and brackets."""

    def __init__(self, tokens: list[Token], spaced: bool, decimals: Decimals) -> None:
        self.tokens, self.spaced, self.decimals = tokens, spaced, decimals
        self.at, self.depth, self.next = 0, 0, tokens[0]

    def take(self, *kinds: str) -> str | None:
        if (kind := self.next.kind) not in kinds:
            return None
        self.at += kind != "end"
        self.next = self.tokens[self.at]
        return kind

    def whole(self) -> Any:
        try:
            value = self.rows("end")
        except ZeroDivisionError:
            raise Unreadable("That divides by zero.") from None
        except OverflowError:
            raise Unreadable("That number is too large.") from None
        except ArithmeticError:
            raise Unreadable("A negative number has no real square root.") from None
        # Fewer than two significant figures are too few to count as rounded.
        share = 0.051 if self.decimals == "rounded" else 0.51

        def trusted(x: Number) -> Number:
            return Number(x.terms) if x.slack and x.slack > share * abs(float(x)) else x

        return np.frompyfunc(trusted, 1, 1)(value)

    def rows(self, closing: str) -> Any:
        rows = []
        while not self.take(closing):
            if self.next.kind in ("end", *BRACKETS.values()):
                raise Unreadable("The brackets do not match.")
            if not self.take(";"):
                rows.append(self.row())
        if not rows:
            raise Unreadable("A number is missing.")
        return _stack(rows)

    def row(self) -> Any:
        ends = (";", "end", *BRACKETS.values())
        items = [self.run()]
        while self.take(",") and self.next.kind not in ends:
            items.append(self.run())
        if self.next.kind not in ends:
            raise Unreadable("A number is missing.")
        return _stack(items)

    def run(self) -> Any:
        """Read values with only spaces between. A number before a vector scales it."""
        values = [self.sum()]
        while self.next.kind in (*OPERANDS, "+", "-"):
            if not _is_array(values[-1]) and not (
                self.spaced and self.next.after_space
            ):
                raise Unreadable("Two numbers have nothing between them.")
            value = self.sum()
            if _is_array(value) and not _is_array(values[-1]):
                value = self.bounded(values.pop() * value)
            values.append(value)
        return _stack(values)

    def sum(self) -> Any:
        value = self.product()
        while self.next.kind in ("+", "-"):
            clings = self.next.after_space and not self.tokens[self.at + 1].after_space
            if self.spaced and clings:
                break
            sign, other = self.take("+", "-"), self.product()
            if _is_array(value) or _is_array(other):
                raise Unreadable("Work out the sum, or put a comma between vectors.")
            value = self.bounded(value + other if sign == "+" else value - other)
        return value

    def product(self) -> Any:
        value, operator = self.signed(), None
        while True:
            previous, operator = operator, self.take("*", "/")
            if not operator and (
                self.next.kind not in ("√", "diag", *BRACKETS)
                or _is_array(value)
                or (self.spaced and self.next.after_space)
            ):
                return value
            other = self.signed()
            if _is_array(other) and (operator == "/" or _is_array(value)):
                raise Unreadable("Work it out to a single vector or matrix.")
            if previous == "/" and not operator and not _is_array(other):
                raise Unreadable(
                    "It is not clear how much is under the fraction bar. "
                    "Use brackets, as in 1/(2√3) or (1/2)√3."
                )
            value = self.bounded(value / other if operator == "/" else value * other)

    def signed(self) -> Any:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Unreadable("That is nested too deeply.")
        if sign := self.take("+", "-"):
            value = self.signed() * (1 if sign == "+" else -1)
        else:
            value = self.power()
        self.depth -= 1
        return value

    def power(self) -> Any:
        roots = 0
        while self.take("√"):
            roots += 1
        value = self.atom()
        if self.take("^T"):
            value = value.T if _is_array(value) else value
        if _is_array(value) and (roots or self.next.kind in ("^", "%")):
            raise Unreadable("Roots and powers are for single numbers.")
        for _ in range(roots):
            value = value.sqrt()
        if self.take("^"):
            twice = 2 * self.signed()
            whole = not _is_array(twice) and twice.is_integer
            if not whole or abs(twice) > 2 * HIGHEST_POWER:
                raise Unreadable(
                    f"A power is a whole or a half, up to {HIGHEST_POWER}."
                )
            halves = int(twice)
            value = value.sqrt() ** halves if halves % 2 else value ** (halves // 2)
        return self.bounded(value / 100 if self.take("%") else value)

    def atom(self) -> Any:
        token = self.next
        if self.take(*BRACKETS):
            return self.rows(BRACKETS[token.kind])
        if self.take("diag"):
            entries: Any = self.atom() if self.next.kind in BRACKETS else None
            if np.ndim(entries) != 1 or len(entries) > LONGEST_DIAGONAL:
                raise Unreadable("Write a diagonal matrix as diag(1, 2).")
            return exact(np.diag(entries))
        if not self.take("number"):
            raise Unreadable("A number is missing.")
        text = token.text.removesuffix("...")
        digits, _, exponent = text.lower().partition("e")
        if len(text) > LONGEST_NUMBER or abs(int(exponent or 0)) > 30:
            raise Unreadable("That number has too many digits.")
        if text.isdigit() and self.next.kind != "%":
            return exact(int(text))
        value = Fraction(text)
        places = len(digits.partition(".")[2]) - int(exponent or 0)
        unit = 10.0**-places
        places += 2 * (self.next.kind == "%")
        slack = 0.0
        if self.decimals == "rounded" and places > 1:
            slack = unit / 2 + value * PRECISION
            if text != token.text:  # 0.666... may have been cut short, or rounded
                value, slack = value + Fraction(unit) / 4, slack + unit / 4
        elif self.decimals == "rough" and places > 0:
            slack = unit if places > 1 else unit / 2
        return Number({1: value}, slack)

    def bounded(self, value: Any) -> Any:
        for x in value.flat if _is_array(value) else [value]:
            if abs(float(x)) + x.slack > LARGEST:
                raise OverflowError
        return value
