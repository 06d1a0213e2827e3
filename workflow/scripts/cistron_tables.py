"""Reads and writes cistron's tables.

Cells stay as cistron wrote them, with an apostrophe before anything that a
spreadsheet would run; text() gives the original.
"""

import csv
import io
import os
from collections.abc import Iterable
from pathlib import Path

Row = dict[str, str]

# From the columns of `cistron compare --format tsv` to those of the overview.
COMPARED = {"genes": "reference_genes", "missed": "missed", "extra": "extra", "wrong_start": "wrong_start"}
COMPARISON = [*COMPARED.values(), "compare_error"]


def parse(table: bytes) -> list[Row]:
    return list(csv.DictReader(io.StringIO(os.fsdecode(table)), delimiter="\t"))


def read(path: str) -> list[Row]:
    return parse(Path(path).read_bytes())


def text(cell: str) -> str:
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def write(path: str, columns: list[str], rows: Iterable[Row]) -> None:
    with open(path, "w", newline="", errors="surrogateescape") as file:
        writer = csv.DictWriter(file, columns, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
