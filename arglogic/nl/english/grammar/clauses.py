"""Clauses: a subject with its predicate."""

from dataclasses import replace
from typing import NamedTuple

from arglogic.logic.language import number_text
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.costs import (
    FIXED_PHRASE,
    LESS_USUAL,
    RARE,
    SET_PHRASE,
    UNGRAMMATICAL,
    UNUSUAL,
    VERY_RARE,
    when,
)
from arglogic.nl.english.grammar.rules import first_verb, is_pronoun, rule, same
from arglogic.nl.english.patterns import At, Unlikely
from arglogic.nl.english.phrases import (
    Adverb,
    Auxiliary,
    Clause,
    Closed,
    Compared,
    Elided,
    Except,
    Is,
    Joined,
    Not,
    Noun,
    Phrase,
    Plain,
    Verb,
)
from arglogic.nl.english.tokens import Word

_OBJECT_PRONOUNS = "me", "him", "her", "us", "them"


class _Agreement(NamedTuple):
    """What a verb needs of its subject. A past tense needs neither number."""

    auxiliary: str
    is_singular: bool
    is_plural: bool


@rule("Clause", "Subject Finite")
def clause(at: At, subject: Phrase, predicate: Phrase) -> Unlikely | None:
    """A subject with its predicate, at a cost for each sign that they do not belong together.

    The chief sign is a verb that disagrees with its subject in number. A subject whose number is not known, as with
    "the sheep", takes the verb's.
    """
    verb = first_verb(predicate)
    agreement = _agreement_of(verb)
    if isinstance(subject, Joined):
        return _with_several_subjects(at, subject, predicate, agreement)
    if not isinstance(subject, Noun):
        return Unlikely(Clause(at, subject, predicate), 0.0)
    subject = _number_as_name(subject, agreement)
    if subject.determiner == "pronoun" and subject.words and subject.words[-1].key in _OBJECT_PRONOUNS:
        return None
    subject, cost = _agreeing(subject, agreement)
    return Unlikely(Clause(at, subject, predicate), cost + when(_is_more_like_a_noun(subject, verb), VERY_RARE))


def _agreement_of(verb: Phrase) -> _Agreement:
    if isinstance(verb, Auxiliary):
        word = verb.words[0]
        return _Agreement(word, word in ("is", "was", "has", "does"), word in ("are", "were", "have", "do"))
    if isinstance(verb, Verb):
        return _Agreement("", verb.form == "third", verb.form == "base" and "past" not in lexicon.verb_forms(verb.word))
    return _Agreement("", False, False)


def _number_as_name(subject: Noun, agreement: _Agreement) -> Noun:
    """As in "12 is even"."""
    if subject.at.end - subject.at.start != 1 or not subject.bounds or subject.bounds[0][1] == 1:
        return subject
    number = number_text(subject.bounds[0][1])
    return Noun(subject.at, "", (Word(number, number, (0, 0), frozenset({"NAME"})),), plural=agreement.is_plural)


def _agreeing(subject: Noun, agreement: _Agreement) -> tuple[Noun, float]:
    """The subject in the verb's number, and what that costs."""
    auxiliary, is_singular, is_plural = agreement
    head = subject.words[-1] if subject.words else None
    if subject.plural is None:
        has_plural_form = bool(head and lexicon.is_plural(head.key))
        looks_plural = has_plural_form and not (head and head.is_name)
        is_odd = is_plural and head and not has_plural_form and subject.determiner in ("", "the")
        return replace(subject, plural=is_plural or (looks_plural and not is_singular)), when(is_odd, LESS_USUAL)
    if auxiliary == "were" and not subject.plural:  # "if the yeast were alive"
        return subject, UNUSUAL
    disagrees = is_singular if subject.plural else is_plural
    if disagrees and not (head and head.key == "i" and auxiliary == "was"):
        return replace(subject, plural=is_plural), VERY_RARE if auxiliary else RARE + UNGRAMMATICAL
    return subject, 0.0


def _with_several_subjects(at: At, subject: Joined, predicate: Phrase, agreement: _Agreement) -> Unlikely | None:
    first = next(part for part in subject.parts if isinstance(part, Noun))
    if first.words[1:] and not first.determiner and "GERUND" in first.words[0].classes:
        doubted = replace(subject, doubt="it is not clear how far its first word reaches")
        return Unlikely(Clause(at, doubted, predicate), 0)
    if is_pronoun(subject.parts[-1], "you") and not first.determiner and "BASE" in first.words[0].classes:
        return None  # "study hard and you will pass"
    disagrees = subject.operator == "and" and agreement.is_singular and not subject.marked
    return Unlikely(Clause(at, subject, predicate), when(disagrees, UNGRAMMATICAL))


def _is_more_like_a_noun(subject: Noun, verb: Phrase) -> bool:
    """ "The right hands" and "cooked meals" could be clauses, but seldom are."""
    if not (isinstance(verb, Verb) and lexicon.can_be(verb.word, "NOUN") and subject.words) or subject.modifiers:
        return False
    head = subject.words[-1]
    is_modifier = lexicon.can_be(head.key, "ADJ") or head.key.endswith(("ed", "ing")) or head.key[0].isdigit()
    has_object = bool(verb.items) and isinstance(verb.items[0], Noun | Compared)
    return is_modifier and not (head.is_name or subject.plural or has_object or subject.determiner == "pronoun")


@rule("Clause", "Gerund Finite", "to Base Finite", "what|that|whether|how Clause Finite", cost=VERY_RARE)
def activity(at: At, subject: Phrase, predicate: Phrase) -> Unlikely | None:
    """ "Banning cars is wrong" """
    return clause(at, Noun(At(at.start, subject.at.end), "the"), predicate)


@rule(
    "Clause",
    "Subject|All [,] except|but|excluding|with_the_exception_of|,_other_than|,_apart_from [for] Subject [,] Finite",
)
def all_except(at: At, subject: Phrase, exception: Phrase, predicate: Phrase) -> Except | None:
    general = isinstance(subject, Noun) and (
        subject.determiner in ("every", "each", "no", "any") or (subject.plural and not subject.determiner)
    )
    return Except(at, Clause(at, subject, predicate), exception) if general else None


@rule("Conditional", "apart_from|except_for|aside_from|with_the_exception_of Subject , Conditional", cost=SET_PHRASE)
def apart_from(at: At, exception: Phrase, inner: Phrase) -> Except | None:
    is_general = isinstance(inner, Clause) and getattr(inner.subject, "determiner", "") in ("every", "each", "no")
    return Except(at, inner, exception) if is_general else None


@rule("Clause", "Owned , Aside , Finite", "Owned ( Aside ) Finite", cost=LESS_USUAL)
def with_aside(at: At, subject: Noun, aside: Phrase, predicate: Phrase) -> Clause | None:
    """ "Rex, who is a dog, barks" """
    is_term = subject.determiner in ("", "the") and not subject.plural
    return Clause(at, subject, Joined(at, "and", (aside, predicate), marked=True)) if is_term else None


same("Aside", "who|which Finite")


@rule("Aside", "[being|as] Full")
def apposition(at: At, noun: Phrase) -> Auxiliary | None:
    return Auxiliary(at, ("is",), Is(at, noun)) if isinstance(noun, Noun) and noun.determiner == "a" else None


@rule("Clause", "There Finite")
def there(at: At, subject: Noun, predicate: Phrase) -> Clause | None:
    return Clause(at, subject, predicate) if isinstance(first_verb(predicate), Auxiliary) else None


@rule("Clause", "There exists|exist Full")
def exists(at: At, subject: Noun, noun: Phrase) -> Clause | None:
    return Clause(at, subject, Auxiliary(at, ("is",), Is(noun.at, noun))) if isinstance(noun, Noun) else None


@rule("Clause", "Kind exist|exists", "Kind do|does not exist", cost=FIXED_PHRASE)
def kind_exists(at: At, noun: Noun) -> Phrase | None:
    """ "Ghosts do not exist" """
    made = Clause(at, dummy(At(at.start, at.start)), Auxiliary(at, ("are",), Is(noun.at, noun)))
    return None if not (noun.words and noun.plural) else made if at.end == noun.at.end + 1 else Not(at, made)


@rule("There", "there")
def dummy(at: At) -> Noun:
    return Noun(at, "pronoun", (Word("there", "there", (0, 0), frozenset()),), plural=None)


@rule("Clause", "Owned Amount", cost=VERY_RARE)
def inequality(at: At, subject: Noun, amount: Noun) -> Clause | None:
    """ "x > 5" """
    is_bare = (
        amount.bounds[0][0] != "="
        and amount.at.end - amount.at.start == 2
        and len(subject.words) == 1
        and len(subject.words[0].key) < 3
    )
    return (
        Clause(at, subject, Auxiliary(amount.at, ("is",), Verb(amount.at, "", "base", (amount,)))) if is_bare else None
    )


@rule("Clause", "Owned :|= Measured", cost=UNUSUAL)
def labelled_value(at: At, subject: Noun, amount: Noun) -> Clause | None:
    """ "Weight: 27 kg" """
    is_one = subject.determiner in ("", "the") and not subject.plural and not amount.words
    return (
        Clause(at, subject, Auxiliary(amount.at, ("is",), Verb(amount.at, "", "base", (amount,)))) if is_one else None
    )


@rule("Clause", "Opening [,] Clause", cost=UNUSUAL)
def fronted(at: At, opening: tuple[Phrase, ...], inner: Phrase) -> Phrase | None:
    """ "On Mondays, Ann works" is "Ann works on Mondays"."""
    if not isinstance(inner, Clause):
        return None
    predicate = _with_adjunct(inner.predicate, opening)
    return predicate and Clause(at, inner.subject, predicate)


def _with_adjunct(predicate: Phrase, adjunct: tuple[Phrase, ...]) -> Phrase | None:
    match predicate:
        case Verb(items=items):
            return replace(predicate, items=(*items, *adjunct))
        case Is(noun=noun):
            return Verb(predicate.at, "", "base", (noun, *adjunct))
        case Auxiliary(rest=rest) | Adverb(rest=rest):
            return (inner := _with_adjunct(rest, adjunct)) and replace(predicate, rest=inner)
        case Not(operand=operand) if all(
            not isinstance(part, Noun) or part.determiner in ("", "the", "number") for part in adjunct
        ):
            return (inner := _with_adjunct(operand, adjunct)) and replace(predicate, operand=inner)
    return None


@rule("Clause", "ADVERB [,] Clause", cost=UNUSUAL)
def perhaps(at: At, word: Word, inner: Phrase) -> Clause | None:
    if word.key in words.INFERENTIAL | words.EMPHASIS | {"only", "then", "never", "once"}:
        return None
    match inner:
        case Clause(subject=Noun(determiner="" | "the" | "pronoun") as subject, predicate=predicate):
            return Clause(at, subject, Adverb(predicate.at, word.key, predicate))
    return None


same("Opening", "Prepositional")
for _word in "today", "tomorrow", "tonight", "yesterday":
    rule("Opening", _word)(lambda at, word=_word: (Plain(at, word),))


@rule("Opening", "last|next|this Time")
def last_week(at: At, _: object) -> tuple[Phrase, ...]:
    return (Closed(at, "adjunct"),)


# A clause whose auxiliary comes first: "does Ann sing"


@rule(
    "Inverted", "MODAL|Do Subject Base?", "Have Subject Participle?", "BE Subject|There Complement?", "MODAL There Base"
)
def inverted(at: At, first: Word | str, subject: Phrase, rest: Phrase | None) -> Unlikely | None:
    word = first if isinstance(first, str) else first.key
    made = clause(at, subject, Auxiliary(rest.at if rest else at, (word,), rest or Elided(At(at.end, at.end))))
    return made and Unlikely(made.value, made.cost + when(rest is None, VERY_RARE))


@rule("Unit", "so Inverted")
def so_does(at: At, inner: Clause) -> Clause | None:
    return inner if isinstance(inner.predicate, Auxiliary) and isinstance(inner.predicate.rest, Elided) else None


@rule("Denial", "neither|nor Inverted")
def nor_does(at: At, inner: Clause) -> Not:
    return Not(at, inner)


same("Unit", "Clause", "Denial")


@rule("Unit", "not only Inverted [,] but Clause", cost=SET_PHRASE)
def not_only(at: At, first: Phrase, second: Phrase) -> Joined:
    return Joined(at, "and", (first, second), marked=True)
