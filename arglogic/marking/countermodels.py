"""A model, which must make each sentence true, or a countermodel, which must make just the conclusion false."""

import re
from collections.abc import Callable

from arglogic.errors import InputError
from arglogic.logic.language import as_tree
from arglogic.logic.solving import Budget, Interpretation, holds
from arglogic.marking.grades import RIGHT, Grade, for_review, wrong
from arglogic.marking.interpretations import WORK_LIMIT, completions, gaps_in
from arglogic.marking.questions import Question
from arglogic.marking.typed_situations import situation_in

_THERE_IS_NONE = re.compile(
    r"(?i)\W*(?:none(?! of)|impossible|(?:it(?: is|'?s) |the argument is |they(?: are|'re) )?"
    r"(?:valid|inconsistent|unsatisfiable)"
    r"|(?:there is |there's )?no (?:counter-?(?:model|example)|(?:such )?model))"
    r"\b[^=:]*"
)


def grade_countermodel(answer: str, question: Question) -> Grade:
    if _THERE_IS_NONE.fullmatch(answer):
        return wrong("The argument is invalid, so it has a countermodel.")
    return _graded(answer, question, "countermodel", _countermodel_fault)


def grade_model(answer: str, question: Question) -> Grade:
    if _THERE_IS_NONE.fullmatch(answer):
        return wrong("The sentences are jointly satisfiable, so they have a model.")
    return _graded(answer, question, "model", _model_fault)


def _graded(
    answer: str, question: Question, noun: str, fault: Callable[[Interpretation, Question, Budget], str]
) -> Grade:
    try:
        situation = situation_in(answer, question.symbols, question.argument.is_first_order)
    except InputError as error:
        return for_review(f"It could not be read as a {noun}: {error.cause}.")
    budget, gaps = Budget(work_limit=WORK_LIMIT), gaps_in(situation)
    faults = [fault(interpretation, question, budget) for interpretation in completions(situation)]
    if not any(faults):
        return RIGHT
    if all(faults):
        return wrong(
            faults[0] if len(set(faults)) == 1 else f"It is no {noun}, whatever the values that it leaves out."
        )
    missing = ", ".join(dict.fromkeys(symbol.name for symbol, _ in gaps))
    if faults[0] and not situation.has_remark and any(symbol.is_predicate for symbol, _ in gaps):
        return wrong(f"It does not give all the values of {missing}, and whether it is a {noun} depends on them.")
    return for_review(f"It does not give all the values of {missing}. It is right with some, and wrong with others.")


def _countermodel_fault(interpretation: Interpretation, question: Question, budget: Budget) -> str:
    for number, premise in enumerate(question.argument.premises, 1):
        if not holds(as_tree(premise), {}, interpretation, budget):
            return f"It makes premise {number}, {premise}, false. A countermodel makes every premise true."
    if holds(as_tree(question.argument.conclusion), {}, interpretation, budget):
        return "It makes the conclusion true. A countermodel makes it false."
    return ""


def _model_fault(interpretation: Interpretation, question: Question, budget: Budget) -> str:
    for sentence in question.sentences:
        if not holds(as_tree(sentence), {}, interpretation, budget):
            return f"It makes {sentence} false. A model makes every sentence true."
    return ""
