"""Files of proofs, and a class's answers: records whose fields are text, and are not yet parsed."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from arglogic.errors import InputError
from arglogic.formats.json_files import json_objects
from arglogic.formats.opening import Reading, format_of, opened
from arglogic.formats.rows import find_header, first_line, rows
from arglogic.formats.source import Source


class Fields(NamedTuple):
    place: str
    values: dict[str, Any]
    error: InputError | None = None

    def get(self, name: str) -> str | None:
        """The text of a field, whatever the letter case of its name."""
        for header, value in self.values.items():
            if plain(header) == plain(name):
                return "\n".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
        return None


def plain(name: str) -> str:
    return re.sub(r"[\s_#]", "", name).casefold()


def fields_of(path: str, reading: Reading, rank: Callable[[list[str]], int], expected: str) -> Iterator[Fields]:
    """A `.proof` file is one record, with the file's name as its `id`. `rank` is above 0 for a table's header."""
    with opened(path, reading) as source:
        format = format_of(source, reading, default="proof")
        if format in ("proof", "txt", "text") and not ("\t" in first_line(source) and find_header(source, rank)):
            yield Fields(source.name, {"id": Path(source.name).stem, "proof": source.text()})
        elif format in ("json", "jsonl", "ndjson"):
            for line, value in json_objects(source, one_a_line=format != "json"):
                place = source.place(line)
                if isinstance(value, InputError):
                    yield Fields(place, {}, value)
                else:
                    yield Fields(place, _renamed(value, reading.columns))
        elif format in ("csv", "tsv", "xlsx", "txt", "text"):
            yield from _from_table(source, rank, expected)
        else:
            raise InputError(f"unknown format '{format}'", "Give a .proof file, a table, or JSON.", source.name)


def _from_table(source: Source, rank: Callable[[list[str]], int], expected: str) -> Iterator[Fields]:
    header = find_header(source, lambda cells: rank(list(_renamed(dict.fromkeys(cells), source.columns))))
    if not header:
        raise InputError("no header was found", f"{expected}\nThe file starts: {first_line(source)[:100]}", source.name)
    names = [cell.strip() or f"column {number}" for number, cell in enumerate(header.cells, 1)]
    names = [f"{name} ({number})" if name in names[: number - 1] else name for number, name in enumerate(names, 1)]
    for row in rows(source, header):
        place, cells = source.place(row.line), row.cells + [""] * len(names)
        if row.cells != header.cells:
            values = _renamed(dict(zip(names, cells, strict=False)), source.columns)
            yield Fields(place, values, row.error and row.error.at(place))


def _renamed(values: Mapping[str, Any], columns: Mapping[str, str]) -> dict[str, Any]:
    """A column that `--column` names keeps its own name too."""
    chosen = {name: values[h] for name, column in columns.items() for h in values if plain(h) == plain(column)}
    return {**values, **chosen}
