"""Where sentences end: at their marks, and at those line breaks that are no mere wrapping."""

import re
from collections.abc import Iterator

from arglogic.nl.text.cleaning import Span
from arglogic.nl.text.labels import LABEL, is_item

_OPENER = re.compile(
    r"(?:So|Therefore|Thus|Hence|If|Either|Neither|But|However|It|He|She|They|There|The|This|We|You|Not|No|Nobody|All"
    r"|Some|Someone|Every|Everyone|Each|Only|Unless|Since|Because|Then|An?(?= [a-z]))\b"
)
_END = re.compile(
    r"""(?: [.!?…]+["')\]]*(?=\s|$) | [。！？]
        | (?<=[0-9s])[)\]](?=\ (?:So|Therefore|Thus|Hence|[0-9]+\.)\s)     # after a citation
        | (?<=[a-z]{2})(?=\ (?:If|All|Every|No|Some)\ [a-z])                # the full stop is missing
        | (?<=\w\w)[.!?](?=(?:So|If|(?i:therefore|thus|hence|finally|moreover))[ ,])  # the space is
    )\s*""",
    re.VERBOSE,
)
_TITLE = re.compile(r"(?i)\b(?:mrs?|ms|dr|prof|st|mt|gen|rev|sen|vs|cf|e\.g|i\.e|viz|approx|fig)\.$")
_MAY_GO_ON = re.compile(r"(?i)(?:\b(?:etc|inc|ltd|co|corp|jr|sr|al)|\b[a-z]\.[a-z])\.$")
_CITATION = re.compile(r"[(\[](?:(?i:from|by|premise|step|modus)\b[^()\[\]]{0,80}[)\]]|[^()\[\]]{1,80}[)\]]\W*$)")
_INITIAL = re.compile(r"\b(?!If|Not|So|Then|Or|And)[A-Z][a-z]+(?: [A-Z]\.)+$")
# After these a capital is a label, and no middle initial.
_LETTERED = re.compile(
    r"(?:Bag|Box|Building|Car|Case|Class|Company|Door|Gate|Grade|Group|Item|Line|Machine|Model|Option|Order|Parcel|Part"
    r"|Person|Plan|Point|Product|Project|Room|Route|Section|Server|Store|Student|Task|Team|Train|Type|Vitamin|Zone) "
)
# A line that ends like this is not finished, whatever comes next.
_UNFINISHED = re.compile(
    r"(?i)(?:[,(]|\b(?:if|then|and|or|nor|but|that|so|the|an?|to|of|unless|because|whether|when|either|not|is|are"
    r"|(?:think|believe|say|claim|suspect|hope|fear|doubt|know|insist|report|suppose|assume|wish|argue|feel|guess"
    r"|reckon|hear|imagine|pretend|allege|swear|bet|seem|appear|suggest|agree|state|expect|dream|admit|write)(?:s|es|e?d)?"
    r"|thought|said|knew|felt|heard|wrote|den(?:y|ies|ied)|sure|certain|convinced|possible|likely|unlikely|false"
    r"|afraid|maybe|perhaps|probably))$"
)
_RULE = re.compile(r"\s*[-_=—─*]{3,}\s*")
_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*(?:\r\n|.|$)", re.DOTALL)


def blocks(text: str, start: int, end: int) -> Iterator[Span | None]:
    """Runs of lines that no sentence leaves: paragraphs, list items, and statements a line each.

    None stands for an empty line, and an empty span for a horizontal bar.
    """
    lines = [
        (line.start(), line.start() + len(line[0].rstrip())) for line in _LINE.finditer(text, start, end) if line[0]
    ]
    block: Span | None = None
    for left, right in lines:
        line = text[left:right]
        if block and (
            not line
            or _RULE.fullmatch(line)
            or LABEL.fullmatch(text, *block)
            or _starts_block(text[max(block[0], block[1] - 80) : block[1]], line, text[block[0] : block[0] + 40])
        ):
            yield block
            block = None
        if not line:
            yield None
        elif _RULE.fullmatch(line):
            yield left, left
        else:
            block = (block[0] if block else right - len(line.lstrip())), right
    if block:
        yield block


def _starts_block(before: str, line: str, opening: str) -> bool:
    """`before` is the end of the block so far, and `opening` its start."""
    indented, line = line[0].isspace(), line.lstrip()
    finished = before.endswith((*".!?:;\"')",))
    if opening.startswith("|") or line.startswith("|"):  # a table's rows stay together
        return opening[0] != line[0]
    if opening.startswith("#") or line.startswith("#"):
        return True
    if LABEL.match(line):  # but a wrapped sentence may have a number at the start of a line: "over / 18. Ann is"
        return finished or is_item(opening) or not re.match(r"(?!1\b)[0-9]+\.", line)
    if finished:
        return (
            (before.endswith(";") or is_item(opening))
            and line[0].isupper()
            and not indented
            and not _TITLE.search(before)
        )
    if (_UNFINISHED.search(before) and not (re.search(r"\bA$", before) and _OPENER.match(line))) or not line[
        0
    ].isupper():
        return False
    # A capital may be a name's. It starts a sentence on a common word, or where full stops are not in use.
    if is_item(opening) and not indented:
        return True
    return bool(_OPENER.match(line)) or not (
        re.search(r"[.!?](?:\s|$)", f"{before} {line}") or line.isupper() or before[-1] == ","
    )


def sentences_in(text: str, block: Span) -> Iterator[Span]:
    start, end = block
    for mark in _END.finditer(text, start, end):
        stop = mark.start() + len(mark[0].rstrip())
        # A quotation within a sentence may have sentences of its own.
        quoting = (
            text.count('"', max(start, stop - 1000), stop) % 2
            and text[start] != '"'
            and '"' in text[stop : min(end, stop + 1000)]
        )
        if (
            mark.end() < end
            and not (quoting or _CITATION.match(text, mark.end(), end))
            and _ends_sentence(text[max(start, stop - 40) : stop], text[mark.end() : mark.end() + 20])
        ):
            yield start, stop
            start = mark.end()
    yield start, end


def sentence_texts(text: str) -> list[str]:
    """For plain prose, which has no labels or lists."""
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n\s*\n", text))
    return [each[slice(*span)] for each in paragraphs if each for span in sentences_in(each, (0, len(each)))]


def _ends_sentence(before: str, after: str) -> bool:
    if (label := LABEL.match(f"{before} x")) and label.end() > len(before):
        return False
    is_acronym = re.search(r"[a-z] [A-Z]{2,}\.$", before)  # "Getafe CF." is not "cf."
    if (_TITLE.search(before) and not is_acronym) or (
        re.search(r"(?i)\bnos?\.$", before) and re.match(r"[0-9]+(?![0-9.)])", after)
    ):
        return False
    name = _INITIAL.search(before)
    is_initial = name and not (_LETTERED.match(name[0]) or after.startswith(name[0].split()[0]))
    if _MAY_GO_ON.search(before) or (is_initial and re.match(r"[A-Z](?:[a-z]|\.)", after)):
        return bool(_OPENER.match(after) or re.match(r"(?i)(?:so|therefore|thus|hence)\b", after))
    return not (before.endswith(("...", "…", '"', ")")) and after[0].islower() and not before.islower())
