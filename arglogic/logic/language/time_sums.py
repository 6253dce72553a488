"""Convert a sum that has a date, a moment or a time of day in it."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from arglogic.logic.language.amounts import MINUTES_A_DAY
from arglogic.logic.language.converted import (
    Converted,
    SortError,
    described,
    is_whole,
    literal,
    most_factors,
    operation,
    times,
)
from arglogic.logic.language.formula import Formula, inner_terms
from arglogic.logic.language.inference import duration_for
from arglogic.logic.language.notes import Kind, Note
from arglogic.logic.language.operators import ADD_BUSINESS_DAYS, ADD_MONTHS, TIME_OF_DAY
from arglogic.logic.language.sorts import DATE, INTEGER, TIME
from arglogic.logic.language.terms import Term
from arglogic.logic.language.units import BUSINESS_DAYS, MONTHS

NO_LOCAL_DAY = (
    "months and business days cannot be added to a moment with an offset from UTC",
    "They go by the local calendar. Give the local times, with no offsets.",
)
"""An error's cause and advice."""
NO_HOLIDAYS = Note(Kind.ASSUMED, "Business days are Monday to Friday, with no holidays.")
MAX_CALENDAR_STEPS = 20
_MOST_FOR_A_MOMENT = 3  # each such step writes the moment three times
_BY_CALENDAR = {MONTHS.dimension: ADD_MONTHS, BUSINESS_DAYS.dimension: ADD_BUSINESS_DAYS}


def time_sum(
    term: Term, operands: list[Converted], in_unit_of: Callable[[Converted, Converted], Converted]
) -> Converted:
    """From left to right, as adding a month and then a day is not adding a day and then a month."""
    start, *others = _with_point_first(term, operands)
    point = start.sort
    is_difference = any(operand.sort.is_point for operand in others)
    duration = Converted(
        Term("a step in the calendar" if point == DATE else "a step in time"), term, duration_for(point)
    )
    summands, is_point, steps_left = [start.term], True, MAX_CALENDAR_STEPS if point == DATE else _MOST_FOR_A_MOMENT
    for operand in others:
        if operand.sort.is_point:
            summands.append(operand.term)
            is_point = False
        elif is_point and point != TIME and operand.unit.dimension in _BY_CALENDAR:
            if (steps_left := steps_left - 1) < 0:
                limit = MAX_CALENDAR_STEPS if point == DATE else _MOST_FOR_A_MOMENT
                raise SortError(f"months or business days are added more often than the limit of {limit} times")
            summands = [_by_calendar(start._replace(term=_total(term.name, summands)), term.name, operand)]
        elif point != DATE and not operand.sort.unit:
            raise SortError("a number needs its unit", f"In {term}, {operand.source} could be in minutes or in hours.")
        else:
            step = in_unit_of(duration, operand._replace(is_bare=not operand.sort.unit))
            summands.append(_whole_days(step) if point == DATE and not is_difference else step.term)
    total = _total(term.name, summands)
    if is_difference:
        return Converted(term, total, duration.sort, is_stated=point == DATE, factors=most_factors(operands))
    return Converted(
        term, Term(TIME_OF_DAY, (total,), TIME) if point == TIME else total, point, factors=most_factors(operands)
    )


def _with_point_first(term: Term, operands: list[Converted]) -> list[Converted]:
    points = [operand for operand in operands if operand.sort.is_point]
    if points[0].sort != points[-1].sort:
        raise SortError("a clash of sorts", f"{described(points[0])}, and {described(points[-1])}.")
    is_subtracted = term.name == "-" and (operands[0] is not points[0] or len(operands) == 1)
    if len(points) > (1 if term.name == "+" else 2) or is_subtracted:
        raise SortError("a clash of sorts", f"{term} is neither a {points[0].sort} nor the time between two.")
    return [points[0], *(operand for operand in operands if operand is not points[0])]


def _total(sign: str, summands: list[Term]) -> Term:
    return operation(sign, summands) if summands[1:] else summands[0]


def _by_calendar(start: Converted, sign: str, step: Converted) -> Term:
    """A moment keeps its time of day."""
    count = whole(step._replace(term=times(step.term, step.unit.size * (1 if sign == "+" else -1))))
    operator = _BY_CALENDAR[step.unit.dimension]
    if start.sort == DATE:
        return Term(operator, (whole(start), count), INTEGER)
    day = Term("#floor", (times(start.term, Fraction(1, MINUTES_A_DAY)),), INTEGER)
    days_moved = operation("-", (Term(operator, (day, count), INTEGER), day))
    return operation("+", (start.term, times(days_moved, Fraction(MINUTES_A_DAY))))


def _whole_days(days: Converted) -> Term:
    """A date has no time of day. A symbol in days or weeks is let through, as nothing shows it to be a fraction."""
    if days.constant is not None:
        return whole(days._replace(term=literal(days.constant)))
    divides = any(part.name == "/" or (part.is_number and not is_whole(part)) for part in days.term.walk())
    return whole(days) if divides else days.term


def whole(value: Converted) -> Term:
    if not is_whole(value.term):
        advice = "Use whole days or months, and declare a symbol for them, as in `term: integer months`."
        raise SortError("a step in the calendar may not be whole", f"{value.source} may be a fraction. {advice}")
    return value.term


def has_business_days(typed: Iterable[Formula]) -> bool:
    return any(term.name == ADD_BUSINESS_DAYS for formula in typed for term in inner_terms(formula))


def moves_a_moment(typed: Iterable[Formula]) -> bool:
    """By months or business days."""
    steps = (term for formula in typed for term in inner_terms(formula) if term.name in _BY_CALENDAR.values())
    return any(step.arguments[0].name == "#floor" for step in steps)
