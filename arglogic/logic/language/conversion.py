"""Check the sorts and units of formulas, and convert the units away.

In the result every term and every quantifier has a sort, and no number has a unit. Each symbol's value is in the unit
that the signature gives it. A date is its day's number, and a moment or a time of day is in minutes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from arglogic.logic.language.amounts import has_offset, number_text
from arglogic.logic.language.atoms import Atom, Comparison
from arglogic.logic.language.conditions import as_test, formula_of
from arglogic.logic.language.converted import (
    Converted,
    SortError,
    described,
    literal,
    most_factors,
    operation,
    times,
)
from arglogic.logic.language.formula import Formula
from arglogic.logic.language.inference import Inference, Slot
from arglogic.logic.language.operators import CONDITIONAL, RELATIONS, ROUNDINGS, TESTS, TIME_OF_DAY
from arglogic.logic.language.signatures import Signature
from arglogic.logic.language.sorts import DATE, IN_UTC, INTEGER, MOMENT, THING, TIME, TRUTH, Sort
from arglogic.logic.language.steps import Quantifier, Step
from arglogic.logic.language.symbols import Symbol
from arglogic.logic.language.terms import ASKED, Term
from arglogic.logic.language.time_sums import NO_LOCAL_DAY, moves_a_moment, time_sum, whole
from arglogic.logic.language.units import DAYS, MONTHS, NO_UNIT, Unit, multiplied, unit_named
from arglogic.logic.language.variables import binders

MAX_FACTORS = 20

_NO_SYMBOLS = Signature()


class Typed(NamedTuple):
    signature: Signature
    formulas: list[Formula]


def typed(formulas: Sequence[Formula], given: Signature = _NO_SYMBOLS, numerals_are_numbers: bool = False) -> Typed:
    """A numeral that only stands as an argument is a thing, unless `numerals_are_numbers`. Raises `SortError`."""
    inference = Inference(formulas, given, numerals_are_numbers)
    converter = _Converter(inference, given.has_offsets or None)
    converted = []
    for position, formula in enumerate(formulas):
        try:
            converted.append(converter.formula(formula, position))
        except SortError as error:
            error.position = position
            raise
    converter.check_bare_numbers()
    if converter.has_offsets and moves_a_moment(converted):
        raise SortError(*NO_LOCAL_DAY)
    return Typed(replace(inference.signature, has_offsets=bool(converter.has_offsets)), converted)


class _Converter:
    def __init__(self, inference: Inference, has_offsets: bool | None) -> None:
        self.has_offsets = has_offsets
        """None until there is a moment."""
        self._sorts, self._choices = inference.sorts, inference.values
        self._variables: Mapping[str, Slot] = {}
        self._position = 0
        self._units: dict[str, Unit] = {}
        self._doubtful: list[tuple[int, Term, Converted]] = []
        """Bare numbers that took a unit which is not stated."""

    def formula(self, formula: Formula, position: int) -> Formula:
        self._position = position
        steps: list[Step] = []
        for place, (step, bound) in enumerate(zip(formula.postfix, binders(formula.postfix), strict=True)):
            self._variables = {name: (position, at) for name, at in bound.items()}
            if isinstance(step, Quantifier):
                steps.append(step._replace(sort=self._sort_of((position, place))._replace(unit="")))
            else:
                steps.append(self._step(step))
        return Formula(tuple(steps))

    def _step(self, step: Step) -> Step:
        if isinstance(step, Atom):
            return Atom(step.predicate, self._arguments(step))
        return self._comparison(step) if isinstance(step, Comparison) else step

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
            return Comparison(
                left.term, "=", ASKED._replace(sort=IN_UTC if left.sort == MOMENT and self.has_offsets else left.sort)
            )
        first, second = self._alike([left, self._value(step.right)])
        if step.relation != "=" and not first.sort.is_ordered:
            raise SortError("a clash of sorts", f"{described(first)}, which has no order for '{step.relation}'.")
        return Comparison(first.term, step.relation, second.term)

    def _arguments(self, applied: Atom | Term) -> tuple[Term, ...]:
        found = []
        for place, term in enumerate(applied.arguments):
            sort = self._sort_of((Symbol.of(applied), place))
            if sort == THING and term.is_number and term.amount[1:] == ("", None):
                found.append(Term(number_text(term.amount.value), (), THING))
                continue
            wanted = Converted(Term(f"argument {place + 1} of {applied[0]}"), term, sort, is_stated=False)
            _, value = self._alike([wanted, self._value(term)])
            found.append(whole(value) if sort == DATE else value.term)
        return tuple(found)

    def _value(self, term: Term) -> Converted:
        if term.name == CONDITIONAL:
            return self._conditional(term)
        if term.is_operation:
            operands = [self._value(argument) for argument in term.arguments]
            for operand in operands:
                if not (operand.sort.is_number or (operand.sort.is_point and term.name in ("+", "-", "min", "max"))):
                    raise SortError("a clash of sorts", f"{described(operand)}, so {term} cannot be calculated.")
            convert = {"+": self._sum, "-": self._sum, "*": self._product, "/": self._product}
            convert |= dict.fromkeys(ROUNDINGS, self._rounded)
            return convert.get(term.name, self._either)(term, operands)
        if term == ASKED:
            raise SortError("a question mark is out of place", "To ask for a value, write: fee = ?")
        if term.is_number:
            value, unit, point = term.amount
            if point == MOMENT:
                self._check_offset(term)
            if point:
                return Converted(term, Term(term.name, (), point), point)
            return Converted(term, literal(value), self._noted(Sort("number", unit)), not unit, constant=value)
        return self._symbol(term)

    def _check_offset(self, moment: Term) -> None:
        if self.has_offsets is not None and self.has_offsets != has_offset(moment.name):
            advice = f"{moment} has {'none' if self.has_offsets else 'one'}. Give every moment an offset, or none."
            raise SortError("some moments have an offset from UTC, and some do not", advice)
        self.has_offsets = has_offset(moment.name)

    def _conditional(self, term: Term) -> Converted:
        test = as_test(Formula(tuple(map(self._step, formula_of(term.arguments[0]).postfix))))
        first, second = branches = self._alike([self._value(branch) for branch in term.arguments[1:]])
        sort = operation("max", [first.term, second.term]).sort if first.sort.is_number else first.sort
        chosen = Term(CONDITIONAL, (_as_truth(test), first.term, second.term), sort)
        return Converted(
            term, chosen, first.sort, first.is_bare, all(b.is_stated for b in branches), None, most_factors(branches)
        )

    def _rounded(self, term: Term, operands: list[Converted]) -> Converted:
        """With no step, it is to a whole number of the value's own unit."""
        value, step = self._alike([operands[0], operands[1] if operands[1:] else self._value(Term("1"))])
        if not step.constant or step.constant < 0:
            raise SortError("a step must be a number above zero", f"In {term}, it is {step.source}.")
        steps = Term(term.name, (times(value.term, 1 / step.constant),), INTEGER)
        return value._replace(source=term, term=times(steps, step.constant), constant=None)

    def _symbol(self, term: Term) -> Converted:
        is_variable = not term.arguments and term.name in self._variables
        if term.name in self._choices and not (term.arguments or is_variable):
            return Converted(term, term, term.sort)
        sort = self._sort_of(self._variables[term.name] if is_variable else (Symbol.of(term), -1))
        if sort.values and not (term.sort.kind or term.arguments or is_variable):
            raise SortError("a value is not among its choices", f"{term} is not {sort}, and has no declaration.")
        if sort.kind == "members" and not term.sort.kind:
            advice = f"If it is always one, declare it, as in `{term.name}(x): {sort}`."
            advice = f"Give it a range, as in ∀{term} in a list, or use no list." if is_variable else advice
            raise SortError(f"{term} may be any thing, and stands where members do", advice)
        plain = Term(term.name, self._arguments(term), sort._replace(unit=""))
        if sort == TIME:  # so that any value of the symbol is a time of day
            plain = Term(TIME_OF_DAY, (plain,), TIME)
        return Converted(term, plain, self._noted(sort), is_stated=bool(term.sort.kind))

    def _noted(self, sort: Sort) -> Sort:
        if sort.unit:
            self._units[sort.unit] = unit_named(sort.unit)
        return sort

    def _alike(self, values: Sequence[Converted]) -> list[Converted]:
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
                raise SortError("a clash of sorts", f"{described(first)}, and {described(value)}.")
        return found

    def _in_unit_of(self, first: Converted, value: Converted) -> Converted:
        if value.is_bare:
            is_share = value.constant is not None and any(part.name.endswith("%") for part in value.source.walk())
            if first.sort.unit and is_share:
                advice = f"For a share of it, write {value.source} * {first.source}."
                raise SortError("a clash of units", f"{described(first)}. {advice}")
            if first.sort.unit and not first.is_stated and value.constant != 0:
                self._doubtful.append((self._position, value.source, first))
            return value._replace(sort=first.sort, is_bare=first.is_bare, is_stated=first.is_stated)
        if value.sort.unit == first.sort.unit:
            return value
        if value.unit.dimension != first.unit.dimension:
            raise SortError("a clash of units", f"{described(first)}, and {described(value)}. {_advice(first, value)}")
        factor = value.unit.size / first.unit.size
        constant = None if value.constant is None else value.constant * factor
        return Converted(
            value.source, times(value.term, factor), first.sort, False, factor == 1, constant, value.factors
        )

    def _combined(
        self, source: Term, operator: str, values: Sequence[Converted], constant: Fraction | None
    ) -> Converted:
        """`values` are alike."""
        term = operation(operator, [value.term for value in values])
        is_stated = all(value.is_stated for value in values)
        return Converted(source, term, values[0].sort, values[0].is_bare, is_stated, constant, most_factors(values))

    def _either(self, term: Term, operands: list[Converted]) -> Converted:
        operands = self._alike(operands)
        constants = _constants(operands)
        pick = {"min": min, "max": max}.get(term.name, lambda values: abs(values[0]))
        return self._combined(term, term.name, operands, pick(constants) if constants else None)

    def _sum(self, term: Term, operands: list[Converted]) -> Converted:
        if any(operand.sort.is_point for operand in operands):
            result = time_sum(term, operands, self._in_unit_of)
            if not result.is_stated:  # a bare number beside it may be in hours
                self._noted(Sort("number", "hours"))
            return result._replace(sort=self._noted(result.sort))
        operands = self._alike(operands)
        constant = None
        if constants := _constants(operands):
            first, *others = constants
            constant = sum(constants, Fraction()) if term.name == "+" else first - sum(others) if others else -first
        return self._combined(term, term.name, operands, constant)

    def _product(self, term: Term, operands: list[Converted]) -> Converted:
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
        result = times(operation(term.name, [operand.term for operand in operands]), scale)
        return Converted(term, result, self._noted(Sort("number", unit.name)), is_bare, is_stated, constant, factors)


def _as_truth(test: Term) -> Term:
    is_connective = test.name in TESTS and test.name not in RELATIONS
    return Term(test.name, tuple(map(_as_truth, test.arguments)) if is_connective else test.arguments, TRUTH)


def _constants(values: Sequence[Converted]) -> list[Fraction]:
    """Empty unless each is a constant."""
    constants = [value.constant for value in values if value.constant is not None]
    return constants if len(constants) == len(values) else []


def _advice(first: Converted, second: Converted) -> str:
    if {first.unit.dimension, second.unit.dimension} == {DAYS.dimension, MONTHS.dimension}:
        return "A month has no fixed number of days. Add it to a date, as in `end <= start + 1 month`."
    if "*" in (first.source.name, second.source.name):
        return "A rate needs its unit, as in `5 USD per day`."
    return "No exact factor converts one to the other."
