"""Build the book's own full edition: `matrixbook site`, with the PDF and the wheel."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from matrixbook.commands import Refusal
from matrixbook.course import ROOT
from matrixbook.site import full_edition


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--path-output", type=Path, default=ROOT, help="where to make _build/html"
    )
    parser.add_argument("--pdf", type=Path, help="the book as `make pdf` printed it")
    arguments = parser.parse_args()
    if arguments.pdf and not arguments.pdf.is_file():
        parser.error(f"there is no {arguments.pdf}: run `make pdf` first")

    with TemporaryDirectory() as downloads:
        if arguments.pdf:
            shutil.copyfile(arguments.pdf, Path(downloads, "matrixbook.pdf"))
            stem = arguments.pdf.stem
            for volume in arguments.pdf.parent.glob(f"{stem}-*.pdf"):
                name = volume.name.replace(stem, "matrixbook", 1)
                shutil.copyfile(volume, Path(downloads, name))
        pip = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps"]
        subprocess.run([*pip, "-w", downloads, str(ROOT)], check=True)
        try:
            full_edition.build(ROOT, arguments.path_output, Path(downloads).iterdir())
        except Refusal as refusal:
            sys.exit(str(refusal))


if __name__ == "__main__":
    main()
