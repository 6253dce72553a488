"""Which statements of a graph are accepted, and why.

A graph becomes a framework of attacks alone, with an argument for each of its nodes:

- An inference or an attack stands if all its sources are accepted, and no attack on it stands.
- A statement is accepted if no attack on it stands and, where there are inferences to it, one of those does.

With attacks alone, the statements then have just the extensions that Dung gives them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from textwrap import shorten
from typing import Any, Literal, TypeAlias, get_args

from arglogic.errors import InputError
from arglogic.graphs.graph import ATTACK, INFERENCE, STATEMENT, Graph
from arglogic.graphs.semantics import Attackers, Labelling, Semantics, labellings
from arglogic.logic.solving import WORK_LIMIT, Budget

Standing: TypeAlias = Literal["accepted", "rejected", "open"]

_STANDINGS: dict[bool | None, Standing] = {True: "accepted", False: "rejected", None: "open"}
_NAMED = 3  # attacks or supports in one reason
_QUOTED = 80  # characters of a statement


@dataclass(frozen=True)
class Acceptance:
    graph: Graph
    extensions: list[list[str]]
    standings: dict[str, Standing]
    """For each node. It is accepted or rejected only if it is so in every extension."""
    in_words: bool = False
    """Whether a reason quotes a statement, for a reader who has no list of the ids."""

    def reason(self, statement: str) -> str:
        """Such as "attacked by 3, which 5 undercuts"."""
        if not self.extensions:
            return "there is no stable extension"
        standing, links = self.standings[statement], self.graph.sources[statement]
        attacks, supports = (self.graph.of_kind(kind, links) for kind in (ATTACK, INFERENCE))
        if standing == "accepted":
            supports = self._that_are("accepted", supports)
        elif defeating := self._that_are("accepted", attacks):
            attacks, supports = defeating, []
        elif standing == "rejected" and supports and supports == self._that_are("rejected", supports):
            return f"supported only by {self._listed(supports)}"
        elif standing == "rejected":
            undecided = " or ".join(map(self._named, self._that_are("open", links)[:_NAMED]))
            return f"rejected in every extension, for a reason that depends on {undecided}"
        else:
            attacks, supports = self._that_are("open", attacks), self._that_are("open", supports)
        found = (("supported", supports), ("attacked", attacks))
        return "; ".join(f"{verb} by {self._listed(some)}" for verb, some in found if some) or "nothing attacks it"

    def as_dict(self) -> dict[str, Any]:
        claims = [
            {"id": node, "text": self.graph.texts[node], "status": self.standings[node], "reason": self.reason(node)}
            for node in self.graph.of_kind(STATEMENT)
        ]
        return {"id": self.graph.id, "extensions": self.extensions, "claims": claims, "left_out": self.graph.left_out}

    def _that_are(self, standing: Standing, links: list[str]) -> list[str]:
        return [link for link in links if self.standings[link] == standing]

    def _listed(self, links: list[str]) -> str:
        more = f", and {len(links) - _NAMED:,} more" if links[_NAMED:] else ""
        return ", and by ".join(self._named(link) + self._fate(link) for link in links[:_NAMED]) + more

    def _named(self, link: str) -> str:
        return self.graph.titles.get(link) or " with ".join(map(self._said, self._needed[link][:_NAMED])) or link

    def _said(self, statement: str) -> str:
        text = self.graph.texts[statement]
        if not self.in_words or text in ("", statement) or statement in self.graph.titles:
            return statement
        return f"“{shorten(text.removesuffix('.'), _QUOTED, placeholder='…')}”"

    def _fate(self, link: str) -> str:
        standing = self.standings[link]
        if standing == "accepted":
            return ""
        for attack in self.graph.of_kind(ATTACK, self.graph.sources[link]):
            if self.standings[attack] == "accepted":
                return f", which {self._named(attack)} undercuts"
        if not self._needed[link]:
            return ", which has no source"
        return f", which is {standing}"

    @cached_property
    def _needed(self) -> dict[str, list[str]]:
        return {node: self.graph.of_kind(STATEMENT, sources) for node, sources in self.graph.sources.items()}


def acceptance(graph: Graph, semantics: Semantics = "grounded", budget: Budget | None = None) -> Acceptance:
    if semantics not in get_args(Semantics):
        raise InputError(f"the semantics must be one of {', '.join(get_args(Semantics))}, not {semantics!r}")
    statements = [(position, node) for position, (node, kind) in enumerate(graph.kinds.items()) if kind == STATEMENT]
    found: list[list[int]] = []
    common: Labelling = []
    budget = budget or Budget(work_limit=WORK_LIMIT)
    every: Iterable[Labelling] = labellings(_attackers(graph), semantics, budget)
    if semantics in ("preferred", "stable") and INFERENCE in graph.kinds.values():
        every = _largest(list(every), [position for position, _ in statements], budget)
    for labels in every:
        common = [label if label == other else None for label, other in zip(labels, common or labels, strict=True)]
        found.append([position for position, _ in statements if labels[position]])
    names = dict(statements)
    standings = {node: _STANDINGS[common[position] if common else None] for position, node in enumerate(graph.kinds)}
    return Acceptance(graph, [[names[position] for position in each] for each in sorted(found)], standings)


def _largest(every: list[Labelling], statements: list[int], budget: Budget) -> Iterator[Labelling]:
    """A cycle of supports can be all in or all out, so one labelling's statements may lie within another's."""
    accepted = [{position for position in statements if labels[position]} for labels in every]
    for labels, own in zip(every, accepted, strict=True):
        budget.spend(1 + len(every) // 10)
        if not any(own < other for other in accepted):
            yield labels


def extensions(
    graph: Graph, semantics: Semantics = "grounded", *, timeout: float | None = None, work_limit: int = WORK_LIMIT
) -> list[list[str]]:
    """The sets of statements that can be accepted together, each as a list of node ids.

    Args:
        graph: A graph from `load_graphs`, or a passage that has one.
        semantics: `"grounded"`, `"complete"`, `"preferred"` or `"stable"`. docs/graphs.md says how supports count.
        timeout: The most seconds to take.
        work_limit: The most steps to take. The grounded extension needs no search, and has no limit.

    Raises:
        InputError: If the semantics is not known.
        LimitError: If not all extensions are found within the limits.

    Example:
        >>> (graph,) = load_graphs("examples/cycle.apx")
        >>> extensions(graph), extensions(graph, "preferred")
        ([[]], [['a', 'd'], ['b', 'd']])
    """
    if not isinstance(found := getattr(graph, "graph", graph), Graph):
        raise InputError(f"expected a Graph, not {type(graph).__name__}", "load_graphs() reads them from a file.")
    return acceptance(found, semantics, Budget(timeout=timeout, work_limit=work_limit)).extensions


def _attackers(graph: Graph) -> Attackers:
    """To need one of some nodes is to be attacked by a further argument, which each of them attacks."""
    number = {node: position for position, node in enumerate(graph.kinds)}
    attackers = [[number[attack] for attack in graph.of_kind(ATTACK, graph.sources[node])] for node in graph.kinds]
    for node, kind in graph.kinds.items():
        if kind == STATEMENT:
            needs = [inferences] if (inferences := graph.of_kind(INFERENCE, graph.sources[node])) else []
        else:
            needs = [[source] for source in graph.of_kind(STATEMENT, graph.sources[node])]
            needs = needs or ([[]] if kind == ATTACK else [])  # an attack that no statement makes does not stand
        for options in needs:
            attackers[number[node]].append(len(attackers))
            attackers.append([number[option] for option in options])
    return attackers
