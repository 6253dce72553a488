"""The rules that a sentence states: what it permits, bans, requires or sets, for whom, and when."""

from dataclasses import replace

from arglogic.logic.language import TOP, Formula, negate
from arglogic.nl.english import phrases, words
from arglogic.nl.policies.conditions import IDLE_ADVERBS, Conditions, all_of, head_of, is_person
from arglogic.nl.policies.drafts import Draft, Effect, Exemption
from arglogic.nl.policies.permissions import check_antecedent, is_known_outcome, is_passive, permission
from arglogic.nl.policies.predicate_meanings import IT, YOU, Predicate, Subject, predicate_of
from arglogic.nl.policies.set_amounts import value_draft
from arglogic.nl.policies.wording import FEES, PEOPLE, NotUnderstoodError


def drafts_of(phrase: phrases.Phrase | None, reader: Conditions) -> list[Draft]:
    """Raises `NotUnderstoodError` unless all of the statement is."""
    match phrase:
        case phrases.Clause(subject=subject, predicate=phrases.If(condition=phrases.Purpose() as aim, result=duty)):
            return [_requirement(subject, aim.predicate, duty, reader)]
        case phrases.Clause(subject=subject, predicate=predicate):
            return [_main_clause(subject, predicate, reader)]
        case phrases.Joined(operator="and", parts=parts) if all(isinstance(part, phrases.Clause) for part in parts):
            return [draft for part in parts for draft in drafts_of(part, reader)]
        case phrases.If(both_ways=False, otherwise=None):
            return [_conditional(phrase, reader)]
        case phrases.Except(rule=phrases.Clause() | phrases.If() as rule, exception=exception):
            (draft,) = drafts_of(rule, reader)
            return [draft._replace(exceptions=(*draft.exceptions, Exemption(exempted(exception, reader))))]
    raise NotUnderstoodError


def is_about_all(phrase: phrases.Phrase) -> bool:
    """It has "all", "any", "everyone" or "nobody"."""
    nouns = (part for part in phrase.walk() if isinstance(part, phrases.Noun))
    return any(
        noun.determiner in ("every", "any", "each") or (noun.determiner == "no" and head_of(noun) not in FEES)
        for noun in nouns
    )


def exempted(exception: phrases.Phrase, reader: Conditions) -> Formula:
    is_statement = any(isinstance(part, phrases.Clause) for part in (exception, *getattr(exception, "parts", ())))
    formula = reader.statement(exception) if is_statement else reader.kind(exception)
    if formula == TOP:
        raise NotUnderstoodError
    return formula


def _conditional(phrase: phrases.If, reader: Conditions) -> Draft:
    is_only_if = phrase.link == "only if"
    main, condition = (phrase.condition, phrase.result) if is_only_if else (phrase.result, phrase.condition)
    if not isinstance(main, phrases.Clause) or phrase.link == "needed":
        raise NotUnderstoodError
    (draft,) = drafts_of(main, reader)
    if is_only_if and draft.effect is Effect.GRANTS and not draft.may_qualify:
        needed = all_of(draft.condition, reader.statement(condition))
        return draft._replace(
            effect=Effect.REQUIRES, result=~draft.result, condition=TOP, exceptions=(Exemption(needed),)
        )
    if is_only_if or draft.exceptions:
        raise NotUnderstoodError
    if isinstance(condition, phrases.Not) and condition.at == condition.operand.at:  # "unless"
        return draft._replace(exceptions=(Exemption(reader.statement(condition.operand)),))
    return draft._replace(condition=all_of(draft.condition, reader.statement(condition)))


def _requirement(noun: phrases.Phrase, aim: phrases.Phrase, duty: phrases.Phrase, reader: Conditions) -> Draft:
    """ "To vote, you must be over 18" bans it for the others, and permits nothing."""
    auxiliaries, is_denied, verb = _unwrapped(aim)
    predicate = predicate_of(("can", *auxiliaries[1:]), verb)
    subject, kind = _subject(noun, predicate, reader)
    if is_denied or subject not in (YOU, IT) or (subject == IT and predicate.lemma):
        raise NotUnderstoodError
    draft, needed = permission(subject, predicate, reader), reader.predicate(subject, duty)
    if any(getattr(step, "relation", "") == "=" for step in needed.postfix):  # "you must be 18" means 18 or over
        raise NotUnderstoodError
    may_qualify = not predicate.items[0 if predicate.lemma else 1 :]  # "to qualify" does not say for what
    failing = all_of(draft.condition, negate(needed))
    return Draft(Effect.REQUIRES, ~draft.result, all_of(kind, draft.kind), failing, may_qualify=may_qualify)


def _unwrapped(phrase: phrases.Phrase) -> tuple[tuple[str, ...], bool, phrases.Phrase]:
    """A predicate's auxiliaries, whether it has a "not", and the rest."""
    match phrase:
        case phrases.Auxiliary(words=(word,), rest=rest):
            auxiliaries, is_denied, verb = _unwrapped(rest)
            return (word, *auxiliaries), is_denied, verb
        case phrases.Adverb(word=word, rest=rest) if word in IDLE_ADVERBS:
            return _unwrapped(rest)
        case phrases.Not(operand=operand) if not _unwrapped(operand)[1]:
            return _unwrapped(operand)[0], True, _unwrapped(operand)[2]
    return (), False, phrase


def _main_clause(noun: phrases.Phrase, phrase: phrases.Phrase, reader: Conditions) -> Draft:
    auxiliaries, is_denied, verb = _unwrapped(phrase)
    if is_denied and auxiliaries[:1] == ("must",):  # "must not" is "cannot"
        auxiliaries = ("can", *auxiliaries[1:])
    predicate = predicate_of(auxiliaries, verb)
    if not is_denied and (value := value_draft(noun, predicate, reader)):
        return value
    determiner = getattr(noun, "determiner", "")
    if isinstance(noun, phrases.Noun) and determiner in ("only", "no") and not is_denied:
        noun = noun.owner or replace(noun, determiner="any")
        is_denied = determiner == "no"
    elif is_denied and determiner == "every":  # "all items cannot be returned" may mean that not all can
        raise NotUnderstoodError
    subject, kind = _subject(noun, predicate, reader)
    draft = permission(subject, predicate, reader)
    if getattr(noun, "determiner", "") in ("", "a"):
        draft = draft._replace(about="a kind")
    if determiner == "only":
        if kind == TOP or draft.may_qualify:
            raise NotUnderstoodError
        return draft._replace(effect=Effect.REQUIRES, result=~draft.result, exceptions=(Exemption(kind),))
    draft = draft._replace(kind=all_of(kind, draft.kind))
    return draft._replace(effect=Effect.DENIES, result=negate(draft.result)) if is_denied else draft


def _subject(noun: phrases.Phrase, predicate: Predicate, reader: Conditions) -> tuple[Subject, Formula]:
    """A kind, such as "gift cards", is a condition, and gives way to "it" or "you"."""
    first = noun.parts[0] if isinstance(noun, phrases.Joined) else noun
    if not isinstance(first, phrases.Noun):
        raise NotUnderstoodError
    if first.determiner == "pronoun":
        check_antecedent(first, reader)
    if first.determiner in ("pronoun", "the"):
        subject = reader.subject(noun)
        if subject in (YOU, IT) or reader.vocabulary.is_being_read or is_known_outcome(subject, predicate, reader):
            return IT if subject == IT else subject, TOP
        return IT, reader.as_thing(noun)
    if predicate.lemma and not (first.plural or first.determiner or predicate.auxiliaries):
        raise NotUnderstoodError  # this is how "gift cards" looks when it is taken for a clause
    # The ending of a word shows a person only if it acts: a charger can be returned, and a teacher can park.
    is_surely_a_person = first.personal or head_of(first) in (*words.PEOPLE, *PEOPLE)
    subject = YOU if is_surely_a_person or (is_person(first) and not is_passive(predicate)) else IT
    if subject == YOU and reader.vocabulary.is_being_read and any(word.key in ("you", "your") for word in reader.said):
        raise NotUnderstoodError  # in "guests can swim if you are a member", they are two people
    return subject, reader.kind(noun, subject)
