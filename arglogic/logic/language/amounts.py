"""Numbers, amounts with a unit, and dates: what each spelling is worth, and how a value is spelled."""

import re
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from arglogic.errors import InputError

MAX_DIGITS = 100

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_AMOUNT = re.compile(r"(-?[0-9]+(?:[./][0-9]+)?)(?:(%)| (.+))?")


class Amount(NamedTuple):
    value: Fraction
    """For a date, its day's number, counting from 0001-01-01 as 1."""
    unit: str = ""
    is_date: bool = False


@lru_cache(maxsize=1 << 12)
def amount_of(spelling: str) -> Amount:
    """What `17`, `15%`, `23 kg` or `2026-03-01` stands for. Raises `InputError` for any other text."""
    if _DATE.fullmatch(spelling):
        try:
            return Amount(Fraction(date.fromisoformat(spelling).toordinal()), is_date=True)
        except ValueError as error:
            raise InputError(f"the date {spelling} does not exist", f"The {error}.") from None
    if not (match := _AMOUNT.fullmatch(spelling)) or re.search("/0+$", match[1]):
        raise InputError(f"{spelling!r} is not a number")
    return Amount(Fraction(match[1]) / (100 if match[2] else 1), match[3] or "")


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
