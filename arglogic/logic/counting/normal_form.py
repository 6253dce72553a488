"""A normal form for the quantified parts of a formula, each of which then counts as an atom.

A part's name does not depend on the names of its variables, on the order of its operands or of like quantifiers, on
whether it uses ∃ or ¬∀¬, or on how far out its quantifiers stand. Equal names mean equivalent parts, but equivalent
parts may still differ, since no normal form can tell them all.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import count, islice, permutations
from typing import NamedTuple, TypeAlias

from arglogic.logic.counting.clauses import in_order
from arglogic.logic.counting.comparisons import normal_comparison
from arglogic.logic.counting.primes import prime_clauses
from arglogic.logic.language import (
    AND,
    BOTTOM,
    NOT,
    OR,
    TOP,
    Atom,
    Comparison,
    Formula,
    Quantifier,
    Term,
    Tree,
    as_part,
    as_tree,
    atoms_of,
    connect,
    has_numbers,
    is_first_order,
    negate,
    skeleton,
    substitute,
    with_gaps_filled,
    with_terms,
    without_parts,
)
from arglogic.logic.solving import Budget

_MOST_ORDERS = 120  # of the variables of one block; every order of five


class _Block(NamedTuple):
    """For all the variables, one of the literals holds. Each literal has one of the variables."""

    variables: tuple[str, ...]
    literals: tuple[tuple[bool, "_Part"], ...]
    """Each with whether it is negated."""


_Part: TypeAlias = Atom | Comparison | _Block


def as_propositional(formula: Formula, budget: Budget) -> Formula:
    """The formula's skeleton, with each quantified part and each comparison under its normal form."""
    if is_first_order(formula):
        as_tree(formula)  # to check the nesting
    return with_gaps_filled(skeleton(formula, partial(_normal_form, budget=budget)))


def _normal_form(formula: Formula, budget: Budget) -> Formula:
    normaliser = _Normaliser(budget)
    inner = normaliser.propositional(as_tree(formula), {})
    named = {}
    for key in atoms_of([inner]):
        part = normaliser.parts[key]
        shown = _written(part, {}, 0, _free(part), budget)
        if is_first_order(shown):
            is_negated = shown.postfix[-1] is NOT
            positive = negate(shown) if is_negated else shown
            shown = as_part(without_parts(positive), str(positive))
            shown = ~shown if is_negated else shown
        named[key] = shown
    return substitute(inner, named)


class _Normaliser:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._numbers = count()
        self.parts: dict[Atom, _Part] = {}

    def propositional(self, tree: Tree, renamed: Mapping[str, Term]) -> Formula:
        """A formula whose atoms are keys of `parts`. Each variable is renamed to something that no name can be."""
        self._budget.spend(5)
        if isinstance(tree, Atom | Comparison):
            return self._literal(_filled(tree, renamed))
        operator, operands, _ = tree
        if isinstance(operator, Quantifier):
            variable = f"?{next(self._numbers)}"
            body = self.propositional(operands[0], {**renamed, operator.variable: Term(variable)})
            return self._for_all(variable, body) if operator.universal else ~self._for_all(variable, ~body)
        inner = [self.propositional(operand, renamed) for operand in operands]
        return ~inner[0] if operator is NOT else connect(operator, inner)

    def _literal(self, atom: Atom | Comparison) -> Formula:
        if not has_numbers(atom):
            return TOP if isinstance(atom, Comparison) and atom.left == atom.right else self._atom(atom)
        normal = normal_comparison(atom)
        if not atoms_of([normal]):
            return normal
        positive = without_parts(normal).postfix[0]
        assert isinstance(positive, Atom | Comparison)
        return ~self._atom(positive) if normal.postfix[-1] is NOT else self._atom(positive)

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
        key = Atom(repr(_written(part, {}, 0, _free(part), self._budget).postfix))
        self.parts.setdefault(key, part)
        return Formula((key,))


def _free(part: _Part) -> set[str]:
    if isinstance(part, _Block):
        return {name for _, inner in part.literals for name in _free(inner)}.difference(part.variables)
    return {inner.name for term in part.arguments for inner in term.walk() if not inner.arguments}


def _renamed(part: _Part, names: Mapping[str, Term]) -> _Part:
    if isinstance(part, _Block):
        return _Block(part.variables, tuple((negated, _renamed(inner, names)) for negated, inner in part.literals))
    return _filled(part, names)


def _filled(atom: Atom | Comparison, names: Mapping[str, Term]) -> Atom | Comparison:
    """With other variables, each of which keeps any declared sort."""

    def renamed(term: Term) -> Term:
        if term.arguments:
            return term._replace(arguments=tuple(map(renamed, term.arguments)))
        return Term(names[term.name].name, (), term.sort) if term.name in names else term

    return with_terms(atom, tuple(map(renamed, atom.arguments)))


def _written(part: _Part, names: Mapping[str, Term], depth: int, taken: set[str], budget: Budget) -> Formula:
    """Of all the ways to order a part's variables and literals, the first in the alphabet."""
    budget.spend(20)
    if not isinstance(part, _Block):
        atom = _filled(part, names)
        if has_numbers(atom):
            return normal_comparison(atom)
        return Formula((atom if isinstance(atom, Atom) else with_terms(atom, tuple(sorted(atom.arguments))),))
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
    return [str(step) if isinstance(step, Atom) else f"~{step!r}" for step in formula.postfix]


def _variable_names() -> Iterator[str]:
    return (f"{letter}{round_ or ''}" for round_ in count() for letter in "xyz")
