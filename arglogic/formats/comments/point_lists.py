"""A user's own list of points."""

import re
from pathlib import Path

from arglogic.errors import InputError
from arglogic.formats.arguments.loading import load
from arglogic.formats.files.opening import ReadingOptions, opened
from arglogic.nl.text import Passage

_BULLET = re.compile(r"^\s*(?:[-*•]|[0-9]+[.)])\s+")


def load_points(path: str, encoding: str | None = None) -> list[Passage]:
    """One a line in a text file, and else one a record."""
    if Path(path).suffix.lower() in (".txt", ".text", ".md"):
        with opened(path, ReadingOptions(encoding=encoding)) as source:
            lines = (_BULLET.sub("", line).strip() for _, line in source.lines())
            return [Passage(line) for line in lines if line and not line.startswith("#")]
    items = load(path, encoding=encoding)
    if not all(isinstance(item, Passage) for item in items):
        raise InputError("points are in English, not formulas", place=path)
    return [item for item in items if isinstance(item, Passage)]
