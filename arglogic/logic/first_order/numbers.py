"""Comparisons with numbers, as predicates and axioms of order.

The numbers in an argument cut the rationals into finitely many stretches, none of them empty. All that a comparison can
tell is in which one a value lies. So `t < 18` becomes a predicate of `t`, and axioms say that it implies `t <= 18`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal, localcontext
from itertools import pairwise

from arglogic.errors import InputError
from arglogic.logic.formula import BOTTOM, TOP, Formula, atom, connect
from arglogic.logic.steps import AND, Comparison, Step, terms_of
from arglogic.logic.symbols import Symbol
from arglogic.logic.terms import Term
from arglogic.logic.variables import with_scopes

MAX_DIGITS = 100

THINGS = Symbol("", 1, False)
"""Stands for the things of the domain, where they themselves are compared with numbers."""


def compare(value: Decimal, relation: str, number: Decimal) -> bool:
    return ("<" if value < number else ">" if value > number else "=") in relation


class Numbers:
    """The numbers of some formulas.

    A *quantity* is a function or a name that is only ever compared with numbers, like `age` in `age(x) < 18`. Its
    values are not things of the domain. There are none if a variable is compared, as that ranges over such values.
    """

    def __init__(self, formulas: Sequence[Formula]) -> None:
        steps = dict.fromkeys(step for formula in formulas for step in formula.postfix)
        compared = {step: step.left for step in steps if isinstance(step, Comparison) and step.right.is_number}
        inner = (term for step in steps for term in (compared[step].arguments if step in compared else terms_of(step)))
        things = {part: None for term in inner for part in term.walk()}
        self.numerals = {thing: _value(thing) for thing in things if thing.is_number}
        """The numbers that stand as things, like 17 in `Age(ann, 17)`."""
        self.quantities = {_symbol(left): None for left in compared.values() if not left.is_number}
        for thing in things if compared else ():
            self.quantities.pop(_symbol(thing), None)
        if compared and any(map(_compares_a_variable, formulas)):
            self.quantities.clear()
        cuts: defaultdict[Symbol, set[Decimal]] = defaultdict(set)
        for step, left in compared.items():
            if not left.is_number:
                cuts[self._subject(left)[0]].add(_value(step.right))
        self._compares = bool(compared)
        self.things_are_compared = THINGS in cuts
        for value in self.numerals.values():
            cuts[THINGS].add(value)
        self._cuts = {symbol: sorted(values) for symbol, values in cuts.items()}
        self._mark = "#"
        while self._cuts and any(self._mark in step for step in steps if isinstance(step, str)):
            self._mark += "#"

    def reduce(self, formula: Formula) -> Formula:
        """The formula with a predicate for each comparison with a number."""
        if not self._compares:
            return formula
        postfix: list[Step] = []
        for step in formula.postfix:
            if isinstance(step, Comparison) and step.right.is_number:
                postfix += self._reduced(step).postfix
            else:
                postfix.append(step)
        return Formula(tuple(postfix))

    def axioms(self) -> Iterator[Formula]:
        for symbol, cuts in self._cuts.items():
            variables = [f"x{place}" for place in range(symbol.arity)]
            below = [atom(self._name(symbol, sign, cut), *variables) for cut in cuts for sign in ("<", "<=")]
            axiom = connect(AND, (lower.implies(upper) for lower, upper in pairwise(below)))
            for variable in variables:
                axiom = Formula.forall(variable, axiom)
            yield axiom
        for numeral, value in self.numerals.items():
            yield self._relate(THINGS, (numeral,), "=", value)
        if self.things_are_compared or len(set(self.numerals.values())) < len(self.numerals):
            for cut in self._cuts[THINGS]:  # a number is one thing
                x, y = (self._relate(THINGS, (Term(name),), "=", cut) for name in "xy")
                yield Formula.forall("x", Formula.forall("y", (x & y).implies(Formula.compare("x", "=", "y"))))

    def value(self, symbol: Symbol, holds: Callable[[str], bool], variant: int = 0) -> Decimal:
        """A value that fits a model, given which predicates hold there. Each variant differs where it can."""
        cuts = self._cuts[symbol]
        with localcontext(prec=4 * MAX_DIGITS):
            for position, cut in enumerate(cuts):
                if holds(f'"{self._name(symbol, "<", cut)}"'):
                    step = Decimal(1)
                    while position and cut - step * (variant + 1) <= cuts[position - 1]:
                        step /= 10
                    return cut - step * (variant + 1)
                if holds(f'"{self._name(symbol, "<=", cut)}"'):
                    return cut
            return cuts[-1] + 1 + variant

    def _reduced(self, step: Comparison) -> Formula:
        if step.left.is_number:
            return TOP if compare(_value(step.left), step.relation, _value(step.right)) else BOTTOM
        return self._relate(*self._subject(step.left), step.relation, _value(step.right))

    def _subject(self, term: Term) -> tuple[Symbol, tuple[Term, ...]]:
        return (_symbol(term), term.arguments) if _symbol(term) in self.quantities else (THINGS, (term,))

    def _relate(self, symbol: Symbol, arguments: tuple[Term, ...], relation: str, cut: Decimal) -> Formula:
        below, at_most = (atom(self._name(symbol, sign, cut), *arguments) for sign in ("<", "<="))
        return {"<": below, "<=": at_most, ">": ~at_most, ">=": ~below, "=": at_most & ~below}[relation]

    def _name(self, symbol: Symbol, sign: str, cut: Decimal) -> str:
        """A name that no other predicate has."""
        subject = f"{self._mark}{list(self._cuts).index(symbol)}{symbol.name if symbol.name.isidentifier() else ''}"
        return f"{subject} {sign} {written(cut)}"


def written(value: Decimal) -> str:
    """Equal values are written alike."""
    text = format(value, "f") if value else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _value(numeral: Term) -> Decimal:
    if len(numeral.name) > MAX_DIGITS:
        raise InputError(f"a number is longer than the limit of {MAX_DIGITS} digits")
    return Decimal(numeral.name)


def _symbol(term: Term) -> Symbol:
    return Symbol(term.name, len(term.arguments), False)


def _compares_a_variable(formula: Formula) -> bool:
    return any(
        isinstance(step, Comparison) and step.right.is_number and not step.left.arguments and bound[step.left.name]
        for step, bound in with_scopes(formula.postfix)
    )
