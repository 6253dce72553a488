"""Make drafts into rules, and find which are exceptions to which. Where that is not plain, they conflict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from arglogic.logic.language import AND, TOP, Comparison, Formula, negate, split, unit_named
from arglogic.nl.policies.conditions import all_of
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.policies import Rule

_MOST_CONDITIONS = 8  # of a rule that is found to be narrower than another


class _Numbered(NamedTuple):
    draft: Draft
    rule: Rule


def rules_of(drafts: Sequence[Draft]) -> list[Rule]:
    rules: list[Rule] = []
    by_outcome: defaultdict[str, list[_Numbered]] = defaultdict(list)
    for draft in drafts:
        rule, *exceptions = _own_rules(draft, len(rules) + 1)
        rules += [rule, *exceptions]
        by_outcome[draft.outcome].append(_Numbered(draft, rule))
    overridden = {id: others for own in by_outcome.values() for id, others in _overridden(own)}
    rules = [rule._replace(overrides=overridden.get(rule.id, rule.overrides)) for rule in rules]
    for own in by_outcome.values():
        for rule in _past_tighter_limits(own):
            rules.append(rule._replace(id=f"r{len(rules) + 1}"))
    return rules


def _own_rules(draft: Draft, first: int) -> Iterator[Rule]:
    """An exception to a permission is a ban. One to a ban or a fee does not say what holds instead."""
    id, condition = f"r{first}", all_of(draft.kind, draft.condition)
    if draft.effect is Effect.GRANTS:
        yield Rule(id, condition, draft.result, draft.quote)
        for number, (exempted, quote) in enumerate(draft.exceptions, first + 1):
            yield Rule(f"r{number}", all_of(condition, exempted), ~draft.result, quote or draft.quote, (id,))
    else:
        condition = all_of(condition, *(negate(exempted) for exempted, _ in draft.exceptions))
        text = " ".join([draft.quote.text, *(quote.text for _, quote in draft.exceptions if quote)])
        yield Rule(id, condition, draft.result, draft.quote._replace(text=text))


def _parts(draft: Draft) -> frozenset[Formula]:
    return frozenset(split(all_of(draft.kind, draft.condition), AND)) - {TOP}


def _has_only_thresholds(draft: Draft) -> bool:
    return draft.kind == TOP and all(part.terms for part in _parts(draft))


def _overridden(own: Sequence[_Numbered]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """For each rule of one outcome, those that it overrides."""
    with_parts: defaultdict[frozenset[Formula], list[int]] = defaultdict(list)
    for position, (draft, _) in enumerate(own):
        with_parts[_parts(draft)].append(position)
    granting = [position for position, (draft, _) in enumerate(own) if draft.effect in (Effect.GRANTS, Effect.SETS)]
    for position, (draft, rule) in enumerate(own):
        parts = _parts(draft)
        sizes = range(len(parts) if len(parts) <= _MOST_CONDITIONS else 0)
        wider = (
            at for size in sizes for some in combinations(parts, size) for at in with_parts.get(frozenset(some), ())
        )
        others = {at for at in wider if own[at].draft.effect is not Effect.REQUIRES}
        if draft.effect not in (Effect.GRANTS, Effect.SETS):
            others |= {at for at in granting if _wins(draft, own[at].draft, is_later=position > at)}
        yield rule.id, tuple(own[at].rule.id for at in sorted(others) if own[at].rule.result != rule.result)


def _wins(restriction: Draft, grant: Draft, is_later: bool) -> bool:
    if restriction.effect is Effect.REQUIRES:
        return True
    if _parts(restriction) <= _parts(grant) or not _parts(restriction):
        return False
    if restriction.effect is Effect.WAIVES:
        return grant.is_cell or _has_only_thresholds(grant)
    return _has_only_thresholds(grant) or (grant.kind == TOP and is_later)


def _past_tighter_limits(own: Sequence[_Numbered]) -> Iterator[Rule]:
    """After "items within 30 days", "phones within 14 days" also says that a phone cannot wait for 20."""
    grants = [numbered for numbered in own if numbered.draft.effect is Effect.GRANTS]
    general = [numbered for numbered in grants if _has_only_thresholds(numbered.draft)]
    for draft, rule in (numbered for numbered in grants if not _has_only_thresholds(numbered.draft)):
        for limit in split(rule.condition, AND):
            wider = tuple(
                other.id
                for _, other in general
                if any(_is_tighter(limit, part) for part in split(other.condition, AND))
            )
            if wider:
                rest = (part for part in split(rule.condition, AND) if part != limit)
                yield Rule("", all_of(*rest, negate(limit)), ~draft.result, draft.quote, wider)


def _is_tighter(first: Formula, second: Formula) -> bool:
    match first.postfix, second.postfix:
        case (Comparison() as ours,), (Comparison() as theirs,) if ours.left == theirs.left and ours.right.is_number:
            low, high = (step.right.amount.value * unit_named(step.right.amount.unit).size for step in (ours, theirs))
            sides = ours.relation[0], theirs.relation[0]
            return (sides == ("<", "<") and low < high) or (sides == (">", ">") and low > high)
    return False
