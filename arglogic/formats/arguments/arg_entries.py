"""Divide an .arg file into its entries: arguments, definitions and settings, each of one or more lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from arglogic.formats.files.source import Source
from arglogic.logic.syntax import MAX_LENGTH, find_turnstile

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
_SORT = r'(?:""|\w+)(?:\([\w\s,]*\))?[ \t]*:[ \t]*'
_SORT += r'(?:(?:number|integer|date|one of|list of)\b|(?:moment|time|list)(?=\s*(?:[;,]|=\s*["“]|$)))'
_LONE_SORT = re.compile(_SORT)
_NAME = re.compile(rf"(?!{_SORT}|.*(?:[∀∃]|forall |exists )[\w, .{{}}]*:)[^:]*:(?<![0-9]:(?=[0-9]{{2}}))")
_DEFINITION = re.compile(rf'\s*@|\s*{_SORT}|.*(?<![|<!=])=\s*["“]')
SETTING = re.compile(r"\s*@(?!version)(\w+):?\s*(.*)", re.DOTALL)


class Entry(NamedTuple):
    line: int
    text: str
    is_definition: bool


class _Line(NamedTuple):
    """What a line shows by itself. Its quotations are emptied, since their words are no syntax."""

    bare: str
    depth: int
    turnstile: re.Match[str] | None
    may_divide: bool
    """Its turnstile is a `/`, which may be a division."""
    is_unfinished: bool

    @property
    def dangles(self) -> bool:
        """It starts with what needs something before it, such as a connective."""
        return bool(_DANGLING.match(self.bare))


@dataclass
class _Draft:
    """The entry whose lines are being gathered."""

    start: int = 0
    indent: int = 0
    is_definition: bool = False
    lines: list[str] = field(default_factory=list)
    size: int = 0
    is_complete: bool = False
    """It has its turnstile, or is a definition."""
    goes_on: bool = False
    """Its last line needs another."""
    may_go_on: bool = False
    """Its last line may be whole, or the start of an argument: `n: integer`, `y = a / b`."""

    def add(self, code: str) -> None:
        if self.size <= MAX_LENGTH:  # the parser refuses a longer entry, so the rest need not be kept
            self.lines.append(code)
        self.size += len(code) + 1

    def entry(self) -> Entry:
        return Entry(self.start, "\n".join(self.lines), self.is_definition)


def entries(source: Source, is_old: bool) -> Iterator[Entry]:
    """Each entry, without its comments. A file that `is_old` is from before arithmetic, and has no division.

    Each line either joins the entry above it or starts a new one, and an empty line ends one that is complete.
    Lines that may belong together are kept together, even if they then fail to parse: a fragment that happened to
    parse would get a verdict of its own, and possibly a false one.
    """
    draft = _Draft()
    for number, text in source.lines():
        code = (_QUOTED_OR_COMMENT.sub(r"\1", text) if "#" in text else text).rstrip()
        if code:
            current = _with_line(draft, number, _line(code, draft, is_old))
            if current is not draft and draft.lines:
                yield draft.entry()
            draft = current
            draft.add(code)
        elif draft.lines and not text.strip() and draft.is_complete and not draft.goes_on:
            yield draft.entry()
            draft = _Draft(is_complete=True)
        elif draft.lines:
            draft.add("")  # so that the lines below keep their numbers
    if draft.lines:
        yield draft.entry()


def is_declaration(text: str) -> bool:
    return bool(re.match(rf"\s*{_SORT}", re.sub(_QUOTED, '""', text)))


def _line(code: str, draft: _Draft, is_old: bool) -> _Line:
    """A `/` is a division in a line that is unfinished, or that goes on with a conclusion."""
    bare = re.sub(_QUOTED, '""', code).lstrip() if '"' in code or "“" in code else code.lstrip()
    turnstile, may_divide = find_turnstile(re.sub(_QUOTED, "q", bare) if '"' in bare else bare)
    line = _Line(bare, len(code) - len(code.lstrip()), turnstile, may_divide and not is_old, _is_unfinished(bare))
    divides = line.may_divide and (line.is_unfinished or (draft.is_complete and (draft.goes_on or line.dangles)))
    return line._replace(turnstile=None) if divides or SETTING.match(bare) else line


def _with_line(draft: _Draft, number: int, line: _Line) -> _Draft:
    """The entry to which the line belongs, which is this one or a new one, as it stands after that line."""
    defines = _defines(line, draft)
    is_a_lone_or = line.bare == "v" and bool(draft.lines) and not (draft.goes_on or draft.is_complete)
    reopens = draft.may_go_on and not defines and _reopens(line, draft)
    if reopens:
        draft.is_complete = draft.is_definition = False
    has_a_name = ":" in line.bare and _NAME.match(line.bare)
    if not draft.lines or has_a_name or not (reopens or _joins(line, draft, defines)):
        draft = _Draft(number, line.depth, defines)
    turnstile = line.turnstile
    draft.is_complete = draft.is_complete or defines or bool(turnstile)
    draft.may_go_on = bool((turnstile and line.may_divide) or (defines and _LONE_SORT.fullmatch(line.bare)))
    ends_in_a_sign = turnstile.end() == len(turnstile.string) if turnstile else is_a_lone_or
    draft.goes_on = ends_in_a_sign or (line.is_unfinished and not defines)
    return draft


def _defines(line: _Line, draft: _Draft) -> bool:
    """Whether it is a setting, or a definition that stands outside any argument."""
    if SETTING.match(line.bare):
        return True
    is_in_an_argument = line.turnstile or draft.goes_on or line.bare.endswith((",", ";")) or _NUMBERED.match(line.bare)
    return not is_in_an_argument and bool(_DEFINITION.match(line.bare))


def _reopens(line: _Line, draft: _Draft) -> bool:
    """Whether it shows that the line above, which may have been whole, only started an argument."""
    return line.depth > draft.indent or line.dangles or bool(line.turnstile and not line.turnstile.start())


def _joins(line: _Line, draft: _Draft, defines: bool) -> bool:
    is_wanted = draft.goes_on or line.depth > draft.indent
    if line.turnstile:  # an entry has only one
        return not draft.is_complete and (is_wanted or not line.turnstile.start() or bool(_NUMBERED.match(line.bare)))
    return not defines and (is_wanted or not draft.is_complete or line.dangles)


def _is_unfinished(line: str) -> bool:
    """The last word tells, unless it is `v`, which is "or" only after an operand."""
    last_word = 0 if line.endswith("v") else line.rfind(" ")
    return bool(_UNFINISHED.search(line, max(0, len(line) - 20, last_word)))
