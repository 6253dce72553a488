"""A propositional stand-in for a first-order formula, in which each quantified part is an atom.

A part's name does not depend on the names of its variables, on the order of its operands or of like quantifiers, on
whether it uses ∃ or ¬∀¬, or on how far out its quantifiers stand. Equal names mean equivalent parts, but equivalent
parts may still differ, since no normal form can tell them all.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import count, islice, permutations
from typing import NamedTuple, TypeAlias

from arglogic.logic.budget import Budget
from arglogic.logic.clauses import PART_MARK, in_order
from arglogic.logic.counting import prime_clauses
from arglogic.logic.first_order.numbers import compare, written
from arglogic.logic.first_order.trees import Tree, as_tree
from arglogic.logic.formula import BOTTOM, TOP, Formula, connect, negate, substitute
from arglogic.logic.steps import AND, NOT, OR, Comparison, Quantifier
from arglogic.logic.terms import Term, put

_MOST_ORDERS = 120  # of the variables of one block; every order of five


class _Block(NamedTuple):
    """For all the variables, one of the literals holds. Each literal has one of the variables."""

    variables: tuple[str, ...]
    literals: tuple[tuple[bool, "_Part"], ...]
    """Each with whether it is negated."""


_Part: TypeAlias = Term | Comparison | _Block


def skeleton(formula: Formula, budget: Budget) -> Formula:
    """Atoms keep their names. A part's name is `PART_MARK` and then its text."""
    normaliser = _Normaliser(budget)
    inner = normaliser.propositional(as_tree(formula), {})
    named = {}
    for key in inner.atoms:
        part = normaliser.parts[key]
        if isinstance(part, Term):
            named[key] = Formula((part.as_atom(),))
        else:
            shown = _written(part, {}, 0, _free(part), budget)
            negated = shown.postfix[-1] is NOT
            named[key] = Formula((f"{PART_MARK}{negate(shown) if negated else shown}", *[NOT] * negated))
    return substitute(inner, named)


class _Normaliser:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._numbers = count()
        self.parts: dict[str, _Part] = {}

    def propositional(self, tree: Tree, renamed: Mapping[str, Term]) -> Formula:
        """A formula whose atoms are keys of `parts`. Each variable is renamed to something that no name can be."""
        self._budget.spend(5)
        if isinstance(tree, Term):
            return self._atom(Term(tree.name, tuple(put(term, renamed) for term in tree.arguments)))
        if isinstance(tree, Comparison):
            return self._comparison(put(tree.left, renamed), tree.relation, put(tree.right, renamed))
        operator, operands, _ = tree
        if isinstance(operator, Quantifier):
            variable = f"?{next(self._numbers)}"
            body = self.propositional(operands[0], {**renamed, operator.variable: Term(variable)})
            return self._for_all(variable, body) if operator.universal else ~self._for_all(variable, ~body)
        inner = [self.propositional(operand, renamed) for operand in operands]
        return ~inner[0] if operator is NOT else connect(operator, inner)

    def _comparison(self, left: Term, relation: str, right: Term) -> Formula:
        if left.is_number:
            return TOP if compare(Decimal(left.name), relation, Decimal(right.name)) else BOTTOM
        if left == right:
            return TOP
        right = Term(written(Decimal(right.name))) if right.is_number else right
        if opposite := {">": "<=", ">=": "<"}.get(relation):
            return ~self._atom(Comparison(left, opposite, right))
        return self._atom(Comparison(left, relation, right))

    def _for_all(self, variable: str, body: Formula) -> Formula:
        """∀ goes into each clause, and past the literals that lack its variable."""
        clauses = []
        for clause in in_order(prime_clauses(body, self._budget)):
            outside, variables, literals = [], [variable], []
            for literal in sorted(clause):
                part = self.parts[literal.atom]
                if variable not in _free(part):
                    outside.append(literal.formula)
                elif isinstance(part, _Block) and not literal.negated:  # ∀x (A | ∀y B) is ∀x ∀y (A | B)
                    fresh = {name: Term(f"?{next(self._numbers)}") for name in part.variables}
                    variables += [term.name for term in fresh.values()]
                    literals += [(negated, _renamed(inner, fresh)) for negated, inner in part.literals]
                else:
                    literals.append((literal.negated, part))
            inside = [self._atom(_Block(tuple(variables), tuple(literals)))] if literals else []
            clauses.append(connect(OR, outside + inside))
        return connect(AND, clauses)

    def _atom(self, part: _Part) -> Formula:
        key = repr(_written(part, {}, 0, _free(part), self._budget).postfix)
        self.parts.setdefault(key, part)
        return Formula((key,))


def _free(part: _Part) -> set[str]:
    if isinstance(part, _Block):
        return {name for _, inner in part.literals for name in _free(inner)}.difference(part.variables)
    terms = part.arguments if isinstance(part, Term) else (part.left, part.right)
    return {inner.name for term in terms for inner in term.walk() if not inner.arguments}


def _renamed(part: _Part, names: Mapping[str, Term]) -> _Part:
    if isinstance(part, _Block):
        return _Block(part.variables, tuple((negated, _renamed(inner, names)) for negated, inner in part.literals))
    if isinstance(part, Term):
        return Term(part.name, tuple(put(term, names) for term in part.arguments))
    return Comparison(put(part.left, names), part.relation, put(part.right, names))


def _written(part: _Part, names: Mapping[str, Term], depth: int, taken: set[str], budget: Budget) -> Formula:
    """Of all the ways to order a part's variables and literals, the first in the alphabet."""
    budget.spend(20)
    if isinstance(part, Term):
        return Formula((Term(part.name, tuple(put(term, names) for term in part.arguments)).as_atom(),))
    if isinstance(part, Comparison):
        sides = [put(part.left, names), put(part.right, names)]
        left, right = sides if part.right.is_number else sorted(sides)
        return Formula((Comparison(left, part.relation, right),))
    letters = list(
        islice((name for name in _variable_names() if name not in taken), depth, depth + len(part.variables))
    )
    ways = []
    for order in islice(permutations(part.variables), _MOST_ORDERS):
        inner = {**names, **{old: Term(new) for old, new in zip(order, letters, strict=True)}}
        literals = [(negated, _written(p, inner, depth + len(letters), taken, budget)) for negated, p in part.literals]
        ways.append(_quantified(letters, {negate(f) if negated else f for negated, f in literals}))
    return min(ways, key=_alphabetical)


def _quantified(variables: list[str], literals: set[Formula]) -> Formula:
    """The block as people write it: `∀x (A(x) -> B(x))`, or `~∃x (A(x) & B(x))`."""
    ordered = sorted(literals, key=_alphabetical)
    conditions = connect(AND, [negate(literal) for literal in ordered if literal.postfix[-1] is NOT])
    results = connect(OR, [literal for literal in ordered if literal.postfix[-1] is not NOT])
    body = conditions if results == BOTTOM else results if conditions == TOP else conditions.implies(results)
    for variable in reversed(variables):
        body = Formula.exists(variable, body) if results == BOTTOM else Formula.forall(variable, body)
    return ~body if results == BOTTOM else body


def _alphabetical(formula: Formula) -> list[str]:
    return [step if isinstance(step, str) else f"~{step!r}" for step in formula.postfix]


def _variable_names() -> Iterator[str]:
    return (f"{letter}{round_ or ''}" for round_ in count() for letter in "xyz")
