"""Whether a text is for its topic or against it, and how sure that is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from scipy.special import expit

from arglogic.nl.debate.declarations import declared_side, is_conditional, reasons_in
from arglogic.nl.debate.llm_debate import LLMJudge
from arglogic.nl.debate.topic_claims import as_clause, positions, topic_of
from arglogic.nl.debate.topics import TopicSpace, by_topic
from arglogic.nl.models import Encoder, Judge, nearest
from arglogic.nl.text import Passage, paragraphs, terms

Stance: TypeAlias = Literal["pro", "con", "unclear"]
Margins: TypeAlias = dict[str, dict[str, float]]
"""By topic, and then by text."""

_DOUBTFUL = 0.3  # a smaller margin gets a second opinion
_NEIGHBOURS, _LEAST_COSINE = 10, 0.3
_OWN, _AROUND = 4.7, 6.6  # a logistic regression's weights, for the default models
_DECLARED = 0.5  # what "I oppose this" adds to a margin
_LEANING = 0.5  # the margin of an LLM's "for"
_DECISIVE = 0.5  # with this much support or opposition for the topic, its negation is not judged
_SURE = 0.75


class Side(NamedTuple):
    pro: float
    """The probability that the text is for its topic."""

    @property
    def confidence(self) -> float:
        return max(self.pro, 1 - self.pro)

    @property
    def stance(self) -> Stance:
        return "unclear" if self.confidence < _SURE else "pro" if self.pro > 0.5 else "con"

    def claims(self, topic: str) -> tuple[str, ...]:
        """The topic or its negation, or neither if the side is unclear."""
        return () if self.stance == "unclear" else (positions(topic)[self.stance == "con"],)


@dataclass(frozen=True)
class SideJudge:
    first: Judge
    second: Judge | None = None
    """A slower judge, for the texts that leave the first in doubt."""

    def margins(self, passages: Sequence[Passage]) -> list[float]:
        """Below 0 for a text that is against its topic, and above for one that is for it."""
        found = [_DECLARED * declared_side(str(passage)) for passage in passages]
        arguing = {n: passage for n, passage in enumerate(passages) if _argues(passage)}
        judged = _margins(self.first, arguing)
        if self.second:
            judged |= _as_replies(self.second, {n: p for n, p in arguing.items() if _is_doubtful(p, judged[n])})
        return [declared + judged.get(n, 0) for n, declared in enumerate(found)]

    def sides(self, passages: Sequence[Passage], encoder: Encoder) -> list[Side]:
        """Each passage must have a topic."""
        margins = self.margins(passages)
        return sides_among(passages, margins, by_text(passages, margins), encoder)


def by_text(passages: Sequence[Passage], margins: Sequence[float]) -> Margins:
    return {topic: {str(passages[m]): margins[m] for m in members} for topic, members in by_topic(passages).items()}


def sides_among(passages: Sequence[Passage], margins: Sequence[float], known: Margins, encoder: Encoder) -> list[Side]:
    """Each passage's side, in the light of the `known` texts of its topic."""
    sides = {}
    for topic, own in by_text(passages, margins).items():
        others = known.get(topic, {})
        sides[topic] = smoothed(own, others, TopicSpace(topic, list(others), encoder))
    return [sides[topic_of(passage)][str(passage)] for passage in passages]


def _argues(passage: Passage) -> bool:
    return bool(reasons_in(str(passage))) and not is_conditional(str(passage))


def _is_doubtful(passage: Passage, margin: float) -> bool:
    """A small judge is often sure of a text that has nothing to do with the topic."""
    return abs(margin) < _DOUBTFUL or set(terms(str(passage))).isdisjoint(terms(passage.topic or ""))


def _margins(judge: Judge, passages: Mapping[int, Passage]) -> dict[int, float]:
    if isinstance(judge, LLMJudge):  # its confidence that there is no entailment says nothing of a side
        leanings = judge.leanings([(str(p), positions(p.topic)[0]) for p in passages.values()])
        return {n: _LEANING * leaning for n, leaning in zip(passages, leanings, strict=True)}
    parts = {n: paragraphs(str(passage)) for n, passage in passages.items()}
    pairs = [(part, claim) for n, each in parts.items() for part in each for claim in positions(passages[n].topic)]
    # A text seldom entails its side outright, but it often contradicts the other.
    support = (verdict.probability - verdict.contradiction for verdict in judge.judge(pairs))
    return {n: fmean((next(support) - next(support)) / 2 for _ in each) for n, each in parts.items()}


def _as_replies(judge: Judge, passages: Mapping[int, Passage]) -> dict[int, float]:
    """A comment such as "It is a waste of money" takes a side only as a reply. A large model can read it as one."""
    parts = {n: [(part, *positions(p.topic)) for part in paragraphs(str(p))] for n, p in passages.items()}

    def support(asked: list[tuple[str, str, str]], side: int) -> dict[tuple[str, str, str], float]:
        pairs = [
            (f'Asked whether {as_clause(claims[0])}, she said: "{part}"', f"She thinks {as_clause(claims[side])}.")
            for part, *claims in asked
        ]
        return {each: v.probability - v.contradiction for each, v in zip(asked, judge.judge(pairs), strict=True)}

    margins = support([part for each in parts.values() for part in each], 0)
    against = support([part for part, margin in margins.items() if abs(margin) <= _DECISIVE], 1)
    margins |= {part: (margins[part] - margin) / 2 for part, margin in against.items()}
    # Here a small margin is noise. The cube puts it on the scale of the first judge's, whose cube root is taken.
    return {n: fmean(map(margins.__getitem__, each)) ** 3 for n, each in parts.items()}


def smoothed(margins: dict[str, float], known: dict[str, float], space: TopicSpace) -> dict[str, Side]:
    """Each text's side, from its own margin and those of the nearest others among the `known`."""
    others, sides = list(known.items()), {}
    found = nearest(space.place(list(margins)), space.place(list(known)), _NEIGHBOURS + 1)
    for (text, margin), near in zip(margins.items(), found, strict=True):
        near = [(row, cosine) for row, cosine in near if others[row][0] != text][:_NEIGHBOURS]
        weights = np.maximum([cosine - _LEAST_COSINE for _, cosine in near], 0)
        around = weights @ np.cbrt([others[row][1] for row, _ in near]) / (weights.sum() + 0.5)
        sides[text] = side_from(margin, around if margin and reasons_in(text) else 0)
    return sides


def side_from(margin: float, around: float = 0) -> Side:
    # The sign of even a small margin is mostly right, so its cube root is the better measure of evidence.
    return Side(float(expit(_OWN * np.cbrt(margin) + _AROUND * around)))
