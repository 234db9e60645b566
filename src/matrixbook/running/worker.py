"""The process in which one answer runs. It is given inputs, and no right answers.

It keeps an answer from the book's own, but it is no sandbox.
"""

import copy
import faulthandler
import json
import linecache
import os
import pickle
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from matrixbook import book, course, exercises
from matrixbook.exercises import checker
from matrixbook.running.plain_data import encode

LARGEST_FILE = 100_000_000
# Another program would outlive the time limit, and could read what this one may not.
STARTS = (
    "subprocess.Popen",
    "os.system",
    "os.exec",
    "os.posix_spawn",
    "os.spawn",
    "os.fork",
)


def limit(seconds: float, megabytes: int) -> None:
    # Ends this process even if the one that marks has itself been ended.
    faulthandler.dump_traceback_later(seconds + 5, exit=True)
    if sys.platform == "linux":
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, megabytes * 2**20),
            (resource.RLIMIT_FSIZE, LARGEST_FILE),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError):  # The system's own limit is lower already.
                resource.setrlimit(kind, (most, most))


def hide_answers() -> list[str]:
    """Return a list that will name each file of the book's answers that is tried."""
    places = (book.FOLDER, course.ROOT / "chapters")
    hidden = tuple(os.path.normcase(place.resolve()) + os.sep for place in places)
    tried: list[str] = []

    def audit(event: str, details: tuple[Any, ...]) -> None:
        if event in STARTS:
            raise PermissionError("an answer may not start another program")
        if event == "exec" and hasattr(details[0], "co_filename"):
            details = (details[0].co_filename,)
        elif event != "open" or isinstance(details[0], int):
            return
        path = os.path.normcase(os.path.realpath(os.fsdecode(details[0])))
        # A traceback quotes the checker's lines.
        if path.startswith(hidden) and os.path.basename(path) != "checker.py":
            tried.append(path)
            raise PermissionError("the book's answers are closed during marking")

    sys.addaudithook(audit)
    return tried


def ignore(*arguments: Any, **options: Any) -> None:
    """Stands for `check` and `drill`, which a submission calls as it goes."""


def define(statements: list[tuple[str, str, str]]) -> tuple[dict[str, Any], list[str]]:
    """As in a notebook, an error does not keep later code from running."""
    namespace = {"__name__": "__main__", "np": np, "check": ignore, "drill": ignore}
    errors = []
    for place, cell, code in statements:
        linecache.cache[place] = (len(cell), None, cell.splitlines(True), place)
        try:
            exec(compile(code, place, "exec"), namespace)
        except (Exception, SystemExit) as error:
            what = "".join(traceback.format_exception_only(error)).strip()
            errors.append(f"In {place}:\n{what[:1000]}")
    return namespace, errors


def call(function: Any, arguments: tuple[Any, ...], measured: bool) -> dict[str, Any]:
    try:
        value = encode(function(*copy.deepcopy(arguments)))
    except (Exception, SystemExit) as error:
        text = checker.describe_error(error, function)
        return {"raised": type(error).__name__, "text": text}
    peak = checker.peak_bytes(function, arguments) if measured else 0
    return {"value": value, "peak": peak}


def main(reply: Path) -> None:
    request = pickle.load(sys.stdin.buffer)  # Written by the marking process.
    limit(request["seconds"], request["megabytes"])
    vars(exercises).update(check=ignore, grade=ignore, drill=ignore)
    vars(checker).update(check=ignore, grade=ignore)
    tried = hide_answers()
    namespace, errors = define(request["statements"])
    results = None
    with suppress(NameError, AttributeError, SyntaxError):
        if callable(function := eval(request["function"], namespace)):
            results = [call(function, *each) for each in request["inputs"]]
    answer = {"results": results, "errors": errors[:3], "copied": bool(tried)}
    reply.write_text(json.dumps(answer))
    os._exit(0)  # A thread that the answer left running is not waited for.


if __name__ == "__main__":
    main(Path(sys.argv[1]))
