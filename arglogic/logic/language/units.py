"""Units of measure. Two units convert only if they have one dimension, and then the factor is exact."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

CURRENCY_SIGNS = {"$": "USD", "€": "EUR", "£": "GBP"}

# By dimension, each unit's size and its spellings. A month has no fixed number of days, and a business day is no day.
# "Pound", "ton" and "gallon" are left out, since each means more than one unit.
_UNITS = {
    "kg": {
        "1/1000000": "mg milligram milligrams",
        "1/1000": "g gram grams",
        "1": "kg kgs kilo kilos kilogram kilograms",
        "1000": "tonne tonnes",
        "0.45359237": "lb lbs",
        "0.028349523125": "oz ounce ounces",
    },
    "m": {
        "1/1000": "mm millimetre millimetres millimeter millimeters",
        "1/100": "cm centimetre centimetres centimeter centimeters",
        "1": "m metre metres meter meters",
        "1000": "km kilometre kilometres kilometer kilometers",
        "0.0254": "inch inches",
        "0.3048": "ft foot feet",
        "0.9144": "yd yard yards",
        "1609.344": "mi mile miles",
    },
    "litres": {"1/1000": "ml mL millilitre millilitres", "1": "l L litre litres liter liters"},
    "days": {
        "1/86400": "sec secs second seconds",
        "1/1440": "min mins minute minutes",
        "1/24": "h hr hrs hour hours",
        "1": "day days",
        "7": "week weeks",
    },
    "months": {"1": "month months", "12": "yr yrs year years"},
    "business days": {"1": "business_day business_days working_day working_days"},
    "USD": {"1": "USD dollar dollars"},
    "EUR": {"1": "EUR euro euros"},
    "GBP": {"1": "GBP"},
}
_KNOWN = {
    spelling.replace("_", " "): (Fraction(size), base)
    for base, units in _UNITS.items()
    for size, spellings in units.items()
    for spelling in spellings.split()
}


class Unit(NamedTuple):
    name: str
    powers: tuple[tuple[str, int], ...]
    """Each simple unit in it, with its exponent. No two have one dimension."""
    size: Fraction
    """In base units."""
    dimension: tuple[tuple[str, int], ...]
    """Each base unit with its exponent. A plain number has none."""


def is_known(name: str) -> bool:
    """Three capitals are taken for the code of a currency."""
    return all(word in _KNOWN or (len(word) == 3 and word.isupper()) for word, _ in unit_named(name).powers)


@lru_cache(maxsize=1 << 10)
def unit_named(name: str) -> Unit:
    """`name` is like "kg" or "USD per day"."""
    words = re.split(" (per|times) ", name)
    powers: dict[str, int] = {}
    for link, word in zip(("times", *words[1::2]), words[::2], strict=True):
        if word not in ("", "1"):
            powers[word] = powers.get(word, 0) + (1 if link == "times" else -1)
    return _unit(powers)._replace(name=name)


def multiplied(first: Unit, second: Unit, exponent: int) -> tuple[Fraction, Unit]:
    """The unit of a product, or for the exponent -1 of a quotient, and the factor that brings a value into it."""
    powers = dict(first.powers)
    for word, power in second.powers:
        like = next((own for own in powers if _simple(own)[1] == _simple(word)[1]), word)
        powers[like] = powers.get(like, 0) + exponent * power
    unit = _unit(powers)
    return first.size * second.size**exponent / unit.size, unit


def base_unit(unit: Unit) -> Unit:
    """The unit of size 1 that has its dimension."""
    return _unit(dict(unit.dimension))


def _unit(powers: Mapping[str, int]) -> Unit:
    kept = tuple((word, power) for word, power in powers.items() if power)
    above = " times ".join(word for word, power in kept for _ in range(power))
    below = "".join(f" per {word}" for word, power in kept for _ in range(-power))
    bases: dict[str, int] = {}
    for word, power in kept:
        bases[_simple(word)[1]] = bases.get(_simple(word)[1], 0) + power
    size = prod((_simple(word)[0] ** power for word, power in kept), start=Fraction(1))
    dimension = tuple(sorted((base, power) for base, power in bases.items() if power))
    return Unit(f"{above or 1}{below}" if kept else "", kept, size, dimension)


def _simple(word: str) -> tuple[Fraction, str]:
    """Its size and its base unit. Any other word, such as "points", is a base unit, in the singular or the plural."""
    singular = word.removesuffix("s")
    return _KNOWN.get(word) or (Fraction(1), singular if singular and singular not in _KNOWN else word)


NO_UNIT, DAYS, MONTHS = unit_named(""), unit_named("days"), unit_named("months")
BUSINESS_DAYS = unit_named("business days")
