"""Build and run the autograder in a copy of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import psutil

from tests.classroom.students import WEEK, set_week, work

CLASS = "id,name,email\ns1,Ann Oak,ann@example.org\ns2,Bo Elm,bo@example.org\n"
HOG = "held = []\nwhile True:\n    held.append(np.ones(10**6))"


def run_and_weigh(command, **options):
    """Return the most MB that the program and its children held together."""
    most = 0
    with psutil.Popen(command, **options) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family))
            time.sleep(0.02)
    assert process.returncode == 0
    return most / 1e6


def test_the_autograder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    by_hand = '[[problem]]\nby_hand = "proof"\ntask = "Why?"\n'
    set_week(CLASS, "--gradescope", week=WEEK + by_hand)
    own = json.loads(work("s1"))
    own["cells"].insert(2, own["cells"][1] | {"id": "hog", "source": HOG})
    uploads = [("Ann@example.org", own), ("bo@example.org", json.loads(work("s1")))]
    uploads += [("cy@example.org", json.loads(work("s1")))]

    root = tmp_path / "autograder"
    with ZipFile("week/instructor/autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111
        archive.extractall(root / "source")
    for name in ("week.toml", "week.secret", "export.csv"):
        Path(name).unlink()
    script = Path(shutil.copy(root / "source/run_autograder", root))
    script.chmod(0o755)
    plain = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    subprocess.run(["bash", root / "source/setup.sh"], check=True, env=plain)
    (root / "submission").mkdir()
    (root / "results").mkdir()

    found = []
    for email, notebook in uploads:
        (root / "submission/week.ipynb").write_text(json.dumps(notebook))
        users = [{"email": email, "id": 1, "name": "Somebody"}]
        (root / "submission_metadata.json").write_text(json.dumps({"users": users}))
        megabytes = run_and_weigh([script], cwd=root, env={"PATH": plain["PATH"]})
        print(email, round(megabytes), "MB")
        assert megabytes < 768
        found.append(json.loads((root / "results/results.json").read_text())["tests"])
    scores = [[test["score"] for test in tests if test["max_score"]] for tests in found]
    assert scores == [[4, 6], [0, 6], [0, 6]]
    at_once = [[t for t in tests if t["visibility"] == "visible"] for tests in found]
    assert [[t["max_score"] for t in tests] for tests in at_once] == [[0]] * 3
    assert "made for another student" in at_once[1][0]["output"]
    assert "not on the class list" in at_once[2][0]["output"]
