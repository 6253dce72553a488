"""Carry an argument over to another concept, by analogy in a knowledge graph."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.graphs import STATEMENT, Graph, one_inference
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import in_english
from arglogic.nl.text import Passage, as_graph, as_sentence
from arglogic.retrieval.forms import FormCheck, form_check
from arglogic.retrieval.knowledge import IS_A, Hop, KnowledgeGraph, end
from arglogic.retrieval.phrases import mentions, replaced
from arglogic.retrieval.senses import COMMON_SENSES, are_akin, kinds_of, likelihoods

_FARTHEST = 8  # steps from the argument's concept to one of its kind
_NEAR = 2  # steps from a concept to those that go along with it
_AKIN = 2  # that two senses are of one kind speaks for them as much as this many words of the text


class Substitution(NamedTuple):
    old: str
    new: str
    path: str
    """From the argument's concept to the query's, or else to `old`."""
    analogue: str = ""
    """In that case, the like path from the query's concept to `new`."""


@dataclass(frozen=True)
class Adaptation:
    graph: Graph
    substitutions: tuple[Substitution, ...]
    """The first is the query's concept for the argument's, and the others follow from it."""
    left_alone: tuple[str, ...] = ()
    """Words that were not replaced, each with the doubt about it."""
    form: FormCheck | None = None
    """For a deduction, whether the draft keeps its form and its verdict."""


class _Analogy(NamedTuple):
    old: str
    new: str
    ours: str
    """The sense of `old`."""
    theirs: str
    path: tuple[Hop, ...] | None
    """From the one sense to the other, if they are near."""
    rarity: int
    """How many commoner senses the two phrases have."""


def adapt(
    argument: Graph | Passage | Argument | str,
    query: str,
    knowledge: KnowledgeGraph,
    *,
    concept: str | None = None,
    method: str = "paths",
) -> Adaptation:
    """Carry an argument over to another concept, by analogy. The result is a draft, and may be false.

    Args:
        argument: A graph, a passage, English text, or an `Argument` whose atoms have meanings.
        query: The new concept, or a claim about it.
        knowledge: From `load_knowledge`.
        concept: The one to replace. The default is the nearest to the query's.
        method: `"paths"` follows any relation, and `"taxonomy"` only generalises and specialises.

    Returns:
        The new `graph`, its `substitutions`, and the words that were `left_alone` for a doubt. For a deduction, `form`
        has the status `before` and `after`, and whether form and verdict are kept, as `is_kept`.

    Raises:
        InputError: If the texts have no concept that the knowledge has, or none is near the query's and none is named.

    Example:
        >>> draft = adapt("We should ban cars.", "lorry", load_knowledge("examples/concepts.assertions"))
        >>> draft.graph.texts[draft.graph.claim]
        'We should ban lorries.'
    """
    if method not in ("paths", "taxonomy"):
        raise InputError(f"the method must be 'paths' or 'taxonomy', not {method!r}")
    if not isinstance(knowledge, KnowledgeGraph):
        raise InputError(f"expected a knowledge graph, as load_knowledge gives, not {type(knowledge).__name__}")
    graph, taxonomic = as_statements(argument), method == "taxonomy"
    statements = {node: graph.texts[node] for node in graph.of_kind(STATEMENT)}
    found = [mention for text in statements.values() for mention in mentions(text, knowledge.senses)]
    doubted = dict.fromkeys((mention.phrase, mention.doubt) for mention in found if mention.doubt)
    said = Counter(mention.phrase for mention in found if not mention.doubt)
    asked = _phrases(query, knowledge)
    if not (new := [phrase for phrase in dict.fromkeys(asked) if phrase not in said]):
        raise InputError("the query names no concept that the knowledge graph has and the argument lacks")
    if concept is None:
        # In steps: a concept is the likelier subject for being in the claim, and for coming up often.
        central = _phrases(graph.texts[graph.claim], knowledge)
        handicaps = {old: 3 * (old not in central) + 3 / times for old, times in said.items() if old not in asked}
    else:
        handicaps = {_named(concept, said, list(doubted), knowledge): 0}
    context = " ".join((*statements.values(), query))
    senses = {phrase: likelihoods(knowledge, phrase, context, [*said, *asked]) for phrase in (*handicaps, *new)}
    analogies = [_analogy(knowledge, *pair, senses, taxonomic) for pair in product(handicaps, new)]
    analogy = _nearest(analogies, handicaps) or (analogies[-1] if concept is not None else None)
    if not analogy:
        advice = "Name the one to replace, with --from or concept=."
        raise InputError(f"no concept of the argument is near '{new[0]}'", advice)

    others = [other for other in dict.fromkeys(m.phrase for m in found) if other != analogy.old and other not in asked]
    changes = [_of_subject(knowledge, analogy), *_transfers(knowledge, others, analogy, taxonomic)]
    substitutions = [change for change in changes if isinstance(change, Substitution)]
    replacements = {substitution.old: substitution.new for substitution in substitutions}
    left_alone = [f'"{phrase}" {doubt}' for phrase, doubt in doubted if phrase in replacements]
    left_alone += [change for change in changes if isinstance(change, str)]
    adapted = partial(replaced, known=knowledge.senses, replacements=replacements)
    return Adaptation(
        replace(graph, texts={**graph.texts, **{node: adapted(text) for node, text in statements.items()}}),
        tuple(substitution for substitution in substitutions if substitution.old in said),
        tuple(left_alone),
        form_check(argument, adapted),
    )


def as_statements(argument: Graph | Passage | Argument | str) -> Graph:
    """Formulas are put in English, by their meanings."""
    if not isinstance(argument, Argument):
        return as_graph(argument)
    *premises, claim = (as_sentence(in_english(formula, argument.meanings)) for formula in argument.formulas)
    return one_inference(premises, claim)


def _phrases(text: str, knowledge: KnowledgeGraph) -> list[str]:
    whole = " ".join(text.lower().split())
    found = [mention.phrase for mention in mentions(text, knowledge.senses)]
    return [whole] if not found and whole in knowledge.senses else found


def _named(concept: str, said: Mapping[str, int], doubted: Sequence[tuple[str, str]], knowledge: KnowledgeGraph) -> str:
    phrases = _phrases(concept, knowledge)
    if phrases and phrases[-1] in said:
        return phrases[-1]
    doubts = "".join(f'"{phrase}" {doubt}. ' for phrase, doubt in doubted if phrase in phrases)
    advice = f"{doubts}Its concepts are: {', '.join(said) or 'none'}."
    raise InputError(f"'{concept}' is not a concept of the argument", advice)


def _analogy(
    knowledge: KnowledgeGraph, old: str, new: str, senses: Mapping[str, Mapping[str, float]], taxonomic: bool
) -> _Analogy:
    """The likeliest senses of the two phrases. Only then is a path looked for, lest a rare sense win by being near."""

    def likelihood(pair: tuple[str, str]) -> float:
        return senses[old][pair[0]] + senses[new][pair[1]] + _AKIN * are_akin(knowledge, *pair)

    ours, theirs = max(product(senses[old], senses[new]), key=likelihood)
    if are_akin(knowledge, ours, theirs):
        paths = knowledge.paths(ours, _FARTHEST, taxonomic=True)
    else:
        paths = knowledge.paths(ours, 0 if taxonomic else _NEAR, taxonomic=False)
        paths = (path for path in paths if any(step.relation != IS_A for step in path))
    rarity = knowledge.senses[old].index(ours) + knowledge.senses[new].index(theirs)
    return _Analogy(old, new, ours, theirs, next((path for path in paths if end(ours, path) == theirs), None), rarity)


def _nearest(analogies: Sequence[_Analogy], handicaps: Mapping[str, float]) -> _Analogy | None:
    """Two of a kind make a better analogy than, say, a whole and its part."""

    def distance(analogy: _Analogy) -> tuple[bool, float]:
        path = analogy.path or ()
        return any(step.relation != IS_A for step in path), len(path) + 2 * analogy.rarity + handicaps[analogy.old]

    return min((analogy for analogy in analogies if analogy.path is not None), key=distance, default=None)


def _of_subject(knowledge: KnowledgeGraph, analogy: _Analogy) -> Substitution:
    old, new, path = analogy.old, analogy.new, analogy.path
    return Substitution(
        old, new, "as you asked, though they are not alike" if path is None else knowledge.written(old, path, new)
    )


def _transfers(
    knowledge: KnowledgeGraph, phrases: Sequence[str], analogy: _Analogy, taxonomic: bool
) -> Iterator[Substitution | str]:
    """What stands to the old concept in some way becomes what stands so to the new, unless it is as near to that.

    A string says that a phrase has no such analogue.
    """
    ours, theirs = analogy.ours, analogy.theirs
    paths = {end(ours, path): path for path in knowledge.paths(ours, _NEAR, taxonomic)}
    distances = {end(theirs, path): len(path) for path in knowledge.paths(theirs, _NEAR, taxonomic)}
    general = kinds_of(knowledge, theirs)
    for phrase in phrases:
        old = next((sense for sense in knowledge.senses[phrase][:COMMON_SENSES] if sense in paths), None)
        if old == ours:
            yield Substitution(phrase, analogy.new, f"{phrase} = {analogy.old}")
        elif old is None or old in general or distances.get(old, _FARTHEST) <= len(paths[old]):
            continue
        elif not (way := _most_akin(knowledge, old, knowledge.follow(theirs, paths[old]))):
            yield f'"{phrase}" goes with {analogy.old}, and has no near analogue for {analogy.new}'
        elif (new := knowledge.name(way[-1].concept)).lower() != phrase:
            path = knowledge.written(analogy.old, paths[old], phrase)
            yield Substitution(phrase, new, path, knowledge.written(analogy.new, way, new))


def _most_akin(knowledge: KnowledgeGraph, old: str, ways: Sequence[tuple[Hop, ...]]) -> tuple[Hop, ...] | None:
    """The way whose end shares most kinds with the old concept. None if two tie, or if it is of another kind."""
    kinds = kinds_of(knowledge, old)
    shared = {way: len(kinds & kinds_of(knowledge, way[-1].concept)) for way in ways}
    best = [way for way in ways if shared[way] == max(shared.values())]
    has_kinds = len(kinds) > 1
    if len(best) != 1 or (has_kinds and not are_akin(knowledge, old, best[0][-1].concept)):
        return None
    return best[0]
