"""Time the full edition's live cells and exercises: `python -m benchmarks.in_page`.

Each chapter is opened with an empty cache, and its first solution is timed from the
press that opens the editor. Then its last cell, which waits for all those above it,
every cell in order, and the other solutions.
"""

import time
from pathlib import Path

from playwright.sync_api import Page

from matrixbook.course import ROOT
from matrixbook.notebooks import chapters, exercises, name_of, read
from matrixbook.running.lesson import steps
from tools import page_faults
from tools.boxes import run_quickly
from tools.browser import chromium, serve, watch


def seconds(page: Page, selector: str, code: str = "") -> float:
    run = run_quickly(page.locator(selector), code)
    assert run["status"] in ("ran", "passed") and not run["failed"], run
    return run["seconds"]


def measure(page: Page, path: Path) -> str:
    notebook = read(path)
    lesson = steps(notebook)
    live = [index for index, step in lesson.items() if not step.needs]
    solutions = [
        (f'[data-exercise="{e.id}"]', e.solution) for e in exercises(notebook).values()
    ]
    start = time.perf_counter()
    seconds(page, *solutions[0])
    first = time.perf_counter() - start
    last = seconds(page, f'[data-cell="{live[-1]}"]')
    cell, index = max((seconds(page, f'[data-cell="{i}"]'), i) for i in live)
    exercise = max(seconds(page, *solution) for solution in solutions)
    return (
        f"{len(live)} | {first:.1f} s | {last:.1f} s "
        f"| {cell:.1f} s (cell {index + 1}) | {exercise:.1f} s"
    )


def main() -> None:
    print(
        "| Chapter | Live cells | First answer | Last cell, run first "
        "| Slowest cell | Slowest exercise |"
    )
    print("|---|--:|--:|--:|--:|--:|")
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
