"""The engines of the exercises and the drills, which are in `matrixbook.book`."""

from matrixbook.exercises.checker import Verdict, check, grade
from matrixbook.exercises.drills.kit.notebook import drill

__all__ = ["Verdict", "check", "drill", "grade"]
