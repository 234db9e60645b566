"""What a mark is made of, and what the student and the instructor are told of it."""

import json
import re
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from bs4 import BeautifulSoup

from matrixbook.book import owners
from matrixbook.classroom import typeset
from matrixbook.classroom.nbgrader import typed
from matrixbook.classroom.sections import section_of
from matrixbook.exercises.drills.kit.credit import right_parts
from matrixbook.exercises.drills.kit.problem import find, kinds
from matrixbook.exercises.drills.kit.worksheet import Worksheet, pack
from matrixbook.exercises.questions import questions
from matrixbook.exercises.questions.as_drill import as_drill
from matrixbook.running import judge
from tests.classroom.students import DRILL, TASK, WEEK, key, mark, rows, set_week, work

pytestmark = pytest.mark.usefixtures("empty_folder")
CLASS = "id,name\n" + "".join(f"s{n},Student {n}\n" for n in range(1, 7))
KINDS = [kind for chapter in owners() for kind in kinds(chapter).values()]
PROOF = '[[problem]]\nby_hand = "proof"\ntask = "Why?"\nanswer = "So."\npoints = 5\n'


def soup(path):
    return BeautifulSoup(Path(path).read_bytes(), "html.parser")


def text(value):
    return str(np.array(value).tolist())


def test_every_part_of_every_drill_earns_its_share_alone():
    for kind in KINDS:
        problem = kind.problem(3)
        for index, part in enumerate(problem.parts):
            alone = [n == index for n in range(len(problem.parts))]
            texts = [typed(part) if own else "" for own in alone]
            assert right_parts(problem, texts) == alone, kind.name


def test_parts_that_must_fit_together():
    problem = find("eigendecomposition.diagonalise").problem(1)
    V, L = (part.answer for part in problem.parts)
    cases = [
        ((3 * V[:, ::-1], L[::-1, ::-1]), [True, True]),
        ((V + 7, L[::-1, ::-1]), [False, True]),
        ((V[:, ::-1], 9 * L), [True, False]),
        ((V[:, ::-1], L), [True, False]),
    ]
    for values, right in cases:
        assert right_parts(problem, list(map(text, values))) == right


def test_a_student_sees_what_the_marker_reads_and_no_answer():
    for kind in KINDS:
        problem = kind.problem(3)
        sheet = Worksheet(pack({("",): {"d": problem}}))
        lines = sheet.read_back({"d": list(map(typed, problem.parts))}).text
        for part, line in zip(problem.parts, lines.split("\n- ")[1:], strict=True):
            assert part.write(part.answer) in line, kind.name


def test_reading_back_is_the_same_whatever_the_right_answer():
    three = [find(DRILL).problem(seed) for seed in range(12)]
    assert len({np.size(p.parts[1].answer) for p in three}) > 1
    for answer, said in [
        (["2^3", "(0.6, -0.8)"], ["read as $8$", "(0.6, -0.8"]),
        (["see my paper", ""], ["cannot be read", "blank"]),
        (["1", "0,6, 0,8"], ["whichever has the size"]),
        (["1"], ["needs a list of 2"]),
    ]:
        sheets = (Worksheet(pack({("",): {"d": problem}})) for problem in three)
        (shown,) = {sheet.read_back({"d": answer}).text for sheet in sheets}
        assert all(words in shown for words in said), shown


def test_all_the_mathematics_of_feedback_is_typeset():
    asked = [as_drill(q) for chapter in owners() for q in questions(chapter).values()]
    for kind in KINDS + asked:
        problem = kind.problem(1)
        texts = [t for part in problem.parts for t in (part.label, *part.slips)]
        html = typeset.render("\n\n".join([problem.question, *texts]))
        shown = re.sub(r"(?s)<code>[^\\<]*</code>|<[^>]*>", "", html)
        assert not re.search(r"[\\$]|pt\]|&(?![#\w]+;)", shown), kind.name


@pytest.fixture
def marked():
    set_week(CLASS, week=WEEK + PROOF)
    bug = work("s5", solved=False).replace(
        "raise NotImplementedError", "return (a @ b) * a"
    )
    files = {
        "s1.ipynb": work("s1").replace("*Double-click", "As a·a > 0. *Double-click"),
        "s2.ipynb": work("s2", drill=[key("s2")[0], "<img src=x> $x$ `"]),
        "s3.ipynb": work("s3", drill=["", ""], solved=False),
        "s4.ipynb": work("s4", drill=["0", key("s4")[1]]).replace("def pro", "de pro"),
        "s5.ipynb": bug,
    }
    return files, mark(files)


def test_blank_unreadable_and_wrong_are_told_apart(marked):
    page = soup("gradebook-report.html")
    table = [[cell.text for cell in row.select("th, td")] for row in page.table("tr")]
    assert table[0][3:7] == ["Partly right", "Wrong", "Unreadable", "Blank"]
    assert [row[1:] for row in table[1:]] == [
        ["40%", "2", "1", "0", "1", "1", "0"],
        ["40%", "2", "0", "1", "1", "1", "0"],
        ["", "0", "0", "0", "0", "0", "5"],
    ]
    assert "Student" not in page.text
    counted = [item.text for item in page.select("body > ul li")]
    assert len(counted) == 2 and all(each.startswith("1 × ") for each in counted)
    assert "usual mistakes" not in counted[1]
    for link, name in zip(page.select("a"), (DRILL, TASK), strict=True):
        assert link.text == str(section_of(name))
        assert len(page.find(id=link["href"][1:]).text) > 200

    listed = {(r["id"], r["problem"]) for r in rows("gradebook-to-check.csv")}
    assert {each for each in listed if each[1] != "proof"} == {
        ("s2", DRILL), ("s4", TASK), ("s4", "total"), ("s6", "total"), ("s3", "total"),
    }  # fmt: skip
    assert "The answer is: As a·a > 0." in rows("gradebook-to-check.csv")[0]["why"]
    letter = soup("gradebook-feedback/s2-Student-2.html")
    assert letter.math and not letter.select("img, script")
    assert "<img src=x> $x$ `" in letter.text and "key has" not in letter.text


def test_corrections_and_the_seed_survive_marking_again(marked, monkeypatch):
    files, first = marked
    seed, used, inputs_for = Path("week.seed").read_text(), [], judge.inputs_for
    monkeypatch.setattr(
        judge, "inputs_for", lambda *given: used.append(given[2]) or inputs_for(*given)
    )
    Path("week.corrections.csv").write_text(
        f"ID;Problem;Points;Comment\ns2;{DRILL};3,5;Nearly.\nS2;3;5;\ns6;total;9;Ill\n"
    )
    again = mark(files, output="again.csv")
    assert (again["s2"]["total"], again["s2"]["notes"]) == ("14.5", "")
    assert again["s6"]["total"] == "9" and again["s5"] == first["s5"]
    assert "Nearly." in soup("again-feedback/s2-Student-2.html").text
    assert Path("week.seed").read_text() == seed and used == [int(seed)]

    for line, why in [
        ("s9,1,1", "no one student has the id 's9'"),
        ("s1,4,1", "the problem '4' is none of"),
        ("s1,1,5", "from 0 to 4"),
        ("s1,1,1\ns1,1,2", "line 3: an earlier line"),
    ]:
        Path("week.corrections.csv").write_text(f"id,problem,points\n{line}")
        with pytest.raises(SystemExit, match=why):
            mark(files, output="refused.csv")
    # The list of what to check is itself a file of corrections, with none filled in.
    Path("gradebook-to-check.csv").replace("week.corrections.csv")
    assert mark(files, output="third.csv") == first


def test_a_notebook_that_was_rearranged():
    set_week(CLASS, week=WEEK.replace("Week 3", "Week 2").replace(TASK, "svd.align"))
    last_weeks = {s: work(s) for s in ("s4", "s5")}
    Path("week").rename("old")
    set_week(CLASS)
    moved, prose = json.loads(work("s1")), json.loads(work("s2"))
    for index in (3, 5):  # into the cell that reads the answers back
        cell = moved["cells"][index]
        moved["cells"][-1]["source"] += f"\n{cell['source']}"
        cell["source"] = ""
    prose["cells"][3]["cell_type"] = "markdown"
    gradebook = mark(
        {
            "s1.ipynb": json.dumps(moved),
            "s2.ipynb": json.dumps(prose),
            "s3/a.ipynb": work("s3"),
            "s3/b.ipynb": work("s1"),
            "s4/a.ipynb": work("s4"),
            "s4/b.ipynb": last_weeks["s4"],
            "s5.ipynb": last_weeks["s5"],
            "s6.ipynb": work("s6", drill=["", ""], solved=False),
        }
    )
    assert [row["total"] for row in gradebook.values()] == [
        "10",
        "6",
        "10",
        "10",
        "4",
        "0",
    ]
    said = {"s2": "not a code cell", "s5": "Week 2", "s6": "No answer to these"}
    assert all(words in gradebook[who]["notes"] for who, words in said.items())


def test_an_answer_that_cannot_be_written_down_costs_no_other():
    set_week(CLASS, week=f'{WEEK}[[problem]]\ndrill = "basics.dot_product"')
    name = "basics.dot_product"
    slot = f'answers[\\"{name}\\"] = ['
    row = mark({"s1.ipynb": work("s1").replace(slot, f"{slot}10**5000, ")})["s1"]
    assert row["total"] == "10" and f"{name} could not be read" in row["notes"]
    sheet = Worksheet(pack({("",): {name: find(name).problem(1)}}))
    assert "cannot be read" in sheet.read_back({name: [10**5000]}).text


def test_the_report_links_to_the_courses_own_site():
    week = WEEK.replace(DRILL, "orthogonality.gram_schmidt")
    set_week(CLASS, week=f'site = "https://example.org/la/"\n{week}')
    mark({"s1.ipynb": work("s1")})
    (link,) = soup("gradebook-report.html").select("a")
    page = "https://example.org/la/chapters/07-orthogonality.html"
    assert unquote(link["href"]) == f"{page}#The-Gram–Schmidt-process"


def test_the_key_shows_the_split():
    set_week(CLASS, week=WEEK + PROOF)
    page = Path("week/instructor/key.ipynb").read_text("utf-8")
    assert page.count("Each of the 2 parts earns 2 points.") == 6 and "So." in page
    assert "So." not in work("s1")
