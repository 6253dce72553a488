"""From text to search terms. An index stores them, so a change here is a change of its format."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from arglogic.nl.text.negation import NT

# "Not" is among them, so that a claim's denial is found as well as the claim.
_STOP = """a about also am an and are as at be because been being but by can cannot could did do does for from had has
have he her his how i if in into is it its may might more must my no nor not of on or ought our s shall she should so
such than that the their them then there these they this those to too very was we were what when which while who
why will with would you your"""
# Those of Latin, Greek and Cyrillic, the optional vowels of Hebrew and Arabic, and the marks that style an emoji.
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u064b-\u0652\u20d0-\u20ff\ufe00-\ufe0f]")
_STOP_WORDS = frozenset(_STOP.split())


def words(text: str) -> list[str]:
    """In lower case and without accents, and with "n't" as "not"."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return re.sub("[^a-z0-9 ]", _spaced, re.sub(rf"(?:\b(?:ca|wo|sha))?{NT}\b", " not", plain)).split()


def _spaced(found: re.Match[str]) -> str:
    """Vowel signs belong to their words. An ideograph or a kana stands alone, as its script has no spaces."""
    if unicodedata.category(character := found[0])[0] not in "LMN":
        return " "
    return f" {character} " if unicodedata.east_asian_width(character) == "W" and character >= "\u3040" else character


def terms(text: str) -> list[str]:
    """The stems of the words that carry content, or of all words if none does."""
    every = words(text)
    return [stem(word) for word in [word for word in every if word not in _STOP_WORDS] or every]


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    # Porter's algorithm is frozen, unlike its successor.
    return str(snowballstemmer.stemmer("porter").stemWord(word)) or word
