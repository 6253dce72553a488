"""Explanations against truth tables, and the rules reader on word salad."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from arglogic import Argument, InputError, explain, mark, parse, read, verify
from arglogic.logic.forms import FALLACIES
from arglogic.logic.formula import atom, substitute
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
    *premises, conclusion = (substitute(f, renaming) for f in (*argument.premises[::-1], argument.conclusion))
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
    with suppress(InputError):
        for argument in read(" ".join(words) + ". So Ann sings."):
            assert parse(str(argument.conclusion)) == argument.conclusion
            assert set(argument.meanings) == set(verify(argument).argument.atoms)
