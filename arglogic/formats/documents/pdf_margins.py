"""Tell a PDF's running heads and page numbers from its text."""

import re
from collections import Counter
from collections.abc import Sequence

from arglogic.formats.documents.pdf_pages import Line, Page

PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page |p\. ?)?(?:[0-9]{1,4}|[ivx]{1,4})(?: ?(?:of|/) ?[0-9]{1,4})?[-–— ]*")
_NAMED_PAGE = re.compile(r"(?i)\bpage [0-9]+ of [0-9]+\b")
_MARGIN = 0.12  # of the page's height


def margin_lines(pages: Sequence[Page]) -> list[list[Line]]:
    """For each page."""
    outer = [_outer_lines(page) for page in pages]
    repeats = Counter(
        key for page, lines in zip(pages, outer, strict=True) for line in lines for key in _keys(line, page)
    )

    def is_running(line: Line, page: Page) -> bool:
        is_numbered = PAGE_NUMBER.fullmatch(line.text) or _NAMED_PAGE.search(line.text)
        return bool(is_numbered) or any(repeats[key] > 1 for key in _keys(line, page))

    return [[line for line in lines if is_running(line, page)] for page, lines in zip(pages, outer, strict=True)]


def _outer_lines(page: Page) -> list[Line]:
    """Those near the top or the foot that a space sets off from the rest."""
    outer: list[Line] = []
    from_top = [(line.top, line.bottom, line) for line in page.lines]
    from_foot = [(page.height - line.bottom, page.height - line.top, line) for line in page.lines]
    for spans in map(sorted, (from_top, from_foot)):
        waiting: list[Line] = []
        for position, (near, far, line) in enumerate(spans):
            if near > _MARGIN * page.height or line.rows:
                break
            waiting.append(line)
            if position + 1 == len(spans) or spans[position + 1][0] - far > 0.8 * line.size:
                outer += waiting
                waiting = []
    return outer


def _keys(line: Line, page: Page) -> set[tuple[str, int, int]]:
    """Its text and height, and the same with each number that may count the pages left out."""
    height = round(line.top / 10)
    keys = {(line.text, height, 0)}
    if not line.text.endswith("."):  # two sentences may differ by just an amount
        for number in re.finditer(r"(?<![\w$€£.,])[0-9]{1,4}(?![\w%])", line.text):
            keys.add(
                (f"{line.text[: number.start()]}#{line.text[number.end() :]}", height, int(number[0]) - page.number)
            )
    return keys
