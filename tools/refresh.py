"""Number, format and run chapters; store their outputs and exported modules."""

import argparse
import ast
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from matrixbook.commands import Refusal
from matrixbook.figures.explorables import without_scripts
from matrixbook.notebooks import find, tags
from tools.chapters import all_notebooks, named_code, write
from tools.execute import execute
from tools.export import PLAIN, module_path, module_source
from tools.numbering import corrections, renumber
from tools.ruff import tidy

# All that is stored: no library versions, no Jupytext pairing, no trust signature.
NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {
        "file_extension": ".py",
        "name": "python",
        "pygments_lexer": "ipython3",
    },
}


def cell_metadata(cell: NotebookNode) -> dict[str, Any]:
    """Return what the author set, with the folding that the tags call for."""
    names = [tag for tag in tags(cell) if tag != "hide-cell"]
    metadata: dict[str, Any] = {}
    if cell.cell_type == "code":
        if "solution" in names:
            names.append("hide-cell")
            metadata["jupyter"] = {"outputs_hidden": True, "source_hidden": True}
        elif "explorable" in names or "hide-input" in names:
            names.append("hide-input")
            metadata["jupyter"] = {"source_hidden": True}
    if names:
        metadata["tags"] = list(dict.fromkeys(names))
    # Alt text, and JupyterLab's Slide Type.
    kept = {"mystnb", "slideshow"} & set(cell.metadata)
    return metadata | {key: cell.metadata[key] for key in kept}


def refresh(path: Path, plain: Path = PLAIN) -> None:
    """Bring one notebook and its module up to date, or raise and change neither."""
    before = path.read_bytes()
    notebook = _formatted(before, path)
    # The module goes first, since the chapter's own exercises may import it.
    with _on_trial(module_path(path, plain), module_source(notebook, path)):
        execute(notebook)

        notebook.metadata = nbformat.from_dict(NOTEBOOK_METADATA)
        # JupyterLab leaves an empty cell after the last one that was run.
        notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
        for cell in notebook.cells:
            cell.metadata = nbformat.from_dict(cell_metadata(cell))
            for output in cell.get("outputs", []):
                if "text/html" in output.get("data", {}):
                    output.data["text/html"] = without_scripts(output.data["text/html"])

        if path.read_bytes() != before:
            raise Refusal("it was edited while it ran; refresh it again")
        write(path, nbformat.writes(notebook) + "\n")


@contextmanager
def _on_trial(path: Path, text: str | None) -> Iterator[None]:
    """Write a file, and put back what was there if the block fails."""
    before = path.read_bytes().decode() if path.exists() else None
    if text is not None:
        write(path, text)
    try:
        yield
    except BaseException:
        if before is None:
            path.unlink(missing_ok=True)
        else:
            write(path, before)
        raise


def _formatted(content: bytes, path: Path) -> NotebookNode:
    """Parse a notebook, with its code formatted and its outputs cleared."""
    try:
        notebook = nbformat.reads(content.decode(), as_version=4)
    except ValueError as error:
        raise Refusal(f"it is not a notebook: {error}") from None
    for name, cell in named_code(notebook):
        cell.update(outputs=[], execution_count=None)
        try:
            ast.parse(cell.source)
        except SyntaxError as error:
            raise Refusal(f"{name} is not plain Python: {error}") from None
    return nbformat.reads(tidy(nbformat.writes(notebook), path.name), as_version=4)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.refresh", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="such as svd, or 09 (default: all)"
    )
    names = parser.parse_args().names
    try:
        chosen = [find(name, all_notebooks()) for name in names]
        if not chosen:
            renumber()
        for path, text in corrections():
            if path in chosen:
                write(path, text)
    except Refusal as error:
        parser.error(str(error))

    for path in chosen or all_notebooks():
        if not chosen and path.stem == "in-pytorch" and not find_spec("torch"):
            print(f"{path.name}: skipped, since it needs the `torch` extra")
            continue
        start = time.perf_counter()
        try:
            refresh(path)
        except Refusal as error:
            sys.exit(f"{path.name} is unchanged: {error}")
        print(f"{path.name}: {time.perf_counter() - start:.1f} s", flush=True)


if __name__ == "__main__":
    main()
