"""Expand all that speaks of a finite range, so that no solver has to know of one.

A bounded quantifier becomes a conjunction or a disjunction, and `in` a disjunction of identities. `count`, `sum`, `min`
and `max` become arithmetic over the members, with a conditional term for each that is filtered. `position` becomes a
number, and a comparison of ordered choices the pairs of values that make it true.
"""

import operator
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import arglogic.logic.language.folding as folding
from arglogic.errors import InputError
from arglogic.logic.language.atoms import Atom, Comparison
from arglogic.logic.language.conditions import as_test, formula_of
from arglogic.logic.language.conversion import typed
from arglogic.logic.language.converted import SortError
from arglogic.logic.language.folding import all_of, any_of, denial
from arglogic.logic.language.formula import BOTTOM, TOP, Expanded, Formula, start_of
from arglogic.logic.language.operators import AGGREGATES, CONDITIONAL, SET, SPAN
from arglogic.logic.language.renaming import with_sorts
from arglogic.logic.language.sorts import UNDECLARED, Sort
from arglogic.logic.language.steps import IMPLIES, Connective, Quantifier, Step, terms_of
from arglogic.logic.language.symbols import Symbol
from arglogic.logic.language.terms import ASKED, Term

MAX_MEMBERS = 1_000
"""Of one range."""
MAX_EXPANSION = 50_000
"""Terms and connectives that one formula may grow to."""

_RELATIONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ZERO = Term("0")


class Member(NamedTuple):
    """What a variable stands for."""

    term: Term
    position: int = 0
    """From 1, if its range is a list."""


Bindings = Mapping[str, Member]


def expand(
    formula: Formula,
    sorts: Mapping[Symbol, Sort],
    lists: Mapping[str, Sequence[Term]] = {},
    bindings: Mapping[str, Member] = {},
    keeps_conditionals: bool = False,
) -> Formula:
    """The formula itself, if it has no range. `lists` has the members of those that a case supplies.

    With `keeps_conditionals`, one whose condition comes to false is not left out.
    Raises `InputError` for a range that is none, or past a limit.
    """
    expansion = _Expansion(sorts, lists, keeps_conditionals)
    try:
        plain = expansion.formula(formula.postfix, bindings)
    except RecursionError:
        raise InputError("ranges are nested too deeply") from None
    if not (expansion.has_range or bindings):
        return formula
    ranges = (step.range for step in formula.postfix if isinstance(step, Quantifier) and step.range)
    terms = (*ranges, *(term for step in formula.postfix for term in terms_of(step)))
    names = {part.name for term in terms for part in term.walk()}
    used = {symbol: sort for symbol, sort in sorts.items() if symbol.name in names}
    named_lists = {symbol: sort for symbol, sort in sorts.items() if sort.kind == "list" and sort.values}
    if any(names & {symbol.name, *sort.values} for symbol, sort in named_lists.items()):
        used |= named_lists  # their members have one sort between them
    return Expanded(plain.postfix, formula, used)


def members_of(name: str, sorts: Mapping[Symbol, Sort], lists: Mapping[str, Sequence[Term]] = {}) -> list[Member]:
    """Of a list, or the values of a choice."""
    sort = sorts.get(Symbol(name, 0, False)) or next(
        (s for symbol, s in sorts.items() if symbol.name == name), UNDECLARED
    )
    if not (sort.values or name in lists):
        advice = f"Declare it, as in `{name}: list of a, b`."
        advice += " Only a rulebook's list gets its members from a case." if sort.kind == "list" else ""
        raise InputError(f"{name} is no list with members, and no choice", advice)
    terms = lists.get(name, [Term(value) for value in sort.values])
    return [Member(term, place if sort.kind != "choice" else 0) for place, term in enumerate(terms, 1)]


class _Expansion:
    def __init__(
        self, sorts: Mapping[Symbol, Sort], lists: Mapping[str, Sequence[Term]], keeps_conditionals: bool
    ) -> None:
        self._sorts, self._lists, self._keeps_conditionals = sorts, lists, keeps_conditionals
        self._distinct = {value for sort in sorts.values() for value in sort.values}
        self._distinct |= {member.name for members in lists.values() for member in members}
        self._size = 0
        self.has_range = False

    def formula(self, postfix: Sequence[Step], bindings: Bindings) -> Formula:
        # A quantifier's body has to wait for its variable, so the outermost quantifiers are found first.
        pieces: list[Sequence[Step]] = []
        end = len(postfix)
        while end:
            start = start_of(postfix, end) if isinstance(postfix[end - 1], Quantifier) else end - 1
            pieces.append(postfix[start:end])
            end = start
        stack: list[Formula] = []
        for *body, step in reversed(pieces):
            self._count()
            if step is IMPLIES and self._stays_a_conditional(*stack[-2:]):
                stack[-2:] = [stack[-2].implies(stack[-1])]
            elif isinstance(step, Connective):
                folding.apply(step, stack)
            elif isinstance(step, Quantifier):
                stack.append(self._quantified(step, body, bindings))
            elif isinstance(step, Atom):
                if step.predicate in bindings and not step.arguments:
                    raise InputError(f"the variable {step.predicate} is used as a statement")
                stack.append(Formula((Atom(step.predicate, self._terms(step.arguments, bindings)),)))
            else:
                stack.append(self._comparison(step, bindings))
        return stack[0]

    def _stays_a_conditional(self, condition: Formula, result: Formula) -> bool:
        is_settled = any(side is TOP or side is BOTTOM for side in (condition, result))
        return not is_settled or (self._keeps_conditionals and condition is not TOP)

    def _count(self) -> None:
        self._size += 1
        if self._size > MAX_EXPANSION and self.has_range:
            raise InputError(f"its ranges expand past the limit of {MAX_EXPANSION:,} terms", "Use shorter or fewer.")

    def _quantified(self, quantifier: Quantifier, body: Sequence[Step], bindings: Bindings) -> Formula:
        variable = quantifier.variable
        if quantifier.range:
            members = self._members(quantifier.range, bindings)
            cases = [self.formula(body, {**bindings, variable: member}) for member in members]
            return all_of(cases) if quantifier.universal else any_of(cases)
        outer = {name: member for name, member in bindings.items() if name != variable}
        if any(part == Term(variable) for member in outer.values() for part in member.term.walk()):
            raise InputError(f"{variable} is both a variable and in a range", "Rename the variable.")
        if variable in self._distinct:  # here it is no member, and may be equal to one
            raise InputError(f"{variable} is both a variable and a member or a value", "Rename the variable.")
        return Formula((*self.formula(body, outer).postfix, quantifier))

    def _members(self, range_: Term, bindings: Bindings) -> list[Member]:
        self.has_range = True
        if range_.name == SET:
            return [Member(term) for term in dict.fromkeys(self._terms(range_.arguments, bindings))]
        if range_.name == SPAN:
            low, high = (int(end.name) for end in range_.arguments)
            if not 0 <= high - low < MAX_MEMBERS:
                raise InputError(f"{range_} must have from 1 to {MAX_MEMBERS:,} members", "Compare with its ends.")
            return [Member(Term(str(number))) for number in range(low, high + 1)]
        return members_of(range_.name, self._sorts, self._lists)

    def _comparison(self, step: Comparison, bindings: Bindings) -> Formula:
        left = self._term(step.left, bindings)
        if step.relation == "in":
            return any_of([self._compared(left, "=", member.term) for member in self._members(step.right, bindings)])
        right = self._term(step.right, bindings)
        if right == ASKED and left.is_number and not step.left.is_number:
            left = _unfolded(left)
        if step.relation == "=" or not (order := self._order_of(left, right)):
            return self._compared(left, step.relation, right)
        self.has_range = True
        for side in left, right:
            if not (side.name in order or self._sorts.get(Symbol.of(side), UNDECLARED).values == order):
                raise InputError("a clash of sorts", f"{side} is not one of {' < '.join(order)}.")
        holds, values = _RELATIONS[step.relation], list(enumerate(map(Term, order)))
        return any_of(
            all_of(
                (
                    self._compared(left, "=", ours),
                    any_of([self._compared(right, "=", v) for m, v in values if holds(n, m)]),
                )
            )
            for n, ours in values
        )

    def _order_of(self, *sides: Term) -> tuple[str, ...]:
        """The values of the ordered choice that is compared, if one is."""
        orders = [sort for side in sides if (sort := self._sorts.get(Symbol.of(side))) and sort.kind == "order"]
        if not orders and all(side.name in self._distinct for side in sides):
            orders = [s for s in self._sorts.values() if s.kind == "order" and {*s.values} >= {t.name for t in sides}]
        return orders[0].values if orders else ()

    def _compared(self, left: Term, relation: str, right: Term) -> Formula:
        self._count()
        if self.has_range and not (left.arguments or right.arguments):
            if relation == "=" and left.name in self._distinct and right.name in self._distinct:
                return TOP if left.name == right.name else BOTTOM
            if all(side.name.removeprefix("-").isdigit() for side in (left, right)):
                return TOP if _RELATIONS[relation](int(left.name), int(right.name)) else BOTTOM
        return Formula((Comparison(left, "=", right) if right == ASKED else Comparison.of(left, relation, right),))

    def _terms(self, terms: Sequence[Term], bindings: Bindings) -> tuple[Term, ...]:
        return tuple([self._term(term, bindings) for term in terms])

    def _term(self, term: Term, bindings: Bindings) -> Term:
        self._count()
        name, arguments, sort = term
        if not arguments:
            if name not in bindings and self._is_list(term):
                raise InputError(
                    f"{name} is a list, and stands for no one value", f"Write count({name}), or x in {name}."
                )
            self.has_range |= name in bindings
            return bindings[name].term if name in bindings else term
        if name in AGGREGATES:
            return self._aggregate(term, bindings)
        if name == CONDITIONAL:
            test = self.formula(formula_of(arguments[0]).postfix, bindings)
            return _conditional(test, *self._terms(arguments[1:], bindings))
        if len(arguments) == 1 and Symbol.of(term) not in self._sorts:
            if name == "count" and self._is_list(arguments[0]):
                return Term(str(len(self._members(arguments[0], bindings))))
            if name == "position" and (position := self._position(arguments[0], bindings)):
                return position
        parts = self._terms(arguments, bindings)
        if name == "/":  # a count that comes to 0 may well be guarded against, as a written 0 is not
            written = zip(arguments, parts, strict=True)
            parts = tuple(
                _unfolded(new) if new.is_number and not (old.is_number or new.amount.value) else new
                for old, new in written
            )
        return Term(name, parts, sort)

    def _is_list(self, term: Term) -> bool:
        return self._sorts.get(Symbol.of(term), UNDECLARED).kind == "list"

    def _position(self, term: Term, bindings: Bindings) -> Term | None:
        """Its place in a list or an ordered choice. If it is in none, `position` is a function like any other."""
        if not term.arguments and term.name in bindings and bindings[term.name].position:
            self.has_range = True
            return Term(str(bindings[term.name].position))
        term = self._term(term, bindings)
        possible = self._sorts.get(Symbol.of(term), UNDECLARED).values or (term.name,)
        own = self._sorts.get(Symbol.of(term), UNDECLARED)
        ranked = [own] if own.kind == "order" else [s for s in self._sorts.values() if s.kind in ("list", "order")]
        orders = [sort.values for sort in ranked if {*sort.values} >= {*possible}]
        if not orders:
            return None
        order = orders[0]
        if any(other.index(value) != order.index(value) for other in orders for value in possible):
            advice = "It has another in each of two lists. Ask for that of a variable, as in ∀x in a list."
            raise InputError(f"the position of {term} is ambiguous", advice)
        self.has_range = True
        places = [(self._compared(term, "=", Term(value)), Term(str(order.index(value) + 1))) for value in possible]
        return _sum([_conditional(is_there, place, _ZERO) for is_there, place in places])

    def _aggregate(self, term: Term, bindings: Bindings) -> Term:
        variable, range_, test, body = term.arguments
        filter_ = formula_of(test).postfix
        members, parts = self._members(range_, bindings), []
        for place, member in enumerate(members):
            own = {**bindings, variable.name: member}
            counts = self.formula(filter_, own)
            if range_.name == SET and term.name in ("#count", "#sum"):  # two of a set's terms may be one thing
                repeats = any_of([self._compared(member.term, "=", other.term) for other in members[:place]])
                counts = all_of((counts, denial(repeats)))
            if counts is not BOTTOM:
                parts.append((counts, self._term(body, own)))
        if parts and term.name in ("#count", "#sum"):
            return _sum([_conditional(counts, value, _ZERO) for counts, value in parts])
        if any(counts is TOP for counts, _ in parts):
            nothing = _ZERO
        else:
            sample = members[0] if members else Member(Term(f"{range_.name}_1"), 1)
            nothing = self._nothing_like(self._term(body, {**bindings, variable.name: sample}))
        self._size += len(parts) ** 2 if any(counts is not TOP for counts, _ in parts) else 0
        self._count()
        return _extreme(term.name[1:], parts, nothing)

    def _nothing_like(self, value: Term) -> Term:
        """The sum or the extreme of no values: 0 in their unit or, if they are points in time, one that is unknown."""
        try:
            (asking,) = typed([with_sorts(Formula((Comparison(value, "=", ASKED),)), self._sorts)]).formulas
        except SortError:  # it is reported when the whole formula is typed
            return _ZERO
        sort = asking.terms[1].sort
        if sort.is_point:
            return Term(no_point(sort), (), sort._replace(unit=""))
        return Term(f"0 {sort.unit}".strip())


def no_point(sort: Sort) -> str:
    """The name for the least or the greatest of no dates, moments or times."""
    return f'"the {sort.kind} of nothing"'


def _unfolded(number: Term) -> Term:
    """The same value, but not as a number that is written."""
    return Term(CONDITIONAL, (as_test(TOP), number, number))


def _conditional(test: Formula, then: Term, otherwise: Term) -> Term:
    if test is TOP or test is BOTTOM:
        return then if test is TOP else otherwise
    return Term(CONDITIONAL, (as_test(test), then, otherwise))


def _sum(terms: Sequence[Term]) -> Term:
    whole = sum(int(term.name) for term in terms if term.name.isdigit())
    others = [term for term in terms if not term.name.isdigit()]
    summands = [*others, Term(str(whole))] if whole or not others else others
    return Term("+", tuple(summands)) if summands[1:] else summands[0]


def _extreme(name: str, parts: Sequence[tuple[Formula, Term]], nothing: Term) -> Term:
    """A member that is filtered out counts as the other extreme of them all."""

    def of(which: str, terms: Sequence[Term]) -> Term:
        return Term(which, tuple(terms)) if terms[1:] else terms[0]

    if not parts:
        return nothing
    opposite = of("max" if name == "min" else "min", [value for _, value in parts])
    extreme = of(name, [_conditional(counts, value, opposite) for counts, value in parts])
    return _conditional(any_of(counts for counts, _ in parts), extreme, nothing)
