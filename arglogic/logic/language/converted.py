"""A term whose units have been converted away, with what is known of its value."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language.amounts import number_text
from arglogic.logic.language.sorts import DATE, INTEGER, RATIONAL, Sort
from arglogic.logic.language.terms import Term
from arglogic.logic.language.units import Unit, unit_named


class SortError(InputError):
    """`position` says which of the formulas is at fault."""

    position = 0


class Converted(NamedTuple):
    source: Term
    term: Term
    sort: Sort
    """A point in time, a thing, a choice, or a number with its unit."""
    is_bare: bool = False
    """A number that takes the unit of what it is compared with."""
    is_stated: bool = True
    """Its unit is declared or written, and is not just one that it is compared with somewhere."""
    constant: Fraction | None = None
    factors: int = 1

    @property
    def unit(self) -> Unit:
        return unit_named(self.sort.unit)


def literal(value: Fraction) -> Term:
    """A number of a typed formula. It may be spelled as a fraction."""
    return Term(number_text(value), (), INTEGER if value.denominator == 1 else RATIONAL)


def is_whole(term: Term) -> bool:
    return term.sort in (INTEGER, DATE)


def operation(operator: str, operands: Sequence[Term]) -> Term:
    stays_whole = operator != "/" and all(map(is_whole, operands))
    return Term(operator, tuple(operands), INTEGER if stays_whole else RATIONAL)


def times(term: Term, factor: Fraction) -> Term:
    if factor == 1:
        return term
    return literal(term.amount.value * factor) if term.is_number else operation("*", (literal(factor), term))


def most_factors(values: Sequence[Converted]) -> int:
    return max(value.factors for value in values)


def described(value: Converted) -> str:
    sort = value.sort
    if sort.is_number:
        return f"{value.source} is in {sort.unit}" if sort.unit else f"{value.source} is a plain number"
    kind = f"a {sort.kind}{' of day' if sort.kind == 'time' else ''}" if sort.kind else "a value of several choices"
    return f"{value.source} is {sort if sort.values else kind}"
