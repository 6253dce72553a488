"""The similarity of two arguments, and the Gram matrix of many."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from arglogic.errors import InputError, LimitError
from arglogic.frames import from_frame
from arglogic.kernel.conclusions import ExactMeasure, PrimeMeasure
from arglogic.kernel.functions import Function, FunctionMeasure
from arglogic.kernel.matrices import Matrix
from arglogic.kernel.measure import Corpus, Match, Measure, Overlap
from arglogic.logic.language import count_as_data
from arglogic.notebook import Displayed
from arglogic.parallel import using

AnyMeasure = Measure | Function | str

MAX_DENSE = 20_000
"""The most items whose Gram matrix is built: 3.2 GB of floats."""


@dataclass(frozen=True, repr=False)
class Similarity(Displayed):
    """A score from `similarity`, with what it was computed from.

    Attributes:
        score: An exact fraction from 0 to 1. `premises` and `conclusions` are its two terms.
        sigma: The weight of the premises.
        premise_overlap: Has the counts `shared` and `total`, the statements `left` and `right`, and their `matches`.
        conclusion_overlap: Likewise, with `examples` of shared consequences.

    Example:
        >>> found = similarity("p, q |- p & q", "p |- p")
        >>> found.premises, found.conclusion_overlap.examples
        (Fraction(1, 2), ('p',))
    """

    sigma: Fraction
    premise_overlap: Overlap
    conclusion_overlap: Overlap

    @property
    def score(self) -> Fraction:
        return self.sigma * self.premises + (1 - self.sigma) * self.conclusions

    @property
    def premises(self) -> Fraction:
        return self.premise_overlap.jaccard

    @property
    def conclusions(self) -> Fraction:
        return self.conclusion_overlap.jaccard

    @property
    def matched(self) -> tuple[Match, ...]:
        """For each shared class of premises, its positions in the two arguments."""
        return self.premise_overlap.matches

    @property
    def unmatched(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The positions of each argument's premises that the other lacks."""
        return self.premise_overlap.unmatched

    def as_dict(self) -> dict[str, Any]:
        """The score and its terms as plain values, as `compare --json` prints them.

        Example:
            >>> similarity("p, q |- p & q", "p |- p").as_dict()["fraction"]
            '3/8'
        """
        return {
            **{name: float(getattr(self, name)) for name in ("score", "premises", "conclusions", "sigma")},
            "fraction": f"{count_as_data(self.score.numerator)}/{count_as_data(self.score.denominator)}",
            "premise_overlap": _as_data(self.premise_overlap),
            "conclusion_overlap": _as_data(self.conclusion_overlap),
        }

    def __repr__(self) -> str:
        terms = (f"{name}={float(getattr(self, name)):.4g}" for name in ("score", "premises", "conclusions"))
        return f"<Similarity {', '.join(terms)}>"


def _as_data(overlap: Overlap) -> dict[str, object]:
    counts = {"shared": count_as_data(overlap.shared), "total": count_as_data(overlap.total)}
    return asdict(overlap) | counts | {"unmatched": overlap.unmatched}


def similarity(a: Any, b: Any, sigma: float | Fraction = 0.5, measure: AnyMeasure = "exact") -> Similarity:
    """Score how alike two arguments are: σ times the overlap of their premises, plus 1 − σ times that of their
    conclusions.

    Args:
        a: An argument or a sequent, or in NLI mode a passage or English text.
        b: Another.
        sigma: The weight of the premises, from 0 to 1.
        measure: `"exact"`, `"prime"`, a `Measure`, or a function of two arguments that returns the whole score.

    Returns:
        A `Similarity`, which also shows what the two share.

    Raises:
        InputError: If an argument, `sigma` or the measure cannot be used.
        LimitError: If a conclusion is past the measure's work limit.

    Example:
        >>> similarity("p, q |- p & q", "p |- p").score
        Fraction(3, 8)
    """
    return Similarity(as_sigma(sigma), *as_measure(measure).compare(a, b))


def gram(
    arguments: Iterable[Any],
    Y: Iterable[Any] | float | Fraction | None = None,
    measure: AnyMeasure = "exact",
    *,
    sigma: float | Fraction = 0.5,
    tolerance: float | None = None,
    n_jobs: int | None = None,
) -> Matrix:
    """Compute the similarity of every pair. As `gram(X, Y)`, it is a kernel for scikit-learn.

    Args:
        arguments: Up to 20,000, each as for `similarity`.
        Y: Those for the columns, if they are others. A number in this place is `sigma`.
        measure: As in `similarity`.
        sigma: Likewise.
        tolerance: As in `ExactMeasure`.
        n_jobs: The number of processes, or -1 for every core.

    Returns:
        An array with a row for each of `arguments`, and a column for each of `Y` or else of them.

    Raises:
        InputError: If an argument or an option cannot be used.
        LimitError: If there are too many arguments, or some are past the work limit.

    Example:
        >>> gram(["p |- p", "p |- q"]).tolist()
        [[1.0, 0.5], [0.5, 1.0]]
        >>> gram(["p |- p"], ["p |- q", "q |- q"]).tolist()
        [[0.5, 0.0]]
    """
    is_sigma = Y is not None and not isinstance(Y, Iterable)
    weight, chosen = as_sigma(Y if is_sigma else sigma), as_measure(measure, tolerance)
    with using(n_jobs):
        if not isinstance(Y, Iterable) or Y is arguments:
            return weigh(fit_corpus(arguments, chosen), weight)
        rows = as_items(arguments)
        check_dense(len(rows))
        return weigh(fit_corpus(Y, chosen), weight, rows)


def fit_corpus(items: Iterable[Any], measure: Measure | str) -> Corpus:
    """A corpus that is small enough for its whole matrix."""
    listed = as_items(items)
    check_dense(len(listed))
    return as_measure(measure).fit(listed)


def check_dense(size: int) -> None:
    if size > MAX_DENSE:
        raise LimitError(f"{size:,} arguments are past the limit of {MAX_DENSE:,} for one matrix")


def weigh(corpus: Corpus, sigma: Fraction, others: Sequence[Any] | None = None) -> Matrix:
    premises, conclusions = corpus.terms(others)
    premises *= float(sigma)
    conclusions *= 1 - float(sigma)
    premises += conclusions
    return premises


def as_sigma(sigma: object) -> Fraction:
    """A float means its decimal: 0.1 is 1/10."""
    if isinstance(sigma, Real | Decimal):
        with suppress(ValueError):
            if 0 <= (weight := Fraction(str(sigma))) <= 1:
                return weight
    raise InputError(f"sigma must be a number from 0 to 1, not {sigma!r}")


def as_measure(measure: object, tolerance: float | None = None) -> Measure:
    if tolerance is not None:
        if not isinstance(exact := as_measure(measure), ExactMeasure):
            raise InputError("a tolerance is for the exact measure")
        return replace(exact, tolerance=tolerance)
    if isinstance(measure, Measure):
        return measure
    if callable(measure) and not isinstance(measure, type):
        return FunctionMeasure(measure)
    if measure in ("exact", "prime"):
        return ExactMeasure() if measure == "exact" else PrimeMeasure()
    raise InputError(f"the measure must be 'exact', 'prime', a Measure or a function, not {measure!r}")


def as_items(items: Iterable[Any]) -> list[Any]:
    """A list from a sequence, a DataFrame, or the single column of an array."""
    items = from_frame(items)
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InputError(f"expected a list of arguments, not one {type(items).__name__}")
    shape = getattr(items, "shape", ())
    if len(shape) < 2:
        return list(items)
    if shape[1:] != (1,):
        raise InputError(f"expected one column of arguments, not a table of shape {shape}")
    import numpy as np

    return list(np.asarray(items)[:, 0])
