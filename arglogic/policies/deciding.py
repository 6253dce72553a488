"""Answer a question about one case, with the rules that decide it or the conditions that would."""

from collections.abc import Iterator, Sequence

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import (
    AND,
    BOTTOM,
    TOP,
    TRUTH,
    Atom,
    Comparison,
    Formula,
    Note,
    Term,
    all_of,
    any_of,
    atom,
    denial,
    once_each,
    split,
)
from arglogic.logic.solving import Reply, Value
from arglogic.policies import explaining
from arglogic.policies.evaluation import Known
from arglogic.policies.explaining import Decision, Settled
from arglogic.policies.facts import Fact
from arglogic.policies.outcomes import Cases, Outcomes, settled_value
from arglogic.policies.rulebook import Question, Rule, Rulebook

_MOST_RANKED = 30  # conditions; the others stay in the order of the rules


def decide(rulebook: Rulebook, question: Question, facts: Sequence[Fact]) -> Decision:
    """Raises `InputError` if the facts cannot all be true."""
    if isinstance(question, Term):
        return _decide_sum(rulebook, question, facts)
    case = _Case(rulebook, rulebook.asked_about(question), facts)
    answer, value = case.value_of(question) if isinstance(question, str) else (case.truth_of(question), None)
    open = case.open_conditions(question) if answer is Reply.UNKNOWN else ()
    return case.decision(answer, value, open)


def _decide_sum(rulebook: Rulebook, amount: Term, facts: Sequence[Fact]) -> Decision:
    names = rulebook.asked_about(amount)
    equation = Comparison(Term(names[0]), "=", amount)
    case = _Case(rulebook, names, facts)
    value = case.known.value(rulebook.as_typed(equation).right)
    if value is None:
        return case.decision(Reply.UNKNOWN, None, case.open_conditions(Formula((equation,))))
    return case.decision(Reply.VALUE, explaining.shown_value(value, rulebook.variables[names[0]], (), False), ())


class _Case:
    def __init__(self, rulebook: Rulebook, asked: Sequence[str], facts: Sequence[Fact]) -> None:
        self._rulebook, self._asked = rulebook, asked
        self._needed = set(rulebook.needed_for(asked))
        self.facts = _bearing_on(rulebook, self._needed, facts)
        formulas = [fact.formula for fact in self.facts]
        self._outcomes = Outcomes(rulebook, [*asked, *rulebook.names_in(formulas)], formulas)
        self.known = self._outcomes.known
        self._holding = [*formulas, *self._outcomes.constraints.values()]
        self._cases = Cases(rulebook, self._holding, self._outcomes.applies.values())
        self._has_offsets = explaining.has_offsets(rulebook, facts, self._needed)
        _check_facts(rulebook, facts)
        self._own_cases: dict[str, Cases] = {}
        self._is_outcome_given = not rulebook.rules_for.keys().isdisjoint(rulebook.names_in(formulas))
        if self._is_outcome_given and not self._cases.allow():
            raise InputError(f"the rules do not allow these facts: {'; '.join(fact.source for fact in self.facts)}")

    def truth_of(self, question: Formula) -> Reply:
        left = self.known.left_of(question)
        if left is TOP or left is BOTTOM:
            return Reply.YES if left is TOP else Reply.NO
        cases = Cases(self._rulebook, self._holding, [left])
        return Reply.NO if not cases.allow(left) else Reply.UNKNOWN if cases.allow(denial(left)) else Reply.YES

    def value_of(self, name: str) -> tuple[Reply, str | None]:
        variable = self._rulebook.variables[name]
        rules = list(filter(self._may_apply, self._rulebook.rules_for.get(name, ())))
        value = self.known.value(Term(name))
        if value is None and rules:
            try:
                value = settled_value(self._rulebook, self._holding, name)
            except LimitError:
                if not self.open_conditions(name):  # or else those are the way to settle it
                    raise
        if value is None:
            return Reply.UNKNOWN, None
        return Reply.VALUE, explaining.shown_value(value, variable, rules, self._has_offsets)

    def _may_apply(self, rule: Rule) -> bool:
        applies = self._outcomes.applies[rule.id]
        if applies is TOP or applies is BOTTOM:
            return applies is TOP
        return self._cases_for(rule.outcome).allow(applies)

    def _must_apply(self, rule: Rule) -> bool:
        applies = self._outcomes.applies[rule.id]
        if applies is TOP or applies is BOTTOM:
            return applies is TOP
        return not self._cases_for(rule.outcome).allow(denial(applies))

    def _cases_for(self, name: str) -> Cases:
        """Without the outcomes that its conditions do not use, which may be many and hard, as a list's are."""
        if self._is_outcome_given or not self._rulebook.source:
            return self._cases
        if name not in self._own_cases:
            rulebook = self._rulebook
            applies = [self._outcomes.applies[rule.id] for rule in rulebook.rules_for[name]]
            loose = [fact.formula for fact in self.facts if not fact.name]
            used = set(rulebook.needed_for(rulebook.names_in([*applies, *loose])))
            holding = [*loose, *(fact.formula for fact in self.facts if fact.name in used)]
            holding += [constraint for other, constraint in self._outcomes.constraints.items() if other in used]
            self._own_cases[name] = Cases(rulebook, holding, applies)
        return self._own_cases[name]

    def open_conditions(self, question: Formula | str) -> tuple[str, ...]:
        rulebook, outcomes = self._rulebook, self._outcomes
        self._learn_from_bounds()
        waiting = [question] if isinstance(question, str) else rulebook.names_in([self.known.left_of(question)])
        found = dict.fromkeys(waiting)
        for name in waiting:
            rules = rulebook.rules_for.get(name, ())
            left = [self._still_open(outcomes.applies[rule.id]) for rule in rules]
            left += [rule.result for rule, each in zip(rules, left, strict=True) if each is not BOTTOM]
            used = rulebook.names_in(map(self.known.with_branches_taken, left))
            more = [each for each in used if each not in found and self._known_value(each) is None]
            found |= dict.fromkeys(more)
            waiting += more
        names = [name for name in found if name not in rulebook.rules_for and name not in rulebook.placeholders]
        lists = dict.fromkeys(filter(None, map(rulebook.placeholders.get, found)))
        ranked = sorted(names[:_MOST_RANKED], key=lambda name: not self._can_settle(name))
        return (*lists, *ranked, *names[_MOST_RANKED:])

    def _still_open(self, formula: Formula) -> Formula:
        """A bound on a choice may settle an "or" of its values, and none of them alone."""
        left = self.known.left_of(formula)
        if left is BOTTOM or all(fact.formula.operator != "or" for fact in self.facts):
            return left
        return all_of(part for part in split(left, AND) if part.operator != "or" or self._cases.allow(denial(part)))

    def _learn_from_bounds(self) -> None:
        """A fact such as "over 30 days" gives no value, but settles some comparisons."""
        loose = [fact.formula for fact in self.facts if fact.formula.operator not in ("atom", "=")]
        names = set(self._rulebook.names_in(loose))
        steps = (step for each in self._outcomes.applies.values() for step in each.postfix) if names else ()
        for part in dict.fromkeys(Formula((step,)) for step in steps if isinstance(step, Atom | Comparison)):
            if not names.isdisjoint(self._rulebook.names_in([part])):
                for side in (side for side in (part, ~part) if not self._cases.allow(denial(side))):
                    self.known.learn(side)

    def _can_settle(self, name: str) -> bool:
        """Whether some answer about it would settle the question by itself. A number is taken to."""
        if self._rulebook.variables[name].sort != TRUTH:
            return True
        for answer in (atom(name), ~atom(name)):
            known = Outcomes(self._rulebook, self._asked, [*(fact.formula for fact in self.facts), answer]).known
            unsettled = (each for each in self._asked if known.left_of(atom(each)) not in (TOP, BOTTOM))
            if all(known.value(Term(each)) is not None for each in unsettled):
                return True
        return False

    def decision(self, answer: Reply, value: str | None, open: tuple[str, ...]) -> Decision:
        rulebook, is_open = self._rulebook, answer is Reply.UNKNOWN
        behind = explaining.rules_behind(rulebook, self._asked, lambda name: self._deciding(name, is_open))
        rules: list[Rule] = []
        notes: list[Note] = []
        for name, own in behind.items():
            can_apply = any(map(self._may_apply, own))
            shown = explaining.shown_rules(own, can_apply)
            rules += shown
            notes += self._about_outcome(name, is_stuck=is_open and not open)
            sure = list(filter(self._must_apply, shown)) if rulebook.too_narrow[name] else []
            notes += explaining.about_rules(rulebook, name, shown, can_apply, sure)
        notes += explaining.other_notes(rulebook, self.facts, self._needed)
        settled = [
            Settled(rulebook.variables[name], known, self._applying(name))
            for name in self._outcomes.names
            if name in behind and self._applying(name) and (known := self._known_value(name)) is not None
        ]
        return Decision(answer, value, tuple(rules), self.facts, open, once_each(notes), tuple(settled))

    def _applying(self, name: str) -> list[Rule]:
        return [rule for rule in self._rulebook.rules_for[name] if self._outcomes.applies[rule.id] is TOP]

    def _known_value(self, name: str) -> Value | None:
        if self._rulebook.variables[name].sort != TRUTH:
            return self.known.value(Term(name))
        left = self.known.left_of(atom(name))
        return left is TOP if left is TOP or left is BOTTOM else None

    def _deciding(self, name: str, is_open: bool) -> Sequence[Rule]:
        """The rules that may apply. If none can, those that might have."""
        rules = self._rulebook.rules_for[name]
        if not is_open:
            if applying := self._applying(name):
                return applying
            if self._known_value(name) is False and (granting := self._rulebook.granting[name]):
                return granting
        return list(filter(self._may_apply, rules)) or rules

    def _about_outcome(self, name: str, is_stuck: bool) -> Iterator[Note]:
        rulebook, applying = self._rulebook, self._applying(name)
        variable = rulebook.variables[name]
        if fractions := [rule for rule in applying if self._outcomes.gives_fraction(rule) is TOP]:
            yield explaining.not_whole(fractions[0], variable, self._outcomes.value_given_by(fractions[0]) or "")
        elif len({rule.result for rule in applying}) > 1 and self._cases.allow(self._outcomes.clash(name)):
            yield explaining.disagreement(applying)
        elif variable.sort != TRUTH:
            if is_stuck and not any(map(self._may_apply, rulebook.rules_for[name])):
                yield explaining.no_rule_applies(rulebook, name)
        elif not applying and not self._cases_allow_any(name):
            yield explaining.no_rule_applies(rulebook, name)

    def _cases_allow_any(self, name: str) -> bool:
        rules = self._rulebook.granting[name] or self._rulebook.rules_for[name]
        return self._cases_for(name).allow(any_of(self._outcomes.applies[rule.id] for rule in rules))


def _bearing_on(rulebook: Rulebook, names: set[str], facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """A fact about two variables makes each of them matter to the other."""
    about = {fact: set(rulebook.needed_for(rulebook.names_in([fact.formula]))) for fact in facts}
    while more := {name for each in about.values() if not each.isdisjoint(names) for name in each} - names:
        names = names | more
    return tuple(fact for fact, each in about.items() if not each.isdisjoint(names))


def _check_facts(rulebook: Rulebook, facts: Sequence[Fact]) -> None:
    def can_hold(some: Sequence[Fact]) -> bool:
        known, formulas = Known(rulebook), [fact.formula for fact in some]
        names = [name for formula in formulas for name in rulebook.names_in([formula])]
        if len(set(names)) == len(names):
            return True
        for formula in formulas:
            known.learn(formula)
        return all(known.left_of(each) is not BOTTOM for each in formulas) and Cases(rulebook, formulas, ()).allow()

    if not can_hold(facts):
        clashing = list(facts)
        for fact in facts:
            others = [each for each in clashing if each is not fact]
            clashing = clashing if can_hold(others) else others
        raise InputError(f"these facts contradict each other: {'; '.join(fact.source for fact in clashing)}")
