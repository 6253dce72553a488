"""Knowledge graphs: ConceptNet's assertions, and WordNet's nouns."""

import gzip
import os
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from sys import intern
from typing import TypeVar

from arglogic.errors import InputError
from arglogic.formats.files.source import MAX_LINE
from arglogic.retrieval.knowledge import IS_A, Hop, KnowledgeGraph

T = TypeVar("T")

# These are about words, or too loose to carry an analogy.
_IDLE = {"DerivedFrom", "EtymologicallyDerivedFrom", "EtymologicallyRelatedTo", "ExternalURL", "FormOf", "RelatedTo"}
_SYMMETRIC = {"Antonym", "DistinctFrom", "LocatedNear", "SimilarTo", "Synonym"}
_POINTERS = {
    "@": IS_A,
    "@i": IS_A,
    "#p": "PartOf",
    "#m": "MemberOf",
    "%s": "MadeOf",
    ";c": "HasContext",
    "!": "Antonym",
}


def load_knowledge(path: str | os.PathLike[str]) -> KnowledgeGraph:
    """Read a graph of concepts, for `adapt`.

    Args:
        path: WordNet's folder, or ConceptNet's file of assertions, gzipped or not. Only English concepts are kept.

    Raises:
        InputError: If it is neither.

    Example:
        >>> load_knowledge("examples/concepts.assertions").senses["car"]
        ('car',)
    """
    path = Path(path)
    if path.is_dir():
        synsets = list(_parsed(path / "data.noun", _synset, "WordNet"))
        steps = _steps(edge for *_, edges in synsets for edge in edges)
        senses = dict(_parsed(path / "index.noun", _word, "WordNet"))
        names = {offset: name for offset, name, _, _ in synsets}
        return KnowledgeGraph(senses, steps, names, {offset: definition for offset, _, definition, _ in synsets})
    if not (steps := _steps(_parsed(path, _assertion, "ConceptNet"))):
        raise InputError("the file has no assertion between English concepts", place=str(path))
    return KnowledgeGraph({concept: (concept,) for concept in steps}, steps)


def _steps(edges: Iterable[tuple[str, str, str]]) -> dict[str, list[Hop]]:
    steps = defaultdict(list)
    for start, relation, end in edges:
        steps[start].append(Hop(relation, True, end))
        steps[end].append(Hop(relation, relation in _SYMMETRIC, start))
    return dict(steps)


def _parsed(path: Path, parse: Callable[[str], T | None], source: str) -> Iterator[T]:
    """A line at a time. WordNet's files start with their licence, indented."""
    number = 0
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as stream:
            for number, line in enumerate(iter(partial(stream.readline, MAX_LINE), ""), 1):  # noqa: B007
                if not line[0].isspace() and (value := parse(line)) is not None:
                    yield value
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        raise InputError(
            f"cannot read the file: {getattr(error, 'strerror', None) or error}", place=str(path)
        ) from None
    except (ValueError, IndexError):
        raise InputError(f"not a line as {source} writes it", place=f"{path}, line {number}") from None


def _assertion(line: str) -> tuple[str, str, str] | None:
    _, relation, start, end, _ = line.split("\t", 4)
    if not relation.startswith("/r/"):
        raise ValueError
    if not (start.startswith("/c/en/") and end.startswith("/c/en/")) or relation[3:] in _IDLE:
        return None
    start, end = (intern(uri.split("/")[3].replace("_", " ")) for uri in (start, end))
    return None if start == end else (start, intern(relation[3:]), end)


def _synset(line: str) -> tuple[str, str, str, list[tuple[str, str, str]]]:
    """Its offset, first word, definition and edges. The database lists each edge from both ends, so one is taken."""
    entry, _, gloss = line.partition("|")
    offset, _, _, words, *rest = entry.split()
    pointers = rest[2 * int(words, 16) + 1 :]
    edges = [
        (offset, _POINTERS[symbol], target)
        for symbol, target, part in zip(pointers[::4], pointers[1::4], pointers[2::4], strict=True)
        if symbol in _POINTERS and part == "n"
    ]
    return offset, rest[0].replace("_", " "), gloss.partition('"')[0], edges


def _word(line: str) -> tuple[str, list[str]]:
    word, _, senses, *rest = line.split()
    return word.replace("_", " "), rest[-int(senses) :]
