"""What makes a question of a key a faulty one."""

import re

from arglogic.errors import InputError, LimitError
from arglogic.logic.diagnosis import classify, truth_table
from arglogic.logic.language import AND, Kind, connect, has_arithmetic
from arglogic.logic.solving import Status, verify
from arglogic.marking.expressions import analysis
from arglogic.marking.interpretations import truth_in_given
from arglogic.marking.questions import Question

_OF_AN_EXPRESSION = "wellformed", "main-connective", "free-variables"
_OF_ONE_SENTENCE = "classify", "truth", "dnf", "cnf", "connectives", *_OF_AN_EXPRESSION
_WITH_NO_ARITHMETIC = "prove", "countermodel", "prove-or-refute", "model", "truth"
_MAY_BE_A_SIGN = re.compile(r"\sv\s|(?<![<-])-(?![->])|\b[AE][s-z](?=\s*[A-Z(~¬])")
_IN_QUOTES = 'Put the expression in double quotes, as in |- "(A & B".'


def check_question(question: Question) -> None:
    """Raises `InputError` if no answer could be right, or none could be marked."""
    _check_shape(question)
    try:
        _check_answer(question)
    except LimitError as error:
        raise InputError(f"its answer could not be worked out: {error.cause}") from None


def _check_shape(question: Question) -> None:
    argument, kind = question.argument, question.kind
    if kind in _OF_ONE_SENTENCE and argument.premises:
        raise InputError(
            f"a question of the kind {kind} has only one sentence", "Write it after '|-', with no premises."
        )
    if kind in _WITH_NO_ARITHMETIC and has_arithmetic(*argument.formulas):
        raise InputError(f"a question of the kind {kind} can have no arithmetic")
    if kind in ("dnf", "cnf") and argument.is_first_order:
        raise InputError(f"a question of the kind {kind} can have no quantifier or comparison")
    if kind == "equivalence" and len(question.sentences) != 2:
        raise InputError("equivalence is asked of two sentences", "Write one before '|-', and the other after it.")
    if kind == "connectives" and not question.using:
        raise InputError("it does not say which connectives may be used", "An example is: @using ~, &")
    if kind == "truth" and not question.interpretation:
        raise InputError("it has no interpretation", "An example is: @in Domain: {1, 2}; F: {1}; a: 2")
    if question.also and question.marked_as != "symbolise":
        raise InputError("@also is for a question to symbolise")


def _check_answer(question: Question) -> None:
    argument, kind = question.argument, question.kind
    if kind == "table":
        truth_table(argument)
    elif kind in ("prove", "countermodel", "validity", "classify", "prove-or-refute"):
        follows = verify(argument).status is not Status.INVALID
        if kind == "prove" and not follows:
            raise InputError("it asks for a proof, but the conclusion does not follow", "`arglogic verify` shows why.")
        if kind == "countermodel" and follows:
            raise InputError("it asks for a countermodel, but there is none: the conclusion follows")
    elif kind == "equivalence":
        classify(question.sentences[0].iff(question.sentences[1]))
    elif kind in ("satisfiability", "model"):
        if classify(connect(AND, question.sentences)).when_true is None and kind == "model":
            raise InputError("it asks for a model, but the sentences contradict each other")
    elif kind == "truth":
        try:
            truth_in_given(argument.conclusion, question.interpretation, question.every_symbol)
        except InputError as error:
            raise InputError(f"its interpretation cannot be used: {error.cause}") from None
    elif kind in _OF_AN_EXPRESSION:
        _check_expression(question)


def _check_expression(question: Question) -> None:
    """Our own grammar mends brackets and scopes, so an expression whose very spelling is in question must be quoted."""
    is_mended = any(note.kind in (Kind.WIDENED, Kind.REGROUPED) for note in question.argument.notes)
    if question.argument.conclusion.operands and (is_mended or question.kind == "wellformed"):
        raise InputError("its expression would not be kept as it is written", _IN_QUOTES)
    try:
        convention = analysis(question.expression).convention
    except InputError as error:
        if question.kind != "wellformed":
            raise InputError(f"it is no formula of forall x: {error.cause}") from None
        if found := _MAY_BE_A_SIGN.search(question.expression):
            cause = f"{found[0].strip()} may stand for a sign, and then the answer would be another"
            raise InputError(cause, "Write ∨ or |, ¬ or ~, ∀ and ∃.") from None
        return
    if question.kind == "wellformed" and convention and not question.brackets:
        advice = "Write `@brackets optional` to allow the book's conventions, or `@brackets required` not to."
        raise InputError(f"it is a formula only by convention, as {convention}", advice)
