"""Each short cut of search, against looking at everything."""

from collections import defaultdict
from fractions import Fraction
from itertools import permutations, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from arglogic import Argument, Index, ask, similarity
from arglogic.graphs import Graph
from arglogic.logic.solving import WORK_LIMIT, Budget
from arglogic.retrieval.graphs import CaseBase, Likeness
from arglogic.retrieval.mapping import UNMAPPED, Problem, best_mapping
from arglogic.retrieval.schemes import Taxonomy
from property_tests.strategies import formulas

seeds = st.integers(0, 10**9).map(np.random.default_rng)


def by_definition(problem, images):
    nodes = {q: problem.nodes[q, c] for q, c in enumerate(images) if c != UNMAPPED}
    kept = [(a, b) for a, b in product(nodes, nodes) if problem.query[a, b] and problem.case[images[a], images[b]]]
    total = sum(nodes.values()) + sum((nodes[a] + nodes[b]) / 2 for a, b in kept)
    return total / (len(images) + problem.query.sum())


@settings(max_examples=300)
@given(st.integers(1, 4), st.integers(1, 5), seeds)
def test_a_star_finds_the_best_mapping(ours, theirs, random):
    query, case = ((random.random((n, n)) < 0.4).astype(float) for n in (ours, theirs))
    same_type = (random.random((ours, 1)) < 0.3) == (random.random(theirs) < 0.3)
    problem = Problem(query, case, np.where(same_type, random.random((ours, theirs)).round(1), -1))
    mappings = set(permutations([*range(theirs), *[UNMAPPED] * ours], ours))
    admissible = {m for m in mappings if all(c == UNMAPPED or same_type[q, c] for q, c in enumerate(m))}
    found = best_mapping(problem, Budget())
    assert found.images in admissible
    assert found.similarity == approx(by_definition(problem, found.images))
    assert found.similarity == approx(max(by_definition(problem, images) for images in admissible))


def some_graph(random):
    kinds = {str(n): "I" if n == 0 else random.choice(["I", "I", "RA", "CA"]) for n in range(random.integers(1, 6))}
    texts = {node: " ".join(random.choice(["tea", "jam", "ham", "rye"], 2)) for node in kinds}
    return Graph(kinds, texts, [edge for edge in product(kinds, kinds) if random.random() < 0.25])


def words_of(graph):
    return {word for node in graph.of_kind("I") for word in graph.texts[node].split()}


@given(seeds, st.integers(1, 4))
def test_bounds_leave_the_best_graphs_as_they_are(random, top):
    query, *graphs = (some_graph(random) for _ in range(11))
    cases = CaseBase({str(n): graph for n, graph in enumerate(graphs)}, None)
    likeness = Likeness(Taxonomy(), None, WORK_LIMIT)
    scores = enumerate(cases.scores(query, likeness))
    ranked = sorted((-round(score, 9), n) for n, score in scores if words_of(query) & words_of(graphs[n]))
    assert [match.id for match in cases.search(query, likeness, top)] == [str(n) for _, n in ranked[:top]]


small = formulas("pqr", 3)
arguments = st.builds(Argument, st.lists(small, max_size=3), small)


@given(
    st.lists(arguments, min_size=4, max_size=12), arguments, st.sampled_from([0, Fraction(1, 3), 1]), st.integers(1, 4)
)
def test_search_by_logic_equals_a_scan(corpus, query, sigma, top):
    corpus = [Argument(a.premises, a.conclusion, id=str(n)) for n, a in enumerate(corpus)]

    def concluding(claim, answer):
        return [argument.id for argument in corpus if ask([argument.conclusion], claim).answer == answer]

    with Index(":memory:") as index:
        index.add(corpus)
        ranked = sorted((-similarity(query, other, sigma).score, n) for n, other in enumerate(corpus))
        found = index.similar(query, top, sigma)
        assert [(-n.similarity.score, int(n.argument.id)) for n in found] == [pair for pair in ranked[:top] if pair[0]]
        assert [argument.id for argument in index.entailing(query.conclusion)] == concluding(query.conclusion, "yes")
        assert [argument.id for argument in index.rebutting(query.conclusion)] == concluding(~query.conclusion, "yes")
        objections = [(name, p) for p, premise in enumerate(query.premises) for name in concluding(~premise, "yes")]
        assert [(argument.id, premise) for argument, premise in index.undermining(query)] == objections
        classes = defaultdict(list)
        for argument in corpus:
            classes[next(other.id for other in corpus if similarity(argument, other).score == 1)].append(argument.id)
        assert [[a.id for a in group] for group in index.duplicates()] == [ids for ids in classes.values() if ids[1:]]
