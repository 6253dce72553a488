"""Merging paraphrases, with the real small NLI model and with scripted judges."""

import pytest

from arglogic import BackendError, LocalJudge, read, similarity, verify
from tests.conftest import SMALL_MODEL
from tests.scripted import Scripted


def test_a_paraphrase_and_an_antonym_merge_and_are_listed(cli):
    text = "If the lamp is on, Ann buys a car. Ann does not purchase a car. So the lamp is off."
    assert cli("verify", "--text", text).status == 1
    (verdict,) = cli("verify", "--text", text, "--paraphrase", "--nli-model", SMALL_MODEL, "--json").objects
    assert (verdict["status"], verdict["caveats"]) == ("valid", [])
    assert verdict["assumptions"] == [
        '"Ann purchases a car" says the same as "Ann buys a car".',
        '"the lamp is off" says the same as "the lamp is not on".',
    ]


def test_red_is_not_the_negation_of_blue():
    (argument,) = read("The car is not blue. So the car is red.", paraphrase=LocalJudge(SMALL_MODEL))
    assert verify(argument).status == "invalid"


def test_one_direction_is_not_enough():
    text = "Ann has a pet. So Ann has a dog."
    there, back = ("Ann has dog.", "Ann has pet."), ("Ann has pet.", "Ann has dog.")
    statuses = [verify(*read(text, paraphrase=Scripted(*pairs))).status for pairs in ([there], [back], [there, back])]
    assert statuses == ["invalid", "invalid", "valid"]


def test_a_negation_must_hold_both_ways_round():
    text = "Ann is not tall. So Ann is short."
    one, other = ("Ann is short.", "Ann is not tall."), ("Ann is tall.", "Ann is not short.")
    judges = Scripted(one, one[::-1]), Scripted(one, one[::-1], other, other[::-1])
    assert [verify(*read(text, paraphrase=judge)).status for judge in judges] == ["invalid", "valid"]


def test_what_the_conclusion_tells_apart_stays_apart():
    same = "Ann is glad.", "Ann is happy."
    (argument,) = read("Ann sings. So Ann is glad or Ann is not happy.", paraphrase=Scripted(same, same[::-1]))
    assert (verify(argument).status, argument.assumptions) == ("invalid", ())


def test_merges_reach_across_the_corpus():
    texts = [f"If the {noun} is late, we wait. The {noun} is late. So we wait." for noun in ("plane", "airplane")]
    assert similarity(*read(texts, paraphrase=LocalJudge(SMALL_MODEL))).score == 1


def test_the_judge_caches_and_reports_long_pairs(caplog):
    pairs = [("A dog runs.", "An animal runs."), ("An animal runs.", "A dog runs."), ("word " * 600, "word")]
    first, second = LocalJudge(SMALL_MODEL), LocalJudge(SMALL_MODEL)
    assert [judgement.entails for judgement in first.judge(pairs)] == [True, False, False]
    assert second.judge(pairs) == first.judge(pairs)
    assert (first.calls, second.calls) == (3, 0)
    assert "too long for the model" in caplog.text


def test_a_missing_model_is_one_line(tmp_path):
    with pytest.raises(BackendError, match="cannot load the model") as caught:
        LocalJudge(str(tmp_path)).judge([("a", "b")])
    assert "\n" not in str(caught.value)
