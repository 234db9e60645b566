"""Exact arithmetic with fractions and square roots, alone or in NumPy arrays."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, wraps
from typing import Any

import numpy as np

Terms = dict[int, int | Fraction]

# Past these sizes a number is kept to twelve digits, so no typed answer costs much.
MOST_TERMS = 8
MOST_BITS = 256
LARGEST_RADICAND = 10**12
PRECISION = 1e-12


def _mixed(method: Callable[..., Any]) -> Callable[..., Any]:
    """Let an operator take integers and fractions, and leave arrays to NumPy."""

    @wraps(method)
    def operator(self: "Number", other: Any) -> Any:
        if not isinstance(other, (Number, int, np.integer, float, Fraction)):
            return NotImplemented
        return method(self, other if isinstance(other, Number) else exact(other))

    return operator


class Number:
    """A sum of fractions times square roots, such as 1/2 + 3√5.

    `terms` maps each square-free radicand to its coefficient. A reader's rounded
    decimal also has `slack`, how far the number meant may lie from it. Arithmetic
    carries the slack along, and two numbers are equal if it covers the gap. Most
    numbers have no root and no slack, and `plain` is then the value, for speed.
    """

    __slots__ = ("plain", "slack", "terms")
    shape, ndim, size = (), 0, 1  # or `np.shape` would build an array to find out

    def __init__(self, terms: Terms, slack: float = 0.0) -> None:
        self.terms: Terms = {}
        self.slack = slack
        bits = 0
        for radicand, c in terms.items():
            top, bottom = c.as_integer_ratio()
            if top:
                self.terms[radicand] = top if bottom == 1 else c
                bits |= abs(top) | bottom | radicand
        self.plain: int | Fraction | None = None
        if len(self.terms) > MOST_TERMS or bits >> MOST_BITS:
            value = float(self)
            self.slack += abs(value) * PRECISION
            self.terms = {1: Fraction(value)} if value else {}
        elif not slack and self.is_rational:
            self.plain = self.terms.get(1, 0)

    @property
    def is_rational(self) -> bool:
        return self.terms.keys() <= {1}

    @property
    def is_integer(self) -> bool:
        return self.is_rational and self.denominator == 1

    @property
    def denominator(self) -> int:
        """The least whole number that clears every fraction in this one."""
        return math.lcm(*(c.denominator for c in self.terms.values()))

    def __float__(self) -> float:
        if self.plain is not None:
            return float(self.plain)
        return math.fsum(c * math.sqrt(r) for r, c in self.terms.items())

    def __int__(self) -> int:
        if not self.is_integer:
            raise ValueError(f"{self!r} is not a whole number")
        return int(self.terms.get(1, 0))

    def __bool__(self) -> bool:
        return abs(float(self)) > self.slack if self.slack else bool(self.terms)

    def __hash__(self) -> int:
        terms = self.terms
        return hash(terms.get(1, 0) if self.is_rational else frozenset(terms.items()))

    @_mixed
    def __eq__(self, other: "Number") -> bool:
        if self.slack or other.slack:
            return not self - other
        return self.terms == other.terms

    @_mixed
    def __lt__(self, other: "Number") -> bool:
        if self.plain is not None and other.plain is not None:
            return self.plain < other.plain
        return self != other and float(self - other) < 0

    __gt__ = _mixed(lambda self, other: other < self)
    __le__ = _mixed(lambda self, other: not other < self)
    __ge__ = _mixed(lambda self, other: not self < other)

    def __neg__(self) -> "Number":
        return Number({r: -c for r, c in self.terms.items()}, self.slack)

    def __abs__(self) -> "Number":
        return -self if float(self) < 0 else self

    @_mixed
    def __add__(self, other: "Number") -> "Number":
        if self.plain is not None and other.plain is not None:
            return exact(self.plain + other.plain)
        terms = dict(self.terms)
        for r, c in other.terms.items():
            terms[r] = terms[r] + c if r in terms else c
        return Number(terms, self.slack + other.slack)

    __radd__ = __add__

    @_mixed
    def __sub__(self, other: "Number") -> "Number":
        if self.plain is not None and other.plain is not None:
            return exact(self.plain - other.plain)
        return self + -other

    __rsub__ = _mixed(lambda self, other: other - self)

    @_mixed
    def __mul__(self, other: "Number") -> "Number":
        if self.plain is not None and other.plain is not None:
            return exact(self.plain * other.plain)
        terms: Terms = {}
        for r, c in self.terms.items():
            for s, d in other.terms.items():
                shared = math.gcd(r, s)
                key, value = r * s // shared**2, c * (d * shared if shared > 1 else d)
                terms[key] = terms[key] + value if key in terms else value
        slack = 0.0
        if self.slack or other.slack:
            slack = self.slack * (abs(float(other)) + other.slack)
            slack += other.slack * abs(float(self))
        return Number(terms, slack)

    __rmul__ = __mul__

    @_mixed
    def __truediv__(self, other: "Number") -> "Number":
        if self.plain is not None and other.plain:
            return exact(Fraction(self.plain, other.plain))
        return self * other._reciprocal()

    __rtruediv__ = _mixed(lambda self, other: other / self)

    @_mixed
    def __mod__(self, other: "Number") -> "Number":
        return exact(int(self) % int(other))

    @_mixed
    def __floordiv__(self, other: "Number") -> "Number":
        return exact(int(self) // int(other))

    @_mixed
    def __pow__(self, power: "Number") -> "Number":
        base = self if power >= 0 else self._reciprocal()
        return math.prod([base] * abs(int(power)), start=exact(1))

    def _reciprocal(self) -> "Number":
        if not self:
            raise ZeroDivisionError("division by zero")
        size = abs(float(self))
        slack = self.slack / (size * (size - self.slack)) if self.slack else 0.0
        if len(self.terms) > 2:
            return Number({1: 1 / Fraction(float(self))}, slack + PRECISION / size)
        # 1 / (a + b) = (a - b) / (a² - b²), and both squares are rational.
        signs = list(zip((1, -1), self.terms.items()))
        below = sum(sign * c * c * r for sign, (r, c) in signs)
        return Number({r: Fraction(sign * c, below) for sign, (r, c) in signs}, slack)

    def sqrt(self) -> "Number":
        if self < 0:
            raise ArithmeticError("a negative number has no real square root")
        size = max(float(self), 0.0)
        root = math.sqrt(size)
        slack = self.slack / max(root, math.sqrt(self.slack)) if self.slack else 0.0
        c = self.terms.get(1, 0)
        radicand = c.numerator * c.denominator
        if not self.is_rational or not 0 <= radicand <= LARGEST_RADICAND:
            return Number({1: Fraction(root)}, slack + root * PRECISION)
        outside, inside = _split_square(radicand)
        return Number({inside: Fraction(outside, c.denominator)}, slack)

    def _write(self, root: str, fraction: str) -> str:
        if isinstance(self.plain, int):
            return str(self.plain)
        text = ""
        for r, c in sorted(self.terms.items()):
            top = str(abs(c.numerator))
            if r > 1:
                top = ("" if top == "1" else top) + root % r
            term = top if c.denominator == 1 else fraction % (top, c.denominator)
            signs = (" - ", " + ") if text else ("-", "")
            text += signs[c > 0] + term
        return text or "0"

    def __repr__(self) -> str:
        """As a reader would type it."""
        return self._write("√%d", "%s/%d")

    def __format__(self, spec: str) -> str:
        """As TeX, so that a number can go straight into an f-string."""
        if spec:
            return format(float(self), spec)
        return self._write(r"\sqrt{%d}", r"\frac{%s}{%d}")


@lru_cache(maxsize=1024)
def _split_square(n: int) -> tuple[int, int]:
    """Return a and the square-free b with n = a²b."""
    outside, inside, p = 1, 1, 2
    while p**3 <= n:
        while n % (p * p) == 0:
            n, outside = n // (p * p), outside * p
        if n % p == 0:
            n, inside = n // p, inside * p
        p += 1
    # What is left has at most two prime factors.
    root = math.isqrt(n)
    return (outside * root, inside) if root * root == n else (outside, inside * n)


@lru_cache(maxsize=4096)
def _whole(n: int) -> Number:
    return Number({1: n})


def exact(value: Any) -> Any:
    """Return a `Number`, or for nested lists and arrays a new array of them."""
    if isinstance(value, Number):
        return value
    if isinstance(value, (int, np.integer)):
        return _whole(int(value))
    if isinstance(value, (list, tuple, np.ndarray)):
        array = np.array(value, dtype=object)
        return np.fromiter(map(exact, array.flat), object).reshape(array.shape)
    if isinstance(value, Fraction):
        return Number({1: value})
    raise TypeError(f"{value!r} is not exact: use whole numbers, `frac` and `sqrt`")


def frac(top: Any, bottom: Any) -> Any:
    return exact(top) / exact(bottom)


def sqrt(value: Any) -> Any:
    return np.sqrt(exact(value))


def norm(vector: Any) -> Number:
    entries = exact(vector).ravel()
    return sqrt(entries @ entries)


def identity(n: int) -> Any:
    return exact(np.eye(n, dtype=int))
