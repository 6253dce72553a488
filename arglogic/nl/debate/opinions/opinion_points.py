"""Opinions as points. A point is a reason that several comments assert."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.logic.language import Formula, negate
from arglogic.nl.debate.findings import Comment, KeyPoint
from arglogic.nl.debate.opinions.arguments import asserted
from arglogic.nl.debate.opinions.comment_encoding import Opinion
from arglogic.nl.debate.opinions.corpus import Opinions, opinions_in, opinions_on
from arglogic.nl.debate.opinions.vocabulary import Reason, Vocabulary
from arglogic.nl.debate.screening import EMPTY, REJECTED, originals_by_words, why_set_aside, with_copies
from arglogic.nl.debate.sides import Stance
from arglogic.nl.debate.topic_claims import has_two_sides
from arglogic.nl.models import LLM

logger = logging.getLogger("arglogic")

NOT_ENCODED = "not read, as the model failed on it"
_LEANING = 3  # a user's point with no side takes that of its comments, if they are so many to one

Members = dict[Reason, list[Comment]]


def points_by_model(
    llm: LLM, topic: str, comments: Sequence[Comment], given: Sequence[KeyPoint] | None, may_add: bool, top: int | None
) -> Iterator[KeyPoint]:
    """The points, and then each comment that is under none. A comment's `stance` is filled only if it was given."""
    has_sides = has_two_sides(topic)
    aside = {comment.id: why for comment in comments if (why := why_set_aside(comment)) in (EMPTY, REJECTED)}
    sent = [comment for comment in comments if comment.id not in aside]
    fixed = _vocabulary_of(topic, given or [])
    opinions = _opinions(llm, fixed if given is not None else topic, [comment.text for comment in sent], may_add)
    members: Members = {reason: [] for reason in opinions.vocabulary.reasons}
    read = []
    for comment in with_copies(sent, originals_by_words([comment.text for comment in sent])):
        opinion = opinions.by_text[comment.text]
        if isinstance(opinion, InputError) or opinion.set_aside:
            aside[comment.id] = getattr(opinion, "set_aside", NOT_ENCODED)
            continue
        read.append((comment._replace(stance=comment.stance or opinion.side) if has_sides else comment, opinion))
        for reason, words in asserted(opinion, opinions.vocabulary).items():
            if {comment.stance, reason.side} != {"pro", "con"}:
                members[reason].append(read[-1][0]._replace(quote=words))
    kept = _worth_a_point(members, opinions.vocabulary, fixed)
    without_stance = {point.text for point in given or () if not point.stance}
    points = [_point(reason, kept, opinions.vocabulary, reason.text in without_stance) for reason in kept]
    if top is not None:
        largest = _largest(points, top)
        kept = {reason: comments for reason, comments in kept.items() if reason.text in largest}
        points = [_point(reason, kept, opinions.vocabulary, lacks_side=False) for reason in kept]
    made = _made(read, kept, opinions.vocabulary)
    for point in points:
        yield replace(point, comments=tuple(c._replace(points=made[c.id]) for c in point.comments))
    yield from (KeyPoint(topic, comment.stance, None, (comment,)) for comment, _ in read if not made[comment.id])
    side: Stance | None = "unclear" if has_sides else None
    for comment in comments:
        if why := aside.get(comment.id):
            yield KeyPoint(topic, side, None, (comment._replace(stance=comment.stance or side),), set_aside=why)


def _vocabulary_of(topic: str, points: Sequence[KeyPoint]) -> Vocabulary:
    """A person's points, in their very words."""
    literals: dict[str | None, Formula] = {}
    for point in points:
        denial = negate(literals[point.denies]) if point.denies in literals else None
        is_free = denial is not None and denial not in literals.values()
        literals[point.text] = denial if denial and is_free else Formula.atom(f"point_{len(literals) + 1}")
    reasons = (
        Reason(literals[p.text], p.text or "", p.stance or "unclear", literals.get(p.broader), p.theme or "")
        for p in points
    )
    return Vocabulary(topic, tuple(reasons))


def _opinions(llm: LLM, terms: Vocabulary | str, texts: Sequence[str], may_grow: bool) -> Opinions:
    """Raises `InputError` if the model fails on every text."""
    found = opinions_on(llm, terms, texts) if isinstance(terms, str) else opinions_in(llm, terms, texts, may_grow)
    errors = [error for text in texts if isinstance(error := found.by_text[text], InputError)]
    if errors and len(errors) == len(texts):
        raise errors[0]
    if errors:
        cause = "%d of %d comments are set aside, as %s. Run this again to ask for just their batches"
        logger.warning(cause, len(errors), len(texts), errors[0].cause)
    return found


def _worth_a_point(members: Members, vocabulary: Vocabulary, fixed: Vocabulary) -> Members:
    """A person's own points, and those of two comments or more. A broader one must have more than one below it has."""
    largest_below: defaultdict[Formula | None, int] = defaultdict(lambda: 1)
    for reason in vocabulary.reasons:
        largest_below[reason.broader] = max(largest_below[reason.broader], len(members[reason]))
    return {
        reason: comments
        for reason, comments in members.items()
        if reason.literal in fixed.by_literal or len(comments) > largest_below[reason.literal]
    }


def _point(reason: Reason, kept: Members, vocabulary: Vocabulary, lacks_side: bool) -> KeyPoint:
    above = [each for each in vocabulary.with_broader(reason)[1:] if each in kept]
    denial = vocabulary.by_literal.get(negate(reason.literal))
    point = KeyPoint(
        vocabulary.topic,
        None,
        reason.text,
        tuple(kept[reason]),
        broader=above[0].text if above else None,
        denies=denial.text if denial and denial in kept else None,
    )
    if not has_two_sides(vocabulary.topic):
        return replace(point, theme=(above[-1] if above else reason).theme or "Other")
    return replace(point, stance=_side_of(kept[reason]) if lacks_side else reason.side)


def _largest(points: Sequence[KeyPoint], top: int) -> set[str | None]:
    """The texts of so many for each side."""
    by_side = defaultdict(list)
    for point in sorted(points, key=lambda point: -point.count):
        by_side[point.stance].append(point.text)
    return {text for texts in by_side.values() for text in texts[:top]}


def _side_of(comments: Sequence[Comment]) -> Stance:
    counts = Counter(comment.stance for comment in comments)
    if counts["pro"] and counts["pro"] >= _LEANING * counts["con"]:
        return "pro"
    if counts["con"] and counts["con"] >= _LEANING * counts["pro"]:
        return "con"
    return "unclear"


def _made(read: Sequence[tuple[Comment, Opinion]], kept: Members, vocabulary: Vocabulary) -> dict[str, tuple[str, ...]]:
    """By id, the points of each comment, with its main one first."""
    ids = {reason: {comment.id for comment in comments} for reason, comments in kept.items()}
    return {
        comment.id: tuple(reason.text for reason in asserted(opinion, vocabulary) if comment.id in ids.get(reason, ()))
        for comment, opinion in read
    }
