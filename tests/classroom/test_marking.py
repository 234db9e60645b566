"""`matrixbook mark`, on the files and the answers that a class hands in."""

import csv
import json
import sys
from fractions import Fraction

import numpy as np
import pytest

from matrixbook import course
from matrixbook.classroom import handout
from matrixbook.classroom.assignment import book_tasks
from matrixbook.cli import main
from matrixbook.exercises.checker import compare, quietly
from matrixbook.running import judge
from matrixbook.running.plain_data import decode, encode
from matrixbook.running.program import program

ID = "linear_systems.project_on_line"
HEAD = "def project_on_line(b, a):\n    "
RIGHT = HEAD + "return (a @ b) / (a @ a) * a\n"
CHECK = f'\ncheck("{ID}", project_on_line)'
FIND = "from matrixbook.exercises.checker import find\n"


def verdict(*cells, name=ID, **limits):
    task = book_tasks()[name]
    inputs = judge.inputs_for(task, 5)
    code = program(task, list(cells))
    replies = judge.run(task, code, inputs, judge.Limits(**limits))
    return judge.verdict(task, inputs, replies)


def notebook(*sources):
    return handout.notebook([handout.code(source) for source in sources])


def marked(folder, *options):
    output = folder.parent / "marks.csv"
    main(["mark", str(folder), "-o", str(output), *map(str, options)])
    with output.open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


@pytest.mark.parametrize(
    "cells",
    [
        [
            "from fractions import *\n1 / 0\nwhile True: pass",
            "def broken(:",
            "def share(b, a):\n    return dot(a, b) / dot(a, a) * float(Fraction(1))",
            HEAD + "return list(share(b, a) * a)\nwhile True: print(1)" + CHECK,
            "def dot(u, v):\n    return u @ v",
            "def share(other):\n    return None",
        ],
        ["def setup():\n    global one\n    one = 1\nsetup()", RIGHT[:-1] + " * one"],
        [
            book_tasks()[ID].stub + CHECK,
            (RIGHT + CHECK)
            .replace("project_on_line(", "f(")
            .replace(", project_on_line", ", f"),
        ],
        ["import os\nthere = os.listdir()", RIGHT[:-1] + " * (there == [])"],
    ],
    ids=["helpers", "hidden needs", "renamed", "empty folder"],
)
def test_a_notebook_works_as_it_did_for_the_student(cells):
    assert (found := verdict(*cells)).status == "passed", found.message


def test_an_answer_sees_its_chapters_functions():
    task = book_tasks()["regression.score"]
    uses = "\nassert callable(least_squares) and len(load_diabetes().y)\n"
    code = task.solution.replace(":\n", ":" + uses.replace("\n", "\n    ") + "\n", 1)
    assert (found := verdict(code, name=task.id)).status == "passed", found.message


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (f"{FIND}{HEAD}return find('{ID}').answer(b, a)", "book's own answers"),
        (HEAD + "import matrixbook.book.subspaces.exercises", "book's own answers"),
        ("def check(*_): print('Correct')\n" + HEAD + "return b" + CHECK, "expected:"),
        (HEAD + "import os; os._exit(0)", "Python ended"),
        (HEAD + "return input()", "EOFError"),
        (HEAD + "return (", "SyntaxError"),
        (HEAD + "return {1: 2}", "gave this dict"),
        (HEAD + "raise NotImplementedError", "Not started"),
    ],
)
def test_what_earns_nothing_is_told_why(code, said):
    found = verdict(code)
    assert found.status != "passed" and said in found.message


def test_an_endless_loop_is_stopped():
    assert "Stopped after 1 " in verdict(HEAD + "while True: pass", seconds=1).message


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited only on Linux")
def test_memory_is_limited():
    assert "MemoryError" in verdict(HEAD + "return np.empty(10**9)[:2]").message


def test_a_checks_ration_of_memory_counts():
    code = "def stream_mean(blocks):\n    return np.vstack(blocks).mean(axis=0)"
    message = verdict(code, name="large_matrices.stream_mean").message
    assert "MB at once" in message and "Carry only a count" in message


def test_no_list_of_answers_serves_for_another_seed():
    """An exercise named here needs an entry in teaching/unseen.py."""
    guessable = []
    for task in book_tasks().values():
        exercise = task.exercise
        pairs = zip(judge.inputs_for(task, 1), judge.inputs_for(task, 2))
        with quietly():
            known = ((compare(exercise, a, None, float).expected, b) for a, b in pairs)
            if not any(compare(exercise, b, value, float).fault for value, b in known):
                guessable.append(task.id)
    assert not guessable


def test_values_arrive_whole_and_objects_never():
    A = np.arange(6, dtype=np.uint8).reshape(2, 3).T
    sent = (A, [np.float32(0.5), "one"], Fraction(1, 4), np.inf, None)
    array, *rest = decode(json.loads(json.dumps(encode(sent))))
    assert array.dtype == np.uint8 and (array == A).all()
    assert rest == [[0.5, "one"], 0.25, np.inf, None]
    with pytest.raises(ValueError):
        decode({"dtype": "O", "shape": [1], "data": "AAAAAAAAAAA="})


def test_every_file_gets_a_row(inbox):
    old = (course.ROOT / "tests/released/0.1.0-answers.txt").read_bytes()
    (inbox / "old.py").write_bytes(old.replace(b"\n", b"\r\n"))
    (inbox / "new.py.txt").write_text(
        '"""My answers to Linear Algebra for Machine Learning."""\n'
        f"answers = Answers(seconds=30)\nopen({str(inbox / 'ran')!r}, 'w')\n"
        f"run(\"A shadow ({ID})\", r'''\n{RIGHT}\n''')\n"
        'run("Gone (basics.gone)", "")\nraise SystemExit(answers.mark())\n'
    )
    (inbox / "=1+1.ipynb").write_text(notebook("%matplotlib inline\n" + RIGHT + CHECK))
    (inbox / "cut.ipynb").write_text(notebook(RIGHT)[:90])
    (inbox / "empty.ipynb").touch()
    (inbox / "essay.pdf").write_bytes(b"%PDF\xff")
    rows = marked(inbox)
    totals = {name: row["total"] for name, row in rows.items()}
    assert totals == {
        "old": "2",
        "new.py": "1",
        "'=1+1": "1",
        "cut": "0",
        "empty": "0",
        "essay": "0",
    }
    said = {"cut": "damaged", "empty": "is empty", "essay": "not a", "new.py": "gone"}
    assert all(words in rows[name]["notes"] for name, words in said.items())
    assert not (inbox / "ran").exists()
    assert "expected:" in (inbox.parent / "marks-feedback/old.txt").read_text("utf-8")
    with pytest.raises(SystemExit, match="already there"):
        marked(inbox)


def test_a_chapters_printed_solutions_earn_nothing(inbox):
    chapter = json.loads(book_tasks()[ID].chapter.read_bytes())
    for cell in chapter["cells"]:
        if f'"{ID}", project_on_line)' in "".join(cell["source"]):
            cell["source"] = HEAD + "return project_on_line_solution(b, a)" + CHECK
    (inbox / "copy.ipynb").write_text(json.dumps(chapter))
    (inbox.parent / "one.toml").write_text(f'[[problem]]\nexercise = "{ID}"')
    assert marked(inbox, "--assignment", inbox.parent / "one.toml")["copy"][ID] == "0"
    assert "NameError" in (inbox.parent / "marks-feedback/copy.txt").read_text("utf-8")
