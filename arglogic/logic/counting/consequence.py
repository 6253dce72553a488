"""CN(φ): the CNF formulas that φ entails within its dependent literals, once for each class."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from arglogic.errors import LimitError
from arglogic.logic.counting.antichains import bound_up_sets, count_up_sets
from arglogic.logic.counting.clauses import (
    CNF,
    Clause,
    Literal,
    absorb,
    conjunction,
    distribute,
    in_order,
    literals_of,
    resolve,
)
from arglogic.logic.counting.implicates import prime_cnf
from arglogic.logic.language import Formula
from arglogic.logic.solving import WORK_LIMIT, Budget
from arglogic.logic.syntax import as_formula


def count_consequences(formula: Formula | str, *, work_limit: int = WORK_LIMIT) -> int:
    """Count what `consequences` lists, without listing it.

    Args:
        formula: A formula, or its text.
        work_limit: The most steps to take.

    Raises:
        LimitError: Past the work limit.

    Example:
        >>> count_consequences("p & (q | r)")
        10
    """
    return Consequences.of(as_formula(formula), work_limit).count(work_limit)


def consequences(formula: Formula | str, *, work_limit: int = WORK_LIMIT) -> Iterator[Formula]:
    """List a formula's consequences: the CNF formulas that it entails, and that use only its dependent literals.

    Args:
        formula: A formula, or its text.
        work_limit: The most steps for each item of the list.

    Returns:
        One formula for each equivalence class, one at a time, and single clauses first.

    Raises:
        LimitError: Past the work limit.

    Example:
        >>> sorted(map(str, consequences("p & q")))
        ['p', 'p & q', 'p | q', 'q']
    """
    return Consequences.of(as_formula(formula), work_limit).formulas(work_limit)


class Bounds(NamedTuple):
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Consequences:
    """The CNF formulas over `literals` that follow from the prime `implicates`, bar the tautology."""

    implicates: CNF
    literals: frozenset[Literal]

    @classmethod
    def of(cls, formula: Formula, work_limit: int) -> Self:
        implicates = prime_cnf(formula, work_limit)
        # A formula depends on exactly the literals of its prime implicates.
        return cls(implicates, literals_of(implicates))

    def within(self, literals: frozenset[Literal]) -> "Consequences":
        """Those that can be written with some of the literals."""
        return Consequences(frozenset(filter(literals.issuperset, self.implicates)), literals)

    def shared_with(self, other: "Consequences", work_limit: int) -> "Consequences":
        """The intersection: what the disjunction entails within the literals that both depend on."""
        budget = Budget(work_limit=work_limit)
        literals = self.literals & other.literals
        ours, theirs = self.within(literals).implicates, other.within(literals).implicates
        both = ours & theirs
        clauses = distribute(ours - both, theirs - both, budget)
        return Consequences(absorb((*both, *clauses), budget), literals)

    def count(self, work_limit: int) -> int:
        count = _count(*self._shape(), work_limit)
        if count is None:
            raise LimitError(f"past the work limit of {work_limit:,} steps")
        return count

    def bounds(self, work_limit: int, set_up: int) -> Bounds:
        """Proven bounds on the count. Each region gets `work_limit` steps, and all else has `set_up`."""
        return _bounds(*self._shape(), work_limit, set_up)

    def _shape(self) -> tuple[frozenset[int], int, int]:
        """The clauses as bitmasks, and the numbers of unate and binate atoms. Renamings often share a shape."""
        binate = {literal for literal in self.literals if ~literal in self.literals}
        order = sorted(self.literals - binate) + sorted(binate)
        bits = {literal: 1 << position for position, literal in enumerate(order)}
        clauses = frozenset(sum(bits[literal] for literal in clause) for clause in self.implicates)
        return clauses, len(order) - len(binate), len(binate) // 2

    def formulas(self, work_limit: int) -> Iterator[Formula]:
        """Breadth first: each clause, then each consequence found with one more clause."""
        clauses = []
        for clause in self._clauses():
            clauses.append(clause)
            yield conjunction(frozenset({clause}))
        queue = deque(frozenset({clause}) for clause in clauses)
        seen = set(queue)
        while queue:
            known = queue.popleft()
            for clause in clauses:
                if any(map(clause.issuperset, known)):
                    continue
                stronger = resolve((*known, clause), Budget(work_limit=work_limit))
                if stronger not in seen:
                    seen.add(stronger)
                    queue.append(stronger)
                    yield conjunction(stronger)

    def _clauses(self) -> Iterator[Clause]:
        """The prime implicates, then their weakenings by one literal after another."""
        queue = deque(in_order(self.implicates))
        yield from queue
        seen = set(queue)
        literals = sorted(self.literals)
        while queue:
            clause = queue.popleft()
            for literal in literals:
                if ~literal not in clause and (weaker := clause | {literal}) not in seen:
                    seen.add(weaker)
                    queue.append(weaker)
                    yield weaker


@lru_cache(maxsize=1 << 16)
def _count(clauses: frozenset[int], unate: int, binate: int, work_limit: int) -> int | None:
    """Nothing if it is past the limit, so that a failure is remembered too."""
    budget = Budget(work_limit=work_limit)
    try:
        return _product(_regions(clauses, unate, binate, budget), lambda r: count_up_sets(r, unate, budget), budget)
    except LimitError:
        return None


@lru_cache(maxsize=1 << 12)
def _bounds(clauses: frozenset[int], unate: int, binate: int, work_limit: int, set_up: int) -> Bounds:
    budget = Budget(work_limit=set_up)
    regions = _regions(clauses, unate, binate, budget)
    budget.spend(len(regions) * (set_up // 256))  # each may take the whole work limit, so there must be few
    bounds = {region: bound_up_sets(region, unate, budget, work_limit) for region in regions}
    return Bounds(_product(regions, lambda r: bounds[r][0], budget), _product(regions, lambda r: bounds[r][1], budget))


def _product(regions: Counter[frozenset[int]], up_sets: Callable[[frozenset[int]], int], budget: Budget) -> int:
    """A consequence is a choice of an up-set in each region. Choosing nothing everywhere is the tautology."""
    product = 1
    for region, assignments in regions.items():
        choices = up_sets(region)
        budget.spend(4 * assignments * (choices.bit_length() - 1))  # the size of the answer is work too
        product *= choices**assignments
    return product - 1


def _regions(clauses: frozenset[int], unate: int, binate: int, budget: Budget) -> Counter[frozenset[int]]:
    """The clauses left over by each assignment of the binate atoms, and how many assignments leave them.

    Once the binate atoms are fixed, a non-model is the set of unate literals that it makes false.
    These sets are closed upwards, and the non-models of a consequence are an up-set among them.
    """
    regions = Counter({clauses: 1})
    for index in range(binate):
        positive, negative = 1 << unate + 2 * index, 2 << unate + 2 * index
        fixed: Counter[frozenset[int]] = Counter()
        for region, assignments in regions.items():
            budget.spend(1 + len(region))
            for true, false in (positive, negative), (negative, positive):
                fixed[frozenset(clause & ~false for clause in region if not clause & true)] += assignments
        regions = fixed
    minimal: Counter[frozenset[int]] = Counter()
    for region, assignments in regions.items():
        budget.spend(len(region) ** 2 // 8)
        minimal[frozenset(c for c in region if not any(c & d == d != c for d in region))] += assignments
    return minimal
