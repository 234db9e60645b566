"""A class gets problems of one size and kind, private ones, and the same ones again."""

import codecs
import hashlib
import hmac
import re
import runpy
from collections import Counter

import numpy as np
import pytest

from matrixbook.book import owners
from matrixbook.classroom.numbers import caveats, new_secret, problem, variants
from matrixbook.course import ROOT
from matrixbook.exercises.drills.kit import Problem, ask, kind
from matrixbook.exercises.drills.kit.problem import find, kinds
from matrixbook.exercises.questions import questions
from matrixbook.exercises.questions.as_drill import as_drill

OLD = b"0123456789abcdef" * 4
NEW = b"matrixbook-secret-version-2 " + OLD + b"\n"
GRAM_SCHMIDT = find("orthogonality.gram_schmidt")


def for_class(drill, variant="", size=80, secret=NEW):
    return [problem(secret, drill, drill.name, f"s{n}", variant) for n in range(size)]


def asked(problems):
    return [each.question for each in problems]


def public(drill):
    return set(asked(map(drill.problem, range(201))))


def own(make):
    """An instructor's drill, where `make` gives the list of numbers to add."""

    @kind("A sum")
    def total(dice):
        xs = make(dice)
        parts = [ask.number("sum", sum(xs))]
        return Problem(question=f"Add {xs}.", given={"xs": xs}, parts=parts, steps=[])

    return total


@pytest.mark.parametrize("secret", [OLD + b"\r\n", codecs.BOM_UTF8 + OLD, b"\xff" * 16])
def test_an_unmarked_secret_gives_the_numbers_that_it_always_gave(secret):
    message = b'["stra\\u00e9", "column#2"]'
    seed = int.from_bytes(hmac.digest(secret.strip(), message, "sha256"))
    found = problem(secret, GRAM_SCHMIDT, "column#2", "STRAé")
    assert found.question == GRAM_SCHMIDT.problem(seed).question


def test_an_old_secret_cannot_choose_a_variant():
    with pytest.raises(ValueError, match=r"secret is from matrixbook 0\.2\.0"):
        problem(OLD, GRAM_SCHMIDT, "c", "s", "2 vectors in R^3")
    (sentence,) = caveats(OLD, GRAM_SCHMIDT, "")
    assert "several sizes" in sentence


def test_each_new_secret_student_and_column_has_numbers_of_its_own():
    drill = find("attention.scores")
    first, second = new_secret().encode(), new_secret().encode()
    cases = [(first, "c", "a"), (second, "c", "a"), (first, "d", "a")]
    cases += [(first, "c", "b"), (first, "c", "A")]
    found = [problem(s, drill, c, who, "standard").question for s, c, who in cases]
    assert len(set(found)) == 4 and found[0] == found[-1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_secret_survives_an_editor(encoding):
    saved = NEW.decode().replace("\n", " \r\n\r\n").encode(encoding)
    again = for_class(GRAM_SCHMIDT, size=3, secret=saved)
    assert asked(again) == asked(for_class(GRAM_SCHMIDT, size=3))


@pytest.mark.parametrize(
    ("secret", "cause"),
    [
        (NEW.replace(b"-2 ", b"-3 "), "version 3.*Upgrade"),
        (b"matrixbook-secret-version-21", "version 21"),
        (NEW[:-5], "damaged"),
        (NEW.replace(b" ", b""), "damaged"),
        (b"short\n", "shorter than 16"),
    ],
)
def test_a_secret_that_would_give_other_numbers_is_refused(secret, cause):
    with pytest.raises(ValueError, match=cause):
        problem(secret, GRAM_SCHMIDT, "c", "s")


@pytest.mark.parametrize(
    ("variant", "shapes"),
    [
        ("", {(2, 3)}),
        ("3 vectors in R^4", {(3, 4)}),
        ("any", {(2, 2), (2, 3), (3, 3), (3, 4)}),
    ],
)
def test_the_class_gets_the_size_that_was_chosen(variant, shapes):
    problems = for_class(GRAM_SCHMIDT, variant, size=30)
    assert {np.shape(each.given["vectors"]) for each in problems} == shapes


def test_an_unknown_variant_is_told_the_known_ones():
    with pytest.raises(ValueError, match=r"'big'.*'2 vectors in R\^3'.*'any'"):
        problem(NEW, GRAM_SCHMIDT, "c", "s", "big")


def test_public_problems_are_avoided_where_there_is_room():
    drill = find("basics.unit_vector")
    solved = public(drill)
    assert solved & set(asked(for_class(drill, secret=OLD)))
    assert not solved & set(asked(for_class(drill)))
    assert caveats(NEW, drill, "") == []


def test_avoiding_them_does_not_make_one_answer_the_safe_guess():
    @kind("Small?")
    def small(dice):
        n = dice.integer(1, 60) if dice.choice([True, False]) else dice.integer(61, 999)
        parts = [ask.yes_or_no("Small", n <= 60)]
        return Problem(question=f"Is {n} small?", given={"n": n}, parts=parts, steps=[])

    problems = for_class(small, size=200)
    assert not public(small) & set(asked(problems))
    assert 75 < sum(each.given["n"] <= 60 for each in problems) < 125


def test_the_same_numbers_in_another_story_count_as_public():
    @kind("Twice")
    def twice(dice):
        n, story = dice.integer(1, 300), dice.integer(1, 999)
        question, parts = f"Shop {story} doubles {n}.", [ask.number("2n", 2 * n)]
        return Problem(question=question, given={"n": n}, parts=parts, steps=[])

    solved = {twice.problem(seed).given["n"] for seed in range(201)}
    assert not solved & {each.given["n"] for each in for_class(twice)}


def test_a_drill_without_room_says_so_and_keeps_all_its_problems():
    rolls = []
    drill = own(lambda dice: rolls.append(1) or [dice.integer(1, 60)])
    avoid, share = caveats(NEW, drill, "")
    assert "too few problems to avoid the public" in avoid and "about 60" in share
    assert len(set(asked(for_class(drill)))) > 35
    assert len(rolls) < 1500


def test_an_instructors_drill_gets_variants_from_its_shapes():
    drill = own(
        lambda dice: [dice.integer(1, 99) for _ in range(dice.choice([2, 3, 3, 3, 4]))]
    )
    assert variants(drill) == ["xs in R^3", "xs in R^2", "xs in R^4"]
    assert {len(each.given["xs"]) for each in for_class(drill)} == {3}
    assert {len(each.given["xs"]) for each in for_class(drill, "xs in R^4")} == {4}


def test_a_variant_that_is_never_drawn_again_is_still_given():
    @kind("Once")
    def once(dice):
        n = dice.integer(0, 99), dice.integer(0, 99), dice.integer(0, 99)
        seen.append(n)
        variant = "rare" if n == seen[0] else "usual"
        parts = [ask.number("n", sum(n))]
        return Problem(
            question=f"{n}", given={}, parts=parts, steps=[], variant=variant
        )

    seen = []
    assert variants(once) == ["usual", "rare"]
    assert problem(NEW, once, "c", "s", "rare").variant == "rare"


def test_the_documented_drill_and_a_question_need_no_variant():
    mine = runpy.run_path(str(ROOT / "docs/week3/mine.py"))["squared_length"]
    question = as_drill(next(iter(questions("svd").values())))
    for drill in (mine, question):
        assert variants(drill) == ["standard"] and caveats(NEW, drill, "") == []
    assert not public(mine) & set(asked(for_class(mine)))
    assert len({each.parts[0].answer for each in for_class(question)}) > 2


PINNED = (ROOT / "tests/released/variants.txt").read_text().splitlines()
NAMES = {name for chapter in owners() for name in kinds(chapter)}
NAMES |= {line.split("\t")[0] for line in PINNED}
USUAL = ("basics.", "probability.", "subspaces.is_subspace", GRAM_SCHMIDT.name)
EVERY = [
    pytest.param(name, marks=() if name.startswith(USUAL) else pytest.mark.exhaustive)
    for name in sorted(NAMES)
]
# To fix these would give away a rank, or which way up a table of six entries stands.
SHAPE_IS_ASKED = {"subspaces.column_basis", "svd.subspace", "broadcasting.new_axis"}


def lines(drill):
    """A drill's lines of variants.txt. They hold answers, which no rewording alters."""
    names = variants(drill)
    for variant in [*names, "any"] if names[1:] else names:
        problems = for_class(drill, variant, size=12)
        text = " ".join(p.write(p.answer) for each in problems for p in each.parts)
        digest = hashlib.sha256(text.encode()).hexdigest()[:10]
        room = "no room" if caveats(NEW, drill, variant) else "room"
        yield f"{drill.name}\t{variant}\t{room}\t{digest}"


@pytest.mark.parametrize("name", EVERY)
def test_a_secret_keeps_its_numbers_in_every_variant(name):
    found = list(lines(find(name)))
    pinned = [line for line in PINNED if line.startswith(f"{name}\t")]
    assert found == pinned, "The drill now gives:\n" + "\n".join(found)


@pytest.mark.parametrize("name", EVERY)
def test_a_variant_has_a_plain_name_and_answers_of_one_size(name):
    drill = find(name)
    for variant in variants(drill):
        assert re.fullmatch(r"[\w ,^]{1,40}", variant, re.ASCII)
        sizes = {
            (index, len(each.parts), np.shape(part.answer))
            for each in for_class(drill, variant, size=12)
            for index, part in enumerate(each.parts)
            if not isinstance(part.answer, str | tuple)
        }
        assert name in SHAPE_IS_ASKED or len(sizes) == len({at for at, *_ in sizes})


@pytest.mark.parametrize("name", EVERY)
def test_the_default_variant_does_not_give_the_class_one_answer(name):
    problems = for_class(find(name), size=40)
    answers = Counter(
        tuple(part.write(part.answer) for part in each.parts) for each in problems
    )
    assert max(answers.values()) <= 30
