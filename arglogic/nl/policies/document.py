"""A document as the reader needs it, whatever file it came from."""

import re
from typing import NamedTuple, TypeAlias

MAX_CHARACTERS = 2_000_000
"""About 600 pages."""
LOWEST_LEVEL = 7
"""Of a line that is a heading only by its bold type or its colon."""


class Heading(NamedTuple):
    text: str
    place: str
    level: int = 1


class Item(NamedTuple):
    text: str
    place: str
    items: tuple["Item", ...] = ()
    number: str = ""
    """The automatic one that the page shows before it."""


class Paragraph(NamedTuple):
    """With the list that follows it. A list that follows no paragraph has one with no text."""

    text: str
    place: str
    items: tuple[Item, ...] = ()


class Table(NamedTuple):
    rows: tuple[tuple[str, ...], ...]
    """The first is the header."""
    places: tuple[str, ...]


class Footnote(NamedTuple):
    text: str
    place: str
    follows_its_sentence: bool = False
    """If not, its mark is on a heading, an item or a cell, or nowhere."""


class Aside(NamedTuple):
    """What the page shows outside its text: a running head, a menu or a picture."""

    text: str
    place: str


class Unreadable(NamedTuple):
    """A part, such as a page, that may say anything."""

    text: str
    place: str


Block: TypeAlias = Heading | Paragraph | Table | Footnote | Aside | Unreadable


def unreadable(text: str) -> str:
    """Mark words, such as an equation's, whose meaning is not in their letters. Their sentence will be unread."""
    sentences = re.split(r"(?<=[.!?]) ", " ".join(text.split()))
    return " ".join(f"⟦{said[:-1]}⟧." if said.endswith(".") and said[:-1] else f"⟦{said}⟧" for said in sentences)


def has_unreadable(text: str) -> bool:
    return "⟦" in text or "⟧" in text
