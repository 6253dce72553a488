"""Decide whether one side of a calculation is as the text says it is to the next.

People are loose with units and percentages, as in "2 hours × 60 = 120 minutes" and "0.25 × 100 = 25%". So a
calculation is false only if it is false in each way of reading it, and is left unchecked if no way fits its units.
Units are ignored only where a number in it converts them, as 60 and 100 do there.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations
from math import isqrt
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    CURRENCY_SIGNS,
    DAYS,
    MONTHS,
    Formula,
    Term,
    Unit,
    add_months,
    date_text,
    number,
    number_text,
    typed,
    unit_named,
)
from arglogic.nl.calculations.expressions import Expression, Operation
from arglogic.nl.calculations.tokens import Number, is_unit

_MOST_DIGITS = 90
_ROOT_SCALE = 10**20
_CENTS = ("cent", "cents", "pence")
_TIMES = (DAYS.dimension, MONTHS.dimension)
_ROUGHLY = Fraction(5, 100)
_OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}


class Link(NamedTuple):
    """Two sides and the relation between them."""

    span: tuple[int, int]
    holds: bool
    formula: Formula
    """In plain numbers. It allows for any rounding."""
    left: str
    """The value of each side."""
    right: str


class _Value(NamedTuple):
    value: Fraction
    term: Term


def judged(
    left: Expression, relation: str, right: Expression, span: tuple[int, int], says_it_rounds: bool = False
) -> Link | None:
    """None if it cannot be checked. No side may have a letter."""
    if _adds_unlike(left) or _adds_unlike(right) or _changes_currency(left, right):
        return None
    left, right = _with_shares_of_amounts(left), _with_shares_of_amounts(right)
    try:
        links = [_compared(*sides, relation, right, span, says_it_rounds) for sides in _readings(left, right)]
        if (link := next((link for link in links if link.holds), None)) is None and _can_be_false(left, right):
            link = links[0]
        if link:
            typed([link.formula])  # to check the limits of size
    except (ArithmeticError, ValueError, InputError):
        return None
    return link


def _readings(left: Expression, right: Expression) -> Iterator[tuple[_Value, _Value]]:
    numbers = [*_numbers(left), *_numbers(right)]
    currency = next(iter(_currencies(numbers)), "")

    def unit_of(number: Number) -> Unit:
        if currency and number.unit in _CENTS:
            return unit_named(currency)._replace(size=Fraction(1, 100))
        return unit_named(number.unit)

    units = {unit_of(each)[2:] for each in numbers if is_unit(each.unit) or (currency and each.unit in _CENTS)}
    must_convert = len(units) > 1 and len({dimension for _, dimension in units}) == 1
    must_convert = must_convert and not _converts_by_itself(left, right, [size for size, _ in units])
    must_convert = must_convert or bool(units and any(map(_is_date, numbers)))
    if not must_convert:
        yield _value(left, _as_written), _value(right, _as_written)
    if units:
        last = unit_of(numbers[-1])

        def converted(each: Number) -> Fraction:
            own = unit_of(each)
            return each.value * own.size / (last.size if own.dimension == last.dimension else 1)

        yield _value(left, converted), _value(right, converted)
    if isinstance(left, Operation) and any(each.unit == "%" for each in numbers):
        if _may_drop_the_percent_sign(left, right):
            yield _value(left, _without_percent), _value(right, _without_percent)
            yield _value(left, _as_written), _value(right, _without_percent)
        yield _value(_on_top(left), _as_written), _value(right, _as_written)


def _may_drop_the_percent_sign(left: Expression, right: Expression) -> bool:
    """It may in "0.25 × 100 = 25%" and "20% + 5% = 25", and not in "3/4 = 0.75%" or "20% of 5 = 100"."""
    given = list(_numbers(left))
    if any(number.value == 100 and not number.unit for number in given) or all(n.unit == "%" for n in given):
        return True
    gives_a_percentage = any(number.unit == "%" for number in _numbers(right))
    return gives_a_percentage and (any(n.unit == "%" for n in given) or abs(_value(left, _as_written).value) > 1)


def _currencies(numbers: Iterable[Number]) -> list[str]:
    codes = {_dimension(code): code for code in CURRENCY_SIGNS.values()}
    return [codes[_dimension(number.unit)] for number in numbers if _dimension(number.unit) in codes]


def _changes_currency(left: Expression, right: Expression) -> bool:
    """With no number that could be the rate of exchange."""
    numbers = [*_numbers(left), *_numbers(right)]
    currencies = _currencies(numbers)
    return len(currencies) == len(numbers) and len(set(currencies)) > 1


def _converts_by_itself(left: Expression, right: Expression, sizes: list[Fraction]) -> bool:
    """Whether a number with no such unit may stand for the ratio of two units that have these sizes."""
    numbers = [*_numbers(left), *_numbers(right)]
    factors = [each.value for each in numbers if not (is_unit(each.unit) or each.unit in _CENTS)]
    ratios = {one / other for one in sizes for other in sizes if one != other}
    if not ratios.isdisjoint([*factors, *(one * other for one, other in combinations(factors, 2))]):
        return True
    # In "8 hours × 5 days = 40 hours", the hours are those of each day. So is the 8 in "3 days × 8 = 24 hours".
    products = [part for part in _operations(left) if part.operator in "*/"]
    if _has_a_unit(right) and any(all(map(_has_a_unit, part.operands)) for part in products):
        return True
    first, last = (unit_named(next((n.unit for n in _numbers(side) if is_unit(n.unit)), "")) for side in (left, right))
    if not (products and factors and first.dimension == last.dimension in _TIMES and min(factors) <= max(ratios)):
        return False
    is_in_seconds = min(first.size, last.size) == unit_named("seconds").size
    return not is_in_seconds and (first.size > last.size) == any(part.operator == "*" for part in products)


def _has_a_unit(expression: Expression) -> bool:
    return any(is_unit(number.unit) for number in _numbers(expression))


def _operations(expression: Expression) -> Iterator[Operation]:
    if isinstance(expression, Operation):
        yield expression
        for operand in expression.operands:
            yield from _operations(operand)


def _adds_unlike(expression: Expression) -> bool:
    """As "$5 + €5" does. No number says how they convert."""
    for operation in _operations(expression):
        terms = [part for part in operation.operands if isinstance(part, Number) and is_unit(part.unit)]
        if operation.operator in "+-" and len({_dimension(term.unit) for term in terms}) > 1:
            return True
    return False


def _on_top(expression: Expression) -> Expression:
    """In "$100 - 20% - 10%", each percentage is of what comes before it."""
    match expression:
        case Operation("+" | "-" as sign, (whole, Number(unit="%") as share)):
            return Operation("*", (_on_top(whole), Operation(sign, (Number(Fraction(1)), share))))
    return expression


def _with_shares_of_amounts(expression: Expression) -> Expression:
    """Beside an amount with a unit, a percentage is never a plain number: "$80 - 25%" is not $79.75."""
    if not isinstance(expression, Operation):
        return expression
    operands = tuple(_with_shares_of_amounts(operand) for operand in expression.operands)
    operation = Operation(expression.operator, operands)
    if _has_a_unit(operands[0]) and not _has_a_ratio(operands[0]):
        return _on_top(operation)
    return operation


def _has_a_ratio(expression: Expression) -> bool:
    """As "$20 / $80" does, where the units cancel."""
    return any(part.operator == "/" and all(map(_has_a_unit, part.operands)) for part in _operations(expression))


def _as_written(each: Number) -> Fraction:
    return each.value


def _without_percent(each: Number) -> Fraction:
    return each.value * 100 if each.unit == "%" else each.value


def _can_be_false(left: Expression, right: Expression) -> bool:
    """Not if a conversion that is not known may be meant, as in "3 boxes = 36 eggs" or "2 boxes + 3 eggs = 27"."""
    units = [[each.unit for each in _numbers(side) if each.unit] for side in (left, right)]
    currency = next(iter(_currencies([*_numbers(left), *_numbers(right)])), "cents")
    ours, theirs = ([_dimension(currency if unit in _CENTS else unit) for unit in side] for side in units)
    if isinstance(left, Number) and isinstance(right, Number):
        return ours == theirs or {*ours, *theirs} == {_dimension("%")}
    kinds = set(ours) - {_dimension("%")}
    if isinstance(left, Operation) and left.operator in "+-" and len(kinds) > 1:
        return all(isinstance(part, Operation) for part in left.operands) or _dimension("date") in kinds
    is_in_days = kinds == {_dimension("date")}
    return len(kinds) != 1 or not theirs or ours[1:] != [] or theirs[-1] in (*kinds, _dimension("%")) or is_in_days


def _dimension(unit: str) -> object:
    return unit_named(unit).dimension


def _numbers(expression: Expression) -> Iterator[Number]:
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from _numbers(operand)
    elif isinstance(expression, Number):
        yield expression


def _value(expression: Expression, read: Callable[[Number], Fraction]) -> _Value:
    if isinstance(expression, Number):
        return _literal(read(expression))
    assert isinstance(expression, Operation)
    sign, parts = expression
    first, *others = (_value(part, read) for part in parts)
    if sign == "root":
        return _literal(Fraction(isqrt(int(first.value * _ROOT_SCALE**2)), _ROOT_SCALE))
    if not others:
        return _literal(-first.value) if first.term.is_number else _Value(-first.value, Term("-", (first.term,)))
    (second,) = others
    if sign == "^":
        if second.value.denominator > 1 or abs(second.value) * len(str(first.value)) > 2 * _MOST_DIGITS:
            raise OverflowError
        return _literal(first.value ** int(second.value))
    if isinstance(step := parts[1], Number) and _dimension(step.unit) == _dimension("months") and _is_date(parts[0]):
        months = int(step.value * unit_named(step.unit).size)
        return _literal(Fraction(add_months(int(first.value), months if sign == "+" else -months)))
    found = _OPERATIONS[sign](first.value, second.value)
    if len(str(found)) > 2 * _MOST_DIGITS:
        raise OverflowError
    earlier = first.term.arguments if first.term.name == sign and first.term.arguments[1:] else (first.term,)
    return _Value(found, Term(sign, (*earlier, second.term)))


def _is_date(expression: Expression) -> bool:
    return isinstance(expression, Number) and expression.unit == "date"


def _literal(value: Fraction) -> _Value:
    return _Value(value, number(value))


def _compared(
    left: _Value, right: _Value, relation: str, written: Expression, span: tuple[int, int], says_it_rounds: bool
) -> Link:
    shown = written.operands[0] if isinstance(written, Operation) and not written.operands[1:] else written
    texts = [_text(side.value, shown, right.value) for side in (left, right)]
    if relation in _RELATIONS:
        holds = _RELATIONS[relation](left.value, right.value)
        return Link(span, holds, Formula.compare(left.term, relation, right.term), *texts)
    allowed = _ROUGHLY * abs(right.value) if relation == "≈" else Fraction(0)
    if isinstance(shown, Number) and (says_it_rounds or relation == "≈" or shown.goes_on or _has_two_digits(shown)):
        step = shown.step * abs(right.value / shown.value) if shown.value else shown.step
        allowed = max(allowed, step if shown.goes_on else step / 2)
    if 0 < abs(left.value - right.value) <= allowed:
        distance = Term("abs", (Term("-", (left.term, right.term)),))
        return Link(span, True, Formula.compare(distance, "<=", allowed), *texts)
    return Link(span, left.value == right.value, Formula.compare(left.term, "=", right.term), *texts)


def _has_two_digits(number: Number) -> bool:
    """Significant ones. With fewer, a wrong result would pass for a rounded one."""
    return abs(number.value) >= 10 * number.step


def _text(value: Fraction, shown: Expression, result: Fraction) -> str:
    """A value in the form in which the text gives its result."""
    if _is_date(shown):
        return date_text(value)
    if isinstance(shown, Number) and shown.unit == "%" and abs(result) == shown.value:
        return f"{_text(100 * value, '', result)}%"
    exact = number_text(value)
    return exact if "/" not in exact and len(exact.partition(".")[2]) < 7 else f"about {number_text(round(value, 4))}"
