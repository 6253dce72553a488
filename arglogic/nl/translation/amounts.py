"""Hold the amounts of a sentence against its formula: each must be there, in its unit, and on the same side."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from arglogic.logic.language import (
    Comparison,
    Formula,
    Legend,
    Term,
    has_arithmetic,
    is_known,
    steps_of,
    terms_of,
    unit_named,
)
from arglogic.nl.english import StatedAmount, amounts_in

# A formula may deny a comparison by its complement, so each relation goes with that.
_SAME_SIDE = {"<": ("<", ">="), ">=": ("<", ">="), ">": (">", "<="), "<=": (">", "<=")}


def amount_faults(words: str, formula: Formula, meanings: Mapping[str, str], is_a_step: bool = False) -> Iterator[str]:
    """A step of reasoning may lose the numbers of its working, as long as it keeps some and gains none."""
    stated = amounts_in(words)
    terms = [inner for step in steps_of([formula]) for term in terms_of(step) for inner in term.walk()]
    written = [term for term in terms if term.is_number]
    if not (stated or written):
        return
    in_symbols = amounts_in(
        " ".join([*Legend(meanings).about([formula], with_symbols=True).values(), *_names(formula)])
    )
    present = {value for term in written for value in _values(term)} | {amount.value for amount in in_symbols}
    said = {amount.value for amount in stated}
    foreign = [term for term in written if said.isdisjoint(_values(term))]
    may_lose = is_a_step and not foreign and not said.isdisjoint(present)
    # A bare number may stand for words such as "last" or "a dozen", and 0 or 1 of a unit for "free" or "a day".
    made_up = [term for term in foreign if term.amount.unit and term.amount.value not in (0, 1)]
    if made_up and said <= present:
        yield f"the formula has {made_up[0]}, which the sentence does not mention"
    for amount in stated:
        if amount.value in present:
            yield from _misused(amount, formula, written)
        elif not may_lose and _must_be_there(amount, formula, is_a_step):
            instead = f", and has {foreign[0]}" if foreign else ""
            yield f'the formula lacks "{amount.words}"{instead}'


def _names(formula: Formula) -> list[str]:
    """The digits in the names of symbols, for formulas that come with no meanings."""
    return [digits for atom in formula.atoms for digits in re.findall(r"(?<=[^\W\d])[0-9]+", atom)]


def _values(number: Term) -> set[Fraction]:
    """The numbers that a text may have for it: 15 for 0.15, and a date's year, month and day."""
    value, _, is_date = number.amount
    if is_date:
        return set(map(Fraction, number.name.split("-")))
    return {abs(value), abs(value) * 100} if abs(value) < 1 or number.name.endswith("%") else {abs(value)}


def _must_be_there(amount: StatedAmount, formula: Formula, is_a_step: bool) -> bool:
    """In "one of them" and "the two options" a number word is no amount, and logic can count without numbers."""
    if re.search("[0-9]", amount.words):
        return True
    return amount.value != 1 and has_arithmetic(formula) and not is_a_step


def _misused(amount: StatedAmount, formula: Formula, written: list[Term]) -> Iterator[str]:
    own = [term for term in written if not term.amount.is_date and abs(term.amount.value) == amount.value]
    if own and all(_is_another_unit(term.amount.unit, amount.unit) for term in own):
        yield f'the formula has {own[0]} for "{amount.words}"'
    relations = [step.relation for step in formula.postfix if isinstance(step, Comparison) and step.right in own]
    is_a_threshold = amount.relation in _SAME_SIDE and relations and "=" not in relations
    if is_a_threshold and set(relations).isdisjoint(_SAME_SIDE[amount.relation]):
        yield f'the formula has "{relations[0]} {own[0]}" for "{amount.words}"'


def _is_another_unit(written: str, said: str) -> bool:
    """Only known units count. "$5" may be written as a rate, such as 5 USD per day."""
    if not (written and said and is_known(written) and is_known(said)):
        return False
    first, second = unit_named(said), unit_named(written.partition(" per ")[0])
    return (first.size, first.dimension) != (second.size, second.dimension)
