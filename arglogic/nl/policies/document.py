"""A document as the reader needs it, whatever file it came from."""

from typing import NamedTuple, TypeAlias

MAX_CHARACTERS = 2_000_000
"""About 600 pages."""


class Heading(NamedTuple):
    text: str
    place: str


class Item(NamedTuple):
    text: str
    place: str
    items: tuple["Item", ...] = ()


class Paragraph(NamedTuple):
    """With the list that follows it. A list that follows no paragraph has one with no text."""

    text: str
    place: str
    items: tuple[Item, ...] = ()


class Table(NamedTuple):
    rows: tuple[tuple[str, ...], ...]
    """The first is the header."""
    places: tuple[str, ...]


Block: TypeAlias = Heading | Paragraph | Table
