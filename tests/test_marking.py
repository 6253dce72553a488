"""Grades for symbolisations and proofs."""

import csv
from pathlib import Path

import pytest

from arglogic import mark, prove

KEY = "q1: R -> W, W |- R\nq2: |- ∃x (D(x) & B(x))\nq3: A & B |- B\n"


@pytest.mark.parametrize(
    ("answer", "correct"),
    [
        ("W -> R, W |- R", False),
        ("R & W |- W", False),
        ("R, W |- W", False),
        ("R, R, R -> W |- W", False),
        ("R, ~W -> ~R |- ~~W", True),
        ("P -> Q, P |- Q", True),
        ("R -> Q, R |- Q", True),
        ("W -> Q, W |- Q", False),
        ("w -> r, w |- r", False),
        ("Wet -> Rain, Wet |- Rain", False),
        ("Rain -> Wet, Rain |- Wet", True),
    ],
)
def test_each_premise_must_match_its_own_with_the_letters_of_the_key(answer, correct):
    marking = mark(answer, "R -> W, R |- W")
    assert (marking.equivalent, marking.correct, bool(marking)) == (True, correct, correct)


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


def grades():
    with Path("grades.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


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
        ("q1", "~P", True),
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
