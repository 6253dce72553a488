"""Choose what a word means by the words around it, and say whether two concepts are of one kind."""

from collections.abc import Sequence

from arglogic.nl.text import terms
from arglogic.retrieval.knowledge import IS_A, KnowledgeGraph, end

COMMON_SENSES = 3
_MOST_SENSES = 8
_RELATED = 2  # steps from a sense to a concept that speaks for it
_UNUSUAL, _PER_RANK = 0.5, 0.4  # the evidence that a sense needs for not being the commonest, and for each before it
_BROADEST = 2_000  # concepts under a kind, beyond which it says little of them, as "artifact" does


def likelihoods(knowledge: KnowledgeGraph, phrase: str, text: str, others: Sequence[str]) -> dict[str, float]:
    """For each sense, the words of the text that its definition has and the `others` near it, less its rarity."""
    context = set(terms(text)) - set(terms(phrase))
    found = {}
    for rank, sense in enumerate(knowledge.senses[phrase][:_MOST_SENSES]):
        around = {end(sense, path) for path in knowledge.paths(sense, _RELATED, taxonomic=False)}
        near = [other for other in others if not around.isdisjoint(knowledge.senses[other][:COMMON_SENSES])]
        evidence = context & {*terms(knowledge.definitions.get(sense, "")), *terms(" ".join(near))}
        found[sense] = len(evidence) - (_UNUSUAL + _PER_RANK * rank if rank else 0)
    return found


def kinds_of(knowledge: KnowledgeGraph, concept: str) -> set[str]:
    """The concept, and all that it is a kind of."""
    return _reached(knowledge, concept, upward=True)


def are_akin(knowledge: KnowledgeGraph, first: str, second: str) -> bool:
    """Whether both are of some kind that is not too broad."""
    shared = kinds_of(knowledge, first) & kinds_of(knowledge, second)
    return any(len(_reached(knowledge, kind, upward=False)) <= _BROADEST for kind in shared)


def _reached(knowledge: KnowledgeGraph, start: str, upward: bool) -> set[str]:
    """By IsA. It stops once there are more than `_BROADEST`."""
    found, waiting = {start}, [start]
    while waiting and len(found) <= _BROADEST:
        onward = {step.concept for step in knowledge.steps.get(waiting.pop(), ()) if step[:2] == (IS_A, upward)}
        waiting += sorted(onward - found)
        found |= onward
    return found
