"""A judge on this machine: an NLI cross-encoder."""

import gc
import json
import logging
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from arglogic.errors import BackendError, InputError
from arglogic.nl.models.cache import Cache, digest
from arglogic.nl.models.defaults import DEFAULT_JUDGE
from arglogic.nl.models.judge import Judgement, Pair
from arglogic.nl.models.loading import check_weights, identity, loading, model_in_use, pinned
from arglogic.parallel import spread
from arglogic.progress import report

logger = logging.getLogger("arglogic")

SETTINGS, SETTINGS_VERSION = "arglogic.json", 1
_CHUNK = 128
_LARGE = 200_000_000  # weights
_BATCH_TOKENS = 768  # larger batches take more memory, and on a CPU no less time
_PADDING = 8  # a pair's length is rounded up to a multiple of this, whichever pairs share its batch


class LocalJudge:
    """A judge that runs an NLI model on this machine. The model loads only when the cache lacks an answer.

    Args:
        model: A name on Hugging Face, or a folder.
        threshold: The least probability of an entailment. The default is 0.5, or what `arglogic tune` left in the
            folder.
        cache: The file that keeps its answers.

    Raises:
        InputError: If the threshold is not between 0 and 1.
        BackendError: From `judge`, if the model cannot be loaded.

    Example:
        >>> judge = LocalJudge("cross-encoder/nli-deberta-v3-xsmall")
        >>> judge.judge([("A dog runs.", "An animal runs.")])[0].entails
        True
    """

    def __init__(
        self, model: str | None = None, *, threshold: float | None = None, cache: str | os.PathLike[str] | None = None
    ) -> None:
        self.model = os.fspath(model or DEFAULT_JUDGE)
        self.threshold = _calibrated(self.model) if threshold is None else threshold
        if not 0 < self.threshold < 1:
            raise InputError(f"the threshold must lie between 0 and 1, not {self.threshold!r}")
        self.calls = 0
        self.cache = cache
        self._cache = Cache(cache)

    def __repr__(self) -> str:
        return f"LocalJudge({self.model!r}, threshold={self.threshold:g})"

    def has_judged(self, pair: Pair) -> bool:
        """Whether the cache has its answer, so that no model would be loaded for it.

        Args:
            pair: A premise and a hypothesis.

        Example:
            >>> LocalJudge(cache="new.db").has_judged(("A dog runs.", "It moves."))
            False
        """
        return self._cache.get(digest("nli", identity(self.model), pair)) is not None

    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        """For each pair, whether its first statement entails its second. A pair that is too long does not.

        Args:
            pairs: Each a premise and a hypothesis, in English.

        Raises:
            BackendError: If the model cannot be loaded.

        Example:
            >>> LocalJudge("cross-encoder/nli-deberta-v3-xsmall").judge([("A dog runs.", "A dog sleeps.")])[0].entails
            False
        """
        name = identity(self.model)
        keys = {pair: digest("nli", name, pair) for pair in pairs}
        replies = {pair: self._cache.get(key) or "" for pair, key in keys.items()}
        if missing := [pair for pair, reply in replies.items() if not reply]:
            # The chunks are the same for any number of jobs, and so are the batches and their rounding.
            missing.sort(key=lambda pair: len(pair[0]) + len(pair[1]))
            chunks = (missing[start : start + _CHUNK] for start in range(0, len(missing), _CHUNK))
            done = 0
            for batch in spread(partial(_probabilities, self.model, str(name)), chunks):
                replies |= {pair: json.dumps(chances) for pair, chances in batch.items()}
                self._cache.put({keys[pair]: replies[pair] for pair in batch})
                self.calls += len(batch)
                report("Judging", done := done + len(batch), len(missing))
        found = {pair: json.loads(reply) for pair, reply in replies.items()}
        if long := [max(pair, key=len) for pair, chances in found.items() if chances is None]:
            logger.warning('%d pairs are too long for the model and count as unrelated: "%.60s…"', len(long), long[0])
        return [self._judgement(found[pair]) for pair in pairs]

    def _judgement(self, chances: list[float] | None) -> Judgement:
        if chances is None:
            return Judgement(False, 0.0, "too long to judge")
        return Judgement(chances[0] >= self.threshold, chances[0], contradiction=chances[1])


def _calibrated(model: str) -> float:
    path = Path(model, SETTINGS)
    try:
        if not path.is_file():
            return 0.5
        settings = json.loads(path.read_bytes())
        if settings["version"] > SETTINGS_VERSION:
            raise BackendError("this model was tuned by a newer arglogic", place=str(path))
        return float(settings["threshold"])
    except (OSError, ValueError, LookupError, TypeError):
        raise BackendError("the model's settings cannot be read", place=str(path)) from None


class Classifier(NamedTuple):
    tokenizer: Any
    network: Any
    labels: list[str]
    """In the order of the network's outputs, which differs between models."""
    max_tokens: int


_loaded: dict[tuple[str, str], Classifier] = {}


def fresh_classifier(model: str, for_training: bool = False) -> Classifier:
    """On a GPU if there is one."""
    with loading(model):
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        precision = torch.bfloat16 if has_bfloat16() and not for_training else torch.float32

        def load(revision: str | None) -> tuple[Any, Any, Any]:
            network, found = AutoModelForSequenceClassification.from_pretrained(
                model,
                revision=revision,
                dtype=precision if for_training else "auto",
                use_safetensors=True,
                output_loading_info=True,
            )
            return network, found["missing_keys"], AutoTokenizer.from_pretrained(model, revision=revision)

        network, missing, tokenizer = pinned(model, load)
    labels = [label.lower() for _, label in sorted(network.config.id2label.items())]
    if "entailment" not in labels:
        raise BackendError(f"'{model}' is not an NLI model: its labels are {', '.join(labels[:5])}")
    check_weights(model, missing)
    if len(tokenizer) < network.config.vocab_size / 2:  # transformers makes up an empty one
        raise BackendError(f"the model '{model}' lacks its tokenizer's files")
    longest = min(tokenizer.model_max_length, getattr(network.config, "max_position_embeddings", 512))
    if not for_training:
        _convert(network, precision)
        _skip_far_positions(network)
    return Classifier(tokenizer, network.to("cuda" if torch.cuda.is_available() else "cpu"), labels, longest)


def _convert(network: Any, precision: Any) -> None:
    """The table of word vectors stays as it is stored. It is a third of a model, and most of it is never read.

    A large model's matrices do too, and are widened one at a time as they are used, which halves its memory.
    """
    import torch

    table = network.get_input_embeddings()
    is_large = network.num_parameters(exclude_embeddings=True) > _LARGE and precision == torch.float32
    linear = [layer for layer in network.modules() if is_large and isinstance(layer, torch.nn.Linear)]
    stored = {layer: layer.weight.data for layer in (table, *linear)}
    for layer, weight in stored.items():
        layer.weight.data = weight[:0]
    network.to(precision)
    for layer, weight in stored.items():
        layer.weight.data = weight
    table.register_forward_hook(lambda _module, _tokens, vectors: vectors.to(precision))
    for layer in linear:
        layer.forward = partial(_widened, layer)


def _widened(layer: Any, inputs: Any) -> Any:
    import torch

    return torch.nn.functional.linear(inputs, layer.weight.to(inputs.dtype), layer.bias)


def _skip_far_positions(network: Any) -> None:
    """DeBERTa scores each token against 512 distances, of which a short pair has few. The result is the same."""

    def narrow(layer: Any, inputs: tuple[Any, ...], named: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        table = named["rel_embeddings"]
        middle = len(table) // 2
        span = layer.pos_ebd_size = min(middle, inputs[0].shape[1])
        return inputs, {**named, "rel_embeddings": table[middle - span : middle + span]}

    for layer in network.modules() if network.config.model_type == "deberta-v2" else ():
        if hasattr(layer, "pos_ebd_size"):
            layer.register_forward_pre_hook(narrow, with_kwargs=True)


def has_bfloat16() -> bool:
    """It is several times faster where the hardware has it, and slower elsewhere."""
    import torch

    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return any(present for name, present in torch.cpu.get_capabilities().items() if name.endswith("bf16"))


def _classifier(model: str, version: str) -> Classifier:
    """`version` keeps a retrained folder from being taken for the one that is loaded."""
    if (found := _loaded.get((model, version))) is None:
        _loaded.clear()  # first, so that two models are never in memory at once
        gc.collect()
        found = _loaded[model, version] = fresh_classifier(model)
    return found


def _probabilities(model: str, version: str, pairs: Sequence[Pair]) -> dict[Pair, list[float] | None]:
    with model_in_use:
        return _classified(_classifier(model, version), pairs)


def _classified(classifier: Classifier, pairs: Sequence[Pair]) -> dict[Pair, list[float] | None]:
    """The probabilities of entailment and of contradiction. A pair is never cut to fit, as that changes its sense."""
    import torch

    encoded = classifier.tokenizer([first for first, _ in pairs], [second for _, second in pairs])
    by_length: dict[int, list[int]] = {}
    for index, tokens in enumerate(encoded["input_ids"]):
        if len(tokens) <= classifier.max_tokens:
            by_length.setdefault(min(len(tokens) + -len(tokens) % _PADDING, classifier.max_tokens), []).append(index)
    found: dict[Pair, list[float] | None] = dict.fromkeys(pairs)
    for length, indices in by_length.items():
        size, device = max(1, _BATCH_TOKENS // length), classifier.network.device
        for batch in (indices[start : start + size] for start in range(0, len(indices), size)):
            chosen = {name: [rows[index] for index in batch] for name, rows in encoded.items()}
            inputs = classifier.tokenizer.pad(chosen, "max_length", length, return_tensors="pt").to(device)
            with torch.inference_mode():
                outputs = classifier.network(**inputs).logits.float().softmax(dim=1).tolist()
            for index, output in zip(batch, outputs, strict=True):
                chances = dict(zip(classifier.labels, output, strict=True))
                found[pairs[index]] = [round(chances.get(label, 0.0), 6) for label in ("entailment", "contradiction")]
    return found
