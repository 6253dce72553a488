"""Open a file as text, and tell its format."""

import io
import logging
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from arglogic.errors import InputError
from arglogic.formats.files.source import STANDARD_INPUT, Source
from arglogic.logic.syntax import Notation, check_notation

logger = logging.getLogger("arglogic")

_SAMPLE = 1 << 25  # bytes from which the encoding is told


@dataclass(frozen=True)
class ReadingOptions:
    """How to read files."""

    format: str | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    per: str = "graph"
    notation: Notation = "standard"

    def __post_init__(self) -> None:
        check_notation(self.notation)
        if not isinstance(self.columns, Mapping):
            raise InputError("columns must map fields to columns", 'An example is columns={"text": "Body"}.')
        if self.per not in ("graph", "inference"):
            raise InputError(f"per must be 'graph' or 'inference', not {self.per!r}")


@contextmanager
def opened(path: str, reading: ReadingOptions) -> Iterator[Source]:
    """A file, or standard input for `-`. A workbook comes as the CSV of its first sheet."""
    name, encoding = STANDARD_INPUT if path == "-" else path, reading.encoding
    try:
        with ExitStack() as stack:
            binary: IO[bytes] = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            if path == "-" or not binary.seekable():  # readers may go over a file twice
                pipe, binary = binary, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(pipe, binary)
            if (reading.format or Path(path).suffix[1:]).lower() == "xlsx":
                from arglogic.formats.files.workbooks import as_csv

                binary, encoding = io.BytesIO(as_csv(binary, name).encode()), "utf-8"
            encoding = encoding or _encoding(binary, name)
            try:
                stream = io.TextIOWrapper(binary, encoding, errors="surrogateescape")
            except LookupError:
                raise InputError(f"unknown encoding '{encoding}'") from None
            yield Source(name, stream, reading.columns, reading.per, reading.notation)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror or error}", place=name) from None
    except UnicodeError:
        raise InputError(f"not {encoding} text", place=name) from None


def _encoding(binary: IO[bytes], name: str) -> str:
    """That of the byte-order mark, or else UTF-8 if it fits, or else Windows-1252."""
    from bs4 import UnicodeDammit

    binary.seek(0)
    sample = binary.read(_SAMPLE) + binary.readline(_SAMPLE)
    if not sample:
        return "utf-8"
    found = UnicodeDammit(sample, user_encodings=["utf-8", "windows-1252"]).original_encoding or "utf-8"
    if not found.startswith("utf"):
        logger.warning("%s is not UTF-8, and is read as %s. If that is wrong, name its encoding.", name, found)
    return found


def format_of(source: Source, reading: ReadingOptions, default: str = "arg") -> str:
    if format := (reading.format or Path(source.name).suffix[1:]).lower():
        return format
    # A pipe has no extension, and a formula may start with a bracket too.
    first = next((line.strip() for _, line in source.lines() if line.strip()), "")
    is_json = re.match(r'[\[{\s]*(?:$|[]}]|(?<=\{)\s*")', first) and first[:1] in "[{"
    return default if not is_json else "jsonl" if first.endswith("}") else "json"
