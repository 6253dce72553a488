"""Find the rows of a table that overlap, and the cases that it leaves out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import BOTTOM, TOP, TRUTH, Atom, Comparison, Formula, all_of, any_of, denial
from arglogic.policies.facts import given, is_never_negative
from arglogic.policies.outcomes import Cases, Outcomes
from arglogic.policies.rulebook import Rule

_MOST_TRIES = 20


class Overlap(NamedTuple):
    """Two rows that both apply and agree. If they disagree, that is a conflict."""

    rules: tuple[str, str]
    case: Mapping[str, str]


class TableGap(NamedTuple):
    """A case to which neither a row nor another rule gives the outcome. No fact can be left out of it."""

    outcome: str
    table: str
    case: Mapping[str, str]


def overlaps(outcomes: Outcomes, name: str) -> Iterator[Overlap]:
    alike: defaultdict[tuple[str, Formula], list[Rule]] = defaultdict(list)
    for rule in outcomes.rulebook.rules_for[name]:
        if rule.row and outcomes.applies[rule.id] is not BOTTOM:
            alike[rule.row.table, rule.result].append(rule)
    for rows in alike.values():
        if len(rows) > 1:
            asked = [outcomes.applies[row.id] for row in rows]
            yield from _within(outcomes, Cases(outcomes.rulebook, outcomes.before(name), asked), rows)


def _within(outcomes: Outcomes, cases: Cases, rows: Sequence[Rule]) -> Iterator[Overlap]:
    if len(rows) > 1:
        first, second = rows[: len(rows) // 2], rows[len(rows) // 2 :]
        yield from _within(outcomes, cases, first)
        yield from _between(outcomes, cases, first, second)
        yield from _within(outcomes, cases, second)


def _between(outcomes: Outcomes, cases: Cases, first: Sequence[Rule], second: Sequence[Rule]) -> Iterator[Overlap]:
    sides = [any_of(outcomes.applies[row.id] for row in rows) for rows in (first, second)]
    if not cases.allow(*sides):
        return
    if len(first) > 1:
        yield from _between(outcomes, cases, first[: len(first) // 2], second)
        yield from _between(outcomes, cases, first[len(first) // 2 :], second)
    elif len(second) > 1:
        yield from _between(outcomes, cases, first, second[: len(second) // 2])
        yield from _between(outcomes, cases, first, second[len(second) // 2 :])
    elif first[0].label != second[0].label:
        rulebook = outcomes.rulebook
        inputs = rulebook.needed_for(rulebook.names_in([first[0].condition, second[0].condition]))
        case = {name: value for name, value in cases.example().items() if name in inputs}
        yield Overlap((first[0].label, second[0].label), case)


def table_gaps(outcomes: Outcomes, name: str) -> Iterator[TableGap]:
    """A table of yes or no has gaps only if it has rows for both."""
    rulebook = outcomes.rulebook
    rules = rulebook.rules_for[name]
    rows = [rule for rule in rules if rule.row]
    if not rows or (rulebook.variables[name].sort == TRUTH and len({row.denies for row in rows}) == 1):
        return
    table = next((row.row.table for row in rows if row.row and row.condition is not BOTTOM), "")
    uncovered = denial(any_of(outcomes.applies[rule.id] for rule in rules))
    inputs = rulebook.needed_for(rulebook.names_in([uncovered]))
    usual = [outcomes.is_given(other) for other in inputs if other in rulebook.rules_for]
    usual += [Formula.compare(other, ">=", 0) for other in inputs if is_never_negative(rulebook.variables[other].sort)]
    cases = Cases(rulebook, [*outcomes.before(name), *usual], [uncovered])
    wanted = [uncovered]
    for _ in range(_MOST_TRIES):
        if not (table and cases.allow(*wanted)):
            return
        case = {other: value for other, value in cases.example().items() if other in inputs}
        for other in list(case):
            fewer = {each: value for each, value in case.items() if each != other}
            if (left := _given(outcomes, name, fewer)) and _is_uncovered(left, name):
                case = fewer
        if not (left := _given(outcomes, name, case)):
            return
        if _is_uncovered(left, name):
            yield TableGap(name, table, case)
        wanted.append(denial(_cases_like(left, uncovered)))


def _given(outcomes: Outcomes, name: str, case: Mapping[str, str]) -> Outcomes | None:
    """None if a value cannot be given as a fact, as a third cannot."""
    try:
        facts = [given(outcomes.rulebook, *fact).formula for fact in case.items()]
    except InputError:
        return None
    return Outcomes(outcomes.rulebook, [name], facts)


def _is_uncovered(outcomes: Outcomes, name: str) -> bool:
    return all(outcomes.applies[rule.id] is BOTTOM for rule in outcomes.rulebook.rules_for[name])


def _cases_like(outcomes: Outcomes, formula: Formula) -> Formula:
    """Those that agree with this one on each part of the formula that it settles."""
    parts = [Formula((step,)) for step in dict.fromkeys(formula.postfix) if isinstance(step, Atom | Comparison)]
    truths = {part: outcomes.known.left_of(part) for part in parts}
    return all_of(part if truth is TOP else ~part for part, truth in truths.items() if truth in (TOP, BOTTOM))
