"""What a page shows of one argument."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from arglogic.graphs import STATEMENT, Acceptance, Graph, acceptance
from arglogic.logic.solving import Verdict
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import clip, explain, in_english, line_in_english, reasons
from arglogic.proofs import Proof, diagram

_FAULTS = {
    "invalid": "the conclusion does not follow",
    "redundant": "a premise that is not needed",
    "inconsistent": "a contradiction",
}
_MOST_NODES = 1_000


@lru_cache(maxsize=1)  # the inferences of one graph come one after another
def _acceptance(graph: Graph) -> Acceptance:
    return replace(acceptance(graph), in_words=True)


def statements(argument: Argument) -> list[list[str]]:
    """The premises and then the conclusion. Each has its main wording, and maybe a note on it."""
    rows = []
    for position, formula in enumerate((*argument.premises, argument.conclusion)):
        reading = in_english(formula, argument.meanings) if argument.meanings else ""
        row = [argument.sources[position], reading or str(formula)] if argument.sources else [str(formula), reading]
        rows.append([clip(text) for text in row if text])
    return rows


def verdict_card(verdict: Verdict) -> dict[str, Any]:
    argument, explanation = verdict.argument, explain(verdict)
    words = (
        in_english(repair, argument.meanings) if argument.meanings else str(repair) for repair in explanation.repairs
    )
    return {
        **argument_card(argument),
        "status": str(verdict.status),
        "form": explanation.form,
        "fault": explanation.form if verdict.status == "invalid" and explanation.form else _FAULTS.get(verdict.status),
        "reasons": list(reasons(verdict, explanation)),
        "repairs": list(map(clip, words)),
    }


def standing_card(graph: Graph, claim: str) -> dict[str, Any]:
    """A debate's graph is no deduction. What counts is whether its claim survives, so no reading is in doubt."""
    node = next(node for node in (graph.claim, *graph.of_kind(STATEMENT)) if graph.texts[node] == claim)
    found = _acceptance(graph)
    reason = f"The claim is {found.standings[node]}: {found.reason(node)}."
    return {
        "status": found.standings[node],
        "claim": clip(claim),
        "reasons": [reason],
        "caveats": (),
        "assumptions": (),
    }


def graph_card(graph: Graph) -> dict[str, Any] | None:
    """Nodes are known by their positions. There is none for a graph that is too large to draw."""
    if len(graph.kinds) > _MOST_NODES:
        return None
    found, number = _acceptance(graph), {node: position for position, node in enumerate(graph.kinds)}
    return {
        "kinds": list(graph.kinds.values()),
        "texts": [clip(graph.texts[node]) for node in number],
        "titles": [graph.titles.get(node, "") for node in number],
        "ids": [clip(node) if graph.texts[node] != node and node not in graph.titles else "" for node in number],
        "edges": [[number[start], number[end]] for start, end in graph.edges],
        "claim": number[graph.claim],
        "standings": [found.standings[node] for node in number],
        "reasons": [found.reason(node) if kind == STATEMENT else "" for node, kind in graph.kinds.items()],
    }


def proof_rows(proof: Proof) -> list[list[str]]:
    """Each row of its diagram, and that row in English if the atoms have meanings."""
    return [
        [margin + text, clip(line_in_english(formula, proof.meanings)) if formula and proof.meanings else ""]
        for margin, text, formula in diagram(proof)
    ]


def argument_card(argument: Argument) -> dict[str, Any]:
    *premises, conclusion = statements(argument)
    return {
        "premises": premises,
        "conclusion": [conclusion],
        "english": bool(argument.sources),
        "caveats": argument.caveats,
        "assumptions": argument.assumptions,
    }
