"""Find the mentions that say all that another says, and more: "sang in Rome" says "sang"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.measures import is_year
from arglogic.nl.english.mentions import Amount, Entity, Mention, Piece, shown

_TRUE_OF_A_PART = words.word_set("be have seem appear")
_SOMEWHERE = words.word_set("be live work stay study die bear locate situate base hold make build found")
# What one works in, studies in or simply is in may be a department or a state, and no place.
_ONLY_IN_A_PLACE = words.word_set("live stay die bear locate situate base build found")
_MOST_PHRASES = 4


class Entailment(NamedTuple):
    given: tuple[Mention, ...]
    follows: Mention
    doubt: str = ""


def entailments(mentions: Sequence[Mention]) -> Iterator[Entailment]:
    told = {mention.name(range(len(mention.slots))): mention for mention in mentions if mention.subject}
    for mention in mentions:
        for shorter in _with_fewer_circumstances(mention) if _is_an_event(mention) else ():
            if shorter.name(range(len(shorter.slots))) in told:
                yield Entailment((mention,), shorter)
    places = [mention for mention in mentions if _place_of(mention) and mention.outright and not mention.group.negated]
    around = {each.subject.key: each for each in places if each.subject and each.lemma == "be" and not each.rest[2:]}
    for mention in mentions if around else ():
        yield from _in_larger_places(mention, around)


def _place_of(mention: Mention) -> Entity | None:
    """The named place that something is in, lives in or was born in."""
    match mention.rest:
        case (*_, "in", Entity() as place) if place.text[:1].isupper() or place.text[4:5].isupper():
            is_plain = not (mention.group.modality or mention.group.adverbs or mention.denies)
            is_one = mention.subject and not mention.subject.closed
            return place if is_plain and is_one and _SOMEWHERE.issuperset(_verbs(mention)) else None
    return None


def _verbs(mention: Mention) -> list[str | None]:
    """Those before its "in"."""
    return [mention.lemma, *(lexicon.verb_forms(str(word)).get("participle") for word in mention.rest[:-2])]


def _in_larger_places(mention: Mention, around: Mapping[str, Mention]) -> Iterator[Entailment]:
    """Who lives in Rome, which is in Italy, lives in Italy."""
    given, seen, doubt = [mention], set[str](), ""
    if (first := _place_of(mention)) and _ONLY_IN_A_PLACE.isdisjoint(_verbs(mention)):
        doubt = f"The answer rests on {first.text} being a place, which the text does not say."
    while (place := _place_of(given[-1])) and place.key in around and place.key not in seen:
        seen.add(place.key)
        given.append(around[place.key])
        yield Entailment(tuple(given), replace(mention, rest=(*mention.rest[:-1], given[-1].rest[-1])), doubt)


def _is_an_event(mention: Mention) -> bool:
    """Not a habit: who works on Mondays need not be working, and what is free in May need not be free."""
    subject, first = mention.subject, next(iter(mention.rest), "")
    if not subject or subject.closed or subject.varies or mention.group.modality or mention.group.adverbs:
        return False
    is_passive = mention.lemma == "be" and "participle" in lexicon.verb_forms(str(first))
    verb = lexicon.verb_forms(str(first))["participle"] if is_passive else mention.lemma
    is_reported = verb in words.ATTITUDES - {"write"} or verb in words.INTENSIONAL or verb in scales.LIMITS
    return mention.time == "past" and not (is_reported or verb in _TRUE_OF_A_PART or mention.denies)


def _with_fewer_circumstances(mention: Mention) -> Iterator[Mention]:
    rest = mention.rest
    starts = [place for place, piece in enumerate(rest[:-1]) if piece in words.PREPOSITIONS]
    if len(starts) > _MOST_PHRASES or not words.LOGICAL_WORDS.isdisjoint(shown(rest)) or "to" in rest:
        return
    phrases = [range(start, end) for start, end in pairwise((*starts, len(rest)))]
    phrases = [each for each in phrases if _tells_when_or_where(mention, rest[each.start : each.stop])]
    phrases = [each for each in phrases if "of" not in rest[each.stop : each.stop + 1]]
    others = (piece for place, piece in enumerate(rest) if not any(place in each for each in phrases))
    if not all(isinstance(piece, str | Entity) for piece in others):  # "slept less than 4 hours on Monday"
        return
    for size in range(1, len(phrases) + 1):
        for dropped in combinations(phrases, size):
            kept = (piece for place, piece in enumerate(rest) if not any(place in each for each in dropped))
            yield replace(mention, rest=tuple(kept))


def _tells_when_or_where(mention: Mention, phrase: Sequence[Piece]) -> bool:
    """Only a day or a named place can be left out. "In theory", "in mice" and "in love" cannot."""
    match phrase:
        case ("in" | "on", Amount() as amount):
            return amount.unit == "date" or is_year(amount)
        case ("in" | "on" | "at", Entity() as thing) if thing.key in words.TIMES:
            return True
        case ("in" | "at", Entity() as place) if place.text[:1].isupper():
            return mention.lemma == "be" or bool(mention.subject and lexicon.is_person(mention.subject.key))
    return False
