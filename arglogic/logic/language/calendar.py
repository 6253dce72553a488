"""Add months or business days to a date. A day that the later month lacks becomes its last day."""

from datetime import date
from functools import lru_cache

# The calendar repeats after 400 years, which extends it to every day's number.
_CYCLE_DAYS, _CYCLE_MONTHS = 146_097, 4_800


def month_of(day: int) -> int:
    """Counting from January of the year 1 as 0."""
    cycles, rest = divmod(day - 1, _CYCLE_DAYS)
    found = date.fromordinal(rest + 1)
    return cycles * _CYCLE_MONTHS + 12 * (found.year - 1) + found.month - 1


def first_day(month: int) -> int:
    cycles, rest = divmod(month, _CYCLE_MONTHS)
    return cycles * _CYCLE_DAYS + date(rest // 12 + 1, rest % 12 + 1, 1).toordinal()


def add_months(day: int, months: int) -> int:
    month = month_of(day)
    return min(day + first_day(month + months) - first_day(month), first_day(month + months + 1) - 1)


@lru_cache(maxsize=256)
def days_in(months: int) -> tuple[int, int]:
    """The fewest and the most days by which adding so many months moves a date."""
    firsts = _first_days()
    cycles, rest = divmod(months, _CYCLE_MONTHS)
    # A late day that is cut back moves as far as the first of the next month does.
    moves = [later - first for first, later in zip(firsts[:_CYCLE_MONTHS], firsts[rest:], strict=False)]
    return cycles * _CYCLE_DAYS + min(moves), cycles * _CYCLE_DAYS + max(moves)


@lru_cache(maxsize=1)
def _first_days() -> list[int]:
    return [first_day(month) for month in range(2 * _CYCLE_MONTHS)]


def add_business_days(day: int, count: int) -> int:
    """They are Monday to Friday. Day 1 is a Monday."""
    if not count:
        return day
    weeks, rest = divmod(day - 1 if count > 0 else day - 2, 7)
    so_far = 5 * weeks + min(rest + 1, 5)  # the business days up to this day, or going back, before it
    weeks, rest = divmod(so_far + (count if count > 0 else count + 1) - 1, 5)
    return 7 * weeks + rest + 1
