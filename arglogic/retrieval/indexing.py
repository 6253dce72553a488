"""Add arguments to an index: first all the slow work, with the file left free, and then the writing."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from arglogic.errors import ArglogicError, CorpusInputError, InputError
from arglogic.logic.syntax import Argument, as_argument
from arglogic.nl.debate import SideJudge, Vocabulary, side_from, takes_a_side, vocabulary_of
from arglogic.nl.models import SIDE_MODEL, Judge, LocalJudge, digest
from arglogic.nl.readers import Reader, concurrency, read_comments, read_one, surely_concludes_nothing
from arglogic.nl.text import Passage
from arglogic.parallel import in_threads
from arglogic.progress import report
from arglogic.retrieval import logical, store
from arglogic.retrieval.entries import Entry, entry, record, stance
from arglogic.retrieval.graphs import check_size

logger = logging.getLogger("arglogic")


class Given(NamedTuple):
    id: str
    record: str
    item: Argument | Passage


class Ready(NamedTuple):
    id: str
    record: str
    entry: Entry
    logic: tuple[Argument, logical.Keys] | None


def unfiled(database: Connection, items: Sequence[object], replace: bool) -> dict[int, Given]:
    """By position, the items that the index does not hold as they are."""
    fresh: dict[int, Given] = {}
    failures: dict[int, ArglogicError] = {}
    records: dict[str, str] = {}
    for position, item in enumerate(items):
        try:
            name, text, _ = given = _given(item)
            filed = database.execute("SELECT record FROM arguments WHERE id = ?", (name,)).fetchone()
            if records.get(name, text) != text:
                raise InputError("duplicate id", f"'{name}' is also the id of an earlier item.")
            if filed and filed[0] != text and not replace:
                raise InputError(
                    "the index has another argument of this id", f"It is '{name}'. --replace overwrites it."
                )
            if name not in records and filed != (text,):
                fresh[position] = given
            records[name] = text
        except InputError as error:
            failures[position] = error
    _refuse(failures)
    return fresh


def _given(value: object) -> Given:
    """An item with no id is named after its content."""
    item = value if isinstance(value, Passage) else as_argument(value)
    if isinstance(item, Passage) and item.graph:
        check_size(item.graph)
    said = (str(item), *item.meanings.values(), *item.sources) if isinstance(item, Argument) else ()
    if re.search("[\ud800-\udfff]", "".join((str(item.id), *said))):
        raise InputError("the record holds a broken character")
    text = record(item)
    return Given(digest(text).hex()[:12] if item.id is None else str(item.id), text, item)


def texts_without_stance(database: Connection, items: Sequence[object], fresh: Mapping[int, Given]) -> dict[int, Given]:
    """The texts that have a topic, and do not say which side of it they are on, unless they are filed under it."""
    found: dict[str, tuple[int, Given]] = {}
    for position, item in enumerate(items):
        if isinstance(item, Passage) and takes_a_side(item) and not item.graph and stance(item) is None:
            given = _given(item)
            if position in fresh or not store.is_under(database, given.id, " ".join((item.topic or "").split())):
                found.setdefault(given.id, (position, given))
    return dict(found.values())


def inferred_sides(
    texts: Mapping[int, Given], judge: Judge | None, cache: str | os.PathLike[str] | None
) -> dict[int, bool]:
    """Each text is judged alone, so that it does not matter which others are added with it."""
    passages = {position: item for position, (*_, item) in texts.items() if isinstance(item, Passage)}
    default = SideJudge(LocalJudge(cache=cache), LocalJudge(SIDE_MODEL, cache=cache))
    margins = (SideJudge(judge) if judge else default).margins(list(passages.values()))
    stances = {position: side_from(margin).stance for position, margin in zip(passages, margins, strict=True)}
    sides = {position: stance == "pro" for position, stance in stances.items() if stance != "unclear"}
    if unclear := len(passages) - len(sides):
        logger.warning(
            "the side of %d of %d texts is unclear, so they are filed by their own words", unclear, len(passages)
        )
    return sides


def prepare_comments(fresh: Mapping[int, Given], reader: Reader, known: Sequence[Vocabulary]) -> dict[int, Ready]:
    """Those that a model reads together, in the index's vocabularies. It finds their sides too."""
    positions = list(fresh)
    found = read_comments([given.item for given in fresh.values()], reader, known, may_grow=True)
    _refuse({positions[n]: error for n, error in found.items() if isinstance(error, InputError)})
    prepared = {}
    for n, argument in found.items():
        if isinstance(argument, Argument) and (vocabulary := vocabulary_of(argument)):
            name, text, item = fresh[positions[n]]
            side = stance(item)
            if side is None:
                side = {vocabulary.claim: True, ~vocabulary.claim: False}.get(argument.conclusion)
            prepared[positions[n]] = Ready(name, text, entry(item, None, side), (argument, logical.Keys.of(argument)))
    return prepared


def prepare(fresh: Mapping[int, Given], reader: Reader, sides: Mapping[int, bool]) -> dict[int, Ready]:
    def reading(given: Given) -> Argument | None:
        try:
            whole = replace(given.item, options=()) if isinstance(given.item, Passage) else given.item
            if isinstance(whole, Passage) and surely_concludes_nothing(whole, reader):
                return None
            (argument,) = read_one(whole, reader, steps=False)
        except InputError:  # most debate text is no deduction, and is found by its words
            return None
        return None if argument.asked and argument.sources else argument  # and so is a question for an amount

    prepared = {}
    readings = in_threads(reading, fresh.values(), concurrency(reader))
    for (position, given), argument in zip(fresh.items(), readings, strict=True):
        logic = (argument, logical.Keys.of(argument)) if argument else None
        prepared[position] = Ready(given.id, given.record, entry(given.item, argument, sides.get(position)), logic)
        report("Reading", len(prepared), len(fresh))
    return prepared


def file_away(database: Connection, prepared: Mapping[int, Ready]) -> None:
    failures: dict[int, ArglogicError] = {}
    for item in prepared.values():
        store.delete(database, item.id)
    for position, item in prepared.items():
        number = store.insert(database, item.id, item.record, item.entry)
        try:
            if item.logic:
                logical.insert(database, number, *item.logic)
        except InputError as error:
            failures[position] = error
    _refuse(failures)
    store.add_vocabularies(database, [item.logic[0] for item in prepared.values() if item.logic])


def _refuse(failures: Mapping[int, ArglogicError]) -> None:
    if failures:
        raise CorpusInputError(f"{len(failures):,} of the items cannot be added", failures)
