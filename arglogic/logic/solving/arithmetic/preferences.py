"""Steer a model to values that a person would pick: whole, not negative, and small."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from arglogic.logic.language import DATE, MINUTES_A_DAY, MOMENT, Term
from arglogic.logic.solving.smt_writer import smt_number

_USUAL_DAY = date(2026, 1, 1).toordinal()  # for dates, where the argument names none
_LAST_DAY, _DAY = date.max.toordinal(), Fraction(MINUTES_A_DAY)
_SMALL = Fraction(10)


class Wish(NamedTuple):
    term: Term
    is_met_by: Callable[[Fraction], bool]
    code: str
    """With {} for the term, as a real."""


def wishes(subjects: Sequence[Term], divisors: Sequence[Term], numbers: Sequence[Term]) -> Iterator[list[Wish]]:
    """In groups, the most important first. `numbers` are those that the argument names."""
    yield [Wish(divisor, bool, "(distinct {} 0.0)") for divisor in divisors]
    dates, moments = ([term for term in subjects if term.sort == sort] for sort in (DATE, MOMENT))
    amounts = [term for term in subjects if term.sort not in (DATE, MOMENT)]
    days = [int(number.amount.value) for number in numbers if number.sort == DATE] or [_USUAL_DAY]
    minutes = [number.amount.value for number in numbers if number.sort == MOMENT] or [_USUAL_DAY * _DAY]
    largest = max([_SMALL, *(abs(number.amount.value) for number in numbers if number.sort not in (DATE, MOMENT))])
    yield [*(_between(term, 1, _LAST_DAY) for term in dates), *(_between(t, _DAY, _LAST_DAY * _DAY) for t in moments)]
    for places in 0, 2, 1:
        yield [_with_decimals(term, places) for term in subjects if term.sort.is_dense]
        if not places:
            yield [Wish(term, lambda value: value >= 0, "(>= {} 0.0)") for term in amounts]
    for times in 1_000, 40, 2:
        yield [_between(term, -times * largest, times * largest) for term in amounts]
        yield [_between(term, min(days) - times * largest, max(days) + times * largest) for term in dates]
        yield [_between(term, min(minutes) - times * largest, max(minutes) + times * largest) for term in moments]


def _with_decimals(term: Term, places: int) -> Wish:
    return Wish(term, lambda value: (value * 10**places).denominator == 1, f"(is_int (* {10**places}.0 {{}}))")


def _between(term: Term, low: Fraction | int, high: Fraction | int) -> Wish:
    return Wish(term, lambda value: low <= value <= high, f"(<= {smt_number(low, True)} {{}} {smt_number(high, True)})")
