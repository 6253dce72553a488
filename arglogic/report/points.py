"""One page, with no script, on the points that comments make."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from arglogic.nl.debate import MANY_UNCLEAR, Comment, KeyPoint, above, comments_in, has_two_sides, positions
from arglogic.nl.feedback import counted
from arglogic.report.rendering import render

_HEADINGS = {"pro": "For", "con": "Against", "unclear": "Conditions, design and unclear"}
_QUOTES = 2
_FEWEST_VOTES = 20  # for a point to be called agreed or divided
_MOST, _DIVIDED = 0.7, 0.6  # the least share of a clear majority, and the greatest of a narrow one
_LISTED = 5
_MISREAD = 0.3  # the share of wrong sides that was measured where comments tell stories


class Section(NamedTuple):
    heading: str
    points: list[KeyPoint]

    @property
    def stance(self) -> str | None:
        return self.points[0].stance

    @property
    def others(self) -> list[KeyPoint]:
        """The comments that make no point, by theme."""
        return [point for point in self.points if not point.text]

    @property
    def extent(self) -> str:
        """A side's comments are counted in the tally alone, since a point may have some of the other side."""
        if self.stance:
            return counted(sum(bool(point.text) for point in self.points), "point")
        return counted(len(comments_in(self.points)), "comment")


@dataclass(frozen=True)
class Overview:
    """Of one topic."""

    name: str
    sections: list[Section]
    set_aside: list[KeyPoint]

    @property
    def points(self) -> list[KeyPoint]:
        return [point for section in self.sections for point in section.points if point.text]

    @property
    def comments(self) -> list[Comment]:
        return comments_in(point for section in self.sections for point in section.points)

    @property
    def claims(self) -> dict[str, str]:
        return dict(zip(_HEADINGS, positions(self.name), strict=False)) if has_two_sides(self.name) else {}

    @property
    def sides(self) -> dict[str, int]:
        """Each comment counts once, by its own side."""
        counts = Counter(comment.stance for comment in self.comments)
        return {"pro": counts["pro"], "con": counts["con"], "unclear": counts["unclear"]}

    @property
    def tally(self) -> str:
        pro, con, unclear = self.sides.values()
        counts = f"{pro:,} read as for, {con:,} as against and {unclear:,} as neither."
        inferred = sum(c.stance != "unclear" and not _has_given_side(c) for c in self.comments)
        if inferred and abs(pro - con) <= _MISREAD * inferred + unclear:
            return f"No majority can be told, as a model may have misread enough of the sides: {counts}"
        return f"Of the comments, {counts}"

    @cached_property
    def _by_text(self) -> dict[tuple[str, str | None], KeyPoint]:
        return {(point.topic, point.text): point for point in self.points}

    def depth(self, point: KeyPoint) -> int:
        """How many broader points it is shown under."""
        return len(above(point, self._by_text))

    @property
    def is_doubtful(self) -> bool:
        return self.sides["unclear"] > MANY_UNCLEAR * len(self.comments)

    @property
    def votes(self) -> dict[str, list[KeyPoint]]:
        """The points with the clearest and the closest votes, under their headings."""
        shares = [(p.votes[0] / sum(p.votes), p) for p in self.points if p.votes and sum(p.votes) >= _FEWEST_VOTES]
        shares.sort(key=lambda each: -abs(each[0] - 0.5))
        found = {
            "Most votes agree": [point for share, point in shares if share >= _MOST],
            "Votes divide": [point for share, point in reversed(shares) if max(share, 1 - share) <= _DIVIDED],
            "Most votes disagree": [point for share, point in shares if 1 - share >= _MOST],
        }
        return {heading: points[:_LISTED] for heading, points in found.items() if points}


def _has_given_side(comment: Comment) -> bool:
    return comment.confidence is None and bool(comment.cell("stance"))


def overviews(points: Sequence[KeyPoint]) -> Iterator[Overview]:
    for name, group in groupby(points, lambda point: point.topic):
        entries = list(group)
        parts = groupby((point for point in entries if not point.set_aside), _heading)
        sections = [Section(heading, list(part)) for heading, part in parts]
        yield Overview(name, sections, [point for point in entries if point.set_aside])


def _heading(point: KeyPoint) -> str:
    return _HEADINGS[point.stance] if point.stance else point.theme or "Other comments"


def remarks(point: KeyPoint, by: str | None) -> Iterator[str]:
    """What a reader should know beside a point's count."""
    if point.denies:
        yield f'denies "{point.denies}"'
    if point.authors and point.authors < point.count:
        yield f"by {counted(point.authors, 'author')}"
    if point.copies:
        yield f"{point.copies:,} {'is a near copy' if point.copies == 1 else 'are near copies'}"
    if point.votes:
        yield f"votes: {point.votes[0]:,} agree, {point.votes[1]:,} disagree"
    if by and point.count:
        yield ", ".join(f"{value or '(blank)'} {count:,}" for value, count in point.count_by(by).items())


def points_page(points: Sequence[KeyPoint], by: str | None = None, left_out: int = 0, is_edited: bool = False) -> str:
    """`left_out` counts the records that could not be read."""
    values = {"topics": list(overviews(points)), "by": by, "left_out": left_out, "is_edited": is_edited}
    functions = {"counted": counted, "quotes": _quotes, "remarks": remarks, "groups": _groups}
    return render("points.html", has_rejected=_has_rejected, **functions, **values)


def _has_rejected(point: KeyPoint) -> bool:
    return any(comment.cell("moderated").startswith("-1") for comment in point.comments)


def _groups(topic: Overview, by: str) -> dict[str, int]:
    return KeyPoint(topic.name, None, None, tuple(topic.comments)).count_by(by)


def _quotes(point: KeyPoint) -> list[Comment]:
    """The closest comments that say more than the point does."""
    headline = (point.text or "").strip(". ").lower()
    direct_first = sorted(point.comments, key=lambda c: bool(c.quote) and c.points[:1] != (point.text,))
    return [c for c in direct_first if not c.copy_of and c.text.strip(". !").lower() != headline][:_QUOTES]
