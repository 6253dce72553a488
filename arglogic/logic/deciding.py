"""Choose who answers questions about some formulas. The first-order code loads only when it is needed."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias, TypeGuard

from arglogic.logic.budget import Budget
from arglogic.logic.formula import Formula, is_first_order
from arglogic.logic.legend import with_gaps_filled
from arglogic.logic.solver import Solver
from arglogic.logic.steps import FIRST_ORDER_STEPS
from arglogic.logic.truth_table import TruthTable, solver_over

if TYPE_CHECKING:
    from arglogic.logic.first_order import Search, Structure

Decider: TypeAlias = "Solver | TruthTable | Search"
Situation: TypeAlias = "dict[str, bool] | Structure"


def solver_for(formulas: Sequence[Formula], budget: Budget) -> Decider:
    """The fastest way to decide questions about these formulas, and about no others."""
    steps = dict.fromkeys(chain.from_iterable([formula.postfix for formula in formulas]))
    if FIRST_ORDER_STEPS.isdisjoint(map(type, steps)):
        return solver_over([step for step in steps if isinstance(step, str)], budget)
    from arglogic.logic.first_order import Search

    return Search(formulas, budget)


def is_propositional(solver: Decider) -> TypeGuard[Solver | TruthTable]:
    return isinstance(solver, Solver | TruthTable)


def as_propositional(formula: Formula, budget: Budget) -> Formula:
    """The formula with an atom for each quantified part and each comparison."""
    if not is_first_order(formula):
        return with_gaps_filled(formula)
    from arglogic.logic.first_order import skeleton

    return with_gaps_filled(skeleton(formula, budget))
