"""Find the noun phrases of a text that a knowledge graph knows, and put others in their places."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from lemminflect import getInflection

from arglogic.nl.english import lexicon
from arglogic.nl.english import words as english

_LONGEST = 3  # words
_PLURAL = {"people", "police", "cattle"}
_BEFORE_VERB = english.MODALS | english.DO | english.SUBJECT_PRONOUNS | english.RELATIVES | {"not", "to", "t"}
_BEFORE_NOUN = english.DETERMINERS - {"this"} | english.PREPOSITIONS - {"to"}


class Mention(NamedTuple):
    start: int
    end: int
    phrase: str
    """In lower case, and in the singular."""
    plural: bool


def mentions(text: str, known: Container[str]) -> Iterator[Mention]:
    """From the left, the longest phrases first. There is no tagger: a word's neighbours tell a noun."""
    tokens = list(re.finditer(r"\w+(?:-\w+)*|\S", text))
    words = [token[0].lower() for token in tokens]
    first = 0
    while first < len(words):
        for last in reversed(range(first, min(first + _LONGEST, len(words)))):
            written = " ".join(words[first : last + 1])
            phrase = " ".join((*words[first:last], lexicon.singular(words[last])))
            if written in known and (
                phrase not in known or written.endswith("ics") or written in _PLURAL
            ):  # physics is not physic
                phrase = written
            if (
                phrase in known
                and words[first] not in english.FUNCTION_WORDS
                and (last > first or _is_noun(words, last))
            ):
                yield Mention(tokens[first].start(), tokens[last].end(), phrase, phrase != written or phrase in _PLURAL)
                first = last
                break
        first += 1


def _is_noun(words: Sequence[str], index: int) -> bool:
    word, (before, after) = words[index], (words[n] if 0 <= n < len(words) else "." for n in (index - 1, index + 1))
    if len(word) < 3 or not word[0].isalpha() or not lexicon.is_known(word):
        return len(word) > 2 and word[0].isalpha() and after not in ("'", "’")
    if not lexicon.can_be(word, "NOUN"):
        return False
    if lexicon.can_be(word, "ADJ") and (lexicon.can_be(after, "NOUN") or before in english.BE):
        return False
    if not lexicon.verb_forms(word) or before in _BEFORE_NOUN or after in english.AUXILIARIES:
        return True
    if index > 1 and words[index - 2] in _BEFORE_VERB and lexicon.verb_forms(before) and word.endswith("s"):
        return True  # the object of that verb
    if before in _BEFORE_VERB:
        return ("third" in lexicon.verb_forms(word) and before in ("to", "not")) or (
            before == "that" and lexicon.can_be(after, "NOUN")
        )
    return not (after in english.DETERMINERS or (word.endswith("ing") and before in english.BE))


def replaced(text: str, known: Container[str], replacements: Mapping[str, str]) -> str:
    """All at once, and keeping each phrase's number, its capital and the agreement of "a" or "an"."""
    for start, end, phrase, plural in reversed(list(mentions(text, known))):
        if new := replacements.get(phrase):
            new = _plural(new) if plural else new
            before, after = text[:start], text[end:]
            if article := re.search(r"(?i)\b(a)n?(\s+)$", before):
                before = f"{before[: article.start()]}{article[1]}{'n' * _starts_with_vowel(new)}{article[2]}"
            if plural and (mark := re.match(r"(['’])(?:s\b|(?=\s))", after)):
                after = mark[1] + "s" * (not new.endswith("s")) + after[mark.end() :]
            text = before + (new[0].upper() + new[1:] if text[start].isupper() else new) + after
    return text


def _plural(phrase: str) -> str:
    """The head is the last word, or the one before "of"."""
    front, of, rest = phrase.partition(" of ")
    *modifiers, head = front.split()
    return " ".join((*modifiers, next(iter(getInflection(head, "NNS")), head))) + of + rest


def _starts_with_vowel(phrase: str) -> bool:
    return bool(re.match(r"(?i)(?!uni[cfloqtv]|u[bkrst][aeiou]|eu|ewe|one\b)[aeiou]|hour|hono|hone[s]|heir", phrase))
