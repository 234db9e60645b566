"""Photograph the explorables, for print and for untrusted notebooks.

Usage: python -m tools.posters [NAME ...]
"""

import hashlib
import io
import re
import subprocess
import sys
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from matrixbook.course import ROOT
from matrixbook.figures.explorables import script, with_scripts
from matrixbook.figures.style import compact
from matrixbook.notebooks import chapters, find, read, tagged
from tools.browser import chromium, watch


def stored_explorables(path: Path) -> dict[str, str]:
    """Return the HTML of each explorable stored in a notebook, by name."""
    cells = tagged(read(path), "explorable")
    pages = [cell.outputs[-1].data["text/html"] for cell in cells]
    return {re.findall(r'data-explorable="(\w+)"', page)[0]: page for page in pages}


def fingerprint(name: str, markup: str) -> str:
    """Hash an explorable's own script and its data. The runtime is left out."""
    code = script(name).read_text(encoding="utf-8")
    data = markup.partition("<script")[2]
    return hashlib.sha256((code + data).encode()).hexdigest()


def photograph(explorables: dict[str, str]) -> None:
    with chromium() as browser:
        context = browser.new_context(
            viewport={"width": 686, "height": 900}, device_scale_factor=2
        )
        problems = watch(context)
        page = context.new_page()
        for name, markup in explorables.items():
            page.set_content(with_scripts(markup))
            # A still picture keeps the controls' values but has no use for Reset.
            page.add_style_tag(content="button { display: none !important }")
            if problems:
                sys.exit(f"{name}.js: {problems[0]}")
            image = Image.open(io.BytesIO(page.locator(".stage").screenshot()))
            notes = PngInfo()
            notes.add_text("fingerprint", fingerprint(name, markup))
            compact(image.convert("RGB")).save(
                script(name).with_suffix(".png"), pnginfo=notes
            )
            print(f"{name}.png")


def main(names: list[str]) -> None:
    # Once to store the current data, and again to store their posters.
    refresh = [sys.executable, "-m", "tools.refresh", *names]
    if subprocess.run(refresh, cwd=ROOT).returncode:
        sys.exit(1)
    chosen = [find(name) for name in names] or chapters()
    photograph({k: v for path in chosen for k, v in stored_explorables(path).items()})
    sys.exit(subprocess.run(refresh, cwd=ROOT).returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
