"""Whether a comment makes a point. Embeddings propose a pair, and the judge confirms it."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit, logit

from arglogic.nl.debate.topic_claims import as_clause, has_two_sides
from arglogic.nl.debate.topics import TopicSpace
from arglogic.nl.models import Judge, Judgement, Pair, nearest
from arglogic.nl.text import paragraphs

Support = dict[str, dict[str, float]]
"""For each claim, the texts that make it, with their fits."""

LEAST_FIT = 0.4
"""From this fit, a comment counts under a point."""

# A logistic regression's weights, fitted to people's matches with the default models.
_COSINE, _ENTAILMENT, _INTERCEPT = 7.1, 0.44, -1.4
_LEAST_ENTAILMENT, _LEAST_SECOND = 0.01, 0.1  # for the first judge, and for the second
_BEYOND_DOUBT = 0.98  # a fit that gets no second opinion
_JUDGED = 3  # of the points nearest to a comment
_LEAST_COSINE = 0.1
_GAP = 0.25  # a point that is this much further than the nearest is not judged


def fit_from(cosine: float | np.ndarray, log_odds: float | np.ndarray) -> np.ndarray:
    """The probability that people would match the two, given the judge's log odds of entailment."""
    return np.asarray(expit(_COSINE * cosine + _ENTAILMENT * log_odds + _INTERCEPT))


def fits(
    pairs: Sequence[Pair], cosines: Sequence[float], topic: str, judge: Judge, least: float = _LEAST_ENTAILMENT
) -> list[float]:
    """For each comment and claim. It is 0 if the comment contradicts the claim, however close the two are."""
    parts = [paragraphs(text) for text, _ in pairs]
    asked = [as_reply(topic, part, claim) for each, (_, claim) in zip(parts, pairs, strict=True) for part in each]
    verdicts = iter(judge.judge(asked))
    return [_fit(cosine, [next(verdicts) for _ in each], least) for each, cosine in zip(parts, cosines, strict=True)]


def as_reply(topic: str, text: str, claim: str) -> Pair:
    """So framed, the judge knows what "it" is, and asks what the author holds and not what is true."""
    opening = f'Asked about "{topic}", she said' if has_two_sides(topic) else "She said"
    return f'{opening}: "{text}"', f"She thinks that {as_clause(claim)}."


def _fit(cosine: float, verdicts: Sequence[Judgement], least: float) -> float:
    entailment = max(verdict.probability for verdict in verdicts)
    is_contradicted = any(verdict.contradiction > max(entailment, 0.5) for verdict in verdicts)
    is_refused = all(verdict.reason and not verdict.entails for verdict in verdicts)  # as an LLM says no
    if is_contradicted or is_refused or entailment < least:
        return 0.0
    return float(fit_from(cosine, logit(min(entailment, 0.999))))


def matched(
    texts: Sequence[str],
    claims: Sequence[str],
    space: TopicSpace,
    judge: Judge,
    judged: Mapping[Pair, float] | None = None,
) -> Support:
    """Judge each of the space's texts against the claims that are nearest to it. `judged` has fits that are known."""
    found = dict(judged or {})
    if texts and claims:
        near = zip(texts, nearest(space.vectors, space.place(claims), _JUDGED), strict=True)
        cosines = {
            (text, claims[n]): c for text, row in near for n, c in row if c >= max(_LEAST_COSINE, row[0][1] - _GAP)
        }
        pairs = [pair for pair in cosines if pair not in found]
        found |= zip(pairs, fits(pairs, [cosines[pair] for pair in pairs], space.topic, judge), strict=True)
    support: Support = {claim: {} for claim in claims}
    for (text, claim), fit in found.items():
        if fit >= LEAST_FIT and claim in support:
            support[claim][text] = fit
    return support


def cosines_of(pairs: Sequence[Pair], space: TopicSpace) -> list[float]:
    return list((space.place([text for text, _ in pairs]) * space.place([claim for _, claim in pairs])).sum(axis=1))


def confirmed(support: Support, space: TopicSpace, second: Judge) -> Support:
    """Less the texts in which a slower judge does not find the claim. A fit becomes the mean of the two."""
    pairs = [(text, claim) for claim, texts in support.items() for text, fit in texts.items() if fit < _BEYOND_DOUBT]
    again = dict(zip(pairs, fits(pairs, cosines_of(pairs, space), space.topic, second, _LEAST_SECOND), strict=True))
    return {
        claim: {text: (fit + other) / 2 for text, fit in texts.items() if (other := again.get((text, claim), fit))}
        for claim, texts in support.items()
    }
