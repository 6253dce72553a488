"""Find the rules whose conditions hold in a case, without trying them one by one.

Most parts of a condition compare one variable with constants. The constants cut that variable's values into regions,
in each of which such a part is always true or always false. For each region, the rules that it rules out are the
bits of one integer. A case then costs one search and one `|` for each variable, however many rules there are.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from operator import xor
from typing import Any

from arglogic.logic.language import AND, TRUTH, Comparison, Formula, Term, split
from arglogic.logic.solving import Value
from arglogic.policies.compiling import Function, Values, compiled_condition
from arglogic.policies.rulebook import Rule, Rulebook

_Parts = Mapping[Formula, int]
"""Parts of conditions, each with the bits of the rules that have it."""


class Matcher:
    def __init__(self, rulebook: Rulebook, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._all = (1 << len(rules)) - 1
        parts: defaultdict[Formula, int] = defaultdict(int)
        for position, rule in enumerate(rules):
            for part in split(rule.condition, AND):
                parts[part] |= 1 << position
        by_variable: defaultdict[str, dict[Formula, int]] = defaultdict(dict)
        self._other_parts: list[tuple[int, Function]] = []
        for part, bits in parts.items():
            if name := _only_variable(part, rulebook):
                by_variable[name][part] = bits
            else:
                self._other_parts.append((bits, compiled_condition(part, rulebook)))
        self._refusers = [(name, _refuser(name, own, rulebook)) for name, own in by_variable.items()]

    def matching(self, values: Values) -> list[Rule]:
        """Raises as a compiled condition does."""
        refused = 0
        for name, refuse in self._refusers:
            refused |= refuse(values[name])
        left = self._all ^ refused
        for bits, holds in self._other_parts:
            if bits & left and not holds(values):
                left &= ~bits
        return [self._rules[position] for position in _positions(left)]


def _positions(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def _only_variable(part: Formula, rulebook: Rulebook) -> str | None:
    """If the part has one variable, and only compares it with constants."""
    names = rulebook.names_in([part])
    if len(names) != 1:
        return None
    for step in part.postfix:
        if isinstance(step, Comparison):
            left, _, right = rulebook.as_typed(step)
            is_constant = right.is_number or right.name in right.sort.values
            if left[:2] != (names[0], ()) or not is_constant:
                return None
    return names[0]


def _refuser(name: str, parts: _Parts, rulebook: Rulebook) -> Callable[[Any], int]:
    """From a value of the variable to the rules that it rules out."""
    sort = rulebook.variables[name].sort
    if sort != TRUTH and not sort.values:
        return _by_thresholds(name, parts, rulebook)
    values: Sequence[Value] = sort.values or (False, True)
    refused = dict.fromkeys(values, 0)
    for part, bits in parts.items():
        holds = compiled_condition(part, rulebook)
        for value in refused:
            if not holds({name: value}):
                refused[value] |= bits
    return refused.__getitem__


def _by_thresholds(name: str, parts: _Parts, rulebook: Rulebook) -> Callable[[Fraction], int]:
    """Region 2n is below the threshold n, and region 2n + 1 is that threshold itself."""
    conditions: defaultdict[tuple[Formula, ...], int] = defaultdict(int)
    by_rule: defaultdict[int, list[Formula]] = defaultdict(list)
    for part, bits in parts.items():
        for position in _positions(bits):
            by_rule[position].append(part)
    for position, own in by_rule.items():
        conditions[tuple(own)] |= 1 << position
    constants = {part: {_threshold(step, rulebook) for step in _comparisons(part)} for part in parts}
    tests = {part: compiled_condition(part, rulebook) for part in parts}
    thresholds = sorted(set().union(*constants.values()))
    regions = {threshold: 2 * place + 1 for place, threshold in enumerate(thresholds)}
    flips = [0] * (2 * len(thresholds) + 1)  # in each region, the rules for which it differs from the one before
    for own_parts, bits in conditions.items():
        was_refused = False
        for region, value in _samples(sorted(set().union(*map(constants.__getitem__, own_parts))), regions):
            is_refused = not all(tests[part]({name: value}) for part in own_parts)
            if is_refused != was_refused:
                flips[region] ^= bits
            was_refused = is_refused
    refused: list[int] = list(accumulate(flips, xor))
    nearly = [float(threshold) for threshold in thresholds]

    def refuse(value: Fraction) -> int:
        # Floats are quick, and keep the order. Only among those that are equal must the exact values decide.
        near = value.numerator / value.denominator
        place = bisect_left(nearly, near)
        while place < len(nearly) and nearly[place] == near:
            if value <= thresholds[place]:
                return refused[2 * place + (value == thresholds[place])]
            place += 1
        return refused[2 * place]

    return refuse


def _comparisons(part: Formula) -> list[Comparison]:
    return [step for step in part.postfix if isinstance(step, Comparison)]


def _threshold(comparison: Comparison, rulebook: Rulebook) -> Fraction:
    constant: Term = rulebook.as_typed(comparison).right
    return constant.amount.value


def _samples(own: Sequence[Fraction], regions: Mapping[Fraction, int]) -> Iterator[tuple[int, Fraction]]:
    """The regions in which a condition with these thresholds may change, each with a value that stands for it."""
    yield 0, own[0] - 1
    for threshold, following in pairwise([*own, own[-1] + 1]):
        yield regions[threshold], threshold
        yield regions[threshold] + 1, (threshold + following) / 2
