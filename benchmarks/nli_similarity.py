"""NLI mode beside mpnet's cosine: on human labels of likeness, on sides, and in what its short cuts cost."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from arglogic import LocalJudge, NLIMeasure, Passage, gram, load
from arglogic.nl.debate.decomposition import LocalDecomposer
from arglogic.nl.debate.estimators import ESTIMATORS
from arglogic.nl.models import SIDE_MODEL
from arglogic.nl.models.encoder import Encoder
from arglogic.nl.models.judge import DryRun, mutual
from benchmarks.common import flags, rows, table
from benchmarks.judges import key_point_pairs
from benchmarks.stance import MPNET


def matrices(passages: Sequence[Passage]) -> Iterator[np.ndarray]:
    yield from (gram(passages, measure=NLIMeasure(estimator)) for estimator in ESTIMATORS)
    vectors = Encoder(MPNET).encode([passage.text for passage in passages])
    yield vectors @ vectors.T


def average_precision(labelled: list[tuple[Passage, Passage, bool]]) -> list[float]:
    index = {p: i for i, p in enumerate(dict.fromkeys(p for a, b, _ in labelled for p in (a, b)))}
    alike = [label for *_, label in labelled]
    scores = ([matrix[index[a], index[b]] for a, b, _ in labelled] for matrix in matrices(list(index)))
    return [*(average_precision_score(alike, score) for score in scores), float(np.mean(alike))]


def opposite_neighbours(debate: list[Passage]) -> Iterator[float]:
    """Where several neighbours tie for the nearest, each counts for its share."""
    side = np.array([passage.labels["stance"] for passage in debate])
    for matrix in matrices([Passage(passage.text, passage.topic) for passage in debate]):
        np.fill_diagonal(matrix, -1)
        nearest = matrix == matrix.max(axis=1, keepdims=True)
        yield float(((nearest & (side[:, None] != side)).sum(axis=1) / nearest.sum(axis=1)).mean())


class Counting(DryRun):
    """Counts every call, cached or not."""

    def judge(self, pairs):
        self.pending.update(pairs)
        return self._judge.judge(pairs)


def calls(passages: list[Passage], estimator: str) -> float:
    judge, sides = Counting(LocalJudge()), Counting(LocalJudge(SIDE_MODEL))
    NLIMeasure(estimator, judge, LocalDecomposer(sides)).fit(passages)
    return (len(judge.pending) + len(sides.pending)) / len(passages)


def missed(passages: list[Passage]) -> tuple[object, ...]:
    """Among a sample's premises, the entailments of all pairs, and how many the whole corpus's run found."""
    corpus = NLIMeasure("closure").fit(passages)
    sample = random.Random(0).sample(
        [d for p, d in zip(passages, corpus.decompositions, strict=True) if "doping" in p.topic], 45
    )
    pairs = list(combinations(dict.fromkeys(clause for d in sample for clause in d.premises), 2))
    ways = [*pairs, *(pair[::-1] for pair in pairs)]
    entailed = [way for way, found in zip(ways, LocalJudge().judge(ways), strict=True) if found.entails]
    both = list(mutual(LocalJudge(), pairs))
    lost = (f"{sum(pair not in corpus.judgements for pair in found)} of {len(found)}" for found in (both, entailed))
    return len(pairs), *lost


def on_the_paper(data: Path) -> None:
    paper = load(data / "argq/paper.csv")
    passages = [Passage(passage.text, passage.topic) for passage in paper]
    table(["calls an argument", *ESTIMATORS], ([n, *(calls(passages[:n], e) for e in ESTIMATORS)] for n in (300, 1137)))
    table(["pairs of premises", "matches missed", "one-way entailments missed"], [missed(passages)])
    doping = [passage for passage in paper if "doping" in passage.topic]
    table(["nearest on the opposite side", *ESTIMATORS, "mpnet"], [("doping", *opposite_neighbours(doping))])


def on_labelled_pairs(data: Path, topics: int | None) -> Iterator[list[object]]:
    # aspect's topics only name a subject, and argkp's pairs are all on one side: neither gives a side to find.
    aspect = [
        (r["topic"], r["sentence_1"], r["sentence_2"], r["label"] in ("HS", "SS"))
        for r in rows(data / "aspect/pairs.tsv", "\t")
    ]
    argkp = [(a["topic"], a["argument"], point, match) for a, point, match in key_point_pairs(data, "dev")]
    for name, pairs in ("argkp, dev", argkp), ("aspect", aspect):
        kept = sorted({topic for topic, *_ in pairs})[:topics]
        labelled = [(Passage(a), Passage(b), label) for topic, a, b, label in pairs if topic in kept]
        yield [name, len(kept), len(labelled), *average_precision(labelled)]


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("parts", nargs="*", default=["paper", "pairs"])
    parser.add_argument("--topics", type=int, help="of the labelled pairs, only the first topics by the alphabet")
    options = parser.parse_args()
    if "paper" in options.parts:
        on_the_paper(options.data)
    if "pairs" in options.parts:
        header = "average precision", "topics", "pairs", *ESTIMATORS, "mpnet", "chance"
        table(header, on_labelled_pairs(options.data, options.topics))


if __name__ == "__main__":
    main()
