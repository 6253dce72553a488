"""Rank clusters of premises for and against a query (the ReCAP project's probabilistic framework)."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from arglogic.nl.models import Encoder, Judge
from arglogic.nl.text import stem, terms, words
from arglogic.retrieval.clustering import Cut, cluster
from arglogic.retrieval.lexical import best_claims, bm25, neighbours, rarities
from arglogic.retrieval.opposition import opposed
from arglogic.retrieval.space import Space, cosines

logger = logging.getLogger("arglogic")

BY_WORDS, BY_ENCODER = Cut(0.88, 0.5), Cut(0.5, 0.4)
_CLAIMS = 10
_NEAR_BEST = 0.6  # of the best claim's score, below which a claim is on another matter
_MOST_PREMISES = 2000  # before widening


class Source(NamedTuple):
    claim: str
    opposed: bool
    """The claim opposes the query, so its premises changed sides."""


@dataclass(frozen=True)
class PremiseCluster:
    """Premises that say much the same, the most central first."""

    stance: Literal["pro", "con"]
    probability: float
    premises: tuple[str, ...]
    ids: tuple[str, ...]
    """The arguments that they come from, each once."""
    sources: tuple[Source, ...]
    words: tuple[str, ...] = ()
    """The query's words that were found in these premises, as no claim had them."""

    @property
    def text(self) -> str:
        return self.premises[0]

    @property
    def size(self) -> int:
        return len(self.premises)

    def as_dict(self) -> dict[str, Any]:
        """One row of a table."""
        return {
            **{name: getattr(self, name) for name in ("stance", "text", "size", "probability")},
            **{name: list(getattr(self, name)) for name in ("premises", "ids", "words")},
            "sources": [source._asdict() for source in self.sources],
        }


class _Premise(NamedTuple):
    number: int
    text: str
    terms: str
    id: str
    supports: bool
    claim: int
    claim_text: str
    claim_cluster: int


@dataclass(frozen=True)
class Candidates:
    """All that a search reads from the index, so that models can run with the index free."""

    query: str
    relevance: Mapping[int, float]
    """P(claim | query), for the claims that have the query's words."""
    by_text: Mapping[int, float]
    """P(premise | query), for the premises that have words of the query that those claims lack."""
    premises: Sequence[_Premise]
    neighbours: Mapping[int, Sequence[_Premise]]
    claim_clusters: int


def candidates(database: Connection, query: str, ranking: str) -> Candidates:
    scores = best_claims(database, terms(query), ranking, _CLAIMS + 1)
    scores = [(claim, score) for claim, score in scores if score >= _NEAR_BEST * scores[0][1]]
    if scores[_CLAIMS:]:
        del scores[_CLAIMS:]
        logger.warning("more than %d claims match the query about as well, and only the best are followed", _CLAIMS)
    relevance = _shares(dict(scores))
    given = _premises(database, "claim", relevance)
    by_text = _by_own_text(database, query, {premise.claim_text for premise in given})
    if len(given) > _MOST_PREMISES:
        logger.warning(
            "the claims have %d premises, of which an even sample of %d is ranked", len(given), _MOST_PREMISES
        )
        given = [given[n * len(given) // _MOST_PREMISES] for n in range(_MOST_PREMISES)]
    near = neighbours(database, ((premise.number, premise.terms) for premise in given))
    known = {p.number: p for p in _premises(database, "premises.number", set().union(*near.values()))}
    return Candidates(
        query,
        relevance,
        _shares({premise.number: score for premise, score in by_text.items()}),
        sorted({*given, *by_text}),
        {number: [known[other] for other in others] for number, others in near.items()},
        database.execute("SELECT clusters FROM summary").fetchone()[0],
    )


def _by_own_text(database: Connection, query: str, claims: Iterable[str]) -> dict[_Premise, float]:
    """The premises that have words of the query that the claims lack, scored by how much of the query they cover."""
    claimed = {term for claim in claims for term in terms(claim)}
    lacking = [term for term in terms(query) if term not in claimed]
    found = _premises(database, "premises.number", dict(bm25(database, "premises", lacking, _MOST_PREMISES // 2)))
    rarity = rarities(database, terms(query))
    said = {p: {*p.terms.split(), *terms(p.claim_text)} for p in found}
    scores = {p: sum(weight for term, weight in rarity.items() if term in said[p]) for p in found}
    best = max([*scores.values(), sum(weight for term, weight in rarity.items() if term in claimed)])
    on_the_matter = {p.claim for p, score in scores.items() if score >= _NEAR_BEST * best}
    return {p: score**2 for p, score in scores.items() if p.claim in on_the_matter}


def _shares(scores: Mapping[int, float]) -> dict[int, float]:
    total = sum(scores.values())
    return {key: score / total for key, score in scores.items()}


def rank_premises(found: Candidates, top: int, encoder: Encoder | None, judge: Judge | None) -> list[PremiseCluster]:
    # Without a judge, words such as "ban" tell the side only of a claim that shares the query's subject.
    sources = {premise.claim: Source(premise.claim_text, False) for premise in found.premises}
    sources |= _sources(found.query, [p for p in found.premises if judge or p.claim in found.relevance], judge)
    clusters = []
    for pro in True, False:
        side = [premise for premise in found.premises if (premise.supports != sources[premise.claim].opposed) == pro]
        near = sorted({other for premise in side for other in found.neighbours.get(premise.number, ())})
        near = [p for p in near if p.claim not in found.relevance and p.number not in found.by_text]
        # A neighbour speaks to the query only if its claim means the same as one of the best.
        alike = {premise.claim_cluster for premise in side if premise.claim in found.relevance}
        new = [premise for premise in near if premise.claim_cluster in alike and premise.claim not in sources]
        sources |= _sources(found.query, new, judge)
        bearing = [p for p in near if p.claim in sources and (p.supports != sources[p.claim].opposed) == pro]
        pool = side + bearing + [premise for premise in near if premise.claim not in sources]
        for probability, members in _ranked(found, pool, len(side) + len(bearing), encoder)[:top] if side else []:
            ids, claims = dict.fromkeys(p.id for p in members), dict.fromkeys(sources[p.claim] for p in members)
            texts, own = tuple(premise.text for premise in members), _own_words(found, members)
            clusters.append(PremiseCluster("pro" if pro else "con", probability, texts, (*ids,), (*claims,), own))
    return sorted(clusters, key=lambda found: -found.probability)


def _own_words(found: Candidates, members: Iterable[_Premise]) -> tuple[str, ...]:
    own = (set(p.terms.split()) - set(terms(p.claim_text)) for p in members if p.number in found.by_text)
    said = set().union(*own) & set(terms(found.query))
    return tuple(dict.fromkeys(word for word in words(found.query) if stem(word) in said))


def _ranked(
    found: Candidates, pool: Sequence[_Premise], bearing: int, encoder: Encoder | None
) -> list[tuple[float, list[_Premise]]]:
    """The first `bearing` premises of the pool are on the side. The others only show which are said everywhere."""
    relevance, by_text = found.relevance, found.by_text
    best = max(pool, key=lambda premise: (relevance.get(premise.claim, 0), by_text.get(premise.number, 0))).claim_text
    vectors = Space([premise.text for premise in pool], encoder, background=best).vectors
    clusters = cluster(vectors, BY_ENCODER if encoder else BY_WORDS)
    weights = dict(_pf_icf(pool, bearing, clusters, found.claim_clusters))
    totals: defaultdict[int, float] = defaultdict(float)
    for member, weight in weights.items():
        totals[pool[member].claim] += weight
    ranked = []
    for members in clusters:
        members = [member for member in members if member < bearing]
        # The sum over its premises of P(claim | query) · P(premise | claim).
        probability = sum(relevance.get(pool[m].claim, 0) * weights[m] / totals[pool[m].claim] for m in members)
        own = [by_text.get(pool[member].number, 0) for member in members]
        if probability := (probability + sum(own)) / (bool(relevance) + bool(by_text)):
            centrality = cosines(vectors[members], vectors[members]).sum(axis=1).round(6)
            order = sorted(range(len(members)), key=lambda n: (-own[n], -centrality[n]))
            ranked.append((probability, [pool[members[n]] for n in order]))
    return sorted(ranked, key=lambda scored: -round(scored[0], 12))


def _pf_icf(
    pool: Sequence[_Premise], bearing: int, clusters: Iterable[list[int]], claim_clusters: int
) -> Iterator[tuple[int, float]]:
    """How often a premise is used within its claim's cluster, times how few clusters of claims use it."""
    for members in clusters:
        frequency = Counter(pool[member].claim_cluster for member in members if member < bearing)
        # The 1 keeps this above 0 for a premise that every cluster uses, as in an index of one claim.
        inverse = log(1 + claim_clusters / len({pool[member].claim_cluster for member in members}))
        yield from ((m, frequency[pool[m].claim_cluster] * inverse) for m in members if m < bearing)


def _sources(query: str, premises: Iterable[_Premise], judge: Judge | None) -> dict[int, Source]:
    claims = {premise.claim: premise.claim_text for premise in premises}
    texts = list(claims.values())
    return dict(zip(claims, map(Source, texts, opposed(query, texts, judge)), strict=True))


def _premises(database: Connection, column: str, among: Iterable[int]) -> list[_Premise]:
    rows = database.execute(
        f"""SELECT premises.number, premises.text, premises.terms, id, supports, claim, claims.text, cluster
        FROM premises JOIN claims ON claim = claims.number JOIN arguments ON argument = arguments.number
        WHERE {column} IN (SELECT value FROM json_each(?)) ORDER BY 1""",
        (json.dumps(list(among)),),
    )
    return list(map(_Premise._make, rows))
