"""Find a division by zero that the premises leave no way around."""

from collections.abc import Iterator, Sequence

from arglogic.errors import InputError
from arglogic.logic.language import AND, NOT, Formula, Term, operators, split, terms_of
from arglogic.logic.solving.arithmetic.z3_solver import Z3Solver
from arglogic.logic.syntax import Argument


def refuse_division_by_zero(argument: Argument, solver: Z3Solver, premises: Sequence[int]) -> None:
    """A division under a condition, as in `n > 0 -> mean = total / n`, may be guarded by that, and is left alone."""
    for position, formula in enumerate(argument.formulas):
        for term, divisor in _unguarded(formula):
            is_not_zero = solver.encode(Formula.compare(divisor, "!=", 0))
            if not solver.satisfiable([*premises, is_not_zero]) and solver.satisfiable(premises):
                place = f"premise {position + 1}" if position < len(premises) else "conclusion"
                raise InputError("division by zero", f"In {term}, the premises make {divisor} zero.", place)


def _unguarded(formula: Formula) -> list[tuple[Term, Term]]:
    facts = [part.postfix[0] for part in split(formula, AND) if part.postfix[1:] in ((), (NOT,))]
    quotients = (part for fact in facts for term in terms_of(fact) for part in _quotients(term))
    return [(term, divisor) for term in quotients for divisor in term.arguments[1:] if not divisor.is_number]


def _quotients(term: Term) -> Iterator[Term]:
    if term.name == "/":
        yield term
    for argument in term.arguments if term.name != operators.CONDITIONAL else ():
        yield from _quotients(argument)
