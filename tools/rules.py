"""Rules that a chapter obeys, checked without running it. Each yields its faults."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from symtable import symtable
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from nbval.plugin import comment_markers, metadata_tags

import matrixbook
from matrixbook import exercises
from matrixbook.notebooks import (
    BRIEF,
    EXERCISE,
    module_name,
    only,
    prose,
    read,
    tagged,
    tags,
)
from matrixbook.running.lesson import DRAWING, steps
from tools.chapters import cell_name, named_code, outputs, printed
from tools.numbering import ANCHOR, CHAPTER_TEXT, LINK
from tools.prose_numbers import unsupported
from tools.refresh import NOTEBOOK_METADATA, cell_metadata

Faults = Iterator[str]

MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin)
TAGS = {
    "cover",
    "drill",
    "exercise",
    "explorable",
    "export",
    "hide-input",
    "question",
    "slow",
    "solution",
}


def figures_have_alt_text(notebook: NotebookNode, path: Path) -> Faults:
    for name, cell in named_code(notebook):
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
        figures = len(outputs(cell, "image/png"))
        if figures > 1:
            yield f"{name} draws {figures} figures, but a cell has one alt text"
        if figures and not alt.strip():
            yield f"{name} needs mystnb.image.alt"


def one_figure_is_the_cover(notebook: NotebookNode, path: Path) -> Faults:
    covers = tagged(notebook, "cover")
    if len(covers) != 1:
        yield f"{len(covers)} cells are tagged `cover`"
    elif not outputs(covers[0], "image/png"):
        yield "the `cover` cell draws no figure"


def has_an_explorable(notebook: NotebookNode, path: Path) -> Faults:
    if not tagged(notebook, "explorable"):
        yield "no cell is tagged `explorable`"
    for name, cell in named_code(notebook):
        shown = any("data-explorable=" in html for html in outputs(cell, "text/html"))
        if shown != ("explorable" in tags(cell)):
            yield f"{name} must have both an explorable and its tag, or neither"
        elif shown and not re.search(r"(?m)^ +answer=", cell.source):
            yield f"{name} sets a challenge, and needs its `answer`"


def has_assertions(notebook: NotebookNode, path: Path) -> Faults:
    assertion = re.compile(r"^ *(assert |(np\.testing\.)?assert_\w+\()", re.MULTILINE)
    lesson = [c for _, c in named_code(notebook) if "solution" not in tags(c)]
    if not any(assertion.search(cell.source) for cell in lesson):
        yield "no cell asserts anything"


def outputs_are_clean(notebook: NotebookNode, path: Path) -> Faults:
    absolute = re.compile(r"(?:^|[\s'\"(=])(/[A-Za-z][\w.-]*/[\w.]\S*|[A-Z]:\\\S+)")
    for name, cell in named_code(notebook):
        if cell.execution_count is None:
            yield f"{name} was never executed"
        for output in cell.outputs:
            if output.output_type == "error" or output.get("name") == "stderr":
                yield f"{name} stores an error or a warning"
        for found in absolute.findall(printed(cell)):
            yield f"{name} prints the absolute path {found}"


def no_check_is_switched_off(notebook: NotebookNode, path: Path) -> Faults:
    for name, cell in named_code(notebook):
        markers = [marker for marker in comment_markers if marker in cell.source]
        for marker in markers + [tag for tag in tags(cell) if tag in metadata_tags]:
            yield f"{name} is marked {marker}, but every output is checked"


def metadata_agrees_with_tags(notebook: NotebookNode, path: Path) -> Faults:
    if notebook.metadata != NOTEBOOK_METADATA:
        yield "the notebook's metadata needs a refresh"
    for index, cell in enumerate(notebook.cells):
        name = cell_name(index, cell)
        if cell.metadata != cell_metadata(cell):
            yield f"{name} needs a refresh"
        for tag in sorted(set(tags(cell)) - TAGS - {"hide-cell"}):
            yield f"{name} has the unknown tag `{tag}`"


def folded_cells_open_with_a_comment(notebook: NotebookNode, path: Path) -> Faults:
    for name, cell in named_code(notebook):
        folded = {"hide-input", "explorable", "solution"} & set(tags(cell))
        if folded and not cell.source.startswith("# "):
            yield f"{name} is folded, and JupyterLab shows its first line"


def markdown_is_plain(notebook: NotebookNode, path: Path) -> Faults:
    """JupyterLab would show a directive, role, target or alert as it was typed."""
    myst = re.compile(
        r"^[> ]*(?:(?:```+|~~~+) *\{.*|:::.*|\([\w:-]+\)=$|\[![A-Z]+\])"
        r"|(?<![\w\\}])\{[a-z][\w:-]+\}`[^`\n]+`",
        re.MULTILINE,
    )
    for name, text in _prose(notebook):
        for found in myst.findall(text):
            yield f"{name} holds raw MyST: {found}"


def display_maths_stands_apart(notebook: NotebookNode, path: Path) -> Faults:
    for name, text in _prose(notebook):
        text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "code", text)
        pieces = re.sub(r"(?m)^[> ]+| +$", "", f"\n\n{text}\n\n").split("$$")
        if len(pieces) % 2 == 0:
            yield f"{name} has an unclosed $$"
        for before, maths, after in zip(pieces[::2], pieces[1::2], pieces[2::2]):
            if not (before.endswith("\n\n") and after.startswith("\n\n")):
                yield f"{name} needs blank lines around $${maths}$$"


def imports_look_back(notebook: NotebookNode, path: Path) -> Faults:
    """A chapter may check itself against its own part of the library."""
    later = {module_name(p) for p in path.parent.glob("*.ipynb") if p.name > path.name}
    brief = only(notebook, BRIEF).cells
    for name, cell in named_code(notebook):
        # What runs alone has to import its own chapter's code.
        alone = {"exercise", "solution"} & set(tags(cell)) or cell in brief
        for layer, module in sorted(set(_modules_used(cell.source))):
            own = layer == "plain" and module == module_name(path) and not alone
            if own or module in later:
                yield f"{name} uses {layer}.{module}, which no earlier chapter built"


def links_resolve(notebook: NotebookNode, path: Path) -> Faults:
    for name, text in _prose(notebook):
        for token in (
            t for block in MARKDOWN.parse(text) for t in block.children or []
        ):
            link = urlsplit(str(token.attrs.get("href", "")))
            if token.type != "link_open" or link.scheme:
                continue
            target = path.parent / (unquote(link.path) or path.name)
            heading = unquote(link.fragment)
            if not target.is_file():
                yield f"{name} links to {link.path}, which does not exist"
            elif heading and heading not in _anchors(target):
                yield f"{name} links to #{heading}, no heading of {target.name}"


def numbers_in_prose_are_shown(notebook: NotebookNode, path: Path) -> Faults:
    return unsupported(notebook)


def references_are_links(notebook: NotebookNode, path: Path) -> Faults:
    """Refresh keeps a number right only in a link's text or an exercise's heading."""
    mention = re.compile(r"(?i)\b(?:chapters?(?:\s|&nbsp;)\d+|exercises?\s\d+\.\d+)")
    for index, cell in enumerate(notebook.cells):
        # Among the sources, a chapter is some other book's.
        text = EXERCISE.sub("", cell.source.partition("## Sources")[0])
        for found in mention.findall(LINK.sub(_unless_numbered, text)):
            yield f"{cell_name(index, cell)} says {found!r} with no link to it"


def computing_needs_no_drawing_or_peer(notebook: NotebookNode, path: Path) -> Faults:
    """Or the cell could not run in the page, which has NumPy alone."""
    for index, step in steps(notebook).items():
        if step.borrowed and step.needs in (DRAWING, "sklearn"):
            name = cell_name(index, notebook.cells[index])
            yield f"{name} needs `{step.borrowed}` from a cell that uses {step.needs}"


def the_engines_keep_their_names(notebook: NotebookNode, path: Path) -> Faults:
    """A variable called `question` would break the next cell that sets one."""
    for name, cell in named_code(notebook):
        for symbol in symtable(cell.source, "cell", "exec").get_symbols():
            if symbol.is_assigned() and symbol.get_name() in exercises.__all__:
                yield f"{name} overwrites `{symbol.get_name()}`"


# For every notebook, the appendices' too.
RULES = [
    figures_have_alt_text,
    has_assertions,
    outputs_are_clean,
    no_check_is_switched_off,
    metadata_agrees_with_tags,
    folded_cells_open_with_a_comment,
    markdown_is_plain,
    display_maths_stands_apart,
    links_resolve,
    numbers_in_prose_are_shown,
    references_are_links,
]
CHAPTER_RULES = [
    one_figure_is_the_cover,
    has_an_explorable,
    imports_look_back,
    the_engines_keep_their_names,
    computing_needs_no_drawing_or_peer,
]


def _prose(notebook: NotebookNode) -> list[tuple[str, str]]:
    return [
        (cell_name(index, cell), cell.source)
        for index, cell in enumerate(notebook.cells)
        if cell.cell_type == "markdown"
    ]


def _unless_numbered(link: re.Match[str]) -> str:
    """Drop a link whose number refresh can correct, and keep the text of any other."""
    if re.search(r"(?i)exercise", link[1]):
        return "" if ANCHOR.fullmatch(link[3] or "") else link[1]
    return "" if CHAPTER_TEXT.search(link[1]) else link[1]


def _anchors(path: Path) -> Iterator[str]:
    """Yield each heading as a link names it: its text, with hyphens for spaces."""
    if path.suffix == ".ipynb":
        text = prose(read(path))
    else:
        text = path.read_text(encoding="utf-8")
    tokens = MARKDOWN.parse(text)
    for opening, inline in zip(tokens, tokens[1:]):
        if opening.type == "heading_open":
            words = [
                t for t in inline.children or [] if t.type in ("text", "code_inline")
            ]
            yield "".join(t.content for t in words).replace(" ", "-")


def _modules_used(source: str) -> Iterator[tuple[str, str]]:
    """Yield the modules of `algorithms` and `plain` that some code names."""
    dotted = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            dotted += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            dotted += [alias.name for alias in node.names]
        elif isinstance(node, ast.Attribute):
            dotted.append(ast.unparse(node))
    for name in dotted:
        match name.split("."):
            case ["matrixbook", "algorithms" | "plain" as layer, module, *_]:
                yield layer, module
            case ["matrixbook", function] if function in matrixbook.__all__:
                home = getattr(matrixbook, function).__module__
                yield "algorithms", home.rpartition(".")[2]
