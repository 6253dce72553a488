"""Put each footnote after the sentence that has its mark."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from arglogic.nl.policies import Block, Footnote, Heading, Item, Paragraph, Table, unreadable
from arglogic.nl.text import sentence_texts

_MARK = re.compile(r"\[\^([^\]\s]+)\]")
_SIGN = re.compile(r"(?<=[^\s*†‡^])([*†‡]{1,3}|\[[0-9]{1,3}\])(?![\w*†‡\]])")
_NOTE_START = re.compile(r"(?:^| )(?:\[\^([^\]\s]+)\]|([*†‡]{1,3}(?= ?[A-Z])|^[*†‡]{1,3}(?= ?\w)|^\[[0-9]{1,3}\]))")


def with_footnotes_placed(blocks: Sequence[Block]) -> list[Block]:
    notes = _Notes()
    body: list[Block] = []
    for block in blocks:
        if isinstance(block, Paragraph) and _NOTE_START.match(block.text):
            notes.add(block, len(body))
        else:
            body.append(block)
    placed: list[Block] = []
    for position, block in enumerate(body):
        notes.position = position
        placed += _with_notes(block, notes)
    return [*placed, *notes.unused()]


class _Notes:
    def __init__(self) -> None:
        self.position = 0
        """Of the block that is being read."""
        self._by_label: defaultdict[str, list[tuple[int, Footnote]]] = defaultdict(list)
        self._used: set[Footnote] = set()

    def add(self, paragraph: Paragraph, position: int) -> None:
        _, *parts = _NOTE_START.split(" ".join([paragraph.text, *_texts(paragraph.items)]))
        for label, sign, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            note = Footnote(_unmatched(text.strip(" :")), paragraph.place)
            self._by_label[label or sign.strip("[]")].append((position, note))

    def take(self, text: str) -> tuple[str, list[Footnote]]:
        """The text without its marks, and their notes. A mark that has no note may be a power, so it is unreadable."""
        text = _SIGN.sub(self._as_mark, text)
        notes = [self._next(label) for label in _MARK.findall(text) if label in self._by_label]
        self._used.update(notes)
        return _unmatched(_MARK.sub(lambda mark: "" if mark[1] in self._by_label else mark[0], text)), notes

    def _as_mark(self, sign: re.Match[str]) -> str:
        """A sign such as * has other uses, so it is a mark only if it has a note."""
        label = sign[1].strip("[]")
        return f"[^{label}]" if label in self._by_label else sign[0]

    def _next(self, label: str) -> Footnote:
        """Each page or section may start its labels again."""
        notes = self._by_label[label]
        return notes[min(bisect_left(notes, self.position + 1, key=lambda note: note[0]), len(notes) - 1)][1]

    def unused(self) -> list[Footnote]:
        return [note for notes in self._by_label.values() for _, note in notes if note not in self._used]


def _unmatched(text: str) -> str:
    return _MARK.sub(lambda mark: unreadable(f"^{mark[1]}"), text)


def _texts(items: Sequence[Item]) -> Iterator[str]:
    for item in items:
        yield item.text
        yield from _texts(item.items)


def _with_notes(block: Block, notes: _Notes) -> Iterator[Block]:
    later: list[Footnote] = []

    def unmarked(text: str) -> str:
        text, own = notes.take(text)
        later.extend(own)
        return text

    def unmarked_items(items: Sequence[Item]) -> tuple[Item, ...]:
        return tuple(item._replace(text=unmarked(item.text), items=unmarked_items(item.items)) for item in items)

    if isinstance(block, Paragraph):
        *sentences, last = _sentences(block.text) if notes.take(block.text)[1] else [block.text]
        for sentence in sentences if block.items else [*sentences, last]:
            text, own = notes.take(sentence)
            yield Paragraph(text, block.place)
            # Only the first note follows the sentence itself.
            yield from (note._replace(follows_its_sentence=note is own[0]) for note in own)
        if block.items:
            yield Paragraph(unmarked(last), block.place, unmarked_items(block.items))
    elif isinstance(block, Table):
        yield block._replace(rows=tuple(tuple(map(unmarked, row)) for row in block.rows))
    elif isinstance(block, Heading):
        yield block._replace(text=unmarked(block.text))
    else:
        yield block
    yield from dict.fromkeys(later)


def _sentences(text: str) -> list[str]:
    """A mark after a full stop is moved before it, where it does not hide the sentence's end."""
    return sentence_texts(re.sub(r"([.!?])((?:\[\^[^\]\s]+\]|[*†‡]|\[[0-9]+\])+)", r"\2\1", text))
