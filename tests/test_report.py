"""The report, in a real browser."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from arglogic import gram, similarity, verify
from tests.conftest import EXAMPLES, SMALL_MODEL
from tests.test_graphs import aif


@pytest.fixture
def report(browser, cli):
    """Opens a report, and fails the test if the page raises an error or asks for anything but itself."""
    page, trouble = browser.new_page(offline=True), []
    page.add_init_script(
        "delete Map.groupBy; delete Object.groupBy; delete Set.prototype.union"
    )  # as in older browsers
    page.on("pageerror", lambda error: trouble.append(error))
    page.on(
        "request", lambda request: request.url.partition("#")[0].endswith("report.html") or trouble.append(request.url)
    )

    def open_report(*arguments):
        outcome = cli("report", *arguments)
        assert outcome.status == 0, outcome.err
        page.goto(Path("report.html").resolve().as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


def ids(page):
    return page.locator("#rows button").all_inner_texts()


def test_search_filter_and_groups(report):
    page = report(EXAMPLES / "debate.jsonl")
    assert "clean-air-again" not in ids(page)
    page.uncheck("#grouped")
    assert len(ids(page)) == 8
    page.click("#statuses >> text=invalid")
    assert ids(page) == ["busy-shops", "no-bypass"]
    page.fill("#search", "RING road")
    assert ids(page) == ["no-bypass"]
    page.click("#rows button")
    for shown in "denying the antecedent", "read as: the bypass is not open", "then the ring road is jammed":
        expect(page.locator("#detail")).to_contain_text(shown)


def test_the_trace_follows_the_slider(report):
    page = report("p, q |- p & q", "q, r, p |- p", "s |- s")
    page.click(".neighbour")
    expect(page.locator(".arithmetic")).to_have_text("0.5 × 2/3 + 0.5 × 1/4 = 0.458")
    expect(page.locator(".sides path")).to_have_count(2)
    expect(page.locator(".trace")).to_contain_text("Both give p")
    page.fill("#sigma", "0.1")
    expect(page.locator(".arithmetic")).to_have_text("0.1 × 2/3 + 0.9 × 1/4 = 0.292")
    expect(page.locator("#edge-count")).to_have_text("1 edge")
    page.fill("#threshold", "0.3")
    expect(page.locator("#edge-count")).to_have_text("0 edges")
    page.click(".trace .link")
    page.click(".neighbour")
    assert page.locator(".trace .joined small").all_inner_texts() == ["A1 = B2", "A3 = B1", "B1 = A3", "B2 = A1"]


def test_colour_by_a_column(report):
    page = report(EXAMPLES / "debate.jsonl")
    before = page.evaluate("map.toDataURL()")
    page.select_option("#colour", label="side")
    assert page.locator("#legend li").all_inner_texts() == ["for", "against"]
    assert page.evaluate("map.toDataURL()") != before


def test_keyboard_and_a_narrow_screen(report):
    page = report(EXAMPLES / "debate.arg")
    page.set_viewport_size({"width": 340, "height": 700})
    page.focus("#grouped")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#detail h2")).to_contain_text("footfall")
    for key in "Tab", "Tab", "Enter":  # past the slider
        page.keyboard.press(key)
    expect(page.locator(".trace")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.textContent") == "footfall"
    page.press("#map", "ArrowRight")
    expect(page.locator("#detail h2")).not_to_contain_text("footfall")


def test_users_text_stays_text(report, write):
    hostile = "</script><img src=x onerror=alert(1)><!-- {{ 7*7 }} ${1}"
    record = {"id": hostile, "premises": [f'"{hostile}"'], "conclusion": "p", "__proto__": hostile, hostile: 1}
    page = report(write("a.jsonl", json.dumps(record)), "--title", hostile)
    assert page.title() == page.inner_text("h1") == ids(page)[0] == hostile
    assert page.locator("img").count() == 0
    expect(page.locator("#detail")).to_contain_text(f"__proto__: {hostile}")


DRAWN = """() => [...document.querySelectorAll(".debate li li")].map((li) =>
    [li, li.parentElement.parentElement].map((node) => Number(node.dataset.node)))"""


def test_a_graph_is_drawn_as_it_is_and_can_be_searched(report, write):
    graph = aif("p r1 q r2 z", "s r3 t c1 z", "u c2 c1", "v c3 r1", "q c4 t", majorClaim="z")
    page = report(write("a.json", json.dumps(graph)), "p |- p")
    names = [node["nodeID"] for node in graph["nodes"]]
    drawn = sorted((names[start], names[end]) for start, end in page.evaluate(DRAWN))
    assert drawn == sorted((edge["fromID"], edge["toID"]) for edge in graph["edges"])
    assert set(page.locator(".debate .box.rejected span").all_inner_texts()) == {"Claim q holds.", "Claim z holds."}
    assert page.locator(".relation.undercuts").count() == 2
    page.fill("#search", "claim u holds")
    assert ids(page) == ["a"]


def test_neighbours_are_the_true_ones_at_any_sigma(report, write):
    random = Random(0)
    parts = ["p", "q", "r", "s", "p & q", "p | r", "q -> s", "~r", "r & s"]
    corpus = [f"{', '.join(random.sample(parts, random.randint(1, 4)))} |- {random.choice(parts)}" for _ in range(120)]
    page = report(write("a.arg", "\n".join(corpus)))
    for sigma in 0, 0.27, 0.5, 0.8, 1:
        page.fill("#sigma", str(sigma))
        shown = page.evaluate("items.map((_, index) => nearestPairs(index).map(score))")
        for position, row in enumerate(gram(corpus, sigma).tolist()):
            true = sorted((score for other, score in enumerate(row) if score and other != position), reverse=True)
            assert shown[position] == pytest.approx(true[:10], abs=1e-5)
    assert page.locator(".neighbour").count() == len(shown[0])


def test_a_score_of_zero_is_no_neighbour(report):
    page = report("p |- p", "p |- q")
    page.fill("#sigma", "0")
    expect(page.locator("#detail")).to_contain_text("No other argument has a similarity above 0 at σ = 0.")


def test_the_address_holds_the_view(report):
    page = report(EXAMPLES / "debate.arg")
    page.fill("#sigma", "0.8")
    page.click("#rows >> text=footfall")
    page.click(".neighbour")
    page.fill("#search", "air")
    trace = page.inner_text(".arithmetic")
    page.reload()
    assert (page.inner_text(".arithmetic"), page.input_value("#sigma"), page.input_value("#search")) == (
        trace,
        "0.8",
        "air",
    )
    page.go_back()
    expect(page.locator(".trace")).to_have_count(0)
    expect(page.locator("#detail h2")).to_contain_text("footfall")
    expect(page.locator("#search")).to_have_value("")
    page.go_forward()
    expect(page.locator("#search")).to_have_value("air")


def test_arguments_at_one_point_are_offered_to_choose_from(report):
    page = report("p |- p", "p, p |- p", "~~p |- p", "q |- q")
    x, y = page.evaluate("[MARGIN + items[0].at[0] * (map.clientWidth - 36), MARGIN + (1 - items[0].at[1]) * 234]")
    page.click("#map", position={"x": x, "y": y})
    assert page.locator("#stack button").all_inner_texts() == ["1", "2", "3"]
    page.click("#stack button >> nth=2")
    expect(page.locator("#detail")).to_contain_text("~~p")


def test_the_page_opens_on_faults_and_groups(report):
    page = report("p -> q, q |- p", "r -> s, s |- r", "a, b |- a", "a, b |- a & b", "x |- x")
    assert page.locator("#faults button").all_text_contents() == [
        "2affirming the consequent",
        "1a premise that is not needed",
    ]
    page.click("#likes >> text=like 3: a")
    assert ids(page) == ["3", "4"]
    page.click("#likes button")
    page.fill("#search", "valid")
    assert ids(page) == ["4", "5"]


def test_a_proof_is_shown(report):
    expect(report("p & q |- q").locator(".lines .rule").last).to_have_text("∧E 1")


def test_years_dark_mode_and_a_phone(report, write):
    rows = "".join(f"p{year},p{year},{year}\n" for year in range(2000, 2011))
    page = report(write("a.csv", f"premises,conclusion,year\n{rows}"))
    page.select_option("#colour", label="year")
    assert page.locator("#legend li").first.inner_text() == "2000 to 2002"
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 28)")
    page.set_viewport_size({"width": 340, "height": 300})
    page.click("#rows button >> nth=3")
    assert page.evaluate("Math.abs(detail.getBoundingClientRect().top) < 2 && document.activeElement === detail")


def test_nli_mode(report):
    page = report(EXAMPLES / "opinions.csv", "--mode", "nli", "--estimator", "closure", "--nli-model", SMALL_MODEL)
    page.click("#rows >> text=trade")
    page.click(".neighbour:has-text('shops')")
    for shown in "A1 entails B1", "inferred", "We should not ban cars":
        expect(page.locator(".trace")).to_contain_text(shown)


def test_a_larger_corpus_keeps_neighbours_only(report, write):
    page = report(write("a.arg", "\n".join(f"common, p{n} |- p{n}" for n in range(200))))
    assert len(ids(page)) == 50
    assert page.evaluate("data.pairs.length") < 200 * 12


def test_notebook_views(browser):
    page = browser.new_page()
    page.set_content(
        verify('"<b>x</b>" -> q, q |- "<b>x</b>"')._repr_html_() + similarity("p |- p", "p |- q")._repr_html_()
    )
    for shown in '"<b>x</b>" -> q', "affirming the consequent", "Similarity 0.5", "Premises: 1 shared of 1":
        assert shown in page.inner_text("body")
    page.close()


def test_on_a_phone_a_link_a_filter_and_the_weight_show_their_effect(report):
    long = " & ".join(f"condition{n}" for n in range(8))
    page = report(EXAMPLES / "debate.arg", f"{long} |- condition7 & condition0")
    page.set_viewport_size({"width": 360, "height": 640})
    page.click("#statuses >> text=invalid")
    expect(page.locator("#matching")).to_be_in_viewport()
    expect(page.locator("#matching")).to_have_text(re.compile(f"^{len(ids(page))} of"))
    page.click("#widen")
    page.click("#rows tr >> nth=-1")
    assert page.evaluate(
        "[...document.querySelectorAll('.lines *')].every(n => n.getBoundingClientRect().right <= 360)"
    )
    page.click("#rows >> text=footfall")
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#detail h2")).to_be_in_viewport()
    page.click(".neighbour")
    page.fill("#near-sigma", "0.1")
    expect(page.locator(".arithmetic")).to_contain_text("0.1 ×")
    expect(page.locator("#near-sigma")).to_be_in_viewport()


def test_the_first_row_has_a_link_and_arrow_keys_leave_no_history(report):
    page = report(EXAMPLES / "debate.arg")
    page.click("#rows button >> nth=0")
    assert page.url.endswith("#chosen=clean-air")
    length = page.evaluate("history.length")
    for key in "ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown":
        page.press("#map", key)
    assert page.evaluate("history.length") == length
    page.go_back()
    assert page.url.endswith("report.html")


def test_an_open_trace_stays_at_a_weight_where_its_score_is_zero(report):
    page = report("p |- p", "p |- q")
    page.click(".neighbour")
    page.fill("#sigma", "0")
    expect(page.locator(".arithmetic")).to_have_text("0 × 1/1 + 1 × 0/2 = 0")


def test_search_finds_labels_faults_and_other_spellings(report, write):
    rows = "id,premises,conclusion,class\na,¬p ∨ q,p → q,7B\nb,p; r,p,8C\nc,∀x (Fx ⊃ Gx); Fa,Ga,8C\n"
    page = report(write("a.csv", rows))
    for query, found in {"class: 7B": "a", "not needed": "b", "¬p ∨ q": "a", "!p || q": "a", "Fx ⊃ Gx": "c"}.items():
        page.fill("#search", query)
        assert ids(page) == [found], query


def test_a_graph_has_the_standing_of_its_claim(report, write):
    graphs = [aif("p r1 z", majorClaim="z"), aif("p r1 z", "u c1 z", majorClaim="z")]
    page = report(*(write(f"{name}.json", json.dumps(graph)) for name, graph in zip("ab", graphs, strict=True)))
    assert page.locator("#statuses button").all_inner_texts() == ["1✓ accepted", "1✗ rejected"]
    page.click("#statuses >> text=rejected")
    page.click("#rows button")
    expect(page.locator("#about")).to_contain_text("The claim is rejected: attacked by “Claim u holds”.")
    expect(page.locator("#about")).not_to_contain_text("does not follow")


def test_what_is_left_out_is_said(report, write):
    page = report(write("a.arg", "".join(f"p{n} |- p{n}\n" for n in range(501))))
    expect(page.locator("#unplaced")).to_contain_text("No two arguments have a similarity above 0")
    expect(page.locator("#map")).to_be_hidden()
    expect(page.locator("#about")).to_contain_text("proofs for up to 500 arguments")


def test_the_number_at_a_point_is_that_of_its_list(report, write):
    page = report(write("a.arg", "".join(f"s{n % 3}, p{n} |- q{n % 7}\n" for n in range(90))))
    drawn = page.evaluate("""() => {
        const drawn = [];
        map.getContext("2d").fillText = (count, x, y) => drawn.push([count, x - 7, y + 6]);
        update({ query: "" });
        return drawn;
    }""")
    for count, x, y in drawn[:5]:
        page.click("#map", position={"x": x, "y": y})
        assert page.locator("#stack button").count() == count
    assert drawn


def test_a_label_is_found_by_its_whole_name_and_value(report, write):
    rows = ["a,r,r>r,1,x", "b,p1,p1,0,1", "c,p,q,10,x", "d,p,r,valid,two words", "e,q,q,1,two"]
    page = report(
        write("a.csv", "\n".join(["id,premises,conclusion,label,old label", *rows])), "--notation", "textbook"
    )
    found = {"label: 1": "ae", "label: valid": "d", "old label: two words": "d", "label:1 old label: two": "e"}
    for query, names in (
        found
        | {
            "label: 1, old label: x": "a",
            "label: 0 label: 10": "bc",
            "r>r redundant": "a",
            "(r>r)": "a",
            "label: 1 redundant": "a",
        }
    ).items():
        page.fill("#search", query)
        assert ids(page) == list(names), query
    expect(page.locator("#rows .labels")).to_have_text("label: 1 · old label: x")


def test_a_filter_narrows_a_point_s_list_and_shows_its_rows(report):
    page = report("p |- p", "p, p |- p", "~~p |- p", "q |- q")
    page.set_viewport_size({"width": 1280, "height": 800})
    x, y = page.evaluate("[MARGIN + items[0].at[0] * (map.clientWidth - 36), MARGIN + (1 - items[0].at[1]) * 234]")
    page.click("#map", position={"x": x, "y": y})
    page.click("#statuses >> text=redundant")
    assert page.locator("#stack button").all_inner_texts() == ["2"]
    expect(page.locator("#rows tr")).to_be_in_viewport()


def test_a_link_to_a_late_row_shows_it(report, write):
    page = report(write("a.arg", "".join(f"n{n}: s, p{n} |- p{n}\n" for n in range(70))))
    page.goto(f"{page.url}#chosen=n65")
    page.reload()
    expect(page.locator("tr[aria-current=true]")).to_contain_text("n65")
    expect(page.locator("tr[aria-current=true]")).to_be_in_viewport()


def test_a_graph_s_reasons_quote_its_statements(report, write):
    graph = aif("1 r1 3", "2 c1 3", majorClaim="3")
    for node in graph["nodes"]:
        node["text"] = {"1": "Cars smell.", "2": "Shops would close.", "3": "Ban cars."}.get(
            node["nodeID"], node["text"]
        )
    expect(report(write("a.json", json.dumps(graph))).locator("#about")).to_contain_text("by “Shops would close”")


def test_printed_points_keep_their_themes_and_light_colours(browser, cli, write):
    rows = ["1,Ban cars,They smell.,pro,Cars smell.,pro,,", '2,Ban cars,Buses are slow.,pro,,"buses, slow",,']
    table = write("p.csv", "\n".join(["id,topic,text,stance,point,section,set aside,copy of", *rows]))
    assert cli("points", table, "--out", "points.html").status == 0
    page = browser.new_page(offline=True)
    page.goto(Path("points.html").resolve().as_uri())
    page.emulate_media(media="print", color_scheme="dark")
    assert "buses, slow: 1 comment" in page.inner_text("main") and "is left out" in page.inner_text("footer")
    expect(page.locator("body")).to_have_css("color", "rgb(28, 36, 48)")
