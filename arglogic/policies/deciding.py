"""Answer a question about one case, with the rules that decide it or the conditions that would."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    BOTTOM,
    TOP,
    TRUTH,
    Atom,
    Comparison,
    Formula,
    Kind,
    Note,
    Term,
    any_of,
    atom,
    denial,
    once_each,
)
from arglogic.logic.solving import Reply, ask, written
from arglogic.policies.evaluation import Known
from arglogic.policies.facts import Fact
from arglogic.policies.outcomes import Cases, Outcomes
from arglogic.policies.rulebook import Rule, Rulebook

_MOST_RANKED = 30  # conditions; the others stay in the order of the rules


class Decision(NamedTuple):
    answer: Reply
    value: str | None
    rules: tuple[Rule, ...]
    facts: tuple[Fact, ...]
    """Those about anything that the question depends on."""
    open: tuple[str, ...]
    """The conditions that would settle it, the most useful first."""
    notes: tuple[Note, ...]


def decide(rulebook: Rulebook, question: Formula | str, facts: Sequence[Fact]) -> Decision:
    """A string is a variable whose value is asked for. Raises `InputError` if the facts cannot all be true."""
    case = _Case(rulebook, rulebook.asked_about(question), facts)
    answer, value = case.value_of(question) if isinstance(question, str) else (case.truth_of(question), None)
    open = case.open_conditions(question) if answer is Reply.UNKNOWN else ()
    rules = case.deciding_rules(answer is Reply.UNKNOWN)
    notes = once_each(case.notes(rules, is_stuck=answer is Reply.UNKNOWN and not open))
    return Decision(answer, value, rules, case.facts, open, notes)


class _Case:
    def __init__(self, rulebook: Rulebook, asked: Sequence[str], facts: Sequence[Fact]) -> None:
        self._rulebook, self._asked = rulebook, asked
        self._needed = set(rulebook.needed_for(asked))
        self.facts = _bearing_on(rulebook, self._needed, facts)
        formulas = [fact.formula for fact in self.facts]
        self._outcomes = Outcomes(rulebook, [*asked, *rulebook.names_in(formulas)], formulas)
        self._known = self._outcomes.known
        self._holding = [*formulas, *self._outcomes.constraints.values()]
        self._cases = Cases(rulebook, self._holding, self._outcomes.applies.values())
        _check_facts(rulebook, facts)
        is_outcome_given = not rulebook.rules_for.keys().isdisjoint(rulebook.names_in(formulas))
        if is_outcome_given and not self._cases.allow():
            raise InputError(f"the rules do not allow these facts: {'; '.join(fact.source for fact in self.facts)}")

    def truth_of(self, question: Formula) -> Reply:
        left = self._known.left_of(question)
        if left is TOP or left is BOTTOM:
            return Reply.YES if left is TOP else Reply.NO
        cases = Cases(self._rulebook, self._holding, [left])
        return Reply.NO if not cases.allow(left) else Reply.UNKNOWN if cases.allow(denial(left)) else Reply.YES

    def value_of(self, name: str) -> tuple[Reply, str | None]:
        sort = self._rulebook.variables[name].sort
        results = {rule.result for rule in self._rulebook.rules_for.get(name, ()) if self._may_apply(rule)}
        if (value := self._known.value(Term(name))) is not None:
            shown = written(value, sort)
        elif not (results and (shown := self._solved(name))):
            return Reply.UNKNOWN, None
        as_written = {str(result.terms[1]) for result in results}
        return Reply.VALUE, min(as_written) if len(as_written) == 1 and min(as_written).endswith("%") else shown

    def _solved(self, name: str) -> str:
        return ask(list(map(self._rulebook.with_sorts, self._holding)), f"what is {name}?").value or ""

    def _may_apply(self, rule: Rule) -> bool:
        applies = self._outcomes.applies[rule.id]
        return applies is TOP or self._cases.allow(applies)

    def open_conditions(self, question: Formula | str) -> tuple[str, ...]:
        rulebook, outcomes = self._rulebook, self._outcomes
        self._learn_from_bounds()
        waiting = [question] if isinstance(question, str) else rulebook.names_in([self._known.left_of(question)])
        found = dict.fromkeys(waiting)
        for name in waiting:
            rules = rulebook.rules_for.get(name, ())
            left = [self._known.left_of(outcomes.applies[rule.id]) for rule in rules]
            left += [rule.result for rule, each in zip(rules, left, strict=True) if each is not BOTTOM]
            more = [each for each in rulebook.names_in(left) if each not in found]
            more = [each for each in more if self._known.value(Term(each)) is None]
            found |= dict.fromkeys(more)
            waiting += more
        names = [name for name in found if name not in rulebook.rules_for]
        ranked = sorted(names[:_MOST_RANKED], key=lambda name: not self._can_settle(name))
        return (*ranked, *names[_MOST_RANKED:])

    def _learn_from_bounds(self) -> None:
        """A fact such as "over 30 days" gives no value, but settles some comparisons."""
        loose = [fact.formula for fact in self.facts if fact.formula.operator not in ("atom", "=")]
        names = set(self._rulebook.names_in(loose))
        steps = (step for each in self._outcomes.applies.values() for step in each.postfix) if names else ()
        for part in dict.fromkeys(Formula((step,)) for step in steps if isinstance(step, Atom | Comparison)):
            if not names.isdisjoint(self._rulebook.names_in([part])):
                for side in (side for side in (part, ~part) if not self._cases.allow(denial(side))):
                    self._known.learn(side)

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

    def deciding_rules(self, is_open: bool) -> tuple[Rule, ...]:
        """For each outcome that matters, the rules that may apply. If none can, those that might have."""
        found: list[Rule] = []
        waiting = [name for name in self._asked if name in self._rulebook.rules_for]
        for name in waiting:
            rules = self._rulebook.rules_for[name]
            sure = [rule for rule in rules if self._outcomes.applies[rule.id] is TOP]
            possible = sure if sure and not is_open else list(filter(self._may_apply, rules))
            if not is_open and self._known.left_of(atom(name)) is BOTTOM and not sure:
                possible = [rule for rule in rules if not rule.denies] or possible
            found += (own := possible or rules)
            inputs = self._rulebook.names_in(formula for rule in own for formula in (rule.condition, rule.result))
            waiting += [each for each in inputs if each in self._rulebook.rules_for and each not in waiting]
        return tuple(found)

    def notes(self, rules: Sequence[Rule], is_stuck: bool) -> Iterator[Note]:
        for outcome in dict.fromkeys(rule.outcome for rule in rules):
            yield from self._about_outcome(outcome, is_stuck)
        for rule in rules:
            yield from (Note(Kind.DOUBT, f"Rule {rule.id}: {doubt}") for doubt in rule.doubts)
        yield from (Note(Kind.DOUBT, fact.doubt, words=fact.source) for fact in self.facts if fact.doubt)
        for quote, outcomes in self._rulebook.unread:
            if not self._needed.isdisjoint(outcomes):
                yield Note(Kind.UNREAD, f'This was not read, and may bear on it: "{quote.text}"', words=quote.text)

    def _about_outcome(self, name: str, is_stuck: bool) -> Iterator[Note]:
        rules, variable = self._rulebook.rules_for[name], self._rulebook.variables[name]
        meaning = variable.meaning or name
        applying = [rule for rule in rules if self._outcomes.applies[rule.id] is TOP]
        if len({rule.result for rule in applying}) > 1 and self._cases.allow(self._outcomes.clash(name)):
            ids = " and ".join(rule.id for rule in applying)
            yield Note(Kind.DISAGREEMENT, f"Rules {ids} apply and disagree, and none of them has priority.")
        elif variable.sort != TRUTH:
            if is_stuck and not applying:
                yield Note(Kind.QUALIFICATION, f'No rule gives "{meaning}" in this case.')
        elif not applying and not self._cases_allow_any(rules):
            is_open = any(rule.is_open for rule in rules)
            listed = "exceptions and requirements" if all(rule.denies for rule in rules) else "ways"
            text = f'The {listed} that are listed for "{meaning}" are taken to be the only ones'
            yield Note(Kind.UNSAFE, f"{text}, though some are examples.") if is_open else Note(Kind.ASSUMED, f"{text}.")

    def _cases_allow_any(self, rules: Sequence[Rule]) -> bool:
        grants = [rule for rule in rules if not rule.denies]
        return self._cases.allow(any_of(self._outcomes.applies[rule.id] for rule in grants or rules))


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
