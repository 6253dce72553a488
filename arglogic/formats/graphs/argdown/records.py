"""Argdown's arguments: each inference of a premise-conclusion structure, or else the argument's description.

A map with no such argument is one record, as a graph in AIF is.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.formats.arguments.fields import record
from arglogic.formats.files.source import Record, Source
from arglogic.formats.graphs.aif import Surroundings, as_one_argument, graph_record
from arglogic.formats.graphs.argdown.graph import as_graph
from arglogic.formats.graphs.argdown.syntax import Document, Structure, StructureError
from arglogic.graphs import ATTACK, Graph
from arglogic.logic.syntax import Argument

logger = logging.getLogger("arglogic")

_WORDS = {"¬": "not", "∧": "and", "∨": "or", "→": "implies", "↔": "if and only if"}


def read_argdown(source: Source) -> Iterator[Record]:
    document = Document(source)
    for structure in document.replaced:
        logger.warning("%s: <%s> is defined again below", source.place(structure.elements[0].line), structure.title)
    found = [pair for structure in document.structures for pair in _inferences(source, structure, document)]
    reconstructed = {structure.title for structure in document.structures}
    found += [
        (element.line, record(source, element.line, {"id": name, "text": _in_words(element.text)}))
        for name, element in document.descriptions.items()
        if name not in reconstructed
    ]
    labels = {}
    with suppress(InputError):  # the records name the same faults
        graph = as_graph(document, source)
        if graph.edges and not found:
            yield graph_record(source, 1, graph, graph.id)
        if ATTACK in graph.kinds.values() or (graph.edges and document.descriptions.keys() - reconstructed):
            labels = {"graph": Surroundings(whole=graph)}
    for _, (place, item) in sorted(found, key=lambda pair: pair[0]):
        yield Record(place, item if isinstance(item, Exception) else replace(item, labels=labels))


def maps(found: Iterable[Record]) -> list[Record]:
    """One more record for the whole graph of each Argdown file, since its arguments lack their relations."""
    places = {graph: place for place, item in reversed(list(found)) if (graph := map_of(item))}
    return [Record(place, as_one_argument(graph, f"{graph.id} (map)")) for graph, place in reversed(places.items())]


def map_of(item: object) -> Graph | None:
    """The graph that an argument is a part of, unless it stands for all of it."""
    around = getattr(item, "labels", {}).get("graph")
    return around.whole if isinstance(around, Surroundings) and not around.statements else None


def _inferences(source: Source, structure: Structure, document: Document) -> Iterator[tuple[int, Record]]:
    try:
        steps = structure.inferences()
    except StructureError as fault:
        yield fault.line, source.bad(fault.line, fault.error)
        return
    for _, conclusion, premises in steps:
        is_last = conclusion is steps[-1][1]
        name = structure.title and (structure.title if is_last else f"{structure.title} ({conclusion.number})")
        texts = list(map(document.said, (*premises, conclusion)))
        if argument := _as_formulas(texts, name):
            yield conclusion.line, Record(source.place(conclusion.line), argument)
        else:
            *given, claim = map(_in_words, texts)
            yield conclusion.line, record(source, conclusion.line, {"id": name, "premises": given, "claim": claim})


def _as_formulas(texts: list[str], name: str | None) -> Argument | None:
    """An inference whose statements are all formulas, with a connective among them, is no English."""
    formulas = [text.removesuffix(".").replace("⊻", " ⊕ ") for text in texts]
    with suppress(InputError):
        if re.search("[¬∧∨⊕⊻→↔∀∃]|->", " ".join(texts)):
            return Argument(formulas[:-1], formulas[-1], id=name)
    return None


def _in_words(text: str) -> str:
    return " ".join(re.sub("[¬∧∨→↔]", lambda sign: f" {_WORDS[sign[0]]} ", text).split())
