"""Printing. Everything passes through here, so that users' text cannot drive the terminal."""

import json
import logging
import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Any, NamedTuple, TextIO

import typer

from arglogic.progress import watching

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_capture: ContextVar[tuple[list[str], bool] | None] = ContextVar("capture", default=None)


class Styled(NamedTuple):
    text: str
    style: str
    """A colour, "bold", "dim" or "underline"."""


def escape(text: str) -> str:
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def show(*parts: str | Styled, stream: TextIO | None = None) -> None:
    """One line, in colour on a terminal unless NO_COLOR is set."""
    if stream is None and (capture := _capture.get()):
        lines, coloured = capture
        lines.append(_line(parts, coloured))
    else:
        stream = stream or sys.stdout
        stream.write(_line(parts, in_colour(stream)) + "\n")


def _line(parts: tuple[str | Styled, ...], coloured: bool) -> str:
    if coloured:
        return "".join(map(_paint, parts))
    return escape("".join([part if isinstance(part, str) else part.text for part in parts]))


def in_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


@contextmanager
def capturing(coloured: bool) -> Iterator[list[str]]:
    """Collect what is shown, so that a worker can hand it back."""
    lines: list[str] = []
    token = _capture.set((lines, coloured))
    try:
        yield lines
    finally:
        _capture.reset(token)


def _paint(part: str | Styled) -> str:
    if isinstance(part, str):
        return escape(part)
    text, style = escape(part.text), part.style
    if style == "underline":
        return typer.style(text, underline=True)
    return typer.style(text, fg=None if style in ("bold", "dim") else style, bold=style != "dim", dim=style == "dim")


def show_json(value: dict[str, Any]) -> None:
    show(json.dumps(value))


def note(message: object, label: str = "", colour: str = "yellow") -> None:
    """A message on standard error."""
    sys.stdout.flush()
    first, *rest = str(message).split("\n")
    show(Styled(f"{label}: " if label else "", colour), first, stream=sys.stderr)
    for line in rest:
        show("  ", line, stream=sys.stderr)


def complain(error: object) -> None:
    note(error, "error", "red")


class Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage(), "warning")


@contextmanager
def progress() -> Iterator[None]:
    """Show what the library reports on standard error: as a bar on a terminal, or else a line a minute."""
    if not sys.stderr.isatty():
        with watching(_Log()):
            yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    text = TextColumn("{task.description}", markup=False)
    columns = text, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        shown, stage = bar.add_task("Working", total=None), ""

        def update(task: str, done: int, total: int | None) -> None:
            nonlocal shown, stage
            if _stage(task) != stage:  # a new bar, which knows nothing of the last one's speed
                bar.remove_task(shown)
                shown, stage = bar.add_task(task, total=total, completed=done), _stage(task)
            bar.update(shown, description=task, completed=done, total=total)

        with watching(update):
            yield


def _stage(task: str) -> str:
    """Its name, without a count of tokens."""
    return task.partition(" (")[0]


class _Log:
    """The time that is left leaves out the slowest step, since a wait for a model to load says nothing of it."""

    def __init__(self) -> None:
        self._stage, self._done = "", 0
        self._reported = self._printed = 0.0
        self._paces: deque[float] = deque(maxlen=100)

    def __call__(self, task: str, done: int, total: int | None) -> None:
        now = monotonic()
        if _stage(task) != self._stage or done < self._done:
            self._stage, self._printed = _stage(task), now
            self._paces.clear()
        elif done > self._done:
            self._paces.append((now - self._reported) / (done - self._done))
        self._reported, self._done = now, done
        if now - self._printed > 60:
            self._printed = now
            extent = f"of {total:,}{self._time_for(total - done)}" if total else "so far"
            note(f"{task}: {done:,} {extent}")

    def _time_for(self, count: int) -> str:
        if len(self._paces) < 3:
            return ""
        *others, _ = sorted(self._paces)
        return f", about {count * sum(others) / len(others) / 60:.0f} min to go"
