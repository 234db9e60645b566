"""Markdown as an HTML page that needs no network. Any HTML in it stays text."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

Formula = Callable[[str, bool], str]  # from TeX, and whether it is displayed, to HTML
STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.5 sans-serif; max-width: 46rem; margin: auto; padding: 1rem }
h1 { font-size: 1.5rem } h2 { font-size: 1.15rem; margin-top: 2rem }
pre, math[display=block], table { display: block; overflow-x: auto; overflow-y: hidden }
code { overflow-wrap: anywhere } li { margin: .3rem 0 }
math { font-size: 1.05em; font-family: "Cambria Math", "STIX Two Math",
  "Latin Modern Math", "Noto Sans Math", "DejaVu Math TeX Gyre", math }
math[display=block] { display: block math; padding: .3em 0 }
mtd[columnalign=right] { text-align: right; text-align: -webkit-right }
mtd[columnalign=left] { text-align: left; text-align: -webkit-left }
mtable[columnspacing] mtd { padding-inline: 0 }
table { border-collapse: collapse }
td, th { padding: .25rem .5rem; border-bottom: 1px solid #8886 }
summary { cursor: pointer; margin: .5rem 0 }
""" + "".join(
    f'mtable[columnlines^="{"none " * n}solid"] mtd:nth-child({n + 1}) '
    "{ border-right: 1px solid }\n"
    for n in range(6)
)
# What the converter would print as letters, or space or stretch badly.
RESPELT = {
    r"\{aligned\}": "{align*}",
    r"(?<=\\\\)\[[\d.]+(pt|em|ex)\]": "",
    r"(?<!\\left)(?<!\\right)\\[lr]Vert": r"\\| ",
    r"(\\(log|ln|exp|det|cos|sin|max|min)) (?=[\w\\])": r"\1\\,",
}


@cache
def mathml(tex: str, displayed: bool) -> str:
    """Browsers typeset this themselves, so a class's feedback needs no script."""
    from latex2mathml.converter import convert

    known = tex
    for pattern, plainer in RESPELT.items():
        known = re.sub(pattern, plainer, known)
    try:
        return convert(known, display="block" if displayed else "inline")
    except Exception:  # The instructor's own TeX may be beyond it.
        return as_code(tex, displayed)


def as_code(tex: str, displayed: bool) -> str:
    return f"<code>{escape(tex)}</code>"


def render(markdown: str, formula: Formula = mathml) -> str:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .use(
            dollarmath_plugin,
            renderer=lambda tex, options: formula(tex, options["display_mode"]),
            double_inline=True,
        )
    )
    return str(parser.render(markdown))


def page(title: str, body: str, style: str = STYLE) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style><body>{body}</body></html>"
    )
