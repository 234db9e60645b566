"""`matrixbook slides`, which makes a chapter's deck for a lecture."""

import argparse
import hashlib
from pathlib import Path

from matrixbook.commands import Commands, Refusal, need_site_extra, path_argument
from matrixbook.notebooks import find
from matrixbook.site.init import create


def seal(page: bytes) -> bytes:
    """A last line by which a later run knows that nobody has edited the deck."""
    return f"<!-- {hashlib.sha256(page).hexdigest()} -->\n".encode()


def is_untouched_deck(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    return content.endswith(seal(content[: -len(seal(b""))]))


def find_notebook(chapter: str) -> Path:
    path = path_argument(chapter)
    if path.suffix != ".ipynb" and len(path.parts) <= 1:
        return find(chapter)
    if not path.is_file():
        raise Refusal(f"there is no notebook {path}.")
    return path


def write_deck(notebook: Path, folder: Path) -> Path:
    need_site_extra("sphinx_revealjs", "mdit_py_plugins")
    from matrixbook.site.deck.page import deck, libraries

    try:
        text, pictures = deck(notebook)
    except (ValueError, SyntaxError, LookupError, TypeError, AttributeError) as error:
        raise Refusal(f"cannot read {notebook} as a notebook: {error}") from None
    target, page = folder / f"{notebook.stem}.html", text.encode()
    if is_untouched_deck(target):
        target.unlink()
    elif target.exists() or target.is_symlink():
        raise Refusal(
            f"{target} is your own, or you have edited it, so it is kept. "
            "Move it, or choose another folder with -o."
        )
    for name, content in (libraries() | pictures).items():
        if not (folder / name).exists():
            create(folder / name, content)
    create(target, page + seal(page))
    return target


def run(arguments: argparse.Namespace) -> None:
    notebook = find_notebook(arguments.chapter)
    try:
        target = write_deck(notebook, arguments.output)
    except OSError as error:
        place = error.filename or arguments.output
        raise Refusal(f"cannot make the deck: {place}: {error.strerror}.") from None
    print(f"Open {target} in a browser, and press S for the notes.")
    print(f"To show it on another computer, copy all of {arguments.output}.")


def add_command(commands: Commands) -> None:
    command = commands.add_parser(
        "slides",
        help="make a chapter's slides",
        description="Make a reveal.js deck, which needs no network, from a notebook "
        "and its saved outputs.",
    )
    command.add_argument(
        "chapter",
        metavar="CHAPTER",
        help="the name or number of one of the book's, or the path of your notebook",
    )
    command.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        type=path_argument,
        default=Path("slides"),
        help="the folder for the deck, which decks can share (default: slides)",
    )
    command.set_defaults(run=run)
