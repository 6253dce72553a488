"""Statements with "not", "and" and "or".

From the tightest to the loosest, the kinds of phrase are Clause, Unit, Tight ("and", "or"), Conditional and Statement.
"""

from dataclasses import replace

from arglogic.nl.english.costs import FIXED_PHRASE, LESS_USUAL, RARE, SET_PHRASE, STRAINED, TIE_BREAK, UNUSUAL, when
from arglogic.nl.english.grammar.rules import GUESS, is_pronoun, joined, may_go_on, means, rule, same, series
from arglogic.nl.english.patterns import At, Unlikely
from arglogic.nl.english.phrases import Clause, Closed, Except, If, Joined, Not, Noun, Operator, Phrase
from arglogic.nl.english.tokens import Word


@rule("Unit", "LETTER")
def letter(at: At, word: Word) -> Closed:
    return Closed(at, "letter")


@rule("Unit", "CALCULATION")
def calculation(at: At, word: Word) -> Closed:
    return Closed(at, "calculation")


@rule("Unit", "( Statement )")
def bracketed(at: At, inner: Phrase) -> Phrase:
    return replace(inner, marked=True) if isinstance(inner, Joined) else inner


@rule("Unit", "not Unit")
def not_(at: At, inner: Phrase) -> Not | None:
    is_bracketed = inner.at.start > at.start + 1
    return (
        Not(at, inner)
        if is_bracketed or isinstance(inner, Not | Joined) or inner == Closed(inner.at, "letter")
        else None
    )


means("Falsity", "", "it is|was false|untrue|not_true|not_the_case|not_so [that]")
means(
    "Falsity",
    "'impossible' is read as 'false'",
    "it is impossible|not_possible that",
    "it can not be [true|the_case] that",
)


@rule("Unit", "Falsity Conditional", cost=SET_PHRASE)
def it_is_false(at: At, doubt: str, inner: Phrase) -> Unlikely:
    return Unlikely(Not(at, inner, doubt=doubt), when(isinstance(inner, Joined | If), -TIE_BREAK))


same("Unit", "it is|was true|the_case that Unit", cost=SET_PHRASE)


@rule("Unit", "both Unit [,] and Unit", cost=SET_PHRASE)
def both(at: At, first: Phrase, second: Phrase) -> Joined | None:
    return None if may_go_on(first) else Joined(at, "and", (first, second), marked=True)


@rule("Unit", "neither Unit [,] nor Unit|Inverted")
def neither(at: At, first: Phrase, second: Phrase) -> Joined:
    return Joined(at, "nor", (first, second), marked=True)


@rule("Unit", "either Side [,|;] or [else] Side Both?", cost=SET_PHRASE)
@rule("Tight", "Unit [,] or Unit Both")
def either(at: At, first: Phrase, second: Phrase, operator: Operator | None) -> Phrase | Unlikely:
    made = joined(at, "or", first, second, marked=True)
    if isinstance(second, Joined) and second.operator == "and" and not second.marked:
        made = replace(made, doubt="it is not clear how far 'and' reaches beside 'or'")
    return replace(made, operator="xor") if operator == "xor" else made


@rule("Unit", "either Unit , Unit [,] or Unit", cost=SET_PHRASE)
def either_of_three(at: At, *parts: Phrase) -> Joined:
    return Joined(at, "or", parts, marked=True)


same("Side", "Conditional")


@rule("Side", GUESS)
def unread_side(at: At, found: Closed) -> Closed | None:
    return found if at.end - at.start > 2 else None


@rule("Tight", "Clause Both")
def clause_but_not_both(at: At, found: Phrase, operator: Operator) -> Phrase | None:
    """ "Ann or Bob is guilty, but not both" """
    if isinstance(found, Clause) and isinstance(subject := found.subject, Joined) and subject.operator == "or":
        return replace(found, subject=replace(subject, operator=operator))
    return None


# "And" and "or"

same("Tight", "Unit")


@rule("Tight", "Unit Link Tight", cost=TIE_BREAK)
@rule("Tight", "Unit , Unit [,] Link Unit", "Unit , Unit , Unit [,] Link Unit", cost=TIE_BREAK)
@rule("Tight", "Unit , Link Tight", cost=UNUSUAL)
def statements(at: At, *found: Phrase | str) -> Joined | None:
    made = series(at, found)
    first, second = made.parts[-2:]
    if isinstance(opening := made.parts[0], Clause) and opening.subject.at.start > opening.at.start:
        made = replace(made, doubt="it is not clear how far its opening words reach")
    if may_go_on(first):
        # After a comma, the report has probably ended.
        after_comma = second.at.start - first.at.end > 1
        return replace(made, doubt="it is not clear where the report ends") if after_comma else None
    return None if _may_be_order(first) and isinstance(second, Clause) and is_pronoun(second.subject, "you") else made


def _may_be_order(phrase: Phrase) -> bool:
    """In "buy tickets and you will win", the first half is a condition."""
    subject = phrase.subject if isinstance(phrase, Clause) else None
    return isinstance(subject, Noun) and not subject.determiner and "BASE" in subject.words[0].classes


@rule("Tight", "Unit [,|;] [and] Denial")
def nor(at: At, first: Phrase, second: Phrase) -> Joined:
    return Joined(at, "and", (first, second))


# Whole statements

same("Statement", "Conditional")


@rule(
    "Statement",
    "Conditional ; [and|but|however] [,] Statement",
    "Conditional [,] whereas|although|,_while Statement",
    cost=LESS_USUAL,
)
@rule("Statement", "although|though|while|even_though Tight , Statement")
def next_statement(at: At, first: Phrase, second: Phrase) -> Joined | None:
    is_alternative = isinstance(second, Joined) and second.link == ";"
    return None if is_alternative else joined(at, "and", first, second, marked=True)


@rule("Statement", "Conditional while Statement", cost=LESS_USUAL)
def meanwhile(at: At, first: Phrase, second: Phrase) -> Joined:
    return Joined(at, "and", (first, second), True, "'while' is read as 'and', though it may mean at the same time")


@rule("Statement", "Conditional ; or Conditional", "Conditional ; Conditional ; or Conditional")
def alternatives(at: At, *parts: Phrase) -> Joined:
    return Joined(at, "or", parts, marked=True, link=";")


@rule("Statement", "Conditional [,] Link Statement", cost=LESS_USUAL)
def after_conditional(at: At, first: Phrase, link: str, second: Phrase) -> Unlikely | None:
    """In "if A, B, and C" it is open whether C stands under A. It does not if C is a conditional too."""
    if not isinstance(first, If) and not (isinstance(second, If) and second.at.start - first.at.end > 1):
        return None
    made = joined(at, "or" if link == "or" else "and", first, second, marked=True)
    has_comma = second.at.start - first.at.end > 1
    if isinstance(made.parts[1], If):
        return Unlikely(made, FIXED_PHRASE)
    return Unlikely(made, -RARE if link == "but" and has_comma else UNUSUAL if has_comma else STRAINED)


@rule(
    "Statement",
    "Conditional [,] except|excluding|apart_from|other_than|with_the_exception_of [for] Subject",
    cost=LESS_USUAL,
)
@rule("Statement", "Conditional [,] except|but_not if|when|where Tight", cost=LESS_USUAL)
def except_(at: At, first: Phrase, exception: Phrase) -> Except:
    return Except(at, first, exception)
