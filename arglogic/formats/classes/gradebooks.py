"""A row for each student, in a shape that a gradebook imports."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from arglogic.formats.files.text_records import plain
from arglogic.marking import Question, Student, as_number

_CANVAS = {"Student": "name", "ID": "id", "SIS User ID": "sisid", "SIS Login ID": "", "Section": "section"}


def gradebook(students: Sequence[Student], questions: Sequence[Question]) -> list[Mapping[str, object]]:
    """Moodle asks which of these columns to take. A total is left empty while an answer needs review."""
    out_of = as_number(sum((question.points for question in questions), Fraction(0)))
    return [
        {
            **student.identity,
            **{question.name: None for question in questions},
            **{marked.question.name: as_number(marked.points) for marked in student.marks},
            "total": as_number(student.total),
            "out of": out_of,
            "feedback": "\n".join(f"{marked.question.name}: {marked.verdict}" for marked in student.marks),
        }
        for student in students
    ]


def canvas_gradebook(
    students: Sequence[Student], questions: Sequence[Question], title: str
) -> list[Mapping[str, object]]:
    """Canvas takes every column after its own five for an assignment."""
    out_of = as_number(sum((question.points for question in questions), Fraction(0)))
    rows: list[Mapping[str, object]] = []
    for student in students:
        known = {plain(name): value for name, value in student.identity.items()}
        identity = {column: known.get(name, known.get(f"{name}names")) for column, name in _CANVAS.items()}
        rows.append({**identity, title: as_number(student.total)})
    return [{**dict.fromkeys(_CANVAS), "Student": "Points Possible", title: out_of}, *rows]
