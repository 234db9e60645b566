"""From the files of Canvas and Moodle, as their sources write them, and back."""

import json
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from matrixbook.classroom.class_list import read_class
from matrixbook.classroom.tables import number
from tests.classroom.students import (
    WEEK,
    key,
    mark,
    rows,
    set_week,
    totals,
    work,
    zipped,
)

pytestmark = pytest.mark.usefixtures("empty_folder")

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (900),Week 3 (901),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Oak, Ann",4101,s1,aoak,Group A,7.00,,70.00
"Elm, Bo",4102,s2,belm,Group A,,,
"Elm, Bo",4103,,belm2,Group B,,,
"Ash, Zoë",4104,4101,zash,Group B,,EX,
"=Fir, Di",4105,s5,dfir,Group B,,3.00,
"Yew, Ed",4106,s6,eyew,Group B,,,
"Student, Test",4199,,ab12,Group A,,,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","ID number","Email address",Status,Grade,"Maximum Grade",\
"Grade can be changed","Last modified (submission)","Last modified (grade)",\
"Feedback comments"
"Participant 51","Ann Oak",s1,ann@example.org,"Submitted for grading",,100.00,Yes,\
"Monday, 4 May 2026, 9:00 AM",-,"- See me,\r\n  ""soon"" "
"Participant 52","Bo Elm",,bo@example.org,"Submitted for grading - 2 hours late",,\
100.00,Yes,"Monday, 4 May 2026, 2:00 PM",-,
"Participant 53","Bo Elm",,bo2@example.org,"No submission",5.00,100.00,Yes,-,-,Ill.
"""
BLIND = """\
Identifier,Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)"
"Participant 71",Submitted,,10.00,Yes,-,-
"Participant 72",Submitted,,10.00,Yes,-,-
"Participant 73",Submitted,,10.00,Yes,-,-
"""
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;\
Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)
Teilnehmer/in51;Ann Oak;ann@example.org;Abgegeben;;15,00;Ja;-;-
"""


def test_canvas_there_and_back():
    set_week(CANVAS)
    assert len(list(Path("week/students").iterdir())) == 6
    half = [key("s2")[0], "(9, 9)"]
    gradebook = mark(
        {
            "oakann_4101_77001_week.ipynb": work("s1"),
            # Each version is better in one problem.
            "elmbo_4102_77002_week.ipynb": work("s2", solved=False),
            "elmbo_LATE_4102_77009_week.ipynb": work("s2", drill=half),
            "elmbo_4103_77003_my work.zip": zipped(
                {"w/week.ipynb": work("4103"), "w/data.csv": "1", "__MACOSX/._a": "x"}
            ),
            "ashzoë_4104_77004_week.ipynb": work("4101"),
            "firdi_4105_77005_s1-Oak-Ann.ipynb": work("s1"),
            "studenttest_4199_77006_s6-Yew-Ed.ipynb": work("s6"),
        }
    )
    assert totals(gradebook) == {
        "s1": 10, "s2": 8, "4103": 10, "4101": 10, "s5": 6, "s6": 0,
        "studenttest_4199": 10,
    }  # fmt: skip
    assert gradebook["s1"]["notes"] == gradebook["4103"]["notes"] == ""
    assert "was late" in gradebook["s2"]["notes"]
    assert "written for s1" in gradebook["s5"]["notes"]
    assert "Canvas has 3.00" in gradebook["s5"]["notes"]
    assert Path("gradebook-canvas.csv").read_text("utf-8").splitlines() == [
        "Student,ID,Section,Week 3 (901)",
        "Points Possible,,,20.00",
        '"Oak, Ann",4101,Group A,20.00',
        '"Elm, Bo",4102,Group A,16.00',
        '"Elm, Bo",4103,Group B,20.00',
        '"\'=Fir, Di",4105,Group B,12.00',
    ]
    with ZipFile("gradebook-feedback.zip") as archive:
        assert len(archive.namelist()) == 6
        letter = nbformat.reads(archive.read("elmbo_LATE_4102_77009_week.ipynb"), 4)
        nbformat.validate(letter)
        assert "8 of 10" in letter.cells[0].source
        with ZipFile(archive.open("elmbo_4103_77003_my work.zip")) as inner:
            assert b"<math" in inner.read("feedback.html")


@pytest.mark.parametrize(
    ("title", "options", "heading"),
    [
        ("week3", [], "Week 3 (901)"),
        ("Week 3: vectors", [], "Week 3 (901)"),
        ("Week 30", [], "Week 30"),
        ("Vectors", ["--column", "Week 2"], "Week 2 (900)"),
        ("Week 3", ["--column", "900"], "Week 2 (900)"),
    ],
)
def test_marks_go_under_canvass_column_of_that_name_and_no_other(
    title, options, heading
):
    set_week(CANVAS, week=WEEK.replace("Week 3", title))
    files = {"oakann_4101_77001_week.pdf": "%PDF"}
    mark(files, *options)
    assert len(rows("gradebook-canvas.csv")) == 1  # the points, and no zero
    assert not Path("gradebook-feedback.zip").exists()
    assert list(rows("gradebook-canvas.csv")[0])[3:] == [heading]
    with pytest.raises(SystemExit, match=r"one of these: 'Week 2 \(900\)'"):
        mark(files, "--column", "Week 4", output="other.csv")


def test_canvass_anonymous_uploads_go_to_a_student_whom_only_one_claims():
    set_week(CANVAS)
    gradebook = mark(
        {
            "LATE_anon_aB3xZ_77001_week.ipynb": work("s1"),
            "anon_11111_77002_week.ipynb": work("s2"),
            "anon_ccccc_77003_week.ipynb": work("s2"),
        }
    )
    assert gradebook["s1"]["total"] == "10" and "late" in gradebook["s1"]["notes"]
    assert "anon_11111, anon_ccccc" in gradebook["s2"]["notes"]
    assert [row["ID"] for row in rows("gradebook-canvas.csv")] == ["", "4101"]


@pytest.mark.parametrize("joint", ["/", "_/", "_"], ids=["folders", "old", "flat"])
def test_moodle_there_and_back(joint):
    set_week(MOODLE)
    mark(
        {
            f"Ann Oak_51_assignsubmission_file{joint}week.ipynb": work("s1"),
            f"Bo Elm_52_assignsubmission_file{joint}w.zip": zipped(
                {"week.ipynb": work("bo2@example.org")}
            ),
            # A team's number is no participant's.
            f"Team_53_assignsubmission_file{joint}week.ipynb": work("s1", solved=False),
        }
    )
    before, after = rows("export.csv"), rows("gradebook-moodle.csv")
    assert [row.pop("Grade") for row in after] == ["100.00", "60.00", "5.00"]
    assert after == [{k: v for k, v in r.items() if k != "Grade"} for r in before]
    assert after[0]["Feedback comments"] == '- See me,\r\n  "soon" '
    notes = rows("gradebook.csv")[1]["notes"]
    assert "2 hours late" in notes and "written for bo2@example.org" in notes
    with ZipFile("gradebook-feedback.zip") as archive:
        folder = f"Ann Oak_51_assignsubmission_file{joint.strip('/')}"
        assert b"10 of 10" in archive.read(f"{folder}/feedback.html")


def test_blind_marking_of_work_that_was_set_by_name():
    set_week(MOODLE)
    Path("blind.csv").write_text(BLIND)
    made_for = {71: "s1", 72: "bo@example.org", 73: "bo@example.org"}
    files = {
        f"Participant_{n}_assignsubmission_file/week.ipynb": work(student)
        for n, student in made_for.items()
    }
    gradebook = mark(files, export="blind.csv")
    assert "also came from Participant 73" in gradebook["Participant 72"]["notes"]
    assert [row["Grade"] for row in rows("gradebook-moodle.csv")] == ["10.00", "", ""]


def test_blind_marking_of_work_that_was_set_blind():
    set_week(BLIND)
    own = work("Participant 71")
    mark({f"Participant_{n}_assignsubmission_file/w.ipynb": own for n in (71, 72)})
    grades = [row["Grade"] for row in rows("gradebook-moodle.csv")]
    assert grades == ["10.00", "6.00", ""]
    with pytest.raises(SystemExit, match="hides who is who"):
        set_week(BLIND, "--one-notebook")


def test_a_worksheet_in_german():
    set_week(GERMAN)
    mark({"Ann Oak_51_assignsubmission_file/w.ipynb": work("ann@example.org")})
    (row,) = rows("gradebook-moodle.csv")
    assert (row["ID"], row["Bewertung"]) == ("Teilnehmer/in51", "15,00")


def test_an_id_number_that_is_filled_in_later_changes_no_mark():
    set_week(MOODLE)
    Path("later.csv").write_text(MOODLE.replace('"Bo Elm",,bo@', '"Bo Elm",s2,bo@'))
    files = {"Bo Elm_52_assignsubmission_file/w.ipynb": work("bo@example.org")}
    assert mark(files, export="later.csv")["s2"]["total"] == "10"


def test_a_worksheet_that_has_been_through_a_spreadsheet():
    set_week(MOODLE.replace(",s1,", ",00700,"))
    Path("excel.csv").write_text(MOODLE.replace(",s1,", ",700,"))
    files = {"Ann Oak_51_assignsubmission_file/w.ipynb": work("00700")}
    row = mark(files, export="excel.csv")["700"]
    assert (row["total"], row["notes"]) == ("10", "")


def test_another_assignments_worksheet_is_refused():
    set_week(MOODLE)
    names = ("Ann Oak_52", "Bo Elm_51", "Bö Fir_53")
    files = {f"{name}_assignsubmission_file/w.ipynb": work("s1") for name in names}
    with pytest.raises(SystemExit, match="the assignment's own worksheet"):
        mark(files)


def test_an_exam_on_paper_is_sent_once_every_problem_has_its_mark():
    set_week(MOODLE)
    lines = "id,problem,points", "s1,1,4", "s1,2,3", "bo@example.org,1,4"
    Path("week.corrections.csv").write_text("\n".join(lines))
    assert "has no mark yet" in mark({})["bo@example.org"]["notes"]
    assert [row["Grade"] for row in rows("gradebook-moodle.csv")] == [
        "70.00",
        "",
        "5.00",
    ]
    with ZipFile("gradebook-feedback.zip") as archive:
        assert any("_51_assignsubmission_file" in n for n in archive.namelist())


def test_a_list_with_other_ids_is_refused_rather_than_failing_the_class():
    set_week("id,name\nx1,Ann Oak\nx2,Bo Elm\nx3,Bo Elm")
    Path("sheet.csv").write_text(MOODLE)
    names = {"x1": "Ann Oak_51", "x2": "Bo Elm_52", "x3": "Bo Elm_53"}
    files = {f"{n}_assignsubmission_file/w.ipynb": work(s) for s, n in names.items()}
    with pytest.raises(SystemExit, match="no notebook was made for an id on this"):
        mark(files, export="sheet.csv")


def test_the_uploader_owns_the_file_with_a_plain_list_too():
    set_week("id,name\ns1,Ann Oak\ns2,Bo Elm\ns3,Cy Fir")
    gradebook = mark(
        {
            "elmbo_4102_77002_s1-Ann-Oak.ipynb": work("s1"),
            "fircyril_4103_77003_s3-Cy-Fir.ipynb": work("s3"),
        }
    )
    assert totals(gradebook) == {"s1": 0, "s2": 6, "s3": 10}
    assert "came from fircyril_4103" in gradebook["s3"]["notes"]


def test_names_in_any_script_or_none():
    set_week(CANVAS)
    name = "ศรีสุขสมศักดิ์_LATE_4101_77001_week.ipynb"
    assert totals(mark({name: work("s2")}))["s1"] == 6
    Path("moodle.csv").write_text(MOODLE.replace("Ann Oak", ". Budi"))
    files = {". Budi_51_assignsubmission_file/w.ipynb": work("s1")}
    assert totals(mark(files, export="moodle.csv", output="m.csv"))["s1"] == 10


def test_a_students_own_name_for_a_file_is_not_taken_for_canvass():
    set_week("id,name\n20231,Ann Oak\n20232,Bo Elm\n20233,Cy Fir")
    files = {f"hw_2027_{s}_final.ipynb": work(s) for s in ("20231", "20232")}
    files["20233/elmbo_4102_77001_w.ipynb"] = work("20232")
    assert totals(mark(files)) == {"20231": 10, "20232": 10, "20233": 6}


def test_one_notebook_gives_each_their_own_numbers_and_names_nobody():
    set_week(CANVAS, "--one-notebook")
    path = Path("week/week.ipynb")
    nbformat.validate(nbformat.read(path, 4))
    assert not any(each in path.read_text() for each in ("Oak", "aoak", "1212", "seed"))

    def shown(student):
        names = {}
        for cell in json.loads(work(student, path=path, drill=[]))["cells"]:
            if cell["cell_type"] == "code" and "check(" not in cell["source"]:
                exec(cell["source"], names)
        return names["worksheet"].show("basics.unit_vector").text

    assert shown("s1") == shown(" AOak ") != shown("s2")
    with pytest.raises(ValueError, match="no problems for 's9'"):
        shown("s9")
    gradebook = mark(
        {
            "oakann_4101_77001_week.ipynb": work("aoak", path=path, drill=key("s1")),
            "elmbo_4102_77002_week.ipynb": work("s1", path=path),
            "yewed_4106_77003_week.ipynb": work("s6", path=path, drill=["0", "(0, 0)"]),
        }
    )
    assert [gradebook[s]["total"] for s in ("s1", "s2", "s6")] == ["10", "6", "6"]
    assert gradebook["s1"]["notes"] == gradebook["s6"]["notes"] == ""
    assert "written for s1" in gradebook["s2"]["notes"]


@pytest.mark.parametrize(
    "text",
    [
        "LastName,FirstName,ID,SIS Login ID,Section,A (1)\n,,,,,Muted\n"
        "Points Possible,,,,,5\nOak,Ann,4101,aoak,A,\nStudent,Test,4199,ab12,A,",
        "\ufeffStudent;ID;SIS Login ID;Section;A (1)\r\n    Mögliche Punkte;;;;5,00\r\n"
        "Oak, Ann;4101;aoak;A;\r\n",
    ],
)
def test_canvass_other_layouts(text):
    Path("export.csv").write_bytes(text.encode())
    listed = read_class(Path("export.csv"))
    assert [s.number for s in listed.students] == ["4101"]
    assert listed.platform == "canvas" and number(listed.points[-1]) == 5


def test_numbers_in_any_locale():
    good = {"7": 7, "7.5": 7.5, "7,50": 7.5, "1.000,00": 1000, "1,000.25": 1000.25}
    assert {text: number(text) for text in good} == good
    assert not any(number(t) for t in ("", "-1", "1.250", "nan", "1e3", "1.2.3", "EX"))
