"""From a model's numbered statements to reasons. A fault of form goes back to it for repair."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from arglogic.errors import InputError
from arglogic.logic.language import Formula, negate
from arglogic.nl.debate.opinions.prompts import MOST_STATEMENTS
from arglogic.nl.debate.opinions.vocabulary import Reason, Vocabulary, atom_for
from arglogic.nl.debate.sides import Stance
from arglogic.nl.models import Schema
from arglogic.nl.text import as_sentence

SIDES: dict[str, Stance] = {"for": "pro", "against": "con", "neither": "unclear"}
_LONGEST = 300  # characters in a statement


class Statement(Schema):
    number: int
    text: str
    side: Literal["for", "against", "neither"]
    under: int
    denies: int
    theme: str
    comments: int


class Statements(Schema):
    statements: list[Statement]


def with_statements(vocabulary: Vocabulary, statements: Sequence[Statement]) -> Vocabulary:
    """The vocabulary's own reasons have the numbers from 1."""
    _check_numbers(statements, len(vocabulary.reasons))
    literals = _literals(vocabulary, statements)
    new = (
        Reason(literals[s.number], _tidy(s.text), SIDES[s.side], literals.get(s.under), " ".join(s.theme.split()))
        for s in statements
    )
    grown = replace(vocabulary, reasons=(*vocabulary.reasons, *new))
    for statement in statements:
        chain = [reason.literal for reason in grown.with_broader(grown.by_literal[literals[statement.number]])]
        if grown.by_literal[chain[-1]].broader in chain:
            raise InputError(f"statement {statement.number} lies under a circle of statements")
        if any(negate(literal) in chain for literal in chain):
            raise InputError(f"statement {statement.number} entails both a statement and its denial")
    return grown


def _tidy(text: str) -> str:
    return as_sentence(" ".join(text.encode(errors="replace").decode().split()))


def _check_numbers(statements: Sequence[Statement], known: int) -> None:
    if len(statements) > 2 * MOST_STATEMENTS:
        raise InputError(f"there are {len(statements)} statements", f"Give at most {MOST_STATEMENTS}.")
    numbers = {statement.number for statement in statements}
    if len(numbers) < len(statements) or any(number <= known for number in numbers):
        raise InputError(f"each statement needs a number of its own, above {known}")
    allowed = numbers | set(range(known + 1))
    for statement in statements:
        if not 0 < len(statement.text.strip()) <= _LONGEST:
            raise InputError(f"statement {statement.number} must be one short sentence")
        others = {statement.under, statement.denies}
        if statement.number in others or not others <= allowed:
            raise InputError(f'"under" and "denies" of statement {statement.number} must be 0, or name another')


def _literals(vocabulary: Vocabulary, statements: Sequence[Statement]) -> dict[int, Formula]:
    """By number. Of two statements that deny each other, the earlier gets the atom and the later its negation."""
    literals = {number: reason.literal for number, reason in enumerate(vocabulary.reasons, 1)}
    denials = _denials(statements)
    taken = {literal: number for number, literal in literals.items()}
    for statement in statements:
        denied = denials.get(statement.number)
        literal = negate(literals[denied]) if denied in literals else atom_for(statement.text)
        if literal == vocabulary.claim:
            raise InputError(f"statement {statement.number} only repeats the claim", "Leave it out.")
        if literal in taken:
            raise InputError(f"statements {taken[literal]} and {statement.number} say the same", "Make them one.")
        literals[statement.number], taken[literal] = literal, statement.number
    return literals


def _denials(statements: Sequence[Statement]) -> Mapping[int, int]:
    """In both directions, whichever of the two names the other."""
    denials: dict[int, int] = {}
    for statement in statements:
        pairs = [(statement.number, statement.denies), (statement.denies, statement.number)] if statement.denies else []
        for one, other in pairs:
            if denials.setdefault(one, other) != other:
                advice = "Make those two one, or keep only the plain denial."
                raise InputError(f"statement {one} is denied by both {denials[one]} and {other}", advice)
    return denials
