"""A normal form for an atom with arithmetic, so that `x + 1 > 3` and `2 < x` are one atom.

It is a polynomial against a constant, in base units, with a leading coefficient of 1. Over whole numbers the
coefficients are the smallest whole ones instead, and `<` becomes `<=`.
"""

from fractions import Fraction
from functools import lru_cache, reduce
from math import ceil, floor, gcd, lcm

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import (
    ADD_MONTHS,
    ASKED,
    BOTTOM,
    INTEGER,
    MIRRORED,
    RATIONAL,
    THING,
    TOP,
    Atom,
    Comparison,
    Formula,
    Polynomial,
    Signature,
    Sort,
    SortError,
    Symbol,
    Term,
    as_constant,
    as_part,
    base_unit,
    constant,
    denied,
    difference_of,
    is_whole,
    number_text,
    operators,
    product_of,
    scaled,
    total,
    typed,
    unit_named,
    unknown,
)
from arglogic.logic.solving import OPERATORS

MAX_MONOMIALS = 1_000


@lru_cache(maxsize=1 << 14)
def normal_comparison(atom: Atom | Comparison) -> Formula:
    """A truth constant, or a `Part` that may be negated. Its name is the normal form, and its formula is as given."""
    given = Formula((atom,))
    if ASKED in atom.arguments:
        raise InputError("this asks for a value, and states nothing", "`ask` gives the value.")
    try:
        signature, (converted,) = typed([given])
    except SortError:  # it takes the rest of its argument to know its sorts
        return as_part(given)
    top = converted.postfix[0]
    assert isinstance(top, Atom | Comparison)
    if isinstance(top, Atom):
        return as_part(given, _applied(top, signature))
    if not top.left.sort.is_ordered:
        return _identity(top, given, signature)
    polynomial = difference_of(*(_polynomial(side, signature) for side in top.arguments))
    if (value := as_constant(polynomial)) is not None:
        return TOP if OPERATORS[f"#{top.relation}"](value, 0) else BOTTOM
    return _against_constant(polynomial, top.relation, given)


def _identity(identity: Comparison, given: Formula, signature: Signature) -> Formula:
    left, right = sorted(_text(side, signature) for side in identity.arguments)
    if left == right:
        return TOP
    if all(side.name in side.sort.values and not side.arguments for side in identity.arguments):
        return BOTTOM
    return as_part(given, f"{left} = {right}")


def _against_constant(polynomial: Polynomial, relation: str, given: Formula) -> Formula:
    varying = tuple(each for each in polynomial if each[0])
    factor = 1 / varying[0][1]
    is_whole_number = all(unknown.sort == INTEGER for monomial, _ in varying for unknown in monomial)
    if is_whole_number:
        ratios = [coefficient * factor for _, coefficient in varying]
        factor *= Fraction(lcm(*(r.denominator for r in ratios)), gcd(*(r.numerator for r in ratios)))
    limit = -factor * dict(polynomial).get((), 0)
    relation = MIRRORED[relation] if factor < 0 else relation
    is_negated = relation in (">", ">=")
    relation = {">": "<=", ">=": "<"}.get(relation, relation)
    if is_whole_number and relation == "=" and limit.denominator > 1:
        return BOTTOM
    if is_whole_number and relation != "=":
        relation, limit = "<=", Fraction(floor(limit) if relation == "<=" else ceil(limit) - 1)
    name = f"{_written(scaled(varying, factor))} {relation} {number_text(limit)}"
    return ~as_part(denied(given), name) if is_negated else as_part(given, name)


def _polynomial(term: Term, signature: Signature) -> Polynomial:
    """Each unknown is a term whose name is its whole normal text."""
    if term.is_number:
        return constant(term.amount.value)
    if not (term.is_operation or term.name == ADD_MONTHS):
        sort = signature[Symbol.of(term)].result
        size = Fraction(1) if is_whole(term) else 1 / unit_named(sort.unit).size
        return scaled(_unknown(_applied(term, signature) + _tag(sort), term), size)
    if term.name == operators.CONDITIONAL:
        return _unknown(_operation_text(term, signature), term)
    first, *others = operands = [_polynomial(operand, signature) for operand in term.arguments]
    if term.name in ("+", "-"):
        return (
            total(operands)
            if term.name == "+"
            else difference_of(first, total(others))
            if others
            else scaled(first, -1)
        )
    if term.name in ("*", "/"):
        return reduce(_multiplied, others if term.name == "*" else map(_reciprocal, others), first)
    constants = [value for operand in operands if (value := as_constant(operand)) is not None]
    if len(constants) == len(operands):
        return constant(OPERATORS[term.name](*constants))
    texts = list(map(_written, operands))
    return _unknown(f"{term.name}({', '.join(texts if term.name[0] == '+' else sorted(set(texts)))})", term)


def _unknown(text: str, term: Term) -> Polynomial:
    return unknown(Term(text, (), INTEGER if is_whole(term) else RATIONAL))


def _multiplied(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > MAX_MONOMIALS:
        raise LimitError(f"past the limit of {MAX_MONOMIALS:,} terms for a product that is multiplied out")
    return product_of(left, right)


def _reciprocal(divisor: Polynomial) -> Polynomial:
    value = as_constant(divisor)
    return constant(1 / value) if value else unknown(Term(f"1 / ({_written(divisor)})", (), RATIONAL))


def _text(term: Term, signature: Signature) -> str:
    if term.sort.is_ordered:
        return _written(_polynomial(term, signature))
    if term.is_operation:
        return _operation_text(term, signature)
    is_symbol = Symbol.of(term) in signature.entries
    return _applied(term, signature) + _tag(term.sort) if is_symbol else term.name


def _operation_text(term: Term, signature: Signature) -> str:
    return f"{term.name}({', '.join(_text(argument, signature) for argument in term.arguments)})"


def _applied(applied: Atom | Term, signature: Signature) -> str:
    places = zip(applied.arguments, signature[Symbol.of(applied)].arguments, strict=True)
    arguments = [f"{_text(term, signature)} {sort.unit}".strip() for term, sort in places]
    return f"{applied[0]}({', '.join(arguments)})" if arguments else applied[0]


def _tag(sort: Sort) -> str:
    """Symbols of one name differ if their sorts do."""
    shown = sort._replace(unit=base_unit(unit_named(sort.unit)).name) if sort.kind == "number" else sort
    return "" if shown in (RATIONAL, THING) else f"[{shown}]"


def _written(polynomial: Polynomial) -> str:
    summands = (
        [*([number_text(coefficient)] if coefficient != 1 or not monomial else []), *(f.name for f in monomial)]
        for monomial, coefficient in polynomial
    )
    return " + ".join(map(" * ".join, summands)) or "0"
