"""The one reader of notebooks: chapters, cells, callouts, and the calls in them."""

import ast
import difflib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from matrixbook import course
from matrixbook.commands import Refusal

Node: TypeAlias = Any  # a notebook or a cell, from `read` or from nbformat

CALLOUT = re.compile(
    r"(Key idea|Trap|Try it|Before you start|Definition|Theorem|Recipe|Example)"
    r"(?: \((.+?)\))?\."
)
NEEDS = re.compile(r"(?m)^> \*\*Before you start\.\*\*.*(?:\n>.*)*")
CORE, BRIEF, FURTHER = "core", "In brief", "Going further"
BESIDE_CORE = (BRIEF, "Exercises", FURTHER, "Sources")
HOURS = re.compile(r"about (\d+) hours for the core.*?(\d+) more for the exercises")
BLURB = re.compile(r"(?s)<!-- blurb: (.*?) *-->")
EXERCISE = re.compile(r"(?m)^### Exercise(?: [\w.]+)?: (.*)")
TEXT = re.compile("text|image/")
CHECKPOINT = re.compile(r"review/part-(\d+)")
QUESTION = re.compile(r'question\("([\w.]+)", answer=""\)')
CHECK = re.compile(r"""\bcheck\(\s*(?:name *= *)?["']([\w.]+)["']\s*,\s*(\w*)""")


def listed(contents: Any) -> Iterator[str]:
    """Yield the chapters that some of `_toc.yml` names, however it is nested."""
    if isinstance(contents, list):
        for entry in contents:
            yield from listed(entry)
    elif isinstance(contents, dict):
        if (file := str(contents.get("file"))).startswith("chapters/"):
            yield f"{file.removesuffix('.ipynb')}.ipynb"
        yield from listed(list(contents.values()))


def contents(root: Path) -> Any:
    try:
        return yaml.safe_load((root / "_toc.yml").read_bytes())
    except yaml.YAMLError as error:
        raise Refusal(f"cannot read {root / '_toc.yml'}: {error}") from None


def chapters(root: Path | None = None) -> list[Path]:
    """Return the paths of the book's chapters, or a course's, in reading order."""
    root = root or course.ROOT
    return [root / file for file in listed(contents(root))]


def parts(root: Path | None = None) -> dict[str, list[Path]]:
    """Map the caption of each Part to its chapters."""
    root = root or course.ROOT
    found = {p["caption"]: list(listed(p)) for p in contents(root).get("parts", [])}
    return {part: [root / f for f in files] for part, files in found.items() if files}


def routes(root: Path | None = None) -> list[dict[str, Any]]:
    """Return the routes of `_toc.yml` whose `stops` are all in the course, as paths."""
    root = root or course.ROOT
    paths, found = {name_of(path): path for path in chapters(root)}, []
    for route in contents(root).get("meta", {}).get("routes", []):
        stops, then = route.get("stops", paths), route.get("then", [])
        # In a course that is just one route, "every chapter" already names it.
        if set(stops) < set(paths) or "stops" not in route:
            found.append(route | {"stops": [paths[name] for name in stops]})
            found[-1]["then"] = [paths[name] for name in then if name in paths]
    return found


def name_of(path: Path) -> str:
    """Turn `04-linear-systems.ipynb` into `linear-systems`."""
    return re.sub(r"^\d+-", "", path.stem)


def module_name(path: Path) -> str:
    """Turn `04-linear-systems.ipynb` into `linear_systems`."""
    return name_of(path).replace("-", "_")


def number_of(path: Path) -> int | None:
    """The file's name holds the number, so it stays true in a course with gaps."""
    match = re.match(r"(\d+)-", path.name)
    return int(match[1]) if match else None


def find(word: str, among: list[Path] | None = None) -> Path:
    """Return the chapter called `linear-systems`, `linear_systems`, `4` or the like."""
    paths, wanted = among or chapters(), word.lower().replace("_", "-")
    for path in paths:
        if wanted in (name_of(path), path.stem) or wanted.zfill(2) == path.name[:2]:
            return path
    close = difflib.get_close_matches(wanted, map(name_of, paths), n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    listing = ", ".join(f"{number_of(p) or ''} {name_of(p)}".strip() for p in paths)
    raise Refusal(f"the book has no chapter {word!r}.{hint}\nIt has: {listing}.")


class _Fields(dict[str, Any]):
    """Stands for nbformat's nodes, since importing nbformat can take seconds."""

    __setattr__ = dict.__setitem__

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def read(file: Path | bytes) -> Node:
    """Return a notebook with each text in one piece, or raise ValueError."""
    content = file if isinstance(file, bytes) else file.read_bytes()
    try:
        notebook = json.loads(content, object_hook=_Fields)
        for cell in notebook.cells:
            cell.source = "".join(cell.source).replace("\r\n", "\n")
            for output in cell.get("outputs", []) if cell.cell_type == "code" else []:
                for texts in (output, output.get("data", {})):
                    for key in filter(TEXT.match, texts):
                        texts[key] = "".join(texts[key])
    except (AttributeError, TypeError, RecursionError):
        raise ValueError("it has no list of whole cells") from None
    return notebook


def tags(cell: Node) -> list[str]:
    return cell.get("metadata", {}).get("tags", [])


def tagged(notebook: Node, tag: str) -> list[Node]:
    """Return the cells that carry a tag, Markdown and code alike."""
    return [cell for cell in notebook.cells if tag in tags(cell)]


def code_cells(notebook: Node) -> dict[int, Node]:
    """Return the code cells by their index among all the cells."""
    return {i: c for i, c in enumerate(notebook.cells) if c.cell_type == "code"}


def prose(notebook: Node) -> str:
    return "\n\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")


def unlinked(text: str) -> str:
    """A link into the book leads nowhere from another folder: keep only its words."""
    return re.sub(r"\[([^]]*)\]\((#|[^):]*\.(ipynb|md))[^)]*\)", r"\1", text)


def depths(notebook: Node) -> list[str]:
    """Say of each cell whether it is in the core, or under which of `BESIDE_CORE`."""
    found, depth = [], CORE
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            heading = cell.source.partition("\n")[0][3:]
            depth = heading if heading in BESIDE_CORE else CORE
        found.append(depth)
    return found


def only(notebook: Node, depth: str) -> Node:
    """Return a chapter cut down to one depth. The opening belongs to the core."""
    cells = [c for c, d in zip(notebook.cells, depths(notebook)) if d == depth]
    return _Fields(notebook, cells=cells)


def builds_on(chapter: Path, among: list[Path]) -> list[Path]:
    """Return the earlier chapters to which its "Before you start" links."""
    needs = "".join(NEEDS.findall(prose(read(chapter))))
    linked = re.findall(r"([a-z][a-z-]*)\.ipynb", needs)
    return [p for p in among[: among.index(chapter)] if name_of(p) in linked]


def checked_ids(source: str) -> set[str]:
    return {name for name, _ in CHECK.findall(source)}


@dataclass(frozen=True)
class ExerciseCells:
    """A coding exercise as its chapter sets it. The stub is in the cell `index`.

    `stub` and `solution` are whole cells, and `solution` is "" in a class's edition.
    """

    id: str
    function: str
    index: int
    cell_id: str
    title: str
    text: str
    stub: str
    solution: str


def exercises(notebook: Node) -> dict[str, ExerciseCells]:
    code, found = code_cells(notebook), {}
    solutions = {
        check[1]: cell.source
        for cell in code.values()
        if "solution" in tags(cell) and (check := CHECK.search(cell.source))
    }
    for index, cell in code.items():
        if "exercise" not in tags(cell):
            continue
        if not (check := CHECK.search(cell.source)):
            raise ValueError(f'an exercise needs check("id", function):\n{cell.source}')
        name, function = check.groups()
        heading, _, text = notebook.cells[index - 1].source.partition("\n")
        words = heading.partition(": ")[2], text.strip()
        found[name] = ExerciseCells(
            name,
            function,
            index,
            cell.get("id", ""),
            *words,
            cell.source,
            solutions.get(name, ""),
        )
    return found


@cache
def book_exercises() -> dict[str, tuple[Path, ExerciseCells]]:
    """Map the id of each of the book's exercises to its chapter and its cells."""
    return {
        name: (path, cells)
        for path in chapters()
        for name, cells in exercises(read(path)).items()
    }


def without_check(source: str) -> tuple[str, str]:
    """Split a stub or a solution into its code, and the name that it checks."""
    (check,) = CHECK.finditer(source)
    return source[: check.start()].rstrip(), check[2]


def drill_call(source: str) -> tuple[str, int]:
    """Return the kind's name and the seed. The answer must be left blank."""
    match ast.parse(source).body:
        case [
            ast.Expr(
                ast.Call(
                    ast.Name("drill"),
                    [ast.Constant(str(name))],
                    [
                        ast.keyword("seed", ast.Constant(int(seed))),
                        ast.keyword("answer", answer),
                    ],
                )
            )
        ] if not any(ast.literal_eval(answer)):
            return name, seed
    example = 'drill("chapter.kind", seed=1, answer="")'
    raise ValueError(f"a `drill` cell is one call, such as {example}: {source}")


def question_call(source: str) -> str:
    """Return the name of the question, or of the group. The answer must be blank."""
    if not (call := QUESTION.fullmatch(source.strip())):
        example = 'question("chapter.name", answer="")'
        raise ValueError(f"a `question` cell is one call, such as {example}: {source}")
    return call[1]
