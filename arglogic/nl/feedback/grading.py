"""Whether a symbolisation is right: each premise must say what its own in the key does, and so must the conclusion."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from arglogic.logic.diagnosis import Difference, difference
from arglogic.logic.language import Atom, Formula, Symbol, Term, rename, substitute_by_name, symbols_of
from arglogic.logic.solving import Budget
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback.alignment import MOST_ALIGNMENTS, alignments
from arglogic.nl.feedback.situations import when
from arglogic.nl.feedback.slips import slip
from arglogic.nl.feedback.wording import counted


class _Attempt(NamedTuple):
    formulas: list[Formula]
    """The answer's premises and conclusion, in the key's symbols."""
    wrong: list[int]
    missed: list[int]
    """Positions in the answer and in the key that have no equivalent in the other."""


def feedback(answer: Argument, key: Argument, by_meaning: Mapping[str, Formula], budget: Budget) -> list[str]:
    """A sentence or two for each fault, and so nothing if the answer is right."""
    compare = cache(lambda formula, right: difference(formula, right, budget))
    rights = [*key.premises, key.conclusion]

    def attempt(formulas: list[Formula]) -> _Attempt:
        wrong, missed = [], list(range(len(key.premises)))
        for position, formula in enumerate(formulas[:-1]):
            own = next((p for p in missed if compare(formula, rights[p]).relation == "equivalent"), None)
            if own is None:
                wrong.append(position)
            else:
                missed.remove(own)
        return _Attempt(formulas, wrong, missed)

    best: list[str] | None = None
    for formulas in _renamings(answer, key, by_meaning):
        _, wrong, missed = attempt(formulas)
        pairs = [*_paired(wrong, missed, formulas, rights), (len(formulas) - 1, len(rights) - 1)]
        differing = [(p, q) for p, q in pairs if compare(formulas[p], rights[q]).relation != "equivalent"]
        if best is None or len(differing) + (len(wrong) != len(missed)) < len(best):
            best = []
            if len(wrong) != len(missed):
                count = (
                    f"There {'is' if len(answer.premises) == 1 else 'are'} {counted(len(answer.premises), 'premise')}"
                )
                best.append(f"{count}, and the key has {len(key.premises)}. Each sentence gets one formula.")
            for p, q in differing:
                name = (
                    f"Premise {p + 1}" if q < len(key.premises) else "The conclusion" if key.premises else "The formula"
                )
                found = slip(formulas[p], rights[q], key.sources[q] if key.sources else "")
                best.append(_explained(name, found, compare(formulas[p], rights[q]), key.meanings))
        if not best:
            break
    return best or []


def _renamings(answer: Argument, key: Argument, by_meaning: Mapping[str, Formula]) -> Iterator[list[Formula]]:
    """A letter that the key uses keeps its meaning. The answer's own letters may stand for any of the others."""
    formulas = [*answer.premises, answer.conclusion]
    if by_meaning:
        yield [substitute_by_name(formula, by_meaning) for formula in formulas]
        return
    ours, theirs = symbols_of(formulas), [symbol for symbol in symbols_of(key.formulas) if not symbol.is_number]
    own = [symbol for symbol in ours if symbol not in theirs and not symbol.is_number]
    wanted = {symbol: _counterpart(symbol, ours, theirs, key) for symbol in own}
    fixed = {symbol: name for symbol, name in wanted.items() if name and list(wanted.values()).count(name) == 1}
    candidates = islice(alignments(answer, key), MOST_ALIGNMENTS)
    fitting = (names for names in candidates if all(names.get(symbol) == name for symbol, name in fixed.items()))
    for names in chain(fitting, [fixed]):
        yield [rename(formula, names) for formula in formulas]


def _counterpart(symbol: Symbol, ours: list[Symbol], theirs: list[Symbol], key: Argument) -> str | None:
    """The name that a symbol must have, if it is not free to stand for just any of the key's."""
    if any(Atom.named(name).predicate == symbol.name for name in key.meanings):
        return symbol.name  # the key gives it a meaning, though in another question
    initial = Term(symbol.name).text[0].casefold()
    alike = [s for s in theirs if s not in ours and s[1:] == symbol[1:] and Term(s.name).text[0].casefold() == initial]
    if len(alike) == 1:
        return alike[0].name  # `rain` and `r` are the key's `R`
    return symbol.name if len(ours) == 1 < len(symbol.name) else None  # a lone word such as "idk" is no letter


def _paired(
    wrong: list[int], missed: list[int], formulas: Sequence[Formula], rights: Sequence[Formula]
) -> Iterator[tuple[int, int]]:
    """Each wrong premise with the one of the key that it has most in common with."""
    left = list(missed)
    for position in wrong[: len(missed)]:
        own = set(formulas[position].atoms)
        left.remove(closest := min(left, key=lambda p: len(own.symmetric_difference(rights[p].atoms))))
        yield position, closest


def _explained(name: str, found: str, differs: Difference, meanings: Mapping[str, str]) -> str:
    says = {"stronger": "says too much", "weaker": "says too little"}.get(differs.relation, "says something else")
    if differs.only_argument is not None:
        situation = f"Yours is true and the sentence false {when(differs.only_argument, meanings)}"
    else:
        situation = f"The sentence is true and yours false {when(differs.only_reference or {}, meanings)}"
    return " ".join(filter(None, (f"{name} {says}.", found, situation)))
