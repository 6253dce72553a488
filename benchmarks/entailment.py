"""Turn the logical-entailment data set (Evans et al. 2018) into .arg files."""

from collections.abc import Iterator
from pathlib import Path

from arglogic import Argument, parse
from arglogic.logic.language import AND, split
from benchmarks.common import flags

PARTS = ("test_exam", "test_easy", "test_hard", "validate")


def labelled(data: Path, part: str) -> Iterator[tuple[Argument, bool]]:
    """Each line as an argument from A's top-level conjuncts to B, and whether A entails B."""
    for line in (data / "entailment" / f"{part}.txt").read_text().splitlines():
        a, b, label, *_ = line.split(",")
        yield Argument(split(parse(a), AND), b), label == "1"


def write(data: Path, part: str, folder: Path) -> Path:
    path = folder / f"{part}.arg"
    path.write_text("".join(f"{argument}\n" for argument, _ in labelled(data, part)))
    return path


if __name__ == "__main__":
    parser = flags(__doc__)
    parser.add_argument("--out", type=Path, default=Path("out"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for name in PARTS:
        print(write(options.data, name, options.out))
