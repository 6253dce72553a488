"""Make typed terms and conditions into plain functions of a case's values."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from operator import add, itemgetter, mul, truediv
from typing import Any, TypeAlias

from arglogic.logic.language import Comparison, Formula, Symbol, Term, as_test, operators
from arglogic.logic.solving import OPERATORS, Value
from arglogic.policies.rulebook import Rulebook

Values: TypeAlias = Mapping[str, Value]
Function: TypeAlias = Callable[[Values], Any]
"""It raises `KeyError` if it needs a value that is not there, and `ZeroDivisionError`."""

_PAIRWISE: Mapping[str, Callable[[Fraction, Fraction], Fraction]] = {"+": add, "*": mul, "/": truediv}


def compiled_condition(formula: Formula, rulebook: Rulebook) -> Function:
    """Raises `InputError` if it is too deep."""
    steps = (rulebook.as_typed(step) if isinstance(step, Comparison) else step for step in formula.postfix)
    return compiled_term(as_test(Formula(tuple(steps))), rulebook)


def compiled_term(term: Term, rulebook: Rulebook) -> Function:
    if not term.arguments:
        return _leaf(term, rulebook)
    parts = [compiled_term(argument, rulebook) for argument in term.arguments]
    if term.name == operators.CONDITIONAL:
        test, then, otherwise = parts
        return lambda values: then(values) if test(values) else otherwise(values)
    if pairwise := _PAIRWISE.get(term.name):
        return lambda values: reduce(pairwise, [part(values) for part in parts])
    operation = OPERATORS[term.name]
    return lambda values: operation(*[part(values) for part in parts])


def _leaf(term: Term, rulebook: Rulebook) -> Function:
    if term.is_number:
        return _constant(term.amount.value)
    if term.name in operators.TRUTHS:
        return _constant(term.name == "#true")
    name = Symbol.of(term).name
    return itemgetter(name) if name in rulebook.variables and name not in term.sort.values else _constant(name)


def _constant(value: Value) -> Function:
    return lambda _: value
