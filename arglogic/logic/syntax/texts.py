"""What goes into the parser."""

from typing import Literal, NamedTuple, TypeAlias

from arglogic.errors import InputError

Notation: TypeAlias = Literal["standard", "textbook"]


class Text(NamedTuple):
    """A text to parse."""

    text: str
    start: Literal["statement", "declared_premise", "conclusion", "premise_list", "sequent", "entry", "definition"] = (
        "statement"
    )
    """The rule of the grammar that it has to fit."""
    place: str = ""
    """For errors, such as "premise 2"."""
    line: int | None = None
    """Where the text starts, if it is from a file."""


def check_notation(notation: str) -> None:
    if notation not in ("standard", "textbook"):
        raise InputError(f"the notation must be 'standard' or 'textbook', not {notation!r}")
