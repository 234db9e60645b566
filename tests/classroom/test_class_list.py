from pathlib import PurePosixPath

import pytest

from matrixbook.classroom.class_list import read_class
from matrixbook.classroom.owners import owners
from matrixbook.classroom.text import file_stems, for_spreadsheet
from matrixbook.commands import Refusal


def read(folder, text, encoding="utf-8", **options):
    (folder / "class.csv").write_bytes(text.encode(encoding))
    return read_class(folder / "class.csv", **options).students


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Zoë Ash\n8,NA\n",
        "\ufeffsep=;\r\nStudents;\r\n\r\n Name ;Student ID\r\n"
        "Zoe\u0308\xa0Ash;007\r\n;\r\nNA;8",
        'Surname\tFirst name\tID number\tEmail\nAsh\tZoë\t="007"\tz\nNA\t\t8\tn\n',
        'Student,ID\n  Points Possible,\n"Zoë\nAsh",007\nNA,8,,\n',
    ],
)
def test_reads_what_spreadsheets_save(tmp_path, text):
    found = [(student.id, student.name) for student in read(tmp_path, text)]
    assert found == [("007", "Zoë Ash"), ("8", "NA")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1,A\n2,B", "row of headings"),
        ("id,name\n", "no students"),
        ("id,name\na,A\nA,B", "line 3: A is there twice"),
        ("id,name\n,A", "line 2 has no id"),
        ("id,name\n1,Ash, Zoë", "more cells"),
        ("Student,ID,SIS Login ID,Section\nB,41.0,b,C", "not a platform's id"),
        ("Name,Identifier,Maximum Grade\nB,Participant 1,5", "as it was downloaded"),
        ("id,name\n1.2E+11,A", "rounded"),
        ('id,name\n1,"A\n2,B\n', "quotation mark"),
    ],
)
def test_refuses_what_it_would_have_to_guess(tmp_path, text, said):
    with pytest.raises(Refusal, match=said):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "its_id"),
    [
        ("Name,SIS Login ID\nAnn,aoak", "Ann"),
        ("Identifier,Name\nstud001,Ann", "Ann"),
        ("Student,ID,Section,Quiz (10)\nAnn,ab12c,A,", "ab12c"),
    ],
)
def test_a_list_that_is_only_like_a_platforms_keeps_its_ids(tmp_path, text, its_id):
    assert [(s.id, s.number) for s in read(tmp_path, text)] == [(its_id, "")]


def test_zeros_count_where_they_tell_two_students_apart(tmp_path):
    students = read(tmp_path, "id,name\n01,Ann\n1,Bo")
    assert [student.has("01") for student in students] == [True, False]


def test_another_encoding_must_be_named(tmp_path):
    with pytest.raises(Refusal, match="--encoding cp1252"):
        read(tmp_path, "name\nZoë", "cp1252")
    assert read_class(tmp_path / "class.csv", "cp1252").students[0].name == "Zoë"


@pytest.mark.parametrize(
    ("name", "inside", "ids"),
    [
        ("ashzoe_551_90_week.ipynb", "", ["1"]),
        ("Zoë Ash_17_assignsubmission_file/answers.py", "", ["1"]),
        ("week (1).ipynb", "", []),
        ("2-Bo-Elm (1).ipynb", "2", ["2"]),
        ("2-Bo-Elm-1.ipynb", "2", ["2"]),
        ("Zoe Ash - 2-Bo-Elm.ipynb", "2", ["1"]),
        ("1/2-Bo-Elm.ipynb", "2", ["1"]),
        ("1.zip/2-Bo-Elm.ipynb", "2", ["1"]),
        ("Bo Elm.ipynb", "", ["2", "3"]),
        ("Bo Elm.ipynb", "3", ["3"]),
        ("Zoe Ash.ipynb", "2", ["1"]),
        ("1.ipynb", "2", ["1"]),
    ],
)
def test_tells_whose_a_file_is(tmp_path, name, inside, ids):
    students = read(tmp_path, "id,name\n1,Zoë Ash\n2,Bo Elm\n3,Bo Elm")
    found = owners(PurePosixPath(name), inside, students)
    assert [student.id for student in found] == ids


def test_names_stay_text():
    stems = file_stems(["../../a", "A", "CON", "李 明", "?"])
    assert stems == ["a", "A-2", "CON-2", "李-明", "student"]
    assert for_spreadsheet("\t=1+1\x1b") == "'=1+1"
