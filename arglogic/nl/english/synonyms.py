"""Reword a mention as another of the same passage, where the two are known to say the same or the opposite."""

from collections.abc import Container, Iterator
from dataclasses import replace

from arglogic.logic.language import Kind, Note
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.mentions import Entity, Group, Mention, note_at, shown

_MODALS: dict[tuple[str, ...], tuple[str, ...]] = {
    **dict.fromkeys((("have", "to"), ("need", "to"), ("be", "required", "to"), ("be", "obliged", "to")), ("must",)),
    **dict.fromkeys((("be", "allowed", "to"), ("be", "permitted", "to")), ("may", "can")),
}
_PREFIXES = ("non-", "non", "un", "in", "im", "il", "ir", "dis")


def unify(mentions: list[Mention], active: Container[str]) -> Iterator[tuple[int, Note]]:
    """`active` has the verbs that the passage uses in the active voice."""
    for number, mention in enumerate(mentions):
        if (turned := _in_active_voice(mention)) and turned.lemma in active:
            mentions[number] = turned
    said = {_predicate(mention): mention for mention in reversed(mentions)}
    openings = {(m.lemma, m.rest[0]) for m in mentions if m.rest and isinstance(m.rest[0], str)}
    asserted = {_predicate(mention) for mention in mentions if mention.outright}
    for number, mention in enumerate(mentions):
        for other in _rewordings(mention, _predicate(mention) in asserted):
            if like := said.get(_predicate(other)):
                keeps_own = any(slot.varies for slot in (*mention.slots[1:], *like.slots[1:]))
                mentions[number] = new = other if keeps_own else replace(other, rest=like.rest)
                yield note_at(
                    mention.statement, Kind.ASSUMED, f'"{mention.text()}" is read as "{new.text()}".', mention.at
                )
                break
        if note := _as_opposite(mentions, number, openings):
            yield note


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
    group = replace(mention.group, auxiliaries=mention.group.auxiliaries[:1] if mention.group.modality else ("do",))
    return replace(
        mention, subject=agent, group=group, verb=lemma, form="base", rest=(subject, *rest[1:by], *rest[by + 2 :])
    )


def _rewordings(mention: Mention, is_asserted: bool) -> Iterator[Mention]:
    modality, start = mention.group.modality, (mention.lemma, *mention.rest[:2])

    def with_modal(modal: str, skipped: int) -> Mention:
        group = replace(mention.group, auxiliaries=(modal,))
        return replace(
            mention, group=group, verb=str(mention.rest[skipped]), form="base", rest=mention.rest[skipped + 1 :]
        )

    for phrase, modals in _MODALS.items():
        if not modality and start[: len(phrase)] == phrase and len(mention.rest) >= len(phrase):
            yield from (with_modal(modal, len(phrase) - 1) for modal in modals)
    # To manage to leave is to leave. To choose to leave is too, but only where it names a case in a rule.
    implies_doing = mention.lemma == "manage" or (mention.lemma in ("choose", "decide", "opt") and not is_asserted)
    if implies_doing and not modality and start[1:2] == ("to",) and mention.rest[1:]:
        yield with_modal("do", 1)
    if mention.subject and mention.subject.variable and mention.subject.many:  # "people have cars": each has a car
        for place, piece in enumerate(mention.rest):
            if isinstance(piece, str) and lexicon.is_plural(piece) and lexicon.can_be(piece, "NOUN"):
                yield replace(
                    mention, rest=(*mention.rest[:place], lexicon.singular(piece), *mention.rest[place + 1 :])
                )
    if mention.lemma == "be" and mention.rest[1:] and mention.rest[0] in ("located", "situated"):
        yield replace(mention, rest=mention.rest[1:])
    if modality == "may":
        yield replace(mention, group=replace(mention.group, auxiliaries=("can", *mention.group.auxiliaries[1:])))
    if mention.group.purpose:  # "to vote, you must be 18" also tells who can vote
        yield from (replace(mention, group=Group((modal,))) for modal in ("can", "may"))


def _as_opposite(mentions: list[Mention], number: int, openings: Container[tuple[str, str]]) -> tuple[int, Note] | None:
    """ "Invalid" is "not valid". "Unhappy" is more than "not happy", and only rules "happy" out."""
    mention = mentions[number]
    if mention.lemma != "be" or not mention.rest or not isinstance(word := mention.rest[0], str):
        return None
    if (
        mention.group.modality
        or mention.group.adverbs
        or (mention.subject and mention.subject.closed and not mention.subject.plural)
    ):
        return None
    bases = [
        word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix) and word not in words.NOT_OPPOSITES
    ]
    base = next((b for b in (words.OPPOSITES.get(word, ""), *bases) if len(b) > 2 and ("be", b) in openings), None)
    if base is None:
        return None
    opposite = replace(mention, rest=(base, *mention.rest[1:]))
    is_participle = word.startswith("un") and ("participle" in lexicon.verb_forms(base) or base.endswith("able"))
    if word in words.OPPOSITES or base in words.NEGATABLE or is_participle or word.startswith("non"):
        mentions[number] = replace(opposite, denies=True)
        return note_at(mention.statement, Kind.ASSUMED, f"'{word}' means 'not {base}'.", mention.at)
    if word.startswith(("un", "dis")) or lexicon.can_be(base, "ADJ"):
        mention.excludes = opposite
        return note_at(mention.statement, Kind.ASSUMED, f"What is {word} is not {base}.", mention.at)
    return None
