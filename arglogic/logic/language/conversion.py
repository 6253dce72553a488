"""Check the sorts and units of formulas, and convert the units away.

In the result every term and every quantifier has a sort, and no number has a unit. Each symbol's value is in the unit
that the signature gives it. A date is its day's number, and `ADD_MONTHS` is the one operator that needs a calendar.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language.amounts import number_text
from arglogic.logic.language.atoms import Atom, Comparison
from arglogic.logic.language.formula import Formula
from arglogic.logic.language.inference import Inference, Slot
from arglogic.logic.language.signatures import Signature
from arglogic.logic.language.sorts import DATE, INTEGER, RATIONAL, THING, Sort
from arglogic.logic.language.steps import Quantifier, Step
from arglogic.logic.language.symbols import Symbol
from arglogic.logic.language.terms import ASKED, Term
from arglogic.logic.language.units import DAYS, MONTHS, NO_UNIT, Unit, multiplied, unit_named
from arglogic.logic.language.variables import binders

MAX_FACTORS = 20
MAX_MONTH_STEPS = 20
ADD_MONTHS = "+months"

_NO_SYMBOLS = Signature()


class SortError(InputError):
    """`position` says which of the formulas is at fault."""

    position = 0


class Typed(NamedTuple):
    signature: Signature
    formulas: list[Formula]


class _Value(NamedTuple):
    source: Term
    term: Term
    sort: Sort
    """A date, a thing, a choice, or a number with its unit."""
    is_bare: bool = False
    """A number that takes the unit of what it is compared with."""
    is_stated: bool = True
    """Its unit is declared or written, and is not just one that it is compared with somewhere."""
    constant: Fraction | None = None
    factors: int = 1

    @property
    def unit(self) -> Unit:
        return unit_named(self.sort.unit)


def typed(formulas: Sequence[Formula], given: Signature = _NO_SYMBOLS, numerals_are_numbers: bool = False) -> Typed:
    """A numeral that only stands as an argument is a thing, unless `numerals_are_numbers`. Raises `SortError`."""
    inference = Inference(formulas, given, numerals_are_numbers)
    converter = _Converter(inference)
    converted = []
    for position, formula in enumerate(formulas):
        try:
            converted.append(converter.formula(formula, position))
        except SortError as error:
            error.position = position
            raise
    converter.check_bare_numbers()
    return Typed(inference.signature, converted)


def literal(value: Fraction) -> Term:
    """A number of a typed formula. It may be spelled as a fraction."""
    return Term(number_text(value), (), INTEGER if value.denominator == 1 else RATIONAL)


def is_whole(term: Term) -> bool:
    return term.sort in (INTEGER, DATE)


def _operation(operator: str, operands: Sequence[Term]) -> Term:
    stays_whole = operator != "/" and all(map(is_whole, operands))
    return Term(operator, tuple(operands), INTEGER if stays_whole else RATIONAL)


def _scaled(term: Term, factor: Fraction) -> Term:
    if factor == 1:
        return term
    return literal(term.amount.value * factor) if term.is_number else _operation("*", (literal(factor), term))


class _Converter:
    def __init__(self, inference: Inference) -> None:
        self._sorts, self._choices = inference.sorts, inference.values
        self._variables: Mapping[str, Slot] = {}
        self._position = 0
        self._units: dict[str, Unit] = {}
        self._doubtful: list[tuple[int, Term, _Value]] = []
        """Bare numbers that took a unit which is not stated."""

    def formula(self, formula: Formula, position: int) -> Formula:
        self._position = position
        steps: list[Step] = []
        for place, (step, bound) in enumerate(zip(formula.postfix, binders(formula.postfix), strict=True)):
            self._variables = {name: (position, at) for name, at in bound.items()}
            if isinstance(step, Quantifier):
                steps.append(step._replace(sort=self._sort_of((position, place))._replace(unit="")))
            elif isinstance(step, Atom):
                steps.append(Atom(step.predicate, self._arguments(step)))
            else:
                steps.append(self._comparison(step) if isinstance(step, Comparison) else step)
        return Formula(tuple(steps))

    def check_bare_numbers(self) -> None:
        for position, bare, other in self._doubtful:
            for unit in self._units.values():
                if unit.dimension == other.unit.dimension and unit.size != other.unit.size:
                    advice = f"Beside {other.source}, {bare} could be in {other.unit.name} or in {unit.name}."
                    error = SortError("a number needs its unit", advice)
                    error.position = position
                    raise error

    def _sort_of(self, slot: Slot) -> Sort:
        return self._sorts.get(slot, THING)

    def _comparison(self, step: Comparison) -> Comparison:
        left = self._value(step.left)
        if step.right == ASKED:  # it is told the sort and the unit of the answer
            return Comparison(left.term, "=", ASKED._replace(sort=left.sort))
        first, second = self._alike([left, self._value(step.right)])
        if step.relation != "=" and not first.sort.is_ordered:
            raise SortError("a clash of sorts", f"{_described(first)}, which has no order for '{step.relation}'.")
        return Comparison(first.term, step.relation, second.term)

    def _arguments(self, applied: Atom | Term) -> tuple[Term, ...]:
        found = []
        for place, term in enumerate(applied.arguments):
            sort = self._sort_of((Symbol.of(applied), place))
            if sort == THING and term.is_number and term.amount[1:] == ("", False):
                found.append(Term(number_text(term.amount.value), (), THING))
                continue
            wanted = _Value(Term(f"argument {place + 1} of {applied[0]}"), term, sort, is_stated=False)
            _, value = self._alike([wanted, self._value(term)])
            found.append(self._whole(value).term if sort == DATE else value.term)
        return tuple(found)

    def _value(self, term: Term) -> _Value:
        if term.is_operation:
            operands = [self._value(argument) for argument in term.arguments]
            for operand in operands:
                if not (operand.sort.is_number or (operand.sort == DATE and term.name in ("+", "-", "min", "max"))):
                    raise SortError("a clash of sorts", f"{_described(operand)}, so {term} cannot be calculated.")
            convert = {"+": self._sum, "-": self._sum, "*": self._product, "/": self._product}
            return convert.get(term.name, self._either)(term, operands)
        if term == ASKED:
            raise SortError("a question mark is out of place", "To ask for a value, write: fee = ?")
        if term.is_number:
            value, unit, is_date = term.amount
            if is_date:
                return _Value(term, Term(term.name, (), DATE), DATE)
            return _Value(term, literal(value), self._noted(Sort("number", unit)), not unit, constant=value)
        return self._symbol(term)

    def _symbol(self, term: Term) -> _Value:
        is_variable = not term.arguments and term.name in self._variables
        if term.name in self._choices and not (term.arguments or is_variable):
            return _Value(term, term, term.sort)
        sort = self._sort_of(self._variables[term.name] if is_variable else (Symbol.of(term), -1))
        if sort.values and not (term.sort.kind or term.arguments or is_variable):
            raise SortError("a value is not among its choices", f"{term} is not {sort}, and has no declaration.")
        plain = Term(term.name, self._arguments(term), sort._replace(unit=""))
        return _Value(term, plain, self._noted(sort), is_stated=bool(term.sort.kind))

    def _noted(self, sort: Sort) -> Sort:
        if sort.unit:
            self._units[sort.unit] = unit_named(sort.unit)
        return sort

    def _alike(self, values: Sequence[_Value]) -> list[_Value]:
        """The values in one sort and unit: that of the first which has its own."""
        first = next((value for value in values if value.sort.kind and not value.is_bare), values[0])
        found = []
        for value in values:
            if not value.sort.kind and value.source.name in first.sort.values:  # several choices have this value
                found.append(value._replace(term=value.term._replace(sort=first.sort), sort=first.sort))
            elif value.sort.is_number and first.sort.is_number:
                found.append(self._in_unit_of(first, value))
            elif value.sort == first.sort and value.sort.kind:
                found.append(value)
            else:
                raise SortError("a clash of sorts", f"{_described(first)}, and {_described(value)}.")
        return found

    def _in_unit_of(self, first: _Value, value: _Value) -> _Value:
        if value.is_bare:
            is_share = value.constant is not None and any(part.name.endswith("%") for part in value.source.walk())
            if first.sort.unit and is_share:
                advice = f"For a share of it, write {value.source} * {first.source}."
                raise SortError("a clash of units", f"{_described(first)}. {advice}")
            if first.sort.unit and not first.is_stated and value.constant != 0:
                self._doubtful.append((self._position, value.source, first))
            return value._replace(sort=first.sort, is_bare=first.is_bare, is_stated=first.is_stated)
        if value.sort.unit == first.sort.unit:
            return value
        if value.unit.dimension != first.unit.dimension:
            raise SortError(
                "a clash of units", f"{_described(first)}, and {_described(value)}. {_advice(first, value)}"
            )
        factor = value.unit.size / first.unit.size
        constant = None if value.constant is None else value.constant * factor
        return _Value(
            value.source, _scaled(value.term, factor), first.sort, False, factor == 1, constant, value.factors
        )

    def _combined(self, source: Term, operator: str, values: Sequence[_Value], constant: Fraction | None) -> _Value:
        """`values` are alike."""
        term = _operation(operator, [value.term for value in values])
        is_stated = all(value.is_stated for value in values)
        return _Value(source, term, values[0].sort, values[0].is_bare, is_stated, constant, _most_factors(values))

    def _either(self, term: Term, operands: list[_Value]) -> _Value:
        operands = self._alike(operands)
        constants = _constants(operands)
        pick = {"min": min, "max": max}.get(term.name, lambda values: abs(values[0]))
        return self._combined(term, term.name, operands, pick(constants) if constants else None)

    def _sum(self, term: Term, operands: list[_Value]) -> _Value:
        if any(operand.sort == DATE for operand in operands):
            return self._with_dates(term, operands)
        operands = self._alike(operands)
        constant = None
        if constants := _constants(operands):
            first, *others = constants
            constant = sum(constants, Fraction()) if term.name == "+" else first - sum(others) if others else -first
        return self._combined(term, term.name, operands, constant)

    def _with_dates(self, term: Term, operands: list[_Value]) -> _Value:
        """From left to right, as adding a month and then a day is not adding a day and then a month."""
        dates = [operand.sort == DATE for operand in operands]
        if sum(dates) > (1 if term.name == "+" else 2) or (term.name == "-" and not (dates[0] and dates[1:])):
            raise SortError("a clash of sorts", f"{term} is neither a date nor the time between two.")
        if term.name == "+":
            operands.insert(0, operands.pop(dates.index(True)))
        summands, is_date, months = [operands[0].term], True, 0
        in_days = _Value(Term("a step in the calendar"), term, Sort("number", DAYS.name))
        for operand in operands[1:]:
            if is_date and operand.sort.is_number and operand.unit.dimension == MONTHS.dimension:
                if (months := months + 1) > MAX_MONTH_STEPS:
                    raise SortError(f"months are added more often than the limit of {MAX_MONTH_STEPS} times")
                so_far = _operation(term.name, summands) if summands[1:] else summands[0]
                count = _scaled(operand.term, operand.unit.size * (1 if term.name == "+" else -1))
                start, steps = self._whole(operands[0]._replace(term=so_far)), self._whole(operand._replace(term=count))
                summands = [Term(ADD_MONTHS, (start.term, steps.term), INTEGER)]
            elif operand.sort == DATE:
                summands.append(operand.term)
                is_date = False
            else:
                days = self._in_unit_of(in_days, operand._replace(is_bare=not operand.sort.unit))
                summands.append(self._whole_days(days) if is_date and not any(dates[1:]) else days.term)
        result = _operation(term.name, summands) if summands[1:] else summands[0]
        return _Value(term, result, DATE if is_date else self._noted(in_days.sort), factors=_most_factors(operands))

    def _whole_days(self, days: _Value) -> Term:
        """A date has no time of day. A symbol in days or weeks is let through, as nothing shows it to be a fraction."""
        if days.constant is not None:
            return self._whole(days._replace(term=literal(days.constant))).term
        divides = any(part.name == "/" or (part.is_number and not is_whole(part)) for part in days.term.walk())
        return self._whole(days).term if divides else days.term

    def _whole(self, value: _Value) -> _Value:
        if not is_whole(value.term):
            advice = "Use whole days or months, and declare a symbol for them, as in `term: integer months`."
            raise SortError("a step in the calendar may not be whole", f"{value.source} may be a fraction. {advice}")
        return value

    def _product(self, term: Term, operands: list[_Value]) -> _Value:
        if (factors := sum(operand.factors for operand in operands)) > MAX_FACTORS:
            raise SortError(f"a product has more factors than the limit of {MAX_FACTORS}")
        exponents = [1, *[1 if term.name == "*" else -1] * (len(operands) - 1)]
        unit, scale = NO_UNIT, Fraction(1)
        for exponent, operand in zip(exponents, operands, strict=True):
            if exponent < 0 and operand.constant == 0:
                raise SortError("division by zero", f"It is in {term}.")
            if operand.sort.unit:
                factor, unit = multiplied(unit, operand.unit, exponent)
                scale *= factor
        constant = None
        if constants := _constants(operands):
            constant = prod(
                (value**exponent for value, exponent in zip(constants, exponents, strict=True)), start=scale
            )
        is_bare = not any(operand.sort.unit for operand in operands) and any(operand.is_bare for operand in operands)
        is_stated = all(operand.is_stated for operand in operands if operand.sort.unit)
        result = _scaled(_operation(term.name, [operand.term for operand in operands]), scale)
        return _Value(term, result, self._noted(Sort("number", unit.name)), is_bare, is_stated, constant, factors)


def _constants(values: Sequence[_Value]) -> list[Fraction]:
    """Empty unless each is a constant."""
    constants = [value.constant for value in values if value.constant is not None]
    return constants if len(constants) == len(values) else []


def _most_factors(values: Sequence[_Value]) -> int:
    return max(value.factors for value in values)


def _described(value: _Value) -> str:
    sort = value.sort
    if sort.is_number:
        return f"{value.source} is in {sort.unit}" if sort.unit else f"{value.source} is a plain number"
    kind = f"a {sort.kind}" if sort.kind else "a value of several choices"
    return f"{value.source} is {sort if sort.values else kind}"


def _advice(first: _Value, second: _Value) -> str:
    if {first.unit.dimension, second.unit.dimension} == {DAYS.dimension, MONTHS.dimension}:
        return "A month has no fixed number of days. Add it to a date, as in `end <= start + 1 month`."
    if "*" in (first.source.name, second.source.name):
        return "A rate needs its unit, as in `5 USD per day`."
    return "No exact factor converts one to the other."
