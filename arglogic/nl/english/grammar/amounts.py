"""Numbers, thresholds, units and dates: "two dogs", "over $50", "18 years or older", "15% of the price"."""

from dataclasses import replace
from fractions import Fraction

from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.costs import FIXED_PHRASE, LESS_USUAL, MORE_USUAL, SET_PHRASE, VERY_RARE, when
from arglogic.nl.english.grammar.rules import Rest, means, rule, same
from arglogic.nl.english.patterns import At, Unlikely
from arglogic.nl.english.phrases import Noun, Phrase, Plain, Verb
from arglogic.nl.english.tokens import Word
from arglogic.nl.text import read_number

_MORE, _LESS = "more|greater|higher", "less|fewer|lower"
means("Comparator", ">", "over|above|>|in_excess_of|exceeding", f"{_MORE} than")
means("Comparator", "<", "under|below|<", f"{_LESS} than")
means("Comparator", ">=", "at_least|>=|≥|a_minimum_of", f"no|not {_LESS} than", "greater than or equal to")
means("Comparator", "<=", "at_most|<=|≤|up_to|within|a_maximum_of", f"no|not {_MORE} than", "less than or equal to")
means("Comparator", "==", "exactly|precisely|just|only|=|equal_to")
means("OrMore", (">=", ""), "+", f"or|and {_MORE}|over|above|up")
means("OrMore", ("<=", ""), f"or|and {_LESS}|under|below")
for _word, _scale in {"old": "age", "tall": "height", "long": "length", "wide": "width", "deep": "depth"}.items():
    means("Dimension", _word, _word, f"in|of {_scale}")
for _unit, _adverb in {
    "hour": "hourly",
    "day": "daily",
    "week": "weekly",
    "month": "monthly",
    "year": "annually",
}.items():
    means("Per", f"{_unit}s", f"per|a|an|/ {_unit}", _adverb, cost=MORE_USUAL)


@rule("OrMore", "or|and COMPARATIVE")
def or_older(at: At, word: Word) -> tuple[str, str] | None:
    adjective, _ = lexicon.graded(word.key) or ("", "")
    name, sign = scales.scale_of(adjective)
    return (">=" if sign > 0 else "<=", adjective) if name in scales.NOUNS and name != "size" else None


@rule("Number", "NUMBER")
def number(at: At, word: Word, unit: str = "") -> tuple[Fraction, str] | None:
    found = read_number(word.text)
    return (found.value, found.currency or unit) if found and not (found.currency and unit) else None


@rule("Number", "NUMBER %|percent|per_cent")
def percentage(at: At, word: Word) -> tuple[Fraction, str] | None:
    return number(at, word, "percent")


@rule("Number", "NUMBER business|working day|days", cost=SET_PHRASE)
def business_days(at: At, word: Word) -> tuple[Fraction, str] | None:
    return number(at, word, "business days")


@rule("Number", "NUMBER am")
def in_the_morning(at: At, word: Word) -> tuple[Fraction, str] | None:
    return number(at, word, "am")


@rule("Bounded", "Comparator? Number")
def bounded(at: At, relation: str | None, found: tuple[Fraction, str]) -> Noun:
    """A bare number is "=", and one with "exactly" is "==". Of things that are counted, the first means "at least"."""
    return Noun(at, "number", plural=None, bounds=((relation or "=", found[0]),), unit=found[1])


@rule("Bounded", "Number OrMore")
def or_more(at: At, found: tuple[Fraction, str], more: tuple[str, str]) -> Unlikely:
    return Unlikely(replace(bounded(at, more[0], found), scale=more[1]), SET_PHRASE)


@rule("Bounded", "between Number and Number", "Number to Number", cost=SET_PHRASE)
def between(at: At, low: tuple[Fraction, str], high: tuple[Fraction, str]) -> Noun | None:
    made = Noun(at, "number", plural=None, bounds=((">=", low[0]), ("<=", high[0])), unit=low[1] or high[1])
    if 0 < low[0] < 1_000 and high[0] >= 1_000 * low[0] and high[0] % 1_000 == 0:
        return None  # in "1 to 2 million", the last word may go with both
    return made if low[0] < high[0] and (low[1] == high[1] or not (low[1] and high[1])) else None


@rule("Amount", "Bounded Kind? Dimension? Per?")
def amount(at: At, noun: Noun, counted: Noun | None, dimension: str | None, per: str | None) -> Unlikely | None:
    run, unit = counted.words if counted else (), noun.unit
    if run and run[0].key in words.UNITS and not unit:
        unit, run = words.UNITS[run[0].key], run[1:]
    if (per or dimension) and (run or (per and not unit)):
        return None
    made = replace(noun, at=at, words=run, unit=f"{unit} per {per}" if per else unit, scale=dimension or noun.scale)
    # "Over 18" is a threshold, and no preposition. In "3 days ago", "ago" is not what is counted.
    is_not_counted = run and (unit or not lexicon.is_plural(run[-1].key)) and noun.bounds[0][1] != 1
    is_adjective = run and unit and lexicon.can_be(run[0].key, "ADJ")
    cost = when(noun.bounds[0][0] != "=", SET_PHRASE) + when(is_not_counted or is_adjective, VERY_RARE)
    return Unlikely(made, cost)


@rule("Amount", "the age of Amount", "age|aged Amount")
def aged(at: At, noun: Noun) -> Noun | None:
    return replace(noun, at=at, scale="age") if noun.scale in ("", "old", "young") and not noun.words else None


@rule("Amount", "Comparator the age of Number", "Comparator age Number", cost=SET_PHRASE)
def over_the_age(at: At, relation: str, found: tuple[Fraction, str]) -> Noun:
    return replace(bounded(at, relation, found), scale="age")


@rule("Measured", "Amount OrMore?")
def measured(at: At, noun: Noun, more: tuple[str, str] | None) -> Noun | Unlikely | None:
    if more is None:
        return noun
    made = replace(noun, at=at, bounds=((more[0], noun.bounds[0][1]),), scale=noun.scale or more[1])
    return Unlikely(made, SET_PHRASE) if noun.bounds[0][0] == "=" else None


same("Owned", "Measured")


@rule("Owned", "a|an WORD [of] Measured", cost=SET_PHRASE)
def an_income_of(at: At, word: Word, noun: Noun) -> Noun | None:
    return replace(noun, at=at, scale=word.key) if word.key in scales.NOUNS and not noun.words else None


@rule("Owned", "DATE")
def day(at: At, word: Word) -> Noun:
    return Noun(at, "number", (word,), bounds=(("=", Fraction(0)),), unit="date")


@rule("Owned", "Bounded of Owned")
def some_of(at: At, found: Noun, noun: Noun) -> Noun | Unlikely | None:
    """ "two of the students", "half of them", "20% of voters" """
    if found.unit == "percent" or noun.determiner == "pronoun":
        return Noun(at, "vague", plural=None)
    made = replace(noun, at=at, determiner="number", bounds=found.bounds, plural=None)
    return Unlikely(made, LESS_USUAL) if noun.determiner == "the" and not found.unit else None


# Sums and shares


@rule("Times", "Comparator? twice|double")
def twice(at: At, relation: str | None) -> Noun:
    return bounded(at, relation, (Fraction(2), "times"))


@rule("Times", "Comparator? half")
def half(at: At, relation: str | None) -> Noun:
    return bounded(at, relation, (Fraction(1, 2), "times"))


@rule("Times", "Bounded times")
def times(at: At, noun: Noun) -> Noun | None:
    return None if noun.unit else replace(noun, at=at, unit="times")


@rule("Value", "Short")
def value(at: At, noun: Phrase) -> Rest | None:
    is_one = isinstance(noun, Noun) and noun.words and noun.determiner == "the" and not noun.plural
    is_amount = isinstance(noun, Noun) and noun.determiner == "number" and not (noun.words or noun.modifiers)
    return (noun,) if is_one or is_amount else None


@rule("Portion", "Bounded of Value")
def share_of(at: At, share: Noun, whole: Rest) -> Rest | None:
    return (share, Plain(at, "of"), *whole) if share.unit == "percent" else None


@rule("Portion", "Times [of] Value")
def multiple_of(at: At, factor: Noun, whole: Rest) -> Rest:
    return factor, *whole


same("Summand", "Value", "Portion")
for _word in "plus", "minus", "times", "divided_by":
    means("Sign", _word.replace("_", " "), _word)


@rule("Sum", "Summand Sign Summand|Sum")
def calculated(at: At, first: Rest, sign: str, rest: Rest) -> Rest:
    return *first, Plain(at, sign), *rest


@rule("Sum", "the sum of Summand and Summand")
def sum_of(at: At, first: Rest, second: Rest) -> Rest:
    return calculated(at, first, "plus", second)


same("Rest", "Portion", "Sum", cost=FIXED_PHRASE)


@rule("OneComplement", "[equal_to] Portion|Sum", cost=FIXED_PHRASE)
def is_calculated(at: At, items: Rest) -> Verb:
    return Verb(at, "", "base", items)
