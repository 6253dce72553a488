"""Formulas to and from sympy."""

from typing import Any

from arglogic.errors import InputError
from arglogic.logic.language import (
    AND,
    BOTTOM,
    IFF,
    IMPLIES,
    OR,
    TOP,
    XOR,
    Connective,
    Formula,
    atom,
    connect,
    fold,
    implies,
    is_first_order,
)
from arglogic.logic.syntax.parser import as_formula

_TOO_DEEP = "the formula is nested too deeply for sympy, which recurses"


def to_sympy(formula: Formula | str) -> Any:
    """Convert a propositional formula to a sympy expression, with a `Symbol` for each atom. sympy may simplify it.

    Args:
        formula: A formula, or its text.

    Raises:
        InputError: If it has a quantifier or a comparison, or is nested too deeply for sympy.

    Example:
        >>> to_sympy("p -> q")
        Implies(p, q)
    """
    import sympy

    def node(connective: Connective, operands: list[Any]) -> Any:
        if not operands:
            return sympy.true if connective is Connective.TRUE else sympy.false
        names = {AND: "And", XOR: "Xor", OR: "Or", IMPLIES: "Implies", IFF: "Equivalent"}
        return getattr(sympy, names.get(connective, "Not"))(*operands)

    if is_first_order(formula := as_formula(formula)):
        raise InputError("sympy's logic has no quantifiers or comparisons of terms")
    try:
        return fold(formula, lambda leaf: sympy.Symbol(leaf.name), node)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None


def from_sympy(expression: Any) -> Formula:
    """Convert a sympy expression to a formula.

    Args:
        expression: A Boolean expression over symbols.

    Raises:
        InputError: If it is anything else.

    Example:
        >>> from_sympy(to_sympy("p -> q"))
        parse('p -> q')
    """
    import sympy
    from sympy.logic import boolalg

    symbols: dict[Formula, Any] = {}

    def convert(node: Any) -> Formula:
        if isinstance(node, bool | boolalg.BooleanAtom):
            return TOP if node else BOTTOM
        if isinstance(node, sympy.Symbol):
            if symbols.setdefault(formula := atom(node.name), node) != node:
                raise InputError(f"two different sympy symbols are named {node.name!r}")
            return formula
        if not isinstance(node, boolalg.BooleanFunction):
            raise InputError(f"a sympy {type(node).__name__} is not a propositional formula")
        operands = [convert(operand) for operand in node.args]
        match type(node).__name__:
            case "Not":
                return ~operands[0]
            case "And" | "Or" | "Xor" | "Implies" as name:
                return connect(Connective[name.upper()], operands)
            case "Nand" | "Nor" | "Xnor" as name:
                return ~connect({"Nand": AND, "Nor": OR, "Xnor": XOR}[name], operands)
            case "Equivalent":  # with three operands this is "all equal", which a chain of <-> is not
                return connect(AND, (connect(IFF, (operands[0], other)) for other in operands[1:]))
            case "ITE":
                return implies(operands[0], operands[1]) & (operands[0] | operands[2])
            case name:
                raise InputError(f"sympy's {name} has no counterpart here")

    try:
        return convert(expression)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
