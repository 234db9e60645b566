"""`matrixbook site`, which builds the edition whose code runs in the page."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from matrixbook.commands import (
    Commands,
    Refusal,
    call,
    need_site_extra,
    path_argument,
    program,
)
from matrixbook.notebooks import chapters

AFRESH = "Write this release's course into a new folder with `matrixbook init`."


def build(folder: Path, output: Path, downloads: Iterable[Path] = ()) -> Path:
    """Make `output/_build/html` afresh, with any `downloads` at its root."""
    for name in ("_config.yml", "_toc.yml", "theme/runner.py"):
        if not (folder / name).is_file():
            raise Refusal(f"{folder} has no {name}, so it is no course. {AFRESH}")
    need_site_extra("jupyter_book", "pagefind", "sphinx_revealjs")
    from matrixbook.site.runtime import build_runtime

    program("npm")
    folder, built = folder.resolve(), output.resolve() / "_build"
    notebooks = [path for path in chapters(folder) if path.is_file()]
    # An earlier release's theme imports names that have since moved.
    probe = [sys.executable, "-c", "import theme.runner"]
    if subprocess.run(probe, cwd=folder).returncode:
        raise Refusal(f"the theme in {folder} does not load: see above. {AFRESH}")
    # Made first, so that a failed download leaves the last site standing.
    runtime = build_runtime(folder, notebooks, built / "npm")
    for name in ("html", ".doctrees", "jupyter_execute"):
        shutil.rmtree(built / name, ignore_errors=True)
    shutil.copytree(runtime, built / "html/_static/runner")
    for file in downloads:
        shutil.copy(file, built / "html")
    call(
        "build the pages",
        *(sys.executable, "-c", "from jupyter_book.cli.main import main; main()"),
        *("build", folder, "--path-output", built.parent, "-W", "-n", "--keep-going"),
        env=os.environ | {"MATRIXBOOK_EDITION": "full"},
    )
    return built / "html"


def run(arguments: argparse.Namespace) -> None:
    try:
        site = build(arguments.folder, arguments.folder)
    except OSError as error:
        raise Refusal(f"cannot build the site: {error}") from None
    print(f'Copy {site} to a web host, or try it: python -m http.server -d "{site}"')


def add_command(commands: Commands) -> None:
    command = commands.add_parser(
        "site",
        help="build a course's web site, with exercises that run in the page",
        description="Build DIR/_build/html afresh. Needs Node.js, npm and a network.",
    )
    command.add_argument(
        "folder", metavar="DIR", type=path_argument, help="written by `matrixbook init`"
    )
    command.set_defaults(run=run)
