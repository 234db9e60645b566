"""Divide a worked example into its problem, and steps that appear press by press."""

import re

from markdown_it.tree import SyntaxTreeNode

from matrixbook.site.deck import markup

PRESS = "<!-- press -->"
TASK = re.compile(r"(?:Find|Solve|Compute|Work out|Test|Project|Fit)\b|.*\?$")
GIVEN = re.compile(r"(?:Take|Let|Start|Suppose|Use|Keep|We (?:have|know|want))\b")
WORKED = re.compile(
    r"\$[^$]*\d[^$]*[-+/t] ?[^$]*\d[^$]* = -?\(?\d[^$]*\$|\b(?:[Ss]o|gives?|Then)\b"
)


def _problem_length(sentences: list[str]) -> int:
    """It runs to the task, and on through whatever else is given."""
    tasks = [end for end, text in enumerate(sentences[:4], 1) if TASK.match(text)]
    end = tasks[0] if tasks else 1
    for text in sentences[end:]:
        if not TASK.match(text) and (not GIVEN.match(text) or WORKED.search(text)):
            break
        end += 1
    return end


def _with_press(blocks: list[str]) -> list[str]:
    """Put PRESS where the problem seems to end, in an example that has none."""
    first, *rest = blocks
    sentences = markup.sentences(first)
    end = _problem_length(sentences)
    if not first.startswith("$$") and end < len(sentences):
        return [" ".join(sentences[:end]), PRESS, " ".join(sentences[end:]), *rest]
    # A formula or a table comes with it, unless that is the answer already.
    given = 0
    solved = first.endswith(("give", "gives")) or (
        first.endswith((".", "?")) and TASK.match(sentences[-1])
    )
    if not solved:
        while given < len(rest) and re.match(r"\$\$|\||[a-z]", rest[given]):
            given += 1
    if given and rest[given - 1][0].islower():
        ending, *more = markup.sentences(rest[given - 1])
        rest[given - 1 : given] = [ending, *([" ".join(more)] if more else [])]
    if given == len(rest):
        given = max(0, given - 1)
    elif given and TASK.match((after := markup.sentences(rest[given]))[0]):
        rest[given : given + 1] = [after[0], " ".join(after[1:])]
        given += 1
    return [first, *rest[:given], PRESS, *rest[given:]]


def steps(text: str) -> str:
    """A step is a paragraph, with the formulas and the words that complete it."""
    if PRESS not in text:
        text = "\n\n".join(_with_press(re.split(r"\n\s*\n", text.strip())))
    problem, *answers = text.split(PRESS)
    groups: list[list[SyntaxTreeNode]] = []
    for answer in answers:
        for index, node in enumerate(markup.blocks(answer.strip())):
            words = markup.words(node)
            if not index or (words and not words[0].islower()):
                groups.append([])
            groups[-1].append(node)
    return f'<div class="problem">{markup.html(problem)}</div>' + "".join(
        markup.on_press("".join(map(markup.render, group))) for group in groups
    )
