"""`arglogic ask`"""

from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

import arglogic
from arglogic.cli.batch import Command, run_batch
from arglogic.cli.display import Statements, show_argument
from arglogic.cli.english import encode, show_cost
from arglogic.cli.inputs import gather, is_file, reading_for
from arglogic.cli.options import (
    DryRun,
    EnglishOptions,
    InputOptions,
    Json,
    ParallelOptions,
    SearchLimit,
    Sources,
    Timeout,
)
from arglogic.cli.terminal import Styled, show
from arglogic.errors import InputError
from arglogic.formats.files.source import Record
from arglogic.formats.policies.case_files import has_policies
from arglogic.logic.solving import Reply
from arglogic.logic.syntax import Argument
from arglogic.service import Asked

_ANSWERS = {**{reply.value: reply.value for reply in Reply}, "true": "yes", "false": "no", "uncertain": "unknown"}


def ask(
    inputs: InputOptions,
    english: EnglishOptions,
    parallel: ParallelOptions,
    sources: Sources = None,
    question: Annotated[str | None, Option(help="What to ask of --text, or of the premises of each sequent.")] = None,
    policy: Annotated[
        str | None, Option(metavar="FILE", help="A rulebook or a document, against which to decide cases.")
    ] = None,
    interview: Annotated[bool, Option("--interview", help="With --policy, ask for what is missing.")] = False,
    check: Annotated[bool, Option("--check", help="Hold each answer against its record's 'expected'.")] = False,
    strict: Annotated[bool, Option("--strict", help="Fail an answer that has a caveat.")] = False,
    timeout: Timeout = None,
    work_limit: SearchLimit = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Say whether a context entails a statement (yes), refutes it (no), or leaves it open (unknown).

    For a question such as "what is fee?", give the value that follows, or the range. With --policy, decide
    each case by the policy's rules, and check its reply if it has one.
    """
    if policy or interview or (sources and is_file(sources[0]) and has_policies(sources[0], reading_for(inputs))):
        from arglogic.cli.cases import Settings, run_cases

        if dry_run:
            raise InputError("--dry-run is for questions on a text, and not for a policy's cases")
        run_cases(sources, inputs, Settings(policy, question, english, check, strict, interview, as_json))
    if inputs.context and not inputs.text:
        inputs = replace(inputs, text=[inputs.context], context=None)
    if inputs.text and not question:
        raise InputError("--text needs a --question")
    found = gather(sources, inputs, question, go_on=True)
    if dry_run:
        show_cost(found, english, as_json)
        return
    found = encode(map(partial(_asking, question), found) if question and not inputs.text else found, english)

    def examine(argument: Argument) -> Asked:
        expected = _expected(argument) if check else None
        return Asked(arglogic.ask(argument, timeout=timeout, work_limit=work_limit), expected)

    def passes(found: Asked) -> bool:
        return found.agrees and not (strict and found.argument.caveats)

    run_batch(found, Command("answer", examine, passes, _show), as_json)


def _asking(question: str, record: Record) -> Record:
    """The record with the question in place of its conclusion."""
    try:
        if isinstance(record.item, Argument):
            return record._replace(item=replace(record.item, conclusion=question, notes=()))  # type: ignore[arg-type]
        if not isinstance(record.item, Exception):
            raise InputError("--question goes with --text or with formulas", "English has its own 'question' field.")
    except InputError as error:
        return record._replace(item=error.at(record.place))
    return record


def _show(found: Asked, read_back: Statements) -> None:
    show_argument(found.argument, {*found.answer.support, *found.answer.conflict}, "?", read_back)
    for line in found.reasons():
        show("  ", line)
    if not found.agrees:
        show(Styled(f"  The expected answer is {found.expected}.", "red"))


def _expected(argument: Argument) -> str:
    given = next((value for name, value in argument.labels.items() if name.lower() == "expected"), None)
    answer = _ANSWERS.get(str(given).strip(" .").lower())
    if argument.asked and answer is None and given not in (None, ""):
        return str(given)
    if answer is None:
        raise InputError(
            "--check needs an 'expected' of yes, no or unknown", f"It is {given!r:.40}." if given is not None else ""
        )
    return answer
