"""The rows of a table, as people and spreadsheets save it."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.formats.files.source import MAX_LINE, Source

_DELIMITERS = ",\t;|"
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*")
HEADER_WITHIN = 20  # lines; those above the header are a title


class Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Not stripped, except for the spaces after a delimiter."""
    raw: str
    error: InputError | None = None


def find_header(source: Source, rank: Callable[[list[str]], int], sure: int = 0) -> Header | None:
    """The line and the delimiter with the highest rank above 0. A title may name a column by chance.

    So may a row of data. A line with a rank below `sure` is taken for one if an earlier line is as wide.
    """
    csv.field_size_limit(max(MAX_LINE, csv.field_size_limit()))
    headers = [
        Header(number, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
        for number, line in islice(source.lines(), HEADER_WITHIN)
        for delimiter in _DELIMITERS
    ]
    widest, candidates = dict.fromkeys(_DELIMITERS, 0), []
    for header in headers:
        width = sum(map(bool, header.cells))
        if rank(header.cells) >= sure or not 1 < width <= widest[header.delimiter]:
            candidates.append(header)
        widest[header.delimiter] = max(width, widest[header.delimiter])
    best = max(candidates, key=lambda header: rank(header.cells), default=None)
    return best if best and rank(best.cells) else None


def first_line(source: Source) -> str:
    return next((line.strip() for _, line in source.lines() if line.strip()), "")


def rows(source: Source, header: Header) -> Iterator[Row]:
    """Those below the header that are not empty."""
    raw: list[str] = []
    lines = _recorded(islice(source.lines(), header.line, None), raw)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        line = header.line + reader.line_num + 1
        raw.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            advice = 'Quote the whole cell and double the quotes in it, as in """it rains"" -> wet".'
            if (last := header.line + reader.line_num) > line:
                advice += f" Lines {line} to {last} were not read."
            yield Row(line, [], "".join(raw), InputError("a double quote is misplaced or not closed", advice))
            continue
        if _FENCE.fullmatch("".join(raw)):  # the end of a table that was pasted from Markdown
            continue
        if any(cell.strip() for cell in cells[len(header.cells) :]):
            yield Row(line, cells, "".join(raw), too_many_cells(header.delimiter))
        elif any(cell.strip() for cell in cells):
            yield Row(line, cells, "".join(raw))


def too_many_cells(delimiter: str) -> InputError:
    advice = f"A cell that holds {delimiter!r} needs double quotes around it."
    return InputError("the row has more cells than the header", advice)


def _recorded(lines: Iterable[tuple[int, str]], seen: list[str]) -> Iterator[str]:
    for _, line in lines:
        seen.append(line)
        yield line
