"""Open the SQLite files that arglogic keeps, each of which is marked with its kind and its format."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Layout(NamedTuple):
    name: str
    mark: bytes
    """Four bytes for SQLite's `application_id`."""
    version: int
    """The latest format, which is the only one that is written."""
    schema: tuple[str, ...]


def connect(
    path: Path, layout: Layout, upgrade: Callable[[sqlite3.Connection, int], None] | None = None
) -> sqlite3.Connection:
    """A new or empty file gets the schema. Any other that is not of this layout raises `sqlite3.Error`.

    A file of an older format is brought up to date by `upgrade`, which is told its version, wholly or not at all.
    """
    database = sqlite3.connect(path, timeout=60, check_same_thread=False)

    def is_blank() -> bool:
        return not database.execute("SELECT 1 FROM sqlite_master").fetchone()

    try:
        if is_blank():
            with database:
                database.execute("BEGIN IMMEDIATE")
                if is_blank():  # or another process came first
                    for statement in layout.schema:
                        database.execute(statement)
                    database.execute(f"PRAGMA application_id = {int.from_bytes(layout.mark)}")
                    database.execute(f"PRAGMA user_version = {layout.version}")
        if database.execute("PRAGMA application_id").fetchone()[0] != int.from_bytes(layout.mark):
            raise sqlite3.DatabaseError(f"this database is not an arglogic {layout.name}")
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > layout.version:
            raise sqlite3.DatabaseError(f"it has format {version}, which needs a newer arglogic")
        return _upgraded(database, layout, upgrade) if version < layout.version and upgrade else database
    except BaseException:
        database.close()
        raise


def _upgraded(
    database: sqlite3.Connection, layout: Layout, upgrade: Callable[[sqlite3.Connection, int], None]
) -> sqlite3.Connection:
    """A file that cannot be written is upgraded in memory, where it still takes no changes."""
    try:
        with database:
            database.execute("BEGIN IMMEDIATE")
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version < layout.version:  # or another process came first
                database.execute(f"PRAGMA user_version = {layout.version}")
                upgrade(database, version)
        return database
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
            raise
    copy = sqlite3.connect(":memory:", check_same_thread=False)
    database.backup(copy)
    database.close()
    _upgraded(copy, layout, upgrade).execute("PRAGMA query_only = ON")
    return copy
