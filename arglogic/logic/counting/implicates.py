"""The strongest clauses that a formula entails, and the literals that it depends on."""

from functools import lru_cache

from arglogic.logic.counting.clauses import CNF, Literal, disjunction, in_order
from arglogic.logic.counting.normal_form import as_propositional
from arglogic.logic.counting.primes import prime_clauses
from arglogic.logic.language import Atom, Formula
from arglogic.logic.solving import WORK_LIMIT, Budget, Solver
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


def dependent_literals(formula: Formula | str, *, work_limit: int = WORK_LIMIT) -> frozenset[Formula]:
    """Find each literal that, made true with all else equal, can turn a formula from false to true.

    Args:
        formula: A formula, or its text.
        work_limit: The most steps to take.

    Raises:
        LimitError: Past the work limit.

    Example:
        >>> dependent_literals("p & (q | ~q)")
        frozenset({parse('p')})
    """
    solver = Solver(Budget(work_limit=work_limit))
    formula = as_propositional(as_formula(formula), solver.budget)
    before: dict[Atom, int] = {}
    after: dict[Atom, int] = {}
    solver.add([-solver.encode(formula, before)])
    solver.add([solver.encode(formula, after)])
    unchanged = {atom: solver.fresh() for atom in before}
    for atom, switch in unchanged.items():
        solver.add([-switch, -before[atom], after[atom]])
        solver.add([-switch, before[atom], -after[atom]])
    found = []
    for atom in before:
        all_else_equal = [switch for other, switch in unchanged.items() if other != atom]
        for sign in 1, -1:
            if solver.satisfiable([*all_else_equal, -sign * before[atom], sign * after[atom]]):
                found.append(Literal(atom, sign < 0).formula)
    return frozenset(found)
