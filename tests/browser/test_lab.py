"""Read a chapter in JupyterLab, first as a fresh copy and then after running it."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from matrixbook.course import ROOT
from matrixbook.notebooks import find

CHAPTER = find("matrices").name
PATIENCE = 120_000  # ms
SETTINGS = {
    # Lab otherwise draws only the cells in view, and asks the web for news.
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
}


@pytest.fixture
def lab_url(tmp_path):
    """Serve a copy of the chapter, with none of this user's settings or trust."""
    shutil.copy(ROOT / "chapters" / CHAPTER, tmp_path)
    home = tmp_path / "jupyter"
    for name, values in SETTINGS.items():
        file = home / "lab/user-settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    folders = {
        f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    token = secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]
    environment = os.environ | folders | {"JUPYTER_TOKEN": token}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            for _ in range(600):
                if list(home.glob("jpserver-*-open.html")):
                    break
                time.sleep(0.1)
            (record,) = home.glob("jpserver-*.json")
            url = json.loads(record.read_text())["url"]
            yield f"{url}lab/tree/{CHAPTER}?token={token}"
        finally:
            server.terminate()


def test_a_chapter_reads_and_runs_in_jupyterlab(page, lab_url):
    page.goto(lab_url)
    figure = page.locator("figure.explorable").first
    expect(figure.locator("img")).to_be_visible(timeout=PATIENCE)
    expect(figure.locator("svg")).to_have_count(0)
    assert figure.locator("img").evaluate("image => image.naturalWidth") > 600
    assert "explore(" not in figure.inner_text()

    hint = (
        page.locator(".jp-RenderedMarkdown details", has_text="Hint")
        .first.locator("p")
        .first
    )
    solution = page.locator(".cm-line", has_text="def unpack_solution")
    expect(hint).to_be_hidden()
    expect(solution).to_be_hidden()
    page.locator("summary", has_text="Hint").first.click()
    expect(hint).to_be_visible()

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => 0)")
    expect(page.locator("[data-mime-type$=stderr]")).to_have_count(0)
    expect(solution).to_be_hidden()
    expect(figure.locator("img")).to_be_hidden()
    assert page.locator("figure.explorable.live").count() == 2
    expect(
        page.locator(".jp-OutputArea-output", has_text="Drill:").first
    ).to_be_visible()
    figure.locator(".handle").first.press("ArrowUp")
    expect(figure.locator("output").first).not_to_have_text("(2, 0.5)")
