"""A SQLite file of what models have said, so that nothing is asked twice."""

import hashlib
import json
import os
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from arglogic.database import Layout, connect
from arglogic.errors import BackendError

_LAYOUT = Layout("cache", b"ArgC", 1, ("CREATE TABLE replies (key BLOB PRIMARY KEY, reply TEXT NOT NULL)",))


def digest(*request: object) -> bytes:
    """The key of a request."""
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).digest()


class Cache:
    """Text by key. Each write is committed at once, and threads and processes may share the file."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(path or os.environ.get("ARGLOGIC_CACHE") or user_cache_path("arglogic") / "cache.db")
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._key_locks: weakref.WeakValueDictionary[bytes, threading.Lock] = weakref.WeakValueDictionary()

    def __reduce__(self) -> tuple[type["Cache"], tuple[Path]]:
        return Cache, (self.path,)  # a copy opens its own connection

    def lock_for(self, key: bytes) -> threading.Lock:
        """To hold while a reply is fetched, so that other threads with the same request wait for it."""
        with self._lock:
            return self._key_locks.setdefault(key, threading.Lock())

    def get(self, key: bytes) -> str | None:
        with self._database() as database:
            row = database.execute("SELECT reply FROM replies WHERE key = ?", (key,)).fetchone()
        return None if row is None else str(row[0])

    def put(self, replies: Mapping[bytes, str]) -> None:
        with self._database() as database, database:
            database.executemany("INSERT OR REPLACE INTO replies VALUES (?, ?)", replies.items())

    def forget(self, keys: Iterable[bytes]) -> None:
        with self._database() as database, database:
            database.executemany("DELETE FROM replies WHERE key = ?", ((key,) for key in keys))

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._open()
                yield self._connection
            except (sqlite3.Error, OSError) as error:
                advice = "Choose another file with --cache or ARGLOGIC_CACHE."
                raise BackendError(f"cannot use the cache: {error}", advice, str(self.path)) from None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        database = connect(self.path, _LAYOUT)
        weakref.finalize(self, database.close)
        return database
