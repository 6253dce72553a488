"""Ask the model for formulas: first for the source alone, and then for the claims.

Models bend arguments toward validity. So the premises are fixed before a claim is shown, and only a fault of form
goes back for repair, never a verdict.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    ASKED,
    Formula,
    SortError,
    Symbol,
    Term,
    conjoined,
    has_arithmetic,
    normalise,
    symbols_of,
    typed,
    with_one_spelling,
)
from arglogic.nl.models import LLM, consult
from arglogic.nl.text import clean, clipped
from arglogic.nl.translation import prompts, replies
from arglogic.nl.translation.lines import Encoding, Line, Outline, Part
from arglogic.nl.translation.links import linked_symbol
from arglogic.nl.translation.vocabulary import Vocabulary


class EncodedSource(NamedTuple):
    """The premises, before any claim is seen."""

    encoding: Encoding
    vocabulary: Vocabulary
    reply: replies.Source
    conclusions: tuple[Part, ...] = ()
    """The given parts that the model takes to be drawn from the others."""


def source_request(given: Sequence[Part]) -> str:
    """It has nothing but the source, so that all questions on one text share one reply in the cache."""
    return as_json(numbered(given))


def encode_source(llm: LLM, given: Sequence[Part], way: int = 0) -> EncodedSource:
    """`way` picks one of `prompts.WAYS`."""
    if not given:
        return _source(given, replies.Source(symbols=[], sentences=[], unstated=[], asked=None))
    instructions = prompts.SOURCE + prompts.WAYS[way]
    return consult(llm, instructions, source_request(given), replies.Source, partial(_source, given))


def encode_claims(llm: LLM, outline: Outline, source: EncodedSource) -> Encoding:
    known = source.reply
    request = {
        "text": "\n".join(part.with_label for part in outline.given),
        "known_symbols": [f"{symbol.symbol}: {symbol.sort} = {symbol.meaning}" for symbol in known.symbols],
        "known_formulas": [
            *(formula for sentence in known.sentences for formula in sentence.formulas),
            *(unstated.formula for unstated in known.unstated),
        ],
        "asked": outline.question or known.asked,
        "claims_are": {"question": "a question", "options": "options"}.get(outline.kind, "steps"),
        "claims": numbered(outline.claims),
    }
    return consult(llm, prompts.CLAIMS, as_json(request), replies.Claims, partial(_with_claims, outline, source))


def numbered(parts: Iterable[Part], start: int = 1) -> dict[int, str]:
    return {number: part.with_label for number, part in enumerate(parts, start)}


def as_json(request: object) -> str:
    """JSON keeps a user's text from passing for a part of the request."""
    return json.dumps(request, ensure_ascii=False)


def quotable(text: str) -> str:
    """In the one spelling in which a model's quote is held against it."""
    return normalise(clean(text).text)


def check_quote(quote: str, words: str) -> None:
    if quotable(quote).casefold() not in words.casefold():
        raise InputError(f'the quote "{clipped(quote)}" is not in the text', "Copy the words exactly.")


def _source(given: Sequence[Part], reply: replies.Source) -> EncodedSource:
    vocabulary = Vocabulary().extended(reply.symbols)
    premises = _lines(given, reply.sentences, vocabulary, may_ask=False)
    unstated = tuple(_unstated(entry.words, entry.formula, vocabulary) for entry in reply.unstated)
    _check_sorts([*premises, *unstated])
    kinds = zip(given, (sentence.kind for sentence in reply.sentences), strict=True)
    conclusions = tuple(part for part, kind in kinds if kind == "conclusion")
    encoding = Encoding(premises, unstated, (), vocabulary.meanings, _asked(reply.asked, vocabulary))
    return EncodedSource(encoding, vocabulary, reply, conclusions)


def _asked(name: str | None, vocabulary: Vocabulary) -> Term | None:
    if not name:
        return None
    symbol = Symbol(name, 0, False)
    if symbol not in vocabulary.sorts:
        raise InputError('"asked" must be null, or a declared quantity with no arguments')
    return Term(vocabulary.names[symbol], (), vocabulary.sorts[symbol])


def _with_claims(outline: Outline, source: EncodedSource, reply: replies.Claims) -> Encoding:
    vocabulary = source.vocabulary.extended(reply.symbols)
    claims = _lines(outline.claims, reply.sentences, vocabulary, may_ask=outline.kind == "question")
    if outline.kind == "options" and len(claims) < len(outline.claims):
        raise InputError("an option is never of the kind no_claim", "Give its formula, or call it inexpressible.")
    premises, unstated = source.encoding.premises, list(source.encoding.unstated)
    known = {Symbol(name, *symbol[1:]) for symbol, name in source.vocabulary.names.items()}
    all_words = " ".join(part.with_label for part in outline.claims)
    for entry in reply.links:
        check_quote(entry.quote, all_words)
        link = _unstated(entry.words, entry.formula, vocabulary)
        if not linked_symbol(link.formula, known):
            advice = "It must have a new symbol alone on one side of =, <-> or ->, and known ones on the other."
            raise InputError(
                f"{entry.formula} is no link",
                f"{advice} Leave out a link that adds a fact, and declare a quotient a number.",
            )
        known.update(symbols_of([link.formula]))
        unstated.append(link)
    lines = [*premises, *unstated, *claims]
    _check_sorts(lines)
    # An `Argument` makes one atom of `"_ barks"(rex)` and "rex barks", so the checks must see them as one too.
    spelled = dict(zip(lines, with_one_spelling([line.formula for line in lines]), strict=True))

    def respelled(group: Sequence[Line]) -> tuple[Line, ...]:
        return tuple(replace(line, formula=spelled[line]) for line in group)

    asked, are_options = source.encoding.asked, outline.kind == "options"
    return Encoding(
        respelled(premises), respelled(unstated), respelled(claims), vocabulary.meanings, asked, are_options
    )


def _lines(
    parts: Sequence[Part], sentences: Sequence[replies.Translated], vocabulary: Vocabulary, may_ask: bool
) -> tuple[Line, ...]:
    if [sentence.number for sentence in sentences] != list(range(1, len(parts) + 1)):
        raise InputError(f'"sentences" must have one entry for each number from 1 to {len(parts)}, in order')
    lines = []
    for part, sentence in zip(parts, sentences, strict=True):
        try:
            if line := _line(part, sentence, vocabulary, may_ask):
                lines.append(line)
        except InputError as error:
            raise error.at(f"sentence {sentence.number}") from None
    return tuple(lines)


def _line(part: Part, sentence: replies.Translated, vocabulary: Vocabulary, may_ask: bool) -> Line | None:
    def conjunction(texts: Sequence[str]) -> Formula:
        if not texts:
            raise InputError("it has no formula", "Give one, or give the kind no_claim or inexpressible.")
        return conjoined(list(dict.fromkeys(vocabulary.formula(text, may_ask and len(texts) == 1) for text in texts)))

    if sentence.kind in ("no_claim", "inexpressible") and sentence.formulas:
        raise InputError(f"a sentence of the kind {sentence.kind} has no formulas")
    if sentence.kind == "no_claim":
        return None
    if sentence.kind == "inexpressible":
        return Line(part.words, Formula.atom(part.words.casefold()), part, is_unread=True)
    for reading in sentence.other_readings:
        check_quote(reading.quote, part.with_label)
    other_readings = tuple(conjunction(reading.formulas) for reading in sentence.other_readings)
    return Line(part.words, conjunction(sentence.formulas), part, other_readings)


def _unstated(words: str, formula: str, vocabulary: Vocabulary) -> Line:
    try:
        return Line(normalise(words), vocabulary.formula(formula))
    except InputError as error:
        raise error.at(f'"{clipped(words)}"') from None


def _check_sorts(lines: Sequence[Line]) -> None:
    owners = [line for line in lines for _ in (line.formula, *line.other_readings)]
    formulas = [formula for line in lines for formula in (line.formula, *line.other_readings)]
    for line, formula in zip(owners, formulas, strict=True):
        if formula.operands and any(ASKED in part.terms for part in formula.walk()):
            raise InputError("a question mark is out of place", place=f'"{clipped(line.words)}"')
    try:
        if has_arithmetic(*formulas):
            typed(formulas)
    except SortError as error:
        raise InputError(error.cause, error.detail, f'"{clipped(owners[error.position].words)}"') from None
