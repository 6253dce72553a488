"""Turn what the checks found into caveats, each only on a verdict that may turn on it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import AND, Formula, Kind, Note, connect, split
from arglogic.logic.solving import Reply
from arglogic.nl.feedback import in_english
from arglogic.nl.text import clipped
from arglogic.nl.translation.agreement import disagreements
from arglogic.nl.translation.amount_checks import amount_faults
from arglogic.nl.translation.lines import Doubt, Encoding, Line, Outline, Part
from arglogic.nl.translation.outcomes import Outcome
from arglogic.nl.translation.probes import MOST_NEAR_MISSES, Probe
from arglogic.nl.translation.rival_formulas import near_misses
from arglogic.nl.translation.second_look import Look, Opinion
from arglogic.nl.translation.solver_questions import Result, result_of

_MOST_RIVALS = 6  # that are tried on the verdict; of words that are only unclear, the nearest will do


def doubts_without_a_model(outline: Outline, encoding: Encoding, outcomes: Sequence[Outcome]) -> list[Doubt]:
    """About the claims, and the stated premises that a verdict rests on."""
    relied_on = {line for outcome in outcomes for line in outcome.grounds}
    lines = [line for line in encoding.premises if line in relied_on] + list(encoding.claims)
    doubts = list(disagreements(lines, encoding.meanings))
    for line in lines:
        if not (line.is_unread or (line.part and line.part.false_equations)):
            is_a_step = outline.kind == "reasoning" and line in encoding.claims
            faults = amount_faults(line.words, line.formula, encoding.meanings, is_a_step)
            doubts += (Doubt(line, Kind.WORDING, fault) for fault in faults)
    return doubts


def caveats_on(
    outcome: Outcome, outline: Outline, encoding: Encoding, look: Look, known: Sequence[Doubt]
) -> Iterator[Note]:
    """`known` are the doubts that needed no model."""
    if own := outcome.claim.part:
        yield from own.bad_citations
        yield from (note for _, note in own.false_equations)
    for doubt in _doubts(outcome, encoding, look, known):
        yield outline.note(doubt.kind, str(doubt), doubt.line.part)
    for world, part in look.ruled_out.items():
        if world.claim is outcome.claim:
            text = f'In "{clipped(part.words)}", a second look finds that the words rule out this situation'
            yield outline.note(Kind.DISAGREEMENT, f"{text}, which the formulas allow: {world.words}", part)
    for part in _skipped(outcome, outline, encoding, look):
        opinion = look.opinions[part]
        if missed := opinion.missed_condition or opinion.missed_claim:
            text = f'"{clipped(part.words)}" has no formula, and a second look finds that "{missed}" matters.'
            yield outline.note(Kind.UNREAD, text, part)
        elif part in outline.claims or outline.kind != "reasoning":
            text = f'"{clipped(part.words)}" claims nothing, and is set aside.'
            yield outline.note(Kind.SET_ASIDE, text, part)


def _skipped(outcome: Outcome, outline: Outline, encoding: Encoding, look: Look) -> list[Part]:
    """The parts with no formula: all that are given, and the steps just before this claim, or after the last."""
    with_formula = {line.part for line in (*encoding.premises, *encoding.claims, *look.refused)}
    waiting: list[Part] = []
    own: list[Part] = []
    for part in outline.claims:
        if part not in with_formula:
            waiting.append(part)
            continue
        if part is outcome.claim.part:
            own += waiting
        waiting = []
    if outcome.claim is encoding.claims[-1]:
        own += waiting
    return [*(part for part in outline.given if part not in with_formula), *own]


def _doubts(outcome: Outcome, encoding: Encoding, look: Look, known: Sequence[Doubt]) -> Iterator[Doubt]:
    relied_on = (*outcome.grounds, outcome.claim)
    yield from (doubt for doubt in known if doubt.line in relied_on)
    for line in (*outcome.pool, outcome.claim):
        if line.is_unread:
            yield Doubt(line, Kind.UNREAD, "the model could not put the words as a formula, so they are one statement")
    by_readings = _other_readings(outcome, encoding.meanings)
    yield from by_readings
    ambiguous = {doubt.line for doubt in by_readings}
    for line in relied_on:
        if line.part and line.part.is_supposed and outcome.is_settled:
            yield Doubt(line, Kind.SUPPOSITION, "a supposition is read as a premise, and is never discharged")
        if line in look.unchecked:
            yield Doubt(line, Kind.DOUBT, "the formula is too large or too general for a second look")
        if line.part and (opinion := look.opinions.get(line.part)):
            if line not in ambiguous:  # or the same doubt would be raised twice
                yield from _disputed(line, opinion, outcome)
            yield from _missed(line, opinion, outcome)
    if outcome.claim in look.refused:
        yield Doubt(outcome.claim, Kind.DISAGREEMENT, "a second look finds that the text asks or claims something else")


def _other_readings(outcome: Outcome, meanings: Mapping[str, str]) -> list[Doubt]:
    """Each is tried alone. If none of them changes the verdict, one of each sentence is tried at once."""
    lines = [line for line in (*outcome.pool, outcome.claim) if line.other_readings]
    doubts = []
    for line in lines:
        for reading in line.other_readings:
            if (result := _result_with(outcome, {line: reading})) != outcome.result:
                doubts.append(_both_readings(line, reading, str(outcome.result), str(result), meanings))
    together = {line: line.other_readings[0] for line in lines}
    if not doubts and len(together) > 1 and (result := _result_with(outcome, together)) != outcome.result:
        other = f"with the other sentences' second readings too, {result}"
        doubts = [_both_readings(line, together[line], str(outcome.result), other, meanings) for line in lines]
    return doubts


def _both_readings(line: Line, reading: Formula, result: str, other_result: str, meanings: Mapping[str, str]) -> Doubt:
    first = clipped(in_english(_apart_from(line.formula, reading), meanings))
    second = clipped(in_english(_apart_from(reading, line.formula), meanings))
    text = f'the verdict turns on the reading: as "{first}", {result}, and as "{second}", {other_result}'
    return Doubt(line, Kind.AMBIGUOUS, text)


def _apart_from(formula: Formula, other: Formula) -> Formula:
    """The formula without the parts that both have, if that leaves any."""
    shared = split(other, AND)
    own = [part for part in split(formula, AND) if part not in shared]
    return connect(AND, own) if own else formula


def _disputed(line: Line, opinion: Opinion, outcome: Outcome) -> Iterator[Doubt]:
    """A dispute does not matter if near misses explain all that the second look said, and keep the verdict."""
    firm = [(probe, answer == "allowed") for probe, answer in opinion.answers if answer != "unclear"]
    denied = [probe for probe, is_allowed in firm if is_allowed != probe.is_allowed]
    unclear = [probe for probe, answer in opinion.answers if answer == "unclear"]
    if not (denied or unclear):
        return
    rivals = list(islice(_rivals(line, firm, denied or unclear), _MOST_RIVALS if denied else 1))
    if rivals:
        matters = any(_result_with(outcome, {line: rival}) != outcome.result for rival in rivals)
    elif line is outcome.claim or outcome.is_settled:
        matters = True
    else:  # a premise that says less than its formula leaves the claim open all the more
        matters = any(probe.is_allowed for probe in denied or unclear)
    if not matters:
        return
    probe = (denied or unclear)[0]
    formula_says = "allows" if probe.is_allowed else "rules out"
    words_say = "do not" if denied else "may not"
    text = (
        f"the formula {formula_says} this situation, and a second look finds that the words {words_say}. {probe.facts}"
    )
    yield Doubt(line, Kind.DISAGREEMENT, text)


def _rivals(line: Line, firm: Sequence[tuple[Probe, bool]], disputed: Sequence[Probe]) -> Iterator[Formula]:
    """The formulas that agree with each firm answer, and differ from the line's on a disputed situation."""
    for rival in (*line.other_readings, *islice(near_misses(line.formula), MOST_NEAR_MISSES)):
        try:
            fits = all(probe.facts.are_allowed_by(rival) == is_allowed for probe, is_allowed in firm)
            if fits and any(probe.facts.are_allowed_by(rival) != probe.is_allowed for probe in disputed):
                yield rival
        except (InputError, LimitError):
            continue


def _missed(line: Line, opinion: Opinion, outcome: Outcome) -> Iterator[Doubt]:
    """A lost condition makes a formula too strong, and a lost claim too weak. Each can cause only some verdicts."""
    if line is outcome.claim:
        condition_matters, claim_matters = True, outcome.result.reply is not Reply.NO
    else:
        condition_matters, claim_matters = outcome.is_settled, not outcome.is_settled
    if opinion.missed_condition and condition_matters:
        yield Doubt(line, Kind.WORDING, f'a second look finds that the formula lacks "{opinion.missed_condition}"')
    if opinion.missed_claim and claim_matters:
        yield Doubt(line, Kind.WORDING, f'a second look finds that the formula lacks "{opinion.missed_claim}"')


def _result_with(outcome: Outcome, changes: Mapping[Line, Formula]) -> Result:
    """What becomes of the claim if some lines have other formulas."""
    lines = dict.fromkeys((*outcome.pool, *outcome.grounds))  # a cited step brings in its own premises
    *premises, claim = (changes.get(line, line.formula) for line in (*lines, outcome.claim))
    return result_of(premises, claim)
