"""Merge atoms that say the same, or each other's negation, across a corpus."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from arglogic.logic.language import (
    Formula,
    Kind,
    Legend,
    Note,
    atoms_of,
    substitute_by_name,
    without_double_negation,
)
from arglogic.logic.syntax import Argument
from arglogic.nl.english import deny
from arglogic.nl.models import Encoder, Judge, LocalJudge, Pair, mutual, nearest
from arglogic.nl.text import as_sentence

THRESHOLD = 0.9
"""Stricter than a judge's default, since a wrong merge can make a fallacy valid."""

# Candidates for each atom, and the least cosine: within its own argument, and in the whole corpus.
_NEAR = 4, 0.45
_FAR = 2, 0.85


class _Literal(NamedTuple):
    """By its atom's name."""

    atom: str
    negated: bool = False

    def __invert__(self) -> "_Literal":
        return _Literal(self.atom, not self.negated)


class _Merge(NamedTuple):
    atom: str
    literal: _Literal


def merge_paraphrases(
    arguments: Sequence[Argument], judge: Judge | None = None, encoder: Encoder | None = None
) -> list[Argument]:
    """Each merge needs entailment both ways. A contradiction is not enough: red is not "not blue"."""
    judge = judge or LocalJudge(threshold=THRESHOLD)
    meanings = {name: text for argument in reversed(arguments) for name, text in argument.meanings.items()}
    # A reader's names are tenseless statements, which compare better than their wordings do.
    statements = {name: name if " " in name else meanings.get(name) for a in arguments for name in a.atoms}
    quantified = {name for argument in arguments if argument.is_first_order for name in argument.atoms}
    said = {
        name: text
        for name, text in statements.items()
        if text and name not in quantified and not text.endswith(("(past)", "(future)", "(hypothetical)"))
    }

    def pair(merge: _Merge) -> Pair:
        other = said[merge.literal.atom]
        return as_sentence(said[merge.atom]), as_sentence(deny(other) if merge.literal.negated else other)

    candidates = dict.fromkeys(_candidates(arguments, said, encoder or Encoder()))
    merges = [_Merge(later, _Literal(earlier, negated)) for earlier, later in candidates for negated in (False, True)]
    confirmed = mutual(judge, [pair(merge) for merge in merges])
    # Negations work both ways round, and mere opposites do not: one who is not tired need not be lively.
    turned = {pair(m): pair(_Merge(m.literal.atom, _Literal(m.atom, True))) for m in merges if m.literal.negated}
    also = mutual(judge, [back for there, back in turned.items() if there in confirmed])
    order = {name: position for position, name in enumerate(said)}
    parents: dict[str, _Literal] = {}
    # Statements that one sentence relates are distinct to its author. Here are each class's sentences.
    sentences: defaultdict[str, set[Formula]] = defaultdict(set)
    for argument in arguments:
        for formula in (*argument.premises, argument.conclusion):
            for name in formula.atoms:
                sentences[name].add(formula)

    def root(literal: _Literal) -> _Literal:
        while literal.atom in parents:
            parent = parents[literal.atom]
            literal = ~parent if literal.negated else parent
        return literal

    for merge in merges:
        if pair(merge) not in confirmed or pair(merge._replace(literal=~merge.literal)) in confirmed:
            continue
        if merge.literal.negated and turned[pair(merge)] not in also:
            continue
        kept, dropped = sorted((root(_Literal(merge.atom)), root(merge.literal)), key=lambda side: order[side.atom])
        joined = _Merge(dropped.atom, ~kept if dropped.negated else kept)
        # The two classes' own statements must agree too, lest a chain of near misses drift.
        distinct = kept.atom == dropped.atom or not sentences[kept.atom].isdisjoint(sentences[dropped.atom])
        if not distinct and (pair(joined) in confirmed or mutual(judge, [pair(joined)])):
            parents[joined.atom] = joined.literal
            sentences[kept.atom] |= sentences.pop(dropped.atom)
    roots = {name: root(_Literal(name)) for name in parents}
    return [_merged(argument, roots, {**said, **meanings}) for argument in arguments]


def _candidates(arguments: Sequence[Argument], said: dict[str, str], encoder: Encoder) -> Iterator[tuple[str, str]]:
    """Pairs of atoms in order of appearance. Those within one argument come first, as verdicts rest on them."""
    names = list(said)
    row = {name: position for position, name in enumerate(names)}
    vectors = encoder.encode(list(said.values()))
    groups = {tuple(row[name] for name in argument.atoms if name in row): _NEAR for argument in arguments}
    for rows, (count, least) in (*groups.items(), (tuple(row.values()), _FAR)):
        pool = vectors[list(rows)]
        for own, neighbours in zip(rows, nearest(pool, pool, count + 1), strict=True):
            for index, cosine in neighbours:
                if rows[index] != own and cosine >= least:
                    yield names[min(own, rows[index])], names[max(own, rows[index])]


def _merged(argument: Argument, roots: dict[str, _Literal], meanings: dict[str, str]) -> Argument:
    moved = {name: roots[name] for name in argument.atoms if name in roots}
    if not moved:
        return argument
    meanings = {**meanings, **argument.meanings}
    replacements = {name: ~Formula.atom(to) if negated else Formula.atom(to) for name, (to, negated) in moved.items()}
    *premises, conclusion = formulas = [
        without_double_negation(substitute_by_name(formula, replacements))
        for formula in (*argument.premises, argument.conclusion)
    ]
    notes = [
        f'"{meanings[name]}" says the same as "{deny(meanings[atom]) if negated else meanings[atom]}".'
        for name, (atom, negated) in moved.items()
    ]
    linked = not set(atoms_of(premises)).isdisjoint(atoms_of([conclusion]))
    kept = [note for note in argument.notes if not (linked and note.kind is Kind.NOT_DEDUCTIVE)]
    return replace(
        argument,
        premises=tuple(premises),
        conclusion=conclusion,
        meanings=Legend(meanings).about(formulas, with_symbols=True),
        notes=(*kept, *(Note(Kind.ASSUMED, note) for note in notes)),
    )
