"""A stand-in for the SAT solver where there are few atoms, and setting one up costs more than every row."""

from collections.abc import Sequence
from functools import cache

from arglogic.logic.language import Atom, Formula, evaluate
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.solver import Solver

MOST_ATOMS = 12


class TruthTable:
    """Answers as `Solver` does. In place of a literal, a formula is the int whose bits are its models."""

    def __init__(self, atoms: Sequence[Atom], budget: Budget) -> None:
        self.budget = budget
        self._columns = dict(zip(atoms, _columns(len(atoms)), strict=True))
        self._all = self._models = (1 << (1 << len(atoms))) - 1
        self._assumed: Sequence[int] = ()

    def encode(self, formula: Formula) -> int:
        return evaluate(formula, self._columns.__getitem__) & self._all

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        self.budget.spend(1)
        models = self._all
        for position, assumption in enumerate(assumptions):
            if not (models := models & assumption):
                self._assumed = assumptions[: position + 1]
                return False
        self._models = models
        return True

    def model(self) -> dict[str, bool]:
        first = self._models & -self._models
        return {atom.name: column & first > 0 for atom, column in self._columns.items()}

    def core(self) -> set[int]:
        return set(self._assumed)


def solver_over(atoms: Sequence[Atom], budget: Budget) -> Solver | TruthTable:
    """The faster way to decide propositional questions about these atoms, and about no others."""
    return TruthTable(atoms, budget) if len(atoms) <= MOST_ATOMS else Solver(budget)


@cache
def _columns(atoms: int) -> list[int]:
    return [sum(1 << row for row in range(1 << atoms) if row >> bit & 1) for bit in range(atoms)]
