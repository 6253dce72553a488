"""A propositional stand-in for a first-order formula."""

from collections.abc import Callable

from arglogic.logic.language.atoms import Atom
from arglogic.logic.language.formula import Formula, is_first_order, substitute
from arglogic.logic.language.renaming import declarations_of
from arglogic.logic.language.steps import Connective, Step, arity


class Part(Atom):
    """A quantified formula or a comparison, as an atom. Its name starts with a space, as no other atom's does."""

    formula: Formula


def as_part(formula: Formula, name: str = "") -> Formula:
    """The formula as a single atom, by default under its own text."""
    declared = () if name else sorted(declarations_of([formula]).items())
    part = Part(f" {name or formula}" + "".join(f", {symbol.name}: {sort}" for symbol, sort in declared))
    part.formula = formula
    return Formula((part,))


def without_parts(formula: Formula) -> Formula:
    """With its formula in place of each `Part`."""
    return substitute(formula, {step: step.formula for step in formula.postfix if isinstance(step, Part)})


def skeleton(formula: Formula, stand_in: Callable[[Formula], Formula] = as_part) -> Formula:
    """The formula with a stand-in for each outermost quantified part, each comparison and each atom with arithmetic."""
    if not is_first_order(formula):
        return formula
    reversed_steps: list[Step] = []
    end = len(formula.postfix)
    while end:
        start, missing = end - 1, 0 if isinstance(top := formula.postfix[end - 1], Connective) else arity(top)
        while missing:
            start -= 1
            missing += arity(formula.postfix[start]) - 1
        part = Formula(formula.postfix[start:end])
        reversed_steps += reversed(stand_in(part).postfix) if is_first_order(part) else [top]
        end = start
    return Formula(tuple(reversed(reversed_steps)))
