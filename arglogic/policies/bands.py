"""Divide a long list of rules, such as a price table's, so that a solver never has to take them all at once."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import TypeAlias

from arglogic.logic.language import AND, Comparison, split
from arglogic.policies.rulebook import Rule, Rulebook

_Point: TypeAlias = tuple[Fraction | float, int]
"""A number, with -1 for just below it, 0 for itself and 1 for just above it."""
_Band: TypeAlias = tuple[_Point, _Point]
_ALL: _Band = (-inf, 0), (inf, 0)


def groups_of(rulebook: Rulebook, rules: Sequence[Rule], size: int) -> list[list[Rule]]:
    """Any two rules that can hold together are in one group. A group grows past `size` only where bands overlap."""
    bands = max(_bands(rulebook, rules).values(), key=len, default={})
    groups: list[list[int]] = [[]]
    reach = _ALL[0]
    for position, (low, high) in sorted(bands.items(), key=lambda pair: pair[1]):
        if low > reach and len(groups[-1]) >= size:
            groups.append([])
        groups[-1].append(position)
        reach = max(reach, high)
    unbounded = [position for position in range(len(rules)) if position not in bands]
    if len(unbounded) > size:  # each group would repeat the work on those
        return [list(rules)]
    return [[rules[position] for position in sorted([*group, *unbounded])] for group in groups]


def _bands(rulebook: Rulebook, rules: Sequence[Rule]) -> dict[str, dict[int, _Band]]:
    """For each variable, the values that rules require of it, by the rule's position. Choices count as numbers."""
    bands: defaultdict[str, dict[int, _Band]] = defaultdict(dict)
    for position, rule in enumerate(rules):
        for step, *others in (part.postfix for part in split(rule.condition, AND)):
            if others or not isinstance(step, Comparison):
                continue
            left, relation, right = rulebook.as_typed(step)
            if left.name not in rulebook.variables:
                continue
            choices = rulebook.variables[left.name].sort.values
            if right.is_number:
                value = right.amount.value
            elif relation == "=" and right.name in choices:
                value = Fraction(choices.index(right.name))
            else:
                continue
            low, high = bands[left.name].get(position, _ALL)
            if relation in (">", ">=", "="):
                low = max(low, (value, 1 if relation == ">" else 0))
            if relation in ("<", "<=", "="):
                high = min(high, (value, -1 if relation == "<" else 0))
            bands[left.name][position] = low, high
    return bands
