"""The .arg format: arguments as people write them, with names, comments and the atoms' meanings."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.formats.arguments.arg_entries import SETTING, entries, is_declaration
from arglogic.formats.files.source import Record, Source
from arglogic.logic.language import (
    UNDECLARED,
    Formula,
    Legend,
    Sort,
    Symbol,
    declare,
    free_names,
    is_first_order,
    of_member,
)
from arglogic.logic.syntax import Argument, Definition, Text, parse_definition, parse_texts

logger = logging.getLogger("arglogic")

SETTINGS = ("kind", "points", "partial", "rules", "letters", "brackets", "text", "also", "in", "using")
"""What a key can say of a question, each on a line such as `@points 2`."""
FORMAT_VERSION = 4
"""Version 2 added quantifiers and comparisons, 3 arithmetic, declarations and a key's settings, and 4 ranges
and the vocabularies of comments."""

_MAY_BE_PREMISE = "%s: this line gives %s a meaning. If it is a premise, end it with a comma."


class _Preamble(NamedTuple):
    """What holds for the whole file."""

    version: int | None
    meanings: dict[str, tuple[int, str]]
    """Each with its line."""
    sorts: dict[Symbol, Sort]
    settings: dict[int, dict[str, str]]
    """By the line of the argument above them. Those above the first are under 0, and hold for all."""
    vocabulary: list[tuple[str, str, str]]
    """The lines `@topic` and `@reason`, as `vocabularies_from` takes them."""


def read_arg(source: Source) -> Iterator[Record]:
    if any(line.startswith("@policy") for _, line in islice(source.lines(), 20)):
        raise InputError("this is a rulebook, and has no arguments", "Give it to `ask --policy`.", source.name)
    version, meanings, sorts, settings, vocabulary = _preamble(source)
    labels_of = _vocabulary_labels(vocabulary, meanings)
    is_old, may_round = version is not None and version < 3, version is None or version >= 4
    lines = {line: name for name, (line, _) in meanings.items()}
    legend = Legend(dict(_for_any_member(name, meaning, sorts) for name, (_, meaning) in meanings.items()))
    for line, text, is_definition in entries(source, is_old):
        try:
            if is_definition and SETTING.match(text):
                continue
            if is_definition:
                key, meaning, *_ = _definition(source, line, text)
                if meaning and meaning != meanings[key][1]:
                    advice = f"The first is on line {meanings[key][0]}. One name is one atom in the whole file."
                    yield source.bad(line, InputError(f"a second meaning for {key}", advice))
                continue
            entry = Text(text, "entry", line=line)
            parsed = parse_texts([entry], source.notation, declarations=sorts, is_old=is_old, may_round=may_round)
        except InputError as error:
            yield Record(source.place(line), error.at(source.name))
            continue
        *premises, conclusion = formulas = parsed.formulas
        above = None if premises else lines.get(line - 1)
        if above and above in free_names(conclusion.postfix) and Symbol(above, 0, False) not in sorts:
            logger.warning(_MAY_BE_PREMISE, source.place(line - 1), above)
        try:
            known = legend.about(formulas, (version or 1) > 1 or is_first_order(*formulas)) if meanings else {}
            labels = {**settings.get(0, {}), **settings.get(line, {}), **labels_of(formulas)}
            argument = Argument(
                premises, conclusion, id=parsed.label, meanings=known, labels=labels, notes=parsed.notes
            )
        except InputError as error:
            yield source.bad(line, error)
        else:
            yield Record(source.place(line), argument)


def _vocabulary_labels(
    lines: Sequence[tuple[str, str, str]], meanings: Mapping[str, tuple[int, str]]
) -> Callable[[Sequence[Formula]], dict[str, object]]:
    """What gives a comment's formulas the label of their vocabulary. Most files have none, and load no code for it."""
    if not lines:
        return lambda _: {}
    from arglogic.formats.arguments.vocabularies import vocabularies_from
    from arglogic.nl.debate import labels_for

    found = vocabularies_from(lines, {name: meaning for name, (_, meaning) in meanings.items()})
    return lambda formulas: dict(labels_for((name for formula in formulas for name in formula.atoms), found))


def meanings_in(source: Source) -> dict[str, str]:
    """Those that no argument uses too."""
    return {name: meaning for name, (_, meaning) in _preamble(source).meanings.items()}


def _preamble(source: Source) -> _Preamble:
    """A legend may stand below the arguments that use it, so it gets a pass of its own.

    A faulty meaning is one bad record. A faulty declaration or setting stops the file, as verdicts depend on it.
    """
    found, above = _Preamble(None, {}, {}, {}, []), 0
    if not any("=" in line or ":" in line or "@" in line for _, line in source.lines()):
        return found
    for line, text, is_definition in entries(source, is_old=False):
        if not is_definition:
            above = line
        elif setting := SETTING.match(text):
            _add_setting(found, setting[1], setting[2], above, source.place(line))
        else:
            found = _with_definition(found, source, line, text)
    return found


def _add_setting(preamble: _Preamble, name: str, value: str, above: int, place: str) -> None:
    """`above` is the line of the argument to which it belongs."""
    if name in ("topic", "reason"):
        preamble.vocabulary.append((place, name, value))
        return
    if name not in SETTINGS:
        advice = f"The settings of a key are {', '.join(f'@{setting}' for setting in SETTINGS)}."
        raise InputError(f"@{name[:40]} is not known", advice, place)
    own = preamble.settings.setdefault(above, {})
    own[name] = f"{own[name]}\n{value}" if name == "also" and name in own else value


def _with_definition(preamble: _Preamble, source: Source, line: int, text: str) -> _Preamble:
    try:
        key, meaning, declaration, version = _definition(source, line, text)
    except InputError as error:
        if is_declaration(text):
            raise error.at(source.name) from None
        return preamble
    if version and version not in map(str, range(1, FORMAT_VERSION + 1)):
        raise InputError(f".arg format {version} needs a newer arglogic", place=source.place(line))
    if meaning:
        preamble.meanings.setdefault(key, (line, meaning))
    try:
        if declaration:
            declare(preamble.sorts, declaration.symbol, declaration.sort)
    except InputError as error:
        raise error.at(source.place(line)) from None
    return preamble._replace(version=int(version)) if version else preamble


def _for_any_member(key: str, meaning: str, sorts: Mapping[Symbol, Sort]) -> tuple[str, str]:
    """The meaning of `fee(bags)`, "a bag's fee", is that of `fee(x)`, "x's fee"."""
    applied = re.fullmatch(r"(.+)\((\w+)\)", key)
    if applied and sorts.get(Symbol(applied[2], 0, False), UNDECLARED).kind == "list":
        return f"{applied[1]}(x)", of_member(meaning, applied[2], "x")
    return key, meaning


def _definition(source: Source, line: int, text: str) -> Definition:
    return parse_definition(Text(text, "definition", line=line), source.notation)
