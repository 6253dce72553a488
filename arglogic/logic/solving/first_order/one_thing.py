"""Models with one thing, where first-order logic is propositional. This settles most everyday questions."""

from collections.abc import Sequence

from arglogic.logic.language import (
    AND,
    IMPLIES,
    NOT,
    OR,
    TRUE,
    Atom,
    Comparison,
    Connective,
    Formula,
    Quantifier,
    Step,
    symbols_of,
)
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.first_order.clause_form import predicate_key
from arglogic.logic.solving.first_order.matching import Model
from arglogic.logic.solving.truth_table import solver_over


class OneThing:
    """With one thing, a predicate is true or false, a quantifier changes nothing, and every identity holds."""

    def __init__(self, formulas: Sequence[Formula], budget: Budget) -> None:
        self._steps: dict[Step, Atom | Connective] = {}
        self._keys: dict[Atom, int] = {}
        for step in dict.fromkeys([step for formula in formulas for step in formula.postfix]):
            if isinstance(step, Atom):
                self._steps[step] = key = Atom(f" {predicate_key(step.predicate, len(step.arguments))}")
                self._keys[key] = len(step.arguments)
            elif isinstance(step, Comparison):
                self._steps[step] = TRUE
        self._solver = solver_over(list(self._keys), budget)
        self._formulas: list[Formula] = []
        self._literals: list[int] = []
        self._names: dict[int, frozenset[str] | None] = {}

    def add(self, formula: Formula) -> None:
        """Formulas are numbered from 0 as they are added."""
        collapsed = tuple([self._steps.get(step, step) for step in formula.postfix if type(step) is not Quantifier])
        self._formulas.append(formula)
        self._literals.append(self._solver.encode(Formula(collapsed)))

    def satisfiable(self, numbers: Sequence[int]) -> bool:
        return self._solver.satisfiable([self._literals[number] for number in numbers])

    def model(self) -> Model:
        values = self._solver.model()
        return Model(1, [(key.name[1:], (0,) * arity) for key, arity in self._keys.items() if values[key.name]], {})

    def contradiction(self, numbers: Sequence[int]) -> set[int] | None:
        """Some of the formulas that have no model of any size, if that can be seen here.

        Take formulas that claim nothing to exist, and have no function and just one name among them. Any model of them
        is still one when cut down to what that name stands for. So if none has one thing, there is none.
        """
        subject: frozenset[str] = frozenset()
        taken = []
        for number in numbers:
            if number not in self._names:
                self._names[number] = _names_if_universal(self._formulas[number])
            if (names := self._names[number]) is not None and len(subject | names) <= 1:
                subject |= names
                taken.append(number)
        if self.satisfiable(taken):
            return None
        core = self._solver.core()
        return {number for number in taken if self._literals[number] in core}


def _names_if_universal(formula: Formula) -> frozenset[str] | None:
    """Its names, if it has no function, and every quantifier would be ∀ once the negations were pushed in."""
    stack: list[tuple[bool, bool]] = []  # whether a part claims something to exist, and whether its negation does
    for step in formula.postfix:
        if step is NOT:
            stack[-1] = stack[-1][::-1]
        elif isinstance(step, Quantifier):
            stack[-1] = stack[-1][0] or not step.universal, stack[-1][1] or step.universal
        elif not isinstance(step, Connective) or step < NOT:
            stack.append((False, False))
        else:
            right, left = stack.pop(), stack[-1][::-1] if step is IMPLIES else stack[-1]
            claims, denies = left[0] or right[0], left[1] or right[1]
            stack[-1] = (claims, denies) if step in (AND, OR, IMPLIES) else (claims or denies,) * 2
    functions = [symbol for symbol in symbols_of([formula]) if not symbol.is_predicate]
    return None if stack[0][0] or any(symbol.arity for symbol in functions) else frozenset(s.name for s in functions)
