"""Numbers, integers, dates, units and choices."""

import json

import pytest

from arglogic import (
    Argument,
    Index,
    InputError,
    LimitError,
    LogicalEmbedding,
    ask,
    equivalent,
    export,
    load,
    load_embedding,
    mark,
    parse,
    prove,
    save,
    save_embedding,
    similarity,
    verify,
)
from tests.conftest import EXAMPLES

FARE = "fare: one of basic, standard, flex; "


@pytest.mark.parametrize(
    ("sequent", "status"),
    [
        ("weight(b) > limit(b), limit(b) = 23 kg |- weight(b) > 50 lb", "valid"),
        ("weight(b) > limit(b), limit(b) = 23 kg |- weight(b) > 51 lb", "invalid"),
        ("|- age(a) < age(b) | age(b) < age(a)", "invalid"),
        ("price = $80, fee = 15% * price |- fee = $12", "valid"),
        ("price = $1,200.50 |- price / 2 = 600.25 USD", "valid"),
        ("|- 0.1 + 0.2 = 0.3", "valid"),
        ("|- 2 + 3 * 4 - 6 / 2 = 11", "valid"),
        ("|- 10 - 4 - 3 = 3", "valid"),
        ("t = 3 |- -t < 0", "valid"),
        ("|- min(a, b) + max(a, b) = a + b & abs(a) >= a", "valid"),
        ("bags > 2 |- bags >= 3", "invalid"),
        ("bags: integer; bags > 2 |- bags >= 3", "valid"),
        ("bags: integer; bags > 2, bags < 3 |- p", "inconsistent"),
        ("t > 3, t > 5 |- t > 4", "redundant"),
        (FARE + "fare != basic, fare != flex |- fare = standard", "valid"),
        (FARE + "fare = basic, fare = flex |- p", "inconsistent"),
        ("|- 2024-03-01 - 2024-02-01 = 29 days", "valid"),
        ("|- 2026-01-31 + 1 month = 2026-02-28", "valid"),
        ("start: date; end = start + 1 year |- end - start >= 365 days", "valid"),
        ("end = start + 1 year, start >= 2026-01-01 |- end - start = 365 days", "invalid"),
        ("|- 2 weeks = 14 days & 18 months = 1.5 years", "valid"),
        ("rate = 5 USD per day, stay = 2 weeks |- rate * stay = $70", "valid"),
        ("∀x (Bag(x) -> weight(x) <= 23 kg), Bag(a), Bag(b) |- weight(a) + weight(b) <= 46 kg", "valid"),
        ("|- ∀x,y (x + y = y + x)", "valid"),
        ("|- ∃x (x > 5)", "valid"),
        ("∀x (x < 18) |- p", "inconsistent"),
        ("n > 0 -> mean = total / n, n = 0 |- mean = 0", "invalid"),
        ("t = 1/2 hour |- t = 30 mins", "valid"),
        ("bmi = w / (h * h), w > 90, h < 1.8, h > 0 |- bmi > 30", "invalid"),
        ("p > q, p |- q", "valid"),
        ("-p, p | q / q", "valid"),
        ("∀x f(x,e)=x, ∀x f(x,n(x))=e, ∀x,y,z f(f(x,y),z)=f(x,f(y,z)) |- ∀x f(e,x)=x", "valid"),
        ('"_ is mortal"(socrates) |- "socrates is mortal"', "valid"),
    ],
)
def test_statuses(sequent, status):
    verdict = verify(sequent)
    assert (verdict.status, verdict.argument.caveats) == (status, ())


@pytest.mark.parametrize(
    ("sequent", "names"),
    [
        ("price > 100, fee = 0.15 * price |- fee > 20", {"price": "120", "fee": "18"}),
        ("t > 1 |- t >= 2", {"t": "1.5"}),
        ("3 * t = 1 |- p", {"t": "1/3"}),
        (FARE + "fare != basic |- fare = standard", {"fare": "flex"}),
        ("due = 2026-03-01, paid <= due + 30 days |- paid < 2026-03-31", {"due": "2026-03-01", "paid": "2026-03-31"}),
    ],
)
def test_a_countermodel_has_simple_values(sequent, names):
    assert verify(sequent).structure.names == names


def test_a_root_that_is_not_rational_decides_nothing():
    with pytest.raises(LimitError, match="irrational"):
        verify("x * x = 2 |- p")
    with pytest.raises(LimitError):
        verify("|- ∃x (x * x = 2)", work_limit=100_000)


@pytest.mark.parametrize(
    ("sequent", "place", "cause"),
    [
        ("|- (age(a) > age(b)) | (age(b) > age(a))", "column 12", "may compare these two, or be a conditional"),
        ("w = 3 kg |- w < 3 m", "conclusion", "a clash of units"),
        ("t = 3 months, t > 80 days |- p", "premise 2", "a clash of units"),
        ("t = 3 business days |- t = 3 days", "conclusion", "a clash of units"),
        ("x = $5 |- x = 5 EUR", "conclusion", "a clash of units"),
        ("d = 2026-01-01 |- d * 2 > 3", "conclusion", "a clash of sorts"),
        (FARE + "fare > 3 |- p", "premise 1", "a clash of sorts"),
        ("t > 3, t |- p", "premise 2", "a clash of sorts"),
        ("d = 2026-02-30 |- p", "column 5", "the date 2026-02-30 does not exist"),
        ("late -> due = 2026-01-01 + 36 hours |- ~late", "premise 1", "may not be whole"),
        ("a = 2026-03-01, mid = a + (b - a) / 2 |- p", "premise 2", "may not be whole"),
        ("price = $100 |- price - (10% + 5%) > $99", "conclusion", "a clash of units"),
        ("t = 5 ms |- t = 5 m", "conclusion", "a clash of units"),
        ("rate = $5/day |- p", "column 10", "day may be a unit or a name"),
        ("a = 6, b = 2, c = a / b", "", "needs '|-'"),
        ("x = 1 / 0 |- p", "column 9", "division by zero"),
        ("n = 0 |- 4 / n = 2", "conclusion", "division by zero"),
        (f"x = {'9' * 101} |- p", "column 5", "100 digits"),
        (f"x = {' * '.join('y' * 21)} |- p", "premise 1", "limit of 20"),
    ],
)
def test_errors_name_the_place(sequent, place, cause):
    with pytest.raises(InputError) as error:
        verify(sequent)
    assert error.value.place == place and cause in error.value.cause


@pytest.mark.parametrize(
    ("context", "answer", "values"),
    [
        ("price = $80, fee = 15% * price", "value", "12 USD"),
        ("price > 100, price <= 200, fee = 15% * price", "unknown", "more than 15 and at most 30"),
        ("fee >= 0", "unknown", "at least 0"),
        ("fee = 1 | fee = 5", "unknown", "1 or 5"),
        ("fee = 2026-12-20 + 2 weeks", "value", "2027-01-03"),
        ("fee: one of low, mid, high; fee != mid", "unknown", "low or high"),
        ("fee * fee <= 50, fee > 0", "unknown", "more than 0 and less than 8"),
        ("∀x (w(x) <= 23), fee = w(a)", "unknown", "at most 23"),
        ("fee > 2, fee < 1", "inconsistent", "None"),
    ],
)
def test_asking_for_a_value(context, answer, values):
    found = ask(f"{context} |- what is fee?")
    assert (found.answer, str(found.values)) == (answer, values)


def test_a_value_comes_with_the_premises_that_fix_it(cli):
    (found,) = cli("ask", "price = $80, p, fee = 15% * price |- fee = ?", "--json").objects
    assert (found["answer"], found["value"], found["support"]) == ("value", "12 USD", [0, 2])


def test_the_refund_example(cli):
    assert [verify(argument).status for argument in load(EXAMPLES / "refund.arg")] == ["valid", "invalid"]
    assert "the day of return is 2026-03-13, the day of delivery is 2026-02-10 and the refund is 0 USD" in (
        cli("verify", EXAMPLES / "refund.arg").out
    )


def test_a_record_declares_sorts(write):
    record = {"premises": ["bags > 2"], "conclusion": "bags >= 3", "sorts": {"bags": "integer"}}
    (from_json,) = load(write("a.jsonl", json.dumps(record)))
    (from_table,) = load(write("a.csv", "premises,conclusion\nbags: integer; bags > 2,bags >= 3\n"))
    assert from_json == from_table and verify(from_json).status == "valid"


def test_saving_keeps_sorts_and_meanings():
    arguments = [*load(EXAMPLES / "refund.arg"), Argument([FARE + "fare != basic"], "fare = flex", id="fare")]
    save(arguments, "saved.arg")
    assert [(a, a.sorts, a.meanings) for a in load("saved.arg")] == [(a, a.sorts, a.meanings) for a in arguments]


def test_a_comparison_is_one_atom_however_it_is_written():
    assert similarity("x + 1 > 3 |- w >= 1 kg", "2 < x |- ~(w < 1000 g)").score == 1
    assert similarity("x > 3 |- w >= 1 kg", "x > 2 |- w >= 2 kg").score == 0
    assert equivalent("2 * x = 6", "x - 3 = 0") and not equivalent("x > 3", "x >= 3")


def test_an_embedding_and_an_index_keep_the_sorts():
    arguments = [
        Argument(["n > 2"], "p", sorts={"n": "integer"}, id="whole"),
        Argument(["m > 2"], "q", id="rational"),
        Argument(["r"], "m * 2 > 10", id="other"),
    ]
    queries = ["n: integer; n >= 3 |- p", "m >= 3 |- q"]
    save_embedding(fitted := LogicalEmbedding().fit(arguments), "saved.npz")
    assert load_embedding("saved.npz").transform(queries) == pytest.approx(fitted.transform(queries))
    with Index("index.db") as index:
        index.add(arguments)
    with Index("index.db") as index:
        assert [index.similar(query)[0].similarity.score for query in queries] == [1, 0.5]
        assert [argument.id for argument in index.entailing("m > 4")] == ["other"]
        assert [argument.id for argument in index.rebutting("m = 5")] == ["other"]


def test_a_proof_treats_comparisons_as_statements_or_says_that_it_cannot():
    assert str(prove("x > 3 -> p, x > 3 |- p")).endswith("→E 1, 2")
    with pytest.raises(LimitError, match="no rules for arithmetic"):
        prove("x > 3 -> p, x = 5 |- p")


def test_exports_use_the_arithmetic_of_their_format():
    assert export("P(1) |- ∃x P(x)", "tptp").splitlines() == [
        "tff(symbol1, type, 'P': $int > $o).",
        "tff(premise1, axiom, 'P'(1)).",
        "tff(conclusion, conjecture, ? [X1: $int] : 'P'(X1)).",
    ]
    argument = "n: integer; fee = 15% * n |- n < fee"
    assert "(fee = $product(3/20, $to_rat(n)))" in export(argument, "tptp")
    assert "(= a1 (* (/ 3.0 20.0) (to_real a2)))" in export(argument, "smtlib")
    assert r"\textit{fee} = 15\% \times n" in export(argument, "latex")


def test_the_signature_has_the_inferred_sorts():
    signature = Argument(["weight(b) > 23 kg", "due = 2026-03-01"], "Heavy(b)").signature
    assert {symbol.name: str(entry.result) for symbol, entry in signature.entries.items()} == {
        "weight": "number kg",
        "b": "thing",
        "due": "date",
        "Heavy": "truth",
    }


def test_the_order_of_two_ages_is_no_tautology():
    assert verify(Argument([], parse("age(b) < age(a) | age(a) < age(b)"))).structure.functions == {
        "age": {("a",): "0", ("b",): "0"}
    }


@pytest.mark.parametrize(
    ("answer", "key"), [("w <= 23 lb", "w <= 23 kg"), ("f = 10% * p", "f = 15% * p"), ("w <= 2000", "w <= 23")]
)
def test_marking_never_takes_one_number_for_another(answer, key):
    assert (mark(f"|- {answer}", f"|- {key}").correct, mark(f"|- {key}", f"|- {key}").correct) == (False, True)


def test_an_expected_value_in_another_unit_is_not_as_expected(cli, write):
    rows = [f"fee = $12,fee = ?,{expected}" for expected in ("12 EUR", "12 USD")]
    outcome = cli("ask", write("a.csv", "\n".join(["premises,conclusion,expected", *rows])), "--check", "--json")
    assert [found["agrees"] for found in outcome.objects] == [False, True]
