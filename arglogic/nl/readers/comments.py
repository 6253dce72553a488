"""Loose comments on a topic, which the LLM reader takes together so that they share one vocabulary."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.logic.syntax import Argument
from arglogic.nl import debate
from arglogic.nl.readers.llm_reader import LLMReader
from arglogic.nl.text import Passage

logger = logging.getLogger("arglogic")


def comments_among(items: Sequence[object]) -> dict[str, dict[int, Passage]]:
    """By topic and position, the passages that have a topic and leave their claim unsaid."""
    found: dict[str, dict[int, Passage]] = {}
    for position, item in enumerate(items):
        if isinstance(item, Passage) and debate.takes_a_side(item) and not (item.context or item.options or item.graph):
            found.setdefault(debate.topic_of(item), {})[position] = item
    return found


def read_comments(
    items: Sequence[object], reader: object, beside: Sequence[object] = (), may_grow: bool = False
) -> dict[int, Argument | InputError]:
    """By position, an argument for each comment among the items. Any reader but a model finds none.

    The vocabularies `beside` them are used as they are, unless `may_grow`. Those of other items can always grow.
    """
    if not isinstance(reader, LLMReader):
        return {}
    known = debate.vocabularies_in([*beside, *items])
    may_grow = may_grow or not beside
    topics = comments_among(items)
    if topics and reader.samples > 1:
        raise InputError("samples are for deductions, and these are comments on a topic")
    for topic in topics:
        debate.check_topic(topic)
    found: dict[int, Argument | InputError] = {}
    for topic, comments in topics.items():
        texts = list(map(str, comments.values()))
        if earlier := debate.vocabulary_on(topic, known.values()):
            vocabulary, opinions = debate.opinions_in(reader.llm, earlier, texts, may_grow)
        else:
            if known and not may_grow:
                logger.warning('no vocabulary is on "%.80s", and one is on "%.80s"', topic, next(iter(known)))
            vocabulary, opinions = debate.opinions_on(reader.llm, topic, texts)
        for position, comment in comments.items():
            opinion = opinions[str(comment)]
            if isinstance(opinion, InputError):
                found[position] = opinion
                continue
            labels = {"topic": comment.topic, **comment.labels}
            found[position] = replace(debate.argument_for(str(comment), opinion, vocabulary, labels), id=comment.id)
    return found
