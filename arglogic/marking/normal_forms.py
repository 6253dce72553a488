"""An equivalent formula in a normal form, or with only some connectives."""

import re
from collections.abc import Callable
from fractions import Fraction

from arglogic.errors import InputError
from arglogic.logic.diagnosis import difference, truth_table
from arglogic.logic.language import AND, OR, Connective, Formula, split
from arglogic.logic.solving import Budget
from arglogic.logic.syntax import Argument
from arglogic.marking.grades import RIGHT, Grade, for_review, wrong
from arglogic.marking.questions import SIGNS, Question
from arglogic.marking.readings import foreign_symbols, readings
from arglogic.marking.symbolisations import agreed, unbalanced
from arglogic.nl.feedback import when
from arglogic.proofs import in_symbols

_WORK_LIMIT = 1_000_000
_MOST_ATOMS = 8  # for a truth table
_IS_EQUIVALENT_TO = re.compile(r"<=+>|=(?![=>])|[≡⇔⟺]")


def grade_dnf(answer: str, question: Question) -> Grade:
    return _graded(answer, question, lambda formula: _normal_form_fault(formula, "DNF", OR, AND))


def grade_cnf(answer: str, question: Question) -> Grade:
    return _graded(answer, question, lambda formula: _normal_form_fault(formula, "CNF", AND, OR))


def grade_connectives(answer: str, question: Question) -> Grade:
    def fault(formula: Formula) -> str:
        used = (SIGNS[step] for step in formula.postfix if isinstance(step, Connective) and step not in question.using)
        return f"It has {others}, which may not be used." if (others := " and ".join(dict.fromkeys(used))) else ""

    return _graded(answer, question, fault)


def _normal_form_fault(formula: Formula, name: str, outer: Connective, inner: Connective) -> str:
    for part in (literal for group in split(formula, outer) for literal in split(group, inner)):
        affirmed = part.operands[0] if part.operator == "not" else part
        if affirmed.operands:
            return f"It is not in {name}: {in_symbols(part)} stands where only a letter or a negated letter may."
    return ""


def _graded(answer: str, question: Question, fault: Callable[[Formula], str]) -> Grade:
    whole = _of_text(answer, question, fault)
    *working, last = _IS_EQUIVALENT_TO.split(answer)
    if working and not whole.correct and _of_text(last, question, fault).correct:
        return for_review("It is right if only its last formula is the answer, and the rest is working.")
    return whole


def _of_text(answer: str, question: Question, fault: Callable[[Formula], str]) -> Grade:
    try:
        found = readings(answer, question)
    except InputError as error:
        return for_review(unbalanced(answer) or f"It could not be read as a formula: {error.cause}.")
    return agreed(found, [_of_reading(reading.argument, question, fault) for reading in found])


def _of_reading(argument: Argument, question: Question, fault: Callable[[Formula], str]) -> Grade:
    formula, given = argument.conclusion, question.argument.conclusion
    if argument.premises:
        return for_review("It has several formulas, and one is asked for.")
    if others := foreign_symbols(argument, question):
        return for_review(f"The question has no {others[0].text}.")
    differs, off_form = difference(formula, given, Budget(work_limit=_WORK_LIMIT)), fault(formula)
    if differs.relation == "equivalent":
        return wrong(off_form, slip=off_form.partition(":")[0]) if off_form else RIGHT
    if differs.only_argument is not None:
        situation = f"Yours is true and the given one false {when(differs.only_argument, {})}"
    else:
        situation = f"The given one is true and yours false {when(differs.only_reference or {}, {})}"
    share = Fraction(1, 2) if not off_form and _differ_on_one_row(formula, given) else Fraction(0)
    return wrong(f"It is not equivalent. {situation} {off_form}".strip(), share)


def _differ_on_one_row(first: Formula, second: Formula) -> bool:
    both = Argument([], first.iff(second))
    if both.is_first_order or len(both.atoms) > _MOST_ATOMS:
        return False
    return sum(not row.conclusion for row in truth_table(both).rows) == 1
