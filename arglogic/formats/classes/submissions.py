"""A class's answers, from a table with a row for each answer or for each student, or from JSON."""

import csv
import logging
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.formats.classes.quizzes import (
    Column,
    Matching,
    columns_of,
    how_to_name,
    is_about_student,
    listed,
    matching,
    question_worded,
)
from arglogic.formats.files.opening import ReadingOptions, format_of, opened
from arglogic.formats.files.rows import Header, first_line
from arglogic.formats.files.source import MAX_LINE, Source
from arglogic.formats.files.text_records import FIELDS, Fields, column_names, fields_in, plain, table_fields
from arglogic.marking import Question, Submission

logger = logging.getLogger("arglogic")

_ANSWERS = "answer", "proof", "conclusion"
_HEADER_WITHIN = 20  # rows


class Sheet(NamedTuple):
    """The records of one file."""

    rows: list[tuple[Submission, InputError | None]]
    by_column: Matching | None
    """None if each record is one answer."""
    has_proofs: bool = False
    """The answers' column is called so."""


def read_submissions(path: str, reading: ReadingOptions, questions: Mapping[str, Question]) -> Sheet:
    with opened(path, reading) as source:
        format = format_of(source, reading, default="csv")
        if format in ("csv", "tsv", "xlsx") or (format in ("txt", "text") and "\t" in first_line(source)):
            records, columns = _table(source, questions)
        else:
            records = list(fields_in(source, format))
            columns = columns_of(list(dict.fromkeys(name for record in records for name in record.values)))
    if _has_answer_field([column.name for column in columns], reading.columns, questions):
        has_proofs = all(
            each.get("answer") is None and each.get("proof") is not None for each in records if not each.error
        )
        return Sheet([_one_answer(record, questions) for record in records], None, has_proofs)
    asked = _moodles_questions(records, columns)
    if any(len(wordings) > 1 for wordings in asked.values()):
        return _shuffled(records, list(asked), _about_students(columns, (), reading.columns.get("student")), questions)
    columns = [Column(name, " ".join((wording, *asked.get(name, ())))) for name, wording in columns]
    try:
        found = _matched(columns, questions, reading.columns)
    except InputError as error:
        raise error.at(source.name) from None
    students = _about_students(columns, found.unused, reading.columns.get("student"))
    return Sheet([(_all_answers(record, found, students), record.error) for record in records], found)


def _moodles_questions(records: Sequence[Fields], columns: Sequence[Column]) -> dict[str, set[str]]:
    """For each "Response N" that has a "Question N" beside it, all the words that students saw there."""
    names = {column.name for column in columns}
    responses = (column.name for column in columns if re.fullmatch("Response [0-9]+", column.name))
    return {
        name: {_question_beside(record, name) for record in records} - {""}
        for name in responses
        if name.replace("Response", "Question") in names
    }


def _question_beside(record: Fields, response: str) -> str:
    return " ".join((record.get(response.replace("Response", "Question")) or "").split()).strip("-")


def _shuffled(
    records: Sequence[Fields], responses: Sequence[str], students: Sequence[Column], questions: Mapping[str, Question]
) -> Sheet:
    """Each student's questions are found by their words."""
    rows: list[tuple[Submission, InputError | None]] = []
    for record in records:
        seen = {name: words for name in responses if (words := _question_beside(record, name))}
        found = {name: question_worded(words, questions.values()) for name, words in seen.items()}
        columns = {question.name: name for name, question in found.items() if question}
        error = record.error
        if unknown := [seen[name] for name in seen if name not in columns.values()]:
            advice = "The questions are shuffled, so each needs a `@text` with words that only it has."
            error = InputError(f"the key has no question for {listed(unknown[:1])}", advice, record.place)
        in_order = Matching({name: columns[name] for name in questions if name in columns}, [])
        rows.append((_all_answers(record._replace(error=error), in_order, students), error))
    return Sheet(rows, Matching({}, []))


def _about_students(columns: Sequence[Column], unused: Sequence[str], chosen: str | None) -> list[Column]:
    """Microsoft's ID counts the responses. If no column is known to name the student, any other one may."""
    is_from_microsoft = any(column.name == "Start time" for column in columns)
    found = [
        each for each in columns if is_about_student(each) and not (is_from_microsoft and plain(each.name) == "id")
    ]
    found += [each for each in columns if each.name == chosen and each not in found]
    return found or [each for each in columns if each.name in unused]


def _has_answer_field(names: Sequence[str], chosen: Mapping[str, str], questions: Mapping[str, Question]) -> bool:
    fields = {*map(plain, names), *(field for field, name in chosen.items() if plain(name) in map(plain, names))}
    return not (fields - set(map(plain, questions))).isdisjoint(_ANSWERS) or {"question", "proof"} <= fields


def _matched(columns: Sequence[Column], questions: Mapping[str, Question], chosen: Mapping[str, str]) -> Matching:
    found = matching(columns, questions, chosen)
    missing = [name for name in questions if name not in found.columns]
    advice = "A table has 'question' and 'answer', or a column for each question."
    if missing and found.unused:
        advice = how_to_name(missing[0], found.unused[0])
    if not found.columns:
        names = found.unused or [column.name for column in columns]
        raise InputError(
            f"no column was found for {', '.join(missing[:10])}", f"The columns are {listed(names)}.\n{advice}"
        )
    if missing and found.unused:
        logger.warning("these columns are not marked: %s\n%s", listed(found.unused), advice)
    return found


def _table(source: Source, questions: Mapping[str, Question]) -> tuple[list[Fields], list[Column]]:
    headers = list(filter(None, (_header(source, delimiter, questions) for delimiter in ",\t;|")))
    if not headers:
        raise InputError("there are no answers", place=source.name)
    _, header = max(headers, key=lambda each: (each[0], len(each[1].cells) > 1, -each[1].line, len(each[1].cells)))
    names, records = column_names(header.cells), list(table_fields(source, header))
    if not _is_from_qualtrics(names, records[:2]):
        return records, columns_of(names)
    wordings, *records = records
    rows = [record for record in records if not _has_import_ids(record)]
    return rows, columns_of(names, [wordings.values[name] for name in names])


def _is_from_qualtrics(names: Sequence[str], first: Sequence[Fields]) -> bool:
    """It has the questions' words in a second row and, unless it is a workbook, its own ids in a third."""
    own = (
        name for name in names if re.fullmatch(r"(?:Start|End|Recorded)Date|ResponseId|Recipient\w+|IPAddress", name)
    )
    is_spelt_out = bool(first) and any(plain(first[0].get(name) or "") == plain(name) for name in own)
    return is_spelt_out or any(map(_has_import_ids, first[1:]))


def _has_import_ids(record: Fields) -> bool:
    return any(str(cell).startswith('{"ImportId"') for cell in record.values.values())


def _header(source: Source, delimiter: str, questions: Mapping[str, Question]) -> tuple[bool, Header] | None:
    """With whether it names a field. It is the first row that does or that is full, and so is never an answer."""
    csv.field_size_limit(max(MAX_LINE, csv.field_size_limit()))
    reader = csv.reader((line for _, line in source.lines()), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [Header(reader.line_num, delimiter, cells) for cells in islice(reader, _HEADER_WITHIN)]
    except csv.Error:
        return None
    widths = [sum(map(bool, row.cells)) for row in rows]
    for row, width in zip(rows, widths, strict=True):
        is_named = width > (max(widths) > 1) and _names_a_field(row.cells, source.columns, questions)
        if is_named or (width and 3 * width > 2 * max(widths)):
            return is_named, row
    return None


def _names_a_field(cells: Sequence[str], chosen: Mapping[str, str], questions: Mapping[str, Question]) -> bool:
    if _has_answer_field(cells, chosen, questions):
        return True
    try:
        found = matching(columns_of(column_names(cells)), questions, {})
    except InputError:
        return True
    return bool(found.columns) and not found.is_guessed


def _all_answers(record: Fields, found: Matching, students: Sequence[Column]) -> Submission:
    student = {column.wording: record.get(column.name) or "" for column in students}
    answers = {} if record.error else {name: record.get(column) or "" for name, column in found.columns.items()}
    state = (record.get("State") or record.get("Status") or "").lower()
    return Submission(record.values, student, answers, state not in ("in progress", "overdue", "never submitted"))


def _one_answer(record: Fields, questions: Mapping[str, Question]) -> tuple[Submission, InputError | None]:
    asked = record.get("question") or record.get("id") or ""
    name = next((name for name in questions if plain(name) == plain(asked)), None)
    others = [each for each in record.values if plain(each) not in (*FIELDS, "correct", "feedback", "points")]
    columns = _about_students(columns_of(list(record.values)), others, None)
    is_question = name is not None and not record.get("question")
    student = {c.name: record.get(c.name) or "" for c in columns if not (is_question and plain(c.name) == "id")}
    text = next((found for field in _ANSWERS if (found := record.get(field)) is not None), None)
    unmarked = Submission(record.values, student, {})
    if record.error or text is None:
        return unmarked, record.error or InputError(
            "no answer in this record", "Expected a field 'answer'.", record.place
        )
    if name is None and (len(questions) > 1 or (record.get("question") and not next(iter(questions)).isdigit())):
        advice = f"It has {listed(list(questions))}."
        return unmarked, InputError(f"the key has no question '{asked[:40]}'", advice, record.place)
    if (premises := record.get("premises")) is not None and record.get("answer") is record.get("proof") is None:
        text = f"{premises}\n|- {text}" if text.strip() else ""
    return unmarked._replace(answers={next(iter(questions)) if name is None else name: text}), None
