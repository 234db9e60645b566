"""The decks at 1280 × 720: whole, legible and alive, in the site and from a disk."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from matrixbook.cli import main
from matrixbook.notebooks import chapters
from tests.browser.reader import few

pytestmark = pytest.mark.maths

# Shows each slide with its answers, and measures its words, formulas and pictures.
FAULTS = r"""() => Reveal.getHorizontalSlides().flatMap((slide, index) => {
  Reveal.slide(index, 0, slide.querySelectorAll(".body .fragment").length - 1);
  const faults = new Set(), sheet = slide.querySelector(".sheet");
  const place = (box, element) => {
    const top = element.closest("header") ? 0 : sheet.firstChild.getBoundingClientRect().bottom;
    if (box.width && (box.left < 30 || box.right > 1250 || box.top < top || box.bottom > 700))
      faults.add("overflows");
  };
  const size = (element) => {
    const least = element.closest(".explorable") ? 16 : element.closest("pre, code") ? 18 : 20;
    const found = parseFloat(getComputedStyle(element).fontSize);
    if (found < least) faults.add(`small type of ${found} px`);
  };
  const texts = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (parent.matches("details:not([open])")) continue;
    if (!text.data.trim() || parent.closest("script, style, svg, mjx-container, header p"))
      continue;
    const range = new Range();
    range.selectNode(text);
    place(range.getBoundingClientRect(), parent);
    if (!parent.closest("sub, sup")) size(parent);
    if (!parent.closest("pre, code") && /\$|\\[a-zA-Z([]/.test(text.data)) faults.add("raw TeX");
  }
  for (const each of sheet.querySelectorAll(".body mjx-math, img, .panels > svg, input, button"))
    place(each.getBoundingClientRect(), each);
  sheet.querySelectorAll(".body mjx-math").forEach(size);
  for (const panel of sheet.querySelectorAll(".panels > svg"))
    if (panel.getScreenCTM().a < 0.9) faults.add(`panel at ${panel.getScreenCTM().a}`);
  if (slide.querySelector("mjx-merror, merror")) faults.add("TeX error");
  if (sheet.querySelector(".explorable:not(.live)")) faults.add("dead explorable");
  if ([...sheet.querySelectorAll("img")].some((image) => !image.naturalWidth))
    faults.add("no picture");
  return [...faults].map((fault) => `#/${index} ${sheet.querySelector("h2").textContent}: ${fault}`);
})"""  # noqa: E501


def show(page, url):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(url)
    page.locator(".reveal.ready").wait_for(timeout=60_000)


def go_to(page, selector):
    slide = page.locator(f"section:has({selector})").first
    slide.evaluate("slide => Reveal.slide(Reveal.getIndices(slide).h, 0, -1)")
    return slide


def own_deck(folder, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "mine.ipynb")
    main(["slides", str(folder / "mine.ipynb"), "-o", str(folder)])
    return (folder / "mine.html").as_uri()


@pytest.mark.parametrize("path", few(chapters(), "-pca"))
def test_no_slide_overflows_or_is_too_small(page, site_url, path):
    show(page, f"{site_url}slides/{path.stem}.html")
    assert page.evaluate(FAULTS) == []
    folds = page.locator(".sheet figcaption details")
    folds.evaluate_all("all => all.forEach((fold) => (fold.open = true))")
    assert page.evaluate(FAULTS) == []
    cells = json.loads(path.read_bytes())["cells"]
    explorables = sum("explorable" in c["metadata"].get("tags", []) for c in cells)
    assert page.locator(".explorable.live").count() == explorables


@pytest.mark.parametrize(
    ("style", "fault"),
    [("font-size: 200px", "overflows"), ("font-size: 12px", "small type")],
)
def test_a_planted_fault_is_found(page, tmp_path, style, fault):
    text = "## Going further\n\n> **Trap.** " + "Word. " * 40
    show(page, own_deck(tmp_path, new_markdown_cell(text)))
    page.locator(".trap .body").evaluate("(body, style) => body.style = style", style)
    (found,) = page.evaluate(FAULTS)
    assert fault in found


def test_long_things_are_split_and_lose_nothing(page, tmp_path):
    steps = "".join(f"> {k}. Step $x_{{{k}}}$ is item{k}.\n" for k in range(1, 31))
    rows = "".join(f"| item{k} | {k} |\n" for k in range(31, 61))
    lines = "\n".join(f"x = 'item{k}'" for k in range(61, 121))
    text = f"> **Recipe (long).**\n>\n{steps}\n| a | b |\n|---|---|\n{rows}"
    code = new_code_cell(lines, metadata={"tags": ["export"]})
    show(page, own_deck(tmp_path, new_markdown_cell(text), code))
    assert page.evaluate(FAULTS) == []
    shown = "".join(page.locator(".body").all_text_contents()).split("item")[1:]
    assert len(shown) == 120
    assert all(text.startswith(str(k)) for k, text in enumerate(shown, 1))
    lists = page.locator(".recipe ol").evaluate_all(
        "all => all.flatMap((ol) => [...ol.children].map((_, i) => ol.start + i))"
    )
    assert lists == list(range(1, 31))


def test_answers_wait_for_a_press_and_the_appendix_is_counted_apart(page, site_url):
    show(page, f"{site_url}slides/10-svd.html")
    for kind, answer in [
        ("ol[type=a]", ".answer"),
        ("div.math + .fragment > .answer", ".answer"),
        (".problem + .fragment", ".fragment"),
        ("details", "details[open]"),
    ]:
        slide = go_to(page, f".sheet {kind}")
        expect(slide.locator(answer).first).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(slide.locator(answer).first).to_be_visible()
    core = page.locator(".slides > section:not([data-appendix])").count()
    page.evaluate("index => Reveal.slide(index)", core - 1)
    expect(page.locator("section.present h2")).to_have_text("What to remember")
    number = page.locator(".slide-number")
    expect(number).to_have_text(f"{core} / {core}")
    page.keyboard.press("ArrowRight")
    expect(number).to_contain_text("A1 / A")
    page.get_by_role("link", name="Numerical rank").click()
    expect(page.locator("section.present h2")).to_have_text("Numerical rank")


def test_from_a_disk_a_figure_moves_and_the_notes_open(page, tmp_path):
    main(["slides", "eigendecomposition", "-o", str(tmp_path / "mes diapos")])
    show(page, next(tmp_path.glob("*/*.html")).as_uri())
    slide = go_to(page, ".handle")
    before = slide.locator(".readouts").inner_text()
    box = slide.locator(".handle").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 70, y + 50)
    page.mouse.up()
    assert slide.locator(".readouts").inner_text() != before
    slide.get_by_role("button", name="Reset").click()
    assert slide.locator(".readouts").inner_text() == before

    go_to(page, ".notes .math")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.locator(".speaker-controls-notes math").first.wait_for()
