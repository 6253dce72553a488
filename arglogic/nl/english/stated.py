"""The amounts that a sentence states, whether or not the grammar can read the rest of it."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from arglogic.logic.solving import Budget
from arglogic.nl.english import words
from arglogic.nl.english.chart import Chart
from arglogic.nl.english.costs import LAST_RESORT
from arglogic.nl.english.grammar import GRAMMAR
from arglogic.nl.english.patterns import At
from arglogic.nl.english.tokens import Word, tokenise
from arglogic.nl.text import NUMBER_PATTERN, NUMERAL_PATTERN, CleanText, clean, lay_out, read_number

_WITHIN_A_WORD = re.compile(rf"(?<![^\W\d])(?<![\d.,]){NUMERAL_PATTERN}(?!\d|st|nd|rd|th)", re.VERBOSE)
_UNITS = {**words.UNITS, "p": "cents", "pence": "cents"}
_HYPHENED = re.compile(r"(?<=[a-z])-([a-z]+)")


class StatedAmount(NamedTuple):
    words: str
    value: Fraction
    """Without its sign."""
    unit: str = ""
    relation: str = "="
    """As in "at least 3", which has ">="."""


@lru_cache(maxsize=1 << 10)
def amounts_in(sentence: str) -> tuple[StatedAmount, ...]:
    """Labels, citations and the markers of a list are no amounts."""
    if not re.search(NUMBER_PATTERN, sentence, re.VERBOSE):
        return ()
    text = clean(_HYPHENED.sub(_apart_if_a_unit, re.sub(r"\([0-9]\)", " ", sentence)))
    laid_out = lay_out(text, 0, len(text.text))
    return tuple(amount for part in laid_out for amount in _amounts(text, tokenise(text.text, part)))


def _apart_if_a_unit(hyphened: re.Match[str]) -> str:
    """As in "a two-year term"."""
    return f" {hyphened[1]}" if hyphened[1] in words.UNITS else hyphened[0]


def _amounts(text: CleanText, tokens: list[Word]) -> Iterator[StatedAmount]:
    chart = Chart(GRAMMAR, tokens, At(0, len(tokens)), Budget(), LAST_RESORT)
    position = 0
    while position < len(tokens):
        parse = chart.longest("Bounded", position)
        if parse is None:  # there may still be digits, as in "a 5-minute walk" or a date
            for digits in _WITHIN_A_WORD.findall(tokens[position].key):
                if number := read_number(digits):
                    unit = _UNITS.get(tokens[position].key.partition(digits)[2], "")
                    yield StatedAmount(digits, number.value, unit)
            position += 1
            continue
        said = text.words((tokens[position].span[0], tokens[parse.end - 1].span[1]))
        following = tokens[parse.end].key if parse.end < len(tokens) else ""
        for relation, value in parse.value.bounds:
            yield StatedAmount(said, abs(value), parse.value.unit or _UNITS.get(following, ""), relation)
        position = parse.end
