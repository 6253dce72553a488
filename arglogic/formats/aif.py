"""Argument graphs in the JSON of AIF and of OVA."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from arglogic.errors import InputError
from arglogic.nl.text import ATTACK, INFERENCE, STATEMENT, Graph

_OTHER_TYPES = "L", "YA", "TA", "MA", "PA", "EN"


@dataclass(frozen=True)
class Attack:
    by: str
    on: str
    """ "statement", "inference" or "attack"."""
    target: str
    """An inference is known by its conclusion, and an attack by the statement that makes it."""


@dataclass(frozen=True)
class Surroundings:
    """What a graph holds beyond an argument's premises and claim. It is the argument's label "graph"."""

    statements: tuple[str, ...] = ()
    """The premises and then the claim, as attacks quote them: a reader rewords its own copies."""
    attacks: tuple[Attack, ...] = ()
    others: tuple[str, ...] = ()


def is_graph(value: Mapping[str, Any]) -> bool:
    return "AIF" in value or ("nodes" in value and "edges" in value)


def from_aif(value: Mapping[str, Any]) -> Graph:
    """Dialogue and rephrase nodes are left out."""
    try:
        value = value.get("AIF", value)
        nodes = {str(node["nodeID"] if "nodeID" in node else node["id"]): node for node in value["nodes"]}
        edges = [
            (str(edge["fromID"]), str(edge["toID"]))
            if "fromID" in edge
            else (str(edge["from"]["id"]), str(edge["to"]["id"]))
            for edge in value["edges"]
        ]
        kinds = {name: node["type"] for name, node in nodes.items() if node["type"] in (STATEMENT, INFERENCE, ATTACK)}
        texts = {name: " ".join((nodes[name].get("text") or "").split()) for name in kinds}
    except (LookupError, TypeError, AttributeError) as error:
        lacking = f"A node or an edge lacks {error}." if isinstance(error, KeyError) else ""
        raise InputError("not a graph as AIF or OVA write it", lacking) from None
    for name, node in nodes.items():
        if node["type"] not in (STATEMENT, INFERENCE, ATTACK, *_OTHER_TYPES):
            raise InputError("a node's type is not one of AIF's", f"Node {name} has the type {node['type']!r}.")
        if node["type"] == STATEMENT and not texts[name]:
            raise InputError("a statement of the graph has no text", f"It is node {name}.")
    if len(nodes) < len(value["nodes"]):
        raise InputError("two nodes of the graph have one id")
    for start, end in edges:
        if start not in nodes or end not in nodes:
            raise InputError("an edge of the graph dangles", f"It runs from node {start} to node {end}.")
    if STATEMENT not in kinds.values():
        raise InputError("the graph has no statement")
    kept = tuple((start, end) for start, end in dict.fromkeys(edges) if start in kinds and end in kinds)
    return Graph(
        kinds, texts, kept, next((n for n in kinds if kinds[n] == STATEMENT and nodes[n].get("majorClaim")), None)
    )


def as_aif(graph: Graph) -> dict[str, Any]:
    nodes = [{"nodeID": node, "type": kind, "text": graph.texts[node]} for node, kind in graph.kinds.items()]
    return {
        "nodes": [node | {"majorClaim": True} if node["nodeID"] == graph.major_claim else node for node in nodes],
        "edges": [{"edgeID": str(n), "fromID": start, "toID": end} for n, (start, end) in enumerate(graph.edges, 1)],
    }


def whole(graph: Graph) -> dict[str, Any]:
    """The main claim, with all that supports it as premises. An objection is no premise, and stays an attack."""
    statements, claim = graph.of_kind(STATEMENT), graph.claim
    premises = graph.of_kind(STATEMENT, graph.reaching(claim, (STATEMENT, INFERENCE))[1:])
    attacks = graph.of_kind(ATTACK)
    accounted = {claim, *premises, *(source for attack in attacks for source in graph.sources[attack])}
    return _fields(graph, premises, claim, attacks, [node for node in statements if node not in accounted])


def inferences(graph: Graph) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each inference node, with the attacks on its statements and on itself, and those on these in turn."""
    for node in graph.of_kind(INFERENCE):
        premises = graph.of_kind(STATEMENT, graph.sources[node])
        conclusions = graph.of_kind(STATEMENT, graph.targets[node])
        backers = graph.of_kind(INFERENCE, graph.sources[node])  # these conclude no statement, so they are kept here
        backing = [statement for backer in backers for statement in graph.of_kind(STATEMENT, graph.sources[backer])]
        for claim in conclusions:
            attacks, under_fire = [], [node, claim, *premises]
            for target in under_fire:
                for attack in graph.of_kind(ATTACK, graph.sources[target]):
                    if attack not in attacks:
                        attacks.append(attack)
                        under_fire += attack, *graph.of_kind(STATEMENT, graph.sources[attack])
            name = node if len(conclusions) == 1 else f"{node}-{claim}"
            yield name, _fields(graph, premises, claim, attacks, backing) | {"scheme": graph.texts[node]}


def _fields(graph: Graph, premises: list[str], claim: str, attacks: list[str], others: list[str]) -> dict[str, Any]:
    def said(nodes: list[str]) -> str:
        return " ".join(graph.texts[node] for node in graph.of_kind(STATEMENT, nodes))

    def attack(node: str, target: str) -> Attack:
        on, naming = {
            STATEMENT: ("statement", [target]),
            INFERENCE: ("inference", graph.targets[target]),
            ATTACK: ("attack", graph.sources[target]),
        }[graph.kinds[target]]
        return Attack(said(graph.sources[node]), on, said(naming))

    statements = tuple(graph.texts[node] for node in (*premises, claim))
    listed = tuple(attack(node, target) for node in attacks for target in graph.targets[node])
    around = Surroundings(statements, listed, tuple(graph.texts[node] for node in others))
    return {"premises": statements[:-1], "claim": statements[-1], "graph": around}
