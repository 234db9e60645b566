"""Mark the answers in a file downloaded from the site, as the page marked them."""

import json
from contextlib import suppress

import numpy as np

from matrixbook.exercises.checker import find
from matrixbook.notebooks import book_exercises
from matrixbook.running import judge
from matrixbook.running.process import Python


class Answers:
    """A downloaded file calls `add` and `keep` for its work, and then `mark`."""

    def __init__(self, seconds: float = 30) -> None:
        self.seconds = seconds
        self.titles: list[str] = []
        self.answers: list[tuple[str, str]] = []
        self.edits: dict[str, str] = {}

    def add(self, title: str, code: str) -> None:
        """`title` ends with the exercise's id, in brackets."""
        self.titles.append(title)
        name = title.rpartition("(")[2].removesuffix(")")
        self.answers.append((name, code.removeprefix("\n")))

    def keep(self, kind: str, name: str, record: str) -> None:
        """An answer may lean on an edited cell. The rest is for the site to load."""
        with suppress(ValueError, LookupError, TypeError):
            if kind == "cell":
                self.edits[name] = str(json.loads(record)["code"])

    @property
    def saved(self) -> dict[str, str]:
        return self.edits | dict(self.answers)

    def mark(self) -> int:
        """Print each verdict and the total. Return an exit status: 0 if all passed."""
        passed = 0
        for title, (name, code) in zip(self.titles, self.answers):
            print(title, flush=True)
            if name not in book_exercises() or not (exercise := find(name)):
                print("This edition of the book has no such exercise.\n")
                continue
            inputs = list(exercise.inputs(np.random.default_rng(0)))
            function = book_exercises()[name][1].function
            posed = {name: judge.Posed(exercise, function, inputs)}
            python = Python(None, self.seconds)
            (found,) = judge.download([(name, code)], self.saved, posed, python)
            verdict = found.verdicts[name]
            print(found.printed + verdict.message, *found.troubles, "", sep="\n")
            passed += verdict.status == "passed"
        print(f"{passed} of {len(self.answers)} passed.")
        return int(passed < len(self.answers))
