"""What a person should look at before trusting a rulebook."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from arglogic.logic.language import BOTTOM, TRUTH, Comparison, Formula, Term
from arglogic.logic.solving import written
from arglogic.policies.evaluation import Known, all_of, denial
from arglogic.policies.outcomes import Cases, Outcomes
from arglogic.policies.rulebook import Rule, Rulebook

MOST_CONFLICTS = 5
"""That are shown for one outcome."""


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
    for name, rules in rulebook.rules_for.items():
        outcomes = Outcomes(rulebook, [name])
        cases = Cases(rulebook, outcomes.constraints.values(), outcomes.applies.values())
        never += [rule.id for rule in rules if not cases.allow(outcomes.applies[rule.id])]
        conflicts += islice(_conflicts(outcomes, cases, name), MOST_CONFLICTS)
    return Review(tuple(conflicts), tuple(never), tuple(_gaps(rulebook)), rulebook.unused, tuple(_alike(rulebook)))


def _conflicts(outcomes: Outcomes, cases: Cases, name: str) -> Iterator[Conflict]:
    rulebook, applies = outcomes.rulebook, outcomes.applies
    rules = rulebook.rules_for[name]
    if len({rule.result for rule in rules}) < 2 or not cases.allow(clash := outcomes.clash(name)):
        return
    is_truth = rulebook.variables[name].sort == TRUTH
    clashing = [rule for rule in rules if cases.allow(clash, applies[rule.id])]
    for first, second in combinations(clashing, 2):
        both = all_of((applies[first.id], applies[second.id]))
        if first.result != second.result and cases.allow(both, first.result, denial(second.result)):
            inputs = rulebook.needed_for(rulebook.names_in([both, *(() if is_truth else (first.result,))]))
            case = {each: value for each, value in cases.example().items() if each in inputs}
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
            rules = list(dict.fromkeys(rulebook.rules_for[outcome] if outcome else near))
            rules = [rule for rule in rules if outcome == "" or not rule.denies or rule in near]
            if (name, value) not in found and _is_gap(rulebook, name, rules, (below, value, above), near):
                found.add((name, value))
                yield Gap(outcome or near[0].outcome, name, written(value, sort))


def _is_gap(rulebook: Rulebook, name: str, rules: list[Rule], span: tuple[Fraction, ...], near: list[Rule]) -> bool:
    """Some rule holds on either side of the value, or up to there, and none holds at it."""
    sort = rulebook.variables[name].sort
    below, value, above = span
    step = Fraction(1) if sort.kind != "number" else Fraction(1, 1000)

    def is_covered(point: Fraction, among: list[Rule]) -> bool:
        known = Known(rulebook)
        known.learn(Formula.compare(name, "=", Term(written(point, sort))))
        return any(known.left_of(rule.condition) is not BOTTOM for rule in among)

    sides = ((below, below - step), (above, above + step))
    return not is_covered(value, rules) and all(any(is_covered(point, near) for point in side) for side in sides)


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
