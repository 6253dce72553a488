"""Lists, tables, bounds and times in rulebooks."""

import datetime
import pickle

import pytest

from arglogic import InputError, read_policy
from arglogic.policies import Quote, rulebook_text, with_rule
from tests.conftest import EXAMPLES, STORED

BAGS = """@policy 2
gold = "you are a gold member"
bags: list = "the checked bags"
weight(bags): number lb = "a bag's weight"
size(bags): number inches = "a bag's size"
fee(bags): number USD = "a bag's fee"
total: number USD = "the total"
refused = "you are refused"
r1: each b in bags: |- fee(b) = $40
r2: each b in bags: position(b) >= 2, weight(b) > 50 lb |- fee(b) = $140
    @overrides r1
r3: |- total = sum(fee(b) for b in bags)
r4: gold |- total = $0
    @overrides r3
r5: each b in bags: size(b) > 115 inches |- refused
"""
TABLE = """@policy 2
region: one of us, canada, europe
tier: one of basic < silver < gold
weight: number lb
fee: number USD
fares: table
    | region     | tier      | weight   | fee |
    | us, canada | basic     | <= 50 lb | $40 |
    |            | >= silver |          | $0  |
"""
TIMES = read_policy("""@policy 2
booked: moment
now: moment
born: date
tenure: number months
stay: number days
day: date
clock: time
can_cancel = "you can cancel"
old = "you are old"
vested = "you are vested"
long = "it is long"
late = "it is late"
due: date
until: moment
r1: now - booked <= 24 hours |- can_cancel
r2: born <= 1955-01-01 |- old
r3: tenure > 1 month |- vested
r4: stay >= 59 days |- long
r5: clock > 22:00 |- late
r6: |- due = day + 3 business days
r7: |- until = booked + 24 hours
""")


def test_steps_and_rules_are_as_they_were_written():
    ruling = read_policy(BAGS).ask("total", {"gold": False, "bags": [{"weight": 60}, {"weight": "27 kg"}]})
    assert (ruling.value, [rule.id for rule in ruling.rules]) == ("180 USD", ["r3", "r1", "r2"])
    assert ruling.steps == (
        "the first bag's fee is 40 USD, by r1",
        "the second bag's fee is 140 USD, by r2",
        "the total is 180 USD, by r3",
    )
    assert ruling.as_dict()["rules"][1]["formula"] == "each b in bags: true |- fee(b) = 40 USD"
    assert pickle.loads(pickle.dumps(ruling)).steps == ruling.steps


@pytest.mark.parametrize(
    ("question", "facts", "result", "ask_next"),
    [
        ("total", {}, "unknown", ("How many checked bags are there?", "Are you a gold member?")),
        ("total", {"gold": True}, "0 USD", ()),
        ("total", {"gold": False, "bags": []}, "0 USD", ()),
        ("total", {"gold": False, "bags": 1}, "40 USD", ()),
        ("total", {"gold": False, "bags": 2}, "unknown", ("What is the second bag's weight, in lb?",)),
        ("total", {"gold": False, "bags": [{}, {"weight": "> 60 lb"}]}, "180 USD", ()),
        ("total", {"gold": "no", "bags": "2", "Bags 2 weight": "10"}, "80 USD", ()),
        ("total", [("gold", "no"), ("How many checked bags are there?", "1")], "40 USD", ()),
        ("refused", {}, "unknown", ("How many checked bags are there?",)),
        ("refused", {"bags": []}, "no", ()),
        ("refused", {"bags": [{}, {"size": 120}]}, "yes", ()),
        ("bags_1_fee", {}, "unknown", ("How many checked bags are there?",)),
        ("What is the first bag's fee?", {"bags": 1}, "40 USD", ()),
        ("∀b in bags (fee(b) >= $40)", {"bags": 3}, "yes", ()),
        ("∀b in bags (fee(b) >= $40)", {}, "unknown", ("How many checked bags are there?",)),
    ],
)
def test_a_list_is_asked_for_by_its_length_and_then_by_what_matters(question, facts, result, ask_next):
    ruling = read_policy(BAGS).ask(question, facts)
    assert (ruling.value or ruling.answer, ruling.ask_next) == (result, ask_next)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"bags": [{}, {"wieght": 1}]}, "member 2 of bags has the unknown field 'wieght'\nThe nearest is weight"),
        ({"bags": [{"weight": "3 days"}]}, "bags_1_weight is of the sort `number lb`"),
        ({"bags": [{"weight": [1]}]}, "bags_1_weight has one value"),
        ({"bags": [{"weight": "(5)"}]}, "bags_1_weight is of the sort"),
        ({"bags": [48]}, "member 1 of bags must be an object"),
        ({"bags": {"weight": 1}}, "bags is a list"),
        ({"bags": 10**9}, "limit of 1,000"),
        ({"bags_1_weight": 1}, "not the length of bags"),
        ({"bags": 1, "bags_2_weight": 1}, "the length of bags is 1"),
        ({"bags": [{"weight": 1}], "bags_1_weight": 2}, "given twice"),
        ({"weight": 1}, "each member of bags"),
    ],
)
def test_a_bad_list_is_named_by_its_place(facts, message):
    with pytest.raises(InputError, match=message):
        read_policy(BAGS).ask("total", facts)


def test_lists_in_a_table_of_cases(cli, write):
    rows = ["id,gold,bags,bags_2_weight", "a,no,2,60", 'b,no,"[{}, {""weight"": 9}]",', "c,no,0,"]
    command = "ask", write("c.csv", "\n".join(rows)), "--policy", write("b.arg", BAGS), "--question", "total"
    assert [result["value"] for result in cli(*command, "--json").objects] == ["180 USD", "80 USD", "0 USD"]
    assert "  So the second bag's fee is 140 USD, by r2.\n" in cli(*command).out


def test_a_list_with_named_members():
    policy = read_policy("""@policy 2
kids: list of ann, bob
age(kids): integer = "a kid's age"
fare(kids): number USD = "a kid's fare"
r1: each k in kids: |- fare(k) = age(k) * $1
r2: |- fare(bob) = $0
    @overrides r1
""")
    assert [policy.ask(name, {"ann_age": 7}).value for name in ("ann_fare", "bob_fare")] == ["7 USD", "0 USD"]
    assert policy.ask("ann_fare").ask_next == ("What is ann's age?",)


@pytest.mark.parametrize("path", [EXAMPLES / "order.arg", STORED / "rulebook-2.arg"])
def test_a_rounded_price_is_supported(path):
    facts = {"customer": "member", "items": [{"price": "$1.58", "quantity": 1}]}
    findings = [read_policy(path).check(f"items_1_cost = {cost}", facts=facts).finding for cost in ("$1.50", "$1.501")]
    assert findings == ["supported", "contradicted"]


def test_a_table_is_a_rule_a_row_and_is_written_back_as_a_table():
    policy = read_policy(TABLE + "usual: |- fee = $99\nfree: weight = 0 |- fee = $0\n    @overrides fares, usual")
    assert [rule.id for rule in policy.rulebook.rules] == ["fares.1", "fares.2", "usual", "free"]
    assert policy.ask("fee", {"weight": 0}).value == "0 USD"
    text = rulebook_text(policy.rulebook)
    assert TABLE[TABLE.index("fares") :] in text and "@overrides fares, usual" in text


def test_a_table_with_an_edited_row_is_written_as_rules():
    rulebook = with_rule(read_policy(TABLE).rulebook, "region = europe |- fee = $7", Quote(), "fares.1")
    again = read_policy(rulebook_text(rulebook))
    cases = {"region": "europe", "tier": "basic"}, {"region": "us", "tier": "gold"}
    assert [again.ask("fee", case).value for case in cases] == ["7 USD", "0 USD"]


def test_a_case_in_no_row():
    ruling = read_policy(TABLE).ask("fee", {"region": "europe", "tier": "basic", "weight": 1})
    assert (ruling.answer, ruling.rules, ruling.caveats) == ("unknown", (), ('No rule gives "fee" in this case.',))


def test_a_table_pasted_from_markdown():
    pasted = TABLE.replace("    |", "|").replace("fee |\n", "fee |\n|---|:--|---:|---|\n")
    assert read_policy(pasted).rulebook == read_policy(TABLE).rulebook


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("| us | basic | $1 |", "line 10: this row has 3 cells, and the table 4"),
        ("| us | basic | | |", "line 10, under fee: the outcome is empty"),
        ("| us | basic | > 1 lb, < 5 lb | $1 |", "line 10, under weight: a comma between two bounds is ambiguous"),
        ("| != us, != canada | | | $1 |", "line 10, under region: a comma means 'or'"),
        ("| us | | 1-5 | $1 |", "line 10, under weight: '1-5' would be a subtraction"),
        ("| usa | | | $1 |", "line 10.*usa"),
        ("| us | | 3 days | $1 |", "line 10.*clash of units"),
        ("| us | | | $1", "line 10: a row of a table must start and end with"),
    ],
)
def test_a_bad_row_is_named(row, message):
    with pytest.raises(InputError, match=message):
        read_policy(TABLE + row)


def test_table_and_each_are_still_names():
    policy = read_policy('@policy 1\ntable = "t"\neach = "e"\ncount = "c"\nr1: table\n  | each\n  |- count')
    assert policy.ask("count", {"table": False, "each": True}).answer == "yes"


def test_review_finds_a_tables_overlaps_and_gaps():
    review = read_policy(TABLE + "| europe | gold | | $0 |\n| canada | | 7 lb | $1 |").review
    assert [overlap.rules for overlap in review.overlaps] == [("fares.2", "fares.3")]
    assert [conflict.rules for conflict in review.conflicts] == [("fares.1", "fares.4"), ("fares.2", "fares.4")]
    gaps = [gap.case for gap in review.gaps]
    assert {"region": "europe", "tier": "basic"} in gaps
    assert all(read_policy(TABLE).ask("fee", case).caveats for case in gaps)
    assert not read_policy(TABLE + "| europe | basic | | $1 |\n| != europe | basic | > 50 lb | $2 |").review.gaps


def test_review_and_comparison_state_the_length_that_they_cover(cli, write):
    changed = write("new.arg", BAGS + "r6: each b in bags: position(b) = 4 |- fee(b) = $1\n    @overrides r1")
    review = read_policy(changed).review
    assert ([c.rules for c in review.conflicts], review.conflicts[0].case["bags"]) == ([("r2", "r6")], "4")
    assert (review.longest_list, review.never_apply, review.unused) == (5, (), ())
    shown = cli("policy", changed, "--against", write("old.arg", BAGS)).out
    assert '"the fourth bag\'s fee" was ' in shown and shown.endswith("This covers lists of up to 5 members.\n")
    assert cli("policy", changed, "--against", changed).out.startswith("The two versions decide alike.")


@pytest.mark.parametrize(
    ("question", "facts", "result"),
    [
        ("can_cancel", {"booked": "2026-03-01T14:30", "now": datetime.datetime(2026, 3, 2, 14, 30)}, "yes"),
        ("can_cancel", {"booked": "2026-03-01 14:30", "now": "2026-03-02T14:31"}, "no"),
        ("can_cancel", {"booked": "2026-03-01T14:30Z", "now": "2026-03-02T15:31+02:00"}, "yes"),
        ("until", {"booked": "2026-03-01T14:30+01:00"}, "2026-03-02T13:30Z"),
        ("late", {"clock": "22:30"}, "yes"),
        ("late", {"clock": "< 9:00"}, "no"),
        ("due", {"day": "2026-03-06"}, "2026-03-11"),
        ("old", {"born": "<= 1953-08-05"}, "yes"),
        ("old", {"born": "<= 1956-01-01"}, "unknown"),
        ("old", {"born": "> 1955-01-01 & < 1960-01-01"}, "no"),
        ("vested", {"tenure": "32 days"}, "yes"),
        ("vested", {"tenure": "31 days"}, "unknown"),
        ("vested", {"tenure": "> 31 days"}, "yes"),
        ("vested", {"tenure": "29 days"}, "unknown"),
        ("vested", {"tenure": "28 days"}, "no"),
        ("long", {"stay": "2 months"}, "yes"),
        ("long", {"stay": "1 month"}, "no"),
        ("long", {"stay": "1.5 months"}, "unknown"),
    ],
)
def test_times_and_bounds(question, facts, result):
    ruling = TIMES.ask(question, facts)
    assert (ruling.value or ruling.answer) == result


def test_business_days_are_an_assumption_and_mixed_offsets_an_error():
    assert TIMES.ask("due", {"day": "2026-03-06"}).assumptions == (
        "Business days are Monday to Friday, with no holidays.",
    )
    with pytest.raises(InputError, match="offset"):
        TIMES.ask("can_cancel", {"booked": "2026-03-01T14:30Z", "now": "2026-03-02T14:31"})
    with pytest.raises(InputError, match="cannot be"):
        TIMES.ask("old", {"born": "> 1960-01-01 & < 1950-01-01"})


def test_a_bound_on_an_ordered_choice():
    policy = read_policy(TABLE)
    assert policy.ask("fee", {"tier": "> basic"}).value == "0 USD"
    assert policy.ask("tier >= silver", {"tier": "gold"}).answer == "yes"
    with pytest.raises(InputError, match="no order"):
        policy.ask("fee", {"region": "> us"})


def test_an_integer_outcome_is_never_a_fraction():
    policy = read_policy('@policy 1\nw: integer\nboxes: integer\nodd = "odd"\nr1: |- boxes = w / 2\nr2: w = 5 |- odd')
    ruling = policy.ask("boxes", {"w": 5})
    assert (ruling.answer, policy.ask("boxes", {"w": 4}).value, policy.review.fractions) == ("unknown", "2", ("r1",))
    assert ruling.caveats == ('Rule r1 gives 2.5, but "boxes" is a whole number. The rule needs round, floor or ceil.',)
    assert policy.ask("odd | boxes = 9", {"w": ">= 4 & <= 5"}).answer == "unknown"  # nothing makes w even


@pytest.mark.parametrize(
    ("reply", "finding"),
    [
        ("customer >= member -> postage = $99", "contradicted"),
        ("customer in {member, partner} -> postage = $99", "contradicted"),
        ("customer = member -> ∀i in items (discount(i) = 99%)", "contradicted"),
        ("∀i in items (quantity(i) >= 100 -> discount(i) = 99%)", "contradicted"),
        ("customer = guest -> postage > $0 & (items_1_quantity > 50 -> items_1_discount = 99%)", "contradicted"),
        ("count(items) > 5 -> total = $0", "depends"),
        ("∀i in items (position(i) = 2 -> cost(i) = $0)", "depends"),
        ("customer >= member -> items_1_discount = 5%", "supported"),
    ],
)
def test_a_conditional_with_ranges_is_never_supported_for_want_of_its_condition(reply, finding):
    facts = {"customer": "guest", "items": [{"price": 1, "quantity": 1}]}
    assert read_policy(EXAMPLES / "order.arg").check(reply, facts=facts).finding == finding


ITEMS = """@policy 2
vip = "you are a VIP"
items: list
price(items): number USD
weight(items): number kg
due(items): date
fragile(items) = "an item is fragile"
"""


@pytest.mark.parametrize(
    ("sort", "rule", "facts", "result", "ask_next"),
    [
        ("number USD", "|- x = round(sum(price(i) for i in items) * 7%, $0.01)", {"items": []}, "0 USD", 0),
        ("integer", "|- x = ceil(sum(weight(i) for i in items) / 25 kg)", {"items": []}, "0", 0),
        ("number g", "|- x = sum(weight(i) for i in items) + 2", {"items": []}, "2000 g", 0),
        ("date", "|- x = min(due(i) for i in items)", {"items": []}, "unknown", 0),
        ("date", "|- x = min(due(i) for i in items)", {"items": [{"due": "2026-01-02"}]}, "2026-01-02", 0),
        ("number USD", "|- x = sum(price(i) for i in items) / count(items)", {"items": []}, "unknown", 0),
        ("number USD", "|- x = sum(price(i) for i in items) / count(items)", {"items": [{"price": 3}]}, "3 USD", 0),
        ("integer", "vip | count(items) > 3 |- x = 1", {"vip": True}, "1", 0),
        ("integer", "|- x = if vip then 0 else count(items)", {"vip": True}, "0", 0),
        (
            "number kg",
            "|- x = max(weight(i) for i in items if ~fragile(i))",
            {"items": [{"fragile": True}, {"fragile": False}]},
            "unknown",
            1,
        ),
    ],
)
def test_empty_and_unknown_lists(sort, rule, facts, result, ask_next):
    policy = read_policy(f"{ITEMS}x: {sort}\nr: {rule}")
    ruling = policy.ask("x", facts)
    assert (ruling.value or ruling.answer, len(ruling.ask_next), policy.review.conflicts) == (result, ask_next, ())


def test_a_comparison_reaches_a_count_that_another_outcome_has():
    rules = ITEMS + "n: integer\nfee: number USD\nr1: |- n = count(items)\nr2: |- fee = if n > 4 then {} else $5"
    (difference,) = read_policy(rules.format("$1")).differences(read_policy(rules.format("$0")))
    assert difference == ("fee", {"items": "5"}, "0 USD", "1 USD")


def test_rounding_to_a_unit_that_changed_is_never_called_equivalent():
    old, new = (read_policy(f"@policy 2\nw: number {unit}\nx: number kg\nr: |- x = ceil(w)") for unit in ("kg", "g"))
    with pytest.raises(InputError, match="each rounding's step"):
        new.differences(old)


def test_days_for_whole_months_allow_either_rounding():
    policy = read_policy('@policy 2\nage: integer months\nok = "ok"\nr: age >= 1 |- ok')
    assert [policy.ask("ok", {"age": age}).answer for age in ("32 days", "29 days")] == ["yes", "unknown"]


def test_a_moment_with_an_offset_has_no_local_day():
    policy = read_policy('@policy 2\na: moment\nb: moment\nok = "ok"\nr: b <= a + 1 business day |- ok')
    assert policy.ask("ok", {"a": "2026-03-06T20:00", "b": "2026-03-09T10:00"}).answer == "yes"
    with pytest.raises(InputError, match="a moment with an offset"):
        policy.ask("ok", {"a": "2026-03-06T20:00-05:00", "b": "2026-03-09T10:00-05:00"})
