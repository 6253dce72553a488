"""Tell Z3 about months as it comes to need them.

Z3 is slow on the formula for a calendar, unless the dates are given. So adding months starts as an unknown function
with loose bounds. Wherever a model has it wrong, Z3 gets its true values for the months around.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from arglogic.logic.language import add_months, days_in, first_day, month_of
from arglogic.logic.solving.smt_writer import smt_number

_MONTHS_AROUND = 2
_MOST_PAIRS = 200
_MONTHS_A_CYCLE = 400 * 12


class MonthShift(NamedTuple):
    """One use of `add_months`. The first three are constants, which a model gives values to."""

    day: str
    months: str
    result: str
    fixed_months: int | None
    """The number of months, if it is fixed."""


def bounds(step: MonthShift, earlier: list[MonthShift]) -> Iterator[str]:
    """What holds in every month."""
    day, months, result, fixed_months = step
    moved = f"(- {result} {day})"
    if fixed_months is None:
        shortest, longest = f"(* 28 {months})", f"(* 31 {months})"
        yield f"(assert (or (<= {shortest} {moved} {longest}) (<= {longest} {moved} {shortest})))"
    else:
        least, most = map(smt_number, days_in(fixed_months))
        yield f"(assert (<= {least} {moved} {most}))"
    for pair in list(combinations([step, *earlier], 2))[: min(len(earlier), _MOST_PAIRS)]:
        for first, second in pair, pair[::-1]:
            before = f"(and (<= {first.day} {second.day}) (<= {first.months} {second.months}))"
            yield f"(assert (=> {before} (<= {first.result} {second.result})))"


def values_around(step: MonthShift, day: int, months: int) -> tuple[str, str]:
    """The facts about the months around a day, and the condition that the step lies within those."""
    facts, middle = [], month_of(day)
    for month in range(middle - _MONTHS_AROUND, middle + _MONTHS_AROUND + 1):
        first, last = first_day(month), first_day(month + 1) - 1
        start, end, low, high = map(smt_number, (first, last, add_months(first, months), add_months(last, months)))
        same_day = f"(+ {low} (- {step.day} {start}))"
        facts += [
            f"(=> (<= {start} {step.day} {end}) (= {step.result} (ite (< {same_day} {high}) {same_day} {high})))",
            f"(= (<= {step.day} {end}) (<= {step.result} {high}))",
        ]
    same_months = f"(= {step.months} {smt_number(months)})"
    start, end = smt_number(first_day(middle - _MONTHS_AROUND)), smt_number(first_day(middle + _MONTHS_AROUND + 1) - 1)
    return f"(assert (=> {same_months} (and {' '.join(facts)})))", f"(and {same_months} (<= {start} {step.day} {end}))"


def nearest_with_length(day: int, months: int, length: int) -> int:
    """The nearest first of a month from which that many months are that many days, or else the day itself.

    Some lengths occur only across a year such as 2100, which is too far to reach a few months at a time.
    """
    middle = month_of(day)
    firsts = (first_day(middle + sign * distance) for distance in range(_MONTHS_A_CYCLE // 2) for sign in (1, -1))
    return next((first for first in firsts if add_months(first, months) - first == length), day)
