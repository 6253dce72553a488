"""Instances of rules on a SAT solver: all of them where they are few, and otherwise those that its model violates."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.first_order.clause_form import Fact, Rule
from arglogic.logic.solving.first_order.matching import Model, Row
from arglogic.logic.solving.solver import Solver

FEW = 64
"""Instances of one rule that are all added at once."""
MOST_AT_ONCE = 500
"""Violated instances of one rule that are added before the solver is asked again."""

Chosen: TypeAlias = Mapping[int, Sequence[Rule]]
"""The rules of the formulas that are to hold, by each formula's number."""


class Grounding(ABC):
    """Instances stay from one question to the next. Each counts only while its formula is chosen."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._solver = Solver(budget)
        self._variables: dict[Fact, int] = {}
        self._switches: dict[int, int] = {}
        self._propagations = 0
        self._always_check = False
        """The solver's model may be wrong even if it has every instance."""

    @abstractmethod
    def _prepare(self, number: int, rules: Sequence[Rule]) -> Sequence[Rule]:
        """Add all the instances of the rules that have few, and return the other rules."""

    @abstractmethod
    def _add_violated(self, rules: Chosen) -> bool:
        """Add some of the instances that the solver's model violates. Whether there are any."""

    @abstractmethod
    def model(self) -> Model:
        """The solver's model. After a satisfiable call, all the chosen rules hold in it."""

    def satisfiable(self, chosen: Chosen) -> bool:
        """This may go on until the budget ends it. A later call takes up the work from there."""
        switches = [self._switch(number) for number in chosen]
        while True:
            open_rules = {number: left for number, rules in chosen.items() if (left := self._prepare(number, rules))}
            to_check = bool(open_rules) or self._always_check
            if not self._solve(switches, to_check):
                return False
            if not (to_check and self._add_violated(open_rules)):
                return True

    def core(self) -> set[int]:
        """After an unsatisfiable call, the numbers of formulas that suffice for that."""
        core = self._solver.core()
        return {number for number, switch in self._switches.items() if switch in core}

    def _solve(self, switches: list[int], with_few_facts: bool) -> bool:
        before, self._propagations = self._propagations, self._solver.propagations()
        self._budget.spend((self._propagations - before) // 4)
        if with_few_facts:  # each true atom may call for more instances
            self._solver.prefer_false()
        return self._solver.satisfiable(switches)

    def _switch(self, number: int) -> int:
        return self._switches.get(number) or self._switches.setdefault(number, self._solver.fresh())

    def _variable(self, fact: Fact) -> int:
        return self._variables.get(fact) or self._variables.setdefault(fact, self._solver.fresh())

    def _facts(self) -> list[Fact]:
        self._budget.spend(len(self._variables) // 2)
        true = self._solver.true_variables()
        return [fact for fact, variable in self._variables.items() if variable in true]

    def _add(self, number: int, rule: Rule, row: Row) -> None:
        clause = [-self._switches[number]]
        for symbol, slots in rule.conditions:
            clause.append(-self._variable((symbol, tuple([row[slot] for slot in slots]))))
        for symbol, slots in rule.results:
            clause.append(self._variable((symbol, tuple([row[slot] for slot in slots]))))
        self._solver.add(clause)
        self._budget.spend(2 * len(clause))
