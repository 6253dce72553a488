"""Seeded samples of the sets on which the LLM reader is measured, and how a reading of each is scored."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arglogic import Argument, LimitError, Passage, ask, verify
from benchmarks import english
from benchmarks.quantified import records

SIZES = {"folio": 60, "prose": 32, "word-problems": 40, "deductions": 20}


class Case(NamedTuple):
    set: str
    passage: Passage
    right: tuple[str, ...]


def sample(data: Path, name: str, half: str, size: int, draw: int) -> list[Case]:
    """Whole texts with all their questions. No text is in two draws."""
    by_text = defaultdict(list)
    for case in _cases(data, name, half):
        by_text[case.passage.text].append(case)
    texts = iter(random.Random(0).sample(list(by_text), len(by_text)))
    for _ in range(draw):
        chosen: list[Case] = []
        while len(chosen) < SIZES[name]:
            chosen += by_text[next(texts)]
    return chosen[:size]


def _cases(data: Path, name: str, half: str) -> list[Case]:
    if name == "prose":  # its "no" means "not entailed"
        prose = (case for case in english.cases(data, half) if case.group == "prose")
        return [Case(name, case.passage, ("yes",) if case.label == "yes" else ("no", "unknown")) for case in prose]
    if name == "folio":
        rows = records(data / "folio" / ("train.jsonl" if half == "dev" else "validation.jsonl"))
        return [Case(name, Passage(row["context"], claim=row["question"]), (row["expected"],)) for row in rows]
    cases = []
    for row in records(data / f"reasoning/{name}.jsonl")[half == "test" :: 2]:
        if name == "word-problems":
            label = "right" if row["is_correct"] else "wrong"
        else:
            label = str(row["first_mistake"] or "none")
        cases.append(Case(name, Passage(row["text"], context=row["context"]), (label,)))
    return cases


def answer_from(case: Case, steps: Sequence[Argument]) -> str:
    """A solution is labelled by its answer, which is its last step. A deduction is labelled by its first bad step."""
    try:
        if case.passage.claim:
            return str(ask(steps[0]).answer)
        if case.set == "word-problems":
            return "right" if verify(steps[-1]).entailed else "wrong"
        first_bad = next((step for step in steps if not verify(step).entailed), None)
    except LimitError:
        return "undecided"
    if first_bad is None:
        return "none"
    starts = [note.span[0] for note in first_bad.notes if note.kind == "bad_step"]
    start = starts[0] if starts else case.passage.text.find(first_bad.sources[-1])
    return re.findall(r"Step ([0-9]+):", "Step 0:" + case.passage.text[: start + len("Step 00:")])[-1]


def passes_wrongly(case: Case, answer: str) -> bool:
    return answer in ("yes", "right", "none") and answer not in case.right
