"""Interactive figures: plain HTML, SVG and JavaScript, with a still picture behind.

Each is a script NAME.js and a poster NAME.png, in its chapter's folder of `book/`.
A notebook stores a figure without its scripts, so that editing them changes no
notebook. Running the cell adds them, and so does the site.
"""

import base64
import html
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from matrixbook import book

FOLDER = Path(__file__).parent
STILL = re.compile(r'(?s)(<figure [^>]*data-explorable="(\w+)">.*?)(?=</figure>)')
SCRIPTS = re.compile(r"(?s)<style data-explorable>.*?</script>\n(?=</figure>)")
# Every chapter's page carries the runtime, so it goes without comments or indentation.
ASIDES = re.compile(r"(?m)^ *//.*\n|^ +")


@dataclass(frozen=True, repr=False)
class Explorable:
    """A figure that a notebook displays as HTML."""

    name: str
    markup: str

    def __repr__(self) -> str:
        return f"<interactive figure: {self.name}>"

    def _repr_html_(self) -> str:
        return with_scripts(self.markup)


def explorable(
    name: str, *, caption: str, alt: str, answer: str = "", **data: Any
) -> Explorable:
    """Return the interactive figure `name`, handing it `data` rounded to six decimals.

    `caption` sets the challenge, `answer` is folded under it, and `alt` describes the
    picture. All are plain text.
    """
    payload = json.dumps(_plain(data), separators=(",", ":"), allow_nan=False)
    payload = payload.replace("<", "\\u003c")
    # A figure has no poster until `tools.posters` has seen it drawn once.
    poster = script(name).with_suffix(".png")
    pixels = base64.b64encode(poster.read_bytes()).decode() if poster.exists() else ""
    fold = f"<details><summary>Answer</summary>{html.escape(answer)}</details>"
    return Explorable(
        name,
        f'<figure class="explorable" data-explorable="{name}">\n'
        f"<figcaption><strong>Try it.</strong> {html.escape(caption)}"
        f"{fold if answer else ''}</figcaption>\n"
        f'<img class="poster" width="640" alt="{html.escape(alt)}" '
        f'src="data:image/png;base64,{pixels}">\n'
        f'<script type="application/json">{payload}</script>\n</figure>',
    )


def with_scripts(page: str) -> str:
    """Bring to life every stored figure in some HTML, with one copy of the runtime."""
    page = without_scripts(page)
    figures = list(STILL.finditer(page))
    if not figures:
        return page
    names = [figure[2] for figure in figures]
    runtime = ASIDES.sub("", "".join(map(_read, sorted(FOLDER.glob("_*.js")))))
    scripts = "".join(f'if (which === "{n}") {{\n{_read(script(n))}}}\n' for n in names)
    end = figures[-1].end()
    return (
        f"{page[:end]}<style data-explorable>{_read(FOLDER / '_style.css')}</style>\n"
        "<script>(() => {\n"
        "const last = document.currentScript.parentElement;\n"
        f"const others = {json.dumps(names[:-1])}.map((name) => "
        "document.querySelector(`[data-explorable=${name}]`));\n"
        "for (const figure of [...others, last]) {\n"
        "const which = figure.dataset.explorable;\n"
        "const data = (figure.data = "
        'JSON.parse(figure.querySelector("script").textContent));\n'
        f"{runtime}{scripts}}}}})();</script>\n{page[end:]}"
    )


def without_scripts(page: str) -> str:
    """Leave of every figure only what a notebook stores: poster, caption and data."""
    return SCRIPTS.sub("", page)


def script(name: str) -> Path:
    for path in book.FOLDER.glob(f"*/{name}.js"):
        return path
    raise ValueError(f"no chapter's folder in {book.FOLDER} holds {name}.js")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    array = np.asarray(value)
    # The last digits, and the sign of a zero, vary from one processor to the next.
    return (array.round(6) + 0.0 if array.dtype.kind == "f" else array).tolist()
