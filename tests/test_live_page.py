"""The page of `arglogic serve`, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from arglogic import load, read_policy, verify
from tests.conftest import EXAMPLES
from tests.serving import serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def served():
    with serving("--key", EXAMPLES / "key.arg") as found:
        yield found


@pytest.fixture(params=[1200, 360], ids=["desktop", "phone"])
def page(request, browser, served):
    """Any script error, request to another host or sideways scrolling fails the test."""
    context = browser.new_context(
        viewport={"width": request.param, "height": 800}, permissions=["clipboard-read", "clipboard-write"]
    )
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith((served.address, "blob:")) or faults.append(sent.url))
    page.goto(served.address)
    yield page
    assert (faults, page.evaluate("document.documentElement.scrollWidth <= innerWidth")) == ([], True)
    context.close()


def verdict(page):
    return page.locator(".verdict:visible").first


def downloaded(page, button):
    with page.expect_download() as waiting:
        page.get_by_role("button", name=button).click()
    waiting.value.save_as("saved.arg")
    return Path("saved.arg")


def test_a_reading_is_corrected_saved_and_shared(page, browser):
    expect(verdict(page)).to_have_text("✗ invalid")
    page.get_by_text("Correct this reading").first.click()
    field = page.get_by_label("The formula of premise 1")
    field.fill('"the street is wet" ->')
    expect(verdict(page)).to_contain_text("a formula is unfinished")
    page.keyboard.type(' "it rains"')
    expect(verdict(page)).to_have_text("✓ valid")
    expect(field).to_be_focused()
    page.get_by_text("The proof", exact=True).click()
    expect(page.locator(".lines")).to_contain_text("→E 1, 2")
    page.get_by_text("The truth table", exact=True).click()
    expect(page.locator(".truths tbody tr")).to_have_count(4)
    assert verify(load(downloaded(page, "Save as .arg"))[0]).status == "valid"
    page.get_by_role("button", name="Copy a link").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    other = browser.new_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(verdict(other)).to_have_text("✓ valid")


def test_a_caveat_underlines_its_words_and_text_stays_text(page):
    page.fill("#check-text", "Most dogs bark. Rex is a dog. So Rex barks.")
    expect(page.locator("mark").first).to_have_text("Most dogs")
    page.fill("#check-text", '"<img src=x onerror=alert(1)>" |- q')
    expect(page.locator("#check-result")).to_contain_text("<img src=x")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(
    ("example", "found"), [("a syllogism", "✓ valid"), ("a calculation", "✗ invalid"), ("formulas", "✓ valid")]
)
def test_nothing_typed_is_lost(page, example, found):
    page.fill("#check-text", "p | ~p")
    page.get_by_role("link", name="Prove").click()
    page.go_back()
    page.reload()
    expect(verdict(page)).to_have_text("✓ tautology")
    page.get_by_role("button", name=example).click()
    expect(verdict(page)).to_contain_text(found)
    page.type("#check-text", " ")
    page.get_by_role("button", name="a fallacy").click()
    for _ in range(2):
        page.get_by_role("button", name="Bring it back").click()
    expect(page.locator("#check-text")).to_have_value("p | ~p")


def test_a_late_answer_never_replaces_a_newer_one(page):
    expect(verdict(page)).to_have_text("✗ invalid")
    held = []
    page.route("**/api/page/check", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/page/check"):
        page.fill("#check-text", "p & ~p")
    page.fill("#check-text", "p | ~p")
    expect(verdict(page)).to_have_text("✓ tautology")
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.wait_for_timeout(200)
    assert verdict(page).inner_text() == "✓ tautology"


def test_the_page_says_when_the_server_is_down_and_catches_up(browser):
    page = browser.new_page()
    with serving() as served:
        page.goto(served.address)
        expect(verdict(page)).to_have_text("✗ invalid")
    page.fill("#check-text", "p |- p")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    with serving(port=served.address.split(":")[-1].strip("/")):
        expect(verdict(page)).to_have_text("✓ valid")
        expect(page.get_by_role("alert")).to_be_hidden()


def test_a_proof_is_finished_with_a_hint_and_the_buttons(page):
    page.get_by_role("link", name="Prove").click()
    page.get_by_role("button", name="Give me a hint").click()
    expect(page.locator("#prove-advice")).to_have_text("Write r :→E 2, 4")
    page.focus("#prove-text")
    page.keyboard.press("Control+End")
    page.keyboard.type("  r :->E 1, 4")
    expect(page.locator("#prove-result .note")).to_contain_text("→E 2, 4 would do")
    for _ in "1, 4":
        page.keyboard.press("Backspace")
    page.keyboard.type("2, 4\np ")
    page.get_by_role("button", name="unindent").click()
    page.get_by_role("button", name="if", exact=True).click()
    page.keyboard.type(" r :>I 3-5")
    expect(verdict(page)).to_have_text("✓ proved")
    for keys in ("Control+A", "Enter", "Control+Z"):
        page.keyboard.press(keys)
    assert page.input_value("#prove-text").endswith("p → r :>I 3-5")


def test_a_policy_is_edited_asked_and_downloaded(page):
    page.get_by_role("link", name="Policy").click()
    expect(page.locator("#policy-rules mark")).to_contain_text("manager's discretion")
    page.get_by_role("button", name="no", exact=True).click()
    expect(verdict(page)).to_have_text("✓ yes")
    page.fill("#policy-scenario", "It was delivered 13 days ago.")
    expect(verdict(page)).to_have_text("? unknown")
    page.get_by_label("Rule r1").fill("time_since_delivery <= 10 days |- can_returned")
    page.fill("#policy-reply", "Yes, you can return it.")
    expect(verdict(page)).to_have_text("✗ contradicted")
    page.get_by_label("A rule for this sentence", exact=True).fill("late |- postage_fee = 1 USD")
    expect(page.locator("#policy-needs")).to_contain_text("Rules r3 and r6 conflict")
    rulebook = read_policy(downloaded(page, "Download the rulebook")).rulebook
    assert (str(rulebook.rules[0].condition), len(rulebook.rules), rulebook.unread) == (
        "time_since_delivery <= 10 days",
        6,
        (),
    )


def test_a_student_practises(page):
    page.get_by_role("link", name="Practice").click()
    question = page.locator("article", has_text="Some dog barks.")
    question.locator("textarea").fill("Ex(Dx -> Bx)")
    page.reload()
    question.get_by_role("button", name="Mark it").click()
    expect(question).to_contain_text("It has → under ∃.")
    question.locator("textarea").fill("Ex(Dx & Bx)")
    question.get_by_role("button", name="Mark it").click()
    expect(question).to_contain_text("✓ right 1 of 1 point.")
    page.get_by_role("link", name="Prove").click()
    page.get_by_role("link", name="Practice").click()
    page.reload()
    expect(question).to_contain_text("✓ right 1 of 1 point.")
    proof = page.locator("article", has_text="All rules are allowed.")
    expect(proof.locator("textarea")).to_have_value("R → W :PR\n¬W :PR\n")
    proof.locator("textarea").press("Control+End")
    proof.get_by_role("button", name="not", exact=True).click()
    proof.locator("textarea").press_sequentially("R :MT 1, 2")
    proof.get_by_role("button", name="Mark it").click()
    expect(proof).to_contain_text("✓ right 2 of 2 points.")


def test_an_older_tab_takes_up_a_newer_answer(page, served):
    newer = page.context.new_page()
    for tab in page, newer:
        tab.goto(f"{served.address}#practice")
        expect(tab.locator("#answer-0")).to_be_visible()
    newer.fill("#answer-0", "R -> W")
    expect(page.locator("#answer-0")).to_have_value("R -> W")
