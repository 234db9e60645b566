"""What every kind of drill must do, on every seed. Select a chapter with `-k`."""

import importlib
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from matrixbook.book import owners
from matrixbook.exercises import drill
from matrixbook.exercises.drills.kit import (
    equal,
    exact,
    frac,
    free,
    up_to_scale,
    up_to_sign,
)
from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.problem import find, kinds
from matrixbook.notebooks import chapters, drill_call, module_name, read, tags
from tests.drills.harness import SEEDS, problems_of, typed
from tools.chapters import named_code


def names():
    for chapter in owners():
        try:
            yield from kinds(chapter)
        except Exception:  # its own tests report it, and the other chapters' still run
            yield f"{chapter}.import"


@pytest.fixture(scope="module", params=list(names()))
def name(request):
    return request.param


@pytest.fixture(scope="module")
def problems(name, request):
    return problems_of(name, request)


SEVENTH = frac(1, 7)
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


def chapter_tests(chapter):
    return vars(importlib.import_module(f"tests.book.{chapter}.test_drills"))


def referee_of(name):
    found = chapter_tests(name.partition(".")[0]).values()
    return next((f for f in found if getattr(f, "referees", None) == name), None)


def swapped(problem, index, text, seed):
    """Mark the model answer with one part replaced."""
    texts = [""] * len(problem.parts)
    texts[index] = text
    # A part that is wrong alone fails the whole. Every tenth seed makes sure of that.
    if seed % 10 and (marks := mark(problem, texts)).status != "unstarted":
        return marks
    return mark(problem, [t or typed(p.answer) for t, p in zip(texts, problem.parts)])


def spoilt(part, seed):
    """Return answers of the part's form that differ from the model, by their text."""
    answer, values = part.answer, list(part.words)
    if isinstance(answer, str):
        if part.form != "words":
            values.append((7, 7) if part.form == "shape" else exact(7))
    elif isinstance(answer, tuple):
        values += [(*answer, 2), answer[1:], answer[::-1]]
        values += [(*answer[:i], n + 1, *answer[i + 1 :]) for i, n in enumerate(answer)]
    else:
        answer = np.array(answer, dtype=object)
        for place in np.ndindex(answer.shape):
            values.append(answer.copy())
            values[-1][place] += SEVENTH
        # Changes to the whole take turns from seed to seed.
        whole = [lambda x: 0 * x, lambda x: -x, lambda x: 2 * x]
        if answer.ndim:
            whole.append(lambda x: x[::-1])
        if part.form == "matrix" and answer.shape[0] == answer.shape[1]:
            whole.append(np.transpose)
        if part.form in ("numbers", "vectors") and len(answer) > 1:
            whole.append(lambda x: x[1:])
        values.append(whole[seed % len(whole)](answer))
    texts = {typed(value): value for value in values}
    texts.pop(typed(part.answer), None)
    return texts


def misjudged(problem, seed, referee):
    """Yield the spoilt answers that are marked otherwise than they deserve."""
    model = [part.answer for part in problem.parts]
    for index, part in enumerate(problem.parts):
        values = spoilt(part, seed)
        assert values, f"nothing spoils {part.label}"
        for text, value in values.items():
            marks = swapped(problem, index, text, seed)
            assert marks.parts[index].status != "unreadable", (seed, text, marks)
            answer = [*model[:index], value, *model[index + 1 :]]
            right = referee and referee(problem, answer)
            if marks.status != ("passed" if right else "failed"):
                yield f"{part.label} = {text} {marks.status}"


def test_its_own_answer_passes_and_wrong_ones_fail(name, problems):
    referee = referee_of(name)
    for seed, problem in zip(SEEDS, problems):
        model = [part.answer for part in problem.parts]
        marks = mark(problem, [typed(value) for value in model])
        assert marks.status == "passed", (seed, marks)
        assert referee is None or referee(problem, model), seed
        assert not list(misjudged(problem, seed, referee)), (seed, problem.question)
        assert problem.verify or all(p.judge is not free for p in problem.parts)


@pytest.mark.parametrize(
    ("kind", "index", "lax"),
    [
        ("eigendecomposition.many_steps", 0, lambda u, v: equal(u[1:], v[1:])),
        ("eigendecomposition.many_steps", 0, up_to_sign),
        ("eigendecomposition.which_vector", 1, lambda x, y: abs(x - y) < 1),
        ("eigendecomposition.eigenvector", 0, lambda u, v: u[0] * v[1] == u[1] * v[0]),
        ("pca.first_component", 1, up_to_scale),
    ],
)
def test_a_lax_judge_is_noticed(kind, index, lax):
    faults = []
    for seed in SEEDS[:12]:
        problem = find(kind).problem(seed)
        problem.parts[index] = replace(problem.parts[index], judge=lax)
        faults += misjudged(problem, seed, referee_of(kind))
    assert faults and all(fault.endswith("passed") for fault in faults)


def test_slips_are_diagnosed(problems):
    with_slips = 0
    for seed, problem in zip(SEEDS, problems):
        with_slips += any(part.slips for part in problem.parts)
        for index, part in enumerate(problem.parts):
            for why, value in part.slips.items():
                assert not equal(value, part.answer)
                marks = swapped(problem, index, typed(value), seed)
                assert marks.status == "failed", (seed, why)
                assert marks.parts[index].message == why, (seed, why, marks)
    assert with_slips >= len(SEEDS) / 2, "most problems should know a usual slip"


def test_problems_vary_and_stay_friendly(problems):
    questions = {problem.question for problem in problems}
    assert len(questions) >= 40, f"only {len(questions)} different questions"
    answers = Counter(typed([p.answer for p in q.parts]) for q in problems)
    assert max(answers.values()) <= 0.7 * len(SEEDS), (
        "one answer is nearly always right"
    )
    for seed, problem in zip(SEEDS, problems):
        for part in problem.parts:
            if not isinstance(part.answer, str | tuple):
                assert not any(x.slack for x in np.ravel(part.answer)), (
                    seed,
                    "inexact",
                )
                assert not re.search(r"\d{5}", typed(part.answer)), (seed, part.answer)


def test_the_text_is_clean(problems):
    seen = set()
    for seed, problem in zip(SEEDS, problems):
        assert problem.steps and problem.parts and problem.given
        assert len({part.label for part in problem.parts}) == len(problem.parts)
        for text in set(texts_of(problem)) - seen:
            assert not list(faults_of_text(text)), f"seed {seed}: {text}"
            seen.add(text)


def test_a_seed_fixes_the_problem_and_the_question_its_data(name, problems):
    first = problems[0]
    assert list(texts_of(find(name).problem(SEEDS[0]))) == list(texts_of(first))
    assert "Step 1" in repr(drill(name, seed=SEEDS[0], show=True))
    data = {}
    for problem in problems:
        asked = (problem.question, *(part.label for part in problem.parts))
        given = repr(problem.given)
        assert data.setdefault(asked, given) == given, (
            "`given` holds more than is asked"
        )


@pytest.mark.parametrize("chapter", owners())
def test_each_kind_has_an_oracle(chapter):
    tests = chapter_tests(chapter)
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
