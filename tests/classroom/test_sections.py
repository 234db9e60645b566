"""Each of the book's problems leads to a section that can be taught again."""

import re

import pytest

from matrixbook.classroom.sections import section_of
from matrixbook.exercises.checker import exercises_of
from matrixbook.exercises.drills.kit.problem import kinds
from matrixbook.exercises.questions import Section, questions
from matrixbook.notebooks import (
    CORE,
    FURTHER,
    chapters,
    find,
    module_name,
    only,
    prose,
    read,
)


def teaching_headings(chapter):
    notebook = read(find(chapter))
    text = "\n".join(prose(only(notebook, depth)) for depth in (CORE, FURTHER))
    headings = re.findall(r"(?m)^##+ (.*)", text)
    return [h for h in headings if h not in (FURTHER, "What to remember")]


@pytest.mark.parametrize("path", chapters(), ids=module_name)
def test_every_problem_names_one_heading_that_teaches(path):
    chapter = module_name(path)
    headings = {chapter: teaching_headings(chapter)}
    for name in [*exercises_of(chapter), *kinds(chapter), *questions(chapter)]:
        section = section_of(name)
        assert section, f"{name} has no section"
        if section.chapter not in headings:
            headings[section.chapter] = teaching_headings(section.chapter)
        assert headings[section.chapter].count(section.heading) == 1, name
        assert section.stem <= path.stem, f"{name} is taught in a later chapter"


@pytest.mark.parametrize(
    ("name", "chapter", "heading"),
    [
        ("svd.rebuild", "svd", "The full and the thin SVD"),
        ("your_own_table.level_means", "cross_validation", "Leakage"),
        ("svd.whole_svd", "svd", "A whole SVD by hand"),
        ("matrices.layers", "matrices", "By layers"),
        # An exercise and a drill that have moved, and kept their ids.
        ("ridge.deal_twins", "cross_validation", "Leakage"),
        ("symmetric_matrices.cholesky", "gaussians", "The Cholesky factor"),
    ],
)
def test_a_problem_leads_to_its_own_section(name, chapter, heading):
    assert section_of(name) == Section(chapter, heading)


@pytest.mark.parametrize("name", ["mine.row_lengths", "svd.mine", "svd", "part_1", ""])
def test_what_is_not_a_problem_of_the_book_has_none(name):
    assert section_of(name) is None
