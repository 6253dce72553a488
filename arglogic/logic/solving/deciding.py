"""Choose who answers questions about some formulas. The first-order code and Z3 load only when they are needed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeGuard

from arglogic.logic.language import Atom, Formula, are_propositional, has_arithmetic, steps_of
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.solver import Solver
from arglogic.logic.solving.truth_table import TruthTable, solver_over

if TYPE_CHECKING:
    from arglogic.logic.solving.arithmetic import Z3Solver
    from arglogic.logic.solving.first_order import Search
    from arglogic.logic.solving.structure import Structure

Decider: TypeAlias = "Solver | TruthTable | Search | Z3Solver"
Situation: TypeAlias = "dict[str, bool] | Structure"


def solver_for(formulas: Sequence[Formula], budget: Budget) -> Decider:
    """The fastest way to decide questions about these formulas, and about no others."""
    steps = steps_of(formulas)
    if are_propositional(steps):
        return solver_over([step for step in steps if isinstance(step, Atom)], budget)
    if has_arithmetic(*formulas):
        from arglogic.logic.solving.arithmetic import Z3Solver

        return Z3Solver(formulas, budget)
    from arglogic.logic.solving.first_order import Search

    return Search(formulas, budget)


def is_propositional(solver: Decider) -> TypeGuard[Solver | TruthTable]:
    return isinstance(solver, Solver | TruthTable)


def is_satisfiable(formula: Formula, budget: Budget) -> bool:
    solver = solver_for([formula], budget)
    return solver.satisfiable([solver.encode(formula)])


def situation_as_data(situation: "Situation | None") -> object:
    return situation if situation is None or isinstance(situation, dict) else situation.as_dict()
