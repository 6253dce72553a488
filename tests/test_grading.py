"""The grade of each answer in answers.txt."""

from dataclasses import replace
from pathlib import Path

import pytest

from arglogic import InputError
from arglogic.logic.syntax import as_argument
from arglogic.marking import Question, check_question, grade, with_setting


def cases():
    key = None
    for line in (Path(__file__).parent / "answers.txt").read_text("utf-8").splitlines():
        if line[:2] in ("+ ", "- ", "? "):
            yield key, line[2:].replace("⏎", "\n"), {"+": True, "-": False, "?": None}[line[0]]
        elif line and not line.startswith("#"):
            key = line


def question(line):
    sequent, *settings = line.split(" @")
    found = Question("q", as_argument(sequent))
    for setting in settings:
        found = with_setting(found, *setting.split(" ", 1))
    check_question(found)
    return found


@pytest.mark.parametrize(("key", "answer", "correct"), list(cases()))
def test_a_grade(key, answer, correct):
    found = grade(answer, question(key))
    assert (found.correct, bool(found.feedback)) == (correct, not correct), found.feedback


@pytest.mark.parametrize(
    ("key", "answer", "share"),
    [
        ("A -> B, A |- B", "B -> A, A |- B", "2/3"),
        ("A -> B, A |- B", "A -> B, A, A |- B", "3/4"),
        ("|- A & B @kind table", "TFFT", "3/4"),
        ("A & B |- B @kind prove", "A & B :PR\nB :&I 1", "1/2"),
        ("A & B |- B @kind prove", "B :PR", "0"),
        ("|- P <-> Q @kind dnf", "P & Q", "1/2"),
        ("|- P <-> Q @kind dnf", "P <-> Q", "0"),
        ("A |- B @kind prove-or-refute", "It is invalid.", "1/4"),
        ('|- "R(x, y)" @kind free-variables', "x", "1/2"),
    ],
)
def test_partial_credit(key, answer, share):
    assert str(grade(answer, question(key)).share) == share


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("~" * 3_000 + "R(a, a)", "longer than the limit"),
        ("∀x ∃y R(x, y) & ∀x ∀y ∀z (Rxy & Ryz -> Rxz) & ∀x ~Rxx", "work limit"),
    ],
)
def test_a_huge_or_undecidable_answer_needs_review(answer, reason):
    found = grade(answer, question("|- R(a, a) & ~R(a, a)"))
    assert found.correct is None and reason in found.feedback


@pytest.mark.parametrize(
    ("key", "answer", "said"),
    [
        ("|- ∃x (D(x) & ∀y (D(y) -> y = x) & B(x))", "Ex(Dx & Bx)", "Uniqueness is missing"),
        ("|- ∃x ∃y (D(x) & D(y) & ~x = y)", "ExEy(Dx & Dy)", "Distinctness is missing"),
        ("|- ∃x ∃y ∃z (x != y & y != z & x != z & D(x) & D(y) & D(z))", "ExEyEz(Dx & Dy & Dz)", "Distinctness"),
        ("|- ∀x (~x = h -> L(h, x))", "AxLhx", "Distinctness is missing"),
        ("|- L(h, a) & ∀x (L(x, a) -> x = h)", "Lha", "'No one else' is missing"),
        ("|- ∀x (~x = h -> L(x, a))", "Ax(~x=h & Lxa)", "It has ∧ under ∀"),
        ("|- ∃x (D(x) & ∀y (D(y) -> x = y))", "Ex(Dx & Ey(Dy -> x=y))", "It has ∃ for ∀"),
        ("|- V & ~A", "V -> ~A", "It has → for ∧"),
        ("|- ∃x D(x)", "Ex(Dx & Ay(Dy -> y=x))", "a part too many"),
        ("|- (A | B) & C", "A | B", "says too little. Yours is true"),
        ("|- ~(C & L)", "~(C^L", "brackets do not match"),
        ("|- ~C & L", "~(C^L^L^(C", "a bracket is not closed"),
        ("|- ∀x L(x, h)", "AxLx", "In the key, L has 2 places"),
        ("|- ∀x F(x) @kind truth @in Domain: {1, 2}; F: {1}", "true", "false in this interpretation, as x = 2 shows"),
        ('|- "(A ~ B)" @kind wellformed', "yes", "¬ cannot follow (A"),
        ('|- "∀a F(a)" @kind wellformed', "yes", "a is a name"),
        (
            "P -> Q, ~Q |- ~P @kind prove",
            "P -> Q :PR\n~Q :PR\n P :AS\n Q :->E 1, 3\n ⊥ :~E 2, 4\n ~P :~I 3-5\n~P :R 6",
            "still indented",
        ),
    ],
)
def test_the_feedback_is_true(key, answer, said):
    assert said in grade(answer, question(key)).feedback


@pytest.mark.parametrize(
    ("answer", "correct"),
    [
        ("N: it is raining\nS: the street is wet\nN -> S", True),
        ("W: it rains, R: the street is wet, W -> R", True),
        ("W: it rains, R: the street is wet, R -> W", False),
        ("R: it is dry\nW: the street is wet\nR -> W", None),
    ],
)
def test_a_students_own_key_is_read(answer, correct):
    own = replace(question("|- R -> W @letters own"), meanings={"R": "it rains", "W": "the street is wet"})
    assert grade(answer, own).correct is correct


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("A, B |- C @kind equivalence", "two sentences"),
        ("A |- ~A @kind model", "contradict each other"),
        ("|- F(a) & G(a) @kind truth @in Domain: {1}; F: {1}; a: 1", "all the values of G"),
        ("|- A @kind connectives", "which connectives"),
        ("|- A @kind connectives @using ↑", "no connective"),
        ("|- A & B @kind wellformed", "kept as it is written"),
        ('|- "A & B" @kind wellformed', "only by convention"),
        ('|- "(A v E)" @kind wellformed', "v may stand for a sign"),
        ('|- "AxFx" @kind wellformed', "Ax may stand for a sign"),
        ('|- "A & B & C" @kind main-connective', "no formula of forall x"),
        ("|- ∀x F(x) -> G(x) @kind free-variables", "kept as it is written"),
    ],
)
def test_a_faulty_question_is_refused(key, cause):
    with pytest.raises(InputError, match=cause):
        question(key)
