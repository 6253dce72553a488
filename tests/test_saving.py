"""Saved embeddings. The files in `stored/` were written by released formats, and must open for ever."""

import json
import shutil

import numpy as np
import pytest

from arglogic import (
    InputError,
    LocalJudge,
    LogicalEmbedding,
    NLIMeasure,
    Passage,
    load,
    load_embedding,
    save_embedding,
)
from tests.conftest import EXAMPLES, SMALL_MODEL, STORED
from tests.scripted import AsGiven, Scripted

CORPUS = ["p |- p", "p, q |- p & q", '"a b", r |- r | p', "|- true"]
UNSEEN = ["q, ~~p |- p", "z |- z"]
PASSAGES = [Passage(premises=[clause], claim="X") for clause in "abc"]
JUDGE = Scripted(("a", "b"), ("b", "a"), ("new", "c"), ("c", "new"))


@pytest.mark.parametrize("measure", ["exact", "prime"])
def test_round_trip(measure):
    fitted = LogicalEmbedding(2, 0.3, measure).fit(CORPUS)
    save_embedding(fitted, "model")
    assert np.array_equal(load_embedding("model").transform(UNSEEN), fitted.transform(UNSEEN))


@pytest.mark.parametrize("estimator", ["closure", "global", "pairwise"])
def test_round_trip_with_a_judge_of_ones_own(estimator):
    fitted, new = (
        LogicalEmbedding(measure=NLIMeasure(estimator, JUDGE, AsGiven())).fit(PASSAGES),
        [Passage(premises=["new"])],
    )
    save_embedding(fitted, "model")
    loaded = load_embedding("model", NLIMeasure(judge=JUDGE, decomposer=AsGiven()))
    assert np.array_equal(loaded.transform(new), fitted.transform(new))
    with pytest.raises(InputError, match="not local"):
        load_embedding("model")


def test_format_1_still_opens():
    exact = load_embedding(STORED / "exact-1.npz").transform(CORPUS)
    np.testing.assert_allclose(exact, LogicalEmbedding().fit_transform(CORPUS), atol=1e-9)
    measure = NLIMeasure("global", JUDGE, AsGiven())
    nli = load_embedding(STORED / "nli-1.npz", measure).transform(PASSAGES)
    np.testing.assert_allclose(nli, LogicalEmbedding(measure=measure).fit_transform(PASSAGES), atol=1e-9)


@pytest.mark.parametrize(
    ("source", "flags"), [("debate.jsonl", []), ("opinions.csv", ["--mode", "nli", "--nli-model", SMALL_MODEL])]
)
def test_command_line(cli, source, flags):
    fitted = cli("embed", EXAMPLES / source, *flags, "--save", "model.npz", "--json").objects
    placed = cli("embed", EXAMPLES / source, "--load", "model.npz", "--json").objects
    np.testing.assert_allclose(*([row["vector"] for row in rows] for rows in (fitted, placed)), atol=1e-9)
    assert cli("embed", EXAMPLES / source, "--load", "model.npz", "--sigma", 0.1).status == 2


def test_damaged_and_newer_files(write):
    whole = (STORED / "exact-1.npz").read_bytes()
    for length in 0, 3, 100, len(whole) // 2, len(whole) - 1:
        with pytest.raises(InputError, match="cut off or damaged"):
            load_embedding(write("cut.npz", whole[:length]))
    document = json.dumps({"format": "arglogic embedding", "version": 6}).encode()
    np.savez("newer.npz", document=np.frombuffer(document, np.uint8))
    with pytest.raises(InputError, match="needs a newer arglogic"):
        load_embedding("newer.npz")
    np.savez("pickled.npz", document=np.array([{}], dtype=object))
    with pytest.raises(InputError, match="not a saved embedding"):
        load_embedding("pickled.npz")


def test_format_1_of_arg_files_and_the_cache_still_opens(tmp_path):
    assert [(a.id, str(a), a.meanings) for a in load(STORED / "1.arg")] == [("mp", "p -> q, p |- q", {"p": "it rains"})]
    judge = LocalJudge(SMALL_MODEL, cache=shutil.copy(STORED / "cache-1.db", tmp_path))
    assert (judge.judge([("A dog runs.", "An animal runs.")])[0].entails, judge.calls) == (True, 0)
