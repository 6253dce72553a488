"""The steps of a text as the page names them, and a person's corrections to its reading."""

import pytest

from arglogic import read
from arglogic.service.setup import Setup
from arglogic.service.views.check_view import CheckRequest, check
from arglogic.service.views.policy_view import PolicyRequest, policy

SUMS = ["3 × 12 = 36", "36 + 17 = 54", "54 - 4 = 50"]
DOCTOR = "Medicine softens the heart. Ann is a doctor. So Ann is kind."


def cards(text, corrections=None):
    return check(CheckRequest(text=text, corrections=corrections or {}), Setup())[0]["steps"]


@pytest.mark.parametrize(
    ("text", "names", "wrong"),
    [
        ("- {}\n- {}\n- {}", ["Step 1", "Step 2", "Step 3"], "Step 2"),
        ("Step 1: Tom has pencils.\nStep 2a: {}\nStep 2b: {}\nStep 3: {}", ["Line 2", "Line 3", "Line 4"], "Line 3"),
        ("1. {}\n2. {}\n\nCheck:\n1. {}", ["Line 1", "Line 2", "Line 5"], "Line 2"),
        ("Step 1\n{}\n\nStep 2\nDouble.\n{}\n\nStep 3\n{}", ["Step 1", "Step 2", "Step 3"], "Step 2"),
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
        "Doctors are all busy. Ann is kind if she is a doctor.",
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


@pytest.mark.parametrize("correction", ["She is happy", '"She is happy"'])
def test_a_pronoun_is_read_where_its_sentence_stands(correction):
    (card,) = cards(
        "Ann is a doctor. She is cheerful. Sue is a nurse. So Sue is happy.", {"She is cheerful.": correction}
    )
    assert (card["outcome"], card["lines"][1]["reading"]) == ("invalid", "Ann is happy")


def policy_view(text, **edits):
    (shown,) = policy(PolicyRequest(text=text, **edits), Setup())
    return shown, [rule for sentence in shown["sentences"] for rule in sentence["rules"]]


def test_an_override_never_passes_to_another_rule():
    gifts, welcome = "Gift cards cannot be returned.", "We want you to be happy with your order."
    text = f"Items can be returned within 30 days of delivery. {gifts} Sale items cannot be returned. {welcome}"
    _, rules = policy_view(text)
    edits = {
        "corrections": {welcome: "vip |- can_returned\n@overrides r2"},
        "named": {welcome: {"r2": rules[1]["key"]}},
    }
    assert policy_view(text, **edits)[1][-1]["overrides"] == ("r2",)
    shown, rules = policy_view(text.replace(gifts, ""), **edits)
    assert rules[-1]["error"].startswith(f'r2 was the rule for "{gifts}"') and shown["sentences"][-1]["is_unread"]


def test_each_sentence_and_each_rule_with_none_has_its_field():
    late = "Late parcels are at the manager's discretion."
    shown, _ = policy_view(f"You can vote if you are 18 or over.\n\n{late}\n\n{late}\n", corrections={late: ""})
    assert [sentence["is_unread"] for sentence in shown["sentences"]] == [False, False, True]
    rulebook = '@policy 2\na = "a"\nb = "b"\nc = "c"\none: a |- b\ntwo: a |- c\n'
    shown, _ = policy_view(rulebook, corrections={"\na |- c": "a |-"})
    assert [sentence["text"] for sentence in shown["sentences"] if sentence["is_unread"]] == ["Rule two"]
