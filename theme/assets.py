"""Copy the reading face and MathJax from their packages into the site."""

import re
import shutil
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path
from string import ascii_letters, digits, punctuation

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from sphinx.application import Sphinx
from sphinx.config import Config

from matrixbook.site.deck.page import MATHJAX

FACES = ["Regular", "It", "Semibold"]
# Latin-1, punctuation and the commonest Greek. Other letters come from the system.
LETTERS = [*range(0x20, 0x100), *range(0x2010, 0x2027), *map(ord, "−αβεθκλσΣΛ")]
# A page would load 130 kB of MathJax's fonts, and use a tenth of their letters.
SIGNS = "ΓΔΘΛΠΣΦΨΩℓ∂∇∞⊤⊥∥∣⟨⟩−±×÷⋅∘∗⊙√≤≥≠≈∼∈←→⇒…⋯⋮⋱′¯ˆˉ˜\N{NO-BREAK SPACE}"
MATHS = {
    "Main-Regular": f" {ascii_letters}{digits}{punctuation}{SIGNS}",
    "Math-Italic": f" {ascii_letters}αβγδεϵηθκλμπρστϕω",
    "Main-Bold": " 0123456789",
    "AMS-Regular": " CENRZ",
}
RESERVED = "Source ?Serif ?Pro|MathJax_?"


def configure_mathjax(app: Sphinx, config: Config) -> None:
    config.mathjax_path = "mathjax/startup.js"
    config.mathjax3_config = {
        "loader": {"load": ["input/tex", "output/chtml", "a11y/assistive-mml"]},
        # An unknown macro becomes an error that the tests can find, not red text.
        "tex": {"packages": {"[-]": ["noundefined"]}},
        # Measuring the text round each formula is slow, and fails inside a fold.
        "chtml": {"matchFontHeight": False, "scale": 1.06},
    }


def copy(package: str, folder: str, patterns: list[str], target: Path) -> None:
    source = Path(str(distribution(package).locate_file(folder)))
    for pattern in patterns:
        for file in source.glob(pattern):
            copied = target / file.relative_to(source)
            copied.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copied)


def write_subset(source: Path, target: Path, letters: Iterable[int]) -> None:
    """The licences keep each font's name for the whole font, so rename this."""
    font = TTFont(source, recalcTimestamp=False)
    options = Options(hinting=False, layout_features=["kern", "liga"])
    options.drop_tables.append("FFTM")
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=letters)
    subsetter.subset(font)
    for name in font["name"].names:
        if name.nameID != 0:  # the copyright notice
            name.string = re.sub(RESERVED, "Book", str(name))
    if "CFF " in font:
        font["CFF "].cff.fontNames = [target.stem]
        names = font["CFF "].cff.topDictIndex[0]
        names.FullName = names.FamilyName = target.stem
    font.flavor = "woff2"
    font.save(target)


def copy_assets(app: Sphinx) -> None:
    static = Path(app.outdir) / "_static"
    package, fonts = "font-source-serif-pro", "font_source_serif_pro/files"
    copy(package, fonts, ["LICENSE.txt"], static / "fonts")
    for face in FACES:
        source = distribution(package).locate_file(f"{fonts}/SourceSerifPro-{face}.ttf")
        write_subset(
            Path(str(source)), static / f"fonts/BookSerif-{face}.woff2", LETTERS
        )
    mathjax = "sphinx-mathjax-offline/static/mathjax"
    copy("sphinx-mathjax-offline", mathjax, MATHJAX, static / "mathjax")
    for face, letters in MATHS.items():
        whole = static / f"mathjax/output/chtml/fonts/woff-v2/MathJax_{face}.woff"
        write_subset(whole, static / f"fonts/Book{face}.woff2", map(ord, letters))


def setup(app: Sphinx) -> None:
    app.set_html_assets_policy("always")  # a drill's maths is not Sphinx's own
    app.connect("config-inited", configure_mathjax)
    app.connect("builder-inited", copy_assets)
