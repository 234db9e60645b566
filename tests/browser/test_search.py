"""Search leads to the section that teaches a term."""

import re
from urllib.parse import unquote, urljoin

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from matrixbook.notebooks import chapters

PHONE = {"width": 390, "height": 844}
SEARCH = """async (query) => {
  const field = document.querySelector("main [name=q]");
  field.value = query;
  field.form.requestSubmit();
  while (document.getElementById("search-status").textContent === "Searching…")
    await new Promise((done) => setTimeout(done, 2));
  return [...document.querySelectorAll("ul.search a")].map((link) => link.href);
}"""


def top_three(page, site_url, query):
    if "search.html" not in page.url:
        page.goto(f"{site_url}search.html")
    links = page.evaluate(SEARCH, query)
    return [unquote(link).removeprefix(site_url) for link in links[:3]]


def read(site_folder, path):
    return BeautifulSoup((site_folder / path).read_bytes(), "html.parser").main


def missed(page, site_url, targets):
    assert len(targets) > 20
    return {q: t for q, t in targets if t not in top_three(page, site_url, q)}


@pytest.mark.exhaustive
def test_every_term_and_abbreviation(page, site_url, site_folder):
    path, targets = "appendix/glossary.html", []
    for entry in read(site_folder, path).select("p:has(> strong:first-child)"):
        term, others = re.match(r"(.+?)(?: \((.+?)\))?[.:]", entry.text).groups()
        target = unquote(urljoin(path, entry.select("a")[-1]["href"]))
        targets += [
            (name, target) for name in [term, *(others.split(", ") if others else [])]
        ]
    assert {"SVD", "PCA", "RMSE"} <= {name for name, _ in targets}
    assert missed(page, site_url, dict.fromkeys(targets)) == {}


def test_every_error_message(page, site_url, site_folder):
    path = "appendix/errors.html"
    targets = [
        (code.text, f"{path}#{entry['id']}")
        for entry in read(site_folder, path).select("p.message")
        for code in entry.select("strong > code")
    ]
    assert missed(page, site_url, targets) == {}
    for query in (
        "LinAlgError",
        "numpy.linalg.LinAlgError: Singular matrix",
        "ValueError: operands could not be broadcast together with shapes (7,2) (9,)",
    ):
        assert any(path in link for link in top_three(page, site_url, query)), query


@pytest.mark.exhaustive
def test_every_exercise_number(page, site_url, site_folder):
    paths = [f"chapters/{path.stem}.html" for path in chapters()]
    targets = [
        (section.select_one(".label").text, f"{path}#{section['id']}")
        for path in paths
        for section in read(site_folder, path).select("section.exercise")
    ]
    assert missed(page, site_url, targets) == {}


@pytest.mark.parametrize("phone", [True, False])
def test_any_word_leads_to_its_section(page, site_url, phone):
    if phone:
        page.set_viewport_size(PHONE)
    page.goto(site_url)
    if phone:
        page.locator(".masthead").get_by_role("link", name="Search").click()
        expect(page.locator("main [name=q]")).to_be_focused()
    page.get_by_role("searchbox").first.fill("parallelogram")
    page.keyboard.press("Enter")
    result = page.locator("ul.search li").first
    expect(result.locator("mark").first).to_contain_text("arallelogram")
    result.locator("a").click()
    expect(page.locator(":target")).to_contain_text("arallelogram")
    expect(page.locator(":target > :is(h1, h2, h3)")).to_be_in_viewport()


def test_markup_in_a_query_or_an_excerpt_stays_text(page, site_url):
    for query in ("<img src=x onerror=alert(1)>", "class numpy ndarray"):
        top_three(page, site_url, query)
        assert page.locator("main img, .context :not(mark)").count() == 0
