"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from arglogic.errors import InputError
from arglogic.formats.arguments.fields import check_names, field_names, has_shape, record, records_from
from arglogic.formats.files.source import STANDARD_INPUT, Record, Source
from arglogic.formats.graphs import aif

_SPACE = re.compile(r"\s*")


def read_json_lines(source: Source) -> Iterator[Record]:
    return _read(source, one_a_line=True)


def read_json(source: Source) -> Iterator[Record]:
    return _read(source, one_a_line=False)


def _read(source: Source, one_a_line: bool) -> Iterator[Record]:
    for line, value in json_objects(source, one_a_line):
        yield from (
            [Record(source.place(line), value)] if isinstance(value, InputError) else _records(source, line, value)
        )


def json_objects(source: Source, one_a_line: bool) -> Iterator[tuple[int, "_Object | InputError"]]:
    """Each with its line. An object that only wraps a list of `arguments` stands for those."""
    for line, value in _lines(source) if one_a_line else _document(source):
        wrapped = value.get("arguments") if isinstance(value, dict) and not has_shape(field_names(value, {})) else None
        for one in wrapped if isinstance(wrapped, list) else [value]:
            is_known = isinstance(one, _Object | InputError)
            yield line, one if is_known else InputError("a record must be a JSON object", place=source.place(line))


def _lines(source: Source) -> Iterator[tuple[int, Any]]:
    for number, line in source.lines():
        if line.strip():
            try:
                value, end = _decode(line.rstrip(), _skip(line, 0), number)
                if line[end:].strip():
                    raise InputError("more than one JSON value on the line", place=f"line {number}")
            except InputError as error:
                value = error.at(source.name)
            yield number, value


def _document(source: Source) -> Iterator[tuple[int, Any]]:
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
        yield line, value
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
        self.written = pairs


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


def graph_name(source: Source, line: int, value: Mapping[str, Any]) -> Any:
    from_file = None if source.name == STANDARD_INPUT else Path(source.name).stem + (f"-{line}" if line > 1 else "")
    return value.get("id") or from_file


def _records(source: Source, line: int, value: _Object) -> list[Record]:
    try:
        if not aif.is_graph(value):
            names = check_names(field_names((key for key, _ in value.written), source.columns), source.columns)
            return records_from(source, line, {name: v for name, (_, v) in zip(names, value.written, strict=True)})
        name = graph_name(source, line, value)
        graph = replace(aif.from_aif(value), id=str(name or line))
        if source.per == "graph":
            return [aif.graph_record(source, line, graph, name)]
        return [
            record(source, line, {"id": name and f"{name}:{node}", **fields}) for node, fields in aif.inferences(graph)
        ]
    except InputError as error:
        return [source.bad(line, error)]
