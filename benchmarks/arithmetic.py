"""Time verdicts with arithmetic beside Z3, asked the same questions directly.

The arguments are seeded and random, over three numbers of which one is an integer. Z3 gets SMT-LIB text that is
written beforehand. arglogic also finds the evidence, and simplifies and checks each countermodel, which Z3 is spared.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

import z3

from arglogic import Argument, export, verify
from benchmarks.common import best_times, table
from benchmarks.verify_speed import status

COUNT = 300


def comparison(random: Random) -> str:
    first, second, third = random.sample("abn", 3)
    left = random.choice([first, f"{first} + {second}", f"{random.randint(1, 99)}% * {first}", f"max({first}, 3)"])
    right = random.choice([str(random.randint(0, 50)), third, f"{third} - {random.randint(1, 9)}"])
    return f"{left} {random.choice(['<', '<=', '=', '>=', '>'])} {right}"


def made(random: Random) -> Argument:
    facts = [comparison(random) for _ in range(random.randint(2, 4))]
    outcome = comparison(random)
    rule = f"{random.choice([*facts, comparison(random)])} -> {outcome}"
    return Argument([*facts, rule], outcome, sorts={"a": "number", "b": "number", "n": "integer"})


def smtlib(argument: Argument) -> str:
    definitions = [line for line in export(argument, "smtlib").splitlines() if line.startswith("(de")]
    names = [*(f"premise{n}" for n in range(1, len(argument.premises) + 1)), "(not conclusion)"]
    switched = (f"(declare-const use{p} Bool)(assert (=> use{p} {name}))" for p, name in enumerate(names))
    return "\n".join([*definitions, *switched])


def by_z3(text: str, premises: int, context: z3.Context | None) -> str:
    solver = z3.Solver(ctx=context)
    solver.from_string(text)
    switches = [z3.Bool(f"use{p}", context) for p in range(premises + 1)]

    def satisfiable(positions: Sequence[int]) -> bool:
        return solver.check([switches[p] for p in positions]) == z3.sat

    return status(satisfiable, premises)


def main() -> None:
    arguments = [made(Random(seed)) for seed in range(COUNT)]
    problems = [(smtlib(argument), len(argument.premises)) for argument in arguments]
    jobs = {
        "arglogic, parsed": lambda: [verify(argument).status for argument in arguments],
        "Z3, a new Solver each time": lambda: [by_z3(*problem, None) for problem in problems],
        "Z3, a new Context too": lambda: [by_z3(*problem, z3.Context()) for problem in problems],
    }
    if len(answers := {tuple(job()) for job in jobs.values()}) > 1:
        raise SystemExit("the solvers disagree")
    print(dict(Counter(map(str, answers.pop()))))
    times = best_times(jobs)
    rows = [(name, 1000 * t / COUNT, f"{times['arglogic, parsed'] / t:.1f}") for name, t in times.items()]
    table(["solver", "ms an argument", "arglogic takes ×"], rows)


if __name__ == "__main__":
    main()
