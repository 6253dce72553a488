"""The commands, and the one place where errors become messages and exit statuses."""

import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer

from arglogic.cli.batch import Exit
from arglogic.cli.english import report_llm_usage
from arglogic.cli.options import ParallelOptions, with_groups
from arglogic.cli.terminal import Warnings, complain, note
from arglogic.errors import ArglogicError, LimitError

COMMANDS = (
    "verify",
    "ask",
    "check-proof",
    "mark",
    "accept",
    "compare",
    "consequences",
    "embed",
    "report",
    "matrix",
    "export",
    "index",
    "search",
    "adapt",
    "tune",
)
"""Each is the function of that name, in the module of that name."""


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"arglogic {version('arglogic')}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_version)] = False,
) -> None:
    """Check arguments and compare them by their logic.

    Try: arglogic verify "p, p -> q |- q"
    """
    logging.getLogger("arglogic").handlers = [Warnings()]


def _reporting(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**values: Any) -> None:
        try:
            with values.get("parallel", ParallelOptions()).in_force():
                command(**values)
        except ArglogicError as error:
            complain(error)
            raise typer.Exit(Exit.LIMIT if isinstance(error, LimitError) else Exit.BAD_INPUT) from None
        except MemoryError:
            complain("out of memory")
            raise typer.Exit(Exit.LIMIT) from None
        except KeyboardInterrupt:
            note("Interrupted.")
            os._exit(Exit.INTERRUPTED)  # a normal exit would wait for the requests under way
        finally:
            report_llm_usage()

    return run


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """With only the command that is asked for, if one is: setting up all would take longer than a verdict."""
    app = typer.Typer(callback=_root, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        function = name.replace("-", "_")
        command = getattr(import_module(f"arglogic.cli.{function}"), function)
        # Unknown options reach the command, so that "-p |- q" gets the grammar's hint.
        app.command(context_settings={"ignore_unknown_options": True})(with_groups(_reporting(command)))
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app_for(sys.argv[1:])(prog_name="arglogic")
