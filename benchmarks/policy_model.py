"""Measure policies through a model, which writes each rulebook before it sees a case, beside the model alone.

python -m benchmarks.policy_model --model MODEL --set sharc --reader llm
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from arglogic import ArglogicError, LLMReader, Policy, read_policy
from arglogic.nl.models import consult
from benchmarks.common import flags, table
from benchmarks.llm_reader import CountingLLM, Verdict
from benchmarks.quantified import records

Case = dict[str, Any]
T = TypeVar("T")

_SETS = "sharc", "guidance", "bags", "replies"
_NO_VERDICT = "unknown", "depends", "unread", "error"
_ALONE = """Decide the case by the policy. With a "reply", answer supported if the policy shows all of it to be right \
for this asker, contradicted if any of it is wrong, or else depends. Otherwise answer the question with yes, no, an \
amount such as 120 USD, or unknown if more must be known."""


class Result(NamedTuple):
    expected: str
    answer: str
    caveats: tuple[str, ...] = ()
    seconds: float = 0.0


def sample(data: Path, name: str, draw: int) -> list[Case]:
    """A draw shares no case with an earlier one and, of ShARC, no text."""
    rng, folder = random.Random(0), data / "policies"
    if name == "replies":
        return list(_replies(folder, draw))
    if name == "sharc":  # two cases for each of 40 texts
        by_text = defaultdict(list)
        for case in records(folder / "sharc.jsonl"):
            by_text[case["policy"]].append(case)
        texts = _drawn([cases for cases in by_text.values() if len(cases) > 1], 40, draw, rng)
        return [case for cases in texts for case in rng.sample(cases, 2)]
    if name == "guidance":
        return _drawn(list(records(folder / "guidance.jsonl")), 50, draw, rng)
    cases = [case for case in records(folder / "bags.jsonl") if not case["order_matters"]]
    return [case | {"policy": (folder / "bags.md").read_text("utf-8")} for case in _drawn(cases, 40, draw, rng)]


def _drawn(items: list[T], count: int, draw: int, rng: random.Random) -> list[T]:
    for _ in range(draw):
        earlier = rng.sample(items, count)
        items = [item for item in items if item not in earlier]
    return rng.sample(items, count)


def _replies(shared: Path, draw: int) -> Iterator[Case]:
    own = Path(__file__).parent / ("replies" if draw else "companies")
    for case in records(own / "cases.jsonl"):
        if "reply" in case and "policy" in case:
            yield case
        elif "reply" in case:
            folder = own if (own / case["policy_file"]).exists() else shared
            yield case | {"policy": (folder / case["policy_file"]).read_text("utf-8")}


@cache
def policy_of(text: str, llm: CountingLLM) -> Policy | ArglogicError:
    try:
        return read_policy(text, reader=LLMReader(llm))
    except ArglogicError as error:
        return error


def by_translation(case: Case, llm: CountingLLM) -> Result:
    policy, reader = policy_of(case["policy"], llm), LLMReader(llm)
    if isinstance(policy, ArglogicError):
        raise policy
    words = case["question"], case.get("facts"), case["scenario"]
    start = perf_counter() - llm.seconds
    ruling = (
        policy.check(case["reply"], *words, reader=reader) if "reply" in case else policy.ask(*words, reader=reader)
    )
    seconds = perf_counter() - llm.seconds - start
    return Result(case["expected"], str(ruling.finding or ruling.value or ruling.answer), ruling.caveats, seconds)


def alone(case: Case, llm: CountingLLM) -> Result:
    request = {name: case[name] for name in ("scenario", "facts", "question", "reply") if name in case}
    instructions = f"{_ALONE}\n\nThe policy:\n{case['policy']}"
    return Result(
        case["expected"], consult(llm, instructions, json.dumps(request), Verdict, lambda reply: reply.answer)
    )


def scores(results: list[Result]) -> list[object]:
    def is_right(result: Result) -> bool:
        return result.answer == result.expected or {result.answer, result.expected} <= {"depends", "unread"}

    sure = [result for result in results if result.answer not in _NO_VERDICT and not result.caveats]
    decidable = sum(result.expected not in _NO_VERDICT for result in results)
    return [
        f"{sum(map(is_right, results))} of {len(results)}",
        f"{sum(map(is_right, sure))} of {len(sure)}",
        f"{sum(map(is_right, sure))} of {decidable}",
        sum(result.answer == "supported" != result.expected for result in results),
        sum(result.answer == "error" for result in results),
        round(1000 * median(result.seconds for result in results)),
    ]


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--model", default="smollm3")
    parser.add_argument("--set", choices=_SETS, action="append")
    parser.add_argument("--reader", choices=["llm", "alone"], default="llm")
    parser.add_argument("--draw", type=int, choices=[0, 1], default=1, help="0 is for development.")
    options = parser.parse_args()
    llm, rows = CountingLLM(options.model), []
    for name in options.set or _SETS:
        results = []
        for case in sample(options.data, name, options.draw):
            try:
                results.append((alone if options.reader == "alone" else by_translation)(case, llm))
            except ArglogicError as error:
                results.append(Result(case["expected"], "error", (str(error),)))
            print(name, case["id"], *results[-1][:3], flush=True)
        rows.append([name, *scores(results)])
        print(name, Counter((result.expected, result.answer) for result in results if name != "bags"))
    header = "right", "right, of verdicts with no caveat", "those, of definite labels", "wrongly supported", "errors"
    table(["set", *header, "median ms"], rows)
    print(f"\nRequests: {dict(llm.requests)}")


if __name__ == "__main__":
    main()
