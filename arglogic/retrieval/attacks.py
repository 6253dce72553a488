"""The attacks that the graphs of an index make on a claim, as arguments against it."""

from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection

from arglogic.errors import InputError, LimitError
from arglogic.graphs import ATTACK, STATEMENT, Graph
from arglogic.logic.language import Formula, negate, with_gaps_filled
from arglogic.logic.solving import verify
from arglogic.logic.syntax import Argument
from arglogic.nl.readers import read
from arglogic.nl.text import Passage, terms
from arglogic.retrieval import store

GIVEN = "The attack is the graph's own, and is no deduction."

_OPPOSED = """SELECT DISTINCT id, claims.text, claims.terms FROM premises JOIN claims ON claim = claims.number
    JOIN graphs USING (argument) JOIN arguments ON argument = arguments.number WHERE NOT supports ORDER BY argument"""


def attacks(database: Connection, claim: Formula) -> Iterator[Argument]:
    """An attack on a statement rebuts any claim that entails that statement."""
    said = set(terms(str(claim)))
    for name, text, stems in database.execute(_OPPOSED).fetchall():
        own = set(stems.split())
        if 2 * len(own & said) >= len(own):  # only these are worth reading
            with suppress(InputError, LimitError):
                (reading,) = read(Passage(claim=text), steps=False)
                if verify(Argument([with_gaps_filled(claim)], with_gaps_filled(reading.conclusion))).status == "valid":
                    yield from _against(name, next(store.graphs(database, name))[1], text, reading)


def _against(name: str, graph: Graph, text: str, reading: Argument) -> Iterator[Argument]:
    attacked = (node for node in graph.of_kind(STATEMENT) if graph.texts[node] == text)
    for attack in (link for node in attacked for link in graph.of_kind(ATTACK, graph.sources[node])):
        said = [graph.texts[node] for node in graph.of_kind(STATEMENT, graph.sources[attack])]
        yield Argument(
            [Formula.atom(sentence.rstrip(".")) for sentence in said],
            negate(reading.conclusion),
            id=name,
            meanings=reading.meanings,
            sources=[*said, f"The graph gives this as an attack on: {text}"],
            assumptions=[GIVEN],
        )
