"""Cases at the edges of each rule: one in which it applies, and those that differ from that in one fact."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    TRUTH,
    Comparison,
    Formula,
    Sort,
    denial,
    formula_of,
    inner_terms,
    number_text,
    operators,
)
from arglogic.logic.solving import written
from arglogic.policies.facts import given, is_never_negative
from arglogic.policies.outcomes import Cases, Outcomes, settled_value
from arglogic.policies.rulebook import Rule, Rulebook
from arglogic.policies.unrolling import lengths_to_review, unrolled

_RULES_A_SOLVER = 50  # a solver slows down with each formula that it has seen


class BoundaryCase(NamedTuple):
    rule: str
    outcome: str
    facts: Mapping[str, str]
    """With the length of each list."""


def boundary_cases(rulebook: Rulebook) -> Iterator[BoundaryCase]:
    """In the order of the rules, and each once. A rule is tried on the shortest lists for which it can apply."""
    found: dict[str, list[BoundaryCase]] = {}
    for lengths in sorted(lengths_to_review(rulebook), key=lambda lengths: 0 in lengths.values()):
        plain = unrolled(rulebook, lengths)
        of_lists = {name: str(length) for name, length in lengths.items()}
        for name, rules in plain.rules_for.items():
            if not (left := [rule for rule in rules if rule.label not in found]):
                continue
            for rule, case in _cases_for(left, Outcomes(plain, [name])):
                cases = [_with_percentages(each, plain) for each in (case, *_neighbours(case, rule, plain))]
                found.setdefault(rule.label, [BoundaryCase(rule.label, name, of_lists | facts) for facts in cases])
    seen = set()
    for rule in rulebook.rules:
        for boundary in found.get(rule.id, ()):
            if (key := (boundary.outcome, frozenset(boundary.facts.items()))) not in seen:
                seen.add(key)
                yield boundary


def _with_percentages(case: Mapping[str, str], rulebook: Rulebook) -> dict[str, str]:
    shares = {name: value for name, value in case.items() if name in rulebook.percentages}
    return {**case, **{name: f"{number_text(100 * Fraction(value))}%" for name, value in shares.items()}}


def _cases_for(rules: Sequence[Rule], outcomes: Outcomes) -> Iterator[tuple[Rule, dict[str, str]]]:
    """For some rules of one outcome, with all the facts that it needs.

    If it can be, no other rule applies and no amount is below 1.
    """
    rulebook, name = outcomes.rulebook, rules[0].outcome
    needed = rulebook.needed_for([name])
    inputs = [other for other in needed if other not in rulebook.rules_for and other not in rulebook.placeholders]
    sorts = {other: rulebook.variables[other].sort for other in inputs}
    holding = outcomes.before(name)
    holding += [Formula.compare(other, ">=", 0) for other in inputs if is_never_negative(sorts[other])]
    wishes = [outcomes.is_given(other) for other in needed if other in rulebook.rules_for and other != name]
    wishes += [Formula.compare(other, ">=", 1) for other in inputs if sorts[other].is_number]
    for start in range(0, len(rules), _RULES_A_SOLVER):
        some = rules[start : start + _RULES_A_SOLVER]
        rivals = some if all(rule.row for rule in some) else rulebook.rules_for[name]
        cases = Cases(rulebook, holding, [*wishes, *(outcomes.applies[rule.id] for rule in rivals)])
        for rule in some:
            alone = [] if rule.row else [denial(outcomes.applies[other.id]) for other in rivals if other is not rule]
            if (example := _example(cases, outcomes.applies[rule.id], [*wishes, *alone])) is not None:
                case = {other: example.get(other) or _any_value(sorts[other]) for other in inputs}
                if all(_can_be_given(rulebook, *fact) for fact in case.items()):
                    yield rule, case


def _example(cases: Cases, needed: Formula, wishes: Sequence[Formula]) -> dict[str, str] | None:
    """With each wish that can be had beside the earlier ones."""
    if cases.allow(needed, *wishes):
        return cases.example()
    kept = [needed]
    if not cases.allow(needed):
        return None
    for wish in wishes:
        if cases.allow(*kept, wish):
            kept.append(wish)
    return cases.example() if cases.allow(*kept) else None


def _any_value(sort: Sort) -> str:
    if sort == TRUTH or sort.values:
        return sort.values[0] if sort.values else "no"
    return {"date": "2026-01-01", "moment": "2026-01-01T12:00", "time": "12:00"}.get(sort.kind, "1")


def _neighbours(case: dict[str, str], rule: Rule, rulebook: Rulebook) -> Iterator[dict[str, str]]:
    conditionals = [term for term in inner_terms(rule.result) if term.name == operators.CONDITIONAL]
    tests = [rule.condition, *(formula_of(term.arguments[0]) for term in conditionals)]
    comparisons = [step for test in tests for step in test.postfix if isinstance(step, Comparison)]
    for name in rulebook.names_in(tests):
        if name in case:
            for value in _other_values(name, case, comparisons, rulebook):
                if _can_be_given(rulebook, name, value):
                    yield case | {name: value}


def _other_values(
    name: str, case: Mapping[str, str], comparisons: list[Comparison], rulebook: Rulebook
) -> Iterator[str]:
    """The other truth value, the other choices, or each threshold with the values just beside it."""
    sort = rulebook.variables[name].sort
    if sort == TRUTH:
        yield "no" if case[name] == "yes" else "yes"
    elif sort.values:
        yield from sort.values
    else:
        for comparison in comparisons:
            if (threshold := _threshold(name, case, comparison, rulebook)) is not None:
                step = _step_beside(threshold, sort)
                is_a_count = sort.kind == "integer" and threshold == 0  # no case has -1 of anything
                yield from (written(threshold + side * step, sort) for side in ((0, 1) if is_a_count else (-1, 0, 1)))


def _threshold(name: str, case: Mapping[str, str], comparison: Comparison, rulebook: Rulebook) -> Fraction | None:
    """The one value at which the two sides are equal, given the case's other facts."""
    if name not in rulebook.names_in([Formula((comparison,))]):
        return None
    others = [given(rulebook, other, value).formula for other, value in case.items() if other != name]
    value = settled_value(rulebook, [*others, Formula((comparison._replace(relation="="),))], name)
    return value if isinstance(value, Fraction) else None


def _step_beside(threshold: Fraction, sort: Sort) -> Fraction:
    """A cent for money, and less than a unit beside a small or fractional threshold. Otherwise it is a unit."""
    if sort.kind != "number":
        return Fraction(1)
    if sort.unit.isupper():
        return Fraction(1, 100)
    return Fraction(1) if threshold.denominator == 1 and threshold > 1 else Fraction(1, 10 * threshold.denominator)


def _can_be_given(rulebook: Rulebook, name: str, value: str) -> bool:
    """A solver may choose a value that no case can state, such as a third or a negative weight."""
    try:
        given(rulebook, name, value)
    except InputError:
        return False
    return True
