import subprocess
import sys

import jupytext
import nbformat
import pytest
from jupytext.combine import combine_inputs_with_outputs
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from matrixbook.commands import Refusal
from matrixbook.course import ROOT
from matrixbook.notebooks import read
from tools.refresh import refresh

ALT = {"image": {"alt": 'A line, "rising" with λ.'}}
SKIP = {"slide_type": "skip"}
FOLDED = {"source_hidden": True}


def code(source, **metadata):
    return new_code_cell(source, metadata=metadata)


def write(folder, *cells):
    exported = code("def double(x:int)->int:\n  return 2*x", tags=["export"])
    notebook = new_notebook(cells=[exported, *cells])
    notebook.metadata.update(signature="sha256:0", jupytext={"formats": "ipynb,md"})
    nbformat.write(notebook, folder / "01-demo.ipynb")
    return folder / "01-demo.ipynb"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    path = write(
        tmp_path_factory.mktemp("book"),
        code("import sys,os\nprint(os.listdir(), flush=True)\nprint(sys.prefix)"),
        code("print(1)\ndisplay(2)\nprint(3)", tags=["hide-cell"], jupyter=FOLDED),
        code("# Solution\ndouble(21)", tags=["solution"]),
        code(
            "# Explore", tags=["explorable"], mystnb=ALT, slideshow=SKIP, scrolled=True
        ),
        new_markdown_cell(
            "<details>\n\nWhy.\n\n</details>", metadata={"tags": ["solution"]}
        ),
        code(""),
    )
    refresh(path, path.parent)
    return path


def test_it_runs_this_interpreter_in_an_empty_folder(refreshed):
    (output,) = read(refreshed).cells[1].outputs
    assert output.text == f"[]\n{sys.prefix}\n"


def test_outputs_keep_their_order(refreshed):
    outputs = read(refreshed).cells[2].outputs
    assert [output.get("text") for output in outputs] == ["1\n", None, "3\n"]


def test_code_is_formatted_and_exported(refreshed):
    cells = read(refreshed).cells
    assert cells[0].source == "def double(x: int) -> int:\n    return 2 * x"
    assert cells[0].source in refreshed.with_name("demo.py").read_text()
    assert cells[1].source.startswith("import os\nimport sys\n")


def test_metadata_follows_from_the_tags(refreshed):
    notebook = read(refreshed)
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert "version" not in notebook.metadata.language_info
    assert [cell.metadata for cell in notebook.cells[2:]] == [
        {},
        {
            "tags": ["solution", "hide-cell"],
            "jupyter": FOLDED | {"outputs_hidden": True},
        },
        {
            "tags": ["explorable", "hide-input"],
            "jupyter": FOLDED,
            "mystnb": ALT,
            "slideshow": SKIP,
        },
        {"tags": ["solution"]},
    ]


def test_a_second_refresh_changes_no_byte_even_after_jupytext(refreshed):
    before = contents(refreshed.parent)
    notebook = nbformat.read(refreshed, 4)
    copy = jupytext.reads(jupytext.writes(notebook, "md"), "md")
    nbformat.write(combine_inputs_with_outputs(copy, notebook, "md"), refreshed)
    refresh(refreshed, refreshed.parent)
    assert contents(refreshed.parent) == before


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("import warnings\nwarnings.warn('careful')", "UserWarning: careful"),
        ("def f(:", "not plain Python"),
    ],
)
def test_a_failing_cell_is_named_and_nothing_changes(tmp_path, source, cause):
    path = write(tmp_path, code(f"# Culprit\n{source}", tags=["raises-exception"]))
    (tmp_path / "demo.py").write_text("# as it was\n")
    before = contents(tmp_path)
    with pytest.raises(Refusal, match=f"(?s)^cell 2 .`# Culprit`.*{cause}"):
        refresh(path, tmp_path)
    assert contents(tmp_path) == before


def test_a_chapter_runs_against_its_new_module(tmp_path):
    module = tmp_path / "demo.py"
    module.write_text("# stale\n")
    source = f"import runpy\nrunpy.run_path({str(module)!r})['double'](4)"
    path = write(tmp_path, code(source))
    refresh(path, tmp_path)
    assert read(path).cells[1].outputs[0].data["text/plain"] == "8"


def test_an_edit_made_during_the_run_is_kept(tmp_path, monkeypatch):
    path = write(tmp_path)
    monkeypatch.setattr("tools.refresh.execute", lambda _: path.write_text("edited"))
    with pytest.raises(Refusal, match="edited while it ran"):
        refresh(path, tmp_path)
    assert contents(tmp_path) == {path.name: b"edited"}


def test_an_unknown_chapter_is_an_error():
    command = [sys.executable, "-m", "tools.refresh", "99"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 2
    assert "has no chapter '99'" in result.stderr
