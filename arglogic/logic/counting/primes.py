"""The prime implicates of a propositional formula."""

from arglogic.logic.counting.clauses import CNF, Literal, resolve
from arglogic.logic.language import Formula
from arglogic.logic.solving import Budget, Solver


def prime_clauses(formula: Formula, budget: Budget) -> CNF:
    """Equivalent propositional formulas, and only they, have the same set.

    The solver finds enough of them to exclude every non-model, and resolution adds the rest.
    Nothing is distributed into CNF, so the work follows the size of the answer.
    """
    solver = Solver(budget)
    truth = solver.encode(formula)
    atoms = {variable: atom for atom, variable in solver.variables.items()}
    cover = []
    while solver.satisfiable([-truth]):
        budget.spend(len(atoms))
        true = solver.true_variables()
        cube = _shrink(solver, truth, [variable if variable in true else -variable for variable in atoms])
        solver.add([truth, *(-literal for literal in cube)])
        cover.append(frozenset(Literal(atoms[abs(literal)], literal > 0) for literal in cube))
    return resolve(cover, budget)


def _shrink(solver: Solver, truth: int, cube: list[int]) -> list[int]:
    """A minimal part of a non-model that still rules the formula out."""
    needed: list[int] = []
    while cube:
        candidate = cube.pop()
        if solver.satisfiable([truth, *needed, *cube]):
            needed.append(candidate)
        else:
            core = solver.core()
            cube = [literal for literal in cube if literal in core]
    return needed
