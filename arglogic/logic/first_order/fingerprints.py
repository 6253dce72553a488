"""Quick tests that equivalent first-order formulas always pass. Indexes store their results, which must not change."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import reduce
from operator import and_, or_

from arglogic.logic.budget import Budget
from arglogic.logic.first_order.numbers import compare
from arglogic.logic.first_order.trees import Tree, as_tree
from arglogic.logic.formula import BOTTOM, TOP, Formula, connect
from arglogic.logic.steps import AND, IFF, NOT, OR, Comparison, Quantifier, terms_of
from arglogic.logic.terms import Term, put
from arglogic.logic.variables import free_names


def fingerprint(formula: Formula, samples: Callable[[str], int], budget: Budget) -> int:
    """Its truth in many structures with two things, a bit each. `samples` gives pseudo-random bits for a name.

    A term's bit says which thing it is. Each value that is compared with a number is very low or very high.
    """

    def entry(symbol: str, arguments: list[int]) -> int:
        """What a table with random entries has at these arguments."""
        budget.spend(1)
        if not arguments:
            return samples(symbol)
        first, *others = arguments
        if len(others) > 3:  # a table need not be random in every place
            return entry(symbol, [first ^ others[0], *others[1:]])
        return first & entry(f"{symbol} 1", others) | ~first & entry(f"{symbol} 0", others)

    def applied(kind: str, term: Term, values: Mapping[str, int]) -> int:
        arguments = [value(argument, values) for argument in term.arguments]
        return entry(f"{kind} {term.name}", arguments)

    def value(term: Term, values: Mapping[str, int]) -> int:
        return values[term.name] if not term.arguments and term.name in values else applied("value", term, values)

    def truth(tree: Tree, values: Mapping[str, int]) -> int:
        budget.spend(1)
        if isinstance(tree, Term):
            return applied("truth", tree, values)
        if isinstance(tree, Comparison):
            left = value(tree.left, values)
            if not tree.right.is_number:
                return ~(left ^ value(tree.right, values))
            if tree.left.is_number:
                return -compare(Decimal(tree.left.name), tree.relation, Decimal(tree.right.name))
            return 0 if tree.relation == "=" else left if ">" in tree.relation else ~left
        operator, operands, _ = tree
        if isinstance(operator, Quantifier):
            cases = [truth(operands[0], {**values, operator.variable: thing}) for thing in (0, -1)]
            return reduce(and_ if operator.universal else or_, cases)
        inner = [truth(operand, values) for operand in operands]
        if operator is NOT or operator is IFF:
            return ~reduce(int.__xor__, inner)
        return reduce(and_, inner, -1) if operator is AND else reduce(or_, inner, 0)

    return truth(as_tree(formula), {})


def ground_form(formula: Formula, budget: Budget) -> Formula:
    """What it says if its terms are distinct, and nothing is true of anything else.

    If the formula is equivalent to one with no quantifier or comparison, like `∀x (x = a -> P(x))`, this is such a one.
    """
    constants = set(free_names(formula.postfix))
    terms = (part for step in formula.postfix for term in terms_of(step) for part in term.walk())
    named = [term for term in dict.fromkeys(terms) if all(t.arguments or t.name in constants for t in term.walk())]

    def expand(tree: Tree, values: Mapping[str, Term]) -> Formula:
        budget.spend(5)
        if isinstance(tree, Term):
            atom = Term(tree.name, tuple(put(term, values) for term in tree.arguments))
            return BOTTOM if _OTHER in atom.walk() else Formula((atom.as_atom(),))
        if isinstance(tree, Comparison):
            left, right = put(tree.left, values), put(tree.right, values)
            if right.is_number:  # all other things count as less than any number
                value = Decimal(left.name if left.is_number else "-Infinity")
                return TOP if compare(value, tree.relation, Decimal(right.name)) else BOTTOM
            return TOP if left == right else BOTTOM
        operator, operands, _ = tree
        if isinstance(operator, Quantifier):
            cases = [expand(operands[0], {**values, operator.variable: thing}) for thing in (*named, _OTHER)]
            return connect(AND if operator.universal else OR, cases)
        inner = [expand(operand, values) for operand in operands]
        return ~inner[0] if operator is NOT else connect(operator, inner)

    return expand(as_tree(formula), {})


_OTHER = Term("?")
