"""Each depth of a chapter stands alone, and each route has all that its cores need."""

import os
import re
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from matrixbook.exercises import grade
from matrixbook.exercises.checker import find as find_exercise
from matrixbook.notebooks import (
    BRIEF,
    CORE,
    FURTHER,
    chapters,
    code_cells,
    depths,
    exercises,
    find,
    module_name,
    only,
    read,
    routes,
    tags,
)
from tools import depths as rules
from tools.chapters import printed

each_chapter = pytest.mark.parametrize("path", chapters(), ids=module_name)
WAYS = {route["name"]: route["stops"] for route in routes()}
WAYS |= {f"{r['name']}+": r["stops"] + r["then"] for r in routes() if r["then"]}


def run_alone(code, folder):
    """Run a script in a new Python, in an empty folder, and return what it prints."""
    ran = subprocess.run(
        [sys.executable, "-X", "utf8", "-"],
        input=code,
        cwd=folder,
        env=os.environ | {"MPLBACKEND": "agg"},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stderr[-2000:]
    return ran.stdout


def figures(text):
    """A chapter sets how arrays print, so compare the words and numbers alone."""
    return [word.rstrip(".") for word in re.findall(r"[-\w.%]+", text)]


@each_chapter
def test_in_brief_runs_when_pasted_alone(path, tmp_path):
    (cell,) = code_cells(only(read(path), BRIEF)).values()
    assert figures(run_alone(cell.source, tmp_path)) == figures(printed(cell))


@each_chapter
def test_the_core_runs_alone_and_prints_the_same(path, tmp_path):
    cells = code_cells(only(read(path), CORE)).values()
    cells = [cell for cell in cells if not {"drill", "question"} & set(tags(cell))]
    stored = "".join(o.get("text", "") for cell in cells for o in cell.outputs)
    assert run_alone("\n".join(cell.source for cell in cells), tmp_path) == stored


@pytest.mark.parametrize("name", WAYS)
def test_a_route_is_closed(name):
    stops = WAYS[name]
    needed = {other for path in stops for other, _ in rules.needs(read(path), path)}
    assert len(needed) > len(stops) / 2 and needed <= set(stops)


def test_there_are_three_routes_in_the_books_order():
    assert [r["stops"] == sorted(r["stops"]) for r in routes()] == [True] * 3


@pytest.mark.parametrize(
    "path", chapters()[: chapters().index(find("svd")) + 1], ids=module_name
)
def test_part_one_ends_each_chapter_with_a_model_at_work(path):
    last = [c.source for c in read(path).cells if c.source.startswith("### Exercise")]
    build = list(exercises(read(path)).values())[-1]
    assert build.title.startswith("Build") and build.title in last[-1]
    exercise = find_exercise(build.id)
    message = grade(build.id, exercise.answer).message
    assert message.endswith(exercise.result(exercise.answer))
    assert re.search(r"\d", message.partition("\n")[2])


def test_a_build_that_fails_on_the_real_data_says_so():
    build = list(exercises(read(find("basics"))).values())[-1]
    exercise = find_exercise(build.id)

    def small_tables_only(*given):
        if max(len(array) for array in given if hasattr(array, "shape")) > 500:
            raise MemoryError
        return exercise.answer(*given)

    assert "stopped with MemoryError" in grade(build.id, small_tables_only).message


@pytest.mark.parametrize(
    ("rule", "depth", "cell"),
    [
        (rules.core_is_short, CORE, new_markdown_cell("word " * 1500)),
        (rules.brief_is_one_screen, BRIEF, new_markdown_cell("word " * 100)),
        (rules.brief_is_one_screen, BRIEF, new_code_cell("x = 1")),
        (rules.has_three_depths, FURTHER, new_markdown_cell("## More")),
        (rules.has_three_depths, CORE, new_markdown_cell("So.\n\n## Hidden")),
        (
            rules.core_needs_only_cores,
            CORE,
            new_markdown_cell("[see](15-pca.ipynb#Removing-noise)"),
        ),
        (
            rules.core_needs_only_cores,
            CORE,
            new_code_cell("from matrixbook.plain.ridge import ridge, ridge_path"),
        ),
    ],
)
def test_a_planted_fault_is_noticed(rule, depth, cell):
    path = find("graphs")
    notebook = read(path)
    before = len(list(rule(notebook, path)))
    notebook.cells.insert(depths(notebook).index(depth) + 1, cell)
    assert len(list(rule(notebook, path))) > before
