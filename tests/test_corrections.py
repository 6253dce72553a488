"""The steps of a text as the page names them, and a person's corrections to its reading."""

import pytest

from arglogic import read
from arglogic.service.setup import Setup
from arglogic.service.views.check_view import Text, check

SUMS = ["3 × 12 = 36", "36 + 17 = 54", "54 - 4 = 50"]
DOCTOR = "Medicine softens the heart. Ann is a doctor. So Ann is kind."


def cards(text, corrections=None):
    return check(Text(text=text, corrections=corrections or {}), Setup())[0]["steps"]


@pytest.mark.parametrize(
    ("text", "names", "wrong"),
    [
        ("- {}\n- {}\n- {}", ["Step 1", "Step 2", "Step 3"], "Step 2"),
        ("- Tom has pencils.\n- {}\n- {}\n- {}", ["Step 2", "Step 3", "Step 4"], "Step 3"),
        (
            "We do the following:\n1. **Boxes**: {}\n2. **More**: {}\n3. **Fewer**: {}",
            ["Step 1", "Step 2", "Step 3"],
            "Step 2",
        ),
        ("**Step 4:**\n{}.\nThen {}.\n\n**Step 7:**\n{}", ["Step 4", "Step 4", "Step 7"], "Step 4"),
        (
            "1. {}\n2. {2}\n\nThe answer is {1}.".replace("{}", "{0}"),
            ["Step 1", "Step 2", "After step 2"],
            "After step 2",
        ),
    ],
)
def test_steps_have_the_text_s_own_labels(text, names, wrong):
    steps = cards(text.format(*SUMS))
    assert ([step["name"] for step in steps], [step["name"] for step in steps if step["is_first_wrong"]]) == (
        names,
        [wrong],
    )


def test_two_steps_under_one_label_have_two_ids():
    assert [step.id for step in read("Step 4: {}. Then {}.\nStep 7: {}".format(*SUMS))] == ["step4", "step4b", "step7"]


def test_a_calculation_within_a_closed_statement_keeps_its_words():
    (argument,) = read("Most people know that 3 + 4 = 7. So Tom is tall.")
    assert str(argument) == '"most people know that 3 + 4 = 7" |- "tom is tall"'


@pytest.mark.parametrize(
    "correction",
    [
        '"Ann is a doctor" -> "Ann is kind"',
        'forall x ("_ is a doctor"(x) -> "_ is kind"(x))',
        "All doctors are kind.",
        "if Ann is a doctor then she is kind",
    ],
)
def test_a_correction_gets_the_atoms_of_the_other_lines(correction):
    (card,) = cards(DOCTOR, {"Medicine softens the heart.": correction})
    assert (card["outcome"], [note for note in card["notes"] if note["role"] == "caveat"]) == ("valid", [])


def test_a_symbol_of_no_other_line_is_named():
    (card,) = cards(DOCTOR, {"Medicine softens the heart.": 'doctor -> "Ann is kind"'})
    assert {"text": "In your correction, doctor is in no other line.", "role": "caveat"} in card["notes"]


def test_the_steps_and_notes_are_those_of_the_corrected_text():
    text = "Rain means mud. It rains. So the road is muddy. So the road is muddy or it snows."
    assert [step["is_first_wrong"] for step in cards(text)] == [True, False]
    steps = cards(text, {"Rain means mud.": '"It rains" -> "The road is muddy"'})
    assert [(step["outcome"], step["is_first_wrong"]) for step in steps] == [("valid", False)] * 2


@pytest.mark.parametrize(("correction", "cause"), [("", "it is empty"), ("p ->", "unexpected end")])
def test_an_unfinished_correction_is_an_error_of_its_line(correction, cause):
    (card,) = cards(DOCTOR, {"Ann is a doctor.": correction})
    assert [cause in line["error"] for line in card["lines"]] == [False, True, False]
