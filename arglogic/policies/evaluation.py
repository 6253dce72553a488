"""Put the known values into a formula, and keep what is left open."""

from collections.abc import Iterable

from arglogic.logic.language import (
    AND,
    BOTTOM,
    FALSE,
    IFF,
    IMPLIES,
    NOT,
    OR,
    TOP,
    TRUE,
    Atom,
    Comparison,
    Connective,
    Formula,
    Symbol,
    Term,
    connect,
    negate,
    split,
)
from arglogic.logic.solving import OPERATORS, Budget, Interpretation, Value
from arglogic.policies.rulebook import Rulebook


class Known:
    """What is settled in one case so far."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._truths: dict[object, bool] = {}
        self._values: dict[Symbol, dict[tuple[Value, ...], Value]] = {}
        self._interpretation, self._budget = Interpretation((), self._values), Budget()

    def learn(self, formula: Formula) -> None:
        """Keep those of its conjuncts that settle a statement or give a value."""
        for part in split(formula, AND):
            step, *others = part.postfix
            if isinstance(step, Comparison) and step.relation == "=" and not others:
                left, _, right = self._typed(step)
                if not left.arguments and (value := self.value(right)) is not None:
                    self._values.setdefault(Symbol(left.name, 0, False), {(): value})
            if isinstance(step, Atom | Comparison) and others in ([], [NOT]):
                self._truths.setdefault(step, not others)

    def value(self, term: Term) -> Value | None:
        try:
            return self._interpretation.value(term, {}, self._budget)
        except KeyError:
            return None

    def left_of(self, formula: Formula) -> Formula:
        """`TOP` or `BOTTOM` if it is settled."""
        stack: list[Formula] = []
        for step in formula.postfix:
            if isinstance(step, Atom | Comparison):
                truth = self._truth(step)
                stack.append(Formula((step,)) if truth is None else TOP if truth else BOTTOM)
            elif step is TRUE or step is FALSE:
                stack.append(TOP if step is TRUE else BOTTOM)
            elif step is NOT:
                stack.append(denial(stack.pop()))
            else:
                assert isinstance(step, Connective)
                stack[-2:] = [_joined(step, *stack[-2:])]
        return stack[0]

    def _truth(self, step: Atom | Comparison) -> bool | None:
        if isinstance(step, Comparison):
            left, relation, right = self._typed(step)
            if (first := self.value(left)) is not None and (second := self.value(right)) is not None:
                return bool(OPERATORS[f"#{relation}"](first, second))
        return self._truths.get(step)

    def _typed(self, step: Comparison) -> Comparison:
        return self._rulebook.typed.get(step) or self._rulebook.as_typed(step)


def denial(formula: Formula) -> Formula:
    return BOTTOM if formula is TOP else TOP if formula is BOTTOM else negate(formula)


def all_of(formulas: Iterable[Formula]) -> Formula:
    return _folded(AND, formulas, TOP, BOTTOM)


def any_of(formulas: Iterable[Formula]) -> Formula:
    return _folded(OR, formulas, BOTTOM, TOP)


def _folded(connective: Connective, formulas: Iterable[Formula], neutral: Formula, deciding: Formula) -> Formula:
    kept = []
    for formula in formulas:
        if formula is deciding:
            return deciding
        if formula is not neutral:
            kept.append(formula)
    return connect(connective, kept) if kept else neutral


def _joined(connective: Connective, left: Formula, right: Formula) -> Formula:
    if connective is AND:
        return all_of((left, right))
    if connective is OR or connective is IMPLIES:
        return any_of((left if connective is OR else denial(left), right))
    same = any_of((all_of((left, right)), all_of((denial(left), denial(right)))))
    if not any(side is TOP or side is BOTTOM for side in (left, right)):
        same = left.iff(right)
    return same if connective is IFF else denial(same)
