"""A folder for each chapter: its exercises, its drills and its explorables."""

import importlib
from pathlib import Path
from types import ModuleType

FOLDER = Path(__file__).parent


def owners(name: str = "") -> list[str]:
    """Name the folders. That in which the id `name` was first set comes first."""
    folders = (path.parent.name for path in FOLDER.glob("*/exercises.py"))
    return sorted(folders, key=lambda f: (f != str(name).partition(".")[0], f))


def module(chapter: str, part: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{chapter}.{part}")
