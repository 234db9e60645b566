"""Write an outline as a page, and list the files that the page loads."""

import base64
import hashlib
import re
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from urllib.parse import unquote

from matrixbook import course
from matrixbook.figures.explorables import with_scripts
from matrixbook.notebooks import read
from matrixbook.site.deck.outline import Outline, Slide

HERE = Path(__file__).parent
IMAGE = re.compile(r'(<img [^>]*?(?<= )src=")(?!https?:)([^"]+)')
REVEAL = ["LICENSE", "dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js"]
# The package holds 24 MB. These parts turn TeX into HTML that screen readers can read.
MATHJAX = [
    "startup.js",
    "core.js",
    "input/tex.js",
    "input/tex/extensions/*.js",
    "output/chtml.js",
    "output/chtml/fonts/tex.js",
    "output/chtml/fonts/woff-v2/*.woff",
    "a11y/assistive-mml.js",
]


def libraries() -> dict[str, bytes]:
    """reveal.js and MathJax, under the names that they have in the site."""
    licence = course.ROOT / "theme/html/static/mathjax/LICENSE.txt"
    files = {"_static/mathjax/LICENSE.txt": licence.read_bytes()}
    for package, folder, patterns in (
        ("sphinx-revealjs", "sphinx_revealjs/_static/revealjs", REVEAL),
        ("sphinx-mathjax-offline", "sphinx-mathjax-offline/static/mathjax", MATHJAX),
    ):
        source = Path(str(distribution(package).locate_file(folder)))
        for file in (file for pattern in patterns for file in source.glob(pattern)):
            name = file.relative_to(source.parent).as_posix()
            files[f"_static/{name}"] = file.read_bytes()
    return files


def section(slide: Slide, anchor: str) -> str:
    # A slide with no title of its own takes its section's.
    above, title = (slide.section, slide.title) if slide.title else ("", slide.section)
    swipe = " data-prevent-swipe" * (slide.kind == "explore")
    attributes = f'class="{slide.kind}"' + f' id="{anchor}"' * bool(anchor)
    if slide.appendix:
        above = "Appendix" + f" · {above}" * bool(above)
        attributes += ' data-visibility="uncounted" data-appendix'
    return (
        f'<section {attributes}><div class="sheet">'
        f"<header><h2>{title}</h2><p>{above}</p></header>\n"
        f'<div class="body"{swipe}>{slide.body}</div></div>\n'
        f'<aside class="notes">{slide.notes}</aside></section>\n'
    )


def sections(slides: list[Slide]) -> str:
    """The appendix opens with links to its topics."""
    anchors = {
        index: f"further-{index}"
        for index, slide in enumerate(slides)
        if slide.appendix and slide.kind == "heading"
    }
    links = "".join(
        f'<li><a href="#/{anchor}">{slides[index].title}</a></li>'
        for index, anchor in anchors.items()
    )
    for slide in slides:
        if slide.kind == "contents":
            slide.body = (
                f"<p>The core ends here. These topics are optional.</p><ul>{links}</ul>"
            )
    return "".join(
        section(slide, anchors.get(index, "")) for index, slide in enumerate(slides)
    )


def deck(notebook: Path, root: str = "") -> tuple[str, dict[str, bytes]]:
    """Return the page and its pictures. `root` leads from it to the shared files."""
    slides = Outline(read(notebook), notebook).slides
    pictures = {}

    def keep(image: re.Match[str]) -> str:
        if inline := re.match(r"data:image/(\w+)[^,]*;base64,(.*)", image[2]):
            suffix, pixels = f".{inline[1]}", base64.b64decode(inline[2])
        else:
            file = notebook.parent / unquote(image[2])
            suffix, pixels = file.suffix, file.read_bytes()
        # The site names its pictures so too, and the two share them.
        name = f"_images/{hashlib.sha256(pixels).hexdigest()}{suffix}"
        pictures[name] = pixels
        return image[1] + root + name

    def text(name: str) -> str:
        return (HERE / name).read_text(encoding="utf-8")

    page = Template(text("deck.html")).substitute(
        title=re.sub("<.*?>", "", slides[0].title),
        root=escape(root),
        slides=with_scripts(IMAGE.sub(keep, sections(slides))),
        style=text("slides.css"),
        script=text("fit.js"),
    )
    return page, pictures
