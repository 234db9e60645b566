"""Each rule passes a sound chapter, and catches a fault planted in it."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import rules
from tools.refresh import NOTEBOOK_METADATA

PICTURE = new_output("display_data", {"image/png": ""})
EXPLORABLE = new_output("display_data", {"text/html": '<figure data-explorable="a">'})
ALT = {"image": {"alt": "A line."}}
PROSE = r"""# Ridge

The slope is $-0.277$, the gap $1.235 \times 10^{-5}$, the step 0.001 and
[the method](06-regression.ipynb#The-lstsq-route) [old](https://example.org/10.1234).

> **Before you start.** Read [chapter 6](06-regression.ipynb). By hand, a half is 0.5,
> and the slope is 28%.

<!-- given: 0.5 -->

> **Key idea.** With $\hat{x}$ as `x`:
>
> $$
> x = 1
> $$
"""


def code(source="x", *outputs, **metadata):
    return new_code_cell(
        source, execution_count=1, outputs=list(outputs), metadata=metadata
    )


def printed(text, name="stdout"):
    return new_output("stream", name=name, text=text)


@pytest.fixture
def cells():
    return [
        code("x", printed("[-0.2768] 1.2346e-05 m/s 1/2/3")),
        code("from matrixbook import fit_least_squares\nassert step == 1e-3"),
        new_markdown_cell(PROSE),
        code("draw()", PICTURE, tags=["cover"], mystnb=ALT),
        code(
            '# Explore\nf(\n    answer="It turns.",\n)',
            EXPLORABLE,
            tags=["explorable", "hide-input"],
            jupyter={"source_hidden": True},
        ),
        new_markdown_cell(
            "## Exercises\n\n### Exercise 7.1: Go\n\nShow that it is 9.8765."
        ),
        code("from matrixbook.plain.ridge import f", tags=["exercise"]),
    ]


@pytest.fixture
def faults(tmp_path):
    def check(cells, rule):
        for name in ("06-regression", "08-pca"):
            other = new_notebook(cells=[new_markdown_cell("## The `lstsq` route")])
            nbformat.write(other, tmp_path / f"{name}.ipynb")
        notebook = new_notebook(cells=cells, metadata=NOTEBOOK_METADATA)
        nbformat.write(notebook, path := tmp_path / "07-ridge.ipynb")
        return list(rule(notebook, path))

    return check


@pytest.mark.parametrize("rule", rules.RULES + rules.CHAPTER_RULES)
def test_a_sound_chapter_passes(rule, cells, faults):
    assert faults(cells, rule) == []


@pytest.mark.parametrize(
    ("rule", "cell"),
    [
        (rules.figures_have_alt_text, code("x", PICTURE)),
        (rules.figures_have_alt_text, code("x", PICTURE, PICTURE, mystnb=ALT)),
        (rules.has_an_explorable, code("x", EXPLORABLE)),
        (rules.has_an_explorable, code(tags=["explorable"])),
        (rules.has_an_explorable, code("f()", EXPLORABLE, tags=["explorable"])),
        (rules.the_engines_keep_their_names, code("for question in []: pass")),
        (rules.outputs_are_clean, new_code_cell("x")),
        (rules.outputs_are_clean, code("x", printed("Warning", "stderr"))),
        (rules.outputs_are_clean, code("x", printed("saved to '/var/tmp/x.npy'"))),
        (rules.outputs_are_clean, code("x", printed(r"C:\Temp\x.npy"))),
        (rules.no_check_is_switched_off, code("# NBVAL_IGNORE_OUTPUT")),
        (rules.no_check_is_switched_off, code(tags=["nbval-skip"])),
        (rules.metadata_agrees_with_tags, code(tags=["solution"])),
        (rules.metadata_agrees_with_tags, code(jupyter={"source_hidden": True})),
        (rules.metadata_agrees_with_tags, code(tags=["exprot"])),
        (rules.folded_cells_open_with_a_comment, code(tags=["hide-input"])),
        (rules.markdown_is_plain, new_markdown_cell("```{note}\nx\n```")),
        (rules.markdown_is_plain, new_markdown_cell("See {ref}`this`.")),
        (rules.markdown_is_plain, new_markdown_cell("> [!NOTE]\n> x")),
        (rules.display_maths_stands_apart, new_markdown_cell("So\n$$x$$")),
        (rules.display_maths_stands_apart, new_markdown_cell("$$x$$\nholds")),
        (rules.display_maths_stands_apart, new_markdown_cell("$$x$")),
        (rules.imports_look_back, code("from matrixbook import fit_pca")),
        (rules.imports_look_back, code("from matrixbook.plain.ridge import f")),
        (rules.imports_look_back, code("matrixbook.fit_pca(X)")),
        (rules.imports_look_back, code("from matrixbook.algorithms import pca")),
        (rules.imports_look_back, code("from matrixbook.algorithms.pca import f")),
        (rules.links_resolve, new_markdown_cell("[a](05-svd.ipynb)")),
        (rules.links_resolve, new_markdown_cell("[a](08-pca.ipynb#the-lstsq-route)")),
        (rules.links_resolve, new_markdown_cell("[a](#Lasso)")),
        (rules.numbers_in_prose_are_shown, new_markdown_cell("It is 0.2769.")),
        (rules.numbers_in_prose_are_shown, new_markdown_cell("It is $0.276$")),
        (rules.numbers_in_prose_are_shown, new_markdown_cell("It is 0.27.")),
        (rules.numbers_in_prose_are_shown, new_markdown_cell("It is 0.4.")),
        (rules.numbers_in_prose_are_shown, new_markdown_cell(r"It is $29\%$.")),
        (rules.numbers_in_prose_are_shown, new_markdown_cell("<!-- given: 0.4 -->")),
        (rules.references_are_links, new_markdown_cell("As in chapter 6.")),
        (rules.references_are_links, code("x  # see exercise 6.1")),
        (rules.references_are_links, new_markdown_cell("[exercise 7.1](#Exercises)")),
    ],
)
def test_a_faulty_cell_is_named(rule, cell, cells, faults):
    cells.insert(1, cell)
    (fault,) = faults(cells, rule)
    assert fault.startswith("cell 2 ")


@pytest.mark.parametrize(
    ("rule", "index"),
    [
        (rules.has_assertions, 1),
        (rules.one_figure_is_the_cover, 3),
        (rules.has_an_explorable, 4),
    ],
)
def test_a_missing_part_is_noticed(rule, index, cells, faults):
    del cells[index]
    assert len(faults(cells, rule)) == 1


def test_a_far_cell_does_not_bear_a_number_out(cells, faults):
    cells.append(new_markdown_cell("As we saw, 0.277. Also 0.2768."))
    (fault,) = faults(cells, rules.numbers_in_prose_are_shown)
    assert "says 0.2768" in fault


def test_a_second_cover_is_noticed(cells, faults):
    cells.append(code("draw()", PICTURE, tags=["cover"]))
    assert faults(cells, rules.one_figure_is_the_cover) == [
        "2 cells are tagged `cover`"
    ]
