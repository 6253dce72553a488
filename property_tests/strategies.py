"""Formulas, and arguments of any status. Valid ones come from `arglogic.testing`."""

from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from arglogic import Argument
from arglogic.logic.language import AND, BOTTOM, IFF, IMPLIES, OR, TOP, XOR, atom, connect
from arglogic.testing.strategies import contingent

sigmas = st.integers(1, 99).map(lambda percent: Fraction(percent, 100))


def formulas_over(leaves, size=8):
    def grow(smaller):
        binary = st.sampled_from([AND, OR, IMPLIES, IFF, XOR])
        return st.builds(connect, binary, st.tuples(smaller, smaller)) | smaller.map(lambda f: ~f)

    return st.recursive(leaves, grow, max_leaves=size)


@cache
def formulas(atoms="pqr", size=8):
    return formulas_over(st.sampled_from([*map(atom, atoms * 4), TOP, BOTTOM]), size)


def arguments(atoms="pqr", premises=4):
    """Of any status."""
    conclusions = formulas(atoms) | contingent(atoms[:3])
    return st.builds(Argument, st.lists(formulas(atoms, 3), max_size=premises), conclusions)
