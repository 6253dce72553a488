"""What the premises say of each claim, and which lines that rests on.

A claim stands on the premises and on the earlier claims that followed. One that did not follow is never believed, so a
wrong answer cannot pass by following from a wrong step.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from arglogic.errors import LimitError
from arglogic.logic.language import ASKED
from arglogic.logic.solving import Reply
from arglogic.nl.translation.lines import Encoding, Line
from arglogic.nl.translation.solver_questions import Prover, Result, answer_to


@dataclass(frozen=True, eq=False)
class Outcome:
    claim: Line
    pool: tuple[Line, ...]
    """The premises that it may use, stated or not."""
    result: Result
    support: tuple[Line, ...] = ()
    """A minimal set of premises and earlier claims that settles it. If it is open, the claims that it may use."""
    grounds: tuple[Line, ...] = ()
    """The premises that its verdict rests on: those under its support, or the whole pool if it is not settled."""

    @property
    def is_settled(self) -> bool:
        return self.result.reply not in (None, Reply.UNKNOWN)

    @property
    def fails(self) -> bool:
        return self.result.reply in (Reply.NO, Reply.UNKNOWN)


def outcomes_of(encoding: Encoding) -> list[Outcome]:
    # The order is that in which a support does without them.
    premises = (*encoding.unstated, *encoding.premises)
    if ASKED in encoding.claims[0].formula.terms:
        return [_value(encoding.claims[0], premises)]
    prover = Prover([line.formula for line in encoding.lines], len(encoding.claims))
    outcomes: list[Outcome] = []
    for claim in encoding.claims:
        pool, earlier = _usable(claim, premises, () if encoding.are_options else outcomes)
        try:
            outcomes.append(_outcome(prover, claim, pool, earlier))
        except LimitError:
            outcomes.append(Outcome(claim, pool, Result(None), grounds=pool))
    return outcomes


def _value(claim: Line, pool: tuple[Line, ...]) -> Outcome:
    answer = answer_to([line.formula for line in pool], claim.formula)
    if answer is None or answer.answer is Reply.UNKNOWN:
        return Outcome(claim, pool, Result(None if answer is None else answer.answer), grounds=pool)
    support = tuple(pool[position] for position in (*answer.support, *answer.conflict))
    return Outcome(claim, pool, Result(answer.answer, answer.value), support, support)


def _usable(
    claim: Line, premises: tuple[Line, ...], earlier: Sequence[Outcome]
) -> tuple[tuple[Line, ...], list[Outcome]]:
    """A claim that cites lines may use only those."""
    cites = claim.cites
    if cites is None:
        return premises, list(earlier)
    cited = [outcome for outcome in earlier if outcome.claim.part in cites]
    return tuple(line for line in premises if line.part is None or line.part in cites), cited


def _outcome(prover: Prover, claim: Line, pool: tuple[Line, ...], earlier: Sequence[Outcome]) -> Outcome:
    shown = {outcome.claim: outcome for outcome in earlier if outcome.result.reply is Reply.YES}
    repeated = [line for line in pool if line.part and line.formula == claim.formula][:1]
    if repeated and prover.is_consistent([line.formula for line in pool]):
        return Outcome(claim, pool, Result(Reply.YES), tuple(repeated), tuple(repeated))
    lines = [*pool, *shown]
    formulas = [line.formula for line in lines]
    tests = {Reply.INCONSISTENT: (), Reply.YES: (~claim.formula,), Reply.NO: (claim.formula,)}
    for reply, fixed in tests.items():
        if (positions := prover.conflict(formulas, *fixed)) is not None:
            support = tuple(lines[position] for position in positions)
            grounds = (ground for line in support for ground in (shown[line].grounds if line in shown else [line]))
            return Outcome(claim, pool, Result(reply), support, tuple(dict.fromkeys(grounds)))
    return Outcome(claim, pool, Result(Reply.UNKNOWN), tuple(shown), pool)
