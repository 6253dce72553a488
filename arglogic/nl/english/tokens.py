"""A sentence as the grammar sees it: words with their places and their classes, and no contractions."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arglogic.nl.english import lexicon, words
from arglogic.nl.english.word_classes import FIRST_NAMES, ITEM, Classified, classified
from arglogic.nl.english.words import FUNCTION_WORDS
from arglogic.nl.text import DATE_PATTERN, NUMBER_PATTERN, Sentence, Span, read_number

_CALCULATION = "="
"""Stands for a calculation that is a clause."""

_TOKEN = re.compile(
    rf"(?P<date>{DATE_PATTERN}) | (?P<latex>\\[\[\]()] | \\(?=\$) | \$(?!\ ?-?[\d.])) | "
    rf"(?<![\w.])(?P<number>{NUMBER_PATTERN})(?=(?:kg|km|cm|lbs?|ml|mph|[gm])?(?![\w'/-]|[.,:]\d|\ ?:\d)|/[^\W\d]) | "
    r"""(?P<quoted>"[^"\n]{1,300}") | (?P<dash>(?<=\s)[-–—]+(?=\s)|—) | (?i:no[-\s]+one\b|he\ or\ she\b|his\ or\ her\b)
    | (?:[A-Za-z]\.){2,} | [A-Z]\.[A-Z]\b | (?<=[a-z]\ )[A-Z]\.(?=\ [A-Z])
    | (?<=\w\ )\([A-Z][a-z]+\) | [0-9]{1,2}:[0-9]{2}\ ?[ap]m\b | \w+(?:\+\+|\#) | (?i:mrs?|ms|dr|st|prof)\. | [<>]=
    | (?<![\w.])\d+(?:[.,:]\d+)+
    | \w+(?:[-'&/]\w+)*(?:(?<=[sS])'(?!\w))? | [^\w\s]""",
    re.VERBOSE,
)
_EXPANSIONS = {
    "won't": "will not",
    "can't": "can not",
    "cant": "can not",
    "cannot": "can not",
    "shan't": "shall not",
    "ain't": "is not",
    "let's": "let us",
    "he/she": "they",
    "his/her": "their",
    "him/her": "them",
    "and/or": "or",
    "&": "and",
    **{f"{verb}nt": f"{verb} not" for verb in sorted(words.AUXILIARIES - {"am", "will", "shall", "can", "may"})},
}
_CLITICS = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am", "'d": "'d", "'s": "'s", "'": "'s"}
_CLITIC = re.compile(rf"(?i)(.+?)({'|'.join(_CLITICS)})")
_AS_YOU = {"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "am": "are"}
_IN_TITLES = words.POSSESSIVES | words.PREPOSITIONS | {"the"}


class Word(NamedTuple):
    key: str
    """In lower case."""
    text: str
    """As it is shown. A capital is left only on a name."""
    span: Span
    classes: frozenset[str]

    @property
    def is_name(self) -> bool:
        return "NAME" in self.classes


def tokenise(text: str, sentence: Sentence) -> list[Word]:
    """A sentence's words, each with every class that it may be in.

    The sentence is cut into pieces, with contractions written out and its closing marks dropped. Each piece is then
    looked up by itself, and its neighbours decide whether a capital makes it a name.
    """
    pieces = _without_closing_marks(list(_pieces(text, sentence)))
    written = [piece for piece, _ in pieces]
    is_caseless = _is_caseless(written)
    truths = dict(sentence.calculations)
    found = []
    for position, (piece, span) in enumerate(pieces):
        if span in truths:
            found.append(_calculation(text, span, truths[span]))
            continue
        before = written[position - 1] if position else ""
        following = written[position + 1] if position + 1 < len(written) else ""
        piece = _meant(piece, before.lower(), following.lower())
        if sentence.is_by_you:
            piece = _said_by_you(piece, before.lower(), following.lower())
        shown, classes = _in_context(piece, before if position > 1 else before.lower(), following, is_caseless)
        found.append(Word((shown if "NUMBER" in classes else piece).lower(), shown, span, classes))
    return found


def _without_closing_marks(pieces: list[tuple[str, Span]]) -> list[tuple[str, Span]]:
    """Marks at the end of a sentence or of an item say nothing."""
    kept: list[tuple[str, Span]] = []
    for piece, span in reversed(pieces):
        if piece not in ".!?…;:," or (kept and (piece in ",;" or kept[-1][0] not in (ITEM, "or"))):
            kept.append((piece, span))
    return kept[::-1]


def _is_caseless(pieces: list[str]) -> bool:
    """Whether a sentence is in capitals throughout, or in a title's. No capital then marks a name."""
    written = [piece for piece in pieces if piece[0].isalpha()]
    if any(piece.islower() for piece in written if piece not in _CLITICS.values()):
        return False
    is_a_title = any(piece.lower() in FUNCTION_WORDS and piece.istitle() and len(piece) > 1 for piece in written[1:])
    has_capitals = any(len(piece) > 1 and piece.isupper() for piece in written)
    return is_a_title or (has_capitals and all(piece.isupper() for piece in written if len(piece) > 3))


def _calculation(text: str, span: Span, is_true: bool) -> Word:
    said = " ".join(text[span[0] : span[1]].split())
    return Word(said.lower(), said, span, frozenset({"ANY", "CALCULATION", "TRUE" if is_true else "FALSE"}))


def _said_by_you(piece: str, before: str, following: str) -> str:
    if piece.lower() == "was" and "i" in (before, following):
        return "were"
    return _AS_YOU.get(piece.lower(), piece)


def _in_context(piece: str, before: str, following: str, is_caseless: bool) -> Classified:
    """`before` is in lower case if it is the sentence's first word, whose capital says nothing."""
    key = piece.lower()
    is_first = before in ("", ITEM, ":", ";", "(", ".")
    shown, classes = classified(key if is_caseless and not read_number(piece) else piece, is_first)
    if is_first and key not in FIRST_NAMES and lexicon.can_be(key, "ADJ"):
        is_before_a_noun = not following.istitle() and lexicon.can_be(following.lower(), "NOUN")
        shown = key if is_before_a_noun else shown  # "Red cars" and "More people" owe their capital to their place
    if is_caseless or piece.islower():
        return Classified(shown, classes)
    may_start_a_title = piece.istitle() and len(piece) > 1 and (key in _IN_TITLES or "NUMBER" in classes)
    if may_start_a_title and following.istitle() and not is_first:
        shown, classes = piece, classes | {"WORD", "NAME"}  # "The Three Bears"
    is_beside_a_name = any(other[:1].isupper() and other.lower() not in FUNCTION_WORDS for other in (before, following))
    if is_beside_a_name and (piece.isupper() or piece[1:2].isupper()) and key not in FUNCTION_WORDS:
        shown, classes = piece, classes & {"ANY", "PLAIN", "LETTER"} | {"WORD", "NAME"}  # "Vitamin BB CREAM"
    return Classified(shown, classes)


def _pieces(text: str, sentence: Sentence) -> Iterator[tuple[str, Span]]:
    position, end = sentence.span
    whole = re.fullmatch(r'"[^"]*"\W?|[^"]*"[^"]*', text[position:end])  # quoted as a whole, or part of a quotation
    truths = dict(sentence.calculations)
    for gap in sorted([*sentence.markers, *sentence.skipped, *truths, (end, end)]):
        for token in _TOKEN.finditer(text, position, max(position, gap[0])):
            if token["quoted"] and whole:
                yield from _pieces(text, Sentence((token.start() + 1, token.end() - 1)))
            elif token["date"] or token["number"]:
                yield " ".join(token[0].split()), token.span()
            elif token["dash"]:
                yield ",", token.span()
            elif token[0] != '"' and not token["latex"]:
                yield from ((piece, token.span()) for piece in _expanded(token[0]))
        if gap in sentence.markers or gap in truths:
            yield _CALCULATION if gap in truths else ITEM, gap
        position = max(position, gap[1])


def _expanded(token: str) -> list[str]:
    lower = token.lower().replace(" or ", "/")
    if lower in _EXPANSIONS:
        return (_EXPANSIONS[lower].upper() if token.isupper() else _EXPANSIONS[lower]).split()
    if re.fullmatch(r"no[-\s]+one", lower):
        return ["NOBODY" if token.isupper() else "nobody"]
    first, hyphen, rest = lower.partition("-")
    is_rank = rest in ("most", "least", "last", "to-last") or lexicon.graded(rest)
    if hyphen and (first in words.ORDINALS or lower == "next-to-last") and is_rank:
        return token.split("-")
    if "'" in token and token[0] != '"' and (clitic := _CLITIC.fullmatch(token)):
        return [*_expanded(clitic[1]), _CLITICS[clitic[2].lower()]]
    return [" ".join(token.split())]


# Words are compared in lower case, so the units that differ only in case are spelled out.
_BY_CASE = re.compile("([kKMGT])(b|B|(?<=M)[Wg])(ps)?")
_PREFIXES = {"K": "kilo", "M": "mega", "G": "giga", "T": "tera"}
_CASED_UNITS = {"b": "bits", "B": "bytes", "W": "watts", "g": "grams"}


def _meant(piece: str, before: str, following: str) -> str:
    if piece == "'d":
        return "would" if "base" in lexicon.verb_forms(following) or following == "not" else "had"
    if piece == "'s" and following in ("been", "got"):
        return "has"
    if before[:1].isdigit() and (size := _BY_CASE.fullmatch(piece)):
        return f"{_PREFIXES[size[1].upper()]}{_CASED_UNITS[size[2]]}{'-per-second' if size[3] else ''}"
    after_pronoun = before in ("he", "she", "it", "that", "there", "who", "what", "here")
    return "is" if piece == "'s" and (after_pronoun or following in ("not", "a", "an", "the")) else piece


def written(pieces: Iterable[str]) -> str:
    """Tokens as ordinary text again."""
    text = re.sub(r" (?=[,;:%)]|'s\b)|(?<=[$£€(]) ", "", " ".join(pieces))
    return text.replace(" can not ", " cannot ").replace(f" {ITEM} ", "; ")
