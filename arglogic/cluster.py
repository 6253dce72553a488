"""Send independent pieces of work to a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, islice
from typing import Any, TypeVar

from arglogic.errors import BackendError

T = TypeVar("T")
R = TypeVar("R")

_PATIENCE = 15  # seconds to wait for a worker


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise BackendError("a cluster needs Dask: install the extra with pip install '.[dask]'") from None
    try:
        client = Client(address, timeout=10)
        client.wait_for_workers(1, timeout=2 * _PATIENCE)
    except (OSError, ValueError) as error:
        raise BackendError(f"no Dask scheduler with a worker at {address}", str(error)) from None
    with client:
        yield client


def on_workers(client: Any, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The results in order. Batches start small and grow, so that a few long pieces and many short ones both spread."""
    threads = max(1, sum(client.nthreads().values()))
    rest, pending = iter(items), deque[Any]()
    for number in count():
        if not (batch := list(islice(rest, min(256, 1 + number // (2 * threads))))):
            break
        pending.append(client.submit(_Batch(function, batch), pure=False))
        if len(pending) > 4 * threads:
            yield from _result(client, pending.popleft())
    while pending:
        yield from _result(client, pending.popleft())


class _Batch:
    """Dask would look inside a list that it is given, and rebuild its tuples."""

    def __init__(self, function: Callable[[Any], Any], items: list[Any]) -> None:
        self._function, self._items = function, items

    def __call__(self) -> list[Any]:
        return list(map(self._function, self._items))


def _result(client: Any, future: Any) -> Any:
    """Dask runs a dead worker's tasks again elsewhere, and would wait for ever if no worker were left."""
    from distributed import KilledWorker, wait

    try:
        while not future.done():
            with suppress(TimeoutError):
                wait(future, timeout=1)
            if not future.done():
                client.wait_for_workers(1, timeout=_PATIENCE)
    except OSError:
        raise BackendError("the cluster has no worker left", "One piece of work may be killing them.") from None
    try:
        return future.result()
    except KilledWorker as error:
        raise BackendError("one piece of work keeps killing the cluster's workers", str(error)) from None
