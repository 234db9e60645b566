"""Gather Python for WebAssembly, which runs code in the page and for marks."""

import hashlib
import io
import json
import os
import shutil
import sys
from collections.abc import Collection
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from platformdirs import user_cache_path

from matrixbook import course
from matrixbook.commands import Refusal, call

HERE = Path(__file__).parent
DENO = "deno==2.9.9"
FILES = (
    "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
)
PARSER = ("IPython/core/inputtransformer2.py", "IPython/utils/tokenutil.py")
PIP = (sys.executable, "-m", "pip", "-q")


def zipped(files: dict[str, bytes]) -> bytes:
    """Without dates, so that unchanged content keeps its address and stays cached."""
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            entry, is_script = ZipInfo(name), files[name].startswith(b"#!")
            entry.external_attr = (0o100755 if is_script else 0o100644) << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return content.getvalue()


def package(chapters: Collection[str] = ()) -> dict[str, bytes]:
    """What a cell may import, with the checks and right answers of `chapters` alone."""
    root = HERE.parent

    def is_wanted(path: Path) -> bool:
        match path.relative_to(root).parts:
            case ("book", shared):
                return bool(chapters) or shared == "__init__.py"
            case ("book", chapter, *_):
                return chapter in chapters
            case parts:
                return parts[0] not in {"_course", "classroom", "site", "teaching"}

    return {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for path in filter(is_wanted, root.rglob("*.py"))
    }


@cache
def package_for_marking() -> bytes:
    data = {
        f"matrixbook/_course/data/{p.name}": p.read_bytes()
        for p in course.DATA.glob("*.*")
    }
    return zipped(package() | data)


def _libraries(python: dict[str, str]) -> dict[str, bytes]:
    """NumPy without its tests and what only a compiler reads, and IPython's parser."""
    files: dict[str, bytes] = {}
    with TemporaryDirectory() as folder:
        call(
            "download NumPy for WebAssembly",
            *(*PIP, "download", "--no-deps", "--only-binary", ":all:"),
            *("-r", HERE / "wheels.txt", "--dest", folder),
            *("--platform", f"pyemscripten_{python['abi_version']}_wasm32"),
            *("--python-version", python["python"]),
        )
        for path in Path(folder).iterdir():
            with ZipFile(path) as wheel:
                files |= {name: wheel.read(name) for name in wheel.namelist()}
    return {
        name: content
        for name, content in files.items()
        if (name.startswith("numpy") or name in PARSER or "/licenses/" in name)
        and "/tests/" not in name
        and not name.endswith(("/", ".pyi", ".h", ".a"))
    }


def gather(
    npm_package: Path,
    out: Path,
    *javascript: str | Path,
    chapters: Collection[str] = (),
) -> None:
    """Write Pyodide, numpy.zip and matrixbook.zip into `out`, with bytecode."""
    for name in FILES.split():
        shutil.copyfile(npm_package / name, out / name)
    python = json.loads((out / "pyodide-lock.json").read_bytes())["info"]
    (out / "numpy.zip").write_bytes(zipped(_libraries(python)))
    (out / "matrixbook.zip").write_bytes(zipped(package(chapters)))
    scripts = [Path(shutil.copy(path, out)) for path in HERE.glob("precompile.*")]
    call("compile Python for WebAssembly", *javascript, out / "precompile.mjs", cwd=out)
    for script in scripts:
        script.unlink()


def fetched() -> Path:
    """Return the folder with Deno and Pyodide, fetching them the first time."""
    lock = json.loads((course.ROOT / "package-lock.json").read_bytes())
    pin = lock["packages"]["node_modules/pyodide"]
    pins = f"{DENO} {pin['integrity']} {(HERE / 'wheels.txt').read_text()}"
    home = (
        user_cache_path("matrixbook") / hashlib.sha256(pins.encode()).hexdigest()[:12]
    )
    if home.is_dir():
        return home
    print(f"Fetching Deno and Pyodide into {home}: 60 MB, once.", file=sys.stderr)
    home.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=home.parent) as scratch:
        work, out = Path(scratch), Path(scratch, "out")
        out.mkdir()
        options = ("--no-deps", "--only-binary", ":all:", "--target", work / "deno")
        call("download Deno", *PIP, "install", *options, DENO)
        deno = shutil.copy(next(work.glob("deno/[bS]*/deno*")), out)
        wanted = {"dependencies": {"pyodide": pin["version"]}}
        (work / "package.json").write_text(json.dumps(wanted))
        settings = {
            "DENO_DIR": str(work / "cache"),
            "DENO_TLS_CA_STORE": "system,mozilla",
        }
        call(
            "download Pyodide",
            deno,
            "install",
            "-q",
            cwd=work,
            env=settings | dict(os.environ),
        )
        if pin["integrity"] not in (work / "deno.lock").read_text():
            raise Refusal(
                "the Pyodide that was downloaded is not the one that is pinned."
            )
        rights = ("--no-config", "--allow-read=.", "--allow-write=.")
        gather(work / "node_modules/pyodide", out, deno, "run", *rights)
        (out / "matrixbook.zip").unlink()  # It would go out of date.
        # Only a whole folder gets the name, unless another run has been quicker.
        try:
            out.rename(home)
        except OSError:
            if not home.is_dir():
                raise
    return home
