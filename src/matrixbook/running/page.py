"""What the site's worker calls. Requests and replies are JSON."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import cache

from matrixbook import course
from matrixbook.exercises.drills.kit import page as drills
from matrixbook.running.running import Runner


def server(
    show: Callable[[str], None], report: Callable[[int, int], None]
) -> Callable[[str], str]:
    @cache
    def runner(notebook: str) -> Runner:
        return Runner(course.ROOT / notebook, show, report)

    def reply(request: str) -> str:
        match json.loads(request):
            case {"drill": name, "seed": seed, "texts": texts}:
                return json.dumps(drills.verdict(name, seed, texts))
            case {"drill": name, "seed": seed}:
                return json.dumps(drills.sheet(name, seed))
            case {"notebook": notebook, "exercise": name, "code": code}:
                result = runner(notebook).exercise(name, code)
            case {"notebook": notebook, "cell": index, "edited": edited}:
                result = runner(notebook).cell(
                    index, {int(i): edited[i] for i in edited}
                )
        return json.dumps(asdict(result))

    return reply
