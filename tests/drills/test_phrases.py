"""Answers with names, words and other notations, and wrong ones spelt the same way."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from matrixbook.book import owners
from matrixbook.exercises.drills.kit import (
    Problem,
    any_order,
    ask,
    exact,
    frac,
    sqrt,
    up_to_scale,
)
from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.problem import find, kinds
from tests.drills.harness import typed

THIRDS = ask.number("$R^2$", frac(2, 3))
SEVEN = ask.number("rows", 7)
PAIR = ask.vector("$x$", [2, -1])
TRIPLE = ask.vector("$(x_1, x_2, x_3)$", [-1, 2, 2])
LINE = ask.vector("$(b, m)$", [3, -2])
ROOTS = ask.numbers("Eigenvalues", [1, 2], judge=any_order)
RANGE = ask.numbers("low and high", [1, 5])
DIRECTION = ask.vector("$v$", [2, 1], judge=up_to_scale)
SQUARE = ask.matrix("$A^{-1}$", [[1, 2], [3, 4]], words=["no inverse"])
SINGULAR = ask.matrix("$A^{-1}$", "no inverse", words=["no inverse"])
DIAGONAL = ask.matrix(r"$\Lambda$", [[1, 0], [0, -2]])
SPAN = {"no solution": ["no"]}
INSIDE = ask.vector("$(c_1, c_2)$", [-1, 1], words=SPAN)
OUTSIDE = ask.vector("$(c_1, c_2)$", "no solution", words=SPAN)
SHAPE = ask.shape("$AB$", (4, 2), words=["no product"])
NO_SHAPE = ask.shape("$AB$", "no product", words=["no product"])
YES, NO = (ask.yes_or_no("Invertible", truth) for truth in (True, False))
NAMED = ask.choice("$S$ is", "positive definite", ["positive definite", "indefinite"])


def status(parts, *texts):
    return mark(Problem(question="", given={}, parts=parts, steps=[]), texts).status


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        (SEVEN, "det A = 7", "det A = 8"),
        (SEVEN, "a·b = 3 + 4 = 7", "a·b = 3 + 5 = 8"),
        (SEVEN, "The answer is seven.", "The answer is eight."),
        (SEVEN, "about 7 rows", "about 17 rows"),
        (SEVEN, "“7”", "“-7”"),
        (SEVEN, "\u200b7\ufeff", "1\u200b7"),
        (SEVEN, "root 49", "root 7"),
        (ask.number("n", 1080), "1 080", "1 008"),
        (ask.number("x", sqrt(2) / 2), r"$\frac{\sqrt{2}}{2}$", r"$\frac{2}{\sqrt2}$"),
        (THIRDS, "R² = 0.67", "R² = 0.68"),
        (THIRDS, r"\frac{2}{1+2}", r"\frac{2}{1}+2"),
        (THIRDS, "≈0.67", "≈0.66"),
        (THIRDS, "approx .67", "approx.7"),
        (THIRDS, "6.7e-1", "6.6e-1"),
        (THIRDS, "6.7 × 10⁻¹", "6.7 × 10⁻²"),
        (THIRDS, "0.666...", "0.665..."),
        (THIRDS, "0.67 (2 d.p.)", "0.76 (2 d.p.)"),
        (THIRDS, "2/3 or 0.67", "1/3 or 0.33"),
        (THIRDS, "2/3 (67%)", "0.674 (67%)"),
        (THIRDS, "0.667 = 2/3", "0.67 = 67/100"),
        (THIRDS, "two thirds", "minus two thirds"),
        (THIRDS, "2 out of 3", "3 out of 2"),
        (PAIR, "x2=-1, x1=2", "x2=2, x1=-1"),
        (PAIR, "y = -1 x = 2", "y = 2 x = -1"),
        (PAIR, "(x₂, x₁) = (-1, 2)", "(x₂, x₁) = (2, -1)"),
        (PAIR, "<2, -1>", "<-1, 2>"),
        (PAIR, "2i - j", "2i + j"),
        (PAIR, "[2 -1]'", "[2 1]'"),
        (TRIPLE, "x3=2, x2=2, x1=-1", "x3=-1, x2=2, x1=2"),
        (TRIPLE, "(x1, x2, x3) = (-1, 2, 2)", "(x3, x2, x1) = (-1, 2, 2)"),
        (TRIPLE, "x2 = x3 = 2 and x1 = -1", "x1 = x3 = 2 and x2 = -1"),
        (LINE, "m: -2, b: 3", "m: 3, b: -2"),
        (LINE, "slope = -2, intercept = 3", "slope = 3, intercept = -2"),
        (ROOTS, "λ = 1, λ = 2", "λ = 1, λ = 1"),
        (ROOTS, "2 or 1", "1 or 2 or 3"),
        (ROOTS, "(3 ± 1)/2", "3 ± 1/2"),
        (RANGE, "high = 5, low = 1", "high = 1, low = 5"),
        (RANGE, "3 ± 2", "3 ± 4"),
        (RANGE, "from 1 to 5", "from 5 to 1"),
        (DIRECTION, "any multiple of (4, 2)", "any multiple of (1, 2)"),
        (DIRECTION, "v = t(2, 1)", "v = t(2, -1)"),
        (DIAGONAL, "Λ = diag(1, -2)", "Λ = diag(-2, 1)"),
        (SQUARE, "A⁻¹ = [1 | 2; 3 | 4]", "A⁻¹ = [1 | 3; 2 | 4]"),
        (SQUARE, "1;2,0\r\n3;4", "1;3,0\r\n2;4"),
        (SQUARE, "row 2: 3, 4; row 1: 1, 2", "row 2: 1, 2; row 1: 3, 4"),
        (SQUARE, "col1 = (1, 3), col2 = (2, 4)", "col1 = (1, 2), col2 = (3, 4)"),
        (
            SQUARE,
            r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}",
            r"\begin{bmatrix} 1 & 3 \\ 2 & 4 \end{bmatrix}",
        ),
        (INSIDE, "yes, (-1, 1)", "yes, (1, -1)"),
        (OUTSIDE, "not possible", "yes, (-1, 1)"),
        (SINGULAR, "A is singular (det = 0)", "A^-1 = [1 2; 3 4]"),
        (SHAPE, "AB is 4 x 2", "AB is 2 x 4"),
        (SHAPE, "4 rows, 2 columns", "not possible"),
        (NO_SHAPE, "They can’t be multiplied", "shape = (4, 2)"),
        (YES, "Yes, because det A = 1", "No, because det A = 0"),
        (YES, "it is invertible", "it isn't invertible"),
        (NO, "no it is not", "yes it is"),
        (NAMED, "S is positive definite.", "S is indefinite."),
    ],
)
def test_a_spelling_passes_with_the_right_value_alone(part, right, wrong):
    assert (status([part], right), status([part], wrong)) == ("passed", "failed")


@pytest.mark.parametrize(
    ("part", "texts"),
    [
        (SEVEN, ["7 or 8", "8 or 7", "x = 7 or x = 8", "x = 8, x = 7", "7 and 8"]),
        (SEVEN, ["not 7", "it is not 7", "it isn't 7", "x != 7", "x ≠ 7", "x <= 7"]),
        (SEVEN, ["at least 7", "7 or more", "anything but x = 7", "±7", "> 7"]),
        (SEVEN, ["3 + 5 = 7", "3 + 4 = 8", "7 = 8 = 7", "7:7", "(1, 2)·(3, 4) = 7"]),
        (SEVEN, ["2x = 7", "-x = 7", "x + 1 = 7", "x^2 = 7", "1/x = 7", "√x = 7"]),
        (SEVEN, ["7 thousand", "7 squared", "7i", "7 pi", "7!", "x =", "="]),
        (THIRDS, ["2/3 = 0.76", r"2\frac{1}{3}", "2¹⁄₃", "two and a third"]),
        (PAIR, ["x1=2, x1=-1", "x1=2, x3=-1", "p=2, q=-1", "x1=2 or x2=-1"]),
        (PAIR, ["(2, -1) or (1, 2)", "±(2, -1)", "t(2, -1)", "(x2, x1) = 1(2, -1)"]),
        (LINE, ["a = 3, b = -2"]),
        (SQUARE, ["v1 = (1, 2), v2 = (3, 4)", "[1 2; 3 4] or no inverse"]),
        (SQUARE, [r"\begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix}"]),
        (INSIDE, ["yes", "no, (-1, 1)"]),
        (OUTSIDE, ["no, (-1, 1)", "no, c1 = -1, c2 = 1", "yes, no solution"]),
        (NO_SHAPE, ["no product, 4 x 2", "4 x 2 or no product", "AB ="]),
        (YES, ["yes or no", "yes, no", "yes, or no", "not yes", "yes it is not"]),
        (YES, ["yes, it is singular", "yes, but I am guessing", "yes/no"]),
        (NO, ["no idea", "no, it is invertible", "not sure"]),
        (NAMED, ["not positive definite", "definite (negative)", "pd, so indefinite"]),
    ],
)
def test_a_hedge_or_a_contradiction_is_unreadable(part, texts):
    assert [text for text in texts if status([part], text) != "unreadable"] == []


def test_a_value_may_not_carry_the_name_of_another_box():
    parts = [ask.number("slope", 1), ask.number(r"$\lambda$", 2)]
    assert status(parts, "slope = 1", "lambda = 2") == "passed"
    assert status(parts, "λ = 1", "slope = 2") == "unreadable"


@pytest.mark.parametrize("chapter", owners())
def test_every_box_takes_its_own_label(chapter):
    for kind in kinds(chapter).values():
        problem = kind.problem(2)
        for index, part in enumerate(problem.parts):
            if isinstance(part.answer, str):
                continue
            texts = [typed(each.answer) for each in problem.parts]
            spoilt = np.array(part.answer, dtype=object)
            spoilt[(0,) * spoilt.ndim] += 1 if part.form == "shape" else frac(1, 7)
            for value in (part.answer, exact(spoilt)):
                texts[index] = typed(value)
                expected = mark(problem, texts)
                texts[index] = f"{part.label} = {typed(value)}"
                assert mark(problem, texts) == expected, (kind.name, texts)


def test_free_style_answers_are_nearly_all_read_and_none_is_a_miss():
    lines = Path(__file__).with_name("free_style.txt").read_text("utf-8").splitlines()
    statuses = Counter()
    for line in lines[2:]:
        name, index, text = line.split("|", 2)
        problem = find(name).problem(1)
        texts = [typed(part.answer) for part in problem.parts]
        texts[int(index)] = text.replace("\\n", "\n")
        statuses[verdict := mark(problem, texts).status] += 1
        assert verdict != "failed", line
    assert statuses["passed"] >= 0.95 * statuses.total()
