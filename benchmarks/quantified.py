"""Measure the rules reader on English with quantifiers, on the files as they are.

The reader was developed on FOLIO's training set, and on the records at even positions of the other files.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arglogic import ArglogicError, Passage, Reader, ask, read, verify
from benchmarks.common import flags, table

SETS = "quantified/proofwriter", "quantified/prontoqa", "quantified/syllogisms", "quantified/fracas", "folio/validation"


class Result(NamedTuple):
    expected: str
    answer: str
    has_caveat: bool


def records(path: Path) -> list[dict[str, str]]:
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def answered(record: dict[str, str], reader: Reader | str = "rules") -> Result:
    try:
        (argument,) = read(Passage(record["context"], claim=record["question"]), reader, steps=False)
        return Result(record["expected"], ask(argument).answer, bool(argument.caveats))
    except ArglogicError:
        return Result(record["expected"], "unread", True)


def accuracy(results: list[Result]) -> float:
    return sum(result.answer == result.expected for result in results) / len(results)


def scores(data: Path) -> Iterator[list[object]]:
    for name in SETS:
        results = list(map(answered, records(data / f"{name}.jsonl")))
        sure = [result for result in results if result.answer in ("yes", "no") and not result.has_caveat]
        wrong = sum(result.answer != result.expected for result in sure)
        unseen = results if name.startswith("folio") else results[1::2]
        yield [name, len(results), accuracy(results), accuracy(unseen), f"{wrong} of {len(sure)}"]


def passing_fallacies(data: Path) -> Iterator[str]:
    """Those that pass `--require entailed --strict`. Few are deductions, and a circular one is valid."""
    for record in records(data / "quantified/fallacies.jsonl"):
        try:
            if all(verify(step).entailed and not step.caveats for step in read(record["text"])):
                yield record["text"]
        except ArglogicError:
            continue


def main() -> None:
    data = flags(__doc__).parse_args().data
    table(["set", "records", "accuracy", "on the unseen ones", "wrong, of yes and no with no caveat"], scores(data))
    table(["fallacies that pass, to be judged by eye"], ([" ".join(text.split())] for text in passing_fallacies(data)))


if __name__ == "__main__":
    main()
