"""Plain text: an argument a paragraph, unless it is a table or a list of sequents."""

import logging
import re
from collections.abc import Iterator
from itertools import groupby

from arglogic.formats.arguments.arg_files import read_arg
from arglogic.formats.arguments.fields import record
from arglogic.formats.arguments.table_files import header_of, read_table
from arglogic.formats.files.source import Record, Source

logger = logging.getLogger("arglogic")


def read_text(source: Source) -> Iterator[Record]:
    if (header := header_of(source)) and header.delimiter == "\t" and header.cells[1:]:
        return read_table(source)  # Excel's "Text (Tab delimited)"
    lines = (line for _, line in source.lines() if line.strip() and not line.lstrip().startswith("#"))
    if (first := next(lines, "")).startswith("Discussion Title:"):
        logger.warning("%s: read as prose. If it is Kialo's export, --format kialo reads its graph", source.name)
    return read_arg(source) if re.search(r"\|-(?!-)|\|=|[⊢⊨]|^@version", first) else _paragraphs(source)


def _paragraphs(source: Source) -> Iterator[Record]:
    for blank, group in groupby(source.lines(), key=lambda numbered: not numbered[1].strip()):
        if not blank:
            numbers, lines = zip(*group, strict=True)
            yield record(source, numbers[0], {"text": "".join(lines).strip()})
