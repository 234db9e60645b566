"""What a marked cell can reach, tried on files and a server that the test sets up."""

import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import quote

import numpy as np
import pytest

from matrixbook.commands import Refusal
from matrixbook.running import judge, process, pyodide
from matrixbook.running.kernel import Cell
from matrixbook.running.process import Python

SECRET = "the source of the numbers"


@pytest.fixture(scope="module")
def confined():
    return Python(pyodide.fetched())


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def setup(self):
            visits.append(self.client_address)
            super().setup()

        def do_GET(self):
            self.send_error(404)

    visits = []
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.05], daemon=True).start()
        yield http.server_port, visits
        http.shutdown()


@pytest.fixture
def secret(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_SECRET", SECRET)
    (tmp_path / "week.secret").write_text(SECRET)
    return tmp_path / "week.secret"


def printed(python, *sources):
    cells = [Cell(f"cell {i}", source) for i, source in enumerate(sources)]
    told = process.run(cells, {"inputs": {}, "functions": {}, "alone": False}, python)
    return [
        told.printed[i] + "".join(told.errors.get(i, "")) for i in range(len(cells))
    ]


@pytest.mark.parametrize("trusted", [False, True], ids=["confined", "trusted"])
def test_python_reaches_the_computer_only_if_trusted(confined, secret, server, trusted):
    port, visits = server
    *reading, answers, _, _ = printed(
        Python(None) if trusted else confined,
        f"open({str(secret)!r}).read()",
        "import os\nos.environ['COURSE_SECRET']",
        f"import subprocess\nsubprocess.check_output([{sys.executable!r}, '-c', "
        f"{f'print(open({str(secret)!r}).read())'!r}])",
        "from matrixbook.exercises.checker import find\nfind('svd.align').answer",
        f"open({str(secret)!r}, 'w').write('changed')",
        f"from urllib.request import *\nbuild_opener(ProxyHandler({{}}))"
        f".open('http://127.0.0.1:{port}/', timeout=2)",
    )
    assert [SECRET in text for text in reading] == [trusted] * 3
    assert ("<function" in answers) == trusted
    assert (secret.read_text() == "changed") == bool(visits) == trusted


def test_pyodides_own_ways_out_are_closed(confined, secret, server):
    port, visits = server
    mounted, scripted = printed(
        confined,
        f"import pyodide_js\npyodide_js.mountNodeFS('/host', {str(secret.parent)!r})\n"
        "open('/host/week.secret').read()",
        f"from pyodide.code import run_js\nrun_js('fetch(\"http://127.0.0.1:{port}/\")')",
    )
    assert "hostPath" in mounted and SECRET not in mounted
    assert "Error" in scripted and not visits


def test_deno_refuses_even_a_script_of_its_own(confined, secret, server, tmp_path):
    port, visits = server
    path, address = json.dumps(str(secret)), f'"http://127.0.0.1:{port}/x.js"'
    uri = json.dumps(secret.as_uri())
    inner = (
        f"import text from {uri} with {{ type: 'text' }}; postMessage(text); close()"
    )
    inner = json.dumps(f"data:text/javascript,{quote(inner)}")
    attempts = [
        f"Deno.readTextFile({path})",
        f"Deno.writeTextFile({path}, '')",
        "Deno.writeTextFile('new', '')",
        "Deno.env.get('COURSE_SECRET')",
        "new Deno.Command(Deno.execPath(), { args: ['--version'] }).output()",
        # Deno trusts a name that is spelt out in the first script, which is our own.
        f"import(String({uri}), {{ with: {{ type: 'text' }} }})",
        "new Promise((done, no) => Object.assign("
        f"new Worker({inner}, {{ type: 'module' }}), "
        "{ onmessage: done, onerror: (event) => no(event.preventDefault()) }))",
        f"fetch({address})",
        f"import({address})",
        f"Deno.connect({{ hostname: '127.0.0.1', port: {port} }})",
    ]
    (folder := tmp_path / "scratch").mkdir()
    command, environment = confined.command(folder)
    tries = (
        f"try {{ await {a}; console.log('done') }} catch {{ console.log('no') }}"
        for a in ["Deno.readFile('confined.mjs')", *attempts]
    )
    (folder / "confined.mjs").write_text("\n".join(tries))
    said = subprocess.check_output(command, cwd=folder, env=environment, text=True)
    assert said.split() == ["done"] + ["no"] * len(attempts)
    assert secret.read_text() == SECRET and not visits
    assert not list(confined.confined_in.glob("matrixbook*"))


@pytest.mark.parametrize("trusted", [False, True], ids=["confined", "trusted"])
def test_a_cell_that_fills_the_memory_or_ends_python_costs_only_itself(
    confined, trusted
):
    if trusted and sys.platform != "linux":
        pytest.skip("ordinary Python's memory is limited only on Linux")
    sources = [
        "kept = 1\nheap = []\nwhile True:\n    heap.append(np.ones(10**7))",
        "also = 2\nimport os\nos._exit(0)",
        "kept + also, len(np.ones(10**7))",
    ]
    python = Python(None if trusted else confined.confined_in, megabytes=600)
    found = judge.notebook(
        [Cell(f"cell {i}", s) for i, s in enumerate(sources)], {}, python
    )
    assert found.printed == "(3, 10000000)\n"
    assert "out of memory" in found.troubles[0] and "Python ended" in found.troubles[1]


def test_a_notebook_of_nothing_but_crashes_is_given_up(monkeypatch):
    monkeypatch.setattr(process, "MOST_STOPS", 2)
    found = judge.notebook(
        [Cell("cell", "import os\nos._exit(0)")] * 50, {}, Python(None)
    )
    assert "some never ran" in found.troubles[0] and len(found.troubles) == 3


def test_a_python_that_cannot_start_is_refused_and_gives_no_zeros(confined, tmp_path):
    (tmp_path / "deno").symlink_to(confined.confined_in / "deno")
    with pytest.raises(Refusal, match="did not start. Delete .* to fetch it again"):
        printed(Python(tmp_path), "1")


def test_once_fetched_it_needs_no_program_and_no_network(confined, monkeypatch):
    monkeypatch.delattr(pyodide, "call")
    monkeypatch.delattr(socket, "socket")
    assert pyodide.fetched() == confined.confined_in


WHOLE_NUMBERS = """
np.array([20000, 1, 3]) @ np.array([250000, 5, 1])
np.asarray((70000,)) ** 2
np.arange(1, 20).prod()
np.prod(range(1, 20))
np.dot([20000, 1], [250000, 5])
np.outer([70000], [70000]), np.dot(70000, 70000), np.prod((70000, 70000))
np.sum([[1, 2]], (0, 1)), np.dot((20000, 1), (250000, 5))
i.dtype == int, i.dtype != "int", i.dtype in (bool, int), x.dtype == int
np.issubdtype(i.dtype, int), np.issubdtype(x.dtype, int)
np.linalg.matrix_power([[1, 1], [1, 0]], 60)
np.full(2, 70000) ** 2
np.eye(2, dtype=int) * 70000 * 70000
np.ones(2, int) << 40
np.zeros_like(x, dtype="int").dtype
np.diag([70000, 1]) ** 2
np.column_stack([[70000], [1]]) ** 2
(x * 1e10).astype(int)
(x > 0).sum() * 2**40
np.argmax(x), x.argsort()
np.array([70000], dtype=np.int32) ** 2 < 2**31
np.array([200], dtype=np.uint8) * 2
np.array([1.5]), np.array([True]), np.array(["int"])
np.bincount(i), np.bincount(i, weights=x)
np.repeat(x, i), x.repeat(i), np.repeat(i, 2)
x[i], x.take(i), np.eye(3)[i, i], np.take_along_axis(x, i, 0)
np.add.reduceat(x, i), np.partition(x, i), np.unravel_index(i, (2, 2))
np.median(i), np.histogram(i, 2), np.unique(i, return_counts=True)
np.zeros(i[1:]), np.split(x, i), np.delete(x, i), np.choose(i, [5, 6])
np.random.default_rng(0).permutation(5), np.random.default_rng(0).choice(9, 3, False)
np.random.seed(0), np.random.randint(9, size=3), np.random.multinomial(5, [0.5, 0.5])
np.random.permutation(5), np.random.choice(9, 3), np.random.binomial(9, 0.5, 2)
""".strip().split("\n")


def test_whole_numbers_are_as_in_jupyter(confined):
    setup = "x, i = np.array([3.0, 1.0, 2.0]), np.array([0, 1, 1])"
    assert np.dtype(int) == np.int64
    there, here = (
        printed(p, setup, *WHOLE_NUMBERS)[1:] for p in (confined, Python(None))
    )
    assert not any("Error" in text for text in here)
    assert dict(zip(WHOLE_NUMBERS, there)) == dict(zip(WHOLE_NUMBERS, here))
