"""Read a table as a spreadsheet or a platform saves it, and write one for them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from matrixbook.commands import Refusal

Lines = list[tuple[int, list[str]]]
csv.field_size_limit(10**7)  # A worksheet may hold a whole essay in one cell.


def read_table(
    path: Path, known: Callable[[list[str]], int], encoding: str = ""
) -> Lines:
    """Return the rows from the headings on, each with its line's number.

    The headings are the row in which `known` counts most. Without one, there is no row.
    """
    try:
        text = path.read_bytes().decode(encoding or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise Refusal(f"no encoding is called {encoding!r}.") from None
    except UnicodeError:
        if not encoding:
            raise Refusal(
                f'{path} is not UTF-8 text. Save it as "CSV UTF-8".'
            ) from None
        raise Refusal(
            f'{path} is not {encoding} text. Save it as "CSV UTF-8", or name its '
            "encoding: --encoding cp1252 for Excel's plain CSV in western languages, "
            'or --encoding utf-16 for its "Unicode text".'
        ) from None
    best: tuple[int, int] = (0, 0)
    table = []
    for delimiter in ",;\t|":
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, row) for row in reader]
        except csv.Error as error:
            raise Refusal(f"{path}, line {reader.line_num}: {error}.") from None
        for start, (_, row) in enumerate(rows[:30]):
            if (found := known(row)) and (found, len(row)) > best:
                best, table = (found, len(row)), rows[start:]
    return table


def number(text: str) -> float | None:
    """Read 7, 7.5, 7,5 or 1.000,00, in which the last mark is the decimal one."""
    match = re.fullmatch(r"([\d.,']*?)(?:[.,](\d{1,2}))?", "".join(text.split()))
    if not match or not re.fullmatch(r"\d*|[1-9]\d{0,2}([.,']\d{3})+", match[1]):
        return None
    if not any(match.groups()) or not match[2] and not match[1].isdecimal():
        return None  # 1.250 is a little over one to some, and over a thousand to others
    return float(re.sub(r"\D", "", match[1]) + f".{match[2] or 0}")


def as_csv(rows: Iterable[Sequence[Any]], *, for_excel: bool) -> str:
    text = io.StringIO()
    quoting: Any = csv.QUOTE_NONNUMERIC if for_excel else csv.QUOTE_MINIMAL
    csv.writer(text, quoting=quoting).writerows(rows)
    # Without the mark, Excel misreads every accent.
    return "\ufeff" * for_excel + text.getvalue()
