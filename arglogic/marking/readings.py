"""The arguments that a student's text may reasonably be."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import Symbol, symbols_of
from arglogic.logic.syntax import Argument, as_argument, grouped_from_left, has_turnstile
from arglogic.marking.questions import Question
from arglogic.marking.respelling import respellings

_OPENING = re.compile(
    r"(?i)\s*(?:(?:my )?answer(?: is)?:?|ans:|i (?:think|got|guess)(?: it'?s| it is)?:?"
    r"|q ?[0-9]+[a-z]?[.:)]|\(?[a-z]\)(?= ))\s*"
)
_REMARK = re.compile(
    r"(?i)\s(?:\((?!or\b|maybe)(?=[^()]*\b(?!and|not)[a-z]{3})[^()]*\)\s*$"
    r"|(?:(?:because|since|i think|not sure)\b|#)[^&|∧∨→↔>¬~]*$)"
)


class Reading(NamedTuple):
    argument: Argument
    text: str
    """In the grammar's spellings, with the student's own brackets."""


def readings(answer: str, question: Question) -> list[Reading]:
    """Those with the fewest symbols that the key does not have. Raises `InputError` if there is none."""
    texts = list(dict.fromkeys((answer, without_remarks(answer))))
    found = next(filter(None, (_parsed(candidates, question) for candidates in _candidates(texts, question))), None)
    if not found:
        as_argument(_as_sequent(texts[-1]))
        raise InputError("it is no formula")
    count = len(question.argument.premises)

    def distance(reading: Reading) -> tuple[bool, int, int]:
        others = foreign_symbols(reading.argument, question)
        return len(reading.argument.premises) != count, len(others), sum(len(symbol.name) for symbol in others)

    least = min(map(distance, found))
    return [reading for reading in found if distance(reading) == least]


def _candidates(texts: Sequence[str], question: Question) -> Iterator[list[str]]:
    """First in the key's symbols alone. What the grammar reads as it is may have numbers and quoted sentences."""
    for text in texts:
        yield respellings(text, question.vocabulary)
    for text in texts:
        yield [_as_sequent(text), *respellings(text, question.vocabulary, "symbols")]


def without_remarks(answer: str) -> str:
    text = answer[opening.end() :] if (opening := _OPENING.match(answer)) else answer
    text = _REMARK.sub("", text).strip()
    return text[1:-1] if re.fullmatch(r"""(["'“‘])[^"“”]*[&|>∧∨→↔¬~][^"“”]*["'”’]""", text) else text


def foreign_symbols(argument: Argument, question: Question) -> list[Symbol]:
    return [
        symbol for symbol in symbols_of(argument.formulas) if symbol not in question.vocabulary and not symbol.is_number
    ]


def _as_sequent(text: str) -> str:
    if has_turnstile(text):
        return text
    *premises, last = (line.strip().rstrip(",;") for line in text.splitlines() or [""] if line.strip() or not text)
    return f"{', '.join(premises)} |- {last}"


def _with_conclusion(text: str) -> str:
    """With no sign for it, the conclusion is the last formula."""
    if "|-" in text:
        return text
    commas = [
        found.start()
        for found in re.finditer(", ", text)
        if text.count("(", 0, found.start()) == text.count(")", 0, found.start())
    ]
    return f"{text[: commas[-1]]} |- {text[commas[-1] + 2 :]}" if commas else f"|- {text}"


def _parsed(texts: Iterable[str], question: Question) -> list[Reading]:
    found: dict[Argument, Reading] = {}
    for text in map(_with_conclusion, texts):
        for argument in _groupings(text, question):
            found.setdefault(argument, Reading(argument, text))
    return list(found.values())


def _groupings(text: str, question: Question) -> Iterator[Argument]:
    declared = "".join(f"{name}: {sort}; " for name, sort in question.argument.sorts.items())
    for grouped in dict.fromkeys((text, grouped_from_left(text))):
        with suppress(InputError):
            yield as_argument(declared + grouped)
