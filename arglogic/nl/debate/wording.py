"""State a point in a short clause of one of the comments that make it."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from arglogic.nl.debate.conjuncts import split_all
from arglogic.nl.debate.declarations import reasons_in
from arglogic.nl.debate.decomposition import stated
from arglogic.nl.debate.topics import TopicSpace
from arglogic.nl.models import Vectors
from arglogic.nl.text import Passage, as_sentence, sentences

_SHORT = 10  # words
_PER_WORD = 0.015  # what each further word costs, in cosine
_DEPENDENT = re.compile(r"(?i)(?:this|that|these|those|they|it|he|she|and|but|so|also|because|which|plus|yes|no)\b")
_WEAK = 0.08  # the cost of opening with such a word, or of repeating the topic; a question costs three times that
# An author concedes what comes before a "but", and what an "although" introduces.
_CONCEDED = re.compile(r"(?is).*\b(?:but|however|yet)\b|(?:although|though|while|even (?:if|though))\b[^,]*")
_REASON = re.compile(r"(?i)\bbecause(?! of\b) ([^;]*)$")
_TURN = re.compile(r"(?i)(?:but|however|yet)\b")


def statement(texts: Sequence[str], centre: Vectors, space: TopicSpace) -> str:
    """Of the texts' clauses, the one that is nearest to the centre for its length."""
    clauses = list(dict.fromkeys(_quotable(texts)))
    clauses = [clause for clause in clauses if len(space.without_topic(clause).split()) > 2] or clauses
    costs = [
        _PER_WORD * max(0, len(clause.split()) - _SHORT)
        + _WEAK * (bool(_DEPENDENT.match(clause)) + 3 * clause.endswith("?") + space.restates(clause))
        for clause in clauses
    ]
    return as_sentence(clauses[int(np.argmax(space.place(clauses) @ centre - costs))])


def _quotable(texts: Sequence[str]) -> Iterator[str]:
    """Sentences, and those of their clauses that stand in them word for word."""
    for text, parts in zip(texts, stated(None, list(map(Passage, texts))), strict=True):
        whole = [sentence for sentence in sentences(text) if reasons_in(sentence)] or [text]
        clauses = split_all([*parts.premises, *parts.conclusion])
        for sentence in whole[max((n for n, each in enumerate(whole) if _TURN.match(each)), default=0) :]:
            yield sentence
            meant = sentence[conceded.end() :] if (conceded := _CONCEDED.match(sentence)) else sentence
            yield from (clause for clause in clauses if clause.rstrip(".").lower() in meant.lower())
            if reason := _REASON.search(meant):
                yield reason[1]
