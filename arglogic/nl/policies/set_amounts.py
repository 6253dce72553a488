"""The amount that a main clause sets or waives, as in "the fee is $3 for students" and "postage is free"."""

from dataclasses import replace

from arglogic.logic.language import TOP, Formula
from arglogic.nl.english import phrases, scales
from arglogic.nl.policies.conditions import Conditions, all_of, head_of
from arglogic.nl.policies.drafts import Draft, Effect
from arglogic.nl.policies.predicate_meanings import Predicate, text_of
from arglogic.nl.policies.thresholds import NOTHING, Amount, amount_of, is_amount
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import FEES, NotUnderstoodError, key_of


def value_draft(subject: phrases.Phrase, predicate: Predicate, reader: Conditions) -> Draft | None:
    """None if the clause gives no amount."""
    if not (isinstance(subject, phrases.Noun) and predicate.is_present and predicate.lemma in ("", "cost")):
        return None
    match predicate.items:
        case (phrases.Noun(determiner="no") as fee, *rest) if head_of(subject) == "there" and head_of(fee) in FEES:
            subject = replace(fee, at=fee.at._replace(start=fee.at.start + 1), determiner="")
            amount, kind = NOTHING, TOP
        case (phrases.Plain(word="free" | "waived"), *rest) if not predicate.lemma:
            amount, kind = NOTHING, TOP
        case (phrases.Noun() as noun, *rest) if is_amount(noun):
            noun, kind = _for_whom(noun, reader)
            amount = amount_of(noun)
        case _:
            return None
    match rest:
        case (phrases.Plain(word="for"), whom):
            kind = all_of(kind, reader.kind(whom))
        case (_, *_):
            raise NotUnderstoodError
    if not amount.is_exact:  # "up to $20" is no fee
        raise NotUnderstoodError
    name, whose = value_named(subject, reader, amount)
    draft = setting(name, amount, reader.vocabulary)
    kind = all_of(whose, kind)
    return draft._replace(kind=kind, about="one" if kind == TOP else "a kind")


def setting(name: str, amount: Amount, vocabulary: Vocabulary) -> Draft:
    vocabulary.note_value(name, amount)
    is_a_limit = not scales.LIMITS.isdisjoint(key_of(vocabulary.meaning(name))) and amount != NOTHING
    effect = Effect.WAIVES if amount == NOTHING else Effect.SETS
    return Draft(effect, vocabulary.comparison(name, amount), may_qualify=is_a_limit)


def value_named(noun: phrases.Phrase | None, reader: Conditions, amount: Amount = NOTHING) -> tuple[str, Formula]:
    """The variable, and for whom it is. "Postage", "the postage fee" and "the cost of postage" are one."""
    if not isinstance(noun, phrases.Noun) or noun.determiner not in ("", "a", "the") or not noun.words:
        raise NotUnderstoodError
    noun, kind = _for_whom(noun, reader)
    text = text_of(reader.said, [noun]).lower()
    bare = text.partition(" ")[2] if text.partition(" ")[0] in ("the", "your", "a", "an") else text
    vocabulary, wordings = reader.vocabulary, wordings_of_value(bare, amount)
    if bare in FEES and not vocabulary.knows(wordings):  # "the fee" is the last one, or the only one
        names = [vocabulary.last_outcome] if vocabulary.is_being_read else list(vocabulary.variables)
        fees = [meaning for meaning in map(vocabulary.meaning, filter(None, names)) if bare in key_of(meaning)]
        wordings = fees if len(fees) == 1 else wordings
    return vocabulary.measure(wordings, amount.sort), kind


def wordings_of_value(name: str, amount: Amount = NOTHING) -> list[str]:
    """`name` has no article."""
    first, *_ = said = name.split()
    if not (amount.is_money or amount == NOTHING):
        return [f"the {name}"]
    if key_of(said[-1]) in [(fee,) for fee in FEES]:
        service = " ".join(said[:-1])
    elif first in FEES and said[1:2] in (["of"], ["for"]):
        service = " ".join(said[2:])
    else:
        service = name
    if not service:
        return [f"the {name}"]
    others = [
        text for fee in FEES for text in (f"the {service} {fee}", f"the {fee} of {service}", f"the {fee} for {service}")
    ]
    is_an_amount = not scales.AMOUNTS.isdisjoint(key_of(name))
    return [f"the {name}" if is_an_amount else f"the cost of {name}", f"the {name}", *others]


def _for_whom(noun: phrases.Noun, reader: Conditions) -> tuple[phrases.Noun, Formula]:
    match noun.modifiers:
        case (phrases.Attached(preposition=word, object=whom) as attached,) if word.key == "for":
            if getattr(whom, "plural", True):
                return replace(noun, at=noun.at._replace(end=attached.at.start), modifiers=()), reader.kind(whom)
    return noun, TOP
