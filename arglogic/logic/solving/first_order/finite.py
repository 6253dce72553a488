"""Look for a model of one size, as Mace does (McCune 1994). The solver also chooses each function's values."""

from collections.abc import Sequence
from itertools import combinations, islice, product

from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.first_order.clause_form import EQUALS, Rule
from arglogic.logic.solving.first_order.grounding import FEW, MOST_AT_ONCE, Chosen, Grounding
from arglogic.logic.solving.first_order.matching import Model, violations


class FiniteModels(Grounding):
    def __init__(self, size: int, budget: Budget) -> None:
        super().__init__(budget)
        self._things = range(size)
        self._functions: set[str] = set()
        self._names = 0
        self._open: dict[int, list[Rule]] = {}
        for pair in product(self._things, repeat=2):
            self._solver.add([self._variable((EQUALS, pair)) * (1 if pair[0] == pair[1] else -1)])

    def model(self) -> Model:
        facts = self._facts()
        values = {(symbol, row[:-1]): row[-1] for symbol, row in facts if symbol in self._functions}
        return Model(len(self._things), [fact for fact in facts if fact[0] not in self._functions], values)

    def _prepare(self, number: int, rules: Sequence[Rule]) -> Sequence[Rule]:
        if number not in self._open:
            open_rules = []
            for rule in rules:
                for function, slots in rule.terms:
                    if function not in self._functions:
                        self._make_total(function, len(slots) - 1)
                # Here "f(x) is y" is a condition like any other.
                relational = Rule((), (*rule.terms, *rule.conditions), rule.results, rule.slots)
                if len(self._things) ** rule.slots > FEW:
                    open_rules.append(relational)
                    continue
                for row in product(self._things, repeat=rule.slots):
                    self._add(number, relational, row)
            self._open[number] = open_rules
        return self._open[number]

    def _make_total(self, function: str, arity: int) -> None:
        """Give the function exactly one value everywhere."""
        self._budget.spend(len(self._things) ** (arity + 2))
        self._functions.add(function)
        self._names += not arity
        for arguments in product(self._things, repeat=arity):
            values = [self._variable((function, (*arguments, value))) for value in self._things]
            # The things can be renumbered so that the nth name has one of the first n.
            self._solver.add(values if arity else values[: self._names])
            for first, second in combinations(values, 2):
                self._solver.add([-first, -second])

    def _add_violated(self, rules: Chosen) -> bool:
        model, added = Model(len(self._things), self._facts(), {}), False
        for number, listed in rules.items():
            for rule in listed:
                for row in islice(violations(rule, model, self._budget), MOST_AT_ONCE):
                    self._add(number, rule, row)
                    model.assume(rule, row)
                    added = True
        return added
