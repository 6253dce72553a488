import pytest

from arglogic import Argument, explain, load, mark, read, save, verify
from arglogic.nl.feedback.readback import in_english


@pytest.mark.parametrize(
    ("sequent", "form"),
    [
        ("a & b -> c | d, b & a |- d | c", "modus ponens"),
        ("x, q, ~p -> ~q |- p", "modus tollens"),
        ("q -> r, p -> q |- p -> r", "hypothetical syllogism"),
        ("(p | q) & ~q |- p", "disjunctive syllogism"),
        ("p -> r, q -> s, q | p |- r | s", "constructive dilemma"),
        ("p -> r, q -> s, ~r | ~s |- ~p | ~q", "destructive dilemma"),
        ("p -> q |- ~q -> ~p", "contraposition"),
        ("p -> q, q |- p", "affirming the consequent"),
        ("~p -> q, p |- ~q", "denying the antecedent"),
        ("p | q, q |- ~p", "affirming a disjunct"),
        ("p, q |- p", "begging the question"),
        ("p & q |- q & p", "begging the question"),
        ("p <-> q, q |- p", "modus ponens"),
        ("p |- q", None),
        ("p, p -> q, ~q |- q", None),
    ],
)
def test_forms(sequent, form):
    assert explain(sequent).form == form


@pytest.mark.parametrize(
    ("sequent", "best"),
    [
        ("p -> q |- q", ["p"]),
        ("p | q |- q", ["~p"]),
        ("p |- q", ["p -> q"]),
        ("a -> b, c -> d |- a -> d", ["b -> c"]),
        ("a & b -> c |- c", ["a & b"]),
        ("p |- q & r", ["p -> q & r"]),
        ("|- p", []),
    ],
)
def test_repairs(sequent, best):
    assert [str(repair) for repair in explain(sequent).repairs[:1]] == best


def test_the_situation_is_in_the_users_words():
    (argument,) = read("If it is raining, the street is wet. The street is wet. So it is raining.")
    assert explain(argument).situation == "the street is wet, and it is not raining"


@pytest.mark.parametrize(
    ("meaning", "denial"),
    [
        ("Ann sang", "Ann did not sing"),
        ("the shop is not open", "the shop is open"),
        ("some dogs bark", "it is not the case that some dogs bark"),
        ("Ann must leave", "it is not the case that Ann must leave"),
        ("Ann sings or dances", 'it is not the case that "Ann sings or dances"'),
    ],
)
def test_a_denial_moves_inside_only_where_that_says_the_same(meaning, denial):
    assert in_english(Argument([], "~p").conclusion, {"p": meaning}) == denial


REFERENCE = Argument(["rain -> wet", "rain"], "wet", meanings={"rain": "it rains", "wet": "the street is wet"})


@pytest.mark.parametrize(
    ("premises", "conclusion", "meanings", "relations"),
    [
        (["~q -> ~p", "p"], "q", {}, ("equivalent", "equivalent")),
        (["b", "a | ~b"], "a", {}, ("equivalent", "equivalent")),
        (["q -> p", "p"], "q", {"p": "It is raining.", "q": "the street is wet"}, ("weaker", "equivalent")),
        (["~d -> w", "~d"], "w & ~d", {"d": "it doesn't rain", "w": "the street is wet"}, ("equivalent", "stronger")),
        (["p -> q", "p"], "q", {"p": "it rains", "q": "the cat is wet"}, ("incomparable", "incomparable")),
        (
            ["rain -> wet", "rain"],
            "wet",
            {"wet": "it rains", "rain": "the street is wet"},
            ("equivalent", "incomparable"),
        ),
    ],
)
def test_marking(premises, conclusion, meanings, relations):
    marking = mark(Argument(premises, conclusion, meanings=meanings), REFERENCE)
    assert (marking.premises.relation, marking.conclusion.relation) == relations


def test_marking_admits_to_an_unfinished_search():
    chain = [f"p{n} -> p{n + 1}" for n in range(10)]
    assert mark(Argument(chain, "p10"), Argument([step.replace("p", "q") for step in chain], "q10")).equivalent
    assert "too many renamings" in mark(Argument(chain, "p10"), Argument(chain[1:], "p0 & p10")).caveats[0]


def test_against(cli, write):
    answers = write("class.arg", "ann: a -> b, a |- b\nbob: a & b, a -> c |- c")
    outcome = cli("verify", answers, "--against", "p -> q, p |- q", "--json")
    assert [verdict["against"]["premises"] for verdict in outcome.objects] == ["equivalent", "stronger"]
    assert outcome.status == 1
    assert (
        "The reference's are true, and yours are not, when" in cli("verify", answers, "--against", "p -> q, p |- q").out
    )
    partial = cli("verify", answers, "--against", write("key.arg", "ann: p -> q, p |- q\neve: p |- p"))
    assert (partial.status, "no argument with the id 'bob'" in partial.err) == (2, True)


def test_save_correct_and_verify_again(cli, tmp_path):
    text = 'If the shop is locked, Ann says "no #1". The shop is dark. So Ann says "no #1".'
    assert cli("verify", "--text", text, "--save", "mine.arg").status == 1
    saved = tmp_path / "mine.arg"
    assert 'Ann says "no #1"' in load(saved)[0].meanings.values()
    saved.write_text(saved.read_text().replace("    the_shop_is_dark", "    the_shop_is_locked"))
    assert verify(*load(saved)).status == "valid"


def test_saving_keeps_odd_names():
    arguments = [Argument(['"a: b"', "f(x, y)"], '"a: b"', id='week 1: "x"'), Argument([], "true", id="2")]
    save(arguments, "a.arg")
    assert [(a, a.id) for a in load("a.arg")] == [(a, a.id) for a in arguments]
