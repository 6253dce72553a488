"""`arglogic check-proof`"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import arglogic
from arglogic.cli.batch import Exit
from arglogic.cli.inputs import reading_for
from arglogic.cli.options import FileOptions, Json
from arglogic.cli.proofs import show_proof
from arglogic.cli.terminal import Styled, complain, show, show_json
from arglogic.errors import InputError
from arglogic.formats.files.text_records import Fields, fields_of, plain
from arglogic.nl.feedback import counted, fault_in_words
from arglogic.proofs import CheckedProof
from arglogic.service import describe_proof

Basic = Annotated[bool, Option("--basic", help="Refuse the derived rules.")]
_EXPECTED = "Expected a field 'proof'."


def check_proof(
    options: FileOptions,
    sources: Annotated[list[str], Argument(metavar="FILE", help=".proof files, folders, or records with a 'proof'.")],
    basic: Basic = False,
    as_json: Json = False,
) -> None:
    """Check Fitch proofs in the system of forall x: Calgary, and say what is wrong with each faulty line."""
    reading, results, has_bad_input = reading_for(options), [], False
    paths = [str(p) for s in sources for p in (sorted(Path(s).rglob("*.proof")) if Path(s).is_dir() else [s])]
    for path in paths:
        try:
            found = list(fields_of(path, reading, lambda cells: "proof" in map(plain, cells), _EXPECTED))
        except InputError as error:
            found = [Fields(path, {}, error)]
        for number, fields in enumerate(found, 1):
            try:
                checked = _checked(fields, basic, options)
            except InputError as error:
                has_bad_input = True
                complain(error)
                continue
            results.append(bool(checked))
            name = fields.get("id") or str(number)
            if as_json:
                show_json(describe_proof(name, checked))
            else:
                _show(name, checked)
    if not (results or has_bad_input):
        raise InputError("no proof was found", place=", ".join(sources))
    if len(results) > 1 and not as_json:
        show(Styled(f"{counted(len(results), 'proof')}: {sum(results):,} correct", "bold"))
    raise typer.Exit(Exit.BAD_INPUT if has_bad_input else Exit.DONE if all(results) else Exit.NOT_VALID)


def _checked(fields: Fields, basic: bool, options: FileOptions) -> CheckedProof:
    if fields.error:
        raise fields.error
    if (text := fields.get("proof")) is None:
        raise InputError("no proof in this record", _EXPECTED, fields.place)
    try:
        return arglogic.check_proof(text, basic=basic, notation=options.notation)
    except InputError as error:
        raise error.at(fields.place) from None


def _show(name: str, checked: CheckedProof) -> None:
    show(Styled("✓ correct", "green") if checked else Styled("✗ not correct", "red"), Styled(f"  {name}", "bold"))
    if checked.conclusion and checked:
        show(f"  It proves {arglogic.Argument(checked.premises, checked.conclusion)}")
    else:
        show_proof(checked.proof)
    for fault in checked.faults:
        show(Styled(f"  Line {fault.line}: ", "red"), fault_in_words(fault))
