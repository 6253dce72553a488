"""An amount that the grammar has read, as a threshold or a value of a variable."""

from fractions import Fraction
from typing import NamedTuple

from arglogic.logic.language import (
    AND,
    DATE,
    DAYS,
    MONTHS,
    Formula,
    Sort,
    Term,
    connect,
    date_text,
    is_known,
    number,
    number_text,
    unit_named,
)
from arglogic.nl.english import phrases, words
from arglogic.nl.policies.wording import NotUnderstoodError
from arglogic.nl.text import has_year, read_date

_SHORTEST_MONTH, _LONGEST_MONTH = 28, 31


class Amount(NamedTuple):
    bounds: tuple[tuple[str, Fraction], ...]
    unit: str = ""
    """A unit, "%" or "date"."""

    @property
    def is_exact(self) -> bool:
        return self.bounds[0][0] == "="

    @property
    def sort(self) -> Sort:
        return DATE if self.unit == "date" else Sort("number", "" if self.unit == "%" else self.unit)

    @property
    def is_money(self) -> bool:
        return is_money(self.unit)

    @property
    def is_time(self) -> bool:
        return unit_named(self.unit).dimension in (DAYS.dimension, MONTHS.dimension) or self.unit == "business days"

    def formula(self, name: str) -> Formula:
        return connect(AND, (Formula.compare(name, relation, self._term(value)) for relation, value in self.bounds))

    def _term(self, value: Fraction) -> Term:
        if self.unit == "date":
            return Term(date_text(value))
        if self.unit == "%" and "/" not in number_text(value):
            return Term(f"{number_text(value)}%")
        return number(value / 100) if self.unit == "%" else number(value, self.unit)


NOTHING = Amount((("=", Fraction(0)),))


def is_money(unit: str) -> bool:
    return any(base.isupper() for base, _ in unit_named(unit).dimension)


def dimension_of(sort: Sort) -> object:
    return unit_named(sort.unit).dimension if sort.is_number else sort.kind


def is_amount(phrase: object) -> bool:
    if not isinstance(phrase, phrases.Noun):
        return False
    is_one = phrase.determiner == "a" and len(phrase.words) == 1 and is_known(phrase.words[0].key)  # "a week"
    return is_one or phrase.determiner == "number"


def amount_of(noun: object) -> Amount:
    """What is counted, as in "3 bags", is its unit."""
    if not (isinstance(noun, phrases.Noun) and is_amount(noun)) or noun.modifiers or noun.words[1:]:
        raise NotUnderstoodError
    if noun.unit == "date":
        day = read_date(noun.words[0].text) if has_year(noun.words[0].text) else None
        if not day:
            raise NotUnderstoodError
        return Amount((("=", Fraction(day.toordinal())),), "date")
    unit, _, per = noun.unit.partition(" per ")
    if noun.words:
        word = noun.words[0]
        if unit or not (word.key.isalpha() and word.key.isascii() and word.key[1:]):
            raise NotUnderstoodError
        unit = word.key.upper() if word.text.isupper() and is_known(word.text) else words.UNITS.get(word.key, word.key)
    if unit in ("am", "pm") or (unit == "percent" and per):
        raise NotUnderstoodError
    unit = "%" if unit == "percent" else f"{unit} per {per.removesuffix('s')}" if per else unit
    bounds = tuple((relation.replace("==", "="), value) for relation, value in noun.bounds)
    return Amount(bounds or (("=", Fraction(1)),), unit)


def as_bounds_in(sort: Sort, amount: Amount) -> Amount:
    """What a time in months says of a variable in days, whatever their lengths, and the other way round."""
    unit = unit_named(amount.unit)
    length = amount.bounds[0][1] * unit.size
    if amount.is_exact and (unit.dimension, dimension_of(sort)) == (MONTHS.dimension, DAYS.dimension):
        return Amount(((">=", length * _SHORTEST_MONTH), ("<=", length * _LONGEST_MONTH)), "days")
    if amount.is_exact and (unit.dimension, dimension_of(sort)) == (DAYS.dimension, MONTHS.dimension):
        return Amount(
            ((">=", length // _LONGEST_MONTH * Fraction(1)), ("<", length // _SHORTEST_MONTH + Fraction(1))), "months"
        )
    return amount
