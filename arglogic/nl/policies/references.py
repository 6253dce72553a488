"""The numbers of a document's clauses, and the sentences that refer to them."""

import re
from collections.abc import Iterable, Iterator

from arglogic.nl.policies.document import Block, Heading, Item, Paragraph

NUMBERING = re.compile(r"(?:[0-9]+(?:\.[0-9]+)+\.?|[0-9]+\.|\(?[a-z0-9]\)) +")
REFERENCE = re.compile(
    r"(?i)\b(?P<word>clause|section|paragraph|rule|article|item|point)s? (?P<number>[0-9]+(?:\.[0-9]+)*)\b(?: above)?"
)


def number_of(block: Heading | Paragraph | Item) -> str:
    """Automatic or typed, as a reference would give it."""
    if isinstance(block, Item) and block.number:
        label = block.number
    else:
        typed = re.match(r"[0-9.]+ " if isinstance(block, Heading) else NUMBERING, block.text)
        label = typed[0] if typed else ""
    digits = re.search(r"[0-9]+(?:\.[0-9]+)*", label)
    return digits[0] if digits else ""


def numbers_in(blocks: Iterable[Block | Item]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading | Paragraph | Item):
            yield number_of(block)
        if isinstance(block, Paragraph | Item):
            yield from numbers_in(block.items)
