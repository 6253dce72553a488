"""`arglogic ask`"""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

import arglogic
from arglogic.cli.batch import run_batch
from arglogic.cli.display import as_data, show_argument
from arglogic.cli.english import encode
from arglogic.cli.inputs import gather
from arglogic.cli.options import EnglishOptions, InputOptions, Json, ParallelOptions, SearchLimit, Sources, Timeout
from arglogic.cli.terminal import show
from arglogic.errors import InputError
from arglogic.logic.verification import Answer, Reply
from arglogic.nl.situations import when
from arglogic.nl.wording import contradiction, premises_named


def ask(
    inputs: InputOptions,
    english: EnglishOptions,
    parallel: ParallelOptions,
    sources: Sources = None,
    question: Annotated[str | None, Option(help="What to ask of the context in --text.")] = None,
    timeout: Timeout = None,
    work_limit: SearchLimit = None,
    as_json: Json = False,
) -> None:
    """Say whether a context entails a statement (yes), refutes it (no), or leaves it open (unknown)."""
    if question and not inputs.text:
        raise InputError("--question goes with --text", "In a sequent or a record, the conclusion is the question.")
    if inputs.text and not question:
        raise InputError("--text needs a --question")
    found = encode(gather(sources, inputs, question, go_on=True), english)
    run_batch(
        found,
        lambda argument: _Asked(arglogic.ask(argument, timeout=timeout, work_limit=work_limit)),
        "answer",
        as_json,
    )


@dataclass(frozen=True)
class _Asked:
    answer: Answer
    passed = True
    cut_short = False

    @property
    def outcome(self) -> str:
        return self.answer.answer

    def evidence(self) -> dict[str, object]:
        evidence = {name: getattr(self.answer, name) for name in ("support", "conflict", "model", "countermodel")}
        structures = ("model_structure", "structure") if self.answer.argument.is_first_order else ()
        return evidence | {name: as_data(getattr(self.answer, name)) for name in structures}

    def show(self) -> None:
        answer = self.answer
        show_argument(answer.argument, {*answer.support, *answer.conflict}, last_mark="?")
        if answer.answer is Reply.INCONSISTENT:
            show("  ", contradiction(answer.conflict))
        elif answer.answer is Reply.UNKNOWN:
            show(f"  It is true {when(answer.model_structure or answer.model or {}, answer.argument.meanings)}")
            show(f"  It is false {when(answer.structure or answer.countermodel or {}, answer.argument.meanings)}")
        else:
            subject = "It" if answer.answer is Reply.YES else "Its negation"
            grounds = premises_named(answer.support) if answer.support else "logic alone"
            show(f"  {subject} follows from {grounds}.")
