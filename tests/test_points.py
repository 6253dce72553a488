"""Key points, with the real encoder."""

import csv
import re
from pathlib import Path

import pytest

from arglogic import InputError, Judgement, KeyPoint, LocalJudge, NLIMeasure, Passage, key_points, load
from arglogic.formats.comments.point_tables import read_table, write_table
from arglogic.formats.files.opening import ReadingOptions
from arglogic.nl.debate import Comment, comments_in
from arglogic.nl.debate.claims import claims_in
from arglogic.nl.models.local_judge import fresh_classifier
from arglogic.report.points import points_page
from tests.conftest import EXAMPLES, SMALL_MODEL

TOPIC, OPEN = "School should start later", "How should the school day change?"
COMMENTS = load(EXAMPLES / "comments.csv")
SIDES = {c.text: "pro" if int(c.id) <= 12 else "con" for c in COMMENTS if int(c.id) <= 24}
GROUPS = [range(1, 6), range(6, 10), range(10, 13), range(13, 18), range(18, 21), range(21, 24)]
MAKES = {COMMENTS[n - 1].text: {number} for number, group in enumerate(GROUPS) for n in group}
STORED = Path(__file__).with_name("stored")


class Knowing:
    """Knows each text's side and points. A claim is of the text that has its words."""

    def __init__(self, makes=MAKES, sides=SIDES, denies=()):
        self.makes, self.sides, self.denies = makes, sides, denies

    def judge(self, pairs):
        return [self._judgement(*pair) for pair in pairs]

    def _judgement(self, text, claim):
        if said := re.search(r'said: "(.*)"', text):
            points = self.makes.get(self._source(claim.removeprefix("She thinks that ")), set())
            if said[1] in self.denies:
                return Judgement(False, 0.3, contradiction=0.6)
            entails = bool(points) and points <= self.makes.get(said[1], set())
        else:
            side = self.sides.get(self._source(text))
            entails = claim == {"pro": f"{TOPIC}.", "con": "School should not start later."}.get(side)
        return Judgement(entails, float(entails))

    def _source(self, claim):
        return next((text for text in {**self.makes, **self.sides} if claim.lower().rstrip(".") in text.lower()), None)


def found_in(comments, topic=TOPIC, judge=None, **options):
    return key_points(comments, topic, measure=NLIMeasure(judge=judge or Knowing()), **options)


def grouped(points):
    return [(point.stance, sorted(map(int, point.ids))) for point in points if point.text]


def test_a_point_has_the_comments_that_entail_it_and_is_in_the_words_of_one():
    found = found_in(COMMENTS)
    # The encoder puts 9 too far from its point for the judge to be asked.
    expected = (("pro" if group[0] < 13 else "con", [n for n in group if n != 9]) for group in GROUPS)
    assert sorted(grouped(found)) == sorted(expected)
    assert [(p.stance, p.ids, p.set_aside) for p in found if not p.text] == [
        ("pro", ("9",), None),
        ("con", ("24",), None),
        ("unclear", ("25",), None),
        ("unclear", ("26",), "junk"),
    ]
    for point in filter(lambda point: point.text, found):
        assert any(point.text.rstrip(".").lower() in comment.text.lower() for comment in point.comments)


def test_a_comment_that_contradicts_a_point_is_not_under_it():
    assert ("pro", [1, 2, 3, 5]) in grouped(found_in(COMMENTS, judge=Knowing(denies=[COMMENTS[3].text])))


def test_the_second_judge_removes_what_it_does_not_find():
    class Hesitant(Knowing):
        def judge(self, pairs):
            return [verdict._replace(probability=0.8 * verdict.probability) for verdict in super().judge(pairs)]

    own = [Passage(COMMENTS[0].text, labels={"stance": "pro"})]
    measure = NLIMeasure(judge=Hesitant(), side_judge=Knowing({**MAKES, COMMENTS[1].text: set()}))
    assert grouped(key_points(COMMENTS, TOPIC, points=own, measure=measure)) == [("pro", [1, 3, 4, 5])]


def test_a_comment_may_make_two_points():
    both = "With more sleep, pupils would get better marks."
    found = found_in([*COMMENTS, both], judge=Knowing({**MAKES, both: {0, 1}}, {**SIDES, both: "pro"}))
    assert sorted(ids[0] for _, ids in grouped(found) if 27 in ids) == [1, 6]


def test_top_limits_the_points_of_each_side():
    assert [stance for stance, _ in grouped(found_in(COMMENTS, top=2))] == ["pro", "pro", "con", "con"]


def test_own_points_are_matched_and_kept_even_if_nobody_makes_them():
    own = [Passage(text, labels={"stance": "con"}) for text in ("After-school clubs would suffer", "Penguins are cold")]
    assert grouped(found_in(COMMENTS, points=own)) == [("con", [18, 19, 20]), ("con", [])]


def test_an_open_question_has_themes_and_no_sides():
    found = found_in(COMMENTS, OPEN)
    assert sorted(grouped(found), key=lambda each: each[1]) == [(None, list(group)) for group in GROUPS]
    assert "sleep" in next(point.theme for point in found if "1" in point.ids).lower()
    assert {comment.stance for comment in comments_in(found)} == {None}


def test_one_misfiled_comment_does_not_head_a_side():
    misfiled = Knowing(sides={**SIDES, COMMENTS[19].text: "pro"})
    found = found_in(COMMENTS, judge=misfiled, points=[COMMENTS[19].text])
    assert grouped(found) == [("unclear", [18, 19, 20])]


def test_a_point_of_design_takes_no_side():
    texts = ["School should open at half past nine.", "Half past nine is the right time to open."]
    judge = Knowing({text: {0} for text in texts}, dict.fromkeys(texts, "pro"))
    assert [grouped(found_in(texts, judge=judge, points=[text])) for text in texts] == [
        [("unclear", [1, 2])],
        [("pro", [1, 2])],
    ]


@pytest.mark.parametrize(
    ("text", "labels", "why"),
    [
        ("Foo!", {}, "junk"),
        ("testing 123", {}, "junk"),
        ("I don't get it.", {}, "about oneself"),
        ("I am a retired plumber", {}, "about oneself"),
        ("I work nights and need quiet mornings.", {}, None),
        ("Homework", {}, None),
        ("Wifi", {}, None),
        ("I am a strong opponent.", {}, None),
        ("I live too far away to get there by eight.", {}, None),
        ("Cheap replica handbags shipped worldwide for free", {}, "off the subject"),
        ("Teenagers need sleep.", {"moderated": "-1"}, "rejected by a moderator"),
    ],
)
def test_what_is_set_aside(text, labels, why):
    found = found_in([*COMMENTS[:12], Passage(text, id="x", labels=labels)], OPEN)
    assert [point.set_aside for point in found if "x" in point.ids] == [why]


def test_copies_authors_and_votes_are_counted():
    texts = ["The canteen could then serve a proper breakfast to every child."] * 2
    texts += [texts[0].replace("every", "each"), texts[0].replace("could then", "could not")]
    labels = [{"author-id": author, "agrees": "10", "disagrees": "2", "Region": author} for author in "aabc"]
    comments = [Passage(text, labels=each) for text, each in zip(texts, labels, strict=True)]
    found = found_in(comments, OPEN, Knowing({text: {0} for text in texts[:3]}))
    point = found[0]
    assert (point.count, point.copies, point.authors, point.votes) == (3, 2, 2, (30, 6))
    assert (point.count_by("region"), found[1].comments[0].copy_of) == ({"a": 2, "b": 1}, None)
    page = points_page(found, "Region")
    assert "by 2 authors · 2 are near copies · votes: 30 agree, 6 disagree · a 2, b 1" in page
    assert "Most votes agree" in page and "%" not in re.sub(r"(?s)<style.*</style>|<[^>]*>", "", page)


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("It sounds fair, but rents would rise.", ["It sounds fair, but rents would rise.", "Rents would rise."]),
        ("I think that buses are too slow.", ["Buses are too slow."]),
        ("If we wait, rents will rise.", ["If we wait, rents will rise."]),
        ("The grant is intended to help shops.", ["The grant is intended to help shops."]),
        ("These workers need help.", []),
        ("Very high property prices", []),
        ("Why are buses so slow?", []),
    ],
)
def test_claims_that_can_head_a_point(text, claims):
    assert claims_in(text, has_sides=True) == claims


@pytest.mark.parametrize(("given", "side"), [("Strongly disagree", "con"), ("Yes", "pro"), ("Neutral", "unclear")])
def test_the_answers_of_a_survey_are_stances(given, side):
    comment = Passage(COMMENTS[13].text, labels={"stance": given})
    assert [point.stance for point in found_in([comment], use_stance=True)] == [side]


def test_a_stance_is_read_only_on_request_and_keeps_a_comment_from_the_other_side():
    flipped = [Passage(c.text, id=c.id, labels={"stance": "con" if c.id == "2" else ""}) for c in COMMENTS]
    assert ("pro", [1, 2, 3, 4, 5]) in grouped(found_in(flipped))
    assert ("pro", [1, 3, 4, 5]) in grouped(found_in(flipped, use_stance=True))


def test_many_unclear_comments_get_a_warning(caplog):
    assert "may mislead" not in points_page(found_in(COMMENTS)) + caplog.text
    page = points_page(found_in(COMMENTS[-3:]))
    assert "the side of 1 of 2 comments is unclear" in caplog.text and "may mislead" in page


def test_a_topic_column_that_hides_the_given_topic_gets_a_warning(caplog):
    found_in([Passage(COMMENTS[0].text, "Transport")])
    assert 'their own topic, such as "Transport"' in caplog.text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "no topic"),
        ({"topic": "Do you oppose a later start?"}, "no clear for and against"),
        ({"topic": TOPIC, "top": 0}, "top"),
        ({"topic": TOPIC, "top": 2, "points": ["Sleep"]}, "either"),
        ({"topic": TOPIC, "points": []}, "empty"),
        ({"topic": TOPIC, "use_stance": True}, "no stance column"),
    ],
)
def test_what_cannot_be_used(arguments, cause):
    with pytest.raises(InputError, match=cause):
        key_points(COMMENTS, measure=NLIMeasure(judge=Knowing()), **arguments)


def test_a_judge_gives_what_its_model_gives_with_every_position():
    import torch
    from transformers import AutoModelForSequenceClassification

    whole, ours = AutoModelForSequenceClassification.from_pretrained(SMALL_MODEL).float(), fresh_classifier(SMALL_MODEL)
    for text in "A dog runs.", "A dog runs in the park, and then it sleeps. " * 30:
        inputs = ours.tokenizer(text, "It is awake.", return_tensors="pt")
        with torch.inference_mode():
            expected = whole(**inputs).logits.softmax(dim=1)[0, ours.labels.index("entailment")].item()
        found = LocalJudge(SMALL_MODEL).judge([(text, "It is awake.")])[0].probability
        assert found == pytest.approx(expected, abs=1e-4 if ours.network.dtype == torch.float32 else 0.03, rel=0.1)


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines(keepends=True)))


def save(path, rows, delimiter=","):
    with Path(path).open("w", newline="") as out:
        writer = csv.DictWriter(out, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def test_the_command_writes_a_safe_page_and_a_row_for_each_comment(cli, write):
    extra = '27,"=1+1 <script>alert(1)</script> School should not start later."\n28,\n28,Again.,and more\n'
    source = write("c.csv", (EXAMPLES / "comments.csv").read_text() + extra)
    command = "points", source, "--topic", TOPIC, "--nli-model", SMALL_MODEL
    assert "--skip-bad" in cli(*command).err
    found = cli(*command, "--skip-bad", "--out", "p.html", "--out", "p.csv", "--json").objects
    rows = rows_of("p.csv")
    assert [row["id"] for row in rows] == [str(n) for n in range(1, 29)] and rows[-2]["text"].startswith("'=")
    assert [point["ids"] for point in found if point["set_aside"] == "empty"] == [["28"]]
    assert cli("points", "p.csv", "--json").objects == found
    page = Path("p.html").read_text("utf-8")
    assert "<script" not in page and "1 record could not be read" in page
    own = write("own.txt", "- Pupils need more sleep\r\n\r\n2. Parents have to work\r\n")
    named = {p["text"] for p in cli(*command, "--skip-bad", "--points", own, "--json").objects}
    assert named == {"Pupils need more sleep", "Parents have to work", None}
    assert [cli(*command, "--out", name).status for name in (source, "p.pdf")] == [2, 2]
    assert "no column 'region'" in cli(*command, "--skip-bad", "--by", "region").err


def test_the_analysts_choices_are_kept_and_new_comments_join_them(cli, write):
    texts = ["The roads are full of potholes.", "Potholes ruin our roads.", "We need a new library.", "Plant trees."]
    lines = ["comment-id,comment-body,region", *(f"c{n},{text},North" for n, text in enumerate(texts))]
    source = write("c.csv", "\n".join(lines))
    command = "points", source, "--topic", "What should the town do?", "--nli-model", SMALL_MODEL, "--out", "p.csv"

    def listed(*more):
        found = cli(*command, "--json", *more).objects
        return {point["text"] or point["set_aside"]: sorted(point["ids"]) for point in found}

    assert sorted(listed().values()) == [["c0", "c1"], ["c2", "c3"]]
    rows = rows_of("p.csv")
    for row in rows[:3]:
        row["point"] = "The roads have potholes."
    rows[3]["set aside"] = "answered elsewhere"
    save("p.csv", rows[::-1], ";")
    edited = {"The roads have potholes.": ["c0", "c1", "c2"], "answered elsewhere": ["c3"]}
    assert listed() == edited == listed("--out", "p.html") and "a person then edited" in Path("p.html").read_text()
    write("c.csv", "\n".join([*lines, "c4,There are deep potholes in every road.,South"]))
    assert listed()["The roads have potholes."] == ["c0", "c1", "c2", "c4"]
    assert cli("points", "p.csv", "--json", "--by", "region").objects[0]["by"] == {"North": 3, "South": 1}
    before = Path("p.csv").read_bytes()
    write("c.csv", "\n".join(lines[:2]))
    assert "the table has edits" in cli(*command).err and Path("p.csv").read_bytes() == before


@pytest.fixture
def rerun(cli, write):
    """Runs on an edited copy of the stored table, with the comments as a later export has them."""

    def run(change=lambda rows: None, moderated=1):
        rows = rows_of(STORED / "points-1.csv")
        lines = [f'00{row["id"]},"{row["text"]} ☺",50,0,{moderated if row["id"] == "2" else 1}' for row in rows]
        change(rows)
        save("p.csv", rows)
        source = write("c.csv", "\n".join(["id,text,agrees,disagrees,moderated", *lines]))
        return cli("points", source, "--topic", TOPIC, "--out", "p.csv", "--json")

    return run


def test_a_later_export_brings_its_votes_and_moderation(rerun):
    found = rerun(moderated=-1).objects
    assert [(p["text"], p["ids"], p["agrees"]) for p in found if p["text"]] == [("Pupils need sleep.", ["1"], 50)]
    assert [p["ids"] for p in found if p["set_aside"] == "rejected by a moderator"] == [["2"]]


def test_a_table_that_lost_a_column_is_never_overwritten(rerun):
    assert rerun(lambda rows: [row.pop("arglogic points") for row in rows]).objects[0]["ids"] == ["1", "2"]
    assert "lacks its column 'text'" in rerun(lambda rows: [row.pop("text") for row in rows]).err


def test_a_mistyped_side_is_an_error(rerun):
    assert "line 2: 'Agianst' is no side" in rerun(lambda rows: rows[0].update(section="Agianst")).err


def test_a_column_of_the_analysts_own_is_an_edit():
    found = found_in([Passage(c.text, id=c.id, labels={"age": 0}) for c in COMMENTS])
    write_table(Path("p.csv"), found, [comment.id for comment in COMMENTS], is_edited=False)
    save("q.csv", [row | {"notes": "Ask again"} for row in rows_of("p.csv")])
    assert [read_table(name, ReadingOptions()).is_edited for name in ("p.csv", "q.csv")] == [False, True]


def test_a_stored_table_opens(cli):
    found = cli("points", STORED / "points-1.csv", "--json").objects
    assert [(p["stance"], p["text"], p["ids"], p["set_aside"], p["agrees"]) for p in found] == [
        ("pro", "Pupils need sleep.", ["1", "2"], None, 7),
        ("pro", "Marks would rise.", ["2"], None, 3),
        ("con", None, ["3"], None, 1),
        ("unclear", None, ["4"], "junk", 0),
    ]


@pytest.mark.parametrize(
    ("pro", "con", "confidence", "labels", "opening"),
    [
        (9, 13, 0.9, {}, "No majority can be told"),
        (9, 13, None, {}, "No majority can be told"),
        (4, 18, 0.9, {}, "Of the comments,"),
        (9, 13, None, {"stance": "given"}, "Of the comments,"),
    ],
)
def test_the_sides_have_one_count_and_no_majority_that_errors_could_make(pro, con, confidence, labels, opening, cli):
    sides = ["pro"] * pro + ["con"] * con
    comments = [Comment(str(n), f"Text {n}", confidence, stance=side, labels=labels) for n, side in enumerate(sides)]
    mixed = KeyPoint(TOPIC, "pro", "It is good.", tuple(c._replace(points=("It is good.",)) for c in comments))
    write_table(Path("p.csv"), [mixed], [comment.id for comment in comments], is_edited=False)
    tally = cli("points", "p.csv", "--out", "p.html").out.splitlines()[1].strip()
    assert tally.startswith(opening) and f"{pro} read as for, {con} as against" in tally
    assert tally in Path("p.html").read_text("utf-8")


def test_a_claim_that_points_back_is_no_headline():
    assert claims_in("Children should travel then. Buses are cheap.", has_sides=True) == ["Buses are cheap."]


def test_a_column_named_like_one_of_version_2_stays_the_users_own(cli):
    save("p.csv", [row | {"denies": "mine"} for row in rows_of(STORED / "points-1.csv")])
    cli("points", "p.csv", "--out", "new.csv")
    assert {row["denies (original)"] for row in rows_of("new.csv")} == {"mine"}
