"""From the comments on a question to the points that they make."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from arglogic.errors import ArglogicError, CorpusInputError, InputError, as_count
from arglogic.kernel.similarity import as_items
from arglogic.nl.debate.declarations import given_side, is_given_as_neutral, reasons_in
from arglogic.nl.debate.families import Models
from arglogic.nl.debate.findings import MANY_UNCLEAR, Comment, KeyPoint, arranged
from arglogic.nl.debate.headlines import found_points
from arglogic.nl.debate.matching import confirmed, matched
from arglogic.nl.debate.nli_measure import NLIMeasure, as_passages, models_of
from arglogic.nl.debate.point_sides import may_make, point_sides
from arglogic.nl.debate.screening import OFF_SUBJECT, off_subject, originals, why_set_aside, with_copies
from arglogic.nl.debate.sides import Stance
from arglogic.nl.debate.themes import themes
from arglogic.nl.debate.topic_claims import check_topic, has_two_sides, takes_a_side, topic_of
from arglogic.nl.debate.topics import TopicSpace, by_topic
from arglogic.nl.text import Passage

if TYPE_CHECKING:
    from arglogic.nl.models import LLM
    from arglogic.nl.readers import LLMReader

logger = logging.getLogger("arglogic")

Listed = Sequence[KeyPoint] | None
"""A user's own points, if any. Each has its side if that is given."""

_CAMPAIGN = 2  # copies of one text weigh as much as this many comments, when points are chosen


def key_points(
    passages: Iterable[Passage | str],
    topic: str | None = None,
    *,
    top: int | None = None,
    points: Iterable[KeyPoint | Passage | str] | None = None,
    use_stance: bool = False,
    reader: "LLMReader | str" = "rules",
    measure: NLIMeasure | None = None,
) -> list[KeyPoint]:
    """Find the claims that many comments support, and the comments that support each. See docs/points.md.

    Args:
        passages: The comments, or a DataFrame of them. One with no id gets its position, from 1.
        topic: A proposal or a question, for comments that name no topic.
        top: The most points to give for a side, or for an open question. By default the comments decide that.
        points: Your own points to match the comments to. One with no `stance` label has its side inferred.
            To the points of an earlier result, a language model may add new ones.
        use_stance: Whether to believe a comment's `stance` label, where it has one.
        reader: With `"llm"` or an `LLMReader`, a language model writes the points and matches the comments.
        measure: Whose judges and encoder to use otherwise. An `LLMJudge` counts as a reader with its model.

    Returns:
        For each topic its points, by side or by theme, with the commonest first. The comments that make no point come
        after those of their side, and last come those that are set aside. A comment may be under several points.

    Raises:
        InputError: If a comment has no topic, or an option cannot be used.
        BackendError: If a model cannot be loaded or reached.

    Example:
        >>> small = NLIMeasure(judge=LocalJudge("cross-encoder/nli-deberta-v3-xsmall"))
        >>> comments = ["The roads are full of potholes.", "Potholes ruin our roads.", "N/A"]
        >>> found = key_points(comments, "What should the council fix?", measure=small)
        >>> [(sorted(point.ids), point.set_aside) for point in found]
        [(['1', '2'], None), (['3'], 'junk')]
    """
    if top is not None and points is not None:
        raise InputError("your own points fix their number, so give either them or a number")
    top, measure = top if top is None else as_count(top, "top"), measure or NLIMeasure()
    texts = _on_topics(as_passages(as_items(passages), topic or measure.topic))
    _check_topics(texts, topic)
    topics, listed = by_topic(texts), None if points is None else as_items(points)
    own = dict.fromkeys(topics) if listed is None else _own_points(listed, list(topics))
    comments = _with_given_sides(texts, use_stance)
    found: list[KeyPoint] = []
    if llm := _llm_for(reader, measure):
        from arglogic.nl.debate.opinions.opinion_points import points_by_model

        may_add = any(isinstance(point, KeyPoint) for point in listed or ())
        for name, members in topics.items():
            found += points_by_model(llm, name, [comments[m] for m in members], own[name], may_add, top)
        return arranged(found)
    models = models_of(measure)
    comments = _with_inferred_sides(comments, texts, models)
    for name, members in topics.items():
        found += _of_topic(name, [comments[m] for m in members], top, own[name], models)
    return arranged(found)


def _llm_for(reader: "LLMReader | str", measure: NLIMeasure) -> "LLM | None":
    if reader != "rules":
        from arglogic.nl.readers import llm_of

        return llm_of(reader)
    return getattr(measure.judge, "llm", None)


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
        check_topic(topic)
    if given and (others := [c.topic for c in comments if topic_of(c) != " ".join(given.split())]):
        advice = "which is used in place of the one given. If the column only holds categories, rename it"
        logger.warning('%d comments have their own topic, such as "%.60s", %s', len(others), others[0], advice)


def _own_points(points: Sequence[KeyPoint | Passage | str], topics: Sequence[str]) -> dict[str, Listed]:
    """By topic. A point with no topic is offered for each."""
    offered = [point for point in points if isinstance(point, KeyPoint) and point.text and point.topic in topics]
    try:
        for point in as_passages([point for point in points if not isinstance(point, KeyPoint)], None):
            for name in (name for name in topics if topic_of(point) in ("", name)):
                offered.append(KeyPoint(name, _given_stance(replace(point, topic=name)), str(point)))
    except InputError as error:
        raise error.at("the list of points") from None
    if not (offered or any(isinstance(point, KeyPoint) for point in points)):
        raise InputError("none of the points is on the comments' topic" if points else "the list of points is empty")
    return {name: list({point.text: point for point in offered if point.topic == name}.values()) for name in topics}


def _given_stance(passage: Passage) -> Stance | None:
    if is_given_as_neutral(passage):
        return "unclear"
    is_pro = given_side(passage)
    return None if is_pro is None else "pro" if is_pro else "con"


def _with_given_sides(passages: Sequence[Passage], use_stance: bool) -> list[Comment]:
    comments = [Comment(passage.id or "", passage.text, None, labels=passage.labels) for passage in passages]
    sided = [position for position, passage in enumerate(passages) if has_two_sides(topic_of(passage))]
    if use_stance and passages and not any("stance" in passage.labels for passage in passages):
        raise InputError("there is no stance column", "Name it, as in --column stance=Vote.")
    failures: dict[int, ArglogicError] = {}
    for position in sided if use_stance else ():
        try:
            comments[position] = comments[position]._replace(stance=_given_stance(passages[position]))
        except InputError as error:
            failures[position] = error
    if failures:
        raise CorpusInputError(f"{len(failures):,} of {len(passages):,} stances cannot be used", failures)
    return comments


def _with_inferred_sides(given: Sequence[Comment], passages: Sequence[Passage], models: Models) -> list[Comment]:
    comments = list(given)
    unknown = [n for n, passage in enumerate(passages) if has_two_sides(topic_of(passage)) and not comments[n].stance]
    inferred = models.side_judge.sides([passages[position] for position in unknown], models.encoder)
    for position, side in zip(unknown, inferred, strict=True):
        comments[position] = comments[position]._replace(stance=side.stance, confidence=round(side.confidence, 3))
    return comments


def _of_topic(
    topic: str, comments: Sequence[Comment], top: int | None, listed: Listed, models: Models
) -> Iterator[KeyPoint]:
    aside = {comment.id: why for comment in comments if (why := why_set_aside(comment))}
    arguing = [comment for comment in comments if comment.id not in aside and reasons_in(comment.text)]
    texts = list(dict.fromkeys(comment.text for comment in arguing))
    arguing = with_copies(arguing, originals(texts, models.encoder) if texts else {})
    space = TopicSpace(topic, texts, models.encoder)
    points = _with_memberships(_points(arguing, space, top, listed, models))
    placed = {name for point in points for name in point.ids}
    strays = off_subject(texts, topic, models.encoder) if texts else set()
    is_given = {comment.id: comment.stance and comment.confidence is None for comment in arguing}
    aside |= {c.id: OFF_SUBJECT for c in arguing if c.text in strays and not (c.id in placed or is_given[c.id])}
    theme_of = themes([comment for comment in arguing if comment.id not in aside], space)
    for point in points:
        named = Counter(theme_of[comment.text] for comment in point.comments)
        yield point if point.stance else replace(point, theme=max(named, key=named.__getitem__, default="Other"))
    for comment in {comment.id: comment for comment in (*comments, *arguing) if comment.id not in placed}.values():
        if why := aside.get(comment.id):
            yield KeyPoint(topic, comment.stance and "unclear", None, (comment,), set_aside=why)
        else:
            yield KeyPoint(topic, comment.stance, None, (comment,), theme_of.get(comment.text))
    stances = [comment.stance for comment in comments if comment.id not in aside]
    if (unclear := stances.count("unclear")) > MANY_UNCLEAR * len(stances):
        advice = "so the counts for and against may mislead. Word the topic as the proposal that people answered"
        logger.warning("the side of %d of %d comments is unclear, %s", unclear, len(stances), advice)


def _with_memberships(points: Sequence[KeyPoint]) -> list[KeyPoint]:
    made = defaultdict(list)
    for point in points:
        for name in point.ids:
            made[name].append(point.text or "")
    return [replace(p, comments=tuple(c._replace(points=tuple(made[c.id])) for c in p.comments)) for p in points]


def _points(
    comments: Sequence[Comment], space: TopicSpace, top: int | None, listed: Listed, models: Models
) -> list[KeyPoint]:
    """In the order of choice, so that a comment's first point is its main one."""
    alike = Counter(comment.copy_of or comment.id for comment in comments)
    weights: defaultdict[str, float] = defaultdict(float)
    for comment in comments:
        weights[comment.text] += min(1, _CAMPAIGN / alike[comment.copy_of or comment.id])
    topic = space.topic
    if listed is None:
        support = found_points(weights, space, models.judge, is_all=top is not None)
    else:
        support = matched(list(weights), [point.text or "" for point in listed], space, models.judge)
    if second := models.side_judge.second:
        support = confirmed(support, space, second)
    members = {
        text: [comment._replace(fit=round(fits[comment.text], 3)) for comment in comments if comment.text in fits]
        for text, fits in support.items()
    }
    sides: dict[str, Stance | None] = dict.fromkeys(members)
    if has_two_sides(topic):
        given = {point.text or "": point.stance for point in listed or () if point.stance}
        sides |= given | point_sides(
            {t: each for t, each in members.items() if t not in given}, topic, models.side_judge
        )
    points = [KeyPoint(topic, side, t, tuple(c for c in members[t] if may_make(c, side))) for t, side in sides.items()]
    return _first_of_each_side([point for point in points if point.count > 1], top) if listed is None else points


def _first_of_each_side(points: Sequence[KeyPoint], top: int | None) -> list[KeyPoint]:
    return [p for n, p in enumerate(points) if top is None or sum(q.stance == p.stance for q in points[:n]) < top]
