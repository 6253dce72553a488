"""Say in classical logic what the rules make of each outcome, in one case.

An outcome holds if a rule grants it and none denies it, and fails if none grants it. One that rules only deny holds
unless they do. Where two rules clash, or none gives a value, the outcome is left open. So is a whole number where a
rule gives it a fraction.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from arglogic.logic.language import (
    ASKED,
    BOTTOM,
    TOP,
    TRUTH,
    Comparison,
    Formula,
    Term,
    all_of,
    any_of,
    atom,
    denial,
    is_whole,
    number,
)
from arglogic.logic.solving import WORK_LIMIT, Budget, Decider, Value, only_value, solver_for
from arglogic.policies.evaluation import Known
from arglogic.policies.rulebook import Rule, Rulebook

_SYMBOLS_A_LIMIT = 2_000  # of formulas; a question about longer ones may take more work, in proportion


class Outcomes:
    """Those that are named, and all that they depend on."""

    def __init__(self, rulebook: Rulebook, names: Iterable[str], facts: Sequence[Formula] = ()) -> None:
        self.rulebook, self.known = rulebook, Known(rulebook)
        self.applies: dict[str, Formula] = {}
        """By a rule's id, what is left of its condition and its exceptions."""
        self.constraints: dict[str, Formula] = {}
        """For each outcome that the known values do not settle."""
        for fact in facts:
            self.known.learn(fact)
        self.names = [name for name in rulebook.needed_for(names) if name in rulebook.rules_for]
        for name in self.names:
            self._find_what_applies(name)
            constraint = self._truth_of(name) if rulebook.variables[name].sort == TRUTH else self._value_of(name)
            self.known.learn(constraint)
            self.constraints[name] = constraint

    def _find_what_applies(self, name: str) -> None:
        conditions = {rule.id: self.known.left_of(rule.condition) for rule in self.rulebook.rules_for[name]}
        for id, condition in conditions.items():
            exceptions = () if condition is BOTTOM else self.rulebook.exceptions[id]
            self.applies[id] = all_of((condition, denial(any_of(conditions[other] for other in exceptions))))

    def _sides(self, name: str) -> tuple[Formula, Formula]:
        """When a yes-or-no outcome is granted, and when it is denied."""
        rules = self.rulebook.rules_for[name]
        denied = any_of(self.applies[rule.id] for rule in rules if rule.denies)
        grants = [self.applies[rule.id] for rule in rules if not rule.denies]
        return any_of(grants) if grants else denial(denied), denied

    def _truth_of(self, name: str) -> Formula:
        granted, denied = self._sides(name)
        return all_of((any_of((denial(granted), denied, atom(name))), any_of((granted, ~atom(name)))))

    def _value_of(self, name: str) -> Formula:
        rules = [rule for rule in self.rulebook.rules_for[name] if self.applies[rule.id] is not BOTTOM]
        if rules[1:] and all(self.applies[rule.id] is TOP for rule in rules):
            values = set(map(self.value_given_by, rules))
            rules = rules[:1] if len(values) == 1 and None not in values else rules
        ways = dict.fromkeys(all_of((self.applies[rule.id], rule.result)) for rule in rules)
        return any_of((denial(any_of(self.applies[rule.id] for rule in rules)), self._is_fraction(rules), *ways))

    def value_given_by(self, rule: Rule) -> Value | None:
        """If the known values settle it."""
        (step,) = rule.result.postfix
        assert isinstance(step, Comparison)
        return self.known.value(self.rulebook.as_typed(step).right)

    def _is_fraction(self, rules: Iterable[Rule]) -> Formula:
        return any_of(self.gives_fraction(rule) for rule in rules)

    def gives_fraction(self, rule: Rule) -> Formula:
        """When it applies, and gives a fraction to a whole number."""
        step, sort = rule.result.postfix[0], self.rulebook.variables[rule.outcome].sort
        if sort.kind != "integer" or not isinstance(step, Comparison) or is_whole(self.rulebook.as_typed(step).right):
            return BOTTOM
        rounded_down = Term("#floor", (step.right, number(Fraction(1), sort.unit)))
        has_remainder = self.known.left_of(~Formula((Comparison(rounded_down, "=", step.right),)))
        return all_of((self.applies[rule.id], has_remainder))

    def before(self, name: str) -> list[Formula]:
        """Only the outcomes that its rules use can keep one of them from applying."""
        return [constraint for other, constraint in self.constraints.items() if other != name]

    def behind(self, formulas: Sequence[Formula]) -> list[Formula]:
        """The constraints of the outcomes on which these depend."""
        needed = set(self.rulebook.needed_for(self.rulebook.names_in(formulas)))
        return [constraint for name, constraint in self.constraints.items() if name in needed]

    def clash(self, name: str) -> Formula:
        """When two of its rules apply and disagree."""
        if self.rulebook.variables[name].sort == TRUTH:
            return all_of(self._sides(name))
        return any_of(all_of((self.applies[rule.id], ~rule.result)) for rule in self.rulebook.rules_for[name])

    def is_given(self, name: str) -> Formula:
        """When its rules settle it."""
        rules = self.rulebook.rules_for[name]
        some_rule = TOP if self.rulebook.variables[name].sort == TRUTH else any_of(self.applies[r.id] for r in rules)
        return all_of((some_rule, denial(self.clash(name)), denial(self._is_fraction(rules))))


class Cases:
    """The cases in which some formulas hold. `asked` has all that may be asked of them, or its parts."""

    def __init__(self, rulebook: Rulebook, holding: Iterable[Formula], asked: Iterable[Formula]) -> None:
        self._rulebook = rulebook
        self._holding = [rulebook.with_sorts(formula) for formula in holding if formula is not TOP]
        self._asked = list(asked)
        self._literals: dict[Formula, int] = {}
        size = sum(len(formula.postfix) for formula in (*self._holding, *self._asked))
        self._steps = WORK_LIMIT * (1 + size // _SYMBOLS_A_LIMIT)
        self._budget = Budget(work_limit=self._steps)

    @cached_property
    def _solver(self) -> Decider:
        return solver_for([*self._holding, *map(self._rulebook.with_sorts, self._asked)], self._budget)

    @cached_property
    def _background(self) -> list[int]:
        return [self._solver.encode(formula) for formula in self._holding]

    def allow(self, *formulas: Formula) -> bool:
        if any(formula is BOTTOM for formula in formulas):
            return False
        self._budget.steps_left = self._steps  # the limit is on each question, since every rule may need one
        for formula in formulas:
            if formula not in self._literals:
                self._literals[formula] = self._solver.encode(self._rulebook.with_sorts(formula))
        return self._solver.satisfiable([*self._background, *(self._literals[formula] for formula in formulas)])

    def example(self) -> dict[str, str]:
        """The conditions' values in the case that `allow` has just found."""
        model = self._solver.model()
        found = model if isinstance(model, dict) else {**model.statements, **model.names}
        return {
            name: ("yes" if value else "no") if isinstance(value, bool) else str(value)
            for name, value in found.items()
            if name in self._rulebook.variables and name not in self._rulebook.rules_for
        }


def settled_value(rulebook: Rulebook, holding: Iterable[Formula], name: str) -> Value | None:
    """The value that a variable has in all the cases where the formulas hold, if it has just one."""
    *premises, asking = map(rulebook.with_sorts, [*holding, Formula((Comparison(Term(name), "=", ASKED),))])
    solver = solver_for([*premises, asking], Budget(work_limit=WORK_LIMIT))
    return only_value(asking, solver, [solver.encode(premise) for premise in premises if premise is not TOP])
