"""A user's plain function of two arguments, as a measure."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from arglogic.errors import InputError
from arglogic.kernel.matrices import Matrix
from arglogic.kernel.measure import Corpus, Overlap
from arglogic.logic.syntax import as_argument

Function = Callable[[Any, Any], object]


def as_score(value: object) -> Fraction:
    """Of a number or a `Similarity`. A float means its decimal."""
    value = getattr(value, "score", value)
    if isinstance(value, Real | Decimal):
        with suppress(ValueError):
            return Fraction(value if isinstance(value, int) else str(value))
    raise InputError(f"a similarity must return a finite number, not {value!r:.80}")


@dataclass(frozen=True)
class FunctionMeasure:
    """The function gives the whole score. That stands for both terms, so σ changes nothing."""

    function: Function

    def compare(self, left: Any, right: Any) -> tuple[Overlap, Overlap]:
        score = as_score(self.function(_parsed(left), _parsed(right)))
        overlap = Overlap(score.numerator, score.denominator, (), ())
        return overlap, overlap

    def fit(self, items: Sequence[Any]) -> Corpus:
        return _FunctionCorpus(self, list(map(_parsed, items)))


@dataclass(frozen=True)
class _FunctionCorpus:
    measure: FunctionMeasure
    items: Sequence[Any]

    def terms(self, others: Sequence[Any] | None = None) -> tuple[Matrix, Matrix]:
        import numpy as np

        rows = self.items if others is None else list(map(_parsed, others))
        scores = np.empty((len(rows), len(self.items)))
        for row, left in enumerate(rows):
            scores[row] = [float(as_score(self.measure.function(left, right))) for right in self.items]
        return scores, scores.copy()

    def factors(self) -> None:
        return None

    def compare(self, left: int, right: int) -> tuple[Overlap, Overlap]:
        return self.measure.compare(self.items[left], self.items[right])


def _parsed(item: Any) -> Any:
    return as_argument(item) if isinstance(item, str) else item
