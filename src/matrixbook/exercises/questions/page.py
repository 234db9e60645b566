"""A question as HTML. Each choice is a fold, so it needs no script."""

from collections.abc import Mapping
from html import escape

from matrixbook.exercises.drills.kit.page import blocks, inline
from matrixbook.exercises.questions import KINDS, Question, Section

# For each chapter of a course, by its folder, the page's name, such as `05-inverses`.
Pages = Mapping[str, str]


def reread(section: Section, pages: Pages) -> str:
    """The address holds from any folder of the site."""
    if section.chapter not in pages:
        return f"Reread {escape(str(section))}, in the full book."
    address = escape(f"../chapters/{pages[section.chapter]}.html#{section.anchor}")
    return f'Reread <a href="{address}">{escape(str(section))}</a>.'


def _fold(name: str, summary: str, why: str) -> str:
    return f'<details class="{name}"><summary>{summary}</summary><p>{why}</p></details>'


def markup(question: Question, pages: Pages) -> str:
    folds, right, kind = [], question.written[0], KINDS[question.kind]
    for choice in question.choices().values():
        why = f"<strong>Right.</strong> {inline(choice.why)}"
        if not choice.right:
            link = reread(choice.section, pages)
            why = f"<strong>Not so.</strong> {inline(choice.why)} {link}"
        text = f"<span>{inline(choice.text)}</span>"
        folds.append(_fold("choice right" if choice.right else "choice", text, why))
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
