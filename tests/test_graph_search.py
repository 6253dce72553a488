"""Retrieving and clustering argument graphs."""

import numpy as np
import pytest

from arglogic import Index, InputError, LocalJudge, load, load_taxonomy
from arglogic.logic.solving import WORK_LIMIT, Budget
from arglogic.retrieval.mapping import Problem, best_mapping
from tests.conftest import SMALL_MODEL
from tests.graphs import aif, link

TAXONOMY = """val: any
children:
  - val: causal
    children: [{val: Cause to Effect}, {val: Sign}]
  - val: Example
"""


@pytest.fixture
def indexed(write):
    with Index("i.db") as index:

        def add(**graphs):
            for name, graph in graphs.items():
                index.add(load(write(f"{name}.json", graph)))
            return index

        yield add


def test_wu_palmer(write):
    taxonomy = load_taxonomy(write("s.yml", TAXONOMY))
    others = "argument from SIGN", "cause to effect", "Example", "Default Inference", "Unheard of"
    assert [taxonomy.similarity("Sign", other) for other in others] == [1, 4 / 6, 2 / 5, 2 / 4, 2 / 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("val: [", "not valid YAML"),
        ("", "needs its name"),
        ("val: a\nchildren: [b]", "One below 'a'"),
        ("&loop {val: a, children: [*loop]}", "there twice"),
        ("val: !!python/name:os.system ''", "not valid YAML"),
    ],
)
def test_bad_taxonomies(write, text, cause):
    with pytest.raises(InputError, match=cause):
        load_taxonomy(write("s.yml", text))


def test_scores_and_the_mapping(indexed, cli, write):
    indexed(
        same=link("Clouds gather", "Rain comes", scheme="Sign"),
        kin=link("Clouds gather", "Rain comes", scheme="Cause to Effect"),
        odd=link("Clouds gather", "Rain comes", scheme="Hunch"),
        turned=link("Rain comes", "Clouds gather", scheme="Sign"),
        attack=link("Clouds gather", "Rain comes", "CA"),
        apart=link("Tea warms", "Drink tea", scheme="Sign"),
    )
    search = (
        "search",
        "same.json",
        "--find",
        "graphs",
        "--db",
        "i.db",
        "--schemes",
        write("s.yml", TAXONOMY),
        "--top",
        9,
    )
    outcome = cli(*search, "--json")
    # Each of the three nodes counts once, and half for each of its edges that is kept.
    expected = {"same": 5, "kin": 3 + 2 * 4 / 6, "odd": 3 + 2 * 2 / 5, "turned": 3, "attack": 3}
    assert [(found["id"], found["score"]) for found in outcome.objects] == [
        (n, pytest.approx(0.2 + 0.8 * s / 5)) for n, s in expected.items()
    ]
    turned = outcome.objects[3]
    assert ({pair["node"]: pair["image"] for pair in turned["nodes"]}, turned["edges"]) == (
        {"p": "c", "r": "r", "c": "p"},
        [],
    )
    assert "lacks these schemes" in outcome.err and "Hunch" in outcome.err
    assert "Sign  →  Cause to Effect" in cli(*search).out


def test_a_cycle_maps_onto_itself(indexed):
    index = indexed(loop=aif({"a": "Hens lay", "b": "Eggs hatch", "r": ("RA", ""), "s": ("RA", "")}, "ar rb bs sa"))
    (match,) = index.graphs(index.graph("loop"))
    assert (match.score, len(match.edges)) == (pytest.approx(1), 4)


def test_entailment_keeps_a_claim_from_matching_its_negation(indexed):
    index = indexed(denial=aif({"a": "Dogs are not dangerous"}), same=aif({"a": "Dogs are often very dangerous"}))
    assert [match.id for match in index.graphs("Dogs are dangerous")] == ["denial", "same"]
    judged = {match.id: match.score for match in index.graphs("Dogs are dangerous", judge=LocalJudge(SMALL_MODEL))}
    assert list(judged) == ["same", "denial"]
    assert judged["denial"] == pytest.approx(0.2, abs=0.01)  # only its topic counts


def test_topic_outweighs_shape_and_changes_are_seen(indexed):
    index = indexed(shape=link("Tea warms", "Rain comes"), topic=aif({"a": "Clouds gather", "b": "Rain comes"}))
    query = load(index.path.with_name("shape.json"))[0].graph
    query = type(query)(query.kinds, {**query.texts, "p": "Clouds gather"}, query.edges)
    assert [[match.id for match in index.graphs(query, prefilter=k)] for k in (None, 1)] == [
        ["topic", "shape"],
        ["topic"],
    ]
    with Index("i.db") as other:
        other.remove(["shape"])
    assert [match.id for match in index.graphs(query)] == ["topic"]


def test_graphs_of_thirty_statements_are_within_the_work_limit():
    random = np.random.default_rng(0)
    is_statement = np.arange(59) % 2 == 0

    def tree():
        edges = np.zeros((59, 59))
        for premise in range(2, 59, 2):
            edges[premise, premise - 1] = edges[premise - 1, 2 * random.integers(premise // 2)] = 1
        return edges

    alike = np.where(is_statement, random.random((59, 59)) / 2, 1)
    problem = Problem(tree(), tree(), np.where(is_statement == is_statement[:, None], alike, -1))
    there = best_mapping(problem, Budget(work_limit=WORK_LIMIT))
    back = best_mapping(Problem(problem.case, problem.query, problem.nodes.T), Budget(work_limit=WORK_LIMIT))
    assert there.similarity == pytest.approx(back.similarity)


def test_the_work_limit_is_reported(indexed, cli):
    indexed(a=link("Clouds gather", "Rain comes"))
    outcome = cli("search", "--id", "a", "--find", "graphs", "--db", "i.db", "--work-limit", 5)
    assert (outcome.status, "id a: mapping onto this graph is past the work limit" in outcome.err) == (3, True)


@pytest.mark.parametrize("flags", [[], ["--count", 2]])
def test_clusters(indexed, cli, flags):
    rain, tea = ("Clouds gather", "Rain comes"), ("Tea warms", "Drink tea")
    indexed(a=link(*rain), x=link(*tea), b=link("Clouds gather fast", "Rain comes"), y=link(*tea), c=link(*rain))
    found = cli("search", "--find", "clusters", "--db", "i.db", "--json", *flags).objects
    assert [cluster["ids"] for cluster in found] == [["a", "b", "c"], ["x", "y"]]
