"""Exam papers, as they come out of the printer."""

import io
import re

import pytest
from pypdf import PdfReader

from tests.classroom.students import WEEK, set_week
from tools.browser import serve

LONG = """
[[problem]]
by_hand = "proof"
task = "Show that $Q^\\\\top Q = I$ keeps lengths."
points = 5
room = 30
[[problem]]
drill = "orthogonality.gram_schmidt"
"""


@pytest.mark.maths
@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_every_page_has_its_students_name_and_number(page, tmp_path, monkeypatch, size):
    monkeypatch.chdir(tmp_path)
    set_week("id,name\ns1,Ann Oak\ns2,Bo Elm", "--paper", week=WEEK + LONG)
    with serve(tmp_path / "week/instructor") as url:
        page.goto(f"{url}papers.html")
        page.wait_for_selector("article", state="detached")
        assert page.locator("mjx-container svg").count() > 8
        printed = PdfReader(io.BytesIO(page.pdf(format=size)))
    texts = [" ".join(each.extract_text().split()) for each in printed.pages]
    heads = [re.match(r"(\w+ \w+) ?, s\d Page (\d) of (\d)", t).groups() for t in texts]
    count = len(texts) // 2
    assert count > 2 and heads == [
        (name, str(n), str(count))
        for name in ("Ann Oak", "Bo Elm")
        for n in range(1, count + 1)
    ]
    for words in ("(4 points)", "(2 points)", "proof (5 points)", "16 points in all"):
        assert words in " ".join(texts[:count])
