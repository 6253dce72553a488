"""Put comments in a vocabulary. Each reason must quote its comment."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from arglogic.errors import InputError
from arglogic.nl.debate.opinions import prompts
from arglogic.nl.debate.opinions.batches import batches, opening
from arglogic.nl.debate.opinions.numbered_reasons import SIDES
from arglogic.nl.debate.opinions.vocabulary import Reason, Vocabulary
from arglogic.nl.debate.screening import JUNK, OFF_SUBJECT, PERSONAL
from arglogic.nl.debate.sides import Stance
from arglogic.nl.debate.topic_claims import has_two_sides
from arglogic.nl.models import LLM, Schema, consult, for_each, has_replied
from arglogic.nl.translation import as_json

_COMMENTS, _CHARACTERS = 40, 16_000  # in one request
_SET_ASIDE = {"junk": JUNK, "about_oneself": PERSONAL, "off_subject": OFF_SUBJECT}


class Opinion(NamedTuple):
    side: Stance
    reasons: dict[Reason, str]
    """Those that it asserts, each with its words for it. The main one is first."""
    own_reasons: tuple[str, ...] = ()
    """Its words for those that the vocabulary lacks."""
    set_aside: str | None = None


class Quoted(Schema):
    statement: int
    quote: str


class Entry(Schema):
    comment: int
    stance: Literal["for", "against", "neither", "junk", "about_oneself", "off_subject"]
    reasons: list[Quoted]


class Entries(Schema):
    entries: list[Entry]


def encoded(llm: LLM, vocabulary: Vocabulary, texts: Sequence[str]) -> dict[str, Opinion | InputError]:
    """By text."""
    parts = encoding_batches(texts)
    opinions: dict[str, Opinion | InputError] = {}
    results = for_each(llm, "Encoding comments", partial(_of_batch, llm, vocabulary), parts)
    for part, result in zip(parts, results, strict=True):
        opinions |= dict.fromkeys(part, result) if isinstance(result, InputError) else result
    return opinions


def encoding_batches(texts: Sequence[str]) -> list[list[str]]:
    return batches(texts, _COMMENTS, _CHARACTERS)


def is_cached(llm: LLM, vocabulary: Vocabulary, batch: Sequence[str]) -> bool:
    return has_replied(llm, prompts.ENCODE, _request(vocabulary, batch), Entries)


def _request(vocabulary: Vocabulary, batch: Sequence[str]) -> str:
    return as_json(opening(vocabulary) | {"comments": dict(enumerate(batch, 1))})


def _of_batch(llm: LLM, vocabulary: Vocabulary, batch: Sequence[str]) -> dict[str, Opinion | InputError]:
    """The good entries of every reply are kept, so that a bad one loses only its own comment."""
    opinions: dict[str, Opinion] = {}
    faults = dict.fromkeys(batch, "it has no entry")

    def accept(reply: Entries) -> None:
        for entry in reply.entries:
            if 1 <= entry.comment <= len(batch) and (text := batch[entry.comment - 1]) not in opinions:
                try:
                    opinions[text] = _opinion(entry, text, vocabulary)
                except InputError as error:
                    faults[text] = error.cause
        if lacking := [f"Comment {n}: {faults[text]}." for n, text in enumerate(batch, 1) if text not in opinions]:
            raise InputError("some entries cannot be used, so send just these again", "\n".join(lacking))

    try:
        consult(llm, prompts.ENCODE, _request(vocabulary, batch), Entries, accept)
    except InputError:
        if not opinions:
            raise
    cause = "the model gave no usable encoding of the comment"
    return {text: opinions.get(text) or InputError(cause, f"The last fault: {faults[text]}.") for text in batch}


def _opinion(entry: Entry, text: str, vocabulary: Vocabulary) -> Opinion:
    if entry.stance in _SET_ASIDE:
        return Opinion("unclear", {}, set_aside=_SET_ASIDE[entry.stance])
    reasons: dict[Reason, str] = {}
    own: dict[str, None] = {}
    for quoted in entry.reasons:
        if not 0 <= quoted.statement <= len(vocabulary.reasons):
            raise InputError(f"there is no statement {quoted.statement}")
        words = _as_written(quoted.quote, text)
        if quoted.statement:
            reasons.setdefault(vocabulary.reasons[quoted.statement - 1], words)
        else:
            own[words] = None
    return Opinion(SIDES[entry.stance] if has_two_sides(vocabulary.topic) else "unclear", reasons, tuple(own))


def _as_written(quote: str, text: str) -> str:
    """The comment's own characters for a quote, which may differ from them in case, spaces and punctuation."""
    words = r"\W+".join(re.findall(r"\w+", quote))
    found = re.search(rf"(?i)(?<![a-z]){words}(?![a-z])", text)
    if not (words and found):
        raise InputError(f"the quote {as_json(quote[:100])} is not in it")
    return quote.strip() if quote.strip() in text else found[0]
