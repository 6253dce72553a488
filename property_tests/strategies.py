"""Formulas and arguments, built to meet conditions and never filtered for them."""

from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from arglogic import Argument
from arglogic.logic.language import AND, BOTTOM, IFF, IMPLIES, OR, TOP, TRUE, XOR, atom, connect, fold, implies
from property_tests import oracle

sigmas = st.integers(1, 99).map(lambda percent: Fraction(percent, 100))


def formulas_over(leaves, size=8):
    def grow(smaller):
        binary = st.sampled_from([AND, OR, IMPLIES, IFF, XOR])
        return st.builds(connect, binary, st.tuples(smaller, smaller)) | smaller.map(lambda f: ~f)

    return st.recursive(leaves, grow, max_leaves=size)


@cache
def formulas(atoms="pqr", size=8):
    return formulas_over(st.sampled_from([*map(atom, atoms * 4), TOP, BOTTOM]), size)


def from_table(table, atoms):
    """The formula that is true on just those rows whose bit is set in `table`."""
    cubes = (
        connect(AND, (atom(name) if value else ~atom(name) for name, value in row.items()))
        for index, row in enumerate(oracle.rows(tuple(atoms)))
        if table >> index & 1
    )
    return connect(OR, cubes)


def contingent(atoms="pqr"):
    """Every truth function but the two constants."""
    return st.integers(1, 2**2 ** len(atoms) - 2).map(lambda table: from_table(table, atoms))


def arguments(atoms="pqr", premises=4):
    """Of any status."""
    conclusions = formulas(atoms) | contingent(atoms[:3])
    return st.builds(Argument, st.lists(formulas(atoms, 3), max_size=premises), conclusions)


@st.composite
def valid_arguments(draw, atoms="pqr"):
    """Each premise rules out its own share of the conclusion's non-models, so that each is needed."""
    everything = 2**2 ** len(atoms) - 1
    table = draw(st.integers(1, everything - 1))
    shares = {}
    for index in range(2 ** len(atoms)):
        if not table >> index & 1:
            owner = draw(st.integers(0, 3))
            shares[owner] = shares.get(owner, 0) | 1 << index
    premises = [from_table(everything ^ share, atoms) for share in shares.values()]
    return Argument(premises, from_table(table, atoms))


def supporting(tokens, conclusion):
    """A valid argument with a premise for each token, and one that joins them to the conclusion."""
    premises = [atom(token) for token in sorted(tokens)]
    return Argument([*premises, implies(connect(AND, premises), conclusion)], conclusion)


def reworded(formula):
    """An equivalent formula of another shape."""

    def node(connective, operands):
        if connective is AND:
            return ~(~operands[1] | ~operands[0])
        if connective is OR:
            return implies(~operands[0], operands[1])
        if len(operands) == 2:
            return connect(connective, operands)
        return ~operands[0] if operands else TOP if connective is TRUE else BOTTOM

    return ~~fold(formula, lambda leaf: atom(leaf.name), node)


@st.composite
def rewordings(draw, argument):
    premises = draw(st.permutations([reworded(premise) for premise in argument.premises]))
    return Argument(premises, reworded(argument.conclusion))
