"""Run operations in processes, so that one that is slow, or dies, holds up no other."""

import asyncio
import logging
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from logging.handlers import BufferingHandler
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any, NamedTuple, TypeAlias

from arglogic.errors import ArglogicError, LimitError
from arglogic.parallel import end_with
from arglogic.service import operations, requests
from arglogic.service.setup import MAX_MODEL_CASES, MAX_WAITING, MODEL_SECONDS, REQUEST_SECONDS, Setup

Operation: TypeAlias = Callable[[Any, Setup], operations.Records]

_HOUR = 3_600

logger = logging.getLogger("arglogic")


class UnavailableError(ArglogicError):
    """The request itself may be fine, and can be sent again."""


class Reply(NamedTuple):
    results: operations.Records
    warnings: list[str]


class Pool:
    def __init__(self, setup: Setup, size: int) -> None:
        self._setup = setup
        self._workers = {_Worker(setup) for _ in range(size)}
        self._idle = deque(self._workers)
        # Each thread waits on one worker, so there is always an idle one for it.
        self._threads = ThreadPoolExecutor(size)
        self._waiting = 0
        self._model_cases: deque[float] = deque(maxlen=MAX_MODEL_CASES)
        """When the latest came."""

    async def run(self, operation: Operation, request: object) -> Reply:
        """Raises what the operation does, `LimitError` if it takes too long, and `UnavailableError`."""
        if self._waiting >= MAX_WAITING:
            raise UnavailableError(f"the server has {MAX_WAITING} requests already", "Try again in a moment.")
        seconds = REQUEST_SECONDS
        if self._setup.llm is not None and operations.needs_a_model(request):
            self._count_model_case()
            seconds = MODEL_SECONDS
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(self._call, operation, request, seconds))
        finally:
            self._waiting -= 1

    def _count_model_case(self) -> None:
        if len(self._model_cases) == self._model_cases.maxlen and monotonic() - self._model_cases[0] < _HOUR:
            cause = f"the server's model has read its limit of {MAX_MODEL_CASES:,} cases in an hour"
            raise UnavailableError(cause, "Try again later, or give facts by name and claims as formulas.")
        self._model_cases.append(monotonic())

    def _call(self, operation: Operation, request: object, seconds: float) -> Reply:
        worker = self._idle.pop()
        for _ in range(len(self._workers)):
            if not worker.process.is_alive():
                self._replace(worker)
                worker = self._idle.pop()
        try:
            return worker.call(operation, request, seconds)
        finally:
            if worker.process.is_alive():
                self._idle.append(worker)
            else:
                self._replace(worker)

    def _replace(self, worker: "_Worker") -> None:
        """The new one takes a while to start, and so is the last to be chosen."""
        worker.stop()
        with suppress(KeyError):  # the pool is closed
            self._workers.remove(worker)
            self._workers.add(worker := _Worker(self._setup))
        self._idle.appendleft(worker)

    def wait_until_ready(self) -> None:
        for worker in self._workers:
            worker.wait_until_ready()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        while self._workers:
            self._workers.pop().process.kill()


class _Worker:
    def __init__(self, setup: Setup) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, os.getpid()), daemon=True)
        self.process.start()
        theirs.close()
        self._setup: Setup | None = setup

    def wait_until_ready(self) -> None:
        """The setup goes through the pipe, since a large one would hold up `start`."""
        if self._setup is not None:
            self._pipe.send(self._setup)
            self._pipe.recv()
            self._setup = None

    def call(self, operation: Operation, request: object, seconds: float) -> Reply:
        try:
            self.wait_until_ready()
            self._pipe.send((operation, request))
            if not self._pipe.poll(seconds):
                self.stop()
                raise LimitError(f"no answer within the limit of {seconds:g} s")
            found: Reply | ArglogicError = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise UnavailableError("the process that had this request ended", "Try again.") from None
        if isinstance(found, ArglogicError):
            raise found
        return found

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()


def _work(pipe: Connection, parent: int) -> None:
    end_with(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # the parent's standard output may carry a protocol
    logger.handlers = [warnings := BufferingHandler(1_000)]
    # Load the reader and the solvers before the first request needs them.
    operations.verify(requests.RecordToVerify(text="Ann is 20 years old. So Ann is over 18 years old."), Setup())
    with suppress(EOFError, OSError):
        setup = pipe.recv()
        pipe.send(None)
        while True:
            operation, request = pipe.recv()
            warnings.flush()
            try:
                results = operation(request, setup)
                pipe.send(
                    Reply(results, list(dict.fromkeys(_in_request_terms(w.getMessage()) for w in warnings.buffer)))
                )
            except ArglogicError as error:
                kind = LimitError if isinstance(error, LimitError) else ArglogicError
                pipe.send(kind(_in_request_terms(str(error))))
            except (RecursionError, MemoryError):
                pipe.send(LimitError("it is nested too deeply, or is too large"))


def _in_request_terms(message: str) -> str:
    return message.replace("--notation textbook", 'the notation "textbook"')
