"""Open a policy, whether it is a document or a rulebook."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from arglogic.errors import InputError
from arglogic.formats import documents
from arglogic.formats.opening import Reading, opened
from arglogic.formats.rulebooks import FIRST_LINE, parse_rulebook
from arglogic.nl import policies
from arglogic.nl.policies import Policy
from arglogic.policies import Rulebook

if TYPE_CHECKING:
    from arglogic.nl.models import LLM

_FILE_NAME = re.compile(r"(?i)[^\n]{1,1000}\.(?:md|markdown|txt|html?|docx?|pdf|arg)|\S+[^\s.]")


def read_policy(source: str | os.PathLike[str], *, llm: "LLM | None" = None, encoding: str | None = None) -> Policy:
    """Read a document into rules, or open a rulebook.

    Args:
        source: A file of Markdown, text, HTML, Word or PDF, or an .arg rulebook. A string that is no file's name is
            the policy's text itself.
        llm: A model that writes rules for the sentences which are left unread. Each such rule has a caveat.
        encoding: That of a text file, if it is not UTF-8, UTF-16 or Windows-1252.

    Raises:
        InputError: If the file cannot be read, is a scan, or states no rule, or a rulebook has a fault.

    Example:
        >>> read_policy("You can vote if you are 18 or over.")
        <Policy of 1 rule>
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a policy must be a file's name or a text, not {type(source).__name__}")
    if isinstance(source, str) and not (source == "-" or _FILE_NAME.fullmatch(source)):
        return policy_from_text(source, llm)
    path = Path(source)
    try:
        if path.suffix.lower() in (".docx", ".doc", ".pdf") and path.is_file():
            return _policy(
                policies.read_rulebook(
                    (documents.pdf_blocks if path.suffix.lower() == ".pdf" else documents.word_blocks)(path)
                ),
                llm,
            )
        with opened(str(source), Reading(encoding=encoding)) as file:
            text = file.text()
        if path.suffix.lower() in (".html", ".htm"):
            return _policy(policies.read_rulebook(documents.html_blocks(text)), llm)
        if path.suffix.lower() == ".arg" and not FIRST_LINE.match(text):
            raise InputError("this is no rulebook", "A rulebook starts with the line `@policy 2`.")
        return policy_from_text(text, llm)
    except InputError as error:
        raise (error if error.place.startswith(str(source)) else error.at(str(source))) from None


def policy_from_text(text: str, llm: "LLM | None" = None) -> Policy:
    """It is never taken for a file's name."""
    return _policy(
        parse_rulebook(text) if FIRST_LINE.match(text) else policies.read_rulebook(documents.markdown_blocks(text)), llm
    )


def _policy(rulebook: Rulebook, llm: "LLM | None") -> Policy:
    if llm:
        rulebook = policies.with_model_rules(rulebook, llm)
    if not (rulebook.rules or rulebook.unread):
        raise InputError("the document states no rule", 'A rule has a word such as "can", "must", "if" or "unless".')
    return Policy(rulebook)
