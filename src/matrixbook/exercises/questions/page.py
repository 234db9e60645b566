"""A question as HTML. Each choice is a fold, so it needs no script."""

import re
from collections.abc import Mapping
from html import escape

from matrixbook.exercises.drills.kit.page import blocks, inline
from matrixbook.exercises.questions import KINDS, Question, Section

# For each chapter of a course, by its folder, the page's name, such as `05-inverses`.
Pages = Mapping[str, str]
SPOKEN = {
    r"\\t?frac(?:(\w)|\{([^{}]*)\})(?:(\w)|\{([^{}]*)\})": r"(\1\2)/(\3\4)",
    r"\^\\top": " transposed ",
    r"\\\|": "‖",
    r"\\\\": ";",
    r"[$`]|\\[ ,;!]|\\(text|math\w+|operatorname|(begin|end)\{\w+\})": " ",
    r"\\([a-zA-Z]+)": r" \1 ",
    r"\{": "(",
    r"\}": ")",
}


def reread(section: Section, pages: Pages) -> str:
    """The address holds from any folder of the site."""
    if section.chapter not in pages:
        return f"Reread {escape(str(section))}, in the full book."
    address = escape(f"../chapters/{pages[section.chapter]}.html#{section.anchor}")
    return f'Reread <a href="{address}">{escape(str(section))}</a>.'


def spoken(text: str) -> str:
    """Browsers leave typeset maths out of a control's name, so write it in a line."""
    for pattern, words in SPOKEN.items():
        text = re.sub(pattern, words, text)
    return " ".join(text.split())


def _fold(name: str, text: str, why: str) -> str:
    summary = f"<span>{inline(text)}</span>"
    if "$" in text:
        summary = (
            f'<span aria-hidden="true">{inline(text)}</span>'
            f'<span class="unseen"> {escape(spoken(text))}</span>'
        )
    return f'<details class="{name}"><summary>{summary}</summary><p>{why}</p></details>'


def markup(question: Question, pages: Pages) -> str:
    folds, right, kind = [], question.written[0], KINDS[question.kind]
    for choice in question.choices().values():
        why = f"<strong>Right.</strong> {inline(choice.why)}"
        if not choice.right:
            link = reread(choice.section, pages)
            why = f"<strong>Not so.</strong> {inline(choice.why)} {link}"
        name = "choice right" if choice.right else "choice"
        folds.append(_fold(name, choice.text, why))
    shown = (
        f"<strong>Answer:</strong> {inline(right.text.removesuffix('.') + '.')} "
        f"{inline(right.why)} {reread(right.section, pages)}"
    )
    return (
        f'<div class="question" id="question-{question.id}" '
        f'data-question="{question.id}" data-kind="{question.kind}">'
        f'<p class="label">Question <span class="name">{kind}</span></p>'
        f'{blocks(question.ask)}<div class="choices">{"".join(folds)}</div>'
        f"{_fold('pass', 'I don’t know', shown)}</div>"
    )
