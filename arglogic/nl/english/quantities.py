"""Decide which mentions become comparisons of values. A measurement does, and a rule's limit does not."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from arglogic.logic.language import GAP, Kind, Note, unit_named
from arglogic.nl.english import scales
from arglogic.nl.english.lexicon import word_stem
from arglogic.nl.english.measures import Constant, Context, Measured, head_of, measured, measures_in
from arglogic.nl.english.mentions import Amount, Mention, Rank, Relation, note_at

_LIMITS = scales.LIMITS | set(map(word_stem, scales.LIMITS))


class Quantities(NamedTuple):
    opened: dict[int, Measured]
    """By the number of the mention."""
    implied: dict[int, Measured]
    """For the mentions that say more than this, and so stay statements: "much older", "must be under 25"."""
    context: Context
    notes: list[tuple[int, Note]]


def quantities(mentions: Sequence[Mention]) -> Quantities:
    context = _context(mentions)
    found = {number: each for number, mention in enumerate(mentions) if (each := measured(mention, context))}
    implied = {number: each for number, each in found.items() if _says_more(mentions[number], each)}
    plain = {
        number: each
        for number, each in found.items()
        if number not in implied and not mentions[number].group.modality and "not" not in mentions[number].group.adverbs
    }
    # A limit is a measurement too where the same words are one elsewhere, as in a rule's condition and its case.
    measurements = {_said(each) for number, each in plain.items() if _is_measurement(mentions[number], each)}
    opened = {number: each for number, each in plain.items() if _said(each) in measurements}
    kept_whole = {*_possible_limits(mentions, opened), *_denied_times(mentions, opened)}
    implied |= {number: opened.pop(number) for number in sorted(kept_whole)}
    needless = _needless_events(mentions, opened | implied)
    opened, implied = ({n: each for n, each in part.items() if n not in needless} for part in (opened, implied))
    return Quantities(opened, implied, context, list(_changed_limits(mentions, found, opened.keys() | needless)))


def _context(mentions: Sequence[Mention]) -> Context:
    if not any(isinstance(piece, Amount | Relation | Rank) for mention in mentions for piece in mention.rest):
        return Context()
    degrees = {
        piece.scale if isinstance(piece, Amount) else piece.word
        for mention in mentions
        for piece in mention.rest
        if isinstance(piece, Amount | Relation | Rank)
    }
    first = Context(
        speaks_of_length=not degrees.isdisjoint(("long", "length")) and degrees.isdisjoint(("tall", "height")),
        speaks_of_finishing=any(mention.lemma == "finish" for mention in mentions),
    )
    found = [each for mention in mentions if (each := measured(mention, first))]
    names = {each.measure.name for each in found}
    speaks_of_salary = "the salary of _" in names and "income" not in degrees
    first = first._replace(speaks_of_age="the age of _" in names, speaks_of_salary=speaks_of_salary)
    found = [each for mention in mentions if (each := measured(mention, first))]
    return first._replace(
        scale_of_things={
            each.measure.things[0].key: scale[1]
            for each in reversed(found)
            if (scale := re.fullmatch("the (.*) of _", each.measure.name)) and isinstance(each.bounds[0][1], Constant)
        },
        events={
            event[1]: each.measure.name
            for each in found
            if (event := re.fullmatch(r"the time at which _ (?:is )?(\w{5})\w*", each.measure.name))
        },
    )


def _said(each: Measured) -> object:
    return each.measure.name, tuple((relation, value) for relation, value in each.bounds if isinstance(value, Constant))


def _says_more(mention: Mention, each: Measured) -> bool:
    if mention.group.required:
        return _is_bound(each)
    if mention.group.modality:
        return mention.group.modality == "must" and not each.is_event
    is_stronger = any(isinstance(piece, Relation) and piece.is_stronger for piece in mention.rest)
    return is_stronger and "not" not in mention.group.adverbs


def _is_bound(each: Measured) -> bool:
    return any(relation != "=" for relation, _ in each.bounds)


def _is_measurement(mention: Mention, each: Measured) -> bool:
    """ "The bag weighs under 23 kg" bounds one value. "The warranty covers up to $500" says how far a rule goes."""
    assert mention.subject
    amounts = [p.margin if isinstance(p, Relation) else p for p in mention.rest if isinstance(p, Amount | Relation)]
    opening = next((amount.words[0] for amount in amounts if amount), None)
    if not _is_bound(each) or opening is None:
        return True
    said = {mention.lemma, *(word_stem(piece) for piece in mention.rest if isinstance(piece, str))}
    if each.is_event and not said.isdisjoint(_LIMITS):
        return False
    if mention.is_condition:
        return True
    says_within = any("within" in piece.words for piece in mention.rest if isinstance(piece, Amount | Relation))
    if opening == "up" or head_of(mention.subject) in scales.LIMITS:
        return False
    if mention.time == "past" or not (each.is_event or says_within):
        return True
    is_one_person = mention.subject.personal and not mention.subject.varies and mention.subject.key != "you"
    return bool(is_one_person and mention.lemma in scales.MEASURING and "to" not in mention.rest and not says_within)


def _possible_limits(mentions: Sequence[Mention], found: Mapping[int, Measured]) -> Iterator[int]:
    """ "The safe dose is at most 4 g" bounds a value, but no other bound makes it true, since it may be a rule."""
    stated = {
        number: each
        for number, each in found.items()
        if not mentions[number].is_condition and _is_bound(each) and isinstance(each.bounds[0][1], Constant)
    }
    bounds: defaultdict[str, set[object]] = defaultdict(set)
    for each in stated.values():
        bounds[each.measure.name].add(each.bounds)
    conditions = {_said(each) for number, each in found.items() if mentions[number].is_condition}
    for number, each in stated.items():
        subject = mentions[number].subject
        assert subject
        has_one_value = subject.personal or not (each.is_event or each.measure.meaning == GAP)
        is_a_fact = has_one_value and not (subject.varies or subject.many)
        if len(bounds[each.measure.name]) > 1 and not is_a_fact and _said(each) not in conditions:
            yield number


def _denied_times(mentions: Sequence[Mention], found: Mapping[int, Measured]) -> list[int]:
    """Who did not pay before May need not have paid at all."""
    timed = {n: each for n, each in found.items() if each.measure.name.startswith(("the time at", "the finishing"))}
    denied = {each for number, each in timed.items() if mentions[number].may_be_denied}
    return [number for number, each in timed.items() if each in denied]


def _needless_events(mentions: Sequence[Mention], found: Mapping[int, Measured]) -> set[int]:
    """Ann may have bought 3 books and 5 books. So an event has one value only where a threshold is held against it."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for number, each in found.items():
        groups[each.measure.name].append(number)
    related = {m.name for each in found.values() for _, value in each.bounds for m in measures_in(value)}
    needless: set[int] = set()
    for name, numbers in groups.items():
        if not any(found[number].is_event for number in numbers):
            continue
        has_threshold = any(_is_bound(found[n]) for n in numbers) and len({found[n].bounds for n in numbers}) > 1
        values: defaultdict[object, set[object]] = defaultdict(set)
        for number in (n for n in numbers if mentions[n].outright and not mentions[n].group.negated):
            if not _is_bound(found[number]):
                values[tuple(thing.key for thing in found[number].measure.things)].add(found[number].bounds)
        units = {value.unit for n in numbers for _, value in found[n].bounds if isinstance(value, Constant)} - {""}
        is_converted = len(units) > 1 == len({unit_named(unit).dimension for unit in units})
        is_compared = (
            has_threshold
            or is_converted
            or name in related
            or any(list(measures_in(found[n].bounds[0][1])) for n in numbers)
        )
        if not is_compared or any(len(each) > 1 for each in values.values()):
            needless.update(numbers)
    return needless


def _changed_limits(
    mentions: Sequence[Mention], found: Mapping[int, Measured], others: Container[int]
) -> Iterator[tuple[int, Note]]:
    first: dict[str, int] = {}
    for number, each in found.items():
        earlier = first.setdefault(each.measure.name, number)
        if found[earlier].bounds != each.bounds and not (number in others and earlier in others):
            ours, theirs = mentions[number].text(), mentions[earlier].text()
            text = f'"{ours}" is not compared with "{theirs}", since a limit with another number is another rule'
            yield note_at(mentions[number].statement, Kind.NEAR_MISS, text, mentions[number].at)
