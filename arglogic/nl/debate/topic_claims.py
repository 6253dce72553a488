"""A topic as two claims: the one that is for it, and the one that is against."""

import re
from functools import lru_cache

from arglogic.errors import InputError
from arglogic.nl.english import as_statement, deny, is_statement, lexicon, words
from arglogic.nl.text import Passage, as_sentence, without_nt

_PROPOSALS = words.word_set(
    "abolish adopt allow ban build close cut end extend increase introduce keep legalise legalize lower make prohibit "
    "raise reduce remove replace require scrap stop subsidise subsidize"
)
_FRAME = re.compile(
    r"(?i)^why (?:should )?|,? or not(?=\?)|^what do you think (?:of|about) "
    r"|^do you (?:support|favou?r|agree with|(?:agree|think|believe)(?: that)?) "
)


def topic_of(passage: Passage) -> str:
    return " ".join((passage.topic or "").split())


def takes_a_side(passage: Passage) -> bool:
    """Whether it has a topic, and leaves its claim unsaid."""
    return bool(re.search(r"\w", passage.topic or "")) and not passage.claim


def has_two_sides(topic: str) -> bool:
    """An open question has none, and nor has a request for ideas."""
    asks = r"(?:how|what(?! do you think (?:of|about))|which|where|when|who)\b.*\?$|how (?:to|can|could|should|do)\b"
    invites = r"(?:what (?:should|would|could)|(?:please )?(?:tell us|describe|suggest)|(?:your |any )?ideas)\b"
    return not re.match(rf"(?i)(?:[^?]*[.,:] )?(?:{asks}|{invites})", topic)


def check_topic(topic: str) -> None:
    """A "Yes" to "Do you oppose it?" would be both for and against."""
    if re.match(r"(?i)(?:do you (?:oppose|object|disagree)|are you (?:against|opposed))\b", topic):
        advice = 'Give the proposal itself, as in "We should build the bypass".'
        raise InputError(f"the topic '{topic[:80]}' has no clear for and against", advice)


def is_subject(topic: str) -> bool:
    """Whether it only names what is debated, and makes no claim."""
    return positions(topic)[0].endswith(" a good thing.") and "a good thing" not in topic


@lru_cache(maxsize=1024)
def positions(topic: str | None) -> tuple[str, str]:
    """A topic and its negation. One that only names a subject, as "Net neutrality" does, is for or against that."""
    topic = _FRAME.sub("", " ".join((topic or "").split()))
    claim = as_statement(topic).rstrip(".?!")
    said = claim.lower().split() or [""]
    if _is_proposal(said):
        claim = f"we should {claim[0].lower()}{claim[1:]}"
    elif not _is_claim(said, topic.endswith(".")):
        head = re.split(r" (?:of|in|for|on|at|to) ", claim)[0].rpartition(" ")[2]
        verb = "are" if lexicon.is_plural(head) else "is"
        return as_sentence(f"{claim} {verb} a good thing"), as_sentence(f"{claim} {verb} not a good thing")
    if said.count("must") == 1 and "not" not in said:  # the other side says more than "need not"
        return as_sentence(claim), as_sentence(re.sub(r"(?i)\bmust\b", "must not", claim))
    return as_sentence(claim), as_sentence(deny(claim))


def _is_proposal(said: list[str]) -> bool:
    takes_object = "base" in lexicon.verb_forms(said[0]) and not words.DETERMINERS.isdisjoint(said[1:2])
    is_noun = not {"on", "of", "in", "to", "for"}.isdisjoint(said[1:2])  # "Ban on fireworks"
    return (said[0] in _PROPOSALS and not is_noun) or (takes_object and words.AUXILIARIES.isdisjoint(said))


def _is_claim(said: list[str], has_full_stop: bool) -> bool:
    """A heading such as "Social networks" can be read as a sentence too, so a claim needs a plain sign of a verb."""
    if any(without_nt(word) in words.AUXILIARIES | {"cannot"} for word in said):
        return True
    forms = [lexicon.verb_forms(word) if lexicon.is_known(word) else {} for word in said]
    agrees = any(
        "base" in forms[n] if lexicon.is_plural(said[n - 1]) else "third" in forms[n] and n < len(said) - 1
        for n in range(1, len(said))
    )
    return (agrees or has_full_stop) and is_statement(" ".join(said))


def as_clause(claim: str) -> str:
    """The sentence as it stands after "that"."""
    first, space, rest = claim.removesuffix(".").partition(" ")
    return (first.lower() if first.istitle() and first != "I" else first) + space + rest
