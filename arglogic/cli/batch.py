"""Go through records one by one, past the bad ones, and end with the right exit status."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import IntEnum
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import typer

from arglogic.cli.display import Statements, show_argument, show_heading, show_notes
from arglogic.cli.terminal import Styled, capturing, complain, in_colour, show, show_json
from arglogic.errors import InputError, LimitError
from arglogic.formats.files.source import Record
from arglogic.logic.language import Formula
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import counted
from arglogic.parallel import spread
from arglogic.service import Asked, Check, Undecided, as_record

F = TypeVar("F", Check, Asked)


class Exit(IntEnum):
    DONE = 0
    NOT_VALID = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def worst_status(statuses: Collection[Exit]) -> Exit:
    return next(s for s in (Exit.BAD_INPUT, Exit.LIMIT, Exit.NOT_VALID, Exit.DONE) if s in statuses)


class Command(NamedTuple, Generic[F]):
    """What a command does with one argument."""

    key: str
    """The outcome's name in JSON."""
    examine: Callable[[Argument], F]
    passes: Callable[[F], bool]
    show: Callable[[F, Statements], None]


class _Result(NamedTuple):
    outcome: str
    status: Exit
    text: str
    tally: str = ""


def run_batch(found: Iterable[Record], command: Command[F], as_json: bool) -> None:
    outcomes: Counter[str] = Counter()
    tallies: Counter[str] = Counter()
    statuses, unread = {Exit.DONE}, 0
    # An error goes as its text alone, since its traceback might not reach another process.
    sent = (
        record._replace(item=InputError(str(record.item))) if isinstance(record.item, Exception) else record
        for record in found
    )
    for result in spread(partial(_result, command, as_json, in_colour(sys.stdout)), _with_earlier_steps(sent)):
        statuses.add(result.status)
        if result.status is Exit.BAD_INPUT:
            complain(result.text)
            unread += 1
        else:
            print(f"\n{result.text}" if outcomes and not as_json else result.text)
            outcomes[result.outcome] += 1
            tallies.update(filter(None, [result.tally]))
    if outcomes.total() > 1 and not as_json:
        counts = (", ".join(f"{n:,} {name}" for name, n in each.most_common()) for each in (outcomes, tallies) if each)
        tally = "; ".join(counts) + (f"; {unread:,} more could not be read" if unread else "")
        show()
        show(Styled(f"{counted(outcomes.total(), 'argument')}: {tally}", "bold"))
    raise typer.Exit(worst_status(statuses))


def _with_earlier_steps(records: Iterable[Record]) -> Iterator[tuple[Record, Statements]]:
    """Each record, with those of its statements that an earlier step of its text has."""
    text: str | None = None
    earlier: set[tuple[str, Formula]] = set()
    for record in records:
        step = record.item
        if not (isinstance(step, Argument) and step.sources):
            yield record, frozenset()
            continue
        name, is_a_step, _ = (step.id or "").rpartition("step")
        if not is_a_step or name != text:
            text, earlier = name, set()
        own = set(zip(step.sources, step.formulas, strict=True))
        yield record, own & earlier
        earlier |= own


def _result(command: Command[F], as_json: bool, coloured: bool, task: tuple[Record, Statements]) -> _Result:
    """All the work for one record, its wording included, so that little is left for the main process."""
    (place, item), read_back = task
    if not isinstance(item, Argument):
        return _Result("", Exit.BAD_INPUT, str(item))
    found: F | Undecided
    try:
        found = command.examine(item)
    except LimitError as error:
        found = Undecided(item, error)
    except InputError as error:
        return _Result("", Exit.BAD_INPUT, str(error.at(place)))
    with capturing(coloured) as lines:
        if as_json:
            show_json(as_record(found, command.key))
        else:
            show_heading(item, found.outcome, named=bool(place))
            if isinstance(found, Undecided):
                _show_undecided(found)
            else:
                command.show(found, read_back)
            show_notes(item)
    if isinstance(found, Undecided) or found.cut_short:
        return _Result(str(found.outcome), Exit.LIMIT, "\n".join(lines))
    tally = (
        ("as expected" if found.agrees else "not as expected") if isinstance(found, Asked) and found.expected else ""
    )
    return _Result(str(found.outcome), Exit.DONE if command.passes(found) else Exit.NOT_VALID, "\n".join(lines), tally)


def _show_undecided(found: Undecided) -> None:
    show_argument(found.argument)
    for line in found.reasons():
        show("  ", line)
    if found.argument.is_first_order and not found.is_unchecked:
        advice = "Try a higher --work-limit, or give it" if "work limit" in found.error.cause else "You can give it"
        show(f"  {advice} to another prover with `arglogic export --to tptp`.")
