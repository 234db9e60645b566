"""Each explorable has a current still picture, and keeps its text as text."""

import base64

import pytest
from PIL import Image

from matrixbook import book
from matrixbook.figures import explorable
from matrixbook.figures.explorables import script, without_scripts
from matrixbook.notebooks import chapters, module_name
from tools.posters import fingerprint, stored_explorables


@pytest.mark.parametrize("path", chapters(), ids=module_name)
def test_posters_show_the_current_figures(path):
    advice = f"run `make posters CHAPTERS={module_name(path)}`"
    for name, markup in stored_explorables(path).items():
        poster = script(name).with_suffix(".png")
        with Image.open(poster) as image:
            assert image.text["fingerprint"] == fingerprint(name, markup), advice
        assert base64.b64encode(poster.read_bytes()).decode() in markup, advice


def test_every_script_is_used_once_by_its_chapter():
    used = [(module_name(p), n) for p in chapters() for n in stored_explorables(p)]
    scripts = [(path.parent.name, path.stem) for path in book.FOLDER.glob("*/*.js")]
    assert sorted(used) == sorted(scripts)
    assert len({name for _, name in used}) == len(used)


def test_a_notebook_stores_no_script_and_a_running_cell_has_them():
    figure = explorable("columns", caption="Drag.", alt="A grid.")
    assert "function explore(" in figure._repr_html_()
    assert "explore(" not in figure.markup
    assert without_scripts(figure._repr_html_()) == figure.markup


def test_text_cannot_become_markup():
    text = '"></script><b>'
    markup = explorable("columns", caption=text, alt=text, words=[text]).markup
    assert "<b>" not in markup
    assert markup.count("</script>") == 1
