"""Numbers, amounts with a unit, dates and times: what each spelling is worth, and how a value is spelled."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language.sorts import DATE, IN_UTC, MOMENT, TIME, Sort

MAX_DIGITS = 100

MINUTES_A_DAY = 1_440

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_MOMENT = re.compile(rf"{_DATE.pattern}T[0-9:.]+(?:Z|[+-][0-9:]+)?")
_TIME = re.compile(r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?")
_AMOUNT = re.compile(r"(-?[0-9]+(?:[./][0-9]+)?)(?:(%)| (.+))?")


class Amount(NamedTuple):
    value: Fraction
    """For a date, its day's number, counting from 0001-01-01 as 1. A moment and a time of day are in minutes."""
    unit: str = ""
    point: Sort | None = None
    """The sort of a date, a moment or a time of day."""

    @property
    def is_date(self) -> bool:
        return self.point == DATE


@lru_cache(maxsize=1 << 12)
def amount_of(spelling: str) -> Amount:
    """What `17`, `15%`, `23 kg`, `2026-03-01` or `14:30` stands for. Raises `InputError` for any other text."""
    for pattern, sort in (_DATE, DATE), (_MOMENT, MOMENT), (_TIME, TIME):
        if pattern.fullmatch(spelling):
            try:
                return Amount(_point(spelling, sort), point=sort)
            except ValueError as error:
                raise InputError(f"the {sort} {spelling} does not exist", f"The {error}.") from None
    if not (match := _AMOUNT.fullmatch(spelling)) or re.search("/0+$", match[1]):
        raise InputError(f"{spelling!r} is not a number")
    return Amount(Fraction(match[1]) / (100 if match[2] else 1), match[3] or "")


def _point(spelling: str, sort: Sort) -> Fraction:
    if sort == DATE:
        return Fraction(date.fromisoformat(spelling).toordinal())
    if sort == TIME:
        moment = datetime.combine(date.min, time(*map(int, spelling.split(":"))))  # type: ignore[arg-type]
    else:
        moment = datetime.fromisoformat(spelling)
    since = moment.replace(tzinfo=None) - datetime.min - (moment.utcoffset() or timedelta())
    return Fraction(since // timedelta(microseconds=1), 60_000_000) + (MINUTES_A_DAY if sort == MOMENT else 0)


def has_offset(spelling: str) -> bool:
    """For a moment."""
    return bool(re.search("[Z+-]", spelling.partition("T")[2]))


def check_digits(spelling: str) -> None:
    if sum(map(str.isdigit, spelling)) > MAX_DIGITS:
        raise InputError(f"a number is longer than the limit of {MAX_DIGITS} digits")


def number_text(value: Fraction) -> str:
    """A decimal where one is exact, and otherwise a fraction such as 1/3. Equal values are written alike."""
    if value.denominator == 1:
        return str(value.numerator)
    places = value.denominator.bit_length()
    scaled = abs(value) * 10**places
    if scaled.denominator != 1:
        return str(value)
    whole, rest = divmod(scaled.numerator, 10**places)
    sign = "-" if value < 0 else ""
    return f"{sign}{whole}.{rest:0{places}}".rstrip("0")


def date_text(day: Fraction) -> str:
    """Raises `ValueError` for what is no whole day of the years 1 to 9999."""
    if day.denominator != 1 or not 1 <= day <= date.max.toordinal():
        raise ValueError(f"day {day} is not in the calendar")
    return date.fromordinal(day.numerator).isoformat()


def point_text(value: Fraction, sort: Sort) -> str:
    """Raises `ValueError` for what is not in the calendar, or is between two microseconds."""
    if sort == DATE:
        return date_text(value)
    day, minutes = divmod(value, MINUTES_A_DAY)
    microseconds = minutes * 60_000_000
    if microseconds.denominator > 1:
        raise ValueError("no clock shows this time")
    clock = (datetime.min + timedelta(microseconds=int(microseconds))).time()
    text = clock.isoformat("minutes" if minutes.denominator == 1 else "auto")
    return text if sort == TIME else f"{date_text(Fraction(day))}T{text}{'Z' if sort == IN_UTC else ''}"


def count_as_data(count: int) -> int | str:
    """For JSON. It is a string where a reader's floats would round it."""
    return count if count < 2**53 else str(Decimal(count))
