"""The classes of the grammar that a word can be in, such as NAME, FINITE or PREPOSITION."""

import re
from functools import lru_cache
from typing import NamedTuple

from arglogic.logic.language import number_text
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.words import FUNCTION_WORDS
from arglogic.nl.text import DATE_PATTERN, LEAP_YEAR, read_date, read_number

ITEM = "•"
"""Stands where an item of a list starts."""
FIRST_NAMES = frozenset(name for name in words.MALE | words.FEMALE if name not in words.KINSHIP_AND_TITLES)

_NEVER_IN_CLOSED = words.word_set("if then unless iff because therefore thus hence otherwise") | {ITEM, ";", ",", ":"}
_CLOSED_CLASSES = {
    "PREPOSITION": words.PREPOSITIONS | {"since", "unlike", "till"},
    "PARTICLE": words.PARTICLES,
    "MODAL": words.MODALS,
    "BE": words.BE - {"be", "been", "being"},
    "POSSESSIVE": words.POSSESSIVES,
    "PRONOUN": words.PRONOUNS - {"there"} | {"her", "this", "that", "these", "those"},
}


class Classified(NamedTuple):
    shown: str
    """A capital is left only on a name."""
    classes: frozenset[str]


@lru_cache(maxsize=1 << 16)
def classified(piece: str, is_first: bool) -> Classified:
    """A word by itself, apart from whether it starts its sentence, where its capital says nothing.

    It is an amount, a date, a function word, a mark or a content word, and gets every class that the dictionary allows.
    The grammar chooses among them.
    """
    key = piece.lower()
    classes = {"ANY"}
    if key not in _NEVER_IN_CLOSED:
        classes.add("PLAIN")
    if re.fullmatch(r"[a-z][0-9]?", key) and key != "i":
        classes.add("LETTER")
    shown, own = _amount_or_date(piece) or _word_or_mark(piece, is_first)
    return Classified(shown, frozenset(classes | own))


def _amount_or_date(piece: str) -> tuple[str, set[str]] | None:
    key = piece.lower()
    if number := read_number(piece):
        if number.currency:
            return piece, {"NUMBER"}
        if key[0].isalpha() and not key.isalpha():  # so that "forty-five" and "45" are one word
            key = number_text(number.value)
        return key, {"NUMBER", "WORD"} if key[-1].isdigit() else {"NUMBER"}
    if re.fullmatch(DATE_PATTERN, piece, re.VERBOSE) and read_date(piece, LEAP_YEAR):
        return piece, {"DATE"}
    return None


def _word_or_mark(piece: str, is_first: bool) -> tuple[str, set[str]]:
    key = piece.lower()
    ranks = {"ORDINAL"} if key in words.ORDINALS else set()
    if grade := lexicon.graded(key):
        ranks.add(grade[1].upper())
    is_shouted = piece.isupper() and len(key) > 1 and key != "us" and lexicon.is_known(key)
    has_a_capital = piece[0].isupper() and not is_shouted
    if key in FUNCTION_WORDS:
        shown, classes = _function_word(piece, has_a_capital, is_first)
    elif key[0].isalnum() or (key[0] in '"-' and key[1:]):
        shown, classes = _content_word(piece, has_a_capital, is_first)
    else:
        shown, classes = piece, set()
    return shown, classes | ranks


def _function_word(piece: str, has_a_capital: bool, is_first: bool) -> tuple[str, set[str]]:
    key = piece.lower()
    classes = {name for name, members in _CLOSED_CLASSES.items() if key in members}
    may_be_a_name = key in ("will", "may") or (has_a_capital and key in ("a", "us"))
    if may_be_a_name:
        classes |= {"WORD", "NAME"}
    if key == "being":
        classes.add("WORD")
    if key in words.HAVE | words.DO:
        classes |= _verb_classes(key)
    if lexicon.is_adverb(key):
        classes.add("ADVERB")
    if key in ("once", "there"):
        classes.add("MANNER")
    if may_be_a_name and has_a_capital and not is_first:
        return piece, classes
    return "I" if key == "i" else key, classes


def _content_word(piece: str, has_a_capital: bool, is_first: bool) -> tuple[str, set[str]]:
    key = piece.lower()
    is_a_first_name = key in FIRST_NAMES
    is_a_name = key[0] == '"' or is_a_first_name or (has_a_capital and not (is_first and _looks_common(key)))
    if not is_a_name:
        return key, {"WORD"} | _common_classes(key)
    may_be_common = not has_a_capital if is_a_first_name else is_first  # "mark", or "Rain" at the start
    return piece, {"WORD", "NAME"} | (_common_classes(key) if may_be_common else set())


def _looks_common(key: str) -> bool:
    """Whether a word is too unlike a name to be one just for its capital at the start of a sentence."""
    if not lexicon.is_known(key):
        return key.endswith(("ers", "ists", "ees"))
    return lexicon.is_plural(key) or key.endswith(("ing", "ly")) or not lexicon.can_be(key, "NOUN")


def _common_classes(key: str) -> set[str]:
    classes = _verb_classes(key)
    if lexicon.is_adverb(key):
        classes.add("ADVERB")
    if key in words.PARTICLES:
        classes.add("PARTICLE")
    if lexicon.can_be(key, "ADV") or lexicon.can_be(key, "ADJ") or key in words.TIMES:
        classes.add("MANNER")
    return classes


def _verb_classes(key: str) -> set[str]:
    forms = lexicon.verb_forms(key)
    finite = {"FINITE"} if forms.keys() & {"base", "third", "past"} else set()
    return finite | {form.upper() for form in forms if form not in ("third", "past")}
