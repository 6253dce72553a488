"""Look for meaning that the reader loses, in every text of `english.txt` that passes."""

import re

import pytest

from arglogic import InputError, ask, read, similarity, verify
from arglogic.logic.language import symbols_of
from arglogic.nl.english import lexicon, scales, words
from arglogic.nl.english.grammar import GRAMMAR
from arglogic.nl.text import read_number
from tests.test_grammar import lines

PASSING = [text for status, text in lines("english.txt", " | ", 1) if status in ("valid", "redundant")]
_OTHER_ADJECTIVES = {"comparative": "greener", "superlative": "greenest"}


def passes(text):
    try:
        return all(verify(step).entailed and not step.caveats for step in read(text))
    except InputError:
        return False


def is_content(word):
    """No rule of the grammar names it, so it can only be carried by a symbol."""
    is_listed = word in words.FUNCTION_WORDS | words.EMPHASIS | words.INFERENTIAL | words.ANYTHING | words.ANYONE
    return not (is_listed or word in GRAMMAR.bits or read_number(word) or len(word) < 3)


def other_word(word):
    if grade := lexicon.graded(word.lower()):
        return _OTHER_ADJECTIVES[grade[1]]
    return "Zork" if word.istitle() else "zork" + next((end for end in ("ing", "ed", "s") if word.endswith(end)), "")


def conclusion_of(text):
    """Its place, if it is the last sentence and has nothing else."""
    return re.search(r"(?<=[.\n] )(?:So|Therefore|Hence|Thus),? ((?:(?!because|since)[^.\n]|\.[0-9])*)\.$", text)


def changed(text, place, new):
    return text[: place[0]] + new + text[place[1] :]


@pytest.mark.parametrize("text", [text for text in PASSING if conclusion_of(text)])
def test_another_word_in_the_conclusion_does_not_pass(text):
    start, (step, *_) = conclusion_of(text).start(1), read(text)[::-1]
    # In "Ann sings or dances", either word may be idle, and a rule about everyone covers Zork too.
    is_weak = (
        any(part.operator in ("or", "implies") for part in step.conclusion.walk()) or step.conclusion.operator == "not"
    )
    is_general = any(premise.operator == "forall" for premise in step.premises)
    for word in re.finditer(r"(?<![\w'-])[A-Za-z]+(?![\w'-])", text[start:]):
        if is_content(word[0].lower()) and not (is_general and word[0].istitle()):
            other = changed(text, (start + word.start(), start + word.end()), other_word(word[0]))
            if passes(other):
                assert is_weak and "zork" in str(read(other)[-1].conclusion), other


@pytest.mark.parametrize(
    "text", [text for text in PASSING if re.search("[0-9]", str(conclusion_of(text) and conclusion_of(text)[1]))]
)
def test_another_number_passes_only_as_a_weaker_bound_on_the_same_value(text):
    start, before = conclusion_of(text).start(1), read(text)[-1].conclusion
    for number in re.finditer(r"[0-9]+", text[start:]):
        for new in int(number[0]) + 1, int(number[0]) - 1:
            other = changed(text, (start + number.start(), start + number.end()), str(new))
            if passes(other):
                after = read(other)[-1].conclusion
                assert after != before and list(after.walk())[-1].operator in ("<", "<=", ">", ">="), other


@pytest.mark.parametrize(
    "limit",
    [
        "the plan covers up to {} visits",
        "refunds are available within {} days",
        "delivery is free above ${}",
        "guests may stay for at most {} nights",
        "you have at least {} days to reply",
        "members get up to {}% off",
        "the allowance is up to {} kg",
        "staff must book at least {} days ahead",
        "the shop accepted returns within {} days",
        "the voucher is valid for less than {} months",
    ],
)
@pytest.mark.parametrize("numbers", [(3, 4), (4, 3), (20, 30), (30, 20)])
def test_a_limit_with_another_number_does_not_follow(limit, numbers):
    first, second = map(limit.format, numbers)
    assert verify(*read(f"{first}. So {first}.")).entailed
    assert not verify(*read(f"{first}. So {second}.")).entailed


def carried_by(word):
    """The words of a symbol that would carry this one's meaning."""
    adjective = (lexicon.graded(word) or (word,))[0]
    scale = scales.scale_of(adjective, speaks_of_length=True).name, scales.scale_of(adjective).name
    verb = lexicon.word_stem(word)
    others = words.OPPOSITES.get(word, ""), words.UNITS.get(word, ""), re.sub("^(?:non-?|un|in|im|il|ir|dis)", "", word)
    by_verb = (scale for name, scale in scales.VERBS.items() if lexicon.word_stem(name) == verb)
    return {
        verb,
        *(lexicon.word_stem(each.lower()) for phrase in (*scale, *others, *by_verb) for each in phrase.split()),
    }


# These are said by a comparison's sign or its numbers, by "not", by a citation, or by a note on a remark.
_CARRIED_OTHERWISE = words.word_set(
    "exceeds earns sits twenty five march may pounds delivery cannot modus ponens faults"
)


@pytest.mark.parametrize("text", PASSING)
def test_every_word_is_accounted_for(text):
    steps = read(text)
    formulas = [formula for step in steps for formula in step.formulas]
    in_symbols = {
        lexicon.word_stem(word) for symbol in symbols_of(formulas) for word in re.findall("[a-z]+", symbol.name.lower())
    }
    noted = " ".join(note.text for step in steps for note in step.notes).lower()
    sources = " ".join(source for step in steps for source in step.sources if source in " ".join(text.split()))
    said = [word for word in re.findall(r"(?<![\w'])[a-z]+(?![\w'])", sources.lower()) if is_content(word)]
    lost = [word for word in said if in_symbols.isdisjoint(carried_by(word)) and word not in noted]
    assert set(lost) <= _CARRIED_OTHERWISE


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "The shop is open or closed. The shop is not open. So the shop is closed.",
            "It rains. So the shop is closed.",
        ),
        ("Ann is happy or unhappy. Ann is not happy. So Ann is unhappy.", "It rains. So Ann is unhappy."),
        ("Ann wrote the book. So the book was written by Ann.", "It rains. So the book was written by Ann."),
        ("Ann must pay. So Ann has to pay.", "It rains. So Ann has to pay."),
        ("Ann is 30. So Ann is over 18.", "It rains. So Ann is over 18."),
    ],
)
def test_a_conclusion_is_the_same_whatever_else_its_text_says(first, second):
    assert similarity(*read(first), *read(second), sigma=0).score == 1


def test_amounts_in_units_that_do_not_convert_can_share_a_corpus():
    dollars, euros = read([f"The fee is {sign}10. So the fee is under {sign}20." for sign in "$€"])
    assert similarity(dollars, euros).score == 0


def test_past_the_limit_on_names_there_is_a_caveat():
    names = " ".join(f"Ann{letter}{other} sings." for letter in "abcdef" for other in "abcdef")
    (argument,) = read(f"{names} At most two people dance. Annff dances. Annfe dances. So Annfd does not dance.")
    assert ask(argument).answer == "unknown" and any("first 30 names" in caveat for caveat in argument.caveats)
