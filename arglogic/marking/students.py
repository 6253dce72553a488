"""Each student's marks, from the rows of one or more attempts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from arglogic.marking.classwork import Marked

_OF_MANY = re.compile("(?i)section|group|class|course")


class Student(NamedTuple):
    identity: Mapping[str, str]
    marks: list[Marked]
    has_bad_row: bool = False
    is_finished: bool = True
    has_retried: bool = False

    @property
    def name(self) -> str:
        return " · ".join(value for value in self.identity.values() if value.strip())

    @property
    def total(self) -> Fraction | None:
        """None until every answer has its points."""
        points = [marked.points for marked in self.marks if marked.points is not None]
        return None if self.has_bad_row or len(points) < len(self.marks) else sum(points, Fraction(0))


def students_of(rows: Iterable[Student]) -> list[Student]:
    """One for each identity. A row that names no one is a student by itself."""
    by_identity: defaultdict[object, list[Student]] = defaultdict(list)
    for number, row in enumerate(rows):
        key = tuple(" ".join(value.casefold().split()) for value in row.identity.values())
        by_identity[key if _names_someone(row.identity) else number].append(row)
    return list(map(_joined, by_identity.values()))


def _names_someone(identity: Mapping[str, str]) -> bool:
    """A section is many students, and Microsoft Forms writes "anonymous" where it has no address."""
    personal = (value for column, value in identity.items() if not _OF_MANY.match(column))
    return any(value.strip().casefold() not in ("", "anonymous") for value in personal)


def _joined(rows: Sequence[Student]) -> Student:
    """Rows that answer the same questions are attempts, of which the best counts. One in progress comes last."""
    attempts: defaultdict[frozenset[str], list[Student]] = defaultdict(list)
    for row in rows:
        attempts[frozenset(marked.question.name for marked in row.marks)].append(row)
    marks: dict[str, Marked] = {}
    for alike in attempts.values():
        best = max(alike, key=lambda attempt: (attempt.is_finished, _rank(attempt.marks)))
        for marked in best.marks:
            earlier = marks.get(marked.question.name, marked)
            marks[marked.question.name] = max(earlier, marked, key=lambda one: _rank([one]))
    has_retried = sum(len(row.marks) for row in rows) > len(marks)
    return Student(
        rows[0].identity, list(marks.values()), any(row.has_bad_row for row in rows), has_retried=has_retried
    )


def _rank(marks: Sequence[Marked]) -> tuple[Fraction, bool]:
    """The most that they can come to, so that there is no total while an attempt under review may be the best."""
    most = sum((marked.question.points if marked.points is None else marked.points for marked in marks), Fraction(0))
    return most, all(marked.points is not None for marked in marks)
