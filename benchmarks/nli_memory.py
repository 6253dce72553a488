"""The time and peak memory of `embed --mode nli` on argq/paper.csv with an empty cache, and then with a full one."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import flags, run_arglogic, table


def runs(corpus: Path, folder: Path) -> Iterator[tuple[object, ...]]:
    for estimator in "graded", "closure":
        settings = "--estimator", estimator, "--cache", folder / f"{estimator}.db", "--out", folder / "vectors.npz"
        for cache in "empty", "full":
            run = run_arglogic("embed", corpus, "--mode", "nli", *settings)
            yield estimator, cache, run.status, round(run.seconds), run.gibibytes


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the caches, for other benchmarks")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        header = "estimator", "cache", "exit status", "seconds", "peak GiB"
        table(header, runs(options.data / "argq/paper.csv", options.keep or Path(folder)))


if __name__ == "__main__":
    main()
