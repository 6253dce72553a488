"""Time one case against 200 rules, beside Z3 on the same rules, and see how reading and review grow."""

import random
from itertools import islice, product
from time import perf_counter

import z3

from arglogic import Policy, read_policy
from benchmarks.common import table

_WORDS = ["".join(letters) + "x" for letters in product("bdfgkl", "aeiou", "mnprt", "aeiou", "bdgkz")]
_CASES = 200


def one_outcome(size: int, rng: random.Random) -> tuple[Policy, z3.Solver]:
    """A tenth of the rules deny the outcome, and override all that grant it."""
    parts = [(rng.randrange(20), rng.randrange(20), rng.randrange(100), n >= 0.9 * size) for n in range(size)]
    lines = ["@policy 1", "age: number", 'goal = "goal"', *(f'c{n} = "c{n}"' for n in range(20))]
    grants = ", ".join(f"r{n}" for n, part in enumerate(parts) if not part[3])
    conditions: dict[bool, list[z3.BoolRef]] = {False: [], True: []}
    for n, (first, second, age, denies) in enumerate(parts):
        lines.append(f"r{n}: c{first}, ~c{second}, age > {age} |- {'~goal' if denies else 'goal'}")
        lines += [f"  @overrides {grants}"] if denies else []
        conditions[denies].append(z3.And(z3.Bool(f"c{first}"), z3.Not(z3.Bool(f"c{second}")), z3.Real("age") > age))
    solver = z3.Solver()
    solver.add(z3.Bool("goal") == z3.And(z3.Or(conditions[False]), z3.Not(z3.Or(conditions[True]))))
    return read_policy("\n".join(lines)), solver


def by_z3(solver: z3.Solver, case: dict[str, object]) -> str:
    facts = [z3.Real(name) == value if name == "age" else z3.Bool(name) == value for name, value in case.items()]
    return "yes" if solver.check(*facts, z3.Not(z3.Bool("goal"))) == z3.unsat else "no"


def seconds_to_review(size: int) -> float:
    sections = (
        f"## {word}\n\nYou can claim the {word} grant if you are over {n % 60 + 5} and you own a {word}y.\n"
        f"You cannot claim the {word} grant if you owe a {word}z."
        for n, word in enumerate(islice(_WORDS, size // 2))
    )
    start = perf_counter()
    assert len(read_policy("\n\n".join(sections)).as_dict()["rules"]) == size
    return perf_counter() - start


def main() -> None:
    rng = random.Random(0)
    policy, solver = one_outcome(200, rng)
    cases = [{"age": rng.randrange(100), **{f"c{n}": rng.random() < 0.9 for n in range(20)}} for _ in range(_CASES)]
    answers, rows = [], []
    for name, answer in ("arglogic", lambda case: policy.ask("goal", case).answer), ("Z3", lambda c: by_z3(solver, c)):
        answer(cases[0])
        start = perf_counter()
        answers.append(list(map(answer, cases)))
        rows.append([name, 1000 * (perf_counter() - start) / _CASES])
    assert answers[0] == answers[1]
    table(["solver", "ms a case"], rows)
    _, small, large = map(seconds_to_review, (20, 200, 2000))
    table(["rules", "seconds to read and review", "× that for 200"], [[200, small, 1.0], [2000, large, large / small]])


if __name__ == "__main__":
    main()
