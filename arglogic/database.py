"""Open the SQLite files that arglogic keeps, each of which is marked with its kind and its format."""

import sqlite3
from pathlib import Path
from typing import NamedTuple


class Layout(NamedTuple):
    name: str
    mark: bytes
    """Four bytes for SQLite's `application_id`."""
    version: int
    """The latest format. A new file has format 1, until it is given something that needs a later one."""
    schema: tuple[str, ...]


def connect(path: Path, layout: Layout) -> sqlite3.Connection:
    """A new or empty file gets the schema. Any other that is not of this layout raises `sqlite3.Error`."""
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
                    database.execute("PRAGMA user_version = 1")
        if database.execute("PRAGMA application_id").fetchone()[0] != int.from_bytes(layout.mark):
            raise sqlite3.DatabaseError(f"this database is not an arglogic {layout.name}")
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > layout.version:
            raise sqlite3.DatabaseError(f"it has format {version}, which needs a newer arglogic")
    except sqlite3.Error:
        database.close()
        raise
    return database
