"""Follow a chapter's two commands from the served site, in a new environment."""

import os
import shlex
import subprocess
import venv

import pytest

from matrixbook.notebooks import find


@pytest.mark.exhaustive
def test_a_downloaded_notebook_runs(page, site_url, tmp_path):
    notebook = find("orthogonality")
    page.goto(f"{site_url}chapters/{notebook.stem}.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    page.get_by_text("How to run the download").click()
    install, start = map(shlex.split, page.inner_text(".run-it pre").splitlines())

    venv.create(tmp_path / "venv", with_pip=True, symlinks=True)
    env = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | {
        "PATH": f"{tmp_path / 'venv/bin'}{os.pathsep}{os.defpath}",
        "PIP_COMPILE": "false",
        "PIP_QUIET": "2",
        "JUPYTER_DATA_DIR": str(tmp_path / "jupyter"),
    }
    # Lab would wait for a person, so `execute` runs the notebook in its place.
    run = ["execute" if word == "lab" else word for word in start]
    for command in (install, [*start, "--version"], run):
        subprocess.run(command, cwd=tmp_path, env=env, check=True, timeout=1200)
