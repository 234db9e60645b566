"""Every route gives the verdict that `check` gives in a real kernel."""

import csv
import subprocess
import sys
from queue import Empty

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from matrixbook.classroom import handout
from matrixbook.cli import main
from tests.running.submissions import CHECK, ID, LOOP, SUBMISSIONS

pytestmark = pytest.mark.xdist_group("routes")  # so that they share a kernel
each = pytest.mark.parametrize("name", SUBMISSIONS)
IN_PAGE = [name for name, work in SUBMISSIONS.items() if work.fits_the_page]


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    (folder / "week.toml").write_text(f'[[problem]]\nexercise = "{ID}"')
    (folder / "class.csv").write_text("id\ns001")
    main(["assign", f"{folder}/week.toml", f"{folder}/class.csv", "--nbgrader"])
    return folder


@pytest.fixture(scope="module")
def jupyter(week):
    """Runs cells in an emptied kernel. Returns what they print, and the last status."""
    kernels = KernelSpecManager(kernel_dirs=[])
    manager = KernelManager(kernel_name="python3", kernel_spec_manager=kernels)
    manager.start_kernel(cwd=week)
    client = manager.client()
    client.wait_for_ready(120)

    def run(*cells):
        printed = []

        def hear(message):
            printed.append(message["content"].get("text", ""))

        reset = (
            "%reset -f\nimport matrixbook.exercises.checker as c\nc.listeners.clear()"
        )
        for cell in (reset, *cells):
            seconds = 2 if LOOP[:11] in cell else 120
            options = {"output_hook": hear, "stop_on_error": False, "timeout": seconds}
            try:
                status = client.execute_interactive(cell, **options)["content"][
                    "status"
                ]
            except (TimeoutError, Empty):
                manager.interrupt_kernel()
        return "".join(printed), status

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@each
def test_jupyter(jupyter, name):
    work = SUBMISSIONS[name]
    own = work.own if ID in work.own else work.own + CHECK
    printed, _ = jupyter(handout.SETUP, *work.above, own, *work.below)
    openings = ("Correct:", "Not yet.", "Not started", "Give `check`")
    verdicts = [line for line in printed.splitlines() if line.startswith(openings)]
    assert "".join(verdicts[-1:]).startswith("Correct:") == work.passes, printed[-999:]


@pytest.mark.parametrize("name", IN_PAGE)
def test_nbgraders_hidden_tests(jupyter, week, name):
    work = SUBMISSIONS[name]
    source = nbformat.read(week / "week/instructor/source/week/week.ipynb", 4)
    setup, _, test = (c.source for c in source.cells if c.cell_type == "code")
    # nbgrader's test comes straight after the answer, and no later cell counts.
    _, status = jupyter(setup, *work.above, work.own, test)
    assert (status == "ok") == work.passes


@pytest.mark.parametrize("name", IN_PAGE)
def test_the_downloaded_script(name):
    work = SUBMISSIONS[name]
    command = [sys.executable, "-"]
    ran = subprocess.run(command, input=work.download(), capture_output=True, text=True)
    assert ran.stdout.endswith(f"{work.passes:d} of 1 passed.\n"), (
        ran.stdout + ran.stderr
    )


@pytest.mark.parametrize("options", [[], ["--trusted"]], ids=["confined", "trusted"])
def test_mark(week, tmp_path, options):
    (handed_out,) = week.glob("week/students/*")
    for name, work in SUBMISSIONS.items():
        notebook = nbformat.read(handed_out, 4)
        notebook.metadata.matrixbook.student = name  # or each is noted as a copy
        *opening, own = notebook.cells
        own.source = work.own
        above, below = (
            map(nbformat.v4.new_code_cell, c) for c in (work.above, work.below)
        )
        notebook.cells = [*opening, *above, own, *below]
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    expected = {name: work.passes for name, work in SUBMISSIONS.items()}
    # The script has tried the others, with the same code.
    for name in ("changed through a view", "wrong", "a lambda"):
        (tmp_path / f"{name} too.py").write_text(SUBMISSIONS[name].download())
        expected[f"{name} too"] = SUBMISSIONS[name].passes

    output = tmp_path / "marks.csv"
    given = ["--assignment", f"{week}/week.toml", "--seconds", "5", "--jobs", "2"]
    main(["mark", str(tmp_path), "-o", str(output), *given, *options])
    with output.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert {name: row["total"] == "1" for name, row in rows.items()} == expected
    notes = {name: row["notes"] for name, row in rows.items()}
    assert not any(
        notes[name] for name in expected if expected[name] or name == "wrong"
    )
    assert "never given to `check`" in notes["right but never checked"]
    assert "another was checked last" in notes["a wrong one checked last"]
    assert "a name or a file that is not there" in notes["a helper defined too late"]
    assert "code cell 2: ZeroDivisionError" in notes["an error before the definition"]
    assert "code cell 2: Stopped after 5 seconds" in notes["a loop in the answer"]
