"""Compare two formulas by strength, and find the renaming under which two arguments agree best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from math import perm
from typing import Literal

from arglogic.logic.language import Formula, atom, substitute_by_name
from arglogic.logic.solving import Budget, Situation, solver_for

_MOST_RENAMINGS = 40_320  # every renaming of 8 atoms


@dataclass(frozen=True)
class Difference:
    """How a formula stands to a reference."""

    only_reference: "Situation | None"
    """An assignment or a structure that makes the reference true and the formula false, if there is one."""
    only_argument: "Situation | None"
    """An assignment or a structure that makes the formula true and the reference false, if there is one."""

    @property
    def relation(self) -> Literal["equivalent", "stronger", "weaker", "incomparable"]:
        if self.only_argument is None:
            return "equivalent" if self.only_reference is None else "stronger"
        return "weaker" if self.only_reference is None else "incomparable"


def difference(formula: Formula, reference: Formula, budget: Budget) -> Difference:
    solver = solver_for((formula, reference), budget)
    cases = (solver.encode(case) for case in (~formula & reference, formula & ~reference))
    return Difference(*(solver.model() if solver.satisfiable([case]) else None for case in cases))


def faults(differences: Sequence[Difference]) -> tuple[int, ...]:
    """Less is better. The first number counts the formulas that are not equivalent to their references."""
    each = [(d.only_argument is not None) + (d.only_reference is not None) for d in differences]
    return sum(map(bool, each)), sum(each), *each


def best_renaming(
    pairs: Sequence[tuple[Formula, Formula]], names: Sequence[str], targets: Sequence[str], budget: Budget
) -> tuple[dict[str, str], bool]:
    """The one-to-one map from `names` to `targets` that brings each formula closest to its reference.

    There must be as many targets as names, or more. Ties go to the order of `targets`. The flag says
    whether the map is known to be the best, which it is not if there were too many to try.
    """

    def faults_of(order: Sequence[str]) -> tuple[int, ...]:
        renaming = {name: atom(target) for name, target in zip(names, order, strict=False)}
        return faults(
            [difference(substitute_by_name(formula, renaming), reference, budget) for formula, reference in pairs]
        )

    best, least = tuple(targets), faults_of(targets)
    exhaustive = perm(len(targets), len(names)) <= _MOST_RENAMINGS
    for order in permutations(targets, len(names)) if exhaustive else _near(targets):
        if not least[0]:
            break
        if (count := faults_of(order)) < least:
            best, least = order, count
    return dict(zip(names, best, strict=False)), exhaustive or not least[0]


def _near(targets: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The orders that are one swap away."""
    for first, second in combinations(range(min(len(targets), 100)), 2):
        order = list(targets)
        order[first], order[second] = order[second], order[first]
        yield tuple(order)
