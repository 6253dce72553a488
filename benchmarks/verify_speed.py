"""Time verification beside Z3 and sympy, which get the same questions.

Each must find the status: whether the premises are consistent, whether they entail the conclusion,
and which of them can be dropped. arglogic also finds the evidence, which the peers are spared.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from unittest.mock import patch

import sympy
import z3

from arglogic import Argument, Formula, to_sympy, verify
from arglogic.logic.language import fold
from arglogic.logic.syntax.plain import plain_formula
from benchmarks.common import best_times, flags, table
from benchmarks.entailment import labelled

_SMT = ("true", "false", "not", "and", "xor", "or", "=>", "=")
_SPELLINGS = ("¬ ∧ ∨ →", "~ & v >", "not and or implies")


def status(satisfiable: Callable[[Sequence[int]], bool], premises: int) -> str:
    """`satisfiable` takes positions, of which the last stands for the negated conclusion."""
    everything = range(premises + 1)
    if satisfiable(everything):
        return "invalid"
    if not satisfiable(everything[:-1]):
        return "inconsistent"
    spare = [p for p in everything[:-1] if not satisfiable([q for q in everything if q != p])]
    return "redundant" if spare else "valid"


def smtlib(argument: Argument) -> str:
    def term(formula: Formula) -> str:
        return fold(formula, str, lambda connective, parts: f"({_SMT[connective]} {' '.join(parts)})")

    formulas = *argument.premises, ~argument.conclusion
    return "".join(f"(assert (=> use{p} {term(formula)}))" for p, formula in enumerate(formulas))


def by_z3(problems: list[tuple[str, int]], atoms: set[str]) -> list[str]:
    solver = z3.Solver()
    switches = [z3.Bool(f"use{p}") for p in range(max(premises for _, premises in problems) + 1)]
    solver.from_string("".join(f"(declare-const {name} Bool)" for name in (*atoms, *switches)))

    def satisfiable(positions: Sequence[int]) -> bool:
        return solver.check([switches[p] for p in positions]) == z3.sat

    statuses = []
    for text, premises in problems:
        solver.push()
        solver.from_string(text)
        statuses.append(status(satisfiable, premises))
        solver.pop()
    return statuses


def by_sympy(formulas: list[sympy.Basic]) -> str:
    def satisfiable(positions: Sequence[int]) -> bool:
        return bool(sympy.satisfiable(sympy.And(*(formulas[p] for p in positions)), algorithm="dpll2"))

    return status(satisfiable, len(formulas) - 1)


def without_truth_tables(arguments: list[Argument]) -> list[str]:
    with patch("arglogic.logic.solving.truth_table.MOST_ATOMS", -1):
        return [verify(argument).status for argument in arguments]


def from_text(texts: list[str]) -> list[str]:
    plain_formula.cache_clear()  # or later rounds would parse nothing
    return [verify(text).status for text in texts]


def in_spelling(text: str, signs: str) -> str:
    spelling = dict(zip(("~", "&", "|", "->"), signs.split(), strict=True))
    return re.sub(r"\|-|->|[~&|]", lambda sign: f"{spelling.get(sign[0], sign[0])} ", text)


def main() -> None:
    arguments = [argument for argument, _ in labelled(flags(__doc__).parse_args().data, "test_hard")]
    texts = list(map(str, arguments))
    respelt = {signs: [in_spelling(text, signs) for text in texts] for signs in _SPELLINGS}
    problems = [(smtlib(argument), len(argument.premises)) for argument in arguments]
    atoms = {name for argument in arguments for name in argument.atoms}
    expressions = [list(map(to_sympy, (*a.premises, ~a.conclusion))) for a in arguments]
    jobs = {
        "arglogic, parsed": lambda: [verify(argument).status for argument in arguments],
        "arglogic, parsed, SAT solver only": lambda: without_truth_tables(arguments),
        "arglogic, from text": lambda: from_text(texts),
        **{f"arglogic, from text with {signs}": partial(from_text, own) for signs, own in respelt.items()},
        "Z3, one Solver fed SMT-LIB text": lambda: by_z3(problems, atoms),
        "sympy, parsed": lambda: list(map(by_sympy, expressions)),
    }
    if len({tuple(job()) for job in jobs.values()}) > 1:
        raise SystemExit("the solvers disagree")
    times = best_times(jobs)
    rows = [(name, 1000 * t / len(texts), f"{t / times['arglogic, parsed']:.1f}") for name, t in times.items()]
    table(["solver", "ms an argument", "× arglogic, parsed"], rows)


if __name__ == "__main__":
    main()
