"""Show a result as a small table: as text at a prompt, and as HTML in a notebook."""

from dataclasses import dataclass
from html import escape

import numpy as np
from numpy.typing import NDArray

from matrixbook.arrays.labels import Names

MOST_ROWS = 30
MOST_NAMED = 20


@dataclass(frozen=True)
class Table:
    """A title, a header, rows that each start with a label, and notes to end with."""

    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str]

    def text(self) -> str:
        rows = [self.header, *self.rows]
        first, *widths = (max(map(len, column)) for column in zip(*rows))
        lines = [
            "  ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
            for label, *cells in rows
        ]
        return "\n".join([self.title, *lines, *self.notes])

    def html(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            label, *rest = map(escape, cells)
            values = "".join(
                f'<{tag} style="text-align:right">{c}</{tag}>' for c in rest
            )
            return f'<tr><th style="text-align:left">{label}</th>{values}</tr>'

        # The classes keep MathJax from reading the dollars in two names as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
            f"<p>{escape(self.title)}</p>"
            f'<table class="dataframe">'
            f"<thead>{row(self.header, 'th')}</thead>"
            f"<tbody>{''.join(row(cells, 'td') for cells in self.rows)}</tbody></table>"
            f"{''.join(f'<p>{escape(note)}</p>' for note in self.notes)}</div>"
        )


class Shown:
    """A result that appears as its table. A dataclass must set `repr=False`."""

    def _table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


def number(value: float) -> str:
    """Write four significant digits, or all those before the point."""
    if 1e4 <= abs(value) < 1e9:
        return f"{value:.0f}"
    return f"{value + 0.0:.4g}"


def label(names: Names, j: int) -> str:
    """Name column j, on one line."""
    if names is None or isinstance(names[j], int):
        return f"column {j if names is None else names[j]}"
    return " ".join(str(names[j]).split())


def listed(names: Names, which: NDArray[np.bool_]) -> str:
    """Name the chosen columns, or the first few of many."""
    chosen = np.flatnonzero(which)
    more = len(chosen) - MOST_NAMED
    first = ", ".join(label(names, j) for j in chosen[:MOST_NAMED])
    return f"{first} and {more} more" if more > 0 else first


def unshown(p: int) -> list[str]:
    """Return the note for a table that has more than MOST_ROWS columns to list."""
    return [f"The first {MOST_ROWS} of {p} columns are shown."] if p > MOST_ROWS else []
