"""A finite structure: some things, and what each name and predicate stands for among them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from arglogic.errors import InputError
from arglogic.logic.budget import Budget
from arglogic.logic.first_order.numbers import compare, written
from arglogic.logic.first_order.trees import Tree, as_tree
from arglogic.logic.formula import Formula
from arglogic.logic.steps import AND, IFF, NOT, Comparison, Quantifier
from arglogic.logic.symbols import symbols_of
from arglogic.logic.syntax import as_formula
from arglogic.logic.terms import NUMBER, Term


@dataclass(frozen=True, slots=True)
class Structure:
    """A situation in which first-order formulas are true or false.

    Things and numbers are strings. A thing is called by a name that it has, or else by a letter. Symbols are spelled
    as in a formula.

    Attributes:
        domain: The things.
        names: The thing or the number that each name stands for.
        predicates: For each predicate, the tuples of things that it is true of.
        statements: The truth value of each atom that has no arguments.
        functions: For each function, its value at each tuple of things.
        numbers: Where things themselves are compared with numbers, the number that each of the others counts as.
        arities: Each predicate with its number of arguments.

    Example:
        >>> from arglogic import verify
        >>> structure = verify("∃x Dog(x) |- ∀x Dog(x)").structure
        >>> structure.domain, structure.predicates
        (('a', 'b'), {'Dog': (('a',),)})
        >>> structure.satisfies("∃x ~Dog(x)")
        True
    """

    domain: tuple[str, ...]
    names: Mapping[str, str]
    predicates: Mapping[str, tuple[tuple[str, ...], ...]]
    statements: Mapping[str, bool]
    functions: Mapping[str, Mapping[tuple[str, ...], str]]
    numbers: Mapping[str, str]
    arities: tuple[tuple[str, int], ...] = field(repr=False)

    def satisfies(self, formula: Formula | str) -> bool:
        """Whether a formula is true here. Raises `InputError` if it has a symbol that stands for nothing here."""
        formula = as_formula(formula)
        known = {*self.arities, *((name, 0) for name in self.statements)}
        for name, arity, is_predicate in symbols_of([formula]):
            if is_predicate and (name, arity) not in known:
                raise InputError(f"the structure gives no value to {name} with that many arguments")
        try:
            return Evaluation(self, Budget()).holds(as_tree(formula), {})
        except KeyError as error:
            raise InputError(f"the structure gives no value to {error.args[0]}") from None

    def as_dict(self) -> dict[str, Any]:
        """The attributes in a form that JSON can hold. A function is a list of rows, each with its value last."""
        return {
            "domain": list(self.domain),
            "names": dict(self.names),
            "predicates": {name: list(map(list, rows)) for name, rows in self.predicates.items()},
            "statements": dict(self.statements),
            "functions": {name: [[*row, v] for row, v in table.items()] for name, table in self.functions.items()},
            "numbers": dict(self.numbers),
        }


class Evaluation:
    """Truth as Tarski defined it. This checks the search, and so shares none of its reasoning."""

    def __init__(self, structure: Structure, budget: Budget) -> None:
        self._structure, self._budget = structure, budget
        self._predicates = {(name, arity): set(structure.predicates[name]) for name, arity in structure.arities}

    def holds(self, tree: Tree, values: dict[str, str]) -> bool:
        if isinstance(tree, Term):
            if not tree.arguments:
                return self._structure.statements[tree.name]
            row = tuple([self._value(term, values) for term in tree.arguments])
            return row in self._predicates[tree.name, len(row)]
        if isinstance(tree, Comparison):
            left = self._value(tree.left, values)
            if not tree.right.is_number:
                return left == self._value(tree.right, values)
            number = left if NUMBER.fullmatch(left) else self._structure.numbers[left]
            return compare(Decimal(number), tree.relation, Decimal(tree.right.name))
        operator, operands, _ = tree
        if operator is NOT:
            return not self.holds(operands[0], values)
        if operator is IFF:
            return self.holds(operands[0], values) == self.holds(operands[1], values)
        if isinstance(operator, Quantifier):
            for thing in self._structure.domain:
                self._budget.spend(2)
                if self.holds(operands[0], {**values, operator.variable: thing}) != operator.universal:
                    return not operator.universal
            return operator.universal
        for operand in operands:
            if self.holds(operand, values) != (operator is AND):
                return operator is not AND
        return operator is AND

    def _value(self, term: Term, values: dict[str, str]) -> str:
        if term.arguments:
            return self._structure.functions[term.name][tuple([self._value(t, values) for t in term.arguments])]
        return values.get(term.name) or (
            written(Decimal(term.name)) if term.is_number else self._structure.names[term.name]
        )
