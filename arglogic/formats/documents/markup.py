"""From HTML to headings, paragraphs, lists and tables.

The other formats say what HTML cannot in attributes: `data-place`, `data-number` (of a clause), `data-aside` and
`data-unreadable`.
"""

from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag

from arglogic.errors import InputError
from arglogic.formats.documents.footnotes import with_footnotes_placed
from arglogic.formats.documents.limits import MAX_DEPTH, check_size
from arglogic.formats.documents.marks import with_typed_marks, write_marks
from arglogic.formats.documents.visible import keep_visible
from arglogic.nl.policies import LOWEST_LEVEL, Aside, Block, Heading, Item, Paragraph, Table, Unreadable

_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS = _HEADINGS | {
    *("address", "article", "aside", "blockquote", "body", "button", "caption", "center", "dd", "details", "dialog"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "html"),
    *("legend", "li", "main", "menu", "nav", "ol", "option", "p", "pre", "search", "section", "summary", "table"),
    *("td", "textarea", "th", "tr", "ul", "iframe", "svg"),
}
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u2060\ufeff"))


def html_blocks(markup: str, has_lines: bool = True) -> list[Block]:
    """Without `has_lines`, a place that the markup does not give is a paragraph's number."""
    check_size(len(markup) // 10)
    soup = BeautifulSoup(markup, "html.parser")
    keep_visible(soup)
    _write_places(soup, has_lines)
    check_size(len(soup.get_text()))
    write_marks(soup)
    extras = _take_out_extras(soup)
    blocks: list[Block] = []
    for block in _blocks(soup, 0):
        before = blocks[-1] if blocks else None
        if isinstance(block, Paragraph) and not block.text and isinstance(before, Paragraph):
            blocks[-1] = before._replace(items=before.items + block.items)
        else:
            blocks.append(block)
    return with_footnotes_placed([*blocks, *extras])


def _write_places(soup: BeautifulSoup, has_lines: bool) -> None:
    """Also marks each tag that has a block within it, so that no later step has to search for one."""
    number = 0
    for tag in soup.find_all(True):
        inherited = tag.parent.get("data-place") if tag.parent else None
        is_counted = tag.name in ("p", "li", "tr") or tag.name in _HEADINGS
        number += is_counted
        if inherited:
            tag.attrs.setdefault("data-place", inherited)
        elif is_counted:
            tag.attrs.setdefault("data-place", f"line {tag.sourceline}" if has_lines else f"paragraph {number}")
        if tag.name in _BLOCKS or _is_styled_as_block(tag):
            outer: Tag | None = tag
            while outer is not None and not outer.has_attr("data-block"):
                outer["data-block"] = ""
                outer = outer.parent


def _is_styled_as_block(tag: Tag) -> bool:
    return "display:block" in str(tag.get("style", "")).replace(" ", "")


def _take_out_extras(soup: BeautifulSoup) -> list[Block]:
    """Notes, menus and pictures, which would break up the text around them."""
    extras: list[Block] = []
    for tag in soup.find_all(True):
        if tag.has_attr("data-note"):
            extras.append(Paragraph(f"{tag['data-note']} {_text(tag)}", _place(tag)))
        elif tag.name == "img":
            extras.append(Aside(_tidy(f"(a picture) {tag.get('alt', '')}"), _place(tag)))
        elif tag.name == "nav" or tag.has_attr("data-aside"):
            extras += [Aside(_text(tag), _place(tag))] if _text(tag) else []
        else:
            continue
        tag.extract()
    return extras


def _blocks(parent: Tag, depth: int) -> Iterator[Block]:
    if depth > MAX_DEPTH:
        raise InputError(f"nested more deeply than the limit of {MAX_DEPTH}")
    loose: list[str] = []
    for child in [*parent.children, None]:
        if child is not None and not (isinstance(child, Tag) and child.has_attr("data-block")):
            loose.append(_spaced(child) if isinstance(child, Tag) else child.get_text())
            continue
        if text := _tidy("".join(loose)):
            is_heading = _is_bold(parent) and not text.endswith((".", ":", "!", "]"))
            yield Heading(text, _place(parent), LOWEST_LEVEL) if is_heading else Paragraph(text, _place(parent))
        loose = []
        if isinstance(child, Tag):
            yield from _block(child, depth + 1)


def _is_bold(tag: Tag) -> bool:
    is_whole = tag.name == "p" and len(tag.contents) == 1 and not tag.find_parent("li")
    bold = tag.find(["b", "strong"]) if is_whole else None
    return bold is not None and bold.get_text() == tag.get_text()


def _block(tag: Tag, depth: int) -> Iterator[Block]:
    if tag.has_attr("data-unreadable"):
        yield Unreadable(_text(tag), _place(tag))
    elif tag.name in _HEADINGS:
        yield Heading(_text(tag), _place(tag), int(tag.name[1]))
    elif tag.name in ("ul", "ol") and tag.get_text().strip():
        yield Paragraph("", _place(tag), tuple(_items(tag, depth)))
        yield from (
            Paragraph(text, _place(tag)) for text in map(_tidy, tag.find_all(string=True, recursive=False)) if text
        )
    elif tag.name == "table" and (rows := [row for row in tag.find_all("tr") if _text(row)]):
        cells = [tuple(map(_text, row.find_all(["th", "td"]))) for row in rows]
        for cell in tag.find_all(["th", "td"]):
            cell.extract()
        yield from _blocks(tag, depth)  # a browser shows a caption, and any stray text, above the table
        is_regular = not tag.select_one("[rowspan]") and len(set(map(len, cells))) == 1
        yield Table(
            tuple(cells if is_regular else [(cell,) for row in cells for cell in row]), tuple(map(_place, rows))
        )
    else:
        yield from _blocks(tag, depth)


def _items(tag: Tag, depth: int) -> Iterator[Item]:
    is_counted = tag.name == "ol" and tag.get("type", "1") == "1" and not tag.has_attr("reversed")
    count = _whole_number(tag, "start", 1) - 1
    for child in tag.find_all(True, recursive=False):
        count = _whole_number(child, "value", count + 1)
        number = str(child.get("data-number", str(count) if is_counted else ""))
        blocks = list(_blocks(child, depth))
        texts = [" | ".join(cell for row in b.rows for cell in row) if isinstance(b, Table) else b.text for b in blocks]
        if blocks:
            within = tuple(item for block in blocks if isinstance(block, Paragraph) for item in block.items)
            yield Item(" ".join(filter(None, texts)), _place(child), within, number)


def _whole_number(tag: Tag, attribute: str, default: int) -> int:
    value = str(tag.get(attribute, ""))
    return int(value) if value.isdecimal() and len(value) < 10 else default


def _text(tag: Tag) -> str:
    return _tidy(_spaced(tag))


def _spaced(tag: Tag) -> str:
    """Its text, with a space wherever a browser starts a new line."""
    for inner in tag.find_all(True):
        if inner.name == "br" or inner.has_attr("data-block"):
            inner.insert_before(" ")
            inner.insert_after(" ")
    return " " if tag.name == "br" else tag.get_text()


def _tidy(text: str) -> str:
    return with_typed_marks(" ".join(text.translate(_INVISIBLE).split()))


def _place(tag: Tag) -> str:
    return str(tag.get("data-place") or f"line {tag.sourceline or 1}")
