"""What is read from a document is what a person sees on its page."""

import zipfile
from pathlib import Path

import pytest

from arglogic import InputError, read_policy
from arglogic.formats.documents import html_blocks, markdown_blocks, pdf_blocks, word_blocks
from arglogic.nl.policies import Aside, Footnote, Heading, Paragraph, Table, Unreadable
from tests.test_policies import rules

WITHIN = "Items can be returned within 30 days of delivery."
CARDS = "Gift cards cannot be returned."
FEE = "The postage fee is $4."
WAIVED = "The postage fee is waived if the item is faulty."
WITHIN_RULE = "time_since_delivery <= 30 days |- can_returned"
CARDS_RULE = "gift_cards |- ~can_returned > r1"
SALE_RULE = "time_since_delivery <= 30 days & sale_items |- ~can_returned > r1"
FEE_RULES = ["true |- postage_fee = 4 USD", "item_faulty |- postage_fee = 0 USD > r1"]


def texts(blocks):
    return [block.rows if isinstance(block, Table) else block.text for block in blocks]


def unread(source):
    return [sentence.quote.text for sentence in read_policy(source).rulebook.unread]


def web_page(markup):
    Path("p.html").write_text(markup)
    return "p.html"


@pytest.mark.parametrize(
    "markup",
    [
        f"<p>The postage fee is $4<sup>1</sup>.<p><sup>1</sup> {WAIVED}",
        f"<p>{FEE}<sup>[a]</sup></p><p><sup>a</sup>{WAIVED}</p>",
        f"<p>{FEE}[1]</p><p>[1] {WAIVED}</p>",
        f"<p>The postage fee is $4¹.</p><p>¹ {WAIVED}</p>",
        f"<p>The postage fee is $4*.</p><p><small>*{WAIVED}</small></p>",
        f'<p>The postage fee is $4<span style="vertical-align: super">1</span>.</p><p><sup>1</sup> {WAIVED}</p>',
        f'<p>The postage fee is $4<a href="#n">1</a>.</p><ol><li id="n">{WAIVED} <a href="#r">↩</a></li></ol>',
        f'<p>{FEE}<sup><a id="r" href="#n">1</a></sup></p><p id="n">1. {WAIVED}</p>',
        f'<p>{FEE}<a name="r" href="#n">[1]</a></p><p><a name="n" href="#r">[1]</a> {WAIVED}</p>',
        f'<p>{FEE}<sup><a id="r" href="#n">1</a></sup></p><div id="n"><sup><a href="#r">1</a></sup> {WAIVED}</div>',
    ],
)
def test_a_mark_does_not_join_a_number(markup):
    assert texts(html_blocks(markup)) == [FEE, WAIVED]
    assert rules(web_page(markup)) == FEE_RULES


@pytest.mark.parametrize(
    "text",
    [
        f"{WITHIN}[^a] {CARDS}\n\n# Postage\n\nWelcome.\n\n[^a]: This does not apply to sale items.",
        f"{WITHIN}* {CARDS}\n\n*This does not apply to sale items.",
        f"{WITHIN}† {CARDS}\n\n† This does not apply to sale items.",
    ],
)
def test_a_footnote_belongs_to_its_sentence(text):
    assert rules(text) == [WITHIN_RULE, SALE_RULE, CARDS_RULE]


def test_notes_on_consecutive_lines_and_labels_that_start_again():
    assert texts(markdown_blocks("A is here[^1]. B is here[^2].\n\n[^1]: Weekly\n[^2]: Daily")) == [
        *("A is here.", "Weekly", "B is here.", "Daily")
    ]
    assert texts(markdown_blocks("One¹.\n\n¹ First.\n\nTwo¹.\n\n¹ Second.")) == ["One.", "First.", "Two.", "Second."]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f"<p>{FEE}<sup>1</sup></p><p><sup>1</sup> Per parcel.</p>", ["Per parcel."]),
        ("<p>The fee is $4*.</p><p>* per parcel</p>", ["per parcel"]),
        ("<p>The fee is $10<sup>3</sup>.</p>", ["The fee is $10⟦^3⟧."]),
        ("<p>The fee is $4<sub>1</sub>.</p>", ["The fee is $4⟦1⟧."]),
        ("<p>The fee is $<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>.</p>", ["The fee is $⟦12⟧."]),
        (f"<style>.old {{display: none}}</style><p class=old>{FEE}</p>", ["⟦The postage fee is $4⟧."]),
        (
            "<table><tr><th>Weight</th><th>Fee</th></tr><tr><td>Over 2 kg</td><td>$9<sup>1</sup></td></tr></table>"
            f"<p>¹ {WAIVED}</p>",
            [WAIVED],
        ),
        ("<p><b>No refunds on sale items</b></p>", ["No refunds on sale items"]),
    ],
)
def test_what_is_not_plain_text_is_unread(markup, expected):
    assert unread(web_page(markup)) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>By the 1<sup>st</sup>, 20 m<sup>2</sup> of CO<sub>2</sub>.</p>", ["By the 1st, 20 m² of CO2."]),
        ('<p>See clause <a href="#c">3</a>.</p><p id="c">3 Fees</p>', ["See clause 3.", "3 Fees"]),
        ("<header>A</header><figure>B<figcaption>C</figcaption></figure><address>D</address>", list("ABCD")),
        ("<details><summary>A</summary>B</details><pre>C</pre>D<hr>E<li>F</li><li>G</li>", list("ABCDEFG")),
        ("<p><span>$4<br>5 days</span></p>", ["$4 5 days"]),
        ("<table><caption>A</caption><tr><td><div>4</div><div>5</div></td></tr></table>", ["A", (("4 5",),)]),
        ('<title>A</title><p hidden>B</p><p style="display: none">C</p><p>$<strike>5</strike>4</p>', ["$4"]),
        ('<button aria-controls="x">A</button><div id="x" hidden>B</div>', ["A", "B"]),
        ("<style>@media print {p {display: none}} p::before {display: none}</style><p>A</p>", ["A"]),
        ("<p style='opacity: 0.5; font-size: 0.8em'>re&shy;turn</p>", ["return"]),
        ("<table><tr><td>B</td></tr><p>A</p></table>", ["A", (("B",),)]),
        ('<p>$4<sup><a href="#a">1</a>,<a href="#b">2</a></sup>.</p><p id=a>A</p><p id=b>B</p>', ["$4.", "A", "B"]),
        ("<head><title>A</title><p>B</p>", ["B"]),
        ('<nav>Home</nav><p>A<img alt="Logo"></p>', ["A", "Home", "(a picture) Logo"]),
    ],
)
def test_html_as_a_browser_shows_it(markup, expected):
    assert texts(html_blocks(markup)) == expected


@pytest.mark.parametrize("line", [f"**{CARDS}**", f"**{CARDS[:-1]}**", f"## {CARDS}", f"## {CARDS[:-1]}"])
def test_a_sentence_in_bold_or_large_type_is_read(line):
    assert rules(f"{WITHIN}\n\n{line}") == [WITHIN_RULE, CARDS_RULE]


@pytest.mark.parametrize(
    "heading", ["Who can apply", "Fees", "3 Refunds", "Items you can return", "Items that cannot be returned"]
)
def test_a_topic_is_only_a_heading(heading):
    text = f"## {heading}\n\n{WITHIN}"
    assert (rules(text), unread(text)) == ([WITHIN_RULE], [])


@pytest.mark.parametrize(("first", "second", "third"), [("1.", "2.", "3."), ("4.1", "4.2", "4.3"), ("7.", "8.", "9.")])
def test_an_exception_to_a_numbered_clause(first, second, third):
    text = f"{first} {WITHIN}\n{second} {CARDS}\n{third} Clause {first.strip('.')} does not apply to sale items."
    assert rules(text) == [WITHIN_RULE, SALE_RULE, CARDS_RULE]


@pytest.mark.parametrize(
    ("clauses", "sentence"),
    [
        (f"1. {WITHIN}", "Clause 9 does not apply to sale items."),
        (f"1. {WITHIN}", "Subject to paragraph 1, sale items can be returned."),
        (f"1. {WITHIN} {CARDS}", "Clause 1 does not apply to sale items."),
        (f"1. {WITHIN}\n\n# More\n\n1. {CARDS}", "Clause 1 does not apply to sale items."),
    ],
)
def test_any_other_reference_is_unread(clauses, sentence):
    (left,) = read_policy(f"{clauses}\n\n# Last\n\n{sentence}").rulebook.unread
    assert (left.quote.text, left.outcomes) == (sentence, ("can_returned",))


def test_a_reference_to_a_clause_that_a_footnote_divides_is_unread():
    sentence = "Clause 1 does not apply to sale items."
    assert unread(web_page(f"<p>1. {WITHIN}¹ {CARDS}</p><p>2. {sentence}</p><p>¹ {FEE}</p>")) == [sentence]


def word_file(body, **parts):
    spaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
        ' xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    )
    with zipfile.ZipFile("p.docx", "w") as archive:
        for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            root = "ftr" if name == "footer1" else name
            archive.writestr(f"word/{name}.xml", f"<w:{root} {spaces}>{content}</w:{root}>")
    return Path("p.docx")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def numbered(text, list_id=1, depth=0):
    return paragraph(run(text), f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')


STYLES = """<w:style w:type="character" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Draft"><w:basedOn w:val="Secret"/></w:style>
<w:style w:type="character" w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>"""
NUMBERING = """<w:abstractNum w:abstractNumId="0">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="%1(%2)"/></w:lvl>
</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>
</w:num>"""


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (run("1", "<w:vanish/>"), "$4"),
        (run("1", "<w:dstrike/>"), "$4"),
        (run("1", '<w:rStyle w:val="Draft"/>'), "$4"),
        (f"<w:hyperlink>{run('1', '<w:vanish/>')}</w:hyperlink>", "$4"),
        (run("1", '<w:rStyle w:val="Draft"/><w:vanish w:val="0"/>'), "$41"),
        (f"<w:fldSimple>{run('1')}</w:fldSimple>", "$41"),
        ("<w:r><w:cr/></w:r>" + run("1"), "$4 1"),
        (run("1", '<w:vertAlign w:val="superscript"/>'), "$4⟦^1⟧"),
        (run("1", '<w:rStyle w:val="Up"/>'), "$4⟦^1⟧"),
        ("<m:oMath><m:r><m:t>+x</m:t></m:r></m:oMath>", "$4⟦equation: +x⟧"),
    ],
)
def test_text_as_word_shows_it(content, expected):
    assert texts(word_blocks(word_file(paragraph(run("$4") + content), styles=STYLES))) == [expected]


def test_a_footnote_in_word():
    body = paragraph(run(WITHIN) + '<w:r><w:footnoteReference w:id="2"/></w:r>' + run(f" {CARDS}"))
    note = paragraph(run("This does not apply to sale items.") + run(" Or does it?", "<w:vanish/>"))
    path = word_file(body, footnotes=f'<w:footnote w:id="2">{note}</w:footnote>')
    assert rules(path) == [WITHIN_RULE, SALE_RULE, CARDS_RULE]


def test_automatic_numbers_go_on_and_start_again():
    body = [
        *(numbered("A"), numbered("B", depth=1), numbered("C", depth=1), paragraph(run("Between."))),
        *(paragraph(run("D"), '<w:pStyle w:val="Clause"/>'), numbered("E"), numbered("F", depth=1), numbered("G", 2)),
    ]
    blocks = word_blocks(word_file("".join(body), styles=STYLES, numbering=NUMBERING))
    items = [inner for block in blocks for item in block.items for inner in (item, *item.items)]
    assert [f"{item.number} {item.text}" for item in items] == [
        *("1. A", "1(i) B", "1(ii) C", "2. D", "3. E", "3(i) F", "7. G")
    ]


def test_a_reference_to_an_automatic_number():
    body = numbered(WITHIN, 2) + numbered(CARDS, 2) + numbered("Clause 7 does not apply to sale items.", 2)
    assert rules(word_file(body, numbering=NUMBERING)) == [WITHIN_RULE, SALE_RULE, CARDS_RULE]


def test_nothing_of_a_word_file_is_dropped_in_silence():
    footer = paragraph(run("Acme Ltd, 2026")) + paragraph(run("All sales are final."))
    rulebook = read_policy(word_file(paragraph(run(WITHIN)) + "<w:altChunk/>", footer1=footer)).rulebook
    assert [(sentence.quote.text, sentence.outcomes) for sentence in rulebook.unread] == [
        ("A part of the file (altChunk) cannot be read.", ("can_returned",)),
        ("All sales are final.", ("can_returned",)),
    ]
    assert [quote.text for quote in rulebook.set_aside] == ["Acme Ltd, 2026"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"<w:drawing><w:txbxContent>{paragraph(run(CARDS))}</w:txbxContent></w:drawing>", "drawing"),
        ('<w:drawing><chart xmlns="urn:chart"/></w:drawing>', "drawing"),
        ('<w:sym w:font="Unknown" w:char="F0A3"/>', "sym"),
    ],
)
def test_a_drawing_or_a_symbol_that_cannot_be_read(content, expected):
    *_, last = word_blocks(word_file(paragraph(f"<w:r>{content}</w:r>")))
    assert isinstance(last, Unreadable)
    assert last.text.startswith(f"A part of the file ({expected}) cannot be read.")


@pytest.mark.parametrize(
    ("line", "items", "count"),
    [("It is free.", ["a", "b"], 2), ("in France.", ["a", "b in France."], 1), ("  It is.", ["a", "b It is."], 1)],
)
def test_a_sentence_straight_after_a_list_is_no_part_of_it(line, items, count):
    blocks = markdown_blocks(f"You need:\n- a\n- b\n{line}\n")
    assert ([item.text for item in blocks[0].items], len(blocks)) == (items, count)


def test_a_damaged_word_file():
    with pytest.raises(InputError, match=r"p\.docx: this is no Word document"):
        read_policy(word_file("<w:p>"))


@pytest.fixture
def printed(browser):
    def to_pdf(markup, **options):
        page = browser.new_page()
        page.set_content(markup)
        page.pdf(path="p.pdf", margin=dict.fromkeys(["top", "bottom", "left", "right"], "1in"), **options)
        page.close()
        return Path("p.pdf")

    return to_pdf


NEW_PAGE = '<div style="break-before: page"></div>'


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f'<p style="position: absolute; margin: 0 .5px">{WITHIN}</p><p style="margin: 0">{WITHIN}</p>', [WITHIN]),
        (f"<p>The postage fee is $4<sup>1</sup>.</p><p>{CARDS}</p><p><sup>1</sup> {WAIVED}</p>", [FEE, WAIVED, CARDS]),
        (
            f"<p>{FEE}<sup>1</sup></p><p>{CARDS} {WITHIN}</p><p><small>1 {WAIVED}</small></p>",
            [FEE, WAIVED, f"{CARDS} {WITHIN}"],
        ),
        (f'<p>{WITHIN}</p><p style="color: white">{CARDS}</p>', [WITHIN]),
        (f'<p style="color: white; background: navy">{CARDS}</p>', [CARDS]),
        ("<p>The fee is <s>$5</s> <u>$4</u>.</p>", ["The fee is ⟦$5⟧ $4."]),
        (f'<p style="line-height: 2.5; width: 9em">{WITHIN}</p>', [WITHIN]),
        (
            "<p>Returned goods are re-<br>turned if non-<br>standard.</p>",
            ["Returned goods are returned if non-standard."],
        ),
        (f"<p>Items can be returned within</p>{NEW_PAGE}<p>30 days of delivery.</p><p>{CARDS}</p>", [WITHIN, CARDS]),
        (f"<p>{WITHIN}</p>{NEW_PAGE}<p>{CARDS}</p>", [WITHIN, CARDS]),
    ],
)
def test_text_as_a_pdf_shows_it(printed, markup, expected):
    assert texts(pdf_blocks(printed(markup, print_background=True))) == expected


@pytest.mark.parametrize("style", ["columns: 2", "columns: 3", "columns: 2; text-align: justify"])
def test_columns_over_several_pages(printed, style):
    sentences = [f"Parcels of class {number} can be sent within {number + 9} days of payment." for number in range(150)]
    body = "".join(f"<p>{' '.join(sentences[start : start + 6])}</p>" for start in range(0, 150, 6))
    path = printed(
        f'<h1>Sending parcels at home and abroad</h1><div style="{style}">{body}</div>',
        display_header_footer=True,
        header_template='<p style="font-size: 9px; margin: auto">Acme handbook, <span class="pageNumber"></span></p>',
        footer_template='<p style="font-size: 9px; margin: auto">- <span class="pageNumber"></span> -</p>',
    )
    title, *paragraphs, head = pdf_blocks(path)
    assert title == Heading("Sending parcels at home and abroad", "page 1")
    assert " ".join(texts(paragraphs)) == " ".join(sentences)
    assert all(text.endswith("payment.") for text in texts(paragraphs))
    assert head == Aside("Acme handbook, 1", "page 1")


def test_a_sentence_runs_on_past_a_footnote(printed):
    markup = (
        f"<p>{FEE}<sup>1</sup></p><p>Gift cards cannot</p><p><sup>1</sup> {WAIVED}</p>{NEW_PAGE}<p>be returned.</p>"
    )
    assert pdf_blocks(printed(markup)) == [
        *(Paragraph(FEE, "page 1"), Footnote(WAIVED, "page 1", True), Paragraph(CARDS, "page 1"))
    ]


@pytest.mark.parametrize("header", ["<thead>", "<tbody>"])
def test_a_table_over_two_pages(printed, header):
    rows = [("Weight", "Fee"), *((f"{number} kg", f"${number}") for number in range(60))]
    first, *others = (f"<tr><td>{weight}</td><td>{fee}</td></tr>" for weight, fee in rows)
    markup = f'<table border=1 style="border-collapse: collapse">{header}{first}<tbody>{"".join(others)}</table>'
    assert texts(pdf_blocks(printed(markup))) == [tuple(rows)]


def test_a_page_that_cannot_be_read_in_order_is_unread(printed):
    table = "<table width=400><tr><td>Up to 2 kg<td>$4<tr><td>Over 2 kg<td>$9</table>"
    path = printed(f"<p>{WITHIN}</p>{NEW_PAGE}{table}")
    said = "This page cannot be read in order: Up to 2 kg $4 Over 2 kg $9"
    assert pdf_blocks(path) == [Paragraph(WITHIN, "page 1"), Unreadable(said, "page 2")]
    assert read_policy(path).rulebook.unread == (((said, "page 2"), ("can_returned",)),)


def test_a_scanned_page_among_others_is_unread(printed):
    scan = "<canvas id=c width=600 height=700></canvas><script>c.getContext('2d').fillRect(9, 9, 500, 600)</script>"
    (left,) = read_policy(printed(f"<p>{WITHIN}</p>{NEW_PAGE}{scan}")).rulebook.unread
    assert left.quote == ("This page is mostly a picture, so it may be a scan.", "page 2")


def test_a_watermark_stays_out_of_the_text(printed):
    watermark = '<p style="position: absolute; top: 0; rotate: -40deg; font-size: 40px">DRAFT</p>'
    assert pdf_blocks(printed(f"<p>{WITHIN}</p>{watermark}")) == [Paragraph(WITHIN, "page 1"), Aside("DRAFT", "page 1")]


@pytest.mark.parametrize("kind", ["ul", "ol"])
def test_a_list_in_a_pdf_is_read_as_on_the_web(printed, kind):
    markup = (
        f"<p>You can vote if all of these are true:</p><{kind}><li>you are 18 or over</li><li>you are a citizen</li>"
    )
    assert rules(printed(markup)) == ["age >= 18 years & citizen |- can_vote"]


def test_a_reference_to_a_number_in_a_pdf(printed):
    markup = f"<ol><li>{WITHIN}<li>{CARDS}<li>Clause 1 does not apply to sale items.</ol>"
    assert rules(printed(markup)) == [WITHIN_RULE, SALE_RULE, CARDS_RULE]


@pytest.mark.parametrize(
    "markup",
    [
        f"<ul><li hidden>Old<li>{CARDS}</ul>",
        f"<p hidden>Old<p>{CARDS}</p>",
        f'<div style="font-size:0"><p style="font-size:16px">{CARDS}</p></div>',
    ],
)
def test_what_may_show_within_hidden_markup_is_not_lost(markup):
    assert "Gift cards" in " ".join(unread(web_page(f"<p>{WITHIN}</p>{markup}")))


@pytest.mark.parametrize("warning", ["Sale items excluded", "Clearance items: non-refundable"])
def test_a_bold_warning_at_the_end_bears_on_the_rules_above_it(warning):
    policy = read_policy(f"# Returns\n\n{WITHIN}\n\n**{warning}**\n")
    assert policy.ask("can_returned", {"time_since_delivery": 5}).answer == "unknown"
