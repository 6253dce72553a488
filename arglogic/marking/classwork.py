"""A class's answers with their grades, the teacher's decisions, and what each question comes to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from arglogic.marking.grades import Grade
from arglogic.marking.grading import grade
from arglogic.marking.questions import Question


class Submission(NamedTuple):
    """One row of answers."""

    fields: Mapping[str, Any]
    """All its columns."""
    student: Mapping[str, str]
    """Those that say whose it is."""
    answers: Mapping[str, str]
    """By the name of the question."""
    is_finished: bool = True


class Decision(NamedTuple):
    """The teacher's grade for an answer, and for all that differ from it only in how they are typed."""

    question: str
    answer: str
    points: Fraction
    comment: str = ""


class Marked(NamedTuple):
    question: Question
    answer: str
    correct: bool | None
    points: Fraction | None
    """None while it needs review."""
    feedback: str
    group: str
    """The same for the answers that one decision covers."""
    slip: str = ""
    """The same for the wrong answers that make one mistake."""

    @property
    def verdict(self) -> str:
        """For the student."""
        if self.points is None:
            return "being reviewed."
        return f"{as_number(self.points)} of {as_number(self.question.points)}. {self.feedback}".strip()


class Group(NamedTuple):
    size: int
    marked: Marked
    """Its commonest member."""


class Summary(NamedTuple):
    question: Question
    answers: int
    right: int
    wrong: list[Group]
    """The largest first."""
    to_review: list[Group]


class Marker:
    """It grades each text once, however many students give it."""

    def __init__(self, decisions: Sequence[Decision] = ()) -> None:
        self._grades: dict[tuple[str, Question], Grade] = {}
        self._decisions: defaultdict[str, list[Decision]] = defaultdict(list)
        self._by_group: dict[Question, dict[str, Decision]] = {}
        self.unused = set(decisions)
        """The decisions that no answer has had yet."""
        for decision in decisions:
            self._decisions[decision.question].append(decision)

    def _grade(self, answer: str, question: Question) -> Grade:
        if (answer, question) not in self._grades:
            self._grades[answer, question] = grade(answer, question)
        return self._grades[answer, question]

    def _group(self, answer: str, question: Question) -> str:
        """Only in a proof do spaces matter."""
        typed = (
            "\n".join(answer.strip().splitlines()) if "prove" in question.kind else " ".join(answer.casefold().split())
        )
        found = self._grade(answer, question)
        return f"{found.correct} {found.read_as or typed}"

    def mark(self, answer: str, question: Question) -> Marked:
        found, group = self._grade(answer, question), self._group(answer, question)
        if question not in self._by_group:
            self._by_group[question] = {
                self._group(each.answer, question): each for each in self._decisions[question.name]
            }
        if decision := self._by_group[question].get(group):
            self.unused.discard(decision)
            is_right = decision.points == question.points
            reason = found.if_wrong if found.correct is None else found.feedback
            feedback = decision.comment or ("" if is_right else reason)
            return Marked(question, answer, is_right, decision.points, feedback, group, feedback or "Marked by hand.")
        share = found.share if found.correct or question.partial == "yes" else 0
        points = None if found.correct is None else round(share * question.points, 2)
        slip = found.slip or re.sub("Premise [0-9]+", "A premise", found.feedback)
        return Marked(question, answer, found.correct, points, found.feedback, group, slip)


def as_number(points: Fraction | None) -> int | float | None:
    return None if points is None else int(points) if points.denominator == 1 else float(points)


def summaries(questions: Iterable[Question], marks: Iterable[Marked]) -> list[Summary]:
    """For the questions that have an answer."""
    by_question: defaultdict[str, list[Marked]] = defaultdict(list)
    for marked in marks:
        by_question[marked.question.name].append(marked)
    return [_summary(question, by_question[question.name]) for question in questions if question.name in by_question]


def _summary(question: Question, marks: Sequence[Marked]) -> Summary:
    wrong = _grouped((marked.slip, marked) for marked in marks if marked.correct is False)
    to_review = _grouped((marked.group, marked) for marked in marks if marked.correct is None)
    return Summary(question, len(marks), sum(marked.correct is True for marked in marks), wrong, to_review)


def _grouped(marks: Iterable[tuple[str, Marked]]) -> list[Group]:
    groups: defaultdict[str, Counter[Marked]] = defaultdict(Counter)
    for key, marked in marks:
        groups[key][marked] += 1
    found = (Group(members.total(), members.most_common(1)[0][0]) for members in groups.values())
    return sorted(found, key=lambda group: -group.size)
