"""First-order formulas and the spellings of textbooks."""

import pytest

from arglogic import Argument, Formula, InputError, ParseError, Term, load, parse, verify

EVERY = "∀x (F(x) -> G(x))"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        *(
            (text, EVERY)
            for text in (
                "∀x(F(x) → G(x))",
                "(∀x)(F(x) → G(x))",
                "(x)(Fx ⊃ Gx)",
                "(x)[Fx ⊃ Gx]",
                "∀x{Fx ⊃ Gx}",
                r"\forall x (F(x) \supset G(x))",
                "forall x (F(x) -> G(x))",
                "FORALL x(F(x) -> G(x))",
                "forall(x)(F(x) -> G(x))",
                "all x. F(x) -> G(x)",
                "forall x: F(x) -> G(x)",
                "∀x. F(x) ⟶ G(x)",
                "ForAll(x, F(x) -> G(x))",
                "∀x (F (x) -> G (x))",
            )
        ),
        ("∀x,y R(x,y)", "∀x ∀y R(x, y)"),
        ("∀x,y(R(x,y))", "∀x ∀y R(x, y)"),
        ("all x y. R(x,y) & p", "∀x ∀y (R(x, y) & p)"),
        ("Exists([x, y], R(x,y)) & p", "∃x ∃y R(x, y) & p"),
        ("∀x∃yRxy", "∀x ∃y R(x, y)"),
        (r"(∃x)\exists y exists z S(x,y,z)", "∃x ∃y ∃z S(x, y, z)"),
        ("∃x(Fx & ∀y(Fy ⊃ y = x))", "∃x (F(x) & ∀y (F(y) -> y = x))"),
        ('∀x R(x, "f(x)")', '∀x R(x, "f(x)")'),
        (r"\forall x\, \left(P(x)\right)", "∀x P(x)"),
        ("∀xF v", "∀xF v"),
        ("∀xP(x)", "∀x P(x)"),
        ("∀xVal P(xVal)", "∀xVal P(xVal)"),
        ("(∃x)(Fx·Gx)", "∃x (F(x) & G(x))"),
        ("∀x Fx v Gx", "∀x (F(x) | G(x))"),
        ("∀x P(x) -> q", "∀x P(x) -> q"),
        ("p & (all x. P(x) | q) & r", "p & ∀x (P(x) | q) & r"),
        ("∀x (∃x P(x) & Q(x))", "∀x (∃x P(x) & Q(x))"),
        ("∀x P(x) & ∃x Q(x)", "∀x P(x) & ∃x Q(x)"),
        ('∀x "_ is mortal"(x)', '∀x "_ is mortal"(x)'),
        (r"a = b & a ≠ b & a != f(b) & a \neq b & a == b", "a = b & a != b & a != f(b) & a != b & a = b"),
        ("18 > age(ann)", "age(ann) < 18"),
        (r"t ≤ 1 & t >= −2.5 & 3 = t & t \le 4 & ~t < 5", "t <= 1 & t >= -2.5 & t = 3 & t <= 4 & ~(t < 5)"),
        ("p > q v r", "p -> q | r"),
        ("(p)v(q)", "p | q"),
        ("v v all v forall", "v | all | forall"),
        (r"∼p • −q · -r \cdot \sim s", "~p & ~q & ~r & ~s"),
        (r"p \equiv _|_", "p <-> false"),
        ("PvQ", "PvQ"),
        ("Fx & Ga", "Fx & Ga"),
    ],
)
def test_spellings(text, read):
    assert str(parse(text)) == read


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("RvS", "R | S"),
        ("pvq", "p | q"),
        ("(P^Q)v~R", "(P & Q) | ~R"),
        ("Pv(Q·R)", "P | (Q & R)"),
        ("AxFx", "∀x F(x)"),
        ("AxEyRxy", "∀x ∃y R(x, y)"),
        ("Ax(Ax > Ex)", "∀x (A(x) -> E(x))"),
        ("(Ex)(FxvGx)", "∃x (F(x) | G(x))"),
        ("Ax~Fx", "∀x ~F(x)"),
        ("Fa & Loves(Ann, bob) & rain", "F(a) & Loves(Ann, bob) & rain"),
    ],
)
def test_textbook_notation(text, read):
    assert str(parse(text, notation="textbook")) == read


@pytest.mark.parametrize(
    "text",
    [
        "P v Q, ~P / ∴ Q",
        "P v Q, ~P /∴ Q",
        "P v Q, -P / Q",
        "1. P v Q 2. ~P / ∴ Q",
        "(1) P v Q (2) ~P (3) ∴ Q",
        "1) P v Q\n2) ~P\n∴ 3) Q",
        "[P v Q], {~P} |- Q",
    ],
)
def test_sequents_as_students_type_them(cli, text):
    expected = {"status": "valid", "premises": ["P | Q", "~P"], "conclusion": "Q"}
    for outcome in cli("verify", text, "--json"), cli("verify", "-", "--json", stdin=text):
        (found,) = outcome.objects
        assert ({name: found[name] for name in expected}, outcome.err) == (expected, "")


def test_a_sequent_may_start_with_a_minus(cli):
    assert [cli("verify", text).status for text in ("-P |- -P", "--P |- P")] == [0, 0]


def test_one_quantifier_makes_predications_of_the_whole_argument(write):
    expected = Argument([EVERY, "F(a)"], "G(a)")
    assert Argument(["(x)(Fx ⊃ Gx)", "Fa"], "Ga") == expected
    assert load(write("a.csv", "premises,conclusion\n(x)(Fx ⊃ Gx); Fa,Ga\n")) == [expected]
    assert load(write("b.csv", "premises,conclusion\nAx(Fx > Gx); Fa,Ga\n"), notation="textbook") == [expected]
    assert str(Argument(["∀x P(x)", "Fa"], "Ga")) == "∀x P(x), Fa |- Ga"


@pytest.mark.parametrize(
    ("sequent", "name"),
    [("RvS, ~R |- S", "RvS"), ("AxFx |- Fa", "AxFx"), ("P·Q |- P", "P·Q"), ("Ax(Fx) |- Fa", "Ax(Fx)")],
)
def test_a_name_that_looks_like_several_symbols_gets_a_warning(cli, sequent, name):
    plain, flagged = cli("verify", sequent), cli("verify", sequent, "--notation", "textbook")
    assert plain.status == 1 and f"{name} is read as one name" in plain.err and "--notation textbook" in plain.err
    assert (flagged.status, flagged.err) == (0, "")


def test_what_is_read_in_one_of_two_ways_is_pointed_out(cli, write):
    assert "write age(bob) < age(ann); for a conditional" in cli("verify", "age(ann) > age(bob) |- p").err
    assert "Rain is read as R(a, i, n)" in cli("verify", "∀x Fx, Rain |- Fa").out
    assert "Numbers are among the things" in cli("verify", "∀x (x = a) |- P(1) -> P(2)").out
    assert "line 1: this line gives city a meaning" in cli("verify", write("a.arg", 'city = "Paris"\n|- Big(city)')).err
    assert cli("verify", "∀x(Fx·Gx) |- Ga").err == ""
    assert cli("verify", "1. Ax(Fx>Ax) 2. (x)Ax 3. Fa / Aa", "--notation", "textbook", "--json").objects[0]["premises"][
        1:
    ] == ["∀x A(x)", "F(a)"]


def test_an_identity_with_a_quoted_name_is_no_meaning(write):
    text = '1. Big(c)\n2. c = "Paris"\n∴ p\nc != "Rome"\n|- p\np\nv\nq |- p'
    assert list(map(str, load(write("a.arg", text)))) == ["Big(c), c = Paris |- p", "c != Rome |- p", "p | q |- p"]


def test_meanings_of_predicates(cli, write):
    path = write("a.arg", 'Fx = "x has had an x-ray"\n(x)(Fx ⊃ Gx), Ga ∴ Fa')
    assert cli("verify", path, "--json").objects[0]["readings"][-1] == "a has had an x-ray"


def test_ordinary_names_get_no_warning(cli):
    assert cli("verify", 'Eve & ivy & TvShow & Axe & ExWife & Ex(bob) & "PvQ" |- Eve').err == ""


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("∀x P(x) → Q(x)", "∀x (P(x) -> Q(x))"),
        ("∀x P(x) → Q(x) ∧ r", "∀x (P(x) -> Q(x) & r)"),
        ("∃x P(x) ∧ Q(x) → r", "∃x (P(x) & Q(x)) -> r"),
        ("¬∃x P(x) ∧ Q(x)", "~∃x (P(x) & Q(x))"),
        ("∀x ∃y P(x) ∧ Q(y)", "∀x ∃y (P(x) & Q(y))"),
    ],
)
def test_a_scope_widens_to_reach_its_variable(caplog, text, read):
    argument = Argument([], text)
    assert (str(argument.conclusion), argument.caveats) == (read, ())
    assert "is widened" in argument.assumptions[0]
    parse(text)
    assert caplog.messages == list(argument.assumptions)


@pytest.mark.parametrize(
    ("sequent", "caveat"),
    [
        ("∀x P(x), Q(x) |- p", "x is bound in premise 1, and free in premise 2."),
        ("(∀x P(x)) -> Q(x) |- p", "x is bound in premise 1, and also outside"),
        ("∀x P(x) |- P(a, b)", "P is used as a predicate with 1 argument and as a predicate with 2 arguments."),
        ("p = q, p |- r", "p is used as a name and as a statement."),
        ("∀xy R(x, y) |- p", "In premise 1, the variable xy does not occur"),
        ("∀x (Fx -> Rain(x)) |- p", "Fx is read as one name"),
        ("p & ∀x P(x) -> Q(x) |- p", "That regroups the connectives"),
        ("price > limit -> flagged |- p", 'The > in price > limit is read as "if … then"'),
        ("∀x ∀y (Older(x, y) <-> Age(x) > Age(y)) |- p", "The > in Age(x) > Age(y)"),
        ("∀x (Rich(x) <-> income(x) > limit) |- p", "The > in income(x) > limit"),
        ("∀x (P(x) -> x) |- p", "The variable x is used as a statement."),
        ("Fa, a = b |- p", "Fa is read as one name"),
        ("∀x Rxf(x) |- p", "Rxf is read as one name"),
    ],
)
def test_likely_slips_are_caveats(cli, sequent, caveat):
    (found,) = cli("verify", sequent, "--json").objects[0]["caveats"]
    assert caveat in found


@pytest.mark.parametrize(
    ("text", "column", "said"),
    [
        ("∀x", 3, "unexpected end"),
        ("∀ (P(x))", 1, "needs a variable"),
        ("∀x (P(x)", 9, "a bracket is still open"),
        ("∀x [P(x))", 9, "of another kind"),
        ("∀x, p(x)", 3, "write a dot"),
        ("ForAll(x, Implies(P(x), Q(x)))", 11, "between its operands"),
        ("∃!x,y P(x)", 1, "one variable"),
        ("p -> □q", 6, "no modal logic"),
        ("∀x P(∃y Q(y))", 6, "is a formula, where a term is needed"),
        ("p + q", 1, "is a term, where a formula is needed"),
        ("1 < t < 2", 7, "comparisons do not chain"),
        ("t > 5 > p", 7, "unexpected '>'"),
        ("a = b = c", 7, "unexpected '='"),
        ("(Ex)Fx", 5, "--notation textbook"),
        ("well-known", 1, "cannot have a hyphen"),
        ("P(2000s)", 7, "cannot start with a digit"),
        ("All(f(a), b)", 1, "is a quantifier"),
    ],
)
def test_errors_have_a_caret_and_a_cause(text, column, said):
    with pytest.raises(ParseError) as caught:
        parse(text)
    assert str(caught.value).split("\n")[1:3] == [f"  {text}", " " * (column + 1) + "^"]
    assert said in str(caught.value)


def test_lines_of_an_arg_file_stay_together(write):
    text = '1. P v Q\n2. ~P\n3. ∴ Q\nRain v\nSnow |- Snow\np |- q\nv r\np |- v\nv |- v\n∀x\nP(x) |- x = "the dog"'
    assert list(map(str, load(write("a.arg", text)))) == [
        "P | Q, ~P |- Q",
        "Rain | Snow |- Snow",
        "p |- q | r",
        "p |- v",
        "v |- v",
        '∀x P(x) |- x = "the dog"',
    ]


@pytest.mark.parametrize(
    "sequent", ["∀x " * 101 + "P(x) |- p", f"∀x P({'f(' * 100}x{')' * 100}) |- p", f"t < {'9' * 101} |- p"], ids=len
)
def test_limits(sequent):
    with pytest.raises(InputError, match="limit of 100"):
        verify(sequent)


def test_a_long_run_of_one_connective_is_not_nesting():
    assert verify("∀x (" + " & ".join(f"P{n}(x)" for n in range(2000)) + ") |- P7(a)").status == "valid"


def test_taking_a_formula_apart():
    formula = parse('∀x (Likes(x, mother(x)) -> ~"it rains" | age(x) >= 18)')
    assert [part.operator for part in formula.walk()] == ["forall", "implies", "atom", "or", "not", "atom", ">="]
    likes, consequent = formula.operands[0].operands
    assert (formula.variable, likes.variable, likes.predicate, likes.operands) == ("x", None, "Likes", ())
    assert likes.terms == (Term("x"), Term("mother", (Term("x"),)))
    assert consequent.operands[0].operands[0].predicate == "it rains"
    assert list(map(str, consequent.operands[1].terms)) == ["age(x)", "18"]


def test_building_a_formula():
    p, likes = Formula.atom("p"), Formula.atom("Likes", "x", "the dog", 1.5, Term("f", (Term("x"),)))
    built = Formula.exists("x", (likes ^ p).iff(Formula.compare(3, "<", "x"))).implies(Formula.compare("a", "!=", "b"))
    assert built == parse('∃x (Likes(x, "the dog", 1.5, f(x)) xor p <-> x > 3) -> a != b')


@pytest.mark.parametrize(
    "build",
    [
        lambda: Formula.atom(" "),
        lambda: Formula.atom("P", None),
        lambda: Formula.atom("P", True),
        lambda: Formula.atom("P", float("nan")),
        lambda: Formula.atom("P", Term("a b")),
        lambda: Formula.compare("a", "<", Term("2026-02-30")),
        lambda: Formula.compare("a", "~", 1),
        lambda: Formula.forall("x y", parse("p")),
        lambda: Formula.forall("x", "p"),
        lambda: parse("p", notation="polish"),
    ],
)
def test_what_cannot_be_built(build):
    with pytest.raises(InputError):
        build()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("∃!x P(x)", "∃x (P(x) & ∀y (P(y) -> y = x))"),
        ("~∃!x (Fx & Rxy) | q", "~∃x ((F(x) & R(x, y)) & ∀z (F(z) & R(z, y) -> z = x)) | q"),
        (r"\forall x \exists! y \atom{R}{x,y}", "∀x ∃y (R(x, y) & ∀z (R(x, z) -> z = y))"),
        (r"\enot (A \eand B) \eiff (A \eif (B \eor \ered))", "~(A & B) <-> (A -> (B | false))"),
    ],
)
def test_exactly_one_and_the_macros_of_forall_x(text, expected):
    assert parse(text) == parse(expected)
