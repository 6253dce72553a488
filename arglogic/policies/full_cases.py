"""Decide a case that has all its facts, with no solver. The decision is the one that `decide` would give."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import TRUTH, Comparison, Formula, Note, Term, once_each
from arglogic.logic.solving import Reply, Value
from arglogic.policies import explaining
from arglogic.policies.compiling import Function, compiled_condition, compiled_term
from arglogic.policies.explaining import Decision, Settled
from arglogic.policies.facts import Fact
from arglogic.policies.matching import Matcher
from arglogic.policies.rulebook import Question, Rule, Rulebook


class _NeedsSolverError(Exception):
    """Rules clash, or give a whole number a fraction."""


class _Plan(NamedTuple):
    """What it takes to answer one question."""

    asked: list[str]
    needed: frozenset[str]
    inputs: frozenset[str]
    outcomes: list[str]
    """Each after those that it depends on."""
    test: Function | None
    """None if a value is asked for."""


class Evaluator:
    """It prepares each outcome and each question once, when that is first needed."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._plan_for = lru_cache(maxsize=1 << 10)(self._plan)
        self._matcher_for = cache(lambda outcome: Matcher(rulebook, rulebook.rules_for[outcome]))
        self._results: dict[str, Function] = {}

    def decide(self, question: Question, facts: Sequence[Fact]) -> Decision | None:
        """None if a fact is open, is no plain value or is about an outcome, or if the rules need a closer look."""
        if isinstance(question, Term):
            return None
        values: dict[str, Value] = {fact.name: fact.value for fact in facts}
        if "" in values or len(values) < len(facts) or not self._rulebook.rules_for.keys().isdisjoint(values):
            return None
        try:
            plan = self._plan_for(question)
            if not plan.inputs <= values.keys():
                return None
            applying = {outcome: self._settle(outcome, values) for outcome in plan.outcomes}
            truth = plan.test(values) if plan.test else None
        except (KeyError, ZeroDivisionError, _NeedsSolverError, InputError):
            return None  # the solver says what is open, or the same error in its own place
        if truth is not None:
            answer = Reply.YES if truth else Reply.NO
        else:
            answer = Reply.VALUE if question in values else Reply.UNKNOWN
        return self._decision(answer, plan, facts, values, applying)

    def _plan(self, question: Formula | str) -> _Plan:
        rulebook = self._rulebook
        asked = rulebook.asked_about(question)
        needed = rulebook.needed_for(asked)
        outcomes = [name for name in needed if name in rulebook.rules_for]
        test = None if isinstance(question, str) else compiled_condition(question, rulebook)
        return _Plan(
            asked, frozenset(needed), frozenset(needed).difference(outcomes, rulebook.placeholders), outcomes, test
        )

    def _settle(self, outcome: str, values: dict[str, Value]) -> list[Rule]:
        """Add the outcome to the values, if it has one. This gives the rules that apply."""
        rulebook = self._rulebook
        rules = self._matcher_for(outcome).matching(values)
        if len(rules) > 1:
            matching = {rule.id for rule in rules}
            rules = [rule for rule in rules if matching.isdisjoint(rulebook.exceptions[rule.id])]
        sort = rulebook.variables[outcome].sort
        if not rules:
            if sort == TRUTH:
                values[outcome] = outcome in rulebook.only_denied
            return rules
        value, *others = [self._result(rule, values) for rule in rules]
        is_fraction = sort.kind == "integer" and isinstance(value, Fraction) and value.denominator != 1
        if is_fraction or any(other != value for other in others):
            raise _NeedsSolverError
        values[outcome] = value
        return rules

    def _result(self, rule: Rule, values: dict[str, Value]) -> Value:
        step = rule.result.postfix[0]
        if not isinstance(step, Comparison):
            return not rule.denies
        if rule.id not in self._results:
            self._results[rule.id] = compiled_term(self._rulebook.as_typed(step).right, self._rulebook)
        value: Value = self._results[rule.id](values)
        return value

    def _decision(
        self,
        answer: Reply,
        plan: _Plan,
        facts: Sequence[Fact],
        values: dict[str, Value],
        applying: dict[str, list[Rule]],
    ) -> Decision:
        rulebook, is_open = self._rulebook, answer is Reply.UNKNOWN

        def rules_of(outcome: str) -> Sequence[Rule]:
            if not (applying[outcome] or is_open) and values.get(outcome) is False:
                return rulebook.granting[outcome]
            return applying[outcome] or rulebook.rules_for[outcome]

        has_offsets = explaining.has_offsets(rulebook, facts, plan.needed)
        rules: list[Rule] = []
        notes: list[Note] = []
        behind = explaining.rules_behind(rulebook, plan.asked, rules_of)
        for outcome, own in behind.items():
            can_apply = bool(applying[outcome])
            shown = explaining.shown_rules(own, can_apply)
            rules += shown
            if not can_apply and (is_open or outcome in values):
                notes.append(explaining.no_rule_applies(rulebook, outcome))
            notes += explaining.about_rules(rulebook, outcome, shown, can_apply, applying[outcome])
        bearing = tuple([fact for fact in facts if fact.name in plan.needed])
        notes += explaining.other_notes(rulebook, bearing, plan.needed)
        settled = [
            Settled(rulebook.variables[outcome], values[outcome], applying[outcome])
            for outcome in plan.outcomes
            if outcome in behind and applying[outcome]
        ]
        value = None
        if answer is Reply.VALUE:
            (name,) = plan.asked
            value = explaining.shown_value(values[name], rulebook.variables[name], applying.get(name, ()), has_offsets)
        return Decision(answer, value, tuple(rules), bearing, (), once_each(notes) if notes else (), tuple(settled))
