"""One Z3 solver, fed with SMT-LIB text. This is the only module that calls Z3."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

import z3

from arglogic.errors import LimitError
from arglogic.logic.solving.budget import Budget

_UNITS_A_STEP = 2  # of Z3's own count of its work
_STEPS_AN_INSTANCE = 25  # of a quantifier; Z3's count misses most of the work on those
_STEPS_A_SECOND = 50_000  # a limit of time, far past the limit of work, for the rare search that Z3 does not count
_LEAST_SECONDS = 5
_EASY_STEPS = 50_000
_NO_TIME_LIMIT = 2**32 - 1


class Bound(NamedTuple):
    value: Fraction
    is_reached: bool


class Session:
    """Every assertion that may not hold for good is behind a switch, which a question turns on by its number."""

    def __init__(self, budget: Budget, is_linear: bool) -> None:
        self._budget, self._is_linear = budget, is_linear
        self._context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._switches: list[Any] = []
        self._unsent: list[str] = []
        self._sent: list[str] = []
        self._settings: dict[str, int | bool] = {}
        self._counted = 0
        # The solver that was asked last, and what it was asked.
        self._last: tuple[Any, Sequence[int]] = self._solver, ()

    def add(self, *commands: str) -> None:
        self._unsent += commands

    def switch(self, code: str) -> int:
        """The number of a new switch, under which the code holds."""
        number = len(self._switches)
        self._switches.append(None)
        self._unsent.append(f"(declare-const s{number} Bool)(assert (=> s{number} {code}))")
        return number

    def check(self, switches: Sequence[int], steps: int, by_models: bool = True) -> bool | None:
        """None if Z3 gives up within the steps. Unless `by_models`, it instantiates with terms that it has."""
        self._send()
        steps = self._allowed(steps)
        self._set(
            {
                "rlimit": steps * _UNITS_A_STEP,
                "timeout": self._milliseconds(steps),
                "qi.max_instances": steps // _STEPS_AN_INSTANCE,
                "mbqi": by_models,
            }
        )
        assumed = (z3.Ast * len(switches))(*(self._literal(number).ast for number in switches))
        found = z3.Z3_solver_check_assumptions(self._context.ref(), self._solver.solver, len(switches), assumed)
        return self._outcome(self._solver, switches, found, steps)

    def check_by_elimination(self, switches: Sequence[int], steps: int) -> bool | None:
        """As `check`, by the method for quantified linear arithmetic. It starts afresh each time."""
        self._send()
        steps = self._allowed(steps)
        solver = z3.Then("simplify", "propagate-values", "qsat", ctx=self._context).solver()
        solver.set("rlimit", steps * _UNITS_A_STEP, "timeout", self._milliseconds(steps))
        positions = (f"(assert (= s{n} {str(n in switches).lower()}))" for n in range(len(self._switches)))
        solver.from_string("".join((*self._sent, *positions)))
        return self._outcome(solver, switches, solver.check().r, steps)

    def core(self) -> set[int]:
        """After a check that failed, switches that suffice for that."""
        solver, switches = self._last
        if solver is not self._solver:
            return set(switches)
        core = solver.unsat_core()
        numbers = {switch.get_id(): number for number, switch in enumerate(self._switches) if switch is not None}
        return {numbers[core[place].get_id()] for place in range(len(core))}

    def model(self) -> str:
        """After a check that succeeded, its model as SMT-LIB definitions."""
        return str(self._last[0].model().sexpr())

    def bound(self, switches: Sequence[int], code: str, steps: int) -> Bound | None:
        """The least upper bound that Z3's optimiser finds for a term, or None. It is a guess until it is checked."""
        self._send()
        optimiser = z3.Optimize(ctx=self._context)
        steps = self._allowed(steps)
        optimiser.set("rlimit", steps * _UNITS_A_STEP, "timeout", self._milliseconds(steps))
        optimiser.from_string("".join((*self._sent, *(f"(assert s{n})" for n in switches), f"(maximize {code})")))
        found = optimiser.check()
        self._note_interruption(optimiser.reason_unknown() if found == z3.unknown else "")
        self._count(self._solver, 1_000)
        if found != z3.sat:
            return None
        parts = list(z3.OptimizeObjective(optimiser, 0, True).upper_values())
        if any(map(z3.is_algebraic_value, parts)):
            return None
        infinite, value, less = (Fraction(part.as_string()) for part in parts)
        return None if infinite else Bound(value, not less)

    def irrationals(self) -> dict[str, Fraction]:
        """After a check that succeeded, a fraction near each constant that has an irrational value."""
        model = self._last[0].model()
        values = {constant.name(): model[constant] for constant in model.decls() if not constant.arity()}
        return {name: value.approx(12).as_fraction() for name, value in values.items() if z3.is_algebraic_value(value)}

    def _outcome(self, solver: Any, switches: Sequence[int], found: int, steps: int) -> bool | None:
        self._last = solver, switches
        if found == z3.Z3_L_UNDEF:
            self._note_interruption(solver.reason_unknown())
        self._count(solver, steps if found == z3.Z3_L_UNDEF else 0)
        return {z3.Z3_L_TRUE: True, z3.Z3_L_FALSE: False}.get(found)

    def _literal(self, number: int) -> Any:
        if self._switches[number] is None:
            self._switches[number] = z3.Bool(f"s{number}", self._context)
        return self._switches[number]

    def _send(self) -> None:
        if self._unsent:
            self._solver.from_string(text := "".join(self._unsent))
            self._sent.append(text)
            self._unsent = []
            self._budget.spend(len(text) // 16)

    def _allowed(self, steps: int) -> int:
        """With a few steps more than are left, so that running out is reported as the limit that it is."""
        return int(min(steps, self._budget.steps_left + _STEPS_AN_INSTANCE, 2**30))

    def _milliseconds(self, steps: int) -> int:
        # A limit of time starts a thread for each question, which costs more than an easy question does.
        if self._is_linear and steps <= _EASY_STEPS and self._budget.seconds_left == inf:
            return _NO_TIME_LIMIT
        return max(1, int(1000 * min(_LEAST_SECONDS + steps / _STEPS_A_SECOND, self._budget.seconds_left + 0.01)))

    def _set(self, settings: dict[str, int | bool]) -> None:
        if changed := [part for item in settings.items() - self._settings.items() for part in item]:
            self._solver.set(*changed)
            self._settings = settings

    def _note_interruption(self, reason: str) -> None:
        if "keyboard" in reason:
            raise KeyboardInterrupt
        if reason == "timeout" and self._budget.seconds_left > 0:
            raise LimitError("Z3 took far longer than its work limit allows")

    def _count(self, solver: Any, at_least: int) -> None:
        before, self._counted = self._counted, _work_done(solver)
        self._budget.spend(max(20 + (self._counted - before) // _UNITS_A_STEP, at_least))


def _work_done(solver: Any) -> int:
    context, statistics = solver.ctx.ref(), solver.statistics()
    for place in reversed(range(len(statistics))):
        if z3.Z3_stats_get_key(context, statistics.stats, place) == "rlimit count":
            is_small = z3.Z3_stats_is_uint(context, statistics.stats, place)
            read = z3.Z3_stats_get_uint_value if is_small else z3.Z3_stats_get_double_value
            return int(read(context, statistics.stats, place))
    return 0
