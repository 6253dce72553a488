"""Find a proof's lines and their depths, whether it is indented, numbered, drawn with bars, or none of these."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.proofs.justifications import taken_apart
from arglogic.proofs.proof import SEPARATOR, Citation

MAX_LINES = 2_000
MAX_WIDTH = 5_000

_NUMBER = re.compile(r"\s*(?:\(([0-9]{1,6})\)|([0-9]{1,6})(?:[.):]|(?=\s)))")
_DRAWN = re.compile(r"\s*[0-9]+ │")
_RULED = re.compile(r"[-–—_─├│|+\s]*")
_BARS = re.compile(r"(?:\s*(?:│|\|(?![-=]\s*\w)|[>.*]))+")
_BARS_FIRST = re.compile(r"^\s*([|│][\s|│]*)([0-9]+[.)])")
_CLOSING_WORDS = re.compile(r"(?i)\W*(?:q\.?e\.?d|done|proved|thanks|thank you|[∎□■])\W*")
_GOAL = re.compile(r"\s(?:/\s*∴|//?(?=\s)|∴|\|-|⊢)\s*[^:]*$")


class TypedLine(NamedTuple):
    depth: int
    formula: str
    rule: str
    citations: tuple[Citation, ...] = ()


def typed_lines(text: str, premises: Sequence[str] = ()) -> list[TypedLine]:
    """A proof whose numbers start after the `premises` gets them as its first lines."""
    rows = [row.expandtabs(4).rstrip() for row in _with_line_breaks(text).splitlines() if row.strip()]
    if len(rows) > 3 * MAX_LINES or any(len(row) > MAX_WIDTH for row in rows):
        raise _too_long()
    if _is_printed(rows):
        rows = list(filter(_DRAWN.match, rows))
    rows = [_BARS_FIRST.sub(r"\2 \1 ", row) for row in rows if not _CLOSING_WORDS.fullmatch(row)]
    rows, first = _without_numbers(rows)
    if not rows:
        raise InputError("the proof is empty")
    if len(rows) > MAX_LINES:
        raise _too_long()
    if any(map(_BARS.match, rows)):
        rows = list(map(_indented_by_bars, rows))
    own = list(map(_line, rows))
    margin = min(line.depth for line in own)
    given = [TypedLine(margin, premise, "PR") for premise in premises] if first == len(premises) + 1 else []
    lines = _with_implied_rules([*given, *own])
    assumptions = [line for line in lines if line.rule == "AS"]
    is_flat = assumptions and all(line.depth == margin for line in assumptions)
    return _by_citations(lines) if is_flat else _by_indentation(lines, margin)


def _is_printed(rows: Sequence[str]) -> bool:
    """As `verify --proof` prints it, with other lines around and between. A student may draw only subproofs' bars."""
    numbered = [row for row in rows if _NUMBER.match(row)]
    has_first = any(row.split()[0] == "1" for row in filter(_DRAWN.match, numbered))
    return has_first and bool(_DRAWN.match(numbered[-1]))


def _too_long() -> InputError:
    return InputError(f"a proof may have at most {MAX_LINES:,} lines, each of at most {MAX_WIDTH:,} characters")


def _with_line_breaks(text: str) -> str:
    """A form may put a whole proof on one line."""
    if "\n" in text.strip() or len(text) > MAX_WIDTH:
        return text
    if text.lstrip().startswith(("1.", "1)")):
        rows: list[str] = []
        while found := re.search(rf"[;\s]+(?={len(rows) + 2}[.)]\s+[^\s0-9])", text):
            rows.append(text[: found.start()])
            text = text[found.end() :]
        return "\n".join((*rows, text))
    return re.sub(r"(?<=:)([^:;]*);\s*", "\\1\n", text)


def _without_numbers(rows: list[str]) -> tuple[list[str], int]:
    """With the first number. Among numbered lines, one that is only a rule of dashes does not count."""
    steps = [row for row in rows if not _RULED.fullmatch(row)]
    if not steps[:1] or not _NUMBER.match(steps[0]):
        steps = steps[1:] if steps[1:] and not taken_apart(steps[0])[1] and _NUMBER.match(steps[1]) else []  # a title
    marks = [mark for row in steps if (mark := _NUMBER.match(row))]
    numbers = [int(mark[1] or mark[2]) for mark in marks]
    if not steps or len(marks) < len(steps) or numbers != list(range(numbers[0], numbers[0] + len(steps))):
        return rows, 1
    # The indentation may come after the numbers, or before them. Numbers of two digits may take a space from it.
    after = [row[mark.end() :] for row, mark in zip(steps, marks, strict=True)]
    whole = [" " * mark.end() + rest for mark, rest in zip(marks, after, strict=True)]
    before = [" " * _indent(row) + rest for row, rest in zip(steps, after, strict=True)]
    fitting = (each for each in (before, whole, after) if _indent(each[0]) == _indent(each[-1]))
    return next(fitting, after), numbers[0]


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _indented_by_bars(row: str) -> str:
    """Students also use dots and other marks, where a form drops their spaces."""
    bars = _BARS.match(row)
    return "  " * len(bars[0].replace(" ", "")) + row[bars.end() :].lstrip() if bars else row.lstrip()


def _line(row: str) -> TypedLine:
    """Its depth is still its indentation."""
    if set(row.strip()) <= set("-–—"):
        return TypedLine(_indent(row), "", SEPARATOR)
    goal = _GOAL.search(row)
    return TypedLine(_indent(row), *taken_apart(row[: goal.start() if goal else None].strip()))


def _with_implied_rules(lines: Sequence[TypedLine]) -> list[TypedLine]:
    """Many books give no rule to the premises, nor to the first line of a subproof."""
    starts = {cited.first for line in lines for cited in line.citations if cited.last}
    starts |= {n for n, (above, line) in enumerate(pairwise(lines), 2) if line.depth > above.depth + 1}
    lines = [line._replace(rule="AS") if not line.rule and n in starts else line for n, line in enumerate(lines, 1)]
    count = next((position for position, line in enumerate(lines) if line.rule not in ("", "PR")), 0)
    return [*(line._replace(rule="PR") for line in lines[:count]), *lines[count:]]


def _by_indentation(lines: Sequence[TypedLine], margin: int) -> list[TypedLine]:
    """Any amount of indentation starts a level."""
    levels, found = [margin], []
    for line in lines:
        while levels[1:] and line.depth < levels[-1]:
            levels.pop()
        if line.depth > levels[-1] + (line.rule != "AS"):  # one stray space starts none
            levels.append(line.depth)
        found.append(line._replace(depth=len(levels) - 1))
    return found


def _by_citations(lines: Sequence[TypedLine]) -> list[TypedLine]:
    """With no indentation, a subproof is the range that a later line cites. One that none cites stays open."""
    ends = {cited.first: cited.last for line in reversed(lines) for cited in line.citations if cited.last}
    open_until: list[int] = []
    found = []
    for number, line in enumerate(lines, 1):
        while open_until and open_until[-1] < number:
            open_until.pop()
        if line.rule == "AS":
            open_until.append(ends.get(number, len(lines)))
        found.append(line._replace(depth=len(open_until)))
    return found
