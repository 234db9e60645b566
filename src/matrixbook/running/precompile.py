"""Add bytecode for the modules that every start imports to the zips in /runtime.

Compiling them at each start would take most of the time to a first result.
"""

import importlib
import py_compile
import sys
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

STDLIB = next(path for path in sys.path if path.endswith(".zip"))
PACKAGES = sys.path[-1]


def add_bytecode(name: str, home: str, imported: list[Path]) -> None:
    with ZipFile(f"/runtime/{name}", "a") as archive:
        for source in sorted(set(archive.namelist())):
            if not source.endswith(".py") or Path(home, source) not in imported:
                continue
            Path("source.py").write_bytes(archive.read(source))
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(
                "source.py", "out", f"{home}/{source}", True, 0, unchecked
            )
            # Python looks beside the source in a zip, and in __pycache__ elsewhere.
            target = f"{source}c" if home == STDLIB else cache_from_source(source)
            archive.writestr(ZipInfo(target), Path("out").read_bytes(), ZIP_DEFLATED)


for package in ("numpy.zip", "matrixbook.zip"):
    ZipFile(f"/runtime/{package}").extractall(PACKAGES)
for module in ("matrixbook.running.page", "matrixbook.running.worker"):
    importlib.import_module(module)
files = [Path(getattr(m, "__file__", None) or "") for m in list(sys.modules.values())]
add_bytecode("python_stdlib.zip", STDLIB, files)
add_bytecode("numpy.zip", PACKAGES, files)
add_bytecode("matrixbook.zip", PACKAGES, files)
