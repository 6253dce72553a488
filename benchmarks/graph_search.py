"""Retrieval and clustering of argument graphs, on the microtexts.

Settings are chosen with --dev. Its queries are graphs, and their claims alone, on topics of no judged query.
"""

import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.metrics import adjusted_rand_score, v_measure_score

from arglogic import Index, LocalJudge, Passage, load, load_taxonomy
from arglogic.logic.solving import WORK_LIMIT
from arglogic.nl.models.encoder import DEFAULT_ENCODER
from arglogic.retrieval.graphs import Likeness
from benchmarks.common import best_times, flags, ndcg, table
from benchmarks.microtexts import original_of, originals
from benchmarks.stance import MPNET

Judged = list[tuple[Passage, dict[str, int]]]


def judged(data: Path) -> Judged:
    """Each query with the ranks of its relevant graphs, from 1 for the best to 3."""
    found = []
    for query in load(data / "microtexts/queries/ova"):
        ranks = json.loads((data / f"microtexts/judgements/{query.id}.json").read_text())["rankings"]
        found.append((query, {name.removesuffix(".json"): rank for name, rank in ranks.items()}))
    return found


def for_development(data: Path, cases: list[Passage]) -> Judged:
    """A graph on the query's topic ranks 1 if it takes the same side, and else 3. The query's own is marked 0."""
    texts, taken = originals(data), {name for _, ranks in judged(data) for name in ranks}
    source = {case.id: original_of(case, texts) for case in cases if case.id not in taken}
    sizes = Counter(text.topic for text in source.values())
    return [
        (
            query,
            {name: 1 if o.stance == text.stance else 3 for name, o in source.items() if o.topic == text.topic}
            | {own: 0},
        )
        for own, text in source.items()
        if text.stance in ("pro", "con") and sizes[text.topic] >= 4
        for query in (Passage(text.claim), next(case for case in cases if case.id == own))
    ]


def quality(index: Index, queries: Judged, **settings: object) -> Iterator[float]:
    """AP and nDCG of the top ten as the ReCAP authors' code has them, and nDCG against the best possible ten."""
    scores = []
    for query, ranks in queries:
        extra = 0 in ranks.values()
        found = index.graphs(query, 10 + extra, **settings)
        gain = {name: 2 ** (4 - rank) - 1 for name, rank in ranks.items() if rank}
        gains = [gain.get(match.id, 0) for match in found if ranks.get(match.id) != 0][:10]
        hits = np.flatnonzero(gains) + 1
        precision = float((np.arange(1, len(hits) + 1) / hits).sum() / len(gain))
        scores.append((precision, ndcg(gains, gains, 10), ndcg(gains, gain.values(), 10)))
    return map(mean, zip(*scores, strict=True))


def speed(index: Index, queries: list[Passage], likeness: Likeness) -> tuple[object, ...]:
    cases = index._case_base()

    def every_case() -> list[list[float]]:
        return [sorted(np.round(cases.scores(query.graph, likeness), 8), reverse=True)[:10] for query in queries]

    def bounded() -> list[list[float]]:
        return [[round(match.score, 8) for match in cases.search(query.graph, likeness, 10)] for query in queries]

    same = sum(np.allclose(a, b) for a, b in zip(every_case(), bounded(), strict=True))
    times = best_times({"every": every_case, "bounded": bounded})
    return (
        f"{same} of {len(queries)}",
        round(1000 * times["bounded"] / len(queries), 1),
        round(times["every"] / times["bounded"], 1),
    )


def clustering(data: Path, cases: list[Passage], folder: Path) -> Iterator[tuple[object, ...]]:
    texts, taxonomy = originals(data), load_taxonomy(data / "microtexts/schemes.yml")
    topics = {case.id: topic for case in cases if (topic := original_of(case, texts).topic)}
    with Index(folder / "topical.db") as index:
        index.add(case for case in cases if case.id in topics)
        for encoder in None, DEFAULT_ENCODER:
            index.use_encoder(encoder)
            for count in len(set(topics.values())), None:
                clusters = index.graph_clusters(count, taxonomy=taxonomy)
                labels = [*zip(*((topics[name], n) for n, ids in enumerate(clusters) for name in ids), strict=True)]
                scores = v_measure_score(*labels), adjusted_rand_score(*labels)
                yield encoder or "words", len(topics), "given" if count else "dynamic", len(clusters), *scores


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("parts", nargs="*", default=["quality", "speed", "clusters"])
    options = parser.parse_args()
    cases, taxonomy = load(options.data / "microtexts/ova"), load_taxonomy(options.data / "microtexts/schemes.yml")
    queries = for_development(options.data, cases) if options.dev else judged(options.data)
    with tempfile.TemporaryDirectory() as folder, Index(Path(folder, "cases.db")) as index:
        index.add(cases)

        def settings() -> Iterator[tuple[object, ...]]:
            for encoder in None, DEFAULT_ENCODER, MPNET:
                index.use_encoder(encoder)
                for judge in (None, LocalJudge()) if encoder == DEFAULT_ENCODER else (None,):
                    scores = quality(index, queries, taxonomy=taxonomy, judge=judge)
                    yield encoder or "words", "yes" if judge else "no", *scores

        if "quality" in options.parts:
            table(["nodes by", "entailment", "AP", "their nDCG@10", "standard nDCG@10"], settings())
        if "speed" in options.parts:
            index.use_encoder(DEFAULT_ENCODER)
            sets = {"the judged": [query for query, _ in queries], "24 whole graphs": cases[:24]}
            timed = (
                (name, *speed(index, chosen, Likeness(taxonomy, None, WORK_LIMIT))) for name, chosen in sets.items()
            )
            table(["queries", "same top ten", "ms a query", "× as fast as mapping every case"], timed)
        if "clusters" in options.parts:
            header = "nodes by", "graphs", "count", "clusters", "V-measure", "adjusted Rand"
            table(header, clustering(options.data, cases, Path(folder)))


if __name__ == "__main__":
    main()
