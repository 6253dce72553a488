"""Marking a class: keys, the tables of quizzes, and what is handed back."""

import csv
import shutil
from pathlib import Path

import pytest

from arglogic import mark, prove
from arglogic.cli.mark import read_key
from arglogic.marking.questions import KINDS
from tests.conftest import EXAMPLES, STORED

KEY = "q1: R -> W, W |- R\nq2: |- ∃x (D(x) & B(x))\nq3: A & B |- B\n  @kind prove\n"


@pytest.mark.parametrize(
    ("answer", "correct"),
    [
        ("W -> R, W |- R", False),
        ("R & W |- W", False),
        ("R, W |- W", False),
        ("R, R, R -> W |- W", False),
        ("R, ~W -> ~R |- ~~W", True),
        ("P -> Q, P |- Q", None),
        ("R -> Q, R |- Q", None),
        ("W -> Q, W |- Q", False),
        ("w -> r, w |- r", False),
        ("Wet -> Rain, Wet |- Rain", False),
        ("Rain -> Wet, Rain |- Wet", None),
    ],
)
def test_each_premise_must_match_its_own_with_the_letters_of_the_key(answer, correct):
    marking = mark(answer, "R -> W, R |- W")
    assert (marking.equivalent, marking.correct, bool(marking)) == (True, correct, bool(correct))


@pytest.mark.parametrize(
    ("answer", "key", "slip"),
    [
        ("B -> A", "A -> B", "reversed"),
        ("A <-> B", "A -> B", "↔ for →"),
        ("A -> B", "A <-> B", "→ for ↔"),
        ("~A & ~B", "~(A & B)", "wrong scope"),
        ("~(A -> B)", "~A -> B", "wrong scope"),
        ("∀x (A(x) -> ~B(x))", "~∀x (A(x) -> B(x))", "wrong scope"),
        ("∃x (A(x) -> B(x))", "∃x (A(x) & B(x))", "→ under ∃"),
        ("∀x (A(x) & B(x))", "∀x (A(x) -> B(x))", "∧ under ∀"),
        ("∃y ∀x L(x, y)", "∀x ∃y L(x, y)", "wrong order"),
        ("A & B", "A | B", "∧ for ∨"),
        ("A & B", "A & ~B", "negation is missing"),
    ],
)
def test_feedback_names_the_slip(answer, key, slip):
    (feedback,) = mark(f"|- {answer}", f"|- {key}").feedback
    assert slip in feedback


def test_feedback_has_a_situation_and_reaches_verify(cli):
    (found,) = cli("verify", "W -> R, R |- W", "--against", "R -> W, R |- W", "--json").objects
    assert found["against"]["correct"] is False
    assert found["against"]["feedback"][0].endswith(
        "Yours is true and the sentence false when R is true, and W is false."
    )


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def grades():
    return table("grades.csv")


def test_a_row_for_each_answer(cli, write):
    rows = [
        "Student,Question,Answer",
        'Ann,q1,"R -> W, W |- R"',
        'Bo,Q1,"W -> R, W |- R"',
        '=Cy,q1,"W, ~R -> ~W |- R"',
        "Di,q1,R -> |- R",
        "Ann,q2,Ex(Dx & Bx)",
        'Ann,q3,"A & B :PR\nB :&E 1"',
        'Bo,q3,"B :PR\nB :R 1"',
    ]
    outcome = cli("mark", write("a.csv", "\n".join(rows)), "--key", write("key.arg", KEY), "--out", "grades.csv")
    assert outcome.status == 0
    assert [row["correct"] for row in grades()] == ["true", "false", "false", "false", "true", "true", "false"]
    assert [grades()[2]["Student"], grades()[6]["feedback"]] == ["'=Cy", "B is not one of the premises."]
    assert grades()[3]["feedback"].startswith("The answer does not parse")
    assert "q1  1 of 4 answers correct (25%)\n     2 × W -> R, W |- R" in outcome.out


def test_a_column_for_each_question(cli, write):
    table = write("a.csv", "Name;Q1;Q2\nAnn;R -> W, W |- R;∃x (D(x) -> B(x))\nBo;;∃y (B(y) & D(y))\n")
    outcome = cli("mark", table, "--key", write("key.arg", KEY), "--out", "grades.csv", "--json")
    marks = [(found["Name"], found["question"], found["correct"]) for found in outcome.objects]
    assert marks == [("Ann", "q1", True), ("Ann", "q2", False), ("Bo", "q1", False), ("Bo", "q2", True)]
    assert [(row["q1 correct"], row["q1 feedback"]) for row in grades()] == [
        ("true", ""),
        ("false", "There is no answer."),
    ]
    assert "no answer was found to q3" in outcome.err


@pytest.mark.parametrize(
    ("question", "answer", "correct"),
    [
        ("q1", "~W", False),
        ("q1", "not sure", False),
        ("q1", "~P", None),
        ("q1.1", "∀x D(x) -> B(x)", False),
        ("q11", "Fa ^ W", True),
        ("proof1", "P xor Q, P |- ~Q", False),
        ("proof1", str(prove("P xor Q, P |- ~Q")), True),
    ],
)
def test_answers_that_only_look_right_or_wrong(cli, write, question, answer, correct):
    key = 'W = "it is wet"\nq1: |- ~R\nq1.1: |- ∀x (D(x) -> B(x))\nq11: |- F(a) & W\nproof1: P xor Q, P |- ~Q'
    table = write("a.csv", f'name,{question}. Symbolise this\nAnn,"{answer}"')
    assert [found["correct"] for found in cli("mark", table, "--key", write("k.arg", key), "--json").objects] == [
        correct
    ]


def test_a_row_that_cannot_be_marked_is_kept(cli, write):
    table = write("a.csv", "name,question,answer\nAnn,q9,A\nBo,q2,∃x (D(x) & B(x))\n")
    outcome = cli("mark", table, "--key", write("key.arg", KEY), "--out", "grades.csv")
    assert (outcome.status, [row["correct"] for row in grades()]) == (2, ["", "true"])
    assert "a.csv, line 2: the key has no question 'q9'" in outcome.err


def test_the_other_fields_of_a_record_reach_json(cli, write):
    (found,) = cli("verify", write("a.csv", "student,status,premises,conclusion\nAnn,late,p,p"), "--json").objects
    assert (found["student"], found["status"], found["status (original)"]) == ("Ann", "valid", "late")


TWO = "q1: |- C -> D\nq2: P -> Q, Q |- P\n    @kind validity\n    @points 2\n"
IMPORT_IDS = ",".join(7 * ['"{""ImportId"":""x""}"'])
QUALTRICS = f"""\
StartDate,Status,ResponseId,RecipientEmail,Q1,Q2,Q3
Start Date,Response Type,Response ID,Recipient Email,Your name,1. Symbolise it,2. Valid?
{IMPORT_IDS}
2026-01-05,IP Address,R_1,a@example.org,Ann,C -> D,invalid
2026-01-05,IP Address,R_2,b@example.org,Bo,D -> C,no
"""
CANVAS = """\
name,id,sis_id,section,section_id,submitted,attempt,"71: Symbolise:
it is cold only if it is dark",1.0,72: Is it valid?,2.0,n correct,n incorrect,score
Ann,11,s1,A,1,2026-01-05,1,C -&gt; D,0.0,invalid,0.0,0,2,0.0
Bo,12,s2,A,1,2026-01-05,1,D -> C,0.0,no,0.0,0,2,0.0
"""
GOOGLE = """\
"Timestamp","Username","Total score","Symbolise","Symbolise [Score]","Valid?","Valid? [Score]","Valid? [Feedback]"
1/5,Ann,0,C -> D,,invalid,,
1/5,Bo,0,D -> C,,no,,
"""
MICROSOFT = """\
ID,Start time,Email,Name,Total points,Question 2: valid?,Points - Question 2: valid?,Question 1,Points - Question 1
1,1/5,a@example.org,Ann,,invalid,,C -> D,
2,1/5,b@example.org,Bo,,no,,D -> C,
"""
MOODLE = """\
Last name,First name,Email address,Status,Grade/3.00,Question 1,Response 1,Right answer 1,Question 2,Response 2
A,Ann,a@example.org,Finished,0,Symbolise,C -> D,C -> D,Valid?,invalid
B,Bo,b@example.org,Finished,0,Symbolise,D -> C,C -> D,Valid?,no
"""
EXPORTS = {"google": GOOGLE, "microsoft": MICROSOFT, "moodle": MOODLE, "canvas": CANVAS, "qualtrics": QUALTRICS}
EXPORTS["qualtrics, cut down"] = "\n".join(line.split(",", 4)[4] for line in QUALTRICS.splitlines())
EXPORTS["fenced"] = f"```csv\n{GOOGLE}```\n"


@pytest.mark.parametrize("maker", EXPORTS)
def test_an_export_is_marked_as_it_is(cli, write, maker):
    outcome = cli("mark", write("a.csv", EXPORTS[maker]), "--key", write("quiz.arg", TWO), "--json", "--out", "marked")
    marks = [(each["question"], each["correct"], each["points"]) for each in outcome.objects]
    assert (outcome.status, marks) == (0, [("q1", True, 1), ("q2", True, 2), ("q1", False, 0), ("q2", True, 2)])
    totals = [(row.get("total") or row["quiz"], "Ann" in row.values()) for row in table("marked/gradebook.csv")]
    assert totals[maker == "canvas" :] == [("3", True), ("2", False)]


def test_canvas_gets_its_own_columns(cli, write):
    cli("mark", write("a.csv", CANVAS), "--key", write("quiz.arg", TWO), "--out", "marked")
    assert Path("marked/gradebook.csv").read_text("utf-8-sig").splitlines()[:3] == [
        "Student,ID,SIS User ID,SIS Login ID,Section,quiz",
        "Points Possible,,,,,3",
        "Ann,11,s1,,A,3",
    ]


@pytest.mark.parametrize(
    "text", ["Name,Valid?,Symbolise it\nAnn,no,C -> D", "Name,Valid?,Symbolise it,Remarks\nAnn,no,C -> D,"]
)
def test_columns_that_cannot_be_matched_are_listed(cli, write, text):
    given = "mark", write("a.csv", text), "--key", write("k.arg", TWO), "--json"
    outcome = cli(*given)
    assert (
        (outcome.status, outcome.out) == (2, "")
        and '"Valid?", "Symbolise it"' in outcome.err
        and "--column q1=" in outcome.err
    )
    assert [each["correct"] for each in cli(*given, "--column", "q1=Symb", "--column", "q2=Valid?").objects] == [
        True,
        True,
    ]


def test_an_answer_is_never_taken_for_the_header(cli, write):
    given = write("a.csv", "question,answer\na,C -> D\nc,C\n"), "--key", write("k.arg", "a: |- C -> D\nc: |- C")
    assert [(each["question"], each["correct"]) for each in cli("mark", *given, "--json").objects] == [
        ("a", True),
        ("c", True),
    ]


def test_our_own_grades_are_marked_the_same_again(cli, write):
    cli("mark", write("a.csv", "name,q1\nAnn,-C | D\n"), "--key", write("k.arg", TWO), "--out", "grades.csv")
    cli("mark", "grades.csv", "--key", "k.arg", "--out", "again.csv")
    assert table("again.csv") == grades() and (grades()[0]["q1"], grades()[0]["q1 correct"]) == ("'-C | D", "true")


@pytest.mark.parametrize("defined", ['S(x) = "x sings"\nq: |- S(i)', 'Sx = "x sings"\nq: |- Si'])
def test_a_name_that_the_key_defines_keeps_its_meaning(cli, write, defined):
    key = write("k.arg", f'i = "Ingmar"\nb = "Bo"\n{defined}')
    outcome = cli("mark", write("a.csv", "q\nS(b)\nSi\nS(i)"), "--key", key, "--json")
    assert [each["correct"] for each in outcome.objects] == [False, True, True] and outcome.err == ""
    assert "Bo sings, and Ingmar does not sing" in outcome.objects[0]["feedback"]


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("q1: P |- Q\n@kind prove", "line 1: question q1: it asks for a proof, but the conclusion does not follow"),
        ("q1: P |- P\n@kind countermodel", "there is none"),
        ("q1: P |- P\n@kind classify", "only one sentence"),
        ("q1: |- ∀x F(x)\n@kind table", "has no truth table"),
        ("q1: |- P\n@kind essay", "It is one of symbolise, prove"),
        ("q1: |- P\n@point 2", "line 2: @point is not known"),
        ("q1: |- P\n@points -1", "needs a number"),
        ("q1: P |- P\n@rules basic, HS", "there is no rule 'HS'"),
        ("q1: |- P\nQ1: |- Q", "another question has this name"),
        ("q1: |- P\nq2: |- &\nq3: |- &", "2 of 3 records cannot be used"),
    ],
)
def test_a_faulty_key_is_refused(cli, write, key, message):
    outcome = cli("mark", write("a.csv", "q1\nP"), "--key", write("k.arg", key))
    assert outcome.status == 2 and message in outcome.err and "--skip-bad" not in outcome.err


def test_settings_at_the_top_hold_for_every_question(cli, write):
    key = write("k.arg", "@points 3\n@partial yes\nq1: A -> B, A |- B\nq2: A -> B, A |- B\n  @partial no")
    outcome = cli("mark", write("a.csv", 'q1,q2\n"B -> A, A |- B","B -> A, A |- B"'), "--key", key, "--json")
    assert [each["points"] for each in outcome.objects] == [2, 0]


UNSURE = "student,question,answer\nAnn,q1,Q -> P\nAnn,q2,no\nBo,q1,Q ⊃ P\nBo,q2,yes\nCy,q1,C > D\n"


def totals():
    return [(row["student"], row["total"]) for row in table("marked/gradebook.csv")]


def test_a_decision_is_made_once_and_kept(cli, write):
    given = "mark", write("a.csv", UNSURE), "--key", write("k.arg", TWO), "--out", "marked"
    assert (cli(*given).status, totals()) == (3, [("Ann", ""), ("Bo", ""), ("Cy", "1")])
    (row,) = table("marked/review.csv")
    assert (row["answer"], row["students"]) == ("Q -> P", "2")
    review = Path("marked/review.csv")
    review.write_text(review.read_text("utf-8-sig").replace("Q -> P,,", "Q -> P,0.5,Use C and D."))
    for _ in range(2):
        assert (cli(*given).status, totals()) == (0, [("Ann", "2.5"), ("Bo", "0.5"), ("Cy", "1")])
    assert "q1: 0.5 of 1. Use C and D." in table("marked/gradebook.csv")[1]["feedback"]
    write("k.arg", TWO.replace("C -> D", "C -> E"))
    outcome = cli(*given)
    assert outcome.status == 3 and "does not count" in outcome.err and "Use C and D." in review.read_text("utf-8-sig")


def test_the_first_version_of_the_decisions_opens(cli, write):
    Path("marked").mkdir()
    shutil.copy(STORED / "review-1.csv", "marked/review.csv")
    cli("mark", write("a.csv", UNSURE), "--key", write("k.arg", TWO), "--out", "marked")
    assert totals() == [("Ann", "3"), ("Bo", "1"), ("Cy", "1")]


def test_a_mistyped_decision_changes_no_file(cli, write):
    Path("marked").mkdir()
    write("marked/review.csv", text := "question,answer,decision\nq1,Q -> P,5\n")
    outcome = cli("mark", write("a.csv", UNSURE), "--key", write("k.arg", TWO), "--out", "marked")
    assert "line 2: '5' is no decision" in outcome.err
    assert [path.read_text() for path in Path("marked").iterdir()] == [text]


def test_the_pages_keep_text_as_text_and_print_a_sheet_for_each_student(cli, write, browser):
    hostile = "<img src=x onerror=alert(1)><script>alert(1)</script>"
    cli(
        "mark",
        write("a.csv", f"name,q1\n{hostile},{hostile}\n=1+1,@C\n"),
        "--key",
        write("k.arg", TWO),
        "--out",
        "marked",
    )
    page = browser.new_page()
    for name in ("class.html", "feedback.html"):
        page.goto(Path("marked", name).resolve().as_uri())
        if name == "class.html":
            page.get_by_role("link", name="q1").click()
        assert hostile in page.inner_text("body") and page.locator("img, script").count() == 0
    assert page.pdf().count(b"/Type /Page\n") == 2
    page.get_by_role("link", name="=1+1").click()
    assert page.locator(".student:visible").all_inner_texts()[0].count("=1+1") == 2
    assert page.pdf().count(b"/Type /Page\n") == 1
    assert (table("marked/gradebook.csv")[1]["name"], table("marked/review.csv")[-1]["answer"][0]) == ("'=1+1", "'")


def test_a_question_for_the_name_does_not_shift_qualtrics_columns(cli, write):
    text = QUALTRICS.replace("Your name,1. Symbolise it,2. Valid?", "Please type your name,Symbolise it,Valid?")
    outcome = cli("mark", write("a.csv", text), "--key", write("k.arg", TWO), "--json")
    assert [each["correct"] for each in outcome.objects] == [True, True, False, True]


def test_a_column_that_may_name_the_student_reaches_the_gradebook(cli, write):
    cli("mark", write("a.csv", "Who,q1\nAnn,C -> D"), "--key", write("k.arg", TWO), "--out", "marked")
    assert table("marked/gradebook.csv")[0]["Who"] == "Ann"


WORDED = 'q1: |- R\n    @text "it rains"\nq2: |- R | S\n    @text "it rains or snows"\n'


def test_shuffled_questions_are_found_by_their_words(cli, write):
    rows = ["A,Say: it rains.,R,Say: it rains or snows.,R v S", "B,Say: it rains or snows.,R v S,Say: it rains.,R"]
    answers = write("a.csv", "\n".join(["Surname,Question 1,Response 1,Question 2,Response 2", *rows]))
    cli("mark", answers, "--key", write("k.arg", WORDED), "--out", "marked")
    assert [row["total"] for row in table("marked/gradebook.csv")] == ["2", "2"]
    refused = cli("mark", answers, "--key", write("bare.arg", "q1: |- R\nq2: |- R | S\n"))
    assert refused.status == 2 and "needs a `@text`" in refused.err


def test_a_students_best_finished_attempt_counts(cli, write):
    attempts = ["A,Finished,R,R v S", "A,Finished,S,S", "B,In progress,R,R v S", "B,Finished,R,-"]
    attempts += ["C,Finished,R,-", "C,Finished,R,(R v S", "D,Finished,R,R v S", "D,Finished,R,(R v S"]
    answers = write("a.csv", "\n".join(["Surname,State,Response 1,Response 2", *attempts]))
    cli("mark", answers, "--key", write("k.arg", WORDED), "--out", "marked")
    assert [row["total"] for row in table("marked/gradebook.csv")] == ["2", "1", "", "2"]
    assert "C; D" in Path("marked/class.html").read_text("utf-8")
    singly = write("b.csv", "name,question,answer\nA,q1,S\nA,q2,R v S\nA,q1,R\n")
    cli("mark", singly, "--key", "k.arg", "--out", "singly")
    assert [row["total"] for row in table("singly/gradebook.csv")] == ["2"]


@pytest.mark.parametrize("who", ["Email,anonymous", "Section,A"])
def test_rows_that_name_no_one_stay_apart(cli, write, who):
    column, value = who.split(",")
    answers = write("a.csv", f"{column},q1,q2\n{value},R,R v S\n{value},R & S,R & S\n")
    cli("mark", answers, "--key", write("k.arg", WORDED), "--out", "marked")
    assert [row["total"] for row in table("marked/gradebook.csv")] == ["2", "0"]


def test_a_free_answer_is_decided_by_hand_and_a_rejected_one_keeps_our_reason(cli, write):
    key = write("k.arg", 'q1: |- "What is validity?"\n    @kind free\n    @points 3\nq2: |- R | S\n')
    command = "mark", write("a.csv", "name,q1,q2\nA,It keeps truth.,(R v S\n"), "--key", key, "--out", "marked"
    assert cli(*command).status == 3
    write("marked/review.csv", "question,answer,decision\nq1,It keeps truth.,2\nq2,(R v S,wrong\n")
    assert cli(*command).status == 0
    (row,) = table("marked/gradebook.csv")
    assert row["feedback"].startswith("q1: 2 of 3.\nq2: 0 of 1. Its brackets do not match.")
    assert "What is validity?" in Path("marked/feedback.html").read_text("utf-8")


def test_one_slip_on_different_lines_is_one_and_the_hardest_question_leads(cli, write):
    key = write("k.arg", "q1: |- A\nq2: A | A |- A\n    @kind prove\n")
    proofs = "A v A :PR\nA :vE 1", "A v A :PR\nA v A :R 1\nA :vE 2"
    cli(
        "mark",
        write("a.csv", "q1,q2\n" + "".join(f'A,"{proof}"\n' for proof in proofs)),
        "--key",
        key,
        "--out",
        "marked",
    )
    page = Path("marked/class.html").read_text("utf-8")
    assert "2 × ∨E must cite 1 line and 2 subproofs" in page and page.index("#question-2") < page.index("#question-1")


def test_the_example_key_has_every_kind(cli):
    questions = read_key(str(EXAMPLES / "term.arg"))
    assert {question.kind or "symbolise" for question in questions.values()} == set(KINDS)
    marks = cli("mark", EXAMPLES / "term.csv", "--key", EXAMPLES / "term.arg", "--json").objects
    assert {(one["student"], one["correct"]) for one in marks if one["question"] != "q19"} == {
        ("1", True),
        ("2", False),
    }
