"""Ranges, rounding, conditional terms, times and options, in formulas."""

import json

import pytest

from arglogic import Argument, InputError, Passage, ask, export, load, read, verify

KIDS = "kids: list of ann, bob, cy; "
TIERS = "tier: one of basic < silver < gold; "


@pytest.mark.parametrize(
    ("sequent", "value"),
    [
        ("|- round(2.5) = ?", "3"),
        ("|- round(-2.5) = ?", "-3"),
        ("|- floor(-2.5) = ?", "-3"),
        ("|- ceil(2.1, 0.25) = ?", "2.25"),
        ("price = $1.40 |- round(price * 107%, $0.01) = ?", "1.5 USD"),
        ("weight = 1.2 kg |- ceil(weight, 500 g) = ?", "1.5 kg"),
        ("gold |- what is if gold then $0 else $40", "0 USD"),
        ("|- sum(n * n for n in 1..4 if n != 2) = ?", "26"),
        ("|- sum(count(x in 1..3 if x > y) for y in 1..3) = ?", "3"),
        ("|- max(n for n in 1..3 if n > 3) = ?", "0"),
        ("|- sum(n for n in {1, 1.0, 2}) = ?", "3"),
        ("a = b, P(a) |- count(x in {a, b} if P(x)) = ?", "1"),
        (KIDS + "|- count(kids) = ?", "3"),
        (KIDS + "w(x): number kg; |- sum(w(k) for k in kids if k not in kids) + 2 = ?", "2 kg"),
        (KIDS + "born(x): date; born(ann) = 2001-02-03 |- max(born(k) for k in kids if k = ann) = ?", "2001-02-03"),
        (
            KIDS + "born(x): date; ∀k in kids (born(k) = 2001-02-03 & ~P(k)) |- max(born(k) for k in kids if P(k)) = ?",
            None,
        ),
        (KIDS + "|- position(cy) + count(kids) = ?", "6"),
        (KIDS + "Tall(ann), ~Tall(bob), Tall(cy) |- count(k in kids if Tall(k)) = ?", "2"),
        (TIERS + "tier > silver |- tier = ?", "gold"),
        ("day = 2026-03-06 |- day + 1 business day = ?", "2026-03-09"),
        ("day = 2026-03-07 |- day - 1 business day = ?", "2026-03-06"),
        ("start = 2026-03-01T23:30 |- start + 45 minutes = ?", "2026-03-02T00:15"),
        ("start = 2026-03-01T12:00+02:00 |- start + 1 hour = ?", "2026-03-01T11:00Z"),
        ("opens = 23:00 |- opens + 2 hours = ?", "01:00"),
    ],
)
def test_values(sequent, value):
    assert ask(sequent).value == value


@pytest.mark.parametrize(
    ("sequent", "status"),
    [
        (KIDS + "∀k in kids (seat(k) in 1..2) |- ∃j in kids ∃k in kids (j != k & seat(j) = seat(k))", "valid"),
        (KIDS + "∀k in kids (seat(k) in 1..3) |- ∃j in kids ∃k in kids (j != k & seat(j) = seat(k))", "invalid"),
        (KIDS + "ann = bob |- p", "inconsistent"),
        (TIERS + "tier >= silver |- tier not in {basic}", "valid"),
        ("booked = 2026-03-01T14:30, now = 2026-03-02T14:30 |- now - booked <= 24 hours", "valid"),
        ("booked = 2026-03-01T14:30, now = 2026-03-02T14:31 |- now - booked <= 24 hours", "invalid"),
        ("count, count -> sum & table, sum & table -> in |- in", "valid"),
        ("count(ann) = 2, position(ann) = count(ann) |- position(ann) = 2", "valid"),
        ("if(a), then, else |- then", "redundant"),
        ("a: list of al, bo; b: list of cy, di; ∀x in a Tall(x), ∀x in b ~Tall(x) |- Tall(al)", "redundant"),
        ("floor(ann) = 3 |- floor(ann) > 2", "valid"),
    ],
)
def test_verdicts(sequent, status):
    assert verify(sequent).status == status


@pytest.mark.parametrize(
    ("sequent", "cause"),
    [
        ("|- ∀x in S (P(x))", "S is no list"),
        ("bags: list; |- count(bags) = 1", "Only a rulebook's list"),
        ("|- x in 1..1001", "from 1 to 1,000 members"),
        ("|- ∀x in 1..900 ∀y in 1..900 ∀z in 1..900 (f(x, y, z) = 1)", "limit of 50,000"),
        ("a = 2026-03-01T14:30Z |- a < 2026-03-02T14:30", "offset"),
        ("|- 2026-03-06T20:00-05:00 + 1 business day = 2026-03-09T20:00-05:00", "a moment with an offset"),
        (KIDS + "∃x Thief(x), ~Thief(ann), ~Thief(cy) |- Thief(bob)", "Give it a range"),
        (KIDS + "Tall(father(ann)), ~Tall(ann), ~Tall(cy) |- Tall(bob)", "may be any thing"),
        (KIDS + "others: list of cy, bob, ann; |- position(ann) = 3", "ambiguous"),
        ("|- round(2.5, 0) = 1", "above zero"),
        ("r: each b in bags: p |- q", "only a rulebook's rule"),
    ],
)
def test_errors(sequent, cause, write):
    with pytest.raises(InputError, match=cause):
        verify(*load(write("a.arg", sequent)))


def test_ranges_are_shown_as_written_and_exported_expanded(cli):
    sequent = KIDS + "∀k in kids (Tall(k)) |- count(k in kids if Tall(k)) = 3"
    assert "1  ∀k in kids Tall(k)\n  ∴  count(k in kids if Tall(k)) = 3" in cli("verify", sequent).out
    assert export(sequent, "smtlib").split("(reset)")[0].count("ite") == 3


def test_business_days_list_their_assumption():
    argument = Argument(["day = 2026-03-06"], "day + 1 business day = 2026-03-09")
    assert argument.assumptions == ("Business days are Monday to Friday, with no holidays.",)


def test_each_option_gets_a_result_under_its_records_number(cli, write):
    records = [
        {"premises": ["p", "p -> q"], "options": ["q", "~p", "r"], "expected": ["yes", "no", "unknown"]},
        {"context": "Tom is a cat. No cat barks.", "question": "Which is true?", "options": ["Tom barks."]},
        {"id": "named", "premises": ["p"], "options": ["p", "~p"], "expected": "yes"},
        {"premises": ["p"], "conclusion": "p", "options": "a label", "expected": "yes"},
    ]
    path = write("a.jsonl", "\n".join(map(json.dumps, records)))
    assert [(result["id"], result["answer"]) for result in cli("ask", path, "--json").objects] == [
        *[("1.option1", "yes"), ("1.option2", "no"), ("1.option3", "unknown"), ("2.option1", "no")],
        *[("named.option1", "yes"), ("named.option2", "no"), ("4", "yes")],
    ]
    assert cli("ask", write("b.jsonl", json.dumps(records[0])), "--check").status == 0


def test_options_in_a_cell(write):
    path = write("a.csv", 'id,premises,options\n7,p,"p\n~p"\n8,p,"[""p | q""]"\n')
    assert [(option.id, str(option)) for option in load(path)] == [
        ("7.option1", "p |- p"),
        ("7.option2", "p |- ~p"),
        ("8.option1", "p |- p | q"),
    ]


def test_a_bad_option_is_named(write):
    with pytest.raises(InputError, match="line 1, option 2"):
        load(write("a.jsonl", '{"premises": ["p"], "options": ["p", "p &"]}'))
    with pytest.raises(InputError, match="an option is empty"):
        read(Passage("It rains.", claim="Which?", options=[" "]))
