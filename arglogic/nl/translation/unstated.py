"""Take away the premises that the text does not plainly state, where they cannot stand. That never makes a proof."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from arglogic.logic.language import Kind, Note
from arglogic.logic.solving import Reply
from arglogic.nl.feedback import in_english
from arglogic.nl.text import clipped
from arglogic.nl.translation.lines import Encoding, Line, Outline
from arglogic.nl.translation.outcomes import Outcome, outcomes_of


class Decided(NamedTuple):
    encoding: Encoding
    outcomes: Sequence[Outcome]
    caveats: tuple[tuple[Line, Note], ...] = ()
    """One for each claim that lost a premise."""


def decide(outline: Outline, encoding: Encoding) -> Decided:
    """Without the unstated premises that contradict the text, or that settle its conclusion all by themselves."""
    decided = Decided(encoding, outcomes_of(encoding))
    while unsound := _unsound(outline, decided.outcomes):
        decided = _without(decided, *unsound)
    return decided


def _unsound(outline: Outline, outcomes: Sequence[Outcome]) -> tuple[list[Line], Kind, str] | None:
    """Some such premises, with the kind of their caveat and the reason."""
    for outcome in outcomes:
        unstated = [line for line in outcome.support if line.part is None]
        stated = [f'"{clipped(line.words)}"' for line in outcome.support if line.part]
        if unstated and outcome.result.reply is Reply.INCONSISTENT:
            return unstated, Kind.DOUBT, f"it contradicts {' and '.join(stated) or 'itself'}"
        if unstated and outcome.is_settled and not stated and outline.kind != "reasoning":
            return unstated, Kind.CIRCULAR, "it would settle the claim with no help from the text"
    return None


def without_refused(decided: Decided, refused: Collection[Line]) -> Decided:
    lines = [line for line in (*decided.encoding.premises, *decided.encoding.unstated) if line in refused]
    return _without(decided, lines, Kind.DISAGREEMENT, "a second look does not grant it") if lines else decided


def _without(decided: Decided, lines: Sequence[Line], kind: Kind, reason: str) -> Decided:
    encoding, caveats = decided.encoding, list(decided.caveats)
    for outcome in decided.outcomes:
        for line in lines:
            if line in outcome.grounds and (outcome.is_settled or line.part):
                premise = clipped(in_english(line.formula, encoding.meanings))
                text = f'The reading took "{premise}" for granted, and then {outcome.result}.'
                caveats.append((outcome.claim, Note(kind, f"{text} That is left out, as {reason}.")))
    premises = tuple(line for line in encoding.premises if line not in lines)
    encoding = encoding._replace(
        premises=premises, unstated=tuple(line for line in encoding.unstated if line not in lines)
    )
    return Decided(encoding, outcomes_of(encoding), tuple(caveats))
