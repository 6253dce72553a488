"""An argument for the calculations of one sentence, and notes on those that are false."""

import re
from collections.abc import Iterable, Sequence

from arglogic.logic.language import AND, Kind, Note, connect, number_text
from arglogic.logic.syntax import Argument
from arglogic.nl.calculations import Calculation, Link
from arglogic.nl.english import Statement
from arglogic.nl.text import NUMBER_PATTERN, NUMERAL_PATTERN, CleanText, Sentence, clipped, read_number

_ANSWER = re.compile(
    rf"(?i:the\ (?:final\ )?(?:answer|result)\ is\ )?({NUMBER_PATTERN})(%?)(?i:\ [a-z]+)?\W*", re.VERBOSE
)
_RELATIONS = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least", "not": "different from"}


def asserted(calculations: Sequence[Calculation]) -> list[Link]:
    return [link for each in calculations if each.is_asserted for link in each.links]


def miscalculations(text: CleanText, links: Sequence[Link]) -> list[Note]:
    notes = []
    for link in (link for link in links if not link.holds):
        relation = _RELATIONS.get(link.formula.operator)
        cause = f"{link.left} is not {relation} {link.right}" if relation else f"the right value is {link.left}"
        notes.append(
            text.note(Kind.MISCALCULATION, f'"{clipped(text.words(link.span))}" is false: {cause}.', link.span)
        )
    return notes


def calculation_step(text: CleanText, sentence: Sentence, links: Sequence[Link], notes: Sequence[Note]) -> Argument:
    """It has no premises, and is valid just if each calculation is right."""
    formula = connect(AND, dict.fromkeys(link.formula for link in links))
    return Argument([], formula, sources=[text.words(sentence.span)], notes=[*miscalculations(text, links), *notes])


def unchecked(text: CleanText, statements: Sequence[Statement]) -> list[Note]:
    """A caveat for the words around the calculations, of which nothing is checked."""
    sentences = list(dict.fromkeys(statement.sentence for statement in statements))
    if not sentences:
        return []
    quoted = ", ".join(f'"{clipped(text.words(sentence.span)).removesuffix(".")}"' for sentence in sentences[:3])
    more = f" and {len(sentences) - 3} more" if sentences[3:] else ""
    said = f"Only the calculations are checked: not that they are the right ones, nor the words of {quoted}{more}."
    return [text.note(Kind.LEFT_OUT, said, sentences[0].span)]


def beyond_the_sums(text: CleanText, sentence: Sentence) -> Note:
    """An argument with this note gets no verdict. Right sums do not make a solution right."""
    return text.note(Kind.UNCHECKED, "Only the sums were checked, and not that they are the right ones.", sentence.span)


def has_a_result(statement: Statement, links: Iterable[Sequence[Link]]) -> bool:
    """Whether it has a number that a calculation works out."""
    numbers = set(map(_in_digits, re.findall(NUMERAL_PATTERN, statement.source, re.VERBOSE)))
    return any(link.right.strip("-%") in numbers for own in links for link in own)


def repeats_a_result(statement: Statement, earlier: Sequence[Link]) -> bool:
    """As "so the answer is 25" does."""
    said = _ANSWER.fullmatch(statement.words)
    return bool(said and earlier and _in_digits(said[1]) + said[2] == earlier[-1].right)


def _in_digits(text: str) -> str:
    """As a link gives its value."""
    number = read_number(text)
    return number_text(number.value) if number else text
