"""Bring points that a person has edited up to date with a newer export of the comments."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from arglogic.errors import InputError
from arglogic.nl.debate.findings import Comment, KeyPoint, arranged, comments_in
from arglogic.nl.debate.screening import REJECTED, why_set_aside
from arglogic.nl.debate.topic_claims import topic_of
from arglogic.nl.text import Passage

_CHANGING = "moderated", "agrees", "disagrees"
_ALIKE = 0.6  # the share of its words that a comment keeps when a name is taken out


def updated(points: Sequence[KeyPoint], passages: Sequence[Passage]) -> tuple[list[KeyPoint], dict[int, str]]:
    """The points with the newest votes and moderation, and a free id for each passage that they lack, by its position.

    Raises `InputError` if a comment of theirs is not among the passages.
    """
    positions = _positions(points, passages)
    fresh = arranged(entry for point in points for entry in _refreshed(point, positions, passages))
    old, ids = set(positions.values()), {}
    for position, passage in enumerate(passages):
        if position not in old:
            name = str(passage.id)
            while name in positions:
                name += "+"
            ids[position], positions[name] = name, position
    return fresh, ids


def _words(text: str) -> tuple[str, ...]:
    """What is left of it in any encoding."""
    return tuple(re.findall(r"[a-z0-9]+", text.lower()))


def _positions(points: Sequence[KeyPoint], passages: Sequence[Passage]) -> dict[str, int]:
    """By id. A spreadsheet drops leading zeros, and ids that are row numbers shift, so the words count first."""
    by_words = defaultdict(list)
    for position, passage in enumerate(passages):
        by_words[_words(passage.text)].append(position)
    by_id = {str(passage.id).lstrip("0"): position for position, passage in enumerate(passages)}
    found: dict[str, int] = {}
    free = set(range(len(passages)))
    for comment in sorted(comments_in(points), key=lambda comment: _words(comment.text) not in by_words):
        words, named = _words(comment.text), by_id.get(comment.id.lstrip("0"), -1)
        is_alike = named in free and SequenceMatcher(None, words, _words(passages[named].text)).ratio() >= _ALIKE
        same = [position for position in by_words.get(words, ()) if position in free]
        if not (is_alike or same):
            raise InputError(f"the table has edits, and its comment '{comment.id:.40}' is not in the input")
        found[comment.id] = named if named in same or not same else same[0]
        free.remove(found[comment.id])
    for point in points:
        if any(_words(topic_of(passages[found[name]])) != _words(point.topic) for name in point.ids):
            raise InputError(f"the table has edits, and is on another topic: {point.topic:.80}")
    return found


def _refreshed(point: KeyPoint, positions: dict[str, int], passages: Sequence[Passage]) -> Iterator[KeyPoint]:
    for comment in point.comments:
        given = passages[positions[comment.id]].labels
        now = comment._replace(labels={**comment.labels, **{k: v for k, v in given.items() if k.lower() in _CHANGING}})
        if _is_rejected(now) and not _is_rejected(comment):
            if point.text in (None, *comment.points[:1]):  # once, and not for each of its points
                yield KeyPoint(
                    point.topic, point.stance and "unclear", None, (now._replace(points=()),), None, REJECTED
                )
        else:
            yield replace(point, comments=(now,))


def _is_rejected(comment: Comment) -> bool:
    return why_set_aside(comment) == REJECTED
