"""`arglogic consequences`"""

from itertools import islice
from typing import Annotated

from typer import Argument, Option

import arglogic
from arglogic.cli.options import Json, WorkLimit
from arglogic.cli.terminal import Styled, show, show_json
from arglogic.errors import LimitError
from arglogic.logic.language import count_as_data
from arglogic.logic.solving import WORK_LIMIT
from arglogic.nl.feedback import big, clip, counted


def consequences(
    formula: Annotated[str, Argument(help='A formula, such as "p & q".')],
    top: Annotated[int, Option(min=0, max=10**9, help="How many to list.")] = 20,
    work_limit: WorkLimit = WORK_LIMIT,
    as_json: Json = False,
) -> None:
    """Count a formula's consequences, and list the first of them."""
    parsed = arglogic.parse(formula)
    listed = map(str, islice(arglogic.consequences(parsed, work_limit=work_limit), top))
    try:
        count = arglogic.count_consequences(parsed, work_limit=work_limit)
    except LimitError as error:
        count, failure = None, LimitError(f"counting them is {error.cause}", "--work-limit raises it.")
    if as_json:
        total = None if count is None else count_as_data(count)
        show_json({"formula": str(parsed), "count": total, "consequences": list(listed)})
    else:
        amount = "too many consequences to count" if count is None else counted(count, "consequence")
        show(Styled(f"{clip(str(parsed))} has {amount}", "bold"))
        for consequence in listed:
            show("  ", consequence)
        if count is not None and count > top:
            show(Styled(f"  and {big(count - top)} more (--top lists more)", "dim"))
    if count is None:
        raise failure
