"""Match texts to a list of points."""

from collections.abc import Sequence

from arglogic.nl.debate.grouping import NONE
from arglogic.nl.debate.topics import TopicSpace
from arglogic.nl.models import Judge, nearest
from arglogic.nl.text import paragraphs

_JUDGED = 3  # of the points nearest to a text
_ENTAILMENT_WEIGHT = 0.5
LEAST_FIT = 0.25


def best_points(
    texts: Sequence[str], points: Sequence[str], space: TopicSpace, judge: Judge
) -> list[tuple[int, float]]:
    """For each of the space's texts, a point and their fit: the cosine, and more if the text entails the point."""
    near = list(nearest(space.vectors, space.place(points), _JUDGED))
    parts = list(map(paragraphs, texts))
    pairs = [(part, points[n]) for each, row in zip(parts, near, strict=True) for n, _ in row for part in each]
    chances = (verdict.probability for verdict in judge.judge(pairs))
    best = []
    for each, row in zip(parts, near, strict=True):
        fits = [(n, cosine + _ENTAILMENT_WEIGHT * max(next(chances) for _ in each)) for n, cosine in row]
        best.append(max(fits, key=lambda pair: pair[1], default=(NONE, 0.0)))
    return best
