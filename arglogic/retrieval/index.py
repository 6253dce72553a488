"""An index of arguments in one SQLite file, and every way to search it."""

import dataclasses
import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path
from threading import RLock
from typing import Self

from arglogic.database import connect
from arglogic.errors import BackendError, InputError, as_count
from arglogic.graphs import Graph
from arglogic.kernel.similarity import as_items, as_sigma
from arglogic.logic.language import Formula, declarations_of, with_sorts
from arglogic.logic.solving import WORK_LIMIT
from arglogic.logic.syntax import Argument, as_argument, as_formulas
from arglogic.nl.models import DEFAULT_ENCODER, Encoder, Judge, locate
from arglogic.nl.readers import LLMReader, Reader, as_reader, read
from arglogic.nl.text import Passage, as_graph, words
from arglogic.retrieval import logical, store
from arglogic.retrieval.attacks import attacks
from arglogic.retrieval.claims import Claim, cluster_claims, find_claims
from arglogic.retrieval.graphs import CaseBase, GraphMatch, Likeness
from arglogic.retrieval.indexing import (
    file_away,
    inferred_sides,
    prepare,
    prepare_comments,
    texts_without_stance,
    unfiled,
)
from arglogic.retrieval.premises import PremiseCluster, candidates, rank_premises
from arglogic.retrieval.schemes import Taxonomy

logger = logging.getLogger("arglogic")

MAX_QUERY = 10_000


class Index:
    """A search index in one SQLite file. Each change happens wholly or not at all. See docs/search.md.

    Args:
        path: The file, which is made if it does not exist.
        cache: Where an encoder's vectors are kept.

    Raises:
        InputError: If the file is no index, or is from a newer arglogic.

    Example:
        >>> with Index("mine.db") as index:
        ...     added = index.add(load("examples/debate.arg"))
        ...     [argument.id for argument in index.rebutting("closed")]
        ['no-jams']
    """

    def __init__(self, path: str | os.PathLike[str], *, cache: str | os.PathLike[str] | None = None) -> None:
        self.path, self._cache, self._lock = Path(path), cache, RLock()
        self._cases: tuple[object, CaseBase | None] = None, None
        try:
            self._database = connect(self.path, store.LAYOUT, logical.upgrade)
        except sqlite3.Error as error:
            raise InputError(f"cannot open the index: {error}", place=str(path)) from None
        self._database.execute("PRAGMA foreign_keys = ON")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file, as leaving a `with` block does.

        Example:
            >>> Index("empty.db").close()
        """
        self._database.close()

    @property
    def encoder(self) -> str | None:
        with self._transaction() as database:
            name: str | None = database.execute("SELECT encoder FROM summary").fetchone()[0]
        return name

    def use_encoder(self, model: str | None = DEFAULT_ENCODER) -> None:
        """From now on, compare texts by sentence embeddings. This needs the nli extra.

        Args:
            model: Its name or folder, or None to compare texts by their words again.

        Raises:
            BackendError: If the model cannot be loaded.

        Example:
            >>> with Index("encoded.db") as index:
            ...     index.use_encoder()
            ...     index.encoder
            'sentence-transformers/all-MiniLM-L6-v2'
        """
        if (model := model and locate(model)) != self.encoder:
            if model:
                Encoder(model, self._cache).encode(["This fails unless the model loads."])
            with self._transaction(write=True) as database:
                database.execute("UPDATE summary SET encoder = ?", (model,))
                cluster_claims(database, self._encoder())

    def counts(self) -> dict[str, int]:
        """How many `arguments`, `claims`, `premises`, `graphs` and logical `readings` there are.

        Example:
            >>> with Index("counts.db") as index:
            ...     ids = index.add([Argument(["p", "p -> q"], "q", id="a"), Argument(["~p"], "~p", id="b")])
            ...     index.counts()["arguments"]
            2
        """
        with self._transaction() as database:
            tables = "arguments", "claims", "premises", "graphs", "readings"
            return {table: database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables}

    def add(
        self,
        items: Iterable[Argument | Passage | str],
        reader: Reader | str = "rules",
        *,
        replace: bool = False,
        judge: Judge | None = None,
    ) -> list[str]:
        """Add arguments: all of them, or none if one is bad.

        Args:
            items: Arguments, passages or sequents, or a DataFrame of them.
            reader: What encodes English, as in `read`. A model puts comments in the index's own vocabulary.
            replace: Whether another argument may take the place of one with the same id.
            judge: Infers the side of a text that has a topic and no stance. An index with an encoder has a default one.

        Returns:
            The ids of those that were not there yet.

        Raises:
            InputError: If an item cannot be used, or its id is taken.

        Example:
            >>> with Index("add.db") as index:
            ...     ids = index.add([Argument(["p", "p -> q"], "q", id="a"), Argument(["~p"], "~p", id="b")])
            ...     ids
            ['a', 'b']
        """
        listed, judge = as_items(items), _as_judge(judge)
        with self._transaction() as database:
            fresh = unfiled(database, listed, replace)
            unsided, encoder = texts_without_stance(database, listed, fresh), self._encoder()
            known = store.vocabularies(database)
        chosen = as_reader(reader)
        comments = prepare_comments(fresh, chosen, known) if reader != "rules" else {}
        fresh = {position: given for position, given in fresh.items() if position not in comments}
        if isinstance(chosen, LLMReader):  # it has found their sides, now or when they were added
            unsided = {}
        sides = inferred_sides(unsided, judge, self._cache) if judge or encoder else {}
        if unsided and not (judge or encoder):
            advice = "Add them with --mode nli to infer their sides"
            logger.warning(
                "%d texts have a topic and no stance, so they are not filed under it. %s", len(unsided), advice
            )
        others = prepare(dict(sorted((fresh | {n: unsided[n] for n in sides}).items())), chosen, sides)
        prepared = dict(sorted((comments | others).items()))
        if encoder:  # now, while the index is free; clustering then finds them in the cache
            encoder.encode(list({ground.claim for item in prepared.values() for ground in item.entry.grounds}))
        with self._transaction(write=True) as database:
            if not replace:  # another process may have taken an id meanwhile
                unfiled(database, listed, replace)
            file_away(database, prepared)
            if database.execute("SELECT 1 FROM claims WHERE cluster IS NULL").fetchone():
                cluster_claims(database, self._encoder())
        return [item.id for item in prepared.values()]

    def remove(self, ids: Iterable[str]) -> None:
        """Remove arguments: all of them, or none if an id is not known.

        Args:
            ids: Theirs.

        Raises:
            InputError: If an id is not known.

        Example:
            >>> with Index("remove.db") as index:
            ...     ids = index.add([Argument(["p", "p -> q"], "q", id="a"), Argument(["~p"], "~p", id="b")])
            ...     index.remove(["a"])
            ...     index.counts()["arguments"]
            1
        """
        with self._transaction(write=True) as database:
            for name in dict.fromkeys(map(_as_id, as_items(ids))):
                if not store.delete(database, name):
                    raise self._unknown(name)

    def reading(self, id: str) -> Argument:
        """An argument's formulas.

        Args:
            id: The argument's.

        Raises:
            InputError: If the id is not known, or no conclusion was found in its text.

        Example:
            >>> with Index("reading.db") as index:
            ...     ids = index.add([Argument(["p", "p -> q"], "q", id="a"), Argument(["~p"], "~p", id="b")])
            ...     print(index.reading("a"))
            p, p -> q |- q
        """
        with self._transaction() as database:
            number = self._number(id)
            if not database.execute("SELECT 1 FROM readings WHERE argument = ?", (number,)).fetchone():
                raise InputError(f"'{id}' has no logical reading", "The reader found no conclusion in it.")
            return logical.reading(database, number)

    def read(self, passage: Passage | Argument | str, reader: Reader | str = "rules") -> Argument:
        """A query's formulas. A model puts a comment in the index's own vocabulary.

        Args:
            passage: The query.
            reader: As in `add`.

        Raises:
            InputError: If it cannot be read.

        Example:
            >>> with Index("read.db") as index:
            ...     print(index.read("It rains. So it rains or it snows.").premises[0])
            "it rains"
        """
        with self._transaction() as database:
            known = store.vocabularies(database)
        return read([passage], reader, steps=False, beside=known)[0]

    def graph(self, id: str) -> Graph:
        """An argument's graph.

        Args:
            id: The argument's.

        Raises:
            InputError: If the id is not known, or the argument has no graph.

        Example:
            >>> with Index("graph.db") as index:
            ...     ids = index.add(load("examples/graphs.jsonl")[:1])
            ...     index.graph(ids[0]).kinds[index.graph(ids[0]).claim]
            'I'
        """
        with self._transaction() as database:
            self._number(id)
            if not (graph := dict(store.graphs(database, id)).get(id)):
                raise InputError(f"'{id}' is not an argument graph")
            return graph

    def claims(self, query: str, top: int = 10, *, ranking: str = "dfr") -> list[Claim]:
        """The claims that match best, the best first.

        Args:
            query: Words.
            top: The most to return.
            ranking: `"dfr"`, `"bm25"`, or `"fused"` for an axiomatic model with DFR.

        Raises:
            InputError: If the query has no words or is too long, or an option cannot be used.

        Example:
            >>> with Index("claims.db") as index:
            ...     ids = index.add([Passage("Cars are loud.", claim="We should ban cars.", id="a")])
            ...     [claim.text for claim in index.claims("cars")]
            ['We should ban cars.']
        """
        with self._transaction() as database:
            return list(find_claims(database, _as_query(query), ranking, _as_count(top)))

    def search(
        self, query: str, top: int = 5, *, ranking: str = "dfr", judge: Judge | None = None
    ) -> list[PremiseCluster]:
        """Clusters of the premises for a claim and of those against it, the best first.

        Args:
            query: The claim.
            top: The most clusters for each side.
            ranking: `"dfr"`, `"bm25"`, or `"fused"` for an axiomatic model with DFR.
            judge: Says which claims oppose the query. By default their words do.

        Raises:
            InputError: As for `claims`.

        Example:
            >>> with Index("search.db") as index:
            ...     ids = index.add([Passage("Cars are loud.", claim="We should ban cars.", id="a")])
            ...     [(found.stance, found.ids) for found in index.search("We should ban cars")]
            [('pro', ('a',))]
        """
        top, judge = _as_count(top), _as_judge(judge)
        with self._transaction() as database:
            found, encoder = candidates(database, _as_query(query), ranking), self._encoder()
        return rank_premises(found, top, encoder, judge)

    def graphs(
        self,
        query: Graph | Passage | str,
        top: int = 10,
        *,
        taxonomy: Taxonomy | None = None,
        judge: Judge | None = None,
        prefilter: int | None = None,
        work_limit: int = WORK_LIMIT,
    ) -> list[GraphMatch]:
        """The graphs onto which a query maps best, the best first.

        Args:
            query: A graph, a passage with a claim, or a claim.
            top: The most to return.
            taxonomy: Of argumentation schemes, from `load_taxonomy`.
            judge: Lowers the likeness of statements that contradict each other.
            prefilter: Look at only so many graphs, the nearest in topic. By default, all.
            work_limit: The most steps for one mapping.

        Raises:
            InputError: If the query or an option cannot be used.

        Example:
            >>> with Index("graphs.db") as index:
            ...     ids = index.add(load("examples/graphs.jsonl")[:1])
            ...     [match.id for match in index.graphs(index.graph(ids[0]))] == ids
            True
        """
        graph, top = as_graph(_as_query(query) if isinstance(query, str) else query), _as_count(top)
        prefilter = None if prefilter is None else _as_count(prefilter, "prefilter")
        cases = self._case_base()
        return (
            cases.search(graph, Likeness(_as_taxonomy(taxonomy), _as_judge(judge), work_limit), top, prefilter)
            if cases
            else []
        )

    def graph_clusters(
        self, count: int | None = None, *, taxonomy: Taxonomy | None = None, work_limit: int = WORK_LIMIT
    ) -> list[tuple[str, ...]]:
        """The graphs' ids in clusters, the largest first.

        Args:
            count: How many. By default, as many as stand out.
            taxonomy: Of argumentation schemes, from `load_taxonomy`.
            work_limit: The most steps for one mapping.

        Raises:
            InputError: If an option cannot be used.

        Example:
            >>> with Index("clusters.db") as index:
            ...     ids = index.add(load("examples/graphs.jsonl")[:1])
            ...     index.graph_clusters() == [tuple(ids)]
            True
        """
        count, cases = None if count is None else _as_count(count, "count"), self._case_base()
        return cases.clusters(Likeness(_as_taxonomy(taxonomy), None, work_limit), count) if cases else []

    def similar(
        self, argument: Argument | str, top: int = 10, sigma: float | Fraction = 0.5
    ) -> list[logical.Neighbour]:
        """The nearest others by the exact similarity, of those that score above 0.

        Args:
            argument: An argument, or a sequent.
            top: The most to return.
            sigma: The weight of the premises, from 0 to 1.

        Raises:
            InputError: If the argument or an option cannot be used.
            LimitError: If its conclusion is too hard to count.

        Example:
            >>> with Index("similar.db") as index:
            ...     ids = index.add([Argument(["p", "p -> q"], "q", id="a"), Argument(["~p"], "~p", id="b")])
            ...     [found.argument.id for found in index.similar("p |- p | r")]
            ['a']
        """
        with self._transaction() as database:
            return logical.similar(database, _with_sorts(database, argument), as_sigma(sigma), _as_count(top))

    def duplicates(self) -> list[tuple[Argument, ...]]:
        """The groups of arguments that are equivalent.

        Example:
            >>> with Index("duplicates.db") as index:
            ...     ids = index.add(["p & q |- p", "q & p |- p", "q |- q"])
            ...     [len(group) for group in index.duplicates()]
            [2]
        """
        with self._transaction() as database:
            return logical.duplicates(database)

    def entailing(
        self, claim: Formula | str, top: int | None = None, *, timeout: float | None = None
    ) -> list[Argument]:
        """The arguments whose conclusion entails the claim, in the order in which they were added.

        Args:
            claim: A formula, or its text.
            top: The most to return. By default, all.
            timeout: Seconds for each check.

        Raises:
            InputError: If the claim is no formula.
            LimitError: Past the time or the work limit.

        Example:
            >>> with Index("entailing.db") as index:
            ...     ids = index.add([Argument(["p", "p -> q"], "q", id="a"), Argument(["~p"], "~p", id="b")])
            ...     [argument.id for argument in index.entailing("q | r")]
            ['a']
        """
        with self._transaction() as database:
            return list(islice(logical.entailing(database, _as_claim(database, claim), timeout), _as_limit(top)))

    def rebutting(
        self, claim: Formula | str, top: int | None = None, *, timeout: float | None = None
    ) -> list[Argument]:
        """The arguments whose conclusion contradicts the claim, and then the attacks that graphs make on it.

        Args:
            claim: A formula, or its text.
            top: The most to return. By default, all.
            timeout: Seconds for each check.

        Raises:
            InputError: If the claim is no formula.
            LimitError: Past the time or the work limit.

        Example:
            >>> with Index("rebutting.db") as index:
            ...     ids = index.add([Argument(["p", "p -> q"], "q", id="a"), Argument(["~p"], "~p", id="b")])
            ...     [argument.id for argument in index.rebutting("p")]
            ['b']
        """
        with self._transaction() as database:
            claim = _as_claim(database, claim)
            found = chain(logical.entailing(database, ~claim, timeout), attacks(database, claim))
            return list(islice(found, _as_limit(top)))

    def undermining(
        self, argument: Argument | str, top: int | None = None, *, timeout: float | None = None
    ) -> list[logical.Objection]:
        """Those whose conclusion contradicts a premise of the argument, premise by premise.

        Args:
            argument: An argument, or a sequent.
            top: The most to return. By default, all.
            timeout: Seconds for each check.

        Raises:
            InputError: If the argument cannot be parsed.
            LimitError: Past the time or the work limit.

        Example:
            >>> with Index("undermining.db") as index:
            ...     ids = index.add([Argument(["p", "p -> q"], "q", id="a"), Argument(["~p"], "~p", id="b")])
            ...     [found.argument.id for found in index.undermining("p |- p | r")]
            ['b']
        """
        with self._transaction() as database:
            return list(islice(logical.undermining(database, _with_sorts(database, argument), timeout), _as_limit(top)))

    @contextmanager
    def _transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A search is one too, so that it sees one state of the file."""
        with self._lock:
            try:
                if self._database.in_transaction:
                    yield self._database
                    return
                with self._database:
                    self._database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield self._database
                    if write:
                        store.summarise(self._database)
            except sqlite3.Error as error:
                raise BackendError(f"cannot use the index: {error}", place=str(self.path)) from None

    def _encoder(self) -> Encoder | None:
        return Encoder(name, self._cache) if (name := self.encoder) else None

    def _case_base(self) -> CaseBase | None:
        with self._transaction() as database:
            state = database.total_changes, database.execute("PRAGMA data_version").fetchone()
            if state == self._cases[0]:
                return self._cases[1]
            graphs, encoder = dict(store.graphs(database)), self._encoder()
        cases = CaseBase(graphs, encoder) if graphs else None  # the encoder runs with the index free
        self._cases = state, cases
        return cases

    def _number(self, name: str) -> int:
        if not (row := self._database.execute("SELECT number FROM arguments WHERE id = ?", (_as_id(name),)).fetchone()):
            raise self._unknown(name)
        return int(row[0])

    def _unknown(self, name: str) -> InputError:
        known = ", ".join(
            name for (name,) in self._database.execute("SELECT id FROM arguments ORDER BY number LIMIT 5")
        )
        return InputError(f"no argument has the id '{name}'", known and f"The first ids are {known}", str(self.path))


def _as_id(name: object) -> str:
    return str(name).encode(errors="backslashreplace").decode()


def _as_query(query: object) -> str:
    if not isinstance(query, str):
        raise InputError(f"a query is text, not {type(query).__name__}")
    if len(query) > MAX_QUERY:
        raise InputError(f"the query is longer than the limit of {MAX_QUERY:,} characters")
    if not words(query):
        raise InputError("the query has no words")
    return Passage(query).text


def _as_judge(judge: Judge | None) -> Judge | None:
    if judge is not None and not hasattr(judge, "judge"):
        raise InputError(f"expected a judge, such as LocalJudge(), not {type(judge).__name__}")
    return judge


def _as_taxonomy(taxonomy: object) -> Taxonomy:
    if not isinstance(taxonomy, Taxonomy | None):
        raise InputError(f"expected a taxonomy, as load_taxonomy gives, not {type(taxonomy).__name__}")
    return taxonomy or Taxonomy()


def _as_count(count: object, name: str = "top") -> int:
    return min(as_count(count, name), 10**9)  # which SQLite can hold


def _as_limit(top: object) -> int | None:
    return None if top is None else _as_count(top)


def _as_claim(database: sqlite3.Connection, claim: Formula | str) -> Formula:
    """A query's symbols have the sorts that the index declares for them."""
    declared = logical.declarations(database)
    return with_sorts(as_formulas([claim], declared)[0], declared)


def _with_sorts(database: sqlite3.Connection, query: Argument | str) -> Argument:
    declared = logical.declarations(database)
    argument = as_argument(query, declarations=declared)
    *premises, conclusion = (with_sorts(f, declared | declarations_of(argument.formulas)) for f in argument.formulas)
    return dataclasses.replace(argument, premises=tuple(premises), conclusion=conclusion) if declared else argument
