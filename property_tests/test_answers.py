"""No answer stops a class's marking."""

from hypothesis import given, settings
from hypothesis import strategies as st

from arglogic.cli.mark import read_key
from arglogic.marking.grading import grade_or_raise
from tests.conftest import EXAMPLES

PIECES = [
    *"ARWFxyahv()~&|+-*=<>,.:;/{}?!%$\\\"'∀∃□⊥ \n",
    "42",
    "1.5",
    " kg",
    "->",
    "|-",
    "∃!",
    " if ",
    ":PR",
    ":AS",
    " :R 1",
]
PIECES += [
    "T",
    "true",
    "Domain: ",
    "valid",
    "not ",
    "2026-01-01",
    "count(",
    " in ",
    "R: it rains",
    "\\atom{F}{x}",
    "1-2",
]
TERM = list(read_key(str(EXAMPLES / "term.arg")).values())


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_no_answer_to_any_kind_of_question_raises(answer):
    for question in TERM:
        found = grade_or_raise(answer, question)
        assert found.correct or found.feedback
