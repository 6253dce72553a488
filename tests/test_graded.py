"""The graded estimator, with the real encoder."""

import logging
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from arglogic import (
    InputError,
    LogicalEmbedding,
    NLIMeasure,
    Passage,
    gram,
    load,
    load_embedding,
    save_embedding,
    similarity,
)
from arglogic.kernel.weighted import factor_weights, weighted_jaccard
from arglogic.nl.debate.conjuncts import conjuncts
from arglogic.nl.debate.topic_claims import is_subject, positions
from tests.conftest import EXAMPLES, SMALL_MODEL, STORED
from tests.scripted import Scripted, Sided

TOPIC = "We should ban cars from the town centre"
LABELLED = load(EXAMPLES / "opinions.csv")
OPINIONS = [Passage(p.text, p.topic) for p in LABELLED]
JUDGE = Sided({p.text: p.labels["stance"] for p in LABELLED})
GRADED = NLIMeasure("graded", JUDGE)


def test_weighted_jaccard_is_the_sum_of_minima_over_that_of_maxima():
    random = np.random.default_rng(0)
    table = random.integers(1, 100, (300, 12)) * (random.random((300, 12)) < 0.3)
    table[:, 0] += 1 - table.any(axis=1)
    sets = [{member: int(weight) for member, weight in enumerate(row) if weight} for row in table]
    expected = np.minimum(table[:, None], table).sum(axis=2) / np.maximum(table[:, None], table).sum(axis=2)
    np.testing.assert_allclose(weighted_jaccard(sets[:7], sets), expected[:7])
    np.testing.assert_allclose(factor_weights(sets) @ table[:, 1].astype(float), expected @ table[:, 1])


def test_it_is_symmetric_and_psd_and_one_with_itself():
    stated = [Passage("Cars stink.", TOPIC, claim=f"{TOPIC}."), Passage("Tea is hot, so it burns."), Passage("Why?")]
    matrix = gram([*OPINIONS, *stated, OPINIONS[0]], measure=GRADED)
    assert (matrix == matrix.T).all() and (matrix.diagonal() == 1).all() and matrix[0, -1] == 1
    assert np.linalg.eigvalsh(matrix).min() > -1e-9
    assert matrix[0, 8] > 0.45 and matrix[0, 9] == 0


def test_the_same_reason_is_nearest_and_premises_cost_no_judge_call():
    judge = Sided(JUDGE.sides)
    premises, conclusions = NLIMeasure("graded", judge).fit(OPINIONS).terms()
    assert (premises - np.eye(8)).argmax(axis=1)[[0, 1, 4, 5]].tolist() == [1, 0, 5, 4]
    assert (conclusions[:4, :4] > 0.9).all() and (conclusions[:4, 4:] < 0.05).all()
    assert {claim for _, claim in judge.asked} == set(positions(TOPIC)) and len(judge.asked) == 16


def test_the_trace_adds_up_to_the_matrix_and_names_the_clauses():
    corpus = GRADED.fit(OPINIONS)
    for pair in (0, 1), (1, 6), (3, 3):
        traced = [float(overlap.jaccard) for overlap in corpus.compare(*pair)]
        assert traced == pytest.approx([term[pair] for term in corpus.terms()])
    premises, conclusions = corpus.compare(0, 1)
    (ours,), (theirs,) = premises.matches[0].left, premises.matches[0].right
    assert (premises.left[ours], premises.right[theirs]) == ("Cars pollute the air.", "The air is polluted by cars.")
    assert sum(premises.weights) == premises.shared
    assert (conclusions.left, conclusions.inferred) == ((f"{TOPIC}.",), ((0,), (0,)))


def test_a_text_keeps_only_its_top_weights():
    texts = [Passage(f"Bus {n} is {how}.", "Buses are bad") for n in range(40) for how in ("late", "dirty")]
    assert max(len(near) for near, _ in NLIMeasure("graded", Scripted()).fit(texts).state()["placed"]) in (40, 41)


def test_stated_conclusions_are_compared_by_entailment():
    a, b = Passage("It barks.", claim="It is a big dog."), Passage("It barks.", claim="It is a dog.")
    found = similarity(a, b, measure=NLIMeasure("graded", Scripted((a.claim, b.claim))))
    assert (found.premises, found.conclusions) == (1, Fraction(1, 2))


def test_the_side_of_a_mere_subject_counts_for_little():
    first, second = (Passage(p.text, "Cars") for p in OPINIONS[:2])
    assert float(similarity(first, second, measure=GRADED).conclusions) == pytest.approx(1 / 7, abs=0.01)


def test_unseen_texts_are_placed_also_after_saving():
    judge = Sided({**JUDGE.sides, "Traffic fumes poison the air.": "pro"})
    embedding = LogicalEmbedding(measure=NLIMeasure("graded", judge, topic=TOPIC))
    vectors = embedding.fit_transform([p.text for p in OPINIONS])
    save_embedding(embedding, "model.npz")
    for fitted in embedding, *(load_embedding(p, NLIMeasure(judge=judge)) for p in ("model.npz", STORED / "nli-3.npz")):
        placed = fitted.transform(["Traffic fumes poison the air.", OPINIONS[5].text])
        assert np.linalg.norm(vectors - placed[0], axis=1).argmin() in (0, 1)
        np.testing.assert_allclose(placed[1], vectors[5], atol=0.02)


@pytest.mark.parametrize("estimator", ["graded", "global"])
def test_placing_without_the_topic_warns(estimator, caplog):
    embedding = LogicalEmbedding(measure=NLIMeasure(estimator, JUDGE)).fit(OPINIONS)
    with caplog.at_level(logging.WARNING):
        embedding.transform(OPINIONS[:1])
        assert not caplog.text
        embedding.transform(["Cars stink."])
    assert "1 of 1 texts have no topic" in caplog.text


def test_a_grid_search_reaches_the_measures_fields():
    pipeline = make_pipeline(LogicalEmbedding(2, measure=NLIMeasure(judge=JUDGE)), LogisticRegression(C=100))
    grid = {"logicalembedding__measure__estimator": ["graded"], "logicalembedding__measure__topic": [None, TOPIC]}
    search = GridSearchCV(clone(pipeline), grid, cv=2, error_score="raise")
    search.fit([p.text for p in LABELLED], [p.labels["stance"] for p in LABELLED])
    assert (search.best_estimator_[0].measure.topic, search.best_score_) == (TOPIC, 1)
    assert pipeline.get_params()["logicalembedding__measure__estimator"] == "graded"
    with pytest.raises(InputError, match="measure__nope"):
        LogicalEmbedding().set_params(measure__nope=1)


@pytest.mark.parametrize(
    ("clause", "parts"),
    [
        ("Uniforms are costly and they stifle creativity.", ["Uniforms are costly.", "They stifle creativity."]),
        ("Smoking causes cancer and is very expensive.", ["Smoking causes cancer.", "Smoking is very expensive."]),
        ("Cats and dogs are good company.", None),
        ("If it rains and it is cold, we stay in.", None),
    ],
)
def test_conjuncts(clause, parts):
    assert conjuncts(clause) == (parts or [clause])


@pytest.mark.parametrize(
    ("topic", "against"),
    [
        ("Do you support net neutrality?", "Net neutrality is not a good thing."),
        ("School uniforms", "School uniforms are not a good thing."),
        ("Ban on fireworks", "Ban on fireworks is not a good thing."),
        ("Close the bridge", "We should not close the bridge."),
        ("Dogs must be leashed", "Dogs must not be leashed."),
        ("Homework harms children", "Homework does not harm children."),
    ],
)
def test_positions(topic, against):
    assert (positions(topic)[1], is_subject(topic)) == (against, "good thing" in against)


def test_the_command_line_shows_weights_and_sides(cli):
    flags = "--mode", "nli", "--estimator", "graded", "--nli-model", SMALL_MODEL
    out = cli("compare", EXAMPLES / "opinions.csv", "trade", "shops", *flags).out
    assert "by weight, from embeddings" in out and "A1 and B1 share" in out and "A is for its topic with" in out
    rows = [line.split(",")[:2] for line in cli("embed", EXAMPLES / "opinions.csv", *flags, "--sides").out.splitlines()]
    assert rows[0] == ["id", "side"] and ["shops", "con"] in rows
    cli("embed", EXAMPLES / "opinions.csv", *flags, "--sides", "--out", "v.npz")
    assert np.load("v.npz")["sides"].tolist() == [side for _, side in rows[1:]]
    cli("report", EXAMPLES / "opinions.csv", *flags, "--out", "r.html")

    assert Path("r.html").read_text("utf-8").count('"inferred side":"con"') == sum(side == "con" for _, side in rows)
    assert cli("embed", "p |- p", "--sides").status == 2
