"""A case in words gets an answer only from words that are understood."""

import json
import re
from pathlib import Path

import pytest

from arglogic import read_policy
from arglogic.nl.english import words
from tests.test_policies import RETURNS

WITHIN = "Items can be returned within 30 days of delivery."
PARKING = "You can park if you have a permit."
GRANT = "You can claim the grant if your income is under $30,000 a year."
SECTIONS = "# Hire\n\n## Bikes\n\nThe deposit is $50.\n\n## Kayaks\n\nThe deposit is $90."
RETURN, PARK = "Can I return it?", "Can I park?"
NO_VERDICT = ("unknown", "depends", "unread")

ANSWERED = [
    (WITHIN, "It was delivered forty-five days ago.", RETURN, "no"),
    (WITHIN, "It was delivered more than 30 days ago.", RETURN, "no"),
    (WITHIN, "It arrived a week ago.", "Can it be returned?", "yes"),
    (WITHIN, "Hello! I bought a lamp. The lamp was delivered 3 days ago.", RETURN, "yes"),
    (WITHIN, "", "It was delivered 3 days ago. Can I return it?", "yes"),
    (WITHIN, "", "Can I return it after 45 days?", "no"),
    (f"{WITHIN} Gift cards cannot be returned.", "", "Can I return my gift card?", "no"),
    (
        "You can return a sofa within 14 days of delivery.",
        "The sofa was delivered 20 days ago.",
        "Can I return the sofa?",
        "no",
    ),
    ("Orders can be cancelled if they have not shipped.", "My order has shipped.", "Can I cancel my order?", "no"),
    ("Items can be returned within 2 months of purchase.", "I bought it 20 days ago.", RETURN, "yes"),
    ("You can cancel at least 24 hours before departure.", "Departure is in 2 days.", "Can I cancel?", "yes"),
    ("You cannot cancel within 2 days of departure.", "Departure is in 2 hours.", "Can I cancel?", "no"),
    (PARKING, "I have no permit.", PARK, "no"),
    (PARKING, "I have a permit. I am a teacher.", PARK, "yes"),
    ("Members can swim if they are over 16.", "I am a member and I am 16.", "Can I swim?", "no"),
    (GRANT, "My income is $5,000 a month.", "Can I claim the grant?", "no"),
    ("Shipping costs $5. Shipping is free for orders over $50.", "My order is $60.", "How much is shipping?", "0 USD"),
    ("| Plan | Fee |\n|-|-|\n| Solo | $4 |\n| Team | $9 |", "I have the Team plan.", "What is the fee?", "9 USD"),
    (SECTIONS, "It is a bike. It is not a kayak.", "What is the deposit?", "50 USD"),
]


def outcome_of(case):
    policy, question, scenario = read_policy(case["policy"]), case["question"], case.get("scenario", "")
    if "reply" in case:
        return policy.check(case["reply"], question, case.get("facts"), scenario).finding
    ruling = policy.ask(question, case.get("facts"), scenario)
    return ruling.value or ruling.answer


CASES = [dict(zip(("policy", "scenario", "question", "expected"), case, strict=True)) for case in ANSWERED]
HARD = list(map(json.loads, (Path(__file__).parent / "policy-answers.jsonl").read_text("utf-8").splitlines()))
NOT_PLAIN = {"cancel", "cancel48", "receipt", "not-accept", "and", "bracket", "exceptions", "heading", "not-only"}
NOT_PLAIN |= {"table-reply", "opposite"}


@pytest.mark.parametrize("case", CASES)
def test_a_plain_case_is_answered(case):
    assert outcome_of(case) == case["expected"]


@pytest.mark.parametrize("case", HARD, ids=[case["id"] for case in HARD])
def test_a_hard_case_is_right_or_gets_no_verdict(case):
    assert outcome_of(case) in (NO_VERDICT if case["id"] in NOT_PLAIN else [case["expected"]])


@pytest.mark.parametrize(
    ("policy", "scenario", "question"),
    [
        (WITHIN, "The invoice arrived 45 days ago.", RETURN),
        (WITHIN, "I arrived 45 days ago.", RETURN),
        ("You can bring a dog if it weighs under 5 kg.", "My suitcase weighs 20 kg.", "Can I bring a dog?"),
        ("The cancellation fee is $20.", "", "What is the price?"),
        ("Tickets cost $10. The fee is $2 if you are late.", "I am late.", "How much are tickets?"),
        ("| Room | Fee |\n|-|-|\n| Single | $4 |\n| Double | $9 |", "I am single.", "What is the fee?"),
        (WITHIN, "I ordered it 40 days ago.", RETURN),
        (WITHIN, "It was delivered about 30 days ago.", RETURN),
        (WITHIN, "It was delivered a month ago.", RETURN),
        (WITHIN, "It was not delivered 40 days ago.", RETURN),
        (WITHIN, "It was delivered 4 weeks and 5 days ago.", RETURN),
        (WITHIN, "It will be delivered in 40 days.", RETURN),
        (WITHIN, "I think it was delivered 40 days ago.", RETURN),
        (WITHIN, "It was delivered 3 days ago. It was delivered 40 days ago.", RETURN),
        (WITHIN, "The box was delivered 3 days ago. The lamp is new.", RETURN),
        (WITHIN, "It was delivered 3 days ago.", "Can I return it next year?"),
        (WITHIN, "It was delivered 3 days ago.", "Can my friend return it?"),
        (WITHIN, "It can be returned.", RETURN),
        (PARKING, "I had a permit.", PARK),
        (PARKING, "My wife has a permit.", PARK),
        (PARKING, "You have a permit.", PARK),
        (PARKING, "I have an expired permit.", PARK),
        (PARKING, "I have a permit. It is fake.", PARK),
        (PARKING, "I have a permit. I lost the card.", PARK),
        ("Customers can park.", "I am not a customer.", PARK),
        ("The entry fee is $10. The student fee is $5.", "I am a student.", "What is the entry fee?"),
        (GRANT, "My income is €5,000 a year.", "Can I claim the grant?"),
        (GRANT, "My income is $900 a week.", "Can I claim the grant?"),
        (RETURNS.read_text(), "The packaging weighs 1 kg. The item is not faulty.", "What is the postage fee?"),
        (RETURNS.read_text(), "My weight is 80 kg. The item is not faulty.", "What is the postage fee?"),
        (RETURNS.read_text(), "I paid with a gift card.", RETURN),
    ],
)
def test_words_that_may_mean_something_else_settle_nothing(policy, scenario, question):
    assert read_policy(policy).ask(question, scenario=scenario).answer == "unknown"


def test_an_unread_sentence_of_the_scenario_is_named_with_what_the_rules_alone_would_give():
    scenario = "It was delivered 3 days ago. Sorry, I meant 40."
    assert read_policy(WITHIN).ask(RETURN, scenario=scenario).caveats == (
        'This was not read, and may change the facts: "Sorry, I meant 40."',
        "The rules alone would give yes. To settle it, give the facts by name, or in the words of the rules with "
        "nothing else.",
    )
    assert read_policy(WITHIN).ask(RETURN, {"time_since_delivery": 40}, scenario).answer == "no"


def test_a_noun_that_the_rules_lack_is_an_assumption():
    ruling = read_policy(WITHIN).ask(RETURN, scenario="My lamp was delivered 3 days ago.")
    assert (ruling.answer, ruling.assumptions) == ("yes", ("The lamp is taken to be what the rules are about.",))


def variants(text):
    """With one more word that changes what a sentence says, or with a restriction after it."""
    for end in re.finditer(r"[.?](?= |$)", text):
        for addition in (" on Mondays", " (members only)", ", or so I was told", " for a friend"):
            yield f"{text[: end.start()]}{addition}{text[end.start() :]}"
    for verb in re.finditer(r"\b(?:is|was|am|can|have|are)\b", text):
        for adverb in (" hardly", " seldom", " supposedly"):
            yield f"{text[: verb.end()]}{adverb}{text[verb.end() :]}"


def deciding_texts(case):
    """The question, the reply, and the sentences of the facts and the rules on which the answer rests."""
    ruling = read_policy(case["policy"]).ask(case["question"], case.get("facts"), case.get("scenario", ""))
    yield from (("scenario", fact.source) for fact in ruling.facts)
    yield from (("policy", rule.quote.text) for rule in ruling.rules)
    yield ("reply", case["reply"]) if "reply" in case else ("question", case["question"])


@pytest.mark.parametrize("case", [*CASES, *(case for case in HARD if case["id"] not in NOT_PLAIN)])
def test_no_word_that_is_added_to_a_deciding_sentence_is_ignored(case):
    if case["expected"] in NO_VERDICT or "facts" in case:
        return
    kept = [
        changed
        for field, text in deciding_texts(case)
        if text in case.get(field, "") and not words.FUNCTION_WORDS.isdisjoint(text.lower().split())
        for changed in variants(text)
        if outcome_of(case | {field: case[field].replace(text, changed)}) not in NO_VERDICT
    ]
    assert kept == []
