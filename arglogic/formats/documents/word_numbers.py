"""The automatic numbers of Word's paragraphs, which the file does not store."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from arglogic.formats.documents.word_styles import Styles, attribute, value_of

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Numbers:
    """Give it the paragraphs in order."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {attribute(element, "numId"): element for element in root.iterfind("{*}num")}
        self._schemes = {attribute(element, "abstractNumId"): element for element in root.iterfind("{*}abstractNum")}
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)  # the lists of one scheme count together
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, paragraph: Element) -> str:
        """Such as "2.1" or "(b)". It is empty for a bullet, or a paragraph with no number."""
        list_id = self._styles.of_paragraph(paragraph, "pPr/numPr/numId") or ""
        if list_id not in self._lists:
            return ""
        scheme_id = self._scheme_id(list_id)
        levels = self._levels(list_id, scheme_id)
        depth = int(self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl") or 0)
        if depth not in levels or value_of(levels[depth], "numFmt") == "bullet":
            return ""
        counts = self._counts[scheme_id]
        counts[depth] = counts[depth] + 1 if depth in counts else _start(levels[depth])
        if (list_id, depth) not in self._begun:
            self._begun.add((list_id, depth))
            for override in self._lists[list_id].iterfind("{*}lvlOverride"):
                if attribute(override, "ilvl") == str(depth) and (start := value_of(override, "startOverride")):
                    counts[depth] = int(start)
        for deeper in [level for level in counts if level > depth and level in levels]:
            if value_of(levels[deeper], "lvlRestart") != "0":
                del counts[deeper]

        def number(placeholder: re.Match[str]) -> str:
            level = int(placeholder[1]) - 1
            definition = levels.get(level, levels[depth])
            is_legal = value_of(levels[depth], "isLgl") is not None
            style = "decimal" if is_legal else value_of(definition, "numFmt") or "decimal"
            return _written(counts.setdefault(level, _start(definition)), style)

        return re.sub("%([1-9])", number, value_of(levels[depth], "lvlText") or "")

    def _scheme_id(self, list_id: str) -> str:
        scheme_id = value_of(self._lists[list_id], "abstractNumId") or ""
        if scheme_id in self._schemes and (style := value_of(self._schemes[scheme_id], "numStyleLink")):
            linked = self._styles.inherited(style, "pPr/numPr/numId") or ""
            return value_of(self._lists.get(linked, self._lists[list_id]), "abstractNumId") or ""
        return scheme_id

    def _levels(self, list_id: str, scheme_id: str) -> dict[int, Element]:
        shared = self._schemes[scheme_id].findall("{*}lvl") if scheme_id in self._schemes else []
        own = self._lists[list_id].findall("{*}lvlOverride/{*}lvl")
        return {int(attribute(level, "ilvl") or 0): level for level in (*shared, *own)}


def _start(level: Element) -> int:
    return int(value_of(level, "start") or 0)


def _written(number: int, style: str) -> str:
    if style.endswith("Letter") and 0 < number < 100:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif style.endswith("Roman") and 0 < number < 40:
        text = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
    else:
        text = "" if style == "none" else str(number)
    return text.upper() if style.startswith("upper") else text
