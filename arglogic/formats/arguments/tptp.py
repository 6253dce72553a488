"""A TPTP problem in the fof and cnf forms, with the files that it includes."""

import os
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from arglogic.errors import InputError, ParseError
from arglogic.formats.arguments.tptp_syntax import Include, Statement, parse_tptp
from arglogic.formats.files.source import STANDARD_INPUT, Record, Source
from arglogic.logic.language import AND, BOTTOM, Comparison, Formula, connect, negate
from arglogic.logic.syntax import Argument

_PREMISE_ROLES = ("axiom", "hypothesis", "definition", "assumption", "lemma", "theorem", "corollary", "plain")
_UNKNOWN = "has the role 'unknown', and is taken as a premise"
_MOST_OBJECTS = 300  # saying that they differ takes space by the square
_MOST_NESTED = 20  # files that include one another


def read_tptp(source: Source) -> Iterator[Record]:
    """The conclusion is the conjecture, or the denial of the negated ones. With neither, it is `false`."""
    path = None if source.name == STANDARD_INPUT else Path(source.name)
    folders = [folder.resolve() for folder in (path and path.parent, _library()) if folder]
    statements = _Includer(folders, source.stream.encoding).statements(source, (path.resolve(),) if path else ())
    by_role: dict[str, list[Formula]] = {"premise": [], "conjecture": [], "negated_conjecture": []}
    for statement in statements:
        role = {"question": "conjecture", "unknown": "axiom"}.get(statement.role, statement.role)
        if role not in (*_PREMISE_ROLES, "conjecture", "negated_conjecture"):
            raise ParseError(f"the role '{role}' is not known", place=statement.place)
        by_role["premise" if role in _PREMISE_ROLES else role].append(statement.formula)
    premises, conjectures, negated = by_role.values()
    if conjectures:
        premises, conclusion = premises + negated, connect(AND, conjectures)
    else:
        conclusion = negate(connect(AND, negated)) if negated else BOTTOM
    if statements:
        try:
            distinct = _distinct(statements)
            notes = ["The last premise is added, as TPTP's objects in double quotes are distinct."] if distinct else []
            doubts = [f"{each.name} {_UNKNOWN}" for each in statements if each.role == "unknown"]
            yield Record(source.name, Argument([*premises, *distinct], conclusion, assumptions=notes, caveats=doubts))
        except InputError as error:
            raise error.at(source.name) from None


def _library() -> Path | None:
    return Path(folder) if (folder := os.environ.get("TPTP")) else None


def _distinct(statements: list[Statement]) -> list[Formula]:
    """That the distinct objects differ, if that can matter."""
    objects = dict.fromkeys(term for statement in statements for term in statement.objects)
    if len(objects) < 2 or not any(isinstance(step, Comparison) for s in statements for step in s.formula.postfix):
        return []
    if len(objects) > _MOST_OBJECTS:
        raise InputError(f"more distinct objects than the limit of {_MOST_OBJECTS}")
    return [connect(AND, (Formula.compare(left, "!=", right) for left, right in combinations(objects, 2)))]


class _Includer:
    """A problem may come from anyone, so it can include only what lies in its own folder or in $TPTP."""

    def __init__(self, folders: list[Path], encoding: str) -> None:
        self._folders, self._encoding = folders, encoding
        self._read: dict[Path, list[Statement]] = {}

    def statements(self, source: Source, chain: tuple[Path, ...]) -> list[Statement]:
        """`chain` has the files that lead to this one, and this one last."""
        found: dict[int, Statement] = {}  # by identity, so that what is included twice counts once
        for entry in parse_tptp(source):
            found |= {id(one): one for one in (self._included(entry, chain) if isinstance(entry, Include) else [entry])}
        return list(found.values())

    def _included(self, include: Include, chain: tuple[Path, ...]) -> list[Statement]:
        path = self._find(include, chain)
        if path in chain or len(chain) > _MOST_NESTED:
            cause = "includes itself" if path in chain else f"is included through more than {_MOST_NESTED} files"
            raise InputError(f"'{include.file}' {cause}", place=include.place)
        if path not in self._read:
            with path.open(encoding=self._encoding, errors="surrogateescape") as stream:
                self._read[path] = self.statements(Source(include.file, stream), (*chain, path))
        statements = self._read[path]
        if missing := include.names.difference(statement.name for statement in statements):
            raise InputError(f"'{include.file}' has no formula named {min(missing)}", place=include.place)
        return [statement for statement in statements if statement.name in include.names or not include.names]

    def _find(self, include: Include, chain: tuple[Path, ...]) -> Path:
        for folder in *(file.parent for file in chain[-1:]), *self._folders:
            path = Path(os.path.realpath(folder / include.file))
            if any(map(path.is_relative_to, self._folders)) and os.path.isfile(path):  # noqa: PTH113 (never raises)
                return path
        advice = "An included file must be in the problem's own folder, or in the folder that $TPTP names."
        raise InputError(f"cannot include '{include.file}'", advice, include.place)
