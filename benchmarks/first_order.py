"""First-order logic: the answers on FOLIO and on Pelletier's problems, and their speed beside Z3 and E."""

import json
import re
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import z3

from arglogic import Argument, InputError, LimitError, ask, export, load, verify
from benchmarks.common import best_times, flags, rows, table

SECONDS = 5
ENTAILED = {"Theorem": True, "ContradictoryAxioms": True, "CounterSatisfiable": False}


def parsed(path: Path) -> Iterator[tuple[Argument | None, str | None]]:
    """Each record's argument, if it can be read, and Z3's published answer."""
    for record in map(json.loads, path.read_text("utf-8").splitlines()):
        try:
            yield Argument(record["premises"], record["conclusion"]), record["z3"]
        except InputError:
            yield None, record["z3"]


def answer(argument: Argument) -> str:
    try:
        return ask(argument).answer
    except LimitError:
        return "undecided"


def for_z3(argument: Argument) -> list[z3.BoolRef]:
    """The premises, and last the negated conclusion."""
    return list(z3.parse_smt2_string(re.sub(r"(?m)^\((?:push|check-sat).*", "", export(argument, "smtlib"))))


def z3_answer(formulas: list[z3.BoolRef], solver: z3.Solver) -> str:
    """Two checks. Z3 is spared the minimal support and the smallest models, which arglogic also finds."""
    solver.push()
    solver.add(*formulas[:-1])
    results = []
    for formula in formulas[-1], formulas[-1].arg(0):
        solver.push()
        solver.add(formula)
        results.append(str(solver.check()))
        solver.pop()
    solver.pop()
    replies = {"unsat sat": "yes", "sat unsat": "no", "sat sat": "unknown", "unsat unsat": "inconsistent"}
    return replies.get(" ".join(results), "undecided")


def new_solver() -> z3.Solver:
    solver = z3.Solver()
    solver.set("timeout", 1000 * SECONDS)
    return solver


def folio(path: Path) -> list[object]:
    found = [(answer(argument) if argument else None, known) for argument, known in parsed(path)]
    kinds = Counter(
        "same" if ours == known else "open" if ours in (None, "undecided") else "other"
        for ours, known in found
        if known
    )
    answered = sum(ours not in (None, "undecided") for ours, _ in found)
    return [path.name, len(found), answered, kinds.total(), kinds["same"], kinds["other"], kinds["open"]]


def speed(path: Path) -> Iterator[list[object]]:
    shared = new_solver()
    times = []
    for argument in (argument for argument, _ in parsed(path) if argument):
        formulas = for_z3(argument)
        jobs: dict[str, Callable[[], object]] = {
            "arglogic": partial(answer, argument),
            "Z3, a new Solver each time": lambda formulas=formulas: z3_answer(formulas, new_solver()),
            "Z3, one Solver": partial(z3_answer, formulas, shared),
        }
        times.append(best_times(jobs))
    ours = [each["arglogic"] for each in times]
    for name in times[0]:
        seconds = [each[name] for each in times]
        yield [name, 1000 * median(seconds), median(seconds) / median(ours), sum(seconds), sum(seconds) / sum(ours)]


def by_arglogic(path: Path) -> bool | None:
    with suppress(LimitError):
        return verify(load(path)[0], timeout=SECONDS).status != "invalid"
    return None


def by_z3(path: Path) -> bool | None:
    solver = new_solver()
    solver.add(*for_z3(load(path)[0]))
    return {"unsat": True, "sat": False}.get(str(solver.check()))


def by_e(path: Path) -> bool | None:
    command = ["eprover", "--auto", "--silent", f"--cpu-limit={SECONDS}", path.name]
    said = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, check=False).stdout
    return ENTAILED.get(status[1]) if (status := re.search(r"SZS status (\w+)", said)) else None


def pelletier(folder: Path) -> Iterator[list[object]]:
    known = {row["problem"]: ENTAILED.get(row["status"]) for row in rows(folder / "status.tsv", "\t")}
    for name, prover in {"arglogic": by_arglogic, "Z3": by_z3, "E": by_e}.items():
        if prover is by_e and not shutil.which("eprover"):
            yield [name, "not installed", "", "", ""]
            continue
        found, seconds = {}, []
        for problem in known:
            start = time.perf_counter()
            found[problem] = prover(folder / f"{problem}.p")
            seconds.append(time.perf_counter() - start)
        against = sum({found[problem], known[problem]} == {True, False} for problem in known)
        undecided = [problem[2:] for problem, result in found.items() if result is None]
        yield [name, len(known) - len(undecided), against, max(seconds), " ".join(undecided)]


def main() -> None:
    data = flags(__doc__).parse_args().data
    files = [data / "folio" / name for name in ("formulas.jsonl", "formulas-by-gpt-4.jsonl")]
    table(["file", "records", "answered", "with a z3 label", "same", "different", "no answer"], map(folio, files))
    table(["solver", "median, ms", "× arglogic", "total, s", "× arglogic"], speed(files[0]))
    table(["prover", "decided", "against status.tsv", "slowest, s", "undecided"], pelletier(data / "pelletier"))


if __name__ == "__main__":
    main()
