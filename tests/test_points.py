"""Sides and key points, with the real encoder."""

import csv
import json
from pathlib import Path

import pytest

from arglogic import Index, InputError, Judgement, NLIMeasure, Passage, key_points, load
from arglogic.nl.debate import LocalDecomposer, SideJudge
from arglogic.nl.debate.declarations import declared_side, reasons_in
from arglogic.nl.models import Encoder
from arglogic.report.points import points_page
from tests.conftest import EXAMPLES, SMALL_MODEL
from tests.llm_server import completion
from tests.scripted import Sided

TOPIC = "School should start later"
COMMENTS = load(EXAMPLES / "comments.csv")
SIDES = {c.text: "pro" if int(c.id) <= 12 else "con" for c in COMMENTS if int(c.id) <= 24}
KNOWING = NLIMeasure(judge=Sided(SIDES))


def grouped(points):
    return [(point.stance, point.text is not None, sorted(map(int, point.ids))) for point in points]


def test_each_comment_is_in_one_point_of_its_side():
    found = key_points(COMMENTS, TOPIC, measure=KNOWING)
    assert sorted(int(name) for point in found for name in point.ids) == list(range(1, 27))
    assert [group for group in grouped(found) if group[0] != "pro"] == [
        ("con", True, [13, 14, 15, 16, 17]),
        ("con", True, [18, 19, 20, 24]),
        ("con", True, [21, 22, 23]),
        ("unclear", False, [25, 26]),
    ]
    for point in filter(lambda point: point.text, found):
        assert any(point.text.rstrip(".").lower() in comment.text.lower() for comment in point.comments)


def test_top_sets_the_number_of_points():
    found = key_points(COMMENTS, TOPIC, top=2, measure=KNOWING)
    assert [point.stance for point in found if point.text] == ["pro", "pro", "con", "con"]


def test_own_points_are_matched_and_kept_even_if_nobody_makes_them():
    own = [Passage(text, labels={"stance": "con"}) for text in ("Sport and clubs would suffer", "Penguins are cold")]
    found = [point for point in key_points(COMMENTS, TOPIC, points=own, measure=KNOWING) if point.text]
    assert [(point.text, sorted(point.ids)) for point in found] == [
        (own[0].text, ["18", "19", "20"]),
        (own[1].text, []),
    ]


def test_entailment_decides_between_two_own_points():
    class Entailing(Sided):
        def judge(self, pairs):
            return [
                Judgement(True, 1.0) if b == "B" else v for (_, b), v in zip(pairs, super().judge(pairs), strict=True)
            ]

    own = [Passage(text, labels={"stance": "con"}) for text in ("A", "B")]
    found = key_points(COMMENTS, TOPIC, points=own, measure=NLIMeasure(judge=Entailing(SIDES)))
    assert {point.text: point.count for point in found if point.text} == {"B": 12, "A": 0}


def test_copies_are_counted_and_a_bare_yes_makes_no_point():
    campaign = "The canteen could then serve a proper breakfast."
    texts = [c.text for c in COMMENTS[:12]] + [campaign] * 30 + ["Yes!"] * 5 + ["N/A"] * 5
    found = key_points(texts, TOPIC, measure=NLIMeasure(judge=Sided({**SIDES, campaign: "pro"})))
    assert found[0].count >= 30 and campaign in [comment.text for comment in found[0].comments]
    assert [(p.stance, p.text, p.comments[-1].text) for p in found[-2:]] == [
        ("pro", None, "Yes!"),
        ("unclear", None, "N/A"),
    ]


def test_a_campaign_is_a_point_under_top_too():
    campaign = "Penguins should be told."
    texts, judge = [c.text for c in COMMENTS[:12]] + [campaign] * 30, Sided({**SIDES, campaign: "pro"})
    found = [point for point in key_points(texts, TOPIC, top=2, measure=NLIMeasure(judge=judge)) if point.text]
    assert len(found) == 2 and campaign in [comment.text for comment in found[0].comments]


@pytest.mark.parametrize(("given", "side"), [("Strongly disagree", "con"), ("Yes", "pro"), ("Neutral", "unclear")])
def test_the_answers_of_a_survey_are_stances(given, side):
    comment = Passage(COMMENTS[13].text, TOPIC, labels={"stance": given})
    assert [point.stance for point in key_points([comment], use_stance=True, measure=KNOWING)] == [side]


def test_many_unclear_comments_get_a_warning(caplog):
    assert "may mislead" not in points_page(key_points(COMMENTS, TOPIC, measure=KNOWING), "quoted", 0) + caplog.text
    page = points_page(key_points(COMMENTS[-4:], TOPIC, measure=KNOWING), "quoted", 0)
    assert "the side of 2 of 4 comments is unclear" in caplog.text and "may mislead" in page


def test_a_topic_column_that_hides_the_given_topic_gets_a_warning(caplog):
    key_points([Passage(COMMENTS[0].text, "Transport")], TOPIC, measure=KNOWING)
    assert 'their own topic, such as "Transport"' in caplog.text


def test_a_stance_is_read_only_on_request():
    flipped = [Passage(c.text, TOPIC, id=c.id, labels={"stance": "con" if c.id != "2" else ""}) for c in COMMENTS[:3]]
    assert {point.stance for point in key_points(flipped, measure=KNOWING)} == {"pro"}
    found = key_points(flipped, use_stance=True, measure=KNOWING)
    assert {c.id: (p.stance, c.confidence is None) for p in found for c in p.comments} == {
        "1": ("con", True),
        "2": ("pro", False),
        "3": ("con", True),
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "no topic"),
        ({"topic": "How should the school day change?"}, "no clear for and against"),
        ({"topic": "Do you oppose a later start?"}, "no clear for and against"),
        ({"topic": TOPIC, "top": 0}, "top"),
        ({"topic": TOPIC, "top": 2, "points": ["Sleep"]}, "either"),
        ({"topic": TOPIC, "points": []}, "empty"),
        ({"topic": TOPIC, "use_stance": True}, "no stance column"),
    ],
)
def test_what_cannot_be_used(arguments, cause):
    with pytest.raises(InputError, match=cause):
        key_points(COMMENTS, measure=KNOWING, **arguments)


@pytest.mark.parametrize(
    ("text", "side", "rest"),
    [
        ("I strongly oppose this. It is dear.", -1, "It is dear."),
        ("As a parent I support the proposal.", 1, ""),
        ("Terrible idea!", -1, ""),
        ("No comment", 0, ""),
        ("No child should walk in the dark.", 0, None),
        ("I agree that it is dear.", 0, None),
        ("Yes, but not here.", 0, "but not here."),
        ("I don't think I support this.", 0, None),
        ("As a parent I wish I could say I support this.", 0, None),
        ("Not sure I support this.", 0, None),
        ("It is dear, so I oppose this.", -1, "It is dear, so ."),
        ("No, no, no!", -1, ""),
        ("Yes and no", 0, ""),
        ("Fully behind this.", 1, ""),
        ("Hate the idea. It is dear.", -1, "It is dear."),
        ("I hate the idea of walking in the dark.", 0, None),
        ("Good idea, do it.", 1, ""),
    ],
)
def test_declared_sides(text, side, rest):
    assert (declared_side(text), reasons_in(text)) == (side, text if rest is None else rest)


def test_a_few_comments_are_not_grouped_by_a_word_that_they_share_by_chance():
    sleep = [
        "Honestly, teenagers are exhausted.",
        "Frankly, pupils yawn through the first lesson.",
        "My son is honestly half asleep at breakfast.",
        "Frankly, adolescents need more rest.",
        "Honestly, kids doze off in class.",
        "Our daughter is frankly too tired to learn.",
    ]
    traffic = [
        "Honestly, the roads are jammed at eight.",
        "Frankly, rush hour traffic is a nightmare.",
        "My bus is honestly stuck behind commuters.",
        "Frankly, fewer cars would queue at the junction.",
        "Honestly, congestion would ease.",
        "Our street is frankly gridlocked by drivers.",
    ]
    found = key_points(sleep + traffic, TOPIC, measure=NLIMeasure(judge=Sided(dict.fromkeys(sleep + traffic, "pro"))))
    assert sorted(grouped(found)) == [("pro", True, [1, 2, 3, 4, 5, 6]), ("pro", True, [7, 8, 9, 10, 11, 12])]


def test_only_doubtful_texts_get_a_second_opinion():
    sure, weak, elsewhere = "School is too early.", "School is fine.", "Cats purr."
    reply = 'Asked whether school should start later, she said: "{}"'.format
    first, second = Sided({sure: "pro", elsewhere: "pro"}), Sided({reply(weak): "con"})
    margins = SideJudge(first, second).margins([Passage(text, TOPIC) for text in (sure, weak, elsewhere)])
    assert (margins, {text for text, _ in second.asked}) == ([0.5, -0.125, 0], {reply(weak), reply(elsewhere)})


def test_a_clear_reply_is_not_judged_against_the_negation():
    second = Sided({'Asked whether NATO should grow, she said: "Why not?"': "pro"})
    assert SideJudge(Sided({}), second).margins([Passage("Why not?", "NATO should grow")]) == [1]
    assert [claim for _, claim in second.asked] == ["She thinks NATO should grow."]


def test_near_neighbours_settle_a_weak_side():
    class Weak(Sided):
        def judge(self, pairs):
            found = zip(pairs, super().judge(pairs), strict=True)
            return [v._replace(probability=v.probability / 500) if a == COMMENTS[13].text else v for (a, _), v in found]

    judge, passages = SideJudge(Weak(SIDES)), [Passage(c.text, TOPIC) for c in COMMENTS]
    assert judge.sides(passages[13:14], Encoder())[0].stance == "unclear"
    assert judge.sides(passages, Encoder())[13].stance == "con"


def test_a_long_comment_is_judged_in_parts():
    judge = Sided({})
    SideJudge(judge).margins([Passage("Children are tired in the morning. " * 100, TOPIC)])
    assert len(judge.asked) == 8 and max(len(text) for text, _ in judge.asked) <= 1000


def test_released_estimators_report_the_side_that_they_use():
    measure = NLIMeasure("closure", Sided({}), LocalDecomposer(Sided(SIDES)), topic=TOPIC)
    texts = [COMMENTS[0], COMMENTS[13], COMMENTS[24], Passage("It rains.", claim="It is wet.")]
    assert measure.sides(texts) == ["pro", "con", "unclear", None]


def test_an_index_files_texts_under_their_inferred_side(caplog):
    passages = [Passage(c.text, TOPIC, id=c.id) for c in (COMMENTS[0], COMMENTS[13], COMMENTS[24])]
    with Index("i.db") as index:
        index.add(passages)
        assert "3 texts have a topic and no stance" in caplog.text
        assert index.add(passages, judge=Sided(SIDES)) == ["1", "14"]
        assert index.add(passages, judge=Sided(SIDES)) == []
        assert {found.stance: found.ids for found in index.search(TOPIC)} == {"pro": ("1",), "con": ("14",)}


def test_the_command_writes_a_safe_page_and_a_row_for_each_comment(cli, write):
    extra = '27,"=1+1 <script>alert(1)</script> School should not start later."\n28,\n'
    source = write("c.csv", (EXAMPLES / "comments.csv").read_text() + extra)
    command = "points", source, "--topic", TOPIC, "--nli-model", SMALL_MODEL
    assert "--skip-bad" in cli(*command).err
    found = cli(*command, "--skip-bad", "--out", "p.html", "--out", "p.csv", "--json").objects
    assert set(found[0]) == {"topic", "stance", "text", "count", "ids"} and sum(p["count"] for p in found) == 27
    rows = list(csv.DictReader(Path("p.csv").read_text("utf-8-sig").splitlines()))
    assert [row["id"] for row in rows] == [str(n) for n in range(1, 28)] and rows[-1]["text"].startswith("'=")
    assert {row["id"]: row["stance"] for row in rows} == {name: p["stance"] for p in found for name in p["ids"]}
    page = Path("p.html").read_text("utf-8")
    assert "<script" not in page and page.count("<li>") == 27 and "1 record could not be read" in page
    own = write("own.txt", "- Pupils need more sleep\r\n\r\n2. Parents have to work\r\n")
    named = {p["text"] for p in cli(*command, "--skip-bad", "--points", own, "--json").objects}
    assert named == {"Pupils need more sleep", "Parents have to work", None}
    assert [cli(*command, "--out", name).status for name in (source, "p.pdf")] == [2, 2]


def test_an_llm_finds_the_sides_and_words_the_points(cli, server):
    def reply(request):
        asked = json.loads(request["messages"][1]["content"])
        replies = {
            "Leaning": lambda: {
                "reason": "So it reads.",
                "side": {"pro": "agrees", "con": "disagrees"}.get(SIDES.get(asked["comment"]), "neither"),
            },
            "Point": lambda: {"point": f"{len(asked['comments'])} of one mind"},
            "Entailment": lambda: {"reason": "They differ.", "answer": "no", "confidence": 0.9},
        }
        return completion(replies[request["response_format"]["json_schema"]["name"]]())

    server.replies = [reply]
    command = "points", EXAMPLES / "comments.csv", "--topic", TOPIC, "--judge", "llm", "--base-url", server.url
    found = cli(*command, "--json").objects
    assert [p["text"] for p in found if p["stance"] == "con"] == [f"{n} of one mind." for n in (5, 4, 3)]
    assert found[-1]["ids"] == ["25", "26"]
