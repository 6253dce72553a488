"""The formulas that a translator might have meant instead: each differs from the given one in one place."""

from collections.abc import Iterator

from arglogic.logic.language import (
    Atom,
    Comparison,
    Formula,
    Term,
    has_numbers,
    negate,
    with_operands,
)

_OTHER_RELATIONS = {"=": (">=", "<="), "<": (">", "<="), "<=": (">=", "<"), ">": ("<", ">="), ">=": ("<=", ">")}


def near_misses(formula: Formula) -> Iterator[Formula]:
    """Changes near the main operator come first."""
    yield from _at_the_top(formula)
    operands = formula.operands
    for position, operand in enumerate(operands):
        for miss in near_misses(operand):
            yield with_operands(formula, *operands[:position], miss, *operands[position + 1 :])


def _at_the_top(formula: Formula) -> list[Formula]:
    match formula.operator, formula.operands:
        case "implies", (condition, result):
            return [result.implies(condition), condition.iff(result)]
        case "iff", (left, right):
            return [left.implies(right), right.implies(left)]
        case "and", (left, right):
            return [left | right, left, right]
        case "or", (left, right):
            return [left & right, left, right, left ^ right]
        case "xor", (left, right):
            return [left | right, left, right]
        case "not", (denied,):
            return [denied]
        case "forall", (body,):
            some = body.operands[0] & body.operands[1] if body.operator == "implies" else body
            return [Formula.exists(str(formula.variable), some)]
        case "exists", (body,):
            every = body.operands[0].implies(body.operands[1]) if body.operator == "and" else body
            return [Formula.forall(str(formula.variable), every)]
    return [negate(formula), *_of_a_fact(formula)]


def _of_a_fact(fact: Formula) -> Iterator[Formula]:
    step = fact.postfix[-1]
    if isinstance(step, Atom) and len(step.arguments) == 2:
        yield Formula((Atom(step.predicate, step.arguments[::-1]),))
    if not (isinstance(step, Comparison) and has_numbers(step)) or step.left.sort.values or step.right.sort.values:
        return
    for relation in _OTHER_RELATIONS[step.relation]:
        yield Formula((step._replace(relation=relation),))
    right = step.right
    if right.name in ("-", "/") and len(right.arguments) == 2:
        yield Formula((step._replace(right=Term(right.name, right.arguments[::-1])),))
