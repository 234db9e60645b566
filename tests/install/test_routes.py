"""Follow docs/install.md as a reader would, in new environments outside the checkout.

The two routes begin with different extras, so each is shown to be enough alone.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).resolve().parents[2]
MANUAL = (ROOT / "docs/install.md").read_text(encoding="utf-8").splitlines()


class Reader:
    """Someone with a new virtual environment, and spaces and accents in their paths."""

    def __init__(self, home, source):
        self.home, self.source = home, source
        self.course = home / "algèbre linéaire"
        venv.create(home / "venv", with_pip=True, symlinks=True)
        # Nothing of the checkout's environment may stand in for what pip left out.
        self.env = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | {
            "PATH": f"{home / 'venv/bin'}{os.pathsep}{os.defpath}",
            "PIP_COMPILE": "false",  # Most of the modules are never imported.
            "PIP_QUIET": "2",
            "IPYTHONDIR": str(home / "ipython"),
            "JUPYTER_CONFIG_DIR": str(home / "jupyter"),
            "JUPYTER_DATA_DIR": str(home / "jupyter"),
        }

    def words(self, line):
        assert line in MANUAL, f"docs/install.md does not give the command {line}"
        return [
            self.course if word == "DIR" else word.replace("SOURCE", self.source)
            for word in shlex.split(line)
        ]

    def follows(self, *lines):
        for line in lines:
            self.runs(self.words(line), self.home)

    def runs(self, command, folder):
        subprocess.run(command, cwd=folder, env=self.env, check=True, timeout=1200)


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so uncommitted work is tested."""
    copy = tmp_path / "le dépôt"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in os.fsdecode(subprocess.check_output(listing, cwd=ROOT)).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in ("init -q", "add .", "commit -q --no-gpg-sign -m Snapshot"):
        subprocess.run([*git, *step.split()], cwd=copy, check=True)
    return copy


def chapters_in(folder):
    names = sorted(path.name for path in folder.glob("chapters/*.ipynb"))
    assert names
    return names


def built_pages(reader, chapters):
    strictly = ["-W", "-n", "--keep-going"]
    reader.runs(reader.words("jupyter-book build DIR") + strictly, reader.home)
    site = reader.course / "_build/html"
    assert (site / "index.html").is_file()
    pages = [(site / "chapters" / name).with_suffix(".html") for name in chapters]
    return [page.read_text(encoding="utf-8") for page in pages]


def chapters_in_lab(reader):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    token = os.urandom(16).hex()
    command = reader.words("jupyter lab DIR")
    command += ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    env = reader.env | {"JUPYTER_TOKEN": token}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path):
        url = f"http://127.0.0.1:{port}/{path}?token={token}"
        with opener.open(url, timeout=60) as response:
            return response.read()

    with subprocess.Popen(command, cwd=reader.home, env=env) as server:
        try:
            # Lab writes this file once it is listening.
            started = reader.home / f"jupyter/runtime/jpserver-{server.pid}.json"
            deadline = time.monotonic() + 300
            while not started.exists():
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            assert b"<title>JupyterLab</title>" in get("lab")
            listing = json.loads(get("api/contents/chapters"))["content"]
        finally:
            server.terminate()
    return sorted(item["name"] for item in listing if item["type"] == "notebook")


def run_alone(reader, chapters):
    for name in chapters:
        folder = reader.home / f"only {name}"
        folder.mkdir()
        shutil.copy(reader.course / "chapters" / name, folder)
        reader.runs(["jupyter", "execute", name], folder)


def teach_a_short_course(reader):
    reader.follows("matrixbook slides svd")
    assert (reader.home / "slides/_static/revealjs/dist/reveal.js").is_file()
    short = reader.home / "cours abrégé"
    options = ["--no-solutions", "--without", f"3-{len(chapters_in(ROOT))}"]
    reader.runs(["matrixbook", "init", short, *options], reader.home)
    reader.env["PATH"] += f"{os.pathsep}{Path(shutil.which('npm')).parent}"
    reader.runs(["matrixbook", "site", short], reader.home)
    site = short / "_build/html"
    assert len(list(site.glob("slides/*.html"))) == 2
    front = (site / "index.html").read_text(encoding="utf-8")
    assert "Solve it here" in front and "runner/review.js" in front
    assert [path.name for path in site.glob("review/part-*")] == ["part-1.html"]
    assert (site / "review/part-1.html").read_text("utf-8").count("data-question") == 4
    assert not re.search(r"\.pdf|\.whl|matrixbook init|instructors", front)
    with ZipFile(site / "_static/runner/matrixbook.zip") as package:
        folders = re.findall(r"/book/(\w+)/\w+\.py\b", " ".join(package.namelist()))
    assert set(folders) == {"basics", "matrices"}
    page = (site / "chapters/01-basics.html").read_text(encoding="utf-8")
    assert "tag_exercise" in page and "tag_solution" not in page


def mark_a_week(reader):
    week = shutil.copytree(ROOT / "tests/released/0.2.0-week", reader.home / "semaine")
    options = ["--assignment", "week3.toml", "--class", "class.csv", "-o", "now.csv"]
    # A new computer, which must first fetch what it marks with.
    reader.env["XDG_CACHE_HOME"] = str(reader.home / "cache, vide")
    reader.runs(["matrixbook", "mark", "handed-in", *options], week)
    now, then = ((week / n).read_text("utf-8") for n in ("now.csv", "gradebook.csv"))
    assert now == then


def test_from_a_wheel(repository, tmp_path):
    # This builds an sdist, and then the wheel from the sdist.
    subprocess.run([sys.executable, "-m", "build"], cwd=repository, check=True)
    (wheel,) = repository.glob("dist/*.whl")
    reader = Reader(tmp_path / "chez Zoë", wheel.as_uri())
    chapters = chapters_in(repository)

    reader.follows('pip install "matrixbook[site] @ SOURCE"', "matrixbook init DIR")
    teach_a_short_course(reader)
    mark_a_week(reader)

    reader.follows('pip install "matrixbook[lab] @ SOURCE"')
    assert chapters_in_lab(reader) == chapters
    run_alone(reader, chapters[:1])


@pytest.mark.parametrize(
    "whole", [False, pytest.param(True, marks=pytest.mark.exhaustive)]
)
def test_from_a_git_url(repository, tmp_path, whole):
    # The pip that comes with Python 3.11 refuses a git URL that has no host.
    url = repository.as_uri().replace("file://", "git+file://localhost")
    reader = Reader(tmp_path / "chez Zoë", url)
    chapters = chapters_in(repository)

    reader.follows('pip install "matrixbook[lab] @ SOURCE"', "matrixbook init DIR")
    assert chapters_in_lab(reader) == chapters
    assert not list(reader.home.glob("venv/lib/*/site-packages/dask"))
    if not whole:
        return run_alone(reader, [name for name in chapters if "own-table" in name])
    run_alone(reader, chapters)

    reader.course = reader.home / "pour la classe"
    reader.follows('pip install "matrixbook[site] @ SOURCE"')
    reader.follows("matrixbook init DIR --no-solutions")
    for page in built_pages(reader, chapters):
        assert "tag_exercise" in page and "tag_solution" not in page
