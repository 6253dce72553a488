"""Look for a case in which a similarity breaks a law, and shrink it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from hypothesis import HealthCheck, find, settings
from hypothesis.errors import NoSuchExample

from arglogic.errors import InputError, as_count
from arglogic.kernel.functions import as_score
from arglogic.logic.syntax import Argument
from arglogic.testing.laws import LAWS, Law, Score, letter


@dataclass(frozen=True)
class LawResult:
    """What `check_laws` found for one law. As a string it says so in words.

    Attributes:
        cases: How many were tried, up to the first that broke the law.
        counterexample: The arguments of the simplest such case, or none.
        fault: What is wrong with their scores. It calls them a, b, c and so on.

    Example:
        >>> print(LawResult(100))
        holds on 100 cases
    """

    cases: int
    counterexample: tuple[Argument, ...] = ()
    fault: str = ""

    @property
    def holds(self) -> bool:
        """Whether no counterexample was found. That is evidence, and no proof."""
        return not self.counterexample

    def __str__(self) -> str:
        if self.holds:
            return f"holds on {self.cases:,} cases"
        arguments = (f"  {letter(position)}: {argument}" for position, argument in enumerate(self.counterexample))
        return "\n".join([f"fails: {self.fault}", *arguments])


def check_laws(
    similarity: Callable[[Argument, Argument], object], *, cases: int = 100, seed: int = 0
) -> dict[str, LawResult]:
    """Try each law of docs/theory.md on valid propositional arguments that meet its conditions.

    Args:
        similarity: A function of two `Argument`s. It returns a number, or a `Similarity`. Scores within 1e-9 count as
            equal.
        cases: The most to try for each law.
        seed: With one release of Hypothesis, one seed gives the same cases.

    Returns:
        A result for each law, by its name.

    Raises:
        InputError: If `similarity` is no function, or returns something else than a finite number.

    Example:
        >>> check_laws(lambda a, b: float(a == b), cases=20)["non-zero"].fault
        'sim(a, b) = 0, and they share a class of premises'
    """
    if not callable(similarity):
        raise InputError(f"expected a function of two arguments, not {type(similarity).__name__}")
    score = cache(lambda a, b: float(as_score(similarity(a, b))))
    return {name: _result(law, score, as_count(cases, "cases"), seed) for name, law in LAWS.items()}


def _result(law: Law, score: Score, cases: int, seed: int) -> LawResult:
    faults = []

    def is_counterexample(case: Any) -> bool:
        faults.append(law.fault(score, case))
        return faults[-1] is not None

    options = settings(max_examples=cases, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    try:
        case = find(law.cases, is_counterexample, settings=options, random=Random(seed))
    except NoSuchExample:
        return LawResult(len(faults))
    tried = next(count for count, fault in enumerate(faults, 1) if fault)
    return LawResult(tried, tuple(each for each in case if isinstance(each, Argument)), law.fault(score, case) or "")
