"""The page of `arglogic serve` as people type into it: key by key, and in several tabs, in Chromium and in Firefox."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from arglogic import load, read_policy, verify
from tests.conftest import EXAMPLES
from tests.llm_server import completion
from tests.serving import serving

expect.set_options(timeout=20_000)

PENCILS = [
    "Tom has 3 boxes with 12 pencils each.",
    "The number of pencils is 3 × 12 = 36.",
    "He buys 17 more, so he has 36 + 17 = 54.",
    "He gives away 4, so he has 54 - 4 = 50.",
]
BAGS = """@policy 2
tier: one of basic, gold = "the membership"
late = "you are late"
bags: list = "the bags"
weight(bags): number kg = "a bag's weight"
can_board = "you can board"
r1: ~late, tier = gold, sum(weight(b) for b in bags) <= 30 kg |- can_board
"""
# Keeps what the page would save or copy, where a test can read it in either browser.
KEEPING = """
URL.createObjectURL = (blob) => (blob.text().then((text) => (window.kept = text)), "#check");
HTMLAnchorElement.prototype.click = () => {};
if (navigator.clipboard) navigator.clipboard.writeText = async (text) => (window.kept = text);
"""


@pytest.fixture(scope="module")
def served():
    with serving() as found:
        yield found


@pytest.fixture(params=["browser", "firefox"], ids=["chromium", "firefox"])
def tab(request, served):
    """Opens a view in a new tab of one browser. Any script error fails the test."""
    context = request.getfixturevalue(request.param).new_context(viewport={"width": 1280, "height": 800})
    faults = []

    def open_tab(view="check", address=served.address, script=""):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.add_init_script(KEEPING + script)
        page.goto(f"{address}#{view}")
        expect(page.locator(".verdict:visible, #policy-needs h2:visible").first).to_be_visible()
        return page

    yield open_tab
    context.close()
    assert faults == []


def settled(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def type_slowly(field, text, at_once=""):
    """The reply to each key is drawn before the next is pressed."""
    field.fill(at_once)
    for key in text:
        field.page.keyboard.type(key)
        settled(field.page)


def kept(page, button):
    page.evaluate("window.kept = null")
    page.get_by_role("button", name=button).click()
    for _ in range(100):
        if text := page.evaluate("window.kept"):
            return text
        page.wait_for_timeout(50)
    raise AssertionError(f"{button} gave nothing")


def verdict(page):
    return page.locator(".verdict:visible").first


def test_the_first_wrong_step_leads_by_its_own_label(tab):
    page = tab()
    page.fill("#check-text", "\n".join(f"Step {number}: {step}" for number, step in enumerate(PENCILS, 1)))
    expect(page.locator("#check-result > :first-child")).to_have_text(f"The first wrong step: Step 3 {PENCILS[2]}")
    expect(page.locator(".verdict", has_text="invalid")).to_have_text("✗ invalid, with caveats Step 3")


def test_a_correction_opens_other_lines_and_outlasts_more_text(tab, write):
    page = tab()
    page.fill("#check-text", "Being human entails being mortal. Socrates is human. So Socrates is mortal.")
    settled(page)
    page.get_by_text("Correct this reading").first.click()
    field = page.get_by_label("The formula of premise 1")
    type_slowly(field, 'tal"(x))', at_once='forall x ("_ is human"(x) -> "_ is mor')
    expect(verdict(page)).to_have_text("✓ valid")
    assert verify(load(write("a.arg", kept(page, "Save as .arg")))[0]).status == "valid"
    page.focus("#check-text")
    page.keyboard.press("Control+Home")
    page.keyboard.type("All cats are mortal. ")
    expect(verdict(page)).to_contain_text("≈ redundant")


def test_a_field_keeps_the_keys_when_its_line_moves(tab):
    page = tab()
    page.fill("#check-text", "Tom is a cat. All cats purr. So Tom purrs. Bob is a dog. So Bob purrs.")
    settled(page)
    line = page.locator(".statement", has_text="Bob is a dog.")
    line.get_by_text("Correct this reading").click()
    type_slowly(line.locator("input"), "at or a dog", at_once="Bob is a c")
    expect(line.locator("input")).to_have_value("Bob is a cat or a dog")
    expect(page.locator(".verdict:visible").last).to_contain_text("invalid")


def test_a_link_has_the_corrections_before_any_reply(tab):
    page = tab()
    page.get_by_text("Correct this reading").first.click()
    page.get_by_label("The formula of premise 1").fill("If the street is wet, it rains.")
    expect(verdict(page)).to_have_text("✓ valid")
    page.add_init_script("window.fetch = () => new Promise(() => {})")
    page.reload()
    (correction,) = parse_qs(kept(page, "Copy a link").partition("?")[2])["correction"]
    assert correction == "If it rains, the street is wet.\tIf the street is wet, it rains."


def test_a_proof_and_a_table_fit_their_card(tab):
    page = tab()
    floods, closes = "the old river floods the lower town", "the council closes the eastern bridge"
    page.fill("#check-text", f"If {floods}, {closes}. If {closes}, we stay. So if {floods}, we stay.")
    settled(page)
    for title, part in ("The proof", ".lines"), ("The truth table", ".scroll"):
        page.get_by_text(title, exact=True).click()
        assert page.locator(part).evaluate("node => node.scrollWidth <= node.clientWidth")


def test_an_older_tab_never_overwrites_a_draft(tab):
    older, newer = tab(), tab()
    newer.fill("#check-text", "p | ~p")
    newer.close()
    older.get_by_text("The proof", exact=True).click()
    older.reload()
    expect(older.locator("#check-text")).to_have_value("p | ~p")
    newer = tab()
    newer.fill("#check-text", "q | ~q")
    newer.close()
    type_slowly(older.locator("#check-text"), "~r", at_once="r | ")
    latest = tab()
    expect(latest.locator("#check-text")).to_have_value("r | ~r")
    latest.get_by_role("button", name="Bring it back").click()
    expect(latest.locator("#check-text")).to_have_value("q | ~q")
    latest.get_by_role("button", name="Dismiss").click()
    latest.reload()
    expect(verdict(latest)).to_have_text("✓ tautology")
    expect(latest.locator("#replaced")).to_be_hidden()
    latest.get_by_role("button", name="Earlier drafts").click()
    expect(latest.locator("#replaced")).to_contain_text("r | ~r")


def test_the_warning_that_nothing_is_stored_stays(tab):
    page = tab(script="Storage.prototype.setItem = () => { throw new Error('full') };")
    type_slowly(page.locator("#check-text"), "p", at_once="p | ~")
    expect(verdict(page)).to_have_text("✓ tautology")
    expect(page.get_by_role("alert")).to_contain_text("cannot store")


def test_one_bad_rule_leaves_the_others(tab):
    page = tab("policy")
    field = page.locator(".sentence", has_text="waived").locator("textarea")
    type_slowly(field, "_fee", at_once="item_faulty |- postage")
    page.reload()
    expect(page.locator(".sentence", has_text="waived").locator("pre")).to_contain_text("postage_fee needs a value")
    expect(page.locator("#policy-needs h2")).to_have_text("To look at: 1 unfinished rule, 1 unread sentence")
    policy = read_policy(kept(page, "Download the rulebook"))
    assert (len(policy.rulebook.rules), policy.ask("postage_fee", {"weight": 1}).answer) == (4, "unknown")
    type_slowly(field, " = $0", at_once="item_faulty |- postage_fee")
    expect(page.locator("#policy-needs h2")).to_have_text("To look at: 1 unread sentence")


def test_a_rule_declares_overrides_and_follows_its_sentence(tab):
    page = tab("policy")
    page.locator("#policy-needs").get_by_role("button", name="Late parcels").click()
    field = page.locator(".sentence", has_text="discretion").locator("textarea")
    expect(field).to_be_focused()
    type_slowly(field, "\n@overrides r3", at_once="delay: number days\ndelay > 7, ~refused |- postage_fee = $1")
    expect(page.locator("#policy-rules")).to_contain_text("It overrides r3.")
    page.get_by_label("Rule r2").fill("")
    page.fill("#policy-text", page.input_value("#policy-text").replace("manager's", "owner's"))
    page.get_by_role("button", name="Use it for").click()
    expect(page.locator("#policy-rules")).to_contain_text("It overrides r3.")
    policy = read_policy(kept(page, "Download the rulebook"))
    assert policy.ask("postage_fee", {"weight": 1, "delay": 8, "refused": False, "item_faulty": False}).value == "1 USD"
    assert [quote.text for quote in policy.rulebook.set_aside] == ["Gift cards cannot be returned."]


def test_the_interview_has_menus_and_rows_and_is_for_one_case(tab):
    page = tab("policy")
    page.fill("#policy-question", "can_board")
    page.fill("#policy-scenario", "")
    page.fill("#policy-text", BAGS)
    ruling = page.locator("#policy-ruling")
    ruling.get_by_role("button", name="Add one").click()
    type_slowly(ruling.get_by_label("a bag's weight, row 1"), "20")
    ruling.get_by_role("button", name="Skip").click()
    settled(page)
    ruling.get_by_role("button", name="Undo").last.click()
    for _ in range(2):
        settled(page)
        if ruling.locator("form select").count():
            ruling.locator("form select").select_option("gold")
        else:
            ruling.get_by_role("button", name="no", exact=True).click()
    type_slowly(page.locator("#policy-scenario"), " ")
    expect(verdict(page)).to_have_text("✓ yes")
    ruling.get_by_role("button", name="Add a row").click()
    type_slowly(ruling.get_by_label("a bag's weight, row 2"), "11")
    expect(verdict(page)).to_have_text("✗ no")
    page.fill("#policy-text", BAGS.replace("30", "40"))
    expect(verdict(page)).to_have_text("? unknown")
    ruling.get_by_role("button", name="Skip").click()
    page.fill("#policy-text", BAGS)
    expect(verdict(page)).to_have_text("✗ no")


def test_the_served_document_is_shown_and_can_be_brought_back(tab):
    document = (EXAMPLES / "returns.md").read_text()
    with serving("--policy", EXAMPLES / "returns.md") as served:
        page = tab("policy", served.address)
        expect(page.locator("#policy-text")).to_have_value(document)
        page.fill("#policy-text", "You can vote if you are 18 or over.")
        page.reload()
        page.get_by_role("button", name="Bring back the served policy").click()
        expect(page.locator("#policy-text")).to_have_value(document)
        expect(page.locator("#replaced")).to_contain_text("You can vote")


def test_a_model_gets_a_case_only_on_request(tab, server):
    fact = {"formula": "animal = other", "quote": "ferret"}
    server.replies = [completion({"question": "can_stay", "lists": [], "facts": [fact], "usual": [], "claims": []})]
    flags = "--reader", "llm", "--model", "large", "--base-url", server.url
    with serving("--policy", EXAMPLES / "pet-lodge.arg", *flags) as served:
        page = tab("policy", served.address)
        assert "Who can stay\n\nWe board dogs, cats and rabbits. A dog" in page.input_value("#policy-text")
        type_slowly(page.locator("#policy-question"), "stay?", at_once="Can my ferret ")
        assert server.requests == []
        assert page.evaluate("(byId('policy-ask').click(), !byId('policy-progress').hidden)")
        expect(verdict(page)).to_have_text("✗ no")
        expect(page.locator("#policy-progress")).to_be_hidden()
    assert len(server.requests) == 1
