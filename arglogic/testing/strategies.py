"""Valid arguments, built from truth tables. Few random arguments are valid, so none is ever filtered for."""

from collections.abc import Sequence

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from arglogic.errors import InputError
from arglogic.logic.counting import prime_implicates
from arglogic.logic.language import AND, BOTTOM, OR, TOP, TRUE, Connective, Formula, atom, connect, fold, implies
from arglogic.logic.syntax import Argument

_MOST_ATOMS, _MOST_PREMISES = 5, 4


def valid_arguments(atoms: Sequence[str] = "pqr") -> SearchStrategy[Argument]:
    """Arguments that are consistent, entail their conclusion, and need each of their 1 to 4 premises.

    Args:
        atoms: From 1 to 5 names. A string is its letters.

    Raises:
        InputError: If there are too few or too many.

    Example:
        >>> from hypothesis import find
        >>> print(find(valid_arguments("p"), lambda argument: True))
        p |- p
    """
    if not 0 < len(set(atoms)) == len(atoms) <= _MOST_ATOMS:
        raise InputError(f"give from 1 to {_MOST_ATOMS} different atoms")
    return _valid(tuple(atoms))


def equivalent_pairs(atoms: Sequence[str] = "pqr") -> SearchStrategy[tuple[Argument, Argument]]:
    """A valid argument, and the same one with its premises in any order and each formula in another shape.

    Args:
        atoms: As in `valid_arguments`.

    Example:
        >>> from hypothesis import find
        >>> print(find(equivalent_pairs("p"), lambda pair: True)[1])
        ~~p |- ~~p
    """
    return valid_arguments(atoms).flatmap(lambda argument: st.tuples(st.just(argument), _rewordings(argument)))


def pairs() -> SearchStrategy[tuple[Argument, Argument]]:
    """Two valid arguments over so few atoms that they often share a premise or a consequence.

    Example:
        >>> from hypothesis import find
        >>> len(find(pairs(), lambda pair: pair[0].conclusion != pair[1].conclusion))
        2
    """
    return st.tuples(over_few_atoms(), over_few_atoms()) | triples().map(lambda three: three[:2])


def triples() -> SearchStrategy[tuple[Argument, Argument, Argument]]:
    """Three valid arguments that are related. Often the second has just the premises of the other two.

    Example:
        >>> from hypothesis import find
        >>> len(find(triples(), lambda three: len(set(three)) == 3))
        3
    """
    return _bridged() | st.tuples(over_few_atoms(), over_few_atoms(), over_few_atoms())


def over_few_atoms() -> SearchStrategy[Argument]:
    """Over two atoms, arguments often share premises or conclusions. Over three they vary more."""
    return valid_arguments("pq") | valid_arguments("pqr")


def contingent(atoms: Sequence[str] = "pqr") -> SearchStrategy[Formula]:
    """Every truth function but the two constants."""
    return st.integers(1, 2**2 ** len(atoms) - 2).map(lambda rows: _true_on(rows, atoms))


def conjunction(names: set[str]) -> Formula:
    return connect(AND, map(atom, sorted(names)))


def supporting(names: set[str], conclusion: Formula) -> Argument:
    """A valid argument with a premise for each name, and one that joins them to the conclusion."""
    return Argument([*map(atom, sorted(names)), implies(conjunction(names), conclusion)], conclusion)


def reworded(formula: Formula) -> Formula:
    """An equivalent formula of another shape."""

    def node(connective: Connective, operands: Sequence[Formula]) -> Formula:
        if connective is AND:
            return ~(~operands[1] | ~operands[0])
        if connective is OR:
            return implies(~operands[0], operands[1])
        if len(operands) == 2:
            return connect(connective, operands)
        if operands:
            return ~operands[0]
        return TOP if connective is TRUE else BOTTOM

    return ~~fold(formula, lambda leaf: Formula((leaf,)), node)


def _true_on(rows: int, atoms: Sequence[str]) -> Formula:
    """The formula that is true on just those rows of its truth table whose bits are set. The first row is all true."""
    cubes = (
        connect(AND, (~atom(name) if row >> place & 1 else atom(name) for place, name in enumerate(atoms)))
        for row in range(2 ** len(atoms))
        if rows >> row & 1
    )
    return connect(AND, prime_implicates(connect(OR, cubes)))  # the same function, short enough to read


@st.composite
def _valid(draw: DrawFn, atoms: tuple[str, ...]) -> Argument:
    """Each premise rules out its own share of the rows on which the conclusion is false, so that each is needed."""
    every_row = 2**2 ** len(atoms) - 1
    true_rows = draw(st.integers(1, every_row - 1))
    shares = [0] * _MOST_PREMISES
    for row in range(2 ** len(atoms)):
        if not true_rows >> row & 1:
            shares[draw(st.integers(0, _MOST_PREMISES - 1))] |= 1 << row
    return Argument([_true_on(every_row ^ share, atoms) for share in shares if share], _true_on(true_rows, atoms))


@st.composite
def _rewordings(draw: DrawFn, argument: Argument) -> Argument:
    premises = draw(st.permutations([reworded(premise) for premise in argument.premises]))
    return Argument(premises, reworded(argument.conclusion))


@st.composite
def _bridged(draw: DrawFn) -> tuple[Argument, Argument, Argument]:
    """Two conjunctions with their union between them, which brings the triangle close to equality."""
    left, right = (draw(st.sets(st.sampled_from(names), min_size=1)) for names in ("pq", "qr"))
    a, b, c = (Argument(sorted(names), conjunction(names)) for names in (left, left | right, right))
    return a, b, c
