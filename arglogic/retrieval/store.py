"""The layout of an index, and writing to it."""

import json
from collections.abc import Iterator, Sequence
from sqlite3 import Connection

from arglogic.database import Layout
from arglogic.graphs import Graph
from arglogic.logic.syntax import Argument
from arglogic.nl.debate import Vocabulary, stored_vocabulary, vocabularies_in
from arglogic.nl.text import terms
from arglogic.retrieval.entries import Entry

_OF_ARGUMENT = "argument INTEGER NOT NULL REFERENCES arguments ON DELETE CASCADE"
VOCABULARIES = "CREATE TABLE vocabularies (topic TEXT PRIMARY KEY, vocabulary TEXT NOT NULL)"


def _searchable(table: str) -> tuple[str, ...]:
    """A full-text index on a table's terms, which follows the table."""
    words = f"{table}_words"
    return (
        f"CREATE VIRTUAL TABLE {words} USING fts5(terms, content={table}, content_rowid=number, tokenize=ascii)",
        f"""CREATE TRIGGER {table}_added AFTER INSERT ON {table}
            BEGIN INSERT INTO {words} (rowid, terms) VALUES (new.number, new.terms); END""",
        f"""CREATE TRIGGER {table}_removed AFTER DELETE ON {table}
            BEGIN INSERT INTO {words} ({words}, rowid, terms) VALUES ('delete', old.number, old.terms); END""",
    )


LAYOUT = Layout(
    "index",
    b"ArgI",
    5,  # 2 added first-order arguments, 3 arithmetic, 4 ranges, rounding and times, and 5 vocabularies
    (
        "CREATE TABLE summary (encoder TEXT, claims INTEGER, mean_length REAL, clusters INTEGER)",
        "INSERT INTO summary VALUES (NULL, 0, 0, 0)",
        "CREATE TABLE arguments (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL)",
        f"CREATE TABLE graphs ({_OF_ARGUMENT} PRIMARY KEY, graph TEXT NOT NULL)",
        """CREATE TABLE claims (
            number INTEGER PRIMARY KEY, length INTEGER, cluster INTEGER, text TEXT UNIQUE, terms TEXT)""",
        "CREATE INDEX claims_by_cluster ON claims (cluster)",
        f"""CREATE TABLE premises (
            number INTEGER PRIMARY KEY, {_OF_ARGUMENT}, claim INTEGER REFERENCES claims, supports INTEGER,
            text TEXT, terms TEXT)""",
        "CREATE INDEX premises_by_argument ON premises (argument)",
        "CREATE INDEX premises_by_claim ON premises (claim)",
        *_searchable("claims"),
        *_searchable("premises"),
        "CREATE VIRTUAL TABLE claim_occurrences USING fts5vocab(claims_words, instance)",
        "CREATE VIRTUAL TABLE premise_terms USING fts5vocab(premises_words, row)",
        f"CREATE TABLE readings ({_OF_ARGUMENT} PRIMARY KEY, reading TEXT NOT NULL)",
        f"CREATE TABLE signatures ({_OF_ARGUMENT} PRIMARY KEY, conclusion INTEGER, whole INTEGER)",
        f"CREATE TABLE premise_classes (signature INTEGER, {_OF_ARGUMENT}, classes INTEGER)",
        # An argument that is too hard to compare has one row, with no literal.
        f"CREATE TABLE literals (literal TEXT, {_OF_ARGUMENT}, consequences TEXT)",
        f"CREATE TABLE meanings (atom TEXT, {_OF_ARGUMENT}, meaning TEXT)",
        VOCABULARIES,
        "CREATE INDEX premise_classes_by_signature ON premise_classes (signature, argument, classes)",
        "CREATE INDEX literals_by_literal ON literals (literal, argument, consequences)",
        "CREATE INDEX meanings_by_atom ON meanings (atom, meaning)",
        *(f"CREATE INDEX {t}_by_argument ON {t} (argument)" for t in ("premise_classes", "literals", "meanings")),
    ),
)


def insert(database: Connection, name: str, record: str, entry: Entry) -> int:
    """The number of the new argument."""
    number = database.execute("INSERT INTO arguments VALUES (NULL, ?, ?)", (name, record)).lastrowid or 0
    if entry.graph:
        database.execute("INSERT INTO graphs VALUES (?, ?)", (number, json.dumps(entry.graph.as_stored())))
    for premise, claim, supports in entry.grounds:
        if not database.execute("SELECT 1 FROM claims WHERE text = ?", (claim,)).fetchone():
            said = terms(claim)
            database.execute("INSERT INTO claims VALUES (NULL, ?, NULL, ?, ?)", (len(said), claim, " ".join(said)))
        database.execute(
            "INSERT INTO premises SELECT NULL, ?, number, ?, ?, ? FROM claims WHERE text = ?",
            (number, supports, premise, " ".join(terms(premise)), claim),
        )
    return number


def delete(database: Connection, name: str) -> bool:
    """Whether the argument was there. Claims go with their last premise."""
    claims = database.execute(
        "SELECT DISTINCT claim FROM premises JOIN arguments ON argument = arguments.number WHERE id = ?", (name,)
    ).fetchall()
    found = database.execute("DELETE FROM arguments WHERE id = ?", (name,)).rowcount
    database.executemany(
        "DELETE FROM claims WHERE number = ? AND NOT EXISTS (SELECT 1 FROM premises WHERE claim = claims.number)",
        claims,
    )
    return found > 0


def is_under(database: Connection, name: str, claim: str) -> bool:
    """Whether the argument has a premise for or against the claim."""
    query = """SELECT 1 FROM premises JOIN arguments ON argument = arguments.number
        JOIN claims ON claim = claims.number WHERE id = ? AND claims.text = ?"""
    return database.execute(query, (name, claim)).fetchone() is not None


def vocabularies(database: Connection) -> list[Vocabulary]:
    return [stored_vocabulary(json.loads(text)) for (text,) in database.execute("SELECT vocabulary FROM vocabularies")]


def add_vocabularies(database: Connection, arguments: Sequence[Argument]) -> None:
    """A topic's vocabulary only ever grows, so that the comments which are filed keep their atoms."""
    for topic, vocabulary in vocabularies_in([*vocabularies(database), *arguments]).items():
        database.execute("REPLACE INTO vocabularies VALUES (?, ?)", (topic, json.dumps(vocabulary.as_stored())))


def summarise(database: Connection) -> None:
    """Keep the totals that ranking needs, lest each query count them."""
    database.execute(
        """UPDATE summary SET (claims, mean_length, clusters) =
        (SELECT count(*), avg(length), count(DISTINCT cluster) FROM claims)"""
    )


def graphs(database: Connection, only: str | None = None) -> Iterator[tuple[str, Graph]]:
    chosen = (
        "SELECT id, graph FROM graphs JOIN arguments ON argument = number WHERE id = coalesce(?, id) ORDER BY number"
    )
    for name, graph in database.execute(chosen, (only,)):
        yield name, Graph(**json.loads(graph))
