"""Loading local models."""

import shutil
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file

from arglogic import BackendError, LocalJudge
from arglogic.nl.models import DEFAULT_ENCODER, Encoder
from arglogic.nl.models.defaults import REVISIONS
from arglogic.nl.models.loading import pinned
from tests.conftest import SMALL_MODEL

PAIR = "A dog runs.", "An animal runs."


def without_weights(model, part):
    source = snapshot_download(model, allow_patterns=["*.json", "*.model", "*.txt", "model.safetensors"])
    weights = Path(shutil.copytree(source, "model"), "model.safetensors")
    kept = {name: tensor.clone() for name, tensor in load_file(weights).items() if part not in name}
    weights.unlink()
    save_file(kept, weights, {"format": "pt"})
    return "model"


def test_a_judge_with_missing_weights_is_refused_and_not_cached():
    judge = LocalJudge(without_weights(SMALL_MODEL, "classifier"))
    with pytest.raises(BackendError, match="lacks 2 of its weights"):
        judge.judge([PAIR])
    assert not judge.has_judged(PAIR)


def test_an_encoder_with_missing_weights_is_refused():
    with pytest.raises(BackendError, match="of its weights"):
        Encoder(without_weights(DEFAULT_ENCODER, "layer.5")).encode(PAIR)


def test_a_cut_text_is_reported_also_from_the_cache(caplog):
    for _ in range(2):
        Encoder().encode(["Cars are loud. " * 100, "Cars are loud. " * 10])
    assert caplog.text.count("reads only the start of 1 long texts") == 2


def test_a_default_model_is_pinned_and_a_mirror_without_it_is_reported(caplog):
    def latest_only(revision):
        if revision:
            raise OSError
        return "latest"

    assert (pinned(DEFAULT_ENCODER, str), pinned("other", str)) == (REVISIONS[DEFAULT_ENCODER], "None")
    assert pinned(DEFAULT_ENCODER, latest_only) == "latest" and "is not available" in caplog.text
