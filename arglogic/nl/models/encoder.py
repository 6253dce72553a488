"""Sentence embeddings."""

import base64
import logging
import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arglogic.nl.models.cache import Cache, digest
from arglogic.nl.models.defaults import DEFAULT_ENCODER
from arglogic.nl.models.loading import check_weights, identity, loading, model_in_use, pinned
from arglogic.progress import report

logger = logging.getLogger("arglogic")

_SHORT = 100  # characters, which no encoder cuts
_CHUNK = 512

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, model: str | None = None, cache: str | os.PathLike[str] | None = None) -> None:
        self.model = model or DEFAULT_ENCODER
        self._cache = Cache(cache)
        self._warned: set[str] = set()

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text. They are cached, at half precision."""
        name = identity(self.model)
        keys = {text: digest("vector", name, text) for text in texts}
        stored = {text: self._cache.get(key) or "" for text, key in keys.items()}
        missing = sorted((text for text, vector in stored.items() if not vector), key=len)
        for start in range(0, len(missing), _CHUNK):
            chunk = missing[start : start + _CHUNK]
            with model_in_use:
                network = _load(self.model, str(name))
                vectors = network.encode(chunk, normalize_embeddings=True, show_progress_bar=False)
                marks = {digest("cut", name, text): "1" for text in chunk if _is_cut(network, text)}
            for text, vector in zip(chunk, vectors.astype("<f2"), strict=True):
                stored[text] = base64.b64encode(vector.tobytes()).decode()
            self._cache.put({keys[text]: stored[text] for text in chunk} | marks)
            report("Encoding", start + len(chunk), len(missing))
        long = (text for text in keys if len(text) > _SHORT and text not in self._warned)
        if cut := [text for text in long if self._cache.get(digest("cut", name, text))]:
            self._warned.update(cut)
            logger.warning('the encoder reads only the start of %d long texts, such as "%.60s…"', len(cut), cut[0])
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


def _is_cut(network: Any, text: str) -> bool:
    if len(text) <= _SHORT or not hasattr(network[0], "auto_model"):  # word vectors have no limit
        return False
    return bool(len(network.tokenizer(text, verbose=False)["input_ids"]) > network.max_seq_length)


@lru_cache(maxsize=1)
def _load(model: str, version: str) -> Any:
    """`version` keeps a retrained folder from being taken for the one that is loaded."""
    with loading(model):
        from sentence_transformers import SentenceTransformer

        settings = {"use_safetensors": True}
        network = pinned(model, lambda revision: SentenceTransformer(model, revision=revision, model_kwargs=settings))
        if Path(model).is_dir() and (inner := getattr(network[0], "auto_model", None)):
            # SentenceTransformer does not say what it missed. It never uses the pooler.
            _, found = type(inner).from_pretrained(inner.name_or_path, output_loading_info=True, **settings)
            check_weights(model, (name for name in found["missing_keys"] if not name.startswith("pooler.")))
        return network
