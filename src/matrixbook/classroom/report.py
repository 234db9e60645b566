"""One page on what the class got wrong. It names no student, so it can be shown."""

import re
from collections import Counter
from html import escape
from pathlib import Path
from typing import get_args
from urllib.parse import quote

from matrixbook import notebooks
from matrixbook.classroom.assignment import Assignment, Item
from matrixbook.classroom.gradebook import Row, Status
from matrixbook.classroom.sections import problem_section
from matrixbook.classroom.typeset import page, render
from matrixbook.exercises.questions import Section


def report(rows: list[Row], assignment: Assignment) -> str:
    rows = [row for row in rows if row.student] or rows
    came = [row for row in rows if row.work or row.corrected]
    problems = list(enumerate(assignment.problems, start=1))
    counts = {p.id: Counter(row.status(p) for row in came) for _, p in problems}

    def share(problem: Item) -> float:
        """Of those who have a mark for it."""
        marked = len(came) - counts[problem.id]["not marked"]
        return counts[problem.id]["right"] / marked if marked else 2

    problems.sort(key=lambda pair: share(pair[1]))
    statuses = [s for s in get_args(Status) if any(c[s] for c in counts.values())]
    table = [
        f"| Problem | Share right | {' | '.join(s.capitalize() for s in statuses)} |",
        "|---|--:|" + "--:|" * len(statuses),
    ]
    blocks, sections = [], {}
    for number, problem in problems:
        title = f"{number}. {problem.title}"
        right = f"{share(problem):.0%}" if share(problem) <= 1 else ""
        numbers = " | ".join(str(counts[problem.id][status]) for status in statuses)
        cell = title.replace("|", r"\|")
        table.append(f"| {cell} | {right} | {numbers} |")
        if share(problem) >= 1:
            continue
        blocks.append(f"## {title}\n\n`{problem.id}`: {right} right.")
        if section := problem_section(problem, assignment):
            address = sections[section] = _address(section, assignment)
            blocks.append(f"Teach again: [{section}](<{address}>).")
        blocks.append(
            _diagnoses([r for r in came if r.status(problem) != "right"], problem)
        )
    opening = (
        f"# {assignment.title}: what the class got wrong\n\n"
        f"There was work from {len(came)} of {len(rows)}. The worst problem is first."
    )
    body = render("\n\n".join([opening, "\n".join(table), *blocks]))
    if sections and not assignment.site:
        body += "<h2>The sections, without their code and figures</h2>"
        body += "".join(_quoted(*pair) for pair in sections.items())
    return page(assignment.title, body)


def _diagnoses(rows: list[Row], problem: Item) -> str:
    """Two that differ only in a student's own numbers are one mistake."""
    alike: dict[str, list[str]] = {}
    for row in rows:
        for why in row.result(problem).diagnoses:
            label, _, rest = why.rpartition(": ")
            key = label + re.sub(r"(?<![_\d])-?\d+", "", rest)
            alike.setdefault(key, []).append(why)
    lines = sorted(alike.values(), key=len, reverse=True)
    return "\n".join(f"- **{len(each)} ×** {each[0]}" for each in lines)


def _address(section: Section, assignment: Assignment) -> str:
    if not (site := assignment.site):
        return f"#{section.stem}-{quote(section.anchor)}"
    if "://" not in site:
        site = Path(assignment.path.parent, site).expanduser().resolve().as_uri()
    site = site.removesuffix("index.html").rstrip("/")
    return f"{site}/chapters/{section.stem}.html#{quote(section.anchor)}"


def _quoted(section: Section, address: str) -> str:
    prose = notebooks.prose(notebooks.read(notebooks.find(section.chapter)))
    after = re.split(rf"(?m)^#+ {re.escape(section.heading)}$", prose)[-1]
    text = notebooks.unlinked(re.split(r"(?m)^#{2,3} ", after)[0])
    html = render(re.sub(r"</?(details|summary)>|<!--.*?-->", "", text))
    # A browser opens the fold when a link leads inside it.
    return (
        f"<details><summary>{escape(str(section))}</summary>"
        f'<div id="{escape(address[1:])}">{html}</div></details>'
    )
