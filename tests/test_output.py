"""No command replaces a person's work, and each replaces its own unchanged output."""

import csv
import shutil
from pathlib import Path

import pytest

from arglogic import InputError, LogicalEmbedding, load, read_policy, save, save_embedding
from arglogic.formats.files.output import digest_of, replacing, write_text
from arglogic.policies import rulebook_text
from tests.conftest import EXAMPLES, STORED

CORPUS = "p |- p", "p, q |- p & q"
POLICY = "policy", EXAMPLES / "returns.md", "--out"
MARK = "mark", EXAMPLES / "answers.csv", "--key", EXAMPLES / "key.arg", "--out"
WRITERS = [
    (("verify", *CORPUS, "--save", "a.arg"), "a.arg"),
    (("export", *CORPUS, "--to", "latex", "--out", "a.txt"), "a.txt"),
    (("embed", *CORPUS, "--out", "a.csv"), "a.csv"),
    (("embed", *CORPUS, "--out", "a.npz"), "a.npz"),
    (("embed", *CORPUS, "--save", "a.npz"), "a.npz"),
    (("matrix", *CORPUS, "--out", "a.graphml"), "a.graphml"),
    (("report", *CORPUS), "report.html"),
    (("points", STORED / "points-1.csv", "--out", "a.html"), "a.html"),
    ((*POLICY, "a.arg"), "a.arg"),
    ((*POLICY, "a.html"), "a.html"),
    ((*MARK, "a.csv"), "a.csv"),
    *(((*MARK, "."), name) for name in ("gradebook.csv", "feedback.html", "class.html")),
]
every_writer = pytest.mark.parametrize(("command", "name"), WRITERS, ids=[f"{c[0]} {name}" for c, name in WRITERS])


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refusal(cli):
    """The message of a command that stops, and changes no file."""

    def run(*command):
        before = files()
        outcome = cli(*command)
        assert (outcome.status, outcome.out, files()) == (2, "", before)
        return " ".join(outcome.err.split())

    return run


@every_writer
def test_an_output_is_replaced_until_it_is_edited(cli, refusal, command, name):
    first = cli(*command)
    written = Path(name).stat().st_ino
    assert first.status in (0, 3) and cli(*command).status == first.status
    assert Path(name).stat().st_ino != written
    Path(name).write_bytes(Path(name).read_bytes() + b"# Mine\n")
    assert refusal(*command).endswith(
        f"{name}: this file was changed after arglogic wrote it, so it is left as it is "
        "Choose another name, or move or remove the file first."
    )
    Path(name).unlink()
    assert cli(*command).status == first.status


@every_writer
def test_a_file_that_someone_else_wrote_is_kept(refusal, write, command, name):
    write(name, "<!doctype html>Mine")
    assert f"{name}: arglogic has no record of writing this file" in refusal(*command)


def test_an_output_of_another_kind_is_kept(cli, refusal):
    cli(*POLICY, "rules.arg")
    assert "another kind of output (rulebook)" in refusal("verify", "p |- p", "--save", "rules.arg")
    cli("report", *CORPUS)
    assert "another kind of output (report)" in refusal(*POLICY, "report.html")


def test_a_downloaded_rulebook_is_kept(cli, refusal, write):
    downloaded = rulebook_text(read_policy("You can vote if you are 18 or over.").rulebook)
    assert "no record" in refusal(*POLICY, write("new.arg", downloaded))
    assert "no record" in refusal(*POLICY, shutil.copy(STORED / "rulebook-1.arg", "."))
    cli(*POLICY, "rules.arg")
    assert "was changed after" in refusal(*POLICY, write("rules.arg", downloaded))


def test_the_version_to_compare_with_is_an_input(cli, refusal):
    cli(*POLICY, "rules.arg")
    assert "this is an input" in refusal(*POLICY, "rules.arg", "--against", "rules.arg")


def test_decisions_are_kept_from_other_commands_even_once_they_are_written_back(cli, refusal):
    Path("marked").mkdir()
    review = Path("marked/review.csv")
    review.write_text("question,answer,decision\nq1,decided,right\nq1,still thinking,\n")
    for _ in range(2):
        for command in MARK, ("embed", *CORPUS, "--out"), ("points", STORED / "points-1.csv", "--out"):
            assert "left as it is" in refusal(*command, review)
        assert cli(*MARK, "marked").status in (0, 3)
    rows = list(csv.DictReader(review.read_text("utf-8-sig").splitlines(keepends=True)))
    assert [(row["answer"], row["decision"]) for row in rows[-2:]] == [("decided", "right"), ("still thinking", "")]


def test_an_edited_table_of_points_is_kept_from_other_commands(cli, refusal):
    cli("points", STORED / "points-1.csv", "--out", "written.csv")
    for name in shutil.copy(STORED / "points-1.csv", "."), "written.csv":
        for command in MARK, ("embed", *CORPUS, "--out"), ("matrix", *CORPUS, "--out"):
            assert "left as it is" in refusal(*command, name)


def test_every_file_in_the_way_is_named_at_once(refusal, write):
    names = write("gradebook.csv", "Mine"), write("class.html", "Mine")
    message = refusal(*MARK, ".")
    assert all(f"{name}: arglogic has no record" in message for name in names)


def test_the_refusal_comes_before_a_model_is_asked(refusal, write, server):
    text = "--text", "It rains. So it rains.", "--reader", "llm", "--base-url", server.url
    for command in ("verify", "--save"), ("export", "--to", "latex", "--out"), ("report", "--out"):
        assert "no record" in refusal(*command, write("mine.arg", "p |- p"), *text)
    assert server.requests == []


def test_a_file_that_is_saved_during_the_work_is_kept():
    path = Path("review.csv")
    with pytest.raises(InputError, match="no record"), replacing(path, "review") as draft:
        draft.write_text("new")
        path.write_text("a decision")
    with pytest.raises(InputError, match="changed while"), replacing(path, "review", digest_of(path)) as draft:
        draft.write_text("a decision, written back")
        path.write_text("two decisions")
    assert files() == {path: b"two decisions"}


def test_the_library_keeps_the_same_rule(write):
    for sequent in "p |- p", "q |- q":
        save([sequent], "a.arg")
    assert str(load("a.arg")[0]) == "q |- q"
    with pytest.raises(InputError, match="was changed after"):
        save(["p |- p"], write("a.arg", "r |- r"))
    with pytest.raises(InputError, match="no record"):
        save_embedding(LogicalEmbedding().fit(CORPUS), shutil.copy(STORED / "exact-1.npz", "."))


def test_an_empty_file_is_replaced(write):
    write_text(write("a.txt", ""), "export", "new")
    assert Path("a.txt").read_text() == "new"


def test_a_link_stands_for_its_file():
    Path("real").mkdir()
    Path("link.txt").symlink_to("real/a.txt")
    for name in "link.txt", "real/a.txt", "link.txt":
        write_text(name, "export", name)
    assert (Path("link.txt").is_symlink(), Path("real/a.txt").read_text()) == (True, "link.txt")


def test_an_output_that_cannot_be_recorded_is_still_written(write, caplog):
    write(".arglogic", "Mine")
    write_text("a.txt", "export", "new")
    assert files() == {Path(".arglogic"): b"Mine", Path("a.txt"): b"new"}
    assert "a later run will not replace a.txt" in caplog.text


def test_a_stored_record_counts_wherever_its_folder_is_moved():
    shutil.copytree(STORED / "written-1", "moved")
    save(["q |- q"], "moved/a.arg")
    assert [str(argument) for argument in load("moved")] == ["q |- q"]
