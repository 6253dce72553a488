"""What a person should look at before trusting a rulebook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, TypeVar

from arglogic.logic.language import BOTTOM, TRUTH, Comparison, Formula, Term, all_of, any_of, denial
from arglogic.logic.solving import written
from arglogic.policies.bands import groups_of
from arglogic.policies.evaluation import Known
from arglogic.policies.outcomes import Cases, Outcomes
from arglogic.policies.rulebook import Rule, Rulebook
from arglogic.policies.table_review import Overlap, TableGap, overlaps, table_gaps
from arglogic.policies.unrolling import lengths_to_review, longest_to_review, unrolled, unrolled_names, written_name

T = TypeVar("T")

MOST_SHOWN = 5
"""Conflicts, overlaps, or gaps of a table, for one outcome."""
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
    gaps: tuple[Gap | TableGap, ...]
    unused: tuple[str, ...]
    alike: tuple[tuple[str, str], ...]
    """Variables that may be one."""
    overlaps: tuple[Overlap, ...]
    fractions: tuple[str, ...]
    """Rules that can give a fraction to a whole number."""
    longest_list: int | None
    """If cases supply lists, the length up to which they were reviewed."""


def review(rulebook: Rulebook) -> Review:
    findings = _Findings()
    for lengths in lengths_to_review(rulebook):
        plain = unrolled(rulebook, lengths)
        findings.add(plain)
    used = {name for name in rulebook.variables for own in unrolled_names(plain, name) if own not in plain.unused}
    return Review(
        findings.first(Conflict),
        tuple(rule.id for rule in rulebook.rules if rule.id not in findings.can_apply),
        (*findings.first(TableGap), *findings.gaps.values()),
        tuple(name for name, sort, _ in rulebook.variables.values() if name not in used and sort.kind != "list"),
        tuple(_alike(rulebook)),
        findings.first(Overlap),
        tuple(findings.fractions),
        longest_to_review(rulebook) if rulebook.open_lists else None,
    )


class _Findings:
    """Over the unrollings of one rulebook. What holds for several members or lengths is kept once."""

    def __init__(self) -> None:
        self.can_apply: set[str] = set()
        self.fractions: dict[str, None] = {}
        self.gaps: dict[tuple[str, str], Gap] = {}
        self._found: defaultdict[tuple[type, str], dict[object, Any]] = defaultdict(dict)
        self._reviewed: set[object] = set()

    def add(self, rulebook: Rulebook) -> None:
        for name, rules in rulebook.rules_for.items():
            needed = [rule for other in rulebook.needed_for([name]) for rule in rulebook.rules_for.get(other, ())]
            if (logic := (name, *((rule.id, rule.condition, rule.result) for rule in needed))) in self._reviewed:
                continue
            self._reviewed.add(logic)
            outcomes = Outcomes(rulebook, [name])
            self.can_apply |= set(
                _able_to_apply(outcomes, [rule for rule in rules if rule.label not in self.can_apply])
            )
            self.fractions |= dict.fromkeys(_giving_fractions(outcomes, name))
            searches: list[Iterator[Conflict | Overlap | TableGap]]
            searches = [_conflicts(outcomes, name), overlaps(outcomes, name), table_gaps(outcomes, name)]
            for search in searches:
                for finding in islice(search, MOST_SHOWN):
                    self._keep(finding, rulebook, name)
        for gap in _gaps(rulebook):
            if not any(rule.row for rule in rulebook.rules_for[gap.outcome]):  # a table's gaps come with cases
                self.gaps.setdefault((written_name(rulebook, gap.variable), gap.value), gap)

    def _keep(self, finding: Conflict | Overlap | TableGap, rulebook: Rulebook, name: str) -> None:
        case = tuple((written_name(rulebook, variable), value) for variable, value in finding.case.items())
        key = case if isinstance(finding, TableGap) else finding.rules
        lengths = {list_name: str(length) for list_name, length in rulebook.lengths.items()}
        with_lengths = finding._replace(case={**lengths, **finding.case})
        self._found[type(finding), written_name(rulebook, name)].setdefault(key, with_lengths)

    def first(self, kind: type[T]) -> tuple[T, ...]:
        by_outcome = [found.values() for (own, _), found in self._found.items() if own is kind]
        return tuple(finding for findings in by_outcome for finding in islice(findings, MOST_SHOWN))


def _giving_fractions(outcomes: Outcomes, name: str) -> Iterator[str]:
    for rule in outcomes.rulebook.rules_for[name]:
        when = outcomes.gives_fraction(rule)
        if when is not BOTTOM and Cases(outcomes.rulebook, outcomes.before(name), [when]).allow(when):
            yield rule.label


def _able_to_apply(outcomes: Outcomes, rules: Sequence[Rule]) -> Iterator[str]:
    for start in range(0, len(rules), _RULES_A_SOLVER):
        some = rules[start : start + _RULES_A_SOLVER]
        applies = [outcomes.applies[rule.id] for rule in some]
        cases = Cases(outcomes.rulebook, outcomes.behind(applies), applies)
        yield from (rule.label for rule, formula in zip(some, applies, strict=True) if cases.allow(formula))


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
    possible = [rule for rule in outcomes.rulebook.rules_for[name] if outcomes.applies[rule.id] is not BOTTOM]
    for rules in groups_of(outcomes.rulebook, possible, _RULES_A_SOLVER):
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
    before = outcomes.before(name)
    if before and not Cases(rulebook, [], [clash]).allow(clash):  # which is much less work, and mostly settles it
        return
    cases = Cases(rulebook, before, [clash])
    for first in _applying(outcomes, cases, rules, [clash]):
        rivals = [rule for rule in rules[rules.index(first) + 1 :] if rule.result != first.result]
        for second in _applying(outcomes, cases, rivals, [clash, applies[first.id]]):
            both = all_of((applies[first.id], applies[second.id]))
            if cases.allow(both, first.result, denial(second.result)):
                inputs = rulebook.needed_for(rulebook.names_in([both, *(() if is_truth else (first.result,))]))
                case = {variable: value for variable, value in cases.example().items() if variable in inputs}
                yield Conflict((first.label, second.label), case)


def _gaps(rulebook: Rulebook) -> Iterator[Gap]:
    """The rules that set thresholds may be about several outcomes, as "under 18" and "over 18" often are."""
    thresholds: defaultdict[tuple[str, str], dict[Fraction, list[Rule]]] = defaultdict(lambda: defaultdict(list))
    for rule in rulebook.rules:
        for comparison in (step for step in rule.condition.postfix if isinstance(step, Comparison)):
            left, relation, right = rulebook.typed[comparison]
            if relation != "=" and not rule.row and left.name in rulebook.variables and right.is_number:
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
