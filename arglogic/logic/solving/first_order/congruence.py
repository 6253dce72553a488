"""Which terms are one thing, given some equations, and which of the equations show it (congruence closure)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.first_order.clause_form import Fact
from arglogic.logic.solving.first_order.matching import Row


class _Link(NamedTuple):
    """Why two terms are equal: by an equation, or as one function's values at pairs of equal arguments."""

    to: int
    equation: Fact | None
    arguments: tuple[tuple[int, int], ...] = ()


class Congruence:
    def __init__(self, size: int, values: Mapping[Fact, int], equations: Iterable[Fact], budget: Budget) -> None:
        self._budget = budget
        self._parents = list(range(size))
        self._links: defaultdict[int, list[_Link]] = defaultdict(list)
        merged = [self._merge(equation[1][0], _Link(equation[1][1], equation)) for equation in equations]
        while any(merged):
            budget.spend(2 * len(values))
            first: dict[Fact, tuple[Row, int]] = {}
            merged = []
            for (function, row), value in values.items():
                other_row, other = first.setdefault((function, tuple(map(self.find, row))), (row, value))
                merged.append(self._merge(value, _Link(other, None, tuple(zip(row, other_row, strict=True)))))
        # The links form trees. Hang each from its first term, so that a path is two ways up.
        self._up: dict[int, _Link] = {}
        reached = [term for term in self._links if self.find(term) == term]
        for term in reached:
            for link in self._links[term]:
                if term not in self._up or link.to != self._up[term].to:
                    self._up[link.to] = link._replace(to=term)
                    reached.append(link.to)

    def find(self, term: int) -> int:
        """The first term that is equal to this one."""
        while self._parents[term] != term:
            self._parents[term] = self._parents[self._parents[term]]
            term = self._parents[term]
        return term

    def reasons(self, pairs: Iterable[tuple[int, int]]) -> list[Fact]:
        """Equations from which it follows that the terms of each pair are equal."""
        used: dict[int, _Link] = {}
        waiting = list(pairs)
        for left, right in waiting:
            ways = self._way_up(left), self._way_up(right)
            for term in sorted(ways[0] ^ ways[1]):
                if term not in used:
                    used[term] = self._up[term]
                    waiting += used[term].arguments
        return [link.equation for link in used.values() if link.equation]

    def _merge(self, term: int, link: _Link) -> bool:
        first, second = sorted((self.find(term), self.find(link.to)))
        if first != second:
            self._parents[second] = first
            self._links[term].append(link)
            self._links[link.to].append(link._replace(to=term))
        return first != second

    def _way_up(self, term: int) -> set[int]:
        way = set()
        while term in self._up:
            way.add(term)
            term = self._up[term].to
        self._budget.spend(1 + len(way) // 2)
        return way
