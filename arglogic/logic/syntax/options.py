"""A question with options is an argument for each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from arglogic.logic.syntax.argument import Argument

MAX_OPTIONS = 50


def as_options(arguments: Sequence[Argument], id: str | None, labels: Mapping[str, object]) -> list[Argument]:
    """With ids such as `7.option2`, and the label `option`. An `expected` that is a list is shared out among them."""
    expected = labels.get("expected")
    options = []
    for position, argument in enumerate(arguments):
        own = {**labels, "option": position + 1}
        if isinstance(expected, list) and len(expected) == len(arguments):
            own["expected"] = expected[position]
        options.append(replace(argument, id=f"{f'{id}.' if id else ''}option{position + 1}", labels=own))
    return options


def option_number(argument: Argument) -> int:
    """0 unless `as_options` made it."""
    number = argument.labels.get("option")
    return number if isinstance(number, int) and (argument.id or "").endswith(f"option{number}") else 0
