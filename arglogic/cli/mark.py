"""`arglogic mark`"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer import Option

from arglogic.cli.batch import Exit
from arglogic.cli.check_proof import Basic
from arglogic.cli.english import encode
from arglogic.cli.inputs import gather, reading_for, refuse_to_overwrite
from arglogic.cli.options import EnglishOptions, FileOptions, InputOptions, Json
from arglogic.cli.terminal import Styled, complain, note, show, show_json
from arglogic.errors import InputError
from arglogic.formats.answers import Fields, fields_of, plain
from arglogic.formats.loading import good_records
from arglogic.formats.spreadsheets import write_records
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import Grade, clip, commonest_wrong, counted, grade
from arglogic.proofs import looks_like_proof

_ANSWERS = "answer", "proof", "conclusion"
_EXPECTED = (
    "Expected 'question' and 'answer', or a column for each question that is headed by its name in the key.\n"
    'Name another column as in --column q1="Response 1".'
)


class _Answer(NamedTuple):
    question: str
    text: str
    has_own_column: bool
    needs_proof: bool


def mark(
    options: FileOptions,
    sources: Annotated[list[str], typer.Argument(metavar="FILE", help="The answers: a table, or JSON.")],
    key: Annotated[str, Option(help="A file with a named argument for each question, or one sequent.")],
    out: Annotated[Path | None, Option(metavar="FILE.csv", help="Write each row with its marks.")] = None,
    basic: Basic = False,
    as_json: Json = False,
) -> None:
    """Mark a class's symbolisations or proofs against a key, with feedback for each answer."""
    refuse_to_overwrite(out, [*sources, key])
    if out and out.suffix.lower() != ".csv":
        raise InputError("grades go to a .csv file", place=str(out))
    given = good_records(encode(gather([key], InputOptions(notation=options.notation)), EnglishOptions()), False)
    keys = {item.id or "": item for _, item in given if isinstance(item, Argument)}
    meanings = {name: text for argument in keys.values() for name, text in argument.meanings.items()}
    keys = {name: replace(argument, meanings=meanings) for name, argument in keys.items()}
    graded = cache(lambda question, text, proof: grade(text, keys[question], basic, options.notation, proof))

    def rank(cells: list[str]) -> int:
        return len(
            {*map(plain, cells), *(plain(_label(cell)) for cell in cells if cell[:1].isalpha())}
            & {*_ANSWERS, *map(plain, keys)} - {""}
        )

    rows, status = [], Exit.DONE
    by_question: defaultdict[str, list[tuple[str, Grade]]] = defaultdict(list)
    for fields in (found for path in sources for found in fields_of(path, reading_for(options), rank, _EXPECTED)):
        row = {
            f"{name} (original)" if name in ("correct", "feedback") else name: v for name, v in fields.values.items()
        }
        rows.append(row)
        try:
            answers = list(_answers(fields, keys))
        except InputError as error:
            complain(error)
            row |= {"correct": None, "feedback": f"Not marked: {error.cause}."}
            status = Exit.BAD_INPUT
            continue
        for question, text, has_own_column, needs_proof in answers:
            found = graded(question, text, needs_proof)
            by_question[question].append((text, found))
            marks: dict[str, Any] = {"correct": found.correct, "feedback": found.feedback}
            if as_json:
                show_json(fields.values | ({"question": question} if has_own_column else {}) | marks)
            row |= {f"{question} {name}": value for name, value in marks.items()} if has_own_column else marks
            status = status or (Exit.LIMIT if found.correct is None else Exit.DONE)
    if not rows:
        raise InputError("there are no answers", place=", ".join(sources))
    if unanswered := [name for name in keys if name not in by_question]:
        note(f"no answer was found to {', '.join(unanswered[:10])}", "warning")
    if out:
        write_records(out, rows)
    if not as_json:
        _summarise({name: by_question[name] for name in keys if name in by_question})
    raise typer.Exit(status)


def _answers(fields: Fields, keys: Mapping[str, Argument]) -> Iterator[_Answer]:
    if fields.error:
        raise fields.error
    text = next((found for name in _ANSWERS if (found := fields.get(name)) is not None), None)
    if text is None:
        answers = [
            _Answer(name, found, True, _is_proof(name)) for name in keys if (found := _under(name, fields)) is not None
        ]
        if not answers:
            raise InputError("no answer in this record", _EXPECTED, fields.place)
        yield from answers
        return
    if (premises := fields.get("premises")) is not None and fields.get("answer") is fields.get("proof") is None:
        text = f"{premises}\n|- {text}" if text.strip() else ""
    asked = fields.get("question") or fields.get("id") or ""
    question = next((name for name in keys if plain(name) == plain(asked)), None)
    if question is None and (len(keys) > 1 or (fields.get("question") and not next(iter(keys)).isdigit())):
        raise InputError(f"the key has no question '{asked[:40]}'", f"It has {clip(', '.join(keys))}.", fields.place)
    question = next(iter(keys)) if question is None else question
    yield _Answer(question, text, False, _is_proof(question) or fields.get("answer") is None is not fields.get("proof"))


def _is_proof(question: str) -> bool:
    return "proof" in question.lower()


def _under(question: str, fields: Fields) -> str | None:
    """A form's header may go on with the question's own words, as in "Q1. Symbolise this"."""
    longer = (header for header in fields.values if plain(_label(header)) == plain(question))
    return fields.get(question if fields.get(question) is not None else next(longer, question))


def _label(header: str) -> str:
    return re.split(r"[.:)]?\s+", header.strip())[0]


def _summarise(by_question: Mapping[str, list[tuple[str, Grade]]]) -> None:
    for question, answers in by_question.items():
        right = sum(found.correct is True for _, found in answers)
        undecided = sum(found.correct is None for _, found in answers)
        share = f"  {right:,} of {counted(len(answers), 'answer')} correct ({right / len(answers):.0%})"
        show(Styled(question, "bold"), share, f", and {undecided:,} to mark by hand" * bool(undecided))
        if len({looks_like_proof(text) for text, found in answers if found.correct}) > 1:
            note(
                f"{question} has both proofs and symbolisations. To ask for a proof, put 'proof' in its name.",
                "warning",
            )
        for times, text, found in commonest_wrong(answers)[:3]:
            show(f"  {times:>4} × ", clip(" ⏎ ".join(line.strip() for line in text.splitlines())) or "(empty)")
            show(Styled(f"         {clip(found.feedback)}", "dim"))
