"""When two wordings are one, and when they only have a subject in common."""

import re
from functools import lru_cache
from typing import TypeAlias

from arglogic.nl.english import lexicon, words

THINGS = ("item", "product", "order", "parcel", "purchase", "booking")
"""These stand for what the asker asks about, and restrict nothing."""
PEOPLE = ("customer", "client", "user", "person")
"""These stand for the asker."""
FEES = ("fee", "charge", "cost", "price")
A_KIND = "this is a case of"
"""How the meaning of a condition starts, if the document gives only a noun for it."""

_ARTICLES = ("a", "an", "any", "the")
_SAME = {"am": "is", "are": "is", "were": "was", "has": "have", "does": "do", "may": "can"}

Key: TypeAlias = tuple[str, ...]


class NotUnderstoodError(Exception):
    """Some words of a sentence have no sure meaning, so all of it is unread."""


@lru_cache(maxsize=1 << 16)
def key_of(wording: str) -> Key:
    """Its words in their order, without articles or agreement. Only wordings with one key are the same."""
    said = re.findall(r"[^\W_]+|[#+]", wording.lower().replace(A_KIND, "it is"))
    return tuple(map(_form_of, (word for word in said if word not in _ARTICLES)))


def _form_of(word: str) -> str:
    if word in words.FUNCTION_WORDS:
        return _SAME.get(word, word)
    lemma = lexicon.verb_forms(word).get("participle") if word.endswith("lled") else None  # "cancelled", "canceled"
    return lexicon.inflect(lemma, "participle") if lemma else lexicon.singular(word)


@lru_cache(maxsize=1 << 16)
def stems_in(text: str) -> frozenset[str]:
    """For finding what a sentence may bear on. Shared stems withhold an answer, and never give one."""
    said = (word for word in key_of(text.replace("cannot", "")) if word not in words.FUNCTION_WORDS)
    return frozenset("fee" if word in FEES else lexicon.word_stem(word) for word in said if word not in THINGS)


def kinds_named(heading: str) -> list[str]:
    """The wordings in which a case says that a section such as "Members" or "Electronics" is for it."""
    is_for_people = any(map(lexicon.is_person, key_of(heading)[-1:]))
    return [f"{A_KIND} {heading}", *([f"you are {heading}"] if is_for_people else [])]
