"""Claim retrieval, the ranking of premises, the clustering of claims, and telling which claims oppose.

The cuts for premises were chosen on the `dev` half of argkp's topics, and the figures are for the `test` half.
"""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from statistics import mean

from arglogic import Index, LocalJudge, Passage, load
from arglogic.nl.models.encoder import DEFAULT_ENCODER, Encoder
from arglogic.nl.text import terms
from arglogic.retrieval import claims, lexical
from arglogic.retrieval.clustering import cluster
from arglogic.retrieval.opposition import opposed
from arglogic.retrieval.space import Space
from benchmarks.common import flags, ndcg, rows, table
from benchmarks.microtexts import originals


def claim_retrieval(data: Path, folder: Path) -> Iterator[tuple[str, float]]:
    """For a query, a claim is as relevant as the best of its arguments that were judged for that query."""
    judged = rows(data / "argsme/arguments.csv")
    gains: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for row in judged:
        gains[int(row["Topic ID"])] |= {" ".join(row["Conclusion"].split()): max(0, int(row["Relevance"]))}
    queries = {int(row["Topic ID"]): row["Query"] for row in rows(data / "argsme/topics.csv")}
    with Index(folder / "argsme.db") as index:
        index.add(Passage(row["Premise"], claim=row["Conclusion"]) for row in judged)
        for ranking in "bm25", "dfr", "fused":
            found = {topic: index.claims(query, 5, ranking=ranking) for topic, query in queries.items()}
            scores = (ndcg([gains[t][claim.text] for claim in found[t]], gains[t].values(), 5) for t in queries)
            yield ranking, mean(scores)


class KeyPoints:
    def __init__(self, data: Path, folder: Path) -> None:
        parts = "train", "dev"
        self.passages = [
            p for part in parts for p in load(data / f"argkp/arguments_{part}.csv", columns={"id": "arg_id"})
        ]
        self.points = defaultdict(set)
        for row in (row for part in parts for row in rows(data / f"argkp/labels_{part}.csv") if row["label"] == "1"):
            self.points[row["arg_id"]].add(row["key_point_id"])
        self.index = Index(folder / "argkp.db")
        self.index.add(self.passages)

    def topics(self, half: str) -> list[str]:
        return sorted({passage.topic for passage in self.passages})[half == "test" :: 2]

    def covered(self, ids: Sequence[str]) -> int:
        return len(set().union(*(self.points[name] for name in ids[:5])))

    def ours(self, topics: Sequence[str]) -> list[int]:
        found = [self.index.search(topic) for topic in topics]
        return [
            self.covered([c.ids[0] for c in clusters if c.stance == s]) for clusters in found for s in ("pro", "con")
        ]

    def sides(self, topics: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        for topic in topics:
            for stance in "1", "-1":
                yield topic, [p.id for p in self.passages if (p.topic, p.labels["stance"]) == (topic, stance)]

    def by_bm25(self, topics: Sequence[str]) -> Iterator[int]:
        for topic, side in self.sides(topics):
            ranked = lexical.bm25(self.index._database, "premises", terms(topic), len(self.passages))
            yield self.covered([name for number, _ in ranked if (name := self.passages[number - 1].id) in side])

    def coverage(self, topics: Sequence[str]) -> Iterator[tuple[object, ...]]:
        draw, bm25 = random.Random(0), list(self.by_bm25(topics))
        yield "BM25", float(mean(bm25)), ""
        yield "at random", mean(self.covered(draw.sample(s, 5)) for _, s in self.sides(topics) for _ in range(200)), ""
        for name, encoder in ("clusters, by words", None), ("clusters, by MiniLM", DEFAULT_ENCODER):
            self.index.use_encoder(encoder)
            ours = self.ours(topics)
            signs = Counter((a > b) - (a < b) for a, b in zip(ours, bm25, strict=True))
            yield name, float(mean(ours)), f"{signs[1]} / {signs[0]} / {signs[-1]}"


def claim_clusters(topics: dict[str, set[object]], encoder: Encoder | None) -> tuple[object, ...]:
    """The labels are topics, which are wider than meanings. So a pair's precision matters, and less its recall."""
    texts = sorted(topics)
    clusters = cluster(Space(texts, encoder).vectors, claims.CUT)
    joined = [bool(topics[texts[a]] & topics[texts[b]]) for members in clusters for a, b in combinations(members, 2)]
    related = sum(bool(topics[a] & topics[b]) for a, b in combinations(texts, 2))
    return "MiniLM" if encoder else "words", len(texts), len(clusters), float(mean(joined)), sum(joined) / related


def clustering(data: Path) -> Iterator[tuple[object, ...]]:
    argsme = defaultdict(set)
    for row in rows(data / "argsme/arguments.csv"):
        number = int(row["Topic ID"])
        if int(row["Relevance"]) >= 3:
            argsme[row["Conclusion"]].add(_SAME_MATTER.get(number, number))
    microtexts = {text.claim: {text.topic} for text in originals(data) if text.topic}
    for name, topics in ("argsme", argsme), ("microtexts", microtexts):
        yield from ((name, *claim_clusters(topics, encoder)) for encoder in (None, Encoder()))


# Queries 21 to 40 ask about the matters of 1 to 20 again, in neutral words.
_SAME_MATTER = dict(enumerate((11, 12, 13, 8, 14, 17, 16, 15, 9, 1, 2, 3, 4, 5, 6, 7, 10, 18, 19, 20), 21))


def opposition(data: Path) -> Iterator[tuple[object, ...]]:
    sided = [text for text in originals(data) if text.stance in ("pro", "con")]
    pairs = [(a, b) for a, b in combinations(sided, 2) if a.topic == b.topic]
    yield "never", len(pairs), mean(a.stance == b.stance for a, b in pairs)
    for name, judge in ("by words", None), ("by the local judge", LocalJudge()):
        yield name, len(pairs), mean(opposed(a.claim, [b.claim], judge) == [a.stance != b.stance] for a, b in pairs)


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--half", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table(["ranking of claims", "nDCG@5"], claim_retrieval(options.data, Path(folder)))
        key_points = KeyPoints(options.data, Path(folder))
        header = "top five", "key points covered", "sides better / equal / worse than BM25"
        table(header, key_points.coverage(key_points.topics(options.half)))
    table(["claims of", "by", "claims", "clusters", "precision of pairs", "recall of pairs"], clustering(options.data))
    table(["sides swapped", "pairs of claims", "accuracy"], opposition(options.data))


if __name__ == "__main__":
    main()
