"""Arguments as vectors."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from arglogic.errors import CorpusError, InputError, as_count
from arglogic.kernel.formal import FormalCorpus
from arglogic.kernel.matrices import Matrix
from arglogic.kernel.measure import Corpus
from arglogic.kernel.pca import Components, leading_components, principal_components
from arglogic.kernel.similarity import AnyMeasure, as_items, as_measure, as_sigma, check_dense, weigh
from arglogic.parallel import using

_SMALL = 1500  # items, up to which a dense solver is as fast
_BLOCK = 100_000_000  # similarities held at once while placing
_NESTED = "measure__"


class LogicalEmbedding(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn arguments into vectors, by centred kernel PCA of their similarity. It is a scikit-learn transformer.

    Args:
        n_components: How many to keep, or None for all. There are fewer if the rank is lower.
        sigma: As in `gram`.
        measure: Likewise.
        tolerance: Likewise.
        n_jobs: Likewise.

    Attributes:
        n_components_: After `fit`, how many were kept.
        eigenvalues_: Theirs.
        arguments_: In exact mode, the fitted arguments. `read` takes them, to put new comments in their vocabulary.

    Raises:
        InputError: From `fit` and `transform`, if an argument or an option cannot be used.
        CorpusLimitError: Likewise, if some arguments are past the work limit.

    Example:
        >>> LogicalEmbedding().fit_transform(["p |- p", "p, q |- p & q", "q |- q"]).shape
        (3, 2)
    """

    def __init__(
        self,
        n_components: int | None = 100,
        sigma: float | Fraction = 0.5,
        measure: AnyMeasure = "exact",
        *,
        tolerance: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.sigma = sigma
        self.measure = measure
        self.tolerance = tolerance
        self.n_jobs = n_jobs

    def fit(self, X: Iterable[Any], y: object = None) -> Self:
        """Find the components of a corpus, and return the embedding itself.

        Args:
            X: Arguments or sequents, or passages in NLI mode. A DataFrame will do.
            y: Not used.

        Raises:
            InputError: If an item or an option cannot be used.
            CorpusLimitError: If some items are past the work limit.

        Example:
            >>> LogicalEmbedding().fit(["p |- p", "p, q |- p & q", "q |- q"]).n_components_
            2
        """
        wanted = None if self.n_components is None else as_count(self.n_components, "n_components")
        sigma = as_sigma(self.sigma)
        if not (items := as_items(X)):
            raise InputError("there are no arguments to embed")
        with using(self.n_jobs):
            corpus = as_measure(self.measure, self.tolerance).fit(items)
        return self._adopt(corpus, sigma, _components(corpus, len(items), sigma, wanted))

    def _adopt(self, corpus: Corpus, sigma: Fraction, components: Components) -> Self:
        self._fitted = corpus, sigma, components
        self.arguments_ = list(corpus.items) if isinstance(corpus, FormalCorpus) else []
        self.eigenvalues_ = components.eigenvalues
        self.negative_share_ = components.negative_share
        self.n_components_ = self._n_features_out = len(components.eigenvalues)
        return self

    def fit_transform(self, X: Iterable[Any], y: object = None) -> Matrix:
        """Fit, and return a row of coordinates for each item.

        Args:
            X: Arguments or sequents, or passages in NLI mode. A DataFrame will do.
            y: Not used.

        Raises:
            InputError: If an item or an option cannot be used.
            CorpusLimitError: If some items are past the work limit.

        Example:
            >>> LogicalEmbedding(1).fit_transform(["p |- p", "p, q |- p & q", "q |- q"]).shape
            (3, 1)
        """
        *_, components = self.fit(X)._fitted
        return components.coordinates

    def transform(self, X: Iterable[Any]) -> Matrix:
        """Place arguments, seen or unseen, by their similarities to the fitted ones.

        Args:
            X: Arguments or sequents, or passages in NLI mode. A DataFrame will do.

        Raises:
            InputError: If an item or an option cannot be used.
            CorpusLimitError: If some items are past the work limit.

        Example:
            >>> LogicalEmbedding().fit(["p |- p", "p, q |- p & q", "q |- q"]).transform(["r |- p"]).shape
            (1, 2)
        """
        check_is_fitted(self)
        (corpus, sigma, components), items = self._fitted, as_items(X)
        step = max(1, _BLOCK // len(components.column_means))
        placed = []
        for start in range(0, len(items) or 1, step):
            try:
                with using(self.n_jobs):
                    placed.append(components.project(weigh(corpus, sigma, items[start : start + step])))
            except CorpusError as error:  # its positions are within the block
                raise type(error)(error.cause, {start + p: cause for p, cause in error.failures.items()}) from None
        return np.vstack(placed)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters by name.

        Args:
            deep: Whether a measure's fields are among them, as in `measure__estimator`.

        Example:
            >>> LogicalEmbedding(measure=NLIMeasure()).get_params()["measure__estimator"]
            'graded'
        """
        if not (deep and is_dataclass(self.measure)):
            return dict(super().get_params(deep))
        names = [field.name for field in fields(self.measure)]
        return {**super().get_params(deep), **{_NESTED + name: getattr(self.measure, name) for name in names}}

    def set_params(self, **params: Any) -> Self:
        """Change parameters. A measure is immutable, so one with other fields takes its place.

        Args:
            **params: By the names that `get_params` gives.

        Raises:
            ValueError: If a name is not known.

        Example:
            >>> LogicalEmbedding(measure=ExactMeasure()).set_params(measure__work_limit=9).measure.work_limit
            9
        """
        measure = params.get("measure", self.measure)
        if is_dataclass(measure) and not isinstance(measure, type):
            names = [field.name for field in fields(measure) if _NESTED + field.name in params]
            changes = {name: params.pop(_NESTED + name) for name in names}
            params["measure"] = replace(measure, **changes) if changes else measure
        if unknown := [name for name in params if name.startswith(_NESTED) and not hasattr(measure, "set_params")]:
            raise InputError(f"'{unknown[0]}' is not a parameter of the measure {measure!r}")
        super().set_params(**params)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags


def take_coordinates(embedding: LogicalEmbedding) -> Matrix:
    """Those of `fit_transform`, made in the eigenvectors' memory. The embedding can then place nothing more."""
    *_, components = embedding._fitted
    del embedding._fitted
    coordinates: Matrix = components.eigenvectors
    coordinates *= np.sqrt(components.eigenvalues)
    return coordinates


def _components(corpus: Corpus, size: int, sigma: Fraction, wanted: int | None) -> Components:
    if wanted and size > max(_SMALL, 5 * wanted) and (factors := corpus.factors()):
        (premises, conclusions), weight = factors, float(sigma)
        return leading_components(lambda v: weight * (premises @ v) + (1 - weight) * (conclusions @ v), size, wanted)
    check_dense(size)
    return principal_components(weigh(corpus, sigma), wanted)
