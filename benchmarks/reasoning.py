"""Measure the rules reader on wordy syllogisms, ordering puzzles and worked calculations, on the files as they are.

The reader was developed on the records at even positions.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from arglogic import ArglogicError, read, verify
from benchmarks.common import flags, table
from benchmarks.quantified import Result, accuracy, answered, records


def judged(record: dict[str, Any]) -> Result:
    try:
        steps = read(record["text"])
        follows = all(verify(step).status != "invalid" for step in steps)
        return Result(record["expected"], "entailed" if follows else "invalid", any(step.caveats for step in steps))
    except ArglogicError:
        return Result(record["expected"], "unread", True)


def first_mistake(record: dict[str, Any]) -> Result:
    """The number of the step with the first false equation."""
    text, expected = record["text"], str(record["first_mistake"])
    try:
        starts = [note.span[0] for step in read(text) for note in step.notes if note.kind == "miscalculation"]
    except ArglogicError:
        return Result(expected, "unread", True)
    return Result(expected, re.findall(r"Step ([0-9]+):", text[: min(starts)])[-1] if starts else "None", False)


JOBS: dict[str, Callable[[dict[str, Any]], Result]] = {
    "syllogisms-in-prose": judged,
    "orderings": answered,
    "calculations": first_mistake,
}


def scores(data: Path) -> Iterator[list[object]]:
    for name, job in JOBS.items():
        results = list(map(job, records(data / f"reasoning/{name}.jsonl")))
        sure = [result for result in results if result.answer in ("entailed", "yes", "no") and not result.has_caveat]
        wrong = sum(result.answer != result.expected for result in sure)
        yield [name, len(results), accuracy(results), accuracy(results[1::2]), f"{wrong} of {len(sure)}"]


def main() -> None:
    data = flags(__doc__).parse_args().data
    table(["set", "records", "accuracy", "on the unseen ones", "wrong, of those that pass --strict"], scores(data))


if __name__ == "__main__":
    main()
