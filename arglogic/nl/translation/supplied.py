"""Check formulas that come with their sentences, as an agent gives them. The agent takes the second look itself."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import ASKED, Kind, Note
from arglogic.logic.syntax import Argument
from arglogic.nl.translation.agreement import disagreements
from arglogic.nl.translation.amount_checks import amount_faults
from arglogic.nl.translation.lines import Doubt, Line
from arglogic.nl.translation.probes import probes_for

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


def situations_to_confirm(argument: Argument, positions: Sequence[int]) -> tuple[list[ToConfirm], list[str]]:
    """For the conclusion and the premises at these positions. With them come the sentences that got none."""
    situations: list[ToConfirm] = []
    unchecked = []
    for count, position in enumerate((len(argument.premises), *positions)):
        sentence, formula = argument.sources[position], argument.formulas[position]
        if ASKED in formula.terms:
            continue
        probes = probes_for(formula, sentence, argument.meanings) if count < _MOST_SENTENCES else None
        if probes is None:
            unchecked.append(sentence)
        else:
            situations += (ToConfirm(sentence, str(probe.facts), probe.is_allowed) for probe in probes)
    return situations, unchecked
