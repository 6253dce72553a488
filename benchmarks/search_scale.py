"""An index of 100,000 premises: its building, and its queries beside a scan that gives the same answers."""

import csv
import heapq
import random
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from arglogic import Argument, Formula, Index, ask, similarity
from arglogic.logic.syntax import as_argument
from arglogic.nl.text import terms
from arglogic.retrieval.lexical import Term, dfr
from benchmarks.common import best_times, flags, rows, run_arglogic, table
from benchmarks.scale import sequents

SIZE = 100_000


def write_english(wordnet: Path, path: Path) -> None:
    """WordNet's definitions stand in for debate text. Each is a premise, and two in a row share a claim."""
    lines = (line for part in ("noun", "verb", "adj") for line in (wordnet / f"data.{part}").read_text().splitlines())
    texts = [line.partition("| ")[2].strip() for line in lines if line[0] != " "]
    with path.open("w", newline="") as stream:
        table_rows = ((texts[-1 - n // 2].partition(";")[0], (-1) ** n, texts[n]) for n in range(SIZE))
        csv.writer(stream).writerows([("topic", "stance", "text"), *table_rows])


def scan_claims(index: Index, query: str) -> list[float]:
    """It reads the claims with their terms ready."""
    wanted, size, total, having = set(terms(query)), 0, 0, []
    for length, said in index._database.execute("SELECT length, terms FROM claims"):
        size, total = size + 1, total + length
        if counts := Counter(term for term in said.split() if term in wanted):
            having.append((length, counts))
    spread = {t: Term(size, total / size, 0, sum(counts[t] for _, counts in having)) for t in wanted}
    return heapq.nlargest(10, (sum(dfr(spread[t], n, length) for t, n in counts.items()) for length, counts in having))


def beside(name: str, queries: Sequence[object], indexed: Callable, scan: Callable) -> tuple[object, ...]:
    answers = {}
    jobs = {
        "index": lambda: answers.update(index=list(map(indexed, queries))),
        "scan": lambda: answers.update(scan=list(map(scan, queries))),
    }
    times = best_times(jobs, rounds=1)
    same = sum(a == b for a, b in zip(answers["index"], answers["scan"], strict=True))
    return (
        name,
        f"{same} of {len(queries)}",
        round(1000 * times["index"] / len(queries), 1),
        round(times["scan"] / times["index"]),
    )


def lexical(index: Index, queries: list[str]) -> Iterator[tuple[object, ...]]:
    def indexed(query: str) -> list[float]:
        return [round(claim.score, 9) for claim in index.claims(query)]

    yield beside("claims by DFR", queries, indexed, lambda query: [round(s, 9) for s in scan_claims(index, query)])
    seconds = best_times({"all": lambda: list(map(index.search, queries))}, rounds=1)["all"]
    yield "ranked premises", "no scan", round(1000 * seconds / len(queries), 1), ""


def logical(index: Index, written: list[str]) -> Iterator[tuple[object, ...]]:
    """The scan has the arguments in memory, parsed."""
    arguments = list(map(as_argument, written))
    queries = random.Random(0).sample(arguments, 30)
    yield beside(
        "ten nearest by logic",
        queries[:5],
        lambda query: [found.similarity.score for found in index.similar(query)],
        lambda query: heapq.nlargest(10, filter(None, (similarity(query, other).score for other in arguments))),
    )

    def scan(claim: Formula) -> list[Argument]:
        return [argument for argument in arguments if ask([argument.conclusion], claim).answer == "yes"]

    # The solver confirms every hit, so a claim that much of the corpus entails costs as much as a scan.
    hits = {query.conclusion: len(index.entailing(query.conclusion)) for query in queries}
    for name, chosen in ("under 1%", lambda n: n < len(written) / 100), ("over 1%", lambda n: n >= len(written) / 100):
        if claims := [claim for claim, count in hits.items() if chosen(count)]:
            yield beside(f"all that entail a claim, where {name} do", claims, index.entailing, scan)


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        english, formal = Path(scratch, "english.csv"), Path(scratch, "formal.arg")
        write_english(options.wordnet, english)
        formal.write_text("\n".join(written := list(sequents(36_000, skewed=True))))

        def built(path: Path) -> tuple[object, ...]:
            run = run_arglogic("index", path, "--db", db := path.with_suffix(".db"))
            if run.status:
                raise SystemExit(run.status)
            with Index(db) as index:
                counts = index.counts()
            return (
                path.stem,
                counts["premises"],
                counts["claims"],
                round(run.seconds),
                run.gibibytes,
                db.stat().st_size >> 20,
            )

        table(["corpus", "premises", "claims", "seconds", "peak GiB", "MiB on disk"], map(built, (english, formal)))
        queries = [row["Query"] for row in rows(options.data / "argsme/topics.csv")]
        with Index(english.with_suffix(".db")) as words, Index(formal.with_suffix(".db")) as logic:
            header = "query", "same answers", "ms a query", "× as fast as a scan"
            table(header, (row for part in (lexical(words, queries), logical(logic, written)) for row in part))


if __name__ == "__main__":
    main()
