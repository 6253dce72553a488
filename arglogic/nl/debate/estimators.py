"""Three ways from judged pairs of clauses to a Jaccard overlap.

Each handles one family, the premises or the conclusions, and sees an argument as its tuple of clauses.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np

from arglogic.kernel.jaccard import distinct, set_jaccard
from arglogic.kernel.matrices import Matrix
from arglogic.kernel.measure import Match
from arglogic.kernel.partition import bounded_classes, components
from arglogic.nl.models import Pair

Clauses: TypeAlias = tuple[str, ...]

CLASS_LIMIT = 10
"""The most clauses in a class of the `global` estimator."""


class Estimator(ABC):
    """Fitted on a corpus and the entailments found in it. Unseen clauses come with entailments of their own."""

    mutual: ClassVar[bool] = True
    """Whether only entailment both ways counts."""

    def __init__(self, corpus: Sequence[Clauses], entailments: Sequence[Pair]) -> None:
        self.corpus = list(map(tuple, corpus))
        self.clauses = dict.fromkeys(clause for clauses in corpus for clause in clauses)
        self._entailed = _successors(entailments)

    def state(self) -> dict[str, Any]:
        """What the constructor takes, as JSON."""
        entailments = [(first, second) for first, entailed in self._entailed.items() for second in sorted(entailed)]
        return {"corpus": self.corpus, "entailments": entailments}

    @abstractmethod
    def overlaps(self, rows: Sequence[Clauses], entailments: Sequence[Pair] = ()) -> Matrix: ...

    @abstractmethod
    def trace(self, left: Clauses, right: Clauses) -> tuple[list[Match], int]:
        """For two of the corpus: a match for each shared class, and the number of all classes."""

    def through(self, left: Clauses, right: Clauses) -> list[str]:
        """Other clauses of the corpus that two arguments share."""
        return []

    def _with(self, entailments: Sequence[Pair]) -> dict[str, set[str]]:
        """What each clause entails. Those of the corpus stay as they were fitted."""
        unseen = _successors([pair for pair in entailments if pair[0] not in self.clauses])
        return {**unseen, **self._entailed}


class Pairwise(Estimator):
    """Classes are formed anew for each pair, from the matches between its two sides. Not always PSD."""

    def overlaps(self, rows: Sequence[Clauses], entailments: Sequence[Pair] = ()) -> Matrix:
        matching = self._with(entailments)
        rows, row_of = distinct(rows)
        columns, column_of = distinct(self.corpus)
        having = defaultdict(list)
        for index, clauses in enumerate(columns):
            for clause in clauses:
                having[clause].append(index)
        overlaps: Matrix = np.zeros((len(rows), len(columns)))
        for row, left in zip(overlaps, rows, strict=True):
            reached = {other for clause in left for other in (clause, *matching.get(clause, ()))}
            for index in {index for clause in reached for index in having.get(clause, ())}:
                matches, total = _pair_classes(left, columns[index], matching)
                row[index] = len(matches) / total
        return overlaps.take(row_of, axis=0).take(column_of, axis=1)

    def trace(self, left: Clauses, right: Clauses) -> tuple[list[Match], int]:
        return _pair_classes(left, right, self._entailed)


def _pair_classes(left: Clauses, right: Clauses, matching: Mapping[str, set[str]]) -> tuple[list[Match], int]:
    neighbours: defaultdict[int, set[int]] = defaultdict(set)
    for i, ours in enumerate(left):
        for j, theirs in enumerate(right, len(left)):
            if ours == theirs or theirs in matching.get(ours, ()):
                neighbours[i].add(j)
                neighbours[j].add(i)
    classes = list(components(range(len(left) + len(right)), neighbours))
    sides = (([i for i in part if i < len(left)], [j - len(left) for j in part if j >= len(left)]) for part in classes)
    return [Match(tuple(ours), tuple(theirs)) for ours, theirs in sides if ours and theirs], len(classes)


class SetEstimator(Estimator):
    """Stands each argument for one set, whatever it is compared with. That makes the overlap PSD."""

    @abstractmethod
    def _stands_for(self, clause: str, entailed: Mapping[str, set[str]]) -> set[Hashable]: ...

    def sets(self, rows: Sequence[Clauses], entailments: Sequence[Pair] = ()) -> list[frozenset[Hashable]]:
        entailed = self._with(entailments)
        return [frozenset().union(*(self._stands_for(clause, entailed) for clause in clauses)) for clauses in rows]

    def overlaps(self, rows: Sequence[Clauses], entailments: Sequence[Pair] = ()) -> Matrix:
        return set_jaccard(self.sets(rows, entailments), self.sets(self.corpus))

    def trace(self, left: Clauses, right: Clauses) -> tuple[list[Match], int]:
        members: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, clauses in enumerate((left, right)):
            for position, clause in enumerate(clauses):
                for member in sorted(self._stands_for(clause, self._entailed), key=str):
                    members[member][side].append(position)
        return [Match(tuple(ours), tuple(theirs)) for ours, theirs in members.values() if ours and theirs], len(members)


class Global(SetEstimator):
    """One graph of matches over the corpus, cut into classes of bounded size."""

    def __init__(
        self, corpus: Sequence[Clauses], entailments: Sequence[Pair], classes: Sequence[list[str]] = ()
    ) -> None:
        super().__init__(corpus, entailments)
        self._classes = classes or list(bounded_classes(sorted(self.clauses), self._entailed, CLASS_LIMIT))
        self._class_of = {clause: number for number, members in enumerate(self._classes) for clause in members}

    def state(self) -> dict[str, Any]:
        return {**super().state(), "classes": self._classes}

    def _stands_for(self, clause: str, entailed: Mapping[str, set[str]]) -> set[Hashable]:
        if clause in self._class_of:
            return {self._class_of[clause]}
        # An unseen clause joins the class in which it has the most matches.
        votes = Counter(sorted(self._class_of[other] for other in entailed.get(clause, ())))
        return {votes.most_common(1)[0][0] if votes else clause}


class Closure(SetEstimator):
    """An argument stands for the corpus's clauses that its own entail, much as a formula does for CN."""

    mutual = False

    def _stands_for(self, clause: str, entailed: Mapping[str, set[str]]) -> set[Hashable]:
        return {clause, *entailed.get(clause, ())}

    def through(self, left: Clauses, right: Clauses) -> list[str]:
        ours, theirs = ({other for c in side for other in self._entailed.get(c, ())} for side in (left, right))
        return sorted((ours & theirs).difference(left, right))


ESTIMATORS: dict[str, type[Estimator]] = {"closure": Closure, "global": Global, "pairwise": Pairwise}


def _successors(entailments: Sequence[Pair]) -> dict[str, set[str]]:
    successors = defaultdict(set)
    for first, second in entailments:
        successors[first].add(second)
    return dict(successors)
