"""Take the entries about some chapters out of a page of Markdown.

An entry's links say what it is about, so a new chapter needs nothing here.
"""

import re
from collections.abc import Set

# A heading, and so an anchor, may hold brackets. So may a link's text.
LINK = re.compile(
    r"\[(?P<text>(?:[^][]|\[[^][]*\])*)\]\((?![a-z]+:)(?:[\w.-]+/)*"
    r"(?P<file>[\w-]+\.(?:ipynb|md))?(?:#(?P<anchor>(?:[^()\s]|\([^()\s]*\))*))?\)"
)
ROW = re.compile(r"(?m)^\|.*\n")
TERM = re.compile(r"(?m)^\*\*.*\n(?:.+\n)*\n?")
# With the sentence that leads to it, if that ends in a colon.
EMPTY_TABLE = re.compile(r"(?m)^(?:.*:\n\n)?\|.*\n\|[-:| ]+\n(?!\|)\n?")
# The references that end an entry, and one of a letter's jobs: "loss ([12](…))".
POINTERS = re.compile(r"(?m) \[Chapter&nbsp;\d+\]\(\S+\)(?:, \[Chapter\S+\))*(?= \||$)")
JOB = re.compile(r"([,.] |)(.+?) (\(\[\d+\]\(\S+\)\))")
SET_UP = re.compile(r"(?m)^(\w+) = .*\n")
EVERY_COURSE = "<!-- entries for every course -->"


def linked(text: str) -> set[str]:
    """The files of the chapters to which a text links."""
    files = (link["file"] or "" for link in LINK.finditer(text))
    return {file for file in files if file[:1].isdigit()}


def is_gone(text: str, dropped: Set[str]) -> bool:
    """Whether it links to chapters, and to none that is kept."""
    return set() < linked(text) <= dropped


def without(entry: re.Pattern[str], text: str, dropped: Set[str]) -> str:
    text = entry.sub(lambda one: "" if is_gone(one[0], dropped) else one[0], text)
    return EMPTY_TABLE.sub("", text)


def _fewer_jobs(row: str, dropped: Set[str]) -> str:
    """Shorten a row that contrasts a letter's jobs. One job alone is no contrast."""
    letter, _, cell = row.partition(" | ")
    jobs = list(JOB.finditer(cell))
    kept = [job for job in jobs if not is_gone(job[3], dropped)]
    if kept == jobs:
        return row
    if len(kept) < 2:
        return ""
    text = "".join(job[0] for job in kept).lstrip(",. ")
    return f"{letter} | {text[0].upper()}{text[1:]}{cell[jobs[-1].end() :]}"


def _section(text: str, dropped: Set[str]) -> str:
    def pointers(run: re.Match[str]) -> str:
        kept = [p[0] for p in LINK.finditer(run[0]) if p["file"] not in dropped]
        return f" {', '.join(kept)}".rstrip()

    def if_used(line: re.Match[str]) -> str:
        return line[0] if len(re.findall(rf"\b{line[1]}\b", text)) > 1 else ""

    if EVERY_COURSE not in text:
        before, text = text, ROW.sub(lambda row: _fewer_jobs(row[0], dropped), text)
        text = without(ROW, without(TERM, text, dropped), dropped)
        if text != before:
            # Its heading and its opening words go with its last entry.
            if not (ROW.search(text) or TERM.search(text)):
                return ""
            text = SET_UP.sub(if_used, text)
    return POINTERS.sub(pointers, text)


def shortened(page: str, dropped: Set[str]) -> str:
    """A page of reference, less its terms, messages and rows on dropped chapters."""
    opening, *sections = re.split(r"(?m)^(?=## )", page)
    opening = without(ROW, opening, dropped)
    return opening + "".join(_section(section, dropped) for section in sections)
