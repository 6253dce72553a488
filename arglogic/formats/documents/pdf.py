"""PDF files: from the lines of their pages to paragraphs, which may run on into the next column or page."""

import html
import logging
import re
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.formats.documents.limits import MAX_PAGES, check_bytes
from arglogic.formats.documents.markdown import BULLET, CLAUSE
from arglogic.formats.documents.markup import html_blocks
from arglogic.formats.documents.pdf_letters import END_RAISED, RAISED
from arglogic.formats.documents.pdf_margins import PAGE_NUMBER, margin_lines
from arglogic.formats.documents.pdf_pages import Line, Page, in_reading_order, read_page
from arglogic.nl.policies import Block, unreadable

_LARGER = 1.1  # a heading's letters, against the usual ones
_ENDED = re.compile(rf"[.!?:][\"”')]*(?:{RAISED}[^{END_RAISED}]*{END_RAISED}|[*†‡]+)?$")
_NUMBERED = re.compile(r"([0-9]{1,3})[.)] ")
_NOTE = re.compile(rf"{RAISED}|[*†‡]+[A-Z]|[†‡]+ |[¹²³⁴-⁹]")
_FEW_LINES = 5  # on a page that is mostly a picture, these are no more than a caption or a stamp


class _Passage(NamedTuple):
    kind: str
    """A tag of HTML, or "note" or "unreadable"."""
    page: int
    lines: list[Line]


def pdf_blocks(path: Path) -> list[Block]:
    pages = _pages(path)
    if not any(page.lines or page.slanted for page in pages):
        raise InputError("this PDF has no text layer, so it may be a scan", "Run it through OCR first.")
    margins = margin_lines(pages)
    sizes = [line.size for page in pages for line in page.lines for _ in line.text.split()]
    usual = statistics.median(sizes or [0])
    passages: list[_Passage] = []
    for page, margin in zip(pages, margins, strict=True):
        _add_page(passages, page, [line for line in page.lines if line not in margin], usual)
    words = {word.lower() for page in pages for line in page.lines for word in re.findall(r"\w+", line.text)}
    heading_sizes = sorted({round(passage.lines[0].size) for passage in passages if passage.kind == "h2"}, reverse=True)
    markup = "".join(_as_html(passage, words, heading_sizes) for passage in passages).replace("</ul><ul>", "")
    return html_blocks(markup + "".join(_asides(pages, margins)), has_lines=False)


def _pages(path: Path) -> list[Page]:
    import pdfplumber
    from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    check_bytes(path.stat().st_size)
    pages = []
    try:
        with pdfplumber.open(path) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise InputError(f"longer than the limit of {MAX_PAGES} pages")
            for page in pdf.pages:
                pages.append(read_page(page))
                page.close()
    except (PdfminerException, MalformedPDFException):
        raise InputError("this is no PDF that can be read", "It may be damaged, or have a password.") from None
    return pages


def _add_page(passages: list[_Passage], page: Page, body: Sequence[Line], usual: float) -> None:
    lines = in_reading_order(body)
    said = " ".join(line.text for line in body)
    if lines is None or len(page.slanted) > max(len(said), 40):
        passages.append(_unreadable(page, f"This page cannot be read in order: {said} {page.slanted}"))
        return
    previous = None
    for line in lines:
        line = _with_note_mark(line, said, usual)
        kind = _kind(line, usual)
        if previous and passages[-1].kind == "note" and kind == "p" and _is_next_line(previous, line):
            passages[-1].lines.append(line)
        elif (open_passage := _last_of_the_body(passages)) and _goes_on(open_passage, line, kind, previous):
            open_passage.lines.append(line)
        else:
            passages.append(_Passage(kind, page.number, [line]))
        previous = line
    if page.is_mostly_picture and len(lines) < _FEW_LINES:
        passages.append(_unreadable(page, "This page is mostly a picture, so it may be a scan."))


def _unreadable(page: Page, text: str) -> _Passage:
    return _Passage("unreadable", page.number, [Line(text, 0, 0, 0, 0, 0)])


def _with_note_mark(line: Line, page_text: str, usual: float) -> Line:
    """A note in small type may have its number on the line."""
    label = re.match(r"([0-9]{1,3}|\*+)[.)]? (?=[A-Z])", line.text)
    if label and line.size < usual and re.search(rf"{RAISED}{re.escape(label[1])}{END_RAISED}", page_text):
        return line._replace(text=f"{RAISED}{label[1]}{END_RAISED} {line.text[label.end() :]}")
    if label and label[1][0] == "*" and re.search(r"[^\s*]\*", page_text):
        return line._replace(text=label[1] + line.text[label.end() :])
    return line


def _kind(line: Line, usual: float) -> str:
    if line.rows:
        return "table"
    if _NOTE.match(line.text):
        return "note"
    if _bullet(line.text):
        return "li"
    return "h2" if line.size > _LARGER * usual else "p"


def _bullet(text: str) -> re.Match[str] | None:
    return BULLET.match(text) or re.match(r"[-*] ", text)


def _last_of_the_body(passages: Sequence[_Passage]) -> _Passage | None:
    """A page's footnotes lie between the halves of a sentence that runs on."""
    return next((passage for passage in reversed(passages) if passage.kind != "note"), None)


def _is_next_line(upper: Line, lower: Line) -> bool:
    return upper.top < lower.top < upper.bottom + upper.size / 2


def _goes_on(passage: _Passage, line: Line, kind: str, previous: Line | None) -> bool:
    """`previous` is the line before it on its page."""
    last = passage.lines[-1]
    is_at_top = previous is None or line.top < previous.top
    if "table" in (kind, passage.kind):
        return kind == passage.kind and is_at_top and _continues_table(passage.lines[0], line)
    if kind in ("li", "note") or passage.kind == "unreadable" or (kind == "h2") != (passage.kind == "h2"):
        return False
    is_ended = bool(_ENDED.search(last.text))
    # A line may also start with the number that ends a sentence.
    if CLAUSE.match(line.text) or (_NUMBERED.match(line.text) and (is_ended or _NUMBERED.match(passage.lines[0].text))):
        return False
    if passage.kind == "li" and last is previous and not is_at_top and line.left < passage.lines[0].left - 1:
        return False
    if last is previous and _is_next_line(last, line):
        return True
    return line.text[0].islower() if is_ended or kind == "h2" else is_at_top or not line.text[0].isupper()


def _continues_table(first: Line, later: Line) -> bool:
    """It repeats the header, or starts with a row that has a number."""
    header, row = first.rows[0], later.rows[0]
    return len(row) == len(header) and (row == header or any(re.search("[0-9]", cell or "") for cell in row))


def _as_html(passage: _Passage, words: set[str], heading_sizes: list[int]) -> str:
    place = f'data-place="page {passage.page}"'
    if passage.kind == "table":
        header, *others = (row for line in passage.lines for row in line.rows)
        rows = [header, *(row for row in others if row != header)]
        cells = ("".join(f"<td>{_escaped(cell or '')}</td>" for cell in row) for row in rows)
        return f"<table {place}>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"
    text = _joined(passage.lines, words)
    if passage.kind == "unreadable":
        return f"<p data-unreadable {place}>{_escaped(text)}</p>"
    if passage.kind == "li" and (bullet := _bullet(text)):
        return f"<ul><li {place}>{_escaped(text[bullet.end() :])}</li></ul>"
    if passage.kind == "p" and (number := _NUMBERED.match(text)):
        return f'<ul><li data-number="{number[1]}" {place}>{_escaped(text[number.end() :])}</li></ul>'
    tag = "p"
    if passage.kind == "h2" and not text.endswith((".", "!")):
        tag = f"h{min(6, heading_sizes.index(round(passage.lines[0].size)) + 1)}"
    return f"<{tag} {place}>{_escaped(text)}</{tag}>"


def _joined(lines: Sequence[Line], words: set[str]) -> str:
    """A hyphen at the end of a line is dropped if the document has the word without it."""

    def whole(parts: re.Match[str]) -> str:
        return parts[1] + ("" if (parts[1] + parts[2]).lower() in words else "-") + parts[2]

    return re.sub(r"\b([^\W\d]+)[-‐\xad]\n([^\W\d]+)", whole, "\n".join(line.text for line in lines))


def _escaped(text: str) -> str:
    text = re.sub(r"⟧( ?)⟦", r"\1", text)  # struck letters are marked one by one
    text = re.sub(r"(?:\(cid:[0-9]+\))+", unreadable("unknown letters"), text)
    return html.escape(text).replace(RAISED, "<sup>").replace(END_RAISED, "</sup>")


def _asides(pages: Sequence[Page], margins: Sequence[Sequence[Line]]) -> Iterator[str]:
    """Each is given once, though it is on every page."""
    seen = set()
    for page, margin in zip(pages, margins, strict=True):
        texts = [line.text for line in margin if not PAGE_NUMBER.fullmatch(line.text)]
        for text in filter(None, [*texts, page.slanted, "(a picture)" if page.has_picture else ""]):
            key = re.sub(rf"\b{page.number}\b", "", text)
            if text not in seen and key not in seen:
                yield f'<p data-aside data-place="page {page.number}">{_escaped(text)}</p>'
            seen |= {text, key}
