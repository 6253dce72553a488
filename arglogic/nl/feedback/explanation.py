"""Say why a verdict holds in the user's own words, and how to mend an invalid argument."""

import logging
from dataclasses import dataclass

from arglogic.errors import LimitError
from arglogic.logic.diagnosis import missing_premises, name_form
from arglogic.logic.language import Formula
from arglogic.logic.solving import WORK_LIMIT, Budget, Verdict, verify
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback.situations import situation

logger = logging.getLogger("arglogic")


@dataclass(frozen=True)
class Explanation:
    """What `explain` found.

    Attributes:
        form: The name of the textbook form or fallacy, or None.
        situation: The countermodel in words, or None.
        repairs: Up to three premises, of which any one would make the conclusion follow.

    Example:
        >>> explain("p -> q, q |- p").repairs
        (parse('q -> p'),)
    """

    form: str | None = None
    """The name of the form or the fallacy, if it has one."""
    situation: str | None = None
    """If invalid: the countermodel in words."""
    repairs: tuple[Formula, ...] = ()
    """If invalid: a few premises, any one of which would make the conclusion follow."""


def explain(verdict: Verdict | Argument | str) -> Explanation:
    """Name an argument's form or fallacy and, if it is invalid, say what is missing.

    Args:
        verdict: A verdict, or an argument or a sequent to verify first.

    Returns:
        An `Explanation`.

    Raises:
        ParseError: If a text is not a sequent.

    Example:
        >>> explain("p -> q, q |- p").form
        'affirming the consequent'
    """
    verdict = verdict if isinstance(verdict, Verdict) else verify(verdict)
    argument, countermodel = verdict.argument, verdict.structure or verdict.countermodel
    form: str | None = None
    repairs: tuple[Formula, ...] = ()
    try:
        form = name_form(verdict, Budget(work_limit=WORK_LIMIT))
        if countermodel is not None:
            repairs = missing_premises(
                argument, countermodel, Budget(work_limit=WORK_LIMIT // (4 if verdict.structure else 1))
            )
    except LimitError:
        logger.warning("argument %s is too large to search for its form and for repairs", argument.id or "given")
    return Explanation(form, None if countermodel is None else situation(countermodel, argument.meanings), repairs)
