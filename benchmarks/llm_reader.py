"""Measure the LLM reader beside the rules reader, on seeded samples.

    scripts/with-local-llm .venv/bin/python -m benchmarks.llm_reader

Replies are cached, so a run that is stopped goes on where it was.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arglogic import LLM, ArglogicError, Argument, BackendError, LLMReader, Passage, ask, read
from arglogic.nl.readers.llm.dialogue import WAYS
from arglogic.nl.readers.llm.reader import encode
from arglogic.parallel import in_threads
from benchmarks import english
from benchmarks.common import flags, table
from benchmarks.quantified import records

SIZES = {"syllogisms": 100, "folio": 60, "prose": 80}


class Case(NamedTuple):
    passage: Passage
    right: tuple[str, ...]


class Result(NamedTuple):
    case: Case
    answer: str
    has_caveat: bool = True
    is_usable: bool = False

    @property
    def is_falsely_entailed(self) -> bool:
        return self.answer == "yes" and "yes" not in self.case.right


def cases(data: Path, name: str, half: str) -> list[Case]:
    if name == "prose":  # its "no" means "not entailed"
        found = (case for case in english.cases(data, half) if case.group == "prose")
        return [Case(case.passage, ("yes",) if case.label == "yes" else ("no", "unknown")) for case in found]
    if name == "folio":
        rows = records(data / "folio" / ("train.jsonl" if half == "dev" else "validation.jsonl"))
    else:
        rows = records(data / "quantified/syllogisms.jsonl")[half == "test" :: 2]
    return [Case(Passage(row["context"], claim=row["question"]), (row["expected"],)) for row in rows]


def sample(found: list[Case], size: int) -> list[list[Case]]:
    """Whole texts with all their questions, so that each text is encoded once."""
    by_text = defaultdict(list)
    for case in found:
        by_text[case.passage.text].append(case)
    chosen = []
    for text in random.Random(0).sample(list(by_text), len(by_text)):
        chosen.append(by_text[text][:size])
        if (size := size - len(chosen[-1])) == 0:
            break
    return chosen


def results(texts: list[list[Case]], reading: Callable[[Passage], list[Argument]], threads: int = 4) -> list[Result]:
    def result(case: Case) -> Result:
        try:
            (argument,) = reading(case.passage)
            usable = all(note.kind != "unread" for note in argument.notes)
            return Result(case, ask(argument).answer, bool(argument.caveats), usable)
        except BackendError:
            raise
        except ArglogicError:
            return Result(case, "unread")

    return [found for each in in_threads(lambda text: list(map(result, text)), texts, threads) for found in each]


def scores(found: list[Result]) -> list[object]:
    false = [result for result in found if result.is_falsely_entailed]
    right = [result.answer in result.case.right for result in found]
    of_yes = [ok for ok, result in zip(right, found, strict=True) if "yes" in result.case.right]
    unusable = sum(not result.is_usable for result in found)
    sure = sum(not result.has_caveat for result in false)
    return [len(found), sum(right) / len(found), f"{sum(of_yes)} of {len(of_yes)}", unusable, len(false) - sure, sure]


def beside_the_rules(name: str, texts: list[list[Case]], llm: LLM) -> Iterator[list[object]]:
    yield [name, "rules", *scores(results(texts, read, 1))]
    once = results(texts, partial(read, reader=LLMReader(llm)))
    yield [name, "llm", *scores(once)]
    # A second sample can only add a caveat, so only these need it.
    sure = [[result.case] for result in once if result.is_falsely_entailed and not result.has_caveat]
    again = {result.case: result for result in results(sure, partial(read, reader=LLMReader(llm, samples=2)))}
    yield [name, "llm, 2 samples", *scores([again.get(result.case, result) for result in once])]


def ways(name: str, texts: list[list[Case]], llm: LLM) -> Iterator[list[object]]:
    for way in WAYS[:2]:
        calls, tokens = llm.calls, llm.tokens
        found = results(texts, partial(encode, llm, way=way))
        label = "premises together" if way.together else "one sentence a turn"
        yield [name, f"{label}: {llm.calls - calls} new calls, {llm.tokens - tokens:,} tokens", *scores(found)]


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--half", choices=["dev", "test"], default="test")
    parser.add_argument("--model", default="smollm3")
    parser.add_argument("--set", choices=list(SIZES), action="append")
    parser.add_argument("--size", type=int, help="this many cases of each set")
    parser.add_argument("--ways", action="store_true", help="compare the two ways of asking")
    options = parser.parse_args()
    llm, compare = LLM(options.model, timeout=1800), ways if options.ways else beside_the_rules
    header = "cases", "accuracy", "entailments found", "unusable", 'false "entailed" with a caveat', "without"
    samples = (
        (n, sample(cases(options.data, n, options.half), options.size or SIZES[n])) for n in options.set or SIZES
    )
    table(["set", "reader", *header], (row for name, texts in samples for row in compare(name, texts, llm)))


if __name__ == "__main__":
    main()
