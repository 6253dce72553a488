"""Dates as people write them."""

import re
from datetime import date

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH = "|".join(f"{month[:3].title()}(?:{month[3:]})?" for month in _MONTHS) + "|Sept"
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th)?"

DATE_PATTERN = (
    rf"(?:\b[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}\b"
    rf"|\b(?:{_DAY}\ (?:of\ )?(?:{_MONTH})\b|(?:{_MONTH})\ {_DAY}\b(?![,.:][0-9]))(?:,?\ [12][0-9]{{3}}\b)?)"
)
"""A pattern. "3/4/2026" is left out, as it is March in one country and April in another."""

USUAL_YEAR = 2026
"""For a date with no year, in a text that names none. It is no leap year."""


LEAP_YEAR = 2024


def has_year(text: str) -> bool:
    return bool(re.search("[0-9]{4}", text))


def read_date(text: str, year: int = USUAL_YEAR) -> date | None:
    """For a match of `DATE_PATTERN`, which may lack its year. None if the day does not exist."""
    numbers = list(map(int, re.findall("[0-9]+", text)))
    months = [number for number, month in enumerate(_MONTHS, 1) if month[:3] in text.lower()]
    try:
        return date(numbers[1] if numbers[1:] else year, months[0], numbers[0]) if months else date(*numbers)
    except ValueError:
        return None
