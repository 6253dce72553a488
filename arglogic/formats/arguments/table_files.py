"""Arguments in CSV, TSV and workbooks."""

import csv
import logging
import re
from collections.abc import Iterator, Mapping

from arglogic.errors import InputError
from arglogic.formats.arguments.fields import (
    EXPECTED,
    FIELDS,
    PREMISE,
    check_names,
    field_names,
    has_shape,
    is_for_comments,
    records_from,
)
from arglogic.formats.files.rows import Header, Row, find_header, first_line, rows, too_many_cells
from arglogic.formats.files.source import Record, Source
from arglogic.logic.syntax import Argument

logger = logging.getLogger("arglogic")

_SURE = 3  # the rank of a line that names two fields, which a row of data hardly does


def header_of(source: Source) -> Header | None:
    return find_header(source, lambda cells: _rank(cells, source.columns), _SURE)


def _rank(cells: list[str], columns: Mapping[str, str]) -> int:
    if not has_shape(names := field_names(cells, columns)):
        return 0
    filled = list(filter(None, cells))
    if len(filled) == 1 and is_for_comments(filled[0]):  # it may be a title
        return 1
    return 1 + sum(name in FIELDS or name.lower().startswith("premise") for name in set(names))


def read_table(source: Source) -> Iterator[Record]:
    if not (header := header_of(source)):
        if not (first := first_line(source)):
            raise InputError("no arguments in the file", place=source.name)
        advice = f"{EXPECTED}\nThe file starts: {first[:100]}\nChoose columns as in --column text=Body."
        raise InputError("no header names the columns of an argument", advice, source.name)
    names, is_warned = _names(source, header.line, header.cells), False
    headings = sorted(cell.strip().lower() for cell in header.cells)
    for row in rows(source, header):
        cells = [cell.strip() for cell in row.cells]
        if _rank(cells, source.columns) >= _SURE or sorted(map(str.lower, cells)) == headings:
            names = _names(source, row.line, cells)  # two tables, one after the other
        elif error := row.error or _shifted(row, names, header):
            yield source.bad(row.line, error)
        else:
            pairs = enumerate(zip(names, cells + [""] * len(names), strict=False), 1)
            fields = {name or f"column {number}": cell for number, (name, cell) in pairs if name or cell}
            found = records_from(source, row.line, fields)
            if not is_warned and (is_warned := _may_be_shifted(found[0].item, names, fields)):
                advice = "If it is the conclusion, put double quotes around the premises"
                logger.warning("%s: the cell after the conclusion is one of its atoms. %s", found[0].place, advice)
            yield from found


def _may_be_shifted(item: object, names: list[str], fields: Mapping[str, str]) -> bool:
    """`p,p -> q,q` under `premises,conclusion,note` is a sound row, but hardly the one that was meant."""
    if not isinstance(item, Argument) or names[-3:-1] != ["premises", "conclusion"] or names[-1] in FIELDS:
        return False
    return fields.get(names[-1], "").lstrip("~¬") in item.conclusion.atoms


def _names(source: Source, line: int, cells: list[str]) -> list[str]:
    try:
        names = check_names(field_names(cells, source.columns), source.columns)
    except InputError as error:
        raise error.at(source.place(line)) from None
    if "premises" in names and (unused := next(filter(PREMISE.fullmatch, names), None)):
        logger.warning("%s: the premises come from 'premises' alone, and not from '%s'", source.place(line), unused)
    return names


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
