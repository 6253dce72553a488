"""Each rule is held to the words that it quotes, and a person has the last word."""

import csv
from pathlib import Path

import pytest

from arglogic import InputError, read_policy
from arglogic.policies import rulebook_text
from tests.conftest import EXAMPLES

QUOTE = "You can cancel within 24 hours of booking."
RULEBOOK = f"""@policy 2
h: number hours = "the time since booking"
d: number days = "the days since booking"
can_cancel = "you can cancel"
r1: {{}} |- can_cancel
    @from line 3 "{QUOTE}"
"""


@pytest.mark.parametrize(
    ("condition", "caveats"),
    [
        ("h <= 24 hours", ()),
        ("h <= 24", ()),
        ("h <= 48 hours", ('Rule r1: the formula lacks "within 24", and has 48 hours.',)),
        ("h < 24 hours", ('Rule r1: the formula has "< 24 hours" for "within 24".',)),
        ("d <= 24", ('Rule r1: the formula has 24 days for "within 24".',)),
    ],
)
def test_amounts_are_held_to_the_quote(condition, caveats):
    policy = read_policy(RULEBOOK.format(condition))
    assert policy.ask("can_cancel", {"h": 3, "d": 0}).caveats == caveats
    assert policy.check("can_cancel", facts={"h": 3, "d": 0}).finding == ("depends" if caveats else "supported")
    assert "@caveat" not in rulebook_text(policy.rulebook)


@pytest.mark.parametrize(
    ("mark", "reason", "has_caveat"),
    [
        ("", "if the time since booking is at most 48 hours, then you can cancel\n", True),
        ("@changed  # as agreed", "at most 48 hours, then you can cancel (changed on purpose)\n", False),
        ("@vetted", f'line 3: "{QUOTE}"\n', False),
    ],
)
def test_a_ruling_shows_a_rule_as_it_stands_unless_it_is_as_quoted(cli, write, mark, reason, has_caveat):
    path = write("a.arg", RULEBOOK.format("h <= 48 hours") + mark)
    shown = cli("ask", write("c.jsonl", '{"question": "can_cancel", "facts": {"h": 30}}'), "--policy", path).out
    assert (reason in shown, "Caveat" in shown) == (True, has_caveat)
    assert mark.partition(" ")[0] in rulebook_text(read_policy(path).rulebook)


def test_a_correction_never_quotes_words_that_were_changed():
    (claim,) = read_policy(RULEBOOK.format("h <= 48 hours") + "@changed").check("~can_cancel", facts={"h": 30}).claims
    assert "at most 48 hours" in claim.correction and "24" not in claim.correction


def test_a_faulty_exception_is_a_caveat_where_it_does_not_apply_and_comes_first(cli, write):
    exception = 'r2: d > 9 days |- ~can_cancel\n@overrides r1\n@from line 4 "You cannot cancel after 2 days."'
    path = write("a.arg", RULEBOOK.format("h <= 24 hours") + exception)
    assert read_policy(path).ask("can_cancel", {"h": 3, "d": 5}).caveats[0].startswith("Rule r2: the formula lacks")
    assert cli("policy", path).out.startswith("line 4  You cannot cancel")


def test_a_rule_has_one_mark():
    with pytest.raises(InputError, match="line 8: a rule has either"):
        read_policy(RULEBOOK.format("h <= 24") + "@vetted\n@changed")


@pytest.mark.parametrize("name", ["returns.md", "order.arg"])
def test_boundary_cases_pass_as_tests(cli, name):
    cli("policy", EXAMPLES / name, "--out", "cases.csv")
    assert cli("ask", "cases.csv", "--policy", EXAMPLES / name, "--check").status == 0


def test_boundary_cases_are_in_plain_words_and_catch_a_change(cli, write):
    cli("policy", write("a.arg", RULEBOOK.format("h <= 24 hours")), "--out", "cases.csv")
    rows = list(csv.DictReader(Path("cases.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["in words"], row["expected"]) for row in rows[-3:]] == [
        (f"Given: the time since booking is {hours} hours. Asked: you can cancel.", answer)
        for hours, answer in ((23, "yes"), (24, "yes"), (25, "no"))
    ]
    assert cli("ask", "cases.csv", "--policy", write("b.arg", RULEBOOK.format("h < 24 hours")), "--check").status == 1
