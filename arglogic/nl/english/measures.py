"""What one mention says about values: "Ann is older than Bob" says that her age is more than his."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from arglogic.logic.language import GAP, NUMBER, unit_named
from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.mentions import Amount, Entity, Group, Mention, Piece, Relation
from arglogic.nl.english.scales import SIDE, SIGNS, TIME

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}
_DURATIONS = ("seconds", "minutes", "hours", "days", "weeks", "months", "years", "business days")
_BY_DIMENSION = {"USD": "price", "EUR": "price", "GBP": "price", "cents": "price", "kg": "weight", "m": "length"}
_BY_WORDS: dict[tuple[Piece, ...], str] = {
    **dict.fromkeys((("worth",), ("valued", "at"), ("valued",)), "worth"),
    **dict.fromkeys((("priced", "at"), ("priced",)), "price"),
}
_ON_A_DAY = {"on": "=", "at": "=", "by": "<=", "before": "<", "after": ">"}
_AGAINST_A_LIMIT = {"over": ">", "under": "<", "within": "<="}
_MERELY_MORE = ("", "great", "high", "low", "big", "large", "small", "above", "below")


class Measure(NamedTuple):
    """A function of some things, such as the age of Ann."""

    name: str
    """With a gap for each thing: "the age of _", or "_ spends #"."""
    things: tuple[Entity, ...]
    meaning: str = ""
    """If it is not the name."""


class Constant(NamedTuple):
    value: Fraction
    unit: str = ""


class Operation(NamedTuple):
    operator: str
    operands: tuple["Value", ...]


Value: TypeAlias = Measure | Constant | Operation


class Measured(NamedTuple):
    measure: Measure
    """That of the subject."""
    bounds: tuple[tuple[str, Value], ...]
    is_event: bool = False
    """It may happen more than once, as buying 3 books may, so it need not have just one value."""


class Context(NamedTuple):
    """What the rest of a passage shows, where a mention leaves its scale unsaid."""

    scale_of_things: Mapping[str, str] = {}
    speaks_of_length: bool = False
    speaks_of_age: bool = False
    speaks_of_salary: bool = False
    speaks_of_finishing: bool = False
    events: Mapping[str, str] = {}
    """For the start of a word such as "delivery", the name of its measure."""


def measured(mention: Mention, context: Context) -> Measured | None:
    """Whatever its modal verb is. None if it compares no values, or has words that this would lose."""
    subject = mention.subject
    if not subject or (subject.closed and not subject.plural) or subject.key == "there" or "version" in subject.key:
        return None  # version 3.10 comes after 3.9
    if not (words.TRANSPARENT_ADVERBS | {"not"}).issuperset(mention.group.adverbs):
        return None
    mention = _as_comparison(mention)
    places = [place for place, piece in enumerate(mention.rest) if isinstance(piece, Relation)]
    if places:
        return None if places[1:] else _comparison(mention, subject, places[0], context)
    if any(isinstance(piece, Amount) for piece in mention.rest) or not SIGNS.keys().isdisjoint(mention.rest[1:-1]):
        return _dated(mention, subject) or _attribute(mention, subject, context) or _event(mention)
    return None


def ordering(mention: Mention, before: Sequence[Piece], word: str, context: Context) -> tuple[Measure, int] | None:
    """The measure by which an adjective orders the subject, and -1 if the adjective means less of it."""
    assert mention.subject
    if not word:  # "It is more than a game"
        return None
    name, sign = scales.scale_of(word, context.speaks_of_length)
    lemma = mention.lemma
    verb = lexicon.verb_forms(str(before[0])).get("participle", "") if lemma == "be" and before else lemma
    is_plain = len(before) == (verb != lemma)
    if name == "level" and verb in scales.PLACINGS and is_plain:
        name, sign = TIME, -sign
    if name == TIME:
        is_placing = verb in scales.PLACINGS or (verb == "be" and context.speaks_of_finishing)
        if is_plain and (is_placing or verb == "be"):
            is_race = verb == "finish" or context.speaks_of_finishing
            return _of("finishing place" if is_race else "place in the order", mention.subject), sign
        was_done = (
            verb != lemma
            and (mention.time == "past" or mention.is_condition)
            and verb not in ("", "name", "model", "call", "look", "seek")
        )
        return (_time_of(mention, before), sign) if verb in scales.EVENTS or was_done else None
    if name in (SIDE, "latitude", "distance to the east") or word in ("above", "below", "top", "bottom"):
        return (_of(name, mention.subject), sign) if verb in scales.POSITIONS and is_plain else None
    if any(isinstance(piece, Entity) for piece in before) or (before and lemma == "be"):
        return None  # "Ann likes Bob more than Carl" has two readings
    if lemma == "be":
        return _of(name, mention.subject), sign
    if not word:  # as in "holds 2 litres"
        return Measure(f"_ {_verb_phrase(mention, (*before, NUMBER))}", (mention.subject,)), sign
    return _of(name, mention.subject, _verb_phrase(mention, before)), sign


def as_kind(thing: Entity) -> Entity:
    """ "Apples" and "the apples" have one price."""
    is_plural = thing.pieces[:1] == ("the",) and lexicon.is_plural(str(thing.pieces[-1]))
    return replace(thing, pieces=thing.pieces[1:]) if is_plural else thing


def _of(scale: str, thing: Entity, doing: str = "") -> Measure:
    thing = as_kind(thing)
    if scale.startswith("how "):
        return Measure(f"{scale} _ {doing or 'is'}", (thing,))
    return Measure(f"the {scale} with which _ {doing}" if doing else f"the {scale} of _", (thing,))


def _verb_phrase(mention: Mention, rest: Sequence[Piece]) -> str:
    """In the simple present, with a gap for each thing."""
    plain = replace(mention, subject=Entity(variable="x"), group=Group(), rest=tuple(rest))
    return plain.name(range(len(plain.slots))).removeprefix(f"{GAP} ")


def _things(pieces: Sequence[Piece]) -> tuple[Entity, ...]:
    return tuple(piece for piece in pieces if isinstance(piece, Entity) and not piece.closed)


def _time_of(mention: Mention, rest: Sequence[Piece]) -> Measure:
    assert mention.subject
    return Measure(f"the time at which _ {_verb_phrase(mention, rest)}", (mention.subject, *_things(rest)))


def head_of(thing: Entity) -> str:
    """The noun of a thing such as "the weight limit", "Ann's age" or "the price of the bag"."""
    said = list(takewhile(lambda piece: piece not in words.PREPOSITIONS, thing.pieces))
    return lexicon.singular(said[-1]) if said and isinstance(said[-1], str) else ""


def _named(thing: Entity) -> Measure | None:
    """ "The weight of the bag" and "the bag's weight" are measures themselves."""
    match thing.pieces:
        case ("the", str(noun), "of", Entity() as owner) | (Entity() as owner, "'s", str(noun)) if noun in scales.NOUNS:
            return _of(scales.NOUNS[noun], owner)
        case ("your" | "my" as owner_word, str(noun)) if noun in scales.NOUNS:
            return _of(scales.NOUNS[noun], Entity(("you" if owner_word == "your" else "I",), personal=True))
    return None


def _scale_in(measure: Measure) -> str:
    return measure.name.removeprefix("the ").removesuffix(" of _")


def _unsaid(scale: str, thing: Entity) -> Measure:
    """For "the fee is $10", which reads best with no word for its scale."""
    return _named(thing) or _of(scale, thing)._replace(meaning=GAP)


def _scale_among(things: Sequence[Entity], context: Context) -> str | None:
    """For things that are amounts themselves, the scale that any of them is on."""
    named = [_scale_in(measure) for thing in things if (measure := _named(thing))]
    amounts = [thing for thing in things if head_of(thing) in scales.AMOUNTS]
    known = [context.scale_of_things[t.key] for t in (*amounts, *things) if t.key in context.scale_of_things]
    return next(iter((*named, *known, "price"))) if amounts else None


def _as_comparison(mention: Mention) -> Mention:
    """ "Exceeds the limit" and "is within the limit" compare too, and "comes to $5" is "is $5"."""
    match mention.lemma, mention.rest:
        case "exceed" | "equal" as lemma, (Entity() | Amount(), *_):
            relation = Relation("", ">" if lemma == "exceed" else "==", ())
            return replace(mention, verb="is", form="base", rest=(relation, *mention.rest))
        case "come" | "amount", ("to", Amount() as total) if total.unit:
            return replace(mention, verb="is", form="base", rest=(total,))
        case _, (str(word), Entity() as limit) if word in _AGAINST_A_LIMIT and head_of(limit) in scales.AMOUNTS:
            return replace(mention, rest=(Relation("", _AGAINST_A_LIMIT[word], ()), limit))
    return mention


def _comparison(mention: Mention, subject: Entity, place: int, context: Context) -> Measured | None:
    before, (relation, other, *after) = mention.rest[:place], (*mention.rest[place:], "")
    assert isinstance(relation, Relation)
    is_owner = "'s" in after[:1]  # "Ann's score is higher than Bob's"
    after = after[is_owner:-1]
    if not isinstance(other, Entity | Amount) or (isinstance(other, Amount) and other.counted):
        return None
    things = [subject, *_things([other])]
    is_merely_more = relation.word in _MERELY_MORE and not (before or relation.counted)
    if is_merely_more and mention.lemma == "be" and (scale := _scale_among(things, context)):
        found = _unsaid(scale, subject), scales.scale_of(relation.word).sign
    elif is_merely_more and mention.lemma in scales.VERBS:
        found = _of(_scale_of_verb(mention.lemma, context), subject), scales.scale_of(relation.word).sign
    elif relation.counted and not before:
        counted = *relation.counted[:-1], lexicon.singular(relation.counted[-1])
        name, meaning = (f"_ {_verb_phrase(mention, (NUMBER, *noun))}" for noun in (counted, relation.counted))
        found = Measure(name, (subject,), meaning), 1
    elif isinstance(other, Amount) and other.unit in _DURATIONS and mention.lemma != "be":
        return _for_so_long(mention, before, relation, other, after)
    elif isinstance(other, Amount) and not relation.word and mention.lemma == "be" and not (before or after):
        return _attribute(replace(mention, rest=(_bounded(other, relation.relation),)), subject, context)
    elif (ordered := ordering(mention, before, relation.word, context)) and not is_owner:
        found = ordered
    else:
        return None
    measure, sign = found
    if is_owner and not _named(subject):
        return None
    if after:
        measure = Measure(
            f"{measure.name} {_verb_phrase(replace(mention, verb=''), after)}", (*measure.things, *_things(after))
        )
    if isinstance(other, Amount):
        if other.bounds[0][0] != "=":
            return None
        value: Value = _constant(other, other.bounds[0][1], _scale_in(measure))
    else:
        value = _measure_of(other, measure, context, is_merely_more and not is_owner)
    is_event = measure.name.startswith("the time at which") and isinstance(value, Constant)
    bounds = _bounds(relation, sign, value, _scale_in(measure), mention.group.negated)
    return Measured(measure, bounds, is_event) if bounds and (value != measure or not after) else None


def _bounded(amount: Amount, relation: str) -> Amount:
    return amount._replace(bounds=((relation, amount.bounds[0][1]),))


def _for_so_long(
    mention: Mention, before: Sequence[Piece], relation: Relation, amount: Amount, after: Sequence[Piece]
) -> Measured | None:
    """ "Stays longer than 30 days" is "stays for more than 30 days"."""
    name, sign = scales.scale_of(relation.word, speaks_of_length=True)
    if name not in ("length", TIME) or relation.margin:
        return None
    bounded = _bounded(amount, relation.relation if sign > 0 else _MIRRORED[relation.relation])
    return _event(replace(mention, rest=(*before, "for" if name == "length" else "in", bounded, *after)))


def _measure_of(other: Entity, like: Measure, context: Context, may_be_named: bool) -> Measure:
    """The measure of what the subject is compared with."""
    is_timed = like.name.startswith("the time at which")
    if is_timed and (head := head_of(other)) in scales.OCCASIONS | words.TIMES:
        own_event = context.events.get(head[:5]) if len(other.pieces) < 3 else None
        return Measure(own_event, like.things[:1]) if own_event else _of("place in the order", other)
    named = _named(other) if may_be_named else None
    return named or like._replace(things=(as_kind(other), *like.things[1:]))


def _bounds(relation: Relation, sign: int, other: Value, scale: str, is_denied: bool) -> tuple[tuple[str, Value], ...]:
    said = relation.relation
    # "Not as old as" is "younger than", and who is as fast as another may be faster.
    if said == "=" and (is_denied or (relation.word and not relation.margin)):
        said = ">="
    said = said.replace("==", "=")
    said = said if sign > 0 else _MIRRORED[said]
    if not (margin := relation.margin):
        return ((said, other),)
    own = [(each.replace("==", "="), _constant(margin, number, scale)) for each, number in margin.bounds]
    if margin.unit == "times":
        is_plain = sign > 0 and relation.relation == "="
        return tuple((each, Operation("*", (factor, other))) for each, factor in own) if is_plain else ()
    is_share = margin.unit == "percent"
    if is_share and scale == "percentage":  # 5% more than 10% may be 15% or 10.5%
        return ()
    operator = "+" if said in (">", ">=") else "-"
    found = [
        (each if operator == "+" else _MIRRORED[each], Operation(operator, (other, step)))
        for each, size in own
        for step in [Operation("*", (size, other)) if is_share else size]
    ]
    is_open_below = all(each in ("<", "<=") for each, _ in own)  # "less than 5 years older" is still older
    return (*found, (said, other)) if is_open_below or is_share else tuple(found)


def _constant(amount: Amount, number: Fraction, scale: str) -> Constant:
    unit, _, per = amount.unit.partition(" per ")
    if unit in ("am", "pm"):
        return Constant(number % 12 + (12 if unit == "pm" else 0), "hours")
    if unit == "pounds":
        unit = "lb" if scale in ("weight", "") else "GBP"
    unit = {"times": "", "": "years" if scale == "age" else ""}.get(unit, unit)
    return Constant(number, f"{unit} per {per}" if per else unit)


def _dated(mention: Mention, subject: Entity) -> Measured | None:
    """ "Was delivered on 1 March", and "the deadline is 1 March"."""
    *before, day = mention.rest
    if not (isinstance(day, Amount) and (day.unit == "date" or (before and is_year(day)))):
        return None
    relation = {**_ON_A_DAY, "in": "="}.get(str(before.pop())) if before else "="
    found = relation and ordering(mention, before, "after", Context())
    if not (found and relation):
        return None
    measure = found[0] if mention.lemma != "be" or before else _of("place in the order", subject)._replace(meaning=GAP)
    return Measured(measure, ((relation, Constant(day.bounds[0][1], day.unit)),), mention.lemma != "be" or bool(before))


def is_year(amount: Amount) -> bool:
    return not (amount.unit or amount.counted) and bool(re.fullmatch("1[0-9]{3}|20[0-9]{2}", amount.words[0]))


def _attribute(mention: Mention, subject: Entity, context: Context) -> Measured | None:
    """A thing has one age, one weight and one price, however they are worded."""
    rest, lemma = mention.rest, mention.lemma
    said = next((lead for lead in _BY_WORDS if rest[: len(lead)] == lead), ())
    rest = rest[len(said) :]
    amounts = [piece for piece in rest if isinstance(piece, Amount)]
    if any(amount.counted or amount.unit == "date" for amount in amounts):
        return None
    word = next((amount.scale for amount in amounts if amount.scale), "")
    if lemma == "have" and word in scales.NOUNS and not (said or rest[1:]):
        measure = _of(scales.NOUNS[word], subject)
    elif lemma in scales.VERBS and not (said or word):
        measure = _of(_scale_of_verb(lemma, context), subject)
    elif lemma == "be" and (said or word):
        measure = _of(_BY_WORDS.get(said) or scales.scale_of(word, context.speaks_of_length).name, subject)
    elif lemma == "be":
        measure = _unsaid(_scale_by_unit(subject, rest, context), subject)
    else:
        return None
    bounds = _expression(rest, _scale_in(measure), context)
    return Measured(measure, bounds, is_event=lemma in ("score", "earn") and mention.time == "past") if bounds else None


def _scale_of_verb(lemma: str, context: Context) -> str:
    return "salary" if lemma == "earn" and context.speaks_of_salary else scales.VERBS[lemma]


def _scale_by_unit(subject: Entity, rest: Sequence[Piece], context: Context) -> str:
    units = [p.unit.partition(" per ")[0] for p in rest if isinstance(p, Amount) and p.unit not in ("percent", "times")]
    unit, things = next(iter(units), None), [subject, *_things(rest)]
    if not unit and things[1:]:
        return _scale_among(things, context) or "price"
    if unit is None:
        return "percentage"
    is_person = subject.personal is not False and head_of(subject) not in scales.AMOUNTS
    if not unit:
        return (
            "age"
            if context.speaks_of_age or (is_person and subject.personal and (subject.variable or subject.key[1:]))
            else "value"
        )
    if unit in _DURATIONS:
        return "age" if (is_person or context.speaks_of_age) and unit in ("months", "years") else "duration"
    if unit == "pounds":
        return "price" if head_of(subject) in scales.MONEY else "weight"
    dimension = unit_named(unit).dimension[0][0]
    return "height" if dimension == "m" and is_person else _BY_DIMENSION.get(dimension, "value")


def _expression(pieces: Sequence[Piece], scale: str, context: Context) -> tuple[tuple[str, Value], ...]:
    """For "over $50", "15% of the price" and "the price plus $5"."""
    if len(pieces) == 1 and isinstance(amount := pieces[0], Amount):
        return tuple((each.replace("==", "="), _constant(amount, n, scale)) for each, n in amount.bounds)
    relation, sums, is_operand = "=", list[tuple[str, Value]](), True
    sign = "+"
    for place, piece in enumerate(pieces):
        if not is_operand and isinstance(piece, str) and piece in SIGNS:
            sign, is_operand = SIGNS[piece], True
            continue
        if (
            isinstance(piece, Amount)
            and is_operand
            and not piece.bounds[1:]
            and (piece.bounds[0][0] == "=" or not place)
        ):
            relation = relation if place else piece.bounds[0][0].replace("==", "=")
            value: Value = _constant(piece, piece.bounds[0][1], "")
        elif isinstance(piece, Entity) and is_operand:
            value = _unsaid(scale if sign in "+-" else context.scale_of_things.get(piece.key, scale), piece)
        else:
            return ()
        if sign in "+-":
            sums.append((sign, value))
        else:
            sums[-1] = sums[-1][0], Operation(sign, (sums[-1][1], value))
        is_operand = isinstance(piece, Amount) and piece.unit == "times"
        sign = "*"
    is_share_of_nothing = any(isinstance(value, Constant) and value.unit == "percent" for _, value in sums)
    if is_operand or is_share_of_nothing or not pieces[1:]:
        return ()
    return ((relation, reduce(lambda total, each: Operation(each[0], (total, each[1])), sums[1:], sums[0][1])),)


def _event(mention: Mention) -> Measured | None:
    """ "Spends over $100", with all its other words in the measure's name."""
    places = [place for place, piece in enumerate(mention.rest) if isinstance(piece, Amount)]
    if len(places) != 1 or not isinstance(amount := mention.rest[places[0]], Amount) or amount.unit == "date":
        return None
    before, after = list(mention.rest[: places[0]]), mention.rest[places[0] + 1 :]
    if amount.scale or amount.unit == "times" or (before[-1:] == ["by"] and not amount.unit):  # "divisible by 4"
        return None
    tells_year = is_year(amount)
    is_timed = amount.unit in (*_DURATIONS, "am", "pm") or tells_year
    if is_timed and before[-1:] == ["for"]:
        before.pop()
    elif is_timed and (amount.words[0] == "within" or before[-1:] in (["in"], ["at"], ["after"], ["before"], ["by"])):
        word = "in" if amount.words[0] == "within" else before.pop()
        tells_when = word == "after" and amount.unit in _DURATIONS and mention.outright and mention.time == "past"
        if amount.bounds[0][0] == "=" and not tells_when:
            amount = _bounded(amount, _ON_A_DAY.get(str(word), "="))
        before.append("after" if amount.unit in _DURATIONS else "in" if tells_year else "at")
    plain = replace(mention, rest=(*before, NUMBER, *amount.counted, *after), group=replace(mention.group, adverbs=()))
    gaps = range(len(plain.slots))
    name = replace(plain, group=Group()).name(gaps)
    measure = Measure(
        name, tuple(plain.slots), plain.text(dict.fromkeys(gaps, GAP)) if not plain.group.modality else ""
    )
    scale = "price" if mention.lemma in ("pay", "spend") else ""
    return Measured(measure, _expression([amount], scale, Context()), is_event=True)


def measures_in(value: Value) -> Iterator[Measure]:
    if isinstance(value, Operation):
        for operand in value.operands:
            yield from measures_in(operand)
    elif isinstance(value, Measure):
        yield value


def constants_in(value: Value) -> Iterator[Constant]:
    """Those that are on the scale, and no factors."""
    if isinstance(value, Operation) and value.operator in "+-":
        for operand in value.operands:
            yield from constants_in(operand)
    elif isinstance(value, Constant):
        yield value
