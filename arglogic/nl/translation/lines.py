"""The values that the phases hand on: a text's parts, their formulas, and doubts about those."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from arglogic.logic.language import Formula, Kind, Note, Term
from arglogic.nl.text import CleanText, Span, clipped


@dataclass(frozen=True, eq=False)
class Part:
    """A sentence, a row of a table, or a step of some reasoning."""

    words: str
    span: Span
    label: str = ""
    """What stands before its words, such as "3." or "Premises:"."""
    step: int = 0
    """Its number in the reasoning, if it is a step."""
    cites: tuple["Part", ...] | None = None
    """The only parts that it may use, if it names them."""
    cut_from: str = ""
    """The whole sentence, if this is only the claim or the reason in it."""
    is_supposed: bool = False
    bad_citations: tuple[Note, ...] = ()
    false_equations: tuple[tuple[Formula, Note], ...] = ()
    """Those that were found with no model, each with its note."""

    @property
    def with_label(self) -> str:
        return f"{self.label} {self.words}".strip()


class Outline(NamedTuple):
    """What a passage gives, and what is to be held against that."""

    text: CleanText
    given: tuple[Part, ...]
    claims: tuple[Part, ...]
    kind: Literal["argument", "question", "options", "reasoning"]
    """Only in an argument may a given sentence turn out to be a conclusion."""
    question: str = ""
    """What the reasoning answers, if that was given apart."""

    def note(self, kind: Kind, text: str, part: Part | None) -> Note:
        return self.text.note(kind, text, part.span) if part else Note(kind, text)


@dataclass(frozen=True, eq=False)
class Line:
    """Some words with their formula."""

    words: str
    formula: Formula
    part: Part | None = None
    """None for what goes without saying."""
    other_readings: tuple[Formula, ...] = ()
    is_unread: bool = False
    """The model could not say it, so the formula is one atom for all of it."""
    step: int = 0
    """Of a claim: the number by which it is shown."""

    @property
    def cites(self) -> tuple[Part, ...] | None:
        return self.part.cites if self.part else None


class Encoding(NamedTuple):
    """A part that claims nothing has no line."""

    premises: tuple[Line, ...]
    unstated: tuple[Line, ...]
    claims: tuple[Line, ...]
    meanings: Mapping[str, str]
    asked: Term | None = None
    """The quantity that the source asks for."""
    are_options: bool = False
    """If so, no claim may use another."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return *self.premises, *self.unstated, *self.claims


class Doubt(NamedTuple):
    """A caveat about one line."""

    line: Line
    kind: Kind
    text: str

    def __str__(self) -> str:
        return f'In "{clipped(self.line.words)}", {self.text.removesuffix(".")}.'
