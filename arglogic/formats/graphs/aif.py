"""Argument graphs in the JSON of AIF, xAIF, OVA and arguebuf."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from arglogic.errors import InputError
from arglogic.formats.arguments.fields import item_from
from arglogic.formats.files.source import Record, Source
from arglogic.graphs import ATTACK, INFERENCE, STATEMENT, Graph, GraphBuilder
from arglogic.logic.syntax import Argument
from arglogic.nl.text import Passage

_OTHER_TYPES = "L", "YA", "TA", "MA", "PA", "EN", "", None
_ARGUEBUF_TYPES = {"support": INFERENCE, "attack": ATTACK, "rephrase": "MA", "preference": "PA"}
_MAJOR_CLAIM = "majorClaim", "major_claim"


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
    whole: Graph | None = field(default=None, compare=False, repr=False)


def is_graph(value: Mapping[str, Any]) -> bool:
    return "AIF" in value or {"nodes", "edges"} <= _inner(value).keys()


def _inner(value: Mapping[str, Any]) -> Mapping[str, Any]:
    """xAIF wraps the graph."""
    return next((inner for key, inner in value.items() if key.lower() == "aif" and isinstance(inner, dict)), value)


def from_aif(value: Mapping[str, Any]) -> Graph:
    """Dialogue and rephrase nodes are left out."""
    try:
        inner = _inner(value)
        nodes, edges = _from_arguebuf(inner) if isinstance(inner["nodes"], dict) else _nodes_and_edges(inner)
        kinds = {name: node["type"] for name, node in nodes.items() if node["type"] in (STATEMENT, INFERENCE, ATTACK)}
        texts = {name: " ".join((nodes[name].get("text") or "").split()) for name in kinds}
        titles, descriptions = (
            {name: str(nodes[name][key]) for name in kinds if nodes[name].get(key)} for key in ("title", "description")
        )
        tags = {name: tuple(map(str, nodes[name]["tags"])) for name in kinds if nodes[name].get("tags")}
    except (LookupError, TypeError, AttributeError) as error:
        lacking = (
            f"The field {error} is missing from the graph, a node or an edge." if isinstance(error, KeyError) else ""
        )
        raise InputError("not a graph as AIF, OVA or arguebuf write it", lacking) from None
    for name, node in nodes.items():
        if node["type"] not in (STATEMENT, INFERENCE, ATTACK, *_OTHER_TYPES):
            raise InputError("a node's type is not one of AIF's", f"Node {name} has the type {node['type']!r}.")
        if node["type"] == STATEMENT and not texts[name]:
            raise InputError("a statement of the graph has no text", f"It is node {name}.")
    if len(nodes) < len(inner["nodes"]):
        raise InputError("two nodes of the graph have one id")
    for start, end in edges:
        if start not in nodes or end not in nodes:
            raise InputError("an edge of the graph dangles", f"It runs from node {start} to node {end}.")
    if STATEMENT not in kinds.values():
        raise InputError("the graph has no statement")
    others = Counter(node["type"] or "untyped" for name, node in nodes.items() if name not in kinds)
    left_out = [f"{count} {kind} node{'s' if count > 1 else ''}" for kind, count in others.items()]
    kept = tuple((start, end) for start, end in dict.fromkeys(edges) if start in kinds and end in kinds)
    if direct := sum(kinds[start] == kinds[end] == STATEMENT for start, end in kept):
        left_out.append(f"{direct} edge{'s' if direct > 1 else ''} straight between two statements, with no type")
    claim = _major_claim([value, inner], {name: nodes[name] for name in kinds if kinds[name] == STATEMENT})
    return Graph(kinds, texts, kept, claim, titles, tags, descriptions, left_out=tuple(left_out))


def _nodes_and_edges(value: Mapping[str, Any]) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    nodes = {str(node["nodeID"] if "nodeID" in node else node["id"]): node for node in value["nodes"]}
    ends = ((e["fromID"], e["toID"]) if "fromID" in e else (e["from"]["id"], e["to"]["id"]) for e in value["edges"])
    return nodes, [(str(start), str(end)) for start, end in ends]


def _from_arguebuf(value: Mapping[str, Any]) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    nodes = {}
    for name, node in value["nodes"].items():
        if "atom" in node:
            nodes[name] = {"type": STATEMENT, "text": node["atom"].get("text")}
        else:
            role = next((role for role in _ARGUEBUF_TYPES if role in node["scheme"]), None)
            kind = _ARGUEBUF_TYPES[role] if role else ""
            scheme = str(node["scheme"].get(role)).partition("_")[2].replace("_", " ").title()
            is_default = scheme in ("Default", "Unspecified", "")
            nodes[name] = {"type": kind, "text": GraphBuilder.SCHEMES.get(kind) if is_default else scheme}
    return nodes, [(edge["source"], edge["target"]) for edge in value.get("edges", {}).values()]


def _major_claim(holders: list[Mapping[str, Any]], statements: Mapping[str, Any]) -> str | None:
    """The graph names it, or its node is marked."""
    named = [str(holder[key]) for holder in holders for key in _MAJOR_CLAIM if holder.get(key)]
    if named and named[0] not in statements:
        raise InputError("the major claim is no statement of the graph", f"It is given as {named[0][:80]}.")
    marked = (name for name, node in statements.items() if any(map(node.get, _MAJOR_CLAIM)))
    return named[0] if named else next(marked, None)


def as_aif(graph: Graph) -> dict[str, Any]:
    """Titles, tags and descriptions go in fields that AIF lacks, and that other readers pass over."""
    claim = {graph.major_claim or "": True}
    more: dict[str, Mapping[str, object]]
    more = {"title": graph.titles, "tags": graph.tags, "description": graph.descriptions, "majorClaim": claim}
    return {
        "nodes": [
            {"nodeID": node, "type": kind, "text": graph.texts[node]}
            | {name: values[node] for name, values in more.items() if node in values}
            for node, kind in graph.kinds.items()
        ],
        "edges": [{"edgeID": str(n), "fromID": start, "toID": end} for n, (start, end) in enumerate(graph.edges, 1)],
        "locutions": [],
    }


def graph_record(source: Source, line: int, graph: Graph, name: object) -> Record:
    try:
        return Record(source.place(line), as_one_argument(graph, name))
    except InputError as error:
        return source.bad(line, error)


def as_one_argument(graph: Graph, name: object) -> Argument | Passage:
    item = item_from({"id": name, **_whole(graph)}, "standard")
    return replace(item, graph=graph) if isinstance(item, Passage) else item


def _whole(graph: Graph) -> dict[str, Any]:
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
    around = Surroundings(statements, listed, tuple(graph.texts[node] for node in others), graph)
    return {"premises": statements[:-1], "claim": statements[-1], "graph": around}
