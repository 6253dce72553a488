"""Load whole argument graphs, in any format that has them."""

import logging
import os
from collections.abc import Iterator
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.formats.arguments.json_files import graph_name, json_objects
from arglogic.formats.arguments.loading import files
from arglogic.formats.files.opening import ReadingOptions, format_of, opened
from arglogic.formats.graphs import aif
from arglogic.formats.graphs.argdown.graph import as_graph
from arglogic.formats.graphs.argdown.syntax import Document
from arglogic.formats.graphs.frameworks import read_af, read_apx, read_kialo
from arglogic.graphs import Graph

logger = logging.getLogger("arglogic")

_READERS = {
    **dict.fromkeys(("argdown", "ad"), lambda source: as_graph(Document(source), source)),
    **dict.fromkeys(("af", "i23"), read_af),
    "apx": read_apx,
    **dict.fromkeys(("txt", "kialo"), read_kialo),
}
GRAPH_FORMATS = ("json", "aif", "ova", "jsonl", "ndjson", *_READERS)


def load_graphs(path: str | os.PathLike[str], *, format: str | None = None, encoding: str | None = None) -> list[Graph]:
    """Read the argument graphs of a file or a folder, with all their supports and attacks.

    Args:
        path: Argdown, the JSON of AIF, xAIF, OVA or arguebuf, Kialo's text export, or ICCMA's `.af` or `.apx`.
        format: An extension, in place of the file's own.
        encoding: That of the text, if it is not UTF-8, UTF-16 or Windows-1252.

    Raises:
        InputError: If a file cannot be read as a graph.

    Example:
        >>> (graph,) = load_graphs("examples/cycle.apx")
        >>> graph.id, graph.of_kind("I")
        ('cycle', ['a', 'b', 'c', 'd'])
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    graphs = []
    for found in read_graphs(os.fspath(path), ReadingOptions(format, encoding)):
        if isinstance(found, InputError):
            raise found
        if found.left_out:
            logger.warning("%s: left out %s", found.id, "; ".join(found.left_out))
        graphs.append(found)
    return graphs


def read_graphs(path: str, reading: ReadingOptions) -> Iterator[Graph | InputError]:
    for file, _ in files(path, formats=GRAPH_FORMATS):
        try:
            yield from _in_file(file, reading)
        except InputError as error:
            yield error


def _in_file(path: str, reading: ReadingOptions) -> Iterator[Graph | InputError]:
    with opened(path, reading) as source:
        format = format_of(source, reading, default="argdown")
        if format not in GRAPH_FORMATS:
            raise InputError(
                f"'{format}' is no format of graphs", f"Those are {', '.join(GRAPH_FORMATS)}.", source.name
            )
        if format in _READERS:
            yield _READERS[format](source)
            return
        for line, value in json_objects(source, one_a_line=format in ("jsonl", "ndjson")):
            try:
                if isinstance(value, InputError):
                    yield value
                else:
                    yield replace(aif.from_aif(value), id=str(graph_name(source, line, value) or line))
            except InputError as error:
                yield error.at(source.place(line))
