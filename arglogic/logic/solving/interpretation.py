"""What each symbol stands for, and the value of a term."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor, prod
from typing import Any, NamedTuple, TypeAlias

from arglogic.logic.language import (
    ADD_MONTHS,
    MINUTES_A_DAY,
    THING,
    Symbol,
    Term,
    add_business_days,
    add_months,
    number_text,
    operators,
)
from arglogic.logic.solving.budget import Budget

Value: TypeAlias = str | Fraction | bool
"""A thing or a choice by its name, a number, a date by its day's number, or a truth value."""
Row: TypeAlias = tuple[Value, ...]

BY_ZERO = Symbol("/0", 1, False)
"""`x / 0` is some number that depends on `x` alone, and nothing is known about which."""

_HALF = Fraction(1, 2)
OPERATORS: Mapping[str, Callable[..., Any]] = {
    "+": lambda *values: sum(values),
    "-": lambda first, *others: first - sum(others) if others else -first,
    "*": lambda *values: prod(values),
    "min": min,
    "max": max,
    "abs": abs,
    ADD_MONTHS: lambda day, months: Fraction(add_months(int(day), int(months))),
    operators.ADD_BUSINESS_DAYS: lambda day, count: Fraction(add_business_days(int(day), int(count))),
    operators.TIME_OF_DAY: lambda minutes: minutes % MINUTES_A_DAY,
    operators.CONDITIONAL: lambda test, then, otherwise: then if test else otherwise,
    "#floor": lambda value, step=1: Fraction(floor(value / step) * step),
    "#ceil": lambda value, step=1: Fraction(ceil(value / step) * step),
    "#round": lambda value, step=1: Fraction(floor(abs(value) / step + _HALF) * (step if value > 0 else -step)),
    "#true": lambda: True,
    "#false": lambda: False,
    "#xor": lambda left, right: left != right,
    "#iff": lambda left, right: left == right,
    "#implies": lambda left, right: not left or right,
    "#not": lambda value: not value,
    "#and": lambda *values: all(values),
    "#or": lambda *values: any(values),
    "#=": lambda left, right: left == right,
    "#<": lambda left, right: left < right,
    "#<=": lambda left, right: left <= right,
    "#>": lambda left, right: left > right,
    "#>=": lambda left, right: left >= right,
}


class Interpretation(NamedTuple):
    """A symbol has a table or a definition. Only a definition can cover all numbers."""

    domain: tuple[str, ...]
    tables: Mapping[Symbol, Mapping[Row, Value]]
    """A predicate is false of the rows that are missing."""
    definitions: Mapping[Symbol, Term] = {}
    """Each is a term in `parameter`s and `fixed` values, which may use `#if`."""
    hints: tuple[Fraction, ...] = ()
    """Numbers that are worth trying for a variable."""

    def applied(self, symbol: Symbol, row: Row, budget: Budget) -> Value:
        """Raises `KeyError` for a symbol that stands for nothing here."""
        if symbol in self.definitions:
            return self.value(self.definitions[symbol], {parameter(n).name: v for n, v in enumerate(row)}, budget)
        table = self.tables[symbol]
        return table.get(row, False) if symbol.is_predicate else table[row]

    def value(self, term: Term, variables: Mapping[str, Value], budget: Budget) -> Value:
        """A term with arithmetic must be typed."""
        name, arguments, sort = term
        if not arguments:
            if name in variables:
                return variables[name]
            if term.is_number:
                return term.amount.value if sort.is_ordered else number_text(term.amount.value)
            if name[0] == "#":
                return {"#true": True, "#false": False}.get(name, name[2:])
            return name if name in sort.values else self.applied(Symbol.of(term), (), budget)
        budget.spend(2)
        while term.name == "#if":
            condition, then, otherwise = term.arguments
            term = then if self.value(condition, variables, budget) else otherwise
        if name == "#if":
            return self.value(term, variables, budget)
        row = tuple([self.value(argument, variables, budget) for argument in arguments])
        if name == "/":
            return self._quotient(row, budget)
        if name in OPERATORS and (term.is_operation or not name.isidentifier()):
            found: Value = OPERATORS[name](*row)
            return found
        return self.applied(Symbol.of(term), row, budget)

    def _quotient(self, row: Sequence[Any], budget: Budget) -> Value:
        found: Any = row[0]
        for divisor in row[1:]:
            found = found / divisor if divisor else self.applied(BY_ZERO, (found,), budget)
        return found  # type: ignore[no-any-return]


def parameter(place: int) -> Term:
    return Term(f"#{place}")


def fixed(value: str | bool) -> Term:
    """In a definition, a thing, a choice or a truth value."""
    return Term(f"#:{value}" if isinstance(value, str) else f"#{value}".lower(), (), THING)
