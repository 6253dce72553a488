"""Excel's .xlsx."""

import csv
import io
import logging
from typing import IO
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook

from arglogic.errors import InputError
from arglogic.formats.source import MAX_DOCUMENT

logger = logging.getLogger("arglogic")


def as_csv(binary: IO[bytes], name: str) -> str:
    """The first visible sheet, with the values that Excel last computed for its formulas."""
    try:
        if sum(member.file_size for member in ZipFile(binary).infolist()) > MAX_DOCUMENT:
            raise InputError(f"unpacked, it is larger than the limit of {MAX_DOCUMENT:,} bytes", place=name)
        first, *others = (
            s for s in load_workbook(binary, read_only=True, data_only=True) if s.sheet_state == "visible"
        )
        first.reset_dimensions()  # some programs write a wrong size
        rows = [list(row) for row in first.iter_rows(values_only=True)]
    except InputError:
        raise
    except (BadZipFile, KeyError, ValueError, SyntaxError, TypeError):
        raise InputError("not an .xlsx workbook", "Save it as one, with no password, or as CSV.", name) from None
    if others:
        logger.warning("%s: only the sheet '%s' is read, of %d", name, first.title, len(others) + 1)
    width, text = max(map(len, rows), default=0), io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(row + [None] * (width - len(row)) for row in rows)
    return text.getvalue()
