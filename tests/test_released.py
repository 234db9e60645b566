"""Ids, names and numbers that readers and instructors have stored never change."""

import hashlib

import pytest

from matrixbook.course import ROOT
from matrixbook.exercises.checker import find as find_exercise
from matrixbook.exercises.drills.kit.problem import find as find_drill

RELEASED = ROOT / "tests/released"
# An assignment's seeds have 256 bits.
SEEDS = (1, 2, 3, 2**255 + 7)
DRILLS = [line.split() for line in (RELEASED / "drills.txt").read_text().splitlines()]


def digest(name, seed):
    problem = find_drill(name).problem(seed)
    texts = [problem.question, *(p.write(p.answer) for p in problem.parts)]
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:10]


def test_every_exercise_keeps_its_id():
    ids = (RELEASED / "exercise-ids.txt").read_text().split()
    assert ids and [name for name in ids if not find_exercise(name)] == []


@pytest.mark.parametrize("pinned", DRILLS, ids=lambda pinned: pinned[0])
def test_a_drill_keeps_its_name_and_each_seed_its_problem(pinned):
    name, *digests = pinned
    assert [digest(name, seed) for seed in SEEDS] == digests
