"""Keep a person's name text wherever it is written, and never overwrite a file."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from matrixbook.commands import Refusal

# Control characters, halves of a character, and marks that reverse the text after them.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]"
)
FORMULA = tuple("=+-@＝＋－＠")
DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", printable(" ".join(text.split()))).strip()


def words(text: str) -> list[str]:
    """Without case or accents, which a file loses on its way through other systems."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain)


def squeezed(text: str) -> str:
    return "".join(words(text))


def for_spreadsheet(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = one_line(text)
    return f"'{text}" if text.startswith(FORMULA) else text


def for_markdown(text: str) -> str:
    """Inside a code span nothing is a link, a tag or a formula."""
    text = one_line(text)
    fence, pad = _fence(text), " " * ("`" in text or not text)
    return f"{fence}{pad}{text}{pad}{fence}"


def fenced(source: str, language: str = "python") -> str:
    source = printable(source)
    fence = _fence(source).ljust(3, "`")
    return f"{fence}{language}\n{source}\n{fence}"


def _fence(text: str) -> str:
    return "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)


def file_stems(labels: Iterable[str]) -> list[str]:
    """Names that every system allows, and that differ even where case is ignored."""
    stems: dict[str, str] = {}
    for label in labels:
        kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in label)
        base = "-".join("".join(kept).split())[:50] or "student"
        stem, count = base, 1
        while stem.casefold() in stems or DEVICE.fullmatch(stem):
            count += 1
            stem = f"{base}-{count}"
        stems[stem.casefold()] = stem
    return list(stems.values())


def write_new(files: Mapping[Path, str | bytes]) -> None:
    """Write the files that are missing, or none if one is there with other content."""
    every = {p: c.encode() if isinstance(c, str) else c for p, c in files.items()}
    for path, content in every.items():
        if path.is_symlink() or path.exists() and path.read_bytes() != content:
            raise Refusal(
                f"{path} is already there and differs, so nothing was written. "
                "Move it, or choose another place with -o."
            )
    for path, content in every.items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
