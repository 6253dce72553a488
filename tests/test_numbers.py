"""A number is read whole or not at all, by every reader."""

from fractions import Fraction

import pytest

from arglogic import read, read_policy, verify
from arglogic.nl.english import amounts_in
from arglogic.nl.text import read_number

NUMBERS = [
    ("forty-five", 45, ""),
    ("two hundred and fifty", 250, ""),
    ("a hundred and five", 105, ""),
    ("two and a half", "5/2", ""),
    ("2 1/2", "5/2", ""),
    ("2½", "5/2", ""),
    (r"\frac12", "1/2", ""),
    (r"\frac{13}{16}", "13/16", ""),
    ("3/4", "3/4", ""),
    ("1e3", 1000, ""),
    ("2 million", 2_000_000, ""),
    ("٣٠", 30, ""),
    ("-$500", -500, "USD"),
    ("$5,000", 5000, "USD"),
    ("$９０", 90, "USD"),
    ("€4,50", "9/2", "EUR"),
    ("€1.234,50", "2469/2", "EUR"),
    ("£2m", 2_000_000, "GBP"),
    ("A$9", 9, "AUD"),
]


@pytest.mark.parametrize(("text", "value", "currency"), NUMBERS)
def test_a_number_is_read_whole(text, value, currency):
    assert read_number(text)[:2] == (Fraction(value), currency)
    amount = text if currency else f"{text} kg"
    assert [stated.value for stated in amounts_in(f"It is {amount} now.")] == [abs(Fraction(value))]
    (rule,) = read_policy(f"The deposit is {amount}.").rulebook.rules
    assert (rule.result.terms[1].amount.value, rule.result.terms[1].amount.unit) == (Fraction(value), currency or "kg")


@pytest.mark.parametrize("text", ["twenty twenty", "1,2", "1.2.3", "24/7", "€1.500", "X$4", "$", r"\frac10", "9" * 31])
def test_what_is_no_one_number_is_not_read(text):
    assert read_number(text) is None


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("2 1/2 + 1 = 3.5", "valid"),
        ("2 1/2 + 1 = 1.5", "invalid"),
        ("1.5e3 + 1 = 1501", "valid"),
        ("€4,50 × 2 = €9", "valid"),
        ("£2m + £1m = £3", "invalid"),
        ("The bag weighs 3/4 kg. So the bag weighs under 1 kg.", "valid"),
        ("The bag weighs two hundred and five kg. So the bag weighs under 201 kg.", "invalid"),
    ],
)
def test_arguments_and_calculations_read_numbers_alike(text, status):
    assert verify(read(text)[-1]).status == status
