"""Text to formulas, through the Lark grammar."""

import logging
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any, cast

from lark import Lark, UnexpectedInput

from arglogic.errors import InputError
from arglogic.logic.formula import Formula
from arglogic.logic.syntax.builder import PARSER_OPTIONS, as_built
from arglogic.logic.syntax.errors import BadTokenError
from arglogic.logic.syntax.lexer import RememberingLexer
from arglogic.logic.syntax.parts import Notation, Notes, Part

logger = logging.getLogger("arglogic")

MAX_LENGTH = 1_000_000

_NO_NOTES = Notes()
_COMPARES_TERMS = re.compile(r"\b(\w\w+)\([^()]*\) ?> ?\1\([^()]*\)")
_MAY_RUN_TOGETHER = re.compile(r"[v·][A-Zp-s(]|[AE][w-z][A-Z(]")


def parse(text: str, *, notation: Notation = "standard") -> Formula:
    """Read a formula.

    Args:
        text: A propositional or first-order formula, in any of the spellings of docs/input.md.
        notation: With `"textbook"`, `Fx` is `F(x)`, `PvQ` is `P | Q`, `Ax` and `Ex` are quantifiers, and `^` is "and".

    Raises:
        ParseError: If the text is not a formula. The message shows the place.

    Example:
        >>> parse("(x)(Fx ⊃ Gx)")
        parse('∀x (F(x) -> G(x))')
    """
    (formula,), notes = parse_parts([Part(text)], notation)
    for note in (*notes.caveats, *notes.assumptions):
        logger.warning("%s", note)
    return cast(Formula, formula)


def as_formula(value: Formula | str) -> Formula:
    return value if isinstance(value, Formula) else parse(value)


def parse_parts(parts: Sequence[Part], notation: Notation = "standard") -> tuple[list[Any], Notes]:
    """Read the texts of one argument. Each gives what its rule builds."""
    check_notation(notation)
    if not parts:
        return [], _NO_NOTES
    parts = [_prepared(part) for part in parts]
    values, notes = _parse_extended(parts, as_textbook=True) if notation == "textbook" else _parse_standard(parts)
    return [as_built(v) if part.start == "formula" else v for part, v in zip(parts, values, strict=True)], notes


def _parse_standard(parts: Sequence[Part]) -> tuple[list[Any], Notes]:
    parsed = None
    # The propositional grammar comes first. It loads and runs faster, and what it accepts means what it always has.
    with suppress(UnexpectedInput, BadTokenError):
        parsed = [_lark().parse(part.text, start=part.start) for part in parts], _NO_NOTES
    texts = " ".join([part.text for part in parts])
    if parsed and ")" in texts and (compared := _COMPARES_TERMS.search(texts)):
        logger.warning('%.80s is read as "if … then": a term can be compared only with a number.', compared[0])
    if _MAY_RUN_TOGETHER.search(texts):
        _warn_of_lookalike(texts if parsed else texts.replace("·", " "))
    return parsed or _parse_extended(parts, as_textbook=False)


def check_notation(notation: str) -> None:
    if notation not in ("standard", "textbook"):
        raise InputError(f"the notation must be 'standard' or 'textbook', not {notation!r}")


@cache
def turnstile() -> re.Pattern[str]:
    """Any spelling of the turnstile, for those who must spot a sequent before parsing it."""
    spellings = _lark().get_terminal("_TURNSTILE").pattern.to_regexp()
    # A slash may also be part of an argument's name, which ends in a colon.
    return re.compile(rf"/\s*∴|(?:(?<!\w)|(?=\W))(?:{spellings})|(?<!\S)//?(?=\s)(?![\w.\-/ \t]{{0,200}}:)")


def _prepared(part: Part) -> Part:
    if not isinstance(part.text, str):
        raise InputError(f"expected a formula or its text, not {type(part.text).__name__}", place=part.place)
    if len(part.text) > MAX_LENGTH:
        place = f"line {part.line}" if part.line else part.place
        raise InputError(f"longer than the limit of {MAX_LENGTH:,} characters", f"It has {len(part.text):,}.", place)
    return part if part.text.isascii() else part._replace(text=unicodedata.normalize("NFC", part.text))


def _parse_extended(parts: Sequence[Part], as_textbook: bool) -> tuple[list[Any], Notes]:
    from arglogic.logic.syntax.extended import parse_extended

    return parse_extended(parts, as_textbook)


def _warn_of_lookalike(text: str) -> None:
    from arglogic.logic.syntax.textbook import LOOKALIKE

    if name := LOOKALIKE.search(re.sub(r'\A[^:"“]*:|"(?:[^"\\]|\\.)*"|“[^”]*”', " ", text)):
        logger.warning(
            "%s is read as one name. If it is several symbols run together, use --notation textbook.", name[0]
        )


@cache
def _lark() -> Lark:
    # Not the contextual lexer, since keywords are reserved in every position.
    return Lark.open_from_package(__package__, "grammar.lark", lexer=RememberingLexer, **PARSER_OPTIONS)
