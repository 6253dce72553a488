"""Tell a link between wordings from a premise in disguise.

A link ties one new symbol to known ones, and that symbol can always be given a value that makes the link true. So no
set of links can settle anything about the known symbols that the premises leave open.
"""

from collections.abc import Set

from arglogic.logic.language import (
    DATE,
    INTEGER,
    Formula,
    Symbol,
    Term,
    declarations_of,
    is_whole,
    negate,
    symbols_of,
    typed,
)


def linked_symbol(formula: Formula, known: Set[Symbol]) -> Symbol | None:
    """The new symbol that the formula ties to `known` ones, or None if it is no link."""
    symbols = [symbol for symbol in symbols_of([formula]) if not symbol.is_number]
    new = [symbol for symbol in symbols if symbol not in known]
    if len(new) == len(symbols):
        return None
    link, variables = formula, set()
    while formula.operator == "forall":
        variables.add(Term(str(formula.variable)))
        (formula,) = formula.operands
    for symbol, arguments in _lone_sides(formula):
        # Under "if and only if" or "=", a variable that the symbol lacks would force the other side to be constant.
        has_each_variable = formula.operator == "implies" or variables <= set(arguments)
        if symbol in new and has_each_variable and _uses(formula, symbol) == 1 and _can_take_any_value(link, symbol):
            return symbol
    return None


def _lone_sides(formula: Formula) -> list[tuple[Symbol, tuple[Term, ...]]]:
    """The symbols, with their arguments, that are a whole side of an equation or a conditional."""
    if formula.operator == "=":
        return [(Symbol.of(term), term.arguments) for term in formula.terms]
    if formula.operator not in ("iff", "implies"):
        return []
    sides = [negate(side) if side.operator == "not" else side for side in formula.operands]
    return [(symbols_of([side])[0], side.terms) for side in sides if side.operator == "atom"]


def _can_take_any_value(link: Formula, symbol: Symbol) -> bool:
    """An integer that equals `n / 2` would make `n` even."""
    sort = declarations_of([link]).get(symbol)
    if sort not in (INTEGER, DATE):
        return True
    (converted,) = typed([link]).formulas
    return all(is_whole(term) for part in converted.walk() for term in part.terms)


def _uses(formula: Formula, symbol: Symbol) -> int:
    parts = [part for part in formula.walk() if not part.operands]
    if symbol.is_predicate:
        return sum(symbol in symbols_of([part]) for part in parts)
    return sum(Symbol.of(inner) == symbol for part in parts for term in part.terms for inner in term.walk())
