"""What a slide leans on: the sentences before it, and the matrices that it names."""

import re
from dataclasses import dataclass
from itertools import groupby

from matrixbook.site.deck import markup

# Characters of prose: what leads in to a formula, and a paragraph that is kept whole.
LEAD_IN, WHOLE = 200, 360
MATHS = re.compile(r"\$[^$]+\$")
LEANING = re.compile(
    r"""^\W*(?:But|So|And|Or|Nor|Then|Now|Hence|Therefore|Thus|Yet|Instead|Also|Again
        |Next|Last|Finally|Likewise|Similarly|Otherwise|Either|Neither|Both|That|Such
        |Here\ is\ why|To\ see\ why|For\ (?:example|instance)|In\ (?:general|symbols)
        |(?:The|(?:In|For)\ the)\ (?:first|second|third|last|rest|same|result|reason)
         (?!\ \w+\ of\ x\b))\b
    | ^(?:[^\s,:]+\ ){0,3}(?i:it|its|they|them|their)\b
    | ^(?:[^\s,:]+\ ){0,9}
      (?i:this(?!\ (?:chapter|book|section))|these|those|the\ others?)\b
    | \b(?:too|as\ well|the\ same)[.,:]""",
    re.VERBOSE,
)
# A letter that a sentence gives a value or a meaning.
NAMED = re.compile(
    r"\$(\\?[A-Za-z]+(?:_\w)?)(?: = [^$]+\$|\$ (?:be|for the|stands? for)\b)"
)
NUMBERS = re.compile(r"\\begin\{bmatrix\}[-\d\s.&\\]+\\end\{bmatrix\}")
MATRIX = re.compile(
    r"(?:^|quad|\\\\(?:\[\w+\])?|\{gathered\}|\{aligned\})\s*([A-Z](?:_\w)?) &?= "
    rf"({NUMBERS.pattern})(?=\s*(?:[.,]|\\q?quad|$))"
)


def leans(sentence: str) -> bool:
    """Does it begin in the middle of a thought?"""
    return bool(LEANING.search(MATHS.sub("x", sentence)))


def uses(text: str, name: str) -> bool:
    maths = " ".join(MATHS.findall(text))
    maths = re.sub(r"\\(?:begin|end|text|operatorname|mathbb)\{.*?\}", " ", maths)
    symbols = re.findall(r"\\[A-Za-z]+(?:_\w)?|[A-Za-z](?:_\w)?", maths)
    return name in symbols


def aside(html: str) -> str:
    return f'<div class="setup">{html}</div>' if html else ""


@dataclass
class Piece:
    """A sentence, or with `html` a list or an output, from the `block`th block."""

    block: int
    text: str = ""
    html: str = ""


def _joined(pieces: list[Piece]) -> str:
    blocks = (list(group) for _, group in groupby(pieces, lambda piece: piece.block))
    return "".join(
        block[0].html or markup.paragraph(" ".join(piece.text for piece in block))
        for block in blocks
    )


class Unseen:
    """What has gone into the notes since the room last saw something."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []

    def add(self, sentences: list[str], html: str = "") -> None:
        block = len(self.pieces)
        self.pieces += [Piece(block, text) for text in sentences if text]
        self.pieces += [Piece(block, html=html)] if html else []

    def _length(self, start: int, end: int | None = None) -> int:
        return sum(len(piece.text) for piece in self.pieces[start:end])

    def _footing(self, start: int) -> int:
        """Go back to a sentence that can be read first."""
        while start and leans(self.pieces[start].text):
            start -= 1
        return start

    def before_formula(self, formula: str) -> tuple[str, str]:
        """Return a formula's set-up, and the sentences that lead in to it."""
        if not self.pieces or self.pieces[-1].html:
            return "", ""
        lead, opening = len(self.pieces) - 1, self.pieces[-1].block
        while lead > opening and self._length(lead - 1) <= LEAD_IN:
            lead -= 1
        start = self._footing(opening if self._length(opening) <= WHOLE else lead)
        shown = " ".join(piece.text for piece in self.pieces[start:]) + f" ${formula}$"
        known = set(NAMED.findall(shown))
        for index in reversed(range(start)):
            names = set(NAMED.findall(self.pieces[index].text)) - known
            known |= names
            near = self._length(self._footing(index)) <= 2 * WHOLE
            if near and any(uses(shown, name) for name in names):
                start = self._footing(index)
        if self._length(start) <= LEAD_IN:
            lead = start
        return _joined(self.pieces[start:lead]), _joined(self.pieces[lead:])

    def before_callout(self, text: str) -> str:
        if not self.pieces or not leans(markup.sentences(text)[0]):
            return ""
        return _joined(self.pieces[self._footing(len(self.pieces) - 1) :])


class Matrices:
    """The matrices of numbers that the chapter has displayed, by name."""

    def __init__(self) -> None:
        self._known: dict[str, str] = {}

    def read(self, text: str) -> None:
        """Learn from Markdown. A name that is used afresh is forgotten."""
        for name in list(self._known):
            afresh = rf"\${name}\$,? (?:be|(?:has|have|with) (?:the )?(?:rows|columns))"
            afresh += rf"|(?:\$|quad)\s*{name} &?= [^$]*?(?:begin|diag)"
            if re.search(afresh, text):
                del self._known[name]
        for formula in text.split("$$")[1::2]:
            self._known.update(MATRIX.findall(formula.strip()))

    def read_code(self, source: str) -> None:
        for name, value in re.findall(r"(?m)^(\w+) = (.*(?:\n[ \])].*)*)", source):
            matrix = self._known.get(name, "")
            if re.findall(r"\d+", value) != re.findall(r"\d+", matrix):
                self._known.pop(name, None)

    def recall(self, text: str, worked: str) -> str:
        """Those that `text` calls "our", or that `worked`, a sum in numbers, uses."""
        own = Matrices()
        own._known = dict(self._known)
        own.read(text)
        found = [
            f"{name} = {matrix}"
            for name, matrix in self._known.items()
            if own._known.get(name) == matrix
            and matrix not in text
            and (
                re.search(rf"\b[Oo]ur (?:[^.,$]*|\$[^$]*\$ matrix )\${name}\$", text)
                or uses(worked.replace("$$", "$"), name)
            )
        ]
        return markup.paragraph(", ".join(f"${each}$" for each in found))
