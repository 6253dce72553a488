"""Fine-tune a local judge on labelled pairs, and calibrate its threshold."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from arglogic.errors import InputError
from arglogic.nl.models.judge import Pair
from arglogic.nl.models.local_judge import (
    SETTINGS,
    SETTINGS_VERSION,
    Classifier,
    LocalJudge,
    fresh_classifier,
    has_bfloat16,
)
from arglogic.progress import report

_LABELS = {
    **dict.fromkeys(("1", "1.0", "yes", "true", "entailment", "entails"), "entailment"),
    **dict.fromkeys(("0", "0.0", "no", "false", "not_entailment"), "other"),
    "neutral": "neutral",
    "contradiction": "contradiction",
}
_FEWEST = 10  # pairs of each class
_BATCH = 16


class Example(NamedTuple):
    pair: Pair
    label: str

    @property
    def entails(self) -> bool:
        return self.label == "entailment"


@dataclass(frozen=True)
class Tuning:
    """F1 for entailment on pairs that neither the weights nor the thresholds have seen."""

    held_out: int
    before: float
    calibrated_only: float
    after: float
    threshold: float


def as_label(value: object) -> str:
    if label := _LABELS.get(str(value).strip().lower()):
        return label
    raise InputError("the label is not known", f"Found {value!r}; expected 1, 0, entailment, neutral or contradiction.")


def tune(examples: Sequence[Example], judge: LocalJudge, folder: Path, epochs: int) -> Tuning:
    """Train on five sevenths of the pairs, choose the threshold on one, and report on the last."""
    training, calibration, held_out = _split(examples)
    classifier = fresh_classifier(judge.model, for_training=True)
    _train(classifier, training, epochs)
    classifier.network.save_pretrained(folder)
    classifier.tokenizer.save_pretrained(folder)
    scores = []
    for candidate in judge, LocalJudge(str(folder), cache=judge.cache):
        threshold = best_threshold(candidate, calibration)
        scores.append(f1(candidate, held_out, threshold))
    (folder / SETTINGS).write_text(json.dumps({"version": SETTINGS_VERSION, "threshold": threshold}))
    return Tuning(len(held_out), f1(judge, held_out, judge.threshold), scores[0], scores[1], threshold)


def f1(judge: LocalJudge, examples: Sequence[Example], threshold: float) -> float:
    said = [found.probability >= threshold for found in judge.judge([example.pair for example in examples])]
    hits = sum(yes and example.entails for yes, example in zip(said, examples, strict=True))
    return 2 * hits / (sum(said) + sum(example.entails for example in examples) or 1)


def best_threshold(judge: LocalJudge, examples: Sequence[Example]) -> float:
    """The cut with the best F1, half-way between the two probabilities beside it."""
    found = judge.judge([example.pair for example in examples])
    ranked = sorted(
        ((j.probability, example.entails) for j, example in zip(found, examples, strict=True)), reverse=True
    )
    positives, hits, best = sum(entails for _, entails in ranked), 0, (0.0, 0.5)
    for count, ((probability, entails), (below, _)) in enumerate(
        zip(ranked, [*ranked[1:], (0.0, False)], strict=True), 1
    ):
        hits += entails
        if below < probability:
            best = max(best, (2 * hits / (count + positives), (probability + below) / 2))
    return best[1]


def _split(examples: Sequence[Example]) -> tuple[list[Example], ...]:
    """Pairs with one premise stay together, and so do a pair and its reverse."""
    if min(sum(example.entails == side for example in examples) for side in (True, False)) < _FEWEST:
        raise InputError(f"tuning needs at least {_FEWEST} pairs that entail, and as many that do not")
    pairs = {example.pair for example in examples}
    groups: dict[str, list[Example]] = {}
    for example in dict.fromkeys(examples):
        groups.setdefault(min(example.pair) if example.pair[::-1] in pairs else example.pair[0], []).append(example)
    shuffled = random.Random(0).sample(list(groups.values()), len(groups))
    shuffled.sort(key=lambda group: any(example.entails for example in group))  # so that each part gets both classes
    parts: tuple[list[Example], ...] = [], [], []
    for position, group in enumerate(shuffled):
        parts[{2: 1, 5: 2}.get(position % 7, 0)].extend(group)
    if not all(any(example.entails for example in part) for part in parts):
        raise InputError("there are too few different premises to hold some out")
    return parts


def _train(classifier: Classifier, examples: Sequence[Example], epochs: int) -> None:
    import torch

    network, order = classifier.network, random.Random(0)
    torch.manual_seed(0)
    network.get_input_embeddings().requires_grad_(False)  # most of the weights, and few pairs touch each
    optimiser = torch.optim.AdamW([weight for weight in network.parameters() if weight.requires_grad], lr=3e-5)
    lengths = {e: len(tokens) for e, tokens in zip(examples, _encoded(classifier, examples)["input_ids"], strict=True)}
    usable = sorted(
        (e for e in examples if lengths[e] <= classifier.max_tokens), key=lambda e: lengths[e] + order.random() * 8
    )
    batches = [usable[start : start + _BATCH] for start in range(0, len(usable), _BATCH)]
    total = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(10 * (step + 1) / total, 1 - step / total))
    network.train()
    for step, batch in enumerate((b for _ in range(epochs) for b in order.sample(batches, len(batches))), 1):
        inputs = _encoded(classifier, batch, padding=True, return_tensors="pt").to(network.device)
        with torch.autocast(network.device.type, torch.bfloat16, enabled=has_bfloat16()):
            logits = network(**inputs).logits
        # A label allows some of the model's classes: "0" allows all but entailment.
        allowed = torch.tensor([_allowed(example.label, classifier.labels) for example in batch], device=network.device)
        loss = -logits.float().log_softmax(dim=1).masked_fill(~allowed, -1e9).logsumexp(dim=1).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        report("Training", step, total)


def _encoded(classifier: Classifier, examples: Sequence[Example], **options: object) -> Any:
    return classifier.tokenizer([e.pair[0] for e in examples], [e.pair[1] for e in examples], **options)


def _allowed(label: str, classes: Sequence[str]) -> list[bool]:
    return [name == label if label in classes else name != "entailment" for name in classes]
