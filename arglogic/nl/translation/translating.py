"""From a passage's outline to checked arguments.

1. The model encodes the source, and then the claims (`encoding`).
2. The solver finds what each claim rests on (`outcomes`, `unstated`).
3. Those lines are checked with no model (`amount_checks`, `agreement`), and by a second look (`second_look`, `probes`).
4. A finding becomes a caveat where the verdict may turn on it, as does another reading (`caveats`).
"""

from collections.abc import Iterator
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.logic.language import AND, Kind, Note, connect
from arglogic.logic.syntax import Argument
from arglogic.nl.models import LLM
from arglogic.nl.text import NoConclusionError, clipped
from arglogic.nl.translation.arguments import argument_for
from arglogic.nl.translation.caveats import caveats_on, doubts_without_a_model
from arglogic.nl.translation.encoding import encode_claims, encode_source
from arglogic.nl.translation.lines import Encoding, Line, Outline
from arglogic.nl.translation.mistakes import remarks_on
from arglogic.nl.translation.second_look import second_look
from arglogic.nl.translation.solver_questions import Result
from arglogic.nl.translation.unstated import Decided, decide, without_refused

MAX_SENTENCES = 200


def translate(llm: LLM, outline: Outline, samples: int = 1) -> list[Argument]:
    """An argument for each claim. With more `samples`, the text is encoded again and the verdicts are compared."""
    if len(outline.given) + len(outline.claims) > MAX_SENTENCES:
        raise InputError(f"the text has more than {MAX_SENTENCES} sentences", "Split it into several records.")
    outline, chosen = _with_conclusions(llm, outline)
    first = decide(outline, encode(llm, outline))
    differences = _other_samples(llm, outline, first, samples)
    arguments = checked(llm, outline, first._replace(caveats=(*first.caveats, *differences)))
    return [replace(argument, notes=(*argument.notes, *chosen)) for argument in arguments] if chosen else arguments


def checked(llm: LLM, outline: Outline, decided: Decided) -> list[Argument]:
    look = second_look(llm, outline, decided.encoding, decided.outcomes)
    encoding, outcomes, earlier_caveats = without_refused(decided, look.refused)
    doubts = doubts_without_a_model(outline, encoding, outcomes)
    placed = [*remarks_on(outline, encoding, outcomes), *earlier_caveats]
    arguments = []
    for outcome in outcomes:
        notes = [note for claim, note in placed if claim is outcome.claim]
        notes += caveats_on(outcome, outline, encoding, look, doubts)
        arguments.append(argument_for(outcome, outcomes, outline, encoding, notes))
    return arguments


def _with_conclusions(llm: LLM, outline: Outline) -> tuple[Outline, list[Note]]:
    """A sentence that the model takes for a conclusion becomes a claim, and the rest is encoded anew without it."""
    if outline.kind != "argument":
        return outline, []
    conclusions = encode_source(llm, outline.given).conclusions
    notes = []
    if not outline.claims:
        for part in conclusions:
            text = f'No word marks a conclusion, and the model takes it to be "{clipped(part.words)}"'
            notes.append(outline.note(Kind.DOUBT, text, part))
    given = tuple(part for part in outline.given if part not in conclusions)
    claims = tuple(sorted((*outline.claims, *conclusions), key=lambda part: part.span))
    return outline._replace(given=given, claims=claims), notes


def encode(llm: LLM, outline: Outline, way: int = 0) -> Encoding:
    if not outline.claims:
        raise NoConclusionError('Mark one with "so" or "therefore", or a reason with "because".')
    encoding = _as_steps(outline, encode_claims(llm, outline, encode_source(llm, outline.given, way)))
    if encoding.claims:
        return encoding
    if outline.kind == "question":
        raise InputError("the model finds nothing in the question to decide", clipped(outline.claims[0].words))
    raise NoConclusionError("The model finds no claim in it to check.")


def _as_steps(outline: Outline, encoding: Encoding) -> Encoding:
    """Each claim gets its number, and any false equation that it has, so that it fails whatever the model wrote."""
    lines = {line.part: line for line in encoding.claims}
    claims: list[Line] = []
    for part in outline.claims:
        line = lines.get(part)
        if part.false_equations:
            formulas = [*([line.formula] if line else []), *(formula for formula, _ in part.false_equations)]
            line = Line(part.words, connect(AND, formulas), part)
        if line:
            claims.append(replace(line, step=part.step if outline.kind == "reasoning" else len(claims) + 1))
    return encoding._replace(claims=tuple(claims))


def _other_samples(llm: LLM, outline: Outline, first: Decided, samples: int) -> Iterator[tuple[Line, Note]]:
    for way in range(1, samples):
        try:
            others = decide(outline, encode(llm, outline, way)).outcomes
        except InputError:
            others = []
        results = {other.claim.part: other.result for other in others}
        for outcome in first.outcomes:
            result = results.get(outcome.claim.part, Result(None))
            if result != outcome.result:
                text = f"The encodings disagree: here {outcome.result}, and in encoding {way + 1} {result}."
                yield outcome.claim, Note(Kind.DISAGREEMENT, text)
