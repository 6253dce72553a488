"""Claims, premises and search by logic."""

from concurrent.futures import ThreadPoolExecutor
from math import log, log2

import numpy as np
import pytest

from arglogic import Index, InputError, LocalJudge, Passage, load
from arglogic.retrieval import clustering
from arglogic.retrieval.clustering import Cut, dynamic_cut
from arglogic.retrieval.opposition import opposed
from arglogic.retrieval.space import Space
from tests.conftest import EXAMPLES, SMALL_MODEL
from tests.scripted import Scripted


@pytest.fixture
def index():
    with Index("i.db") as index:
        yield index


def add(index, topic, pro=(), con=()):
    sided = [(text, "pro") for text in pro] + [(text, "con") for text in con]
    index.add(Passage(text, topic, id=f"{topic}/{text}", labels={"stance": stance}) for text, stance in sided)


def test_the_scores_of_claims(index):
    for claim in "Teas, tea and jam", "Tea", "Jam or ham", "Bread", "Butter":
        add(index, claim, ["Yes"])
    size, mean_length, frequency, length = 5, 8 / 5, 2, 3
    normalised = frequency * (mean_length / length) ** 0.3
    dfr = log2(6 / (size * (1 - 0.8**3) + 0.5)) * normalised / (1 + normalised)
    axiomatic = (6 / 2) ** 0.35 * frequency / (frequency + 0.5 + 0.5 * length / mean_length)
    bm25 = log(3.5 / 2.5) * frequency * 2.2 / (frequency + 1.2 * (0.25 + 0.75 * length / mean_length))
    for ranking, expected in {"dfr": dfr, "fused": dfr + axiomatic, "bm25": bm25}.items():
        scores = {claim.text: claim.score for claim in index.claims("the TÉA", ranking=ranking)}
        assert (len(scores), scores["Teas, tea and jam"]) == (2, pytest.approx(expected))


@pytest.mark.parametrize(
    "query", ['"tea', "tea*", "NEAR(tea", "tea AND", "terms: tea", "tea'); DROP TABLE claims; --", "^tea\0"]
)
@pytest.mark.parametrize("ranking", ["bm25", "dfr"])
def test_a_query_is_only_text(index, query, ranking):
    add(index, "Tea", ["Warm", 'Warm "OR'])
    assert index.search(query, ranking=ranking)[0].sources[0].claim == "Tea"


@pytest.mark.parametrize("query", ["", "  ?! ", "tea " * 3000, None])
def test_queries_that_cannot_be_used(index, query):
    with pytest.raises(InputError, match="query"):
        index.search(query)


def test_the_probability_weighs_frequency_against_use_everywhere(index):
    add(index, "Tea is good", ["Warms bellies", "Warm belly", "Saves money", "Calms nerves"], ["Stains teeth"])
    add(index, "Cycling is good", ["Saves money"])
    frequent, common, rare = 2 * 2 * log(1 + 2 / 1), log(1 + 2 / 2), log(1 + 2 / 1)
    total = frequent + common + rare
    assert [(c.stance, c.text, c.size, c.probability) for c in index.search("tea")] == [
        ("con", "Stains teeth", 1, 1),
        ("pro", "Warms bellies", 2, pytest.approx(frequent / total)),
        ("pro", "Calms nerves", 1, pytest.approx(rare / total)),
        ("pro", "Saves money", 1, pytest.approx(common / total)),
    ]
    assert [cluster.stance for cluster in index.search("tea", top=1)] == ["con", "pro"]


def test_an_opposing_claim_swaps_its_sides(index, cli):
    add(index, "We should allow fireworks", ["They delight crowds"], ["They scare pets"])
    add(index, "We should ban fireworks", ["Pets are scared"])
    against, in_favour = cli("search", "Fireworks", "--db", "i.db", "--json").objects
    assert (against["stance"], against["size"], [s["opposed"] for s in against["sources"]]) == ("con", 2, [False, True])
    assert (in_favour["stance"], in_favour["ids"]) == ("pro", ["We should allow fireworks/They delight crowds"])
    assert "its sides are swapped" in cli("search", "Fireworks", "--db", "i.db").out


def test_opposition():
    claims = ["We shouldn't ban it", "It should be illegal", "It should be legal"]
    assert opposed("We should allow it", claims, None) == [False, True, False]
    assert opposed("Rents should rise", ["Rents should fall", "Rents ought to go up"], LocalJudge(SMALL_MODEL)) == [
        True,
        False,
    ]


def test_embeddings_join_what_shares_no_word(cli, write):
    rows = "stance,text\npro,Kids get fat\npro,Children become obese\npro,It pays for roads\n"
    cli("index", write("a.csv", rows), "--topic", "Tax sugar", "--db", "i.db")
    search = "search", "Tax sugar", "--db", "i.db", "--json"
    assert [found["size"] for found in cli(*search).objects] == [1, 1, 1]
    assert "has no encoder" in cli(*search, "--mode", "nli").err
    assert cli("index", "--db", "i.db", "--mode", "nli").status == 0
    assert [found["size"] for found in cli(*search).objects] == [2, 1]


def test_the_dynamic_cut_finds_what_no_one_height_does():
    points = np.array([0, 0.01, 0.02, 0.3, 0.31, 0.32, 5, 5.4, 5.85, 6.25, 20])
    distances = np.abs(points[:, None] - points)
    assert dynamic_cut(distances, Cut(height=2, gap=0.25)) == [[0, 1, 2], [3, 4, 5], [6, 7], [8, 9], [10]]
    assert dynamic_cut(distances, Cut(height=2, gap=0.5)) == [[0, 1, 2, 3, 4, 5], [6, 7, 8, 9], [10]]


def test_many_texts_are_clustered_in_blocks(monkeypatch):
    monkeypatch.setattr(clustering, "BLOCK", 30)
    texts = [f"w{n // 2} v{n // 2}" for n in range(100)] + ["same"] * 50
    clusters = clustering.cluster(Space(texts, None).vectors, Cut(0.4, 0.2))
    assert sorted(member for members in clusters for member in members) == list(range(150))
    assert all(len({texts[member] for member in members}) == 1 and len(members) <= 30 for members in clusters)
    assert sum(len(members) == 2 for members in clusters) >= 45


@pytest.mark.parametrize(
    ("source", "flags", "ids"),
    [
        ("debate.arg", ["entailing", "air | jams"], ["clean-air", "clean-air-again", "both-gains", "buses-too"]),
        ("debate.arg", ["rebutting", "closed & air"], ["no-jams"]),
        ("debate.arg", ["undermining", "~walk, air |- air"], ["both-gains", "busy-shops"]),
        ("debate.arg", ["similar", "--id", "clean-air", "--top", 2], ["clean-air-again", "buses-too"]),
        ("debate.jsonl", ["rebutting", "--text", "The buses aren't late."], ["late-buses"]),
        (
            "debate.jsonl",
            ["similar", "--text", "The bypass is not open. So the buses are late.", "--top", 1],
            ["late-buses"],
        ),
    ],
)
def test_search_by_logic(index, cli, source, flags, ids):
    index.add(load(EXAMPLES / source))
    assert [found["id"] for found in cli("search", "--db", "i.db", "--json", "--find", *flags).objects] == ids
    assert all(name in cli("search", "--db", "i.db", "--find", *flags).out for name in ids)


def test_a_hit_shows_its_own_verdict(index, cli):
    index.add(["q |- p"])
    assert cli("search", "p", "--db", "i.db", "--find", "entailing", "--json").objects[0]["status"] == "invalid"


def test_equal_signatures_are_not_taken_for_equivalence(index):
    first, second = (" & ".join(f"{letter}{n}" for n in range(12)) for letter in "ab")  # both look false in samples
    index.add([f"{first} |- c", f"{second} |- c"])
    assert index.duplicates() == index.entailing(f"~({first})") == []
    assert [float(found.similarity.score) for found in index.similar(f"{second} |- z")] == [0.5]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "takes one query"),
        (["tea", "--find", "duplicates"], "takes no query"),
        (["tea", "--sigma", 1], "--sigma is for --find similar"),
        (["it rains", "--find", "entailing"], "English goes after --text"),
        (["--id", "nobody", "--find", "similar"], "no argument has the id 'nobody'"),
        (["--id", "air", "--find", "similar"], "no logical reading"),
        (["--id", "air", "--find", "graphs"], "not an argument graph"),
    ],
)
def test_searches_that_make_no_sense(index, cli, flags, cause):
    index.add(load(EXAMPLES / "opinions.csv"))
    outcome = cli("search", "--db", "i.db", *flags)
    assert (outcome.status, cause in outcome.err) == (2, True)


def test_premises_own_text_is_searched_where_claims_lack_the_words(index, cli):
    add(index, "Uniforms should be mandatory", ["They save money", "They are cheap to buy", "They stop bullying"])
    add(index, "The streets are unsafe", ["A gun is easy to get"])
    assert index.search("Uniforms reduce bullying")[0].text == "They stop bullying"
    assert index.search("Uniforms should be mandatory")[0].words == ()
    assert [(found.text, found.words) for found in index.search("gun control")] == [("A gun is easy to get", ("gun",))]
    assert 'own text was searched for "gun"' in cli("search", "gun control", "--db", "i.db").err
    assert "These hold 1 of the 3 premises" in cli("search", "uniforms", "--db", "i.db", "--top", 1).err


def test_the_index_is_free_while_a_judge_works(index):
    add(index, "Tea is good", ["Warm"])
    free = []

    class Writing(Scripted):
        def judge(self, pairs):
            with ThreadPoolExecutor() as pool, Index("i.db") as other:
                add(other, "Jam is good", ["Sweet"])
                free.append(pool.submit(index.counts).result(timeout=20)["claims"])
            return super().judge(pairs)

    assert index.search("Tea is bad", judge=Writing()) and set(free) == {2}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.argdown", "[A]: Tea is good.\n  - Tea stains teeth.\n"),
        ("g.argdown", "[A]: Tea is good.\n  - <Stains>: Tea stains teeth.\n  + <Warm>: Tea warms.\n"),
        ("g.kialo", "Discussion Title: Tea\n\n1. Tea is good.\n\n1.1. Con: Tea stains teeth.\n"),
    ],
)
def test_the_command_line_finds_a_graphs_own_attacks(cli, write, name, text):
    cli("index", write(name, text), "--db", "g.db")
    (found,) = cli("search", "--text", "Tea is good.", "--find", "rebutting", "--db", "g.db", "--json").objects
    assert "Tea stains teeth." in found["sources"]
