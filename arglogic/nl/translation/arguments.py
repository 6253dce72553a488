"""Make an argument of each claim, with the premises that it stands on and its notes."""

from collections.abc import Iterable, Iterator, Sequence

from arglogic.logic.language import Formula, Kind, Legend, Note
from arglogic.logic.syntax import Argument
from arglogic.nl.text import clipped
from arglogic.nl.translation.lines import Encoding, Line, Outline
from arglogic.nl.translation.outcomes import Outcome


def argument_for(
    outcome: Outcome, outcomes: Sequence[Outcome], outline: Outline, encoding: Encoding, notes: Iterable[Note]
) -> Argument:
    premises = _premises(outcome, outcomes, outline, encoding)
    lines = [*premises, outcome.claim]
    alternatives = list(_alternatives(lines, encoding if len(outcomes) == 1 else None))
    formulas = [*(line.formula for line in lines), *(formula for _, formula in alternatives)]
    assumptions = [Note(Kind.UNSTATED, f"It goes without saying: {line.words}") for line in premises if not line.part]
    return Argument(
        [line.formula for line in premises],
        outcome.claim.formula,
        id=f"step{outcome.claim.step}",
        meanings=Legend(encoding.meanings).about(formulas, with_symbols=True),
        sources=[line.words if line.part else f"(unstated) {line.words}" for line in lines],
        notes=[*notes, *assumptions],
        alternatives=alternatives,
    )


def _premises(outcome: Outcome, outcomes: Sequence[Outcome], outline: Outline, encoding: Encoding) -> list[Line]:
    """A step keeps what it needs. A premise that no step needs stays with the last, and shows there as redundant."""
    chosen = set(outcome.support if outcome.is_settled else outcome.pool)
    if outcome.claim.cites is not None:
        chosen.update(line for line in (*outcome.pool, *outcome.support) if line.part)
    elif outline.kind == "options":
        chosen.update(encoding.premises)
    elif outline.kind != "reasoning" and outcome is outcomes[-1]:
        needed = {line for other in outcomes[:-1] if other.is_settled for line in other.support}
        chosen.update(line for line in encoding.premises if line not in needed)
    return [line for line in encoding.lines if line in chosen]


def _alternatives(lines: Sequence[Line], whole: Encoding | None) -> Iterator[tuple[str, Formula]]:
    """The lines' other readings. An argument that stands for the `whole` text keeps its spare unstated premises too."""
    for line in lines:
        for reading in line.other_readings:
            yield f'Another reading of "{clipped(line.words)}"', reading
    for line in whole.unstated if whole else ():
        if line not in lines:
            yield f"Unstated, and not needed: {line.words}", line.formula
