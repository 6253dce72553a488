""" "Prove it, or give a countermodel": a question that does not say which of the two there is."""

import re
from fractions import Fraction

from arglogic.errors import InputError
from arglogic.logic.solving import Status, verify
from arglogic.marking.countermodels import grade_countermodel
from arglogic.marking.derivations import grade_proof, read_proof_of
from arglogic.marking.grades import Grade, for_review, wrong
from arglogic.marking.properties import why_invalid
from arglogic.marking.questions import Question
from arglogic.nl.text import NT, in_full
from arglogic.proofs import RULES

_OPENING = re.compile(
    r"(?i)\W*(?:(?:it(?: is|'s) |the argument is |this is )?(?P<verdict>(?:in|not )?valid"
    rf"|(?:it|the conclusion) (?:follows|does(?: not|{NT}) follow))\b[ \t.,:;!-]*)?"
    r"\s*?(?:(?:here is (?:an?|my|the) )?(?:proof|counter-? ?(?:model|example))[ \t]*[:.]?)?[ \t]*\n?"
)
_FOR_THE_VERDICT = Fraction(1, 4)


def grade_proof_or_countermodel(answer: str, question: Question) -> Grade:
    verdict = verify(question.argument)
    is_valid = verdict.status is not Status.INVALID
    opening = _OPENING.match(answer)
    assert opening
    rest = answer[opening.end() :] if re.search(r"\w", opening[0]) else answer
    said = None
    if opening["verdict"]:
        said = "invalid" if re.search(r"(?i)invalid|not", in_full(opening["verdict"])) else "valid"
    if is_valid:
        right, truth = "valid", "The argument is valid, so it has a proof and no countermodel."
    else:
        right, truth = "invalid", why_invalid(verdict, question)
    if not rest.strip() and said == right:
        return wrong(f"It is {right}, but the {'proof' if is_valid else 'countermodel'} is missing.", _FOR_THE_VERDICT)
    is_a_proof, says_the_opposite = _is_a_proof(rest, question), said not in (None, right)
    if is_a_proof != is_valid and (is_a_proof or says_the_opposite):
        return wrong(truth)
    if is_a_proof:
        found = grade_proof(rest, question)
    else:
        found = grade_countermodel(rest, question) if rest.strip() else wrong(truth)
    if is_valid and not is_a_proof:
        if found.correct is False and said is None and found.feedback.startswith("It "):  # it is a countermodel
            return wrong(f"{truth} {found.feedback}")
        return for_review("It has no proof that could be read.")
    if found.correct and says_the_opposite:
        return for_review(f"It shows that the argument is {right}, and says the opposite.")
    return found


def _is_a_proof(text: str, question: Question) -> bool:
    """Whether some line has a rule with citations. In `R: 1`, which is an extension, the rule has no formula."""
    try:
        lines, _ = read_proof_of(text, question.argument, question.vocabulary)
    except InputError:
        return False
    return any(line.formula and line.rule in RULES and (line.citations or line.rule == "=I") for line in lines)
