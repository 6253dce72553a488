"""Building, changing and opening an index."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from arglogic import Argument, ExactMeasure, Index, InputError, Passage, load
from arglogic.retrieval import logical
from tests.conftest import EXAMPLES, STORED
from tests.graphs import aif


def grounds(path="i.db"):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT premises.text, supports, claims.text FROM premises JOIN claims ON claim = claims.number"
        return sorted(database.execute(query))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "topic,stance,text\nT,Pro,A\nT,-1,B\n", [("A", 1, "T"), ("B", 0, "T")]),
        ("a.csv", "conclusion,stance,text\nT,con,A\n", [("A", 0, "T")]),
        ("a.jsonl", '{"topic": "T", "stance": -1, "text": "A"}', [("A", 0, "T")]),
        (
            "a.txt",
            "It rains. So it is wet.\n\nI like rain.",
            [("I like rain.", 1, "I like rain."), ("It rains.", 1, "It is wet.")],
        ),
        ("a.arg", 'p = "it rains"\np |- ~q', [("it rains", 1, "it is not the case that q")]),
        ("a.argdown", "<A>\n\n(1) It rains.\n----\n(2) It is wet.\n", [("It rains.", 1, "It is wet.")]),
        ("a.cnf", "p cnf 1 1\n1 0\n", [("x1", 1, "false")]),
        ("a.json", aif({"a": "A"}), [("A", 1, "A")]),
        (
            "a.json",  # C undercuts the inference from B to A, and D undercuts that attack
            aif(
                {"a": "A", "b": "B", "c": "C", "d": "D", "r": ("RA", ""), "x": ("CA", ""), "y": ("CA", "")},
                "br ra cx xr dy yx",
            ),
            [("B", 1, "A"), ("C", 0, "A"), ("D", 1, "A")],
        ),
        (
            "a.json",
            aif({"a": "A", "b": "B", "r": ("RA", ""), "s": ("RA", "")}, "ar rb bs sa"),
            [("A", 1, "B"), ("B", 1, "A")],
        ),
    ],
)
def test_what_each_format_gives(cli, write, name, content, expected):
    assert cli("index", write(name, content), "--db", "i.db").status == 0
    assert grounds() == expected


def test_adding_again_replacing_and_removing(cli, write):
    rows = (
        "id,topic,stance,text\n1,Tea is good,pro,It warms\n2,Tea is good,con,It stains\n3,Jam is good,pro,It is sweet\n"
    )
    cli("index", write("a.csv", rows), "--db", "i.db")
    assert "Added 0 arguments; 3 were there already" in cli("index", "a.csv", "--db", "i.db").err
    before = grounds()
    refused = cli("index", write("a.csv", rows.replace("warms", "calms") + "4,Ham,pro,New\n"), "--db", "i.db")
    assert (refused.status, "a.csv, line 2" in refused.err, grounds()) == (2, True, before)
    cli("index", "a.csv", "--db", "i.db", "--replace")
    assert [found["text"] for found in cli("search", "tea", "--db", "i.db", "--json").objects] == [
        "It calms",
        "It stains",
    ]
    assert cli("index", "--db", "i.db", "--remove", 3, "--remove", "missing").status == 2
    assert cli("search", "jam", "--db", "i.db", "--json").objects
    cli("index", "--db", "i.db", "--remove", 3)
    assert cli("search", "jam", "--db", "i.db").out == ""


def test_removing_everything_leaves_nothing(write):
    with Index("i.db") as index:
        items = [
            *load(EXAMPLES / "debate.arg"),
            *load(EXAMPLES / "opinions.csv"),
            *load(write("g.json", aif({"a": "A"}))),
        ]
        index.remove(index.add(items))
        assert set(index.counts().values()) == {0}
    with closing(sqlite3.connect("i.db")) as database:
        for table in "premise_terms", "claim_occurrences", "signatures", "premise_classes", "literals", "meanings":
            assert not database.execute(f"SELECT * FROM {table}").fetchall()


def test_records_without_ids_do_not_clash_across_commands(cli, write, monkeypatch):
    for source in write("a.arg", "p |- p"), write("b.arg", "q |- q"), "r |- r", "s |- s", "./a.arg":
        outcome = cli("index", source, "--db", "i.db")
    assert "4 arguments" in outcome.err
    Path("below").mkdir()
    monkeypatch.chdir("below")
    assert "4 arguments" in cli("index", "../a.arg", "--db", "../i.db").err
    for piped in "t |- t", "u |- u":
        outcome = cli("index", "-", "--db", "../i.db", stdin=piped)
    assert "6 arguments" in outcome.err
    for piped in aif({"a": "Tea warms"}), aif({"a": "Rain falls"}):
        outcome = cli("index", "-", "--db", "../i.db", stdin=piped)
    assert "8 arguments" in outcome.err
    Path("link.db").symlink_to("../i.db")
    assert "8 arguments" in cli("index", "../a.arg", "--db", "link.db").err


def test_a_graph_keeps_its_own_id(write):
    assert load(write("g.json", '{"id": "mine", ' + aif({"a": "Tea warms"})[1:]))[0].id == "mine"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "topic,stance,text\nT,pro,A\nT,neutral,B\n", "the stance must be pro or con"),
        ("a.csv", "topic,stance,text\nT,pro,A\n,pro,B\n", "a stance, and no topic"),
        ("a.jsonl", '{"text": "A"}\n' + aif({"a": "A"}, "az"), "an edge of the graph dangles"),
        ("a.jsonl", '{"text": "A"}\n{"text": "B", "id": "\\ud800"}', "broken character"),
    ],
)
def test_bad_records_stop_it_or_are_left_out(cli, write, name, content, cause):
    outcome = cli("index", write(name, content), "--db", "i.db")
    assert (outcome.status, cause in outcome.err, f"{name}, line" in outcome.err) == (2, True, True)
    assert "Added 1 argument." in cli("index", name, "--db", "i.db", "--skip-bad").err


def test_an_atom_keeps_its_meaning():
    with Index("i.db") as index:
        index.add([Argument([], "p", meanings={"p": "it rains"})])
        with pytest.raises(InputError, match="two meanings"):
            index.add(["q |- q", Argument([], "p", meanings={"p": "it snows"})])
        assert index.counts()["arguments"] == 1


def test_a_conclusion_too_hard_to_count_is_missing_only_from_the_nearest(caplog):
    hard = Argument(["rain"], " xor ".join(f"x{n}" for n in range(30)) + " & wet", id="hard")
    with Index("i.db") as index:
        index.add([hard, Argument(["rain"], "wet", id="easy"), replace(hard, id="twin")])
        assert [found.argument.id for found in index.similar("rain |- cold")] == ["easy"]
        assert "may be nearer: hard, twin" in caplog.text
        assert [argument.id for argument in index.entailing(hard.conclusion)] == ["hard", "twin"]
        assert [[argument.id for argument in group] for group in index.duplicates()] == [["hard", "twin"]]


def test_one_hard_overlap_does_not_end_the_search_for_the_nearest(caplog, monkeypatch):
    monkeypatch.setattr(logical, "MEASURE", ExactMeasure(5000, 1e-6))
    with Index("i.db") as index:
        index.add([Argument(["p"], " & ".join("abcdef"), id="six"), Argument(["p"], "a", id="one")])
        assert [found.argument.id for found in index.similar("p |- a & b & c & d & e & (f | g)")] == ["one"]
        assert "may be nearer: six" in caplog.text


@pytest.mark.parametrize(
    ("text", "query", "other"),
    [
        ("शिक्षा मुफ़्त हो", "शिक्षा", "शुक्र षड्"),
        ("应该禁止动物园", "动物园", "学校"),
        ("タバコは有害だ", "タバコ", "学校"),
        ("We ❤️ zoos", "❤️zoos", "tea ⚠️"),
        ("مَدْرَسَة", "مدرسة", "بيت"),
    ],
)
def test_words_of_other_scripts(text, query, other):
    with Index("i.db") as index:
        index.add([Passage(text)])
        assert ([claim.text for claim in index.claims(query)], index.claims(other)) == ([text], [])


def test_a_kill_during_a_write_loses_nothing_committed():
    with Index("i.db") as index:
        index.add([Passage("It warms", "Tea is good", labels={"stance": "pro"})])
    committed = Path("i.db").read_bytes()
    script = """import sys, arglogic, arglogic.retrieval.index as module
module.cluster_claims = lambda *_: print(flush=True) or sys.stdin.read()
index = arglogic.Index("i.db")
index._database.execute("PRAGMA cache_size = 1")
index.add(f"p{n} |- tea{n}" for n in range(500))"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline()
        writer.kill()
    assert Path("i.db").read_bytes() != committed
    with Index("i.db") as index:
        assert (index.counts()["arguments"], index.search("tea")[0].text) == (1, "It warms")


def test_files_that_are_no_index_are_left_alone(cli, write):
    assert "no index here" in cli("search", "tea", "--db", "missing.db").err
    assert not Path("missing.db").exists()
    shutil.copy(STORED / "index-1.db", "newer.db")
    with closing(sqlite3.connect("newer.db")) as database:
        database.execute("PRAGMA user_version = 6")
    others = {"newer.db": "needs a newer", shutil.copy(STORED / "cache-1.db", "c.db"): "not an arglogic index"}
    others |= {
        write("a.arg", "p |- p\n" * 50): "not a database",
        write("cut.db", Path("newer.db").read_bytes()[:5000]): "malformed",
    }
    for path, cause in others.items():
        before, outcome = Path(path).read_bytes(), cli("index", "p |- p", "--db", path)
        assert (outcome.status, cause in outcome.err, Path(path).read_bytes()) == (2, True, before)


def test_an_empty_index_finds_nothing():
    with Index("i.db") as index:
        assert index.add([]) == index.search("tea") == index.claims("tea") == index.graphs("tea") == []
        assert index.graph_clusters() == index.duplicates() == index.similar("p |- p") == index.entailing("p") == []


def test_format_1_still_opens():
    with Index(shutil.copy(STORED / "index-1.db", ".")) as index:
        assert [(c.stance, c.text) for c in index.search("warming teas")] == [("con", "It scalds.")]
        assert [(n.argument.id, n.similarity.score) for n in index.similar("~q -> ~p, p |- r", 1)] == [("mp", 0.5)]
        assert [argument.id for argument in index.entailing("q | r")] == ["mp"]
        assert index.graphs("The street is wet.")[0].id == "wet"
        assert index.add([Argument(["p", "~p | q"], "q", id="again"), Argument(["p -> q", "p"], "q", id="mp")]) == [
            "again"
        ]
        assert [[argument.id for argument in group] for group in index.duplicates()] == [["mp", "again"]]
