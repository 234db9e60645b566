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
    prose,
    read,
)

REGION = re.compile(r"(?s)(<!-- ([^\n]+): made by refresh -->\n).*?(<!-- end -->)")


def fill(text: str, root: Path) -> str:
    """Rewrite the lists in a page. NAME is a part's caption, or `dependencies`."""

    def listing(region: re.Match[str]) -> str:
        name = region[2]
        lines = _dependencies(root) if name == "dependencies" else _cards(name, root)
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
