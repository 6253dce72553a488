"""Say of each step that fails whether the mistake is the first, a new one or an old one, and what is right instead."""

from collections.abc import Iterator, Sequence

from arglogic.logic.language import AND, ASKED, Comparison, Formula, Kind, Note, Term, split, symbols_of, terms_of
from arglogic.logic.solving import Reply
from arglogic.nl.feedback import term_in_words
from arglogic.nl.translation.lines import Encoding, Outline
from arglogic.nl.translation.outcomes import Outcome
from arglogic.nl.translation.prover import result_of

_MOST_VALUES = 2


def remarks_on(outcome: Outcome, outcomes: Sequence[Outcome], outline: Outline, encoding: Encoding) -> Iterator[Note]:
    is_a_step = outline.kind == "reasoning" or len(outcomes) > 1
    if is_a_step and outcome.fails:
        yield _about_the_mistake(outcome, outcomes, outline, encoding)
    if outline.kind == "reasoning" and outcome is outcomes[-1]:
        yield from _about_the_answer(encoding)


def _about_the_mistake(outcome: Outcome, outcomes: Sequence[Outcome], outline: Outline, encoding: Encoding) -> Note:
    assert outcome.claim.part
    is_first = outcome is next(other for other in outcomes if other.fails)
    if is_first:
        kind, text = Kind.BAD_STEP, "This is the first step that does not follow."
    elif outcome.carries:
        kind, text = Kind.CARRIED, f"This only carries on the mistake of step {outcome.carries.step}."
    else:
        kind, text = Kind.NEW_MISTAKE, "This is a new mistake: it does not follow from the earlier ones either."
    values = _right_values(outcome, encoding, is_first)
    if values:
        text += f" The {'problem' if outline.kind == 'reasoning' else 'text'} gives {', and '.join(values)}."
    return outline.text.note(kind, text, outcome.claim.part.span)


def _about_the_answer(encoding: Encoding) -> Iterator[Note]:
    """Steps that all follow are no solution, unless one of them is about what was asked."""
    if encoding.asked:
        claimed = {symbol.name for symbol in symbols_of(line.formula for line in encoding.claims)}
        if encoding.asked.name not in claimed:
            asked = term_in_words(encoding.asked, encoding.meanings)
            yield Note(Kind.LEFT_OUT, f"No step is read as giving {asked}, which the problem asks for.")


def _right_values(outcome: Outcome, encoding: Encoding, with_answer: bool) -> list[str]:
    premises = [line.formula for line in outcome.pool]
    wrong = _wrong_quantities(outcome, premises) if outcome.result.reply is Reply.NO else []
    answer = [encoding.asked] if with_answer and encoding.asked and encoding.asked not in wrong else []
    values = []
    for term in (*wrong, *answer):
        if value := result_of(premises, Formula((Comparison(term, "=", ASKED),))).value:
            place = " at the end," if term in answer else ""
            values.append(f"{value}{place} for {term_in_words(term, encoding.meanings)}")
    return values


def _wrong_quantities(outcome: Outcome, premises: Sequence[Formula]) -> list[Term]:
    """Those of the first part of the claim that the premises refute."""
    parts = [part for part in split(outcome.claim.formula, AND) if _quantities(part)]
    if len({tuple(_quantities(part)) for part in parts}) > 1:
        parts = [part for part in parts if result_of(premises, part).reply is Reply.NO]
    return _quantities(parts[0])[:_MOST_VALUES] if parts else []


def _quantities(formula: Formula) -> list[Term]:
    if any(part.variable for part in formula.walk()):
        return []
    terms = (inner for step in formula.postfix for term in terms_of(step) for inner in term.walk())
    return list(dict.fromkeys(term for term in terms if term.sort.kind and term.name not in term.sort.values))
