"""Jaccard matrices as products of sparse ones, so that multiplying by one takes time linear in the corpus."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np
from scipy import sparse
from scipy.special import comb

from arglogic.errors import LimitError
from arglogic.kernel.counting import Counted, Counting
from arglogic.kernel.jaccard import consequence_jaccard, distinct, incidence
from arglogic.kernel.matrices import Factored, Indices
from arglogic.logic.counting import Consequences, Literal
from arglogic.logic.language import Atom

# An item has a column for each subset of what it shares with others. Past these sizes it goes pair by pair.
_MOST_MEMBERS = 8
_MOST_LITERALS = 4
_MOST_ENTRIES = 400_000_000


def _factored(
    which: Indices, z: sparse.csr_array, w: sparse.csr_array, large: Indices, rows: sparse.coo_array
) -> Factored:
    """`rows` holds the overlaps of the `large` items, which have nothing in `z`, with every item."""
    size = z.shape[0]
    small = ~np.isin(rows.col, large)
    ours, theirs = large[rows.row], rows.col
    # Subsets that no one else has are left out of Z, so the diagonal is made up to 1.
    missing = 1 - (z @ w).multiply(z).sum(axis=1)
    missing[large] = 0
    values = np.concatenate([rows.data, rows.data[small], missing])
    places = [np.concatenate([a, b[small], np.arange(size)]) for a, b in ((ours, theirs), (theirs, ours))]
    return Factored(which, z, w, sparse.csr_array((values, tuple(places)), shape=(size, size)))


def _refuse_quadratic(entries: int, what: str) -> None:
    if entries > _MOST_ENTRIES:
        raise LimitError(f"too many arguments have {what}", "They are compared pair by pair, and that would not fit.")


def factor_sets(sets: Sequence[frozenset[Hashable]]) -> Factored:
    """J(A, B) is the sum, over the non-empty S ⊆ A ∩ B, of 1 / C(|A| + |B| − 1, |S|).

    So a column is a subset together with the size of a set that holds it.
    """
    unique, which = distinct(sets)
    members = incidence(unique)
    sizes = np.diff(members.indptr)
    shared = sparse.csr_array(members[:, np.flatnonzero(members.sum(axis=0) > 1)])
    shared.sort_indices()
    is_large = np.diff(shared.indptr) > _MOST_MEMBERS

    zs, ws = [sparse.csr_array((len(unique), 0))], [sparse.csr_array((0, 0))]
    for length, (holders, subsets) in enumerate(_shared_subsets(shared, ~is_large), 1):
        keys, columns = np.unique(subsets * (sizes.max() + 1) + sizes[holders], return_inverse=True)
        subset_of, size_of = np.divmod(keys, sizes.max() + 1)
        zs.append(sparse.csr_array((np.ones(len(holders)), (holders, columns)), shape=(len(unique), len(keys))))
        grouping = sparse.csr_array((np.ones(len(keys)), (np.arange(len(keys)), subset_of)))
        block = (grouping @ grouping.T).tocoo()
        block.data = 1 / comb(size_of[block.row] + size_of[block.col] - 1, length)
        ws.append(block)

    large = np.flatnonzero(is_large)
    reach = np.minimum(members[large] @ members.sum(axis=0), len(unique))
    _refuse_quadratic(int(reach.sum()), f"more than {_MOST_MEMBERS} premises that others have too")
    rows = (members[large] @ members.T).tocoo()
    rows.data /= sizes[large][rows.row] + sizes[rows.col] - rows.data
    return _factored(which, sparse.hstack(zs, format="csr"), sparse.block_diag(ws, format="csr"), large, rows)


def _shared_subsets(members: sparse.csr_array, wanted: np.ndarray) -> Iterator[tuple[Indices, Indices]]:
    """For each length in turn, who holds which subset, of those that at least two hold (as in Apriori)."""
    holders = np.repeat(np.arange(members.shape[0]), np.diff(members.indptr))
    last = np.flatnonzero(wanted[holders])  # where a subset's last member stands in `members.indices`
    keys = members.indices[last].astype(np.int64)
    while True:
        _, subsets, counts = np.unique(keys, return_inverse=True, return_counts=True)
        last, subsets = last[counts[subsets] > 1], subsets[counts[subsets] > 1]
        if not len(last):
            return
        yield holders[last], subsets
        room = members.indptr[holders[last] + 1] - last
        grown = [(last[room > step] + step, subsets[room > step]) for step in range(1, _MOST_MEMBERS)]
        last, subsets = (np.concatenate(part) for part in zip(*grown, strict=True))
        keys = subsets * members.shape[1] + members.indices[last]


def factor_consequences(conclusions: Sequence[Counted], counting: Counting) -> Factored:
    """J is the sum of a weight over the sets of literals that both depend on (see `_weight`).

    The weight needs only each side's projection onto the set and its count, so those make a column.
    """
    counted, which = distinct(conclusions)
    unique = [conclusion.consequences for conclusion in counted]
    frequency = Counter(literal for conclusion in unique for literal in conclusion.literals)
    holders: defaultdict[tuple[Literal, ...], list[int]] = defaultdict(list)
    large = []
    for index, conclusion in enumerate(unique):
        literals = sorted(literal for literal in conclusion.literals if frequency[literal] > 1)
        if len(literals) > _MOST_LITERALS or counted[index].size.low < counted[index].size.high:
            large.append(index)
            continue
        for subset in _subsets(literals):
            if any(map(frozenset(subset).issuperset, conclusion.implicates)):
                holders[subset].append(index)

    z_places: tuple[list[int], list[int]] = [], []
    w_places: tuple[list[int], list[int]] = [], []
    weights: list[float] = []
    width = 0
    for subset, indices in holders.items():
        if len(indices) > 1:
            kinds, kind_of = distinct((_anonymous(unique[index], subset), counted[index].size.low) for index in indices)
            z_places[0].extend(indices)
            z_places[1].extend((kind_of + width).tolist())
            for row, ours in enumerate(kinds, width):
                w_places[0].extend([row] * len(kinds))
                w_places[1].extend(range(width, width + len(kinds)))
                weights += [_weight(*ours, *theirs, counting.set_up) for theirs in kinds]
            width += len(kinds)
    z = sparse.csr_array((np.ones(len(z_places[0])), z_places), shape=(len(unique), width))
    w = sparse.csr_array((weights, w_places), shape=(width, width))

    _refuse_quadratic(len(large) * len(unique), f"conclusions of more than {_MOST_LITERALS} literals")
    rows = (
        consequence_jaccard([counted[index] for index in large], counted, counting)
        if large
        else np.zeros((0, len(unique)))
    )
    return _factored(which, z, w, np.array(large, dtype=np.intp), sparse.coo_array(rows))


def _subsets(literals: Collection[Literal]) -> Iterator[tuple[Literal, ...]]:
    return (subset for length in range(1, len(literals) + 1) for subset in combinations(literals, length))


def _anonymous(conclusion: Consequences, subset: tuple[Literal, ...]) -> Consequences:
    """The projection, with atoms named by their places, so that its weights are worked out once for all atoms."""
    atoms = [literal.atom for literal in subset]
    names = {literal: Literal(Atom(f"a{atoms.index(literal.atom)}"), literal.negated) for literal in subset}
    implicates = (frozenset(map(names.__getitem__, c)) for c in conclusion.implicates if c <= names.keys())
    return Consequences(frozenset(implicates), frozenset(names.values()))


@lru_cache(maxsize=1 << 16)
def _weight(ours: Consequences, our_count: int, theirs: Consequences, their_count: int, work_limit: int) -> float:
    """The Möbius inverse of "J, if only these literals were shared", so that the weights of all subsets add up to J."""
    common = ours.shared_with(theirs, work_limit)
    weight = 0.0
    for subset in _subsets(sorted(common.literals)):
        shared = common.within(frozenset(subset)).count(work_limit)
        weight += (-1) ** (len(common.literals) - len(subset)) * shared / (our_count + their_count - shared)
    return weight
