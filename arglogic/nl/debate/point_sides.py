"""The side of a point. It comes from the point's own words, so one misfiled comment cannot head a side."""

import re
from collections.abc import Mapping, Sequence

from arglogic.nl.debate.findings import Comment
from arglogic.nl.debate.sides import SideJudge, Stance, side_from
from arglogic.nl.text import NT, Passage, terms

_DEMAND = re.compile(rf"(?i)(.*?) (?:should|must|needs? to|ha(?:s|ve) to|ought to)(?:{NT})? ")
_LEAD = 2  # a point takes a side only if so many more of its comments are on it than on the other
_CERTAIN = 0.75  # a fit that outweighs a comment's inferred side


def point_sides(points: Mapping[str, Sequence[Comment]], topic: str, judge: SideJudge) -> dict[str, Stance]:
    """A point's comments can settle a weak side, or make it unclear, but never turn it round."""
    sides: dict[str, Stance] = dict.fromkeys(points, "unclear")
    argued = [point for point in points if not _is_on_design(point, topic)]
    for point, margin in zip(argued, judge.margins([Passage(point, topic) for point in argued]), strict=True):
        stances = [comment.stance for comment in points[point]]
        lead = stances.count("pro") - stances.count("con")
        side = side_from(margin, lead / (len(stances) + 2))
        is_given = bool(stances) and all(comment.confidence is None for comment in points[point])
        is_backed = (lead if margin > 0 else -lead) >= min(_LEAD, len(stances))
        if is_given or (margin and is_backed):
            sides[point] = side.stance
    return sides


def _is_on_design(point: str, topic: str) -> bool:
    """As "The tax should be paid monthly" is, on the topic "We should have a tax"."""
    if not (demand := _DEMAND.match(point)):
        return False
    initials = "".join(word[0] for word in topic.lower().split())
    subject = [term for term in terms(demand[1]) if len(term) < 3 or term not in initials]
    names_topic = demand[1].lower() in ("it", "this") or bool(terms(demand[1]))
    return names_topic and set(subject) <= set(terms(topic)) and not re.search(r"(?i)\b(?:because|as|since)\b", point)


def may_make(comment: Comment, side: Stance | None) -> bool:
    """Whether its own side lets it count under a point of this side."""
    is_opposed = {comment.stance, side} == {"pro", "con"}
    return not is_opposed or (comment.confidence is not None and (comment.fit or 0) >= _CERTAIN)
