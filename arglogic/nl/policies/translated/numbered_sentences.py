"""A document as numbered sentences, so that a model can say which words each rule comes from."""

import zlib
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from arglogic.nl.policies.document import Aside, Block, Heading, Item, Paragraph, Table, Unreadable, has_unreadable
from arglogic.nl.text import sentence_texts
from arglogic.policies import Quote, Rulebook, check_rule_count

MAX_SECTION = 20_000
"""Characters of the sentences in one request."""


class Sentence(NamedTuple):
    """Or a heading, an item of a list, or a row of a table."""

    number: int
    quote: Quote
    prefix: str = ""
    """What shows its role: `##` for a heading, `-` for an item, and `|` for a row."""
    is_unreadable: bool = False
    digest: str = ""
    """Of its words and, after a dot, of its setting."""

    def __str__(self) -> str:
        return f"{self.prefix} {self.quote.text}".lstrip()

    @property
    def is_heading(self) -> bool:
        return self.prefix.startswith("#")


def sentences_of(blocks: Sequence[Block]) -> list[Sentence]:
    sentences: list[Sentence] = []
    headings: list[Heading] = []
    for block in blocks:
        if isinstance(block, Heading):
            headings = [heading for heading in headings if heading.level < block.level]
        pieces = list(_pieces(block))
        for position, (prefix, text, place) in enumerate(pieces):
            quote = Quote(" ".join(text.split()), place)
            setting = [*(heading.text for heading in headings), *_read_with(position, pieces)]
            digest = f"{digest_of(quote.text)}.{digest_of(' '.join(setting))}"
            is_unreadable = isinstance(block, Unreadable) or has_unreadable(text)
            sentences.append(Sentence(len(sentences) + 1, quote, prefix, is_unreadable, digest))
        if isinstance(block, Heading):
            headings.append(block)
        check_rule_count(len(sentences))
    return sentences


def quoted_sentences(rulebook: Rulebook) -> list[Sentence]:
    """What a rulebook has of its document, in the order of their lines or pages."""
    quotes = [Quote(text, rule.quote.place) for rule in rulebook.rules for text in rule.quote.sentences if text]
    quotes += [*rulebook.set_aside, *(unread.quote for unread in rulebook.unread)]
    quotes.sort(key=lambda quote: quote.position)
    texts = dict.fromkeys(quote.text for quote in quotes)
    return [Sentence(number, Quote(text)) for number, text in enumerate(texts, 1)]


def digest_of(text: str) -> str:
    return f"{zlib.crc32(' '.join(text.split()).encode(errors='replace')):08x}"


def _read_with(position: int, pieces: Sequence[tuple[str, str, str]]) -> list[str]:
    """A row needs its table's header, and a list's opening and its items need each other."""
    if pieces[position][0] == "|":
        return [pieces[0][1]]
    if not pieces[-1][0].startswith("-"):
        return []
    opening = max(next(place for place, (prefix, _, _) in enumerate(pieces) if prefix) - 1, 0)
    return [prefix + text for prefix, text, _ in pieces[opening:]] if position >= opening else []


def _pieces(block: Block) -> Iterator[tuple[str, str, str]]:
    if isinstance(block, Heading):
        yield "#" * block.level, block.text, block.place
    elif isinstance(block, Table):
        yield from (("|", " | ".join(row), place) for row, place in zip(block.rows, block.places, strict=True))
    elif isinstance(block, Paragraph):
        yield from (("", text, block.place) for text in sentence_texts(block.text))
        yield from _items(block.items, "-")
    else:
        yield "(margin)" if isinstance(block, Aside) else "(note)", block.text, block.place


def _items(items: Sequence[Item], prefix: str) -> Iterator[tuple[str, str, str]]:
    for item in items:
        yield prefix, f"{item.number} {item.text}".strip(), item.place
        yield from _items(item.items, f"{prefix}-")


def sections_of(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """Each fits one request, and starts at a heading where it can. It repeats the headings that it is under."""
    sections: list[list[Sentence]] = []
    start = 0
    while start < len(sentences):
        end = _end_of_section(sentences, start)
        sections.append([*_headings_above(sentences, start), *sentences[start:end]])
        start = end
    return sections


def _end_of_section(sentences: Sequence[Sentence], start: int) -> int:
    end, size = start + 1, len(sentences[start].quote.text)
    while end < len(sentences) and (size := size + len(sentences[end].quote.text)) <= MAX_SECTION:
        end += 1
    if end == len(sentences):
        return end
    headings = [place for place in range((start + end) // 2 + 1, end + 1) if sentences[place].is_heading]
    return min(headings, key=lambda place: (len(sentences[place].prefix), -place), default=end)


def _headings_above(sentences: Sequence[Sentence], start: int) -> list[Sentence]:
    above: list[Sentence] = []
    for sentence in sentences[: start + 1]:
        if sentence.is_heading:
            above = [*(heading for heading in above if len(heading.prefix) < len(sentence.prefix)), sentence]
    return [heading for heading in above if heading is not sentences[start]]


def sections_with(texts: Container[str], sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences of each section that has one of these."""
    sections = [own for own in sections_of(sentences) if any(one.quote.text in texts for one in own)]
    return list(dict.fromkeys(sentence for section in sections for sentence in section))


def numbered(sentences: Sequence[Sentence]) -> dict[int, str]:
    return {sentence.number: str(sentence) for sentence in sentences}
