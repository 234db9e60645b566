"""Run ruff, with the project's settings, on text that is not on disk yet."""

import subprocess
import sys

from matrixbook.commands import Refusal
from matrixbook.course import ROOT


def tidy(text: str, filename: str, fix: str = "I") -> str:
    """Apply the fixes of the rules named in `fix`, then format."""
    for command in (["check", "--fix-only", "--select", fix], ["format"]):
        result = subprocess.run(
            [sys.executable, "-m", "ruff", *command, "--stdin-filename", filename],
            input=text,
            capture_output=True,
            encoding="utf-8",
            cwd=ROOT,
        )
        if result.returncode:
            raise Refusal(result.stderr)
        text = result.stdout
    return text
