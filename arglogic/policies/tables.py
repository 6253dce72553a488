"""A table in a rulebook: a rule for each row. Its last column is the outcome, and an empty cell is any value."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from arglogic.errors import InputError
from arglogic.logic.language import AND, connect
from arglogic.policies.rulebook import Row, Rule, Rulebook

_HEAD = re.compile(r"(?P<id>\w[\w.\-]*)\s*:\s*(?P<each>each\s+\w+\s+in\s+\w+\s*:)?\s*table")
QUOTED = r'"(?:[^"\\]|\\.)*"'
_RULER = re.compile(r"\|(?:\s*:?-{2,}:?\s*\|)+")
_RELATION = re.compile(r"[<>=≤≥≠]|!=")
_TRUTHS = {"yes": "", "true": "", "no": "~", "false": "~"}

Lines = Sequence[tuple[int, str]]
"""Each with its number."""


def is_table_head(line: str) -> bool:
    return bool(_HEAD.fullmatch(line))


def is_table(lines: Lines) -> bool:
    """`r1: table` may also start a rule whose first condition is called table."""
    has_turnstile = any("|-" in text or "⊢" in text for _, text in lines)
    return is_table_head(lines[0][1]) and (lines[-1][1].endswith("|") or not has_turnstile)


def table_rules(lines: Lines, rulebook: Rulebook, read_rule: Callable[[str], Rule]) -> Iterator[tuple[int, Rule]]:
    """Each with its line. `read_rule` reads a rule's text, and `rulebook` has the variables."""
    (first_line, head), *others = lines
    found = _HEAD.fullmatch(head)
    assert found
    rows = [(line, _cells(text, line)) for line, text in others if not _RULER.fullmatch(text)]
    if len(rows) < 2:
        advice = "Write each under it, as in `| weight | fee |`."
        raise InputError("a table needs a row of names and a row of values", advice, f"line {first_line}")
    (header_line, columns), *body = rows
    if not all(columns):
        raise InputError("a column has no name", place=f"line {header_line}")
    start = f"r: {found['each'] or ''}"

    @cache
    def read_cell(column: str, cell: str, is_outcome: bool) -> Rule:
        variable = rulebook.variables.get(column.partition("(")[0].strip())
        is_truth = bool(variable and variable.sort.kind == "truth")
        if is_outcome:
            return read_rule(f"{start} |- {_truth(column, cell) if is_truth else f'{column} = {cell}'}")
        is_whole = bool(variable and variable.sort.kind == "integer")
        return read_rule(f"{start} {_truth(column, cell) if is_truth else _condition(column, cell, is_whole)} |- true")

    for number, (line, cells) in enumerate(body, 1):
        if len(cells) != len(columns):
            raise InputError(f"this row has {len(cells)} cells, and the table {len(columns)}", place=f"line {line}")
        parts = []
        for place, (column, cell) in enumerate(zip(columns, cells, strict=True), 1):
            is_outcome = place == len(columns)
            try:
                if cell not in ("", "-"):
                    parts.append(read_cell(column, cell, is_outcome))
                elif is_outcome:
                    raise InputError("the outcome is empty", "Leave out a row that gives none.")
            except InputError as error:
                raise InputError(error.cause, error.detail, f"line {line}, under {column}") from None
        yield (
            line,
            parts[-1]._replace(
                id=f"{found['id']}.{number}",
                condition=connect(AND, (part.condition for part in parts[:-1])),
                has_ranges=any(part.has_ranges for part in parts),
                row=Row(found["id"], columns, cells),
            ),
        )


def _cells(text: str, line: int) -> tuple[str, ...]:
    if not (text.startswith("|") and text.endswith("|") and text[1:]):
        raise InputError("a row of a table must start and end with |", place=f"line {line}")
    return tuple(_split(text[1:-1], r"\|", within_brackets=True))


def _split(text: str, separator: str, within_brackets: bool = False) -> list[str]:
    """Never within quotes."""
    pieces, start, depth = [], 0, 0
    for found in re.finditer(rf"{QUOTED}|(?P<opens>[({{])|(?P<closes>[)}}])|(?P<separator>{separator})", text):
        depth += bool(found["opens"]) - bool(found["closes"])
        if found["separator"] and (within_brackets or not depth):
            pieces.append(text[start : found.start()].strip())
            start = found.end()
    return [*pieces, text[start:].strip()]


def _truth(column: str, cell: str) -> str:
    if cell.lower() not in _TRUTHS:
        raise InputError(f"this is yes or no, and cannot be {cell!r:.40}")
    return _TRUTHS[cell.lower()] + column


def _condition(column: str, cell: str, is_whole: bool) -> str:
    """Commas part the values that are allowed, and `&` the bounds that must all hold."""
    alternatives = _split(cell, r"(?<![0-9]),|,(?![0-9]{3})")
    if alternatives[1:] and any(re.match("!=|≠", alternative) for alternative in alternatives):
        raise InputError("a comma means 'or', so this would allow every value", "Write `!= a & != b`.")
    written = [[_comparison(column, part, is_whole) for part in _split(each, r"&|\band\b")] for each in alternatives]
    if written[1:] and _are_bounds_on_both_sides(alternatives):
        raise InputError("a comma between two bounds is ambiguous", "For 'and' write &, and for 'or' give each a row.")
    return " | ".join(" & ".join(parts) for parts in written)


def _are_bounds_on_both_sides(alternatives: Sequence[str]) -> bool:
    signs = {alternative[:1] for alternative in alternatives if "&" not in alternative}
    return not signs.isdisjoint("<≤") and not signs.isdisjoint(">≥")


def _comparison(column: str, part: str, is_whole: bool) -> str:
    if _RELATION.match(part):
        return f"{column} {part}"
    if span := re.fullmatch(r"(-?[0-9]+)\s*\.\.\s*(-?[0-9]+)", part):
        return f"{column} >= {span[1]} & {column} <= {span[2]}" if is_whole else f"{column} in {span[1]}..{span[2]}"
    if re.fullmatch(r"[^-–]*[0-9][^-–]*[-–][^-–]*[0-9][^-–]*", part) and not part.startswith('"'):
        raise InputError(f"{part!r:.40} would be a subtraction", "For a band, write >= 1 & <= 5.")
    return f"{column} = {part}"


def table_lines(rules: Sequence[Rule]) -> Iterator[str]:
    """The rules are the rows of one table."""
    rows = [rule.row for rule in rules if rule.row]
    yield f"{rows[0].table}: {rules[0].prefix}table"
    grid = [rows[0].columns, *(row.cells for row in rows)]
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    for cells in grid:
        yield f"    | {' | '.join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True))} |"
