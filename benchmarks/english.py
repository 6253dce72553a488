"""Measure the rules reader on LogicBench and Multi-LogiEval, as they are published.

The reader was developed on the `dev` half of each file, and the figures are for the `test` half.
"""

import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from arglogic import Argument, InputError, Passage, Reader, ask, read
from benchmarks.common import best_times, flags, table


class Case(NamedTuple):
    group: str
    rule: str
    passage: Passage
    label: str


def samples(path: Path, half: str) -> Iterator[dict]:
    # A few of these files are not UTF-8, and differ only in a quotation mark.
    content = json.loads(path.read_text("utf-8", errors="replace").replace("\ufffd", "'"))
    for position, sample in enumerate(content.get("samples") or content["data_samples"]):
        if half == ("dev" if position % 2 == 0 or position == 77 else "test"):
            yield sample


def without_template(context: str, question: str) -> tuple[str, str]:
    """Take off the wording that the data set wraps around every case. Only `is_mislabelled` sees the result."""
    context = re.sub(r"Note that we do not know which ones of \(1\).*?both are true\.", "", context)
    context = context.replace("atleast", "at least")
    if options := re.search(r"\(a\)(.+?)\b(?:[as]nd|or) \(b\)(.+)", question):
        question = f"At least one of the following is true: (1) {options[1].strip()} (2) {options[2].strip()}"
    return context, question.replace("this infer that", "this imply that")


def cases(data: Path, half: str) -> Iterator[Case]:
    for path in sorted(data.glob("logicbench/*/*.json")) + sorted(data.glob("multi-logieval/*/*.json")):
        for sample in samples(path, half):
            for pair in sample.get("qa_pairs", [sample]):
                context, question = sample["context"], pair["question"]
                yield Case(path.parent.name, path.stem, Passage(context, claim=question), pair["answer"].lower())


def readings(chosen: list[Case], reader: Reader | str) -> list[Argument | None]:
    def reading(case: Case) -> Argument | None:
        try:
            return read(case.passage, reader)[0]
        except InputError:
            return None

    return list(map(reading, chosen))


def merged(arguments: list[Argument | None]) -> list[Argument | None]:
    results = iter(read(filter(None, arguments), paraphrase=True))
    return [argument and next(results) for argument in arguments]


def is_right(case: Case, answer: str) -> bool:
    """In LogicBench "no" means not entailed, and in Multi-LogiEval refuted. No reading is wrong in both."""
    return answer == case.label or (answer == "unknown" and case.label == "no" and "depth" not in case.group)


def is_mislabelled(case: Case) -> bool:
    """Whether a templated "no" is entailed on its face: by truth table, with only "not" taken off each clause.

    This check shares no code with the reader, so that the reader's faults cannot excuse themselves.
    """
    text, question = map(str.lower, without_template(case.passage.text, case.passage.claim or ""))

    name = next(iter(re.findall(r"^if (?!i |s?he )(\w+) ", text)), "")  # the one person of the story

    def literal(clause: str) -> tuple[str, bool]:
        clause = clause.replace("won't", "will not").replace("can't", "can not").replace("n't", " not")
        words = [word for word in re.findall(r"[\w']+", clause) if word not in ("do", "does", "did", "will")]
        words = [name if name and word in ("he", "she") else word for word in words]
        stems = [re.sub(r"(ies|es|s|e|y)$", "", word) for word in words if word != "not"]
        return " ".join(stems), "not" not in words

    def denied(clause: str) -> tuple[str, bool]:
        statement, value = literal(clause)
        return statement, not value

    clauses = [{denied(a), literal(b)} for a, b in re.findall(r"if (.+?), then (.+?)\.", text)]
    clauses += [{literal(a), literal(b)} for a, b in re.findall(r"\(1\) (.+?) and \(2\) (.+?)\.", text)]
    if options := re.search(r"\(1\) (.+) \(2\) (.+)", question):
        clauses += [{denied(options[1])}, {denied(options[2])}]
    elif asked := re.search(r"if (.+), does this \w+ that (.+)", question):
        clauses += [{literal(asked[1])}, {denied(asked[2])}]
    atoms = sorted({atom for clause in clauses for atom, _ in clause})
    rows = ({(atom, bool(row >> i & 1)) for i, atom in enumerate(atoms)} for row in range(2 ** len(atoms)))
    return case.group == "templated" and not any(all(clause & row for clause in clauses) for row in rows)


def scores(chosen: list[Case], arguments: list[Argument | None]) -> Iterator[tuple[object, ...]]:
    groups = defaultdict(list)
    for case, argument in zip(chosen, arguments, strict=True):
        groups[case.group].append((case, ask(argument).answer if argument else "unread"))
    for group, results in groups.items():
        by_label = [[is_right(c, answer) for c, answer in results if c.label == label] for label in ("yes", "no")]
        noes = [(case, answer) for case, answer in results if case.label == "no"]
        sound = [answer for case, answer in noes if not is_mislabelled(case)]
        false = f"{sound.count('yes')} of {len(sound)} ({sound.count('yes') / max(1, len(sound)):.1%})"
        recalls = [float(mean(right)) if right else "–" for right in by_label]
        balanced = float(mean(mean(right) for right in by_label if right))
        yield group, len(results), balanced, *recalls, false, len(noes) - len(sound)


def speed(data: Path, chosen: list[Case]) -> None:
    def rate(passages: list[Passage]) -> int:
        start = time.perf_counter()
        for passage in passages:
            with suppress(InputError):
                ask(*read(passage))
        return round(len(passages) / (time.perf_counter() - start))

    short = {case.passage.text: case.passage for case in chosen if len(str(case.passage).split()) <= 30}
    lines = (data / "quantified/syllogisms.jsonl").read_text("utf-8").splitlines()
    syllogisms = [Passage(record["context"], claim=record["question"]) for record in map(json.loads, lines)]
    read("It rains. So it rains.")  # loads the dictionary
    rows = [("cases of up to 30 words a second", rate(list(short.values()))), ("syllogisms a second", rate(syllogisms))]

    def chain(length: int) -> str:
        steps = (f"If the alarm {n} rings, it wakes the guard {n}." for n in range(length))
        return " ".join(steps) + " So the alarm 0 rings."

    times = best_times({"short": lambda: read(chain(350)), "long": lambda: read(chain(3500))})
    table(["speed", "figure"], [*rows, ("time for a text 10 times as long", times["long"] / times["short"])])


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--half", choices=["dev", "test"], default="test")
    parser.add_argument("--paraphrase", action="store_true", help="also measure with paraphrases merged")
    options = parser.parse_args()
    chosen = list(cases(options.data, options.half))
    speed(options.data, chosen)
    arguments = readings(chosen, "rules")
    header = "set", "cases", "balanced accuracy", "yes", "no", '"no" called entailed', "wrong labels"
    table(header, scores(chosen, arguments))
    if options.paraphrase:
        table(("with paraphrases", *header[1:]), scores(chosen, merged(arguments)))


if __name__ == "__main__":
    main()
