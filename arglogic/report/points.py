"""One page, with no script, on the points that comments make."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from arglogic.nl.debate import MANY_UNCLEAR, positions
from arglogic.nl.feedback import counted
from arglogic.report.rendering import render

if TYPE_CHECKING:
    from arglogic.nl.debate import KeyPoint

HEADINGS = {"pro": "For", "con": "Against", "unclear": "Unclear"}
_QUOTES = 2


def points_page(points: Sequence["KeyPoint"], wording: str, left_out: int) -> str:
    """`wording` is "quoted", "llm" or "given". `left_out` counts the records that could not be read."""
    topics = [_topic(name, list(found)) for name, found in groupby(points, lambda point: point.topic)]
    values = {"topics": topics, "wording": wording, "left_out": left_out, "headings": HEADINGS}
    return render("points.html", counted=counted, quotes=_quotes, **values)


def _topic(name: str, points: Sequence["KeyPoint"]) -> dict[str, Any]:
    sides = {stance: [point for point in points if point.stance == stance] for stance in HEADINGS}
    return {
        "name": name,
        "claims": dict(zip(HEADINGS, positions(name), strict=False)),
        "sides": sides,
        "counts": {stance: sum(point.count for point in side) for stance, side in sides.items()},
        "total": sum(point.count for point in points),
        "is_doubtful": sum(p.count for p in sides["unclear"]) > MANY_UNCLEAR * sum(p.count for p in points),
        "given": sum(comment.confidence is None for point in points for comment in point.comments),
        "longest": max(point.count for point in points),
    }


def _quotes(point: "KeyPoint") -> list[Any]:
    """The most typical comments that say more than the point does."""
    distinct = {(point.text or "").strip(". ").lower(): point.comments[0]} if point.count else {}
    for comment in point.comments:
        distinct.setdefault(comment.text.strip(". ").lower(), comment)
    return list(distinct.values())[1 : 1 + _QUOTES]
