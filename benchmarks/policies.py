"""Measure the policy reader on government rule texts, as they are published, and on model-written cases.

The reader was not developed on any of them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from arglogic import ArglogicError, Judge, LocalJudge, Policy, Ruling, read_policy
from arglogic.formats.policies.policy_files import policy_from_text
from benchmarks.common import flags, table
from benchmarks.quantified import records

Case = dict[str, Any]


@cache
def policy_of(text: str) -> Policy:
    return policy_from_text(text)


def ruling(case: Case, judge: Judge | None) -> Ruling | None:
    try:
        return policy_of(case["policy"]).ask(case["question"], case.get("facts"), case["scenario"], judge=judge)
    except ArglogicError:
        return None


def row(name: str, cases: Sequence[Case], rulings: Sequence[Ruling | None]) -> list[object]:
    """A refusal counts as wrong."""
    answered = [(case["expected"], found) for case, found in zip(cases, rulings, strict=True) if found is not None]
    right = sum(expected == found.answer for expected, found in answered)
    wrong = [expected != found.answer for expected, found in answered if found.answer in ("yes", "no")]
    always_unknown = sum(case["expected"] == "unknown" for case in cases) / len(cases)
    return [name, len(cases), right / len(cases), always_unknown, f"{sum(wrong)} of {len(wrong)}"]


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--judge", action="store_true", help="Also run all cases with the local NLI model.")
    options = parser.parse_args()
    folder = Path(options.data) / "policies"
    cases = list(records(folder / "sharc.jsonl"))
    runs = {
        "ShARC, no scenario needed": ([case for case in cases if not case["needs_scenario"]], None),
        "ShARC, all": (cases, None),
        "guidance": (list(records(folder / "guidance.jsonl")), None),
    }
    if options.judge:
        runs["ShARC, all, with the judge"] = cases, LocalJudge()
    rows = [row(name, some, [ruling(case, judge) for case in some]) for name, (some, judge) in runs.items()]
    table(["cases", "number", "accuracy", "of always saying unknown", "wrong, of the yes and no"], rows)
    table(["model-written cases", "number", "with a verdict", "wrong", "wrongly supported"], list(written_rows()))


def written_rows() -> Iterator[list[object]]:
    folder = Path(__file__).parent / "companies"
    groups: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for case in records(folder / "cases.jsonl"):
        policy = read_policy(folder / case["policy_file"]) if "policy_file" in case else policy_of(case["policy"])
        if "reply" in case:
            outcome = str(policy.check(case["reply"], case["question"], scenario=case["scenario"]).finding)
        else:
            found = policy.ask(case["question"], scenario=case["scenario"])
            outcome = found.value or str(found.answer)
        source = "company policies" if "policy_file" in case else "short policies"
        groups[f"{source}, {'replies' if 'reply' in case else 'questions'}"].append((outcome, case["expected"]))
    for name, pairs in sorted(groups.items()):
        definite = [pair for pair in pairs if pair[0] not in ("unknown", "depends", "unread")]
        wrong = [outcome for outcome, expected in definite if outcome != expected]
        yield [name, len(pairs), len(definite), len(wrong), wrong.count("supported")]


if __name__ == "__main__":
    main()
