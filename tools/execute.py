"""Run a notebook as a reader would: alone, top to bottom, in an empty folder."""

import re
import tempfile

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from matrixbook.commands import Refusal
from tools.chapters import cell_name

CELL_TIMEOUT = 300  # seconds
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def execute(notebook: NotebookNode) -> None:
    """Replace the outputs in place; stop at a cell that fails or warns."""
    # With no folders to search, "python3" can only mean this interpreter.
    kernels = KernelSpecManager(kernel_dirs=[])
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels),
        timeout=CELL_TIMEOUT,
        allow_errors=True,
        record_timing=False,
        skip_cells_with_tag="",
        extra_arguments=["--log-level=ERROR"],
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        client.setup_kernel(cwd=folder, cleanup_kc=True),
    ):
        for index, cell in enumerate(notebook.cells):
            name = cell_name(index, cell)
            try:
                client.execute_cell(cell, index, client.code_cells_executed + 1)
            except (CellTimeoutError, DeadKernelError) as error:
                raise Refusal(f"{name} did not finish: {error}") from None
            if cell.cell_type != "code":
                continue
            cell.outputs = _merge_streams(cell.outputs)
            for output in cell.outputs:
                if output.output_type == "error":
                    traceback = COLOUR_CODE.sub("", "\n".join(output.traceback))
                    raise Refusal(
                        f"{name} raised {output.ename}: {output.evalue}\n{traceback}"
                    )
                if output.get("name") == "stderr":
                    raise Refusal(f"{name} wrote to stderr:\n{output.text}")


def _merge_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join text that arrived in pieces.

    nbclient's own option would also move text from after a figure to before it.
    """
    merged: list[NotebookNode] = []
    for output in outputs:
        if merged and "name" in output and merged[-1].get("name") == output.name:
            merged[-1].text += output.text
        else:
            merged.append(output)
    return merged
