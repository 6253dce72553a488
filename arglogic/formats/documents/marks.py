"""Write each footnote's mark as `[^1]`, both where it is used and at the start of its note."""

import re
import unicodedata

from bs4 import BeautifulSoup, Tag

from arglogic.nl.policies import unreadable

_RAISED = re.compile(r"(?i)vertical-align\s*:\s*(?:super|top|text-top)")
_LABEL = re.compile(r"[\[(]?(?:[0-9]{1,3}|[*†‡§]{1,3})[\])]?")
_PART_OF_A_WORD = re.compile(r"(?i)|st|nd|rd|th|tm|sm|[®™©°$€£%+.,]")
_POWER = re.compile(r"(?<![A-Za-z])([ck]?m|mm|ft)\[\^([23])\]")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")
_BACK_LINK = re.compile(r"[↑↩^\ufe0e\ufe0f\s]+")
_NOTE_HOLDERS = ["p", "li", "div", "aside", "dd"]


def write_marks(soup: BeautifulSoup) -> None:
    targets = {str(tag.get("id") or tag.get("name")): tag for tag in soup.find_all(_can_be_linked_to)}
    labels: dict[int, str] = {}
    for link in soup.find_all("a", href=re.compile("^#.")):
        if _BACK_LINK.fullmatch(link.get_text()):
            link.extract()
        elif note := _linked_note(link, targets):
            if id(note) not in labels:
                labels[id(note)] = f"[^note{len(labels) + 1}]"
                _make_note(note, labels[id(note)], link.get_text().strip("[]() "))
            outer = link.find_parent("sup") or link
            outer.insert_before(labels[id(note)])
            link.extract()
            if not outer.get_text().strip(", []"):
                outer.clear()
    for tag in reversed(soup.find_all(_is_off_the_line)):
        text = tag.get_text().strip()
        if tag.name == "sub":
            tag.string = unreadable(text) if _follows_a_digit(tag) else text
        elif "[^" not in text and not _PART_OF_A_WORD.fullmatch(text):
            tag.string = "".join(f"[^{label}]" for label in re.findall(r"[^\s,\[\]()]+", text))


def with_typed_marks(text: str) -> str:
    """Raised digits are marks too, except in a unit such as m²."""
    text = _SUPERSCRIPT.sub(lambda digits: f"[^{unicodedata.normalize('NFKC', digits[0])}]", text)
    return _POWER.sub(lambda unit: unit[1] + ("²" if unit[2] == "2" else "³"), text)


def _can_be_linked_to(tag: Tag) -> bool:
    return tag.has_attr("id") or (tag.name == "a" and tag.has_attr("name"))


def _is_off_the_line(tag: Tag) -> bool:
    if tag.name in ("span", "a", "small", "font"):
        return bool(_RAISED.search(str(tag.get("style", ""))))
    return tag.name in ("sup", "sub")


def _follows_a_digit(tag: Tag) -> bool:
    before = tag.previous_element
    return isinstance(before, str) and before[-1:].isdigit()


def _linked_note(link: Tag, targets: dict[str, Tag]) -> Tag | None:
    """A link such as the "3" of "see clause 3" is no mark, since it stands apart as a word."""
    target, label = targets.get(str(link["href"])[1:]), link.get_text().strip()
    if target is None or link.parent is None or not _LABEL.fullmatch(label):
        return None
    before = link.previous_sibling
    is_joined = before is not None and bool(before.get_text()[-1:].strip())
    if not (is_joined or label[0] == "[" or link.find_parent("sup") or link.find("sup")):
        return None
    if target.name in _NOTE_HOLDERS:
        return target
    note = target.find_parent(_NOTE_HOLDERS)
    # A link from a note back to its mark leads into the middle of a sentence.
    return note if note is not None and note.get_text().lstrip().startswith(label) else None


def _make_note(note: Tag, mark: str, label: str) -> None:
    first = next((text for text in note.find_all(string=True) if text.strip()), None)
    if first is not None:
        first.replace_with(re.sub(rf"^\s*[\[(]?{re.escape(label)}(?:[\]).:]+(?![0-9])|\s*$|\s+(?=[A-Z]))", "", first))
    note["data-note"] = mark
