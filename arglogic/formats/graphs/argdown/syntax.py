"""The elements of an Argdown document, after the tokens of Argdown's own lexer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from arglogic.errors import InputError
from arglogic.formats.files.source import Source

FRONT_MATTER = re.compile(r"\A\s*===+(.*?)^===+", re.DOTALL | re.MULTILINE)
_COMMENT = re.compile(r"(?<!\\)(?:<!--.*?-->|/\*.*?\*/|(?<![:\w])//[^\n]*)", re.DOTALL)
_RELATION = re.compile(r"(\s*)(<[-+_]|[-+_]>|><|(?<=\s)(?:\+|-(?!-)|_(?=\s)))\s*")
_ITEM = re.compile(r"(\s*)(?:\*|[0-9]+\.)\s+")
_NUMBERED = re.compile(r"(\s*)\(([0-9]+)\)\s*")
_TITLED = re.compile(r"(?:\[([^\]]+)\](?!\()|<([^>]+)>)(?::\s*(.*)|\s*((?:[#{].*)?)$)", re.DOTALL)
_DATA = re.compile(r"(?<!\\)\{\s*\"?[\w-]+\"?\s*:.*\}\s*$")
_DATA_START = re.compile(r"(?<!\\)\{\s*(?:$|\"?[\w-]+\"?\s*:)")
_TAG = re.compile(r"(?<![\w(\\])#(?:\(([^)]*)\)|([^\W\d][\w-]*))")
_SIGNS = {"~": "¬", "^": "∧", "v": "∨", "v_": "⊻", "->": "→", "<->": "↔", "A": "∀", "E": "∃"}
_SIGNS |= {"<>": "◇", "[]": "◻", "O": "𝗢", "P": "𝗣"}
_SHORTCODES = {f"{mark}{code}{mark}": sign for code, sign in _SIGNS.items() for mark in ".:"}
_ESCAPE_OR_SHORTCODE = re.compile(r"\\(\W|_)|" + "|".join(map(re.escape, _SHORTCODES)))
_MARKUP = [
    (_DATA, ""),
    (_TAG, ""),
    (re.compile(r"(?<!\\)\[([^\]]*)\]\([^)]*\)"), r"\1"),
    (re.compile(r"(?<!\\)@(?:\[([^\]]*)\]|<([^>]*)>)"), r"\1\2"),
    (re.compile(r"(?<![\w\\])(\*\*|__|\*|_)(\S(?:.*?\S)??)\1(?!\w)"), r"\2"),
]


@dataclass
class Element:
    """A paragraph, a list item, a relation's target, a numbered statement or an inference bar."""

    line: int
    kind: Literal["paragraph", "relation", "statement", "inference"]
    raw: str
    """With its wrapped lines."""
    indent: int = 0
    number: int = 0
    relation: str = ""

    @cached_property
    def _titled(self) -> re.Match[str] | None:
        return _TITLED.match(self.raw) if self.kind != "inference" else None

    @property
    def title(self) -> str | None:
        return self._titled and " ".join((self._titled[1] or self._titled[2]).split())

    @property
    def is_argument(self) -> bool:
        return bool(self._titled and self._titled[2])

    @cached_property
    def text(self) -> str:
        """Without its title and markup. It is empty for a mere reference."""
        text = " ".join(((self._titled[3] or "") if self._titled else self.raw).split())
        for pattern, plain in _MARKUP:
            text = pattern.sub(plain, text)
        text = _ESCAPE_OR_SHORTCODE.sub(lambda found: found[1] or _SHORTCODES[found[0]], text)
        return " ".join(text.split())

    @property
    def tags(self) -> list[str]:
        body = (self._titled[3] or self._titled[4] or "") if self._titled else self.raw
        return [" ".join((long or short).split()) for long, short in _TAG.findall(_DATA.sub("", body))]

    @property
    def is_canonical(self) -> bool:
        return bool(re.search(r"isCanonical\"?\s*:\s*true", "".join(_DATA.findall(self.raw))))

    @property
    def uses(self) -> list[int] | None:
        """The statements that an inference, or the data of its conclusion, names as its premises."""
        data = self.raw if self.kind == "inference" else "".join(_DATA.findall(self.raw))
        named = re.search(r"(?:uses|from)\"?\s*:\s*\[?([0-9,\s\"]+)", data)
        return [int(number) for number in re.findall("[0-9]{1,9}", named[1])] if named else None


@dataclass
class Structure:
    """A premise-conclusion structure."""

    title: str | None
    elements: list[Element] = field(default_factory=list)

    def inferences(self) -> list[tuple[Element, Element, list[Element]]]:
        """Each bar with its conclusion and its premises: those that it names, or else those since the last bar."""
        by_number: dict[int, Element] = {}
        steps: list[tuple[Element, Element, list[int], list[int]]] = []
        recent: list[int] = []
        bar: Element | None = None
        for element in self.elements:
            if element.kind == "inference":
                bar = element
                continue
            if element.number in by_number:
                raise StructureError("two statements of one argument have one number", element.line)
            if bar:
                used = bar.uses or element.uses or recent
                if not by_number.keys() >= set(used):
                    raise StructureError("an inference uses a statement that is not above it", bar.line)
                steps.append((bar, element, used, recent))
                bar, recent = None, []
            by_number[element.number] = element
            recent.append(element.number)
        if bar or len(recent) > 1:
            raise StructureError("a premise-conclusion structure must end in a conclusion", self.elements[-1].line)
        # A statement that no inference names stays with the one below it, and is not lost.
        ever_used = {number for _, _, used, _ in steps for number in used}
        return [
            (bar, conclusion, [by_number[number] for number in sorted({*used, *(set(above) - ever_used)})])
            for bar, conclusion, used, above in steps
        ]


class StructureError(Exception):
    def __init__(self, cause: str, line: int) -> None:
        self.error, self.line = InputError(cause), line


class Document:
    """Where a title is defined twice, the last definition counts, unless another is marked `isCanonical`."""

    def __init__(self, source: Source) -> None:
        text = source.text().replace("\r", "")
        self.front_matter = found[1] if (found := FRONT_MATTER.match(text)) else ""
        self.elements = list(_elements(text, source))
        defined = [element for element in self.elements if element.title and element.text]
        defined.sort(key=lambda element: element.is_canonical)
        self.statements = {element.title: element for element in defined if not element.is_argument}
        self.descriptions = {element.title: element for element in defined if element.is_argument}
        structures: list[Structure] = []
        title = None
        for element in self.elements:
            if element.kind == "paragraph":
                title = element.title if element.is_argument else None
            elif element.kind != "relation":
                if element.number == 1 or not structures:
                    structures.append(Structure(title))
                    title = None
                structures[-1].elements.append(element)
        last = {structure.title: structure for structure in structures}
        self.structures = [s for s in structures if s.title is None or last[s.title] is s]
        self.replaced = [s for s in structures if s.title is not None and last[s.title] is not s]

    def said(self, element: Element) -> str:
        """Statements of one title are one statement. A title that is never defined is all that is known of it."""
        definitions = self.descriptions if element.is_argument else self.statements
        return definitions.get(element.title, element).text or element.title or ""


def _without_comments(text: str) -> Iterator[tuple[int, str]]:
    """Its numbered lines. A comment leaves no blank line, which would end the paragraph around it."""
    for ignored in FRONT_MATTER, _COMMENT:
        text = ignored.sub(lambda match: "\0\n" * match[0].count("\n") + "\0", text)
    for number, raw in enumerate(text.expandtabs(4).split("\n"), 1):
        line = raw.replace("\0", "")
        if line.strip() or "\0" not in raw:
            yield number, line


def _elements(text: str, source: Source) -> Iterator[Element]:
    current: Element | None = None
    in_bar = in_list = False
    open_braces = 0  # of data in YAML, whose lines may look like relations
    for number, line in _without_comments(text):
        if in_bar and current:
            if _NUMBERED.match(line) or not line.strip():
                raise InputError("the inference's opening -- is not closed", place=source.place(current.line))
            current.raw += f" {line}"
            in_bar = not line.rstrip().endswith("--")
        elif not line.strip() or re.match(r"#+ ", line):
            yield from filter(None, [current])
            current, open_braces = None, 0
        elif current and open_braces:
            current.raw += f" {line.strip()}"
        elif re.match(r"[-+] ", line):
            raise InputError("a relation must be indented", "For a list, use * or numbers.", source.place(number))
        elif current and not in_list and re.match(r"(?:\*|[0-9]+\.) ", line):
            advice = "If this is no list, move its start to the line above."
            raise InputError("a list needs an empty line above it", advice, source.place(number))
        elif started := _started(number, line, current):
            in_list = bool(_ITEM.match(line)) or (in_list and current is not None)
            yield from filter(None, [current])
            current = started
            in_bar = started.kind == "inference" and not re.fullmatch(r"\s*--.*--\s*", line)
        elif current:
            current.raw += f" {line.strip()}"
        if current and (open_braces or _DATA_START.search(line)):
            open_braces = max(0, open_braces + line.count("{") - line.count("}"))
    yield from filter(None, [current])


def _started(number: int, line: str, current: Element | None) -> Element | None:
    """The element that a line starts, unless it goes on with the current one."""
    in_paragraph = current is not None and current.kind == "paragraph"
    if (numbered := _NUMBERED.match(line)) and (numbered[2] == "1" or not in_paragraph):
        return Element(number, "statement", line[numbered.end() :], len(numbered[1]), int(numbered[2][:9]))
    if line.lstrip().startswith("--") and current and not in_paragraph:
        return Element(number, "inference", line)
    if relation := _RELATION.match(line):
        return Element(number, "relation", line[relation.end() :], len(relation[1]), relation=relation[2])
    if item := _ITEM.match(line):
        return Element(number, "paragraph", line[item.end() :].strip(), len(item[1]))
    return None if current else Element(number, "paragraph", line.strip())
