"""What a case says, and where each fact of it comes from."""

import operator
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    DAYS,
    MOMENT,
    MONTHS,
    NOT,
    TRUTH,
    Atom,
    Comparison,
    Formula,
    Sort,
    Symbol,
    Term,
    all_of,
    amount_of,
    any_of,
    days_in,
    number,
    number_text,
    typed,
    unit_named,
    with_sorts,
)
from arglogic.logic.solving import Value
from arglogic.logic.syntax import parse
from arglogic.policies.outcomes import Cases
from arglogic.policies.rulebook import Rulebook, Variable, nearest_name

_TRUTHS = {"yes": True, "y": True, "true": True, "1": True, "no": False, "n": False, "false": False, "0": False}
_LONGEST = 200  # characters
_MOST_MONTHS = 2_400
_CALENDAR = {DAYS.dimension, MONTHS.dimension}
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!="}
_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}
_BOUND = re.compile(r"([<>!]=|[<>≤≥≠])\s*(.+)")
_BETWEEN_BOUNDS = re.compile(r"\s*(?:&|,|\band\b)\s*(?=[<>!≤≥≠])")
_ONE_NUMERAL = re.compile(r"([^0-9.]*)([0-9]{1,20})(?:\.([0-9]{1,20}))?([^0-9.]*)")
_PLAIN_DECIMAL = re.compile(r"[0-9]{1,20}\.[0-9]{0,19}[1-9]")
_POINT = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9]{2}:[0-9]{2}(?::[0-9]{2})?)?")


class Fact(NamedTuple):
    formula: Formula
    source: str
    """The value, the question with its answer, or the asker's words."""
    doubt: str = ""
    name: str = ""
    """If it is known to be just a variable's value, that variable."""
    value: Value = False
    """In the variable's unit."""

    def as_dict(self) -> dict[str, str]:
        step = self.formula.postfix[0]
        if self.name and isinstance(step, Comparison):  # this is most facts, and needs no brackets worked out
            return {"formula": f"{self.name} = {step.right.name}", "source": self.source}
        return {"formula": str(self.formula), "source": self.source}


class _Amount(NamedTuple):
    term: Term
    value: Fraction | None
    """In the variable's unit. Days have none in months, and months none in days."""


def given(rulebook: Rulebook, name: str, value: object) -> Fact:
    """A value, or bounds such as "> 2 kg & <= 5 kg". Raises `InputError` if no variable can have it."""
    variable = rulebook.variables.get(name) or rulebook.variables.get(as_name(name))
    if not variable or variable.name in rulebook.placeholders:
        names = (name for name in rulebook.variables if name not in rulebook.placeholders)
        raise InputError(f"there is no variable {name!r:.80}", nearest_name(name, names))
    name, sort, _ = variable
    text = _as_text(value, sort)
    source = f"{name}: {text}"
    if isinstance(value, (list, tuple, dict)):
        raise InputError(f"{name} has one value, and cannot be {text!r:.40}")
    if sort == TRUTH:
        if (truth := _TRUTHS.get(text.lower())) is None:
            raise InputError(f"{name} is yes or no, and cannot be {text!r:.40}")
        return Fact(Formula((Atom(name),) if truth else (Atom(name), NOT)), source, "", name, truth)
    if sort.values and (choice := _choice_named(text, sort)):
        return Fact(Formula((Comparison(Term(name), "=", Term(choice)),)), source, "", name, choice)
    if _BOUND.match(text):
        bounds = all_of(_bound(variable, part) for part in _BETWEEN_BOUNDS.split(text))
    else:
        term, amount = _amount(variable, text)
        if amount is not None:
            _check_amount(variable, amount, text)
            return Fact(Formula((Comparison(Term(name), "=", term),)), source, "", name, amount)
        bounds = all_of(_by_calendar(variable, "=", term))
    if not Cases(rulebook, [bounds], ()).allow():
        raise InputError(f"{name} is of the sort `{sort}`, and cannot be {text!r:.40}")
    return Fact(bounds, source)


def given_by_asker(rulebook: Rulebook, name: str, value: object) -> Fact:
    fact = given(rulebook, name, value)
    check_percentages(rulebook, fact.formula)
    return fact


def check_percentages(rulebook: Rulebook, formula: Formula) -> None:
    """30 and 30% are a hundred times apart, so a number must be written as the rules write those of its variable."""
    for step in formula.postfix:
        if not (isinstance(step, Comparison) and step.right.is_number):
            continue
        name, term = step.left.name, step.right
        if name in rulebook.percentages:
            if not term.name.endswith("%") and term.amount.value > 1:
                raise InputError(f"{name} is a percentage, and {term.name} has no sign", f"Write {term.name}%.")
        elif term.name.endswith("%") and any(other.amount.value > 1 for other in rulebook.numbers_for.get(name, ())):
            raise InputError(f"the rules write {name} with no percent sign", f"Write {term.name[:-1]}.")


def as_name(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text.lower()))


def _as_text(value: object, sort: Sort) -> str:
    if type(value) is str:
        return value.strip()[:_LONGEST]
    if isinstance(value, float | Decimal | Fraction):
        text = str(value)
        if _PLAIN_DECIMAL.fullmatch(text):
            return text
        if re.fullmatch(r"[-+0-9./eE]{1,40}", text):
            return number_text(Fraction(text))
    if isinstance(value, datetime):
        return value.isoformat() if sort == MOMENT else str(value.date())
    return str(value).strip()[:_LONGEST]


def _choice_named(text: str, sort: Sort) -> str | None:
    if text in sort.values:
        return text
    name = None if _BOUND.match(text) else as_name(text)
    return next((choice for choice in sort.values if as_name(choice) == name), None)


def _bound(variable: Variable, text: str) -> Formula:
    name, sort, _ = variable
    if not (found := _BOUND.fullmatch(text)):
        raise InputError(f"{name} is of the sort `{sort}`, and cannot be {text!r:.40}")
    relation = _SIGNS.get(found[1], found[1])
    if sort.values and (choice := _choice_named(found[2], sort)):
        if sort.kind != "order" and relation != "!=":
            raise InputError(f"{name} is {sort}, which has no order for '{relation}'")
        holds, limit = _RELATIONS[relation], sort.values.index(choice)
        allowed = [value for place, value in enumerate(sort.values) if holds(place, limit)]
        return any_of(Formula((Comparison(Term(name), "=", Term(value)),)) for value in allowed)
    term, amount = _amount(variable, found[2])
    if amount is None:
        return all_of(_by_calendar(variable, relation, term))
    return Formula.compare(name, relation, term)


def _by_calendar(variable: Variable, relation: str, term: Term) -> Iterator[Formula]:
    """The bounds in months that some days give, or in days that some months give, however long the months are."""
    unit = unit_named(term.amount.unit)
    amount = term.amount.value * unit.size
    is_in_months = unit.dimension == MONTHS.dimension
    if relation == "!=" or not 0 <= amount <= _MOST_MONTHS * (1 if is_in_months else 28):
        raise InputError(f"{variable.name} is in {variable.sort.unit}, and cannot be compared so with {term}")
    if is_in_months:
        low, high = days_in(int(amount))[0], days_in(ceil(amount))[1]
        can_be_low = can_be_high = amount.denominator == 1
    else:
        months = range(_MOST_MONTHS + 1)
        low = bisect_right(months, amount, key=lambda count: Fraction(days_in(count)[1])) - 1
        high = bisect_left(months, amount, key=lambda count: Fraction(days_in(count)[0]))
        can_be_low, can_be_high = days_in(low)[1] == amount, days_in(high)[0] == amount
    other = "days" if is_in_months else "months"
    if variable.sort.kind == "integer" and (not is_in_months or unit_named(variable.sort.unit).size != 1):
        # Nothing says which way a part of a unit is rounded, so the bounds allow both.
        size, other = unit_named(variable.sort.unit).size, variable.sort.unit
        low, high, can_be_low, can_be_high = floor(low / size), ceil(high / size), True, True
        relation = relation if "=" in relation else f"{relation}="
    if relation in ("=", ">", ">="):
        sign = ">=" if can_be_low and relation != ">" else ">"
        yield Formula.compare(variable.name, sign, number(Fraction(low), other))
    if relation in ("=", "<", "<="):
        sign = "<=" if can_be_high and relation != "<" else "<"
        yield Formula.compare(variable.name, sign, number(Fraction(high), other))


def _amount(variable: Variable, text: str) -> _Amount:
    name, sort, _ = variable
    if sort.values:
        raise InputError(f"{name} is {sort}, and cannot be {text!r:.40}", nearest_name(text, sort.values))
    try:
        if sort.is_point:
            return _point(re.sub(r"(?<=[0-9]) (?=[0-9]{2}:)", "T", text), sort)
        return _number(text, sort) or _parsed(text, sort)
    except InputError:
        raise InputError(f"{name} is of the sort `{sort}`, and cannot be {text!r:.40}") from None


def _point(text: str, sort: Sort) -> _Amount:
    if _POINT.fullmatch(text) and amount_of(text).point == sort:
        return _Amount(Term(text), amount_of(text).value)
    return _parsed(text, sort)


def _number(text: str, sort: Sort) -> _Amount | None:
    """The values of a column differ only in their numerals, so the grammar has to read the rest just once."""
    if not (found := _ONE_NUMERAL.fullmatch(text)):
        return None
    before, whole, decimals, after = found.groups("")
    one, size = _parsed(f"{before}1{after}", sort)
    numeral = f"{whole}.{decimals}" if decimals else whole
    term = Term(one.name.replace("1", numeral, 1))
    if size is None:
        return _Amount(term, None)
    return _Amount(term, Fraction(int(whole + decimals) * size.numerator, 10 ** len(decimals) * size.denominator))


@lru_cache(maxsize=1 << 10)
def _parsed(text: str, sort: Sort) -> _Amount:
    (step, *others) = parse(f"x = {text}").postfix
    is_bracketed = text.startswith(("(", "[", "{"))  # such as a list, or a debt in a ledger
    if others or is_bracketed or not (isinstance(step, Comparison) and step.right.is_number):
        raise InputError("no amount")
    if step.right.amount.point != (sort if sort.is_point else None):
        raise InputError("a date is no number")
    if {unit_named(step.right.amount.unit).dimension, unit_named(sort.unit).dimension} == _CALENDAR:
        return _Amount(step.right, None)
    (formula,) = typed([with_sorts(Formula((step,)), {Symbol("x", 0, False): sort})]).formulas
    return _Amount(step.right, formula.terms[1].amount.value)


def _check_amount(variable: Variable, amount: Fraction, text: str) -> None:
    name, sort, _ = variable
    if amount.numerator < 0 and is_never_negative(sort):
        raise InputError(f"{name} is in {sort.unit}, and cannot be negative")
    if sort.kind == "integer" and amount.denominator != 1:
        raise InputError(f"{name} is a whole number, and cannot be {text!r:.40}")


def is_never_negative(sort: Sort) -> bool:
    """A weight, a length or a time. A sum of money may be a debt."""
    return unit_named(sort.unit).dimension in {unit_named(unit).dimension for unit in ("kg", "m", "days", "months")}
