"""Practice: the key's questions without their answers, and the mark for an answer."""

from typing import Any

from arglogic.errors import InputError
from arglogic.marking import Marker, as_number, first_lines, given, how_to_answer, task
from arglogic.service.operations import Records
from arglogic.service.requests import Request
from arglogic.service.setup import Setup


class MarkRequest(Request):
    question: str
    answer: str


def exercises(setup: Setup) -> dict[str, Any]:
    questions = [
        {
            "name": name,
            "kind": each.marked_as,
            "text": each.text,
            "points": as_number(each.points),
            "given": given(each),
            "task": task(each),
            "how": how_to_answer(each),
            "start": first_lines(each),
            "has_formulas": each.marked_as in ("symbolise", "prove", "prove-or-refute", "dnf", "cnf", "connectives"),
        }
        for name, each in setup.questions.items()
    ]
    meanings = {name: text for each in setup.questions.values() for name, text in each.meanings.items()}
    return {"questions": questions, "meanings": dict(sorted(meanings.items()))}


def mark(request: MarkRequest, setup: Setup) -> Records:
    if not (question := setup.questions.get(request.question)):
        raise InputError("the key has no such question")
    marked = Marker().mark(request.answer, question)
    return [{"correct": marked.correct, "feedback": marked.feedback, "points": as_number(marked.points)}]
