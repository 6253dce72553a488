"""What is wrong with a symbolisation: each formula must say what its own in the key does."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, islice, permutations, product
from typing import NamedTuple

from arglogic.logic.diagnosis import Difference, difference
from arglogic.logic.language import Formula, Symbol, rename, symbols_of
from arglogic.logic.solving import Budget
from arglogic.logic.syntax import Argument
from arglogic.marking.alignment import MOST_ALIGNMENTS
from arglogic.marking.slips import slip
from arglogic.nl.feedback import counted, when


class Faults(NamedTuple):
    faults: list[str]
    """A sentence or two for each, and so none if the answer is right."""
    renaming: dict[Symbol, str]
    """The key's symbols that were taken for the answer's own."""
    share: Fraction
    """Of the formulas that are right."""
    slip: str
    """The first that has a name, or nothing."""


class _Attempt(NamedTuple):
    renaming: dict[Symbol, str]
    formulas: list[Formula]
    differing: list[tuple[int, int]]
    """Positions in the answer and in the key."""


def faults_of(answer: Argument, key: Argument, free: Sequence[Symbol], budget: Budget) -> Faults:
    """The `free` symbols may stand for those of the key that the answer lacks. The best such renaming counts."""
    compare = cache(lambda formula, right: difference(formula, right, budget))
    rights = key.formulas
    attempts = []
    for renaming in _renamings(answer, key, free):
        formulas = [rename(formula, renaming) for formula in answer.formulas]
        attempts.append(_Attempt(renaming, formulas, _differing(formulas, rights, compare)))
        if not attempts[-1].differing:
            break
    renaming, formulas, differing = min(attempts, key=lambda attempt: len(attempt.differing))
    faults, slips = [], []
    if len(formulas) != len(rights):
        count = f"There {'is' if len(answer.premises) == 1 else 'are'} {counted(len(answer.premises), 'premise')}"
        faults.append(f"{count}, and the key has {len(key.premises)}. Each sentence gets one formula.")
    for ours, theirs in differing:
        name = (
            f"Premise {ours + 1}" if theirs < len(key.premises) else "The conclusion" if key.premises else "The formula"
        )
        differs = compare(formulas[ours], rights[theirs])
        found = slip(formulas[ours], rights[theirs], differs, key.sources[theirs] if key.sources else "")
        slips.append(found)
        faults.append(_explained(name, found, differs, key.meanings))
    fewer, more = sorted((len(formulas), len(rights)))
    return Faults(faults, renaming, Fraction(fewer - len(differing), more), next(filter(None, slips), ""))


def _differing(
    formulas: Sequence[Formula], rights: Sequence[Formula], compare: Callable[[Formula, Formula], Difference]
) -> list[tuple[int, int]]:
    wrong, missed = [], list(range(len(rights) - 1))
    for position, formula in enumerate(formulas[:-1]):
        own = next((each for each in missed if compare(formula, rights[each]).relation == "equivalent"), None)
        if own is None:
            wrong.append(position)
        else:
            missed.remove(own)
    pairs = [*_paired(wrong, missed, formulas, rights), (len(formulas) - 1, len(rights) - 1)]
    return [
        (ours, theirs) for ours, theirs in pairs if compare(formulas[ours], rights[theirs]).relation != "equivalent"
    ]


def _renamings(answer: Argument, key: Argument, free: Sequence[Symbol]) -> Iterator[dict[Symbol, str]]:
    """First none. A word that has the initial of just one of the key's symbols stands for no other."""
    own = symbols_of(answer.formulas)
    unused = [symbol for symbol in symbols_of(key.formulas) if symbol not in own and not symbol.is_number]
    fixed: dict[Symbol, Symbol] = {}
    by_kind: defaultdict[tuple[object, ...], list[Symbol]] = defaultdict(list)
    for symbol in free:
        alike = [each for each in unused if each[1:] == symbol[1:] and _initial(each) == _initial(symbol)]
        if len(alike) == 1 and alike[0] not in fixed.values():
            fixed[symbol] = alike[0]
        else:
            by_kind[symbol[1:]].append(symbol)
    ways = []
    for kind, symbols in by_kind.items():
        targets: list[Symbol | None] = [each for each in unused if each[1:] == kind and each not in fixed.values()]
        targets += [None] * (len(symbols) - len(targets))
        orders = dict.fromkeys(islice(permutations(targets, len(symbols)), MOST_ALIGNMENTS))
        ways.append([list(zip(symbols, order, strict=True)) for order in orders])
    yield {}
    for way in islice(product(*ways), MOST_ALIGNMENTS if free else 0):
        yield {symbol: target.name for symbol, target in chain(fixed.items(), *way) if target}


def _initial(symbol: Symbol) -> str:
    return symbol.text[0].casefold()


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
