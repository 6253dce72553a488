"""Equations and comparisons of numbers in prose."""

from pathlib import Path

import pytest

from arglogic import InputError, Passage, ask, read, verify


def right_values(text):
    """For each false calculation."""
    notes = [note for step in read(text) for note in step.notes if note.kind == "miscalculation"]
    return [note.text.rpartition(": ")[2].removeprefix("the right value is ").removesuffix(".") for note in notes]


@pytest.mark.parametrize(
    "text",
    [
        "3 × $4 = $12",
        "3*(4+5) = 27",
        "2**3 = 8",
        "27 kg is more than 23 kg",
        "15% of $80 is $12",
        r"$\frac{3}{4} \times 8 = 6$",
        r"\[ 10 \div 3 \approx 3.33 \]",
        "2/3 = 0.67",
        "2/3 = 0.666...",
        "2 hours × 60 = 120 minutes",
        "1 hour + 30 minutes = 90 minutes",
        "0.25 × 100 = 25%",
        "$80 + 15% = $92",
        "$60 = $80 - 25%",
        "$20 / $80 + 5% = 30%",
        "$80 - 25% + $5 = $65",
        "1.2 million × 2 = 2,400,000",
        "5 km = 3.1 miles",
        "21,500 grams is 21.5 kg",
        "2026-03-01 + 30 days = 2026-03-31",
        "From 1 March to 31 March is 30 days",
        "sqrt(16) = 4",
        "3/4 ÷ 1/2 = 3/2",
        "2 / 1/4 = 8",
        "5 squared + 1 = 26",
        "Negative 5 + 3 = -2",
        "$100 - 20% - 10% = $72",
        "$5 + 50 cents = $5.50",
        "$3.50 × 100 = 350 cents",
        "30 minutes × 4 = 2 hours",
        "3 days × 8 = 24 hours",
        "10 + 15 = 25%",
        "20% + 5% = 25",
        "8 hours × 5 days = 40 hours",
        "4 weeks × 5 days = 20 days",
        "50 cents + 50 cents = 1 dollar",
        "1/3 ≈ 0.3",
    ],
)
def test_a_right_calculation_passes(text):
    (step,) = read(text)
    assert (verify(step).status, step.caveats) == ("valid", ())


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("A = (5 + 2) = 8", ["7"]),
        ("She pays 3 x 4 = 13 dollars.", ["12"]),
        (r"She has $3 \times 4 = 13$ apples.", ["12"]),
        ("2/3 = 0.66", ["about 0.6667"]),
        ("20/80 = 30%", ["25%"]),
        ("15% of $50 = $7", ["7.5"]),
        ("$80 - 25% = $55", ["60"]),
        ("$80 - 25% = $79.75", ["60"]),
        ("40 kg + 10% = 40.1 kg", ["44"]),
        ("0.5 + 0.9 = 1", ["1.4"]),
        ("1/3 = 0", ["about 0.3333"]),
        ("$3.50 × 2 = 7 cents", ["700"]),
        ("$5 + 50 cents = $55", ["5.5"]),
        ("30 minutes × 4 = 120 hours", ["2"]),
        ("3/4 = 0.75%", ["75%"]),
        ("20% of 50 = 1000", ["10"]),
        ("50 cents + 50 cents = 100 dollars", ["1"]),
        ("2 hours × 60 = 120 seconds", ["432000"]),
        ("8 hours × 5 days = 41 hours", ["40"]),
        ("1 hour + 30 minutes = 31 minutes", ["90"]),
        ("27 g is more than 23 kg", ["0.027 is not more than 23"]),
        ("Leo has $55, which is more than $60.", ["55 is not more than 60"]),
        (r"7 \text{ kg} + 2 \text{ kg} = 10 \text{ kg}", ["9"]),
        ("5² = 26, and 3 + 4 = 7 + 2 = 9", ["25", "7"]),
        ("From 1 March to 31 March is 29 days", ["30"]),
        ("March 1 + 2 weeks = March 16", ["2026-03-15"]),
        ("x = 4. Then 2x + 1 = 10.", ["9"]),
        ("Let A = 3 + 4. Then A = 3 + 5 = 8. So A + 1 = 9.", ["7"]),
    ],
)
def test_a_false_calculation_is_given_its_right_value(text, values):
    assert right_values(text) == values
    assert not all(verify(step) for step in read(text))


@pytest.mark.parametrize(
    "text",
    [
        "3 boxes = 36 eggs",
        "1 USD = 0.9 EUR",
        "$5 + €5 = $10",
        "$5 + $5 = €10",
        "19 / 5 = 3 remainder 4",
        "Half of 10 = 5",
        "The price + 3 = 8",
        "Room 5 is under 3",
        "5 is 2 more than 3",
        "Tom says that 2 + 2 = 5",
        "2x + 3 = 7",
        "1 hour and 30 minutes = 90 minutes",
        "1 + 2 + ... + 10 = 55",
        "3,50 × 2 = 7",
        "Pages 10-15 = 6 pages",
        "50 / 12 = 5 boxes, rounded up",
        "59 / 12 = 4 full boxes",
    ],
)
def test_what_only_looks_like_a_false_calculation_is_not_checked(text):
    with pytest.raises(InputError, match="no conclusion"):
        read(text)


def test_a_miscalculation_has_its_span_and_fails_the_run(cli):
    text = "It rains. If it rains, we stay. **Total:** 3 × $4 = $13. So we stay."
    outcome = cli("verify", "--text", text, "--json", "--require", "entailed")
    (note,) = [note for found in outcome.objects for note in found["notes"] if note["kind"] == "miscalculation"]
    assert (outcome.status, text[slice(*note["span"])]) == (1, "3 × $4 = $13")


def test_it_is_said_what_was_not_checked():
    (step,) = read("Each ticket costs $4. Ann buys 3 tickets. So Ann pays 3 × $4 = $12.")
    assert str(step) == "|- 3 * 4 = 12"
    assert 'nor the words of "Each ticket costs $4"' in step.caveats[0]


def test_one_digit_is_enough_where_the_text_says_that_it_rounds():
    assert right_values("To the nearest dollar, 15% of $50 = $8.") == []


def test_an_equation_that_is_skipped_is_named():
    text = "3 + 4 = 7. $5 + €5 = $10. x + 1 = y."
    assert [text[slice(*note.span)] for note in read(text)[0].notes if note.kind == "skipped"] == ["$5 + €5 = $10"]
    with pytest.raises(InputError, match=r'The equation "3 boxes = 36 eggs" is not checked'):
        read("3 boxes = 36 eggs")


@pytest.mark.parametrize(
    ("arguments", "statuses"),
    [
        (["--context", "A box has 6 eggs. Ann buys 4.", "--text", "She has 6 + 4 = 10 eggs."], ["undecided"]),
        (["--context", "A box has 6 eggs.", "--text", "6 + 4 = 10. 10 - 2 = 7."], ["undecided", "invalid"]),
        (["--text", "Each ticket costs $4. So Ann pays 3 × $4 = $12."], ["undecided"]),
        (["--text", "Ann buys more apples. 10 + 20 = 30. Therefore, Ann has 30 apples."], ["undecided"]),
        (["--text", "6 + 4 = 10. 10 - 2 = 8."], ["valid", "valid"]),
    ],
)
def test_right_sums_do_not_make_a_solution_valid(cli, arguments, statuses):
    assert [step["status"] for step in cli("verify", *arguments, "--json").objects] == statuses
    assert ("--reader llm" in cli("verify", *arguments).out) == ("undecided" in statuses)


def test_a_step_that_was_not_checked_does_not_pass_once_it_is_saved(cli):
    cli("verify", "--context", "A box has 6 eggs.", "--text", "6 + 4 = 10. 10 - 2 = 7.", "--save", "steps.arg")
    assert [step["status"] for step in cli("verify", "steps.arg", "--json").objects] == ["invalid"]
    assert "#     |- 6 + 4 = 10" in Path("steps.arg").read_text("utf-8")


def test_a_right_calculation_does_not_save_a_claim_that_is_refuted():
    (step,) = read("The fee is 15% of the price. The price is $80. So the fee is 20% × $80 = $16.")
    assert verify(step).status == "invalid"


def test_an_answer_must_repeat_the_last_result():
    assert [verify(step).status for step in read("3 + 4 = 7. So the answer is 7.")] == ["valid"]
    assert "invalid" in [verify(step).status for step in read("3 + 4 = 7. So the answer is 8.")]


def test_a_question_may_be_a_calculation():
    assert [ask(*read(Passage("It rains.", claim=f"Is 3 + 4 = {n}?"))).answer for n in (7, 8)] == ["yes", "no"]
