"""Triples a, b, c that meet the conditions of monotony or of dominance, so that b must be at least as like a as c is.

The conditions are numbered as in docs/theory.md.
"""

from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from arglogic.logic.language import atom
from arglogic.logic.syntax import Argument
from arglogic.testing.strategies import conjunction, contingent, supporting

_STRICT_CONDITIONS = st.sampled_from([None, 2, 3])


class Ordered(NamedTuple):
    a: Argument
    b: Argument
    c: Argument
    is_strict: bool


@st.composite
def by_premises(draw: DrawFn) -> Ordered:
    strict = draw(_STRICT_CONDITIONS)
    a, b, c = draw(_nested(strict))
    if draw(st.booleans()):  # a and c conclude nothing in common
        return Ordered(
            supporting(a, atom("x")), Argument(sorted(b), conjunction(b)), supporting(c, atom("y")), bool(strict)
        )
    # a and b conclude the same. Two minimal supports of one conclusion cannot nest, so each gets a premise of its own.
    a, b, c = a | {"f"}, b | {"g"}, c | {"g"}
    either = conjunction(a) | conjunction(b)
    return Ordered(Argument(sorted(a), either), Argument(sorted(b), ~~either), supporting(c, atom("y")), bool(strict))


@st.composite
def by_consequences(draw: DrawFn) -> Ordered:
    strict = draw(_STRICT_CONDITIONS)
    shared, extra = draw(contingent("pq")), draw(contingent("x"))
    if strict == 2 and draw(st.booleans()):  # b concludes a weak consequence of a, and c nothing that a speaks of
        both = [(shared | extra) & atom("y")]
        a = Argument([shared, extra], shared & extra)
        return Ordered(a, Argument(both, shared | extra), Argument(both, atom("y")), is_strict=True)
    of_a = shared & extra if strict else draw(contingent("pqx"))
    # For condition 2, c concludes a disjunction that a's literals cannot write. Otherwise it adds an atom that a lacks.
    of_c = shared | atom("y") if strict == 2 else shared & atom("y")
    premises = [shared if strict == 2 else of_c]
    a = supporting(draw(st.sets(st.sampled_from("ab"), min_size=1)), of_a)
    return Ordered(a, Argument(premises, shared), Argument(premises, of_c), bool(strict))


@st.composite
def _nested(draw: DrawFn, strict: int | None) -> tuple[set[str], set[str], set[str]]:
    """Sets A, B and C with A∩C ⊆ A∩B, which is condition 2, and B∖A ⊆ C∖A, which is 3."""
    a = draw(st.sets(st.sampled_from("abc"), min_size=1, max_size=2))
    a_and_b = draw(st.sets(st.sampled_from(sorted(a)), min_size=1))
    a_and_c = draw(_subsets(a_and_b, is_proper=strict == 2))
    c_only = draw(st.sets(st.sampled_from("de"), min_size=1))
    b_only = draw(_subsets(c_only, is_proper=strict == 3))
    if strict == 3:
        a_and_c = a_and_c | {min(a_and_b)}
    return a, a_and_b | b_only, a_and_c | c_only


def _subsets(pool: set[str], is_proper: bool) -> SearchStrategy[set[str]]:
    return st.sets(st.sampled_from(sorted(pool)), max_size=len(pool) - 1 if is_proper else len(pool))
