"""Names: when two spellings are one name, and how a name is written."""

import re
import unicodedata
from functools import lru_cache

from arglogic.logic.language.operators import OPERATORS, TRUTHS

QUANTIFIERS = frozenset({"exists", "exist", "forall", "for_all", "all", "some", "thereexists"})

PREDICATION = re.compile(r"[A-Z][0-9]*(?:[a-z][0-9]*)+")
"""A predicate and its arguments as textbooks run them together: `Fx`, `Rxy`."""

_KEYWORD = re.compile(r"(?:not|true|false)\b.*|and|xor|or|implies|iff|therefore", re.IGNORECASE)
_FLAT_TERM = re.compile(r"([^(), ]+)\(([^()]*)\)")
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")


def normalise(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


@lru_cache(maxsize=1 << 14)
def unquote(quoted: str) -> str:
    return normalise(re.sub(r'\\(["\\])', r"\1", quoted[1:-1]))


def is_quantifier(functor: str, arity: int) -> bool:
    """`Exists(x, P(x))` binds a variable, whereas `Exists(pluto)` is a ground term."""
    return arity > 1 and functor.lower() in QUANTIFIERS


def is_operator(name: str, arity: int) -> bool:
    if name in OPERATORS:
        return bool(arity) or name in TRUTHS
    if arity == 1:
        return name in ("-", "abs")
    return arity > 1 and name in ("+", "-", "*", "/", "min", "max")


@lru_cache(maxsize=4096)
def spell(name: str) -> str:
    """A name as the grammar reads it back: bare where that is safe, otherwise in quotes."""
    outline = name
    for _ in range(4):  # deeper terms are quoted, which names the same atom
        outline = _FLAT_TERM.sub(_collapse, outline) if len(outline) < 200 else outline
    return name if is_word(outline) else quote(name)


def spell_predicate(name: str, arity: int) -> str:
    """As it is written before its arguments."""
    return name if is_word(name) and not is_quantifier(name, arity) else quote(name)


def spell_function(name: str, arity: int) -> str:
    """Likewise, for a function or a name. One that is called `max` needs quotes, or it would be the operator."""
    return quote(name) if is_operator(name, arity) else spell_predicate(name, arity)


def is_word(text: str) -> bool:
    return text.isidentifier() and not _KEYWORD.fullmatch(text)


def _collapse(term: re.Match[str]) -> str:
    """Stand a well-formed term for a word, provided that it ends where a term may end."""
    functor, arguments = term[1], term[2].split(", ")
    well_formed = (
        is_word(functor)
        and not is_quantifier(functor, len(arguments))
        and all(is_word(argument) or _NUMBER.fullmatch(argument) for argument in arguments)
        and term.string[term.end() : term.end() + 1] in ("", ",", ")")
    )
    return "t" if well_formed else term[0]
