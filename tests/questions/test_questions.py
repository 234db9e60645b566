"""Every chapter's questions: their form, their links, and their claims."""

import importlib
import inspect
import re
from collections import Counter

import pytest

from matrixbook.exercises.drills.kit.problem import kinds
from matrixbook.exercises.questions import (
    HOW_OFTEN,
    KINDS,
    WARM_UP,
    find,
    questions,
)
from matrixbook.exercises.questions.page import spoken
from matrixbook.notebooks import (
    CORE,
    chapters,
    depths,
    module_name,
    only,
    parts,
    prose,
    question_call,
    read,
    routes,
    tags,
)
from tools import guessing

PATHS = {module_name(path): path for path in chapters()}
each_chapter = pytest.mark.parametrize("chapter", PATHS)


def everything():
    return [q for chapter in PATHS for q in questions(chapter).values()]


def core_headings(chapter):
    return re.findall(r"(?m)^##+ (.*)", prose(only(read(PATHS[chapter]), CORE)))


@each_chapter
def test_a_chapter_has_ten_questions_of_every_kind_and_a_warm_up(chapter):
    own, opening = find(chapter), find(f"{chapter}.{WARM_UP}")
    assert len(own) >= 10 and {q.kind for q in own} == set(KINDS) - {"quick"}
    assert [q.kind for q in opening] == ["quick"] * 3
    (part,) = (
        n for n, paths in enumerate(parts().values(), 1) if PATHS[chapter] in paths
    )
    assert [q.group for q in own if q.group] == [f"part_{part}"] * 2


@each_chapter
def test_three_or_four_stand_in_the_core_after_what_they_ask_about(chapter):
    notebook, passed, placed = read(PATHS[chapter]), [], []
    for cell, depth in zip(notebook.cells, depths(notebook)):
        passed += re.findall(r"(?m)^##+ (.*)", cell.source)
        if "question" in tags(cell):
            placed.append(name := question_call(cell.source))
            assert depth == CORE
            if len(placed) > 1:
                (question,) = find(name)
                assert question.section.heading in passed and not question.group
            else:
                assert name == f"{chapter}.{WARM_UP}" and not passed
    assert len(set(placed)) == len(placed) and len(placed) - 1 in (3, 4)


@each_chapter
def test_each_choice_has_its_own_explanation_and_a_section_on_every_route(chapter):
    ways = [r["stops"] + r["then"] * (PATHS[chapter] in r["then"]) for r in routes()]
    ways = [stops for stops in ways if PATHS[chapter] in stops]
    for q in questions(chapter).values():
        texts, whys = [c.text for c in q.written], [c.why for c in q.written]
        assert len(set(texts)) == len(set(whys)) == len(texts), q.id
        assert min(len(why.split()) for why in whys) >= 5, q.id
        if q.kind == "how often":
            assert sorted(texts) == sorted(HOW_OFTEN), q.id
        else:
            assert len(texts) == 4, q.id
        if q.group != WARM_UP:
            assert q.section.chapter == chapter, q.id
        for section in {choice.section for choice in q.written}:
            path = PATHS[section.chapter]
            assert section.heading in core_headings(section.chapter), q.id
            assert not re.search("[$`]", section.heading), q.id
            assert path <= PATHS[chapter] and all(path in way for way in ways), q.id
            assert q.group != WARM_UP or path < PATHS[chapter] or path == chapters()[0]
        for text in [q.ask, *texts, *whys]:
            plain = re.sub(r"(?s)`[^`]+`|\$\$.+?\$\$|\$[^$]+\$", "", text)
            assert not re.search(r"[$`*\\_]|\]\(|(?i:chapter \d)", plain), (q.id, text)
        assert not re.search(r"\n|\$\$", " ".join(texts + whys)), q.id


@each_chapter
def test_the_right_choice_is_the_one_that_is_computed(chapter):
    """A claim returns a piece of the right choice, or {piece of a choice: truth}."""
    claims = importlib.import_module(f"tests.book.{chapter}.questions")
    for q in questions(chapter).values():
        key = q.id.partition(".")[2]
        assert hasattr(claims, key) != (key in claims.JUDGEMENT), q.id
        if key in claims.JUDGEMENT:
            continue
        assert inspect.isfunction(claim := getattr(claims, key))
        found = claim()
        found = {found: True} if isinstance(found, str) else found
        assert sum(map(bool, found.values())) == 1, (q.id, found)
        for piece, holds in found.items():
            named = [c for c in q.written if piece == c.text]
            named = named or [c for c in q.written if piece in c.text]
            assert [c.right for c in named] == [bool(holds)], (q.id, piece)


def test_a_screen_reader_can_tell_the_choices_apart():
    assert spoken(r"$\tfrac12 A^\top x$") == "(1)/(2) A transposed x"
    for q in everything():
        assert len({spoken(choice.text) for choice in q.written}) == len(q.written)


def test_ids_are_unique_among_questions_and_drills():
    ids = [q.id for q in everything()] + [name for c in PATHS for name in kinds(c)]
    assert [name for name, count in Counter(ids).items() if count > 1] == []


def test_no_way_of_guessing_beats_chance():
    chance, error = guessing.chance(everything())
    scores = dict(guessing.strategies(everything()))
    assert {name: s for name, s in scores.items() if s > chance + 2.5 * error} == {}


def test_always_sometimes_and_never_are_each_often_right():
    right = Counter(q.written[0].text for q in everything() if q.kind == "how often")
    assert min(right[word] for word in HOW_OFTEN) > right.total() / 4
