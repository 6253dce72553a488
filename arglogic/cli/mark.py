"""`arglogic mark`"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer import Argument, Option

from arglogic.cli.batch import Exit
from arglogic.cli.check_proof import Basic
from arglogic.cli.english import encode
from arglogic.cli.inputs import gather, reading_for, refuse_to_overwrite
from arglogic.cli.options import EnglishOptions, FileOptions, InputOptions, Json
from arglogic.cli.terminal import Styled, complain, note, show, show_json
from arglogic.errors import InputError
from arglogic.formats.arguments.loading import all_good
from arglogic.formats.classes.decisions import Decisions, read_decisions, write_decisions
from arglogic.formats.classes.gradebooks import canvas_gradebook, gradebook
from arglogic.formats.classes.keys import questions_in
from arglogic.formats.classes.quizzes import how_to_name, is_from_canvas, listed
from arglogic.formats.classes.submissions import Sheet, read_submissions
from arglogic.formats.files.opening import ReadingOptions
from arglogic.formats.files.output import Kind, check_outputs, replacing, write_text
from arglogic.formats.files.spreadsheets import write_records
from arglogic.logic.syntax import Notation
from arglogic.marking import (
    Marked,
    Marker,
    Question,
    Student,
    Submission,
    Summary,
    as_number,
    students_of,
    summaries,
    with_setting,
)
from arglogic.nl.feedback import clip, counted
from arglogic.report.classes import class_page, feedback_page

_RESULTS: dict[str, Kind] = {"gradebook.csv": "gradebook", "feedback.html": "feedback page", "class.html": "class page"}
_FILES = *_RESULTS, "review.csv"
_MARKS = "correct", "feedback", "points"


class _Row(NamedTuple):
    submission: Submission
    marks: list[Marked]
    error: InputError | None
    has_columns: bool
    """One for each question."""


def mark(
    options: FileOptions,
    sources: Annotated[list[str], Argument(metavar="FILE", help="The answers: a table, a quiz's export, or JSON.")],
    key: Annotated[str, Option(help="A file with a named argument for each question, or one sequent.")],
    out: Annotated[
        Path | None,
        Option(
            metavar="FOLDER", help="Write a gradebook, feedback and answers to review. FILE.csv gets just the marks."
        ),
    ] = None,
    basic: Basic = False,
    as_json: Json = False,
) -> None:
    """Mark a class's answers against a key as right, wrong or needing review, with feedback for each."""
    folder = _folder(out, [*sources, key])
    if folder:
        check_outputs({folder / name: kind for name, kind in _RESULTS.items()})
    elif out:
        check_outputs({out: "marks"})
    questions = read_key(key, options.notation, basic)
    decisions = read_decisions(folder / "review.csv", questions) if folder else Decisions([], [])
    marker = Marker(decisions.valid)
    sheets = {path: read_submissions(path, reading_for(options), questions) for path in sources}
    rows = [row for path, sheet in sheets.items() for row in _marked(path, sheet, questions, marker)]
    if not rows:
        raise InputError("there are no answers", place=", ".join(sources))
    for row in rows:
        if row.error:
            complain(row.error)
    for decision in (each for each in decisions.valid if each in marker.unused):
        note(
            f"review.csv has a decision on {decision.question} that fits no answer: {clip(decision.answer)}", "warning"
        )
    found = summaries(questions.values(), (marked for row in rows for marked in row.marks))
    if unanswered := [name for name in questions if name not in {each.question.name for each in found}]:
        note(f"no answer was found to {', '.join(unanswered[:10])}", "warning")
    if folder:
        _write_folder(folder, rows, found, decisions, Path(key).stem if Path(key).suffix else "Logic")
    elif out:
        with replacing(out, "marks") as draft:
            write_records(draft, list(map(_with_marks, rows)))
    if as_json:
        for row in rows:
            _show_json(row)
    else:
        _summarise(found, folder)
    needs_review = any(summary.to_review for summary in found)
    raise typer.Exit(Exit.BAD_INPUT if any(row.error for row in rows) else Exit.LIMIT if needs_review else Exit.DONE)


def _folder(out: Path | None, inputs: Sequence[str]) -> Path | None:
    is_folder = out and (out.is_dir() or not (out.suffix or out.exists()))
    if out and not is_folder and out.suffix.lower() != ".csv":
        raise InputError("--out takes a folder, or a .csv file", place=str(out))
    for path in [out / name for name in _FILES] if out and is_folder else [out]:
        refuse_to_overwrite(path, inputs)
    return out if is_folder else None


def read_key(key: str, notation: Notation = "standard", basic: bool = False) -> dict[str, Question]:
    records = all_good(encode(gather([key], InputOptions(notation=notation)), EnglishOptions()))
    questions = questions_in(records, key, ReadingOptions(notation=notation))
    if basic:
        return {
            name: with_setting(each, "rules", "basic") if each.rules is None else each
            for name, each in questions.items()
        }
    return questions


def _marked(path: str, sheet: Sheet, questions: Mapping[str, Question], marker: Marker) -> list[_Row]:
    if sheet.has_proofs:
        questions = {name: replace(each, kind=each.kind or "prove") for name, each in questions.items()}
    rows = []
    for submission, error in sheet.rows:
        marks = [marker.mark(text, questions[name]) for name, text in submission.answers.items()]
        rows.append(_Row(submission, marks, error, sheet.by_column is not None))
    if sheet.by_column and sheet.by_column.is_guessed and rows:
        _check_order(path, sheet.by_column.columns, rows)
    return rows


def _check_order(path: str, columns: Mapping[str, str], rows: Sequence[_Row]) -> None:
    """Columns in another order than the key's would leave some question with no right answer."""
    solved = {marked.question.name for row in rows for marked in row.marks if marked.correct}
    if name := next((name for name in columns if name not in solved), None):
        cause = f"no column names a question, and in the likeliest there is no right answer to {name}"
        raise InputError(
            cause, f"The columns are {listed(list(columns.values()))}.\n{how_to_name(name, columns[name])}", path
        )
    taken = (f"{name}: {listed([column])}" for name, column in columns.items())
    note("\n".join(("no column names a question, so these are taken", *taken)), "warning")


def _marks(marked: Marked) -> dict[str, Any]:
    return {"correct": marked.correct, "feedback": marked.feedback, "points": as_number(marked.points)}


def _show_json(row: _Row) -> None:
    for marked in row.marks:
        question = {"question": marked.question.name} if row.has_columns else {}
        show_json(_fields(row) | question | _marks(marked))


def _fields(row: _Row) -> dict[str, Any]:
    return {f"{name} (original)" if name in _MARKS else name: value for name, value in row.submission.fields.items()}


def _with_marks(row: _Row) -> dict[str, Any]:
    if row.error:
        return _fields(row) | {"correct": None, "feedback": f"Not marked: {row.error.cause}."}
    if not row.has_columns:
        return _fields(row) | _marks(row.marks[0])
    marks = {f"{each.question.name} {name}": value for each in row.marks for name, value in _marks(each).items()}
    return _fields(row) | marks | {"total": as_number(Student({}, row.marks).total)}


def _write_folder(
    folder: Path, rows: Sequence[_Row], found: Sequence[Summary], decisions: Decisions, title: str
) -> None:
    is_canvas = is_from_canvas(list(rows[0].submission.fields))
    attempts = [Student(r.submission.student, r.marks, bool(r.error), r.submission.is_finished) for r in rows]
    students = students_of(attempts)
    if twice := [student.name for student in students if student.has_retried]:
        note(f"{counted(len(twice), 'student')} answered more than once, and the best attempt counts: {listed(twice)}")
    questions = [summary.question for summary in found]
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write the folder: {error.strerror}", place=str(folder)) from None
    write_decisions(folder / "review.csv", decisions, found)
    grades = canvas_gradebook(students, questions, title) if is_canvas else gradebook(students, questions)
    with replacing(folder / "gradebook.csv", "gradebook") as draft:
        write_records(draft, grades)
    out_of = sum((question.points for question in questions), Fraction(0))
    write_text(folder / "feedback.html", "feedback page", feedback_page(title, students, out_of))
    write_text(folder / "class.html", "class page", class_page(title, found, attempts, len(students)))


def _summarise(found: Sequence[Summary], folder: Path | None) -> None:
    for question, answers, right, wrong, to_review in found:
        share = f"  {right:,} of {counted(answers, 'answer')} correct ({right / answers:.0%})"
        waiting = f", and {sum(group.size for group in to_review):,} to review" if to_review else ""
        show(Styled(question.name, "bold"), share, Styled(waiting, "yellow"))
        for size, marked in (*wrong[:3], *to_review[:3]):
            text = clip(" ⏎ ".join(line.strip() for line in marked.answer.splitlines())) or "(empty)"
            show(f"  {size:>4} {'?' if marked.correct is None else '×'} ", text)
            show(Styled(f"         {clip(marked.feedback)}", "dim"))
    if any(summary.to_review for summary in found):
        where = f"in {folder / 'review.csv'}" if folder else "in the file that --out FOLDER writes"
        note(f"Decide the answers to review {where}, and run this again.")
    if folder:
        note(f"Wrote {', '.join(_FILES)} in {folder}.")
