"""Time the full edition's live cells and exercises: `python -m benchmarks.in_page`.

Each chapter is opened with an empty cache. Its first cell that prints is timed from the
press that opens the editor; then every other cell, in order, and each solution.
"""

import time
from pathlib import Path

from playwright.sync_api import Locator, Page

from matrixbook.course import ROOT
from matrixbook.notebooks import chapters, name_of, read, tagged
from matrixbook.running.lesson import CHECK, Lesson
from tools import page_faults
from tools.browser import chromium, serve, watch

RUN = """async (box) => {
  const start = performance.now();
  box.querySelector(".runner-run").click();
  while (["idle", "working"].includes(box.dataset.status))
    await new Promise((done) => setTimeout(done, 5));
  if (!["ran", "passed"].includes(box.dataset.status)) throw new Error(box.innerText);
  return (performance.now() - start) / 1000;
}"""


def seconds(box: Locator, code: str | None = None) -> float:
    if not box.get_by_role("textbox").count():
        box.locator(".runner-open").dispatch_event("click")
        box.locator(".cm-content").wait_for()
    if code:
        box.locator(".cm-content").fill(code)
    return box.evaluate(RUN)


def measure(page: Page, path: Path) -> str:
    notebook = read(path)
    live = [s.index for s in Lesson(notebook).steps.values() if not s.library]
    boxes = {index: page.locator(f'[data-cell="{index}"]') for index in live}
    printing = next((i for i in live if notebook.cells[i].outputs), live[0])
    start = time.perf_counter()
    seconds(boxes[printing])
    first = time.perf_counter() - start
    cell, index = max((seconds(box), index) for index, box in boxes.items())
    solutions = {
        check[1]: solution.source
        for solution in tagged(notebook, "solution")
        if solution.cell_type == "code" and (check := CHECK.search(solution.source))
    }
    exercise, name = max(
        (seconds(page.locator(f'[data-exercise="{name}"]'), code), name)
        for name, code in solutions.items()
    )
    return (
        f"{first:.1f} s | {cell:.1f} s (cell {index + 1}) | {exercise:.1f} s (`{name}`)"
    )


def main() -> None:
    print("| Chapter | First answer | Slowest cell | Slowest exercise |")
    print("|---|--:|--:|--:|")
    with chromium() as browser, serve(ROOT / "_build/html") as url:
        for path in chapters():
            with browser.new_context() as context:
                watch(context)
                page = context.new_page()
                page.goto(f"{url}chapters/{path.stem}.html")
                page_faults.settle(page)
                print(f"| {name_of(path)} | {measure(page, path)} |", flush=True)


if __name__ == "__main__":
    main()
