"""Infer the sorts that are not declared, over all the formulas of an argument.

Each comparison, and each argument of a symbol, is a *balance*: summands that must agree. Either they are all of one
sort, or they are durations and dates of which as many are added as subtracted. `conversion` reports any clash.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from arglogic.logic.language.atoms import Atom, Comparison
from arglogic.logic.language.conditions import formula_of
from arglogic.logic.language.formula import Formula
from arglogic.logic.language.operators import CONDITIONAL
from arglogic.logic.language.signatures import Entry, Signature
from arglogic.logic.language.sorts import DATE, RATIONAL, THING, TRUTH, Sort
from arglogic.logic.language.symbols import Symbol
from arglogic.logic.language.terms import ASKED, Term
from arglogic.logic.language.units import BUSINESS_DAYS, DAYS, MONTHS, NO_UNIT, multiplied, unit_named
from arglogic.logic.language.variables import binders

Slot: TypeAlias = tuple[Symbol | int, int]
"""What has a sort: a symbol's nth argument, its result as -1, or a variable by its formula and quantifier."""


class _Stage(IntEnum):
    CERTAIN = 0
    LIKELY = 1
    """A factor of unknown unit has none, and of two summands that could be the date, the first is."""
    PLAIN = 2
    """What is compared or calculated with, and still has no sort, is a plain number."""


class _Node(NamedTuple):
    """A term, with no more than its sort depends on."""

    kind: str
    """`slot`, `fixed`, `numeral`, `share` (a percentage), `sum`, `product` or `either` (as for min, or an `if`)."""
    parts: tuple[tuple[int, "_Node"], ...] = ()
    """Each with its sign or its exponent."""
    slot: Slot = (0, 0)
    sort: Sort = THING


class Inference:
    """`sorts` has what is found. A slot that is not there is a thing."""

    def __init__(self, formulas: Sequence[Formula], given: Signature, numerals_are_numbers: bool) -> None:
        self.sorts: dict[Slot, Sort] = {}
        for symbol, entry in given.entries.items():
            self.sorts |= {(symbol, place): sort for place, sort in enumerate((entry.result, *entry.arguments), -1)}
        self._symbols = dict.fromkeys(given.entries)
        self._guessed = set(given.guessed)
        self._numerals_are_numbers = numerals_are_numbers
        self._balances: list[tuple[list[tuple[int, _Node]], bool]] = []
        self._is_guessing = False
        atoms = [
            (step, {name: (number, position) for name, position in bound.items()})
            for number, formula in enumerate(formulas)
            for step, bound in zip(formula.postfix, binders(formula.postfix), strict=True)
            if isinstance(step, Atom | Comparison)
        ]
        sorts = {part.sort for step, _ in atoms for term in step.arguments for part in term.walk()}
        self.values = {value for sort in (*sorts, *self.sorts.values()) for value in sort.values}
        """The names that are values of some choice."""
        for step, variables in atoms:
            self._add_atom(step, variables)
        self._solve()

    @property
    def signature(self) -> Signature:
        entries = {}
        for symbol in self._symbols:
            result, *arguments = (self.sorts.get((symbol, place), THING) for place in range(-1, symbol.arity))
            entries[symbol] = Entry(tuple(arguments), TRUTH if symbol.is_predicate else result)
        return Signature(entries, frozenset(self._guessed))

    def _add_atom(self, atom: Atom | Comparison, variables: Mapping[str, Slot]) -> None:
        if isinstance(atom, Atom):
            self._add_arguments(atom, variables)
        else:
            left, right = (self._node(side, variables) for side in atom.arguments)
            self._add_balance(left, right, atom.relation != "=" or atom.right.is_number)

    def _add_test(self, test: Term, variables: Mapping[str, Slot]) -> None:
        for step in formula_of(test).postfix:
            if isinstance(step, Atom | Comparison):
                self._add_atom(step, variables)

    def _add_arguments(self, applied: Atom | Term, variables: Mapping[str, Slot]) -> None:
        self._symbols[symbol := Symbol.of(applied)] = None
        for place, term in enumerate(applied.arguments):
            is_numeric = term.is_number and self._numerals_are_numbers
            self._add_balance(_Node("slot", slot=(symbol, place)), self._node(term, variables), is_numeric)

    def _add_balance(self, left: _Node, right: _Node, is_numeric: bool) -> None:
        is_calculated = bool(left.parts or right.parts)
        self._balances.append(([*_summands(left, 1), *_summands(right, -1)], is_numeric or is_calculated))

    def _node(self, term: Term, variables: Mapping[str, Slot]) -> _Node:
        if term.name == CONDITIONAL:
            self._add_test(term.arguments[0], variables)
            branches = [self._node(branch, variables) for branch in term.arguments[1:]]
            self._add_balance(branches[0], branches[1], is_numeric=False)
            is_constant = all(branch.kind in ("numeral", "share") for branch in branches)
            return (
                _Node("sum", ((1, branches[0]),)) if is_constant else _Node("either", tuple((1, b) for b in branches))
            )
        if term.is_operation:
            return self._operation(term.name, [self._node(argument, variables) for argument in term.arguments])
        if term.is_number:
            _, unit, point = term.amount
            if unit or point:
                return _Node("fixed", sort=point or Sort("number", unit))
            return _Node("share" if term.name.endswith("%") else "numeral")
        is_variable = not term.arguments and term.name in variables
        if term == ASKED or (term.name in self.values and not (term.arguments or is_variable)):
            return _Node("fixed", sort=term.sort) if term.sort.kind else _Node("numeral")
        if not is_variable:
            self._add_arguments(term, variables)
        slot = variables[term.name] if is_variable else (Symbol.of(term), -1)
        if term.sort.kind:
            self.sorts.setdefault(slot, term.sort)
        return _Node("slot", slot=slot)

    def _operation(self, operator: str, operands: list[_Node]) -> _Node:
        inverts = operator in ("-", "/")
        signs = [-1 if inverts and (place or len(operands) == 1) else 1 for place in range(len(operands))]
        kind = {"+": "sum", "-": "sum", "*": "product", "/": "product"}.get(operator, "either")
        if all(operand.kind in ("numeral", "share") for operand in operands):
            return _Node("sum", ((1, operands[-1]),))
        if kind == "either":
            for operand in operands[1:]:
                self._add_balance(operands[0], operand, is_numeric=True)
        elif kind == "product":
            # A sum that is a factor is no date, so it is a balance as it stands.
            self._balances += [(list(_summands(each, 1)), True) for each in operands if each.kind == "sum"]
        return _Node(kind, tuple(zip(signs, operands, strict=True)))

    def _solve(self) -> None:
        stage = _Stage.CERTAIN
        balances = self._balances
        while True:
            known = len(self.sorts)
            for summands, is_numeric in balances:
                self._settle(summands, stage, is_numeric)
            if len(self.sorts) > known:
                stage = _Stage.CERTAIN
                balances = balances[::-1]  # so that a chain takes few rounds, whichever way it runs
            elif stage is _Stage.PLAIN:
                return
            else:
                stage, balances = _Stage(stage + 1), self._balances

    def _settle(self, summands: Sequence[tuple[int, _Node]], stage: _Stage, is_numeric: bool) -> None:
        sorts = [self._sort(node, stage) for _, node in summands]
        unknown = [
            (sign, node)
            for (sign, node), sort in zip(summands, sorts, strict=True)
            if sort is None and node.kind not in ("numeral", "share")
        ]
        found = next(filter(None, sorts), None)
        if point := _point_among(sorts):
            excess = sum(sign for (sign, _), sort in zip(summands, sorts, strict=True) if sort == point)
            opposite = [node for sign, node in unknown if sign * excess < 0 and node.kind != "product"]
            for node in opposite[: abs(excess)] if stage or len(opposite) == abs(excess) else ():
                self._expect(node, point, stage)
            found = duration_for(point) if stage and not opposite else None
        elif found and not stage and len(unknown) > 1 and _is_duration(found):
            found = None  # they may yet turn out to be dates
        elif not found and stage is _Stage.PLAIN and is_numeric:
            found = RATIONAL
        for _, node in unknown if found else ():
            self._expect(node, found or RATIONAL, stage)
        if stage is _Stage.PLAIN:
            for _, node in summands:
                self._make_numbers(node.parts)

    def _make_numbers(self, parts: Sequence[tuple[int, _Node]]) -> None:
        for _, node in parts:
            if node.kind == "slot":
                self.sorts.setdefault(node.slot, RATIONAL)
            self._make_numbers(node.parts)

    def _sort(self, node: _Node, stage: _Stage) -> Sort | None:
        """Nothing if it is not known yet, or if it takes the unit of what it is compared with."""
        if not node.parts:
            return self.sorts.get(node.slot) if node.kind == "slot" else node.sort if node.kind == "fixed" else None
        parts = list(_summands(node, 1)) if node.kind == "sum" else node.parts
        sorts = [self._sort(part, stage) for _, part in parts]
        is_settled = all(sort or _is_constant(part) for sort, (_, part) in zip(sorts, parts, strict=True))
        if node.kind == "product":
            unit = _unit_of_product(parts, sorts)
            is_plain = is_settled and not any(map(_may_carry_a_unit, (part for _, part in parts)))
            return Sort("number", unit) if (unit and (is_settled or stage)) or is_plain else None
        if (point := _point_among(sorts)) and node.kind == "sum":
            points = sum(sign for (sign, _), sort in zip(parts, sorts, strict=True) if sort == point)
            return None if not (is_settled or stage) else point if points > 0 else duration_for(point)
        found = next(filter(None, sorts), None)
        return None if found and _is_duration(found) and node.kind == "sum" and not (is_settled or stage) else found

    def _expect(self, node: _Node, sort: Sort, stage: _Stage) -> None:
        if node.kind == "slot" and node.slot not in self.sorts:
            # Only a declaration makes an integer.
            self.sorts[node.slot] = sort._replace(kind="number") if sort.is_number else sort
            if self._is_guessing and isinstance(symbol := node.slot[0], Symbol):
                self._guessed.add(symbol)
        elif node.kind == "either":
            for _, part in node.parts:
                self._expect(part, sort, stage)
        elif node.kind == "sum":
            self._settle([(-1, _Node("fixed", sort=sort)), *_summands(node, 1)], stage, is_numeric=True)
        elif node.kind == "product" and sort.is_number:
            self._expect_of_product(node.parts, sort, stage)

    def _expect_of_product(self, factors: Sequence[tuple[int, _Node]], sort: Sort, stage: _Stage) -> None:
        """One unknown factor makes up the unit, unless a numeral may, as in `fee = 30 * bags`."""
        sorts = [self._sort(factor, stage) for _, factor in factors]
        unknown = [each for each, known in zip(factors, sorts, strict=True) if not (known or _is_constant(each[1]))]
        if not unknown or any(_may_carry_a_unit(factor) for _, factor in factors) or (unknown[1:] and not stage):
            return
        exponent, factor = max(reversed(unknown), key=lambda each: each[0])
        _, missing = multiplied(unit_named(sort.unit), unit_named(_unit_of_product(factors, sorts)), -1)
        self._is_guessing |= bool(unknown[1:] and missing.name)
        self._expect(factor, Sort("number", multiplied(NO_UNIT, missing, exponent)[1].name), stage)


def _summands(node: _Node, sign: int) -> Iterator[tuple[int, _Node]]:
    if node.kind != "sum":
        yield sign, node
    for inner, part in node.parts if node.kind == "sum" else ():
        yield from _summands(part, sign * inner)


def _unit_of_product(factors: Sequence[tuple[int, _Node]], sorts: Sequence[Sort | None]) -> str:
    unit = NO_UNIT
    for (exponent, _), sort in zip(factors, sorts, strict=True):
        if sort and sort.unit:
            _, unit = multiplied(unit, unit_named(sort.unit), exponent)
    return unit.name


def _is_constant(node: _Node) -> bool:
    return node.kind in ("numeral", "share") or (bool(node.parts) and all(_is_constant(p) for _, p in node.parts))


def _may_carry_a_unit(factor: _Node) -> bool:
    if factor.kind == "product":
        return any(_may_carry_a_unit(part) for _, part in factor.parts)
    return factor.kind != "share" and _is_constant(factor)


def _point_among(sorts: Sequence[Sort | None]) -> Sort | None:
    return next((sort for sort in sorts if sort and sort.is_point), None)


def duration_for(point: Sort) -> Sort:
    """That by which two points of this sort differ."""
    return Sort("number", DAYS.name if point == DATE else "minutes")


def _is_duration(sort: Sort) -> bool:
    return unit_named(sort.unit).dimension in (DAYS.dimension, MONTHS.dimension, BUSINESS_DAYS.dimension)
