"""Where the course's files are: the notebooks, the site's sources and the data."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the files in _course/ (see tools/bundle.py). An editable install has
# no such folder: the package is then src/matrixbook/, and the checkout is the course.
_BUNDLED = _PACKAGE / "_course"

ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent.parent
DATA = ROOT / "data"

# How the chapters print arrays, in Jupyter and in the page.
PRINT_OPTIONS: dict[str, Any] = {"precision": 4, "suppress": True, "linewidth": 84}

# What `matrixbook init` writes. The data itself stays where the loaders look for it.
BOOK = (
    "_config.yml",
    "_toc.yml",
    "index.md",
    "LICENSE",
    "appendix/**/*",
    "chapters/**/*",
    "data/README.md",
    "data/*.txt",
    "review/*.md",
    "theme/**/*",
)

# The JavaScript libraries that `matrixbook site` fetches.
NPM = ("package.json", "package-lock.json")


def files(patterns: Iterable[str]) -> list[Path]:
    """The matching files, relative to `ROOT`, without caches and hidden files."""
    found = {
        path.relative_to(ROOT)
        for pattern in patterns
        for path in ROOT.glob(pattern)
        if path.is_file()
    }
    return sorted(
        path
        for path in found
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    )
