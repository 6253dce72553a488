"""Questions about an expression itself: whether it is a formula, its main connective, and its free variables."""

import re
from fractions import Fraction

from arglogic.errors import InputError
from arglogic.marking.expressions import analysis, in_the_books_signs
from arglogic.marking.grades import RIGHT, Grade, for_review, wrong
from arglogic.marking.questions import Question
from arglogic.marking.verdicts import FORMULAS, SENTENCES, verdicts_in
from arglogic.nl.text import in_full

_OPERATORS = {
    "↔": r"↔|\biff\b|\b(?:bi|double|two-way)[- ]?(?:conditional|implication|arrow)\b",
    "→": r"→|\b(?:material )?(?:conditional|implication)\b|\barrow\b|\bimplies\b|\bif\W*then\b",
    "∧": r"∧|\bconjunction\b|\band\b|\bampersand\b",
    "∨": r"∨|\bdisjunction\b|\bor\b|\bv\b",
    "¬": r"¬|\bnegation\b|^\W*not\W*$|^-$|\btilde\b",
    "∀": r"∀ ?[s-z]?|\buniversal\b|\bfor ?all\b|^a[s-z]$",
    "∃": r"∃ ?[s-z]?|\bexistential\b|\b(?:there )?exists\b|^e[s-z]$",
    "": r"\bnone\b|\batomic\b|\b(?:has )?no (?:main )?(?:connective|operator)\b",
}
_AROUND_AN_OPERATOR = r"\b(?:the|main|logical|connective|operator|quantifier|sign|symbol|is|it'?s|it|an?|answer)\b|\W"
_NO_VARIABLE = r"\bnone\b|\bno(?: free)?(?: variables?)?\b|\bnothing\b|\bsentence\b|∅|\{\s*\}"
_AROUND_VARIABLES = r"\b(?:the|only|just|both|and|free|variables?|is|are|occurs?|it'?s|it|a|has|there|answer)\b|\W"
_VARIABLE = r"\b[s-z]_?[0-9]*\b"


def grade_wellformed(answer: str, question: Question) -> Grade:
    try:
        found = analysis(question.expression)
        fault, is_open = found.convention if question.brackets == "required" else "", bool(found.free_variables)
    except InputError as error:
        fault, is_open = error.cause, False
    if len(said := verdicts_in(answer, FORMULAS if is_open else SENTENCES)) != 1:
        return for_review("It does not clearly say whether this is a formula.")
    if ("well-formed" in said) != bool(fault):
        return RIGHT
    return wrong(f"It is no formula: {fault}." if fault else "It is a formula: each of its parts is built by a rule.")


def grade_main_connective(answer: str, question: Question) -> Grade:
    rest, said = re.split(r"\b(?:because|since)\b", in_the_books_signs(answer).lower())[0].strip(), set()
    for sign, pattern in _OPERATORS.items():
        rest, count = re.subn(pattern, " ", rest)
        if count:
            said.add(sign)
    right = analysis(question.expression).main_operator
    has_other_words = re.sub(_AROUND_AN_OPERATOR, "", rest)
    may_mean_right = right in said or (right == "↔" and "→" in said) or re.search(r"\bnot\b", in_full(rest))
    if len(said) != 1 or (has_other_words and may_mean_right):
        return for_review("It does not clearly name one connective.")
    if right in said:
        return RIGHT
    if not right:
        return wrong("The formula is atomic, and has no main connective.")
    return wrong(f"The main connective is {right}, whose scope is the whole formula.")


def grade_free_variables(answer: str, question: Question) -> Grade:
    text = re.sub(r"\bit'?s\b", "it is", answer.lower())
    text = re.sub(rf"(?:[,;.]|\bbut\b) *(?:{_VARIABLE} is|{_VARIABLE} and {_VARIABLE} are) bound\b", "", text)
    said = {variable.replace("_", "") for variable in re.findall(_VARIABLE, text)}
    rest, says_none = re.subn(_NO_VARIABLE, " ", re.sub(_VARIABLE, " ", text))
    if bool(said) == bool(says_none) or re.sub(_AROUND_VARIABLES, "", rest) or (said and re.search(r"\ba\b", rest)):
        return for_review("It does not clearly list the free variables.")
    right = analysis(question.expression).free_variables
    if said == right:
        return RIGHT
    faults = [f"{variable} occurs outside the scope of any quantifier on it." for variable in sorted(right - said)]
    faults += [f"{variable} has no free occurrence." for variable in sorted(said - right)]
    return wrong(" ".join(faults), Fraction(len(said & right), len(said | right)))
