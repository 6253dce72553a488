"""Find the claims of an index that match a query, and keep those of one meaning together."""

from collections.abc import Iterator
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from arglogic.nl.models import Encoder
from arglogic.nl.text import terms
from arglogic.retrieval.clustering import Cut, cluster
from arglogic.retrieval.lexical import best_claims
from arglogic.retrieval.space import Space

CUT = Cut(height=0.4, gap=0.2)


@dataclass(frozen=True)
class Claim:
    text: str
    score: float
    ids: tuple[str, ...]
    """The arguments that have a premise for or against it."""

    def as_dict(self) -> dict[str, Any]:
        """One row of a table."""
        return {"text": self.text, "score": self.score, "ids": list(self.ids)}


def find_claims(database: Connection, query: str, ranking: str, top: int) -> Iterator[Claim]:
    for number, score in best_claims(database, terms(query), ranking, top):
        (text,) = database.execute("SELECT text FROM claims WHERE number = ?", (number,)).fetchone()
        ids = database.execute(
            "SELECT DISTINCT id FROM premises JOIN arguments ON argument = arguments.number WHERE claim = ?", (number,)
        )
        yield Claim(text, score, tuple(name for (name,) in ids))


def cluster_claims(database: Connection, encoder: Encoder | None) -> None:
    """All anew and in the order of their texts, so that it does not matter in which order they came."""
    claims = database.execute("SELECT number, text FROM claims ORDER BY text").fetchall()
    clusters = cluster(Space([text for _, text in claims], encoder).vectors, CUT) if claims else ()
    database.executemany(
        "UPDATE claims SET cluster = ? WHERE number = ?",
        ((number, claims[member][0]) for number, members in enumerate(clusters) for member in members),
    )
