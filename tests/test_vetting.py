"""Each rule is held to the words that it quotes, and a person has the last word."""

import csv
from pathlib import Path

import pytest

from arglogic import InputError, read_policy
from arglogic.nl.policies.vetting import doubts_by_grammar
from arglogic.policies import boundary_cases, rulebook_text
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


@pytest.mark.parametrize(
    ("words", "condition", "is_faulty"),
    [
        ("A bag may weigh up to 50 lb / 23 kg.", "w <= 50 lb", False),
        ("A bag may weigh up to 50 lb, or 30kg for members.", "w <= 50 lb", True),
        ("A bag may measure 18 x 14 inches (45 x 35 cm).", "a <= 18 inches, b <= 14 inches", False),
        ("Bags with COVID-19 tests may weigh up to 50 lb.", "w <= 50 lb", False),
        ("Bags with 19 COVID-19 tests may weigh up to 50 lb.", "w <= 50 lb", True),
        ("Bags are taken until 3 pm.", "t <= 15:00", False),
        ("Bags are taken until 4 pm.", "t <= 15:00", True),
        ("Bags are taken on a two-year plan.", "plan = 2 years", False),
        ("Bags are taken on a two-year plan.", "plan = 3 years", True),
    ],
)
def test_an_amount_may_be_said_in_another_way(words, condition, is_faulty):
    variables = 'w: number lb\na: number inches\nb: number inches\nt: time\nplan: number years\nok = "ok"'
    (rule,) = read_policy(f'@policy 2\n{variables}\nr1: {condition} |- ok\n@from "{words}"').rulebook.rules
    assert bool(rule.caveats) == is_faulty


@pytest.mark.parametrize(("condition", "count"), [("member & adult", 0), ("member | adult", 1)])
def test_a_rule_is_held_to_the_grammar_where_that_is_sure(condition, count):
    text = f"""@policy 2\nmember = "you are a member"\nadult = "you are an adult"\nswim = "you can swim"
r1: {condition} |- swim\n@from "If you are a member and you are an adult, you can swim." """
    assert len(doubts_by_grammar(read_policy(text).rulebook)["r1"]) == count


def test_a_persons_comments_stay_with_their_entries():
    text = """# about the file\n@policy 2\n# of h\nh: number = "the # of hours"\nok = "ok"  # of ok
# above\nr1: h > 1 |- ok\n@vetted  # beside\n@aside "Hello."  # a greeting\n"""
    rulebook = read_policy(text).rulebook
    comments = {"": ("# about the file",), "h": ("# of h",), "ok": ("# of ok",), "r1": ("# above", "# beside")}
    assert rulebook.comments == comments | {"Hello.": ("# a greeting",)}
    assert read_policy(rulebook_text(rulebook)).rulebook.comments == rulebook.comments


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


def test_a_percentage_is_shown_as_one_and_a_bare_number_for_it_is_refused(tmp_path):
    path = tmp_path / "rules.arg"
    path.write_text('@policy 2 "Pay"\nloss: number = "your loss"\npaid = "you are paid"\nr1: loss >= 60% |- paid\n')
    policy = read_policy(path)
    assert {"58%", "60%", "62%"} <= {case.facts["loss"] for case in boundary_cases(policy.rulebook)}
    assert [policy.ask("paid", {"loss": loss}).answer for loss in ("30%", 0.7, "170%")] == ["no", "yes", "yes"]
    for loss in 30, ">= 30":
        with pytest.raises(InputError, match="Write 30%"):
            policy.ask("paid", {"loss": loss})


def test_a_percent_sign_is_refused_where_the_rules_have_none():
    policy = read_policy('@policy 2 "Pay"\nloss: number = "your loss"\npaid = "you are paid"\nr1: loss >= 60 |- paid\n')
    with pytest.raises(InputError, match="Write 70"):
        policy.ask("paid", {"loss": "70%"})


def test_the_number_of_a_clause_is_no_amount_and_pence_are():
    rules = {
        "miles <= 100 |- rate = 0 GBP": "2.1 The first 100 miles are free, whatever 2.2 says.",
        "miles > 100 |- rate = 0.25 GBP": "2.2 Over 100 miles, each costs 25p.",
    }
    text = '@policy 2 "Hire"\nmiles: number = "the miles"\nrate: number GBP = "the rate"\n'
    text += "".join(f'r{n}: {rule}\n    @from "{words}"\n' for n, (rule, words) in enumerate(rules.items()))
    assert [rule.caveats for rule in read_policy(text).rulebook.rules] == [(), ()]
    assert read_policy(text.replace("0.25", "0.52")).rulebook.rules[1].caveats


def test_a_clause_that_is_referred_to_is_no_amount():
    rulebook = RULEBOOK.format("h <= 24 hours").replace("You can", "Subject to section 9.4(b), you can")
    assert read_policy(rulebook).ask("can_cancel", {"h": 3}).caveats == ()
