"""How large a document may be."""

from arglogic.errors import InputError
from arglogic.nl.policies import MAX_CHARACTERS

MAX_BYTES = 50_000_000
"""Of a Word or PDF file, and of what a Word file unpacks to."""
MAX_PAGES = 600
MAX_DEPTH = 100


def check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"longer than the limit of {MAX_CHARACTERS:,} characters of text")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES:,} bytes")
