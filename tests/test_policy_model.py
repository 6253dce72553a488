"""Rulebooks and cases through a model, which writes what a test tells it to, faults included."""

import json

import pytest

from arglogic import LLM, InputError, LLMReader, read_policy
from arglogic.formats.documents import markdown_blocks
from arglogic.nl.policies.translated import numbered_sentences
from arglogic.nl.policies.translated.keeping import kept_of
from arglogic.policies import rulebook_text
from tests.conftest import EXAMPLES
from tests.llm_server import completion

DOCUMENT = """# Cancelling

Anyone who booked no more than 24 hours ago is free to call it off. Sale tickets, however, are final. Thanks!
"""
VARIABLES = [
    {"name": "since", "sort": "number hours", "meaning": "the time since booking"},
    {"name": "sale", "sort": "truth", "meaning": "it is a sale ticket"},
    {"name": "can_cancel", "sort": "truth", "meaning": "you can cancel"},
]
THANKS = {"number": 4, "kind": "no_rule", "bears_on": []}


def rule(id, sentence, text, **others):
    return {"id": id, "sentences": [sentence], "text": text, "overrides": [], "is_open": False, "hedge": ""} | others


R1, R2 = rule("r1", 2, "since <= 24 hours |- can_cancel"), rule("r2", 3, "sale |- ~can_cancel", overrides=["r1"])


def entries(*rules, variables=VARIABLES, others=(THANKS,)):
    return completion({"variables": variables, "rules": rules, "others": others})


def second_look(limit=24, missed=()):
    """It decides each case from its words, as the document has it."""

    def reply(request):
        cases = [case["facts"] for case in json.loads(request["messages"][1]["content"])["cases"]]
        hours = [float(facts.split("booking is ")[1].split()[0]) for facts in cases]
        answers = [since <= limit and "is a sale" not in facts for since, facts in zip(hours, cases, strict=True)]
        return completion({"answers": ["yes" if answer else "no" for answer in answers], "missed": missed})

    return reply


@pytest.fixture
def reader(server):
    return LLMReader(LLM("large", base_url=server.url))


@pytest.fixture
def written(server, reader):
    def write(*replies, document=DOCUMENT, against=None):
        server.replies = list(replies)
        server.requests.clear()
        return read_policy(document, reader=reader, against=against)

    return write


def last_message(server, position=-1):
    return server.requests[position]["messages"][-1]["content"]


def test_right_rules_get_no_caveat_in_two_requests(written, server):
    policy = written(entries(R1, R2), second_look())
    ruling = policy.ask("can_cancel", {"since": 3, "sale": True})
    assert (ruling.answer, ruling.caveats, len(server.requests)) == ("no", (), 2)
    assert ruling.rules[0].quote == ("Sale tickets, however, are final.", "line 3")
    assert [quote.text for quote in policy.rulebook.set_aside] == ["Cancelling", "Thanks!"]
    assert "|-" not in last_message(server) and "can_cancel" not in last_message(server)
    assert read_policy(rulebook_text(policy.rulebook)).rulebook == policy.rulebook


def test_a_caveat_is_only_on_the_answers_that_it_may_change(written):
    too_narrow = written(entries(R1 | {"text": "since != 1, since <= 24 hours |- can_cancel"}, R2), second_look())
    hedged = written(entries(R1 | {"hedge": "is free to"}, R2), second_look(), document=DOCUMENT.replace("!", "."))
    for policy, expected in (too_narrow, [False, True, False]), (hedged, [True, False, False]):
        stored = read_policy(rulebook_text(policy.rulebook))
        for early, late in (3, 30), (">= 2 & <= 3", ">= 30"):  # without the solver, and with it
            cases = (early, False), (late, False), (early, True)
            rulings = [stored.ask("can_cancel", {"since": since, "sale": sale}) for since, sale in cases]
            assert [bool(ruling.caveats) for ruling in rulings] == expected
    assert "booking is 1 hours; it is not a sale ticket, it gives no" in too_narrow.rulebook.rules[0].caveats[0]


def test_a_persons_rulebook_gets_a_second_look(server, cli, tmp_path, monkeypatch):
    (tmp_path / "own.arg").write_text(
        """@policy 2
since: number hours = "the time since booking"
can_cancel = "you can cancel"
r1: ~(since <= 24 hours) |- can_cancel
    @from line 3 "You can cancel within 24 hours."
@aside line 1 "Cancelling"
"""
    )
    server.replies = [second_look()]
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    shown = cli("policy", tmp_path / "own.arg", "--reader", "llm").out
    assert 'it gives yes for "you can cancel", and a second look no' in shown
    assert json.loads(last_message(server))["document"] == {"1": "Cancelling", "2": "You can cancel within 24 hours."}


@pytest.mark.parametrize(
    ("faulty", "look", "caveat"),
    [
        ("since <= 48 hours |- can_cancel", second_look(48), 'the formula lacks "no more than 24'),
        (R1["text"], second_look(missed=[{"words": "who booked", "asked": "you can cancel"}]), '"who booked" limits'),
    ],
)
def test_a_faulty_rule_gets_a_caveat_and_supports_no_reply(written, faulty, look, caveat):
    ruling = written(entries(R1 | {"text": faulty}, R2), look).check("can_cancel", facts={"since": 3, "sale": False})
    assert ruling.finding == "depends" and caveat in " ".join(ruling.caveats)


@pytest.mark.parametrize(
    ("faulty", "repair"),
    [
        (entries(R1), "the sentences [3] are under no rule"),
        (entries(R1 | {"text": "since <= |- can_cancel"}, R2), "the rule r1"),
        (entries(R1 | {"text": "late |- can_cancel"}, R2), "late is not declared"),
        (entries(R1 | {"text": R1["text"] + "\n@vetted"}, R2), "with no quotes, @ or #"),
        (entries(R1 | {"sentences": [9]}, R2), "numbers of the document"),
        (entries(R1, R1, R2), "the id r1 is taken"),
    ],
)
def test_a_fault_of_form_goes_back(written, server, faulty, repair):
    assert len(written(faulty, entries(R1, R2), second_look()).rulebook.rules) == 2
    assert repair in last_message(server, 1)


def test_a_conflict_goes_back_once_and_is_shown_if_it_stays(written, server):
    careless = entries(R1, R2 | {"overrides": []})
    assert written(careless, entries(R2, variables=[], others=[]), second_look()).review.conflicts == ()
    assert "Rules r1 and r2 conflict" in last_message(server, 1)
    unmended = written(careless, entries(others=[]), second_look(), document=DOCUMENT.replace("Thanks", "Bye"))
    assert [conflict.rules for conflict in unmended.review.conflicts] == [("r1", "r2")]


def test_hedges_and_what_no_formula_can_say(written):
    hard = {"number": 3, "kind": "inexpressible", "bears_on": []}
    policy = written(entries(R1 | {"hedge": "is free to"}, others=[THANKS, hard]), second_look())
    ruling = policy.ask("can_cancel", {"since": 1})
    assert (ruling.answer, ruling.caveats[0]) == (
        "unknown",
        'Rule r1: the document says "is free to", so this is not firm.',
    )


def test_a_long_document_goes_a_section_at_a_time(written, server, monkeypatch):
    monkeypatch.setattr(numbered_sentences, "MAX_SECTION", 80)
    policy = written(entries(R1, others=[]), entries(R2), second_look())
    request = json.loads(last_message(server, 1))
    assert (list(request["document"]), request["translate"]) == (["1", "3", "4"], [3, 4])
    assert "r1: since <= 24 hours |- can_cancel" in request["rulebook"] and len(policy.rulebook.rules) == 2


OWN = "# for the trial\nown: since = 99 |- ~can_cancel"


def test_only_what_changed_is_translated_again(written, server):
    text = rulebook_text(written(entries(R1, R2), second_look()).rulebook)
    old = read_policy(text.replace("@overrides r1", "@overrides r1\n    @vetted  # by legal") + OWN)
    changed = entries(R1 | {"text": "since <= 12 hours |- can_cancel"}, variables=[], others=[])
    new = written(changed, second_look(12), document="\n" + DOCUMENT.replace("24", "12"), against=old)
    assert json.loads(last_message(server, 0))["translate"] == [2]
    kept = new.rulebook.by_id["r2"]
    assert (kept.mark, kept.overrides, kept.quote.place, "own" in new.rulebook.by_id) == (
        "",
        ("r1",),
        "line 4",
        True,
    )
    assert [(difference.old, difference.new) for difference in new.differences(old)] == [("yes", "no")]
    assert new.rulebook.comments == {"r2": ("# by legal",), "own": ("# for the trial",)}
    assert "\n# by legal\nr2: " in rulebook_text(new.rulebook) and "legal" not in str(server.requests)
    assert written(second_look(), against=old).rulebook.rules == old.rulebook.rules and len(server.requests) <= 1


def test_no_model_decides_the_priority_of_a_rule_that_a_person_changed(written, server):
    text = rulebook_text(written(entries(R1, R2), second_look()).rulebook)
    old = read_policy(text.replace("@overrides r1", "@overrides r1\n    @changed"))
    r3 = rule("r3", 2, "since <= 12 hours |- can_cancel")
    bold, modest = (entries(one, variables=[], others=[]) for one in (r3 | {"overrides": ["r2"]}, r3))
    new = written(bold, modest, entries(others=[]), second_look(12), document=DOCUMENT.replace("24", "12"), against=old)
    assert "r2 is a person's own rule" in last_message(server, 1)
    assert (new.rulebook.by_id["r2"].mark, new.review.conflicts[0].rules) == ("changed", ("r2", "r3"))
    assert new.ask("can_cancel", {"since": 1, "sale": True}).answer == "unknown"


LISTED = "## Pets\n\nYou need:\n\n- a lead\n- a tag\n\n## Fees\n\n| Zone | Fee in USD |\n|---|---|\n| north | 5 |\n"


@pytest.mark.parametrize(
    ("before", "after", "reopened"),
    [
        ("- a tag", "- a tag\n- a chip", ["You need:", "a lead", "a tag", "a chip"]),
        ("## Pets", "## Dogs", ["Dogs", "You need:", "a lead", "a tag"]),
        ("USD", "EUR", ["Zone | Fee in EUR", "north | 5"]),
        ("| 5 |", "| 5 |\n| east | 7 |", ["east | 7"]),
        ("## Fees", "## Fees\n\nYou need:", ["You need:", "a lead", "a tag", "You need:"]),
        ("## Pets", "\n\n## Pets", []),
    ],
)
def test_a_sentence_whose_setting_changed_is_translated_again(before, after, reopened):
    old, new = (
        numbered_sentences.sentences_of(markdown_blocks(text)) for text in (LISTED, LISTED.replace(before, after))
    )
    text = """@policy 2\nlead = "l"\nok = "ok"\nfee: number\nr1: lead |- ok\n@from "You need: […] a lead […] a tag"
r2: |- fee = 5\n@from "north | 5"\n@aside "Pets"\n@aside "Fees"\n@aside "Zone | Fee in USD"
mine: ~lead |- ok\n@from "An email from legal."\n@sentences """
    kept, covered = kept_of(read_policy(text + " ".join(sentence.digest for sentence in old)).rulebook, new)
    assert [sentence.quote.text for sentence in new if sentence.number not in covered] == reopened
    assert ("r1" in kept.by_id, "mine" in kept.by_id) == ("a lead" not in reopened, True)


def test_a_new_version_may_extend_a_choice_and_an_unread_sentence_bears_on_it_all(written):
    zone = {"name": "zone", "sort": "one of north, south", "meaning": "the zone"}
    ok, swap = ({"name": name, "sort": "truth", "meaning": name} for name in ("ok", "swap"))
    weather = {"number": 2, "kind": "inexpressible", "bears_on": []}

    def look(request):
        return completion(
            {"answers": ["yes"] * len(json.loads(request["messages"][1]["content"])["cases"]), "missed": []}
        )

    text = "North is fine. Weather permitting."
    old = written(
        entries(rule("r1", 1, "zone = north |- ok"), variables=[zone, ok], others=[weather]), look, document=text
    )
    added = entries(
        rule("r2", 3, "zone = east |- swap"), variables=[zone | {"sort": zone["sort"] + ", east"}, swap], others=[]
    )
    new = written(added, look, document=f"{text} East may swap.", against=old)
    assert (new.ask("swap", {"zone": "east"}).answer, new.rulebook.unread[0].outcomes) == ("unknown", ("ok", "swap"))


def encoded(question="can_cancel", facts=(), claims=(), lists=(), usual=()):
    facts = [{"formula": formula, "quote": quote} for formula, quote in facts]
    claims = [{"sentence": number, "kind": kind, "formula": formula} for number, kind, formula in claims]
    return completion({"question": question, "lists": lists, "facts": facts, "usual": usual, "claims": claims})


def case_look(unshown=(), missed=()):
    return completion({"unshown": unshown, "missed": missed})


SCENARIO = "I paid full price 30 hours ago."
FACTS = [("since = 30 hours", "30 hours ago"), ("~sale", "paid full price")]


@pytest.mark.parametrize(
    ("reply", "claims", "facts", "finding", "correction"),
    [
        ("Sorry! That is too late.", [(1, "courtesy", ""), (2, "this_case", "~can_cancel")], FACTS, "supported", ""),
        ("Sure.", [(1, "this_case", "can_cancel")], FACTS, "contradicted", "In this case, you cannot cancel. The"),
        ("You have 48 hours.", [(1, "policy", "since <= 48 hours -> can_cancel")], FACTS, "contradicted", "Where the"),
        ("You have 24 hours.", [(1, "policy", "since <= 24 hours -> can_cancel")], FACTS, "supported", ""),
        ("You have 24 hours.", [(1, "policy", "since <= 24 hours -> can_cancel")], [], "depends", "Is it a sale"),
        ("No, but you get a voucher.", [(1, "this_case", "~can_cancel"), (1, "unsayable", "")], FACTS, "unread", ""),
        ("No, but you get $50.", [(1, "this_case", "~can_cancel")], FACTS, "unread", ""),
        ("Anything goes.", [(1, "this_case", "true")], FACTS, "unread", ""),
        ("Yes.", [(1, "this_case", "can_cancel | ~can_cancel")], FACTS, "unread", ""),
        ("You have 24 days.", [(1, "policy", "since <= 24 -> can_cancel")], FACTS, "unread", ""),
        ("Have $50 on us!", [(1, "courtesy", "")], FACTS, "unread", ""),
        ("No.", [(1, "this_case", "~can_cancel")], [("since = 90 hours", "30 hours ago")], "depends", "A model took"),
    ],
)
def test_a_reply_in_free_english(written, server, reader, reply, claims, facts, finding, correction):
    policy = written(entries(R1, R2), second_look())
    server.replies = [encoded(facts=facts, claims=claims), case_look()]
    ruling = policy.check(reply, "May I call it off?", scenario=SCENARIO, reader=reader)
    assert ruling.finding == finding and correction in ruling.claims[-1].correction
    assert len(server.requests) == (4 if finding == "supported" else 3)
    assert "24" not in last_message(server, 2).replace(reply, "")


@pytest.mark.parametrize(
    ("look", "finding", "said"),
    [
        (case_look(missed=["you get a voucher"]), "unread", "you get a voucher"),
        (case_look(unshown=[1]), "depends", "the time since booking is 30 hours, and a second look does not find"),
    ],
)
def test_a_second_look_disputes_a_case_before_its_reply_is_supported(written, server, reader, look, finding, said):
    policy = written(entries(R1, R2), second_look())
    claims = [(1, "this_case", "~can_cancel"), (2, "courtesy", "")]
    server.replies = [encoded(facts=FACTS, claims=claims), case_look(unshown=[3]), look]
    ruling = policy.check("No. Luckily you get a voucher.", "May I?", scenario=SCENARIO, reader=reader)
    assert ruling.finding == finding and said in ruling.claims[-1].text + ruling.claims[-1].correction
    request = json.loads(last_message(server, 3))
    assert request["claims"] == ["for this asker: you cannot cancel"] and "|-" not in str(request)


FARES = """@policy 2
veteran = "you are a veteran"
bags: integer = "the number of bags"
fee: number USD = "the bag fee"
free = "your bags are free"
r1: veteran |- free
r2: |- fee = (if free then 0 USD else bags * 40 USD)
"""


@pytest.mark.parametrize(
    ("question", "look", "answer", "assumed"),
    [
        ("fee", [case_look()], "80 USD", "taken to be as usual: you are not a veteran."),
        ("fee + 180 USD", [case_look()], "260 USD", "taken to be as usual: you are not a veteran."),
        ("fee", [case_look(unshown=[2])], "unknown", ""),
        ("free", [], "unknown", ""),
    ],
)
def test_only_an_amount_rests_on_what_is_usual(server, reader, question, look, answer, assumed):
    server.replies = [encoded(question, [("bags = 2", "2 bags")], usual=["~veteran"]), *look]
    ruling = read_policy(FARES).ask("How much?", scenario="I have 2 bags and a $180 ticket.", reader=reader)
    assert (ruling.value or ruling.answer, ruling.caveats, len(server.requests)) == (answer, (), 1 + len(look))
    assert ruling.assumptions[0].endswith(assumed) if assumed else ruling.ask_next == ("Are you a veteran?",)
    assert ruling.question == {"fee": "the bag fee", "free": "your bags are free"}.get(
        question, "the bag fee plus 180 USD"
    )


def test_what_is_usual_supports_no_reply_and_gives_way_to_a_value(server, reader):
    policy, facts = read_policy(FARES), [("bags = 2", "2 bags")]
    server.replies = [encoded("fee", facts, [(1, "this_case", "fee = 80 USD")], usual=["~veteran"])]
    assert policy.check("It is $80.", "How much?", scenario="I have 2 bags.", reader=reader).finding == "depends"
    server.replies = [encoded("fee", facts, usual=["~veteran"])]
    assert policy.ask("How much?", {"veteran": True}, "I have 2 bags.", reader=reader).value == "0 USD"


@pytest.mark.parametrize(
    ("question", "repair"),
    [
        ("fee + 99 USD", "which the asker does not mention"),
        ("fee + 2 kg", "clash of units"),
        ("bags + 2", "no sum with"),
    ],
)
def test_a_faulty_sum_goes_back(server, reader, question, repair):
    server.replies = [encoded(question), encoded("fee")]
    read_policy(FARES).ask("How much?", scenario="I have 2 bags.", reader=reader)
    assert repair in last_message(server)


@pytest.mark.parametrize(
    ("faulty", "repair"),
    [
        (encoded(facts=[("can_cancel", "full price")]), "can_cancel is an outcome"),
        (encoded(facts=[("~sale", "You may cancel")]), "is not in the text"),
        (encoded(facts=[("since = 0 hours", "0 hours ago")]), "cuts a number"),
        (encoded(facts=[("~sale", "")]), "a quote is empty"),
        (encoded(facts=[("since = 3 kg", "30 hours")]), "clash of units"),
        (encoded(facts=[("sale", "price"), ("~sale", "price")]), "contradict each other"),
        (encoded(facts=[("vip", "price")]), "there is no variable"),
        (encoded(), "must cover just the sentences"),
    ],
)
def test_a_faulty_case_goes_back(written, server, reader, faulty, repair):
    policy = written(entries(R1, R2), second_look())
    server.replies = [faulty, encoded(facts=FACTS, claims=[(1, "this_case", "can_cancel")])]
    assert policy.check("You may cancel.", "May I?", scenario=SCENARIO, reader=reader).finding == "contradicted"
    assert repair in last_message(server)


def test_a_list_from_a_scenario_and_values_by_name(server, reader):
    policy = read_policy(EXAMPLES / "order.arg")
    facts = [
        ("items_1_price = $2", "at $2"),
        ("items_1_quantity = 3 + 7", "3 red and 7 blue"),
        ("customer = guest", "I"),
    ]
    server.replies = [encoded("goods", facts, lists=[{"name": "items", "length": 1, "quote": "pens"}])]
    ruling = policy.ask(
        "What do they cost?", {"customer": "member"}, "I want 3 red and 7 blue pens at $2.", reader=reader
    )
    assert (ruling.value, ruling.caveats) == ("17.6 USD", ())
    assert policy.ask("goods", {"items": []}, reader=reader).value == "0 USD" and len(server.requests) == 1
    with pytest.raises(InputError, match="the reader must be"):
        policy.ask("What?", reader="other")
