"""The .arg format: arguments as people write them, with names, comments and the atoms' meanings."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.formats.source import Record, Source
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
from arglogic.logic.syntax import MAX_LENGTH, Argument, Definition, Text, find_turnstile, parse_definition, parse_texts

logger = logging.getLogger("arglogic")

SETTINGS = ("kind", "points", "partial", "rules", "letters", "brackets", "text", "also", "in", "using")
"""What a key can say of a question, each on a line such as `@points 2`."""
FORMAT_VERSION = 4
"""Version 2 added quantifiers and comparisons, 3 arithmetic, declarations and a key's settings, and 4 ranges
and the vocabularies of comments."""

_QUOTED = r'"(?:[^"\\]|\\.)*"|“[^”]*”'
_QUOTED_OR_COMMENT = re.compile(rf"({_QUOTED})|#.*")
_WORD = r"(?i:and|x?or|implies|iff)\b"
_SIGN = r"[&|∧∨⊕→⇒⊃↔⇔≡>•·^⟶⟹⟷⟺<=≠≤≥+*×÷]|-+>|!=|/\\|\\/"
_CONNECTIVE = rf"{_SIGN}|\b{_WORD}|\\(?!neg|lnot|enot|top|bot|ered|sim|forall|exists|[aA]tom)[A-Za-z]+"
# `v` is an atom too. It is "or" where an operand stands right beside it.
_KEYWORD = rf"{_WORD}|(?i:therefore)\b"
_DANGLING = re.compile(rf"[,;)\]}}]|{_CONNECTIVE}|v\s+(?!{_KEYWORD}|-+>)[\w(\[{{\"~¬∼−∀∃-]")
_LAST_OR = rf"(?:(?<![\\\w])(?!{_KEYWORD}|(?i:not)\b)\w+|\w{{16}}|[)\]}}\"])\s+v"
_UNFINISHED = re.compile(rf"(?:[,;:(\[{{]|\s[-−]|{_CONNECTIVE}|[∀∃]\w+\.?|{_LAST_OR})$")
_NUMBERED = re.compile(r"\(?[0-9]+[.)]\s")
_MAY_BE_PREMISE = "%s: this line gives %s a meaning. If it is a premise, end it with a comma."
_SORT = r'(?:""|\w+)(?:\([\w\s,]*\))?[ \t]*:[ \t]*'
_SORT += r'(?:(?:number|integer|date|one of|list of)\b|(?:moment|time|list)(?=\s*(?:[;,]|=\s*["“]|$)))'
_LONE_SORT = re.compile(_SORT)
_NAME = re.compile(rf"(?!{_SORT}|.*(?:[∀∃]|forall |exists )[\w, .{{}}]*:)[^:]*:(?<![0-9]:(?=[0-9]{{2}}))")
_DEFINITION = re.compile(rf'\s*@|\s*{_SORT}|.*(?<![|<!=])=\s*["“]')
_SETTING = re.compile(r"\s*@(?!version)(\w+):?\s*(.*)", re.DOTALL)


class _Entry(NamedTuple):
    line: int
    text: str
    is_definition: bool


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
    for line, text, is_definition in _entries(source, is_old):
        try:
            if is_definition and _SETTING.match(text):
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
    from arglogic.formats.vocabularies import vocabularies_from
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
    for line, text, is_definition in _entries(source, is_old=False):
        if not is_definition:
            above = line
            continue
        if setting := _SETTING.match(text):
            if setting[1] in ("topic", "reason"):
                found.vocabulary.append((source.place(line), setting[1], setting[2]))
                continue
            if setting[1] not in SETTINGS:
                advice = f"The settings of a key are {', '.join(f'@{name}' for name in SETTINGS)}."
                raise InputError(f"@{setting[1][:40]} is not known", advice, source.place(line))
            own = found.settings.setdefault(above, {})
            is_another = setting[1] == "also" and "also" in own
            own[setting[1]] = f"{own['also']}\n{setting[2]}" if is_another else setting[2]
            continue
        try:
            key, meaning, declaration, version = _definition(source, line, text)
        except InputError as error:
            if re.match(rf"\s*{_SORT}", re.sub(_QUOTED, '""', text)):
                raise error.at(source.name) from None
            continue
        if version and version not in map(str, range(1, FORMAT_VERSION + 1)):
            raise InputError(f".arg format {version} needs a newer arglogic", place=source.place(line))
        if version:
            found = found._replace(version=int(version))
        if meaning:
            found.meanings.setdefault(key, (line, meaning))
        try:
            if declaration:
                declare(found.sorts, declaration.symbol, declaration.sort)
        except InputError as error:
            raise error.at(source.place(line)) from None
    return found


def _for_any_member(key: str, meaning: str, sorts: Mapping[Symbol, Sort]) -> tuple[str, str]:
    """The meaning of `fee(bags)`, "a bag's fee", is that of `fee(x)`, "x's fee"."""
    applied = re.fullmatch(r"(.+)\((\w+)\)", key)
    if applied and sorts.get(Symbol(applied[2], 0, False), UNDECLARED).kind == "list":
        return f"{applied[1]}(x)", of_member(meaning, applied[2], "x")
    return key, meaning


def _definition(source: Source, line: int, text: str) -> Definition:
    return parse_definition(Text(text, "definition", line=line), source.notation)


def _entries(source: Source, is_old: bool) -> Iterator[_Entry]:
    """Each entry, without its comments.

    Lines that may belong together are kept together, even if they then fail to parse: a fragment
    that happened to parse would get a verdict of its own, and possibly a false one.
    """
    start, size, indent = 0, 0, 0
    concluded = goes_on = defines = False
    may_go_on = False  # the last line may be whole, or the start of an argument: `n: integer`, `y = a / b`
    lines: list[str] = []
    for number, line in source.lines():
        code = (_QUOTED_OR_COMMENT.sub(r"\1", line) if "#" in line else line).rstrip()
        if code:
            bare = re.sub(_QUOTED, '""', code).lstrip() if '"' in code or "“" in code else code.lstrip()
            mark, may_divide = find_turnstile(re.sub(_QUOTED, "q", bare) if '"' in bare else bare)
            depth = len(code) - len(code.lstrip())
            is_unfinished = _is_unfinished(bare)
            if may_divide and not is_old and (is_unfinished or (concluded and (goes_on or _DANGLING.match(bare)))):
                mark = None
            is_setting = bool(_SETTING.match(bare))
            mark = None if is_setting else mark
            in_argument = mark or goes_on or bare.endswith((",", ";")) or _NUMBERED.match(bare)
            declares = is_setting or (not in_argument and _DEFINITION.match(bare) is not None)
            lone_or = bare == "v" and bool(lines) and not (goes_on or concluded)
            if may_go_on and not declares and (depth > indent or _DANGLING.match(bare) or (mark and not mark.start())):
                joins, concluded, defines = True, False, False
            elif mark:  # an entry has one turnstile
                joins = not concluded and (goes_on or depth > indent or not mark.start() or bool(_NUMBERED.match(bare)))
            else:
                joins = not declares and (goes_on or depth > indent or not concluded or bool(_DANGLING.match(bare)))
            if not lines or not joins or (":" in bare and _NAME.match(bare)):
                if lines:
                    yield _Entry(start, "\n".join(lines), defines)
                start, size, indent, concluded, defines, lines = number, 0, depth, False, declares, []
            concluded = concluded or declares or mark is not None
            may_go_on = (bool(mark) and may_divide and not is_old) or bool(declares and _LONE_SORT.fullmatch(bare))
            goes_on = mark.end() == len(mark.string) if mark else lone_or
            goes_on = goes_on or (is_unfinished and not declares)
        elif lines and not line.strip() and concluded and not goes_on:
            yield _Entry(start, "\n".join(lines), defines)
            lines, may_go_on = [], False
        if lines or code:
            if size <= MAX_LENGTH:  # the parser refuses a longer entry, so the rest need not be kept
                lines.append(code)
            size += len(code) + 1
    if lines:
        yield _Entry(start, "\n".join(lines), defines)


def _is_unfinished(line: str) -> bool:
    """The last word tells, unless it is `v`, which is "or" only after an operand."""
    last_word = 0 if line.endswith("v") else line.rfind(" ")
    return bool(_UNFINISHED.search(line, max(0, len(line) - 20, last_word)))
