"""From comments on a question to the points that each side makes."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, get_args

from arglogic.errors import ArglogicError, CorpusInputError, InputError, as_count
from arglogic.kernel.similarity import as_items
from arglogic.nl.debate.declarations import given_side, is_given_as_neutral, reasons_in
from arglogic.nl.debate.distinct_points import TYPICAL, distinct_points
from arglogic.nl.debate.families import Models
from arglogic.nl.debate.llm_debate import LLMJudge, worded
from arglogic.nl.debate.matching import matched
from arglogic.nl.debate.nli_measure import NLIMeasure, as_passages, models_of
from arglogic.nl.debate.positions import has_two_sides, takes_a_side
from arglogic.nl.debate.sides import Side, Stance, side_from
from arglogic.nl.debate.topics import TopicSpace, by_topic, topic_of
from arglogic.nl.text import Passage

logger = logging.getLogger("arglogic")

MANY_UNCLEAR = 1 / 3
"""Above this share of unclear comments, the counts of the sides come with a warning."""


class Comment(NamedTuple):
    id: str
    text: str
    confidence: float | None
    """The probability of its likelier side, or None if the side was given."""
    fit: float | None = None
    """How close it is to its point. More is closer."""


@dataclass(frozen=True)
class KeyPoint:
    """A point that comments make on one side of a topic.

    Attributes:
        topic: What is debated.
        stance: `"pro"`, `"con"` or `"unclear"`.
        text: The point, or None for the comments on that side that fit no point.
        comments: Each with its `id`, its `text`, the `confidence` in its side and its `fit`. The closest come first.

    Example:
        >>> KeyPoint("We should ban cars", "pro", "Cars are loud.").as_dict()["count"]
        0
    """

    topic: str
    stance: Stance
    text: str | None
    comments: tuple[Comment, ...] = field(default=(), repr=False)

    @property
    def count(self) -> int:
        return len(self.comments)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(comment.id for comment in self.comments)

    def as_dict(self) -> dict[str, Any]:
        """One row of a table."""
        return {"topic": self.topic, "stance": self.stance, "text": self.text, "count": self.count, "ids": [*self.ids]}


def key_points(
    passages: Iterable[Passage | str],
    topic: str | None = None,
    *,
    top: int | None = None,
    points: Iterable[Passage | str] | None = None,
    use_stance: bool = False,
    measure: NLIMeasure | None = None,
) -> list[KeyPoint]:
    """Sort comments into sides, and those of a side into the points that they make. See docs/points.md.

    Args:
        passages: The comments, or a DataFrame of them. One with no id gets its position, from 1.
        topic: What is debated, for comments that name no topic.
        top: How many points to look for on each side. By default the comments decide that.
        points: Your own points to match the comments to. One with no `stance` label has its side inferred.
        use_stance: Whether to believe a comment's `stance` label, where it has one.
        measure: Whose judges and encoder to use. With an `LLMJudge`, its model also words the points.

    Returns:
        For each topic the points for it, those against it, and the unclear comments. On a side, the commonest point is
        first, and the comments that fit none are last. Every comment is in exactly one.

    Raises:
        InputError: If a comment has no topic, or an option cannot be used.
        BackendError: If a model cannot be loaded or reached.

    Example:
        >>> small = NLIMeasure(judge=LocalJudge("cross-encoder/nli-deberta-v3-xsmall"))
        >>> found = key_points(load("examples/opinions.csv"), use_stance=True, measure=small)
        >>> [(point.stance, sorted(point.ids)) for point in found if "smog" in point.ids]
        [('pro', ['air', 'smog'])]
    """
    if top is not None and points is not None:
        raise InputError("your own points fix their number, so give either them or a number")
    top, measure = top if top is None else as_count(top, "top"), measure or NLIMeasure()
    models, comments = models_of(measure), _on_topics(as_passages(as_items(passages), topic or measure.topic))
    _check_topics(comments, topic)
    own = None if points is None else _own_points(as_passages(as_items(points), None), comments, models)
    sides = _sides(comments, use_stance, models)
    found: list[KeyPoint] = []
    for name, members in by_topic(comments).items():
        if (unclear := sum(_stance(sides[m]) == "unclear" for m in members)) > MANY_UNCLEAR * len(members):
            advice = "so the counts for and against may mislead. Word the topic as the proposal that people answered"
            logger.warning("the side of %d of %d comments is unclear, %s", unclear, len(members), advice)
        for stance in get_args(Stance):
            side = [_comment(comments[m], sides[m]) for m in members if _stance(sides[m]) == stance]
            made: list[KeyPoint] = []
            if stance != "unclear":
                blank = KeyPoint(name, stance, None)
                listed = None if own is None else own[name, stance]
                made += sorted(_points(blank, side, top, listed, models), key=lambda point: -point.count)
            placed = {comment.id for point in made for comment in point.comments}
            rest = tuple(comment for comment in side if comment.id not in placed)
            found += [*made, KeyPoint(name, stance, None, rest)] if rest else made
    return found


def _on_topics(passages: Sequence[Passage]) -> list[Passage]:
    """With ids. Premises for a claim are a comment on that claim."""
    comments, ids = [], set()
    failures: dict[int, ArglogicError] = {}
    for position, passage in enumerate(passages):
        said = " ".join(filter(None, (passage.text, *passage.premises))) if not passage.topic else str(passage)
        name = str(position + 1 if passage.id is None else passage.id)
        comments.append(Passage(said or str(passage), passage.topic or passage.claim, id=name, labels=passage.labels))
        if not takes_a_side(comments[-1]):
            failures[position] = InputError("the comment has no topic", 'Give one, as in --topic "We should ban cars".')
        elif name in ids:
            failures[position] = InputError("duplicate id", f"'{name}' is also the id of an earlier comment.")
        ids.add(name)
    if failures and len(failures) == len(passages):
        raise InputError("the comments have no topic", failures[0].detail)
    if failures:
        raise CorpusInputError(f"{len(failures):,} of {len(passages):,} comments cannot be used", failures)
    return comments


def _check_topics(comments: Sequence[Passage], given: str | None) -> None:
    for topic in by_topic(comments):
        if not has_two_sides(topic):
            advice = 'Give the proposal itself, as in "We should build the bypass".'
            raise InputError(f"the topic '{topic[:80]}' has no clear for and against", advice)
    if given and (others := [c.topic for c in comments if topic_of(c) != " ".join(given.split())]):
        advice = "which is used in place of the one given. If the column only holds categories, rename it"
        logger.warning('%d comments have their own topic, such as "%.60s", %s', len(others), others[0], advice)


def _sides(passages: Sequence[Passage], use_stance: bool, models: Models) -> list[Side | bool]:
    """True or False where the side is given."""
    given: dict[int, Side | bool] = {}
    failures: dict[int, ArglogicError] = {}
    for position, passage in enumerate(passages if use_stance else ()):
        try:
            if is_given_as_neutral(passage):
                given[position] = Side(0.5)
            elif (is_pro := given_side(passage)) is not None:
                given[position] = is_pro
        except InputError as error:
            failures[position] = error
    if failures:
        raise CorpusInputError(f"{len(failures):,} of {len(passages):,} stances cannot be used", failures)
    if use_stance and passages and not any("stance" in passage.labels for passage in passages):
        raise InputError("there is no stance column", "Name it, as in --column stance=Vote.")
    inferred = iter(models.side_judge.sides([p for n, p in enumerate(passages) if n not in given], models.encoder))
    return [given[position] if position in given else next(inferred) for position in range(len(passages))]


def _stance(side: Side | bool) -> Stance:
    return side.stance if isinstance(side, Side) else "pro" if side else "con"


def _comment(passage: Passage, side: Side | bool) -> Comment:
    return Comment(passage.id or "", passage.text, round(side.confidence, 3) if isinstance(side, Side) else None)


def _own_points(
    points: Sequence[Passage], comments: Sequence[Passage], models: Models
) -> defaultdict[tuple[str, Stance], list[str]]:
    """By topic and side. A point with no topic is offered for each, and one of no clear side for both."""
    topics = by_topic(comments)
    offered = [replace(point, topic=name) for point in points for name in topics if topic_of(point) in ("", name)]
    if not offered:
        raise InputError("none of the points is on the comments' topic" if points else "the list of points is empty")
    try:
        given = list(map(given_side, offered))
    except InputError as error:
        raise error.at("the list of points") from None
    margins = iter(models.side_judge.margins([p for p, side in zip(offered, given, strict=True) if side is None]))
    listed = defaultdict(list)
    for point, side in zip(offered, given, strict=True):
        stance = _stance(side_from(next(margins)) if side is None else side)
        for each in get_args(Stance)[:2] if stance == "unclear" else [stance]:
            listed[topic_of(point), each].append(str(point))
    return listed


def _points(
    blank: KeyPoint, comments: Sequence[Comment], top: int | None, listed: list[str] | None, models: Models
) -> Iterator[KeyPoint]:
    copies = Counter(comment.text for comment in comments if reasons_in(comment.text))
    space = TopicSpace(blank.topic, list(copies), models.encoder)
    if listed is None:
        made = distinct_points(copies, space, models.judge, top)
    else:
        made = matched(list(copies), list(dict.fromkeys(listed)), space, models.judge)
    for text, fits in made:
        if listed is None and isinstance(models.judge, LLMJudge):
            text = worded(models.judge.llm, blank.topic, list(fits)[:TYPICAL]) or text
        members = (comment._replace(fit=round(fits[comment.text], 3)) for comment in comments if comment.text in fits)
        yield replace(blank, text=text, comments=tuple(sorted(members, key=lambda comment: -(comment.fit or 0))))
