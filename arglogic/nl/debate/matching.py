"""Match texts to a list of points."""

from collections.abc import Sequence

from arglogic.nl.debate.distinct_points import Made
from arglogic.nl.debate.topics import TopicSpace
from arglogic.nl.models import Judge, nearest
from arglogic.nl.text import paragraphs

_JUDGED = 3  # of the points nearest to a text
_ENTAILMENT_WEIGHT = 0.5
_LEAST_FIT = 0.12


def matched(texts: Sequence[str], points: Sequence[str], space: TopicSpace, judge: Judge) -> list[Made]:
    """Each of the space's texts goes to the point that it fits best: by their cosine, and more if it entails that."""
    near = list(nearest(space.vectors, space.place(points), _JUDGED))
    parts = list(map(paragraphs, texts))
    pairs = [(part, points[n]) for each, row in zip(parts, near, strict=True) for n, _ in row for part in each]
    chances = (verdict.probability for verdict in judge.judge(pairs))
    made = [Made(point, {}) for point in points]
    for text, each, row in zip(texts, parts, near, strict=True):
        fits = [(cosine + _ENTAILMENT_WEIGHT * max(next(chances) for _ in each), n) for n, cosine in row]
        if fits and (best := max(fits))[0] >= _LEAST_FIT:
            made[best[1]].fits[text] = best[0]
    return made
