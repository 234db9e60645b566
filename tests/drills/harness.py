"""What the drills' tests share: problems, typing an answer, oracles and referees."""

import inspect
import os
import pickle
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import sympy

from matrixbook.exercises.drills.kit import Number
from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.problem import find

SEEDS = range(1, 201)
TRUTHS = (bool, np.bool_, sympy.logic.boolalg.BooleanAtom)


def problems_of(name, request):
    """A problem for each seed. Reading them back costs far less than making them."""
    folder = request.getfixturevalue("tmp_path_factory").getbasetemp()
    if hasattr(request.config, "workerinput"):
        folder = folder.parent  # which the workers of this run share
    path = folder / f"{name}.pickle"
    if path.exists():
        return pickle.loads(path.read_bytes())
    kind = find(name)
    problems = [kind.problem(seed) for seed in SEEDS]
    # A `verify` is a closure, which cannot be stored.
    if not any(problem.verify for problem in problems):
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(pickle.dumps(problems))
        with suppress(PermissionError):  # on Windows, while another worker reads it
            draft.replace(path)
    return problems


def to_sympy(value):
    """Exact numbers become SymPy's, and vectors its columns. The rest is kept."""
    if isinstance(value, Number):
        if value.is_integer:
            return sympy.Integer(int(value))
        return sympy.Add(*(c * sympy.sqrt(r) for r, c in value.terms.items()))
    if isinstance(value, np.ndarray):
        entries = [to_sympy(entry) for entry in value.flat]
        return sympy.Matrix(len(value), value.size // len(value), entries)
    if isinstance(value, list):
        return [to_sympy(item) for item in value]
    if isinstance(value, dict):
        return {key: to_sympy(item) for key, item in value.items()}
    if isinstance(value, int | Fraction | np.integer) and not isinstance(value, bool):
        return sympy.Rational(value)
    return value


def typed(value):
    """Write a value as a reader might."""
    if isinstance(value, Number):
        return repr(value)
    if isinstance(value, TRUTHS):
        return "yes" if value else "no"
    if isinstance(value, sympy.MatrixBase | np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"({', '.join(typed(one(item)) for item in value)})"
    if isinstance(value, sympy.Rational):
        return str(Fraction(value.p, value.q))  # SymPy's printer is slow
    if isinstance(value, float):
        # Ten places leave room for a floating-point solver's own rounding.
        return f"{value:.10f}"
    return str(value)


def one(item):
    return item[0] if isinstance(item, list) and len(item) == 1 else item


@dataclass
class Wrong:
    """An answer that an oracle expects to be refused."""

    answer: object


def oracle(name):
    """Turn a solver into the test of a kind.

    The solver gets the problem's `given`, by name, and sees nothing else. It returns
    the answer, as a tuple if there are several parts, or yields many answers.
    """

    def decorate(solve):
        def test(request):
            for seed, problem in zip(SEEDS, problems_of(name, request)):
                result = solve(**to_sympy(dict(problem.given)))
                answers = list(result) if inspect.isgenerator(result) else [result]
                assert not all(isinstance(a, Wrong) for a in answers), "no right answer"
                for answer in answers:
                    _try(problem, answer, f"seed {seed}: {problem.question}")

        test.kind = name
        return test

    return decorate


def _try(problem, answer, where):
    wrong = isinstance(answer, Wrong)
    values = answer.answer if wrong else answer
    texts = [typed(v) for v in (values if len(problem.parts) > 1 else [values])]
    marks = mark(problem, texts)
    readable = all(each.status != "unreadable" for each in marks.parts)
    assert readable and marks.status == ("failed" if wrong else "passed"), (
        f"{where}\ntyped {texts}\nmodel {[p.answer for p in problem.parts]}\n{marks}"
    )


def referee(name):
    """Name a function as the one that tells which answers to a kind are right.

    A kind with many right answers needs one. It gets each part's value in order, and
    then the problem's `given` by name, with arrays of floats for exact numbers.
    """

    def decorate(is_right):
        def decide(problem, values):
            given = {key: _floats(value) for key, value in problem.given.items()}
            return bool(is_right(*map(_floats, values), **given))

        decide.referees = name
        return decide

    return decorate


def _floats(value):
    return value if isinstance(value, str) else np.array(value, dtype=float)


def near(a, b):
    return np.shape(a) == np.shape(b) and np.abs(a - b).max() < 1e-8


def is_basis(rows, columns):
    """Whether `rows` are independent, and span what `columns` do."""
    ranks = {
        np.linalg.matrix_rank(M, tol=1e-8)
        for M in (rows, columns, np.vstack([rows, columns.T]))
    }
    return ranks == {len(rows)}


def is_eigenvector(v, A, value):
    return v.any() and near(A @ v, value * v)
