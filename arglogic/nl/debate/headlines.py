"""Choose the claims that most comments support. Each next one needs comments that the others leave out."""

from collections.abc import Mapping, Sequence

import numpy as np

from arglogic.nl.debate.claims import claims_in
from arglogic.nl.debate.matching import LEAST_FIT, Support, cosines_of, fit_from, fits, matched
from arglogic.nl.debate.topic_claims import has_two_sides, positions
from arglogic.nl.debate.topics import TopicSpace
from arglogic.nl.models import Judge, Pair, nearest
from arglogic.progress import report, watching

_CALLS = 7  # to the judge, for each text
_FEWEST_CALLS = 1000
_NEAREST = 24  # texts that are judged against a claim
_LEAST_COSINE = 0.12
_CLOSE = 0.35  # the cosine from which any text is judged against a claim that was chosen
_AT_ONCE = 4  # claims
_ODDS_PER_WORD = -0.2  # the log odds of entailment that are expected before judging
_SHORT, _PER_WORD = 10, 0.02  # each word past that takes this share from a claim's worth
_LEAST_GAIN = 1.15  # a claim's own comment gives up to 1
_HOPE = 0.6  # a claim is judged if its guessed gain is this share of what it needs
_LEAST_SHARE = 0.15  # of the first claim's gain
_ALIKE, _SAME = 0.4, 0.8  # the cosine from which two points are judged, and the fit from which they are one


def found_points(texts: Mapping[str, float], space: TopicSpace, judge: Judge, is_all: bool) -> Support:
    """The points in order of choice. `texts` has the space's texts with their weights."""
    has_sides = has_two_sides(space.topic)
    claims = list(dict.fromkeys(claim for text in texts for claim in claims_in(text, has_sides)))
    chosen, judged = _cover(texts, claims, space, judge, is_all or not has_sides)
    supporters = {claim: list(fits) for claim, fits in matched((), chosen, space, judge, judged).items()}
    headings = _merged(chosen, space, judge)
    # A comment counts under a heading only if it makes that very claim.
    moved = [(text, heading) for claim, heading in headings.items() if heading != claim for text in supporters[claim]]
    judged |= zip(moved, fits(moved, cosines_of(moved, space), space.topic, judge), strict=True)
    return matched(list(texts), list(dict.fromkeys(headings.values())), space, judge, judged)


def _merged(claims: Sequence[str], space: TopicSpace, judge: Judge) -> dict[str, str]:
    """For each claim, the earliest point that it makes itself."""
    vectors, headings = space.place(claims), dict(zip(claims, claims, strict=True))
    cosines = vectors @ vectors.T
    close = {(claims[b], claims[a]): cosines[a, b] for a, b in np.argwhere(np.triu(cosines >= _ALIKE, 1))}
    for (later, earlier), fit in zip(close, fits(list(close), list(close.values()), space.topic, judge), strict=True):
        if fit >= _SAME and headings[later] == later and headings[earlier] == earlier:
            headings[later] = earlier
    return headings


def _restating(claims: Sequence[str], topic: str, judge: Judge) -> set[str]:
    """Those that follow from being for the topic, or against it. They give no reason."""
    pairs = [(position, claim) for claim in claims for position in positions(topic)] if has_two_sides(topic) else []
    return {claim for (_, claim), verdict in zip(pairs, judge.judge(pairs), strict=True) if verdict.entails}


def _cover(
    texts: Mapping[str, float], claims: Sequence[str], space: TopicSpace, judge: Judge, is_all: bool
) -> tuple[list[str], dict[Pair, float]]:
    """The claims in order of choice, and each fit that was judged.

    This is greedy set cover. A claim's support is guessed from cosines until it leads, and is then judged.
    With `is_all`, it goes on while any claim has two supporters.
    """
    if not claims:
        return [], {}
    said, weights = list(texts), np.array(list(texts.values()))
    found = np.array(list(nearest(space.place(claims), space.vectors, _NEAREST)))
    near, cosines = found[..., 0].astype(int), found[..., 1]
    lengths = np.array([len(claim.split()) for claim in claims])
    chances = np.where(cosines >= _LEAST_COSINE, fit_from(cosines, _ODDS_PER_WORD * lengths[:, None]), 0)
    worth = 1 - _PER_WORD * np.maximum(lengths - _SHORT, 0)
    covered, is_judged = np.zeros(len(said)), np.zeros(len(claims), bool)
    chosen: list[str] = []
    judged: dict[Pair, float] = {}
    budget, least = max(_CALLS * len(said), _FEWEST_CALLS), _LEAST_GAIN

    def ask(pairs: list[Pair], cosines: list[float]) -> list[float]:
        with watching(lambda *_: None):  # these calls are too small for a bar of their own
            judged.update(zip(pairs, fits(pairs, cosines, space.topic, judge), strict=True))
        report("Choosing points", len(judged), None)
        return [judged[pair] if judged[pair] >= LEAST_FIT else 0 for pair in pairs]

    while True:
        gains = (np.where(covered[near] < LEAST_FIT, chances, 0) * weights[near]).sum(axis=1)
        is_open = np.where(is_judged, gains >= least, (gains >= _HOPE * least) & (len(judged) < budget))
        ranked = [n for n in np.argsort(-gains * worth, kind="stable") if is_open[n]]
        if not ranked:
            return chosen, judged
        if is_judged[best := ranked[0]]:
            chosen.append(claims[best])
            covered[near[best]] = np.maximum(covered[near[best]], chances[best])
            # A common point has supporters beyond its nearest texts, who must not go on to choose it again.
            closeness = space.vectors @ space.place([claims[best]])[0]
            further = np.setdiff1d(np.flatnonzero((closeness >= _CLOSE) & (covered < LEAST_FIT)), near[best])
            covered[further] = ask([(said[text], claims[best]) for text in further], list(closeness[further]))
            least = least if is_all else max(least, _LEAST_SHARE * gains[best])
            continue
        batch = _apart([n for n in ranked if not is_judged[n]], near)
        with watching(lambda *_: None):
            empty = _restating([claims[n] for n in batch], space.topic, judge)
        for n in batch:  # a text that has a point adds nothing to a gain, so it is not judged now
            chances[n, (covered[near[n]] >= LEAST_FIT) | (claims[n] in empty)] = 0
        cells = [(n, k) for n in batch for k in np.flatnonzero(chances[n])]
        pairs = [(said[near[n, k]], claims[n]) for n, k in cells]
        for cell, fit in zip(cells, ask(pairs, [cosines[cell] for cell in cells]), strict=True):
            chances[cell] = fit
        is_judged[batch] = True


def _apart(ranked: Sequence[int], near: np.ndarray) -> list[int]:
    """The first few claims whose nearest texts differ, since choosing one of two alike makes the other needless."""
    batch: list[int] = []
    for n in ranked[: 10 * _AT_ONCE]:
        if all(2 * np.isin(near[n, :6], near[other]).sum() <= 6 for other in batch):
            batch.append(n)
    return batch[:_AT_ONCE]
