"""Logical equivalence, and the sorting of formulas into its classes."""

from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b

from arglogic.errors import LimitError
from arglogic.logic.budget import WORK_LIMIT, Budget
from arglogic.logic.clauses import Literal
from arglogic.logic.deciding import as_propositional, solver_for
from arglogic.logic.formula import Formula, evaluate, is_first_order
from arglogic.logic.legend import with_gaps_filled
from arglogic.logic.solver import Solver
from arglogic.logic.steps import terms_of
from arglogic.logic.syntax import as_formula

_SAMPLES = 256
_CROWDED = 4  # classes of one signature, beyond which dependent literals tell them apart


def equivalent(first: Formula | str, second: Formula | str, *, work_limit: int = WORK_LIMIT) -> bool:
    """Whether two formulas have the same models.

    Args:
        first: A formula, or its text.
        second: Another.
        work_limit: The most steps to take.

    Raises:
        LimitError: If the answer is not known within the limit.

    Example:
        >>> equivalent("∀x (A(x) -> ~B(x))", "~∃y (B(y) & A(y))")
        True
    """
    difference = as_formula(first) ^ as_formula(second)
    return _never(
        difference if is_first_order(difference) else with_gaps_filled(difference), Budget(work_limit=work_limit)
    )


def _never(formula: Formula, budget: Budget) -> bool:
    solver = solver_for([formula], budget)
    return not solver.satisfiable([solver.encode(formula)])


def dependent_literals(formula: Formula | str, *, work_limit: int = WORK_LIMIT) -> frozenset[Formula]:
    """Find each literal that, made true with all else equal, can turn a formula from false to true.

    Args:
        formula: A formula, or its text.
        work_limit: The most steps to take.

    Raises:
        LimitError: Past the work limit.

    Example:
        >>> dependent_literals("p & (q | ~q)")
        frozenset({parse('p')})
    """
    solver = Solver(Budget(work_limit=work_limit))
    formula = as_propositional(as_formula(formula), solver.budget)
    before: dict[str, int] = {}
    after: dict[str, int] = {}
    solver.add([-solver.encode(formula, before)])
    solver.add([solver.encode(formula, after)])
    unchanged = {name: solver.fresh() for name in before}
    for name, switch in unchanged.items():
        solver.add([-switch, -before[name], after[name]])
        solver.add([-switch, before[name], -after[name]])
    found = []
    for name in before:
        all_else_equal = [switch for other, switch in unchanged.items() if other != name]
        for sign in 1, -1:
            if solver.satisfiable([*all_else_equal, -sign * before[name], sign * after[name]]):
                found.append(Literal(name, sign < 0).formula)
    return frozenset(found)


class Classes:
    """Numbers the equivalence classes of the formulas that are added, from 0.

    A formula's signature picks its bucket. Only the solver ever says that two different formulas are equivalent.
    """

    def __init__(self, work_limit: int) -> None:
        self._work_limit = work_limit
        self._numbers: dict[Formula, int] = {}
        self._buckets: dict[object, list[Formula]] = {}
        self.size = 0

    def find(self, formula: Formula) -> int | None:
        """The number of the formula's class, if it has one."""
        return self._search(formula)[0]

    def add(self, formula: Formula) -> int:
        number, key = self._search(formula)
        if number is None:
            number, self.size = self.size, self.size + 1
            self._buckets.setdefault(key, []).append(formula)
        self._numbers[formula] = number
        return number

    def _search(self, formula: Formula) -> tuple[int | None, object]:
        """The formula's class if there is one, and otherwise the bucket where it belongs."""
        if formula in self._numbers:
            return self._numbers[formula], None
        key: object = signature(formula)
        number = self._confirm(formula, key)
        if number is None and len(self._buckets.get(key, ())) >= _CROWDED and (plain := _unquantified(formula)):
            # Long conjunctions, for one, all look false under random assignments.
            key = key, dependent_literals(plain, work_limit=self._work_limit)
            number = self._confirm(formula, key)
        return number, key

    def _confirm(self, formula: Formula, key: object) -> int | None:
        for representative in self._buckets.get(key, ()):
            if equivalent(formula, representative, work_limit=self._work_limit):
                return self._numbers[representative]
        return None


def signature(formula: Formula) -> int:
    """Its values in fixed pseudo-random situations, a bit each. Indexes store these, so they must not change."""
    if plain := _unquantified(formula):
        return evaluate(plain, _samples) % (1 << _SAMPLES)
    return (_fingerprint(formula) ^ _samples(" first-order")) % (1 << _SAMPLES)


def _unquantified(formula: Formula) -> Formula | None:
    """An equivalent formula with no quantifier or comparison, if one is found."""
    plain = _ground_equivalent(formula) if is_first_order(formula) else formula
    return plain and with_gaps_filled(plain)


@lru_cache(maxsize=1 << 12)
def _ground_equivalent(formula: Formula) -> Formula | None:
    from arglogic.logic.first_order import ground_form

    with suppress(LimitError):
        ground = ground_form(formula, budget := Budget(work_limit=WORK_LIMIT // 10))
        # Two things are too few for numbers, so those are left to the solver.
        has_numbers = any(term.is_number for step in formula.postfix for term in terms_of(step))
        if (has_numbers or _fingerprint(formula ^ ground) == 0) and _never(formula ^ ground, budget):
            return ground
    return None


def _fingerprint(formula: Formula) -> int:
    from arglogic.logic.first_order import fingerprint

    return fingerprint(formula, _samples, Budget(work_limit=WORK_LIMIT)) % (1 << _SAMPLES)


@lru_cache(maxsize=1 << 16)
def _samples(name: str) -> int:
    digest = blake2b(name.encode(errors="surrogatepass"), digest_size=_SAMPLES // 8).digest()
    return int.from_bytes(digest)
