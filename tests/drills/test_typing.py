"""What a reader may type, and what they are told when it cannot be read."""

import random

import pytest

from matrixbook.exercises import drill
from matrixbook.exercises.drills.kit import Problem, ask, exact, frac, sqrt
from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.page import verdict

VECTOR = ask.vector("v", exact([frac(1, 2), -1]), words=["no solution"])
MATRIX = ask.matrix("A", exact([[1, -2], [3, 4]]))


def number(value):
    return ask.number("x", value)


def marked(part, text):
    problem = Problem(question="", given={}, parts=[part], steps=[])
    return mark(problem, [text]).parts[0]


@pytest.mark.parametrize(
    ("part", "texts"),
    [
        (number(frac(3, 5)), ["3/5", "0.6", ".6", "0,6", "60%", "6/10", "x = 3/5"]),
        (number(frac(5, 7)), ["0.71", "0.714", "0．71", "71%", "71.4%"]),
        (number(-1), ["-1", "−1", "– 1", "(-1)", "-1.0"]),
        (number(1 / sqrt(2)), ["1/sqrt(2)", "√2/2", "sqrt(1/2)", "0.707", "2^-0.5"]),
        (VECTOR, ["(1/2, -1)", "[0.5 -1]", "(0,5; -1)", "1/2 (1, -2)", "0.5\n-1"]),
        (MATRIX, ["[1 -2; 3 4]", "[[1, -2], [3, 4]]", "1 -2\n3 4", "[1 3; -2 4]^T"]),
        (
            ask.vector("v", "no solution", words=["no solution"]),
            ["No solution.", "none"],
        ),
    ],
)
def test_each_way_of_writing_passes(part, texts):
    assert [text for text in texts if marked(part, text).status != "right"] == []


@pytest.mark.parametrize(
    ("part", "text", "status", "words"),
    [
        (number(frac(2, 3)), "0.66", "wrong", "Close"),
        (number(frac(2, 3)), "0.7", "wrong", "Close"),
        (number(frac(5, 7)), "73%", "wrong", "not the answer"),
        (number(2), "-2", "wrong", "sign"),
        (MATRIX, "[1 -2; 3 5]", "wrong", "row 2, column 2"),
        (MATRIX, "[1 0; 0 4]", "wrong", "row 1, column 2"),
        (VECTOR, "(1, 2, 3)", "wrong", "wrong size"),
        (VECTOR, "no solution", "wrong", "not the answer"),
        (number(1), "1,250", "unreadable", "thousands"),
        (number(1), "1/2√3", "unreadable", "fraction bar"),
        (number(1), "1/0", "unreadable", "divides by zero"),
        (number(1), "(1", "unreadable", "brackets"),
        (number(1), "9^9^9", "unreadable", "power"),
        (number(1), "1" * 601, "unreadable", "longer"),
        (number(1), "__import__('os')", "unreadable", "no meaning"),
        (MATRIX, "[1 2; 3]", "unreadable", "same length"),
    ],
)
def test_what_does_not_pass_is_told_why(part, text, status, words):
    result = marked(part, text)
    assert result.status == status and words in result.message


@pytest.mark.parametrize(
    ("texts", "status"),
    [
        (["1", "(2"], "unreadable"),
        (["", "(2"], "unreadable"),
        (["1", "I would have to look that up"], "unreadable"),
        (["5", "(2"], "failed"),
    ],
)
def test_what_cannot_be_read_is_no_miss_unless_another_part_is_wrong(texts, status):
    problem = Problem(question="", given={}, parts=[number(1), number(2)], steps=[])
    marks = mark(problem, texts)
    assert marks.status == status
    assert ("not counted" in marks.message) == (status == "unreadable")


def test_no_text_raises_or_becomes_markup():
    rng = random.Random(0)
    pieces = [*"0123456789,.;()[]/-+^%√ \n$`", "sqrt", "<b>", "e9", "x=", "\\href"]
    pieces += [*"=:±{}<>|²", " or ", "x2=", "diag", "\\frac", "...", "no", "row 1", "j"]
    for _ in range(1000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 9)))
        for part in (number(2), MATRIX, VECTOR):
            assert not set(marked(part, text).message) & set("<\\"), text


def test_the_notebook_and_the_page_give_one_verdict():
    name = "basics.dot_product"
    right = [
        n for n in range(-99, 100) if verdict(name, 1, [str(n)])["status"] == "passed"
    ]
    assert len(right) == 1
    assert "Correct" in repr(drill(name, seed=1, answer=str(right[0])))
    assert "Not yet" in repr(drill(name, seed=1, answer=str(right[0] + 1)))
    unread = repr(drill(name, seed=1, answer="(1"))
    assert "not counted" in unread and "Not yet" not in unread
