"""Work every explorable by mouse, touch and keyboard, and recompute what it shows.

`tests/book/CHAPTER/NAME.py` holds `readouts(state, data)`, the same numbers by NumPy,
and `STATES`, the special positions of the controls that are worth a visit.
"""

import importlib
from decimal import Decimal

import numpy as np
import pytest
from playwright.sync_api import expect

from matrixbook.notebooks import chapters, module_name
from tests.browser.reader import few, skip_maths
from tools.browser import watch
from tools.posters import stored_explorables

CHAPTER = {name: path for path in chapters() for name in stored_explorables(path)}

DRAWN = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
# Two phones upright, two sideways, and a window of 1280 by 800 at 200% zoom.
SMALL_SCREENS = [(390, 664), (360, 640), (844, 340), (667, 331), (640, 400)]
SCALE = """figure => Math.min(...[...figure.querySelectorAll(".panels > svg")]
  .map((svg) => svg.getScreenCTM().a))"""
# With the foot of the stage at the foot of the screen, what cannot be seen or touched?
FAULTS = """(figure, states) => {
  const all = (selector) => [...figure.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const at = (x, y) => document.elementFromPoint(x, y);
  const faults = new Set(), places = new Set();
  for (const state of states) {
    figure.update(state);
    const foot = box(figure.querySelector(".stage")).bottom;
    scrollBy({ top: foot - innerHeight + 1, behavior: "instant" });
    for (const part of all(".panels > svg, .controls > *, output")) {
      const { left, right, top, bottom } = box(part);
      const corners = [at(left + 1, top + 1), at(right - 1, bottom - 1)];
      if (!corners.every((found) => figure.contains(found)))
        faults.add(`out of sight: ${part.textContent}`);
    }
    for (const { scrollWidth, clientWidth, textContent } of all(".slider b"))
      if (scrollWidth > clientWidth) faults.add(`cut short: ${textContent}`);
    for (const text of all("text")) {
      const scale = text.closest(".panels > svg").getScreenCTM().a;
      if (scale * parseFloat(getComputedStyle(text).fontSize) < 7)
        faults.add(`tiny: ${text.textContent}`);
    }
    for (const handle of all(".handle")) {
      const { x, y } = new DOMPoint().matrixTransform(handle.getScreenCTM());
      if (![-16, 16].some((dx) => at(x + dx, y)?.closest(".handle")))
        faults.add("small handle");
    }
    const tops = all(".panels > svg, input").map((e) => box(e).y - box(figure).y);
    places.add(tops.map(Math.round).join());
  }
  if (places.size > 1) faults.add("the readouts move a control");
  if (box(figure).x + figure.scrollWidth > innerWidth) faults.add("too wide");
  return [...faults];
}"""


def agrees(text, value):
    """Whether `text` is `value`, to the last digit shown."""
    if isinstance(value, str):
        return text == value
    if np.ndim(value):
        parts = text.strip("()").split(", ")
        return len(parts) == len(value) and all(map(agrees, parts, value))
    text = text.replace("−", "-").replace("∞", "inf").replace("undefined", "nan")
    shown = Decimal(text)
    if not shown.is_finite():
        return np.array_equal(float(shown), value, equal_nan=True)
    place = shown.as_tuple().exponent
    slack = 0.51 * 10.0**place if "." in text else 0
    return abs(float(shown) - float(value)) <= slack + 1e-9


class Figure:
    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f'figure.live[data-explorable="{name}"]')
        chapter = module_name(CHAPTER[name])
        self.oracle = importlib.import_module(f"tests.book.{chapter}.{name}")
        page.evaluate(DRAWN)
        self.data = self.root.evaluate("figure => figure.data")
        self.start, self.places = self.state(), self.slider_places()

    def state(self):
        return self.root.evaluate("figure => figure.state")

    def each(self, selector):
        return self.root.locator(selector).all()

    def verify(self):
        shown = self.root.locator("output").evaluate_all(
            "all => Object.fromEntries(all.map(o => [o.dataset.label, o.textContent]))"
        )
        expected = self.oracle.readouts(self.state(), self.data)
        assert shown.keys() == expected.keys()
        for label, text in shown.items():
            assert agrees(text, expected[label]), (label, text, expected, self.state())

    def slider_places(self):
        return self.root.evaluate("""figure => {
          const { x, y } = figure.getBoundingClientRect();
          return [...figure.querySelectorAll("input[type=range]")]
            .map((input) => input.getBoundingClientRect())
            .map((box) => [box.x - x, box.y - y, box.width].map((n) => n.toFixed(1)));
        }""")

    def verify_moved_and_reset(self):
        assert self.state() != self.start
        assert self.slider_places() == self.places
        self.verify()
        self.root.get_by_role("button", name="Reset").dispatch_event("click")
        assert self.state() == self.start

    def views(self):
        """Yield each 3-D view and a drag across it; see that it turned, then reset."""
        for view in self.each(".turnable"):
            view.evaluate("e => e.scrollIntoView({block:'center',behavior:'instant'})")
            box, drawn = view.bounding_box(), view.inner_html()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            yield view, (x, y), (x + 70, y + 20)
            assert view.inner_html() != drawn
            assert "NaN" not in view.inner_html()
            assert self.state() == self.start
            self.root.get_by_role("button", name="Reset").dispatch_event("click")
            assert view.inner_html() == drawn

    def drags(self):
        """Yield a start and an end on the screen for each handle and slider."""
        for control in self.each(".handle, input[type=range]"):
            control.evaluate("e => e.scrollIntoView({block: 'center'})")
            box = control.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            if control.get_attribute("type") == "range":
                part = control.evaluate("e => (e.value - e.min) / (e.max - e.min)")
                thumb = box["x"] + 8 + part * (box["width"] - 16)
                # Far enough to move a slider that has only two stops.
                far = box["x"] + (0.9 if part < 0.5 else 0.1) * box["width"]
                yield (thumb, y), (far, y)
            else:
                panel = control.locator("..").bounding_box()
                inward = np.copysign(35, panel["x"] + panel["width"] / 2 - x)
                yield (x, y), (x + inward, y + 25)


def address(site_url, name):
    return f"{site_url}chapters/{CHAPTER[name].stem}.html"


def alone(page, site_url, name):
    """Open a figure without the rest of its chapter, which is slow to lay out again."""
    page.goto(address(site_url, name))
    page.locator(f'[data-explorable="{name}"]').evaluate("""figure => {
      for (let part = figure; !part.matches("main"); part = part.parentElement)
        for (const other of part.parentElement.children)
          if (other !== part) other.style.display = "none";
      figure.closest("main").style.paddingBlock = "100vh";
    }""")
    return Figure(page, name)


def drag_by_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def drag_by_finger(screen, start, end):
    first, *rest = ([{"x": x, "y": y}] for x, y in np.linspace(start, end, 4))
    moves = [("touchMove", points) for points in rest]
    for kind, points in [("touchStart", first), *moves, ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.mark.parametrize("name", CHAPTER)
def test_mouse_keyboard_and_print(page, site_url, name):
    page.goto(address(site_url, name))
    figure = Figure(page, name)
    figure.verify()
    for start, end in figure.drags():
        drag_by_mouse(page, start, end)
        figure.verify_moved_and_reset()
    for _, start, end in figure.views():
        drag_by_mouse(page, start, end)
    for view, _, _ in figure.views():
        view.press("ArrowLeft")
    for control in figure.each(".handle, input, select"):
        if control.get_attribute("type") == "text":
            control.press_sequentially("2")
        else:
            control.press("ArrowDown")
            if figure.state() == figure.start:
                control.press("ArrowUp")
        figure.verify_moved_and_reset()
    for state in figure.oracle.STATES:
        figure.root.evaluate("(figure, state) => figure.update(state)", state)
        figure.verify()
        assert not any("NaN" in view.inner_html() for view in figure.each(".turnable"))
    assert page.url == address(site_url, name)

    poster = figure.root.locator(".poster")
    assert not poster.is_visible()
    page.emulate_media(media="print")
    assert poster.is_visible()
    assert poster.evaluate("image => image.naturalWidth") > 600
    assert not figure.root.locator(".stage").is_visible()


# Touch is the runtime's job. These have handles, sliders, a 3-D view and a text field.
@pytest.mark.parametrize("name", few(CHAPTER, "columns", "three_planes", "shapes"))
def test_touch(browser, site_url, name):
    phone = {"width": 390, "height": 800}
    with browser.new_context(viewport=phone, has_touch=True) as context:
        problems = watch(context)
        skip_maths(context)
        page = context.new_page()
        page.goto(address(site_url, name))
        figure = Figure(page, name)
        screen = context.new_cdp_session(page)
        for start, end in figure.drags():
            drag_by_finger(screen, start, end)
            figure.verify_moved_and_reset()
        for _, start, end in figure.views():
            drag_by_finger(screen, start, end)
        for slider in figure.each(".slider"):
            slider.evaluate("e => e.scrollIntoView({block:'end',behavior:'instant'})")
            panels = figure.root.locator(".panels").bounding_box()
            assert 0 < panels["y"] <= slider.bounding_box()["y"] - panels["height"]
            slider.get_by_role("button", name=": more").tap()
            if figure.state() == figure.start:
                slider.get_by_role("button", name=": less").tap()
            figure.verify_moved_and_reset()
        for box in figure.each("input[type=text]"):
            box.tap()
            page.keyboard.insert_text("2")
            figure.verify_moved_and_reset()
    assert problems == []


@pytest.mark.parametrize("name", few(CHAPTER, "stretched_ball", "three_steps"))
def test_all_is_seen_together_on_a_small_screen(page, site_url, name):
    page.set_viewport_size({"width": 1280, "height": 800})
    figure = alone(page, site_url, name)
    unzoomed = figure.root.evaluate(SCALE)
    states = [figure.start | state for state in [*figure.oracle.STATES, {}]]
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(DRAWN)
        assert figure.root.evaluate(FAULTS, states) == [], (width, height)
    assert 2 * figure.root.evaluate(SCALE) > unzoomed


def test_a_finger_moves_a_slider_only_by_a_tap_or_sideways(browser, site_url):
    phone = {"width": 390, "height": 664}
    with browser.new_context(viewport=phone, has_touch=True) as context:
        problems = watch(context)
        skip_maths(context)
        page = context.new_page()
        figure = alone(page, site_url, "stretched_ball")
        screen = context.new_cdp_session(page)
        slider = figure.each("input[type=range]")[0]

        def place(part):
            slider.evaluate(
                "e => e.scrollIntoView({block:'center',behavior:'instant'})"
            )
            page.evaluate(DRAWN)
            box = slider.bounding_box()
            return box["x"] + part * box["width"], box["y"] + box["height"] / 2

        for part, value in [(0.25, 1), (0.75, 2)]:
            page.touchscreen.tap(*place(part))
            expect(slider).to_have_value(str(value))
            figure.verify_moved_and_reset()
        # The thumb is at the middle. A finger may drift once it has begun sideways.
        for part in (0.5, 0.8):
            x, y = place(part)
            drag_by_finger(screen, (x, y), (place(0)[0], y + 30))
            assert figure.state()["p"] == 0.5
            figure.verify_moved_and_reset()

        figure.root.evaluate("""figure => {
          window.seen = [];
          figure.addEventListener("input", () => seen.push(figure.state.p));
          onscrollend = () => (window.rested = scrollY);
        }""")
        for part, across, down in [(0.5, 0, -90), (0.1, 0, 90), (0.9, -40, -90)]:
            x, y = place(part)
            before = page.evaluate("scrollY")
            drag_by_finger(screen, (x, y), (x + across, y + down))
            page.wait_for_function(f"({before} - window.rested) / {down} > 0.5")
            assert figure.state() == figure.start
            assert slider.input_value() == "1.5"
        # Nor did it move and come back.
        assert set(page.evaluate("seen")) <= {1.5}
    assert problems == []
