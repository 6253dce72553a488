"""Give wordings that are known to say the same, or the opposite, one form."""

from collections.abc import Container, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from arglogic.logic.language import Kind, Note
from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.lexicon import article
from arglogic.nl.english.mentions import Entity, Group, Mention, note_at, shown

_MODALS: dict[tuple[str, ...], str] = {
    **dict.fromkeys((("have", "to"), ("need", "to"), ("be", "required", "to"), ("be", "obliged", "to")), "must"),
    **dict.fromkeys((("be", "allowed", "to"), ("be", "permitted", "to")), "may"),
}
_DO = {"present": "do", "past": "did", "future": "will", "hypothetical": "would"}
_PREFIXES = ("non-", "non", "un", "in", "im", "il", "ir", "dis")


class Contrary(NamedTuple):
    """What a mention rules out, as "is unhappy" does "is happy"."""

    number: int
    mention: Mention
    is_opposite: bool
    """One of the two holds."""


class Unified(NamedTuple):
    mentions: list[Mention]
    contraries: list[Contrary]
    notes: list[tuple[int, Note]]


def unify(given: Sequence[Mention]) -> Unified:
    """First come the rewordings that hold in any passage, so that a statement is one atom across a corpus."""
    mentions = [_with_modal(_in_active_voice(mention) or mention) for mention in given]
    said = {_predicate(mention): mention for mention in reversed(mentions)}
    asserted = {_predicate(mention) for mention in mentions if mention.outright}
    has_days = any(word in words.TIMES - {"today"} for predicate in said for word in predicate)
    reworded = [_as_elsewhere(mention, said, asserted, has_days) for mention in mentions]
    notes = [
        note_at(old.statement, Kind.ASSUMED, f'"{old.text()}" is read as "{new.text()}".', old.at)
        for old, new in zip(mentions, reworded, strict=True)
        if new is not old
    ]
    qualities = {_quality(mention) for mention in reworded}
    found, contraries = [], []
    for number, mention in enumerate(reworded):
        word, base = _quality(mention), _negated(mention, qualities)
        if base and _is_exact(word, base, mention, qualities):
            found.append(replace(_with_quality(mention, base), denies=True))
            notes.append(note_at(mention.statement, Kind.ASSUMED, f"'{word}' means 'not {base}'.", mention.at))
            continue
        found.append(mention)
        if base in qualities and (
            word.startswith(("un", "dis")) or lexicon.can_be(base, "ADJ") or word in words.OPPOSITES_TOGETHER
        ):
            contraries.append(Contrary(number, _with_quality(mention, base), word in words.OPPOSITES_TOGETHER))
    return Unified(found, contraries, notes)


def _as_elsewhere(
    mention: Mention, said: Mapping[tuple[str, ...], Mention], asserted: Set[tuple[str, ...]], has_days: bool
) -> Mention:
    own = _predicate(mention)
    for other in _rewordings(mention, own in asserted, has_days or own[:-1] in asserted):
        if like := said.get(_predicate(other)):
            keeps_own = any(slot.varies for slot in (*mention.slots[1:], *like.slots[1:]))
            return other if keeps_own else replace(other, rest=like.rest)
    return mention


def _predicate(mention: Mention) -> tuple[str, ...]:
    rest = ["_" if isinstance(piece, Entity) and piece.varies else piece for piece in mention.rest]
    plain = (word for word in " ".join(shown(rest)).casefold().split() if word not in ("a", "an"))
    return mention.group.modality, *mention.group.adverbs, mention.lemma, *plain


def _in_active_voice(mention: Mention) -> Mention | None:
    """ "The cake was burned by the chef" """
    rest, subject = mention.rest, mention.subject
    if mention.lemma != "be" or "by" not in rest[1:-1] or not isinstance(rest[0], str) or not subject or subject.closed:
        return None
    by = rest.index("by")
    if not isinstance(agent := rest[by + 1], Entity) or not (lemma := lexicon.verb_forms(rest[0]).get("participle")):
        return None
    if agent.key.rpartition(" ")[2] in words.TIMES | scales.OCCASIONS | scales.LANDMARKS or lemma in scales.POSITIONS:
        return None  # "was finished by Friday", "is parked by the river"
    group = replace(
        mention.group, auxiliaries=mention.group.auxiliaries[:1] if mention.group.modality else (_DO[mention.time],)
    )
    return replace(
        mention, subject=agent, group=group, verb=lemma, form="base", rest=(subject, *rest[1:by], *rest[by + 2 :])
    )


def _under(modal: str, mention: Mention, skipped: int) -> Mention:
    """The verb that comes after some words, with an auxiliary in their place."""
    group = replace(mention.group, auxiliaries=(modal,))
    return replace(
        mention,
        group=group,
        verb=" ".join(shown([mention.rest[skipped]])),
        form="base",
        rest=mention.rest[skipped + 1 :],
    )


def _with_modal(mention: Mention) -> Mention:
    """ "Has to pay" is "must pay"."""
    start = (mention.lemma, *mention.rest[:2])
    for phrase, modal in _MODALS.items() if "to" in start and not mention.group.modality else ():
        if start[: len(phrase)] == phrase and len(mention.rest) >= len(phrase):
            return _under(modal, mention, len(phrase) - 1)
    return mention


def _rewordings(mention: Mention, is_asserted: bool, is_dated: bool) -> Iterator[Mention]:
    """Those that are safe only where the passage has both wordings.

    `is_dated` says that the statement is asserted with no "today" too, or that the passage speaks of other days.
    """
    modality, start = mention.group.modality, (mention.lemma, *mention.rest[:2])
    # To manage to leave is to leave. To choose to leave is too, but only where it names a case in a rule.
    implies_doing = mention.lemma == "manage" or (mention.lemma in ("choose", "decide", "opt") and not is_asserted)
    if implies_doing and not modality and start[1:2] == ("to",) and mention.rest[1:]:
        yield _under("do", mention, 1)
    if mention.rest[-1:] in (("today",), ("now",)) and mention.outright and not is_dated:
        yield replace(mention, rest=mention.rest[:-1])  # "whenever it rains" covers "it rains today"
    adverbs = mention.group.adverbs
    if len(adverbs) == 1 and (adverbs[0].endswith("ly") or adverbs[0] == "often") and adverbs[0] != "only":
        yield replace(mention, group=replace(mention.group, adverbs=()), rest=(*mention.rest, *adverbs))
    if mention.subject and mention.subject.variable and mention.subject.many:  # "people have cars": each has a car
        for place, piece in enumerate(mention.rest):
            is_noun = isinstance(piece, str) and (lexicon.can_be(piece, "NOUN") or not lexicon.is_known(piece))
            if is_noun and isinstance(piece, str) and lexicon.is_plural(piece):
                yield replace(
                    mention, rest=(*mention.rest[:place], lexicon.singular(piece), *mention.rest[place + 1 :])
                )
    if mention.lemma == "be" and mention.rest[1:] and mention.rest[0] in ("located", "situated"):
        yield replace(mention, rest=mention.rest[1:])
    if modality == "may":
        yield replace(mention, group=replace(mention.group, auxiliaries=("can", *mention.group.auxiliaries[1:])))
    if mention.group.purpose:  # "to vote, you must be 18" also tells who can vote
        yield from (replace(mention, group=Group((modal,))) for modal in ("can", "may"))


def _quality(mention: Mention) -> str:
    """The word after "is" or "is a", if "not" could be moved out from before it."""
    subject, rest = mention.subject, [piece for piece in mention.rest[:2] if piece not in ("a", "an")]
    if mention.lemma != "be" or not rest or not isinstance(rest[0], str):
        return ""
    is_blocked = mention.group.modality or mention.group.adverbs or (subject and subject.closed and not subject.plural)
    is_attribute = mention.rest[0] in ("a", "an") and mention.rest[2:]  # "an invalid ticket" is a ticket
    return "" if is_blocked or is_attribute else rest[0]


def _with_quality(mention: Mention, word: str) -> Mention:
    if mention.rest[0] in ("a", "an"):
        return replace(mention, rest=(article(word), word))
    return replace(mention, rest=(word, *mention.rest[1:]))


def _negated(mention: Mention, qualities: Container[str]) -> str:
    """The word that a quality's prefix denies, or its opposite."""
    word = _quality(mention)
    if not word or word in words.NOT_OPPOSITES:
        return ""
    is_noun = mention.rest[0] in ("a", "an")
    if not is_noun and (opposite := words.OPPOSITES.get(word) or words.OPPOSITES_TOGETHER.get(word)):
        return opposite
    bases = (word.removeprefix(prefix) for prefix in _PREFIXES[: 2 if is_noun else None] if word.startswith(prefix))
    return next((base for base in bases if len(base) > 2 and (lexicon.is_known(base) or base in qualities)), "")


def _is_exact(word: str, base: str, mention: Mention, qualities: Container[str]) -> bool:
    """ "Invalid" is "not valid". "Unhappy" is more than "not happy"."""
    goes_on = bool(mention.rest[1:]) and mention.rest[0] == word and str(mention.rest[1]) not in words.PREPOSITIONS
    if goes_on and isinstance(mention.rest[1], str) and lexicon.can_be(mention.rest[1], "NOUN"):
        return False  # "are illegal drugs"
    if word in words.OPPOSITES or base in words.NEGATABLE or word.startswith("non"):
        return not word.startswith("dis") or word in words.OPPOSITES
    # "Was unlocked" may tell of an event.
    is_state = mention.time == "present" or base in qualities
    return word.startswith("un") and (base.endswith("able") or ("participle" in lexicon.verb_forms(base) and is_state))
