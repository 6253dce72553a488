"""Turn mentions of numbers into comparisons, where a passage holds one number against another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from arglogic.logic.language import NUMBER, Kind, Note
from arglogic.nl.english.mentions import Amount, Mention, Piece, note_at
from arglogic.nl.english.phrases import Bounds

_MEASURING = ("cost", "weigh", "total", "measure")
_AT = ("in", "at", "on", "after", "before", "for", "by", "worth", "priced", "valued", "to", "of")
_DURATIONS = ("minutes", "hours", "days", "weeks", "months", "years")


class Quantity(NamedTuple):
    mention: Mention
    """With `NUMBER` in place of its amount."""
    bounds: Bounds


def quantities(mentions: Sequence[Mention]) -> tuple[dict[int, Quantity], list[tuple[int, Note]]]:
    """By the number of each mention that is opened."""
    groups: defaultdict[str, dict[int, Quantity]] = defaultdict(dict)
    units: defaultdict[str, dict[str, Mention]] = defaultdict(dict)
    for number, mention in enumerate(mentions):
        if found := _quantity(mention):
            quantity, unit = found
            name = quantity.mention.name(range(len(quantity.mention.slots)))
            groups[name][number] = quantity
            units[name.partition(NUMBER)[0]].setdefault(unit, mention)
    opened: dict[int, Quantity] = {}
    for group in groups.values():
        bounds = {quantity.bounds for quantity in group.values()}
        # Ann may have bought 3 books and 5 books, but she is not both 3 and 5.
        has_threshold = any(relation not in ("=", "==") for each in bounds for relation, _ in each)
        if len(bounds) > 1 and (has_threshold or next(iter(group.values())).mention.lemma == "be"):
            opened |= group
    return opened, [note for each in units.values() for note in _unlike(each)]


def _unlike(by_unit: dict[str, Mention]) -> Iterator[tuple[int, Note]]:
    first, *others = by_unit.values()
    for other in others:
        text = f'"{other.text()}" and "{first.text()}" are not compared, since their units differ'
        yield note_at(other.statement, Kind.NEAR_MISS, text, other.at)


def _quantity(mention: Mention) -> tuple[Quantity, str] | None:
    places = [place for place, piece in enumerate(mention.rest) if isinstance(piece, Amount)]
    subject = mention.subject
    if len(places) != 1 or not subject or (subject.closed and not subject.plural) or "not" in mention.group.adverbs:
        return None
    if mention.group.modality in ("may", "might", "can"):  # "may borrow up to 5 books" is no value that lies under 5
        return None
    if "version" in subject.key:  # 3.10 comes after 3.9
        return None
    (place,) = places
    amount = mention.rest[place]
    assert isinstance(amount, Amount)
    before, after, bounds, unit = (
        list(mention.rest[:place]),
        list(mention.rest[place + 1 :]),
        amount.bounds,
        amount.unit,
    )
    while before and before[-1] in _AT:
        word = before.pop()
        tells_when = word == "after" and unit in _DURATIONS and mention.outright and mention.time == "past"
        if word in ("before", "after") and bounds[0][0] == "=" and not tells_when:
            bounds = (("<" if word == "before" else ">", bounds[0][1]),)
        if word == "by" and not unit:  # "divisible by 4"
            return None
    verb, form = mention.verb, mention.form
    unit = "pounds sterling" if unit == "pounds" and mention.lemma in ("cost", "pay", "spend") else unit
    if mention.lemma in _MEASURING and not before and unit:
        verb, form = "be", "base"
    if mention.lemma == "be" and not before and not after and unit == "years":
        unit = ""  # "is 17" is "is 17 years old"
    rest: tuple[Piece, ...] = (*before, NUMBER, *filter(None, [unit]), *after)
    group = mention.group if verb == mention.verb else replace(mention.group, auxiliaries=())
    return Quantity(replace(mention, verb=verb, form=form, rest=rest, group=group), bounds), unit
