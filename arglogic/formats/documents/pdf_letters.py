"""The letters that a PDF's page shows, each of them once."""

from itertools import groupby
from typing import Any, TypeAlias

from arglogic.nl.policies import unreadable

Letter: TypeAlias = dict[str, Any]
"""As pdfplumber gives it."""

RAISED, END_RAISED = "\ue000", "\ue001"
"""Around raised letters, until the text is made into HTML."""
_LONGEST_MARK = 5


def shown_letters(page: Any) -> list[Letter]:
    """In the order in which they are drawn. Raised and struck ones are changed in place, so that tables have that."""
    from pdfplumber.utils.clustering import cluster_objects
    from pdfplumber.utils.text import dedupe_chars

    # Line by line, because the time that pdfplumber takes grows with the square of the number of letters.
    single = {id(letter) for line in cluster_objects(page.chars, "top", 1) for letter in dedupe_chars(line)}
    shapes = [*page.rects, *page.curves]
    grounds = [*page.images, *(shape for shape in shapes if shape["fill"] and not _is_white(shape))]
    letters = [letter for letter in page.chars if id(letter) in single and _is_shown(letter, page, grounds)]
    _mark_raised(letters)
    strokes = [shape for shape in (*page.lines, *page.rects) if shape["height"] < 2 < shape["width"]]
    for letter in letters:
        if letter["text"].strip() and any(_strikes(stroke, letter) for stroke in strokes):
            letter["text"] = unreadable(letter["text"])
    return letters


def is_level(letter: Letter) -> bool:
    """Unlike a watermark, or a line up the margin."""
    across, up, *_ = letter["matrix"]
    return bool(abs(up) < 0.1 * across)


def _is_white(shape: dict[str, Any]) -> bool:
    return shape["non_stroking_color"] in ((1, 1, 1), (0, 0, 0, 0)) or (
        shape["non_stroking_color"] in (1, (1,)) and shape.get("ncs") == "DeviceGray"
    )


def _is_shown(letter: Letter, page: Any, grounds: list[dict[str, Any]]) -> bool:
    left, top, right, bottom = page.bbox
    if letter["x1"] < left or letter["x0"] > right or letter["bottom"] < top or letter["top"] > bottom:
        return False
    return not _is_white(letter) or any(_overlap(letter, ground) for ground in grounds)


def _overlap(first: dict[str, Any], second: dict[str, Any]) -> bool:
    is_across = first["x0"] < second["x1"] and second["x0"] < first["x1"]
    return bool(is_across and first["top"] < second["bottom"] and second["top"] < first["bottom"])


def _strikes(stroke: dict[str, Any], letter: Letter) -> bool:
    height = (stroke["top"] - letter["top"]) / (letter["height"] or 1)
    return bool(0.3 < height < 0.65 and stroke["x0"] < (letter["x0"] + letter["x1"]) / 2 < stroke["x1"])


def _mark_raised(letters: list[Letter]) -> None:
    """They are also lowered to the line of their neighbour, so as to be read within it."""
    inked = (letter for letter in letters if letter["text"].strip() and is_level(letter))
    runs = [list(run) for _, run in groupby(inked, lambda letter: (round(letter["size"]), round(letter["bottom"])))]
    for position, run in enumerate(runs):
        before = [runs[position - 1][-1]] if position else []
        after = [following[0] for following in runs[position + 1 : position + 2]]
        neighbour = next((letter for letter in (*before, *after) if _is_raised(run, letter)), None)
        if neighbour:
            run[0]["text"] = RAISED + run[0]["text"]
            run[-1]["text"] += END_RAISED
            for letter in run:
                letter.update({key: neighbour[key] for key in ("top", "bottom", "doctop", "size")})


def _is_raised(run: list[Letter], neighbour: Letter) -> bool:
    size = neighbour["size"]
    distance = max(run[0]["x0"] - neighbour["x1"], neighbour["x0"] - run[-1]["x1"])
    is_small = len(run) <= _LONGEST_MARK and run[0]["size"] <= size
    return bool(is_small and distance < size and 0.2 * size < neighbour["bottom"] - run[0]["bottom"] < 0.8 * size)
