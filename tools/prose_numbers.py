"""Find the decimals and percentages in a lesson that no nearby cell bears out."""

import re
from collections.abc import Iterator
from decimal import Decimal

from nbformat import NotebookNode

from matrixbook.notebooks import tags
from tools.chapters import cell_name, printed

# How many code cells back and ahead count as near. With more, a wrong number
# would too often match some other output by chance.
BACK, AHEAD = 3, 1
GIVEN = re.compile(r"(?s)<!-- given: (.*?)-->")
CLAIM = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?) ?\\?%|(?<![\w.])(\d+\.\d+)(?!\.?\d)")
SHOWN = re.compile(r"(\d+\.?\d*)(e[-+]?\d{1,3}\b)?(%?)")
NO_CLAIMS = re.compile(
    r"(?s)<!--.*?-->|\]\([^)]*\)|https?://\S+|[Ee]xercise(?:\s|&nbsp;)\d+\.\d+"
)


def unsupported(notebook: NotebookNode) -> Iterator[str]:
    """A claim is shown nearby, repeats one that was, or is declared as given."""
    cells = notebook.cells
    code = [
        i
        for i, c in enumerate(cells)
        if c.cell_type == "code" and not {"drill", "question"} & set(tags(c))
    ]
    settled: set[str] = set()
    for index, cell in enumerate(cells):
        if cell.cell_type != "markdown" or _is_set_by_hand(cells, index):
            continue
        text = cell.source.partition("## Sources")[0].partition("### Exercise")[0]
        claims = _claims(NO_CLAIMS.sub("", text))
        given = _claims(" ".join(GIVEN.findall(cell.source)))
        near = [i for i in code if i < index][-BACK:]
        near += [i for i in code if i > index][:AHEAD]
        shown = {number for i in near for number in _numbers(cells[i])}
        name = cell_name(index, cell)
        for claim in sorted(given - _claims(NO_CLAIMS.sub("", cell.source))):
            yield f"{name} declares {claim} as given, but does not say it"
        for claim in sorted(claims - given - settled):
            if any(_rounds_to(claim, *number) for number in shown):
                settled.add(claim)
            else:
                yield f"{name} says {claim}, which no nearby cell shows"


def _is_set_by_hand(cells: list[NotebookNode], index: int) -> bool:
    """The worked answer of a pencil problem follows its task, and no code."""
    return "solution" in tags(cells[index]) and cells[index - 1].cell_type != "code"


def _claims(text: str) -> set[str]:
    return {f"{share}%" if share else plain for share, plain in CLAIM.findall(text)}


def _numbers(cell: NotebookNode) -> Iterator[tuple[Decimal, bool]]:
    """Yield what a cell shows, and whether each number is a percentage."""
    code = "" if "hide-input" in tags(cell) else cell.source
    for digits, exponent, sign in SHOWN.findall(f"{code}\n{printed(cell)}"):
        yield Decimal(digits), bool(sign)
        if not sign:
            yield Decimal(digits + exponent), False
        if not sign and ("." in digits or exponent):
            yield 100 * Decimal(digits + exponent), True


def _rounds_to(claim: str, number: Decimal, is_percentage: bool) -> bool:
    digits = claim.removesuffix("%")
    half_unit = Decimal("0.5").scaleb(-len(digits.partition(".")[2]))
    return is_percentage == (digits != claim) and (
        abs(Decimal(digits) - number) <= half_unit
    )
