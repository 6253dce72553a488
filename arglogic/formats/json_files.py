"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from arglogic.errors import InputError
from arglogic.formats import aif
from arglogic.formats.fields import check_names, field_names, record
from arglogic.formats.source import STANDARD_INPUT, Record, Source
from arglogic.nl.text import Passage

_SPACE = re.compile(r"\s*")


def read_json_lines(source: Source) -> Iterator[Record]:
    for number, line in source.lines():
        if line.strip():
            try:
                value, end = _decode(line.rstrip(), _skip(line, 0), number)
                if line[end:].strip():
                    raise InputError("more than one JSON value on the line", place=f"line {number}")
            except InputError as error:
                yield Record(source.place(number), error.at(source.name))
            else:
                yield from _records(source, number, value)


def read_json(source: Source) -> Iterator[Record]:
    """An array of objects, or objects one after another. Each is decoded on its own, to know its line."""
    text = source.text()
    position = _skip(text, 0)
    in_array = text.startswith("[", position)
    position = _skip(text, position + in_array)
    line, counted = 1, 0
    while position < len(text) and not (in_array and text[position] == "]"):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, end = _decode(text, position, 1)
        except InputError as error:
            raise InputError(error.cause, "Nothing after this is read.", error.place).at(source.name) from None
        yield from _records(source, line, value)
        position = _skip(text, end)
        if in_array and not text.startswith(",", position):
            break
        position = _skip(text, position + in_array)
    if in_array and text[position:].strip() != "]":
        place = source.place(line + text.count("\n", counted, position))
        raise InputError("not valid JSON: expected ',', or ']' and the end of the file", place=place)


def _skip(text: str, position: int) -> int:
    return _SPACE.match(text, position).end()  # type: ignore[union-attr]


class _Object(dict[str, Any]):
    """Remembers repeated keys, of which `json` would keep the last in silence."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.written = [key for key, _ in pairs]


_DECODER = json.JSONDecoder(object_pairs_hook=_Object)


def _decode(text: str, position: int, first_line: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, position)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"not valid JSON: {error.msg.removesuffix(' at').lower()}", place=place) from None
    except (RecursionError, ValueError):
        line = first_line + text.count("\n", 0, position)
        raise InputError("the JSON nests too deeply, or holds a huge number", place=f"line {line}") from None


def _records(source: Source, line: int, value: Any) -> list[Record]:
    try:
        if not isinstance(value, _Object):
            raise InputError("a record must be a JSON object")
        if not aif.is_graph(value):
            names = field_names(value.written, source.columns)
            check_names(names, source.columns)
            return [record(source, line, dict(zip(names, value.values(), strict=True)))]
        graph = aif.from_aif(value)
        from_file = None if source.name == STANDARD_INPUT else Path(source.name).stem + f"-{line}" * (line > 1)
        name = value.get("id") or from_file
        if source.per == "graph":
            place, item = record(source, line, {"id": name, **aif.whole(graph)})
            return [Record(place, replace(item, graph=graph) if isinstance(item, Passage) else item)]
        return [
            record(source, line, {"id": name and f"{name}:{node}", **fields}) for node, fields in aif.inferences(graph)
        ]
    except InputError as error:
        return [source.bad(line, error)]
