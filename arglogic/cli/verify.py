"""`arglogic verify`"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

import arglogic
from arglogic.cli.batch import Command, run_batch
from arglogic.cli.display import Statements, show_argument
from arglogic.cli.english import encode, noting_loose_prose, show_cost
from arglogic.cli.inputs import gather, is_file, refuse_to_overwrite
from arglogic.cli.marking import marking_lines, references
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
from arglogic.cli.terminal import note, show
from arglogic.errors import InputError
from arglogic.formats.arguments.loading import all_good
from arglogic.formats.files.output import check_outputs
from arglogic.formats.files.source import Record
from arglogic.logic.language import Kind
from arglogic.logic.solving import Status
from arglogic.logic.syntax import Argument, Text, has_turnstile, parse_texts
from arglogic.nl.feedback import premises_named
from arglogic.service import Check, check


def verify(
    inputs: InputOptions,
    english: EnglishOptions,
    parallel: ParallelOptions,
    sources: Sources = None,
    require: Annotated[
        Literal["valid", "entailed"], Option(help="With 'entailed', a redundant argument passes too.")
    ] = "valid",
    strict: Annotated[bool, Option("--strict", help="Fail a verdict that has a caveat.")] = False,
    every: Annotated[bool, Option("--all", help="List every minimal support and conflict.")] = False,
    against: Annotated[str | None, Option(metavar="REF", help="Mark each encoding against a reference.")] = None,
    proof: Annotated[bool, Option("--proof", help="Give a natural-deduction proof if the conclusion follows.")] = False,
    table: Annotated[bool, Option("--table", help="Give the truth table, for up to 8 atoms.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE.arg", help="Save the encodings, to correct them.")] = None,
    timeout: Timeout = None,
    work_limit: SearchLimit = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Say whether each argument is valid, redundant, invalid or inconsistent, and why.

    Of one sentence with no turnstile, say whether it is a tautology, a contradiction or contingent.
    """
    sequents = [f"|- {each}" if _is_sentence(each, inputs) else each for each in sources or ()]
    refuse_to_overwrite(save, [*(sources or ()), *filter(None, [against])])
    if save:
        check_outputs({save: "arguments"})
    if dry_run:
        show_cost(gather(sequents, inputs, go_on=True), english, as_json, steps=not against)
        return
    found = encode(_noting_debates(gather(sequents, inputs, go_on=True)), english, steps=not against)
    if against:
        given = gather([against], replace(inputs, text=None, context=None, format=None, column=None))
        reference = references(all_good(encode(given, english)))
    if save:
        found = iter(_saved(list(found), save))

    def examine(argument: Argument) -> Check:
        model = reference(argument) if against else None
        return check(
            argument, timeout=timeout, work_limit=work_limit, proof=proof, table=table, every=every, reference=model
        )

    def passes(found: Check) -> bool:
        is_good = found.verdict.entailed if require == "entailed" else found.verdict.status is Status.VALID
        return (
            is_good and not (strict and found.argument.caveats) and (found.marking is None or found.marking.equivalent)
        )

    run_batch(noting_loose_prose(found, fold=True), Command("status", examine, passes, _show), as_json)


def _is_sentence(source: str, inputs: InputOptions) -> bool:
    """A lone word is more likely a file's name."""
    if is_file(source) or has_turnstile(source) or re.fullmatch(r"--?[\w-]+", source):
        return False
    try:
        return bool(parse_texts([Text(source)], inputs.notation).formulas[0].operands)
    except InputError:
        return False


def _noting_debates(found: Iterator[Record]) -> Iterator[Record]:
    is_noted = False
    for record in found:
        if not is_noted and hasattr(getattr(record.item, "labels", {}).get("graph"), "whole"):
            note(
                "This is a debate's graph, and verify looks only for deductions. `arglogic accept` says what survives."
            )
            is_noted = True
        yield record


def _saved(found: list[Record], path: Path) -> list[Record]:
    """Save the arguments, unless that would put a part of the input, or nothing, in the place of an earlier file."""
    arguments = [item for _, item in found if isinstance(item, Argument)]
    if len(arguments) == len(found) or (arguments and not path.exists()):
        arglogic.save(arguments, path)
        return found
    outcome = "is left as it is" if path.exists() else "is not written"
    return [*found, Record("", InputError(f"some input could not be read, so {path} {outcome}"))]


def _show(found: Check, read_back: Statements) -> None:
    argument = found.argument
    if any(note.kind is Kind.CARRIED for note in argument.notes):  # the evidence stands under the mistake itself
        show_argument(replace(argument, premises=(), sources=argument.sources[-1:]))
        return
    show_argument(argument, {*found.verdict.conflict, *found.verdict.support}, read_back=read_back)
    for line in (*found.reasons(), *(marking_lines(found.marking) if found.marking is not None else ())):
        show("  ", line)
    for kind, subsets in found.listed.items():
        if subsets:
            show(f"  Minimal {kind} ({len(subsets):,}):")
        for subset in subsets:
            show("    ", premises_named(subset))
    if found.cut_short:
        show("  The search reached its limit, so there may be more supports and conflicts.")
    for name, extra in found.extras.items():
        if isinstance(extra, str):
            show(f"  No {name} is shown: {extra}.")
        elif extra:
            from arglogic.cli.proofs import show_proof, show_table

            if isinstance(extra, arglogic.Table):
                show_table(extra)
            else:
                show_proof(extra)
