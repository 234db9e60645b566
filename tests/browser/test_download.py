"""The commands that the pages give, and a downloaded notebook in a new environment."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from matrixbook.cli import main
from matrixbook.notebooks import chapters, find, number_of
from matrixbook.site.choose import Choice
from tests.site.test_theme import ROOT, build, read, set_repository, write_book
from tools.browser import serve

WHEEL = "matrixbook-9-py3-none-any.whl"
# Colab's, by its published list. It cannot work with a later IPython.
HOSTED = ["numpy==2.1.3", "matplotlib==3.10.0", "ipython==7.34.0", "ipykernel==6.17.1"]


def environment(folder):
    venv.create(folder / "venv", with_pip=True, symlinks=True)
    return {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | {
        "PATH": f"{folder / 'venv/bin'}{os.pathsep}{os.defpath}",
        "PIP_COMPILE": "false",
        "PIP_QUIET": "2",
        "JUPYTER_DATA_DIR": str(folder / "jupyter"),
        "IPYTHONDIR": str(folder / "ipython"),
    }


def set_address(book, address):
    config = book / "_config.yml"
    text = config.read_text("utf-8")
    config.write_text(re.sub("baseurl: .*", f"baseurl: {address}", text), "utf-8")


def small_book(folder, solutions=True):
    """Two toy chapters, under the real front page's section on running them."""
    book = write_book(folder)
    front = Choice(solutions=solutions).content(Path("index.md"))
    front = front.partition(b"Only these chapters need")[0]  # which the toy lacks
    with (book / "index.md").open("ab") as file:
        file.write(b"\n## How to run" + front.partition(b"## How to run")[2])
    return book


def commands(book, page="index"):
    return "\n".join(pre.text for pre in read(book, page).select("pre"))


@pytest.mark.parametrize(
    "path", ["index", "appendix/errors", f"chapters/{find('orthogonality').stem}"]
)
def test_the_copy_button_gives_the_wheels_whole_address(page, site_url, path):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site_url}{path}.html")
    if path.startswith("chapters"):
        page.get_by_text("How to run the download").click()
    page.locator(".install .copybtn").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    address = re.search(r'pip install "matrixbook\[lab\] @ (\S+)"', copied)[1]
    assert address.startswith(site_url) and page.request.head(address).ok
    assert "Download it from" not in page.inner_text(".install")


def test_a_known_address_reaches_the_printed_commands_and_the_download(tmp_path):
    book = small_book(tmp_path)
    set_address(book, "https://example.org/book/")
    set_repository(book, "https://github.com/OWNER/NAME")
    chapter = book / "chapters/07-fits.ipynb"
    chapter.write_text(chapter.read_text().replace("# Draw", "load_model()"))
    site = book / "_build/html"
    site.mkdir(parents=True)
    with ZipFile(site / WHEEL, "w") as wheel:
        needs = ["numpy>=2.0", "ipython>=8", "torch; extra == 'torch'"]
        metadata = "".join(f"Requires-Dist: {need}\n" for need in needs)
        wheel.writestr("matrixbook-9.dist-info/METADATA", metadata)
    assert build(book).returncode == 0
    assert f'@ https://example.org/book/{WHEEL}"' in commands(book)
    assert (site / ".nojekyll").exists()
    assert "Binder guarantees" in read(book, "chapters/07-fits").text
    assert "Binder guarantees" not in read(book, "chapters/03-maps").text

    download = nbformat.read(site / "_sources/chapters/07-fits.ipynb", 4)
    nbformat.validate(download)
    first, *rest = download.cells
    assert rest == nbformat.read(chapter, 4).cells
    assert f"https://example.org/book/{WHEEL}" in first.source
    assert re.findall("numpy>=2.0|ipython|torch", first.source) == ["numpy>=2.0"]
    exec(first.source, names := {})
    assert "pip" not in names  # since the package is installed here


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("solutions", "repository", "wheel", "source"),
    [
        (True, "", "", '".[lab]"'),
        (True, "https://github.com/A/B", "", "@ git+https://github.com/A/B@main"),
        (True, "", "coming", '-py3-none-any.whl[lab]"'),
        (False, "https://github.com/A/B", "", ""),
    ],
)
def test_a_site_offers_only_what_it_has(
    tmp_path, monkeypatch, solutions, repository, wheel, source
):
    book = small_book(tmp_path, solutions)
    shutil.copy(ROOT / "pyproject.toml", book)
    set_repository(book, repository)
    monkeypatch.setenv("MATRIXBOOK_WHEEL", wheel)
    monkeypatch.setenv("MATRIXBOOK_BASEURL", "" if wheel else "https://example.org")
    assert build(book).returncode == 0
    assert source in commands(book) and ("pip" in commands(book)) == solutions
    assert (".whl" in str(read(book, "index"))) == bool(wheel)
    name = "chapters/03-maps.ipynb"
    download = book / "_build/html/_sources" / name
    assert download.read_bytes() == (book / name).read_bytes()


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("chapter", "present"), [("basics", ["ipykernel"]), ("language-model", HOSTED)]
)
def test_a_download_installs_the_package_in_a_hosted_notebook(
    page, tmp_path, chapter, present
):
    notebook, book = find(chapter), tmp_path / "book"
    others = ",".join(str(number_of(path)) for path in chapters() if path != notebook)
    main(["init", str(book), "--without", others])
    site = book / "_build/html"
    pip = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", site, ROOT]
    subprocess.run(pip, check=True)
    env = environment(tmp_path)

    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=env, check=True, timeout=1200)

    run("python", "-m", "pip", "install", "nbclient", *present)
    if present == HOSTED:  # whose kernel has loaded these before the first cell
        startup = tmp_path / "ipython/profile_default/startup"
        startup.mkdir(parents=True)
        (startup / "load.py").write_text("import numpy, matplotlib.pyplot")
    with serve(site, "a/course") as url:
        set_address(book, url)
        built = build(book)
        assert built.returncode == 0, built.stderr
        page.goto(f"{url}chapters/{notebook.stem}.html")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download notebook").click()
        download.value.save_as(tmp_path / notebook.name)
        run("jupyter", "execute", notebook.name)
    run("python", "-m", "pip", "install", "--no-index", *present)  # none was replaced


@pytest.mark.exhaustive
def test_a_downloaded_notebook_runs(page, site_url, tmp_path):
    notebook = find("orthogonality")
    page.goto(f"{site_url}chapters/{notebook.stem}.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    page.get_by_text("How to run the download").click()
    install, start = map(shlex.split, page.inner_text(".run-it pre").splitlines())

    env = environment(tmp_path)
    # Lab would wait for a person, so `execute` runs the notebook in its place.
    run = ["execute" if word == "lab" else word for word in start]
    for command in (install, [*start, "--version"], run):
        subprocess.run(command, cwd=tmp_path, env=env, check=True, timeout=1200)
