"""Exact mode and `points` on real comments, through a model that writes one vocabulary for each topic.

    python -m benchmarks.opinions --model MODEL argkp aspect argq polis
    python -m benchmarks.opinions --no-model argkp aspect argq polis

The second gives `graded`, `points` with no LLM, and mpnet, on the same comments. The prompts are developed with --dev,
on other topics. Where a set has more topics than are used, they are a seeded sample.
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.metrics import adjusted_rand_score, average_precision_score

from arglogic import (
    InputError,
    KeyPoint,
    LLMReader,
    LogicalEmbedding,
    NLIMeasure,
    Passage,
    gram,
    key_points,
    load,
    read,
)
from arglogic.nl.debate import above, comments_in
from benchmarks import points, stance
from benchmarks.common import flags, rows, table
from benchmarks.llm_reader import CountingLLM
from benchmarks.votes import Votes

Reader = LLMReader | None
Row = list[object]

_MOST_COMMENTS = 300  # of a consultation


def similarities(passages: Sequence[Passage], reader: Reader) -> np.ndarray:
    return gram(read(passages, reader)) if reader else gram(passages, measure=NLIMeasure())


def likeness(passages: Sequence[Passage], labelled: points.Labelled, reader: Reader) -> list[float]:
    """Ours, and mpnet's."""
    ours, vectors = similarities(passages, reader), points.mpnet(passages)
    first, second, alike = zip(*labelled, strict=True)
    return [average_precision_score(alike, matrix[first, second]) for matrix in (ours, vectors @ vectors.T)]


def main_points(found: list[KeyPoint]) -> dict[str, str]:
    """By id, the broadest point above a comment's first. One with no point has its theme, or stands alone."""
    by_text = {(point.topic, point.text): point for point in found}
    broadest = {point.text: [*above(point, by_text), point][0].text for point in found if point.text}
    return {name: broadest.get(group) or group for name, group in points.groups_of(found).items()}


def argkp(data: Path, dev: bool, reader: Reader) -> Iterator[Row]:
    debates = points.debates(data, dev)
    for debate in random.Random(0).sample(debates, 2):
        try:
            found = key_points(debate.passages, reader=reader or "rules")
            precisions = likeness(debate.passages, debate.pairs(), reader)
        except InputError as error:
            yield [debate.topic, error.cause]
            continue
        scored = [passage.id for passage in debate.passages if len(debate.made[passage.id]) == 1]
        truth, groups = [min(debate.made[name]) for name in scored], (main_points(found), points.groups_of(found))
        agreements = [adjusted_rand_score(truth, [group[name] for name in scored]) for group in groups]
        yield [debate.topic, len(debate.passages), *precisions, *agreements, points.sides(debate, found)[0]]


def aspect(data: Path, dev: bool, reader: Reader) -> Iterator[Row]:
    for passages, labelled in random.Random(0).sample(list(points.aspects(data, dev)), 3):
        try:
            yield [passages[0].topic, len(passages), *likeness(passages, labelled, reader)]
        except InputError as error:
            yield [passages[0].topic, error.cause]


def argq(data: Path, dev: bool, reader: Reader) -> Iterator[Row]:
    path = data / ("argq/dev.csv" if dev else "argq/paper.csv")
    topic = random.Random(0).choice(sorted({row["topic"] for row in rows(path)}))
    debate = stance.Debate(path, topic)
    try:
        ours = LogicalEmbedding().fit_transform(read(debate.passages, reader)) if reader else debate.logical("graded")
    except InputError as error:
        yield [topic, error.cause]
        return
    scores = (debate.scores(vectors, "logistic (L1)") for vectors in (ours, points.mpnet(debate.texts)))
    yield [topic, len(debate.passages), *map(stance.spread, scores)]


def polis(data: Path, dev: bool, reader: Reader) -> Iterator[Row]:
    for row in rows(data / "polis/topics.tsv", "\t"):
        if (row["folder"] in points.POLIS_DEV) != dev:
            continue
        folder = data / "polis" / row["folder"]
        accepted = [comment for comment in load(folder / "comments.csv") if comment.labels["moderated"] != "-1"]
        if len(accepted) > _MOST_COMMENTS:
            accepted = random.Random(0).sample(accepted, _MOST_COMMENTS)
        try:
            found = key_points(accepted, row["topic"], reader=reader or "rules")
        except InputError as error:
            yield [row["folder"], error.cause]
            continue
        ids, groups = np.array([comment.id for comment in accepted]), [point.ids for point in found if point.text]
        votes, covered = Votes(folder, list(ids)), sum(bool(comment.points) for comment in comments_in(found))
        theirs = ([ids[labels == n] for n in set(labels)] for labels in points.k_means(accepted, len(groups)))
        lifts = votes.lift(groups), fmean(map(votes.lift, theirs))
        yield [row["folder"], len(accepted), len(groups), covered / len(accepted), *lifts]


_PARTS = {
    "argkp": (argkp, ["likeness", "mpnet's", "adjusted Rand", "of the narrowest points", "sides right"]),
    "aspect": (aspect, ["likeness", "mpnet's"]),
    "argq": (argq, ["F1", "mpnet's"]),
    "polis": (polis, ["points", "under a point", "lift", "k-means"]),
}


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--model", default="smollm3")
    parser.add_argument("--no-model", action="store_true")
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("parts", nargs="*", default=list(_PARTS))
    options = parser.parse_args()
    llm = CountingLLM(options.model)
    for name in options.parts:
        measure, header = _PARTS[name]
        table(
            [name, "comments", *header],
            measure(options.data, options.dev, None if options.no_model else LLMReader(llm)),
        )
    print(f"\nRequests: {dict(llm.requests)}")


if __name__ == "__main__":
    main()
