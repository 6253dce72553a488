"""The .arg format: arguments as people write them, with names, comments and the atoms' meanings."""

import logging
import re
from collections.abc import Iterator

from arglogic.errors import InputError
from arglogic.formats.source import Record, Source
from arglogic.logic.argument import Argument
from arglogic.logic.formula import is_first_order
from arglogic.logic.legend import Legend
from arglogic.logic.syntax import MAX_LENGTH, Meaning, Notes, Part, Sequent, Version, parse_parts, turnstile
from arglogic.logic.variables import free_names

logger = logging.getLogger("arglogic")

FORMAT_VERSION = 2
"""Version 2 has quantifiers and comparisons. A file with neither is written as version 1."""

_QUOTED = r'"(?:[^"\\]|\\.)*"|“[^”]*”'
_QUOTED_OR_COMMENT = re.compile(rf"({_QUOTED})|#.*")
_WORD = r"(?i:and|x?or|implies|iff)\b"
_SIGN = r"[&|∧∨⊕→⇒⊃↔⇔≡>•·^⟶⟹⟷⟺<=≠≤≥]|-+>|!=|/\\|\\/"
_CONNECTIVE = rf"{_SIGN}|\b{_WORD}|\\(?!neg|lnot|top|bot|sim|forall|exists)[A-Za-z]+"
# `v` is an atom too. It is "or" where an operand stands right beside it.
_KEYWORD = rf"{_WORD}|(?i:therefore)\b"
_DANGLING = re.compile(rf"[,;)\]}}]|{_CONNECTIVE}|v\s+(?!{_KEYWORD}|-+>)[\w(\[{{\"~¬∼−∀∃-]")
_LAST_OR = rf"(?:(?<![\\\w])(?!{_KEYWORD}|(?i:not)\b)\w+|\w{{16}}|[)\]}}\"])\s+v"
_UNFINISHED = re.compile(rf"(?:[,;:(\[{{]|{_CONNECTIVE}|[∀∃]\w+\.?|{_LAST_OR})$")
_NUMBERED = re.compile(r"\(?[0-9]+[.)]\s")
_MAY_BE_PREMISE = "%s: this line gives %s a meaning. If it is a premise, end it with a comma."
_NAME = re.compile(r"[^:]*:")
_DECLARATION = re.compile(r'\s*@|.*(?<![|<!=])=\s*["“]')


def read_arg(source: Source) -> Iterator[Record]:
    # A legend may stand below the arguments that use it, so the meanings get a pass of their own.
    meanings: dict[str, tuple[int, str]] = {}
    version = 1
    for line, text in _entries(source):
        if _DECLARATION.match(text):
            match _parse(source, line, text):
                case Meaning(name, meaning), _:
                    meanings.setdefault(name, (line, meaning))
                case Version(number), _ if number not in ("1", "2"):
                    raise InputError(f".arg format {number} needs a newer arglogic", place=source.place(line))
                case Version(number), _:
                    version = int(number)

    lines = {line: name for name, (line, _) in meanings.items()}
    legend = Legend({name: meaning for name, (_, meaning) in meanings.items()})
    for line, text in _entries(source):
        match _parse(source, line, text):
            case InputError() as error, _:
                yield Record(source.place(line), error)
            case Meaning(name, meaning), _ if meaning != meanings[name][1]:
                advice = f"The first is on line {meanings[name][0]}. One name is one atom in the whole file."
                yield source.bad(line, InputError(f"a second meaning for {name}", advice))
            case Sequent(premises, conclusion, label), notes:
                try:
                    formulas = [*premises, conclusion]
                    if not premises and (above := lines.get(line - 1)) and above in free_names(conclusion.postfix):
                        logger.warning(_MAY_BE_PREMISE, source.place(line - 1), above)
                    known = legend.about(formulas, version > 1 or is_first_order(*formulas))
                    argument = Argument(premises, conclusion, id=label, meanings=known, **notes._asdict())
                    yield Record(source.place(line), argument)
                except InputError as error:
                    yield source.bad(line, error)


def _parse(source: Source, line: int, text: str) -> tuple[Sequent | Meaning | Version | InputError, Notes]:
    try:
        (entry,), notes = parse_parts([Part(text, "entry", line=line)], source.notation)
    except InputError as error:
        return error.at(source.name), Notes()
    return entry, notes


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    """Each entry's first line and its text, without comments.

    Lines that may belong together are kept together, even if they then fail to parse: a fragment
    that happened to parse would get a verdict of its own, and possibly a false one.
    """
    start, size, indent, concluded, goes_on = 0, 0, 0, False, False
    lines: list[str] = []
    for number, line in source.lines():
        code = (_QUOTED_OR_COMMENT.sub(r"\1", line) if "#" in line else line).rstrip()
        if code:
            bare = re.sub(_QUOTED, '""', code).lstrip() if '"' in code or "“" in code else code.lstrip()
            mark = turnstile().search(bare)
            depth = len(code) - len(code.lstrip())
            in_argument = mark or goes_on or bare.endswith(",") or _NUMBERED.match(bare)
            declares = not in_argument and _DECLARATION.match(bare) is not None
            lone_or = bare == "v" and bool(lines) and not (goes_on or concluded)
            if mark:  # an entry has one turnstile
                joins = not concluded and (
                    goes_on or depth > indent or mark.start() == 0 or bool(_NUMBERED.match(bare))
                )
            else:
                joins = not declares and (goes_on or depth > indent or not concluded or bool(_DANGLING.match(bare)))
            if not lines or not joins or _NAME.match(bare):
                if lines:
                    yield start, "\n".join(lines)
                start, size, indent, concluded, lines = number, 0, depth, False, []
            concluded = concluded or declares or mark is not None
            goes_on = mark.end() == len(bare) if mark else lone_or
            goes_on = goes_on or (not declares and bool(_UNFINISHED.search(bare, max(0, len(bare) - 20))))
        elif lines and not line.strip() and concluded and not goes_on:
            yield start, "\n".join(lines)
            lines = []
        if lines or code:
            if size <= MAX_LENGTH:  # the parser refuses a longer entry, so the rest need not be kept
                lines.append(code)
            size += len(code) + 1
    if lines:
        yield start, "\n".join(lines)
