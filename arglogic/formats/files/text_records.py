"""Files of proofs, and a class's answers: records whose fields are text, and are not yet parsed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from arglogic.errors import InputError
from arglogic.formats.arguments.json_files import json_objects
from arglogic.formats.files.opening import ReadingOptions, format_of, opened
from arglogic.formats.files.rows import Header, find_header, first_line, rows
from arglogic.formats.files.source import Source
from arglogic.formats.files.spreadsheets import without_guard

FIELDS = "id", "student", "question", "answer", "proof", "premises", "conclusion"


class Fields(NamedTuple):
    place: str
    values: dict[str, Any]
    error: InputError | None = None

    def get(self, name: str) -> str | None:
        """The text of a field, whatever the letter case of its name."""
        header = (
            name if name in self.values else next((each for each in self.values if plain(each) == plain(name)), None)
        )
        if header is None:
            return None
        value = self.values[header]
        return "\n".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def plain(name: str) -> str:
    return re.sub(r"[\s_#]", "", name).casefold()


def fields_of(path: str, reading: ReadingOptions, rank: Callable[[list[str]], int], expected: str) -> Iterator[Fields]:
    """`rank` is above 0 for a table's header."""
    with opened(path, reading) as source:
        format = format_of(source, reading, default="proof")
        has_tabs = format in ("proof", "txt", "text") and "\t" in first_line(source) and find_header(source, rank)
        if format not in ("csv", "tsv", "xlsx") and not has_tabs:
            yield from fields_in(source, format)
        elif header := find_header(source, lambda cells: rank(list(_renamed(dict.fromkeys(cells), source.columns)))):
            yield from table_fields(source, header)
        else:
            raise InputError(
                "no header was found", f"{expected}\nThe file starts: {first_line(source)[:100]}", source.name
            )


def fields_in(source: Source, format: str) -> Iterator[Fields]:
    """Of a file that is no table. A `.proof` file is one record, with the file's name as its `id`."""
    if format in ("proof", "txt", "text"):
        yield Fields(source.name, {"id": Path(source.name).stem, "proof": source.text()})
    elif format in ("json", "jsonl", "ndjson"):
        for line, value in json_objects(source, one_a_line=format != "json"):
            if isinstance(value, InputError):
                yield Fields(source.place(line), {}, value)
            else:
                yield Fields(source.place(line), _renamed(value, source.columns))
    else:
        raise InputError(f"unknown format '{format}'", "Give a .proof file, a table, or JSON.", source.name)


def column_names(cells: Sequence[str]) -> list[str]:
    names = [without_guard(cell).strip() or f"column {number}" for number, cell in enumerate(cells, 1)]
    return [f"{name} ({number})" if name in names[: number - 1] else name for number, name in enumerate(names, 1)]


def table_fields(source: Source, header: Header) -> Iterator[Fields]:
    names = column_names(header.cells)
    for row in rows(source, header):
        place, cells = source.place(row.line), [*map(without_guard, row.cells), *[""] * len(names)]
        if row.cells != header.cells:
            values = _renamed(dict(zip(names, cells, strict=False)), source.columns)
            yield Fields(place, values, row.error and row.error.at(place))


def _renamed(values: Mapping[str, Any], columns: Mapping[str, str]) -> dict[str, Any]:
    """A column that `--column` names keeps its own name too."""
    fields = {name: column for name, column in columns.items() if name in FIELDS}
    chosen = {name: values[h] for name, column in fields.items() for h in values if plain(h) == plain(column)}
    return {**values, **chosen}
