"""The field's formats, in and out. The samples are written from the formats' specifications."""

import json
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest
import z3

from arglogic import Argument, InputError, Passage, export, load, verify

ARGDOWN = """===
title: A test
===

# Heading

[Wet]: The street is **wet**. #weather

<Slip>: A description. // a comment

(1) It rains. {source: "me"}
(2) If it rains, the street
    is wet, see [this](https://example.org).
--
Modus ponens
--
(3) [Wet]
  -> <Other>: It is
     dry.
/* a comment
over lines */
(4) [Rule]
(5) Nobody cites this.
-- {uses: [3, 4]} --
(6) We slip, as @[Wet] says.

[Rule]: If the street is wet, we slip.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_argdown(write, newline):
    items = {item.id: item for item in load(write("a.argdown", ARGDOWN.replace("\n", newline)))}
    assert items == {
        "Slip (3)": Passage(
            premises=["It rains.", "If it rains, the street is wet, see this."], claim="The street is wet."
        ),
        "Other": Passage("It is dry."),
        "Slip": Passage(
            premises=["The street is wet.", "If the street is wet, we slip.", "Nobody cites this."],
            claim="We slip, as Wet says.",
        ),
    }


def test_argdown_keeps_what_only_looks_like_markup(write):
    text = "Prose.\n(1) [The mayor] says we are #1 in {1,2}.\n(2) p .->. q\n----\n(3) Done.\n+> [Z]: Other."
    assert load(write("a.argdown", text)) == [
        Passage(premises=["[The mayor] says we are #1 in {1,2}.", "p implies q"], claim="Done.")
    ]


NODES = {
    1: ("I", "Cars pollute."),
    2: ("I", "We should ban cars."),
    3: ("I", "Filters work."),
    4: ("I", "Filters break."),
    5: ("I", "Tests show fumes."),
    6: ("RA", "Default Inference"),
    7: ("CA", "Default Conflict"),
    8: ("CA", "Default Conflict"),
    9: ("RA", "Sign"),
    10: ("L", "Ann: cars pollute"),
}
EDGES = [(1, 6), (6, 2), (3, 7), (7, 6), (4, 8), (8, 3), (5, 9), (9, 1), (10, 1)]
AIF = {
    "nodes": [{"nodeID": str(n), "type": kind, "text": text} for n, (kind, text) in NODES.items()],
    "edges": [{"fromID": str(a), "toID": str(b)} for a, b in EDGES],
}
OVA = {
    "nodes": [{"id": n, "type": kind, "text": text, "majorClaim": n == 2} for n, (kind, text) in NODES.items()],
    "edges": [{"from": {"id": a}, "to": {"id": b}} for a, b in EDGES],
}


@pytest.mark.parametrize("graph", [AIF, OVA, {"AIF": AIF}], ids=["AIF", "OVA", "xAIF"])
def test_graphs(write, graph):
    path = write("cars.json", json.dumps(graph, indent=1))
    (whole,) = load(path)
    assert (whole.id, whole) == ("cars", Passage(premises=["Cars pollute.", "Tests show fumes."], claim=NODES[2][1]))
    assert [(a.by, a.on, a.target) for a in whole.labels["graph"].attacks] == [
        ("Filters work.", "inference", "We should ban cars."),
        ("Filters break.", "statement", "Filters work."),
    ]
    steps = [
        (s.id, s.premises, s.labels["scheme"], len(s.labels["graph"].attacks)) for s in load(path, per="inference")
    ]
    assert steps == [
        ("cars:6", ("Cars pollute.",), "Default Inference", 2),
        ("cars:9", ("Tests show fumes.",), "Sign", 0),
    ]


def test_a_graph_with_a_cycle(write):
    cyclic = {**AIF, "edges": [*AIF["edges"], {"fromID": "2", "toID": "9"}]}
    assert len(load(write("a.json", json.dumps(cyclic)))[0].premises) == 2


def test_dimacs(write):
    (argument,) = load(write("a.cnf", "c note\n\np cnf  3 3\n 1 -2\n 0 2 3 0\nc more\n-3 0\n%\n0\n\n"))
    assert argument == Argument(["x1 | ~x2", "x2 | x3", "~x3"], "false")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.cnf", "1 2 0", "line 1: expected the header"),
        ("a.cnf", "p cnf 2 2\n1 2 0\n", "says 2, and there are 1"),
        ("a.cnf", "p cnf 2 1\n1 3 0\n", "line 2: not a literal"),
        ("a.argdown", "<A>\n\n(1) One.\n(2) Two.\n----\n", "must end in a conclusion"),
        ("a.argdown", "(1) One.\n-- {uses: [7]} --\n(2) Two.", "line 2: an inference uses"),
        ("a.argdown", "(1) One.\n(1) Two.\n(2) Three.\n(2) Four.\n----\n(3) Five.", "line 4: two statements"),
        ("a.argdown", "(1) One.\n--\n(2) Two.\n\n<B>", "line 2: the inference's opening"),
        ("a.json", json.dumps({**AIF, "edges": [{"fromID": 1, "toID": 99}]}), "dangles"),
        ("a.json", json.dumps(AIF).replace('"RA"', '"ra"'), "has the type 'ra'"),
        ("a.json", json.dumps(AIF).replace("Cars pollute.", ""), "has no text"),
        ("a.json", '{"nodes": [{"id": 1}], "edges": []}', "'type' is missing"),
    ],
)
def test_bad_files(name, content, message, write):
    with pytest.raises(InputError) as caught:
        load(write(name, content))
    assert message in str(caught.value)


def test_text_and_folders(write, caplog):
    Path("week/deep").mkdir(parents=True)
    write("week/a.txt", "It rains.\nSo it rains.\n \n\nAnn sings. So Ann sings.")
    write("week/deep/b.arg", "p |- p")
    write("week/photo.png", "")
    assert [item.id for item in load("week")] == ["a.txt:1", "a.txt:2", "deep/b.arg:1"]
    assert "photo.png" in caplog.text


SEQUENTS = [
    "p, p -> q |- q",
    "q, p -> q |- p",
    "p, r |- p xor false",
    "p, ~p |- q",
    '|- "a|\\"b" <-> "a|\\"b"',
    "|- false",
]


@pytest.mark.parametrize("sequent", SEQUENTS)
def test_z3_confirms_the_verdict(sequent, write):
    verdict = verify(sequent)
    context = z3.Context()
    answers = z3.Z3_eval_smtlib2_string(context.ref(), export(sequent, "smtlib")).split()
    *needed, consistent, refutable = (answer == "sat" for answer in answers)
    entailed = "valid" if all(needed) else "redundant"
    assert verdict.status == ("inconsistent" if not consistent else "invalid" if refutable else entailed)
    solver = z3.Solver()
    solver.from_file(write("a.dimacs", export(sequent, "dimacs")))
    assert (
        (solver.check() == z3.sat) == (verdict.status == "invalid") == (verify(*load("a.dimacs")).status == "invalid")
    )


def test_latex_escapes_names():
    assert r"\neg \textit{50\% \textbackslash{}x\_1} \lor p" in export(r'|- ~"50% \\x_1" | p', "latex")


def test_export_command(cli, write):
    path = write("a.arg", "a: p |- p\nb: q |- p")
    assert "Choose one with --id" in cli("export", path, "--to", "dimacs").err
    assert cli("export", path, "--to", "dimacs", "--id", "b").out == export("q |- p", "dimacs")


def test_each_step_is_exported_and_reported(cli):
    text = "If it rains, we stay. It rains. So the sun is green. So we stay."
    assert cli("export", "--text", text, "--to", "smtlib").out.count("; 1.step") == 2
    assert cli("export", "--text", text, "--to", "dimacs", "--id", "1.step1").status == 0
    assert "2 arguments" in cli("report", "--text", text).err


def test_a_file_in_an_input_folder_is_not_overwritten(cli, write):
    Path("in").mkdir()
    assert "would lose" in cli("embed", "in", "--out", write("in/a.csv", "premises,conclusion\np,p")).err


def test_matrix(cli, write):
    path = write("a.csv", "id,premises,conclusion,note\n=a,p,p,<&\x01\nb,p;q,p & q,\nc,r,r,")
    for name in "m.csv", "m.npz", "m.graphml":
        assert cli("matrix", path, "--out", name).status == 0
    assert Path("m.csv").read_text().splitlines()[:2] == ["id,'=a,b,c", "'=a,1.0,0.375,0.0"]
    assert np.load("m.npz")["similarities"][0, 1] == 0.375
    graph = ElementTree.parse("m.graphml")
    assert [(e.get("source"), e.get("target"), e[0].text) for e in graph.findall(".//{*}edge")] == [
        ("=a", "b", "0.375")
    ]
    assert graph.find(".//{*}node")[0].text == "<&\\x01"
