"""Write CSV that a spreadsheet shows as text."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

# A spreadsheet may split a line at a semicolon, a tab or a carriage return, whatever its quotes.
_FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*(?:[=+@]|-(?![0-9]+(?:\.[0-9]+)?\Z)))""")
_GUARD = re.compile(r"""(^|[;\t\r\n])'(?=[\s"]*[-=+@])""")


def inert(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet could run as a formula."""
    return _FORMULA_START.sub(r"\1'", cell)


def without_guard(cell: str) -> str:
    """The text that `inert` was given."""
    return _GUARD.sub(r"\1", cell)


def write_records(draft: Path, records: Sequence[Mapping[str, object]], first: Sequence[str] = ()) -> None:
    """With a byte-order mark, without which Excel misreads UTF-8. The `first` columns are always there."""
    names = list(dict.fromkeys(name for record in (first, *records) for name in record))
    with draft.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as out:
        writer = csv.writer(out)
        writer.writerow(map(inert, names))
        writer.writerows([inert(as_text(record.get(name))) for name in names] for record in records)


def as_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, default=str)
