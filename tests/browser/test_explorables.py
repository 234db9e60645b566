"""Work every explorable by mouse, touch and keyboard, and recompute what it shows.

`tests/book/CHAPTER/NAME.py` holds `readouts(state, data)`, the same numbers by NumPy,
and `STATES`, the special positions of the controls that are worth a visit.
"""

import importlib
from decimal import Decimal

import numpy as np
import pytest

from matrixbook.notebooks import chapters, module_name
from tests.browser.reader import few, skip_maths
from tools.browser import watch
from tools.posters import stored_explorables

CHAPTER = {name: path for path in chapters() for name in stored_explorables(path)}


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
            # On a phone the panels stay in view, over a slider that is scrolled far up.
            control.evaluate(
                "e => e.scrollIntoView({block: e.type ? 'end' : 'center'})"
            )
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
