"""Put questions about a text's statements to the solver, within a small limit of work."""

from collections.abc import Sequence
from contextlib import suppress

from arglogic.errors import LimitError
from arglogic.logic.language import Formula
from arglogic.logic.solving import Answer, Reply, ask
from arglogic.logic.syntax import Argument
from arglogic.nl.english import Statement

WORK_LIMIT = 300_000
"""Past it a step keeps all the statements that it may use and all their caveats, which is always sound."""


def formula_of(statement: Statement) -> Formula:
    assert statement.formula
    return statement.formula


def answer_from(premises: Sequence[Statement], conclusion: Statement) -> Answer | None:
    return _answer(list(map(formula_of, premises)), formula_of(conclusion))


def reply(premises: Sequence[Formula], statement: Formula) -> Reply | None:
    return None if (answer := _answer(premises, statement)) is None else answer.answer


def is_settled(argument: Argument) -> bool:
    return reply(argument.premises, argument.conclusion) is not Reply.UNKNOWN


def follows(argument: Argument) -> bool:
    return reply(argument.premises, argument.conclusion) is Reply.YES


def _answer(premises: Sequence[Formula], statement: Formula) -> Answer | None:
    with suppress(LimitError):
        return ask(premises, statement, work_limit=WORK_LIMIT)
    return None
