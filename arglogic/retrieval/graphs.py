"""Retrieve and cluster argument graphs by their topics and their best mappings."""

import logging
from bisect import insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import cut_tree

from arglogic.errors import InputError, LimitError
from arglogic.graphs import ATTACK, INFERENCE, STATEMENT, Graph
from arglogic.kernel.jaccard import distinct
from arglogic.kernel.matrices import Matrix
from arglogic.logic.solving import Budget
from arglogic.nl.models import Encoder, Judge, Pair
from arglogic.nl.text import as_sentence
from arglogic.progress import report
from arglogic.retrieval.clustering import Cut, dynamic_cut, tree
from arglogic.retrieval.mapping import UNMAPPED, Mapped, Problem, assignment, best_mapping, ceilings, size_of
from arglogic.retrieval.schemes import Taxonomy
from arglogic.retrieval.space import Space, cosines

logger = logging.getLogger("arglogic")

MOST_NODES = 2000
MOST_CLUSTERED = 500
_JUDGED_AT_ONCE = 10  # graphs
_MAPPED = 0.8
"""The part of a score that depends on the mapping."""


class NodePair(NamedTuple):
    """A node of the query by its id and its text, and the node that it maps to, if any."""

    node: str
    text: str
    image: str | None
    image_text: str | None
    similarity: float


@dataclass(frozen=True)
class GraphMatch:
    id: str
    score: float
    nodes: tuple[NodePair, ...]
    edges: tuple[tuple[str, str], ...]
    """Those of the query that the mapping keeps."""
    graph: Graph

    def as_dict(self) -> dict[str, Any]:
        """One row of a table."""
        return {
            "id": self.id,
            "score": self.score,
            "claim": self.graph.texts[self.graph.claim],
            "nodes": [pair._asdict() for pair in self.nodes],
            "edges": list(map(list, self.edges)),
        }


@dataclass(frozen=True)
class Likeness:
    """How nodes are compared, beyond the cosine of their texts, and how much work a mapping may take."""

    taxonomy: Taxonomy
    judge: Judge | None
    work_limit: int


class _Shape:
    """A graph's nodes in rows, from its claim outward."""

    def __init__(self, graph: Graph) -> None:
        check_size(graph)
        self.graph = graph
        self.nodes = list(dict.fromkeys((*graph.reaching(graph.claim), *graph.kinds)))
        self.labels = [(graph.kinds[node], graph.texts[node]) for node in self.nodes]
        self.rows = [row for row, (kind, _) in enumerate(self.labels) if kind == STATEMENT]
        self.statements = [self.labels[row][1] for row in self.rows]

    @cached_property
    def adjacency(self) -> Matrix:
        row = {node: row for row, node in enumerate(self.nodes)}
        matrix: Matrix = np.zeros((len(row), len(row)))
        for start, end in self.graph.edges:
            matrix[row[start], row[end]] = 1
        return matrix


def check_size(graph: Graph) -> None:
    if len(graph.kinds) > MOST_NODES:
        raise InputError(f"the graph has more than the limit of {MOST_NODES:,} nodes", "--per inference splits it up.")


class CaseBase:
    """Graphs by their ids, with the nodes of all in one row."""

    def __init__(self, graphs: Mapping[str, Graph], encoder: Encoder | None) -> None:
        self._ids = list(graphs)
        self._cases = [_Shape(graph) for graph in graphs.values()]
        self._starts = np.cumsum([0, *(len(case.nodes) for case in self._cases)])
        labels = [label for case in self._cases for label in case.labels]
        self._is_statement = np.array([kind == STATEMENT for kind, _ in labels])
        self._schemes, self._scheme_of = distinct(label for label in labels if label[0] != STATEMENT)
        self._space = Space([text for case in self._cases for text in case.statements], encoder)
        ends = ((case.graph.sources[n], case.graph.targets[n]) for case in self._cases for n in case.nodes)
        self._degrees = np.array([(len(sources), len(targets)) for sources, targets in ends]).T

    def search(self, graph: Graph, likeness: Likeness, top: int, prefilter: int | None = None) -> list[GraphMatch]:
        """The same as mapping every case that passes the prefilter, though bounds spare most of them."""
        query = _Shape(graph)
        self._note_unknown(query, likeness.taxonomy)
        vectors = self._space.place(query.statements)
        nodes = self._similarities(query, vectors, likeness.taxonomy)
        most = ceilings(query.adjacency, nodes, *self._degrees) / size_of(query.adjacency)
        # A first bound, for all cases at once, lets two nodes share an image.
        topic = self._on_topic(vectors)
        rough = _score(topic, np.maximum.reduceat(most.clip(0), self._starts[:-1], axis=1).sum(axis=0))
        passed = np.argsort(-topic, kind="stable")[:prefilter]
        queue = passed[np.argsort(-rough[passed], kind="stable")].tolist()
        problems: dict[int, Problem] = {}
        best: list[tuple[float, int, Mapped]] = []
        for position, case in enumerate(queue):
            floor = -best[-1][0] - 1e-8 if len(best) == top else 1e-8
            if rough[case] < floor:
                break
            needed = (floor / topic[case] - (1 - _MAPPED)) / _MAPPED
            if assignment(most[:, self._columns(case)])[0] < needed:
                continue
            if case not in problems:  # a judge is much faster on many pairs at once
                ahead = [other for other in queue[position : position + _JUDGED_AT_ONCE] if rough[other] >= floor]
                problems |= self._problems(query, nodes, ahead if likeness.judge else [case], likeness.judge)
            if (mapped := self._map(case, problems[case], likeness, needed)).similarity >= needed:
                mapped = mapped._replace(similarity=float(_score(topic[case], mapped.similarity)))
                insort(best, (-round(mapped.similarity, 9), case, mapped))
                del best[top:]
        return [self._match(query, case, mapped, problems[case]) for _, case, mapped in best]

    def scores(self, graph: Graph, likeness: Likeness) -> list[float]:
        """The score of every case."""
        return list(map(float, _score(*self._terms(_Shape(graph), likeness, 0))))

    def _terms(self, query: _Shape, likeness: Likeness, first: int) -> tuple[Matrix, Matrix]:
        """For every case from the `first` on, the cosine of its topic and the similarity of its best mapping."""
        vectors = self._space.place(query.statements)
        nodes = self._similarities(query, vectors, likeness.taxonomy)
        problems = self._problems(query, nodes, range(first, len(self._cases)), likeness.judge)
        mapped = [self._map(case, problem, likeness).similarity for case, problem in problems.items()]
        return self._on_topic(vectors)[first:], np.array(mapped)

    def clusters(self, likeness: Likeness, count: int | None) -> list[tuple[str, ...]]:
        """By the mean of the similarities in both directions. With no count, the tree is cut dynamically."""
        size = len(self._cases)
        if size > MOST_CLUSTERED:
            raise LimitError(f"{size:,} graphs are past the limit of {MOST_CLUSTERED} for clustering")
        self._note_unknown(self._cases[0], likeness.taxonomy)
        # A mapping gains the same in both directions, which differ only in the size that it is divided by.
        sizes = np.array([size_of(case.adjacency) for case in self._cases])
        topics, gains = np.zeros((2, size, size))
        for row, case in enumerate(self._cases):
            topic, mapped = self._terms(case, likeness, row)
            topics[row, row:] = topics[row:, row] = topic
            gains[row, row:] = gains[row:, row] = sizes[row] * mapped
            report("Mapping", size**2 - (size - row - 1) ** 2, size**2)
        distances = (1 - _score(topics, (gains / sizes + gains / sizes[:, None]) / 2)).clip(0)
        if size < 2 or not count:
            typical = float(np.median(distances[np.triu_indices(size, 1)])) if size > 1 else 0
            groups = dynamic_cut(distances, Cut(height=0.9 * typical, gap=0.2 * typical))
        else:
            labels = cut_tree(tree(distances), min(count, size)).ravel()
            groups = [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
        return [tuple(self._ids[case] for case in group) for group in sorted(groups, key=len, reverse=True)]

    def _similarities(self, query: _Shape, vectors: Any, taxonomy: Taxonomy) -> Matrix:
        nodes: Matrix = np.full((len(query.nodes), len(self._is_statement)), -1.0)
        nodes[np.ix_(query.rows, np.flatnonzero(self._is_statement).tolist())] = cosines(vectors, self._space.vectors)
        for row, (kind, scheme) in enumerate(query.labels):
            if kind != STATEMENT:
                alike = [
                    0 if kind != other else 1 if kind == ATTACK else taxonomy.similarity(scheme, name)
                    for other, name in self._schemes
                ]
                nodes[row, ~self._is_statement] = np.array(alike)[self._scheme_of]
        return nodes

    def _on_topic(self, vectors: Any) -> Matrix:
        """The cosine of each case's topic with the query's. A topic is the sum of a graph's statements."""
        (sums, lengths), ours = self._topics, vectors.sum(axis=0)
        # Words that no case has are missing from the vectors, and still count toward the length.
        length = np.sqrt(ours @ ours + vectors.shape[0] - (vectors * vectors).sum())
        found: Matrix = (sums @ ours / lengths / max(length, 1e-9)).astype(float).clip(0, 1)
        return found

    @cached_property
    def _topics(self) -> tuple[Any, Matrix]:
        owners = np.repeat(np.arange(len(self._cases)), [len(case.rows) for case in self._cases])
        sums = sparse.csr_array((np.ones(len(owners)), (owners, np.arange(len(owners))))) @ self._space.vectors
        return sums, np.sqrt((sums * sums).sum(axis=1)).clip(1e-9)

    def _columns(self, case: int) -> slice:
        return slice(self._starts[case], self._starts[case + 1])

    def _problems(self, query: _Shape, nodes: Matrix, cases: Sequence[int], judge: Judge | None) -> dict[int, Problem]:
        """A judge only lowers a cosine, so the bounds hold with one too."""
        pairs = [
            (theirs, ours) for case in cases for ours in query.statements for theirs in self._cases[case].statements
        ]
        agreement = _agreement(pairs, judge) if judge else {}
        problems = {}
        for case in cases:
            shape, own = self._cases[case], nodes[:, self._columns(case)].copy()
            if judge:
                own[np.ix_(query.rows, shape.rows)] *= [
                    [agreement[b, a] for b in shape.statements] for a in query.statements
                ]
            problems[case] = Problem(query.adjacency, shape.adjacency, own)
        return problems

    def _map(self, case: int, problem: Problem, likeness: Likeness, floor: float = 0) -> Mapped:
        try:
            return best_mapping(problem, Budget(work_limit=likeness.work_limit), floor)
        except LimitError as error:
            cause, place = f"mapping onto this graph is {error.cause}", f"id {self._ids[case]}"
            raise LimitError(cause, "--work-limit raises the limit.", place) from None

    def _match(self, query: _Shape, case: int, mapped: Mapped, problem: Problem) -> GraphMatch:
        shape, images = self._cases[case], {}
        pairs = []
        for row, (node, (_, text), column) in enumerate(zip(query.nodes, query.labels, mapped.images, strict=True)):
            if column == UNMAPPED:
                pairs.append(NodePair(node, text, None, None, 0.0))
            else:
                images[node] = image = shape.nodes[column]
                pairs.append(NodePair(node, text, image, shape.graph.texts[image], float(problem.nodes[row, column])))
        kept = ((a, b) for a, b in query.graph.edges if a in images and images.get(b) in shape.graph.targets[images[a]])
        return GraphMatch(self._ids[case], mapped.similarity, tuple(pairs), tuple(kept), shape.graph)

    def _note_unknown(self, query: _Shape, taxonomy: Taxonomy) -> None:
        unknown = {name for kind, name in (*query.labels, *self._schemes) if kind == INFERENCE and name not in taxonomy}
        if unknown and taxonomy.parents:
            logger.warning(
                "the taxonomy lacks these schemes, which count as its root's children: %.200s",
                ", ".join(sorted(unknown)),
            )


def _score(topic: Any, mapping: Any) -> Any:
    """Any two arguments are somewhat alike in shape, so shape counts only as far as the topics agree."""
    return topic * (1 - _MAPPED + _MAPPED * mapping)


def _agreement(pairs: Sequence[Pair], judge: Judge) -> dict[Pair, float]:
    """1 where the first statement entails the second, ½ where it is neutral, and 0 where it contradicts it."""
    verdicts = judge.judge([(as_sentence(first), as_sentence(second)) for first, second in pairs])
    return {pair: (1 + v.probability - v.contradiction) / 2 for pair, v in zip(pairs, verdicts, strict=True)}
