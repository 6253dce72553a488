"""Prime implicates: the strongest clauses that a formula entails."""

from functools import lru_cache

from arglogic.logic.budget import WORK_LIMIT, Budget
from arglogic.logic.clauses import CNF, Literal, disjunction, in_order, resolve
from arglogic.logic.deciding import as_propositional
from arglogic.logic.formula import Formula
from arglogic.logic.solver import Solver
from arglogic.logic.syntax import as_formula


def prime_implicates(formula: Formula | str, *, work_limit: int = WORK_LIMIT) -> tuple[Formula, ...]:
    """Find the strongest clauses that a formula entails.

    Args:
        formula: A formula, or its text.
        work_limit: The most steps to take.

    Returns:
        The clauses, shortest first. A tautology has none, and a contradiction has `false`.

    Raises:
        LimitError: Past the work limit.

    Example:
        >>> prime_implicates("(p | q) & (p | ~q)")
        (parse('p'),)
    """
    return tuple(map(disjunction, in_order(prime_cnf(as_formula(formula), work_limit))))


@lru_cache(maxsize=1 << 14)
def prime_cnf(formula: Formula, work_limit: int) -> CNF:
    """All the prime implicates, with each quantified part as an atom."""
    budget = Budget(work_limit=work_limit)
    return prime_clauses(as_propositional(formula, budget), budget)


def prime_clauses(formula: Formula, budget: Budget) -> CNF:
    """Equivalent propositional formulas, and only they, have the same set.

    The solver finds enough of them to exclude every non-model, and resolution adds the rest.
    Nothing is distributed into CNF, so the work follows the size of the answer.
    """
    solver = Solver(budget)
    truth = solver.encode(formula)
    names = {variable: name for name, variable in solver.variables.items()}
    cover = []
    while solver.satisfiable([-truth]):
        budget.spend(len(names))
        true = solver.true_variables()
        cube = _shrink(solver, truth, [variable if variable in true else -variable for variable in names])
        solver.add([truth, *(-literal for literal in cube)])
        cover.append(frozenset(Literal(names[abs(literal)], literal > 0) for literal in cube))
    return resolve(cover, budget)


def _shrink(solver: Solver, truth: int, cube: list[int]) -> list[int]:
    """A minimal part of a non-model that still rules the formula out."""
    needed: list[int] = []
    while cube:
        candidate = cube.pop()
        if solver.satisfiable([truth, *needed, *cube]):
            needed.append(candidate)
        else:
            core = solver.core()
            cube = [literal for literal in cube if literal in core]
    return needed
