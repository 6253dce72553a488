"""Turn a text's statements into lines, each with the earlier ones that it cites."""

from collections.abc import Mapping, Sequence

from arglogic.logic.language import Kind, Note
from arglogic.nl.english import Statement
from arglogic.nl.readers.asking import formula_of
from arglogic.nl.readers.preparing import Prepared
from arglogic.nl.readers.support import Assertion
from arglogic.nl.text import Reference, clipped

_NEARBY = 4  # statements on each side that may be of the same sentence


def lines_of(prepared: Prepared, statements: Sequence[Statement]) -> tuple[list[Assertion], dict[int, list[Note]]]:
    """With the lines come the notes on citations that lead nowhere, by position."""
    trusted = set(prepared.trusted)
    has_premises = False
    labels: dict[Reference, list[int]] = {}
    implied: list[int] = []  # premises that have no number of their own
    lines, notes = [], {}
    for position, statement in enumerate(statements):
        sentence = statement.sentence
        concluded = statement.role == "concluded"
        nearby = range(max(0, position - _NEARBY), min(position + _NEARBY + 1, len(statements)))
        siblings = [p for p in nearby if statements[p].sentence is sentence and p != position]
        checked = (bool(trusted) and sentence not in trusted) or (has_premises and sentence.role == "step")
        found = {each: _cited(each, labels, implied) for each in sentence.cites} if concluded else {}
        notes[position] = [
            prepared.text.note(
                Kind.CITATION,
                f'"{clipped(statement.source)}" cites {family or "line"} {number}, and no such line comes before it.',
                sentence.span,
            )
            for (family, number), positions in found.items()
            if not positions
        ]
        cited = [p for positions in found.values() for p in positions]
        cites = (*cited, *(p for p in siblings if p < position)) if cited else None
        is_reason = not concluded and any(statements[p].role == "concluded" for p in siblings)
        lines.append(Assertion(formula_of(statement), concluded, checked, cites, is_reason))
        has_premises = has_premises or sentence.role == "premise"
        if sentence.reference:
            earlier = [p for p in labels.get(sentence.reference, ()) if p in siblings]
            labels[sentence.reference] = [position] if concluded else [*earlier, position]
        elif not (concluded or checked):
            implied.append(position)
    return lines, notes


def _cited(reference: Reference, labels: Mapping[Reference, list[int]], implied: Sequence[int]) -> Sequence[int]:
    family, number = reference
    alike = (
        label for label in reversed(list(labels)) if label.number == number and (not family or label.family != "step")
    )
    if label := next((label for label in (reference, Reference("", number), *alike) if label in labels), None):
        return labels[label]
    return [implied[number - 1]] if family != "step" and 0 < number <= len(implied) else []
