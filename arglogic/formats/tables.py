"""Arguments in CSV, TSV and workbooks."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.formats.fields import EXPECTED, FIELDS, check_names, field_names, has_shape, record
from arglogic.formats.rows import Header, Row, find_header, first_line, rows, too_many_cells
from arglogic.formats.source import Record, Source

_COMMENTS = re.compile(r"(?i)\s*(?:comments?|response|feedback|opinion|(?:key[ _])?point)\s*")


def header_of(source: Source) -> Header | None:
    return find_header(source, lambda cells: _rank(field_names(cells, source.columns)))


def _rank(names: list[str]) -> int:
    return (
        sum(name in FIELDS or name.lower().startswith("premise") for name in set(names)) + 1 if has_shape(names) else 0
    )


def _has_comments(cells: list[str]) -> int:
    return sum(bool(_COMMENTS.fullmatch(cell)) for cell in cells) == 1


def read_table(source: Source) -> Iterator[Record]:
    if not header_of(source) and "text" not in source.columns and (found := find_header(source, _has_comments)):
        source = replace(source, columns={**source.columns, "text": next(filter(_COMMENTS.fullmatch, found.cells))})
    if not (header := header_of(source)):
        if not (first := first_line(source)):
            raise InputError("no arguments in the file", place=source.name)
        advice = f"{EXPECTED}\nThe file starts: {first[:100]}\nChoose columns as in --column text=Body."
        raise InputError("no header names the columns of an argument", advice, source.name)
    names = _names(source, header.line, header.cells)
    for row in rows(source, header):
        cells = [cell.strip() for cell in row.cells]
        if _rank(field_names(cells, source.columns)) >= min(_rank(names), 3):
            names = _names(source, row.line, cells)  # two tables, one after the other
        elif error := row.error or _shifted(row, names, header):
            yield source.bad(row.line, error)
        else:
            pairs = enumerate(zip(names, cells + [""] * len(names), strict=False), 1)
            fields = {name or f"column {number}": cell for number, (name, cell) in pairs if name or cell}
            yield record(source, row.line, fields)


def _names(source: Source, line: int, cells: list[str]) -> list[str]:
    try:
        return check_names(field_names(cells, source.columns), source.columns)
    except InputError as error:
        raise error.at(source.place(line)) from None


def _shifted(row: Row, names: list[str], header: Header) -> InputError | None:
    """A comma between premises that are not quoted moves the later cells, and may still leave two formulas in place."""
    width = max(position for position, name in enumerate(names, 1) if name)
    if any(cell.strip() for cell in row.cells[width:]):
        return too_many_cells(header.delimiter)
    if "conclusion" not in names:
        return None
    if len(row.cells) < width:
        return InputError("the row has fewer cells than the header")
    if header.delimiter == "\t" and (cell := _doubtful_quotes(row.raw, names)):
        advice = f'Write ({cell[1:-1]}) for the formula, or ""{cell}"" for the sentence.'
        return InputError("a quoted cell could be a formula or a sentence", advice)
    if "premises" not in names:
        return None
    after = names.index("premises") + 1
    if any(cell.strip() for name, cell in zip(names[after:], row.cells[after:], strict=False) if not name):
        return InputError("a cell after the premises is filled, and has no header", "Put all premises in one cell.")
    if names[width - 1] in FIELDS:
        return None
    # A last column of notes can take in the cell too many.
    spaced = [cell.startswith(" ") for cell in next(csv.reader([row.raw], delimiter=header.delimiter))]
    splits_premises = any(spaced[after : after + 1]) and not all(spaced[1:width]) and row.cells[width - 1].strip()
    return too_many_cells(header.delimiter) if splits_premises or len(row.cells) > len(names) else None


def _doubtful_quotes(line: str, names: list[str]) -> str | None:
    """A typed TSV has no quoting, so "rain and wind" may be one atom, or a formula that a spreadsheet quoted."""
    for name, cell in zip(names, line.strip("\r\n").split("\t"), strict=False):
        wordy = re.fullmatch(r'"[\w ]*"', cell) and re.search(r"(?i)\b(?:and|x?or|not|implies|iff)\b", cell)
        if name in ("premises", "conclusion") and wordy:
            return cell
    return None
