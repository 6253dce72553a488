"""Cases for a policy, from JSON, CSV or a workbook. A table's other columns are facts."""

import io
import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing
from itertools import count
from typing import Any, NamedTuple

from arglogic.errors import InputError
from arglogic.formats.arguments.json_files import json_objects
from arglogic.formats.files.opening import ReadingOptions, format_of, opened
from arglogic.formats.files.rows import find_header, rows
from arglogic.formats.files.source import MAX_LINE, STANDARD_INPUT, Source
from arglogic.formats.files.spreadsheets import without_guard

IN_WORDS = "in words"
"""A column for people, which is not read."""
FIELDS = (IN_WORDS, "id", "question", "scenario", "facts", "reply", "expected", "policy")
_TABLES = ("csv", "tsv", "xlsx")


class Case(NamedTuple):
    place: str
    fields: Mapping[str, Any] | InputError
    columns: Mapping[str, str] = {}
    """A table's cells that are in no field."""


def read_cases(path: str, reading: ReadingOptions) -> Iterator[Case]:
    """JSON Lines on standard input come one by one, so that a program can wait for each answer."""
    if path == "-" and reading.format in (None, "jsonl"):
        yield from _from_pipe(reading)
        return
    with opened(path, reading) as source:
        format = format_of(source, reading, default="csv")
        if format in _TABLES:
            yield from _from_table(source)
        elif format in ("json", "jsonl", "ndjson"):
            for line, found in json_objects(source, one_a_line=format != "json"):
                yield _case(source, line, found)
        else:
            raise InputError("cases must be in JSON, JSON Lines, CSV or a workbook", place=source.name)


def has_policies(path: str, reading: ReadingOptions) -> bool:
    """Whether the first record has a `policy`, and no text or premises of its own."""
    if path == "-" and isinstance(pipe := sys.stdin.buffer, io.BufferedReader):
        return bool(re.match(rb'[^\n]*[{,] ?"policy" ?:', pipe.peek()))
    if not path.lower().endswith((".jsonl", ".json", ".ndjson", ".csv", ".tsv")):
        return False
    try:
        with closing(read_cases(path, reading)) as cases:  # type: ignore[type-var]
            first = next(cases, None)
    except InputError:
        return False
    names = {*first.fields, *first.columns} if first and isinstance(first.fields, Mapping) else set()
    return "policy" in names and names.isdisjoint(("text", "context", "premises", "conclusion"))


def _case(source: Source, line: int, found: Mapping[str, Any] | InputError) -> Case:
    if isinstance(found, InputError):
        return Case(source.place(line), found)
    return Case(source.place(line), {_field(name, source): value for name, value in found.items()})


def _field(name: str, source: Source) -> str:
    name = next((field for field, column in source.columns.items() if column == name), name).strip()
    return name.lower() if name.lower() in FIELDS else name


def _from_pipe(reading: ReadingOptions) -> Iterator[Case]:
    for number in count(1):
        if not (line := sys.stdin.buffer.readline(MAX_LINE)):
            return
        source = Source(STANDARD_INPUT, io.StringIO(line.decode("utf-8-sig", "surrogateescape")), reading.columns)
        try:
            found = [each for _, each in json_objects(source, one_a_line=True)]
        except InputError as error:
            found = [error]
        for each in found:
            advice = "For a table on standard input, give --format csv."
            bad = InputError(each.cause, advice, source.place(number)) if isinstance(each, InputError) else None
            yield _case(source, number, bad or each)


def _from_table(source: Source) -> Iterator[Case]:
    def rank(cells: list[str]) -> int:
        return sum(_field(cell, source) in FIELDS for cell in cells)

    if not (header := find_header(source, rank)):
        raise InputError("the table needs a header with an 'id', a 'question' or a 'reply'", place=source.name)
    names = [_field(cell, source) for cell in header.cells]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError(f"two columns are called {twice!r:.80}", place=source.place(header.line))
    for row in rows(source, header):
        place = source.place(row.line)
        cells: dict[str, Any] = {
            name: without_guard(cell.strip())
            for name, cell in zip(names, row.cells, strict=False)
            if name and cell.strip()
        }
        try:
            cells |= {"facts": json.loads(cells["facts"])} if "facts" in cells else {}
        except (ValueError, RecursionError):
            row = row._replace(error=InputError("the cell of 'facts' must be JSON", "Or give each fact a column."))
        others = {name: cell for name, cell in cells.items() if name not in FIELDS}
        yield Case(place, row.error.at(place) if row.error else {n: c for n, c in cells.items() if n in FIELDS}, others)
