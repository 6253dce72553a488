"""Write a policy's boundary cases as a table that `ask --check` reads."""

import json
from pathlib import Path

from arglogic.formats.files.output import replacing
from arglogic.formats.files.spreadsheets import write_records
from arglogic.formats.policies.case_files import IN_WORDS
from arglogic.nl.policies import Policy, case_in_english
from arglogic.policies import boundary_cases


def write_boundary_cases(path: Path, policy: Policy) -> None:
    records, numbers = [], dict[str, int]()
    for rule, outcome, facts in boundary_cases(policy.rulebook):
        ruling = policy.ask(outcome, facts)
        numbers[rule] = numbers.get(rule, 0) + 1
        records.append(
            {
                "id": f"{rule}, case {numbers[rule]}",
                IN_WORDS: f"Given: {case_in_english(facts, policy.rulebook)}. Asked: {ruling.question}.",
                "expected": ruling.value or str(ruling.answer),
                "question": outcome,
                "facts": json.dumps(facts, ensure_ascii=False),
            }
        )
    with replacing(path, "cases") as draft:
        write_records(draft, records, ["id", IN_WORDS, "expected", "question", "facts"])
