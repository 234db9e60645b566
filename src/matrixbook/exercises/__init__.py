"""The engines of the exercises, drills and questions in `matrixbook.book`."""

from matrixbook.exercises.checker import Verdict, check, grade
from matrixbook.exercises.drills.kit.notebook import drill
from matrixbook.exercises.questions.notebook import question

__all__ = ["Verdict", "check", "drill", "grade", "question"]
