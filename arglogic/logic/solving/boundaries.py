"""The values that have to be tried for a variable that ranges over numbers.

A formula's truth can change only where one of its comparisons does. If those are linear in the variables, such places
are finitely many, and one value from each stretch between them decides the quantifier. Inner variables are taken out
first, as in Fourier and Motzkin's elimination: what matters of them is where two of their own places meet.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import ceil, floor
from typing import TypeAlias

from arglogic.logic.language import (
    ADD_MONTHS,
    Atom,
    Comparison,
    Polynomial,
    Quantifier,
    Symbol,
    Term,
    Tree,
    as_constant,
    constant,
    difference_of,
    operators,
    product_of,
    scaled,
    total,
    unknown,
)
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.interpretation import OPERATORS, Interpretation, Value, parameter

_Forms: TypeAlias = set[Polynomial]
"""All that a term may come to, whichever way its cases go. Empty for what is no number."""


def values_to_try(
    quantifier: Quantifier, body: Tree, outer: Mapping[str, Value], interpretation: Interpretation, budget: Budget
) -> tuple[list[Fraction], bool]:
    """Some values, the simplest first, and whether they are enough to decide the quantifier."""
    walk = _Walk(interpretation, budget)
    known = {name: {constant(value)} if isinstance(value, Fraction) else set() for name, value in outer.items()}
    walk.formula(body, {**known, quantifier.variable: {unknown(own := Term("?"))}})
    boundaries = walk.boundaries
    for variable in reversed(walk.inner):
        roots = {root for boundary in boundaries if (root := _root(boundary, variable)) is not None}
        budget.spend(10 * len(roots) ** 2)
        boundaries = {boundary for boundary in boundaries if _root(boundary, variable) is None}
        boundaries |= {difference_of(first, second) for first, second in combinations(roots, 2)}
    places = {as_constant(root) or Fraction(0) for b in boundaries if (root := _root(b, own)) is not None}
    ordered = sorted({Fraction(0), *places, *(() if walk.is_linear else interpretation.hints)})
    values = {Fraction(n) for place in ordered for n in (floor(place) - 1, floor(place), ceil(place), ceil(place) + 1)}
    if quantifier.sort.is_dense:
        values |= {*ordered, *((low + high) / 2 for low, high in pairwise(ordered))}
    return sorted(values, key=lambda value: (value.denominator, abs(value), value < 0)), walk.is_linear


def _root(boundary: Polynomial, variable: Term) -> Polynomial | None:
    """The variable's value where the boundary is zero, if it has that variable."""
    if not (coefficient := dict(boundary).get((variable,))):
        return None
    return scaled(tuple(each for each in boundary if each[0] != (variable,)), -1 / coefficient)


class _Walk:
    def __init__(self, interpretation: Interpretation, budget: Budget) -> None:
        self._interpretation, self._budget = interpretation, budget
        self.boundaries: _Forms = set()
        self.inner: list[Term] = []
        self.is_linear = True

    def formula(self, tree: Tree, variables: Mapping[str, _Forms]) -> None:
        if isinstance(tree, Atom):
            self._applied(Symbol.of(tree), [self._term(term, variables) for term in tree.arguments])
        elif isinstance(tree, Comparison):
            self._compare([self._term(term, variables) for term in tree.arguments])
        elif isinstance(quantifier := tree.operator, Quantifier):
            forms: _Forms = set()
            if quantifier.sort.is_ordered:
                self.is_linear &= quantifier.sort.is_dense  # between two places there may be no whole number
                self.inner.append(Term(f"?{len(self.inner)}"))
                forms = {unknown(self.inner[-1])}
            self.formula(tree.operands[0], {**variables, quantifier.variable: forms})
        else:
            for operand in tree.operands:
                self.formula(operand, variables)

    def _term(self, term: Term, variables: Mapping[str, _Forms]) -> _Forms:
        self._budget.spend(5)
        name = term.name
        if not term.arguments and name in variables:
            return variables[name]
        if term.is_number:
            return {constant(term.amount.value)} if term.sort.is_ordered else set()
        operands = [self._term(argument, variables) for argument in term.arguments]
        if name == "#if":
            return operands[1] | operands[2]
        if name in ("#=", "#<", "#<=", "#>", "#>="):
            self._compare(operands)
        elif (term.is_operation and name not in operators.TESTS) or name == ADD_MONTHS:
            return self._calculated(name, operands)
        elif name[0] != "#":
            return self._applied(Symbol.of(term), operands)
        return set()

    def _applied(self, symbol: Symbol, operands: Sequence[_Forms]) -> _Forms:
        if definition := self._interpretation.definitions.get(symbol):
            return self._term(definition, {parameter(place).name: forms for place, forms in enumerate(operands)})
        values = self._interpretation.tables.get(symbol, {}).values()
        return {constant(value) for value in values if isinstance(value, Fraction)}

    def _compare(self, sides: Sequence[_Forms]) -> None:
        for first, second in combinations(sides, 2):
            self.boundaries.update(difference_of(left, right) for left, right in self._pairs(first, second))

    def _calculated(self, operator: str, operands: Sequence[_Forms]) -> _Forms:
        if operator == "abs":
            operator, operands = "max", [operands[0], {scaled(form, -1) for form in operands[0]}]
        if operator in ("min", "max"):
            self._compare(operands)
            return set().union(*operands)
        if len(operands) == 1 and operator == "-":
            return {scaled(form, -1) for form in operands[0]}
        found, *others = operands
        for other in others or [{()}]:
            found = {form for pair in self._pairs(found, other) for form in self._combined(operator, *pair)}
        return found

    def _combined(self, operator: str, left: Polynomial, right: Polynomial) -> _Forms:
        first, second = as_constant(left), as_constant(right)
        if operator in ("+", "-"):
            return {total((left, right)) if operator == "+" else difference_of(left, right)}
        if operator == "*" and (first is not None or second is not None):
            return {product_of(left, right)}
        if operator == "/" and second:
            return {scaled(left, 1 / second)}
        if operator[1:] and first is not None and second is not None:
            return {constant(OPERATORS[operator](*((first,) if operator[0] == "#" else (first, second))))}
        self.is_linear = False
        return set()

    def _pairs(self, first: _Forms, second: _Forms) -> Iterable[tuple[Polynomial, Polynomial]]:
        self._budget.spend(20 * len(first) * len(second))
        return product(first, second)
