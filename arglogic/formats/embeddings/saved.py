"""A fitted embedding on disk: NumPy's .npz, with a JSON document inside and no pickle."""

import json
import os
from dataclasses import asdict, replace
from fractions import Fraction
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from sklearn.utils.validation import check_is_fitted

from arglogic.errors import ArglogicError, InputError
from arglogic.formats.files.output import replacing
from arglogic.kernel.conclusions import ExactMeasure, PrimeMeasure
from arglogic.kernel.embedding import LogicalEmbedding
from arglogic.kernel.formal import FormalCorpus
from arglogic.kernel.measure import Corpus, Measure
from arglogic.kernel.pca import Components
from arglogic.logic.syntax import as_argument, stored_argument
from arglogic.nl.debate import labels_for, stored_vocabulary, vocabularies_in

FORMAT, FORMAT_VERSION = "arglogic embedding", 5
"""Version 2 added first-order arguments, 3 `graded` and a measure's topic, 4 arithmetic, and 5 ranges
and the vocabularies of comments."""
_ARRAYS = "eigenvalues", "eigenvectors", "column_means"


def save_embedding(embedding: LogicalEmbedding, path: str | os.PathLike[str]) -> None:
    """Write a fitted embedding to a file, so that it can place new arguments later.

    Args:
        embedding: A fitted `LogicalEmbedding`. The file holds its arguments' formulas or clauses.
        path: Where to write it. A file that is there is replaced only if it is an embedding as it was saved.

    Raises:
        InputError: If it is not fitted, or the file cannot be written.

    Example:
        >>> save_embedding(LogicalEmbedding().fit(["p |- p", "q |- q"]), "model.npz")
    """
    with replacing(path, "embedding") as draft:
        write_embedding(draft, embedding)


def write_embedding(draft: Path, embedding: LogicalEmbedding) -> None:
    check_is_fitted(embedding)
    corpus, sigma, components = embedding._fitted
    document = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "n_components": embedding.n_components and int(embedding.n_components),
        "sigma": str(sigma),
        "negative_share": components.negative_share,
        **_described(corpus),
    }
    arrays: dict[str, Any] = {name: getattr(components, name) for name in _ARRAYS}
    with draft.open("wb") as stream:
        np.savez(stream, document=np.frombuffer(json.dumps(document).encode(), np.uint8), **arrays)


def load_embedding(path: str | os.PathLike[str], measure: Measure | None = None) -> LogicalEmbedding:
    """Read an embedding that `save_embedding` wrote.

    Args:
        path: The file.
        measure: For NLI mode, the measure with its judge. It is needed unless only local models were used.

    Raises:
        InputError: If the file is no saved embedding, or is from a newer arglogic.

    Example:
        >>> save_embedding(LogicalEmbedding().fit(["p |- p", "q |- q"]), "model.npz")
        >>> load_embedding("model.npz").transform(["p |- q"]).shape
        (1, 1)
    """
    try:
        with Path(path).open("rb") as stream, np.load(stream, allow_pickle=False) as archive:
            document = json.loads(archive["document"].tobytes())
            if document["format"] != FORMAT:
                raise ValueError
            if document["version"] > FORMAT_VERSION:
                raise InputError(f"the embedding has format {document['version']}, which needs a newer arglogic")
            values, vectors, means = (archive[name] for name in _ARRAYS)
        measure, corpus, size = _restored(document, measure)
        if vectors.shape != (size, len(values)) or means.shape != (size,):
            raise ValueError
        embedding = LogicalEmbedding(document["n_components"], Fraction(document["sigma"]), measure)
        return embedding._adopt(
            corpus, Fraction(document["sigma"]), Components(values, vectors, means, document["negative_share"])
        )
    except ArglogicError as error:
        raise error.at(str(path)) from None
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", place=str(path)) from None
    except (BadZipFile, EOFError, LookupError, RuntimeError, TypeError, ValueError):
        raise InputError("this is not a saved embedding, or it is cut off or damaged", place=str(path)) from None


def _described(corpus: Corpus) -> dict[str, Any]:
    if isinstance(corpus, FormalCorpus):
        items = list(map(as_argument, corpus.items))
        arguments = [[*map(str, a.premises), str(a.conclusion)] for a in items]
        name = "exact" if isinstance(corpus.measure, ExactMeasure) else "prime"
        return {
            "measure": name,
            "settings": asdict(corpus.measure),
            "arguments": arguments,
            "sorts": [a.sorts for a in items],
            "vocabularies": [vocabulary.as_stored() for vocabulary in vocabularies_in(items).values()],
        }
    from arglogic.nl.debate import NLICorpus

    if not isinstance(corpus, NLICorpus):
        raise InputError("an embedding under a measure of your own cannot be saved")
    return {"measure": "nli", **corpus.state()}


def _restored(document: dict[str, Any], given: Measure | None) -> tuple[Measure, Corpus, int]:
    if document["measure"] != "nli":
        if given is not None:
            raise InputError("this embedding is of exact mode, and brings its own measure")
        formal = {"exact": ExactMeasure, "prime": PrimeMeasure}[document["measure"]](**document["settings"])
        texts = document["arguments"]
        stored = zip(texts, document["sorts"] if document["version"] >= 4 else [None] * len(texts), strict=True)
        arguments = [
            stored_argument(premises, conclusion, sorts, document["version"] >= 5)
            for (*premises, conclusion), sorts in stored
        ]
        if vocabularies := list(map(stored_vocabulary, document.get("vocabularies", ()))):
            arguments = [replace(a, labels=dict(labels_for(a.atoms, vocabularies))) for a in arguments]
        return formal, formal.fit(arguments), len(arguments)
    from arglogic.nl.debate import NLICorpus, NLIMeasure, local_measure

    given = given or (document["models"] and local_measure(**document["models"]))
    if not isinstance(given, NLIMeasure):
        raise InputError("this embedding's judge or decomposer was not local", "Give the same NLI measure again.")
    corpus = NLICorpus.restored(given, document)
    return corpus.measure, corpus, len(corpus.texts)
