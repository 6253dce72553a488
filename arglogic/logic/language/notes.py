"""What a reader has to say about its reading."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple


class Kind(StrEnum):
    """Why there is a note. Code acts on this, and never on a note's text."""

    # Caveats that can hide a valid argument.
    CLOSED = "closed"
    NEAR_MISS = "near_miss"
    NOT_DEDUCTIVE = "not_deductive"
    # Caveats that can make a bad argument look valid, if it rests on their sentence.
    AMBIGUOUS = "ambiguous"
    PRONOUN = "pronoun"
    TENSE = "tense"
    UNSAFE = "unsafe"
    SUPPOSITION = "supposition"
    # Caveats that hold whatever the verdict is.
    MISCALCULATION = "miscalculation"
    SKIPPED = "skipped"
    UNCHECKED = "unchecked"
    UNREAD = "unread"
    QUALIFICATION = "qualification"
    LEFT_OUT = "left_out"
    CIRCULAR = "circular"
    CITATION = "citation"
    SYMBOLS = "symbols"
    UNBOUND = "unbound"
    REGROUPED = "regrouped"
    WORDING = "wording"
    DISAGREEMENT = "disagreement"
    DOUBT = "doubt"
    # Assumptions.
    ASSUMED = "assumed"
    EARLIER_STEP = "earlier_step"
    WIDENED = "widened"
    UNSTATED = "unstated"
    UNSTATED_STEP = "unstated_step"
    # Remarks, which are neither.
    SET_ASIDE = "set_aside"
    BAD_STEP = "bad_step"
    BROUGHT_IN = "brought_in"
    NEW_MISTAKE = "new_mistake"
    CARRIED = "carried"

    def __repr__(self) -> str:
        return repr(self.value)


ASSUMPTIONS = frozenset({Kind.ASSUMED, Kind.EARLIER_STEP, Kind.WIDENED, Kind.UNSTATED, Kind.UNSTATED_STEP})
REMARKS = frozenset({Kind.SET_ASIDE, Kind.BAD_STEP, Kind.BROUGHT_IN, Kind.NEW_MISTAKE, Kind.CARRIED})
CAVEATS = frozenset(Kind) - ASSUMPTIONS - REMARKS


class Note(NamedTuple):
    """A caveat, an assumption or a remark.

    Attributes:
        kind: A string such as `"closed"` or `"pronoun"`. docs/english.md lists them.
        text: The note as a sentence.
        span: Where its words start and end in the passage's text, or None if it is about no words.
        words: Those words as the argument's `sources` have them, without any Markdown.

    Example:
        >>> from arglogic import read
        >>> text = "Most dogs bark. Rex is a dog. So Rex barks."
        >>> note = read(text)[0].notes[0]
        >>> note.kind, text[slice(*note.span)]
        ('closed', 'Most dogs')
    """

    kind: Kind
    text: str
    span: tuple[int, int] | None = None
    words: str = ""

    def as_dict(self) -> dict[str, Any]:
        """Its kind, its text and its span as plain values.

        Example:
            >>> Argument([], "p", caveats=["Unsure."]).notes[0].as_dict()["text"]
            'Unsure.'
        """
        return {"kind": str(self.kind), "text": self.text, "span": self.span and list(self.span), "words": self.words}


def once_each(notes: Iterable[Note]) -> tuple[Note, ...]:
    """One for each text, in order. One that came as a plain string gives way to one that has a kind or a span."""
    found: dict[str, Note] = {}
    for note in notes:
        if found.setdefault(note.text, note) in (Note(Kind.DOUBT, note.text), Note(Kind.ASSUMED, note.text)):
            found[note.text] = note
    return tuple(found.values())


def is_unchecked(notes: Iterable[Note]) -> bool:
    """Whether the reader could check only the sums. An argument with such notes gets no verdict."""
    return any(note.kind is Kind.UNCHECKED for note in notes)
