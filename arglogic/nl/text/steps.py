"""Someone's reasoning as steps, each with the number that the text gives it."""

import re
from collections.abc import Iterator
from itertools import count, pairwise
from typing import NamedTuple

from arglogic.nl.text.cleaning import CleanText, Span
from arglogic.nl.text.labels import LABEL, read_label
from arglogic.nl.text.sentence_ends import blocks, sentences_in

_A_STEP = re.compile(r"(?i)\W*step \S+:")


class _Piece(NamedTuple):
    span: Span
    number: int | None
    is_named_a_step: bool
    """Its label is such as "Step 2:", and no bare "2."."""
    may_be_the_answer: bool
    has_a_bullet: bool


def numbered_steps(text: CleanText, start: int, end: int) -> list[tuple[int, Span]]:
    """A step runs from its number to the next one, or to the answer. Where there are no numbers, it is a sentence.

    A step with no number of its own, or with one that is not higher than the last, gets the next. What comes before
    step 1 is step 0.
    """
    steps = _grouped(list(_pieces(text, start, end)))
    first = next((position for position, (number, _) in enumerate(steps) if number is not None), 0)
    if first and steps[first][0] == 1:
        steps[:first] = [(0, (steps[0][1][0], steps[first - 1][1][1]))]
    numbered, last = [], -1
    for number, span in steps:
        last = number if number is not None and number > last else max(last, 0) + 1
        numbered.append((last, span))
    return numbered


def labelled_steps(text: CleanText, start: int = 0) -> list[tuple[int, Span]]:
    """The steps that have numbers of their own, or none if those do not rise, as when a text has two lists.

    With no numbers, the bullets of a list are counted.
    """
    pieces = list(_pieces(text, start, len(text.text)))
    if any(piece.number is None and _A_STEP.match(text.words(piece.span)) for piece in pieces):
        return []  # it has a label of another kind, such as "Step 2a"
    if all(piece.number is None for piece in pieces):
        bullets = count(1)
        pieces = [piece._replace(number=next(bullets)) if piece.has_a_bullet else piece for piece in pieces]
    steps = [(number, span) for number, span in _grouped(pieces) if number is not None]
    return steps if all(first < second for (first, _), (second, _) in pairwise(steps)) else []


def _pieces(text: CleanText, start: int, end: int) -> Iterator[_Piece]:
    for block in blocks(text.text, start, end):
        for span in sentences_in(text.text, block) if block and block[0] < block[1] else ():
            words = text.words(span)
            bare = words.lstrip("# ") + ": "  # a heading may be a label with no colon
            label = LABEL.match(bare)
            digits = label and (label["numbered"] or label["number"])
            if label and label["number"] and not re.search(r"\w", bare[label.end() :]):  # as in "#### 23"
                digits = None
            starts_line = not text.text[text.text.rfind("\n", 0, span[0]) + 1 : span[0]].strip()
            is_set_apart = starts_line and (words.startswith("#") or "answer" in words.lower())
            may_be_the_answer = is_set_apart or read_label(bare).role in ("answer", "conclusion")
            is_named_a_step, has_a_bullet = bool(label and label["family"]), bool(label and label["bullet"])
            yield _Piece(span, int(digits) if digits else None, is_named_a_step, may_be_the_answer, has_a_bullet)


def _grouped(pieces: list[_Piece]) -> list[tuple[int | None, Span]]:
    """Beside labels such as "Step 2:", a bare number only marks an item of a list within a step."""
    if any(piece.is_named_a_step for piece in pieces):
        pieces = [piece if piece.is_named_a_step else piece._replace(number=None) for piece in pieces]
    last_numbered = max((position for position, piece in enumerate(pieces) if piece.number is not None), default=0)
    steps: list[tuple[int | None, Span]] = []
    for position, piece in enumerate(pieces):
        is_within_a_step = bool(steps) and steps[-1][0] is not None
        is_the_answer = piece.may_be_the_answer and position > last_numbered
        if piece.number is None and is_within_a_step and not is_the_answer:
            steps[-1] = steps[-1][0], (steps[-1][1][0], piece.span[1])
        else:
            steps.append((piece.number, piece.span))
    return steps
