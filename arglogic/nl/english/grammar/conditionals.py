"""Conditionals, and what is necessary or enough for something."""

from dataclasses import replace

from arglogic.nl.english.costs import FIXED_PHRASE, LESS_USUAL, RARE, SET_PHRASE, TIE_BREAK, UNUSUAL, when
from arglogic.nl.english.grammar.clauses import dummy
from arglogic.nl.english.grammar.rules import (
    GUESS,
    UNSTATED,
    is_pronoun,
    last_of,
    may_go_on,
    means,
    rule,
    same,
    wording,
)
from arglogic.nl.english.patterns import At, Unlikely
from arglogic.nl.english.phrases import Auxiliary, Clause, Closed, If, Is, Joined, Not, Noun, Phrase, Purpose, Verb

means("If", "if", "if|whenever|provided_that|providing_that|as_long_as|so_long_as|on_condition_that|in_the_event_that")
means("If", "if", "assuming [that]", "every|each|any time [that]", "provided|providing|once", cost=LESS_USUAL)
means("If", "when", "when")
means("If", "unless", "unless")
means("If", "only if", "only if|when|provided_that")
means("If", "iff", "iff|just_in_case", "if [,] and|but only if [,]", "exactly|precisely when|if", "when and only when")


def conditional(at: At, word: str, condition: Phrase, result: Phrase) -> If:
    if word == "only if":
        return If(at, result, condition, link=word)
    if word == "unless":
        return If(at, Not(condition.at, condition), result)
    once = word == "when" and any(isinstance(p, Verb) and p.form == "past" for p in condition.walk())
    return If(
        at,
        condition,
        result,
        word == "iff",
        doubt="'when' is read as 'if', though it may tell of one event" if once else "",
    )


same("Conditional", "Tight")
same("Condition", "Tight", GUESS)
same("Result", "Conditional", GUESS)


@rule("Conditional", "If Condition , [then] Result", "If Condition then [,] Result", "If Condition [then] : Result")
@rule("Conditional", "If Tight Conditional", cost=RARE)
@rule("Conditional", "If Tight [,] [then] List", "If Tight , Inverted", "If Tight Inverted", cost=LESS_USUAL)
def if_first(at: At, word: str, condition: Phrase, result: Phrase) -> If:
    return conditional(at, word, condition, result)


@rule("Conditional", "Tight [,] If Condition", cost=TIE_BREAK)
def if_last(at: At, result: Phrase, word: str, condition: Phrase) -> If | None:
    """ "A and B if C" is taken as "(A and B) if C", unless the condition is just A again."""
    if may_go_on(result) and condition.at.start - result.at.end < 3:
        return None
    repeats = isinstance(result, Joined) and wording(result.parts[0]) == wording(condition)
    return None if repeats else conditional(at, word, condition, result)


@rule("Conditional", "Unit Link Conditional", cost=UNUSUAL)
def and_conditional(at: At, first: Phrase, link: str, second: Phrase) -> Unlikely | None:
    if not isinstance(second, If) or may_go_on(first):
        return None
    made = Joined(at, "or" if link == "or" else "and", (first, second))
    return Unlikely(made, when(min(second.condition.at.start, second.result.at.start) > second.at.start, SET_PHRASE))


@rule("Conditional", "Inverted , [then] Conditional", cost=UNUSUAL)
def had_he(at: At, condition: Clause, result: Phrase) -> If | None:
    """ "Had Tom called, …" and "should it rain, …" """
    predicate = condition.predicate
    if not (isinstance(predicate, Auxiliary) and predicate.words[0] in ("had", "should", "were")):
        return None
    plain = replace(predicate, words=("do",)) if predicate.words == ("should",) else predicate
    return If(at, replace(condition, predicate=plain), result)


means("Otherwise", True, "otherwise|else|or_else [,]", "if not ,", "but otherwise")


@rule("Statement", "Conditional [,|;] Otherwise Conditional")
def otherwise(at: At, first: Phrase, _: object, other: Phrase) -> Phrase:
    if isinstance(first, If):
        return replace(first, at=at, otherwise=other)
    return If(
        at,
        Not(first.at, first),
        other,
        doubt="'otherwise' is read as 'if not', and what comes before it is not asserted",
    )


@rule("Conditional", "Tight [,] Implies Conditional", cost=SET_PHRASE)
def implies(at: At, condition: Phrase, _: object, result: Phrase) -> If | None:
    is_letter = all(not isinstance(part, Clause) for part in condition.walk())
    return If(at, condition, result) if is_letter or condition.at.start > at.start else None


means("Implies", True, "implies|entails [that]")

# What is necessary, and what is enough


@rule("Event", "Gerund", "to Base")
def doing(at: At, predicate: Phrase) -> Clause:
    return Clause(at, Noun(At(at.start, at.start), "pronoun", (UNSTATED,)), Auxiliary(at, ("do",), predicate))


@rule("Event", "Subject ['s] Gerund", "Subject to Base", cost=LESS_USUAL)
def their_doing(at: At, subject: Phrase, predicate: Phrase) -> Clause:
    return Clause(at, subject, Auxiliary(predicate.at, ("do",), predicate))


@rule("Event", "There? Full", cost=UNUSUAL)
def being(at: At, _: object, noun: Phrase) -> Clause | Closed | None:
    if not (isinstance(noun, Noun) and noun.determiner in ("", "a") and noun.words):
        return None
    if len(noun.words) == 1 and "LETTER" in noun.words[0].classes:
        return Closed(at, "letter")
    return Clause(at, dummy(At(at.start, at.start)), Auxiliary(at, ("is",), Is(at, noun)))


means("Needed", "only if", "necessary|required|needed", "a necessary condition", "a requirement|prerequisite")
means("Needed", "if", "sufficient|enough", "a sufficient condition")
means("Needed", "iff", "[both] necessary and sufficient", "a necessary and sufficient condition")


@rule("Conditional", "Event is|are Needed for Event", cost=FIXED_PHRASE)
def is_needed(at: At, first: Phrase, word: str, second: Phrase) -> If:
    return replace(conditional(at, word, first, second), link="needed")


@rule("Conditional", "Event is|are Needed to Base", cost=FIXED_PHRASE)
def is_needed_to(at: At, first: Phrase, word: str, purpose: Phrase) -> If | None:
    subject = first.subject if isinstance(first, Clause) else None
    return conditional(at, word, first, doing(purpose.at, purpose)) if subject and is_pronoun(subject, "one") else None


@rule("Conditional", "[in_order] for Event , it is Needed that Tight", cost=FIXED_PHRASE)
def it_is_needed(at: At, second: Phrase, word: str, first: Phrase) -> If:
    return conditional(at, word, first, second)


means("Must", True, "must", "has|have|need|needs to", "is|are required to")


@rule("Conditional", "[in_order] to Base , Subject Must Base", cost=SET_PHRASE)
def to_do(at: At, purpose: Phrase, subject: Phrase, _: object, duty: Phrase) -> Clause:
    """ "To vote, you must be 18" says that whoever votes is 18."""
    present = [Auxiliary(part.at, ("do",), part) for part in (purpose, duty)]
    return Clause(at, subject, If(at, Purpose(purpose.at, present[0]), present[1]))


@rule("Conditional", "Subject Must Base [in_order] to Base", cost=FIXED_PHRASE)
def must_to(at: At, subject: Phrase, must: object, duty: Phrase, purpose: Phrase) -> Clause | None:
    """But "must agree to come" and "must be ready to go" have no purpose."""
    end = last_of(duty)
    has_object = isinstance(end, Noun) and not (
        end.words and end.words[-1].key in ("right", "chance", "permission", "time")
    )
    return to_do(at, purpose, subject, must, duty) if has_object or purpose.at.start - duty.at.end > 1 else None


@rule("Conditional", "Subject can|may not Base without Full", cost=FIXED_PHRASE)
def not_without(at: At, subject: Phrase, purpose: Phrase, thing: Phrase) -> Clause | None:
    """ "Guests cannot enter without a pass" says that those who enter have one."""
    is_thing = isinstance(thing, Noun) and thing.determiner == "a"
    return to_do(at, purpose, subject, None, Verb(thing.at, "have", "base", (thing,))) if is_thing else None


@rule("Conditional", "Subject can|may Base without Full", cost=FIXED_PHRASE)
def none_without(at: At, subject: Phrase, purpose: Phrase, thing: Phrase) -> Clause | None:
    """ "Nobody may enter without a pass" """
    if isinstance(subject, Noun) and subject.determiner == "no":
        return not_without(at, replace(subject, determiner="each"), purpose, thing)
    return None


@rule("Conditional", "[in_order] for Event , Subject Must Base", cost=SET_PHRASE)
def for_event(at: At, purpose: Phrase, subject: Phrase, _: object, duty: Phrase) -> If:
    return If(at, purpose, Clause(At(subject.at.start, at.end), subject, Auxiliary(duty.at, ("do",), duty)))
