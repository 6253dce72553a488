"""The teacher's file of answers to review. What is written in it is kept when the class is marked again."""

import logging
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.formats.files.opening import ReadingOptions
from arglogic.formats.files.output import digest_of, replacing
from arglogic.formats.files.spreadsheets import write_records
from arglogic.formats.files.text_records import Fields, fields_of, plain
from arglogic.marking import Decision, Question, Summary

logger = logging.getLogger("arglogic")

FORMAT_VERSION = 1
_COLUMNS = "question", "answer", "decision", "comment", "students", "reason", "key", "format"


class Decisions(NamedTuple):
    rows: list[Mapping[str, object]]
    """Those in which the teacher wrote something."""
    valid: list[Decision]
    as_read: str | None = None
    """The digest of the file, if there is one."""


def read_decisions(path: Path, questions: Mapping[str, Question]) -> Decisions:
    """A decision does not count once its question has changed."""
    as_read = digest_of(path)
    if not as_read:
        return Decisions([], [])
    records = fields_of(
        str(path), ReadingOptions(), lambda cells: "decision" in map(plain, cells), "Expected a column 'decision'."
    )
    found = Decisions([], [], as_read)
    for record in records:
        if record.error:
            raise record.error
        if (record.get("format") or "1") != str(FORMAT_VERSION):
            raise InputError(f"format {record.get('format')!s:.20} needs a newer arglogic", place=record.place)
        decision = (record.get("decision") or "").strip()
        question = next(
            (each for name, each in questions.items() if plain(name) == plain(record.get("question") or "")), None
        )
        has_notes = any(text for name, text in record.values.items() if name == "comment" or name not in _COLUMNS)
        was_added = not record.get("format")
        if decision or has_notes or was_added:
            found.rows.append(record.values)
        if decision and question and record.get("key") in (None, "", str(question.argument)):
            points = _points(decision, question, record)
            found.valid.append(Decision(question.name, record.get("answer") or "", points, record.get("comment") or ""))
        elif decision:
            logger.warning("%s: the key no longer has this question, so the decision does not count", record.place)
    return found


def _points(decision: str, question: Question, record: Fields) -> Fraction:
    if decision.lower() in ("right", "correct", "true", "yes"):
        return question.points
    if decision.lower() in ("wrong", "incorrect", "false", "no"):
        return Fraction(0)
    is_number = re.fullmatch(r"[0-9]{0,6}[.,]?[0-9]{1,3}", decision)
    if not is_number or (points := Fraction(decision.replace(",", "."))) > question.points:
        advice = f"Write right, wrong, or a number of points up to {float(question.points):g}."
        raise InputError(f"{decision!r:.40} is no decision", advice, record.place)
    return points


def write_decisions(path: Path, kept: Decisions, summaries: Sequence[Summary]) -> None:
    """The answers that still need review come first."""
    commented = {(row.get("question"), row.get("answer")) for row in kept.rows if not row.get("decision")}
    rows = [
        (
            marked.question.name,
            marked.answer,
            "",
            "",
            size,
            marked.feedback,
            str(marked.question.argument),
            FORMAT_VERSION,
        )
        for summary in summaries
        for size, marked in summary.to_review
        if (marked.question.name, marked.answer) not in commented
    ]
    with replacing(path, "review", kept.as_read) as draft:
        write_records(draft, [*(dict(zip(_COLUMNS, row, strict=True)) for row in rows), *kept.rows], _COLUMNS)
