"""Build one chapter with the site's theme, check it in Chromium and photograph it."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import yaml
from playwright.sync_api import Page

from matrixbook.commands import Refusal
from matrixbook.course import ROOT
from matrixbook.notebooks import find
from tools import page_faults
from tools.browser import chromium, serve, watch
from tools.chapters import all_notebooks

SCREEN_HEIGHT = 1500


def build(notebook: Path, book: Path) -> bool:
    """Build a book of this one chapter in `book`; return whether it gave no warning."""
    (book / "chapters").mkdir(parents=True)
    shutil.copy(notebook, book / "chapters")
    shutil.copytree(ROOT / "theme", book / "theme")
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    absent_pages = [["myst", r".*\.(ipynb|md)(#.*)?"]]
    config["sphinx"]["config"]["nitpick_ignore_regex"] = absent_pages
    part = {"caption": "Preview", "chapters": [{"file": f"chapters/{notebook.stem}"}]}
    toc = {"format": "jb-book", "root": "index", "parts": [part]}
    (book / "_config.yml").write_text(yaml.dump(config))
    (book / "_toc.yml").write_text(yaml.dump(toc))
    (book / "index.md").write_text("# Preview\n")
    command = [Path(sys.executable).with_name("jupyter-book"), "build", "-q", book]
    return (
        subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL).returncode
        == 0
    )


def photograph(page: Page, out: Path) -> None:
    """Save the page screen by screen, then each figure and explorable alone."""
    page.add_style_tag(content=".masthead { position: static }")
    height = page.evaluate("document.documentElement.scrollHeight")
    for number, top in enumerate(range(0, height, SCREEN_HEIGHT - 60), 1):
        page.evaluate("top => scrollTo(0, top)", top)
        page.screenshot(path=out / f"page-{number:02}.png")
    figures = page.locator(".cell_output > a > img, .cell_output > img, .explorable")
    for number, figure in enumerate(figures.filter(visible=True).all(), 1):
        figure.screenshot(path=out / f"figure-{number:02}.png")


def inspect(site: Path, name: str, out: Path, width: int, theme: str) -> list[str]:
    with chromium() as browser, serve(site) as url, browser.new_context() as context:
        faults = watch(context)
        page = context.new_page()
        page.emulate_media(color_scheme="dark" if theme == "dark" else "light")
        page.set_viewport_size({"width": width, "height": SCREEN_HEIGHT})
        page.goto(f"{url}chapters/{name}.html")
        page_faults.settle(page)
        photograph(page, out)
        page.set_viewport_size({"width": 390, "height": 844})
        page_faults.open_folds(page)
        return [
            *faults,
            *page_faults.broken_formulas(page),
            *page_faults.sideways_scroll(page),
            *page_faults.poor_alt_text(page),
        ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.preview", description=__doc__)
    parser.add_argument(
        "chapter", help="a name such as svd, a number, or a notebook's path"
    )
    parser.add_argument("out", type=Path, help="a new folder, or an earlier preview")
    parser.add_argument("--width", type=int, default=860, help="390 is a phone")
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    args = parser.parse_args()

    try:
        is_file = Path(args.chapter).is_file()
        notebook = (
            Path(args.chapter) if is_file else find(args.chapter, all_notebooks())
        )
    except Refusal as error:
        parser.error(str(error))

    book = args.out / "preview-book"
    old = [*args.out.glob("page-??.png"), *args.out.glob("figure-??.png")]
    if book.exists():
        shutil.rmtree(book)
        for picture in old:
            picture.unlink()
    elif old:
        parser.error(f"{old[0]} is no preview's, and would be overwritten")

    built = build(notebook, book)
    site = book / "_build/html"
    if not (site / f"chapters/{notebook.stem}.html").exists():
        sys.exit("The build failed: see above.")
    faults = inspect(site, notebook.stem, args.out, args.width, args.theme)
    if not built:
        faults.append("the build gave the warnings above")
    for kind in ("page", "figure"):
        count = len(list(args.out.glob(f"{kind}-??.png")))
        print(f"{count} pictures: {args.out / kind}-NN.png")
    if faults:
        sys.exit("\n".join(f"FAULT {fault}" for fault in faults))
    print("No faults. Links to other pages were not checked.")


if __name__ == "__main__":
    main()
