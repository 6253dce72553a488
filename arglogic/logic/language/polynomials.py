"""Polynomials with exact coefficients."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from arglogic.logic.language.terms import Term

Monomial: TypeAlias = tuple[Term, ...]
"""Its factors, in order. The constant has none."""
Polynomial: TypeAlias = tuple[tuple[Monomial, Fraction], ...]
"""In order, and with no coefficient of zero. So equal polynomials are equal values."""


def constant(value: Fraction) -> Polynomial:
    return (((), value),) if value else ()


def unknown(term: Term) -> Polynomial:
    return (((term,), Fraction(1)),)


def as_constant(polynomial: Polynomial) -> Fraction | None:
    if not polynomial:
        return Fraction(0)
    return polynomial[0][1] if polynomial[-1][0] == () else None


def total(polynomials: Iterable[Polynomial]) -> Polynomial:
    coefficients: dict[Monomial, Fraction] = {}
    for polynomial in polynomials:
        for monomial, coefficient in polynomial:
            coefficients[monomial] = coefficients.get(monomial, 0) + coefficient
    return tuple(sorted((monomial, value) for monomial, value in coefficients.items() if value))


def scaled(polynomial: Polynomial, factor: Fraction | int) -> Polynomial:
    return tuple((monomial, value * factor) for monomial, value in polynomial) if factor else ()


def difference_of(left: Polynomial, right: Polynomial) -> Polynomial:
    return total((left, scaled(right, -1)))


def product_of(left: Polynomial, right: Polynomial) -> Polynomial:
    return total(((tuple(sorted(m + n)), a * b),) for m, a in left for n, b in right)
