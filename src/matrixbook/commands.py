"""What the `matrixbook` commands share: refusals, paths and other programs."""

import argparse
import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


class Refusal(Exception):
    """Ends a command with this message, which names the cause, and no traceback."""


def path_argument(text: str) -> Path:
    # A quoted "~/my course" reaches us with its tilde unexpanded.
    return Path(os.path.expanduser(text))


def need_site_extra(*modules: str) -> None:
    if missing := [name for name in modules if not find_spec(name)]:
        raise Refusal(
            f"this command needs {missing[0]}. Install the package again, "
            "with `matrixbook[site]` for its name."
        )


def program(name: str, folder: Path | None = None) -> str:
    if not (found := shutil.which(name, path=folder)):
        raise Refusal(
            f"found no program {name}. Install Node.js with npm, or run "
            "`jupyter-book build` for a site whose code does not run in the page."
        )
    return found


def call(purpose: str, *command: str | Path, **options: Any) -> None:
    if subprocess.run(command, **options).returncode:
        raise Refusal(f"could not {purpose}: see the messages above.")
