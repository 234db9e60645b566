"""Register the theme in html/, and give its template the contents and the links."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from matrixbook.notebooks import name_of, number_of, routes

GITHUB = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def chapter_number(docname: str) -> int | None:
    is_chapter = re.fullmatch(r"chapters/[^#/]*", docname)
    return number_of(Path(docname)) if is_chapter else None


def contents(app: Sphinx) -> dict[str, list[dict[str, Any]]]:
    """Map the caption of each part to its pages."""
    offered = app.config.routes
    return {
        part["caption"]: [
            {
                "name": name,
                "number": chapter_number(name),
                "title": app.env.titles[name].astext(),
                "routes": [r["name"] for r in offered if name in r["pages"]],
            }
            for name in part["includefiles"]
        ]
        for part in app.env.tocs[app.config.root_doc].findall(addnodes.toctree)
        if part["includefiles"]
    }


def read_routes(app: Sphinx, config: Config) -> None:
    config.routes = [
        {
            "name": route["name"],
            "title": route["title"],
            "pages": [f"chapters/{path.stem}" for path in route["stops"]],
        }
        for route in routes(Path(app.srcdir))
    ]


def write_missing_page(app: Sphinx, error: Exception | None) -> None:
    """Hosts serve 404.html for any missing address, so it can link to no other file."""
    if error or app.builder.name != "html":
        return
    chapters = {
        name_of(Path(page["name"])): page
        for pages in contents(app).values()
        for page in pages
        if page["number"]
    }
    context = {"chapters": chapters, "book": app.config.html_title}
    page = app.builder.templates.render("404.html", context)
    Path(app.outdir, "404.html").write_text(page, encoding="utf-8")


def check_repository(app: Sphinx, config: Config) -> None:
    url = config.html_theme_options["repository_url"]
    if url and not GITHUB.fullmatch(url):
        raise ConfigError(
            f"repository.url in _config.yml is {url!r}. "
            'Write https://github.com/OWNER/NAME, or "" for no links.'
        )


def repository_links(options: dict[str, Any], file: str) -> dict[str, str]:
    match = GITHUB.fullmatch(options["repository_url"] or "")
    if not match:
        return {}
    name, branch = match[1], quote(options["repository_branch"], safe="")
    return {
        "home": f"https://github.com/{name}",
        "edit": f"https://github.com/{name}/edit/{branch}/{quote(file)}",
        "binder": f"https://mybinder.org/v2/gh/{name}/{branch}?labpath={quote(file)}",
    }


def add_context(
    app: Sphinx,
    pagename: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    file = pagename + context.get("page_source_suffix", "")
    context["parts"] = contents(app)
    context["routes"] = app.config.routes
    context["chapter"] = chapter_number(pagename)
    context["repository"] = repository_links(app.config.html_theme_options, file)
    context["has_pdf"] = Path(app.outdir, "matrixbook.pdf").exists()
    volumes = sorted(Path(app.outdir).glob("matrixbook-part-*.pdf"))
    volumes += Path(app.outdir).glob("matrixbook-appendices.pdf")
    context["volumes"] = dict(zip(context["parts"], (path.name for path in volumes)))
    # book.css styles code and cells itself, in both themes.
    context["css_files"][:] = [
        sheet
        for sheet in context["css_files"]
        if not re.search("pygments|mystnb", str(sheet.filename))
    ]


def setup(app: Sphinx) -> None:
    app.add_html_theme("matrixbook", str(Path(__file__).parent / "html"))
    app.connect("config-inited", check_repository)
    app.add_config_value("routes", [], "html")
    app.connect("config-inited", read_routes)
    app.connect("build-finished", write_missing_page)
    app.connect("html-page-context", add_context)
