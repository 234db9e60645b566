"""A chosen route leads the reader on, and old addresses and places lead somewhere."""

import json

import pytest
from playwright.sync_api import expect

from matrixbook.course import ROOT
from matrixbook.notebooks import find, routes
from matrixbook.site.runtime import to_solve
from tests.browser.reader import FIRST, store, stored

MOVED = json.loads((ROOT / "theme/runner/moved.json").read_bytes())


def take(page, site_url, route):
    page.goto(site_url)
    page.locator(".route", has_text=route["title"]).get_by_role("button").click()


@pytest.mark.parametrize("route", routes()[:2], ids=lambda route: route["name"])
def test_next_follows_the_chosen_route_to_its_end(page, site_url, route):
    take(page, site_url, route)
    page.get_by_role("link", name="Begin with chapter 1").click()
    for stop in route["stops"]:
        page.wait_for_url(f"**/{stop.stem}.html")
        page.locator(".turn [rel=next]").click()
    expect(page.locator(".route", has_text=route["title"])).to_be_in_viewport()


def test_the_menu_changes_the_route_and_what_is_counted(page, site_url):
    route = routes()[0]
    take(page, site_url, route)
    record = {"version": 1, "code": FIRST.solution, "stub": FIRST.stub, "solved": True}
    store(page, json.dumps(record))
    store(page, json.dumps(record), "matrixbook:answer:svd.rebuild")
    total = sum(len(to_solve(stop)["exercises"]) for stop in route["stops"])
    page.goto(f"{site_url}chapters/{find('svd').stem}.html")
    count = page.locator("#route + .tally")
    expect(count).to_contain_text(f"Your route: 1 of {total} exercises")
    expect(page.locator(".turn a")).to_contain_text(["Broadcasting", "Gradients"])
    page.get_by_label("Your route").select_option(label="The whole course")
    expect(count).to_contain_text("Your route: 2 of")
    expect(page.locator(".turn a")).to_contain_text(["Symmetric", "Checkpoint"])


@pytest.mark.parametrize(
    ("address", "link", "target"),
    [
        ("chapters/09-svd.html#exercises", "chapter 10", "10-svd.html#exercises"),
        ("slides/13-pca.html", "chapter 15", "15-pca.html"),
        ("chapters/old/constructor.html", "the front page", "courses/matrixbook/"),
    ],
)
def test_a_missing_address_offers_a_way_on(
    page, site_url, site_folder, address, link, target
):
    missing = site_folder / "404.html"
    pattern = site_url + address.partition("#")[0]
    page.route(pattern, lambda route: route.fulfill(status=404, path=missing))
    page.goto(site_url + address)
    page.get_by_role("link", name=link).click()
    page.wait_for_url(f"**/{target}")
    expect(page.locator(".brand")).to_be_visible()


@pytest.mark.parametrize(
    ("chapter", "section", "now", "heading"),
    [
        ("linear-systems", "the-determinant-is-an-area", "inverses", "determinant"),
        ("pca", "four-measurements", "pca", "PCA by the SVD"),
        ("pca", "exercise-13-3-late-arrivals", "pca", "Late arrivals"),
        ("linear-systems", "exercise-4-3-undo-two-maps", "inverses", "Undo two maps"),
    ],
)
def test_the_readers_place_follows_its_section(
    page, site_url, chapter, section, now, heading
):
    page.goto(site_url)
    place = {"version": 1, "page": chapter, "section": section, "heading": "Old"}
    store(page, json.dumps(place), "matrixbook:place:last")
    page.reload()
    page.locator("main .carry-on").click()
    page.wait_for_url(f"**/{find(now).stem}.html#*")
    page.wait_for_function(
        """words => [...document.querySelectorAll("main :is(h2, h3)")]
            .filter((heading) => heading.textContent.includes(words))
            .some((heading) => Math.abs(heading.getBoundingClientRect().top) < 200)""",
        arg=heading,
    )


def test_an_edit_follows_its_cell_and_replaces_nothing(page, site_url):
    moved = [pair for pair in MOVED["cells"].items() if pair[1].startswith("inverses")]
    (one, one_now), (two, two_now) = moved[:2]
    page.goto(f"{site_url}404.html")
    for key, code in (one, "one = 1"), (two, "old = 2"), (two_now, "new = 2"):
        record = {"version": 1, "code": code, "stub": "", "solved": False}
        store(page, json.dumps(record), f"matrixbook:cell:{key}")
    page.goto(f"{site_url}chapters/{find('inverses').stem}.html")
    for key, code in (one_now, "one = 1"), (two_now, "new = 2"):
        expect(page.locator(f'[data-id="{key}"] .runner-code')).to_have_text(code)
    assert stored(page, f"matrixbook:cell:{one}") is None
    page.goto(f"{site_url}chapters/{find('linear-systems').stem}.html")
    expect(page.locator(".runner-older pre")).to_have_text(["old = 2"])
