"""The yes-or-no outcome of a main clause, such as "it can be returned", and its time limit."""

import re
from dataclasses import replace

from arglogic.logic.language import TOP, Formula
from arglogic.nl.english import lexicon, phrases, words
from arglogic.nl.policies.conditions import Conditions, head_of
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.predicate_meanings import IT, YOU, Predicate, Subject, text_of, times, wordings_of
from arglogic.nl.policies.thresholds import amount_of, is_amount
from arglogic.nl.policies.wording import THINGS, NotUnderstoodError, key_of

_GRANTING = words.word_set("get receive qualify eligible entitled allowed permitted")
_PAST_EVENTS = words.word_set("delivery purchase payment receipt order booking")
_PERMITTING = ("can",), ("may",)

Items = tuple[phrases.Phrase, ...]


def permission(subject: Subject, predicate: Predicate, reader: Conditions) -> Draft:
    predicate, limit = _without_time_limit(predicate)
    modal = predicate.auxiliaries[:1]
    if predicate.is_past or (modal in _PERMITTING and not (predicate.lemma or is_passive(predicate))):
        raise NotUnderstoodError  # "you may be eligible" and "it can be late" permit nothing
    may_happen = subject != YOU and not limit and reader.vocabulary.is_being_read
    if modal == ("may",) and (may_happen or predicate.lemma in _GRANTING):
        raise NotUnderstoodError  # nor do "orders may be delayed" and "you may qualify"
    of_the_thing = _done_to_the_thing(predicate, reader) if subject == YOU else None
    wordings, kind = of_the_thing or (_wordings(subject, predicate, reader), TOP)
    result = reader.vocabulary.statement(wordings)
    if not result.predicate:
        raise NotUnderstoodError
    is_permission = modal in _PERMITTING and (subject in (YOU, IT) or modal == ("can",))
    is_grant = predicate.is_present and (predicate.lemma or predicate.first_word) in _GRANTING
    condition = _in_time(limit, result.predicate, reader) if limit else TOP
    draft = Draft(Effect.GRANTS, result, kind, condition, may_qualify=not (is_permission or is_grant))
    is_about_one = not of_the_thing or getattr(predicate.items[0], "determiner", "") in ("the", "pronoun")
    return draft if is_about_one else draft._replace(about="a kind")


def is_passive(predicate: Predicate) -> bool:
    word = predicate.first_word
    return not predicate.lemma and "participle" in lexicon.verb_forms(word) and word not in _GRANTING


def is_known_outcome(subject: Subject, predicate: Predicate, reader: Conditions) -> bool:
    try:
        return reader.vocabulary.knows(_wordings(subject, _without_time_limit(predicate)[0], reader))
    except NotUnderstoodError:
        return False


def check_antecedent(pronoun: phrases.Noun, reader: Conditions) -> None:
    """In a policy, an "it" that stands for a noun of an earlier sentence would lose what that noun restricts."""
    has_antecedent = any(word.key in THINGS for word in reader.said[: pronoun.at.start])
    if reader.vocabulary.is_being_read and pronoun.words[0].key != "you" and not has_antecedent:
        raise NotUnderstoodError


def _wordings(subject: Subject, predicate: Predicate, reader: Conditions) -> list[str]:
    """In both voices."""
    rest = text_of(reader.said, predicate.items)
    if subject == YOU and predicate.is_present and (allowed := re.fullmatch("(?:allowed|permitted) to (.+)", rest)):
        return [f"you can {allowed[1]}"]
    if predicate.auxiliaries[:1] not in _PERMITTING:
        return wordings_of(subject, predicate, rest)
    verb = " ".join([*predicate.auxiliaries, predicate.lemma]).strip()
    wordings = [f"{name} {verb} {rest}".strip() for name in subject.wordings]
    first, others = predicate.items[:1], text_of(reader.said, predicate.items[1:])
    if is_passive(predicate) and subject != YOU and predicate.auxiliaries[1:] == ("be",):
        lemma = lexicon.verb_forms(predicate.first_word)["participle"]
        wordings += [f"you can {lemma} {name} {others}" for name in subject.wordings]
    elif subject == YOU and predicate.auxiliaries in _PERMITTING and first and isinstance(first[0], phrases.Noun):
        participle = lexicon.inflect(predicate.lemma, "participle")
        wordings += [f"{text_of(reader.said, first)} can be {participle} {others}"]
        wordings += [f"you get {rest}"] if predicate.lemma == "get" else []
    return wordings


def _done_to_the_thing(predicate: Predicate, reader: Conditions) -> tuple[list[str], Formula] | None:
    """ "You can return gift cards" says of gift cards that it can be returned, if the policy has that outcome."""
    thing, *others = predicate.items or (None,)
    if predicate.auxiliaries not in _PERMITTING or not isinstance(thing, phrases.Noun | phrases.Joined):
        return None
    participle, rest = lexicon.inflect(predicate.lemma, "participle"), text_of(reader.said, others)
    wordings = [f"{name} {predicate.auxiliaries[0]} be {participle} {rest}".strip() for name in IT.wordings]
    wordings += [f"you can {predicate.lemma} {name} {rest}" for name in IT.wordings]
    is_one = isinstance(thing, phrases.Noun) and thing.determiner in ("pronoun", "the")
    if isinstance(thing, phrases.Noun) and is_one and reader.subject(thing) == IT:
        if thing.determiner == "pronoun":
            check_antecedent(thing, reader)
        return wordings, TOP
    is_general = isinstance(thing, phrases.Noun) and head_of(thing) in THINGS and not is_one
    if is_known_outcome(YOU, predicate, reader) and not is_general:
        return None
    return (wordings, reader.as_thing(thing)) if is_general or reader.vocabulary.knows(wordings) else None


def _without_time_limit(predicate: Predicate) -> tuple[Predicate, Items]:
    match predicate.items:
        case (
            *others,
            phrases.Compared(word="before" | "after", margin=phrases.Noun(), is_stronger=False) as link,
            event,
        ):
            return predicate._replace(items=tuple(others)), (link, event)
        case (*others, phrases.Noun(determiner="number", modifiers=(phrases.Attached() as attached,)) as noun):
            if attached.preposition.key == "of":
                within = phrases.Compared(noun.at, "after", ">=", replace(noun, modifiers=()))
                return predicate._replace(items=tuple(others)), (within, attached.object)
        case (*others, phrases.Plain(word="after") as link, noun) if is_amount(noun):
            return predicate._replace(items=tuple(others)), (link, noun)
        case (*others, phrases.Noun(determiner="number") as noun):
            return predicate._replace(items=tuple(others)), (noun,)
    return predicate, ()


def _in_time(limit: Items, outcome: str, reader: Conditions) -> Formula:
    vocabulary, link = reader.vocabulary, limit[0]
    known = vocabulary.times.get(outcome, {})
    is_within = reader.said[link.at.start].key == "within"
    if isinstance(link, phrases.Compared):
        amount = amount_of(link.margin)
        wordings = _time_from(link, limit[1], is_within, reader)
    else:
        amount = amount_of(limit[-1])
        if isinstance(link, phrases.Plain) and amount.is_exact:  # "after 30 days"
            amount = amount._replace(bounds=((">", amount.bounds[0][1]),))
        if len(known) > 1 or not (is_within or isinstance(link, phrases.Plain)):
            raise NotUnderstoodError
        # With no event named, the time runs as it does for the outcome's other limits.
        wordings = [*map(vocabulary.meaning, known), f"the time that counts for ‘{vocabulary.meaning(outcome)}’"]
    if amount.is_exact or not amount.is_time:
        raise NotUnderstoodError
    name = vocabulary.measure(wordings, amount.sort)
    if vocabulary.is_being_read:
        vocabulary.times[outcome] = known | {name: None}
    return vocabulary.comparison(name, amount)


def _time_from(link: phrases.Compared, event: phrases.Phrase, is_within: bool, reader: Conditions) -> list[str]:
    name = text_of(reader.said, [event]).removeprefix("the date of ")
    has_of = reader.said[event.at.start - 1].key == "of"
    # "Up to 2 days before" is the latest time for cancelling, and the earliest for booking.
    is_up_to_before = link.word == "before" and amount_of(link.margin).bounds[0][0] == "<="
    if (has_of or is_up_to_before) and not is_within:
        raise NotUnderstoodError
    if has_of and _PAST_EVENTS.isdisjoint(key_of(name)):  # "within a day of departure" may be before it
        return times("to or from", [name])
    return times("since" if link.word == "after" else "before", [name])
