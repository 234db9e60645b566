"""A question in a notebook, and in an assignment."""

import csv
import json
import subprocess
import sys

import pytest

from matrixbook.cli import main
from matrixbook.course import ROOT
from matrixbook.exercises import question
from matrixbook.exercises.questions import find

NAME = "inverses.slide_column"
(ASKED,) = find(NAME)
(RIGHT,) = (letter for letter, choice in ASKED.choices().items() if choice.right)


def test_an_unanswered_question_gives_nothing_away():
    text = question(NAME).text
    assert all(c.text in text and c.why not in text for c in ASKED.written)


@pytest.mark.parametrize("form", ["{}", " ({}) ", "{}.", "“{}”"])
def test_each_choice_gets_its_own_explanation_and_a_miss_its_section(form):
    for letter, choice in ASKED.choices().items():
        text = question(NAME, form.format(letter.upper())).text
        assert [c for c in ASKED.written if c.why in text] == [choice]
        assert ("**Right" in text) == choice.right
        assert ("05-inverses.ipynb#The-determinant" in text) != choice.right


@pytest.mark.parametrize("answer", ["ab", "a or b", "the first", 2, "e", ["a", "b"]])
def test_an_answer_that_is_no_choice_is_not_judged(answer):
    text = question(NAME, answer).text
    assert "could not be read" in text or "no choice e" in text
    assert not any(choice.why in text for choice in ASKED.written)


@pytest.mark.parametrize(
    ("name", "count"), [("svd.warm_up", 3), ("linear-systems", 10), ("part_3", 12)]
)
def test_a_group_takes_a_letter_for_each(name, count):
    right = [k for q in find(name) for k, c in q.choices().items() if c.right]
    assert len(right) >= count
    assert question(name, ", ".join(right)).text.count("**Right") == len(right)
    text = question(name, ["?", *right[1:]]).text
    assert text.count("Reread") == 1 and f"**It is {right[0]}.**" in text


def test_an_unknown_name_is_refused():
    for name in ("svd.nothing", "part_9", "../svd", "", None):
        with pytest.raises(ValueError, match="No question is called"):
            question(name)


def test_questions_need_only_numpy():
    code = "from matrixbook.exercises import question; import sys; question('part_1')"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"]
    )
    assert not {b"scipy", b"matplotlib", b"yaml"} & set(loaded.split())


def test_released_questions_keep_their_ids():
    for name in (ROOT / "tests/released/question-ids.txt").read_text().split():
        assert [q.id for q in find(name)] == [name]


def test_an_assignment_shuffles_for_each_student_and_marks_their_own_letter(tmp_path):
    week, names = tmp_path / "week.toml", tmp_path / "class.csv"
    week.write_text(f'[[problem]]\nquestion = "{NAME}"\npoints = 2\n')
    week.with_suffix(".secret").write_text("a secret of enough characters")
    names.write_text("id,name\n" + "".join(f"s{n},Student {n}\n" for n in range(4)))
    main(["assign", str(week), str(names), "--paper"])
    letters, folder = set(), tmp_path / "week/students"
    for number, path in enumerate(sorted(folder.iterdir())):
        notebook = json.loads(path.read_bytes())
        asked, typed = notebook["cells"][2:4]
        chosen = ASKED.written[number]
        assert chosen.why not in path.read_text("utf-8")
        letter = asked["source"].partition(f".** {chosen.text}")[0][-1]
        letters.add(asked["source"].partition(f".** {ASKED.written[0].text}")[0][-1])
        typed["source"] = typed["source"].replace('""', f'"({letter.upper()})"')
        path.write_text(json.dumps(notebook))
    assert len(letters) > 1
    marks = tmp_path / "marks.csv"
    options = ["--assignment", week, "--class", names, "-o", marks, "--trusted"]
    main(["mark", str(folder), *map(str, options)])
    rows = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
    assert [row[NAME] for row in rows] == ["2", "0", "0", "0"]
    feedback = sorted(tmp_path.glob("marks-feedback/*.txt"))[1].read_text("utf-8")
    assert ASKED.written[1].why in feedback and ASKED.section.heading in feedback
    papers = (tmp_path / "week/instructor/papers.html").read_text("utf-8")
    assert papers.count("<li><strong>d.</strong>") == 4
