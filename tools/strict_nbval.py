"""A pytest plugin that makes `--nbval` check everything a notebook stores.

Stock nbval ignores pictures, passes a cell that was never run, and lets a comment or
a tag switch a check off. Here none of that holds. `--nbval-lax` still compares
nothing, but fails on a warning.
"""

import copy
import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from pathlib import Path

import nbformat
import pytest
from IPython.core.displayhook import DisplayHook
from nbformat import NotebookNode
from nbval.plugin import IPyNbCell, IPyNbFile

from matrixbook.figures.explorables import without_scripts
from tools import pictures

PICTURE_TYPES = ("image/png", "image/jpeg")
EMBEDDED_PICTURE = re.compile(r"(?<=data:image/)(?:png|jpeg);base64,([\w+/=]+)")


def pytest_configure(config: pytest.Config) -> None:
    # Test the libraries beside pytest, whichever kernel is registered as "python3".
    config.option.nbval_current_env = not config.option.nbval_kernel_name


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    return [
        StrictNotebook.from_parent(parent, path=file_path)
        if isinstance(collector, IPyNbFile)
        else collector
        for collector in collectors
    ]


class StrictNotebook(IPyNbFile):
    def collect(self) -> Iterator[pytest.Item]:
        self.nb = nbformat.read(self.path, 4)
        # Cells are counted as refresh and ruff count them: all kinds, from 1.
        for number, cell in enumerate(self.nb.cells, start=1):
            if cell.cell_type == "code":
                yield StrictCell.from_parent(
                    self,
                    name=f"Cell {number}",
                    cell_num=number,
                    cell=cell,
                    options=defaultdict(bool, check=self.compare_outputs),
                )

    def setup(self) -> None:
        # On a new machine, the first import builds a font cache and may say so on
        # stderr. Let that happen here and not in a cell.
        import matplotlib.font_manager  # noqa: F401

        super().setup()


class StrictCell(IPyNbCell):
    def runtest(self) -> None:
        super().runtest()
        for output in self.test_outputs:
            if output.get("name") == "stderr":
                self.raise_cell_error(f"The cell wrote to stderr:\n{output.text}")
        if self.options["check"] and self.cell.execution_count is None:
            self.raise_cell_error(
                "The cell was never executed: run `python -m tools.refresh`"
            )

    def compare_outputs(
        self, test: list[NotebookNode], ref: list[NotebookNode]
    ) -> bool:
        # IPython looks for a closing `;` in its history, which nbval does not keep.
        if DisplayHook.semicolon_at_end_of_expression(self.cell.source):
            test = [out for out in test if out.output_type != "execute_result"]
        test, new = split_pictures(test)
        ref, stored = split_pictures(ref)
        if len(new) != len(stored):
            self.raise_cell_error(
                f"Figures: {len(stored)} stored, but {len(new)} drawn"
            )
        folder = self.config.rootpath / "_build" / "figure-changes" / self.path.stem
        for number, (before, after) in enumerate(zip(stored, new), start=1):
            if before != after and (
                fault := pictures.compare(
                    pictures.decode(before),
                    pictures.decode(after),
                    folder / f"cell-{self.cell_num}-figure-{number}",
                )
            ):
                self.raise_cell_error(f"The figure changed: {fault}")
        return super().compare_outputs(test, ref)


def split_pictures(outputs: list[NotebookNode]) -> tuple[list[NotebookNode], list[str]]:
    """Return the outputs without their pictures, and the pictures in base 64.

    An explorable's poster counts: its bytes are no more stable than a figure's.
    """
    outputs = copy.deepcopy(outputs)
    found = []
    for output in outputs:
        data = output.get("data", {})
        found += [data.pop(kind) for kind in PICTURE_TYPES if kind in data]
        if "text/html" in data:
            found += EMBEDDED_PICTURE.findall(data["text/html"])
            data["text/html"] = EMBEDDED_PICTURE.sub(
                "", without_scripts(data["text/html"])
            )
    return outputs, found
