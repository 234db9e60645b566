"""The section of the book that teaches each exercise, drill and question."""

import re
from functools import cache
from pathlib import Path

from matrixbook import book, notebooks
from matrixbook.classroom.assignment import Assignment, Item
from matrixbook.exercises.checker import exercises_of
from matrixbook.exercises.questions import Section, questions

HEADING = re.compile(r"(?m)^#{2,3} (.+)")


def problem_section(problem: Item, assignment: Assignment) -> Section | None:
    """An instructor's own problem has none, whatever its file is called."""
    name = problem.id.partition("#")[0]
    is_own = name.partition(".")[0] in (Path(file).stem for file in assignment.own)
    return None if is_own else section_of(name)


def section_of(name: str) -> Section | None:
    """Return where the problem with this id is taught, if it is one of the book's."""
    for chapter in book.owners(name):
        if found := _sections(chapter).get(name):
            return found
    return None


@cache
def _sections(chapter: str) -> dict[str, Section]:
    found = {name: question.section for name, question in questions(chapter).items()}
    for name, exercise in exercises_of(chapter).items():
        if exercise.section:
            other, _, heading = exercise.section.rpartition("#")
            found[name] = Section(other or chapter, heading)
    heading = ""
    for cell in notebooks.read(notebooks.find(chapter)).cells:
        if cell.cell_type == "markdown":
            heading = [heading, *HEADING.findall(cell.source)][-1]
        elif "drill" in notebooks.tags(cell):
            found[notebooks.drill_call(cell.source)[0]] = Section(chapter, heading)
    return found
