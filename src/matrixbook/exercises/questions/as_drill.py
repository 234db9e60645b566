"""A question in an assignment: a drill whose seed orders the choices."""

from matrixbook.exercises.drills.kit import Dice, Problem, ask
from matrixbook.exercises.drills.kit.problem import Kind
from matrixbook.exercises.questions import KINDS, Question
from matrixbook.exercises.questions.notebook import listed


def as_drill(question: Question) -> Kind:
    def make(dice: Dice) -> Problem:
        shuffle = dice.integer(0, 9999)
        choices = question.choices(shuffle)
        (right,) = (letter for letter, choice in choices.items() if choice.right)
        slips = {f"{c.why} Reread {c.section}.": k for k, c in choices.items()}
        words = {k: (f"({k})", f"{k})", choice.text) for k, choice in choices.items()}
        return Problem(
            question=listed(question, shuffle),
            given={},
            parts=[ask.choice("Your choice", right, words, slips=slips)],
            steps=[choices[right].why],
        )

    return Kind(question.id, KINDS[question.kind] or "Question", make)
