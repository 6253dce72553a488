"""A corpus under `graded`: each text is a weighted set, and two overlap by Σ min / Σ max.

For its premises, a text has a weight on the nearest texts of its topic, by embedding. For its conclusion, it has a
weight on each side of its topic, by entailment, or else on the clauses that its own conclusion entails.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from arglogic.kernel.matrices import Factored, Matrix
from arglogic.kernel.measure import Match, Overlap
from arglogic.kernel.weighted import Weights, factor_weights, weighted_jaccard
from arglogic.nl.debate.conjuncts import split_all
from arglogic.nl.debate.decomposition import stated
from arglogic.nl.debate.estimators import Clauses, Closure
from arglogic.nl.debate.families import CONCLUSION_PAIRS, Family, Models, or_own_class
from arglogic.nl.debate.sides import Side, smoothed
from arglogic.nl.debate.topic_claims import is_subject, positions, takes_a_side, topic_of
from arglogic.nl.debate.topics import TopicSpace
from arglogic.nl.models import nearest
from arglogic.nl.text import Passage

_WHOLE = 100  # weights are in hundredths
_FLOOR = 10  # is taken from each cosine
_MOST_WEIGHTS = 40
_OWN = 150  # a text's weight on itself
_UNSAID = 300  # of its conclusion, where its topic is a subject and no claim
_UNSEEN = -1  # stands for a text that is not in the corpus
_EXAMPLES = 3


class _Text(NamedTuple):
    topic: str
    grounds: str
    """The whole text if it takes a side, and else its premises."""
    clauses: Clauses
    conclusion: Clauses
    """Empty if it takes a side."""
    margin: float | None


class _Near(NamedTuple):
    weight: int
    clause: int
    """The one that gives the weight."""


class _Placed(NamedTuple):
    near: dict[int, _Near]
    side: Side | None


class GradedCorpus:
    def __init__(self, models: Models, passages: Sequence[Passage]) -> None:
        self._models = models
        self._adopt(self._read(passages))
        self._stated = Family.fitted(Closure, [text.conclusion for text in self._texts], models, CONCLUSION_PAIRS)
        self._placed = self._place(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def state(self) -> dict[str, Any]:
        placed = [[[[n, *near] for n, near in p.near.items()], p.side and p.side.pro] for p in self._placed]
        return {"texts": self._texts, "placed": placed, "stated": self._stated.estimator.state()}

    def restore(self, state: dict[str, Any]) -> None:
        self._adopt([_Text(a, b, tuple(c), tuple(d), margin) for a, b, c, d, margin in state["texts"]])
        self._stated = replace(self._stated, estimator=Closure(**state["stated"]))
        self._placed = [
            _Placed({n: _Near(*rest) for n, *rest in near}, None if pro is None else Side(pro))
            for near, pro in state["placed"]
        ]

    def terms(self, others: Sequence[Passage] | None = None) -> tuple[Matrix, Matrix]:
        rows = columns = self._weights(self._texts, self._placed)
        if others is not None:
            texts = self._read(others)
            rows = self._weights(texts, self._place(texts))
        return weighted_jaccard(rows[0], columns[0]), weighted_jaccard(rows[1], columns[1])

    def factors(self) -> tuple[Factored, Factored]:
        premises, conclusions = self._weights(self._texts, self._placed)
        return factor_weights(premises), factor_weights(conclusions)

    def compare(self, left: int, right: int) -> tuple[Overlap, Overlap]:
        return self._premise_overlap(left, right), self._conclusion_overlap(left, right)

    def _adopt(self, texts: list[_Text]) -> None:
        self._texts = texts
        self._numbers: defaultdict[str, dict[str, int]] = defaultdict(dict)  # by topic, where each text first stands
        for position, text in enumerate(texts):
            self._numbers[text.topic].setdefault(text.grounds, position)

    def _read(self, passages: Sequence[Passage]) -> list[_Text]:
        margins = iter(self._models.side_judge.margins(list(filter(takes_a_side, passages))))
        texts = []
        for passage, parts in zip(passages, stated(self._models.decomposer, passages), strict=True):
            if takes_a_side(passage):
                clauses = split_all([*parts.premises, *(c for c in parts.conclusion if c not in parts.inferred)])
                texts.append(_Text(topic_of(passage), str(passage), clauses or (str(passage),), (), next(margins)))
            else:
                clauses = split_all(parts.premises) or (str(passage),)
                conclusion = or_own_class(parts.conclusion, passage)
                texts.append(_Text(topic_of(passage), " ".join(clauses), clauses, conclusion, None))
        return texts

    def _place(self, texts: Sequence[_Text]) -> list[_Placed]:
        placed: dict[_Text, _Placed] = {}
        topics = defaultdict(list)
        for text in dict.fromkeys(texts):
            topics[text.topic].append(text)
        for topic, members in topics.items():
            # A topic that the corpus lacks has no texts to be near to.
            numbers = self._numbers.get(topic, {})
            space = TopicSpace(topic, list(numbers), self._models.encoder)
            known = {text: margin for text, n in numbers.items() if (margin := self._texts[n].margin) is not None}
            own = {text.grounds: text.margin for text in members if text.margin is not None}
            sides = smoothed(own, known, space)
            clauses = space.place([clause for text in members for clause in text.clauses])
            found, anchors = nearest(clauses, space.vectors, _MOST_WEIGHTS), list(numbers.values())
            for text in members:
                rows = [[(anchors[row], cosine) for row, cosine in each] for each in islice(found, len(text.clauses))]
                side = None if text.margin is None else sides[text.grounds]
                placed[text] = _Placed(_strongest(rows, numbers.get(text.grounds, _UNSEEN)), side)
        return [placed[text] for text in texts]

    def _weights(self, texts: Sequence[_Text], placed: Sequence[_Placed]) -> tuple[list[Weights], list[Weights]]:
        rows = [text.conclusion for text in texts]
        entailed = self._stated.estimator.sets(rows, self._stated.entailments(rows))
        premises: list[Weights] = [{number: near.weight for number, near in p.near.items()} for p in placed]
        return premises, [_concluded(*each) for each in zip(texts, placed, entailed, strict=True)]

    def _premise_overlap(self, left: int, right: int) -> Overlap:
        ours, theirs = self._placed[left].near, self._placed[right].near
        shared = Counter({n: min(near.weight, theirs[n].weight) for n, near in ours.items() if n in theirs})
        pair = self._texts[left], self._texts[right]
        a, b = (self._numbers[text.topic][text.grounds] for text in pair)
        matches: Counter[Match] = Counter()
        for number, weight in shared.items():
            # A text's weight on itself comes from no one clause. It is shown with the clause nearest to the other.
            first = ours.get(b, ours[a]) if number == a else ours[number]
            second = theirs.get(a, theirs[b]) if number == b else theirs[number]
            matches[Match((first.clause,), (second.clause,))] += weight
        others = (self._texts[number].grounds for number, _ in shared.most_common())
        return Overlap(
            shared.total(),
            sum(near.weight for side in (ours, theirs) for near in side.values()) - shared.total(),
            pair[0].clauses,
            pair[1].clauses,
            matches=tuple(match for match, _ in matches.most_common()),
            weights=tuple(weight for _, weight in matches.most_common()),
            examples=tuple(islice((o for o in others if all(o != text.grounds for text in pair)), _EXAMPLES)),
        )

    def _conclusion_overlap(self, left: int, right: int) -> Overlap:
        texts, placed = zip(*((self._texts[item], self._placed[item]) for item in (left, right)), strict=True)
        if not any(p.side for p in placed):
            return self._stated.overlap(left, right)
        entailed = self._stated.estimator.sets([text.conclusion for text in texts])
        ours, theirs = (Counter(_concluded(*each)) for each in zip(texts, placed, entailed, strict=True))
        said = self._stated.overlap(left, right)
        first, second = (
            p.side.claims(text.topic) if p.side else clauses
            for text, p, clauses in zip(texts, placed, (said.left, said.right), strict=True)
        )
        return Overlap(
            (ours & theirs).total(),
            (ours | theirs).total(),
            first,
            second,
            matches=tuple(Match((n,), (second.index(c),)) for n, c in enumerate(first) if c in second),
            inferred=tuple((0,) if p.side and shown else () for p, shown in zip(placed, (first, second), strict=True)),
            sides=tuple(p.side and p.side.pro for p in placed),
        )


def _strongest(rows: Sequence[Sequence[tuple[int, float]]], own: int) -> dict[int, _Near]:
    """A text's weights, from the nearest texts to each of its clauses."""
    weighed = ((round(cosine * _WHOLE) - _FLOOR, n, c) for c, row in enumerate(rows) for n, cosine in row)
    near: dict[int, _Near] = {}
    for weight, number, clause in sorted(weighed, key=lambda each: (-each[0], *each[1:])):
        if weight > 0 and len(near) < _MOST_WEIGHTS:
            near.setdefault(number, _Near(weight, clause))
    return near | {own: _Near(_OWN, near[own].clause if own in near else 0)}


def _concluded(text: _Text, placed: _Placed, entailed: frozenset[Hashable]) -> Weights:
    if not placed.side:
        return dict.fromkeys(sorted(entailed, key=str), _WHOLE)
    pro = round(placed.side.pro * _WHOLE)
    for_it, against = positions(text.topic)
    # Two texts that both favour a subject, such as "Drones", may still ask for quite different things.
    unsaid: Weights = {(text.topic, text.grounds): _UNSAID} if is_subject(text.topic) else {}
    return {for_it: pro, against: _WHOLE - pro, **unsaid}
