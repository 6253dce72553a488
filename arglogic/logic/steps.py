"""The steps that a formula is made of. A formula lists them in postfix order: operands first."""

from enum import IntEnum
from typing import NamedTuple, TypeAlias

from arglogic.logic.terms import Term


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


class Comparison(NamedTuple):
    """An identity, or a term against a number. `a != b` is the negation of `a = b`."""

    left: Term
    relation: str
    """One of `=`, `<`, `<=`, `>` and `>=`."""
    right: Term
    """Where just one side is a number, this is the one."""


Step: TypeAlias = str | Connective | Quantifier | Comparison
"""A string is an atom's name, such as `p`, `it rains` or `Loves(x, ann)`."""

FIRST_ORDER_STEPS = frozenset({Quantifier, Comparison})

_ARITY = (0, 0, 1, 2, 2, 2, 2, 2)
_MIRRORED = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def arity(step: Step) -> int:
    return _ARITY[step] if isinstance(step, Connective) else int(isinstance(step, Quantifier))


def comparison(left: Term, relation: str, right: Term) -> tuple[Step, ...]:
    """The steps of a comparison. Raises `ValueError` if the logic has no such comparison."""
    if relation == "!=":
        return *comparison(left, "=", right), NOT
    if relation not in _MIRRORED:
        raise ValueError(f"the relation must be one of =, !=, <, <=, > and >=, not {relation!r}")
    if left.is_number and not right.is_number:
        left, relation, right = right, _MIRRORED[relation], left
    if relation != "=" and not right.is_number:
        raise ValueError(f"'{relation}' needs a number on one side")
    return (Comparison(left, relation, right),)


def terms_of(step: Step) -> tuple[Term, ...]:
    """The arguments of an atom, or the sides of a comparison."""
    if isinstance(step, str):
        return Term.of_atom(step).arguments
    return (step.left, step.right) if isinstance(step, Comparison) else ()
