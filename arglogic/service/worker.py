"""What a process of the pool does: it runs one operation after another."""

import logging
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from logging.handlers import BufferingHandler
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, TypeAlias

from arglogic.errors import ArglogicError, LimitError
from arglogic.parallel import end_with
from arglogic.service import operations, requests
from arglogic.service.setup import Setup

Operation: TypeAlias = Callable[[Any, Setup], operations.Records]

logger = logging.getLogger("arglogic")


class Reply(NamedTuple):
    results: operations.Records
    warnings: list[str]


@cache
def warm_up() -> None:
    """Load the reader and the solvers before the first request needs them."""
    operations.verify(requests.RecordToVerify(text="Ann is 20 years old. So Ann is over 18 years old."), Setup())


def work(pipe: Connection) -> None:
    """The pipe brings the setup, and then each operation with its request."""
    end_with(os.getppid())
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # the parent's standard output may carry a protocol
    warm_up()
    with suppress(EOFError, OSError):
        setup = pipe.recv()
        pipe.send(None)
        while True:
            operation, request = pipe.recv()
            pipe.send(_outcome(operation, request, setup))


def _outcome(operation: Operation, request: object, setup: Setup) -> Reply | ArglogicError:
    warnings = BufferingHandler(1_000)
    logger.handlers = [warnings]
    try:
        results = operation(request, setup)
    except ArglogicError as error:
        kind = LimitError if isinstance(error, LimitError) else ArglogicError
        return kind(_in_request_terms(str(error)))
    except (RecursionError, MemoryError):
        return LimitError("it is nested too deeply, or is too large")
    messages = (_in_request_terms(warning.getMessage()) for warning in warnings.buffer)
    return Reply(results, list(dict.fromkeys(messages)))


def _in_request_terms(message: str) -> str:
    return message.replace("--notation textbook", 'the notation "textbook"')
