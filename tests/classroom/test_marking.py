"""`matrixbook mark`, on the files and the answers that a class hands in."""

import ast
import csv
import json
import shutil
import threading
import time
from fractions import Fraction

import numpy as np
import pytest

from matrixbook import course
from matrixbook.classroom import handout, submission
from matrixbook.classroom.assignment import book_tasks
from matrixbook.cli import main
from matrixbook.exercises.checker import compare, quietly
from matrixbook.notebooks import book_exercises, find
from matrixbook.running import judge, pyodide
from matrixbook.running.kernel import Cell
from matrixbook.running.plain_data import decode, encode
from matrixbook.running.process import Python
from tests.running.submissions import BY_DOT, DOT, Work

ID = "linear_systems.project_on_line"
HEAD = "def project_on_line(b, a):\n    "
RIGHT = HEAD + "return (a @ b) / (a @ a) * a\n"
CHECK = f'\ncheck("{ID}", project_on_line)'


def notebook(*sources):
    return handout.notebook([handout.code(source) for source in sources])


def marked(folder, *options, name="marks.csv"):
    output = folder.parent / name
    main(["mark", str(folder), "-o", str(output), *map(str, options)])
    with output.open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


def verdicts(sources):
    """Mark, confined, a notebook with a cell for each exercise's id."""
    tasks = [book_tasks()[name] for name in sources]
    cells = [Cell(t.id, sources[t.id], t.id, t.function) for t in tasks]
    posed = {
        t.id: judge.Posed(t.exercise, t.function, judge.inputs_for(t.id, t.exercise, 5))
        for t in tasks
    }
    return judge.notebook(cells, posed, Python(pyodide.fetched(), seconds=120)).verdicts


def test_every_printed_solution_passes_when_confined():
    found = verdicts({name: task.solution for name, task in book_tasks().items()})
    assert found.keys() == book_tasks().keys()
    assert {k: v.message for k, v in found.items() if v.status != "passed"} == {}


def test_what_earns_nothing_is_told_why():
    bodies = {
        ID: ("return input()", "EOFError"),
        "svd.align": ("return {1: 2}", "gave this dict"),
        "basics.combine": ("raise NotImplementedError", "Not started"),
        "large_matrices.stream_mean": (
            "return np.vstack(x[0]).mean(axis=0)",
            "MB at once",
        ),
    }
    found = verdicts(
        {k: f"def {k.partition('.')[2]}(*x):\n    {v[0]}" for k, v in bodies.items()}
    )
    assert all(said in found[name].message for name, (_, said) in bodies.items()), found


def test_an_unchecked_answer_that_breaks_the_check_costs_no_other():
    found = verdicts(
        {
            "svd.align": "from scipy.linalg import orthogonal_procrustes as align",
            "basics.combine": "def combine(*x):\n    raise KeyboardInterrupt",
            ID: RIGHT,
        }
    )
    assert [name for name in found if found[name].status == "passed"] == [ID]


def test_an_answer_that_needs_a_library_is_noted_and_passes_if_trusted(inbox, tmp_path):
    sources = {
        "top": f"from scipy.linalg import norm\n{HEAD}return a * (a @ b) / norm(a)**2",
        "inside": f"{HEAD}import scipy\n    return a * (a @ b) / (a @ a)",
        "helper": f"import scipy\none = scipy.constants.c > 0\n{RIGHT}",
    }
    for name, source in sources.items():
        (inbox / f"{name}.ipynb").write_text(notebook(source + CHECK))
    for row in marked(inbox).values():
        assert row["total"] == "0"
        assert "needs scipy" in row["notes"] and "--trusted" in row["notes"]
    again = marked(inbox, "--trusted", name="again.csv")
    assert {row["total"] for row in again.values()} == {"1"}


@pytest.mark.parametrize("ending", ["ipynb", "py"])
def test_jobs_never_parse_at_the_same_time(inbox, monkeypatch, ending):
    """Python 3.11 raises SystemError, now and then, when two threads do."""
    parse, busy, clashes = ast.parse, threading.Lock(), []

    def watched(*arguments, **options):
        clashes.append(busy.locked())
        with busy:
            time.sleep(0.001 if ending == "ipynb" else 0.05)
            return parse(*arguments, **options)

    needs_its_chapter = Work(True, BY_DOT + CHECK, above=(DOT,))
    files = {"ipynb": notebook(RIGHT + CHECK), "py": needs_its_chapter.download()}
    for name in "ab":
        (inbox / f"{name}.{ending}").write_text(files[ending])
    submission._beyond_numpy.cache_clear()
    monkeypatch.setattr(ast, "parse", watched)
    assert {row["total"] for row in marked(inbox, "--jobs", 2).values()} == {"1"}
    assert clashes and not any(clashes)


def test_a_chapter_counts_its_exercises_cells_and_not_its_lessons(inbox):
    name = "linear_systems.forward_substitute"
    task, (path, cells) = book_tasks()[name], book_exercises()[name]
    (inbox / "other.ipynb").write_bytes(find("conditioning").read_bytes())
    chapter = json.loads(path.read_bytes())
    (inbox / "untouched.ipynb").write_text(json.dumps(chapter))
    chapter["cells"][cells.index]["source"] = task.solution
    (inbox / "solved.ipynb").write_text(json.dumps(chapter))
    for cell in chapter["cells"]:
        del cell["id"]
    (inbox / "no ids.ipynb").write_text(json.dumps(chapter))
    (inbox.parent / "one.toml").write_text(f'[[problem]]\nexercise = "{name}"')
    rows = marked(inbox, "--assignment", inbox.parent / "one.toml")
    totals = {name: row["total"] for name, row in rows.items()}
    assert totals == {"other": "0", "untouched": "0", "solved": "1", "no ids": "1"}
    assert rows["untouched"]["notes"] == "No answer to these problems was found."


def test_a_folder_is_one_student_unless_its_files_say_otherwise(inbox):
    other = 'def align(A, B): pass\ncheck("svd.align", align)'
    files = {
        "ann/1.ipynb": notebook(RIGHT + CHECK),
        "ann/2.ipynb": notebook(other),
        "group/bo.ipynb": notebook(RIGHT + CHECK),
        "group/cy.ipynb": notebook(HEAD + "pass" + CHECK),
    }
    for name, student in [("a", "s1"), ("b", "s2"), ("c", "s2")]:
        cells = [handout.code(other if name == "a" else RIGHT + CHECK)]
        files[f"set/{name}.ipynb"] = handout.notebook(
            cells, matrixbook={"student": student}
        )
    for name, text in files.items():
        (inbox / name).parent.mkdir(exist_ok=True)
        (inbox / name).write_text(text)
    rows = marked(inbox, "--trusted")
    assert {name: (row["id"], row["total"]) for name, row in rows.items()} == {
        "ann": ("", "1"),
        "group/bo.ipynb": ("", "1"),
        "group/cy.ipynb": ("", "0"),
        "set/a.ipynb": ("s1", "0"),
        "set/b.ipynb": ("s2", "1"),
    }


def test_an_assignment_of_the_second_edition_gets_the_marks_that_it_got(tmp_path):
    """0.2.0 set this week, and wrote this gradebook."""
    week = shutil.copytree(course.ROOT / "tests/released/0.2.0-week", tmp_path / "week")
    marked(
        week / "handed-in",
        "--assignment",
        week / "week3.toml",
        "--class",
        week / "class.csv",
    )
    now, then = (
        week.joinpath(n).read_text("utf-8") for n in ("marks.csv", "gradebook.csv")
    )
    assert now == then and ',11,"s001.json"' in now


def test_no_list_of_answers_serves_for_another_seed():
    """An exercise named here needs `unseen` inputs."""
    guessable = []
    for task in book_tasks().values():
        exercise = task.exercise
        pairs = zip(*(judge.inputs_for(task.id, exercise, seed) for seed in (1, 2)))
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
    shutil.copy(course.ROOT / "tests/released/0.2.0-answers.txt", inbox / "second.py")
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
        "second": "1",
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
    chapter = json.loads(book_exercises()[ID][0].read_bytes())
    for cell in chapter["cells"]:
        if f'"{ID}", project_on_line)' in "".join(cell["source"]):
            cell["source"] = HEAD + "return project_on_line_solution(b, a)" + CHECK
    (inbox / "copy.ipynb").write_text(json.dumps(chapter))
    (inbox.parent / "one.toml").write_text(f'[[problem]]\nexercise = "{ID}"')
    assert marked(inbox, "--assignment", inbox.parent / "one.toml")["copy"][ID] == "0"
    assert "NameError" in (inbox.parent / "marks-feedback/copy.txt").read_text("utf-8")
