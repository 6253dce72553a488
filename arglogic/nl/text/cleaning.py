"""Take Markdown and invisible characters out of a text, and remember where each character came from."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from arglogic.logic.language import Kind, Note

Span: TypeAlias = tuple[int, int]

_CHANGES = re.compile(
    r"(?P<apostrophe>[‘’ʼ´′]|(?<=\w)`(?=(?i:t|s|re|ve|ll|d|m)\b))"
    r"|(?P<quote>[“”„])"
    r"|(?P<hyphen>[‐‑])"
    r"|(?P<accented>\w[\u0300-\u036f]+)"
    r"|\u00ad\r?\n?|[\u200b-\u200d\u2060\ufeff]|^[ \t]*```.*|`|__+(?=\w)|(?<=[^\s_])__+|^[ \t]*>+(?= )"
    # Stars and underscores mark emphasis, unless they stand between numbers, as in 2**3 and 3*(4 + 5).
    r"|(?<![0-9])\*\*+|\*\*+(?![0-9])|(?<![\w*)])[*_](?=[\w(\[][^*_\n]*[*_](?!\w))"
    r"|(?<=[^\s_])(?:_|(?<![0-9)])\*|\*(?!\*| ?[-($0-9]))(?!\w)",
    re.MULTILINE,
)
_PLAIN = {"apostrophe": "'", "quote": '"', "hyphen": "-"}


class CleanText(NamedTuple):
    text: str
    origins: Sequence[int]
    """For each character, its position in the text as it was given."""

    def words(self, span: Span) -> str:
        return " ".join(self.text[span[0] : span[1]].split())

    def place(self, span: Span) -> Span:
        """Where a part of the text as it was given is now."""
        return bisect_left(self.origins, span[0]), bisect_left(self.origins, span[1])

    def is_bold(self, span: Span) -> bool:
        """Whether Markdown was taken out from around the last of these characters."""
        start, end = span
        return self.origins[min(end, len(self.text))] - self.origins[max(start, end - 2)] > 3

    def note(self, kind: Kind, text: str, span: Span) -> Note:
        start, end = span
        return Note(kind, text, (self.origins[start], self.origins[max(start, end - 1)] + 1), self.words(span))


def clean(text: str) -> CleanText:
    pieces: list[str] = []
    origins: list[int] = []
    position = 0
    for change in _CHANGES.finditer(text):
        new = unicodedata.normalize("NFC", change[0]) if change["accented"] else _PLAIN.get(change.lastgroup or "", "")
        pieces += text[position : change.start()], new
        origins += [*range(position, change.start()), *[change.start()] * len(new)]
        position = change.end()
    if not position:
        return CleanText(text, range(len(text) + 1))
    return CleanText("".join(pieces) + text[position:], origins + list(range(position, len(text) + 1)))


def clipped(words: str) -> str:
    return words if len(words) <= 200 else f"{words[:200]}…"
