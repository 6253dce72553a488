"""A file being read, and the records that come out of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, TextIO

from arglogic.errors import ArglogicError, InputError
from arglogic.logic.syntax import Argument, Notation
from arglogic.nl.text import Passage

STANDARD_INPUT = "standard input"
MAX_LINE = 8_000_000
MAX_DOCUMENT = 200_000_000
"""Characters in a file that has to be read whole, such as a JSON array."""

_UNDECODED = re.compile("[\udc80-\udcff\0]")


class Record(NamedTuple):
    place: str
    item: Argument | Passage | ArglogicError
    """A bad record is its error, which already names the place."""


@dataclass(frozen=True)
class Source:
    name: str
    stream: TextIO
    """Seekable, and opened with `surrogateescape`, so that a bad byte can be traced to its line."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a field, the column that holds it, where that has another name."""
    per: str = "graph"
    """Whether an argument graph gives one argument, or one for each "inference"."""
    notation: Notation = "standard"

    def lines(self, limit: int = MAX_LINE) -> Iterator[tuple[int, str]]:
        """The numbered lines, from the start."""
        self.stream.seek(0)
        for number in count(1):
            if not (line := self.stream.readline(limit + 1)):
                return
            if len(line) > limit:
                raise InputError(f"longer than the limit of {limit:,} characters", place=self.place(number))
            if _UNDECODED.search(line):
                raise InputError(
                    f"not {self.stream.encoding.removesuffix('-sig').upper()} text",
                    "Nothing after this is read. Save the file as UTF-8, or name its encoding, as in\n"
                    "--encoding cp1252 or --encoding utf-16.",
                    self.place(number),
                )
            yield number, line.lstrip("\ufeff")

    def text(self) -> str:
        lines, size = [], 0
        for _, line in self.lines(MAX_DOCUMENT):
            lines.append(line)
            if (size := size + len(line)) > MAX_DOCUMENT:
                raise InputError(f"longer than the limit of {MAX_DOCUMENT:,} characters", place=self.name)
        return "".join(lines)

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def bad(self, line: int, error: ArglogicError) -> Record:
        return Record(self.place(line), error.at(self.place(line)))
