import copy
import pickle

import pytest
import sympy

from arglogic import Argument, InputError, ParseError, equivalent, from_sympy, parse, to_sympy, verify

SPELLINGS = {
    "&": r"&& ∧ /\ and AND And \land \wedge",
    "xor": "⊕ XOR",
    "|": r"|| ∨ \/ or OR \lor \vee",
    "->": r"=> --> > → ⇒ ⊃ implies IMPLIES \to \rightarrow",
    "<->": r"<=> ↔ ⇔ ≡ iff IFF \leftrightarrow",
}


@pytest.mark.parametrize("usual", SPELLINGS)
def test_connectives(usual):
    for spelling in SPELLINGS[usual].split():
        assert str(parse(f"p {spelling} q")) == f"p {usual} q"
        assert str(parse(f"(p){spelling}(q)")) == f"p {usual} q"


def test_negations_constants_and_turnstiles():
    assert {parse(f"{word} p") for word in [r"~", r"!", r"¬", r"not", r"NOT", r"\neg", r"\lnot"]} == {~parse("p")}
    assert {str(parse(word)) for word in [r"true", r"TRUE", r"⊤", r"\top"]} == {"true"}
    assert {str(parse(word)) for word in [r"false", r"False", r"⊥", r"\bot"]} == {"false"}
    for word in [r"|-", r"|=", r"⊢", r"⊨", r"∴", r"therefore", r"Therefore", r"\vdash"]:
        assert verify(f"p {word} q").argument == verify(f"p, {word} q").argument == Argument(["p"], "q")


@pytest.mark.parametrize(
    ("text", "bracketed"),
    [
        ("~p & q xor r | s -> t <-> u", "(((((~p) & q) xor r) | s) -> t) <-> u"),
        ("p <-> q -> r | s xor t & u", "p <-> (q -> (r | (s xor (t & u))))"),
        ("p -> q -> r", "p -> (q -> r)"),
        ("p & q & r", "(p & q) & r"),
        ("not(p) or(q)", "(~p) | q"),
    ],
)
def test_precedence(text, bracketed):
    assert parse(text) == parse(bracketed)


@pytest.mark.parametrize(
    "name",
    [
        "E",
        "S",
        "order",
        "nothing",
        "android",
        "trueish",
        "_x1",
        "雨",
        "बारिश",
        "orा",
        "age(3)",
        "Exists(pluto)",
    ],
)
def test_atoms(name):
    assert parse(name).atoms == (name,)
    assert str(parse(f'"{name}"')) == name


def test_one_name_is_one_atom():
    assert parse("cafe\u0301") == parse("caf\u00e9")
    assert parse("Loves( father(ann),bob )") == parse("Loves(father(ann), bob)")
    assert parse("“it  rains”") == parse('"it rains"')
    assert parse("P") != parse("p")
    assert parse('"or"').atoms == ("or",)


@pytest.mark.parametrize(
    ("text", "column", "said"),
    [
        ("p ^ q", 3, 'both "and" and "xor"'),
        ("p >> q", 3, "sympy"),
        ("(p & q", 7, "a bracket is still open"),
        ("p & q)", 6, "closes nothing"),
        ("p <-> q <-> r", 9, "needs brackets"),
        ("p order", 3, "expected a connective or the end"),
        ("p &", 4, "expected an atom, '~' or '('"),
        ("p & or", 5, "unexpected 'or'"),
        ("p(q & r)", 5, "is a term"),
        ("p |- q", 3, "not a whole argument"),
        ("p, q |- p", 2, "expected the end\nhint: one formula is wanted here, not a whole argument. verify takes"),
        ("p # q", 3, "unexpected character '#'"),
        ("x²", 2, "unexpected character '²'"),
        ('"" & p', 1, "empty quotes"),
        ("", 1, "unexpected end"),
    ],
)
def test_syntax_errors(text, column, said):
    with pytest.raises(ParseError) as caught:
        parse(text)
    head, shown, caret, *_ = str(caught.value).split("\n")
    assert head.startswith(f"column {column}:")
    assert (shown, caret) == (f"  {text}", " " * (column + 1) + "^")
    assert said in str(caught.value)


def test_errors_name_the_line_and_the_premise():
    with pytest.raises(ParseError, match="premise 2, line 2, column 3"):
        Argument(["p", "q &\nr r"], "p")


@pytest.mark.parametrize("premises", ["p", None, [1], [None]])
def test_premises_of_the_wrong_type(premises):
    with pytest.raises(InputError):
        Argument(premises, "p")


@pytest.mark.parametrize("text", ["~" * 20_000 + "p", "(p -> " * 20_000 + "p" + ")" * 20_000], ids=["~", "->"])
def test_deep_formulas_are_ordinary_values(text):
    formula = parse(text)
    assert {parse(str(formula)), copy.deepcopy(formula), pickle.loads(pickle.dumps(formula))} == {formula}


def test_size_limit():
    with pytest.raises(InputError, match="limit of 1,000,000 characters"):
        parse("(" * 1_000_001)


def test_sympy():
    p, q, r = sympy.symbols("p q r")
    assert to_sympy('"E" & S') == sympy.And(*sympy.symbols("E S"))
    assert equivalent(from_sympy(sympy.Equivalent(p, q, r)), "p & q & r | ~p & ~q & ~r")
    assert equivalent(from_sympy(sympy.ITE(p, q, r)), "p & q | ~p & r")
    for wrong in p > 1, "p & q", sympy.Dummy("p") & p:
        with pytest.raises(InputError):
            from_sympy(wrong)
    with pytest.raises(InputError, match="nested too deeply"):
        to_sympy("p & (q | " * 3000 + "r" + ")" * 3000)
