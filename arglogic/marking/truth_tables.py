"""A truth table, given whole or as its last column."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from arglogic.logic.language import Atom, Formula, atoms_of, evaluate
from arglogic.marking.grades import RIGHT, Grade, for_review, wrong
from arglogic.marking.questions import Question
from arglogic.nl.feedback import when

_Row: TypeAlias = tuple[bool, ...]

_WORD = re.compile(r"\w+(?:\s*=(?!>))?|[⊤⊥]|[&∧∨→↔¬~⊃≡]|[-=]>|\\/|/\\")
_VALUES = re.compile(r"(?i)true|false|[tf⊤⊥]+|[01]+")
_ROW_NUMBER = re.compile(r"(?im)^\s*(?:row ?[0-9]+[.:)]?|[0-9]+[.)](?=\s))")
_UNREAD = "It could not be read as a table with a row for each assignment, or as that table's last column."


def grade_table(answer: str, question: Question) -> Grade:
    formulas = question.argument.formulas
    atoms = sorted(atoms_of(formulas), key=lambda atom: atom.name.lower())
    header, lines = _header_and_lines(answer, atoms)
    words = [word for line in lines for word in line]
    by_line = [row for line in lines if (row := tuple(v for w in line if _VALUES.fullmatch(w) for v in _truths(w)))]
    values, count = [value for row in by_line for value in row], 2 ** len(atoms)
    if _has_words_between(words) or not values:
        return for_review(_UNREAD)
    width, rest = divmod(len(values), count)
    if (
        1 < len(by_line) < count
        and {len(row) for row in by_line} == {len(atoms) + len(formulas)}
        and len(by_line[0]) != count
    ):
        return wrong(f"The table needs {count} rows.")
    if rest:
        is_one_column = not header and len(values) < 2 * count and all(map(_VALUES.fullmatch, words))
        return wrong(f"The table needs {count} rows.") if is_one_column else for_review(_UNREAD)
    rows = [tuple(values[start : start + width]) for start in range(0, len(values), width)]
    if width == len(formulas):
        return _grade_columns(rows, values, atoms, question, has_digits=any(word.isdigit() for word in words))
    if width < len(atoms) + len(formulas):
        return for_review(_UNREAD)
    if width != count and {len(row) for row in by_line} == {count}:  # a line for each column
        rows = list(zip(*by_line, strict=True))
    by_name = {atom.name.lower(): atom for atom in atoms}
    named = [by_name.get(word.rstrip(" =").lower()) for word in header or [word for word in words if "=" in word]]
    order = list(filter(None, named[: len(atoms)]))
    if set(order) == set(atoms):
        return _grade_rows(rows, order, question)
    found = _grade_rows(rows, atoms, question)
    if found.correct is False and any(
        _grade_rows(rows, other, question).correct for other in (atoms_of(formulas), atoms[::-1])
    ):
        return for_review("It is right only if its letters are not in alphabetical order, and it does not name them.")
    return found


def _header_and_lines(answer: str, atoms: Sequence[Atom]) -> tuple[list[str], list[list[str]]]:
    """The words of the header's last line, and of each line below it. A header may have the key's letter T or F."""
    lines = list(filter(None, map(_WORD.findall, _ROW_NUMBER.sub("", answer).splitlines())))
    header: list[str] = []
    names = {atom.name.lower() for atom in atoms}
    while lines[1:] and any(map(_is_other_word, lines[0])):
        if sum(len(word) for word in lines[0] if _VALUES.fullmatch(word) and word.lower() not in names) > 1:
            break
        header = lines.pop(0)
    if lines and not header:
        last_value = max((place for place, word in enumerate(lines[0]) if _VALUES.fullmatch(word)), default=0)
        end = max((place + 1 for place, word in enumerate(lines[0][:last_value]) if _is_other_word(word)), default=0)
        header, lines[0] = lines[0][:end], lines[0][end:]
    return header, lines


def _is_other_word(word: str) -> bool:
    return not (_VALUES.fullmatch(word) or word.endswith("="))


def _has_words_between(words: Sequence[str]) -> bool:
    places = [position for position, word in enumerate(words) if _VALUES.fullmatch(word)]
    return any(
        _is_other_word(word) for word in words[min(places, default=0) : max(places, default=0)] if word[0].isalnum()
    )


def _truths(word: str) -> list[bool]:
    if word.lower() in ("true", "false"):
        return [word.lower() == "true"]
    return [character in "tT⊤1" for character in word]


def _column(formula: Formula, atoms: Sequence[Atom], assignments: Sequence[_Row]) -> _Row:
    return tuple(bool(evaluate(formula, dict(zip(atoms, row, strict=True)).__getitem__) & 1) for row in assignments)


def _grade_columns(
    rows: Sequence[_Row], values: Sequence[bool], atoms: Sequence[Atom], question: Question, has_digits: bool
) -> Grade:
    """The rows are in the usual order: the letters alphabetical, and true before false."""
    formulas = question.argument.formulas
    usual = list(product((True, False), repeat=len(atoms)))
    if [value for formula in formulas for value in _column(formula, atoms, usual)] == values:
        return RIGHT  # one column after the other
    found = _compared(rows, atoms, usual, question)
    others = [(atoms_of(formulas), usual), *([(atoms, usual[::-1])] if has_digits else [])]
    if not found.correct and any(_compared(rows, *other, question).correct for other in others):
        return for_review("It is right only if its rows are in another order than the usual one, and it does not say.")
    return found


def _grade_rows(rows: Sequence[_Row], atoms: Sequence[Atom], question: Question) -> Grade:
    """Further columns are for subformulas. The formula's own is the last, or stands under its main connective."""
    formulas = question.argument.formulas
    assignments = [row[: len(atoms)] for row in rows]
    if len(set(assignments)) < len(rows):
        return wrong("Its rows do not have each assignment once.")
    columns = list(zip(*rows, strict=True))[len(atoms) :]
    last = _compared([row[-len(formulas) :] for row in rows], atoms, assignments, question)
    if len(columns) == len(formulas):
        return last
    parts = [part for formula in formulas for part in _left_to_right(formula)]
    for shown in (parts, [part for part in parts if part.operands]):
        if columns == [_column(part, atoms, assignments) for part in shown]:
            return RIGHT
    if not all(_column(formula, atoms, assignments) in columns for formula in formulas):
        return last if len(columns) != len(parts) else wrong("No column has the right values for the whole formula.")
    if (last.correct or formulas[1:]) and {_column(part, atoms, assignments) for part in parts}.issuperset(columns):
        return RIGHT
    return for_review("It has the right column, but another is wrong, or it is not clear which is the result.")


def _left_to_right(formula: Formula) -> list[Formula]:
    """Each part at the place of its main connective."""
    sides = [_left_to_right(operand) for operand in formula.operands]
    return [*sides[0], formula, *sides[1]] if sides[1:] else [formula, *(part for side in sides for part in side)]


def _compared(rows: Sequence[_Row], atoms: Sequence[Atom], assignments: Sequence[_Row], question: Question) -> Grade:
    formulas = question.argument.formulas
    right = list(zip(*(_column(formula, atoms, assignments) for formula in formulas), strict=True))
    faulty = [number for number, pair in enumerate(zip(rows, right, strict=True)) if pair[0] != pair[1]]
    if not faulty:
        return RIGHT
    first = faulty[0]
    place = next(place for place, value in enumerate(rows[first]) if value != right[first][place])
    assignment = {atom.name: value for atom, value in zip(atoms, assignments[first], strict=True)}
    return wrong(
        f"{len(faulty)} of {len(rows)} rows {'are' if faulty[1:] else 'is'} wrong. In row {first + 1}, "
        f"{formulas[place]} is {str(right[first][place]).lower()} {when(assignment, {})}",
        1 - Fraction(len(faulty), len(rows)),
    )
