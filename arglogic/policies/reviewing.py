"""What a person should look at before trusting a rulebook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, islice, pairwise
from typing import NamedTuple

from arglogic.logic.language import BOTTOM, TRUTH, Comparison, Formula, Term, all_of, any_of, denial
from arglogic.logic.solving import written
from arglogic.policies.bands import groups_of
from arglogic.policies.evaluation import Known
from arglogic.policies.outcomes import Cases, Outcomes
from arglogic.policies.rulebook import Rule, Rulebook

MOST_CONFLICTS = 5
"""That are shown for one outcome."""
_RULES_A_SOLVER = 100  # a solver slows down with each formula that it has seen


class Conflict(NamedTuple):
    rules: tuple[str, str]
    case: Mapping[str, str]
    """In which both apply."""


class Gap(NamedTuple):
    """A value that lies between the thresholds of an outcome's rules, and that none of them covers."""

    outcome: str
    variable: str
    value: str


class Review(NamedTuple):
    conflicts: tuple[Conflict, ...]
    never_apply: tuple[str, ...]
    gaps: tuple[Gap, ...]
    unused: tuple[str, ...]
    alike: tuple[tuple[str, str], ...]
    """Variables that may be one."""


def review(rulebook: Rulebook) -> Review:
    conflicts: list[Conflict] = []
    never: list[str] = []
    for name in rulebook.rules_for:
        outcomes = Outcomes(rulebook, [name])
        never += _never_applying(outcomes, name)
        conflicts += islice(_conflicts(outcomes, name), MOST_CONFLICTS)
    return Review(tuple(conflicts), tuple(never), tuple(_gaps(rulebook)), rulebook.unused, tuple(_alike(rulebook)))


def _earlier(outcomes: Outcomes, name: str) -> list[Formula]:
    """Only the outcomes that its rules use can keep one of them from applying."""
    return [constraint for other, constraint in outcomes.constraints.items() if other != name]


def _never_applying(outcomes: Outcomes, name: str) -> Iterator[str]:
    rules = outcomes.rulebook.rules_for[name]
    for start in range(0, len(rules), _RULES_A_SOLVER):
        applies = {rule.id: outcomes.applies[rule.id] for rule in rules[start : start + _RULES_A_SOLVER]}
        cases = Cases(outcomes.rulebook, _earlier(outcomes, name), applies.values())
        yield from (id for id, formula in applies.items() if not cases.allow(formula))


def _applying(outcomes: Outcomes, cases: Cases, rules: Sequence[Rule], given: Sequence[Formula]) -> Iterator[Rule]:
    """Those that may apply where `given` holds. Halving finds a few among thousands with few questions."""
    if not cases.allow(*given, any_of(outcomes.applies[rule.id] for rule in rules)):
        return
    if len(rules) == 1:
        yield rules[0]
    else:
        yield from _applying(outcomes, cases, rules[: len(rules) // 2], given)
        yield from _applying(outcomes, cases, rules[len(rules) // 2 :], given)


def _conflicts(outcomes: Outcomes, name: str) -> Iterator[Conflict]:
    seen = set()
    for rules in groups_of(outcomes.rulebook, outcomes.rulebook.rules_for[name], _RULES_A_SOLVER):
        for conflict in _conflicts_among(outcomes, rules, name):
            if conflict.rules not in seen:
                seen.add(conflict.rules)
                yield conflict


def _conflicts_among(outcomes: Outcomes, rules: list[Rule], name: str) -> Iterator[Conflict]:
    if len({rule.result for rule in rules}) < 2:
        return
    rulebook, applies = outcomes.rulebook, outcomes.applies
    is_truth = rulebook.variables[name].sort == TRUTH
    kept = any_of(all_of((applies[rule.id], rule.result)) for rule in rules)
    broken = any_of(all_of((applies[rule.id], denial(rule.result))) for rule in rules)
    clash = all_of((kept, broken))
    cases = Cases(rulebook, _earlier(outcomes, name), [clash])
    for first in _applying(outcomes, cases, rules, [clash]):
        rivals = [rule for rule in rules[rules.index(first) + 1 :] if rule.result != first.result]
        for second in _applying(outcomes, cases, rivals, [clash, applies[first.id]]):
            both = all_of((applies[first.id], applies[second.id]))
            if cases.allow(both, first.result, denial(second.result)):
                inputs = rulebook.needed_for(rulebook.names_in([both, *(() if is_truth else (first.result,))]))
                case = {variable: value for variable, value in cases.example().items() if variable in inputs}
                yield Conflict((first.id, second.id), case)


def _gaps(rulebook: Rulebook) -> Iterator[Gap]:
    """The rules that set thresholds may be about several outcomes, as "under 18" and "over 18" often are."""
    thresholds: defaultdict[tuple[str, str], dict[Fraction, list[Rule]]] = defaultdict(lambda: defaultdict(list))
    for rule in rulebook.rules:
        for comparison in (step for step in rule.condition.postfix if isinstance(step, Comparison)):
            left, relation, right = rulebook.typed[comparison]
            if relation != "=" and left.name in rulebook.variables and right.is_number:
                thresholds[left.name, rule.outcome][right.amount.value].append(rule)
                thresholds[left.name, ""][right.amount.value].append(rule)
    found = set()
    for (name, outcome), at in sorted(thresholds.items(), key=lambda each: not each[0][1]):
        sort = rulebook.variables[name].sort
        step = Fraction(1) if sort.kind != "number" else Fraction(1, 1000)
        # "1 to 30 days" and "31 to 60 days" leave no gap, as days are counted whole.
        between = [(a, b) for a, b in pairwise(sorted(at)) if outcome and not (b - a == 1 and "days" in sort.unit)]
        spans = [(value - step, value, value + step) for value in at]
        spans += [(low, (low + high) // (2 * step) * step, high) for low, high in between]
        for below, value, above in spans:
            near = [*at.get(value, ()), *at.get(below, ()), *at.get(above, ())]
            rules = chain(near, (rule for rule in rulebook.rules_for.get(outcome, ()) if not rule.denies))
            if (name, value) not in found and _is_gap(rulebook, name, rules, (below, value, above), near):
                found.add((name, value))
                yield Gap(outcome or near[0].outcome, name, written(value, sort))


def _is_gap(rulebook: Rulebook, name: str, rules: Iterable[Rule], span: tuple[Fraction, ...], near: list[Rule]) -> bool:
    """Some rule holds on either side of the value, or up to there, and none holds at it."""
    sort = rulebook.variables[name].sort
    below, value, above = span
    step = Fraction(1) if sort.kind != "number" else Fraction(1, 1000)

    def is_covered(point: Fraction, among: Iterable[Rule]) -> bool:
        known = Known(rulebook)
        known.learn(Formula.compare(name, "=", Term(written(point, sort))))
        return any(known.left_of(rule.condition) is not BOTTOM for rule in among)

    sides = ((below, below - step), (above, above + step))
    return all(any(is_covered(point, near) for point in side) for side in sides) and not is_covered(value, rules)


def _alike(rulebook: Rulebook) -> Iterator[tuple[str, str]]:
    """Those of one sort whose words are the same, or the same but for one more."""
    words = {
        name: (variable.sort, frozenset(word[:5] for word in re.findall(r"\w{4,}|[0-9]+", meaning.lower())))
        for name, variable in rulebook.variables.items()
        if (meaning := variable.meaning or name.replace("_", " "))
    }
    first = {key: name for name, key in reversed(words.items())}
    for name, (sort, own) in words.items():
        keys = [(sort, each) for each in (own, *(own - {word} for word in sorted(own) if len(own) > 2)) if each]
        yield from ((first[key], name) for key in keys if first.get(key, name) != name)
