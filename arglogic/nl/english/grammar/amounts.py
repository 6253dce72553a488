"""Numbers, thresholds and units: "two dogs", "over $50", "18 years or older"."""

from dataclasses import replace
from decimal import Decimal

from arglogic.nl.english import lexicon, words
from arglogic.nl.english.costs import (
    LESS_USUAL,
    SET_PHRASE,
    VERY_RARE,
    when,
)
from arglogic.nl.english.grammar.rules import means, rule
from arglogic.nl.english.patterns import At, Unlikely
from arglogic.nl.english.phrases import Bounds, Noun
from arglogic.nl.english.tokens import Word

means(
    "Comparator",
    ">",
    "over|above|>|in_excess_of",
    "more|greater|higher|older|larger|bigger|longer|heavier|taller|later than",
)
means("Comparator", "<", "under|below|<", "less|fewer|lower|younger|smaller|shorter|lighter|cheaper|earlier than")
means(
    "Comparator", ">=", "at_least|>=|≥|a_minimum_of", "no|not less|fewer|lower|younger than", "greater than or equal to"
)
means(
    "Comparator", "<=", "at_most|<=|≤|up_to|within|a_maximum_of", "no|not more|greater|higher|older|longer|later than"
)
means("Comparator", "<=", "less than or equal to")
means("Comparator", "==", "exactly|precisely|just|only|=|equal_to")
means("OrMore", ">=", "+", "or|and more|over|above|older|higher|greater|longer|up")
means("OrMore", "<=", "or|and less|fewer|under|below|younger|lower")
for _sign in "$€£":
    means("Currency", words.UNITS[_sign], _sign)
for _word, _factor in {"hundred": 100, "thousand": 1_000, "k": 1_000, "million": 10**6, "billion": 10**9}.items():
    means("Factor", _factor, _word)


@rule("Number", "Currency? NUMBER Factor?")
def number(at: At, currency: str | None, word: Word, factor: int | None) -> tuple[Decimal, str]:
    value = Decimal(words.NUMBERS.get(word.key, word.key.replace(",", "")))
    return value * (factor or 1), currency or ""


@rule("Number", "NUMBER %|percent|per_cent")
def percentage(at: At, word: Word) -> tuple[Decimal, str]:
    return number(at, "percent", word, None)


@rule("Bounded", "Comparator? Number")
def bounded(at: At, relation: str | None, found: tuple[Decimal, str]) -> tuple[Bounds, str]:
    """A bare number is "=", and one with "exactly" is "==". Of things that are counted, the first means "at least"."""
    return ((relation or "=", found[0]),), found[1]


@rule("Bounded", "Number OrMore", "Number Currency OrMore")
def or_more(at: At, found: tuple[Decimal, str], *rest: str) -> Unlikely:
    return Unlikely((((rest[-1], found[0]),), found[1] or "".join(rest[:-1])), SET_PHRASE)


@rule("Bounded", "between Number and Number", "Number to Number", cost=SET_PHRASE)
def between(at: At, low: tuple[Decimal, str], high: tuple[Decimal, str]) -> tuple[Bounds, str] | None:
    return (((">=", low[0]), ("<=", high[0])), low[1] or high[1]) if low[0] < high[0] else None


@rule("Amount", "Bounded Kind? [old|of_age]", "the age of Bounded Kind?", "age|aged Bounded Kind? [old]")
def amount(at: At, found: tuple[Bounds, str], counted: Noun | None) -> Noun | Unlikely:
    bounds, unit = found
    run = counted.words if counted else ()
    if run and run[0].key in words.UNITS and not unit:
        unit, run = words.UNITS[run[0].key], run[1:]
    noun = Noun(at, "number", run, plural=None, bounds=bounds, unit=unit)
    # "Over 18" is a threshold, and no preposition. In "3 days ago", "ago" is not what is counted.
    is_not_counted = run and (unit or not lexicon.is_plural(run[-1].key)) and bounds[0][1] != 1
    cost = when(bounds[0][0] != "=", SET_PHRASE) + when(is_not_counted, VERY_RARE)
    return Unlikely(noun, cost)


@rule("Amount", "Comparator the age of Number", "Comparator age Number", cost=SET_PHRASE)
def over_the_age(at: At, relation: str, found: tuple[Decimal, str]) -> Noun:
    return Noun(at, "number", plural=None, bounds=((relation, found[0]),))


@rule("Owned", "Amount OrMore? [old]")
def measured(at: At, noun: Noun, relation: str | None) -> Noun | Unlikely | None:
    if relation is None:
        return replace(noun, at=at)
    return (
        Unlikely(replace(noun, at=at, bounds=((relation, noun.bounds[0][1]),)), SET_PHRASE)
        if noun.bounds[0][0] == "="
        else None
    )


@rule("Owned", "Bounded of Owned")
def some_of(at: At, found: tuple[Bounds, str], noun: Noun) -> Noun | Unlikely | None:
    """ "two of the students", "half of them", "20% of voters" """
    bounds, unit = found
    if unit == "percent" or noun.determiner == "pronoun":
        return Noun(at, "vague", plural=None)
    made = replace(noun, at=at, determiner="number", bounds=bounds, plural=None)
    return Unlikely(made, LESS_USUAL) if noun.determiner == "the" and not unit else None
