"""A text as its sentences, each with its label and its part in a list."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from arglogic.nl.text.cleaning import CleanText, Span, clean
from arglogic.nl.text.labels import HEADING, Reference, Role, is_item, read_citations, read_label, role_of
from arglogic.nl.text.sentence_ends import blocks, sentences_in
from arglogic.nl.text.titles import NEUTRAL, kind_of_title

_CONCLUDING = re.compile(r"(?i)(?:so|therefore|thus|hence)\b")
_INLINE = re.compile(r"(?:(?<=[\s:])\(?(?:[0-9]|[a-h])\)|(?<=: )1\.|(?<=[;,] )[2-9]\.)\s")
_WORKED_OUT = re.compile(r"[0-9] *[-+−×*/÷] *\W?[0-9][^=]*= *\W?[0-9]")
_PARAGRAPH = 1000  # characters


@dataclass(frozen=True)
class Sentence:
    span: Span
    """Without its label. A list is one sentence with its heading, unless its items stand on their own."""
    reference: Reference | None = None
    role: Role = ""
    """What its label, its citation or the heading above it says that it is."""
    cites: tuple[Reference, ...] = ()
    skipped: tuple[Span, ...] = ()
    """The parts of it that only cite, or that only work out a number."""
    markers: tuple[Span, ...] = ()
    """The bullets or numbers of its list."""
    is_item: bool = False
    calculations: tuple[tuple[Span, bool], ...] = ()
    """Those that stand as clauses, each with the truth value that the logic is to give it."""
    is_by_you: bool = False
    """Its "I" is the "you" of other sentences."""

    @property
    def states(self) -> bool:
        return self.role not in ("heading", "title", "introduction", "table")


def lay_out(cleaned: CleanText, start: int, end: int) -> list[Sentence]:
    """The sentences of a part of a text."""
    text, layout = cleaned.text, _Layout(cleaned)
    found = list(blocks(text, start, end))
    last = max((position for position, block in enumerate(found) if block), default=0)
    for position, block in enumerate(found):
        if not block:
            layout.end_paragraph()
        elif text.startswith("|", *block):
            layout.add_apart(Sentence(block, role="table"))
        elif block[0] < block[1]:
            for number, span in enumerate(spans := list(sentences_in(text, block))):
                layout.add(span, starts_line=not number, alone=len(spans) == 1)
        elif layout.sentences and position == last - 1 and len(list(sentences_in(text, found[last] or block))) == 1:
            layout.section = "conclusion"  # the bar of standard form
    return [_with_inline_list(text, sentence) for sentence in layout.sentences]


def sentences(text: str) -> list[str]:
    """The sentences as plain text."""
    cleaned = clean(text)
    found = lay_out(cleaned, 0, len(cleaned.text))
    return [cleaned.words(sentence.span) for sentence in found if sentence.states]


def paragraphs(text: str) -> list[str]:
    """The text in runs of whole sentences, each short enough for a small model if its sentences are."""
    if len(text) <= _PARAGRAPH:
        return [text]
    runs: list[str] = []
    for sentence in sentences(text):
        if runs and len(runs[-1]) + len(sentence) < _PARAGRAPH:
            runs[-1] += f" {sentence}"
        else:
            runs.append(sentence)
    return runs or [text]


def as_sentence(statement: str) -> str:
    return statement[:1].upper() + statement[1:] + ("" if statement.endswith((".", "!", "?")) else ".")


class _Layout:
    def __init__(self, cleaned: CleanText) -> None:
        self._cleaned, self._text = cleaned, cleaned.text
        self.sentences: list[Sentence] = []
        self.section: Role = ""
        self._numbers: set[int] = set()
        self._listing = False
        """The last sentence is a heading with a list that may go on."""
        self._block_is_listed = False
        self._first_item = 0
        """Where the current run of items starts among the sentences."""

    def end_paragraph(self) -> None:
        if (
            self.sentences
            and self.sentences[-1].role == self.section
            and self.section in ("conclusion", "answer", "question")
        ):
            self.section = ""

    def add_apart(self, sentence: Sentence) -> None:
        """For one that no list goes on from."""
        self.sentences.append(sentence)
        self._listing, self._first_item = False, len(self.sentences)

    def add(self, span: Span, starts_line: bool, alone: bool) -> None:
        start, end = span
        self._block_is_listed &= not starts_line
        hashes = re.match(r"#+\s*", self._text[start : start + 10])
        label = read_label(self._text[start + (hashes.end() if hashes else 0) : min(end, start + 300)])
        first = start + label.length + (hashes.end() if hashes else 0)
        said = self._text[first:end]
        if self._continues_list(span, first, said, label.is_item, starts_line):
            return
        if not label.is_item:
            self._first_item = len(self.sentences) + 1
        title, colon, rest = said.partition(":")
        title_span = first, first + len(title) + 1
        kind = kind_of_title(title, rest, self._cleaned.is_bold(title_span)) if colon else ""
        if kind:
            self.add_apart(Sentence(title_span, label.reference if not rest else None, kind))
        if kind or (colon and len(title) < 140 and NEUTRAL.fullmatch(title) and not (label.is_item and not rest)):
            first, said = end - len(rest.lstrip()), rest.lstrip()
            inner = read_label(said)
            first, said, label = first + inner.length, said[inner.length :], inner if inner.length else label
            self.section = self.section if kind else role_of(HEADING.fullmatch(title.split()[-1])) or self.section
        if not re.search(r"\w", said):
            self.section = label.role or self.section
            self._first_item = len(self.sentences)
        elif (hashes or (alone and starts_line)) and (
            heading := HEADING.fullmatch(said) or (hashes and NEUTRAL.fullmatch(said))
        ):
            self.section = role_of(HEADING.fullmatch(heading[0]))
            self._first_item = len(self.sentences)
        else:
            spans, cites, role = read_citations(said if len(said) < 2000 else "", self._numbers)
            citations = tuple((first + left, first + right) for left, right in spans)
            role = role if role and label.role != "answer" else label.role or self.section
            role = (kind_of_title(said, "", is_marked=True) or "heading") if hashes else role
            if said.endswith(":") and _steps_follow(self._text, end):
                self.add_apart(Sentence((first, end), label.reference, "heading"))
                return
            self.sentences.append(Sentence((first, end), label.reference, role, cites, citations, (), label.is_item))
            self._listing = bool(re.search(r"(?i):$|\bfollowing\b|:\s*\(?[1a][.)] ", said))
            if re.search(r":\s*\n", said):  # what is under a heading belongs to it, to the end of its paragraph
                self._listing = self._block_is_listed = True
            if label.reference:
                self._numbers.add(label.reference.number)

    def _continues_list(self, span: Span, first: int, said: str, is_item: bool, starts_line: bool) -> bool:
        """Join a list's item to its heading, and an alternative to what it is an alternative to."""
        if not self.sentences:
            return False
        last = self.sentences[-1]
        before = self._text[max(last.span[0], last.span[1] - 5) : last.span[1]]
        marker = ((span[0], first),) if is_item else ()
        goes_on = not starts_line and self._block_is_listed and not _CONCLUDING.match(said)
        if self._listing and (is_item or before.endswith(":") or goes_on):
            self._block_is_listed = self._block_is_listed or starts_line
            # Under a heading with no bullets, all that follows in its paragraph belongs to it.
            self.sentences[-1] = replace(last, span=(last.span[0], span[1]), markers=last.markers + marker, skipped=())
            return True
        if re.match(r"(?i)or\b", said) or (is_item and re.search(r"(?i)\bor$", before)):
            joined = self.sentences[min(self._first_item, len(self.sentences) - 1) if is_item else -1 :]
            starts = [(one.span[0], one.span[0]) for one in joined[:1]] + [
                (a.span[1], b.span[0]) for a, b in pairwise(joined)
            ]
            markers = (*(last.markers or starts), (last.span[1], first))
            self.sentences[-len(joined) :] = [replace(joined[0], span=(joined[0].span[0], span[1]), markers=markers)]
            self._listing = is_item
            return True
        self._listing = False
        return False


def _steps_follow(text: str, position: int) -> bool:
    """Whether the list from here on works something out. Its items are then no parts of one statement."""
    lines = (line.strip() for line in text[position : position + _PARAGRAPH].splitlines())
    for line in takewhile(is_item, filter(None, lines)):
        label = read_label(line)
        said = line[label.length :]
        if label.role == "step" or _CONCLUDING.match(said) or _WORKED_OUT.search(said):
            return True
    return False


def _with_inline_list(text: str, sentence: Sentence) -> Sentence:
    """Find the markers of "one of the following: (1) … (2) …"."""
    start, end = sentence.span
    announced = re.search(r"(?i):|\bfollowing\b", text[start:end])
    markers = list(_INLINE.finditer(text, start + announced.end(), end)) if announced else []
    for order in "123456789", "abcdefgh":
        in_order = takewhile(lambda pair: pair[1] in pair[0][0], zip(markers, order, strict=False))
        found = [marker.span() for marker, _ in in_order]
        if found and len(found) + len(sentence.markers) > 1:
            by_start = dict(sorted({*sentence.markers, *found}))
            return replace(sentence, markers=tuple(by_start.items()), skipped=(), cites=())
    return sentence
