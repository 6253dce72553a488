"""Count consequences exactly or, given a tolerance, between proven bounds."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from arglogic.errors import LimitError
from arglogic.logic.counting import Bounds, Consequences
from arglogic.logic.language import Formula
from arglogic.logic.solving import WORK_LIMIT


class Counted(NamedTuple):
    consequences: Consequences
    size: Bounds


@dataclass(frozen=True)
class Counting:
    work_limit: int
    tolerance: float | None

    @property
    def set_up(self) -> int:
        """The limit on all but the count itself. Bounds need that much, however little the count may take."""
        return self.work_limit if self.tolerance is None else max(self.work_limit, WORK_LIMIT)

    def of(self, conclusion: Formula) -> Counted:
        return self.counted(Consequences.of(conclusion, self.set_up))

    def shared(self, left: Consequences, right: Consequences) -> Counted:
        return self.counted(left.shared_with(right, self.set_up))

    def jaccard(self, shared: Bounds, left: Bounds, right: Bounds) -> float:
        """The value, or the middle of its bounds, or NaN where those are too far apart."""
        if shared.low == shared.high and left.low == left.high and right.low == right.high:
            # Counts overflow floats, but Python divides ints of any size with correct rounding.
            return shared.low / (left.low + right.low - shared.low)
        low, high = map(float, jaccard_bounds(shared, left, right))
        return (low + high) / 2 if high - low <= (self.tolerance or 0) else float("nan")

    def counted(self, consequences: Consequences) -> Counted:
        with suppress(*(() if self.tolerance is None else (LimitError,))):
            count = consequences.count(self.work_limit)
            return Counted(consequences, Bounds(count, count))
        return Counted(consequences, consequences.bounds(self.work_limit, self.set_up))


def jaccard_bounds(shared: Bounds, left: Bounds, right: Bounds) -> tuple[Fraction, Fraction]:
    most = min(shared.high, left.high, right.high)
    least_union = max(left.low, most) + max(right.low, most) - most
    return Fraction(shared.low, left.high + right.high - shared.low), Fraction(most, least_union)
