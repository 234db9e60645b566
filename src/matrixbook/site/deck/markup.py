"""A notebook's Markdown and code as HTML, with the maths marked for MathJax."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

DISPLAYED = ("math_block", "math_block_label", "amsmath")
PAGE_LINK = re.compile(r'(?s)<a href="(?!https?:)[^>]*>(.*?)</a>')
PUNCTUATED = re.compile(r'<span class="math">[^<]*</span>[.,;:?!)]+')


def _formula(renderer: Any, tokens: Any, index: int, *rest: Any) -> str:
    token = tokens[index]
    if token.type == "math_inline":
        return rf'<span class="math">\({escape(token.content)}\)</span>'
    tag = "div" if token.type in DISPLAYED else "span"
    return rf'<{tag} class="math">\[{escape(token.content)}\]</{tag}>'


MARKDOWN = MarkdownIt().enable("table").use(amsmath_plugin)
MARKDOWN.use(dollarmath_plugin, double_inline=True)
for _rule in ("math_inline", "math_inline_double", *DISPLAYED):
    MARKDOWN.add_render_rule(_rule, _formula)


def _finish(html: str) -> str:
    # A deck travels without the book's pages. And no line may start with a comma.
    html = PAGE_LINK.sub(r"\1", html)
    return PUNCTUATED.sub(r'<span class="tied">\g<0></span>', html)


def blocks(text: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(MARKDOWN.parse(text)).children


def render(node: SyntaxTreeNode) -> str:
    return _finish(MARKDOWN.renderer.render(node.to_tokens(), MARKDOWN.options, {}))


def inline(text: str) -> str:
    return _finish(MARKDOWN.renderInline(text))


def html(text: str) -> str:
    return "".join(map(render, blocks(text)))


def paragraph(text: str) -> str:
    return f"<p>{inline(text)}</p>" if text else ""


def on_press(content: str) -> str:
    return f'<div class="fragment">{content}</div>'


def words(node: SyntaxTreeNode | None) -> str:
    """The Markdown of a paragraph or a heading."""
    is_text = node is not None and node.type in ("paragraph", "heading")
    return node.children[0].content if node and is_text else ""


def sentences(text: str) -> list[str]:
    """Cut after each full stop that is outside maths, code, emphasis and brackets."""
    found = [""]
    for piece in re.split(r"(?<=[.?!])\s+(?=[A-Z(`$*\[])", text):
        last = found[-1]
        unclosed = last.count("(") > last.count(")") or any(
            last.count(mark) % 2 for mark in ("$", "`", "**")
        )
        if unclosed or not last:
            found[-1] = f"{last} {piece}".strip()
        else:
            found.append(piece)
    return found


def code(source: str) -> str:
    """One block to a paragraph of code, so that a slide can break between them."""
    formatter = HtmlFormatter(nowrap=True)
    html = highlight(source, PythonLexer(), formatter).strip()
    return "".join(f"<pre>{piece}</pre>" for piece in re.split(r"\n\n+", html))
