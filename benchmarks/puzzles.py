"""Answer AR-LSAT's puzzles through a model's translation, or with the model alone.

    python -m benchmarks.puzzles --model MODEL --reader llm

The `test` half is 30 questions whose passages the `dev` half does not have.
"""

import json
import random
from collections.abc import Mapping
from typing import Any

from arglogic import LLM, InputError, LimitError, LLMReader, Passage, ask, read
from arglogic.nl.models import Schema, consult
from benchmarks.common import flags, table

_FITTING = {"must": ("yes",), "cannot": ("no",), "can": ("yes", "unknown")}
_SIZES = {"dev": 3, "test": 30}
_ALONE = "Solve the puzzle, and give the number of the right option, counting from 1."

Puzzle = Mapping[str, Any]


class Choice(Schema):
    option: int


def sample(puzzles: list[Puzzle], half: str) -> list[Puzzle]:
    """The first passages of the file are for development."""
    for_development = list(dict.fromkeys(puzzle["context"] for puzzle in puzzles))[: _SIZES["dev"]]
    if half == "dev":
        return [next(puzzle for puzzle in puzzles if puzzle["context"] == context) for context in for_development]
    others = [puzzle for puzzle in puzzles if puzzle["context"] not in for_development]
    return random.Random(0).sample(others, _SIZES["test"])


def by_translation(puzzle: Puzzle, llm: LLM) -> tuple[int | None, list[str]]:
    """The one option whose answer fits what is asked, if there is just one, and its caveats."""
    passage = Passage(puzzle["context"], claim=puzzle["question"], options=puzzle["options"])
    options = read(passage, LLMReader(llm))
    answers = [ask(option).answer for option in options]
    fitting = [number for number, answer in enumerate(answers, 1) if answer in _FITTING[puzzle["asks"]]]
    if len(fitting) != 1:
        return None, [" ".join(answers)]
    return fitting[0], list(options[fitting[0] - 1].caveats)


def alone(puzzle: Puzzle, llm: LLM) -> tuple[int | None, list[str]]:
    request = json.dumps({name: puzzle[name] for name in ("context", "question", "options")}, ensure_ascii=False)
    return consult(llm, _ALONE, request, Choice, lambda reply: reply.option), []


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--half", choices=list(_SIZES), default="test")
    parser.add_argument("--model", default="smollm3")
    parser.add_argument("--reader", choices=["llm", "alone"], default="llm")
    options = parser.parse_args()
    lines = (options.data / "reasoning/puzzles.jsonl").read_text("utf-8").splitlines()
    llm = LLM(options.model, concurrency=1, timeout=3600)
    right = wrong = undecided = with_caveats = 0
    for puzzle in sample(list(map(json.loads, lines)), options.half):
        try:
            choice, notes = (alone if options.reader == "alone" else by_translation)(puzzle, llm)
        except (InputError, LimitError) as error:
            choice, notes = None, [str(error)]
        print(puzzle["id"], puzzle["asks"], puzzle["right"], choice, *notes, flush=True)
        right += choice == puzzle["right"]
        wrong += choice not in (None, puzzle["right"])
        undecided += choice is None
        with_caveats += choice == puzzle["right"] and bool(notes)
    table(["right", "of those, with a caveat", "wrong", "no one option"], [[right, with_caveats, wrong, undecided]])


if __name__ == "__main__":
    main()
