"""Can a room follow the book's decks? These look, as far as a pattern can."""

import re
from functools import cache
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from matrixbook.notebooks import chapters, read
from matrixbook.site.deck.outline import Outline, Slide

MID_THOUGHT = re.compile(
    r"(But|So|And|Then|Now|Hence|Therefore|Yet|Instead|Both|Either|That|Its?|They|Their"
    r"|These|Those|This(?! chapter| book| section)|The others?)\b"
)
VALUE = re.compile(r"\\\((\\?[A-Za-z]+(?:_\w)?) = [-(\d]")
SETUP_WORDS = 120


@cache
def plain(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text().split())


def starts_mid_thought(before, slide):
    """It opens with "But" or "It", and the sentence before is only in the notes."""
    paragraphs = re.findall(r"(?s)<p(?:re[^>]*)?>(.*?)</p", slide.body)
    prose = [p for p in map(plain, paragraphs) if not re.fullmatch(r"\\\(.*\\\)", p)]
    if not prose or not MID_THOUGHT.match(prose[0]):
        return False
    spoken = plain(before.notes).split(prose[0][:40])[0].strip()
    return spoken[-20:] not in plain(before.body)


def lost_values(before, slide):
    """Its formula uses a letter whose value the paragraph above gave, unseen."""
    paragraphs = re.findall(r"(?s)<p>(.*?)</p>", before.notes)
    formulas = " ".join(re.findall(r"(?s)\\\[(.*?)\\\]", slide.body))
    used = re.findall(
        r"\\(?:begin|end|text)\{.*?\}|(\\[A-Za-z]+|[A-Za-z](?:_\w)?)", formulas
    )
    seen = plain(before.body) + plain(slide.body)
    given = VALUE.findall(plain(paragraphs[-1])) if paragraphs else []
    return [
        n for n in given if n in used and not re.search(f"{re.escape(n)} &?=", seen)
    ]


def stranded(slides):
    return [
        plain(slide.body)[:70]
        for before, slide in pairwise(slides)
        if slide.kind not in ("figure", "explore", "code", "try-it", "prose")
        and (
            starts_mid_thought(before, slide)
            or (slide.kind == "working" and lost_values(before, slide))
        )
    ]


@pytest.mark.parametrize(
    ("notes", "body"),
    [
        ("Take a column. But its U needs two.", "<p>But its U needs two.</p>"),
        (r"Let \(c = 3\). A square has", r"<p>A square has</p>\[c^2\]"),
    ],
)
def test_a_planted_slide_is_found(notes, body):
    before = Slide("heading", "", notes=f"<p>{notes}</p>")
    assert stranded([before, Slide("working", "", body)])
    assert not stranded([before, Slide("working", "", before.notes + body)])


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_slides_have_their_set_up_and_hold_back_their_answers(path):
    slides = Outline(read(path), path).slides
    assert stranded(slides) == [], "Give each a <!-- set-up: … -->."
    for slide in slides:
        if slide.kind == "example" or slide.title.startswith(("Your turn", "Question")):
            assert 'class="fragment"' in slide.body, plain(slide.body)
        for setup in re.findall(r'(?s)<div class="setup">(.*?)</div>', slide.body):
            assert len(plain(setup).split()) <= SETUP_WORDS, plain(setup)
