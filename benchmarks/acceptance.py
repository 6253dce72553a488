"""The time of `accept` on large seeded graphs of attacks, from the file to the printed answer."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import run_arglogic, table


def attacks(shape: str, size: int) -> Iterator[tuple[int, int]]:
    if shape == "one chain":
        return ((node, node + 1) for node in range(1, size))
    draw = random.Random(0).randint
    return ((draw(1, size), draw(1, size)) for _ in range(2 * size))


def runs(path: Path) -> Iterator[tuple[object, ...]]:
    for shape in "one chain", "two random attacks a node":
        found = []
        for size in 10_000, 100_000:
            path.write_text(f"p af {size}\n" + "".join(f"{a} {b}\n" for a, b in attacks(shape, size)))
            found.append(run_arglogic("accept", path, "--json"))
        small, large = found
        yield shape, large.status, round(large.seconds, 1), large.gibibytes, large.seconds / small.seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        header = "100,000 nodes", "exit status", "seconds", "peak GiB", "× the time of 10,000"
        table(header, runs(Path(folder, "graph.af")))


if __name__ == "__main__":
    main()
