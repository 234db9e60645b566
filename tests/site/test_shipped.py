"""What a course's site sends to the browser of `matrixbook.book`."""

import json
import re
import subprocess
import sys

import pytest

from matrixbook import book
from matrixbook.notebooks import chapters, find, module_name
from matrixbook.running.pyodide import package
from matrixbook.site.runtime import folders_used, to_solve

LOOK_UP = """
import json, sys
from matrixbook.exercises import checker
from matrixbook.exercises.drills.kit import problem
import matrixbook.plain.regression
assert checker.__file__.startswith(sys.argv[1])
wanted = json.loads(sys.argv[2])
assert all(map(checker.find, wanted["exercises"]))
assert all(problem.find(name).problem(1) for name in wanted["drills"])
assert not checker.find("ridge.ridge_line")
"""


def test_each_chapter_uses_its_own_folder_alone():
    for path in chapters():
        assert folders_used(path) == {module_name(path)}
    for path in book.FOLDER.rglob("*.py"):
        named = re.findall(
            r"matrixbook\.book(?:\.| import )(\w+)", path.read_text("utf-8")
        )
        assert set(named) & set(book.owners()) <= {path.parent.name}, path


@pytest.mark.parametrize("name", ["cross-validation", "gradients"])
def test_a_chapter_whose_ids_name_others_works_without_them(tmp_path, name):
    path = find(name)
    for file, content in package(folders_used(path)).items():
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_bytes(content)
    shipped = {file.parent.name for file in tmp_path.glob("matrixbook/book/*/*")}
    assert shipped == {module_name(path)}
    command = [sys.executable, "-c", LOOK_UP, tmp_path, json.dumps(to_solve(path))]
    subprocess.run(command, cwd=tmp_path, check=True)


def test_an_instructors_notebook_gets_what_it_borrows(tmp_path):
    sources = {
        "exercise": 'check("ridge.deal_twins", deal)',
        "drill": 'drill("regression.gradient", seed=1, answer="")',
        "other": "from matrixbook.book.circuits.stored import load_copier",
    }
    cells = [
        {"cell_type": "code", "source": source, "metadata": {"tags": [tag]}}
        for tag, source in sources.items()
    ]
    path = tmp_path / "35-mine.ipynb"
    path.write_text(json.dumps({"cells": cells}))
    assert folders_used(path) == {"mine", "cross_validation", "gradients", "circuits"}


def test_marking_gets_no_check():
    assert [name for name in package() if "/book/" in name] == [
        "matrixbook/book/__init__.py"
    ]
