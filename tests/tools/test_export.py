from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from matrixbook.commands import Refusal
from tools.export import drift, module_source, orphans

PATH = Path("03-linear-systems.ipynb")
DOUBLE = "def double(x: float) -> float:\n    return 2 * x"


def chapter(*exported):
    cells = [
        new_code_cell(source, metadata={"tags": ["export"]}) for source in exported
    ]
    return new_notebook(cells=[new_code_cell("rows = 3"), *cells])


def test_a_module_runs_alone_with_its_imports_at_the_top():
    source = module_source(
        chapter(
            f"from math import tau\n\nTURN = tau\n\n{DOUBLE}",
            "from math import (\n    pi,\n)\n\n"
            "def turns(n: int) -> list[float]:\n"
            "    return [double(i) * pi / TURN for i in np.arange(n)]",
        ),
        PATH,
    )
    namespace = {}
    exec(source, namespace)
    assert namespace["turns"](3) == [0, 1, 2]
    assert "rows" not in namespace
    assert source.startswith('"""Generated from the `export` cells')
    assert '"""\n\nfrom math import pi, tau\n\nimport numpy as np\n\nTURN' in source


def test_a_chapter_without_export_cells_has_no_module():
    assert module_source(chapter(), PATH) is None


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("print(double(1))", "move `print"),
        ("A = np.eye(2)", "move `A = "),
        ("def f(x) -> int:\n    return x", "`f` needs a type"),
        ("class Fit:\n    def f(self):\n        pass", "`f` needs a type"),
        ("def f() -> list:\n    return [rows for _ in 'ab']", "reads rows"),
        ("def f(n: int = rows) -> int:\n    return n", "reads rows"),
        ("def f(n: Array) -> int:\n    return n", "reads Array"),
        ("from matrixbook.algorithms.pca import f", "may not import the library"),
        ("from matrixbook import fit_pca", "may not import the library"),
        (DOUBLE, "`double` a second time"),
    ],
)
def test_a_cell_that_cannot_stand_alone_is_refused_by_name(source, cause):
    with pytest.raises(Refusal, match=f"^cell 3 .*{cause}"):
        module_source(chapter(DOUBLE, source), PATH)


def test_drift_is_seen_on_either_side(tmp_path):
    path, module = tmp_path / PATH, tmp_path / "linear_systems.py"
    nbformat.write(chapter(DOUBLE), path)
    assert "+def double" in drift(path, tmp_path)

    source = module_source(chapter(DOUBLE), path)
    module.write_text(source)
    assert drift(path, tmp_path) == ""

    module.write_text(source.replace("2 *", "3 *"))
    assert "-    return 3 * x" in drift(path, tmp_path)

    module.write_text(source)
    nbformat.write(chapter(DOUBLE.replace("2", "4")), path)
    assert "+    return 4 * x" in drift(path, tmp_path)


def test_a_module_without_a_chapter_is_an_orphan(tmp_path):
    nbformat.write(chapter(DOUBLE), tmp_path / PATH)
    nbformat.write(chapter(), tmp_path / "05-svd.ipynb")
    for name in ("__init__", "linear_systems", "svd", "renamed"):
        (tmp_path / f"{name}.py").touch()
    assert orphans(list(tmp_path.glob("*.ipynb")), tmp_path) == ["renamed.py", "svd.py"]
