"""Imports run one way through the package, and take no private name."""

import ast

import pytest

from matrixbook.course import ROOT

# A part may import from its own level and from those before it.
LEVELS = [
    {"course", "commands", "arrays"},
    {"plain", "datasets", "minilm", "model_download"},
    {"algorithms", "__init__"},
    {"exercises", "book", "figures", "notebooks"},
    {"running"},
    {"live"},
    {"site", "classroom"},
    {"teaching", "cli"},
]
LEVEL = {part: level for level, parts in enumerate(LEVELS) for part in parts}
PACKAGE = ROOT / "src/matrixbook"


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}".split(".") for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name.split(".") for name in node.names)


def test_imports_run_down_and_take_no_private_name_of_another_part():
    faults = []
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for top, part, *rest in (words for words in imports(path) if words[1:]):
            if top == "matrixbook" and part != own:
                upward = LEVEL.get(part, LEVEL["__init__"]) > LEVEL[own]
                if upward or any(word.startswith("_") for word in rest):
                    faults.append((path, part, *rest))
    assert faults == []


@pytest.mark.parametrize("folder", ["src", "tools", "theme", "benchmarks"])
def test_only_tests_import_from_tests(folder):
    paths = (ROOT / folder).rglob("*.py")
    assert [p for p in paths if any(words[0] == "tests" for words in imports(p))] == []
