"""Write data/cuisine-ratings.csv: `python -m tools.data.cuisines PACKAGE`.

PACKAGE is the folder in which the R package `fivethirtyeight` is installed.
"""

import csv
import sys
import zlib
from pathlib import Path
from typing import Any

import rdata

from tools.data import DATA

# The package sorts the countries. This is their order in FiveThirtyEight's own table,
# on which the chapter's seeded splits depend.
COUNTRIES = (
    "Algeria, Argentina, Australia, Belgium, Bosnia and Herzegovina, Brazil, Cameroon, "
    "Chile, Colombia, Costa Rica, Croatia, Ecuador, England, France, Germany, Ghana, "
    "Greece, Honduras, Iran, Italy, Ivory Coast, Japan, Mexico, Netherlands, Nigeria, "
    "Portugal, Russia, South Korea, Spain, Switzerland, United States, Uruguay, China, "
    "India, Thailand, Turkey, Cuba, Ethiopia, Vietnam, Ireland"
)


def shipped(package: Path, name: str) -> Any:
    """Read one data set. R keeps them end to end in one file, with an index."""
    start, size = rdata.read_rds(package / "data/Rdata.rdx")["variables"][name]
    stored = (package / "data/Rdata.rdb").read_bytes()[start : start + size]
    # The first four bytes give the unpacked length.
    parsed = rdata.parser.parse_data(zlib.decompress(stored[4:]), extension=".rds")
    classes = rdata.conversion.DEFAULT_CLASS_MAP
    return rdata.conversion.convert(
        parsed, {**classes, "tbl_df": classes["data.frame"]}
    )


def write_cuisines(package: Path) -> None:
    survey = shipped(package, "food_world_cup")
    survey = survey.rename(columns={"the_netherlands": "netherlands"})
    header = COUNTRIES.split(", ")
    ratings = survey[[country.lower().replace(" ", "_") for country in header]]
    # "N/A" is the answer of someone who does not know the cuisine.
    rows = ratings.fillna("").replace("N/A", "").to_numpy()
    with open(DATA / "cuisine-ratings.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(row for row in rows if any(row))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_cuisines(Path(sys.argv[1]))
