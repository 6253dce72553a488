"""Verdicts, explanations, marking and files for first-order arguments."""

import sqlite3
from contextlib import closing
from itertools import product

import pytest

import arglogic
from arglogic import Argument, Index, InputError, LimitError, ask, explain, load, mark, parse, similarity, verify
from arglogic.nl.feedback.readback import in_english
from tests.conftest import EXAMPLES

ENDLESS = ["∀x ∃y L(x, y)", "∀x ~L(x, x)", "∀x,y,z (L(x, y) & L(y, z) -> L(x, z))"]


@pytest.mark.parametrize(
    ("sequent", "status"),
    [
        ("|- ∃x (D(x) -> ∀y D(y))", "valid"),
        ("∀x P(x) |- ∃x P(x)", "valid"),
        ("∃x ∀y (S(x, y) <-> ~S(y, y)) |- p", "inconsistent"),
        ("P(a), ~P(b) |- a != b", "valid"),
        ("P(a) |- a != b", "invalid"),
        ("a = b, b = c, P(f(a)) |- P(f(c))", "valid"),
        ("f(f(f(a))) = a, f(f(a)) = a |- f(a) = a", "valid"),
        ("∀x (x = a | x = b), P(a), P(b) |- ∀x P(x)", "valid"),
        ("∀x (P(x) -> P(s(x))), P(o) |- P(s(s(s(s(o)))))", "valid"),
        ("∀x P(x), ∀x (P(f(x)) -> Q(x)) |- Q(a)", "valid"),
        ("∀x (age(x) < 18 -> Minor(x)), age(ann) = 17 |- Minor(ann)", "valid"),
        ("∀x (age(x) < 18 -> Minor(x)), age(ann) <= 18 |- Minor(ann)", "invalid"),
        ("t > 1, t < 2 |- false", "invalid"),
        ("t >= 1, t <= 1.0 |- t = 1", "valid"),
        ("age(a) = 1, age(b) = 2 |- a != b", "valid"),
        ("a = 3, b = 3, P(a) |- P(b)", "valid"),
        ("∀x,y (Age(x, y) & y < 18 -> Minor(x)), Age(ann, 17) |- Minor(ann)", "valid"),
        ("∀x (x < 18) |- age(ann) < 18", "inconsistent"),
        ("∀x,y (x = y), P(1) & P(2) |- p", "inconsistent"),
        ("∀x P(x), P(a) |- P(a)", "redundant"),
    ],
)
def test_statuses(sequent, status):
    assert verify(sequent).status == status


def test_conflicts_and_supports():
    premises = ["∀x (B(x) -> F(x))", "B(t)", "∃x Q(x)", "~F(t)", "∀x ~Q(x)"]
    assert sorted(arglogic.minimal_conflicts(premises)) == [(0, 1, 3), (2, 4)]
    assert sorted(arglogic.minimal_supports(Argument(premises, "∃x (F(x) | Q(x))"))) == [(0, 1), (2,)]
    answer = ask(premises[:3], "~F(t)")
    assert (answer.answer, answer.support) == ("no", (0, 1))


def test_a_structure_in_json(cli):
    (found,) = cli("verify", "R(a, f(a)), age(a) > 1, p, ∀x ~R(x, x), ∀x f(x) != x |- false", "--json").objects
    assert found["countermodel"] is None
    assert found["structure"] == {
        "domain": ["a", "b"],
        "names": {"a": "a"},
        "predicates": {"R": [["a", "b"]]},
        "statements": {"p": True},
        "functions": {"f": [["a", "b"], ["b", "a"]], "age": [["a", "2"], ["b", "2"]]},
        "numbers": {},
    }


def test_a_structure_evaluates_formulas():
    structure = verify("∃x Dog(x) |- ∀x Dog(x)").structure
    assert [structure.satisfies(text) for text in ("∃x,y (x != y)", "∀x ~Dog(x)")] == [True, False]
    with pytest.raises(InputError, match="no value to Cat"):
        structure.satisfies("∃x Cat(x)")


def test_a_wrong_model_is_never_shown(monkeypatch):
    monkeypatch.setattr("arglogic.logic.solving.first_order.clause_form.Clausifier.rules", lambda *_: [])
    with pytest.raises(AssertionError, match="a bug in arglogic"):
        verify("∃x P(x), ∀x ~P(x) |- q")


MEANINGS = {"Man(x)": "x is a man", "Loves(x, y)": "x loves y", "age(x)": "the age of x", "s": "Socrates"}


@pytest.mark.parametrize(
    ("sequent", "words"),
    [
        ("∃x Dog(x) |- ∀x Dog(x)", "Take two things, a and b. Only a is a Dog."),
        (
            "Cat(t), Animal(t), t = u |- Dog(t)",
            "Take one thing, t. It is a Cat and an Animal. Nothing is a Dog. u is the same thing as t.",
        ),
        ("Man(s) |- ∀x Man(x)", "Take two things, Socrates and a. Only Socrates is a man."),
        (
            "∀x ∃y Loves(x, y), ∀x ~Loves(x, x) |- p",
            "Take two things, a and b. The only cases are that a loves b and b loves a. Here p is false.",
        ),
        ("age(s) < 19 |- age(s) < 18", "Take one thing, Socrates. The age of Socrates is 18."),
        ("R(a, b), ∀x ~R(x, a) |- R(b, b)", "Take two things, a and b. R(a, b) holds, and no other case of R."),
        ("F(a), F(b), a != b |- F(c)", "Take three things, a, b and c. Each of a and b, and nothing else, is F."),
    ],
)
def test_a_countermodel_in_words(sequent, words):
    argument = verify(sequent).argument
    assert explain(Argument(argument.premises, argument.conclusion, meanings=MEANINGS)).situation == words


def test_reading_back():
    assert in_english(parse("∀y (Man(y) & ~Loves(y, s) -> age(y) >= 18) & s != t"), MEANINGS) == (
        "(for every y, if y is a man and y does not love Socrates, then the age of y is at least 18) "
        "and Socrates is not t"
    )


def categorical(kind, subject, predicate):
    return {
        "a": "∀x ({}(x) -> {}(x))",
        "e": "~∃y ({}(y) & {}(y))",
        "i": "∃x ({}(x) & {}(x))",
        "o": "∃z ({}(z) & ~{}(z))",
    }[kind].format(subject, predicate)


def syllogism(mood, figure, *more):
    major, minor = [("MP", "SM"), ("PM", "SM"), ("MP", "MS"), ("PM", "MS")][figure - 1]
    return Argument([categorical(mood[0], *major), categorical(mood[1], *minor), *more], categorical(mood[2], "S", "P"))


def test_all_256_syllogisms_have_a_name_or_a_fallacy():
    verdicts = [verify(syllogism(mood, figure)) for mood in product("aeio", repeat=3) for figure in (1, 2, 3, 4)]
    forms = [explain(verdict).form for verdict in verdicts]
    assert None not in forms
    assert sorted(form for form, verdict in zip(forms, verdicts, strict=True) if verdict.entailed) == sorted(
        [
            "Barbara",
            "Celarent",
            "Darii",
            "Ferio",
            "Cesare",
            "Camestres",
            "Festino",
            "Baroco",
            "Datisi",
            "Disamis",
            "Ferison",
            "Bocardo",
            "Calemes",
            "Dimatis",
            "Fresison",
        ]
    )
    assert forms.count("existential import") == 9


@pytest.mark.parametrize(
    ("argument", "form"),
    [
        (syllogism("aaa", 1), "Barbara"),
        (syllogism("aoo", 2), "Baroco"),
        (syllogism("aai", 3, "∃x M(x)"), "Darapti"),
        (syllogism("aaa", 2), "undistributed middle"),
        (syllogism("aee", 1), "illicit major"),
        (syllogism("aaa", 3), "illicit minor"),
        (syllogism("eee", 1), "exclusive premises"),
        ("∀x (A(x) -> B(x)) |- ∀x (B(x) -> A(x))", "illicit conversion"),
        ("∃x (A(x) & ~B(x)) |- ∃x (B(x) & ~A(x))", "illicit conversion"),
        ("∃x (A(x) & B(x)) |- ∃x (B(x) & A(x))", "conversion"),
        ("∀x ∃y L(x, y) |- ∃y ∀x L(x, y)", "swapped quantifiers"),
        ("∀x (A(x) -> ∃y (B(y) & L(x, y))) |- ∃y (B(y) & ∀x (A(x) -> L(x, y)))", "swapped quantifiers"),
        ("∀x ∃y L(x, y) |- ∃y ∀x K(x, y)", None),
        ("~∀x P(x) |- ∃x ~P(x)", "quantifier negation"),
        ("∀x (A(x) -> B(x)), ~B(s) |- ~A(s)", "modus tollens"),
        ("∀x (A(x) -> B(x)), B(s) |- A(s)", "affirming the consequent"),
    ],
)
def test_forms(argument, form):
    assert explain(argument).form == form


@pytest.mark.parametrize(
    ("argument", "repairs"),
    [
        (syllogism("aai", 3), ["∃x M(x)"]),
        (syllogism("aai", 1), ["∃x S(x)"]),
        (syllogism("aaa", 2), ["∀x (M(x) -> P(x))"]),
        ("∀x (Man(x) -> Mortal(x)) |- Mortal(s)", ["Man(s)"]),
        ("∃x R(a, x), R(a, b) |- R(b, a)", ["∀x ∀y (R(x, y) -> R(y, x))"]),
    ],
)
def test_missing_premises(argument, repairs):
    assert list(map(str, explain(argument).repairs)) == repairs


def test_a_forgotten_quantifier_is_pointed_out(cli):
    assert "No quantifier binds x" in cli("verify", "Man(x) -> Mortal(x), Man(s) |- Mortal(s)").out


@pytest.mark.parametrize(
    ("conclusion", "known"),
    [("p", None), ("∃x,y L(x, y)", "The conclusion follows, but it is not known whether the premises are consistent.")],
)
def test_premises_with_only_infinite_models_are_undecided(cli, conclusion, known):
    outcome = cli("verify", str(Argument(ENDLESS, conclusion)), "--work-limit", 50_000, "--json")
    (found,) = outcome.objects
    assert (outcome.status, found["status"], found["known"]) == (3, "undecided", known)
    assert found["reason"] == "past the work limit of 50,000 steps"


def test_the_default_limit_ends_a_search():
    facts = [f"R(c{n}, c{n + 1})" for n in range(1000)]
    rule = "∀x,y,z (R(x, y) & R(y, z) -> R(x, z))"
    assert ask([rule, *facts], "R(c0, c3)").support == (0, 1, 2, 3)
    with pytest.raises(LimitError, match="2,000,000 steps"):
        verify(Argument([rule, *facts], "R(c0, c1000)"))


def test_jobs(cli):
    alone, spread = (cli("ask", EXAMPLES / "quantifiers.arg", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert alone.objects == spread.objects and {found["answer"] for found in alone.objects} == {"yes", "unknown"}


@pytest.mark.parametrize(
    ("answer", "premises", "conclusion"),
    [
        ("~∃y (F(y) & ~G(y)), F(a) |- G(a)", "equivalent", "equivalent"),
        ("∀y (Man(y) -> Dies(y)), Man(s) |- Dies(s)", "equivalent", "equivalent"),
        ("Man(s), ∀y (~Dies(y) -> ~Man(y)) |- Dies(s)", "equivalent", "equivalent"),
        ("∀x (G(x) -> F(x)), G(a) |- F(a)", "incomparable", "incomparable"),
        ("∀x (F(x) & G(x)), F(a) |- G(a)", "stronger", "equivalent"),
        ("F(a) -> G(a), F(a) |- G(a)", "weaker", "equivalent"),
    ],
)
def test_marking(answer, premises, conclusion):
    marking = mark(answer, "∀x (F(x) -> G(x)), F(a) |- G(a)")
    assert (marking.premises.relation, marking.conclusion.relation) == (premises, conclusion)


def test_marking_goes_by_meanings(cli):
    key = Argument([], "∀x (F(x) -> G(x))", meanings={"F(x)": "x is a man", "G(x)": "x dies"})
    swapped = {"G(y)": "y is a man", "F(y)": "y dies"}
    assert mark(Argument([], "∀x (G(x) -> F(x))", meanings=swapped), key).equivalent
    assert not mark(Argument([], key.conclusion, meanings=swapped), key).equivalent
    assert not mark(Argument([], "∀x (F(x) -> H(x))", meanings={"H(x)": "x flies"}), key).equivalent
    (found,) = cli("verify", "|- ∃x F(x)", "--against", "|- ∀x F(x)", "--json").objects
    assert found["against"]["situations"]["conclusion"]["only_argument"]["domain"] == ["a", "b"]


@pytest.mark.parametrize(
    ("first", "second", "score"),
    [
        ("∀x(A(x) → ¬B(x))", "¬∃y(B(y) ∧ A(y))", 1),
        ("∀x (A(x) & B(x))", "∀y B(y) & ∀z A(z)", 1),
        ("∀x ∀y (A(x) & R(x, y) -> B(y))", "∀y (∃x (R(x, y) & A(x)) -> B(y))", 1),
        ("∃x (p & A(x))", "p & ∃x A(x)", 1),
        ("a = b & t >= 1", "~(t < 1.0) & b = a", 1),
        ("∀x (A(x) & B(x))", "∀x A(x)", 0.25),
        ("∀x ∃y R(x, y)", "∃y ∀x R(x, y)", 0),
        ("∀y R(x, y)", "∀x R(x, x)", 0),
    ],
)
def test_conclusions_overlap_by_their_normal_forms(first, second, score):
    assert similarity(f"|- {first}", f"|- {second}").conclusions == score


def test_premises_match_by_equivalence():
    assert similarity("∀x (x = a -> P(x)), t = 1 |- p", "P(a), t <= 1 & t >= 1 |- p").premises == 1


def test_the_commands_over_a_corpus(cli, tmp_path):
    corpus = EXAMPLES / "quantifiers.arg"
    assert cli("matrix", corpus, "--out", "m.csv").status == 0
    vectors = cli("embed", corpus, "--save", "model.npz")
    assert (
        vectors.status == 0
        and len(cli("embed", corpus, "--load", "model.npz").out.splitlines()) == len(load(corpus)) + 1
    )
    assert cli("report", corpus, "--out", "page.html").status == 0
    assert "Take one thing" in (tmp_path / "page.html").read_text("utf-8")
    assert cli("index", corpus, "--db", "i.db").status == 0
    found = cli("search", "∃x Mortal(x)", "--find", "entailing", "--db", "i.db", "--json").objects
    assert [hit["id"] for hit in found] == ["socrates"]


def test_only_the_newest_formats_are_written(tmp_path):
    with Index("i.db") as index, closing(sqlite3.connect("i.db")) as database:
        for arguments in [Argument(["p"], "p")], load(EXAMPLES / "quantifiers.arg"):
            arglogic.save(arguments, "a.arg")
            assert (tmp_path / "a.arg").read_text("utf-8").startswith("@version 4")
            assert [(a, a.meanings) for a in load("a.arg")] == [(a, a.meanings) for a in arguments]
            index.add(arguments)
            assert database.execute("PRAGMA user_version").fetchone() == (5,)
            arglogic.save_embedding(arglogic.LogicalEmbedding().fit([*arguments, "q |- q"]), "e.npz")
            assert b'"version": 5' in (tmp_path / "e.npz").read_bytes()


def test_what_has_no_quantifiers_says_so():
    with pytest.raises(InputError, match="DIMACS has no quantifiers"):
        arglogic.export("∀x P(x) |- p", "dimacs")
    with pytest.raises(InputError, match="sympy's logic has no quantifiers"):
        arglogic.to_sympy("a = b")


def test_latex():
    assert r"\forall x\, (\textit{Man}(x) \to \textit{age}(x) \leq 18) \land a \neq b" in arglogic.export(
        "|- ∀x (Man(x) -> age(x) <= 18) & a != b", "latex"
    )
