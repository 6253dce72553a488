"""Go through records one by one, past the bad ones, and end with the right exit status."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from functools import partial
from typing import NamedTuple, Protocol

import typer

from arglogic.cli.display import describe, show_argument, show_heading, show_notes
from arglogic.cli.terminal import Styled, capturing, complain, in_colour, show, show_json
from arglogic.errors import InputError, LimitError
from arglogic.formats.source import Record
from arglogic.logic.syntax import Argument, with_labels
from arglogic.nl.feedback import counted, stopped
from arglogic.parallel import spread


class Exit(IntEnum):
    DONE = 0
    NOT_VALID = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130


def worst_status(statuses: Collection[Exit]) -> Exit:
    return next(s for s in (Exit.BAD_INPUT, Exit.LIMIT, Exit.NOT_VALID, Exit.DONE) if s in statuses)


class Finding(Protocol):
    """What a command found out about one argument."""

    @property
    def outcome(self) -> str: ...

    @property
    def passed(self) -> bool: ...

    @property
    def cut_short(self) -> bool: ...

    def evidence(self) -> dict[str, object]: ...

    def show(self) -> None: ...


class _Result(NamedTuple):
    outcome: str
    status: Exit
    text: str
    tally: str = ""


def run_batch(found: Iterable[Record], examine: Callable[[Argument], Finding], key: str, as_json: bool) -> None:
    """`key` is the outcome's name in JSON."""
    outcomes: Counter[str] = Counter()
    tallies: Counter[str] = Counter()
    statuses, unread = {Exit.DONE}, 0
    # An error goes as its text alone, since its traceback might not reach another process.
    sent = (
        record._replace(item=InputError(str(record.item))) if isinstance(record.item, Exception) else record
        for record in found
    )
    for result in spread(partial(_result, examine, key if as_json else None, in_colour(sys.stdout)), sent):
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
        tally = "; ".join(counts) + f"; {unread:,} more could not be read" * bool(unread)
        show()
        show(Styled(f"{counted(outcomes.total(), 'argument')}: {tally}", "bold"))
    raise typer.Exit(worst_status(statuses))


def _result(examine: Callable[[Argument], Finding], json_key: str | None, coloured: bool, record: Record) -> _Result:
    """All the work for one record, its wording included, so that little is left for the main process."""
    place, item = record
    if not isinstance(item, Argument):
        return _Result("", Exit.BAD_INPUT, str(item))
    try:
        finding = examine(item)
    except LimitError as error:
        finding = _Undecided(item, error)
    except InputError as error:
        return _Result("", Exit.BAD_INPUT, str(error.at(place)))
    with capturing(coloured) as lines:
        if json_key:
            found = {"id": item.id, json_key: finding.outcome, **finding.evidence(), **describe(item)}
            show_json(with_labels(found, item.labels))
        else:
            show_heading(item, finding.outcome, named=bool(place))
            finding.show()
            show_notes(item)
    status = Exit.LIMIT if finding.cut_short else Exit.DONE if finding.passed else Exit.NOT_VALID
    return _Result(str(finding.outcome), status, "\n".join(lines), getattr(finding, "tally", ""))


class _Undecided:
    outcome = "undecided"
    passed = False
    cut_short = True

    def __init__(self, argument: Argument, error: LimitError) -> None:
        self._argument, self._error = argument, error

    def evidence(self) -> dict[str, object]:
        return {"reason": self._error.cause, "known": self._error.detail or None}

    def show(self) -> None:
        show_argument(self._argument)
        for line in stopped(self._error):
            show("  ", line)
        if self._argument.is_first_order:
            advice = "Try a higher --work-limit, or give it" if "work limit" in self._error.cause else "You can give it"
            show(f"  {advice} to another prover with `arglogic export --to tptp`.")
