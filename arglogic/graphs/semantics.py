"""Dung's semantics for a framework of attacks, as labellings (Caminada 2006)."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from arglogic.logic.solving import Budget, Solver

Semantics: TypeAlias = Literal["grounded", "complete", "preferred", "stable"]
Attackers: TypeAlias = Sequence[Sequence[int]]
"""For each argument, those that attack it."""
Labelling: TypeAlias = list[bool | None]
"""True for in, False for out, and None for undecided."""


def labellings(attackers: Attackers, semantics: Semantics, budget: Budget) -> Iterator[Labelling]:
    """Every complete labelling agrees with the grounded one where that decides, so the solver gets only the rest."""
    fixed = grounded(attackers)
    if semantics == "grounded" or None not in fixed:
        yield fixed
        return
    solver = Solver(budget)
    is_in, is_out = ({a: solver.fresh() for a, label in enumerate(fixed) if label is None} for _ in range(2))
    for argument in is_in:
        others = [other for other in attackers[argument] if other in is_in]
        solver.add([-is_in[argument], -is_out[argument]])
        solver.add([is_in[argument], *(-is_out[other] for other in others)])
        solver.add([-is_out[argument], *(is_in[other] for other in others)])
        for other in others:
            solver.add([-is_in[argument], is_out[other]])
            solver.add([-is_in[other], is_out[argument]])
        if semantics == "stable":
            solver.add([is_in[argument], is_out[argument]])
    while solver.satisfiable(()):
        while True:
            budget.spend(10 + len(attackers))
            true = solver.true_variables()
            inside, outside = ([v for v in is_in.values() if (v in true) == wanted] for wanted in (True, False))
            # A preferred labelling is grown until no larger one is left, and then all within it are ruled out.
            solver.add(outside if semantics == "preferred" else [*outside, *(-variable for variable in inside)])
            if semantics != "preferred" or not solver.satisfiable(inside):
                break
        found = list(fixed)
        for argument in is_in:
            found[argument] = True if is_in[argument] in true else False if is_out[argument] in true else None
        yield found


def grounded(attackers: Attackers) -> Labelling:
    """In time linear in the attacks."""
    targets: list[list[int]] = [[] for _ in attackers]
    for argument, others in enumerate(attackers):
        for other in others:
            targets[other].append(argument)
    standing = list(map(len, attackers))
    labels: Labelling = [None] * len(attackers)
    accepted = [argument for argument, count in enumerate(standing) if not count]
    for argument in accepted:
        labels[argument] = True
        for defeated in targets[argument]:
            if labels[defeated] is None:
                labels[defeated] = False
                for defended in targets[defeated]:
                    standing[defended] -= 1
                    if not standing[defended]:
                        accepted.append(defended)
    return labels
