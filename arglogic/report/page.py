"""One self-contained page for a corpus."""

from collections.abc import Sequence
from dataclasses import is_dataclass
from fractions import Fraction
from importlib.resources import files
from typing import Any

import numpy as np

from arglogic.errors import LimitError
from arglogic.formats.graphs.aif import Surroundings
from arglogic.graphs import Graph
from arglogic.kernel.measure import Measure, Overlap
from arglogic.kernel.pca import principal_components
from arglogic.kernel.similarity import fit_corpus
from arglogic.logic.solving import verify
from arglogic.logic.syntax import Argument, parse
from arglogic.nl.feedback import big, clip, in_english, stopped
from arglogic.nl.text import Passage
from arglogic.progress import report
from arglogic.proofs import prove
from arglogic.report import layout
from arglogic.report.cards import argument_card, graph_card, proof_rows, standing_card, verdict_card
from arglogic.report.rendering import render

_EXAMPLES = 3
_SCRIPTS = "dom", "proof", "state", "search", "summary", "maps", "debate", "detail", "list", "address"
_MOST_WITH_PROOFS = 500  # arguments; proofs would double the size of a larger page
_PROOF_LIMIT = 300_000


def page(
    items: Sequence[Argument | Passage],
    measure: Measure,
    sigma: Fraction,
    *,
    title: str,
    unit: str,
    timeout: float | None,
) -> str:
    """`unit` names what the measure counts in conclusions."""
    corpus = fit_corpus(items, measure)
    premises, conclusions = corpus.terms()
    kept = layout.kept_pairs(premises, conclusions, float(sigma))
    groups = layout.equivalence_groups(premises, conclusions)
    similarities = float(sigma) * premises + (1 - float(sigma)) * conclusions
    likes = layout.like_groups(similarities)
    components = principal_components(similarities, 100)
    flat, spread = layout.positions(components.coordinates)

    sides = measure.sides(items) if hasattr(measure, "sides") else [None] * len(items)
    cards = []
    graphs: dict[Graph, int] = {}
    for position, item in enumerate(items):
        around = item.labels.get("graph")
        if not isinstance(item, Argument):
            card = _decomposed(item, *corpus.compare(position, position))
        elif isinstance(around, Surroundings) and around.whole and around.statements:
            card = argument_card(item) | standing_card(around.whole, around.statements[-1])
        else:
            card = _judged(item, timeout, len(items) <= _MOST_WITH_PROOFS)
        place = {"id": item.id, "group": groups[position], "at": [*flat[position].tolist(), *spread[position].tolist()]}
        place |= {"like": likes[position]} if position in likes else {}
        if graph := getattr(item.labels.get("graph"), "whole", None):
            place["graph"] = graphs.setdefault(graph, len(graphs))
        cards.append(
            {name: value for name, value in {**card, **_labels(item, sides[position])}.items() if value} | place
        )
        report("Explaining", position + 1, len(items))

    examples: dict[str, int] = {}
    pairs = []
    for a, b in kept:
        meanings = {**getattr(items[b], "meanings", {}), **getattr(items[a], "meanings", {})}
        terms = (_term(overlap, meanings, examples) for overlap in corpus.compare(a, b))
        pairs.append([a, b, *terms])
        report("Tracing", len(pairs), len(kept))

    data = {
        "sigma": float(sigma),
        "unit": unit,
        "negativeShare": components.negative_share,
        "mostWithProofs": _MOST_WITH_PROOFS,
        "nearest": layout.most_neighbours(len(items)),
        "arguments": cards,
        "graphs": list(map(graph_card, graphs)),
        "pairs": pairs,
        "examples": list(examples),
    }
    assets = files(__package__) / "templates"
    script = "\n".join((assets / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    return render("page.html", title=title, data=data, script=script)


def _judged(argument: Argument, timeout: float | None, with_proof: bool) -> dict[str, Any]:
    try:
        verdict = verify(argument, timeout=timeout)
    except LimitError as error:
        return argument_card(argument) | {"status": "undecided", "reasons": list(stopped(error))}
    card = verdict_card(verdict)
    if verdict.entailed and not with_proof:
        card["noProof"] = True
    elif verdict.entailed:
        try:
            proof = prove(argument, timeout=timeout, work_limit=_PROOF_LIMIT)
            card |= {"proof": proof_rows(proof), "proofNotes": proof.notes}
        except LimitError as error:
            card["proofNotes"] = [f"None is shown: {error.cause}."]
    return card


def _decomposed(passage: Passage, premises: Overlap, conclusion: Overlap) -> dict[str, Any]:
    return {
        "text": str(passage),
        "premises": [[clause] for clause in premises.left],
        "conclusion": [
            [text, "inferred"] if p in conclusion.inferred[0] else [text] for p, text in enumerate(conclusion.left)
        ],
    }


def _labels(item: Argument | Passage, side: str | None) -> dict[str, Any]:
    """The columns to colour by."""
    labels = {"inferred side": side, "topic": getattr(item, "topic", None), **item.labels}
    shown = (name for name, value in labels.items() if value not in (None, "") and not is_dataclass(value))
    return {"labels": {name: clip(str(labels[name])) for name in shown}}


def _term(overlap: Overlap, meanings: dict[str, str], examples: dict[str, int]) -> list[Any]:
    """Value, shared, total, matches, examples and links: as a list without its empty end, since there are many."""
    words = (in_english(parse(text), meanings) if meanings else text for text in overlap.examples[:_EXAMPLES])
    sides = {
        text: f"{letter}{p + 1}"
        for letter, side in (("B", overlap.right), ("A", overlap.left))
        for p, text in enumerate(side)
    }
    term = [
        float(np.round(float(overlap.jaccard), 6)),
        *(_count(count, mark, overlap.exact) for count, mark in ((overlap.shared, "≥ "), (overlap.total, "≤ "))),
        [[match.left, match.right] for match in overlap.matches],
        [examples.setdefault(clip(text), len(examples)) for text in words],
        [
            [
                sides[link.premise],
                sides.get(link.hypothesis, f"“{clip(link.hypothesis)}”"),
                round(link.probability, 2),
                link.reason,
            ]
            for link in overlap.links
        ],
    ]
    while term[-1] == []:
        term.pop()
    return term


def _count(count: int, bound: str, exact: bool) -> int | str:
    return count if exact and count < 10**15 else ("" if exact else bound) + big(count)
