"""Leave in a page of HTML only what a browser shows, and mark what is shown but is not plain text."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString
from soupsieve import SelectorSyntaxError

from arglogic.nl.policies import unreadable

_NO_TEXT = {"script", "style", "title", "template", "noscript", "datalist", "del", "s", "strike"}
_FRAMES = {"iframe", "object", "embed"}
_END_MAY_BE_LEFT_OUT = ["p", "li", "dt", "dd", "tr", "td", "th"]
_INHERITED = re.compile(r"(?i)font-size|visibility")
_UNSEEN = re.compile(
    r"(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden|text-decoration[-\w]*\s*:[^;]*line-through"
    r"|(?:font-size|opacity)\s*:\s*0[a-z%]*\s*(?:[;!]|$))"
)


def keep_visible(soup: BeautifulSoup) -> None:
    in_doubt = list(_hidden_by_style_sheets(soup))
    panels = {name for tag in soup.select("[aria-controls]") for name in _words(tag, "aria-controls")}
    for node in list(soup.descendants):
        if isinstance(node, PreformattedString):  # a comment or a declaration
            node.extract()
        elif not isinstance(node, Tag):
            continue
        elif node.name in _NO_TEXT:
            node.extract()
        elif _is_hidden(node) and not _opens_on_a_click(node, panels):
            if _may_show_a_part(node):
                in_doubt.append(node)
            else:
                node.extract()
        elif node.name == "math":
            node.string = unreadable(node.get_text())
        elif node.name in _FRAMES:
            node.string = unreadable(f"embedded content {node.get('src') or node.get('data') or ''}")
    for tag in in_doubt:
        if not _opens_on_a_click(tag, panels):
            _mark_unreadable(tag)


def _mark_unreadable(tag: Tag) -> None:
    for text in list(tag.strings):
        if text.strip() and text.parent and not text.startswith(" ⟦"):
            text.replace_with(f" {unreadable(text)} ")


def _words(tag: Tag, attribute: str) -> list[str]:
    return str(tag[attribute]).split()


def _is_hidden(tag: Tag) -> bool:
    return tag.has_attr("hidden") or bool(_UNSEEN.search(str(tag.get("style", ""))))


def _may_show_a_part(tag: Tag) -> bool:
    """A part may set its own size or visibility. And after `<li hidden>` with no end tag, the next item is no part."""
    if tag.name in _END_MAY_BE_LEFT_OUT and tag.find(tag.name):
        return True
    is_inherited = _INHERITED.search(str(tag.get("style", "")))
    return bool(is_inherited and tag.find(style=_INHERITED))


def _opens_on_a_click(tag: Tag, panels: set[str]) -> bool:
    return tag.get("id") in panels or tag.get("role") == "tabpanel" or tag.get("hidden") == "until-found"


def _hidden_by_style_sheets(soup: BeautifulSoup) -> Iterator[Tag]:
    """Another style or a script may show these after all, so they are neither read nor dropped."""
    for sheet in soup.find_all("style"):
        for selector, declarations in _outer_styles(re.sub(r"(?s)/\*.*?(?:\*/|$)", "", sheet.get_text())):
            if _UNSEEN.search(declarations):
                try:
                    yield from soup.select(selector)
                except (SelectorSyntaxError, NotImplementedError):  # such as ::before, which is no text of the page
                    continue


def _outer_styles(sheet: str) -> Iterator[tuple[str, str]]:
    """Those within `@media` hold only on some devices."""
    depth = 0
    for part in sheet.split("}"):
        selector, *inner = part.split("{")
        if depth == 0 and len(inner) == 1:
            yield selector.split(";")[-1].strip(), inner[0]
        depth = max(0, depth + len(inner) - 1)
