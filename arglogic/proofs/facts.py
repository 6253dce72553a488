"""What is known at one place in a proof, with all that follows from it by direct steps."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache

from arglogic.logic.language import (
    BOTTOM,
    Atom,
    Comparison,
    Formula,
    Quantifier,
    Term,
    instantiate,
    terms_of,
    with_scopes,
    with_terms,
)
from arglogic.logic.solving import Budget
from arglogic.proofs.derivation import Case, Step, by, clash


@lru_cache(maxsize=1 << 14)
def shape(formula: Formula) -> tuple[str, tuple[Formula, ...]]:
    return formula.operator, formula.operands


@lru_cache(maxsize=1 << 14)
def instance(quantified: Formula, term: Term) -> Formula:
    return instantiate(quantified, term)


def ground_terms(formula: Formula) -> list[Term]:
    found = [
        [part for term in terms_of(step) for part in term.walk() if not any(bound[p.name] for p in part.walk())]
        for step, bound in with_scopes(formula.postfix)
    ]
    return [term for terms in reversed(found) for term in terms]


class Facts:
    """Deriving is cheap, as a step that the conclusion does not need is never written."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.known: dict[Formula, Step] = {}
        self.spent: set[Formula] = set()
        """Those that say nothing beyond what the others do."""
        self.terms: dict[Term, None] = {}

    @property
    def open(self) -> list[Formula]:
        return [formula for formula in self.known if formula not in self.spent]

    def plus(self, *steps: Step, spent: Formula | None = None, terms: Iterable[Term] = ()) -> "Facts":
        more = copy(self)
        more.known, more.spent = dict(self.known), self.spent | ({spent} if spent else set())
        more.terms = self.terms | dict.fromkeys((*terms, *(t for step in steps for t in ground_terms(step.formula))))
        for step in steps:
            more.known.setdefault(step.formula, step)
        more._saturate()
        return more

    def _saturate(self) -> None:
        """A round at a time, so that each formula gets one of its shortest derivations."""
        while BOTTOM not in self.known:
            self._budget.spend(20 * (len(self.known) - len(self.spent)) + len(self.known))
            derived = [step for formula in self.open for step in self._derive(formula, self.known[formula])]
            count = len(self.known)
            for step in derived:
                self.known.setdefault(step.formula, step)
            if len(self.known) == count:
                return

    def _derive(self, formula: Formula, step: Step) -> Iterator[Step]:
        found: list[Step] = []
        if ~formula in self.known:
            yield clash(self.known[~formula], step)
        match shape(formula):
            case "and", sides:
                found = [by("∧E", side, step) for side in sides]
            case "or", (left, right):
                found = [
                    by("DS", other, step, no)
                    for one, other in ((left, right), (right, left))
                    if (no := self._denial(one))
                ]
            case "implies", (condition, result):
                if met := self.direct(condition):
                    found = [by("→E", result, step, met)]
                elif no := self._denial(result):
                    found = [by("MT", ~condition, step, no)]
            case "iff", sides:
                found = [new for one, other in (sides, sides[::-1]) for new in self._across(step, one, other)]
            case "not", (denied,):
                found = self._from_denial(step, denied)
                yield from self._passing(step, denied)
            case "forall", _:
                new = (instance(formula, term) for term in self.terms)
                yield from (by("∀E", one, step) for one in new if one not in self.known)
            case "=", _:
                yield from self._rewritten(step)
        if found:
            self.spent.add(formula)
        yield from found

    def _across(self, both: Step, one: Formula, other: Formula) -> list[Step]:
        if met := self.direct(one):
            return [by("↔E", other, both, met)]
        if no := self._denial(one):
            assumed = by("AS", other)
            return [by("¬I", ~other, Case(assumed, clash(no, by("↔E", one, both, assumed))))]
        return []

    def _from_denial(self, step: Step, denied: Formula) -> list[Step]:
        if met := self.direct(denied):
            return [clash(step, met)]
        match shape(denied):
            case "not", (inner,):
                return [by("DNE", inner, step)]
            case "or", (left, right):
                return [by("DeM", ~left & ~right, step)]
            case "forall" | "exists" as operator, (body,):
                dual = Formula.exists if operator == "forall" else Formula.forall
                return [by("CQ", dual(str(denied.variable), ~body), step)]
            case "implies", (condition, result):
                first, no, second, yes = (by("AS", f) for f in (condition, ~condition, condition, result))
                vacuous = by("→I", denied, Case(first, by("X", result, clash(no, first))))
                trivial = by("→I", denied, Case(second, yes))
                return [
                    by("IP", condition, Case(no, clash(step, vacuous))),
                    by("¬I", ~result, Case(yes, clash(step, trivial))),
                ]
            case "and", (left, right):
                for one, other in (left, right), (right, left):
                    if met := self.direct(one):
                        assumed = by("AS", other)
                        both = by("∧I", denied, *((met, assumed) if one is left else (assumed, met)))
                        return [by("¬I", ~other, Case(assumed, clash(step, both)))]
        return []

    def _passing(self, step: Step, denied: Formula) -> Iterator[Step]:
        """De Morgan's form of ¬(A ∧ B) may be what is wanted, but is no case to split on."""
        operator, sides = shape(denied)
        if operator == "and" and (either := ~sides[0] | ~sides[1]) not in self.known:
            self.spent.add(either)
            yield by("DeM", either, step)

    def _rewritten(self, identity: Step) -> Iterator[Step]:
        """Each literal with one side of an identity for the other, in one place."""
        first, second = identity.formula.terms
        if first == second:
            return
        yield from (by("=I", Formula.compare(side, "=", side)) for side in (first, second))
        for formula, step in self.known.items():
            atom, *signs = formula.postfix
            if len(signs) > 1 or any(isinstance(sign, Quantifier) for sign in signs):
                continue
            self._budget.spend(10)
            whole = Term("", terms_of(atom))
            for new in (*_swaps(whole, first, second), *_swaps(whole, second, first)):
                if all(term in self.terms for term in new.arguments):
                    assert isinstance(atom, Atom | Comparison)
                    if (changed := with_terms(atom, new.arguments)).arguments == new.arguments:
                        yield by("=E", Formula((changed, *signs)), identity, step)

    def direct(self, goal: Formula) -> Step | None:
        """A derivation by introductions that need no subproof."""
        if step := self.known.get(goal):
            return step
        match shape(goal):
            case "and", (left, right):
                if (first := self.direct(left)) and (second := self.direct(right)):
                    return by("∧I", goal, first, second)
            case "or", sides:
                return next((by("∨I", goal, step) for side in sides if (step := self.direct(side))), None)
            case "exists", _:
                self._budget.spend(10 * len(self.terms))
                instances = (instance(goal, term) for term in self.terms)
                return next((by("∃I", goal, step) for one in instances if (step := self.direct(one))), None)
            case "=", _ if goal.terms[0] == goal.terms[1]:
                return by("=I", goal)
            case "not", (denied,) if (converse := _converse(denied)) and converse[1] in self.known:
                return by(converse[0], goal, self.known[converse[1]])
        return None

    def _denial(self, formula: Formula) -> Step | None:
        if step := self.direct(~formula):
            return step
        operator, sides = shape(formula)
        if operator == "not" and (met := self.known.get(sides[0])):
            assumed = by("AS", formula)
            return by("¬I", ~formula, Case(assumed, clash(assumed, met)))
        return None


def _converse(denied: Formula) -> tuple[str, Formula] | None:
    """The rule and the formula that give the negation of this one in a single step."""
    match shape(denied):
        case "and", (left, right):
            return "DeM", ~left | ~right
        case "or", (left, right):
            return "DeM", ~left & ~right
        case "forall" | "exists" as operator, (body,):
            return "CQ", (Formula.exists if operator == "forall" else Formula.forall)(str(denied.variable), ~body)
    return None


def _swaps(term: Term, old: Term, new: Term) -> Iterator[Term]:
    if term == old:
        yield new
    for place, argument in enumerate(term.arguments):
        for swapped in _swaps(argument, old, new):
            yield Term(term.name, (*term.arguments[:place], swapped, *term.arguments[place + 1 :]), term.sort)
