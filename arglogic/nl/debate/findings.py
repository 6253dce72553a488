"""Points with their comments, and what can be counted of them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, NamedTuple, get_args

from arglogic.nl.debate.sides import Stance

MANY_UNCLEAR = 1 / 3
"""Above this share of unclear comments, the counts of the sides come with a warning."""

_AUTHOR = "author-id", "author_id", "author", "interview"


class Comment(NamedTuple):
    id: str
    text: str
    confidence: float | None
    """The probability of its likelier side, where the local judge inferred one."""
    fit: float | None = None
    """The probability that it makes the point that it is under."""
    stance: Stance | None = None
    """Its own side, or None on an open question."""
    copy_of: str | None = None
    """The id of an earlier comment in nearly the same words."""
    points: tuple[str, ...] = ()
    """All that it makes, with the main one first."""
    labels: Mapping[str, Any] = MappingProxyType({})
    quote: str | None = None
    """Its words for the point that it is under, where an LLM found them."""

    def cell(self, *columns: str) -> str:
        """The first of these columns that is filled, whatever the case of its name."""
        cells = {name.lower(): "" if value is None else str(value).strip() for name, value in self.labels.items()}
        return next(filter(None, (cells.get(column.lower()) for column in columns)), "")

    @property
    def votes(self) -> tuple[int, int] | None:
        """How many agreed with it, and how many disagreed."""
        agrees, disagrees = (re.fullmatch(r"([0-9]{1,9})(?:\.0)?", self.cell(c)) for c in ("agrees", "disagrees"))
        return (int(agrees[1]), int(disagrees[1])) if agrees and disagrees else None


@dataclass(frozen=True)
class KeyPoint:
    """A claim, and the comments that make it.

    Attributes:
        topic: What is debated.
        stance: `"pro"`, `"con"` or `"unclear"`, or None on an open question.
        text: The point, or None for comments that make no point.
        comments: Each with its `id`, its `text`, its own `stance`, and its `fit` or its `quote`. The closest
            come first.
        theme: A few words on what the comments are about. A point that has a side has none.
        set_aside: If the comments are no contribution, why not.
        broader: The text of a point that this one entails, and under which its comments count too.
        denies: The text of the point that says the opposite.

    Example:
        >>> KeyPoint("We should ban cars", "pro", "Cars are loud.").as_dict()["count"]
        0
    """

    topic: str
    stance: Stance | None
    text: str | None
    comments: tuple[Comment, ...] = field(default=(), repr=False)
    theme: str | None = None
    set_aside: str | None = None
    broader: str | None = None
    denies: str | None = None

    @property
    def count(self) -> int:
        return len(self.comments)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(comment.id for comment in self.comments)

    @property
    def copies(self) -> int:
        """How many of its comments repeat another of them."""
        return self.count - len({comment.copy_of or comment.id for comment in self.comments})

    @property
    def authors(self) -> int | None:
        """How many people wrote its comments, if each names its author."""
        names = {comment.cell(*_AUTHOR) for comment in self.comments}
        return len(names) if names and all(names) else None

    @property
    def votes(self) -> tuple[int, int] | None:
        """The `agrees` and the `disagrees` of its comments, added up."""
        counted = [comment.votes for comment in self.comments if comment.votes]
        return (sum(agrees for agrees, _ in counted), sum(against for _, against in counted)) if counted else None

    def count_by(self, column: str) -> dict[str, int]:
        """Count its comments for each value of a column.

        Args:
            column: Its name, in any letter case. A comment with no value in it counts under `""`.

        Example:
            >>> KeyPoint("We should ban cars", "pro", "Cars are loud.").count_by("region")
            {}
        """
        return dict(Counter(comment.cell(column) for comment in self.comments).most_common())

    def as_dict(self) -> dict[str, Any]:
        """One row of a table, as `points --json` prints it.

        Example:
            >>> KeyPoint("What should change?", None, "Mend the roads.", theme="Roads").as_dict()["theme"]
            'Roads'
        """
        agrees, disagrees = self.votes or (None, None)
        return {
            "topic": self.topic,
            "stance": self.stance,
            "theme": self.theme,
            "text": self.text,
            "count": self.count,
            "ids": [*self.ids],
            "quotes": {comment.id: comment.quote for comment in self.comments if comment.quote},
            "broader": self.broader,
            "denies": self.denies,
            "set_aside": self.set_aside,
            "authors": self.authors,
            "copies": self.copies,
            "agrees": agrees,
            "disagrees": disagrees,
        }


def comments_in(points: Iterable[KeyPoint]) -> list[Comment]:
    """Each once."""
    return list({comment.id: comment for point in points for comment in point.comments}.values())


def arranged(points: Iterable[KeyPoint]) -> list[KeyPoint]:
    """In the order that `key_points` gives. Entries that differ only in their comments become one."""
    merged: dict[KeyPoint, list[Comment]] = {}
    for point in points:
        merged.setdefault(replace(point, comments=()), []).extend(point.comments)
    whole = [replace(p, comments=tuple(sorted(each, key=lambda c: -(c.fit or 0)))) for p, each in merged.items()]
    topics = {topic: position for position, topic in enumerate(dict.fromkeys(point.topic for point in whole))}
    sizes = Counter((point.topic, point.theme) for point in whole if point.theme for _ in point.comments)
    by_text = {(point.topic, point.text): point for point in whole}

    def rank(point: KeyPoint) -> tuple[Any, ...]:
        side = (*get_args(Stance), None).index(point.stance)
        theme = (0, "") if point.stance else (-sizes[point.topic, point.theme or ""], point.theme or "")
        place = topics[point.topic], bool(point.set_aside), side, theme, not point.text
        path = [(-each.count, each.text or each.theme or "") for each in (*above(point, by_text), point)]
        return *place, not (point.text or point.theme), path

    return sorted(whole, key=rank)


def above(point: KeyPoint, points: Mapping[tuple[str, str | None], KeyPoint]) -> list[KeyPoint]:
    """The broader points of its side or theme, with the broadest first. `points` is by topic and text."""
    chain = [point]
    while chain[-1].broader and (broader := points.get((point.topic, chain[-1].broader))):
        is_circle = any(broader.text == each.text for each in chain)
        if is_circle or (broader.stance, broader.theme) != (point.stance, point.theme):
            break
        chain.append(broader)
    return chain[:0:-1]
