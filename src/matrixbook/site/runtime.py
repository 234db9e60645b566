"""Gather what the full edition loads: Python, NumPy, the checks and an editor."""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from matrixbook import course
from matrixbook.commands import Refusal, call, program
from matrixbook.notebooks import drill_call, name_of
from matrixbook.running.lesson import Lesson

NOT_FOR_THE_PAGE = {"figures", "teaching", "cli.py", "_course"}


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """Without dates, so that unchanged content keeps its address and stays cached."""
    with ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)


def numpy_files(pin: Path, python: dict[str, str]) -> dict[str, bytes]:
    """The pinned wheel, without its tests and what only a compiler would read."""
    with TemporaryDirectory() as folder:
        call(
            "download NumPy for the browser",
            *(sys.executable, "-m", "pip", "download", "-q", "--no-deps"),
            *("-r", pin, "--dest", folder, "--only-binary", ":all:"),
            *("--platform", f"pyemscripten_{python['abi_version']}_wasm32"),
            *("--python-version", python["python"]),
        )
        with ZipFile(next(Path(folder).iterdir())) as wheel:
            return {
                name: wheel.read(name)
                for name in wheel.namelist()
                if "/tests/" not in name
                and not name.endswith(("/", ".pyi", ".h", ".a"))
            }


def code_only(cell: dict[str, Any]) -> dict[str, Any]:
    """Every cell keeps its place, since the page names a cell by its index."""
    runs = cell["cell_type"] == "code" and "solution" not in cell["metadata"].get(
        "tags", []
    )
    return {
        "cell_type": cell["cell_type"],
        "metadata": {"tags": cell["metadata"].get("tags", [])},
        "source": "".join(cell["source"]) if runs else "",
    }


def book_files(chapters: list[Path]) -> dict[str, bytes]:
    """The package without what draws, and each chapter's code without its outputs."""
    package = Path(course.__file__).parent
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in package.rglob("*.py")
        if path.relative_to(package).parts[0] not in NOT_FOR_THE_PAGE
    }
    for path in chapters:
        cells = list(map(code_only, json.loads(path.read_bytes())["cells"]))
        name = f"matrixbook/_course/chapters/{path.name}"
        files[name] = json.dumps({"cells": cells}).encode()
    return files


def to_solve(chapter: Path) -> dict[str, list[str]]:
    try:
        notebook = json.loads(chapter.read_bytes())
        drills = [
            drill_call("".join(cell["source"]))[0]
            for cell in notebook["cells"]
            if "drill" in cell["metadata"].get("tags", [])
        ]
        checks = Lesson(notebook).checks
    except (ValueError, SyntaxError, LookupError, TypeError) as error:
        raise Refusal(f"cannot read {chapter}: {error}") from None
    return {"exercises": list(checks), "drills": list(dict.fromkeys(drills))}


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


def licences(workshop: Path, numpy: dict[str, bytes]) -> str:
    texts = {"Pyodide": (workshop / "sources/pyodide-licences.txt").read_bytes()}
    texts |= {name: numpy[name] for name in numpy if ".dist-info/licenses/" in name}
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
    pyodide = workshop / "node_modules/pyodide"
    python = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    for name in ("pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"):
        shutil.copyfile(pyodide / name, out / name)
    numpy = numpy_files(sources / "numpy.txt", python)
    write_zip(out / "numpy.zip", numpy)
    write_zip(out / "matrixbook.zip", book_files(chapters))
    call("compile the page's Python", program("node"), sources / "precompile.mjs", out)
    bundle("editor.js", "--global-name=matrixbookEditor")
    bundle(
        *("worker.js", "--format=esm", "--external:node:*", "--external:ws"),
        f"--define:LOCK_INFO={json.dumps(python)}",
    )
    bundle(
        "page.js",
        f"--define:FILES={json.dumps(addresses(out))}",
        f"--define:CONTENTS={json.dumps(contents)}",
    )
    bundle("runner.css")
    (out / "licences.txt").write_text(licences(workshop, numpy), encoding="utf-8")
    return out
