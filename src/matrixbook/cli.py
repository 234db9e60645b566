"""The `matrixbook` command. Each subcommand is a module with `add_command`."""

import argparse
import io
import sys
from collections.abc import Sequence

from matrixbook.classroom import assign, mark
from matrixbook.commands import Refusal
from matrixbook.site import full_edition, init, slides

COMMANDS = (init, full_edition, slides, assign, mark)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="matrixbook", description="Linear Algebra for Machine Learning."
    )
    commands = parser.add_subparsers(required=True, dest="command")
    for module in COMMANDS:
        module.add_command(commands)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        # The terminal's encoding may lack a letter of a file's or a student's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments.run(arguments)
    except Refusal as refusal:
        sys.exit(f"matrixbook: {refusal}")
