"""The lists of chapters in the front page and the instructors' page.

Each stands between `<!-- NAME: made by refresh -->` and `<!-- end -->`.
"""

import re
from pathlib import Path

from matrixbook.commands import Refusal
from matrixbook.notebooks import (
    BLURB,
    builds_on,
    chapters,
    contents,
    listed,
    number_of,
    prose,
    read,
    routes,
)
from matrixbook.site.choose import hours, in_words, runs

REGION = re.compile(r"(?s)(<!-- ([^\n]+): made by refresh -->\n).*?(<!-- end -->)")


def fill(text: str, root: Path) -> str:
    """Rewrite the lists in a page. NAME is a part's caption, or one of `LISTS`."""

    def listing(region: re.Match[str]) -> str:
        name = region[2]
        lines = LISTS[name](root) if name in LISTS else _cards(name, root)
        return "\n".join([region[1], *lines, "", region[3]])

    return REGION.sub(listing, text)


def _title(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")


def _cards(caption: str, root: Path) -> list[str]:
    parts = [part for part in contents(root)["parts"] if part["caption"] == caption]
    if not parts:
        raise Refusal(f"index.md lists {caption!r}, which is no part of _toc.yml")
    lines = []
    for path in (root / file for file in listed(parts)):
        text = prose(read(path))
        if not (blurb := BLURB.search(text)):
            raise Refusal(f"{path.name} needs <!-- blurb: … --> under its title")
        lines.append(f"- [{_title(text)}](chapters/{path.name})")
        lines.append(f"  {' '.join(blurb[1].split())}")
    return lines


def _dependencies(root: Path) -> list[str]:
    paths = chapters(root)
    lines = ["| Chapter | Builds on |", "|---|---|"]
    for number, path in enumerate(paths, start=1):
        needs = [str(paths.index(need) + 1) for need in builds_on(path, paths)]
        link = f"[{number}. {_title(prose(read(path)))}](../chapters/{path.name})"
        lines.append(f"| {link} | {', '.join(needs) or 'none'} |")
    return lines


def _routes(root: Path) -> list[str]:
    def links(paths: list[Path]) -> str:
        return in_words(f"[{number_of(p)}](chapters/{p.name})" for p in paths)

    lines = []
    for route in routes(root):
        stops, then = route["stops"], route["then"]
        core, exercises = hours(stops)
        which = (
            "Every chapter" if stops == chapters(root) else f"Chapters {links(stops)}"
        )
        lines += [
            f"**{route['title']}.** {which}:",
            f"about {core} hours for the cores, and {exercises} more for exercises.",
            f"You will have built {route['built']}.",
        ]
        if then:
            goal = _title(prose(read(then[-1]))).lower()
            more = hours(then)[0]
            lines.append(
                f"For {goal}, add {links(then)}, whose cores take {more} hours."
            )
        lines.append("")
    return lines[:-1]


def _plans(root: Path) -> list[str]:
    def spans(paths: list[Path]) -> list[str]:
        return list(map(str, runs([number_of(path) or 0 for path in paths])))

    lines = [
        "| Plan | Weeks | Chapters | Hours a week | `--without` |",
        "|---" * 5 + "|",
    ]
    for route in routes(root):
        plans = {route["title"]: route["stops"]}
        if then := route["then"]:
            goal = _title(prose(read(then[-1]))).lower()
            plans[f"The same, and {goal}"] = sorted(route["stops"] + then)
        for title, paths in plans.items():
            weekly = [sum(hours([path])) for path in paths]
            rest = ",".join(spans([p for p in chapters(root) if p not in paths]))
            row = [title, str(len(paths)), ", ".join(spans(paths))]
            row += [f"{min(weekly)} to {max(weekly)}", rest and f"`{rest}`"]
            row[-1] = row[-1].replace(" to ", "-")
            lines.append(f"| {' | '.join(row)} |")
    return lines


LISTS = {"dependencies": _dependencies, "routes": _routes, "plans": _plans}
