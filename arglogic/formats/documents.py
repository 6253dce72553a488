"""Read a document into headings, paragraphs, lists and tables. Each kind of file comes by way of HTML."""

import html
import logging
import re
import statistics
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from bs4 import BeautifulSoup, Comment, Tag
from markdown_it import MarkdownIt

from arglogic.errors import InputError
from arglogic.nl.policies import MAX_CHARACTERS, Block, Heading, Item, Paragraph, Table

MAX_BYTES = 50_000_000
"""Of a Word or PDF file, and of what a Word file unpacks to."""
MAX_PAGES = 600
MAX_DEPTH = 100

_BLOCKS = [
    "p",
    "ul",
    "ol",
    "table",
    "div",
    "section",
    "article",
    "main",
    "body",
    "html",
    "blockquote",
    "dl",
    "dt",
    "dd",
]
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_NO_TEXT = ["script", "style", "nav", "head", "template", "noscript", "del", "s"]
_BULLET = re.compile(r"(?m)^([ \t]*)(?:[•◦▪‣●○–\uf0b7]|\(cid:[0-9]+\)|\((?:[a-z]|[ivx]+)\)|[a-z]\))[ \t]+")
_CLAUSE = re.compile(r"(?m)^(?=[0-9]+(?:\.[0-9]+)+\.? [A-Z])")
_LARGER = 1.1  # a heading's letters in a PDF, against the usual ones


def markdown_blocks(text: str) -> list[Block]:
    _check_size(len(text))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(_BULLET.sub(r"\1- ", _CLAUSE.sub("+ ", text.replace("\xa0", " "))))
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet("data-place", f"line {token.map[0] + 1}")
    return html_blocks(parser.renderer.render(tokens, parser.options, {}), has_lines=False)


def word_blocks(path: Path) -> list[Block]:
    import mammoth

    try:
        with zipfile.ZipFile(path) as archive:
            _check_bytes(sum(each.file_size for each in archive.infolist()))
        with path.open("rb") as stream:
            converted = mammoth.convert_to_html(stream, convert_image=lambda image: [], style_map="p.Title => h1")
    except (zipfile.BadZipFile, OSError, KeyError, ValueError, ExpatError):
        raise InputError("this is no Word document that can be read", "Save it as .docx, with no password.") from None
    return html_blocks(converted.value, has_lines=False)


def pdf_blocks(path: Path) -> list[Block]:
    import pdfplumber
    from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    _check_bytes(path.stat().st_size)
    try:
        with pdfplumber.open(path) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise InputError(f"longer than the limit of {MAX_PAGES} pages")
            pages = [_page_as_html(page) for page in pdf.pages]
    except (PdfminerException, MalformedPDFException):
        raise InputError("this is no PDF that can be read", "It may be damaged, or have a password.") from None
    if not any(pages):
        raise InputError("this PDF has no text layer, so it may be a scan", "Run it through OCR first.")
    return html_blocks("".join(pages), has_lines=False)


def _page_as_html(page: Any) -> str:
    place, parts = f'data-place="page {page.page_number}"', []
    outside = page
    for table in page.find_tables():
        rows = ("".join(f"<td>{html.escape(cell or '')}</td>" for cell in row) for row in table.extract())
        parts.append((table.bbox[1], f"<table {place}>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"))
        outside = outside.outside_bbox(table.bbox, strict=False)
    lines = outside.extract_text_lines()
    usual = statistics.median(letter["size"] for line in lines for letter in line["chars"]) if lines else 0
    runs: list[tuple[float, str, list[str]]] = []
    for above, line in zip([None, *lines], lines, strict=False):
        is_heading = line["chars"][-1]["size"] > _LARGER * usual
        bullet = _BULLET.match(line["text"]) or re.match(r"[-*] ", line["text"])
        tag = "h2" if is_heading else "li" if bullet else "p"
        is_close = above and line["top"] - above["bottom"] < usual / 2 and not _CLAUSE.match(line["text"])
        if is_close and not bullet and is_heading == (runs[-1][1] == "h2"):
            runs[-1][2].append(line["text"])
        else:
            runs.append((line["top"], tag, [line["text"][bullet.end() if bullet else 0 :]]))
    for top, tag, said in runs:
        element = f"<{tag} {place}>{html.escape(' '.join(said))}</{tag}>"
        parts.append((top, f"<ul>{element}</ul>" if tag == "li" else element))
    page.close()
    return "".join(part for _, part in sorted(parts)).replace("</ul><ul>", "")


def html_blocks(markup: str, has_lines: bool = True) -> list[Block]:
    """Without `has_lines`, a place that the markup does not give is a paragraph's number."""
    _check_size(len(markup) // 10)
    soup = BeautifulSoup(markup, "html.parser")
    for each in [*soup.find_all(_NO_TEXT), *soup.find_all(string=lambda text: isinstance(text, Comment))]:
        each.extract()
    for number, tag in enumerate(soup.find_all(["p", "li", "tr", *_HEADINGS]), 1):
        if not (tag.has_attr("data-place") or tag.find_parent(attrs={"data-place": True})):
            tag["data-place"] = f"line {tag.sourceline}" if has_lines else f"paragraph {number}"
    _check_size(len(soup.get_text()))
    found: list[Block] = []
    for block in _blocks(soup, 0):
        before = found[-1] if found else None
        if isinstance(block, Paragraph) and not block.text and isinstance(before, Paragraph):
            found[-1] = before._replace(items=before.items + block.items)
        else:
            found.append(block)
    return found


def _blocks(parent: Tag, depth: int) -> Iterator[Block]:
    if depth > MAX_DEPTH:
        raise InputError(f"nested more deeply than the limit of {MAX_DEPTH}")
    loose: list[str] = []
    for child in [*parent.children, None]:
        is_block = isinstance(child, Tag) and (child.name in _BLOCKS + _HEADINGS or child.find(_BLOCKS + _HEADINGS))
        if child is not None and not is_block:
            loose.append(" " if isinstance(child, Tag) and child.name == "br" else child.get_text())
            continue
        if text := " ".join("".join(loose).split()):
            is_bold = parent.name == "p" and len(parent.contents) == 1 and parent.find(["b", "strong"])
            yield Heading(text, _place(parent)) if is_bold and text[-1] not in ".:" else Paragraph(text, _place(parent))
        loose = []
        if isinstance(child, Tag):
            yield from _block(child, depth + 1)


def _block(tag: Tag, depth: int) -> Iterator[Block]:
    if tag.name in _HEADINGS:
        yield Heading(_text(tag), _place(tag))
    elif tag.name in ("ul", "ol"):
        items = tuple(item for each in tag.find_all(True, recursive=False) for item in _items(each, depth))
        yield Paragraph("", _place(tag), items)
    elif tag.name == "table" and (rows := [row for row in tag.find_all("tr") if _text(row)]):
        cells = [tuple(map(_text, row.find_all(["th", "td"]))) for row in rows]
        is_regular = not tag.select_one("[rowspan]") and len(set(map(len, cells))) == 1
        yield Table(
            tuple(cells if is_regular else [(cell,) for row in cells for cell in row]), tuple(map(_place, rows))
        )
    else:
        yield from _blocks(tag, depth)


def _items(tag: Tag, depth: int) -> Iterator[Item]:
    blocks = list(_blocks(tag, depth))
    texts = [" | ".join(cell for row in b.rows for cell in row) if isinstance(b, Table) else b.text for b in blocks]
    if blocks:
        within = tuple(item for block in blocks if isinstance(block, Paragraph) for item in block.items)
        yield Item(" ".join(filter(None, texts)), _place(tag), within)


def _text(tag: Tag) -> str:
    for each in tag.find_all(["br", "p"]):
        each.insert_before(" ")
    return " ".join(tag.get_text().split())


def _place(tag: Tag) -> str:
    marked = tag if tag.has_attr("data-place") else tag.find_parent(attrs={"data-place": True})
    return str(marked["data-place"]) if marked else f"line {tag.sourceline or 1}"


def _check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"longer than the limit of {MAX_CHARACTERS:,} characters of text")


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES:,} bytes")
