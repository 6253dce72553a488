"""The vocabularies of comments in an .arg file: a line `@topic` for each, and then a line `@reason` for each reason."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.logic.language import Formula, normalise, quote, unquote
from arglogic.logic.syntax import parse
from arglogic.nl.debate import Reason, Stance, Vocabulary
from arglogic.nl.text import as_sentence

_WORDS: dict[Stance, str] = {"pro": "for", "con": "against", "unclear": "neither"}
_SIDES = {word: side for side, word in _WORDS.items()}
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_LITERAL = rf"~?\s*(?:\w+|{_QUOTED})"
_REASON = re.compile(rf"(for|against|neither)\s+({_LITERAL})(?:\s*->\s*({_LITERAL}))?(?:\s+({_QUOTED}))?")
_EXAMPLE = "Write a side, an atom or its negation, and any broader reason, as in: @reason for loud -> harmful"


def vocabulary_lines(vocabulary: Vocabulary) -> Iterator[str]:
    """An atom's words are its meaning, so only a negation has its words here."""
    yield ""
    yield f"@topic {quote(normalise(vocabulary.topic))}"
    for reason in vocabulary.reasons:
        broader = f" -> {reason.broader}" if reason.broader else ""
        words = "" if reason.literal.operator == "atom" else f" {quote(normalise(reason.text))}"
        yield f"@reason {_WORDS[reason.side]} {reason.literal}{broader}{words}"


def vocabularies_from(lines: Iterable[tuple[str, str, str]], meanings: Mapping[str, str]) -> list[Vocabulary]:
    """Each line is its place, `topic` or `reason`, and the rest."""
    found: list[Vocabulary] = []
    for place, keyword, rest in lines:
        try:
            if keyword == "topic":
                found.append(Vocabulary(_topic(rest.strip())))
            elif not found:
                raise InputError("@reason needs a line @topic above it")
            else:
                found[-1] = replace(found[-1], reasons=(*found[-1].reasons, _reason(rest.strip(), meanings)))
        except InputError as error:
            raise InputError(error.cause, error.detail, place) from None
    return found


def _topic(text: str) -> str:
    if not (re.fullmatch(_QUOTED, text) and re.search(r"\w", text)):
        raise InputError("the topic must be in quotes", 'Write it as in: @topic "We should ban cars"')
    return unquote(text)


def _reason(text: str, meanings: Mapping[str, str]) -> Reason:
    if not (found := _REASON.fullmatch(text)):
        raise InputError("this is no reason", _EXAMPLE)
    side, literal, broader, words = found.groups()
    formula = _literal(literal, meanings)
    meaning = meanings[formula.atoms[0]]
    if words:
        meaning = unquote(words)
    elif formula.operator != "atom":
        meaning = f"It is not true that: {meaning}"
    return Reason(formula, as_sentence(meaning), _SIDES[side], _literal(broader, meanings) if broader else None)


def _literal(text: str, meanings: Mapping[str, str]) -> Formula:
    formula = parse(text)
    if not formula.atoms or formula.atoms[0] not in meanings:
        raise InputError(f"{text.lstrip('~ '):.80} has no meaning", "Give it one, or delete it from this line.")
    return formula
