"""What goes into the parser, and what it has to say beside the formulas."""

from typing import Literal, NamedTuple, TypeAlias

Notation: TypeAlias = Literal["standard", "textbook"]


class Part(NamedTuple):
    """A text to parse."""

    text: str
    start: Literal["formula", "premises", "sequent", "entry"] = "formula"
    """The rule of the grammar that it has to fit."""
    place: str = ""
    """For errors, such as "premise 2"."""
    line: int | None = None
    """Where the text starts, if it is from a file."""


class Notes(NamedTuple):
    caveats: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
