"""Tables as people and programs save them, and the safety of what is written."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from arglogic import Argument, Index, InputError, Passage, load, save

PONENS = Argument(["p", "p -> q"], "q")
ENGLISH = Passage(premises=["It rains.", "It's wet, if it rains."], claim="It is wet.")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,premises,conclusion,note\na,p, p -> q, q,", "more cells than the header"),
        ("id,premises,conclusion,note\na,p, p -> q,q", "more cells than the header"),
        ("id,premises,,conclusion\na,p,p -> q,q", "is filled, and has no header"),
    ],
)
def test_a_shifted_row_is_refused(write, table, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        load(write("a.csv", table))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.csv", "premises,conclusion\np;p -> q,q\nconclusion,premises\nq,p;p -> q", [PONENS, PONENS]),
        ("a.csv", 'premises,conclusion\n"p\np -> q",q', [PONENS]),
        ("a.csv", 'premises,conclusion\n"p, p ->\nq",q', [PONENS]),
        ("a.csv", "Premise 1,Premise 2,Premise 3,Conclusion\np,p -> q,,q", [PONENS]),
        ("a.csv", "premise,premise,conclusion\np,p -> q,q", [PONENS]),
        ("a.csv", "note,premises,note,conclusion\na,p;p -> q,b,q", [PONENS]),
        ("a.csv", 'Premise 1,Premise 2,Conclusion\nIt rains.,"It\'s wet, if it rains.",It is wet.', [ENGLISH]),
        ("a.csv", 'premises,claim\n"It rains.\nIt\'s wet, if it rains.",It is wet.', [ENGLISH]),
        ("a.txt", "id\tpremises\tconclusion\r\na\tp;p -> q\tq\r\n", [PONENS]),
        ("a.txt", "# one a line\np, p -> q |- q\np, p -> q |- q", [PONENS, PONENS]),
        ("a.json", '{"arguments": [{"premises": ["p", "p -> q"], "conclusion": "q"}]}', [PONENS]),
    ],
)
def test_ordinary_layouts(write, name, text, expected):
    assert load(write(name, text)) == expected


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_what_pandas_writes(name):
    for row, expected in (
        ({"premises": ["p", "p -> q"], "conclusion": "q"}, PONENS),
        ({"premises": list(ENGLISH.premises), "claim": ENGLISH.claim}, ENGLISH),
    ):
        frame = pd.DataFrame([row | {"year": 2020}])
        frame.to_csv(name) if name.endswith("csv") else frame.to_excel(name)
        (found,) = load(name)
        assert (found, found.labels["year"]) == (expected, "2020")


def test_the_layouts_of_args_me(write):
    table = "Stance,Conclusion,Premise\nCon,Ban cars,Shops close; jobs go.\nNot specified,Ban cars,Who knows"
    record = {"id": "j", "conclusion": "Ban cars", "premises": [{"text": "Air gets cleaner.", "stance": "PRO"}]}
    found = load(write("a.csv", table)) + load(write("a.json", json.dumps({"arguments": [record]})))
    assert found[0] == Passage(premises=["Shops close; jobs go."], claim="Ban cars")
    with Index("a.db") as index:
        index.add(found)
        stances = {name: cluster.stance for cluster in index.search("Ban cars") for name in cluster.ids}
    assert (stances["1"], stances["j"]) == ("con", "pro")


def test_a_folder_may_mix_encodings(write):
    Path("mixed").mkdir()
    for encoding in "utf-8", "utf-8-sig", "utf-16", "cp1252":
        write(f"mixed/{encoding}.arg", "café |- ¬thé".encode(encoding))
    assert load("mixed") == [Argument(["café"], "~thé")] * 4


@pytest.mark.parametrize(
    "command", [["report", "--out"], ["verify", "--save"], ["export", "--to", "latex", "--out"], ["embed", "--save"]]
)
def test_no_output_replaces_a_file_of_another_kind(cli, write, command):
    source = write("a.arg", "p |- p\nq |- q")
    cli("index", source, "--db", "index")
    for name in "index", write("data.csv", "text\nMine."), write("notes.md", "Mine."):
        before = Path(name).read_bytes()
        outcome = cli(command[0], source, *command[1:], name)
        assert (outcome.status, "left as it is" in outcome.err, Path(name).read_bytes()) == (2, True, before)
    assert [cli(command[0], source, *command[1:], "own").status for _ in range(2)] == [0, 0]


def test_no_part_of_an_id_is_a_spreadsheet_formula(cli, write):
    names = "a\r=1+1", "b;=1+1", "\t@c", "-2", "d-e"
    lines = (json.dumps({"id": name, "premises": [], "conclusion": f"p{n}"}) for n, name in enumerate(names))
    cli("embed", write("a.jsonl", "\n".join(lines)), "--out", "v.csv")
    with Path("v.csv").open(newline="") as stream:
        assert [row[0] for row in csv.reader(stream)][1:] == ["a\r'=1+1", "b;'=1+1", "'@c", "-2", "d-e"]


def test_a_saved_file_has_no_nul():
    save([Argument(["p"], "p", sources=["a\0b", "c"])], "a.arg")
    assert load("a.arg") == [Argument(["p"], "p")]


def test_a_full_disk_is_no_verdict():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "arglogic", "verify", "p |- p"]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (run.returncode, run.stderr) == (2, "error: cannot write the output: No space left on device\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "id,Comment,Channel\n1,Cars are loud,Email\n2,Cars kill,Text\n3,Cars stink,Post"),
        ("a.csv", "text,Kind\nCars are loud,Comment\nCars kill,Argument\nCars stink,Text"),
        ("a.csv", "Feedback\n\nWard,Comment\nEast,Cars are loud\nWest,Cars kill\nWard,Comment\nEast,Cars stink"),
        ("a.txt", "ID\tResponse\n1\tCars are loud\n2\tCars kill\n3\tCars stink"),
        ("a.json", '[{"comment": "Cars are loud"}, {"comment": "Cars kill"}, {"comment": "Cars stink"}]'),
    ],
)
def test_comments_are_found_and_no_cell_is_taken_for_a_header(write, name, text):
    assert [passage.text for passage in load(write(name, text))] == ["Cars are loud", "Cars kill", "Cars stink"]


@pytest.mark.parametrize(
    ("cell", "premises"),
    [
        ('"All men die.\nTom is a man."', ["All men die.", "Tom is a man."]),
        ('"[""Tom\'s a man.""]"', ["Tom's a man."]),
    ],
)
def test_sentences_under_premises_and_conclusion(write, cell, premises):
    assert load(write("a.csv", f"premises,conclusion\n{cell},Tom dies.")) == [
        Passage(premises=premises, claim="Tom dies.")
    ]


@pytest.mark.parametrize(
    ("table", "warnings"),
    [
        ("id,premises,conclusion,note\na,p,p -> q,q\nb,p,p -> q,q", ["line 2: the cell after the conclusion"]),
        ("id,premises,conclusion,note\na,p,p -> q,easy", []),
        ("premises,Premise 2,conclusion\np,p -> q,q", ["not from 'Premise 2'"]),
    ],
)
def test_a_premise_that_may_be_lost_gets_a_warning(write, caplog, table, warnings):
    load(write("a.csv", table))
    assert all(part in message for part, message in zip(warnings, caplog.messages, strict=True))
