"""Connectives that leave out the constants. A result that is settled is `TOP` or `BOTTOM` itself."""

from collections.abc import Iterable

from arglogic.logic.language.formula import BOTTOM, TOP, Formula, connect, negate
from arglogic.logic.language.steps import AND, FALSE, IFF, IMPLIES, NOT, OR, TRUE, Connective


def denial(formula: Formula) -> Formula:
    return BOTTOM if formula is TOP else TOP if formula is BOTTOM else negate(formula)


def all_of(formulas: Iterable[Formula]) -> Formula:
    return _folded(AND, formulas, TOP, BOTTOM)


def any_of(formulas: Iterable[Formula]) -> Formula:
    return _folded(OR, formulas, BOTTOM, TOP)


def _folded(connective: Connective, formulas: Iterable[Formula], neutral: Formula, deciding: Formula) -> Formula:
    kept = []
    for formula in formulas:
        if formula is deciding:
            return deciding
        if formula is not neutral:
            kept.append(formula)
    return connect(connective, kept) if kept else neutral


def apply(connective: Connective, stack: list[Formula]) -> None:
    """Put the result in place of its operands, which are at the top of the stack."""
    if connective is TRUE or connective is FALSE:
        stack.append(TOP if connective is TRUE else BOTTOM)
    elif connective is NOT:
        stack.append(denial(stack.pop()))
    else:
        stack[-2:] = [_joined(connective, *stack[-2:])]


def _joined(connective: Connective, left: Formula, right: Formula) -> Formula:
    if connective is AND:
        return all_of((left, right))
    if connective is OR or connective is IMPLIES:
        return any_of((left if connective is OR else denial(left), right))
    same = any_of((all_of((left, right)), all_of((denial(left), denial(right)))))
    if not any(side is TOP or side is BOTTOM for side in (left, right)):
        same = left.iff(right)
    return same if connective is IFF else denial(same)
