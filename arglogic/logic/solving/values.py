"""The values that some premises allow a term to have."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import product
from math import ceil, floor
from typing import Any

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import (
    THING,
    Comparison,
    Formula,
    Sort,
    Symbol,
    Term,
    literal,
    number,
    terms_of,
    unit_named,
)
from arglogic.logic.solving.arithmetic import Bound, Z3Solver
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.deciding import Decider
from arglogic.logic.solving.interpretation import Value
from arglogic.logic.solving.structure import written
from arglogic.logic.syntax import Argument

MOST_LISTED = 6
_STEPS_A_CHECK = 50_000
_MOST_HALVINGS = 80


@dataclass(frozen=True, slots=True)
class Values:
    """What a term may come to. Each value is a string, as in a `Structure`.

    Attributes:
        listed: All the values in order, if they are few, or are a choice's. Otherwise it is empty.
        low: The greatest lower bound, or None.
        high: The least upper bound, or None.
        includes_low: Whether `low` is itself a possible value.
        includes_high: Likewise.
        is_exact: If not, the bounds hold, but there may be closer ones.

    Example:
        >>> print(ask(["price > 100", "price <= 200", "fee = 15% * price"], "fee").values)
        more than 15 and at most 30
    """

    listed: tuple[str, ...] = ()
    low: str | None = None
    high: str | None = None
    includes_low: bool = False
    includes_high: bool = False
    is_exact: bool = True

    def as_dict(self) -> dict[str, Any]:
        """The values that the premises allow, as `ask --json` prints them.

        Example:
            >>> ask("x = 2 |- what is x?").values.as_dict()["listed"]
            ['2']
        """
        return asdict(self) | {"listed": list(self.listed)}

    def __str__(self) -> str:
        if self.listed:
            return " or ".join(filter(None, (", ".join(self.listed[:-1]), self.listed[-1])))
        is_date = bool(re.search("[0-9][-:]", self.low or self.high or ""))
        above = ("after", "on or after") if is_date else ("more than", "at least")
        below = ("before", "on or before") if is_date else ("less than", "at most")
        bounds = [
            self.low and f"{above[self.includes_low]} {self.low}",
            self.high and f"{below[self.includes_high]} {self.high}",
        ]
        return " and ".join(filter(None, bounds)) or ("not bounded" if self.is_exact else "not known to be bounded")


def values_of(question: Argument, solver: Decider, premises: Sequence[int]) -> tuple[Values, Formula | None]:
    """With the values comes the equation that follows, if there is just one. The premises must be consistent."""
    assert isinstance(solver, Z3Solver) and question.asked
    term, mark = solver.as_typed(question.conclusion).terms
    if (sort := mark.sort) == THING:
        advice = "Only a number, a date or a choice has a value to ask for."
        raise InputError(f"nothing says that {question.asked} is a number", advice)
    shown = sort._replace(unit="") if any(Term(s.name) in term.walk() for s in solver.signature.guessed) else sort
    found: list[Any] = []
    others = list(premises)
    while (is_more := solver.satisfiable(others)) and len(found) < max(MOST_LISTED, len(sort.values)):
        found.append(solver.value(term))
        others.append(solver.encode_typed(~_compared(term, "=", found[-1])))
    try:
        if is_more:
            return _range(solver, premises, term, shown, found), None
        found.sort(key=sort.values.index if sort.values else None)
        listed = tuple(written(value, shown) for value in found)
    except ValueError:
        raise LimitError("a value is no date of the years 1 to 9999") from None
    values = Values(listed) if sort.values else Values(listed, listed[0], listed[-1], True, True)
    if found[1:]:
        return values, None
    value = (
        Term(listed[0], (), sort if sort.values else Sort(""))
        if sort.values or sort.is_point
        else number(found[0], sort.unit)
    )
    return values, Formula((Comparison(question.conclusion.terms[0], "=", value),))


def only_value(asking: Formula, solver: Decider, premises: Sequence[int]) -> Value | None:
    """For a formula such as `fee = ?`. None unless the premises allow just one."""
    assert isinstance(solver, Z3Solver)
    term, _ = solver.as_typed(asking).terms
    if not solver.satisfiable(premises):
        return None
    value = solver.value(term)
    return None if solver.satisfiable([*premises, solver.encode_typed(~_compared(term, "=", value))]) else value


def _range(solver: Z3Solver, premises: Sequence[int], term: Term, sort: Sort, known: Sequence[Fraction]) -> Values:
    high, is_high_exact = upper_bound(solver, premises, term, max(known))
    low, is_low_exact = upper_bound(solver, premises, Term("-", (term,), term.sort), -min(known))
    return Values(
        (),
        low and written(-low.value, sort),
        high and written(high.value, sort),
        bool(low and low.is_reached),
        bool(high and high.is_reached),
        is_low_exact and is_high_exact,
    )


def upper_bound(solver: Z3Solver, premises: Sequence[int], term: Term, known: Fraction) -> tuple[Bound | None, bool]:
    """An upper bound or None, and whether it is known to be the least. `known` is a possible value.

    Z3's optimiser does not know the calendar, so its guess is checked. Failing that, a whole
    number is found by halving.
    """

    def can_be(relation: str, value: Fraction) -> bool | None:
        return solver.attempt([*premises, solver.encode_typed(_compared(term, relation, value))], _STEPS_A_CHECK)

    guess = solver.bound(premises, term)
    if guess and can_be(">", guess.value) is False:
        is_reached = can_be("=", guess.value)
        if is_reached or (is_reached is False and solver.is_linear):
            return Bound(guess.value, bool(is_reached)), True
    if guess is None and solver.is_linear:
        return None, True
    low, step = Fraction(floor(known)), 1
    for _ in range(_MOST_HALVINGS // 2):
        if (is_past := can_be(">", low + step)) is not True:
            break
        low, step = low + step, 2 * step
    if is_past is not False:
        return None, False
    high = low + step
    while high - low > 1 and (is_past := can_be(">", middle := Fraction(ceil((low + high) / 2)))) is not None:
        low, high = (middle, high) if is_past else (low, middle)
    if can_be(">", low) is False:
        high = low
    is_reached = can_be("=", high)
    return Bound(high, is_reached is not False), bool(is_reached)


def _compared(term: Term, relation: str, value: Value) -> Formula:
    other = literal(value) if isinstance(value, Fraction) else Term(str(value), (), term.sort)
    return Formula((Comparison(term, relation, other),))


def ranges_of(formula: Formula, budget: Budget) -> frozenset[object] | None:
    """The bounds on each number where the formula is true, and where it is false. Equivalent formulas have the same.

    None unless it is linear and has no quantifier.
    """
    solver = Z3Solver([formula], budget)
    cases = [solver.encode(formula), solver.encode(~formula)]
    if not solver.is_linear:
        return None
    found = set()
    for term in dict.fromkeys(
        part for step in solver.as_typed(formula).postfix for t in terms_of(step) for part in t.walk()
    ):
        if term.sort.is_ordered and (entry := solver.signature.entries.get(Symbol.of(term))):
            size = unit_named(entry.result.unit).size
            for (case, switch), side in product(enumerate(cases), (term, Term("-", (term,), term.sort))):
                if bound := solver.bound([switch], side):
                    found.add((case, str(side), bound.value * size, bound.is_reached))
    return frozenset(found)
