import csv
from pathlib import Path

import numpy as np
import pytest

from arglogic.formats.files.output import write_text
from tests.conftest import EXAMPLES

DEBATE = EXAMPLES / "debate.arg"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["p, p -> q |- q"], 0),
        (["p |- q"], 1),
        (["p, r |- p"], 1),
        (["p, r |- p", "--require", "entailed"], 0),
        (["p, ~p |- p", "--require", "entailed"], 1),
        (["p |- q", "p ^ q |- p"], 2),
        (["p |- p", "--jsno"], 2),
        ([], 2),
    ],
)
def test_exit_status(cli, arguments, status):
    assert cli("verify", *arguments).status == status


def test_verify_shows_the_evidence(cli):
    assert cli("verify", "q, p -> q |- p", "--json").objects[0]["countermodel"] == {"p": False, "q": True}
    assert "when q is true, and p is false" in cli("verify", "q, p -> q |- p").out
    out = cli("verify", DEBATE).out
    assert "Premise 2 can be dropped." in out
    assert "Premises 1, 2 and 3 cannot be true together." in out
    assert "if more people walk, then the shops gain trade" in out
    (verdict,) = cli("verify", "p, q, ~p, ~q |- p | q", "--all", "--json").objects
    assert (verdict["supports"], verdict["conflicts"]) == ([[0], [1]], [[0, 2], [1, 3]])


def test_verify_goes_on_past_bad_records_and_files(cli, write):
    outcome = cli("verify", write("a.arg", "p ^ q |- p\np |- p"), "missing.arg", write("b.arg", "|- q"), "--json")
    assert [(v["id"], v["status"]) for v in outcome.objects] == [("a.arg:2", "valid"), ("b.arg:1", "invalid")]
    assert "a.arg, line 1, column 3" in outcome.err
    assert "'missing.arg' is neither an existing file nor a sequent" in outcome.err
    assert outcome.status == 2


@pytest.mark.parametrize("stdin", ["p |- p\n", '{"premises": ["p"], "conclusion": "p"}\n'])
def test_standard_input(cli, stdin):
    assert cli("verify", "-", "--json", stdin=stdin).objects[0]["status"] == "valid"


def test_ask(cli):
    outcome = cli("ask", "p -> q, ~q |- p", "p |- q", "--json")
    assert [answer["answer"] for answer in outcome.objects] == ["no", "unknown"]
    assert outcome.status == 0
    assert "Its negation follows from premises 1 and 2." in cli("ask", "p -> q, ~q |- p").out


def test_compare(cli):
    assert "1/2 × 1/2 + 1/2 × 1/4 = 3/8" in cli("compare", "p, q |- p & q", "p |- p").out
    assert cli("compare", DEBATE, "clean-air", "clean-air-again", "--json").objects[0]["score"] == 1
    assert "no argument has the id 'x'" in cli("compare", DEBATE, "x", "clean-air").err
    assert "takes two arguments" in cli("compare", DEBATE).err


def test_consequences(cli):
    assert cli("consequences", "p & q").out.split("\n  ") == [
        "p & q has 4 consequences",
        "p",
        "q",
        "p | q",
        "p & q\n",
    ]
    outcome = cli("consequences", "a & b & c & d & e", "--work-limit", 1000, "--top", 1, "--json")
    assert (outcome.status, outcome.objects[0]["count"], outcome.objects[0]["consequences"]) == (
        3,
        None,
        ["a"],
    )


def test_embed_writes_by_extension(cli):
    assert cli("embed", DEBATE, "--out", "v.csv").status == cli("embed", DEBATE, "--out", "v.npz").status == 0
    header, *rows = csv.reader(Path("v.csv").read_text().splitlines())
    saved = np.load("v.npz")
    assert header[:2] == ["id", "component_1"]
    assert [row[0] for row in rows] == saved["ids"].tolist()
    assert [list(map(float, row[1:])) for row in rows] == saved["vectors"].tolist()
    assert ".csv or an .npz" in cli("embed", DEBATE, "--out", "v.txt").err
    assert "cannot write" in cli("embed", DEBATE, "--out", "nowhere/v.csv").err


@pytest.mark.parametrize(("line", "status"), [("p ^ q |- p", 2), ("|- a & b & c & d & e", 3)])
def test_embed_stops_or_skips(cli, write, line, status):
    write_text("v.csv", "vectors", "old")
    command = (
        "embed",
        write("a.arg", f"p |- p\n{line}\nq |- q"),
        "--work-limit",
        1000,
        "--out",
        "v.csv",
    )
    stopped = cli(*command)
    assert (stopped.status, Path("v.csv").read_text()) == (status, "old")
    skipped = cli(*command, "--skip-bad")
    assert "a.arg, line 2" in stopped.err and "a.arg, line 2" in skipped.err
    assert [row[0] for row in Path("v.csv").read_text().splitlines()] == ["i", "1", "3"]


def test_embed_does_not_overwrite_its_input(cli, write):
    path = write("a.csv", "premises,conclusion\np,p")
    assert cli("embed", path, "--out", path).status == 2
    assert Path(path).read_text().startswith("premises")


def test_users_text_stays_text(cli, write):
    path = write("a.arg", '"=1+1": p |- p\n"[red]x": "\x1b[2J" |- q')
    out = cli("verify", path).out
    assert "\x1b" not in out and "\\x1b[2J" in out and "[red]x" in out
    assert "\n'=1+1," in cli("embed", path).out


def test_skip_bad_does_not_skip_a_file_or_the_rest_of_one(cli, write):
    broken = write("a.csv", b"premises,conclusion\np,p\ncaf\xe9,p\nr,r\n")
    assert cli("embed", broken, "--skip-bad", "--encoding", "utf-8").status == 2
    assert cli("embed", DEBATE, "typo.arg", "--skip-bad").status == 2


def test_one_atom_with_two_meanings(cli, write):
    files = (write(f"{word}.arg", f'p = "it {word}"\np |- p') for word in ("rains", "snows"))
    assert "two meanings" in cli("compare", *files).err


def test_a_verdict_outlives_a_list_that_runs_out_of_time(cli):
    premises = ", ".join(f"a{n}, ~~a{n}" for n in range(25))
    conclusion = " & ".join(f"a{n}" for n in range(25))
    outcome = cli("verify", f"{premises} |- {conclusion}", "--all", "--timeout", 1, "--json")
    assert (outcome.status, outcome.objects[0]["status"], outcome.objects[0]["complete"]) == (3, "redundant", False)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        (["verify", "--save"], "kept.arg"),
        (["export", "--to", "latex", "--out"], "kept.tex"),
        (["embed", "--out"], "kept.csv"),
        (["embed", "--save"], "kept.npz"),
        (["matrix", "--out"], "kept.csv"),
        (["report", "--out"], "kept.html"),
    ],
)
@pytest.mark.parametrize("sources", [["nope.csv"], ["good.arg", "nope.csv"], ["half.arg"], ["empty.arg"]])
def test_no_output_is_replaced_when_input_cannot_be_read(cli, write, tmp_path, command, output, sources):
    for name, text in {"good.arg": "p |- p", "half.arg": "p |- p\nq & |- q", "empty.arg": ""}.items():
        write(name, text)
    assert cli(*command, output, "keep |- keep").status == 0
    before = (tmp_path / output).read_bytes()
    assert cli(*command, output, *sources).status == 2
    assert (tmp_path / output).read_bytes() == before


def test_save_with_bad_input(cli, write, tmp_path):
    assert "new.arg is not written" in cli("verify", "nope.csv", "--save", "new.arg").err
    assert cli("verify", "p |- p", "--against", "nope.arg", "--save", "new.arg").status == 2
    assert not (tmp_path / "new.arg").exists()
    assert cli("verify", write("half.arg", "p |- p\nq & |- q"), "--save", "new.arg").status == 2
    assert "|- p" in (tmp_path / "new.arg").read_text()
