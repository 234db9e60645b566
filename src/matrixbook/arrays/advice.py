"""Why a column holds text, and what to do about it. This only words a refusal."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

import numpy as np

DECIMAL_COMMA = re.compile(r"[-+]?(\d{1,3}(\.\d{3})+|\d*),\d+([eE][-+]?\d+)?")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
DATE = re.compile(
    r"(\d{1,4}([-/.])\d{1,2}\2\d{2,4}|\d{4}-\d\d|\d{1,2}[ -][A-Za-z]{3,9}[ -]\d{2,4})"
    r"([ T].*)?"
)
NEGATIVE = re.compile(r"[−–][\d.,]+|\([\d.,]+\)|[\d.,]+-")
DRESSED = re.compile(r"[-+]?[$£€]? ?\d[\d.,'\s]*(%|[$£€]| [^\d\s]{1,4})?")

DATES = (
    "Turn dates into a count of days: d = pd.to_datetime(column, format=...), "
    "then (d - d.min()).dt.days"
)
GAPS = "Drop such rows from the table with dropna, or fill the gaps with fillna"


def reads_as_number(value: object) -> bool:
    """Say whether a value is a number, or text that spells one."""
    try:
        float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
    return True


def for_text(word: str, column: Iterable[Any], is_target: bool) -> str:
    """Advise on a word in a column, which is given without its gaps."""
    word = word.strip()
    if reads_as_number(word):
        return "These numbers are stored as text: convert them with astype(float)"
    if THOUSANDS.fullmatch(word):
        either = ', or decimal="," if it marks decimals'
        return 'Pass thousands="," to read_csv if the comma groups digits' + (
            either if DECIMAL_COMMA.fullmatch(word) else ""
        )
    if DECIMAL_COMMA.fullmatch(word):
        also = ' and thousands="."' if "." in word else ""
        return f'That looks like a decimal comma: pass decimal=","{also} to read_csv'
    if DATE.fullmatch(word):
        return DATES
    if NEGATIVE.fullmatch(word):
        return 'Write a negative number with a plain "-" in front'
    if DRESSED.fullmatch(word):
        return "Take out units and spaces with str.replace, then astype(float)"
    for mark, written in ((";", ";"), ("\t", r"\t")):
        if mark in word:
            return f'That looks like several fields: pass sep="{written}" to read_csv'
    entries = list(column)
    numbers = sum(map(reads_as_number, entries))
    if numbers and numbers + entries.count(word) > len(entries) / 2:
        return (
            "Other entries of the column are numbers. Mend this one or, if it marks "
            f"a gap, pass na_values=[{word!r:.40}] to read_csv"
        )
    if is_target:
        return "A target must be numeric: code two classes as 0 and 1"
    return (
        "Turn categories into columns of 0 and 1 with "
        "pd.get_dummies(X, drop_first=True), or leave the column out"
    )


def for_value(value: object) -> str:
    """Advise on an entry that is neither a number nor text, if there is advice."""
    if isinstance(value, timedelta | np.timedelta64):
        return 'Divide a time span by a unit, such as np.timedelta64(1, "D")'
    is_date = isinstance(value, date | np.datetime64)
    return DATES if is_date or type(value).__name__ == "Period" else ""
