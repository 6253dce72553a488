"""The solver, as the checks use it: many small questions about one text's formulas."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import Formula
from arglogic.logic.solving import WORK_LIMIT, Answer, Budget, Reply, ask, solver_for


class Prover:
    """Each formula is encoded once. Its methods raise `LimitError` once the work is spent."""

    def __init__(self, formulas: Sequence[Formula], claims: int) -> None:
        self._solver = solver_for(formulas, Budget(work_limit=WORK_LIMIT * claims))
        self._literals: dict[Formula, int] = {}

    def is_consistent(self, formulas: Sequence[Formula]) -> bool:
        for formula in formulas:
            if formula not in self._literals:
                self._literals[formula] = self._solver.encode(formula)
        return self._solver.satisfiable([self._literals[formula] for formula in formulas])

    def consistent_part(self, formulas: Sequence[Formula], kept: Sequence[Formula] = ()) -> list[Formula]:
        """`kept`, and each of the formulas that fits with those before it. Most do, so they are tried in halves."""
        if self.is_consistent([*kept, *formulas]):
            return [*kept, *formulas]
        if len(formulas) <= 1:
            return list(kept)
        middle = len(formulas) // 2
        return self.consistent_part(formulas[middle:], self.consistent_part(formulas[:middle], kept))

    def conflict(self, formulas: Sequence[Formula], *fixed: Formula) -> list[int] | None:
        """The positions of a minimal set that contradicts the `fixed` ones, or None. It avoids early positions."""
        if self.is_consistent([*fixed, *formulas]):
            return None
        kept, core = list(range(len(formulas))), self._solver.core()
        for position, formula in enumerate(formulas):
            others = [other for other in kept if other != position]
            if self._literals[formula] not in core:
                kept = others
            elif not self.is_consistent([*fixed, *(formulas[other] for other in others)]):
                kept, core = others, self._solver.core()
        return kept


class Result(NamedTuple):
    """What two readings must share to give one verdict."""

    reply: Reply | None
    """None if it is undecided."""
    value: str | None = None

    def __str__(self) -> str:
        return {
            Reply.YES: "it follows",
            Reply.NO: "it is refuted",
            Reply.UNKNOWN: "it is left open",
            Reply.INCONSISTENT: "the premises are inconsistent",
            Reply.VALUE: f"the value is {self.value}",
            None: "there is no verdict",
        }[self.reply]


def answer_to(premises: Sequence[Formula], claim: Formula) -> Answer | None:
    """For a question with formulas of its own. None if it is undecided, or the formulas do not fit together."""
    with suppress(InputError, LimitError):
        return ask(premises, claim, work_limit=WORK_LIMIT)
    return None


def result_of(premises: Sequence[Formula], claim: Formula) -> Result:
    answer = answer_to(premises, claim)
    return Result(None) if answer is None else Result(answer.answer, answer.value)
