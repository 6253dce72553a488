"""Rank claims and premises by their words."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from math import log2
from sqlite3 import Connection
from typing import NamedTuple

from arglogic.errors import InputError

NEIGHBOURS = 10
_TELLING = 8  # a premise's rarest terms, by which its neighbours are sought


class Term(NamedTuple):
    """How a term is spread over a collection."""

    size: int
    mean_length: float
    documents: int
    occurrences: int


def dfr(term: Term, frequency: int, length: int) -> float:
    """Divergence from randomness, model I(ne)-L-Z (Amati and van Rijsbergen 2002)."""
    normalised = float(frequency * (term.mean_length / length) ** 0.3)
    expected = term.size * (1 - ((term.size - 1) / term.size) ** term.occurrences)
    return log2((term.size + 1) / (expected + 0.5)) * normalised / (1 + normalised)


def axiomatic(term: Term, frequency: int, length: int) -> float:
    """F2-EXP (Fang and Zhai 2005), with s = 0.5 and k = 0.35."""
    rarity = float(((term.size + 1) / term.documents) ** 0.35)
    return rarity * frequency / (frequency + 0.5 + 0.5 * length / term.mean_length)


WEIGHTS: dict[str, Callable[[Term, int, int], float]] = {
    "dfr": dfr,
    "fused": lambda *counts: dfr(*counts) + axiomatic(*counts),
}


def best_claims(database: Connection, terms: Sequence[str], ranking: str, top: int) -> list[tuple[int, float]]:
    """Numbers and scores. Ties go to the earlier claim."""
    if ranking == "bm25":
        return bm25(database, "claims", terms, top)
    if ranking not in WEIGHTS:
        raise InputError(f"the ranking must be 'bm25', 'dfr' or 'fused', not {ranking!r}")
    size, mean_length = database.execute("SELECT claims, mean_length FROM summary").fetchone()
    scores: defaultdict[int, float] = defaultdict(float)
    weight = cache(WEIGHTS[ranking])
    for text in dict.fromkeys(terms):
        postings = Counter(
            database.execute(
                "SELECT doc, length FROM claim_occurrences CROSS JOIN claims ON doc = number WHERE term = ?", (text,)
            )
        )
        term = Term(size, mean_length, len(postings), postings.total())
        for (number, length), frequency in postings.items():
            scores[number] += weight(term, frequency, length)
    return heapq.nsmallest(top, scores.items(), key=lambda scored: (-scored[1], scored[0]))


def neighbours(database: Connection, premises: Iterable[tuple[int, str]]) -> dict[int, list[int]]:
    """For each premise, given by its number and its terms, the nearest others by BM25."""
    documents, near = cache(partial(_premises_with, database)), {}
    for own, terms in premises:
        telling = sorted((term for term in dict.fromkeys(terms.split()) if documents(term) > 1), key=documents)
        found = bm25(database, "premises", telling[:_TELLING], NEIGHBOURS + 1)
        near[own] = [number for number, _ in found if number != own][:NEIGHBOURS]
    return near


def rarities(database: Connection, terms: Iterable[str]) -> dict[str, float]:
    """Each term's inverse document frequency among the premises."""
    (size,) = database.execute("SELECT coalesce(max(number), 0) FROM premises").fetchone()
    return {term: log2(1 + size / (1 + _premises_with(database, term))) for term in terms}


def _premises_with(database: Connection, term: str) -> int:
    return int(sum(n for (n,) in database.execute("SELECT doc FROM premise_terms WHERE term = ?", (term,))))


def bm25(database: Connection, table: str, terms: Sequence[str], top: int) -> list[tuple[int, float]]:
    """SQLite's own. Terms hold only letters and digits, so in quotes they are never its query syntax."""
    if not terms:
        return []
    words, query = f"{table}_words", " OR ".join(f'"{term}"' for term in dict.fromkeys(terms))
    ranked = f"SELECT rowid, -bm25({words}) FROM {words} WHERE {words} MATCH ? ORDER BY 2 DESC, 1 LIMIT ?"
    return database.execute(ranked, (query, top)).fetchall()
