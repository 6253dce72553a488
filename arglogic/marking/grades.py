"""What an answer gets."""

from fractions import Fraction
from typing import NamedTuple


class Grade(NamedTuple):
    correct: bool | None
    """None if it needs review."""
    feedback: str = ""
    share: Fraction = Fraction(0)
    """Of the question's points, where it gives partial credit."""
    read_as: str = ""
    """Answers with the same text here differ only in how they are typed."""
    slip: str = ""
    """What is wrong, without the place or the example, so that a class's slips can be counted. Or else the feedback."""
    if_wrong: str = ""
    """For an answer to review, what to tell the student if the teacher decides against it."""


RIGHT = Grade(True, share=Fraction(1))


def wrong(feedback: str, share: Fraction = Fraction(0), slip: str = "") -> Grade:
    return Grade(False, feedback, share, slip=slip)


def for_review(reason: str) -> Grade:
    """For something in the answer, which its student may be told."""
    return Grade(None, reason, if_wrong=reason)


def for_the_teacher(reason: str) -> Grade:
    """For review, through no fault of the answer."""
    return Grade(None, reason)
