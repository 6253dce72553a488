"""What the premises say of each claim, and which lines that rests on.

A claim stands on the premises and on the earlier claims that followed. One that did not follow is never believed, so a
wrong answer cannot pass by following from a wrong step.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from arglogic.errors import LimitError
from arglogic.logic.language import AND, ASKED, Formula, split, symbols_of
from arglogic.logic.solving import Reply
from arglogic.nl.translation.lines import Encoding, Line
from arglogic.nl.translation.prover import Prover, Result, answer_to


@dataclass(frozen=True, eq=False)
class Outcome:
    claim: Line
    pool: tuple[Line, ...]
    """The premises that it may use, stated or not."""
    result: Result
    support: tuple[Line, ...] = ()
    """If it is settled, a minimal set of lines that settles it. Earlier claims may be among them."""
    grounds: tuple[Line, ...] = ()
    """The premises that its verdict rests on: those under its support, or the whole pool if it is not settled."""
    carries: Line | None = None
    """An earlier claim that does not follow, and from which this one would."""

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
    formulas = [line.formula for line in (*premises, *encoding.claims)]
    prover = Prover(formulas, len(encoding.claims))
    outcomes: list[Outcome] = []
    for claim in encoding.claims:
        pool, earlier = _usable(claim, premises, outcomes)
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
    lines = [*pool, *shown]
    formulas = [line.formula for line in lines]
    tests = {Reply.INCONSISTENT: (), Reply.YES: (~claim.formula,), Reply.NO: (claim.formula,)}
    outcome = Outcome(claim, pool, Result(Reply.UNKNOWN), support=tuple(shown), grounds=pool)
    for reply, fixed in tests.items():
        if (positions := prover.conflict(formulas, *fixed)) is not None:
            support = tuple(lines[position] for position in positions)
            grounds = (ground for line in support for ground in (shown[line].grounds if line in shown else [line]))
            outcome = Outcome(claim, pool, Result(reply), support, tuple(dict.fromkeys(grounds)))
            break
    mistakes = [earlier_one.claim for earlier_one in earlier if earlier_one.fails]
    if outcome.fails and mistakes:
        return replace(outcome, carries=_carried(prover, claim, formulas, mistakes))
    return outcome


def _carried(prover: Prover, claim: Line, sound: Sequence[Formula], mistakes: Sequence[Line]) -> Line | None:
    """The latest mistake that the claim follows from, for someone who believes the mistakes and all that fits them.

    What gives way to a mistake is first taken to be what is said of the same things, and then anything else.
    """
    owners = {part: line for line in mistakes for part in split(line.formula, AND)}
    mistaken = {symbol for symbol in symbols_of(owners) if not symbol.is_number}
    parts = [part for formula in sound for part in split(formula, AND)]
    near = [part for part in parts if not mistaken.isdisjoint(symbols_of([part]))]
    far = [part for part in parts if part not in near]
    for order in [*far, *near], [*near, *far]:
        believed: list[Formula] = []
        for formula in (*reversed(owners), *order):
            if prover.is_consistent([*believed, formula]):
                believed.append(formula)
        positions = prover.conflict(believed, ~claim.formula) or ()
        if used := [owners[believed[position]] for position in positions if believed[position] in owners]:
            return used[0]
    return None
