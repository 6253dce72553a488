"""Check formulas that come with their sentences, as an agent gives them. The agent takes the second look itself."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import ASKED, Formula, Kind, Note
from arglogic.logic.syntax import Argument
from arglogic.nl.translation.agreement import disagreements
from arglogic.nl.translation.amounts import amount_faults
from arglogic.nl.translation.lines import Doubt, Line
from arglogic.nl.translation.situations import probes_for

_MOST_SENTENCES = 40  # that get situations


class ToConfirm(NamedTuple):
    sentence: str
    situation: str
    allowed: bool
    """By the formula. The sentence should say the same."""


def with_sentences(argument: Argument, sentences: Sequence[str]) -> Argument:
    """With the sentences as its sources, and the caveats of the checks that need no model."""
    if len(sentences) != len(argument.formulas):
        raise InputError("'sentences' needs one for each premise, and then one for the conclusion")
    lines = [Line(words, formula) for words, formula in zip(sentences, argument.formulas, strict=True)]
    doubts = list(disagreements(lines, argument.meanings))
    for line in lines:
        doubts += (
            Doubt(line, Kind.WORDING, text) for text in amount_faults(line.words, line.formula, argument.meanings)
        )
    doubts.sort(key=lambda doubt: lines.index(doubt.line))
    notes = [Note(doubt.kind, str(doubt)) for doubt in doubts]
    return replace(argument, sources=tuple(sentences), notes=(*argument.notes, *notes))


def situations_to_confirm(argument: Argument, positions: Sequence[int]) -> list[ToConfirm]:
    """For the premises at these positions, and for the conclusion."""
    situations = []
    for position in (*positions[: _MOST_SENTENCES - 1], len(argument.premises)):
        situations += _to_confirm(argument.sources[position], argument.formulas[position], argument)
    return situations


def _to_confirm(sentence: str, formula: Formula, argument: Argument) -> list[ToConfirm]:
    probes = None if ASKED in formula.terms else probes_for(formula, sentence, argument.meanings)
    return [ToConfirm(sentence, str(probe.facts), probe.is_allowed) for probe in probes or ()]
