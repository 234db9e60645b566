"""What the authors' tools add to `matrixbook.notebooks`: outputs, names and writing."""

import os
from pathlib import Path

from nbformat import NotebookNode

from matrixbook.course import ROOT
from matrixbook.notebooks import chapters, code_cells


def all_notebooks() -> list[Path]:
    """Return the chapters' paths, and then those of the appendices that run."""
    return chapters() + sorted(ROOT.glob("appendix/*.ipynb"))


def write(path: Path, text: str) -> None:
    """Replace a file in one step, so that nobody reads half of it."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(text.encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def outputs(cell: NotebookNode, kind: str) -> list[str]:
    return [o.data[kind] for o in cell.get("outputs", []) if kind in o.get("data", {})]


def printed(cell: NotebookNode) -> str:
    streams = [output.get("text", "") for output in cell.outputs]
    return "\n".join(streams + outputs(cell, "text/plain"))


def named_code(notebook: NotebookNode) -> list[tuple[str, NotebookNode]]:
    """Return each code cell with its name: its number, and its first line."""
    return [(cell_name(i, cell), cell) for i, cell in code_cells(notebook).items()]


def cell_name(index: int, cell: NotebookNode) -> str:
    first_line = cell.source.strip().partition("\n")[0]
    return f"cell {index + 1} (`{first_line[:60]}`)"
