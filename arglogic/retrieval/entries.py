"""What an argument of any kind gives to an index: premises for and against claims, and perhaps a graph."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from arglogic.graphs import ATTACK, STATEMENT, Graph
from arglogic.logic.syntax import Argument
from arglogic.nl.debate import given_side
from arglogic.nl.feedback import in_english
from arglogic.nl.text import Passage, as_sentence


class Ground(NamedTuple):
    premise: str
    claim: str
    supports: bool


@dataclass(frozen=True)
class Entry:
    grounds: tuple[Ground, ...]
    graph: Graph | None = None


def entry(item: Argument | Passage, reading: Argument | None, inferred: bool | None = None) -> Entry:
    """A text in which no claim can be found stands as its own, so that its words still lead to it."""
    if isinstance(item, Passage) and item.graph:
        claim = item.graph.texts[item.graph.claim]
        return Entry(tuple(dict.fromkeys(_in_graph(item.graph))) or (Ground(claim, claim, True),), item.graph)
    supports = stance(item) if inferred is None else inferred
    if isinstance(item, Passage) and (item.claim or supports is not None):
        claim = (supports is not None and item.topic) or item.claim or ""
        premises = [part for part in (item.text, *item.premises) if part.strip()] or [str(item)]
    elif reading:
        *premises, claim = (in_english(f, reading.meanings) for f in (*reading.premises, reading.conclusion))
        if reading.sources:
            premises, claim = list(reading.sources[:-1]), as_sentence(claim)
    else:
        premises, claim = [], str(item)
    said = dict.fromkeys(" ".join(premise.split()) for premise in premises or [claim])
    return Entry(tuple(Ground(premise, " ".join(claim.split()), supports is not False) for premise in said))


def stance(item: Argument | Passage) -> bool | None:
    """Whether a text is for its topic, if the record says."""
    return given_side(item) if isinstance(item, Passage) else None


def record(item: Argument | Passage) -> str:
    """All that an entry is made from, as JSON."""
    if isinstance(item, Passage):
        said = {name: getattr(item, name) for name in ("text", "topic", "premises", "claim")}
        said |= {"context": item.context} if item.context else {}
        return json.dumps({**said, "stance": stance(item), "graph": item.graph and item.graph.as_stored()})
    notes = {name: getattr(item, name) for name in ("meanings", "sources", "caveats", "assumptions")}
    notes |= {"sorts": sorts} if (sorts := item.sorts) else {}
    return json.dumps({"premises": list(map(str, item.premises)), "conclusion": str(item.conclusion), **notes})


def _in_graph(graph: Graph) -> Iterator[Ground]:
    """An attack on an inference counts against its conclusion, and one on an attack counts for what that attacks."""
    for premise in graph.of_kind(STATEMENT):
        reached = [(node, True) for node in graph.targets[premise]]
        seen = set(reached)
        for node, supports in reached:
            if graph.kinds[node] == STATEMENT:
                yield Ground(graph.texts[premise], graph.texts[node], supports)
                continue
            onward = [(target, supports != (graph.kinds[node] == ATTACK)) for target in graph.targets[node]]
            reached += [step for step in onward if step not in seen]
            seen.update(onward)
