"""Choose which pairs of clauses to judge, within a fixed number for each argument."""

from collections.abc import Iterator, Sequence
from itertools import combinations, compress

from arglogic.nl.models.encoder import Encoder, nearest
from arglogic.nl.models.judge import Pair

_NEIGHBOURS = 4
_LEAST_COSINE = 0.5


def candidates(groups: Sequence[Sequence[str]], known: Sequence[str], encoder: Encoder, most: int) -> list[Pair]:
    """Pairs for the clauses of `groups`, an argument each: with the `known` clauses if any, or else among themselves.

    The shorter clause stands first. It is the less likely to entail the other, which then settles the pair.
    """
    clauses = list(dict.fromkeys(clause for group in groups for clause in group))
    if not known and len(clauses) * (len(clauses) - 1) <= 2 * most * len(groups):
        pairs = list(combinations(clauses, 2))
    else:
        # An unseen argument's pairs must not depend on the others that are placed with it.
        few = [bool(known) and len(group) * len(known) <= most for group in groups]
        pairs = [(a, b) for group in compress(groups, few) for a in group for b in known]
        groups = [group for group, is_few in zip(groups, few, strict=True) if not is_few]
        pairs += _nearest_pairs(groups, list(known) or clauses, encoder, most) if groups else ()
    return list(dict.fromkeys((a, b) if (len(a), a) < (len(b), b) else (b, a) for a, b in pairs))


def _nearest_pairs(groups: Sequence[Sequence[str]], pool: list[str], encoder: Encoder, most: int) -> Iterator[Pair]:
    clauses = list(dict.fromkeys(clause for group in groups for clause in group))
    near = dict(zip(clauses, nearest(encoder.encode(clauses), encoder.encode(pool), _NEIGHBOURS + 1), strict=True))
    for group in groups:
        ranked = sorted(
            (-cosine, clause, pool[index])
            for clause in group
            for index, cosine in near.pop(clause, ())  # a clause that many have is paid for once
            if cosine >= _LEAST_COSINE and pool[index] != clause
        )
        yield from ((a, b) for _, a, b in ranked[:most])
