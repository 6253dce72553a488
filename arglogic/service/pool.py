"""Run operations in processes, so that one that is slow, or dies, holds up no other."""

import asyncio
import multiprocessing
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any

from arglogic.errors import ArglogicError, LimitError
from arglogic.service import operations
from arglogic.service.setup import MAX_MODEL_CASES, MAX_WAITING, MODEL_SECONDS, REQUEST_SECONDS, Setup
from arglogic.service.worker import Operation, Reply, work

_HOUR = 3_600


class UnavailableError(ArglogicError):
    """The request itself may be fine, and can be sent again."""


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
        context = _context()
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(theirs,), daemon=True)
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


def _context() -> Any:
    """A forked worker is ready at once, where a spawned one takes seconds. Windows cannot fork."""
    if sys.platform == "win32":
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["arglogic.service.preload"])
    return context
