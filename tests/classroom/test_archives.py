"""Zips: a platform's, a student's own inside it, and those that are refused."""

import os
from pathlib import Path
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from matrixbook.classroom.archive import handed_in
from matrixbook.commands import Refusal
from tests.classroom.students import mark, set_week, work, zipped

pytestmark = pytest.mark.usefixtures("empty_folder")


def claiming(size, count=1):
    """A zip whose index gives this size to each file. Reading one would fail."""
    with ZipFile("big.zip", "w") as archive:
        for n in range(count):
            archive.writestr(f"{n}.ipynb", "x")
            archive.filelist[-1].file_size = size
    return Path("big.zip").read_bytes()


def listed(content):
    Path("in.zip").write_bytes(content)
    return {str(file.path): file.fault for file in handed_in(Path("in.zip"))}


BAD = {
    "unpacks to over": lambda: claiming(45_000_000, 50),
    "holds over": lambda: zipped({f"{n}": "" for n in range(20_001)}),
    "outside itself, 'a/": lambda: zipped({"a/../../b": ""}),
    "outside itself, '/": lambda: zipped({"/b": ""}),
    "outside itself, 'C": lambda: zipped({"C:\\b": ""}),
    "outside itself, '..": lambda: zipped({"..\\b": ""}),
    "over 20 deep": lambda: zipped({"a/" * 20 + "b": ""}),
}


@pytest.mark.parametrize("why", BAD)
def test_a_bad_download_is_refused_and_a_students_costs_only_them(why):
    content = BAD[why]()
    with pytest.raises(Refusal, match=why):
        listed(content)
    found = listed(zipped({"ann.zip": content, "bo.ipynb": "{}"}))
    assert why in found.pop("ann.zip") and found == {"bo.ipynb": ""}


def test_what_cannot_be_unpacked_is_named():
    deep = zipped({"a.ipynb": "{}"})
    with ZipFile("bz.zip", "w", ZIP_BZIP2) as archive:
        archive.writestr("a.ipynb", "{}")
    files = {
        "two.zip": zipped({"b.zip": deep}),
        "three.zip": zipped({"c.zip": zipped({"b.zip": deep})}),
        "cut.zip": deep[:40],
        "none.zip": zipped({}),
        "large.zip": claiming(60_000_000),
        "bz.zip": Path("bz.zip").read_bytes(),
        "essay.docx": zipped({"[Content_Types].xml": ""}),
    }
    assert listed(zipped(files)) == {
        "two.zip/b.zip/a.ipynb": "",
        "three.zip": "was not opened: it has zips over 2 deep",
        "cut.zip": "was not opened: it is a damaged zip",
        "none.zip": "is empty",
        "large.zip/0.ipynb": "is over 50 MB",
        "bz.zip/a.ipynb": "is packed by an unusual method",
        "essay.docx": "",
    }
    with pytest.raises(Refusal, match="neither a folder nor a whole zip"):
        listed(deep[:40])


def test_the_latest_version_goes_by_time_and_then_by_name():
    set_week("id,name\ns1,Ann Oak\ns2,Bo Elm")
    Path("s1").mkdir()
    with ZipFile("s1.zip", "w") as archive:
        for name, hour, solved in [("a", 2, False), ("b", 1, True)]:
            Path(path := f"s1/{name}.ipynb").write_text(work("s1", solved=solved))
            os.utime(path, (1e9, 1e9 + 3600 * hour))
            archive.write(path)
    gradebook = mark(
        {
            "s1.zip": Path("s1.zip").read_bytes(),
            "s2/week (10).ipynb": work("s2", solved=False),
            "s2/week (9).ipynb": work("s2"),
            "s2/week.ipynb": work("s2"),
        }
    )
    assert {who: (row["total"], row["files"]) for who, row in gradebook.items()} == {
        "s1": ("4", "s1.zip/s1/a.ipynb"),
        "s2": ("4", "s2/week (10).ipynb"),
    }
