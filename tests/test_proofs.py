"""The proof checker, the prover, and truth tables."""

import json

import pytest

from arglogic import Argument, InputError, LimitError, check_proof, export, parse, prove, read, truth_table
from arglogic.logic.syntax import as_argument
from arglogic.proofs import hint

EVERY_RULE = {
    "p :PR / p :R 1": "p :PR / q :R 1",
    "p :PR / q :PR / q & p :&I 1, 2": "p :PR / q :PR / q & r :&I 1, 2",
    "p & q :PR / q :/\\E 1": "p | q :PR / q :/\\E 1",
    "p :PR / q | p :\\/I 1": "p :PR / q & p :\\/I 1",
    "p | p :PR /  p :AS / -- /  p :AS / p :vE 4-4 1 2-2": "p | q :PR /  p :AS / -- /  p :AS / p :vE 1, 2-2, 4-4",
    " p :AS /  p | q :|I 1 / p -> p | q :->I 1-2": " p :AS /  p | q :|I 1 / p | q -> p :->I 1-2",
    "p -> q :PR / p :PR / q :->E 2, 1": "p -> q :PR / q :PR / p :->E 2, 1",
    " p :AS / -- /  p :AS / p <-> p :<->I 1-1, 3-3": " p :AS / -- /  q :AS / p <-> q :<->I 1-1, 3-3",
    "p <-> q :PR / q :PR / p :<->E 1, 2": "p <-> q :PR / q :PR / r :<->E 1, 2",
    " !? :AS / ~_|_ :~I 1-1": " p :AS / ~p :~I 1-1",
    "p :PR / -p :PR / !? :-E 1, 2": "p :PR / ~q :PR / !? :~E 1, 2",
    "!? :PR / q :X 1": "p :PR / q :X 1",
    "!? :PR /  ~p :AS /  !? :R 1 / p :IP 2-3": "!? :PR /  p :AS /  !? :R 1 / p :IP 2-3",
    "AxR(x, x) :PR / R(f(a), f(a)) :AE 1": "AxR(x, x) :PR / R(a, b) :AE 1",
    "a = a :=I / Ax x = x :AI 1": "a = a :=I / Ax x = a :AI 1",
    "R(a, a) :PR / ExR(x, a) :EI 1": "R(a, b) :PR / ExR(x, x) :EI 1",
    "Ex Fx :PR /  Fa :AS /  Ey Fy :EI 2 / Ey Fy :EE 1, 2-3": "Ex Fx :PR /  Fa :AS /  Fa :R 2 / Fa :EE 1, 2-3",
    "f(a) = f(a) :=I": "a = b :=I",
    "a = b :PR / R(b, b) :PR / R(a, b) :=E 1, 2": "a = b :PR / R(a, b) :PR / R(b, a) :=E 1, 2",
    "p | q :PR / ~q :PR / p :DS 1, 2": "p | q :PR / q :PR / p :DS 1, 2",
    "p -> q :PR / ~q :PR / ~p :MT 1, 2": "p -> q :PR / ~p :PR / ~q :MT 1, 2",
    "~~p :PR / p :DNE 1": "~p :PR / p :DNE 1",
    "q :PR /  p :AS /  q :R 1 /  ~p :AS /  q :R 1 / q :LEM 2-3, 4-5": "q :PR /  p :AS /  q :R 1 / q :LEM 2-3, 2-3",
    "~p & ~q :PR / ~(p | q) :DeM 1": "~(p & q) :PR / ~p & ~q :DeM 1",
    "~AxF(x) :PR / Ex~F(x) :CQ 1": "~AxF(x) :PR / Ax~F(x) :CQ 1",
}


def text(lines):
    return lines.replace(" / ", "\n")


@pytest.mark.parametrize(("right", "wrong"), EVERY_RULE.items())
def test_each_rule_takes_its_use_and_refuses_a_near_one(right, wrong):
    assert check_proof(text(right)).faults == ()
    assert [fault.line for fault in check_proof(text(wrong)).faults] == [wrong.count(" / ") + 1]


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        (" p :AS /  p :R 1 / p :R 2", 3, "Line 2 is in a closed subproof"),
        (" p :AS /  p :R 1", 2, "starts on line 1 is left open"),
        (" p :AS /   q :AS / p -> q :->I 1-2", 3, "not a whole subproof"),
        (" p :AS /   q :AS /  q -> q :->I 2-2 / q -> q :->I 2-2", 4, "not a whole subproof"),
        ("p :PR / --", 2, "must end with its conclusion"),
        ("p :R 1", 1, "only an earlier line"),
        ("F(a) :PR / ∀x F(x) :∀I 1", 2, "The name a is not fresh: it occurs in a premise"),
        (" F(a) :AS /  ∀x F(x) :∀I 1 / F(a) -> ∀x F(x) :->I 1-2", 2, "not fresh"),
        ("∀x F(g(x)) :PR / F(g(a)) :∀E 1 / ∀x F(x) :∀I 2", 3, "needs a name"),
        ("∃x R(x, a) :PR /  R(a, a) :AS /  ∃y R(y, y) :∃I 2 / ∃y R(y, y) :∃E 1, 2-3", 4, "not fresh"),
        ("∀x ∃y R(x, y) :PR / ∃y R(y, y) :∀E 1", 2, "∀E does not fit"),
        ("∀x F(x) :PR / F(x) :∀E 1 / ∀y F(y) :∀I 2", 2, "The variable x has no quantifier"),
        ("p :PR / p :R 1 / q :PR", 3, "Premises must all come first"),
        ("p :PR / q :AS", 2, "is left open"),
        ("p :PR /  r :AS / q :AS", 3, "must be indented"),
        ("p :PR /   p :R 1", 2, "must start with an assumption"),
        ("p :PR / p", 2, "needs a rule"),
        ("p & :PR", 1, "cannot be read"),
        ("p -> q :PR / p :PR / q :Detach 1, 2", 3, "There is no rule Detach. The step is sound, and →E 1, 2 would do."),
        ("p & q :PR / q & p :&E 1", 2, "does follow, but it takes more than one step"),
    ],
)
def test_a_fault_is_named(lines, line, cause):
    (fault, *_) = check_proof(text(lines)).faults
    assert fault.line == line
    assert cause in fault.cause


@pytest.mark.parametrize(
    ("lines", "proved"),
    [
        ("1. p :Premise / 2.   q :AS / 3. q -> q :->I 2-2", "q -> q"),
        ("Fa :PR / a=b :PR / Fb :=E 1,2", "F(b)"),
        ("@x(Fx ^ Gx) :PR", "∀x (F(x) & G(x))"),
        ("1. P -> Q / 2. ~Q  /∴ ~P / 3. ~P 1,2 MT", "~P"),
        ("1. P -> Q  Premise / 2. P  Premise / 3. Q  (MP, 1, 2)", "Q"),
        ("1. P -&gt; Q PR 2. P PR 3. Q →Elim 1,2", "Q"),
        ("p :pr / q :as / p & q :&i 1,2 / q -> (p & q) :->i 2-3", "q -> p & q"),
        ("1 | P  PR / 2 | | Q  AS / 3 | | P  R 1 / 4 | Q > P  >I 2–3", "Q -> P"),
        ("P <> Q :PR / P :PR / Q :<>E 1, 2", "Q"),
        ("P only if Q :PR / P :PR / Q :->E 1, 2", "Q"),
        ("Ax_1F(x_1) :PR / F(a) :AE 1", "F(a)"),
        ("Aw Ax Ay Az Swxyz :PR / Ax Ay Az Saxyz :AE 1", "∀x ∀y ∀z S(a, x, y, z)"),
        ("R -> ~(P & Q) :PR / R -> (~P | ~Q) :DeM 1", "R -> ~P | ~Q"),
        (r"P \/ Q /\ R :PR / R :/\E 1", "R"),
    ],
)
def test_other_ways_to_type_a_proof(lines, proved):
    checked = check_proof(text(lines))
    assert (checked.faults, checked.conclusion) == ((), parse(proved))


def test_the_terminal_s_proof_is_read_back(cli):
    shown = cli(
        "verify",
        "--text",
        "It rains or it snows. If it rains, Ann is sad. If it snows, Ann is sad. So Ann is sad.",
        "--proof",
    )
    assert "∨E" in shown.out and cli("check-proof", "-", stdin=shown.out).status == 0


def test_carnap_gets_no_brackets_around_an_identity():
    assert export("|- ∀x x = x", "carnap") == text("a = a :=I / ∀x x = x :∀I 1\n")


def test_the_command_gives_faults_with_countermodels(cli, write):
    good = write("good.proof", text("p | q :PR / ~q :PR / p :DS 1, 2").replace("\n", "\r\n").encode("utf-16"))
    records = write("a.jsonl", json.dumps({"id": "bad", "proof": text("p -> q :PR / q :PR / p :->E 1, 2")}))
    outcome = cli("check-proof", good, records, "--json")
    first, second = outcome.objects
    assert (outcome.status, first) == (
        1,
        {"id": "good", "correct": True, "premises": ["p | q", "~q"], "conclusion": "p", "faults": []},
    )
    assert second["faults"][0]["cause"].endswith("when q is true, and p is false.")
    assert (cli("check-proof", good).status, cli("check-proof", good, "--basic").status) == (0, 1)
    assert cli("check-proof", write("empty.proof", "\n")).status == 2


@pytest.mark.parametrize(
    ("sequent", "rules"),
    [
        ("p -> q, ~q |- ~p", "PR PR MT"),
        ("p | q, p -> r, q -> r |- r", "PR PR PR AS →E -- AS →E ∨E"),
        ("|- p -> q -> p", "AS AS R →I →I"),
        ("~p -> p |- p", "PR AS →E ¬E IP"),
        ("p, ~p |- q", "PR PR ¬E X"),
        ("r, p |- p", "PR PR R"),
        ("∃x ∀y R(x, y) |- ∀y ∃x R(x, y)", "PR AS ∀E ∃I ∃E ∀I"),
        ("a = b, b = c |- a = c", "PR PR =E"),
        ("∀x (F(x) -> F(s(x))), F(a) |- F(s(s(a)))", "PR PR ∀E ∀E →E →E"),
    ],
)
def test_a_proof_is_as_a_person_would_write_it(sequent, rules):
    assert " ".join(line.rule for line in prove(sequent).lines) == rules


@pytest.mark.parametrize(
    "sequent",
    [
        "|- ∃x (D(x) -> ∀y D(y))",
        "|- ((p <-> q) <-> r) <-> (p <-> (q <-> r))",
        "|- ~∃x ∀y (R(y, x) <-> ~R(y, y))",
        "∃x ∀y (K(y) <-> x = y), K(a), K(b) |- a = b",
        "∀x F(x) -> p |- ∃x (F(x) -> p)",
    ],
)
def test_harder_arguments(sequent):
    checked = check_proof(prove(sequent))
    assert (checked.faults, str(Argument(checked.premises, checked.conclusion))) == ((), sequent)


def test_what_the_system_lacks_is_said(cli):
    proof = prove("p xor q, p |- ~q")
    assert (proof.lines[0].formula, "no ⊕" in proof.notes[0]) == (parse("(p | q) & ~(p & q)"), True)
    (found,) = cli("verify", "age(a) > 5 |- age(a) > 3", "--proof", "--json").objects
    assert (found["status"], found["proof"], "no rules for arithmetic" in found["no_proof"]) == ("valid", None, True)
    with pytest.raises(InputError, match="does not follow"):
        prove("p |- q")
    with pytest.raises(LimitError, match="the limit is 500"):
        prove(Argument(["p0", *(f"p{n} -> p{n + 1}" for n in range(260))], "p260"))


def test_english_is_read_back_and_gets_letters_for_carnap(cli):
    english = "All men are mortal. Tom is a man. So Tom is mortal."
    assert "if Tom is a man, then Tom is mortal" in cli("verify", "--text", english, "--proof").out
    assert export(*read(english), "carnap") == text(
        "∀x (M(x) → A(x)) :PR / M(a) :PR / M(a) → A(a) :∀E 1 / A(a) :→E 3, 2\n"
    )


def test_variables_get_letters_for_carnap():
    assert export("∀person ∀x Likes(person, x) |- ∃a Likes(a, y)", "carnap") == text(
        "∀y ∀x L(y, x) :PR / ∀x L(a, x) :∀E 1 / L(a, a) :∀E 2 / ∃z L(z, a) :∃I 3\n"
    )


def test_latex_and_a_notebook():
    rows = export("|- p -> p", "fitch").split("\n  ")
    assert rows[1:5] == [r"\open", r"\hypo{1}{p}", r"\have{2}{p} \by{R}{1}", r"\close"]
    assert rows[5].startswith(r"\have{3}{p \to p} \by{$\to$I}{1-2}")
    assert "&lt;b&gt;" in prove('"<b>" & q |- q')._repr_html_()


def test_a_truth_table_marks_its_counterexamples(cli):
    lines = cli("verify", "p -> q, q |- p", "--table").out.splitlines()
    assert ["".join(line.split()) for line in lines[-4:]] == ["TT│TT│T", "TF│FF│T", "FT│TT│F←counterexample", "FF│TF│F"]
    with pytest.raises(LimitError, match="up to 8 atoms"):
        truth_table("a, b, c, d, e, f, g, h |- i")


def test_a_truth_table_has_a_column_for_each_subformula(cli):
    lines = cli("verify", "~(p & q) | p", "--table").out.splitlines()
    assert lines[-5] == "  p  q │ p & q  ~(p & q) │ ∴ ~(p & q) | p"
    assert ["".join(line.split()) for line in lines[-4:-2]] == ["TT│TF│T", "TF│FT│T"]


@pytest.mark.parametrize(
    ("sentence", "kind"), [("p | ~p", "tautology"), ("p & ~p", "contradiction"), ("∃x F(x)", "contingent")]
)
def test_one_sentence_needs_no_turnstile(cli, sentence, kind):
    assert cli("verify", sentence, "--json").objects[0]["sentence"] == kind


@pytest.mark.parametrize(
    ("goal", "lines", "said"),
    [
        ("p, q |- p & q", "p :PR", "Write the premise: q :PR"),
        ("p |- q -> p", "p :PR", "Start a subproof that aims for p, and write q :AS"),
        ("p |- q -> p", "p :PR /  q :AS /  p :R 1", "End the subproof. Then write q → p :→I 2-3"),
        ("∀x F(x) |- ∀y F(y)", "∀x F(x) :PR / F(c) :AE 1", "Write ∀y F(y) :∀I 2"),
        (
            "∀x G(x) |- ∀x (F(x) -> G(x))",
            "∀x G(x) :PR /  F(c) :AS /  G(c) :AE 1",
            "End the subproof. Then write F(c) → G(c) :→I 2-3",
        ),
        ("p, r |- q", "p :PR", "What you aim for does not follow from here."),
        ("p |- q", "p :PR", "What you aim for does not follow from here."),
    ],
)
def test_a_hint(goal, lines, said):
    assert hint(check_proof(text(lines)).proof.lines, as_argument(goal)) == said


@pytest.mark.parametrize(
    ("proof", "said"),
    [
        ("P -> Q :PR\n  P :AS\n  Q :->E 1, 2", "A premise is missing. Write it with the others, at the top: ¬Q :PR"),
        ("P -> Q :PR\n~Q :PR\n  ~P :AS", "Assuming ¬P leads nowhere, so delete line 3 and any after it. "),
    ],
)
def test_a_hint_names_the_wrong_turn(proof, said):
    assert hint(check_proof(proof).proof.lines, as_argument("P -> Q, ~Q |- ~P")).startswith(said)
