"""Run cells in another process, and go on past one that overruns or ends it."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from matrixbook.commands import Refusal
from matrixbook.running import pyodide
from matrixbook.running.kernel import SHOWN, Cell
from matrixbook.running.plain_data import decode

STARTING = 120  # seconds
LONGEST = 200_000_000  # bytes that one cell may send back
MOST_STOPS = 10  # beyond one for each answer
ENDLESS = "Look for a loop that never ends."
THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class Python:
    """`confined_in` is the folder of `pyodide.fetched`, or None for ordinary Python."""

    confined_in: Path | None
    seconds: float = 20
    megabytes: int = 2000

    def command(self, folder: Path) -> tuple[list[Any], dict[str, str]]:
        """Fill `folder`, and return what to run there, and in what environment."""
        if not (home := self.confined_in):
            (folder / "work").mkdir()
            settings = dict.fromkeys(THREADS, "1") | {"MPLBACKEND": "Agg"}
            module = ["-m", "matrixbook.running.worker", str(self.megabytes)]
            return [sys.executable, *module], os.environ | settings
        deno = home / ("deno.exe" if sys.platform == "win32" else "deno")
        (folder / "matrixbook.zip").write_bytes(pyodide.package_for_marking())
        for path in (pyodide.HERE / "confined.mjs", *set(home.iterdir()) - {deno}):
            shutil.copyfile(path, folder / path.name)
        engine = [
            # Beyond 2 GB Pyodide garbles text.
            f"--wasm-max-mem-pages={16 * min(self.megabytes, 2048)}",
            # Optimising code that only starts Python would cost more than it saves.
            "--wasm-tiering-budget=2000000000",
            "--disallow-code-generation-from-strings",
        ]
        command = [
            *(deno, "run", "--no-prompt", "--no-remote"),
            *("--no-npm", "--no-config", "--no-lock", "--no-code-cache"),
            "--allow-read=.",
            f"--v8-flags={','.join(engine)}",
            "confined.mjs",
        ]
        # What Deno stores for a script goes with the folder. Windows needs the last.
        settings = dict.fromkeys(("DENO_DIR", "TMPDIR", "TEMP"), str(folder))
        settings |= {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        return command, settings | {"SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}


@dataclass
class Attempt:
    """A function tried on an exercise's inputs. The answer has the highest `rank`."""

    rank: tuple[bool, int, int]
    who: str
    results: Any = "Python ended before it gave a result."


@dataclass
class Transcript:
    """What happened, by the index of the cell. Nothing in it is to be trusted."""

    attempts: dict[tuple[str, int], Attempt] = field(default_factory=dict)
    errors: dict[int, tuple[str, str, str]] = field(default_factory=dict)
    stops: dict[int, str] = field(default_factory=dict)
    printed: dict[int, str] = field(default_factory=lambda: defaultdict(str))
    drills: dict[int, dict[str, Any]] = field(default_factory=dict)
    unchecked: list[Any] | None = None  # None until the last cell has run
    place: tuple[int, int] = (-1, 0)
    trying: Attempt | None = None

    def take(self, event: Any, cells: int) -> None:
        index = self.place[0]
        match event:
            case ["at", int(cell), int(statement)] if index <= cell < cells:
                self.place, self.trying = (cell, statement), None
            case ["printed", str(text)] if len(self.printed[index]) <= SHOWN:
                self.printed[index] += text
            case ["error", str(text), str(kind), str(lacks)]:
                self.errors[index] = text, kind, lacks
            case ["drills", dict(typed)]:
                self.drills[index] = {name: decode(typed[name]) for name in typed}
            case ["trying", str(name), bool(checked), who]:
                self.trying = Attempt(
                    (checked, *self.place), str(who or "your function")
                )
                earlier = self.attempts.get((name, index), self.trying)
                # A stopped check is left out when the cells run again, yet counts.
                if earlier.rank <= self.trying.rank:
                    self.attempts[name, index] = self.trying
            case ["tried", list(results)] if self.trying:
                self.trying.results, self.trying = results, None
            case ["end", list(unchecked)]:
                self.unchecked = unchecked


def run(cells: list[Cell], request: dict[str, Any], python: Python) -> Transcript:
    """After a stop, the cells run again, that one only as far as it had come."""
    cells, told = list(cells), Transcript()
    for _ in range(MOST_STOPS + len(request["inputs"])):
        told.place, told.trying = (-1, 0), None
        told.printed.clear()
        why = _run_once(request | {"cells": cells}, python, told)
        if told.unchecked is not None or told.place[0] < 0:
            break
        index, statement = told.place
        told.stops[index] = why
        cells[index] = replace(cells[index], statements=statement)
        if told.trying:
            told.trying.results = why
            cells[index] = replace(cells[index], function="")  # or it is tried again
    return told


def _run_once(request: dict[str, Any], python: Python, told: Transcript) -> str:
    """Listen until the process ends or must be ended, and return why it did."""
    late, noise, room = threading.Event(), b"", LONGEST

    def stop() -> None:
        late.set()
        process.kill()

    def allow(seconds: float) -> threading.Timer:
        timer = threading.Timer(seconds, stop)
        timer.daemon = True
        timer.start()
        return timer

    with _started(request, python) as process:
        timer = allow(STARTING)
        try:
            while room > 0 and (line := process.stdout.readline(room)):
                index, room = told.place[0], room - len(line)
                noise = (noise + line)[-2000:]
                with suppress(ValueError, TypeError, RecursionError):
                    told.take(event := json.loads(line), len(request["cells"]))
                    if event == ["exhausted"]:
                        return "It ran out of memory."
                if told.unchecked is not None:
                    return ""
                if told.place[0] > index:
                    timer.cancel()
                    timer, room = allow(python.seconds), LONGEST
        finally:
            timer.cancel()
    if process.returncode == -signal.SIGINT:
        raise KeyboardInterrupt
    if told.place[0] < 0:
        again = f" Delete {python.confined_in} to fetch it again." * bool(
            python.confined_in
        )
        raise Refusal(f"Python did not start.{again}\n{noise.decode(errors='replace')}")
    if late.is_set():
        return f"Stopped after {python.seconds:g} seconds. {ENDLESS}"
    return "Python ended before it gave a result."


@contextmanager
def _started(request: dict[str, Any], python: Python) -> Iterator[Any]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch, "request.pickle").write_bytes(pickle.dumps(request))
        command, environment = python.command(Path(scratch))
        with subprocess.Popen(
            command,
            cwd=scratch,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            try:
                yield process
            finally:
                process.kill()
