"""Look for a contradiction among the instances over ever deeper terms (Herbrand 1930).

If the rules are unsatisfiable, this shows it in the end. If no instance is violated, it has found a model instead,
whose things are the classes of equal terms.
"""

from collections.abc import Sequence
from itertools import product

from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.first_order.clause_form import EQUALS, Fact, Rule
from arglogic.logic.solving.first_order.congruence import Congruence
from arglogic.logic.solving.first_order.grounding import FEW, MOST_AT_ONCE, Chosen, Grounding
from arglogic.logic.solving.first_order.matching import Model, Row, violations


class Refutation(Grounding):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self._values: dict[Fact, int] = {}
        """The terms that are made so far, each with its number."""
        self._depths: list[int] = []
        self._depth_limit = 1
        self._other = 0
        """The term that stands in for all those that are not made yet."""
        self._prepared: dict[int, tuple[int, list[Rule]]] = {}
        """For each formula, how many terms there were, and its rules with many instances."""

    def satisfiable(self, chosen: Chosen) -> bool:
        for number, rules in chosen.items():
            if number not in self._prepared:
                self._make_names(rules)
                self._prepared[number] = 0, []
        if not self._depths:
            self._term(("other", ()))
        return super().satisfiable(chosen)

    def model(self) -> Model:
        facts = self._facts()
        return self._model(facts, self._congruence(facts))[0]

    def _make_names(self, rules: Sequence[Rule]) -> None:
        for rule in rules:
            self._always_check |= any(predicate == EQUALS for predicate, _ in (*rule.conditions, *rule.results))
            for function, slots in rule.terms:
                if len(slots) == 1:
                    self._term((function, ()))
                else:
                    self._other = self._term(("other", ()))

    def _term(self, applied: Fact) -> int:
        if applied not in self._values:
            self._values[applied] = len(self._depths)
            self._depths.append(max([self._depths[argument] + 1 for argument in applied[1]], default=0))
        return self._values[applied]

    def _prepare(self, number: int, rules: Sequence[Rule]) -> Sequence[Rule]:
        size, (old_size, open_rules) = len(self._depths), self._prepared[number]
        if size > old_size:
            open_rules = []
            for rule in rules:
                choices: list[Sequence[int]] = [range(size)] * rule.slots
                names = [(function, slots[0]) for function, slots in rule.terms if len(slots) == 1]
                for name, slot in names:
                    choices[slot] = (self._values[name, ()],)
                if len(names) < len(rule.terms) or size ** (rule.slots - len(names)) > FEW:
                    open_rules.append(rule)
                    continue
                for row in product(*choices):
                    if not old_size or max(row, default=0) >= old_size:
                        self._add(number, rule, row)
            self._prepared[number] = size, open_rules
        return open_rules

    def _add_violated(self, rules: Chosen) -> bool:
        """New terms are made only when nothing else is left to do, and deeper ones only when no others are needed."""
        facts = self._facts()
        congruence = self._congruence(facts)
        if self._always_check and self._add_identity_laws(facts, congruence):
            return True
        model, terms = self._model(facts, congruence)
        added = needs_deeper = False
        waiting: list[tuple[int, Rule, Row]] = []
        for number, listed in rules.items():
            for rule in listed:
                room = MOST_AT_ONCE
                for row in violations(rule, model, self._budget):
                    if (depth := self._new_depth(rule, row, model, terms)) > self._depth_limit:
                        needs_deeper = True
                        continue
                    if depth:
                        waiting.append((number, rule, row))
                    else:
                        self._add_instance(number, rule, [terms[thing] for thing in row])
                        model.assume(rule, row)
                        added = True
                    if not (room := room - 1):
                        break
        for number, rule, row in () if added else waiting:
            self._add_instance(number, rule, [terms[thing] for thing in row])
        self._depth_limit += needs_deeper and not (added or waiting)
        return added or needs_deeper or bool(waiting)

    def _add_instance(self, number: int, rule: Rule, terms: list[int]) -> None:
        for function, (*arguments, value) in rule.terms:
            terms[value] = self._term((function, tuple([terms[slot] for slot in arguments])))
        self._add(number, rule, tuple(terms))

    def _new_depth(self, rule: Rule, row: Row, model: Model, terms: Sequence[int]) -> int:
        """The depth of the deepest new thing that an instance would need, or 0 if it needs none."""
        self._budget.spend(1 + 2 * len(rule.terms))
        new: dict[int, int] = {}
        for function, (*arguments, value) in rule.terms:
            if (function, tuple([row[slot] for slot in arguments])) not in model.values or new.keys() & arguments:
                new[value] = 1 + max([new.get(slot) or self._depths[terms[row[slot]]] for slot in arguments])
        return max(new.values(), default=0)

    def _congruence(self, facts: Sequence[Fact]) -> Congruence:
        equations = [fact for fact in facts if fact[0] == EQUALS]
        return Congruence(len(self._depths), self._values, equations, self._budget)

    def _add_identity_laws(self, facts: Sequence[Fact], congruence: Congruence) -> bool:
        """For each false atom that the true equations make true, the clause that says so. Whether there are any."""
        self._budget.spend(len(self._variables))
        true = {(symbol, tuple(map(congruence.find, row))): row for symbol, row in facts if symbol != EQUALS}
        listed, added = set(facts), False
        for atom, variable in self._variables.items():
            symbol, row = atom
            classes = tuple(map(congruence.find, row))
            if atom in listed:
                continue
            if symbol == EQUALS and classes[0] == classes[1]:
                reasons = congruence.reasons([(row[0], row[1])])
            elif (like := true.get((symbol, classes))) is not None:
                reasons = [(symbol, like), *congruence.reasons(zip(like, row, strict=True))]
            else:
                continue
            self._solver.add([variable, *(-self._variables[reason] for reason in reasons)])
            self._budget.spend(4 + 2 * len(reasons))
            added = True
        return added

    def _model(self, facts: Sequence[Fact], congruence: Congruence) -> tuple[Model, list[int]]:
        """With the model comes the shallowest term for each of its things."""
        self._budget.spend(2 * (len(facts) + len(self._depths)))
        shallowest: dict[int, int] = {}
        for term in sorted(range(len(self._depths)), key=self._depths.__getitem__):
            shallowest.setdefault(congruence.find(term), term)
        numbers = {first: number for number, first in enumerate(shallowest)}
        thing = [numbers[congruence.find(term)] for term in range(len(self._depths))]
        true = [(symbol, tuple([thing[term] for term in row])) for symbol, row in facts]
        true += [(EQUALS, (one, one)) for one in numbers.values()]
        values = {(f, tuple([thing[term] for term in row])): thing[value] for (f, row), value in self._values.items()}
        return Model(len(numbers), dict.fromkeys(true), values, thing[self._other]), list(shallowest.values())
