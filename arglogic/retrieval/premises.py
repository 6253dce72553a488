"""Rank clusters of premises for and against a query (the ReCAP project's probabilistic framework)."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log
from sqlite3 import Connection
from typing import Literal, NamedTuple

from arglogic.nl.models import Encoder, Judge
from arglogic.retrieval.clustering import Cut, cluster
from arglogic.retrieval.lexical import best_claims, neighbours
from arglogic.retrieval.opposition import opposed
from arglogic.retrieval.space import Space, cosines
from arglogic.retrieval.terms import terms

logger = logging.getLogger("arglogic")

BY_WORDS, BY_ENCODER = Cut(0.88, 0.5), Cut(0.5, 0.4)
_CLAIMS = 10
_NEAR_BEST = 0.6  # of the best claim's score, below which a claim is on another matter
_MOST_PREMISES = 1000  # on a side, before widening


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

    @property
    def text(self) -> str:
        return self.premises[0]

    @property
    def size(self) -> int:
        return len(self.premises)


class _Premise(NamedTuple):
    number: int
    text: str
    terms: str
    id: str
    supports: bool
    claim: int
    claim_text: str
    claim_cluster: int


def rank_premises(
    database: Connection, query: str, ranking: str, top: int, encoder: Encoder | None, judge: Judge | None
) -> list[PremiseCluster]:
    scores = best_claims(database, terms(query), ranking, _CLAIMS)
    scores = [(claim, score) for claim, score in scores if score >= _NEAR_BEST * scores[0][1]]
    relevance = {claim: score / sum(score for _, score in scores) for claim, score in scores}
    given = _premises(database, "claim", relevance)
    sources = _sources(query, given, judge)
    clusters = []
    for pro in True, False:
        side = [premise for premise in given if (premise.supports != sources[premise.claim].opposed) == pro]
        if len(side) > _MOST_PREMISES:
            logger.warning(
                "one side has %d premises, of which an even sample of %d is ranked", len(side), _MOST_PREMISES
            )
            side = [side[n * len(side) // _MOST_PREMISES] for n in range(_MOST_PREMISES)]
        near = _premises(database, "premises.number", set(neighbours(database, ((p.number, p.terms) for p in side))))
        near = [premise for premise in near if premise.claim not in relevance]
        # A neighbour speaks to the query only if its claim means the same as one of the best.
        alike = {premise.claim_cluster for premise in side}
        sources |= _sources(query, [premise for premise in near if premise.claim_cluster in alike], judge)
        bearing = [p for p in near if p.claim in sources and (p.supports != sources[p.claim].opposed) == pro]
        pool = side + bearing + [premise for premise in near if premise.claim not in sources]
        ranked = _ranked(database, pool, len(side) + len(bearing), relevance, encoder)[:top] if side else []
        for probability, members in ranked:
            ids, claims = dict.fromkeys(p.id for p in members), dict.fromkeys(sources[p.claim] for p in members)
            texts = tuple(premise.text for premise in members)
            clusters.append(PremiseCluster("pro" if pro else "con", probability, texts, (*ids,), (*claims,)))
    return sorted(clusters, key=lambda found: -found.probability)


def _ranked(
    database: Connection,
    pool: Sequence[_Premise],
    bearing: int,
    relevance: Mapping[int, float],
    encoder: Encoder | None,
) -> list[tuple[float, list[_Premise]]]:
    """The first `bearing` premises of the pool are on the side. The others only show which are said everywhere."""
    best = max(pool, key=lambda premise: relevance.get(premise.claim, 0)).claim_text
    vectors = Space([premise.text for premise in pool], encoder, background=best).vectors
    clusters = cluster(vectors, BY_ENCODER if encoder else BY_WORDS)
    (claim_clusters,) = database.execute("SELECT clusters FROM summary").fetchone()
    weights = dict(_pf_icf(pool, bearing, clusters, claim_clusters))
    totals: defaultdict[int, float] = defaultdict(float)
    for member, weight in weights.items():
        totals[pool[member].claim] += weight
    ranked = []
    for members in clusters:
        members = [member for member in members if member < bearing]
        # The sum over its premises of P(claim | query) · P(premise | claim).
        probability = sum(relevance.get(pool[m].claim, 0) * weights[m] / totals[pool[m].claim] for m in members)
        if probability:
            centrality = cosines(vectors[members], vectors[members]).sum(axis=1).round(6)
            ranked.append((probability, [pool[members[n]] for n in (-centrality).argsort(kind="stable")]))
    return sorted(ranked, key=lambda found: -round(found[0], 12))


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
