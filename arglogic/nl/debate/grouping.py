"""Group the texts on one side of a debate by the point that they make."""

import numpy as np
from scipy.linalg import eigh
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from arglogic.kernel.matrices import Indices
from arglogic.nl.debate.topics import TopicSpace, unit
from arglogic.nl.models import Vectors
from arglogic.nl.text import terms

NONE = -1
"""The group of a text that fits none."""

_WORDS_WEIGHT = (20, 80), (0.4, 0.8)  # by the number of texts: a few of them share words mostly by chance
_MOST_TERMS = 1000
_SAMPLE = 2000  # texts from which the groups are found
_NEIGHBOURS = 0.75  # times the root of the number of texts
_SEPARATE = 0.72  # each eigenvalue above this stands for a group
_MOST_GROUPS = 12
_LEAST_FIT = 0.15
_FEW = 10  # texts, at which half that fit is asked for: centring lowers the cosines among a few


def groups(texts: list[str], space: TopicSpace, count: int | None = None) -> Indices:
    """A group for each of the space's texts, by spectral clustering (Ng, Jordan and Weiss 2001)."""
    if len(texts) < 2:
        return np.full(len(texts), NONE)
    vectors = _features(texts, space)
    sample = np.sort(np.random.default_rng(0).permutation(len(texts))[:_SAMPLE])
    found = _spectral(vectors[sample], count)
    members = np.zeros((found.max() + 1, len(texts)), np.float32)
    members[found, sample] = 1
    sums = members @ vectors
    # A text is compared with the rest of its group, or else it would always fit.
    dots = vectors @ sums.T
    lengths = np.sqrt(np.maximum((sums**2).sum(axis=1) - members.T * (2 * dots - 1), 1e-4))
    fits = (dots - members.T) / lengths
    least = _LEAST_FIT * len(texts) / (len(texts) + _FEW)
    return np.where(fits.max(axis=1) >= least, fits.argmax(axis=1), NONE)


def _features(texts: list[str], space: TopicSpace) -> Vectors:
    """Shared words tell apart some points that the encoder runs together."""
    counter = TfidfVectorizer(analyzer=terms, min_df=2, max_features=_MOST_TERMS, sublinear_tf=True, dtype=np.float32)
    try:
        words = counter.fit_transform(map(space.without_topic, texts)).toarray()
    except ValueError:  # no two texts share a word
        return space.vectors
    weight = float(np.interp(len(texts), *_WORDS_WEIGHT))
    return unit(np.hstack([space.vectors, weight * unit(words - words.mean(axis=0))]))


def _spectral(vectors: Vectors, count: int | None) -> Indices:
    size = len(vectors)
    cosines = (vectors @ vectors.T).astype(float)
    np.fill_diagonal(cosines, 0)
    least = np.sort(cosines, axis=1)[:, -max(1, round(_NEIGHBOURS * size**0.5)), None]
    edges = np.where(cosines >= least, np.maximum(cosines, 0), 0)
    edges = (edges + edges.T) / 2
    scale = 1 / np.sqrt(edges.sum(axis=1) + 1e-9)
    values, directions = eigh(scale[:, None] * edges * scale, driver="evd")
    count = min(count, size // 2) if count else int(np.clip((values > _SEPARATE).sum(), 1, _MOST_GROUPS))
    labels: Indices = KMeans(count, n_init=10, random_state=0).fit_predict(unit(directions[:, -count:]))
    return labels
