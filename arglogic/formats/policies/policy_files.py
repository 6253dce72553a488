"""Open a policy, whether it is a document or a rulebook."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from arglogic.errors import InputError
from arglogic.formats import documents
from arglogic.formats.files.opening import ReadingOptions, opened
from arglogic.nl import policies, readers
from arglogic.nl.policies import Policy
from arglogic.policies import FIRST_LINE, Rulebook, parse_rulebook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from arglogic.nl.models import LLM
    from arglogic.nl.policies import Block
    from arglogic.nl.readers import LLMReader

_FILE_NAME = re.compile(r"(?i)[^\n]{1,1000}\.(?:md|markdown|txt|html?|docx?|pdf|arg)|\S+[^\s.]")


def read_policy(
    source: str | os.PathLike[str],
    *,
    reader: "LLMReader | str" = "rules",
    against: Policy | None = None,
    llm: "LLM | None" = None,
    encoding: str | None = None,
) -> Policy:
    """Read a document into rules, or open a rulebook.

    Args:
        source: A file of Markdown, text, HTML, Word or PDF, or an .arg rulebook. A string that is no file's name is
            the policy's text itself.
        reader: `"llm"` or an `LLMReader`, to have a model write a document's whole rulebook.
        against: An earlier version, of which the model keeps the variables, and all whose sentences are unchanged.
        llm: Short for `reader=LLMReader(llm)`.
        encoding: That of a text file, if it is not UTF-8, UTF-16 or Windows-1252.

    Raises:
        InputError: If the file cannot be read, is a scan, or states no rule, or a rulebook has a fault.

    Example:
        >>> read_policy("You can vote if you are 18 or over.")
        <Policy of 1 rule>
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a policy must be a file's name or a text, not {type(source).__name__}")
    if reader != "rules":
        llm = readers.llm_of(reader)
    old = against.rulebook if against else None
    if isinstance(source, str) and not (source == "-" or _FILE_NAME.fullmatch(source)):
        return policy_from_text(source, llm, old)
    path = Path(source)
    try:
        if path.suffix.lower() in (".docx", ".doc", ".pdf") and path.is_file():
            read_blocks = documents.pdf_blocks if path.suffix.lower() == ".pdf" else documents.word_blocks
            return _from_document(read_blocks(path), llm, old)
        with opened(str(source), ReadingOptions(encoding=encoding)) as file:
            text = file.text()
        if path.suffix.lower() in (".html", ".htm"):
            return _from_document(documents.html_blocks(text), llm, old)
        if path.suffix.lower() == ".arg" and not FIRST_LINE.match(text):
            raise InputError("this is no rulebook", "A rulebook starts with the line `@policy 2`.")
        return policy_from_text(text, llm, old)
    except InputError as error:
        raise (error if error.place.startswith(str(source)) else error.at(str(source))) from None


def policy_from_text(text: str, llm: "LLM | None" = None, old: Rulebook | None = None) -> Policy:
    """It is never taken for a file's name. A rulebook stays as it is."""
    if FIRST_LINE.match(text):
        return _policy(parse_rulebook(text))
    return _from_document(documents.markdown_blocks(text), llm, old)


def _from_document(blocks: "Sequence[Block]", llm: "LLM | None", old: Rulebook | None) -> Policy:
    return _policy(policies.written_by_model(blocks, llm, old) if llm else policies.read_rulebook(blocks))


def _policy(rulebook: Rulebook) -> Policy:
    if not (rulebook.rules or rulebook.unread):
        raise InputError("the document states no rule", 'A rule has a word such as "can", "must", "if" or "unless".')
    return Policy(rulebook)
