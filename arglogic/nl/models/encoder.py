"""Sentence embeddings, which find the few pairs that are worth a judge's time."""

import base64
import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arglogic.nl.models.cache import Cache, digest
from arglogic.nl.models.loading import identity, loading
from arglogic.progress import report

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_CHUNK = 512

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, model: str | None = None, cache: str | os.PathLike[str] | None = None) -> None:
        self.model = model or DEFAULT_ENCODER
        self._cache = Cache(cache)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text. They are cached, at half precision."""
        name = identity(self.model)
        keys = {text: digest("vector", name, text) for text in texts}
        stored = {text: self._cache.get(key) or "" for text, key in keys.items()}
        missing = sorted((text for text, vector in stored.items() if not vector), key=len)
        for start in range(0, len(missing), _CHUNK):
            chunk = missing[start : start + _CHUNK]
            vectors = _load(self.model).encode(chunk, normalize_embeddings=True, show_progress_bar=False)
            for text, vector in zip(chunk, vectors.astype("<f2"), strict=True):
                stored[text] = base64.b64encode(vector.tobytes()).decode()
            self._cache.put({keys[text]: stored[text] for text in chunk})
            report("Encoding", start + len(chunk), len(missing))
        rows = [np.frombuffer(base64.b64decode(stored[text]), "<f2") for text in texts]
        return np.array(rows, dtype=np.float32) if rows else np.zeros((0, 0), np.float32)


def nearest(queries: Vectors, pool: Vectors, count: int) -> Iterator[list[tuple[int, float]]]:
    """For each query, its closest rows of the pool with their cosines, the closest first."""
    count = min(count, len(pool))
    for start in range(0, len(queries), 256):
        block = queries[start : start + 256]
        for cosines in block @ pool.T if count else np.zeros((len(block), 0)):
            best = np.argpartition(-cosines, count - 1)[:count] if count else ()
            yield sorted(((int(row), float(cosines[row])) for row in best), key=lambda pair: (-pair[1], pair[0]))


@lru_cache(maxsize=1)
def _load(model: str) -> Any:
    with loading(model):
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(model, model_kwargs={"use_safetensors": True})
