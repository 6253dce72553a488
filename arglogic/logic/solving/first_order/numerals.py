"""Numerals that stand as things, like 17 in `Age(ann, 17)`. Different numbers are different things."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from arglogic.logic.language import Atom, Formula, Symbol, Term


def numeral_axioms(symbols: Sequence[Symbol]) -> Iterator[Formula]:
    """Each value gets its own pattern of a few predicates, which is far shorter than a `!=` for each pair."""
    firsts: dict[Fraction, Term] = {}
    for numeral in (Term(symbol.name) for symbol in symbols if symbol.is_number):
        if (first := firsts.setdefault(numeral.amount.value, numeral)) != numeral:
            yield Formula.compare(first, "=", numeral)
    for code, numeral in enumerate(firsts.values()):
        for bit in range((len(firsts) - 1).bit_length()):
            has_bit = Formula((Atom(f"bit {bit}", (numeral,)),))
            yield has_bit if code >> bit & 1 else ~has_bit
