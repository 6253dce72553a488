"""A decision, and the evidence that goes with it however it was reached."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    IN_UTC,
    MOMENT,
    NO_HOLIDAYS,
    NO_LOCAL_DAY,
    TRUTH,
    Kind,
    Note,
    has_offset,
    inner_terms,
    terms_of,
)
from arglogic.logic.solving import Reply, Value, written
from arglogic.policies.facts import Fact
from arglogic.policies.rulebook import Rule, Rulebook, Variable


class Settled(NamedTuple):
    """An outcome on the way to an answer."""

    variable: Variable
    value: Value
    rules: Sequence[Rule]
    """Those that apply."""


class Decision(NamedTuple):
    answer: Reply
    value: str | None
    rules: tuple[Rule, ...]
    facts: tuple[Fact, ...]
    """Those about anything that the question depends on."""
    open: tuple[str, ...]
    """The conditions that would settle it, the most useful first."""
    notes: tuple[Note, ...]
    settled: tuple[Settled, ...] = ()
    """Each after those that it rests on."""


def rules_behind(
    rulebook: Rulebook, asked: Iterable[str], rules_of: Callable[[str], Sequence[Rule]]
) -> dict[str, Sequence[Rule]]:
    """By outcome, the rules that `rules_of` picks for those that are asked about, and for those that these use."""
    found = {name: rules_of(name) for name in asked if name in rulebook.rules_for}
    waiting = list(found)
    for name in waiting:
        rules = found[name]
        if rules is rulebook.rules_for[name]:
            used = rulebook.outcomes_used_for[name]
        else:
            used = [outcome for rule in rules for outcome in rulebook.outcomes_used_by[rule.id]]
        for outcome in used:
            if outcome not in found:
                found[outcome] = rules_of(outcome)
                waiting.append(outcome)
    return found


def shown_rules(rules: Sequence[Rule], can_apply: bool) -> Sequence[Rule]:
    """A table's rows are no evidence where none of them applies."""
    return rules if can_apply else [rule for rule in rules if not rule.row]


def percentage_in(rules: Sequence[Rule]) -> str:
    """The percentage that they all give, if they do. It is shown as they have it."""
    given = terms_of(rules[0].result.postfix[0])[1].name if rules else ""
    return given if given.endswith("%") and all(rule.result == rules[0].result for rule in rules) else ""


def shown_value(value: Value, variable: Variable, rules: Sequence[Rule], has_offsets: bool) -> str:
    if percentage := percentage_in(rules):
        return percentage
    try:
        return written(value, IN_UTC if has_offsets and variable.sort == MOMENT else variable.sort)
    except ValueError:
        raise InputError(f"{variable.name} comes to no date of the years 1 to 9999") from None


def has_offsets(rulebook: Rulebook, facts: Iterable[Fact], needed: Set[str]) -> bool:
    """Whether the moments of a case have offsets from UTC. Raises `InputError` if only some do."""
    if not rulebook.has_moments:
        return False
    terms = [term for fact in facts for term in inner_terms(fact.formula)]
    moments = [*rulebook.moments, *(term.name for term in terms if term.is_number and term.amount.point == MOMENT)]
    kinds = {has_offset(moment): moment for moment in moments}
    if len(kinds) > 1:
        advice = f"{kinds[True]} has one, and {kinds[False]} has none. Give every moment an offset, or none."
        raise InputError("some moments have an offset from UTC, and some do not", advice)
    if True in kinds and not needed.isdisjoint(rulebook.moving_moments):
        raise InputError(*NO_LOCAL_DAY)
    return True in kinds


def disagreement(rules: Iterable[Rule]) -> Note:
    labels = list(dict.fromkeys(rule.label for rule in rules))
    if len(labels) == 1:
        return Note(Kind.DISAGREEMENT, f"Rule {labels[0]} applies to several members, and gives different values.")
    return Note(Kind.DISAGREEMENT, f"Rules {' and '.join(labels)} apply and disagree, and none of them has priority.")


def no_rule_applies(rulebook: Rulebook, outcome: str) -> Note:
    rules, variable = rulebook.rules_for[outcome], rulebook.variables[outcome]
    meaning = variable.meaning or outcome
    if variable.sort != TRUTH:
        return Note(Kind.QUALIFICATION, f'No rule gives "{meaning}" in this case.')
    listed = "exceptions and requirements" if outcome in rulebook.only_denied else "ways"
    text = f'The {listed} that are listed for "{meaning}" are taken to be the only ones'
    if any(rule.is_open for rule in rules):
        return Note(Kind.UNSAFE, f"{text}, though some are examples.")
    return Note(Kind.ASSUMED, f"{text}.")


def not_whole(rule: Rule, variable: Variable, value: Value) -> Note:
    gives = f'Rule {rule.label} gives {written(value, variable.sort)}, but "{variable.meaning or variable.name}"'
    return Note(Kind.QUALIFICATION, f"{gives} is a whole number. The rule needs round, floor or ceil.")


def about_rules(
    rulebook: Rulebook, outcome: str, shown: Sequence[Rule], can_apply: bool, applying: Sequence[Rule]
) -> Iterator[Note]:
    """The caveats on which an outcome may turn. `can_apply` says whether the `shown` rules do, or just might have."""
    for rule in shown:
        yield from _doubts(rule, None, can_apply)
        if rule.id in rulebook.with_business_days:
            yield NO_HOLIDAYS
    for rule in rulebook.too_narrow[outcome]:
        if not any(_makes_no_matter(rule, other, rulebook) for other in applying):
            yield from _doubts(rule, False)


def _doubts(rule: Rule, *scopes: bool | None) -> list[Note]:
    return [Note(Kind.DOUBT, f"Rule {rule.label}: {doubt}") for doubt in rule.caveats_among(*scopes)]


def _makes_no_matter(rule: Rule, applying: Rule, rulebook: Rulebook) -> bool:
    """Whether the outcome would be the same if the rule applied too. A table's rows share their caveats."""
    return (
        rule.shares_table_with(applying)
        or applying.result == rule.result
        or applying.id in rulebook.exceptions[rule.id]
    )


def other_notes(rulebook: Rulebook, facts: Iterable[Fact], needed: Container[str]) -> Iterator[Note]:
    for fact in facts:
        if fact.doubt:
            yield Note(Kind.DOUBT, fact.doubt, words=fact.source)
    for quote, outcomes in rulebook.unread:
        if any(outcome in needed for outcome in outcomes):
            yield Note(Kind.UNREAD, f'This was not read, and may bear on it: "{quote.text}"', words=quote.text)
