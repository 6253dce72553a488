"""Measure the LLM reader, the rules reader, or the model with no solver, on seeded samples.

    python -m benchmarks.llm_reader --model MODEL --reader llm

`OPENAI_BASE_URL` names the server. Replies are cached, so a run that is stopped goes on where it was.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

from arglogic import LLM, InputError, LLMReader, read
from arglogic.nl.models import Schema, consult
from benchmarks.common import flags, table
from benchmarks.translation_cases import SIZES, Case, answer_from, passes_wrongly, sample

_ALONE = {
    "folio": 'Does the question\'s statement follow from the text? Answer "yes", "no" if it is refuted, or "unknown".',
    "word-problems": 'Is the answer that the reasoning gives to the problem right? Answer "right" or "wrong".',
    "deductions": 'Which step of the reasoning is the first that is wrong? Answer with its number, or "none".',
}


class Result(NamedTuple):
    case: Case
    answer: str
    caveats: tuple[str, ...] = ()
    seconds: float = 0.0
    """Our own, without the wait for the model."""


class Verdict(Schema):
    answer: str


class CountingLLM(LLM):
    """Counts its requests by their kind, and the time that they take."""

    def __init__(self, model: str) -> None:
        super().__init__(model, concurrency=16, timeout=3600)
        self.requests: Counter[str] = Counter()
        self.seconds = 0.0
        send = self._endpoint.complete

        def complete(messages: list[dict[str, str]], schema: dict[str, Any]) -> str:
            self.requests["repair" if len(messages) > 2 else schema["title"]] += 1
            start = time.perf_counter()
            try:
                return send(messages, schema)
            finally:
                self.seconds += time.perf_counter() - start

        self._endpoint.complete = complete


def result(case: Case, reader: str, llm: CountingLLM) -> Result:
    passage = case.passage
    try:
        if reader == "alone":
            fields = {"text": passage.text, "question": passage.claim}
            request = json.dumps(fields if passage.claim else {"problem": passage.context, "reasoning": passage.text})
            task = _ALONE.get(case.set, _ALONE["folio"])
            return Result(case, consult(llm, task, request, Verdict, lambda reply: reply.answer))
        start = time.perf_counter() - llm.seconds
        steps = read(passage, LLMReader(llm) if reader == "llm" else "rules")
        seconds = time.perf_counter() - llm.seconds - start
    except InputError as error:
        return Result(case, "unread", (str(error),))
    return Result(case, answer_from(case, steps), tuple(text for step in steps for text in step.caveats), seconds)


def scores(results: Sequence[Result]) -> list[object]:
    right = [result for result in results if result.answer in result.case.right]
    sure = [result for result in results if not result.caveats]
    false = [result for result in results if passes_wrongly(result.case, result.answer)]
    return [
        f"{len(right)} of {len(results)}",
        sum(result.answer == "unread" for result in results),
        sum(bool(result.caveats) for result in right),
        f"{sum(result in right for result in sure)} of {len(sure)}",
        f"{len(false)} ({sum(not result.caveats for result in false)})",
        f"{1000 * median([result.seconds for result in results if result.seconds] or [0]):.0f}",
    ]


def sampling_flags(description: str | None) -> argparse.ArgumentParser:
    parser = flags(description)
    parser.add_argument("--half", choices=["dev", "test"], default="test")
    parser.add_argument("--model", default="smollm3")
    parser.add_argument("--set", choices=list(SIZES), action="append")
    parser.add_argument("--draw", type=int, choices=[1, 2], default=2, help="which of two disjoint samples")
    parser.add_argument("--share", type=float, default=1, help="take only this share of each sample")
    return parser


def chosen_cases(options: argparse.Namespace) -> list[Case]:
    sizes = {name: round(SIZES[name] * options.share) for name in options.set or SIZES}
    return [
        case for name, size in sizes.items() for case in sample(options.data, name, options.half, size, options.draw)
    ]


def main() -> None:
    parser = sampling_flags(__doc__)
    parser.add_argument("--reader", choices=["llm", "rules", "alone"], default="llm")
    parser.add_argument("--each", action="store_true", help="print each answer with its caveats")
    options = parser.parse_args()
    llm, results = CountingLLM(options.model), []
    for case in chosen_cases(options):
        results.append(last := result(case, options.reader, llm))
        if options.each:
            print(case.set, case.right, last.answer, repr(str(case.passage)[-90:]), flush=True)
            print("".join(f"    {caveat}\n" for caveat in dict.fromkeys(last.caveats)), end="")
    by_set = {name: [result for result in results if result.case.set == name] for name in options.set or SIZES}
    header = "right", "unread", "right, with a caveat", "right, of those with none", "false passes (with no caveat)"
    table(["set", *header, "median ms"], ([name, *scores(own)] for name, own in (by_set | {"all": results}).items()))
    print(f"\nRequests: {dict(llm.requests)}")


if __name__ == "__main__":
    main()
