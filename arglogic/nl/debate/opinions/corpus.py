"""The comments on one topic, from their texts to a vocabulary and their opinions in it.

The model first writes the vocabulary, having seen all the comments, and only then encodes any. So no comment is
encoded in terms that later change, and every request can be cached.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.nl.debate.opinions import prompts
from arglogic.nl.debate.opinions.comment_encoding import Opinion, encoded, encoding_batches, is_cached
from arglogic.nl.debate.opinions.proposing import DRAFTS_A_MERGE, grown, merges_for, proposing_batches
from arglogic.nl.debate.opinions.vocabulary import Vocabulary
from arglogic.nl.models import CHARACTERS_A_TOKEN, LLM, NotCachedError, cache_only

_VOCABULARY_TOKENS = 3_000  # a guess at one that is not written yet


class Opinions(NamedTuple):
    vocabulary: Vocabulary
    by_text: dict[str, Opinion | InputError]


def opinions_on(llm: LLM, topic: str, texts: Sequence[str]) -> Opinions:
    """In a vocabulary of their own. If none can be written, that is each text's error."""
    try:
        vocabulary = grown(llm, Vocabulary(topic), texts)
    except InputError as error:
        failure = InputError(f"no vocabulary was written: {error.cause}", error.detail)
        return Opinions(Vocabulary(topic), dict.fromkeys(texts, failure))
    return Opinions(vocabulary, encoded(llm, vocabulary, texts))


def opinions_in(llm: LLM, vocabulary: Vocabulary, texts: Sequence[str], may_grow: bool) -> Opinions:
    """In an earlier vocabulary. With `may_grow`, it gains the reasons that several of them give and it lacks."""
    by_text = encoded(llm, vocabulary, texts)
    novel = [text for text, opinion in by_text.items() if isinstance(opinion, Opinion) and opinion.own_reasons]
    if not may_grow or len(novel) < 2:
        return Opinions(vocabulary, by_text)
    try:
        larger = grown(llm, vocabulary, novel)
    except InputError as error:
        return Opinions(vocabulary, by_text | dict.fromkeys(novel, error))
    if larger != vocabulary:
        by_text |= encoded(llm, larger, novel)
    return Opinions(larger, by_text)


def cost_of_opinions(llm: LLM, topic: str, texts: Sequence[str], earlier: Vocabulary | None) -> tuple[int, int]:
    """The requests that the texts would take, and a guess at their tokens. Nothing is sent."""
    parts = encoding_batches(texts)
    tokens = []
    try:
        with suppress(InputError):
            vocabulary = earlier or grown(cache_only(llm), Vocabulary(topic), texts)
            parts = [part for part in parts if not is_cached(llm, vocabulary, part)]
    except NotCachedError:
        drafts = proposing_batches(texts)
        tokens += [_tokens(prompts.PROPOSE, *draft) for draft in drafts]
        tokens += [_tokens(prompts.MERGE) + DRAFTS_A_MERGE * _VOCABULARY_TOKENS] * merges_for(len(drafts))
    tokens += [_tokens(prompts.ENCODE, *part, *part) for part in parts]  # the reply quotes them
    return len(tokens), sum(tokens)


def _tokens(*texts: str) -> int:
    return sum(map(len, texts)) // CHARACTERS_A_TOKEN + _VOCABULARY_TOKENS
