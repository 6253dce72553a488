"""Open a file in any format, and give its records their ids."""

import logging
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name

from arglogic.errors import ArglogicError, InputError, LimitError, summarise
from arglogic.formats.arguments.fields import FIELDS
from arglogic.formats.files.opening import ReadingOptions, format_of, opened
from arglogic.formats.files.source import Record, Source
from arglogic.logic.syntax import Argument, Notation, option_number, with_id
from arglogic.nl.text import Passage

logger = logging.getLogger("arglogic")

# For each extension, the module and the function that read it. Only the one that is needed is loaded.
FORMATS = {
    "arg": "arguments.arg_files:read_arg",
    **dict.fromkeys(("json", "aif", "ova"), "arguments.json_files:read_json"),
    **dict.fromkeys(("jsonl", "ndjson"), "arguments.json_files:read_json_lines"),
    **dict.fromkeys(("csv", "tsv", "xlsx"), "arguments.table_files:read_table"),
    **dict.fromkeys(("txt", "text"), "arguments.text_files:read_text"),
    **dict.fromkeys(("argdown", "ad"), "graphs.argdown.records:read_argdown"),
    "kialo": "graphs.frameworks:kialo_records",
    **dict.fromkeys(("cnf", "dimacs"), "arguments.dimacs:read_dimacs"),
    **dict.fromkeys(("p", "tptp"), "arguments.tptp:read_tptp"),
}


def load(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    per: str = "graph",
    skip_bad: bool = False,
    notation: Notation = "standard",
) -> list[Argument | Passage]:
    """Read the arguments of a file or a folder.

    Args:
        path: The file or the folder. docs/input.md has the formats.
        format: An extension, in place of the file's own.
        encoding: That of the text, if it is not UTF-8, UTF-16 or Windows-1252.
        columns: For a field, the column that holds it, as in `{"text": "Body"}`.
        per: In AIF, whether each `"graph"` or each `"inference"` is one argument.
        skip_bad: Whether to log bad records and leave them out.
        notation: As in `parse`.

    Returns:
        An `Argument` for each formal record, and a `Passage` for each in English.

    Raises:
        InputError: If the file cannot be read, or has bad records. One error sums them all up.

    Example:
        >>> load("examples/debate.arg")[0].id
        'clean-air'
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    path, reading = os.fspath(path), ReadingOptions(format, encoding, {} if columns is None else columns, per, notation)
    found = chain.from_iterable(records(file, reading, prefix) for file, prefix in files(path))
    return [item for _, item in good_records(unique(found), skip_bad) if not isinstance(item, ArglogicError)]


def files(path: str, prefix: str = "", formats: Collection[str] = FORMATS) -> list[tuple[str, str]]:
    """The file, or those in the folder and below it, each with the prefix for its records' numbers."""
    if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a long name)
        return [(path, prefix)]
    inside = sorted(file.relative_to(path) for file in Path(path).rglob("*") if file.is_file())
    visible = [file for file in inside if not any(part.startswith(".") for part in file.parts)]
    known = [file for file in visible if file.suffix[1:].lower() in formats]
    if not known:
        raise InputError("the folder has no file of a known format", f"The formats are {', '.join(formats)}.", path)
    if others := sorted(set(visible) - set(known)):
        logger.warning("%s: passed over %d files of no known format, such as %s", path, len(others), others[0])
    return [(str(path / file), f"{path / file if prefix else file.as_posix()}:") for file in known]


def unique(found: Iterable[Record]) -> Iterator[Record]:
    """The records, with an id that another file has used as a fault."""
    places: dict[str, str] = {}
    for record in found:
        place, item = record
        name = getattr(item, "id", None)
        if name in places:
            record = Record(place, _duplicate(name, places[name], place))
        elif name is not None:
            places[name] = place
        yield record


def records(path: str, reading: ReadingOptions, prefix: str | None = "") -> Iterator[Record]:
    """Stream a file, or standard input for `-`. A record with no id gets `prefix`, unless None, and its number."""
    if unknown := set(reading.columns) - set(FIELDS):
        raise InputError(f"'{min(unknown)}' is not a field", f"The fields are {', '.join(FIELDS)}.")
    with opened(path, reading) as source:
        named: dict[str, str] = {}
        numbered = bytearray(1)  # which numbers serve as ids, at a byte a record
        last_place = None
        for place, item in _reader(source, reading)(source):
            option = option_number(item) if isinstance(item, Argument) else 0
            if option <= 1 or place != last_place:  # a record's options share its number
                numbered.append(not isinstance(item, ArglogicError) and item.id is None)
            number, last_place = len(numbered) - 1, place
            if isinstance(item, Argument) and option and item.id == f"option{option}":
                item = replace(item, id=None if prefix is None else f"{prefix}{number}.{item.id}")
            if not isinstance(item, ArglogicError) and (item.id or prefix is not None):
                name = item.id or f"{prefix}{number}"
                if name in named:
                    item = _duplicate(name, named[name], place)
                elif item.id is None:
                    item = with_id(item, name) if isinstance(item, Argument) else replace(item, id=name)
                elif (
                    re.fullmatch("[1-9][0-9]{0,9}", name) and prefix == "" and any(numbered[int(name) : int(name) + 1])
                ):
                    item = _duplicate(name, f"record {name}, which has no other id", place)
                else:
                    named[name] = place
            yield Record(place, item)
        if len(numbered) == 1:
            raise InputError("no arguments in the file", place=source.name)


def _duplicate(name: str, first: str, second: str) -> InputError:
    return InputError("duplicate id", f"'{name}' is also the id of {first}.", second)


def all_good(found: Iterable[Record]) -> list[Record]:
    """For a key or a reference, of which no record can be left out."""
    return good_records(found, skip_bad=False, advice="")


def good_records(
    found: Iterable[Record], skip_bad: bool, advice: str = "\n--skip-bad leaves them out."
) -> list[Record]:
    """All the records, or an error that sums up the bad ones."""
    found = list(found)
    errors = [item for _, item in found if isinstance(item, ArglogicError)]
    if errors and (not skip_bad or len(errors) == len(found)):
        kind = LimitError if all(isinstance(error, LimitError) for error in errors) else InputError
        if len(found) == 1:
            raise errors[0]
        advice = advice if len(errors) < len(found) else ""
        raise kind(f"{len(errors):,} of {len(found):,} records cannot be used", summarise(errors) + advice)
    if errors:
        logger.warning("left out %d of %d records\n%s", len(errors), len(found), summarise(errors, None))
    return [record for record in found if not isinstance(record.item, ArglogicError)]


def _reader(source: Source, reading: ReadingOptions) -> Callable[[Source], Iterator[Record]]:
    format = format_of(source, reading)
    if format in ("af", "apx"):
        raise InputError("a graph of attacks has no premises", "`arglogic accept` says what survives.", source.name)
    if format not in FORMATS:
        advice = f"The formats are {', '.join(FORMATS)}. Rename the file, or choose one with --format."
        raise InputError(f"unknown format '{format}'", advice, source.name)
    reader: Callable[[Source], Iterator[Record]] = resolve_name(f"arglogic.formats.{FORMATS[format]}")
    return reader
