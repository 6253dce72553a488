"""Reading a policy, asking it, and checking replies."""

import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest

from arglogic import InputError, Judgement, load, read_policy
from arglogic.policies import parse_rulebook, rulebook_text

ROOT = Path(__file__).parents[1]
RETURNS, CASES = ROOT / "examples/returns.md", ROOT / "examples/returns.csv"


def rules(source):
    return [
        f"{rule.condition} |- {rule.result}" + "".join(f" > {other}" for other in rule.overrides)
        for rule in read_policy(source).rulebook.rules
    ]


RETURNS_RULES = [
    "time_since_delivery <= 30 days |- can_returned",
    "gift_cards |- ~can_returned > r1",
    "weight <= 2 kg |- postage_fee = 4 USD",
    "weight > 2 kg |- postage_fee = 9 USD",
    "item_faulty |- postage_fee = 0 USD > r3 > r4",
]


def test_each_sentence_is_under_a_rule_set_aside_or_unread():
    text = (
        "Welcome to our pool.\n\nYou can swim if you are supervised. Swimming is at the manager's discretion on 1 May."
    )
    policy = read_policy(text)
    found = policy.as_dict()
    assert [each["text"] for each in found["set_aside"]] == ["Welcome to our pool."]
    assert [(each["place"], each["outcomes"]) for each in found["unread"]] == [("line 3", ["can_swim"])]
    assert "discretion" in policy.ask("can_swim", {"supervised": True}).caveats[0]


@pytest.mark.parametrize(
    ("question", "facts", "scenario", "answer", "value"),
    [
        ("Can I return it?", {"time_since_delivery": 30, "gift_cards": False}, "", "yes", None),
        ("Can I return it?", {"time_since_delivery": "5 weeks"}, "", "no", None),
        ("Can I return it?", [["Is it a gift card?", "Yes"]], "", "no", None),
        ("Can I return it?", [["Was it delivered more than 30 days ago?", "Yes"]], "", "no", None),
        ("Can I return it?", None, "It was delivered 3 days ago. It is not a gift card.", "yes", None),
        ("Can I return it?", None, "It was delivered 3 months ago.", "no", None),
        ("Can I return it?", None, "It was delivered 3 days ago.", "unknown", None),
        ("How much is the postage fee?", {"weight": "1500 g", "item_faulty": "no"}, "", "value", "4 USD"),
        ("postage_fee", {"item_faulty": True}, "", "value", "0 USD"),
        ("postage_fee", [["Does it weigh over 3 kg?", "yes"], ["Is the item faulty?", "no"]], "", "value", "9 USD"),
        ("postage_fee < $10", {}, "", "yes", None),
    ],
)
def test_answers(question, facts, scenario, answer, value):
    ruling = read_policy(RETURNS).ask(question, facts, scenario)
    assert (ruling.answer, ruling.value, ruling.caveats) == (answer, value, ())


def test_an_answer_has_its_rules_assumptions_and_next_questions():
    policy = read_policy(RETURNS)
    late = policy.ask("can_returned", {"time_since_delivery": 31})
    assert [(rule.id, rule.quote.place) for rule in late.rules] == [("r1", "line 7")]
    assert "taken to be the only ones" in late.assumptions[0]
    assert policy.ask("can_returned", {"time_since_delivery": 3}).ask_next == ("Is this a case of gift cards?",)


def test_a_list_of_examples_makes_a_no_doubtful():
    policy = read_policy('@policy 1\nfare = "it is a fare"\nclaim = "you can claim"\nr1: fare |- claim\n  @open')
    ruling = policy.ask("Can I claim?", {"fare": False})
    assert ruling.answer == "no" and "some are examples" in ruling.caveats[0]


def test_a_judge_settles_a_condition_with_a_caveat():
    class Agreeing:
        def judge(self, pairs):
            return [Judgement("gift" in claim, 1.0) for _, claim in pairs]

    ruling = read_policy(RETURNS).ask("Can I return it?", scenario="It is a voucher.", judge=Agreeing())
    assert ruling.answer == "no" and ruling.caveats[0].startswith('A model took "It is a voucher."')


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"gift_cardz": True}, "The nearest is gift_cards"),
        ({"gift_cards": "maybe"}, "is yes or no"),
        ({"weight": "3 days"}, "number kg"),
        ({"weight": date(2026, 1, 1)}, "number kg"),
        ({"time_since_delivery": -3}, "cannot be negative"),
        ([["Is it a gift card?", "Yes"], ["Is it a gift card?", "No"]], "contradict each other"),
        ([["weight", "1 kg"], ["Does it weigh over 3 kg?", "Yes"]], "contradict each other"),
        ("gift_cards", "values by name"),
    ],
)
def test_bad_facts(facts, message):
    with pytest.raises(InputError, match=message):
        read_policy(RETURNS).ask("can_returned", facts)


FRESH = "It was delivered 10 days ago. It is not a gift card."
LATE = "It was delivered 40 days ago."
HEAVY = "The item is not faulty. It weighs 3 kg."


@pytest.mark.parametrize(
    ("scenario", "reply", "finding"),
    [
        (FRESH, "Yes, you can return it. Let me know if you need anything else!", "supported"),
        (FRESH, "Yes, you can return it within 30 days of delivery.", "supported"),
        (FRESH, "Yes, you can return it within 60 days of delivery.", "contradicted"),
        (FRESH, "Yes, you can return it within 14 days.", "contradicted"),
        (FRESH, "You cannot return it after 14 days.", "contradicted"),
        (FRESH, "Items can be returned within 30 days of delivery.", "supported"),
        (FRESH, "Items can be returned.", "depends"),
        (FRESH, "You can return any item.", "depends"),
        ("It is a gift card.", "You cannot return any items.", "depends"),
        ("The item is faulty.", "Postage is free for everyone.", "depends"),
        (FRESH, "Gift cards cannot be returned.", "supported"),
        (FRESH, "You can return it only if it is faulty.", "contradicted"),
        (FRESH, "Yes. Thank you for paying the fee.", "unread"),
        (FRESH, "Yes. Would you like a refund?", "unread"),
        (FRESH, "I think you can return it.", "unread"),
        (FRESH, "Yes, you can return your lamp.", "unread"),
        (f"{FRESH} Sorry, that was another parcel.", "Yes.", "depends"),
        (LATE, "Customers cannot return items.", "depends"),
        (LATE, "You can return it only if it was delivered less than 60 days ago.", "depends"),
        (HEAVY, "The postage fee is up to $50.", "unread"),
        (LATE, "Faulty items cannot be returned.", "depends"),
        (LATE, "You cannot return it if it is faulty.", "depends"),
        (LATE, "No, you cannot return it because it was delivered more than 30 days ago.", "supported"),
        (LATE, "No, you cannot return it because it was delivered more than 14 days ago.", "unread"),
        (LATE, "No, you cannot return it because it is a gift card.", "depends"),
        (HEAVY, "The postage fee is $4 for parcels up to 2 kg.", "supported"),
        (HEAVY, "The postage fee is $4 for parcels up to 3 kg.", "contradicted"),
        (FRESH, "No, it cannot be returned.", "contradicted"),
        (FRESH, "Yes, you can return it for cash.", "unread"),
        (FRESH, "Yes. We will also send you flowers.", "unread"),
        (FRESH, "Nobody can return it.", "contradicted"),
        (FRESH, "You can return it for free.", "unread"),
        (FRESH, "You must return it.", "unread"),
        (FRESH, "We have returned it.", "unread"),
        (FRESH, "You can return it within 30 days of order.", "unread"),
        (FRESH, "All items can be returned.", "depends"),
        (HEAVY, "The $9 postage fee is waived.", "unread"),
        (HEAVY, "The postage fee is under $9.", "contradicted"),
        (HEAVY, "The postage fee is $9 off.", "unread"),
        (HEAVY, "We pay you the postage fee of $9.", "unread"),
        (FRESH, "Thanks for asking!", "unread"),
        ("It was delivered 10 days ago.", "Yes, you can return it.", "depends"),
        ("It is a gift card.", "Yes.", "contradicted"),
        (HEAVY, "postage_fee = $9 & ~item_faulty", "supported"),
        (HEAVY, "postage_fee < $9", "contradicted"),
        ("The item is faulty.", "There is no postage fee.", "supported"),
        ("The item is not faulty. It weighs 3 kg.", "The postage fee is $4.", "contradicted"),
        ("The item is not faulty. It weighs 3 kg.", "Postage is free.", "contradicted"),
    ],
)
def test_replies(scenario, reply, finding):
    assert read_policy(RETURNS).check(reply, "Can I return it?", scenario=scenario).finding == finding


def test_a_correction_gives_the_right_value_and_the_rule():
    (claim,) = read_policy(RETURNS).check("The postage fee is $4.", facts={"weight": 3, "item_faulty": False}).claims
    assert claim.correction.startswith('In this case, the postage fee is 9 USD. The policy says: "Parcel weight: Over')


FAULTY = """@policy 1
age: number years = "the age"
member = "you are a member"
paid_up_member = "you are a paying member"
spare = "nothing"
fare: number USD = "the fare"
child: age < 18 |- fare = $2
adult: age > 18 |- fare = $5
club: member, age > 18 |- fare = $4
never: age > 3 & age < 2 & paid_up_member |- fare = $1
"""


def test_review():
    review = read_policy(FAULTY).review
    assert [(each.rules, each.case["member"]) for each in review.conflicts] == [(("adult", "club"), "yes")]
    assert (review.never_apply, review.unused) == (("never",), ("spare",))
    assert review.gaps == (("fare", "age", "18 years"),)
    ruling = read_policy(FAULTY).ask("fare", {"age": 30, "member": True})
    assert ruling.answer == "unknown" and "adult and club apply and disagree" in ruling.caveats[0]


def test_gaps_and_like_variables():
    text = "You can use the small pool if you are under 18. You can use the sauna if you are over 18."
    assert [(gap.variable, gap.value) for gap in read_policy(text).review.gaps] == [("age", "18 years")]
    text = "You can park if you hold a parking permit. You can wait if you hold a valid parking permit."
    assert read_policy(text).review.alike == (("hold_parking_permit", "hold_valid_parking_permit"),)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('a = "a"\nb = "b"\nr1: aa |- b', "line 4, r1: aa is not declared\nThe nearest is a."),
        ('a = "a"\nb = "b"\nr1: a |- b\nr2: b |- a', "in a circle"),
        ('a = "a"\nb = "b"\nr1: a |- b\n  @overrides r9', "overrides r9"),
        ('a = "a"\nb = "b"\nr1: a |- a | b', "must conclude"),
        ('a = "a"\n@form "x"', "line 3: @form is not known"),
    ],
)
def test_faults_of_a_rulebook(lines, message):
    with pytest.raises(InputError, match=message):
        read_policy(f"@policy 1\n{lines}\n")


def test_a_rulebook_is_read_back_whole():
    text = (
        RETURNS.read_text() + '\nReturns are at our "discretion" # 1.\n\n| Plan | Seats |\n|-|-|\n| Solo | 2 seats |\n'
    )
    rulebook = read_policy(text).rulebook
    assert rulebook.unread and parse_rulebook(rulebook_text(rulebook)) == rulebook


def test_the_first_version_of_a_rulebook_opens():
    assert rules(ROOT / "tests/stored/rulebook-1.arg") == RETURNS_RULES


def test_edits_are_never_overwritten(cli):
    assert cli("policy", str(RETURNS), "--out", "r.arg").status == 0
    assert cli("policy", str(RETURNS), "--out", "r.arg").status == 0
    Path("r.arg").write_text(edited := Path("r.arg").read_text().replace("<= 30 days", "<= 20 days"))
    outcome = cli("policy", str(RETURNS), "--out", "r.arg")
    assert (outcome.status, Path("r.arg").read_text()) == (2, edited) and "was changed after" in outcome.err
    (found,) = cli("policy", str(RETURNS), "--against", "r.arg", "--json").objects
    (change,) = found["differences"]
    assert (change["old"], change["new"], change["case"]["gift_cards"]) == ("no", "yes", "no")
    with pytest.raises(InputError, match="this is a rulebook"):
        load("r.arg")


def test_the_review_page_keeps_text_as_text(cli):
    Path("p.md").write_text("You can swim if you say &lt;script&gt;hello.")
    assert cli("policy", "p.md", "--out", "review.html").status == 0
    page = Path("review.html").read_text()
    assert "<script" not in page and "&lt;script&gt;hello" in page


PAGE = """<h1>Returns policy</h1><h2>Returning</h2>
<p>Items can be returned within <b>30 days</b> of delivery. Gift cards cannot be returned.</p><h2>Postage</h2>
<table border=1 style="border-collapse:collapse"><tr><th>Parcel weight</th><th>Postage fee</th></tr>
<tr><td>Up to 2 kg</td><td>$4</td></tr><tr><td>Over 2 kg</td><td>$9</td></tr></table>
<p>The postage fee is waived if the item is faulty.</p><script>// You can do anything.</script>"""


def test_html_and_word():
    Path("p.html").write_text(PAGE)
    assert rules("p.html") == RETURNS_RULES
    body = "<w:p><w:r><w:t>You can vote if you are 18 or over.</w:t></w:r></w:p>"
    with zipfile.ZipFile("p.docx", "w") as archive:
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    assert rules("p.docx") == ["age >= 18 years |- can_vote"]


def test_pdf(browser):
    page = browser.new_page()
    for name, markup in ("p.pdf", PAGE), ("scan.pdf", "<svg><circle r=50 /></svg>"):
        page.set_content(markup)
        page.pdf(path=name)
    page.close()
    assert rules("p.pdf") == RETURNS_RULES
    with pytest.raises(InputError, match="no text layer"):
        read_policy("scan.pdf")


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.pdf", "no PDF"), ("a.docx", "no Word"), ("a.md", "states no rule"), ("a.arg", "no rulebook")],
)
def test_files_that_are_no_policy(name, message):
    Path(name).write_text("Good morning.")
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_policy(name)


def test_cases_from_a_table(cli):
    assert cli("ask", str(CASES), "--policy", str(RETURNS), "--check").status == 0
    assert cli("ask", str(CASES), "--policy", str(RETURNS)).status == 1
    Path("c.csv").write_text("id,Weight,item faulty,expected\na,3 kg,no,$9\nb,1,no,$9\nc,heavy,no,$9\n")
    outcome = cli("ask", "c.csv", "--policy", str(RETURNS), "--question", "postage_fee", "--check", "--json")
    assert [each.get("agrees") for each in outcome.objects] == [True, False, None]
    assert outcome.status == 2 and outcome.objects[2]["id"] == "c" and "line 4" in outcome.objects[2]["error"]


def test_records_with_their_own_policy(cli):
    case = {"policy": "You can vote if you are 18 or over.", "question": "Can I vote?", "scenario": "I am 17."}
    Path("c.jsonl").write_text(json.dumps(case))
    assert [each["answer"] for each in cli("ask", "c.jsonl", "--json").objects] == ["no"]


ASK = [sys.executable, "-m", "arglogic", "ask", "--policy", str(RETURNS)]


def test_standard_input_is_answered_line_by_line():
    with subprocess.Popen([*ASK, "-", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for line, key in ('{"question": "can_returned", "facts": {"gift_cards": true}}', "answer"), ("{oh", "error"):
            print(line, file=process.stdin, flush=True)
            assert key in json.loads(process.stdout.readline())
        process.stdin.close()


def test_an_interview_stops_when_the_answer_follows():
    command = [*ASK, "--question", "Can I return it?", "--interview"]
    done = subprocess.run(command, input="soon\n40\n", capture_output=True, text=True, check=True)
    assert done.stdout.startswith("✗ no") and "cannot be 'soon'" in done.stderr and "gift" not in done.stderr


def test_threads_share_a_policy():
    policy = read_policy(RETURNS)
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: policy.ask("postage_fee > $5", {"weight": n % 4}).answer, range(40))
    assert list(found) == ["no", "no", "no", "unknown"] * 10


def test_a_limit_is_checked_at_its_very_value():
    policy = read_policy("You can upgrade if the order total is over $50.")
    replies = (f"You can upgrade if the order total is {limit}." for limit in ("over $50", "$50 or more"))
    assert [policy.check(reply).finding for reply in replies] == ["supported", "contradicted"]


def test_a_false_claim_about_the_policy_comes_with_a_case_that_shows_it():
    (claim,) = read_policy(RETURNS).check("Items can be returned within 60 days of delivery.").claims
    assert claim.correction.startswith("Where the time since delivery is 31 days, it cannot be returned.")


def test_a_bare_yes_is_unread_if_the_question_was_not_understood():
    assert read_policy(RETURNS).check("Yes.", "Can I return it for repairs?", {"gift_cards": True}).finding == "unread"


def weighing(unit, limit):
    return read_policy(f'@policy 1\nw: number {unit} = "the weight"\nok = "it may fly"\nr1: w < {limit} |- ok\n')


def test_versions_with_other_units():
    assert weighing("g", "2000 g").differences(weighing("kg", "2 kg")) == []
    (change,) = weighing("kg", "20").differences(weighing("lb", "20 lb"))
    assert (change.old, change.new) == ("no", "yes")
    with pytest.raises(InputError, match="Write the unit"):
        weighing("kg", "20").differences(weighing("lb", "20"))


def test_a_fee_that_no_rule_sets_is_not_known():
    policy = read_policy("The late fee is $5 if the book is overdue.")
    assert policy.check("The late fee is $5.", facts={"book_overdue": False}).finding == "depends"


def test_a_record_on_standard_input_may_have_its_policy():
    record = {"policy": "Hats cannot be returned.", "scenario": "It is a hat.", "question": "Can I return it?"}
    run = [sys.executable, "-m", "arglogic", "ask", "-", "--json"]
    assert (
        json.loads(subprocess.run(run, input=json.dumps(record), capture_output=True, text=True).stdout)["answer"]
        == "no"
    )


BAGS = """@policy 1 "Bags"

gold = "you are a gold member"
lounge = "you may use the lounge"
free_bags: integer = "the number of free bags"

r1: gold |- free_bags = 3

r2: ~gold |- free_bags = 1

r3: gold |- lounge
"""


@pytest.mark.parametrize(
    ("reply", "facts", "finding"),
    [
        ("gold -> free_bags = 99", {"gold": False}, "contradicted"),
        ("gold -> free_bags = 99", {}, "contradicted"),
        ("gold -> free_bags = 3", {"gold": False}, "supported"),
        ("lounge -> free_bags = 99", {"gold": False}, "unread"),
        ("lounge", {"gold": True}, "supported"),
        ("lounge", {"gold": False}, "contradicted"),
    ],
)
def test_a_reply_as_a_conditional_or_as_the_name_of_an_outcome(reply, facts, finding):
    assert read_policy(BAGS).check(reply, facts=facts).finding == finding


def test_a_case_s_own_policy_beside_the_flag_is_an_error(cli, write):
    cases = write("cases.jsonl", json.dumps({"policy": "Nobody may use the lounge.", "question": "lounge"}))
    outcome = cli("ask", cases, "--policy", write("bags.arg", BAGS))
    assert (outcome.status, "a 'policy' of its own" in outcome.err) == (2, True)


def test_an_unread_sentence_that_may_bear_leaves_the_answer_unknown_until_it_is_set_aside():
    unread = f'{BAGS}\n@unread line 9 "Blackout dates apply." bears on lounge\n'
    ruling = read_policy(unread).ask("lounge", {"gold": True})
    assert (ruling.answer, ruling.caveats[-1][:31]) == ("unknown", "The rules alone would give yes.")
    assert read_policy(unread).check("lounge", facts={"gold": True}).finding == "depends"
    assert read_policy(unread).ask("free_bags", {"gold": True}).value == "3"
    assert read_policy(unread.replace("@unread", "@aside")).ask("lounge", {"gold": True}).answer == "yes"


def test_versions_are_not_equivalent_where_words_that_were_not_read_have_changed(cli, write):
    old = write("old.md", "Items can be returned within 30 days of delivery.")
    new = write("new.md", "Items can be returned within 30 days of delivery (14 days for electronics).")
    outcome = cli("policy", new, "--against", old)
    assert (outcome.status, "equivalent" in outcome.out, "(14 days for electronics)" in outcome.out) == (1, False, True)
    assert cli("policy", old, "--against", old).out == "The rules of the two versions are equivalent.\n"
