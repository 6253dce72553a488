"""What a table's cells and titles say, each by itself."""

import re

from arglogic.nl.english import parse_phrase, words
from arglogic.nl.policies.thresholds import NOTHING, Amount, amount_of
from arglogic.nl.policies.wording import FEES, NotUnderstoodError, key_of

EMPTY = ("", "-", "–", "—")
_NOTHING = ("free", "no fee", "no charge", "waived")
_TRUTHS = dict.fromkeys(("yes", "allowed", "✓", "✔"), True) | dict.fromkeys(("no", "not allowed", "✗", "✘"), False)


def truth_in(cell: str) -> bool | None:
    return _TRUTHS.get(cell.lower())


def amount_in(cell: str, title: str = "") -> Amount | None:
    """ "More than 2 but under 5 years" is one amount, and its unit may be in the title."""
    if cell.lower() in _NOTHING or (cell.lower() == "none" and not set(FEES).isdisjoint(key_of(title))):
        return NOTHING
    halves = re.split(r",? (?:but|and) (?=[a-z]+ .*\d)", re.sub(r"(?<=\d) ?[–-] ?(?=\W?\d)", " to ", cell), maxsplit=1)
    try:
        amounts = [amount_of(parse_phrase(half, "Measured")[1]) for half in halves]
    except NotUnderstoodError:
        return None
    unit = amounts[-1].unit or name_and_unit(title)[1]
    bounds = tuple(bound for amount in amounts for bound in amount.bounds)
    is_a_range = [relation[0] for relation, _ in bounds] == [">", "<"]
    return Amount(bounds, unit) if amounts[0].unit in ("", unit) and (is_a_range or len(bounds) == 1) else None


def is_result(cell: str, title: str = "") -> bool:
    amount = amount_in(cell, title)
    return truth_in(cell) is not None or bool(amount and amount.is_exact)


def name_and_unit(title: str) -> tuple[str, str]:
    """For "Weight (kg)" they are "weight" and "kg", and for "Days since delivery", "time since delivery" and "days"."""
    name = title.lower()
    if (bracket := re.fullmatch(r"(.+) \((\S+)\)", name)) and bracket[2] in words.UNITS:
        return bracket[1], words.UNITS[bracket[2]].replace("percent", "%")
    if time := re.fullmatch(r"(hours|days|weeks|months|years)( (?:since|before) .+)?(?: of .+)?", name):
        return f"time{time[2]}" if time[2] else name, time[1]
    return name, "years" if name == "age" else ""
