"""Extensions against Dung's definitions, by brute force, and exports against their graphs."""

from itertools import chain, combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from arglogic import export, extensions, load_graphs
from arglogic.graphs import GraphBuilder

NAMES = "abcdef"
attack_sets = st.sets(st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)), max_size=12)


def by_definition(attacks):
    def attacked(chosen):
        return {target for source, target in attacks if source in chosen}

    def defended(chosen):
        return {name for name in NAMES if all(s in attacked(chosen) for s, target in attacks if target == name)}

    subsets = map(set, chain.from_iterable(combinations(NAMES, size) for size in range(len(NAMES) + 1)))
    complete = [chosen for chosen in subsets if not chosen & attacked(chosen) and chosen == defended(chosen)]
    return {
        "complete": complete,
        "grounded": [chosen for chosen in complete if all(chosen <= other for other in complete)],
        "preferred": [chosen for chosen in complete if not any(chosen < other for other in complete)],
        "stable": [chosen for chosen in complete if chosen | attacked(chosen) == set(NAMES)],
    }


def with_statements():
    built = GraphBuilder()
    for name in NAMES:
        built.add(name, "I", name)
    return built


@settings(max_examples=300)
@given(attack_sets)
def test_a_graph_of_attacks_has_dungs_extensions(attacks):
    built = with_statements()
    for source, target in sorted(attacks):
        built.link("CA", [source], [target])
    for semantics, expected in by_definition(attacks).items():
        assert extensions(built.graph("g"), semantics) == sorted(map(sorted, expected))


links = st.tuples(st.sampled_from(["RA", "CA"]), st.sets(st.sampled_from(NAMES), max_size=2), st.integers(0, 99))


@settings(max_examples=150)
@given(st.lists(links, max_size=8), st.sampled_from(["aif", "argdown"]))
def test_any_graph_reads_back_from_its_export(tmp_path_factory, chosen, format):
    built = with_statements()
    for number, (kind, sources, target) in enumerate(chosen):
        built.link(kind, sorted(sources), [list(built.kinds)[target % len(built.kinds)]], str(number))
    path = tmp_path_factory.getbasetemp() / f"graph.{format}"
    path.write_text(export(built.graph("g"), format), "utf-8")
    assert load_graphs(path) == [built.graph("g")]
