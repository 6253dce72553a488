"""Find the comments that are no contribution, and those that repeat another."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from arglogic.nl.debate.declarations import declared_side, reasons_in
from arglogic.nl.debate.findings import Comment
from arglogic.nl.debate.topics import unit
from arglogic.nl.models import Encoder, nearest
from arglogic.nl.text import NT

REJECTED, JUNK, PERSONAL, OFF_SUBJECT = "rejected by a moderator", "junk", "about oneself", "off the subject"
EMPTY, NO_TEXT = "empty", "(empty)"
"""Why a record with no words is set aside, and the text that stands for it."""

_FILLER = re.compile(
    r"(?i)\W*(?:(?:test(?:ing)?|hello|hi|thanks|thank you|ok|okay|blah|lol|foo"
    r"|asdf\w*|qwert\w*|[0-9]+|([a-z])\1\1+)\b\W*)+"
)
# Only forms that can hold no view. "I live too far away" and "I am an opponent" are contributions.
_ABOUT_ONESELF = re.compile(
    r"(?i)\W*(?:i(?:['’]m| am) (?:an? (?:[\w-]+ ){,2}[\w-]+|from \w+(?: \w+)?|new here|retired|(?:un|self-)?employed"
    r"|confused|[\w ]{,40}\byears old(?: or \w+)?)"
    r"|i (?:work|live) (?:in|at|for) (?:\w+ ){,4}\w+|i (?:own|rent) (?:\w+ ){,2}\w+"
    r"|i (?:do not|don['’]?t) (?:get|understand) (?:it|this)"
    r"|my (?:\w+ )?(?:age|income) is [^.!?]{,40}[0-9][^.!?]{,70})\W*"
)
_OPINION = re.compile(
    r"(?i)\b(?:and (?![0-9])|but|so|too|no|not a|with|without|fan|supporter|opponent|believer|sceptic)\b"
)
_OFF_SUBJECT = 0.08  # the highest cosine, with the topic and with the mean of the comments
_FEWEST_WORDS = 6  # a shorter text is like no other, whatever its subject
_COPY_COSINE, _COPY_WORDS = 0.85, 0.8
_COMPARED = 20  # earlier texts that have a word
_MEANINGFUL = re.compile(rf"[0-9]+|\b(?:no|not|never|cannot|more|less|fewer)\b|{NT}\b")


def why_set_aside(comment: Comment) -> str | None:
    """From the comment alone. "Yes!" is a contribution, since it has a side."""
    if comment.cell("moderated") in ("-1", "-1.0"):
        return REJECTED
    if comment.text == NO_TEXT:
        return EMPTY
    if declared_side(comment.text):
        return None
    if not re.search(r"\w\w", reasons_in(comment.text)) or (
        len(comment.text) < 100 and _FILLER.fullmatch(comment.text)
    ):
        return JUNK
    is_personal = _ABOUT_ONESELF.fullmatch(comment.text) and not _OPINION.search(comment.text)
    return PERSONAL if is_personal else None


def off_subject(texts: Sequence[str], topic: str, encoder: Encoder) -> set[str]:
    """Those that are like neither the topic nor the other texts."""
    vectors, (subject,) = encoder.encode(texts), encoder.encode([topic])
    others = unit(vectors.sum(axis=0) - vectors)
    closeness = zip(texts, vectors @ subject, (vectors * others).sum(axis=1), strict=True)
    return {text for text, *cosines in closeness if max(cosines) < _OFF_SUBJECT and len(text.split()) >= _FEWEST_WORDS}


def originals(texts: Sequence[str], encoder: Encoder) -> dict[str, str]:
    """For each text, the first that has nearly its words. That may be the text itself."""
    vectors, found = encoder.encode(texts), dict(zip(texts, texts, strict=True))
    for position, (text, near) in enumerate(zip(texts, nearest(vectors, vectors, 20), strict=True)):
        earlier = sorted(other for other, cosine in near if other < position and cosine >= _COPY_COSINE)
        found[text] = next((found[texts[other]] for other in earlier if _is_copy(text, texts[other])), text)
    return found


def originals_by_words(texts: Sequence[str]) -> dict[str, str]:
    """Likewise, with no encoder. A near copy shares most of a text's words, and so one of its rarest."""
    words = {text: set(re.findall(r"\w+", text.lower())) for text in texts}
    frequency = Counter(word for each in words.values() for word in each)
    with_word: defaultdict[str, list[str]] = defaultdict(list)
    found = {}
    for text, own in words.items():
        rarest = sorted(own, key=lambda word: (frequency[word], word))[: len(own) // 3 + 1]
        earlier = dict.fromkeys(other for word in rarest for other in with_word[word][:_COMPARED])
        alike = (other for other in earlier if 3 * len(own & words[other]) >= 2 * len(own))
        found[text] = next((other for other in alike if _is_copy(text, other)), text)
        if found[text] == text:
            for word in rarest:
                with_word[word].append(text)
    return found


def with_copies(comments: Sequence[Comment], originals: Mapping[str, str]) -> list[Comment]:
    """Each with the id of the first comment that has its text's original."""
    first = {comment.text: comment.id for comment in reversed(comments)}
    sources = {text: first[original] for text, original in originals.items()}
    return [c if sources[c.text] == c.id else c._replace(copy_of=sources[c.text]) for c in comments]


def _is_copy(text: str, other: str) -> bool:
    text, other = text.lower(), other.lower()
    shared = SequenceMatcher(None, re.findall(r"\w+", text), re.findall(r"\w+", other)).ratio()
    return shared >= _COPY_WORDS and _MEANINGFUL.findall(text) == _MEANINGFUL.findall(other)
