"""Vectors for the texts of one debate, less what they all have in common."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from arglogic.nl.debate.declarations import reasons_in
from arglogic.nl.debate.topic_claims import topic_of
from arglogic.nl.models import Encoder, Vectors
from arglogic.nl.text import Passage, paragraphs, stem, terms

_CENTRING = 0.8  # the share of the mean that is taken away
_FEW = 10  # texts, at which half of that is: the mean of a few is mostly what they say


def by_topic(passages: Sequence[Passage]) -> dict[str, list[int]]:
    """The positions of each topic's passages. Those with no topic are under the empty one."""
    groups = defaultdict(list)
    for position, passage in enumerate(passages):
        groups[topic_of(passage)].append(position)
    return dict(groups)


class TopicSpace:
    """Every text of a debate names its subject, so plain sentence embeddings are all close. Here they are not."""

    def __init__(self, topic: str, texts: Sequence[str], encoder: Encoder) -> None:
        self.topic, self._encoder = topic, encoder
        self._stems = {*terms(topic), "should"} if topic else set()
        self._direction = encoder.encode([topic])[0] if topic else None
        self._centre = self._off_topic(texts).sum(axis=0) * _CENTRING / (len(texts) + _FEW) if texts else 0
        self.vectors = self.place(texts)

    def place(self, texts: Sequence[str]) -> Vectors:
        return unit(self._off_topic(texts) - self._centre) if texts else np.zeros((0, 0), np.float32)

    def without_topic(self, text: str) -> str:
        """The text less the topic's words and any "I agree", unless it has no others."""
        rest = re.sub(r"\w+", lambda word: "" if stem(word[0].lower()) in self._stems else word[0], reasons_in(text))
        return " ".join(rest.split()) if re.search(r"\w", rest) else text

    def _off_topic(self, texts: Sequence[str]) -> Vectors:
        parts = [list(map(self.without_topic, paragraphs(text))) for text in texts]
        encoded = self._encoder.encode([part for each in parts for part in each])
        vectors = np.add.reduceat(encoded, np.cumsum([0, *map(len, parts)])[:-1])
        if self._direction is not None:
            vectors -= np.outer(vectors @ self._direction, self._direction)
        return unit(vectors)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled
