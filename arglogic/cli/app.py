"""The commands, and the one place where errors become messages and exit statuses."""

import errno
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer

from arglogic.cli.batch import Exit
from arglogic.cli.english import report_llm_usage
from arglogic.cli.options import ParallelOptions, with_groups
from arglogic.cli.terminal import Warnings, complain, note
from arglogic.errors import ArglogicError, LimitError
from arglogic.formats.files.output import remove_drafts

COMMANDS = {
    "verify": ("Check arguments", 'verify --text "All cats purr. Tom is a cat. So Tom purrs."'),
    "ask": ("Check arguments", 'ask --text "No cat barks. Tom is a cat." --question "Does Tom bark?"'),
    "policy": ("Check against a policy", "policy examples/returns.md --out returns.arg"),
    "serve": ("Serve", "serve --policy examples/returns.md --key examples/key.arg"),
    "mcp": ("Serve", "mcp --policy examples/returns.md"),
    "export": ("Check arguments", 'export "p, p -> q |- q" --to fitch'),
    "check-proof": ("Teach", "check-proof examples/dilemma.proof"),
    "mark": ("Teach", "mark examples/answers.csv --key examples/key.arg --out marked"),
    "points": ("Study a debate", 'points examples/comments.csv --topic "School should start later" --out points.html'),
    "accept": ("Study a debate", "accept examples/uniforms.argdown"),
    "report": ("Study a debate", "report examples/debate.jsonl --out report.html"),
    "compare": ("Compare and embed", 'compare "p, q |- p & q" "p |- p"'),
    "consequences": ("Compare and embed", 'consequences "p & q"'),
    "embed": ("Compare and embed", "embed examples/debate.arg --out vectors.csv"),
    "matrix": ("Compare and embed", "matrix examples/debate.arg --out matrix.csv"),
    "tune": ("Compare and embed", "tune pairs.csv --out my-judge"),
    "index": ("Search", "index examples/opinions.csv --db debate.db"),
    "search": ("Search", 'search "We should ban cars" --db debate.db'),
    "adapt": ("Search", 'adapt argument.json --to "We should ban alcohol" --knowledge /usr/share/wordnet'),
}
"""With the job that it belongs to, and an example. Each is the function of that name, in the module of that name."""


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
        except BrokenPipeError:
            os._exit(Exit.PIPE_CLOSED)  # Typer would make it 1, which means "not valid"
        except KeyboardInterrupt:
            note("Interrupted.")
            os._exit(Exit.INTERRUPTED)  # a normal exit would wait for the requests under way
        finally:
            report_llm_usage(values.get("english"))

    return run


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """With only the command that is asked for, if one is: setting up all would take longer than a verdict."""
    app = typer.Typer(callback=_root, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        function = name.replace("-", "_")
        command = getattr(import_module(f"arglogic.cli.{function}"), function)
        # Unknown options reach the command, so that "-p |- q" gets the grammar's hint.
        job, example = COMMANDS[name]
        settings = {"ignore_unknown_options": True}
        register = app.command(context_settings=settings, rich_help_panel=job, epilog=f"Example: arglogic {example}")
        register(with_groups(_reporting(command)))
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, _terminate)
    # A corpus is millions of lasting objects, and looking them over again and again is slow.
    gc.set_threshold(100_000, 100)
    try:
        try:
            app_for(sys.argv[1:])(prog_name="arglogic")
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EPIPE):
            raise
        if error.errno == errno.EPIPE:
            os._exit(Exit.PIPE_CLOSED)
        print(f"error: cannot write the output: {error.strerror}", file=sys.stderr, flush=True)
        os._exit(Exit.BAD_INPUT)  # a normal exit would try to write it again


def _terminate(*_: object) -> None:
    """An exception could be caught, or turned into another, by whichever library is running."""
    remove_drafts()
    with suppress(OSError, RuntimeError, ValueError):
        sys.stdout.flush()
    os._exit(128 + signal.SIGTERM)
