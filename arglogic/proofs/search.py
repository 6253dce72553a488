"""Find a derivation as a person would: direct steps first, then by the goal's shape, and indirect proof last.

Every goal that is set is known to follow, so the search never goes back. The solver says which of the open formulas
a goal needs, with each quantified part as an atom. Where that shows nothing, it is quantifiers that must be opened.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache

from arglogic.errors import LimitError
from arglogic.logic.language import BOTTOM, Formula, Term, is_first_order, skeleton
from arglogic.logic.solving import Budget, Solver, solver_for
from arglogic.proofs.derivation import Case, Step, by, clash, grafted
from arglogic.proofs.facts import Facts, ground_terms, instance, shape
from arglogic.proofs.proof import with_subscripts

_QUESTION = 20_000  # steps for one first-order question


class Search:
    def __init__(self, taken: Iterable[str], budget: Budget) -> None:
        """`taken` has the names that must not be chosen as fresh ones."""
        self._taken, self._budget = set(taken), budget
        self._solver = Solver(budget)
        self._literal = cache(lambda formula: self._solver.encode(skeleton(formula)))

    def derive(self, goal: Formula, facts: Facts) -> Step:
        self._budget.spend(100)
        if new := [term for term in ground_terms(goal) if term not in facts.terms]:
            facts = facts.plus(terms=new)
        if step := facts.direct(goal):
            return step
        if BOTTOM in facts.known:
            return by("X", goal, facts.known[BOTTOM])
        return self._introduce(goal, facts) or self._eliminate(goal, facts)

    def _case(self, assumed: Formula, goal: Formula, facts: Facts, spent: Formula | None = None) -> Case:
        assumption = by("AS", assumed)
        return Case(assumption, self.derive(goal, facts.plus(assumption, spent=spent)))

    def _introduce(self, goal: Formula, facts: Facts) -> Step | None:
        """The introductions that never lead astray."""
        match shape(goal):
            case "and", (left, right):
                first = self.derive(left, facts)
                return by("∧I", goal, first, self.derive(right, facts.plus(first, spent=_if_new(left, facts))))
            case "implies", (condition, result):
                return by("→I", goal, self._case(condition, result, facts))
            case "iff", (left, right):
                return by("↔I", goal, self._case(left, right, facts), self._case(right, left, facts))
            case "not", (denied,):
                return by("¬I", goal, self._case(denied, BOTTOM, facts))
            case "forall", _:
                return by("∀I", goal, self.derive(instance(goal, self._fresh(facts)), facts))
        return None

    def _eliminate(self, goal: Formula, facts: Facts) -> Step:
        operator, sides = shape(goal)
        options = (
            sides if operator == "or" else [instance(goal, t) for t in facts.terms] if operator == "exists" else []
        )
        for option in options:
            if self._core(option, facts.open) is not None:
                return by("∨I" if operator == "or" else "∃I", goal, self.derive(option, facts))
        aim = goal
        for option in options if operator == "exists" else ():
            aim |= option
        core = self._core(aim, facts.open)
        if core is None:
            return self._open_quantifiers(goal, options, facts)
        compound = [formula for formula in core if _branches(formula)]
        for formula in compound:
            for condition in _conditions(formula, goal):
                if self._core(condition, [other for other in core if other != formula]) is not None:
                    return self._use(formula, condition, goal, facts)
        disjunctions = [formula for formula in compound if shape(formula)[0] == "or"]
        if goal != BOTTOM and not disjunctions:
            return by("IP", goal, self._case(~goal, BOTTOM, facts))
        return self._split((disjunctions or compound)[0], goal, facts)

    def _open_quantifiers(self, goal: Formula, options: Sequence[Formula], facts: Facts) -> Step:
        if existential := next((formula for formula in facts.open if shape(formula)[0] == "exists"), None):
            case = self._case(instance(existential, self._fresh(facts)), goal, facts, spent=existential)
            return case.result if case.is_idle else by("∃E", goal, facts.known[existential], case)
        if not facts.terms:
            return self.derive(goal, facts.plus(terms=[self._fresh(facts)]))
        for option in filter(is_first_order, options):
            if self._follows(option, facts.open):
                return by("∨I" if shape(goal)[0] == "or" else "∃I", goal, self.derive(option, facts))
        return self._open_hidden_quantifiers(goal, facts)

    def _open_hidden_quantifiers(self, goal: Formula, facts: Facts) -> Step:
        """Those within a conditional or a disjunction."""
        hidden = [formula for formula in facts.open if _branches(formula) and is_first_order(formula)]
        needed = [f for f in hidden if not self._follows(goal, [other for other in facts.open if other != f])]
        for formula in needed:
            for condition in _conditions(formula, goal):
                if self._follows(condition, [other for other in facts.open if other != formula]):
                    return self._use(formula, condition, goal, facts)
        if disjunction := next((formula for formula in needed if shape(formula)[0] == "or"), None):
            return self._split(disjunction, goal, facts)
        if goal != BOTTOM:
            return by("IP", goal, self._case(~goal, BOTTOM, facts))
        if hidden:
            return self._split((needed or hidden)[0], goal, facts)
        if new := [term for formula in facts.known for term in ground_terms(formula) if term not in facts.terms]:
            return self.derive(goal, facts.plus(terms=new))
        # An identity may matter only once some case is taken.
        if branching := next(filter(_branches, facts.open), None):
            return self._split(branching, goal, facts)
        raise LimitError("no proof was found")

    def _use(self, formula: Formula, condition: Formula, goal: Formula, facts: Facts) -> Step:
        """Prove what a conditional asks for, or what a negation denies, and go on from there."""
        step, rest = facts.known[formula], facts.plus(spent=formula)
        operator, sides = shape(formula)
        if operator == "not":
            return clash(step, self.derive(condition, rest))
        result = sides[1] if condition == sides[0] else sides[0]
        case = self._case(result, goal, rest)
        if case.is_idle:
            return case.result
        derived = by("→E" if operator == "implies" else "↔E", result, step, self.derive(condition, rest))
        return grafted(case.result, case.assumption, derived)

    def _split(self, formula: Formula, goal: Formula, facts: Facts) -> Step:
        """Anything but a disjunction is split only on the way to ⊥."""
        operator, sides = shape(formula)
        if operator in ("implies", "not"):
            return self._use(formula, sides[0], goal, facts)
        cases = []
        for assumed in sides if operator == "or" else (sides[0], ~sides[0]):
            cases.append(self._case(assumed, goal, facts, spent=formula if operator == "or" else None))
            if cases[-1].is_idle:
                return cases[-1].result
        return by("∨E", goal, facts.known[formula], *cases) if operator == "or" else by("LEM", goal, *cases)

    def _core(self, goal: Formula, formulas: Sequence[Formula]) -> list[Formula] | None:
        """A minimal set of the formulas from which the goal follows by connectives alone, the shortest first."""
        denial = -self._literal(goal)

        def within(chosen: Sequence[Formula]) -> list[Formula] | None:
            if self._solver.satisfiable([denial, *map(self._literal, chosen)]):
                return None
            core = self._solver.core()
            return [formula for formula in chosen if self._literal(formula) in core]

        found = within(sorted(formulas, key=lambda formula: len(formula.postfix)))
        for formula in reversed(found or ()):
            if found and formula in found and (smaller := within([f for f in found if f != formula])) is not None:
                found = smaller
        return found

    def _follows(self, goal: Formula, formulas: Sequence[Formula]) -> bool:
        budget = Budget(work_limit=_QUESTION)
        found = False
        with suppress(LimitError):
            solver = solver_for([*formulas, goal], budget)
            found = not solver.satisfiable([solver.encode(formula) for formula in (*formulas, ~goal)])
        self._budget.spend(int(_QUESTION - budget.steps_left) + 100 * len(formulas))
        return found

    def _fresh(self, facts: Facts) -> Term:
        names = with_subscripts("abcdefghijklmnopqr")
        return next(Term(name) for name in names if name not in self._taken and Term(name) not in facts.terms)


def _if_new(formula: Formula, facts: Facts) -> Formula | None:
    """A lemma may be cited, but adds no case to split on."""
    return formula if formula not in facts.known and _branches(formula) else None


def _branches(formula: Formula) -> bool:
    operator, sides = shape(formula)
    return operator in ("or", "implies", "iff") or (operator == "not" and shape(sides[0])[0] in ("and", "iff"))


def _conditions(formula: Formula, goal: Formula) -> tuple[Formula, ...]:
    """What would have to be proved to put a formula to use."""
    operator, sides = shape(formula)
    return {"implies": sides[:1], "iff": sides, "not": sides if goal == BOTTOM else ()}.get(operator, ())
