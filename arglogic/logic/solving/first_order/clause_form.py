"""From a formula to rules: clauses with no existential quantifier and no nested term."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple, TypeAlias

from arglogic.logic.language import (
    AND,
    IFF,
    NOT,
    OR,
    Atom,
    Comparison,
    Node,
    Quantifier,
    Term,
    Tree,
    height,
    negation,
    unbound_names,
)

EQUALS = "="
_MOST_CLAUSES = 8  # from distributing one disjunction

Applied: TypeAlias = "tuple[str, tuple[Applied | int, ...]]"
"""A symbol and its arguments. A number is a variable."""
Clause: TypeAlias = "list[tuple[bool, Applied]]"
"""Atoms, each with whether it is positive."""
Fact: TypeAlias = tuple[str, tuple[int, ...]]
"""A symbol and its arguments: slots in a rule, and things in a model."""


class Rule(NamedTuple):
    """Whatever fills the slots: if the terms and the conditions hold, so does one of the results."""

    terms: tuple[Fact, ...]
    """Inner ones first. Each is a function with the slots of its arguments, and last that of its value."""
    conditions: tuple[Fact, ...]
    results: tuple[Fact, ...]
    slots: int


def predicate_key(name: str, arity: int) -> str:
    return f"{name}/{arity}"


def function_key(name: str, arity: int) -> str:
    return f"{name}:{arity}"


def as_rule(clause: Clause) -> Rule:
    slots: dict[Applied | int, int] = {}
    terms: list[Fact] = []

    def slot(term: "Applied | int") -> int:
        if term not in slots:
            if not isinstance(term, int):
                arguments = [slot(argument) for argument in term[1]]
                terms.append((term[0], (*arguments, len(slots))))
            slots[term] = len(slots)
        return slots[term]

    sides: tuple[list[Fact], list[Fact]] = [], []
    for positive, (predicate, arguments) in clause:
        sides[positive].append((predicate, tuple(map(slot, arguments))))
    return Rule(tuple(terms), tuple(sides[0]), tuple(sides[1]), len(slots))


class Clausifier:
    """The rules of a formula are satisfiable exactly when it is. No two formulas share a symbol that is made here."""

    def __init__(self) -> None:
        self._numbers = count()
        self._last_variable = -1
        self._definitions: list[Clause] = []
        self._defined: dict[int, Atom] = {}

    def rules(self, tree: Tree) -> list[Rule]:
        self._definitions, self._defined = [], {}
        rules = map(as_rule, self._clauses(tree, True, {}) + self._definitions)
        return [rule for rule in rules if set(rule.conditions).isdisjoint(rule.results)]

    def _clauses(self, tree: Tree, positive: bool, values: Mapping[str, "Applied | int"]) -> list[Clause]:
        """`values` has what stands for each bound name: a variable, or a Skolem term."""
        if isinstance(tree, Atom):
            arguments = tuple([_applied(argument, values) for argument in tree.arguments])
            return [[(positive, (predicate_key(tree.predicate, len(arguments)), arguments))]]
        if isinstance(tree, Comparison):
            return [[(positive, (EQUALS, (_applied(tree.left, values), _applied(tree.right, values))))]]
        operator, operands, _ = tree
        if operator is NOT:
            return self._clauses(operands[0], not positive, values)
        if isinstance(operator, Quantifier):
            number = next(self._numbers)
            value: Applied | int = number
            if operator.universal == positive:
                self._last_variable = number
            else:
                used = [values[name] for name in unbound_names(tree) if name in values] if values else []
                value = f"witness {number}", tuple(dict.fromkeys(v for term in used for v in _variables(term)))
            return self._clauses(operands[0], positive, {**values, operator.variable: value})
        if operator is IFF:
            left, right = (self._shortened(operand, values) for operand in operands)
            return self._both_ways(left, right if positive else negation(right), values)
        first_inner = next(self._numbers)
        parts = [self._clauses(operand, positive, values) for operand in operands]
        if (operator is AND) == positive:
            return [clause for part in parts for clause in part]
        return self._distributed(parts, first_inner)

    def _both_ways(self, left: Tree, right: Tree, values: Mapping[str, "Applied | int"]) -> list[Clause]:
        forth, back = Node(OR, [negation(left), right], 0), Node(OR, [left, negation(right)], 0)
        return self._clauses(forth, True, values) + self._clauses(back, True, values)

    def _shortened(self, side: Tree, values: Mapping[str, "Applied | int"]) -> Tree:
        """A tall side of a biconditional gets a predicate, as each side is read twice and they may nest."""
        if height(side) <= 2:
            return side
        if id(side) not in self._defined:
            variables = {name: next(self._numbers) for name in unbound_names(side) if name in values}
            self._defined[id(side)] = Atom(f"side {next(self._numbers)}", tuple(map(Term, variables)))
            definition = self._both_ways(self._defined[id(side)], side, variables)
            self._definitions += definition
        return self._defined[id(side)]

    def _distributed(self, parts: list[list[Clause]], first_inner: int) -> list[Clause]:
        """The disjunction. Variables from `first_inner` on are bound within one part."""
        if self._last_variable > first_inner and len(parts) > 1:
            # In one clause, the variables of ∀x P(x) | ∀y Q(y) would have to be tried in pairs.
            general = [n for n, part in enumerate(parts) if max(_variables_of(part), default=-1) > first_inner]
            for n in general:
                if n != general[0] or min(_variables_of(parts[n])) > first_inner:
                    parts[n] = [self._named(parts[n], first_inner)]
        clauses: list[Clause] = [[]]
        for part in parts:
            if len(part) == 1:
                for clause in clauses:
                    clause += part[0]
                continue
            if len(clauses) * len(part) > max(_MOST_CLAUSES, len(clauses)) and len(parts) > 1:
                part = [self._named(part, first_inner)]
            clauses = [clause + other for clause in clauses for other in part]
        return clauses

    def _named(self, part: list[Clause], first_inner: int) -> Clause:
        """A new literal that implies the clauses."""
        variables = (variable for variable in _variables_of(part) if variable < first_inner)
        name = f"part {next(self._numbers)}", tuple(dict.fromkeys(variables))
        # Atoms are false by default. The literal should be true by default if the clauses are.
        positive = any(all(sign for sign, _ in clause) for clause in part)
        self._definitions += [[(not positive, name), *clause] for clause in part]
        return [(positive, name)]


def _applied(term: Term, values: Mapping[str, "Applied | int"]) -> "Applied | int":
    if not term.arguments and term.name in values:
        return values[term.name]
    arguments = tuple([_applied(argument, values) for argument in term.arguments])
    return function_key(term.name, len(arguments)), arguments


def _variables_of(clauses: list[Clause]) -> Iterator[int]:
    return (variable for clause in clauses for _, atom in clause for variable in _variables(atom))


def _variables(term: "Applied | int") -> Iterator[int]:
    if isinstance(term, int):
        yield term
    else:
        for argument in term[1]:
            yield from _variables(argument)
