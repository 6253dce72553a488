"""The distinct points that the texts on one side make, each with its statement."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import NamedTuple

import numpy as np

from arglogic.nl.debate.grouping import NONE, groups
from arglogic.nl.debate.topics import TopicSpace, unit
from arglogic.nl.debate.wording import statement
from arglogic.nl.models import Judge

TYPICAL = 12
"""How many of a point's texts it is worded from."""

_CAMPAIGN = 2  # more copies of a text than this make a point by themselves
_CLOSE = 0.25  # the cosine of two statements, from which the judge is asked if they are one point
_ENTAILED = 0.8


class Made(NamedTuple):
    text: str
    fits: dict[str, float]
    """For each text that makes the point, how close it is."""


def distinct_points(copies: Mapping[str, int], space: TopicSpace, judge: Judge, count: int | None) -> list[Made]:
    """Copies of a text count once in finding the points, so that a campaign does not shape them."""
    texts = list(copies)
    found = groups(texts, space, count)
    members = [np.flatnonzero(found == group).tolist() for group in np.unique(found[found != NONE])]
    members += [[row] for row in np.flatnonzero(found == NONE).tolist() if copies[texts[row]] > _CAMPAIGN]
    members = sorted((rows for rows in members if sum(copies[texts[row]] for row in rows) > 1), key=len, reverse=True)

    def made(rows: list[int]) -> Made:
        centre = unit(space.vectors[rows].sum(axis=0))
        fits = dict(sorted(((texts[row], float(space.vectors[row] @ centre)) for row in rows), key=lambda f: -f[1]))
        return Made(statement(list(fits)[:TYPICAL], centre, space), fits)

    points = list(map(made, members))
    if count:
        return sorted(points, key=lambda point: -sum(map(copies.__getitem__, point.fits)))[:count]
    merged = _merged([point.text for point in points], space, judge)
    return [made([row for n in same for row in members[n]]) if same[1:] else points[same[0]] for same in merged]


def _merged(statements: list[str], space: TopicSpace, judge: Judge) -> Iterator[list[int]]:
    """Each statement with the later ones that are close to it, if one of the two entails the other."""
    vectors = space.place(statements)
    close = [(a, b) for a, b in permutations(range(len(statements)), 2) if vectors[a] @ vectors[b] >= _CLOSE]
    verdicts = judge.judge([(statements[a], statements[b]) for a, b in close])
    same = {frozenset(pair) for pair, verdict in zip(close, verdicts, strict=True) if verdict.probability >= _ENTAILED}
    left = list(range(len(statements)))
    while left:
        group = [n for n in left if n == left[0] or {n, left[0]} in same]
        left = [n for n in left if n not in group]
        yield group
