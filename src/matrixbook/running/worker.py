"""The process in which a submission runs. It is given inputs, and no right answers.

It tells process.py what happens, a line of JSON at a time.
"""

import copy
import json
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from matrixbook.exercises import checker
from matrixbook.running.checkpoint import Checkpoint
from matrixbook.running.kernel import Cell, Kernel
from matrixbook.running.plain_data import encode


class Worker:
    def __init__(self, request: bytes, write: Callable[[str], None]) -> None:
        self.asked = pickle.loads(request)  # Written by the marking process.
        self.write, self.kernel = write, Kernel()
        self.tried: list[Any] = []

    def send(self, kind: str, *details: Any) -> None:
        self.write(json.dumps([kind, *details]))

    def run(self) -> None:
        names = self.kernel.namespace
        names["answers"] = {}
        blank = Checkpoint(names)
        for index, cell in enumerate(self.asked["cells"]):
            if self.asked["alone"]:
                blank.restore()
            self.run_cell(index, cell)
        functions = self.asked["functions"].items()
        tried = set(map(id, [None, *self.tried]))
        self.send(
            "end", [k for k, name in functions if id(names.get(name)) not in tried]
        )

    def run_cell(self, index: int, cell: Cell) -> None:
        error = self.kernel.run(
            cell,
            lambda text: self.send("printed", text),
            lambda statement: self.send("at", index, statement),
            self.answer,
        )
        if error:
            self.send("error", self.kernel.describe(error, cell), *self.causes(error))
        with suppress(Exception):  # A student may have made it anything.
            answers = self.kernel.namespace["answers"].items()
            self.send(
                "drills", {str(name): _sendable(typed) for name, typed in answers}
            )

    def causes(self, error: BaseException) -> tuple[str, str]:
        """The kind of an error, and the library whose absence raised it."""
        if isinstance(error, MemoryError):  # The marking process then ends this one.
            self.send("exhausted")
        absent = error.name if isinstance(error, ModuleNotFoundError) else ""
        return type(error).__name__, str(absent or "").partition(".")[0]

    def answer(self, name: str, function: Any, checked: bool) -> None:
        if name in self.asked["inputs"]:
            self.tried.append(function)
            self.send("trying", name, checked, getattr(function, "__name__", None))
            with checker.quietly():
                results = [
                    self.call(function, *each) for each in self.asked["inputs"][name]
                ]
            self.send("tried", results)

    def call(self, function: Any, arguments: Any, measured: bool) -> dict[str, Any]:
        try:
            value = encode(function(*copy.deepcopy(arguments)))
        except (Exception, SystemExit) as error:
            text = checker.describe_error(error, function)
            return dict(zip(("text", "raised", "lacks"), (text, *self.causes(error))))
        peak = checker.peak_bytes(function, arguments) if measured else 0
        return {"value": value, "peak": peak}


def _sendable(typed: Any) -> Any:
    """One answer that JSON cannot hold is unreadable, and costs no other."""
    try:
        return json.loads(json.dumps(encode(typed)))
    except (ValueError, RecursionError):
        return "?"


def main(megabytes: int) -> None:
    """Run in ordinary Python. confined.mjs does the same for Pyodide."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The system's own limit is lower already.
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The input closes when the marking process ends, however it does. On Windows a read
    # that waits on the standard input itself can block the loading of a library.
    parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDWR), 0)
    threading.Thread(
        target=lambda: (os.read(parent, 1), os._exit(1)), daemon=True
    ).start()
    with open("request.pickle", "rb") as request, open(os.dup(1), "w", 1) as channel:
        worker = Worker(request.read(), lambda line: print(f"\n{line}", file=channel))
        os.chdir("work")
        # A process that a cell starts must not keep the marking process listening.
        for stream in (1, 2):
            os.dup2(0, stream)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=channel.close)
        worker.run()


if __name__ == "__main__":
    main(int(sys.argv[1]))
