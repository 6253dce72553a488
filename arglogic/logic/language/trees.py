"""A formula as a tree, for the work that goes from the top down."""

from typing import NamedTuple, TypeAlias, TypeGuard

from arglogic.errors import InputError
from arglogic.logic.language.atoms import Atom, Comparison
from arglogic.logic.language.formula import Formula
from arglogic.logic.language.steps import AND, IFF, IMPLIES, NOT, OR, TRUE, XOR, Connective, Quantifier
from arglogic.logic.language.terms import MAX_NESTING


class Node(NamedTuple):
    operator: Connective | Quantifier
    """`NOT`, `IFF` or a quantifier; or `AND` or `OR`, with any number of operands."""
    operands: list["Tree"]
    height: int


Tree: TypeAlias = Atom | Comparison | Node


def as_tree(formula: Formula) -> Tree:
    stack: list[Tree] = []
    for step in formula.postfix:
        if isinstance(step, Atom | Comparison):
            stack.append(step)
        elif step is NOT:
            stack[-1] = negation(stack[-1])
        elif isinstance(step, Quantifier):
            stack[-1] = _node(step, [stack[-1]], height(stack[-1]) + 1)
        elif step < NOT:
            stack.append(Node(AND if step is TRUE else OR, [], 0))
        else:
            right, left = stack.pop(), stack[-1]
            if step is IFF or step is XOR:
                stack[-1] = _node(
                    IFF, [left, right if step is IFF else negation(right)], max(height(left), height(right)) + 1
                )
            else:
                stack[-1] = _joined(OR, negation(left), right) if step is IMPLIES else _joined(step, left, right)
    return stack[0]


def negation(tree: Tree) -> Tree:
    if type(tree) is Node and tree.operator is NOT:
        return tree.operands[0]
    return Node(NOT, [tree], height(tree))


def height(tree: Tree) -> int:
    """Negations do not count."""
    return tree.height if type(tree) is Node else 0


def unbound_names(tree: Tree) -> dict[str, None]:
    """The names in its terms that it does not bind."""
    if isinstance(tree, Node):
        found = {name: None for operand in tree.operands for name in unbound_names(operand)}
        if isinstance(tree.operator, Quantifier):
            found.pop(tree.operator.variable, None)
        return found
    return {part.name: None for term in tree.arguments for part in term.walk() if not part.arguments}


def _joined(connective: Connective, left: Tree, right: Tree) -> Node:
    """A run of one connective is one node, however long. The left side's list is reused."""
    operands, tallest = (left.operands, left.height) if _is(left, connective) else ([left], height(left) + 1)
    if _is(right, connective):
        return _node(connective, operands + right.operands, max(tallest, right.height))
    operands.append(right)
    return _node(connective, operands, max(tallest, height(right) + 1))


def _is(tree: Tree, connective: Connective) -> TypeGuard[Node]:
    return type(tree) is Node and tree.operator is connective


def _node(operator: Connective | Quantifier, operands: list[Tree], levels: int) -> Node:
    if levels > MAX_NESTING:
        raise InputError(f"a formula of a first-order argument is nested deeper than the limit of {MAX_NESTING} levels")
    return Node(operator, operands, levels)
