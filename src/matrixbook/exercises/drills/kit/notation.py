"""Rewrite TeX, pasted symbols and numbers in words as plain keyboard text."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

LONGEST_TEXT = 600
MIXED_NUMBER = "Write a mixed number as one fraction, such as 3/2."

SYMBOLS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅∙", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("°$`", "")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("“”„«»", '"')
    | {"ᵀ": "^T", "⊤": "T", "⟨": "(", "⟩": ")", "≈": "=", "≃": "=", "&": ","}
    | {c: f"({unicodedata.normalize('NFKC', c).replace('⁄', '/')})" for c in "½⅓⅔¼¾"}
)
COMMANDS = (
    {"\\": ";", "cdot": "*", "times": "*", "div": "/", "pm": "±", "approx": "="}
    | {"top": "T", "langle": "(", "rangle": ")", "nabla": "∇", "sqrt": "√"}
    | dict.fromkeys([",", ";", " ", "quad"], " ")
    | dict.fromkeys(["|", "lVert", "rVert"], "‖")
    | dict.fromkeys([*"!()[]", "left", "right", "hat", "vec", "mathbf", "text"], "")
)
# Each is applied until it finds nothing more, so from the inside out.
NESTED = {
    r"\\sqrt ?\{([^{}]*)\}": r"√(\1)",
    r"\^\{([^{}]*)\}": r"^(\1)",
    r"\\[dt]?frac ?(\d|\{[^{}]*\}) ?(\d|\{[^{}]*\})": r"(\1/\2)",
    r"\(\{([^{}]*)\}/": r"((\1)/",
    r"/\{([^{}]*)\}\)": r"/(\1))",
    r"<([^<>=]+[,; ][^<>=]+)>": r"(\1)",
}
COUNTS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
SHARES = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6}
SPOKEN: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"\+/-": "±",
    r"(?<=[)\]])('(?!s)|T\b)|\^\(T\)": "^T",
    r"\b(minus|negative) ": "-",
    r" (out of|over|divided by) ": "/",
    r" ?\bper ?cent\b": "%",
    r"\b(the )?square root( of)?|\broot of\b": "sqrt",
    r"^(a )?half$": "1/2",
    rf"\b({'|'.join(COUNTS)})\b": lambda m: str(COUNTS.index(m[1].casefold())),
    rf"\b(a|\d+)[ -]({'|'.join(SHARES)})s?\b": lambda m: (
        f"({m[1] if m[1].isdigit() else 1}/{SHARES[m[2].casefold()]})"
    ),
    r"(?<![\d.^/])(\d+\.\d+) ?[x*] ?10\^(?:(-?\d+)|\((-?\d+)\))(?![\d.^])": r"\1e\2\3",
}


class Unreadable(Exception):
    """Why a text has no meaning, worded for the reader."""


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Return one line, in which a semicolon ends each row."""
    if len(text) > LONGEST_TEXT:
        raise Unreadable(f"That is longer than {LONGEST_TEXT} characters.")
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")  # invisible
    if re.search(r"[0-9] ?[½⅓⅔¼¾]", text) and not re.search(r"[(\[,;]", text):
        raise Unreadable(MIXED_NUMBER)
    if re.search(r"[0-9][½⅓⅔¼¾]|[0-9/⁄][₀-₉]|[0-9]\s*\\[dt]?frac ?\{?\d", text):
        raise Unreadable(MIXED_NUMBER)
    text = re.sub("[⁰¹²³⁴-⁹⁻⁺]+", r"^(\g<0>)", text)
    text = unicodedata.normalize("NFKC", text.translate(SYMBOLS)).replace("−", "-")
    text = re.sub(r"\\begin\{[bp]?matrix\}", "[", text)
    text = re.sub(r"\s*\\end\{[bp]?matrix\}", "]", text)
    while (simpler := _unnest(text)) != text:
        text = simpler
    text = re.sub(r"\\([a-zA-Z]+|.)", lambda m: COMMANDS.get(m[1], m[1]), text)
    text = re.sub(r"[^\S\n]+", " ", "\n".join(text.splitlines())).strip()
    text = re.sub(r"""(?s)^(["'])(.*)\1\.?$""", r"\2", text).strip()
    if re.fullmatch(r"(?:[-\d.,/]+(?:; ?[-\d.,/]+)+(?:\n|$)){2,}", text):
        text = "(" + text.replace("\n", "), (") + ")"  # semicolons part the entries
    # A line ends a row, unless a comma or a bracket has just said what comes next.
    text = re.sub(r"(?<=[,;(\[{=]) ?\n\s*", " ", text).replace("\n", ";")
    return re.sub(r"(?<!\.)[.?]$", "", text)


def _unnest(text: str) -> str:
    for pattern, replacement in NESTED.items():
        text = re.sub(pattern, replacement, text)
    return text


def in_digits(text: str) -> str:
    """Turn "minus two thirds" into -(2/3), and the like."""
    for pattern, replacement in SPOKEN.items():
        text = re.sub(pattern, replacement, text, flags=re.I | re.A)
    return text
