"""Excel's .xlsx."""

import csv
import io
import logging
import re
from bisect import bisect_right
from itertools import islice
from typing import IO, Any
from xml.etree.ElementTree import iterparse
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries

from arglogic.errors import InputError
from arglogic.formats.files.rows import HEADER_WITHIN
from arglogic.formats.files.source import MAX_DOCUMENT

logger = logging.getLogger("arglogic")

MAX_CELLS = 20_000_000
"""Up to the last filled cell of each row, or to the header's width."""
_FAR = 100  # columns
_LAST_ROW = 1_048_576
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")  # a control character

_Rows = dict[int, list[object]]
"""Those that are not empty, by number."""


def as_csv(binary: IO[bytes], name: str) -> str:
    """The first visible sheet, with the values that Excel last computed for its formulas."""
    try:
        archive = ZipFile(binary)
        if sum(member.file_size for member in archive.infolist()) > MAX_DOCUMENT:
            raise InputError(f"unpacked, it is larger than the limit of {MAX_DOCUMENT:,} bytes")
        book = load_workbook(binary, read_only=True, data_only=True)
        first, *others = (sheet for sheet in book if sheet.sheet_state == "visible")
        # Some programs cannot compute, so they store 0 and ask for a computation on opening.
        has_placeholders = bool(re.search(rb'fullCalcOnLoad="(?:1|true)"', archive.read("xl/workbook.xml")))
        merged = _merged_ranges(first, has_placeholders)
        rows, width = _filled_rows(first)
        numbers = list(rows)
        repeated = [cells for cells in merged if _fill_down(rows, numbers, cells)]
    except InputError as error:
        raise error.at(name) from None
    except (BadZipFile, KeyError, ValueError, SyntaxError, TypeError):
        raise InputError("not an .xlsx workbook", "Save it as one, with no password, or as CSV.", name) from None
    if others:
        logger.warning("%s: only the sheet '%s' is read, of %d", name, first.title, len(others) + 1)
    if repeated:
        logger.warning("%s: a merged cell, such as %s, counts for each of its rows", name, repeated[0])
    text, last = io.StringIO(), 0
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for number, row in rows.items():
        text.write("\n" * (number - last - 1))
        writer.writerow([*map(_unescaped, row), *[None] * (width - len(row))])
        last = number
    return text.getvalue()


def _merged_ranges(sheet: Any, has_placeholders: bool) -> list[str]:
    """It also refuses a formula with no value. openpyxl tells of neither when it streams a sheet."""
    merged = []
    with sheet._get_source() as stream:
        for _, element in iterparse(stream):
            tag = element.tag.rpartition("}")[2]
            if tag == "c" and element.find("{*}f") is not None and element.get("t") != "str":
                value = element.findtext("{*}v")
                if not value or (value == "0" and has_placeholders):
                    advice = "Open the workbook in a spreadsheet program, recalculate it, and save it."
                    raise InputError("this formula was never computed", advice, f"cell {element.get('r', ''):.12}")
            elif tag == "mergeCell":
                merged.append(element.attrib["ref"])
            elif tag == "row":
                element.clear()
    return merged


def _filled_rows(sheet: Any) -> tuple[_Rows, int]:
    """With the width of the widest row that may be the header."""
    sheet.reset_dimensions()  # some programs write a wrong size
    rows: _Rows = {}
    width = cells = widest = 0
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), 1):
        if values.count(None) == len(values):
            continue
        rows[number] = row = list(values)
        while row[-1] is None:
            row.pop()
        width = max(width, len(row)) if number <= HEADER_WITHIN else width
        if number > HEADER_WITHIN and width and row[: width + _FAR].count(None) == width + _FAR:
            place = f"cell {get_column_letter(len(row))}{number}"
            raise InputError("this cell is filled, far from the table", "Clear it, or move it into the table.", place)
        widest = max(widest, len(row))
        if (cells := cells + max(width, len(row))) > MAX_CELLS:
            advice = f"It reaches column {get_column_letter(widest)}. Clear any stray cell there."
            raise InputError(f"the sheet is past the limit of {MAX_CELLS:,} cells", advice)
    return rows, width


def _fill_down(rows: _Rows, numbers: list[int], cells: str) -> bool:
    """Whether a merged cell was given to any row below its first. Only that one holds its value."""
    column, top, _, bottom = range_boundaries(cells)
    value = rows.get(top, [])[column - 1 : column]
    below = numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)] if value not in ([], [None]) else []
    for row in map(rows.__getitem__, below):
        row += [None] * (column - len(row))
        row[column - 1 : column] = value
    return bool(below)


def _unescaped(value: object) -> object:
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value) if isinstance(value, str) else value
