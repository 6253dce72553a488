"""Explanations against truth tables, and the rules reader on generated English."""

from textwrap import fill

from hypothesis import given, settings
from hypothesis import strategies as st

from arglogic import Argument, InputError, ParseError, explain, mark, read, verify
from arglogic.logic.diagnosis import FALLACIES
from arglogic.logic.language import atom, substitute_by_name
from arglogic.nl.feedback.readback import in_english
from property_tests import oracle
from property_tests.strategies import arguments, formulas_over

WORDS = """if then , ; : and or nor but not either neither both only unless so because that it he they his
Ann Bob the a dog dogs is are does will can must has able to sings sing rains rich
no some one of otherwise necessary for P ( ) " . ?"""


@settings(max_examples=200)
@given(arguments("pqrs"))
def test_repairs_mend_without_cheating(argument):
    explanation, atoms = explain(argument), argument.atoms
    assert explanation.form not in FALLACIES or oracle.status(argument) == "invalid"
    for repair in explanation.repairs:
        assert oracle.status(Argument([*argument.premises, repair], argument.conclusion)) in ("valid", "redundant")
        assert not oracle.entails([repair], argument.conclusion, atoms)


@given(arguments("pqrs"), st.permutations("pqrsxy"))
def test_marking_sees_through_any_renaming(argument, names):
    renaming = dict(zip("pqrs", map(atom, names), strict=False))
    *premises, conclusion = (substitute_by_name(f, renaming) for f in (*argument.premises[::-1], argument.conclusion))
    assert mark(Argument(premises, conclusion), argument).equivalent


@settings(max_examples=300)
@given(formulas_over(st.sampled_from([atom(name) for name in ("ann sings", "the dog barks", "it rains")]), 3))
def test_a_formula_read_back_reads_as_itself_or_has_a_caveat(formula):
    (argument,) = read(f"{in_english(formula, {})}. So it rains and ann sings and the dog barks.")
    atoms = tuple(sorted({*argument.atoms, *formula.atoms}))
    assert argument.caveats or oracle.joint_models(argument.premises, atoms) == oracle.models(formula, atoms)


@settings(max_examples=500)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14))
def test_any_text_gives_arguments_or_an_input_error(words):
    try:
        found = read(" ".join(words) + ". So Ann sings.")
    except InputError as error:
        assert not isinstance(error, ParseError)
        return
    for argument in found:
        assert Argument(map(str, argument.premises), str(argument.conclusion)) == argument
        assert verify(argument).status and in_english(argument.conclusion, argument.meanings)


# Sentences with their formulas, over the nouns A and B, the verbs V and R, and the name N.
FORMS = {
    "every {A} is a {B}": "∀x (A(x) -> B(x))",
    "all {B}s {V}": "∀x (B(x) -> V(x))",
    "no {A} is a {B}": "~∃x (A(x) & B(x))",
    "some {A}s are {B}s": "∃x (A(x) & B(x))",
    "some {B} does not {V}": "∃x (B(x) & ~V(x))",
    "not all {A}s {V}": "~∀x (A(x) -> V(x))",
    "only {A}s {V}": "∀x (V(x) -> A(x))",
    "every {A} who {V}s is a {B}": "∀x (A(x) & V(x) -> B(x))",
    "whoever {V}s is a {A} or a {B}": "∀x (V(x) -> A(x) | B(x))",
    "if someone is a {B}, they don't {V}": "∀x (B(x) -> ~V(x))",
    "there is a {A} who {V}s": "∃x (A(x) & V(x))",
    "every {A} {R}s every {B}": "∀x ∀y (A(x) & B(y) -> R(x, y))",
    "no {B} {R}s {N}": "∀x (B(x) -> ~R(x, n))",
    "{N} {R}s all {A}s": "∀x (A(x) -> R(n, x))",
    "{N} is a {A}": "A(n)",
    "{N} isn't a {B}": "~B(n)",
    "{N} {V}s": "V(n)",
    "{N} is a {B} unless {N} {V}s": "~V(n) -> B(n)",
}
VOCABULARIES = [
    {"A": "poet", "B": "pilot", "V": "sing", "R": "admire", "N": "Ann"},
    {"A": "glorp", "B": "wug", "V": "swim", "R": "follow", "N": "Zeno"},
]
sentences = st.lists(st.sampled_from(list(FORMS)), min_size=2, max_size=4, unique=True)


def as_text(forms, vocabulary):
    *premises, conclusion = (form.format(**vocabulary) for form in forms)
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in (*premises, f"so {conclusion}"))


def status(text):
    return verify(*read(text)).status


@settings(max_examples=300)
@given(sentences, st.sampled_from(VOCABULARIES))
def test_english_made_from_formulas_has_their_status(forms, vocabulary):
    *premises, conclusion = map(FORMS.get, forms)
    assert status(as_text(forms, vocabulary)) == verify(Argument(premises, conclusion)).status


@settings(max_examples=100)
@given(sentences, st.integers(12, 60))
def test_wrapping_and_letter_case_change_no_verdict(forms, width):
    text = as_text(forms, VOCABULARIES[0])
    assert {status(text), status(fill(text, width)), status(text.upper()), status(text.lower())} == {status(text)}
