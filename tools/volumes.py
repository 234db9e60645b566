"""Cut the printed book into a file for each Part, with its contents and answers.

Pages keep the whole book's numbers, so a reference holds in every file.
"""

from itertools import groupby
from pathlib import Path

from pypdf import PdfReader, PdfWriter
from pypdf.constants import PageLabelStyle


def write_volume(book: PdfReader, spans: list[range], title: str, out: Path) -> None:
    """`spans` hold the indices of its pages."""
    pages = sorted({page for span in spans for page in span})
    writer = PdfWriter()
    writer.append(book, pages=pages)
    place = 0
    for _, group in groupby(pages, lambda page: page - pages.index(page)):
        run = list(group)
        end = place + len(run) - 1
        writer.set_page_label(place, end, PageLabelStyle.DECIMAL, start=run[0] + 1)
        place = end + 1
    writer.add_metadata({"/Title": title})
    writer.page_mode = "/UseOutlines"
    writer.write(out)
