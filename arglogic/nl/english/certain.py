"""Phrases for readers that may not guess. Where the grammar has any doubt, there are none."""

from typing import Literal

from arglogic.errors import LimitError
from arglogic.logic.solving import Budget
from arglogic.nl.english.chart import Chart
from arglogic.nl.english.costs import STRAINED
from arglogic.nl.english.grammar import GRAMMAR
from arglogic.nl.english.parsing import MAX_WORDS, WORK_LIMIT, parse_all
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Part, Phrase
from arglogic.nl.english.tokens import Word, tokenise
from arglogic.nl.text import Sentence, clean


def parse_sentence(sentence: str, is_by_you: bool = False) -> tuple[list[Word], tuple[Part, ...]]:
    """With `is_by_you`, its "I" is read as "you"."""
    text = clean(sentence).text
    said, (parsed,) = parse_all(text, [Sentence((0, len(text)), is_by_you=is_by_you)])
    inner = (phrase for part in parsed.parts for phrase in part.walk()[1:])
    has_doubt = parsed.doubt or any(getattr(phrase, "doubt", "") for phrase in inner)
    return said, () if has_doubt else parsed.parts


def parse_phrase(
    phrase: str, kind: Literal["Subject", "Measured"], is_by_you: bool = False
) -> tuple[list[Word], Phrase | None]:
    """All of the words as one noun phrase, or as one amount."""
    text = clean(phrase).text
    said = tokenise(text, Sentence((0, len(text)), is_by_you=is_by_you))
    if not 0 < len(said) <= MAX_WORDS:
        return said, None
    try:
        parses = Chart(GRAMMAR, said, At(0, len(said)), Budget(work_limit=WORK_LIMIT), STRAINED).whole(kind)
    except (LimitError, RecursionError):
        return said, None
    return said, parses[0].value if parses else None
