"""Grade one answer, of any kind."""

import logging
import re
from collections.abc import Callable, Mapping

from arglogic.errors import InputError, LimitError
from arglogic.logic.syntax import MODAL, with_plain_signs
from arglogic.marking import (
    countermodels,
    derivations,
    expression_questions,
    normal_forms,
    properties,
    refutations,
    symbolisations,
    truth_tables,
)
from arglogic.marking.grades import Grade, for_review, for_the_teacher, wrong
from arglogic.marking.questions import Question
from arglogic.nl.text import in_full

logger = logging.getLogger("arglogic")

MAX_ANSWER = 2_000
MAX_LONG_ANSWER = 20_000
"""Characters in a proof or a table."""

_GRADERS: Mapping[str, Callable[[str, Question], Grade]] = {
    "symbolise": symbolisations.grade_symbolisation,
    "prove": derivations.grade_proof,
    "validity": properties.grade_validity,
    "countermodel": countermodels.grade_countermodel,
    "prove-or-refute": refutations.grade_proof_or_countermodel,
    "table": truth_tables.grade_table,
    "classify": properties.grade_class,
    "equivalence": properties.grade_equivalence,
    "satisfiability": properties.grade_satisfiability,
    "model": countermodels.grade_model,
    "truth": properties.grade_truth,
    "dnf": normal_forms.grade_dnf,
    "cnf": normal_forms.grade_cnf,
    "connectives": normal_forms.grade_connectives,
    "wellformed": expression_questions.grade_wellformed,
    "main-connective": expression_questions.grade_main_connective,
    "free-variables": expression_questions.grade_free_variables,
    "free": lambda answer, question: for_the_teacher("It is a free answer, for the teacher to mark."),
}
_NO_ANSWER = re.compile(
    r"(?i)[-–—?.\s]*(?:sorry,? )?(?:idk|dunno|n/a|skip(?:ped)?|pass|blank|no (?:idea|clue|answer)"
    r"|(?:i'?m )?(?:not |un)sure"
    r"|(?:i )?do not (?:know|understand|get it)(?: how(?: to [a-z ]+)?| this(?: one)?)?|ran out of time)?"
    r"(?:,? sorry)?[-?!.:(\s]*"
)


def grade(answer: str, question: Question) -> Grade:
    """It never raises, since no one answer may cost a class its marks."""
    try:
        return grade_or_raise(answer, question)
    except Exception as error:
        logger.warning("marking an answer to %s failed, which is a fault of arglogic: %r", question.name, error)
        return for_the_teacher("The marker failed on it.")


def grade_or_raise(answer: str, question: Question) -> Grade:
    kind = question.marked_as
    limit = MAX_LONG_ANSWER if kind in ("prove", "prove-or-refute", "table", "free") else MAX_ANSWER
    if len(answer) > limit:
        return for_the_teacher(f"It is longer than the limit of {limit:,} characters.")
    text = with_plain_signs(answer.replace("’", "'"), has_key=True).strip("\n").rstrip()
    if kind == "free-variables" and text.strip().lower() in ("-", "–", "—", "n/a"):
        return for_review("It may mean that no variable is free, or that there is no answer.")
    if _NO_ANSWER.fullmatch(in_full(" ".join(text.split()))):
        return wrong("There is no answer.")
    if re.fullmatch(r"#(?:NAME\?|ERROR!|VALUE!|REF!)|Err:[0-9]+", text):
        return for_the_teacher("A spreadsheet took the answer for a formula of its own. Look it up in the form.")
    if kind != "free" and re.search(rf"(?:{MODAL})[ \t]*[\w(¬~\\]", text):  # a box alone may end a proof
        return for_review("It has a modal operator, and arglogic has no modal logic.")
    try:
        return _GRADERS[kind](text, question)
    except InputError as error:
        return for_review(f"It could not be read: {error.cause}.")
    except (LimitError, RecursionError):
        return for_the_teacher("It could not be decided within the work limit.")
