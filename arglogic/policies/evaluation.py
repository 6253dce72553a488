"""Put the known values into a formula, and keep what is left open."""

from arglogic.logic.language import (
    AND,
    BOTTOM,
    NOT,
    TOP,
    Atom,
    Comparison,
    Connective,
    Formula,
    Symbol,
    Term,
    folding,
    formula_of,
    operators,
    split,
)
from arglogic.logic.solving import OPERATORS, Budget, Interpretation, Value
from arglogic.policies.rulebook import Rulebook

_OPPOSITES = {"min": "max", "max": "min"}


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
                left, _, right = self._rulebook.as_typed(step)
                left = left.arguments[0] if left.name == operators.TIME_OF_DAY else left
                if not left.arguments and (value := self.value(right)) is not None:
                    self._values.setdefault(Symbol(left.name, 0, False), {(): value})
            if isinstance(step, Atom | Comparison) and others in ([], [NOT]):
                self._truths.setdefault(step, not others)
            if isinstance(step, Atom) and others in ([], [NOT]):  # for the tests of conditional terms
                self._values.setdefault(Symbol.of(step), {(): not others})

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
            else:
                assert isinstance(step, Connective)
                folding.apply(step, stack)
        return stack[0]

    def with_branches_taken(self, formula: Formula) -> Formula:
        """Without the branches of conditional terms that the known values rule out."""
        steps = (
            step._replace(left=self._taken(step.left), right=self._taken(step.right))
            if isinstance(step, Comparison)
            else step
            for step in formula.postfix
        )
        return Formula(tuple(steps))

    def _taken(self, term: Term) -> Term:
        if term.name == operators.CONDITIONAL:
            test = self._test_of(term)
            if test is TOP or test is BOTTOM:
                return self._taken(term.arguments[1 if test is TOP else 2])
        arguments = term.arguments
        if term.name in _OPPOSITES:
            arguments = tuple(part for part in arguments if not self._is_filtered_out(part, term.name)) or arguments
        return term._replace(arguments=tuple(map(self._taken, arguments)))

    def _is_filtered_out(self, part: Term, extreme: str) -> bool:
        """In an expanded `min` or `max`, such a member stands as the opposite extreme, and never decides."""
        if part.name != operators.CONDITIONAL or part.arguments[2].name != _OPPOSITES[extreme]:
            return False
        return part.arguments[1] in part.arguments[2].arguments and self._test_of(part) is BOTTOM

    def _test_of(self, conditional: Term) -> Formula:
        return self.left_of(formula_of(conditional.arguments[0]))

    def _truth(self, step: Atom | Comparison) -> bool | None:
        if isinstance(step, Comparison):
            left, relation, right = self._rulebook.as_typed(step)
            if (first := self.value(left)) is not None and (second := self.value(right)) is not None:
                return bool(OPERATORS[f"#{relation}"](first, second))
        return self._truths.get(step)
