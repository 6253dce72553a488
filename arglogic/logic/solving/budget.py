"""Limits on time and on work."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from time import monotonic

from arglogic.errors import InputError, LimitError, as_count

WORK_LIMIT = 2_000_000
"""Steps for one count, one equivalence or one first-order verdict. A step is about a microsecond."""


class _ShareSpentError(Exception):
    pass


class Budget:
    """What one question may still spend. Steps, unlike seconds, give the same outcome on every machine."""

    def __init__(self, *, timeout: float | None = None, work_limit: int | None = None) -> None:
        if timeout is not None and not (isinstance(timeout, Real) and timeout > 0):
            raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
        self._timeout = timeout
        self._deadline = None if timeout is None else monotonic() + timeout
        self._work_limit = work_limit
        self.steps_left = math.inf if work_limit is None else as_count(work_limit, "the work limit")
        self._reserved = 0.0

    def require_limit(self) -> None:
        """Take the default work limit if there is none, before a search that might never end."""
        if self._work_limit is None:
            self.steps_left = self._work_limit = WORK_LIMIT

    @property
    def seconds_left(self) -> float:
        return math.inf if self._deadline is None else self._deadline - monotonic()

    def allows(self, steps: int) -> bool:
        return steps <= self.steps_left

    def spend(self, steps: int) -> None:
        if steps > self.steps_left:
            raise LimitError(f"past the work limit of {self._work_limit:,} steps")
        self.steps_left -= steps
        if self._deadline is not None and monotonic() > self._deadline:
            raise LimitError(f"no answer within {self._timeout:g} s")
        if self.steps_left < self._reserved:
            raise _ShareSpentError

    @contextmanager
    def at_most(self, steps: float) -> Iterator[None]:
        """Leave the block, with no error, once it has spent this many steps. Such blocks do not nest."""
        self._reserved = self.steps_left - steps
        try:
            yield
        except _ShareSpentError:
            pass
        finally:
            self._reserved = 0
