"""Decide whether first-order formulas can be true together, as far as the budget allows."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from arglogic.logic.language import Formula, Tree, as_tree, symbols_of
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.evaluation import holds
from arglogic.logic.solving.first_order.clause_form import Clausifier, Rule
from arglogic.logic.solving.first_order.finite import FiniteModels
from arglogic.logic.solving.first_order.grounding import Chosen, Grounding
from arglogic.logic.solving.first_order.labelling import as_interpretation
from arglogic.logic.solving.first_order.numerals import numeral_axioms
from arglogic.logic.solving.first_order.one_thing import OneThing
from arglogic.logic.solving.first_order.refutation import Refutation
from arglogic.logic.solving.structure import Structure, structure_of

if TYPE_CHECKING:
    from arglogic.logic.solving.arithmetic import Z3Solver

_FIRST_TURN = 4_000  # steps
_FIRST_TURN_OF_Z3 = 128_000  # Z3 takes a while to load, so it joins only once a question is hard


class Search:
    """Answers as `Solver` does, about these formulas and what connectives make of them.

    In place of a literal, a formula is a number.
    """

    def __init__(self, formulas: Sequence[Formula], budget: Budget) -> None:
        budget.require_limit()
        self.budget = budget
        self._symbols = symbols_of(formulas)
        self._given = formulas
        axioms = list(numeral_axioms(self._symbols))
        self._one_thing = OneThing([*formulas, *axioms], budget)
        self._in_z3: dict[int, int] = {}
        self._formulas: list[Formula] = []
        self._trees: dict[Formula, Tree] = {}
        self._rules: dict[int, list[Rule]] = {}
        self._clausifier = Clausifier()
        self._sizes: dict[int, FiniteModels] = {}
        self._axioms = [self.encode(axiom) for axiom in axioms]
        # What the last call was asked, the least size that it has not ruled out, and who found its model.
        self._assumed: Sequence[int] = ()
        self._size = 1
        self._core: set[int] | None = None
        self._finder: Grounding | Z3Solver | None = None

    def encode(self, formula: Formula) -> int:
        self._formulas.append(formula)
        self._one_thing.add(formula)
        return len(self._formulas) - 1

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        """Raises `LimitError` when the budget is spent, as some formulas have only infinite models."""
        self._assumed, self._finder = assumptions, None
        if self._one_thing.satisfiable([*self._axioms, *assumptions]):
            return True
        self._core = self._one_thing.contradiction([*self._axioms, *assumptions])
        if self._core:
            return False
        chosen, self._size, turn = self._chosen(), 2, _FIRST_TURN
        while True:
            with self.budget.at_most(turn):
                self._finder = self._refutation
                return self._refutation.satisfiable(chosen)
            with self.budget.at_most(turn / 2):
                while not self._has_model(chosen):
                    pass
                return True
            if turn >= _FIRST_TURN_OF_Z3 and (found := self._ask_z3(turn // 4)) is not None:
                return found
            turn *= 2

    def _ask_z3(self, steps: int) -> bool | None:
        for number in self._assumed:
            if number not in self._in_z3:
                self._in_z3[number] = self._z3.encode(self._formulas[number])
        found = self._z3.attempt([self._in_z3[number] for number in self._assumed], steps)
        if found:
            self._finder = self._z3
        elif found is not None:
            core = self._z3.core()
            self._core = {number for number in self._assumed if self._in_z3[number] in core}
        return found

    def core(self) -> set[int]:
        return self._core or self._refutation.core()

    def model(self) -> Structure:
        """After a satisfiable call, the smallest model that can be found, checked against the formulas."""
        if self._finder is None:
            model = self._one_thing.model()
        elif not isinstance(self._finder, Grounding):
            return self._finder.model()
        else:
            model = self._finder.model()
            with self.budget.at_most(self.budget.steps_left / 4):
                while self._size < model.size:
                    if self._has_model(self._chosen()):
                        model = self._sizes[self._size].model()
        interpretation = as_interpretation(model, self._symbols, self.budget)
        for number in self._assumed:
            if not holds(self._tree(self._formulas[number]), {}, interpretation, self.budget):
                raise AssertionError(f"a bug in arglogic: the model that it found fails {self._formulas[number]}")
        return structure_of(interpretation)

    def _has_model(self, chosen: Chosen) -> bool:
        """Try the next size."""
        if self._size not in self._sizes:
            self.budget.spend(20 + 2 * self._size**2)
            self._sizes[self._size] = FiniteModels(self._size, self.budget)
        if found := self._sizes[self._size].satisfiable(chosen):
            self._finder = self._sizes[self._size]
        else:
            self._size += 1
        return found

    def _chosen(self) -> Chosen:
        numbers = *self._axioms, *self._assumed
        for number in numbers:
            if number not in self._rules:
                self._rules[number] = self._clausifier.rules(self._tree(self._formulas[number]))
        return {number: self._rules[number] for number in numbers}

    def _tree(self, formula: Formula) -> Tree:
        return self._trees.get(formula) or self._trees.setdefault(formula, as_tree(formula))

    @cached_property
    def _refutation(self) -> Refutation:
        return Refutation(self.budget)

    @cached_property
    def _z3(self) -> "Z3Solver":
        from arglogic.logic.solving.arithmetic import Z3Solver

        return Z3Solver(self._given, self.budget)
