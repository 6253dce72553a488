"""Check: a card for each step of a text, with its verdict and its lines, which a person can correct."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from arglogic.errors import InputError
from arglogic.formats.arguments.arg_files import read_arg
from arglogic.formats.arguments.arg_writer import arg_text
from arglogic.formats.files.source import Source
from arglogic.logic.diagnosis import Table
from arglogic.logic.language import CAVEATS, REMARKS, Formula, Kind
from arglogic.logic.syntax import Argument, as_argument, has_turnstile
from arglogic.nl.feedback import in_english, in_pieces
from arglogic.nl.readers import CorrectableLine, Corrected, check_is_english, read_one, with_corrections
from arglogic.nl.text import CleanText, Passage, clean, labelled_steps
from arglogic.proofs import Proof
from arglogic.report.cards import proof_rows
from arglogic.service import operations
from arglogic.service.findings import Check, Finding
from arglogic.service.operations import Records
from arglogic.service.requests import Request
from arglogic.service.setup import Setup

_MOST_STEPS = 100
_A_FORMULA = re.compile(r"[&|~∧∨→↔¬∀∃⊃]|->")


class CheckRequest(Request):
    text: str = Field(max_length=100_000)
    corrections: dict[str, str] = Field(default={})
    """By the `key` of a line."""
    proof: bool = False
    table: bool = False


def check(request: CheckRequest, _: Setup) -> Records:
    corrected = None
    if not (arguments := _formulas_in(request.text)):
        passage = Passage(request.text)
        check_is_english(passage)
        corrected = with_corrections(passage, request.corrections)
        arguments = read_one(passage, corrected, steps=True)
    if len(arguments) > _MOST_STEPS:
        raise InputError(f"the page shows up to {_MOST_STEPS} steps, and there are {len(arguments):,}")
    steps = []
    for argument, name in zip(arguments, _names(arguments, clean(request.text)), strict=True):
        if argument.asked:
            finding = operations.asked(argument)
        else:
            finding = operations.verified(argument, request.proof, request.table)
        steps.append({"name": name, **_step(finding, corrected)})
    lines = corrected.lines if corrected else []
    unshown = request.corrections.keys() - {line["key"] for step in steps for line in step["lines"]}
    idle = [_line(line.source, line.formula, line) for line in lines if line.key in unshown]
    return [{"steps": steps, "idle": idle, "keys": [line.key for line in lines], "arg": arg_text(arguments)}]


def _names(arguments: Sequence[Argument], text: CleanText) -> Iterator[str]:
    """A card is called a step only by the text's own label, since any other number could be taken for that."""
    labelled = [number for number, _ in labelled_steps(text)]
    start = 0
    for position, argument in enumerate(arguments, 1):
        step = re.fullmatch("step([0-9]+)[a-z]*", argument.id or "")
        if not argument.sources:
            yield argument.id or f"Argument {position}"
        elif step and labelled:
            yield _by_label(int(step[1]), labelled)
        elif "\n" in text.text.strip() and (found := _found(argument.sources[-1], text.text, start)):
            start = found.start()
            yield f"Line {text.text.count(chr(10), 0, start) + 1}"
        else:
            yield f"Conclusion {position}"


def _by_label(number: int, labelled: Sequence[int]) -> str:
    if number in labelled:
        return f"Step {number}"
    earlier = [label for label in labelled if label < number]
    return f"After step {earlier[-1]}" if earlier else f"Before step {labelled[0]}"


def _found(sentence: str, text: str, start: int) -> re.Match[str] | None:
    return re.compile(r"\s+".join(map(re.escape, sentence.split()))).search(text, start)


def _formulas_in(text: str) -> list[Argument]:
    """Empty for English, which has no turnstile but words, and is not one formula. `|---|` is a table's rule."""
    if re.search(r"\|[-=](?![-=|:])|[⊢⊨]", text) or (
        has_turnstile(text) and _A_FORMULA.search(text) and not _is_prose(text)
    ):
        items = [item for _, item in read_arg(Source("", io.StringIO(text)))]
        for error in (item for item in items if isinstance(item, Exception)):
            raise InputError(error.cause, error.detail, error.place.removeprefix(", "))
        return [item for item in items if isinstance(item, Argument)]
    if _A_FORMULA.search(text) and not _is_prose(text):
        try:
            return [as_argument(f"|- {text}")]
        except InputError:
            # A calculation may have arrows too, and a sentence may have "R&D".
            if not re.search(r"[0-9] *=|= *[0-9]|[A-Za-z]{2} [A-Za-z]{2,}[.?!]", text):
                raise
    return []


def _is_prose(text: str) -> bool:
    return bool(re.search(r"(?:\b(?!and|or|not|forall|exists)[A-Za-z]{2,} ){3}", re.sub('"[^"]*"', "", text)))


def _step(finding: Finding, corrected: Corrected | None) -> dict[str, Any]:
    argument = finding.argument
    lines = []
    for position, formula in enumerate(argument.formulas):
        source = argument.sources[position] if argument.sources else ""
        line = corrected.line_of(source, formula) if corrected else None
        lines.append(_line(source, formula, line, argument))
    return {
        "outcome": finding.outcome,
        "sentence": finding.sentence if isinstance(finding, Check) else None,
        "is_first_wrong": any(note.kind is Kind.BAD_STEP for note in argument.notes),
        "lines": lines,
        "reasons": list(finding.reasons()),
        "notes": [{"text": note.text, "role": _role(note.kind)} for note in argument.notes],
        **dict(_extras(finding)),
    }


def _line(
    source: str, formula: Formula, line: CorrectableLine | None, argument: Argument | None = None
) -> dict[str, Any]:
    """Only one that has a `line` of the text can be corrected."""
    return {
        "key": line.key if line else None,
        "pieces": in_pieces(source, argument.notes if argument else ()),
        "reading": in_english(formula, argument.meanings if argument else {}),
        "formula": str(line.as_read if line else formula),
        "error": line.error if line else "",
    }


def _role(kind: Kind) -> str:
    return "caveat" if kind in CAVEATS else "remark" if kind in REMARKS else "assumed"


def _extras(finding: Finding) -> Iterator[tuple[str, object]]:
    """Each is its rows, or why there are none."""
    for name, extra in finding.extras.items() if isinstance(finding, Check) else ():
        if isinstance(extra, Proof):
            yield name, proof_rows(extra)
        elif isinstance(extra, Table):
            yield (
                name,
                {
                    "headings": [*extra.argument.atoms, *map(str, (*extra.subformulas, *extra.argument.formulas))],
                    **extra.as_dict(),
                },
            )
        else:
            yield name, f"There is no {name}: {extra or 'the conclusion does not follow'}."
