"""A sentence of a policy is a rule only if all of it is understood."""

import pytest

from arglogic import read_policy
from arglogic.policies import parse_rulebook, rulebook_text
from tests.test_policies import RETURNS, RETURNS_RULES, rules

WITHIN = "Items can be returned within 30 days of delivery."
IN_TIME = "time_since_delivery <= 30 days |- can_returned"

SENTENCES = [
    (RETURNS.read_text(), RETURNS_RULES),
    ("-\xa0You can sing if you are happy.", ["happy |- can_sing"]),
    ("You can claim if your income is under $30k a year.", ["income < 30000 USD per year |- can_claim"]),
    ("You can vote if you are 18 or over.", ["age >= 18 years |- can_vote"]),
    ("You can ride if you are taller than 120 cm.", ["height > 120 cm |- can_ride"]),
    ("You can retire if you were born before 6 April 1960.", ["date_on_which_were_born < 1960-04-06 |- can_retire"]),
    ("You can rest if you have worked for over 2 hours.", ["have_worked_for > 2 hours |- can_rest"]),
    ("If you have a permit and you are a resident, you may park.", ["have_permit & resident |- may_park"]),
    ("You can park if you have a permit or a badge.", ["have_permit | have_badge |- can_park"]),
    ("Members with a pass can swim if they are over 16.", ["member & have_pass & age > 16 years |- can_swim"]),
    ("Employees who are trained are allowed to work remotely.", ["employee & trained |- can_work_remotely"]),
    ("Members must not smoke.", ["member |- ~can_smoke"]),
    ("Parcels under 1/3 kg can be posted.", ["weight < 1 kg / 3 |- can_posted"]),
    ("Nobody may swim.", ["true |- ~may_swim"]),
    ("Vouchers expire if they are sold.", ["voucher & sold |- expire"]),
    ("You can swim unless the flag is red.", ["true |- can_swim", "flag_red |- ~can_swim > r1"]),
    ("You cannot swim unless you are supervised.", ["~supervised |- ~can_swim"]),
    ("You can enter only if you are invited.", ["~invited |- ~can_enter"]),
    ("Only members can use the pool.", ["~member |- ~can_use_pool"]),
    ("To hire a van, you must be over 21.", ["~(age > 21 years) |- ~can_hire_van"]),
    ("You can cancel at least 24 hours before departure.", ["time_before_departure >= 24 hours |- can_cancel"]),
    ("You can cancel within 2 days of booking.", ["time_since_booking <= 2 days |- can_cancel"]),
    ("You cannot cancel within 2 days of departure.", ["time_to_or_from_departure <= 2 days |- ~can_cancel"]),
    (f"{WITHIN} You cannot return sale items.", [IN_TIME, "sale_items |- ~can_returned > r1"]),
    (f"{WITHIN} Faulty items can be returned.", [IN_TIME, "faulty |- can_returned"]),
    (f"{WITHIN} To return an item, you must have a receipt.", [IN_TIME, "~have_receipt |- ~can_returned > r1"]),
    (f"{WITHIN} The return fee is $5.", [IN_TIME, "true |- return_fee = 5 USD"]),
    (
        f"{WITHIN} Phones can be returned within 14 days.",
        [
            IN_TIME,
            "phone & time_since_delivery <= 14 days |- can_returned",
            "phone & ~(time_since_delivery <= 14 days) |- ~can_returned > r1",
        ],
    ),
    ("Members can swim. Children cannot swim.", ["member |- can_swim", "child |- ~can_swim"]),
    ("The booking fee is $5. This does not apply to students.", ["~student |- booking_fee = 5 USD"]),
    (
        "The booking fee is $5. The fee is $3 for students.",
        ["true |- booking_fee = 5 USD", "student |- booking_fee = 3 USD > r1"],
    ),
    (
        "Shipping costs $5. Shipping is free for orders of $50 or more.",
        ["true |- cost_shipping = 5 USD", "order_total >= 50 USD |- cost_shipping = 0 USD > r1"],
    ),
    (
        "1.1 You can sing if you are happy.\n1.2 You can rest if you are tired.",
        ["happy |- can_sing", "tired |- can_rest"],
    ),
]
LISTS = [
    ("You can apply if both:\n\n* you are a student\n* you are not employed", ["student & ~employed |- can_apply"]),
    ("You can vote if you are:\n\n- a citizen, or\n- a resident", ["citizen | resident |- can_vote"]),
    ("You can dive if none of these apply:\n\n- You are ill.\n- You are tired.", ["~(ill | tired) |- can_dive"]),
    (
        "You can camp if any of these apply:\n\n- you are a scout\n- all of the following apply:\n"
        "  - you are insured\n  - you are a resident",
        ["scout | (insured & resident) |- can_camp"],
    ),
    (
        "The following cannot be exchanged:\n\n- Personalized products\n- Swimwear",
        ["personalized |- ~can_exchanged", "swimwear |- ~can_exchanged"],
    ),
    ("To vote, you must:\n\n- be a citizen\n- be over 17", ["~citizen |- ~can_vote", "~(age > 17 years) |- ~can_vote"]),
]
TABLES = [
    ("| Room | Day rate per m² |\n|-|-|\n| Small | 50 |", ["room = small |- day_rate_per = 50"]),
    (
        "| Weight | Fee |\n|-|-|\n| Up to 2 kg | $4 |\n| Up to 5 kg | $9 |",
        ["weight <= 2 kg |- fee = 4 USD", "weight > 2 kg & weight <= 5 kg |- fee = 9 USD"],
    ),
    (
        "| Member | Student | Fee |\n|-|-|-|\n| Yes | No | $4 |\n| No | Yes | $5 |",
        ["member & ~answer_for_student_yes |- fee = 4 USD", "~member & answer_for_student_yes |- fee = 5 USD"],
    ),
    (
        "| Plan | Seats | Refundable |\n|-|-|-|\n| Solo | 1 | No |\n| Team | 5 | Yes |",
        [
            *("plan = solo |- number_of_seats = 1", "plan = solo |- ~refundable"),
            *("plan = team |- number_of_seats = 5", "plan = team |- refundable"),
        ],
    ),
    (
        "| Member | Weight (kg) | Fee |\n|-|-|-|\n| Yes | Up to 2 | $4 |\n| Yes | Over 2 | $8 |\n| No | 1–3 | $9 |",
        [
            "member & weight <= 2 kg |- fee = 4 USD",
            "member & weight > 2 kg |- fee = 8 USD",
            "~member & weight >= 1 kg & weight <= 3 kg |- fee = 9 USD",
        ],
    ),
    (
        "| Age / Day | Weekday | Weekend |\n|-|-|-|\n| Under 12 | $4 | — |\n| 12 or over | $8 | $9 |",
        [
            "age < 12 years & is_day = weekday |- amount = 4 USD",
            "age >= 12 years & is_day = weekday |- amount = 8 USD",
            "age >= 12 years & is_day = weekend |- amount = 9 USD",
        ],
    ),
    (
        "## First bag\n\n| Zone | Fee |\n|-|-|\n| Home | $4 |\n\n"
        "## Fourth bag\n\n| Zone | Fee |\n|-|-|\n| Home | $90 |",
        ["zone = home |- fee_for_first_bag = 4 USD", "zone = home |- fee_for_fourth_bag = 90 USD"],
    ),
    ("| Zone | Fee |\n|-|-|\n| Europe (not Spain) | $4 |", ['zone = "‘Europe (not Spain)’" |- fee = 4 USD']),
]
HEADINGS = [
    ("# Students\n\nYou can use the student entrance.", ["section_students_applies |- can_use_student_entrance"]),
    (f"# Acme\n\n## Returns and exchanges\n\n{WITHIN}", [IN_TIME]),
    (f"# Acme\n\n## Exceptions\n\n{WITHIN}", [IN_TIME]),
    (f"## Electronics\n\n{WITHIN}", [f"section_electronics_applies & {IN_TIME}"]),
    (f"# Acme\n\n## Electronics\n\n### Returns\n\n{WITHIN}", [f"section_electronics_applies & {IN_TIME}"]),
    (f"**Electronics**\n\n**Returns**\n\n{WITHIN}", [f"section_electronics_applies & {IN_TIME}"]),
    (f"Electronics: {WITHIN}", [f"section_electronics_applies & {IN_TIME}"]),
    (f"Electronics:\n\n{WITHIN}", [f"section_electronics_applies & {IN_TIME}"]),
]


@pytest.mark.parametrize(("text", "expected"), [*SENTENCES, *LISTS, *TABLES, *HEADINGS])
def test_the_rules_of_a_text(text, expected):
    rulebook = read_policy(text).rulebook
    assert (rules(text), rulebook.unread) == (expected, ())
    assert parse_rulebook(rulebook_text(rulebook)) == rulebook


@pytest.mark.parametrize(
    "text",
    [
        "Not all bikes can be rented.",
        "All bikes cannot be rented.",
        "The shop is in Leeds.",
        "Orders may be delayed.",
        "Free bags may not apply to codeshare flights.",
        "You may qualify for a grant if you are a student.",
        "You can also park.",
        "You cannot drive unless you are 17.",
        "Students do not get a bonus.",
        "Members can swim only if they have a pass.",
        "Guests can swim if you are a member.",
        "Students with a pass and teachers can swim.",
        "University students and employees can park.",
        "You can swim if you have no cold or cough.",
        "You get a grant if your income is between 1 and 2 million dollars.",
        "We want you to bring a receipt.",
        "You can enter if you have the following:\n\n- a ticket\n- a passport",
        "To enter, you must have any of the following:\n\n- a ticket\n- a pass",
        "Only the following items can be returned:\n\n- Books\n- Toys",
        "| From | To | Fee |\n|-|-|-|\n| 0 kg | 2 kg | $4 |",
        "| Adult | $10 |\n|-|-|\n| Child | $5 |",
        "You may be eligible if you are old.",
        "You can usually swim.",
        "They cannot be returned.",
        "These items cannot be returned.",
        "Members can bring dogs if they are small.",
        "You can claim if it is lost or damaged in transit.",
        "Gold and silver members can swim.",
        "Used books and games cannot be returned.",
        "You can cancel up to 24 hours before departure.",
        "Items can be returned within 30 days (members only).",
        "You must be 18 to vote.",
        "You can enter if you buy 3 tickets.",
        "The late fee is up to $20.",
        "The late fee is $5 per day, up to a maximum of $50.",
        "The fee is €1.500.",
        "Unused leave is forfeited and is not paid out on termination.",
        "You can vote if:\n\n- you are a citizen\n- you are over 17",
        "You can vote if all of these apply:\n\n- you are a citizen, or\n- you are over 17",
        "You can claim for costs such as:\n\n- fares\n- meals",
        "| Zone | Fee |\n|-|-|\n| Home | From $4 |",
    ],
)
def test_what_is_not_all_understood_is_unread(text):
    rulebook = read_policy(text).rulebook
    assert (rulebook.rules, len(rulebook.unread), rulebook.set_aside) == ((), 1, ())


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (WITHIN, "A receipt is required."),
        (WITHIN, "Clearance goods are yours to keep."),
        (WITHIN, "Your right lapses if the tags are cut."),
        (WITHIN, "Gift cards cannot be returned for cash."),
        (WITHIN, "Returns may be refused."),
        (WITHIN, "Phones can be returned within 2 weeks of purchase."),
        ("Members can swim.", "Members under 18 can swim if they have a pass."),
        ("You can swim.", "Children can swim if they are over 10."),
        (f"Unused {WITHIN.lower()}", "Phones can be returned within 14 days of delivery."),
        ("Books can be returned within 30 days of delivery.", "Used books can be returned within 7 days of delivery."),
        (WITHIN, "To qualify, you must have a receipt."),
        (WITHIN, "The limit for phones is 14 days."),
        (WITHIN, "Sale items can be returned if they are unused."),
        (WITHIN, "Items cannot be returned after 30 days unless they are faulty."),
        (WITHIN, "\n\n## Exceptions\n\n- Gift cards"),
        (WITHIN, "\n\n| Category | Days |\n|-|-|\n| Phones | 14 days |"),
        ("The entry fee is $10.", "Students get a discount."),
        ("The entry fee is $10.", "Students can enter for free."),
        ("The entry fee is $10.", "Admission is free for students."),
        ("The entry fee is $10.", "The weekend entry fee is $15."),
    ],
)
def test_a_sentence_that_may_qualify_another_is_unread_and_bears_on_it(first, second):
    rulebook = read_policy(f"{first} {second}").rulebook
    assert rules(f"{first} {second}") == rules(first)
    assert [sentence.outcomes for sentence in rulebook.unread] == [tuple(rulebook.rules_for)]


@pytest.mark.parametrize(
    ("sentence", "outcomes"),
    [
        ("Stamps are at our discretion.", {"postage_fee"}),
        ("Gift cards are at our discretion.", {"postage_fee", "can_returned"}),
        ("This policy is not for traders.", {"postage_fee", "can_returned"}),
        ("## Traders\n\nStamps are at our discretion.", {"postage_fee", "can_returned"}),
    ],
)
def test_what_an_unread_sentence_bears_on(sentence, outcomes):
    (unread,) = read_policy(f"{RETURNS.read_text()}\n{sentence}").rulebook.unread
    assert set(unread.outcomes) == outcomes
