"""Questions in a notebook: one call sets them, and explains the choices made."""

import re
from collections.abc import Sequence

from matrixbook.exercises.drills.kit.notebook import Sheet, spaced
from matrixbook.exercises.questions import KINDS, Choice, Question, find


def question(name: str, answer: str | Sequence[str] = "") -> Sheet:
    """Set the question `name`, and explain the choice whose letter is `answer`.

    `svd` names all of that chapter's questions, `svd.warm_up` its opening three, and
    `part_1` a checkpoint. For those, give a letter for each, and `?` to pass.
    """
    asked = find(name)
    letters = read_letters(answer)
    blocks = []
    for number, each in enumerate(asked, start=1):
        label = "Question." if len(asked) == 1 else f"Question {number}."
        blocks += [f"**{label} {KINDS[each.kind]}".strip() + "**", listed(each)]
        if letters and len(letters) == len(asked):
            blocks.append(_verdict(each, letters[number - 1]))
    if letters is None or len(letters) != len(asked):
        what = "a letter" if len(asked) == 1 else f"{len(asked)} letters, in order,"
        fault = "" if letters == [] else "**That answer could not be read.** "
        blocks.append(
            f"{fault}Type {what} between the quotes of `answer`, and run the cell. "
            "Type `?` for one that you do not know."
        )
    return Sheet("\n\n".join(blocks))


def read_letters(answer: object) -> list[str] | None:
    """Read `b`, `(B)`, `b, a, ?` or a list of them. None is anything else."""
    if isinstance(answer, list | tuple):
        answer = " ".join(map(str, answer))
    text = re.sub(r"""[\s,;.()\[\]"'‘’“”\u200b]""", "", str(answer or "")).lower()
    return list(text) if re.fullmatch(r"[a-e?]*", text) else None


def listed(asked: Question, shuffle: object = "") -> str:
    choices = asked.choices(shuffle).items()
    lines = (f"- **{letter}.** {choice.text}" for letter, choice in choices)
    return f"{spaced(asked.ask)}\n\n" + "\n".join(lines)


def _reread(choice: Choice) -> str:
    section = choice.section
    return f"Reread [{section}]({section.stem}.ipynb#{section.anchor})."


def _verdict(asked: Question, letter: str) -> str:
    choices = asked.choices()
    if letter == "?":
        ((letter, right),) = (pair for pair in choices.items() if pair[1].right)
        return f"**It is {letter}.** {right.why} {_reread(right)}"
    if not (choice := choices.get(letter)):
        return f"**There is no choice {letter}.**"
    if choice.right:
        return f"**Right, {letter}.** {choice.why}"
    return f"**Not {letter}.** {choice.why} {_reread(choice)}"
