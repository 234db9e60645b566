"""What every kind of drill must do, on every seed. Select a chapter with `-k`."""

import importlib
import re
from collections import Counter

import numpy as np
import pytest

from matrixbook.book import owners
from matrixbook.exercises import drill
from matrixbook.exercises.drills.kit import Number, equal, exact, frac, free
from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.problem import find, kinds
from matrixbook.notebooks import chapters, drill_call, module_name, read, tags
from tests.drills.harness import SEEDS, problems, typed
from tools.chapters import named_code


def names():
    for chapter in owners():
        try:
            yield from kinds(chapter)
        except Exception:  # its own tests report it, and the other chapters' still run
            yield f"{chapter}.import"


each_kind = pytest.mark.parametrize("name", list(names()))

UGLY_MATHS = {
    r"[-+]\s*[-+]": "two signs in a row: use `signed`, `total` or `bracket`",
    r"\\(cdot|times)\s*-": "a negative factor needs `bracket`",
    r"(?<![\d.}_^])1[a-z]\b": "a coefficient of 1: use `combination`",
    r"(?<![\d.])-0(?![\d.])": "minus zero",
    r"\d\.\d{7}": "a float: use `frac` or `decimal`",
    r"√|array\(|Fraction|\[\[|(?<!\\left)\[-?\d+,? -?\d": "a value needs `tex`",
    r"\{(tex|bracket|signed|total|column|products)\(": "the string needs an f",
}
UGLY_PROSE = {
    r"[\\^_*<>|#\[\]]": "TeX or markup outside $...$ and `...`",
    r"(?<![\w)])-\d": "a negative number belongs in $...$",
    r"(?m)^\s*([-+]|\d+\.) ": "a list: make each item a step",
    r"\bNone\b|\bnan\b": "a missing value",
}


def texts_of(problem):
    yield problem.question
    yield from problem.steps
    for part in problem.parts:
        yield part.label
        yield from part.slips


def faults_of_text(text):
    if re.search(r"[\x00-\x09\x0b-\x1f]", text):
        yield "a control character: the string needs an r"
    pieces = re.split(r"\$\$?", re.sub(r"`[^`]+`", "code", text))
    if len(pieces) % 2 == 0:
        yield "an unclosed $"
    for maths in pieces[1::2]:
        bare = re.sub(r"\\[{}]", "", maths)
        if bare.count("{") != bare.count("}"):
            yield "unbalanced braces"
        yield from (why for ugly, why in UGLY_MATHS.items() if re.search(ugly, maths))
    prose = "maths".join(pieces[::2])
    yield from (why for ugly, why in UGLY_PROSE.items() if re.search(ugly, prose))


def swapped(problem, index, value):
    values = [part.answer for part in problem.parts]
    values[index] = value
    return mark(problem, [typed(value) for value in values])


def spoilt(part, seed):
    """Yield answers of the right form that differ from the model."""
    yield from (word for word in part.words if not _is(part.answer, word))
    if isinstance(part.answer, str) and part.form != "words":
        yield (7, 7) if part.form == "shape" else exact(7)
    elif isinstance(part.answer, tuple):
        yield (*part.answer, 2)
    elif isinstance(part.answer, Number):
        yield part.answer + frac(1, 7)
    elif not isinstance(part.answer, str):
        for step in range(np.size(part.answer)):
            entries = exact(part.answer)
            entries.flat[(seed + step) % entries.size] += frac(1, 7)
            yield entries
        yield exact(part.answer) * 0


def _is(answer, word):
    return isinstance(answer, str) and answer == word


@each_kind
def test_its_own_answer_passes_and_wrong_ones_fail(name):
    for seed, problem in zip(SEEDS, problems(name)):
        marks = mark(problem, [typed(part.answer) for part in problem.parts])
        assert marks.status == "passed", (seed, marks)
        index = seed % len(problem.parts)
        part = problem.parts[index]
        # Where many answers are right, a small change may give another of them.
        verdicts = (swapped(problem, index, v).status for v in spoilt(part, seed))
        assert "failed" in verdicts, f"seed {seed}: {part.label} takes anything"
        assert problem.verify or all(p.judge is not free for p in problem.parts)


@each_kind
def test_slips_are_diagnosed(name):
    with_slips = 0
    for seed, problem in zip(SEEDS, problems(name)):
        with_slips += any(part.slips for part in problem.parts)
        for index, part in enumerate(problem.parts):
            for why, value in part.slips.items():
                assert not equal(value, part.answer)
                marks = swapped(problem, index, value)
                assert marks.status == "failed", (seed, why)
                assert marks.parts[index].message == why, (seed, why, marks)
    assert with_slips >= len(SEEDS) / 2, "most problems should know a usual slip"


@each_kind
def test_problems_vary_and_stay_friendly(name):
    questions = {problem.question for problem in problems(name)}
    assert len(questions) >= 40, f"only {len(questions)} different questions"
    answers = Counter(typed([p.answer for p in q.parts]) for q in problems(name))
    assert max(answers.values()) <= 0.7 * len(SEEDS), (
        "one answer is nearly always right"
    )
    for seed, problem in zip(SEEDS, problems(name)):
        for part in problem.parts:
            if not isinstance(part.answer, str | tuple):
                assert not any(x.slack for x in np.ravel(part.answer)), (
                    seed,
                    "inexact",
                )
                assert not re.search(r"\d{5}", typed(part.answer)), (seed, part.answer)


@each_kind
def test_the_text_is_clean(name):
    seen = set()
    for seed, problem in zip(SEEDS, problems(name)):
        assert problem.steps and problem.parts and problem.given
        assert len({part.label for part in problem.parts}) == len(problem.parts)
        for text in set(texts_of(problem)) - seen:
            assert not list(faults_of_text(text)), f"seed {seed}: {text}"
            seen.add(text)


@each_kind
def test_a_seed_fixes_the_problem_and_the_question_its_data(name):
    first = problems(name)[0]
    assert list(texts_of(find(name).problem(SEEDS[0]))) == list(texts_of(first))
    assert "Step 1" in repr(drill(name, seed=SEEDS[0], show=True))
    data = {}
    for problem in problems(name):
        asked = (problem.question, *(part.label for part in problem.parts))
        given = repr(problem.given)
        assert data.setdefault(asked, given) == given, (
            "`given` holds more than is asked"
        )


@pytest.mark.parametrize("chapter", owners())
def test_each_kind_has_an_oracle(chapter):
    tests = vars(importlib.import_module(f"tests.book.{chapter}.test_drills"))
    tested = {
        getattr(v, "kind", None) for k, v in tests.items() if k.startswith("test")
    }
    assert kinds(chapter) and set(kinds(chapter)) <= tested


@pytest.mark.parametrize("path", chapters(), ids=module_name)
def test_each_kind_is_placed_once_in_its_chapter(path):
    placed = []
    for name, cell in named_code(read(path)):
        if "drill" in tags(cell):
            placed.append(drill_call(cell.source)[0])
        else:
            assert not re.search(r"(?m)^drill\(", cell.source), f"{name} needs its tag"
    assert sorted(placed) == sorted(kinds(module_name(path)))


def test_each_module_belongs_to_a_chapter():
    assert set(owners()) == set(map(module_name, chapters()))


@pytest.mark.parametrize(
    "text",
    [
        "$2 + -3$",
        r"$2 \cdot -3$",
        "$1x + y$",
        "$x",
        r"\frac12",
        "$\frac12$",
        "<b>",
        "-3",
    ],
)
def test_ugly_text_is_noticed(text):
    assert list(faults_of_text(text))
