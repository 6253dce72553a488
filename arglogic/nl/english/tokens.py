"""A sentence as the grammar sees it: words with their places and their classes, and no contractions."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from arglogic.logic.language import number_text
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.words import FUNCTION_WORDS
from arglogic.nl.text import DATE_PATTERN, LEAP_YEAR, NUMBER_PATTERN, Sentence, Span, read_date, read_number

ITEM = "•"
"""Stands where an item of a list starts."""
TRUTHS = {True: "⊤", False: "⊥"}
"""Each stands for a calculation that is a clause."""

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
_NEVER_IN_CLOSED = words.word_set("if then unless iff because therefore thus hence otherwise") | {ITEM, ";", ",", ":"}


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
    pieces = list(_pieces(text, sentence))
    # Marks at the end of a sentence or of an item say nothing.
    kept: list[tuple[str, Span]] = []
    for mark, place in reversed(pieces):
        if mark not in ".!?…;:," or (kept and (mark in ",;" or kept[-1][0] not in (ITEM, "or"))):
            kept.append((mark, place))
    kept.reverse()
    written = [piece for piece, _ in kept if piece[0].isalpha()]
    capitalised = sum(piece.lower() in FUNCTION_WORDS and piece.istitle() and len(piece) > 1 for piece in written[1:])
    # In capitals throughout, or in a title's, no capital marks a name.
    caseless = not any(piece.islower() for piece in written if piece not in _CLITICS.values()) and (
        capitalised > 0
        or (
            all(piece.isupper() for piece in written if len(piece) > 3)
            and any(len(piece) > 1 and piece.isupper() for piece in written)
        )
    )
    found = []
    for position, (piece, span) in enumerate(kept):
        following = kept[position + 1][0].lower() if position + 1 < len(kept) else ""
        following_is_capital = position + 1 < len(kept) and kept[position + 1][0].istitle()
        before = kept[position - 1][0].lower() if position else ""
        piece = _meant(piece, before, following)
        if sentence.is_by_you:
            piece = (
                "were" if piece.lower() == "was" and "i" in (before, following) else _AS_YOU.get(piece.lower(), piece)
            )
        first = not position or kept[position - 1][0] in (ITEM, ":", ";", "(", ".")
        shown, classes = _classified(piece.lower() if caseless and not read_number(piece) else piece, first)
        is_before_noun = not following_is_capital and lexicon.can_be(following, "NOUN")
        if first and is_before_noun and piece.lower() not in _FIRST_NAMES and lexicon.can_be(piece.lower(), "ADJ"):
            shown = piece.lower()  # "Red cars" and "More people" owe their capital to their place
        if (
            piece.istitle()
            and not (first or caseless)
            and len(piece) > 1
            and (piece.lower() in _IN_TITLES or "NUMBER" in classes)
            and following_is_capital
        ):
            shown, classes = piece, classes | {"WORD", "NAME"}  # "The Three Bears"
        neighbours = [kept[p][0] for p in (position - 1, position + 1) if 0 < p < len(kept)]
        is_in_a_name = any(other[0].isupper() and other.lower() not in FUNCTION_WORDS for other in neighbours)
        if (
            not caseless
            and is_in_a_name
            and (piece.isupper() or piece[1:2].isupper())
            and piece.lower() not in FUNCTION_WORDS
        ):
            shown, classes = piece, classes & {"ANY", "PLAIN", "LETTER"} | {"WORD", "NAME"}  # "Vitamin BB CREAM"
        if piece in TRUTHS.values() and piece != text[span[0] : span[1]]:
            shown = piece = " ".join(text[span[0] : span[1]].split())
            classes = frozenset({"ANY", "CALCULATION", "TRUE" if dict(sentence.calculations)[span] else "FALSE"})
        found.append(Word((shown if "NUMBER" in classes else piece).lower(), shown, span, classes))
    return found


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
            yield TRUTHS[truths[gap]] if gap in truths else ITEM, gap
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


@lru_cache(maxsize=1 << 16)
def _classified(piece: str, first: bool) -> tuple[str, frozenset[str]]:
    """How a word is shown, and the classes of the grammar that it is in."""
    key = piece.lower()
    classes = {"ANY"} | ({"PLAIN"} if key not in _NEVER_IN_CLOSED else set())
    if re.fullmatch(r"[a-z][0-9]?", key) and key != "i":
        classes.add("LETTER")
    if number := read_number(piece):
        if number.currency:
            return piece, frozenset(classes | {"NUMBER"})
        if key[0].isalpha() and not key.isalpha():  # so that "forty-five" and "45" are one word
            key = number_text(number.value)
        return key, frozenset(classes | {"NUMBER"} | ({"WORD"} if key[-1].isdigit() else set()))
    if key in TRUTHS.values():
        return key, frozenset({"ANY", "CALCULATION", "TRUE" if key == TRUTHS[True] else "FALSE"})
    if re.fullmatch(DATE_PATTERN, piece, re.VERBOSE) and read_date(piece, LEAP_YEAR):
        return piece, frozenset(classes | {"DATE"})
    if key in words.ORDINALS:
        classes.add("ORDINAL")
    if grade := lexicon.graded(key):
        classes.add(grade[1].upper())
    known = lexicon.is_known(key)
    capital = piece[0].isupper() and not (piece.isupper() and known and len(key) > 1 and key != "us")
    if key in FUNCTION_WORDS:
        # "Will", "May" and "A" may be names as well.
        also_name = key in ("will", "may") or (capital and key in ("a", "us"))
        classes |= {"WORD", "NAME"} if also_name else {"WORD"} if key == "being" else set()
        classes |= {name for name, members in _CLOSED_CLASSES.items() if key in members}
        classes |= _verb_classes(key) if key in words.HAVE | words.DO else set()
        classes |= {"ADVERB"} if lexicon.is_adverb(key) else set()
        classes |= {"MANNER"} if key in ("once", "there") else set()
        return ("I" if key == "i" else piece if also_name and capital and not first else key), frozenset(classes)
    if not (key[0].isalnum() or (key[0] in '"-' and key[1:])):
        return piece, frozenset(classes)
    common = known and (lexicon.is_plural(key) or key.endswith(("ing", "ly")) or not lexicon.can_be(key, "NOUN"))
    common = common or (not known and key.endswith(("ers", "ists", "ees")))
    is_name = key[0] == '"' or key in _FIRST_NAMES or (capital and not (first and common))
    if not is_name or (first and key not in _FIRST_NAMES) or (key in _FIRST_NAMES and not capital):
        classes |= _verb_classes(key) | ({"ADVERB"} if lexicon.is_adverb(key) else set())
        classes |= {"PARTICLE"} if key in words.PARTICLES else set()
        classes |= (
            {"MANNER"} if lexicon.can_be(key, "ADV") or lexicon.can_be(key, "ADJ") or key in words.TIMES else set()
        )
    return (piece if is_name else key), frozenset(classes | {"WORD"} | ({"NAME"} if is_name else set()))


_FIRST_NAMES = frozenset(name for name in words.MALE | words.FEMALE if name not in words.KINSHIP_AND_TITLES)
_CLOSED_CLASSES = {
    "PREPOSITION": words.PREPOSITIONS | {"since", "unlike", "till"},
    "PARTICLE": words.PARTICLES,
    "MODAL": words.MODALS,
    "BE": words.BE - {"be", "been", "being"},
    "POSSESSIVE": words.POSSESSIVES,
    "PRONOUN": words.PRONOUNS - {"there"} | {"her", "this", "that", "these", "those"},
}


def _verb_classes(key: str) -> set[str]:
    forms = lexicon.verb_forms(key)
    finite = {"FINITE"} if forms.keys() & {"base", "third", "past"} else set()
    return finite | {form.upper() for form in forms if form not in ("third", "past")}


def written(pieces: Iterable[str]) -> str:
    """Tokens as ordinary text again."""
    text = re.sub(r" (?=[,;:%)]|'s\b)|(?<=[$£€(]) ", "", " ".join(pieces))
    return text.replace(" can not ", " cannot ").replace(f" {ITEM} ", "; ")
