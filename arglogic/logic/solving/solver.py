"""One incremental SAT solver, and the Tseitin encoding that feeds it."""

from collections.abc import Callable, Sequence

from pysat.solvers import Minisat22

from arglogic.logic.language import AND, FALSE, IFF, IMPLIES, NOT, OR, TRUE, XOR, Atom, Formula, propositional
from arglogic.logic.solving.budget import Budget

# The solver runs in slices of this many propagations. Between slices Python gets control,
# so Ctrl-C and the budget work with no thread or signal handler.
_SLICE = 1_000_000


class Solver:
    """Encode each formula once, then ask every question by assuming literals."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.variables: dict[Atom, int] = {}
        self._sat = Minisat22()
        self.add: Callable[[Sequence[int]], None] = self._sat.add_clause
        self._gates: dict[tuple[int, int], int] = {}
        self._size = 0

    def fresh(self) -> int:
        self._size += 1
        return self._size

    def encode(self, formula: Formula, variables: dict[Atom, int] | None = None) -> int:
        """A literal that is true exactly when the formula is (Tseitin 1968).

        Passing other `variables` makes a copy of the formula over atoms of its own.
        """
        variables = self.variables if variables is None else variables
        conjoin = self._conjoin
        stack: list[int] = []
        for step in propositional(formula):
            if isinstance(step, Atom):
                stack.append(variables.get(step) or variables.setdefault(step, self.fresh()))
            elif step is NOT:
                stack[-1] = -stack[-1]
            elif step is TRUE or step is FALSE:
                self.add((truth := self.fresh(),))
                stack.append(truth if step is TRUE else -truth)
            else:
                right, left = stack.pop(), stack[-1]
                if step is AND:
                    stack[-1] = conjoin(left, right)
                elif step is OR:
                    stack[-1] = -conjoin(-left, -right)
                elif step is IMPLIES:
                    stack[-1] = -conjoin(left, -right)
                elif step is not IFF and step is not XOR:
                    raise TypeError(f"the propositional solver cannot encode {step!r}")
                else:
                    same = conjoin(-conjoin(left, -right), -conjoin(-left, right))
                    stack[-1] = same if step is IFF else -same
        return stack[0]

    def _conjoin(self, left: int, right: int) -> int:
        gate = self._gates.get((left, right))
        if gate is None:
            gate = self._gates[left, right] = self.fresh()
            add = self.add
            add((-gate, left))
            add((-gate, right))
            add((gate, -left, -right))
        return gate

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        self.budget.spend(5 + self._size // 16)
        while True:
            self._sat.prop_budget(_SLICE)
            # `expect_interrupt` keeps PySAT from replacing Python's handler of Ctrl-C.
            answer: bool | None = self._sat.solve_limited(assumptions, expect_interrupt=True)
            if answer is not None:
                return answer
            self.budget.spend(_SLICE // 4)

    def propagations(self) -> int:
        """How many there have been in all calls so far."""
        return int(self._sat.accum_stats()["propagations"])

    def prefer_false(self) -> None:
        """Make the next call try false first. Otherwise it starts from the last model."""
        self._sat.set_phases(range(-self._size, 0))

    def true_variables(self) -> set[int]:
        """After a satisfiable call, the variables that its model makes true."""
        return {literal for literal in self._sat.get_model() if literal > 0}

    def model(self) -> dict[str, bool]:
        """After a satisfiable call, the value of each atom, by its name."""
        true = self.true_variables()
        return {atom.name: variable in true for atom, variable in self.variables.items()}

    def core(self) -> set[int]:
        """After an unsatisfiable call, assumptions that suffice for that."""
        return set(self._sat.get_core() or ())
