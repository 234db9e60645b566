"""What a reader meets along a chapter: section numbers, code, formulas and figures."""

import re

import pytest
from playwright.sync_api import expect

from matrixbook.notebooks import chapters, find, number_of
from tests.browser.reader import few, skip_maths
from tests.browser.test_pages import CHAPTER, LAPTOP, PHONE, visit
from tools import page_faults
from tools.browser import watch

NUMBER = number_of(find("linear-systems"))
# The characters that touch a formula in the text, and have been put on another line.
STRANDED = r"""() => [...document.querySelectorAll("main span.math")]
.flatMap((math) => {
  const formula = math.querySelector("mjx-container").getBoundingClientRect();
  const blocks = "p, li, td, th, div, summary, h2, h3, figcaption";
  const block = math.parentElement.closest(blocks);
  return ["previousNode", "nextNode"].flatMap((step) => {
    const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    texts.currentNode = math;
    let text;
    do text = texts[step]();
    while (text && (math.contains(text) || !text.length));
    if (!text || text.parentElement.closest(".math, .headerlink")) return [];
    const at = step === "nextNode" ? 0 : text.length - 1;
    const range = new Range();
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    const mark = [...range.getClientRects()].at(-1);
    if (!mark || /[\s–—]/.test(text.data[at])) return [];
    const apart = step === "nextNode"
      ? mark.left < formula.right - 2
      : mark.right > formula.left + 2;
    return apart ? [`${text.data[at]} by ${math.textContent}`] : [];
  });
})"""
# The buttons and notes of a cell that lie on its code, or between that and its output.
IN_THE_WAY = """() => [...document.querySelectorAll(
  "main :is(.copybtn, .runner-open, .runner-stored)"
)].filter((button) => {
  const cell = button.closest(".cell_input, .cell, .highlight");
  const code = cell.querySelector("pre").getBoundingClientRect();
  const end = (cell.querySelector(".cell_output") ?? cell.querySelector("pre"));
  const { top, bottom } = button.getBoundingClientRect();
  return bottom > code.top + 0.5 && top < end.getBoundingClientRect().bottom - 0.5;
}).map((button) => button.closest(".cell, .highlight").textContent.slice(0, 80))"""


@pytest.fixture
def phone(browser, site_url):
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context:
        problems, page = watch(context), context.new_page()
        skip_maths(context)
        visit(page, site_url + CHAPTER)
        yield page
    assert problems == []


def on_screen(locator):
    box, screen = locator.bounding_box(), locator.page.viewport_size
    return (
        -1 < box["x"] < box["x"] + box["width"] < screen["width"] + 1
        and -1 < box["y"] < box["y"] + box["height"] < screen["height"] + 1
    )


def test_a_phone_shows_the_numbered_section_that_is_being_read(phone):
    place, heading = phone.locator("#place"), phone.locator("h2:has([data-section])")
    expect(place).to_be_hidden()
    for index in (1, 0):
        title = heading.nth(index).text_content().removesuffix("#")
        label = re.compile(rf"§{NUMBER}\.{index + 1} ?{re.escape(title)}")
        heading.nth(index).evaluate("heading => heading.scrollIntoView()")
        expect(place).to_have_text(title)
        expect(heading.nth(index)).to_have_accessible_name(label)
        assert label.search(place.aria_snapshot()) and on_screen(place)
    phone.tap("#menu-button")
    expect(phone.locator("#menu .reading")).to_have_accessible_name(label)
    phone.keyboard.press("Escape")
    expect(phone.locator(".brand")).to_have_accessible_name(re.compile("Algebra"))
    phone.evaluate("scrollTo(0, 0)")
    expect(place).to_be_hidden()


@pytest.mark.parametrize("chapter", few(chapters(), chapters()[-1].stem))
def test_the_search_box_and_the_chapter_are_in_view_in_the_menu(
    page, site_url, chapter
):
    page.set_viewport_size(LAPTOP)
    visit(page, f"{site_url}chapters/{chapter.stem}.html")
    for selector in ("#menu [type=search]", "#menu [aria-current]"):
        assert page.locator(selector).evaluate("""(element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return [y + 2, y + height - 2].every(
            (level) => element.contains(document.elementFromPoint(x + width / 2, level))
          );
        }""")


@pytest.mark.maths
@pytest.mark.parametrize("chapter", few(chapters(), "-inverses"))
def test_punctuation_stays_with_formulas_and_buttons_keep_off_code(
    page, site_url, chapter
):
    page.set_viewport_size(PHONE)
    visit(page, f"{site_url}chapters/{chapter.stem}.html")
    page_faults.open_folds(page)
    for width in (390, 360, 320):
        page.set_viewport_size(PHONE | {"width": width})
        page_faults.settle(page)
        assert page.evaluate(STRANDED) == []
        assert page.evaluate(IN_THE_WAY) == []
    assert "Not started yet" not in page.inner_text("main")


@pytest.mark.maths
def test_no_width_parts_a_formula_from_what_touches_it(page, site_url, site_folder):
    x, wide = (
        rf'<span class="math">\({tex}\)</span>' for tex in ("x", "x + " * 30 + "x")
    )
    text = f"a ({x}), rank-{x} “{x}” {x}-means <em>{x}</em>; {x}th {x}’s ({wide}). b"
    lines = "".join(f'<p style="width: {w}px">{text}</p>' for w in range(90, 340, 9))
    html = (site_folder / "index.html").read_text(encoding="utf-8")
    html = re.sub(r"(?s)(<main.*?>).*(?=</main>)", lambda m: m[1] + lines, html)
    page.route(site_url, lambda r: r.fulfill(body=html, content_type="text/html"))
    page.set_viewport_size(PHONE)
    visit(page, site_url)
    assert page.evaluate(STRANDED) == []
    assert page_faults.sideways_scroll(page) == []
    assert page.locator(".wide > [tabindex='0']").count() == lines.count("<p ")

    page.add_style_tag(content="span.math { white-space: normal !important }")
    assert set("(-“;t’") <= {fault[0] for fault in page.evaluate(STRANDED)}


@pytest.mark.parametrize("secure", [True, False], ids=["https", "http"])
def test_a_phone_shows_a_button_that_copies_the_code(phone, secure):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.evaluate("window.clipboard = navigator.clipboard")
    phone.evaluate("clipboard.writeText('')")
    if not secure:
        phone.evaluate("delete Navigator.prototype.clipboard")
    cell = phone.locator(".cell > .cell_input:has(.line[style])").first
    button = cell.get_by_role("button")
    expect(button).to_have_css("opacity", "1")
    button.tap()
    expect(button).to_have_text("Copied")
    code = cell.locator("pre").text_content()
    assert phone.evaluate("clipboard.readText()").rstrip() == code.rstrip()


def test_an_enlarged_figure_fits_and_zooms(phone):
    phone.locator(".cell_output > a").first.tap()
    zoom = phone.locator("#zoom")
    image = zoom.locator("img")
    image.evaluate("image => image.decode()")
    for screen in ({"width": 844, "height": 390}, PHONE):
        phone.set_viewport_size(screen)
        assert on_screen(image)
    assert image.bounding_box()["width"] == PHONE["width"]

    image.tap(position={"x": 380, "y": 20})
    box = image.bounding_box()
    assert box["width"] > 700
    assert box["x"] + box["width"] == pytest.approx(PHONE["width"], abs=1)
    zoom.get_by_role("button", name="Zoom out").tap()
    assert on_screen(image)


def test_back_closes_a_figure_and_closing_leaves_no_step_in_the_history(phone):
    figure, zoom = phone.locator(".cell_output > a").last, phone.locator("#zoom")
    url = phone.url
    figure.evaluate("link => link.scrollIntoView({block: 'center'})")
    place = phone.evaluate("scrollY")
    for close in (
        phone.go_back,
        zoom.get_by_role("button", name="Close").tap,
        lambda: phone.keyboard.press("Escape"),
    ):
        figure.tap()
        expect(zoom).to_be_visible()
        close()
        zoom.wait_for(state="detached")
        phone.wait_for_function("history.state === null")
        assert (phone.url, phone.evaluate("scrollY")) == (url, place)

    figure.tap()
    phone.reload()
    zoom.get_by_role("button", name="Close").tap()
    phone.wait_for_function("history.state === null")
    phone.go_back()
    assert phone.url == "about:blank"


def test_only_key_ideas_and_traps_are_coloured_callouts(page, site_url):
    visit(page, f"{site_url}chapters/{find('inverses').stem}.html")
    colours = page.evaluate("""() => Object.fromEntries(
      [...document.querySelectorAll(".callout")].map((box) =>
        [box.classList[1], getComputedStyle(box.querySelector(".label")).color])
    )""")
    assert len(colours) > 5
    plain = colours["example"]
    assert {kind for kind in colours if colours[kind] != plain} == {"key-idea", "trap"}
