"""Gather what the full edition loads: Python, NumPy, the checks and an editor."""

import hashlib
import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

from matrixbook import book, course
from matrixbook.commands import Refusal, call, program
from matrixbook.exercises import checker, questions
from matrixbook.exercises.drills.kit.problem import kinds
from matrixbook.notebooks import (
    checked_ids,
    code_cells,
    drill_call,
    exercises,
    module_name,
    name_of,
    question_call,
    read,
    tagged,
)
from matrixbook.running import pyodide
from matrixbook.site import review


def to_solve(chapter: Path) -> dict[str, list[str]]:
    try:
        notebook = read(chapter)
        for cell in tagged(notebook, "question"):
            questions.find(question_call(cell.source))
        drills = [drill_call(cell.source)[0] for cell in tagged(notebook, "drill")]
        checks = exercises(notebook)
    except (ValueError, SyntaxError, LookupError, TypeError) as error:
        raise Refusal(f"cannot read {chapter}: {error}") from None
    return {"exercises": list(checks), "drills": list(dict.fromkeys(drills))}


def folders_used(chapter: Path) -> set[str]:
    """Name the folders of `matrixbook.book` that a notebook needs in the page.

    That is its own, unless an instructor has borrowed from another chapter. An id does
    not say where it lives, since it stays the same when its exercise moves.
    """
    code = "\n".join(cell.source for cell in code_cells(read(chapter)).values())
    found = {module_name(chapter), *re.findall(r"matrixbook\.book\.(\w+)", code)}
    ids = checked_ids(code) | set(to_solve(chapter)["drills"])
    for owner in book.owners():
        if ids & {*checker.exercises_of(owner), *kinds(owner)}:
            found.add(owner)
    return found


def install(workshop: Path) -> None:
    """Fetch the locked libraries, outside what an instructor hands out or edits."""
    for name in course.NPM:
        shutil.copyfile(course.ROOT / name, workshop / name)
    call(
        "fetch the page's libraries",
        *(program("npm"), "ci", "--ignore-scripts", "--prefer-offline"),
        *("--no-audit", "--no-fund"),
        cwd=workshop,
    )


def licences(workshop: Path, out: Path) -> str:
    texts = {"Pyodide": (workshop / "sources/pyodide-licences.txt").read_bytes()}
    with ZipFile(out / "numpy.zip") as wheels:
        texts |= {n: wheels.read(n) for n in wheels.namelist() if "/licenses/" in n}
    packages = json.loads((workshop / "package-lock.json").read_bytes())["packages"]
    for path, package in packages.items():
        if path and not package.get("dev"):
            for file in (workshop / path).glob("LICENSE*"):
                name = path.removeprefix("node_modules/")
                texts[f"{name} {package['version']}"] = file.read_bytes()
    return "\n\n".join(
        f"===== {name} =====\n\n{texts[name].decode()}" for name in texts
    )


def addresses(folder: Path) -> dict[str, dict[str, str | int]]:
    files: dict[str, dict[str, str | int]] = {}
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        name, content = path.relative_to(folder).as_posix(), path.read_bytes()
        version = hashlib.sha256(content).hexdigest()[:12]
        files[name] = {"path": f"{name}?v={version}", "size": len(content)}
    return files


def build_runtime(folder: Path, chapters: list[Path], workshop: Path) -> Path:
    """Build a course's runtime inside `workshop`, and return the folder to publish."""
    contents = {name_of(path): to_solve(path) for path in chapters}
    sources, out = workshop / "sources", workshop / "runner"
    shutil.rmtree(workshop, ignore_errors=True)
    shutil.copytree(folder / "theme/runner", sources)
    install(workshop)

    def bundle(name: str, *options: str) -> None:
        call(
            f"bundle {name}",
            program("esbuild", workshop / "node_modules/.bin"),
            sources / name,
            *(f"--outdir={out}", "--bundle", "--minify", *options),
            "--log-level=warning",
            "--banner:js=/* Licences of the bundled libraries: licences.txt */",
        )

    shutil.copytree(course.DATA, out / "data", ignore=shutil.ignore_patterns("*.md"))
    used = {name for path in chapters for name in folders_used(path)}
    pyodide.gather(
        workshop / "node_modules/pyodide", out, program("node"), chapters=used
    )
    python = json.loads((out / "pyodide-lock.json").read_bytes())["info"]
    for name in ("pyodide.mjs", "pyodide-lock.json"):  # The worker's bundle has these.
        (out / name).unlink()
    bundle("editor.js", "--global-name=matrixbookEditor")
    bundle(
        *("worker.js", "--format=esm", "--external:node:*", "--external:ws"),
        f"--define:LOCK_INFO={json.dumps(python)}",
    )

    def bundle_page(name: str, **constants: object) -> None:
        constants |= {"FILES": addresses(out), "CONTENTS": contents}
        bundle(name, *(f"--define:{k}={json.dumps(v)}" for k, v in constants.items()))

    bundle_page("page.js")
    (out / "review").mkdir()
    items = {}
    for path in chapters:
        items[name_of(path)], html = review.items(path, chapters)
        (out / f"review/{name_of(path)}.json").write_text(json.dumps(html))
    bundle_page("review.js", ITEMS=items)
    bundle("runner.css")
    (out / "licences.txt").write_text(licences(workshop, out), encoding="utf-8")
    return out
