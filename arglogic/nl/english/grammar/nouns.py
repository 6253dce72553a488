"""Noun phrases."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.costs import (
    LESS_USUAL,
    MORE_USUAL,
    RARE,
    SET_PHRASE,
    STRAINED,
    TIE_BREAK,
    UNGRAMMATICAL,
    UNUSUAL,
    VERY_RARE,
    when,
)
from arglogic.nl.english.grammar.rules import UNSTATED, means, rule, same, series
from arglogic.nl.english.patterns import At, Unlikely
from arglogic.nl.english.phrases import (
    Attached,
    Auxiliary,
    Clause,
    Determiner,
    Joined,
    Not,
    Noun,
    Operator,
    Other,
    Phrase,
    Plain,
    Relative,
    Verb,
)
from arglogic.nl.english.tokens import Word

# A noun, and the words before it


@rule("Compound", "WORD+")
def compound(at: At, run: tuple[Word, ...]) -> Unlikely | None:
    """ "big red dog". Nearly any word can be a noun or a verb, so this is where most costs arise."""
    if len(run) > 8:
        return None
    *before, head = run
    if any(word.key == "being" for word in before) or (head.key == "being" and not before):
        return None
    if before and any(word.key in ("today", "tomorrow", "tonight", "yesterday") for word in (run[0], head)):
        return None
    for word, following in pairwise(run):  # an adverb modifies only an adjective: not "perhaps Ann"
        if (
            "ADVERB" in word.classes
            and not (_is_nominal(word) or lexicon.can_be(word.key, "ADJ"))
            and (following is head or following.is_name)
        ):
            return None
    is_verb = "FINITE" in head.classes and not lexicon.can_be(head.key, "ADJ")
    cost = when(not _is_nominal(head), UNGRAMMATICAL if is_verb else RARE)
    for word, following in zip(before, run[1:], strict=True):
        if word.is_name and following.is_name:
            continue
        forms = lexicon.verb_forms(following.key) if not following.is_name else {}
        cost += LESS_USUAL
        if word.is_name or "NUMBER" in word.classes:
            cost += RARE if forms.keys() & {"third", "past"} else LESS_USUAL
        elif lexicon.is_plural(word.key) or not _can_modify(word):
            cost += VERY_RARE
        elif _is_nominal(word) and not lexicon.can_be(word.key, "ADJ"):
            is_past = "past" in forms and "base" not in forms
            cost += RARE if is_past else when("third" in forms or "gerund" in forms, LESS_USUAL)
    if before and lexicon.can_be(head.key, "ADJ") and not head.is_name and not _can_be_adjective(before[-1]):
        cost += UNUSUAL  # "a person dependent on coffee"
    cost += when(any(word.key in ("will", "may") and not word.text.istitle() for word in run[1:]), STRAINED)
    return Unlikely(run, cost + when("NUMBER" in run[0].classes, RARE if before else RARE + UNGRAMMATICAL))


def _is_nominal(word: Word) -> bool:
    return (
        word.is_name
        or word.key == "being"
        or lexicon.can_be(word.key, "NOUN")
        or not lexicon.is_known(word.key)
        or "GERUND" in word.classes
    )


def _can_be_adjective(word: Word) -> bool:
    return lexicon.can_be(word.key, "ADJ") or not lexicon.can_be(word.key, "NOUN")


def _can_modify(word: Word) -> bool:
    return _is_nominal(word) or lexicon.can_be(word.key, "ADJ") or bool(word.classes & {"PARTICIPLE", "ADVERB"})


@rule("Compound", "WORD and Compound", cost=RARE)
def both_adjectives(at: At, first: Word, rest: tuple[Word, ...]) -> tuple[Word, ...] | None:
    """ "A shy and kind boy" is both. A black and white cat is neither."""
    are_plain = {first.key, rest[0].key} <= (words.INTERSECTIVE | words.SUBSECTIVE) - words.COLOURS
    return (first, *rest) if are_plain and rest[1:] and not lexicon.is_plural(rest[-1].key) else None


@rule("Compound", "WORD and Compound", cost=VERY_RARE)
def adjectives_together(at: At, first: Word, rest: tuple[Word, ...]) -> tuple[Word, ...] | None:
    """ "Black and white cats" may be one kind or two, so the adjectives stay together as one word."""
    if not (rest[1:] and all(_can_be_adjective(word) and not word.is_name for word in (first, rest[0]))):
        return None
    both = f"{first.text} and {rest[0].text}"
    return Word(both, both, (first.span[0], rest[0].span[1]), frozenset({"WORD"})), *rest[1:]


@rule("Compound", "WORD , Compound", cost=UNUSUAL)
def adjectives(at: At, first: Word, rest: tuple[Word, ...]) -> tuple[Word, ...] | None:
    """ "red, round things" """
    return (
        (first, *rest) if lexicon.can_be(first.key, "ADJ") and rest[1:] and lexicon.can_be(rest[0].key, "ADJ") else None
    )


@rule("Kind", "Compound")
def kind(at: At, run: tuple[Word, ...]) -> Noun:
    head = run[-1]
    plural = lexicon.is_plural(head.key)
    unsure = (
        not lexicon.can_be(head.key, "NOUN")
        or head.is_name
        or head.key in ("fish", "sheep", "deer", "staff", "species")
    )
    return Noun(at, "", run, plural=None if unsure and (plural or not head.is_name) else plural)


@rule("Kind", "one", cost=UNUSUAL)
@rule("Kind", "ones")
def light(at: At) -> Noun:
    return Noun(at, "", plural=None)


# Determiners

means("Determiner", "the", "the|this|these|those")
means("Determiner", "the", "that", cost=UNUSUAL)  # less likely than the "that" of "it is false that dogs fly"
means("Determiner", "a", "a|an")
means(
    "Determiner",
    "some",
    "some|a_certain|certain|a_few|at_least_a_few|at_least_some|at_least_one|one_or_more|one_certain",
)
means("Determiner", "any", "any")
means("Determiner", "every", "every [single]", "all")
means("Determiner", "each", "each")
means("Determiner", "no", "no|not_a_single|not_one")
means("Determiner", "not every", "not every|all")
means("Determiner", "vague", "most|many|few|several|much|numerous|various|another|other|more|fewer|less")
means("Determiner", "vague", "both|either|neither", cost=RARE)
means(
    "Determiner",
    "vague",
    "almost|nearly|hardly|practically|virtually all|every|no|any",
    "very|too|so|not many|few|much",
)
means("Share", "some", "some|one|at_least_one|a_few|a_certain_one of")
means("Share", "every", "all [of]", "every one of")
means("Share", "each", "each [one] of")
means("Share", "any", "any [one] of")
means("Share", "no", "none|not_one of")
means("Share", "not every", "not all [of]")
means("Share", "vague", "most|many|few|several|much|half|both|either|neither|almost_all|nearly_all of", "half")


@rule("Simple", "Determiner Kind")
def determined(at: At, determiner: Determiner, noun: Noun) -> Noun | Unlikely:
    singular = determiner in ("a", "each")
    made = replace(noun, at=at, determiner=determiner, plural=False if singular else noun.plural)
    return Unlikely(made, STRAINED) if singular and noun.plural else made


@rule("Simple", "Determiner other Kind", cost=MORE_USUAL)
def every_other(at: At, determiner: Determiner, noun: Noun) -> Noun | None:
    """ "Taller than every other player" is about all but the subject. "Every other day" is not."""
    is_time = bool(noun.words) and lexicon.singular(noun.words[-1].key) in words.TIMES
    made = replace(noun, at=at, determiner=determiner, modifiers=(Other(At(at.end, at.end), None),))
    return made if determiner in ("every", "any") and not is_time else None


@rule("Simple", "the NUMBER Kind")
def the_two(at: At, number: Word, noun: Noun) -> Noun | None:
    return replace(noun, at=at, determiner="the", words=(number, *noun.words)) if noun.plural else None


@rule("Simple", "the Only Kind")
def the_only(at: At, word: Word, noun: Noun) -> Noun:
    return replace(noun, at=at, determiner="the", words=(word, *(noun.words or [word._replace(key="one", text="one")])))


@rule("Only", "ADVERB")
def is_only(at: At, word: Word) -> Word | None:
    return word if word.key == "only" else None


@rule("Simple", "Kind")
def bare(at: At, noun: Noun) -> Noun | Unlikely | None:
    if not noun.words:
        return None
    if (
        noun.words[0].key in ("certain", "numerous", "various", "other", "more", "less", "fewer", "much", "half")
        and noun.words[1:]
    ):
        return Unlikely(noun, UNGRAMMATICAL)
    return noun if noun.plural is not False or noun.words[-1].is_name else Unlikely(noun, LESS_USUAL)


@rule("Simple", "POSSESSIVE Kind", "POSSESSIVE own Kind")
def possessed(at: At, pronoun: Word, noun: Noun) -> Noun:
    return replace(noun, at=at, determiner="the", owner=Noun(At(at.start, at.start + 1), "pronoun", (pronoun,)))


same("Owned", "Simple")


@rule("Owned", "Simple 's Kind Possessions?")
def owned(at: At, owner: Noun, noun: Noun, more: tuple[Noun, ...] | None) -> Noun:
    """ "Ann's dog", and "Ann's dog's bowl"."""
    if (
        owner.determiner in ("every", "no", "some")
        and owner.words
        and owner.words[-1].is_name
        and noun.plural
        and not more
    ):
        name = replace(owner, at=At(at.start + 1, owner.at.end), determiner="", plural=False)  # "all Ann's friends"
        return replace(noun, at=at, determiner=owner.determiner, owner=name, definite=True)
    for one in (noun, *(more or ())):
        certain = len(one.words) > 1 and one.words[0].key == "certain"
        owner = replace(
            one,
            at=At(at.start, one.at.end),
            determiner="some" if certain else "the",
            words=one.words[certain:],
            owner=owner,
        )
    return owner


@rule("Possessions", "'s Kind Possessions?")
def possessions(at: At, noun: Noun, more: tuple[Noun, ...] | None) -> tuple[Noun, ...]:
    return noun, *(more or ())


@rule("Owned", "Share Owned")
def share(at: At, determiner: Determiner, noun: Noun) -> Noun | None:
    """ "none of Ann's friends" """
    if noun.determiner == "pronoun":
        return replace(noun, at=at, determiner="vague", words=(), plural=None)
    return replace(noun, at=at, determiner=determiner, plural=None, definite=True) if noun.determiner == "the" else None


@rule("Owned", "PRONOUN")
def pronoun(at: At, word: Word) -> Noun | Unlikely:
    noun = Noun(at, "pronoun", (word,), plural=word.key in words.PLURALS or word.key in ("them", "us"))
    return Unlikely(noun, UNUSUAL) if word.key in ("that", "her", "this", "these", "those") else noun


@rule("Owned", "one", cost=MORE_USUAL)
def one(at: At) -> Noun:
    """ "If one sings, one is happy" """
    return Noun(at, "pronoun", (UNSTATED,))


for _word, _determiner in {
    "every": "every",
    "some": "some",
    "any": "any",
    "no": "no",
    "not_every": "not every",
}.items():
    means("Anyone", (_determiner, True), f"{_word}one|{_word}body")
    means("Anyone", (_determiner, False), f"{_word}thing")
means(
    "Anyone",
    ("vague", True),
    "almost|nearly|hardly everyone|everybody|nobody|anyone|anybody|everything|nothing|anything",
)


@rule("Owned", "Anyone")
def anyone(at: At, found: tuple[Determiner, bool]) -> Noun:
    return Noun(at, found[0], personal=found[1])


@rule("All", "all")
def all_of_them(at: At) -> Noun:
    return Noun(at, "every", plural=True)


@rule("Owned", "Anyone MANNER", cost=UNUSUAL)
def something_red(at: At, found: tuple[Determiner, bool], adjective: Word) -> Noun | None:
    thing = adjective._replace(key="thing", text="thing")
    return Noun(at, found[0], (adjective, thing), personal=found[1]) if lexicon.can_be(adjective.key, "ADJ") else None


# What follows a noun


@rule("Of", "of Object ['s]")
def of(at: At, inner: Phrase) -> Attached:
    return Attached(at, Word("of", "of", (0, 0), frozenset()), inner)


@rule("Attached", "PREPOSITION Object")
def attached(at: At, preposition: Word, inner: Phrase) -> Attached | None:
    return None if preposition.key == "of" else Attached(at, preposition, inner)


same("Attached", "Of")


@rule("Of", "with Owned", cost=LESS_USUAL)
def with_an_income(at: At, inner: Noun) -> Attached | None:
    """A measure belongs to the noun before it, as "of" does."""
    return Attached(at, Word("with", "with", (0, 0), frozenset()), inner) if inner.scale in scales.NOUNS else None


@rule("Attached", "not Attached")
def not_attached(at: At, inner: Attached) -> Relative:
    """ "students not in camp" """
    return _reduced(at, Not(at, Verb(inner.at, "", "base", (Plain(inner.at, inner.preposition.key), inner.object))))


@rule("Clausal", "who|that|which Finite")
def relative(at: At, predicate: Phrase) -> Relative:
    return Relative(at, predicate)


@rule("Clausal", "who|whom|that|which Subject Gapped", cost=LESS_USUAL)
@rule("Clausal", "Subject Gapped", cost=STRAINED)
def object_relative(at: At, subject: Phrase, predicate: Phrase) -> Relative | Unlikely:
    """ "whom Ann loves" """
    made = Relative(at, Clause(at, subject, predicate))
    return (
        Unlikely(made, VERY_RARE)
        if isinstance(subject, Noun) and not subject.determiner and not subject.words[-1].is_name
        else made
    )


@rule("Clausal", "whose Kind Finite")
def whose(at: At, noun: Noun, predicate: Phrase) -> Relative:
    gap = Noun(At(at.start, at.start + 1), "gap")
    return Relative(at, Clause(at, replace(noun, at=At(at.start, noun.at.end), determiner="the", owner=gap), predicate))


@rule("Clausal", "Reduced", cost=UNUSUAL)
def reduced(at: At, complement: Phrase) -> Relative:
    """ "made in Italy", "living in Rome", "open to all", "over $50" """
    return _reduced(at, complement)


def _reduced(at: At, complement: Phrase) -> Relative:
    return Relative(at, Auxiliary(at, ("is",), complement))


@rule("Clausal", "other_than|apart_from|besides Object")
def other_than(at: At, inner: Phrase) -> Other:
    return Other(at, inner)


@rule("Clausal", "else")
def other(at: At) -> Other:
    return Other(at, None)


@rule("Modifiers", "Attached Modifiers?", cost=TIE_BREAK)
@rule("Modifiers", "Clausal Further?")
@rule("Further", "and|but Clausal Further?")
@rule("Further", "Clausal Further?", cost=UNUSUAL)
@rule("Further", "Attached", cost=VERY_RARE)
@rule("ObjectModifiers", "Of ObjectModifiers?", cost=MORE_USUAL)
@rule("ObjectModifiers", "Clausal Further?", cost=TIE_BREAK)
@rule("ObjectModifiers", "Attached Clausal", cost=RARE)
def modifiers(at: At, first: Phrase, rest: Phrase | tuple[Phrase, ...] | None = None) -> tuple[Phrase, ...] | None:
    found = (first, rest) if isinstance(rest, Phrase) else (first, *(rest or ()))
    match found:
        # In "drivers with a car over 10 years old", it is the car that is so old.
        case (Attached(), Relative(body=Auxiliary(rest=Verb(items=(Noun(determiner="number"),)))), *_):
            return None
    return found


same("Full", "Owned")
same("Short", "Owned")


@rule("Full", "Owned Modifiers")
@rule("Short", "Owned ObjectModifiers")
def modified(at: At, noun: Noun, found: tuple[Phrase, ...]) -> Noun | Unlikely | None:
    """After a verb, a preposition other than "of" is taken to belong to the verb."""
    head = noun.words[-1] if noun.words else None
    if noun.determiner == "pronoun":
        if head and head.key in ("those", "he") and isinstance(found[0], Relative | Attached):
            return Noun(at, "every", modifiers=found, plural=head.key == "those", personal=True)
        return None
    if noun.determiner == "number" and not (head or noun.unit) and isinstance(found[0], Attached):
        return None
    if not (noun.determiner or noun.plural) and any(isinstance(modifier, Other) for modifier in found):
        return None  # in "everything is vegan other than the omelette", that is an exception
    made = replace(noun, at=at, modifiers=(*found, *noun.modifiers))
    if head and lexicon.singular(head.key) in words.SHARES and isinstance(found[0], Attached):
        return replace(made, determiner="vague", plural=None)
    if (
        head
        and not noun.determiner
        and noun.plural is not True
        and not (isinstance(found[0], Attached) and found[0].preposition.key == "of")
    ):
        return Unlikely(made, STRAINED if head.is_name and noun.plural is False else UNUSUAL)
    return made


@rule("Full", "whoever|whatever Finite")
@rule("Short", "whoever|whatever Finite")
def whoever(at: At, predicate: Phrase) -> Noun:
    return Noun(at, "every", modifiers=(Relative(predicate.at, predicate),))


@rule("Full", "Share those|the_people Clausal Further?", cost=MORE_USUAL)
def some_who(at: At, determiner: Determiner, first: Phrase, more: tuple[Phrase, ...] | None) -> Noun:
    return Noun(at, determiner, modifiers=(first, *(more or ())), plural=None, personal=True)


@rule("Full", "all Clausal", cost=UNUSUAL)
def all_who(at: At, modifier: Phrase) -> Noun:
    return Noun(at, "every", modifiers=(modifier,), plural=None)


# Several nouns


def _unevenness(first: Phrase, second: Phrase) -> float:
    """Like joins like, so "a friend of Ann and a cousin of Bob" is no friend of a cousin."""
    if not (isinstance(first, Noun) and isinstance(second, Noun)):
        return 0
    adds_a_noun = second.determiner == "a" and not first.modifiers and (second.modifiers or not first.determiner)
    return when(first.determiner != second.determiner, UNUSUAL) + when(adds_a_noun, RARE)


for _many, _one in ("Subject", "Full"), ("Object", "Short"):
    same(_many, _one, f"{_many}s")

    @rule(_many, f"only {_many}", f"none|nothing but {_many}")
    def only(at: At, inner: Phrase) -> Noun:
        return Noun(at, "only", owner=inner, plural=None)

    @rule(f"{_one}Series", f"{_one} [,] Conjunction {_one}", f"{_one} , {_one}Series")
    def more_nouns(at: At, first: Phrase, *rest: Any) -> tuple[Phrase | str, ...]:
        return first, *(rest[0] if isinstance(rest[0], tuple) else rest)

    @rule(f"{_many}s", f"{_one} Conjunction {_many}", f"{_one} , {_one}Series", cost=LESS_USUAL)
    def nouns(at: At, *found: Any) -> Unlikely | None:
        made = series(at, more_nouns(at, *found))
        first, second = made.parts[-2:]
        if not (isinstance(first, Noun) and isinstance(second, Noun)):
            return Unlikely(made, RARE)
        if first.words and not second.determiner and not second.words[-1].is_name:
            # "Runs fast or walks" joins verbs.
            is_adverb = lexicon.can_be(first.words[-1].key, "ADV") and "FINITE" in second.words[0].classes
            if not first.determiner and is_adverb:
                return None
            # In "a black and white cat" and "every man or woman", the first determiner covers both.
            shares = first.determiner not in ("", "a", "the", "pronoun") or (
                first.determiner and second.words[1:] and not (second.plural and first.plural is False)
            )
            is_adjective = lexicon.can_be(first.words[-1].key, "ADJ") and not first.words[-1].is_name
            if shares or (is_adjective and (second.words[1:] or lexicon.can_be(second.words[0].key, "ADJ"))):
                return None
        like_clause = any(
            len(noun.words) > 1 and "FINITE" in noun.words[-1].classes and noun.plural and not noun.determiner
            for noun in (first, second)
        )
        return Unlikely(made, when(like_clause, RARE) + _unevenness(*made.parts[:2]) + when(first.modifiers, UNUSUAL))

    @rule(_many, f"both {_many}s", f"either {_many}s")
    def marked(at: At, inner: Joined) -> Joined:
        return replace(inner, at=at, marked=True)

    @rule(_many, f"neither {_one} [,] nor {_one}", f"neither {_one} ,|nor|,_nor {_one} [,] nor {_one}")
    def neither(at: At, *parts: Phrase) -> Joined:
        return Joined(at, "nor", parts, marked=True)

    @rule(_many, f"Count of {_many}s", cost=SET_PHRASE)
    def one_of(at: At, operator: Operator, inner: Joined) -> Joined:
        return replace(inner, at=at, operator=operator, marked=True)

    @rule(_many, f"[either] {_many}s [,] but not both")
    def exclusive(at: At, inner: Joined) -> Joined | None:
        return replace(inner, at=at, operator="xor", marked=True) if inner.operator == "or" else None


@rule("Full", "Determiner Kind Conjunction Kind", cost=UNUSUAL)
@rule("Short", "Determiner Kind Conjunction Kind", cost=UNUSUAL)
def shared_determiner(at: At, determiner: Determiner, first: Noun, operator: Operator, second: Noun) -> Phrase | None:
    """ "All dogs and cats" is all of each kind, and "no dog or cat" is none of either."""
    parts = tuple(replace(noun, determiner=determiner) for noun in (first, second))
    if (
        first.words[1:]
        or not first.words
        or lexicon.can_be(first.words[0].key, "ADJ")
        or (second.words[1:] and not first.plural)
    ):
        return None
    if determiner in ("every", "each") or (determiner == "no" and (operator == "or" or first.plural)):
        return Joined(at, "and", parts, marked=True)
    return Joined(at, "or", parts, marked=True) if (determiner, operator) == ("some", "or") else None


@rule("Subject", "not both Subjects")
def not_both(at: At, inner: Joined) -> Not:
    return Not(at, replace(inner, marked=True))


@rule("Subject", "Full [,] but not Full")
@rule("Object", "Short [,] but|and not Short")
def but_not(at: At, first: Phrase, second: Phrase) -> Unlikely:
    made = Joined(at, "and", (first, Not(second.at, second)), marked=True)
    return Unlikely(made, _unevenness(first, second))


means("Conjunction", "and", "and|as_well_as")
means("Conjunction", "or", "or")
means("Count", "or", "at_least_one|one_or_more|any|any_one|either|one")
means("Count", "xor", "exactly|just|only|precisely one")
means("Count", "at most one", "at_most|no_more_than|not_more_than one")
means("Count", "and", "all|each|both|every_one")
means("Count", "nor", "none|neither")
