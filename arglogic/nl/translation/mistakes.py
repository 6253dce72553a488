"""Say of each step that fails whether the mistake is the first, a new one or an old one, and what is right instead."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from arglogic.errors import LimitError
from arglogic.logic.language import (
    AND,
    ASKED,
    Comparison,
    Formula,
    Kind,
    Note,
    Term,
    inner_terms,
    split,
    symbols_of,
)
from arglogic.logic.solving import Reply
from arglogic.nl.feedback import term_in_words
from arglogic.nl.translation.lines import Encoding, Line, Outline
from arglogic.nl.translation.outcomes import Outcome
from arglogic.nl.translation.solver_questions import Prover, result_of

_MOST_VALUES = 2


def remarks_on(outline: Outline, encoding: Encoding, outcomes: Sequence[Outcome]) -> Iterator[tuple[Line, Note]]:
    """Each with its claim. A lone conclusion is no step, and gets none."""
    if outline.kind == "options" or (outline.kind != "reasoning" and len(outcomes) == 1):
        return
    if failed := [outcome for outcome in outcomes if outcome.fails]:
        yield from _about_the_mistakes(outline, encoding, failed)
    if outline.kind == "reasoning":
        yield from ((outcomes[-1].claim, note) for note in _about_the_answer(encoding))


def _about_the_mistakes(outline: Outline, encoding: Encoding, failed: Sequence[Outcome]) -> Iterator[tuple[Line, Note]]:
    prover = Prover([line.formula for line in encoding.lines], len(failed))
    source = "The problem" if outline.kind == "reasoning" else "The text"
    for position, outcome in enumerate(failed):
        with suppress(LimitError):  # the step fails all the same
            kind, text = _kind_of_mistake(prover, outcome, [earlier.claim for earlier in failed[:position]])
            if values := _right_values(prover, outcome, encoding, with_answer=kind is Kind.BAD_STEP):
                text += f" {source} gives {', and '.join(values)}."
            yield outcome.claim, outline.note(kind, text, outcome.claim.part)


def _kind_of_mistake(prover: Prover, outcome: Outcome, earlier: Sequence[Line]) -> tuple[Kind, str]:
    if not earlier:
        return Kind.BAD_STEP, "This is the first step that does not follow."
    if carried := _carried(prover, outcome, earlier):
        return Kind.CARRIED, f"This only carries on the mistake of step {carried.step}."
    return Kind.NEW_MISTAKE, "This is a new mistake: it does not follow from the earlier ones either."


def _carried(prover: Prover, outcome: Outcome, mistakes: Sequence[Line]) -> Line | None:
    """A mistake that the claim follows from, for someone who believes the mistakes and all that fits them.

    What gives way to a mistake is first taken to be what is said of the same things, and then anything else.
    """
    owners = {part: line for line in mistakes for part in split(line.formula, AND)}
    mistaken = {symbol for symbol in symbols_of(owners) if not symbol.is_number}
    sound = [part for line in outcome.pool for part in split(line.formula, AND)]
    near = [part for part in sound if not mistaken.isdisjoint(symbols_of([part]))]
    far = [part for part in sound if part not in near]
    for order in [*far, *near], [*near, *far]:
        believed = prover.consistent_part([*reversed(owners), *order])
        positions = prover.conflict(believed, ~outcome.claim.formula) or ()
        if used := [owners[believed[position]] for position in positions if believed[position] in owners]:
            return used[0]
    return None


def _right_values(prover: Prover, outcome: Outcome, encoding: Encoding, with_answer: bool) -> list[str]:
    """What the premises give for the quantities in the first part of the claim that they refute."""
    premises = [line.formula for line in outcome.pool]
    parts = split(outcome.claim.formula, AND) if outcome.result.reply is Reply.NO else []
    refuted = (part for part in parts if _quantities(part) and not prover.is_consistent([*premises, part]))
    wrong = next((_quantities(part)[:_MOST_VALUES] for part in refuted), [])
    answer = [encoding.asked] if with_answer and encoding.asked and encoding.asked not in wrong else []
    values = []
    for term in (*wrong, *answer):
        if value := result_of(premises, Formula((Comparison(term, "=", ASKED),))).value:
            when = "in the end " if term in answer else ""
            values.append(f"{when}{value} for {term_in_words(term, encoding.meanings)}")
    return values


def _quantities(formula: Formula) -> list[Term]:
    if any(part.variable for part in formula.walk()):
        return []
    terms = inner_terms(formula)
    return list(dict.fromkeys(term for term in terms if term.sort.kind and term.name not in term.sort.values))


def _about_the_answer(encoding: Encoding) -> Iterator[Note]:
    """Steps that all follow are no solution, unless one of them is about what was asked."""
    claimed = {symbol.name for symbol in symbols_of(line.formula for line in encoding.claims)}
    if encoding.asked and encoding.asked.name not in claimed:
        asked = term_in_words(encoding.asked, encoding.meanings)
        yield Note(Kind.LEFT_OUT, f"No step is read as giving {asked}, which the problem asks for.")
