"""What was written for an earlier release, or stored with one, still works."""

import runpy
import shutil

import numpy as np

from arglogic import Index, LogicalEmbedding, load, load_embedding, verify
from tests.conftest import STORED


def test_a_program_and_its_files_from_before_first_order_logic(tmp_path, capsys, caplog, monkeypatch):
    shutil.copytree(STORED / "keywords", tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr("sys.argv", ["program.py"])
    runpy.run_path("program.py")
    assert (capsys.readouterr().out, caplog.messages) == ((tmp_path / "output.txt").read_text("utf-8"), [])


def test_version_2():
    arguments = load(STORED / "2.arg")
    assert (str(arguments[0].premises[0]), arguments[0].meanings["socrates"]) == (
        "∀x (Man(x) -> Mortal(x))",
        "Socrates",
    )
    assert np.allclose(
        load_embedding(STORED / "exact-2.npz").transform(arguments), LogicalEmbedding().fit_transform(arguments)
    )
    with Index(shutil.copy(STORED / "index-2.db", ".")) as index:
        assert index.add(arguments) == []
        # These are found by the stored signature of a premise, and by the stored normal form of a conclusion.
        for query, ids in {
            "~∃y (Man(y) & ~Mortal(y)) |- p": ["socrates", "dogs"],
            "p |- ∀z (~Man(z) -> ~Dog(z))": ["dogs"],
        }.items():
            assert [hit.argument.id for hit in index.similar(query)] == ids


def test_version_3():
    arguments = load(STORED / "3.arg")
    assert [verify(argument).status for argument in arguments] == ["valid", "invalid", "redundant", "valid"]
    assert arguments[2].sorts == {"bags": "integer", "fare": "one of basic, flex"}
    assert np.allclose(
        load_embedding(STORED / "exact-4.npz").transform(arguments), LogicalEmbedding().fit_transform(arguments)
    )
    with Index(shutil.copy(STORED / "index-3.db", ".")) as index:
        assert index.add(arguments) == []
        assert [hit.argument.id for hit in index.similar("bags >= 3 |- r")] == ["bags"]


def test_version_4():
    arguments = load(STORED / "4.arg")
    assert [verify(argument).status for argument in arguments] == ["valid", "invalid", "valid"]
    assert np.allclose(
        load_embedding(STORED / "exact-5.npz").transform(arguments), LogicalEmbedding().fit_transform(arguments)
    )
    with Index(shutil.copy(STORED / "index-4.db", ".")) as index:
        assert index.add(arguments) == []
        query = "tier: one of basic < silver < gold; tier != basic |- r"
        assert [hit.argument.id for hit in index.similar(query)] == ["tiers"]


def test_floor_stays_a_function_of_ones_own_where_it_was_stored(write):
    (argument,) = load(write("own.arg", "@version 3\nown: floor(2.5) = 7, x > 1 |- floor(2.5) > 6"))
    assert verify(argument).status == "redundant"
    with Index(shutil.copy(STORED / "index-3-floor.db", ".")) as index:
        assert [verify(hit.argument).status for hit in index.similar("x > 1 |- r")] == ["redundant"]


def test_an_old_index_finds_a_comparison_by_its_new_normal_form():
    with Index(shutil.copy(STORED / "index-2.db", ".")) as index:
        assert [hit.argument.id for hit in index.similar("age(ann) + 1 = 18 |- p")] == ["minor"]


def test_an_old_file_keeps_the_meaning_that_its_signs_had(write):
    (argument,) = load(write("old.arg", "@version 2\nrich(a) > happy(a), -t < 5 |- min(a, b) = c"))
    assert str(argument) == 'rich(a) -> happy(a), ~(t < 5) |- "min"(a, b) = c'


def test_an_old_file_says_where_a_quantifier_now_ranges_over_numbers(write):
    (argument,) = load(write("old.arg", "@version 2\n|- ∃x (x > 5)"))
    assert "ranges over all numbers" in argument.caveats[0]
