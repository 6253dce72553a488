"""The steps that a formula is made of. A formula lists them in postfix order: operands first."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from arglogic.logic.language.atoms import Atom, Comparison, has_numbers
from arglogic.logic.language.sorts import UNDECLARED, Sort
from arglogic.logic.language.terms import Term


class Connective(IntEnum):
    """From the tightest to the loosest."""

    TRUE = 0
    FALSE = 1
    NOT = 2
    AND = 3
    XOR = 4
    OR = 5
    IMPLIES = 6
    IFF = 7


TRUE, FALSE, NOT, AND, XOR, OR, IMPLIES, IFF = Connective


class Quantifier(NamedTuple):
    """Within its operand, a term with this name is the variable. Anywhere else it is a constant."""

    universal: bool
    variable: str
    sort: Sort = UNDECLARED
    range: Term | None = None
    """Only in a formula as it was written."""


Step: TypeAlias = Atom | Comparison | Connective | Quantifier

_ARITY = (0, 0, 1, 2, 2, 2, 2, 2)


def arity(step: Step) -> int:
    return _ARITY[step] if isinstance(step, Connective) else int(isinstance(step, Quantifier))


def comparison(left: Term, relation: str, right: Term) -> tuple[Step, ...]:
    """The steps of a comparison, whose relation may also be `!=`."""
    if relation == "!=":
        return Comparison.of(left, "=", right), NOT
    return (Comparison.of(left, relation, right),)


def terms_of(step: Step) -> tuple[Term, ...]:
    """The arguments of an atom, or the sides of a comparison."""
    return step.arguments if isinstance(step, Atom | Comparison) else ()


def are_propositional(steps: Iterable[Step]) -> bool:
    """Whether there is no quantifier, comparison or arithmetic. Then `Man(socrates)` is an atom like any other."""
    for step in steps:
        if type(step) is not Connective and (not isinstance(step, Atom) or (step.arguments and has_numbers(step))):
            return False
    return True
