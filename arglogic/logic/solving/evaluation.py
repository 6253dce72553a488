"""Truth as Tarski defined it, in exact fractions. This checks the solvers, and so shares none of their reasoning."""

from collections.abc import Mapping, Sequence

from arglogic.errors import LimitError
from arglogic.logic.language import AND, IFF, NOT, Atom, Comparison, Quantifier, Symbol, Tree
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.interpretation import OPERATORS, Interpretation, Value


class UncheckedError(LimitError):
    def __init__(self) -> None:
        super().__init__("a statement about all numbers is too hard to check in the situation that was found")


def holds(tree: Tree, variables: Mapping[str, Value], interpretation: Interpretation, budget: Budget) -> bool:
    """A formula with arithmetic must be typed."""
    if isinstance(tree, Atom | Comparison):
        row = tuple([interpretation.value(term, variables, budget) for term in tree.arguments])
        if isinstance(tree, Atom):
            return bool(interpretation.applied(Symbol(tree.predicate, len(row), True), row, budget))
        return bool(OPERATORS[f"#{tree.relation}"](*row))
    operator, operands, _ = tree
    if isinstance(operator, Quantifier):
        return _holds_for(operator, operands[0], variables, interpretation, budget)
    truths = (holds(operand, variables, interpretation, budget) for operand in operands)
    if operator is NOT:
        return not next(truths)
    if operator is IFF:
        return next(truths) == next(truths)
    return all(truths) if operator is AND else any(truths)


def _holds_for(
    quantifier: Quantifier, body: Tree, variables: Mapping[str, Value], interpretation: Interpretation, budget: Budget
) -> bool:
    values: Sequence[Value] = quantifier.sort.values or interpretation.domain
    is_enough = True
    if quantifier.sort.is_ordered:
        from arglogic.logic.solving.boundaries import values_to_try

        values, is_enough = values_to_try(quantifier, body, variables, interpretation, budget)
    for value in values:
        budget.spend(2)
        try:
            if holds(body, {**variables, quantifier.variable: value}, interpretation, budget) != quantifier.universal:
                return not quantifier.universal
        except UncheckedError:
            is_enough = False  # another value may still decide it
    if not is_enough:
        raise UncheckedError
    return quantifier.universal
