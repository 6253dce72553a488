"""Comparatives, superlatives and places in an order."""

from dataclasses import replace
from fractions import Fraction

from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.costs import FIXED_PHRASE, LESS_USUAL, SET_PHRASE
from arglogic.nl.english.grammar.rules import Rest, means, rule, same
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Attached, Auxiliary, Clause, Compared, Noun, Phrase, Plain, Ranked, Verb
from arglogic.nl.english.tokens import Word


def _adjective(word: Word) -> str:
    return (lexicon.graded(word.key) or (word.key,))[0]


# What stands before the thing that the subject is compared with


@rule("Than", "COMPARATIVE than")
def older_than(at: At, word: Word) -> Compared:
    return Compared(at, _adjective(word), ">")


means("More", ">", "more")
means("More", "<", "less|fewer")


@rule("Than", "More Gradable? than")
def more_than(at: At, relation: str, word: Word | None) -> Compared:
    return Compared(at, word.key if word else "", relation)


@rule("Than", "More Kind than", cost=LESS_USUAL)
def more_books_than(at: At, relation: str, noun: Noun) -> Compared | None:
    is_counted = noun.words and not lexicon.can_be(noun.words[-1].key, "ADJ")
    return Compared(at, "", relation, counted=noun.words) if is_counted else None


@rule("Gradable", "MANNER|PARTICIPLE|ADVERB|GERUND")
def gradable(at: At, word: Word) -> Word:
    return word


@rule("AsMuch", "as Gradable as")
def as_old_as(at: At, word: Word) -> Compared | None:
    return None if word.key in ("well", "long", "soon", "far", "much") else Compared(at, word.key, "=")


@rule("AsMuch", "as much|many Kind? as")
def as_much_as(at: At, noun: Noun | None) -> Compared:
    return Compared(at, "", "=", counted=noun.words if noun else ())


@rule("AsMuch", "the same WORD as")
def same_age_as(at: At, word: Word) -> Compared | None:
    return Compared(at, word.key, "==") if word.key in scales.NOUNS else None


for _word, _patterns in {
    "left": ("[to_the|on_the] left of",),
    "right": ("to|on the right of", "right of"),
    **{side: (f"[to_the] {side} of",) for side in ("north", "south", "east", "west")},
    "ahead": ("ahead of",),
    "before": ("before|prior_to",),
    **{word: (word,) for word in ("after", "behind", "above", "below")},
}.items():
    rule("Than", *_patterns)(lambda at, word=_word: Compared(at, word, ">"))

same("Compared", "Than", "AsMuch")


@rule("Compared", "Amount Than")
def by_so_much(at: At, margin: Noun, inner: Compared) -> Compared | None:
    """ "5 years older than" """
    is_plain = not margin.words and not margin.scale
    return replace(inner, at=at, margin=margin) if is_plain else None


@rule("Compared", "Times AsMuch")
def twice_as(at: At, factor: Noun, inner: Compared) -> Compared:
    return replace(inner, at=at, margin=factor)


@rule("Compared", "within Amount of|after|from")
def within(at: At, margin: Noun) -> Compared | None:
    is_time = margin.unit in ("minutes", "hours", "days", "weeks", "months", "years") and not margin.words
    made = Compared(at, "after", ">=", replace(margin, bounds=(("<=", margin.bounds[0][1]),)))
    return made if is_time and margin.bounds[0][0] == "=" else None


@rule("Compared", "no COMPARATIVE than")
def no_older_than(at: At, word: Word) -> Compared:
    return Compared(at, _adjective(word), "<=")


@rule("Compared", "at least AsMuch")
def at_least_as(at: At, inner: Compared) -> Compared:
    return replace(inner, at=at, relation=">=")


@rule("Compared", "exactly|just AsMuch")
def exactly_as(at: At, inner: Compared) -> Compared:
    return replace(inner, at=at, relation="==")


@rule("Compared", "much|far|even|slightly|a_bit|a_little|a_lot|immediately|directly|just|right|shortly|long Than")
def much_older(at: At, inner: Compared) -> Compared:
    return replace(inner, at=at, is_stronger=True)


@rule("Compared", "somewhere Than")
def somewhere(at: At, inner: Compared) -> Compared:
    return replace(inner, at=at)


@rule("Comparison", "Compared Subject [is|are|was|were|does|do|did|has]")
def comparison(at: At, compared: Compared, other: Phrase) -> Rest | None:
    """ "More than 5" is an amount, and "after 10 days" compares nothing."""
    is_amount = isinstance(other, Noun) and other.determiner == "number" and other.unit != "date"
    is_bound = (
        compared.word in ("", "great", "high", "low", "before", "after", "above", "below") and not compared.margin
    )
    return None if is_amount and is_bound else (compared, other)


@rule("Comparison", "Compared Owned 's")
def than_anns(at: At, compared: Compared, owner: Noun) -> Rest:
    return compared, owner, Plain(at, "'s")


same("Adjunct", "Comparison", cost=SET_PHRASE)


@rule("OneComplement", "Comparison", cost=FIXED_PHRASE)
@rule("OneComplement", "Comparison Adjuncts", cost=SET_PHRASE)
@rule("Reduced", "Comparison", cost=SET_PHRASE)
def is_compared(at: At, first: Rest, more: Rest | None = None) -> Verb:
    return Verb(at, "", "base", (*first, *(more or ())))


# Places in an order


@rule("Place", "ORDINAL")
def place(at: At, word: Word) -> int:
    return words.ORDINALS[word.key]


@rule("Most", "Place? SUPERLATIVE")
def oldest(at: At, number: int | None, word: Word) -> Ranked:
    return Ranked(at, _adjective(word), number or 1)


means("Least", False, "most")
means("Least", True, "least")


@rule("Most", "Place? Least Gradable")
def most_expensive(at: At, number: int | None, is_least: bool, word: Word) -> Ranked:
    return Ranked(at, word.key, number or 1, is_least)


for _word in "left", "right", "top", "bottom", "front", "back":
    means("End", _word, _word)
means("End", "last", "end")


@rule("Most", "Place from the End")
def from_the_left(at: At, number: int, end: str) -> Ranked:
    return Ranked(at, end, number)


@rule("Rank", "[the] Most [one] Among?")
@rule("Rank", "[the] Nth [one] Among?", "in [the] Nth place Among?")
def rank(at: At, inner: Ranked, among: int | None) -> Ranked:
    return replace(inner, at=at, among=max(among or 0, 0))


means("Among", -1, "of all|them|them_all|these")


@rule("Among", "of|among the|these Number")
def of_the_three(at: At, found: tuple[Fraction, str]) -> int:
    return int(found[0])


@rule("Nth", "Place")
def nth(at: At, number: int) -> Ranked:
    return Ranked(at, "first", number)


@rule("Nth", "Place? last", "Place to|from last")
def nth_last(at: At, number: int | None) -> Ranked:
    return Ranked(at, "last", number or 1)


@rule("Nth", "next to last")
def next_to_last(at: At) -> Ranked:
    return Ranked(at, "last", 2)


@rule("Rank", "on|at|to the far End", "[the] furthest|farthest to the End")
def far_left(at: At, end: str) -> Ranked:
    return Ranked(at, end)


@rule("Rank", "in the middle")
def middle(at: At) -> Ranked:
    return Ranked(at, "middle")


@rule("OneComplement", "the Most Kind Modifiers?", cost=SET_PHRASE)
def oldest_student(at: At, inner: Ranked, kind: Noun, modifiers: tuple[Phrase, ...] | None) -> Verb | None:
    among = replace(kind, at=At(kind.at.start, at.end), determiner="a", modifiers=modifiers or ())
    is_owned = any(isinstance(first, Attached) and first.preposition.key == "of" for first in among.modifiers[:1])
    return None if kind.plural or is_owned or not kind.words else is_ranked(at, replace(inner, at=at, kind=among))


@rule("OneComplement", "the Most [one] Attached", cost=SET_PHRASE)
def oldest_in_the_class(at: At, inner: Ranked, place: Phrase) -> Verb | None:
    is_place = isinstance(place, Attached) and place.preposition.key in ("in", "on", "at")
    return is_ranked(at, replace(inner, at=at, kind=Noun(place.at, "a", modifiers=(place,)))) if is_place else None


@rule("OneComplement", "Rank", cost=FIXED_PHRASE)
def is_ranked(at: At, inner: Ranked) -> Verb:
    return Verb(at, "", "base", (inner,))


@rule("Adjunct", "Rank", cost=SET_PHRASE)
def finished_last(at: At, inner: Ranked) -> Rest:
    return (inner,)


@rule("Clause", "the Most [one] Among? is|was|are|were Short", cost=SET_PHRASE)
def the_oldest_is(at: At, inner: Ranked, among: int | None, subject: Phrase) -> Clause | None:
    is_one = isinstance(subject, Noun) and subject.determiner in ("", "the") and subject.words[-1:]
    if not is_one or (isinstance(subject, Noun) and not subject.determiner and not subject.words[-1].is_name):
        return None
    return Clause(at, subject, Auxiliary(inner.at, ("is",), is_ranked(inner.at, rank(inner.at, inner, among))))
