"""The lines and tables of a PDF's page, and the order in which to read them.

Programs draw a page's text in reading order, column by column. That order is checked here, and never worked out.
"""

import re
import statistics
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from arglogic.formats.documents.pdf_letters import Letter, is_level, shown_letters

_LABEL = re.compile(r"\W|\(cid:[0-9]+\)|\(?(?:[0-9.]+|[a-zA-Z]|[ivx]+)[.)]?|\ue000.*")
_GUTTER = 0.9  # of the letters' size; a space between words is about a third of that
_MOST_COLUMNS = 4
_PICTURE_PAGE = 0.25  # of the page's area


class Line(NamedTuple):
    """Or a whole table."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    gaps: tuple[tuple[float, float], ...] = ()
    """The wide ones between its words."""
    rows: tuple[tuple[str | None, ...], ...] = ()
    """A cell that is merged into another is None."""


class Page(NamedTuple):
    number: int
    height: float
    lines: tuple[Line, ...]
    """As they are drawn."""
    slanted: str
    has_picture: bool
    is_mostly_picture: bool


def read_page(page: Any) -> Page:
    from pdfplumber.utils.text import extract_words

    letters = shown_letters(page)
    order = {id(letter): position for position, letter in enumerate(letters) if is_level(letter)}
    drawn: list[tuple[int, Line]] = []
    loose = [letter for letter in letters if id(letter) in order]
    for table in page.filter(lambda shape: shape["object_type"] != "char" or id(shape) in order).find_tables():
        left, top, right, bottom = table.bbox
        if within := [letter for letter in loose if _is_within(letter, table.bbox)]:
            rows = tuple(map(tuple, table.extract()))
            text = " | ".join(cell or "" for row in rows for cell in row)
            drawn.append((order[id(within[0])], Line(text, left, right, top, bottom, within[0]["size"], rows=rows)))
            loose = [letter for letter in loose if not _is_within(letter, table.bbox)]
    words = extract_words(loose, use_text_flow=True, return_chars=True, x_tolerance_ratio=0.15)
    dots = [shape for shape in (*page.curves, *page.rects) if 2 < shape["width"] < 7 and 2 < shape["height"] < 7]
    drawn += [(order[id(line[0]["chars"][0])], _with_bullet(_line(line), dots)) for line in _by_line(words)]
    pictured = sum(image["width"] * image["height"] for image in page.images)
    return Page(
        page.page_number,
        page.height,
        tuple(line for _, line in sorted(drawn, key=lambda pair: pair[0])),
        "".join(letter["text"] for letter in letters if id(letter) not in order).strip(),
        bool(page.images),
        pictured > _PICTURE_PAGE * page.width * page.height,
    )


def _is_within(letter: Letter, box: tuple[float, float, float, float]) -> bool:
    left, top, right, bottom = box
    across, down = (letter["x0"] + letter["x1"]) / 2, (letter["top"] + letter["bottom"]) / 2
    return bool(left <= across < right and top <= down < bottom)


def _by_line(words: Sequence[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    lines: list[list[dict[str, Any]]] = []
    for word in words:
        last = lines[-1][-1] if lines else None
        if last and word["x0"] > last["x0"] and last["top"] < (word["top"] + word["bottom"]) / 2 < last["bottom"]:
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def _line(words: Sequence[dict[str, Any]]) -> Line:
    size = statistics.median(letter["size"] for word in words for letter in word["chars"])
    spaced = words[1:] if _LABEL.fullmatch(words[0]["text"]) else words
    gaps = tuple(
        (one["x1"], other["x0"]) for one, other in pairwise(spaced) if other["x0"] - one["x1"] > _GUTTER * size
    )
    text = " ".join(word["text"] for word in words)
    top, bottom = min(word["top"] for word in words), max(word["bottom"] for word in words)
    return Line(text, words[0]["x0"], words[-1]["x1"], top, bottom, size, gaps)


def _with_bullet(line: Line, dots: Sequence[dict[str, Any]]) -> Line:
    """A browser draws a bullet as a shape, and not as a letter."""
    for dot in dots:
        if 0 < line.left - dot["x1"] < 2 * line.size and line.top < dot["top"] < dot["bottom"] < line.bottom:
            return line._replace(text=f"• {line.text}")
    return line


def in_reading_order(lines: Sequence[Line]) -> list[Line] | None:
    """None if the page does not show its order, as with a table that has no ruled lines."""
    downwards = sorted(lines, key=lambda line: line.top)
    if any(_share_a_gutter(upper, lower) for upper, lower in pairwise(downwards)):
        return None
    if not any(_are_side_by_side(first, second) for first, second in combinations(lines, 2)):
        jumps = [(last, first) for last, first in pairwise(lines) if first.top < last.top]
        if not jumps or any(first.left < last.right for last, first in jumps):
            return downwards
    jumps = [(last, first) for last, first in pairwise(lines) if first.top < (last.top + last.bottom) / 2]
    are_columns = len(jumps) < _MOST_COLUMNS and all(first.left >= last.right for last, first in jumps)
    return list(lines) if are_columns else None


def _share_a_gutter(upper: Line, lower: Line) -> bool:
    widths = (min(one[1], other[1]) - max(one[0], other[0]) for one in upper.gaps for other in lower.gaps)
    return any(width > _GUTTER * upper.size for width in widths)


def _are_side_by_side(first: Line, second: Line) -> bool:
    return min(first.bottom, second.bottom) - max(first.top, second.top) > min(first.size, second.size) / 3
