"""Find the chains of equations in a text's sentences, and keep track of the letters that they define."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from arglogic.nl.calculations.expressions import Expression, Operation, expression_at, token_at
from arglogic.nl.calculations.judging import Link, judged
from arglogic.nl.calculations.tokens import Number, Token, is_unit, tokens_of
from arglogic.nl.text import DATE_PATTERN, Span

MAX_TOKENS = 600
"""In one sentence. Past it, nothing in the sentence is checked."""

_MAY_CALCULATE = re.compile(r"[0-9][\s\S]*[0-9]|=")
# A bare number after any other word may be a label, as in "room 5 is under 3".
_BEFORE_A_CLAUSE = re.compile(
    "(?i)since|because|so|and|but|as|that|if|then|thus|hence|therefore|whether|unless|while|now|here|clearly|also"
)
# Next to these, an expression is only part of a side.
_BEFORE_A_PART = re.compile(
    r"(?i)\b(?:twice|double|half|(?:half|third|quarter|root|square|cube|percent|power|out|log|factorial) of|than"
    r"|mod|modulo|log|ln|sin|cos|tan|by|choose|over|to the"
    r"|(?:sum|product|difference|average|mean) (?:of|between) .* and"
    r"|(?:add|subtract|take|remove)\w* .* (?:to|from))\W*$|(?:\.\.\.|…)\s*[-+*×]\s*$"
)
_AFTER_A_PART = re.compile(
    r"(?i)\s*(?:with (?:a )?)?(?:(?:remainder|rem|r|mod|full|whole|complete|more|less|fewer|halves|thirds|quarters"
    r"|out of|over|to the|short|away|apart|of (?:the )?\$?[0-9]|in (?:base|binary))\b|\(mod|and (?:a half|[0-9]+ ?/)"
    r"|[0-9]|[a-z]*[\s,(]*(?:after )?round(?:ed|ing) (?:up|down))"
)
_NOT_ASSERTED = re.compile(
    r"(?i)\b(?:if|unless|whether|suppose|supposing|assume|assuming|imagine|(?:false|not true|not the case|wrong"
    r"|incorrect) (?:that|to say)|says?|said|claim(?:s|ed)?|thinks?|thought|believe[sd]?|wrote|either)\b[^,;:]*$"
)
_TAKEN_BACK = re.compile(
    r"""(?i)["']?,? (?:which )?(?:is|would be) (?:false|wrong|incorrect|impossible|not true|a contradiction)"""
)
_ROUNDING = re.compile(r"(?i)\b(?:round(?:ed|ing|s? (?:to|up|down|off))|to the nearest)\b")
_SETTING = re.compile(r"(?i)\b(?:let|set|try|take|if|when|for|with|at|now|suppose|or)\W*$")
_FIRST, _LAST, _DAYS = f"(?P<first>{DATE_PATTERN})", f"(?P<last>{DATE_PATTERN})", "(?P<days>[0-9]+) days"
_BETWEEN = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        f"(?:from|between) {_FIRST} (?:to|and|until) {_LAST},? (?:is|=|there are) {_DAYS}",
        f"there are {_DAYS} (?:from|between) {_FIRST} (?:to|and|until) {_LAST}",
        f"{_LAST} is {_DAYS} after {_FIRST}",
        f"{_DAYS} (?:after|from) {_FIRST} is {_LAST}",
    )
]


class Calculation(NamedTuple):
    span: Span
    links: tuple[Link, ...]
    """Those that could be checked, of which there is at least one."""
    result: Span
    """Its last side, but for a remark such as ", which is 70%"."""
    is_asserted: bool
    """It is no condition, and is not reported or denied."""
    is_clause: bool
    """It is a statement of its own. In "she pays 3 × $4 = $12", it stands for its result."""

    @property
    def holds(self) -> bool:
        return all(link.holds for link in self.links)


class InSentence(NamedTuple):
    calculations: list[Calculation]
    skipped: list[Span]
    """The equations of numbers that it asserts, and that could not be checked."""


class _Side(NamedTuple):
    relation: str
    """To the side before it."""
    expression: Expression | None
    """None if there is more to it than could be read."""
    span: Span
    is_remark: bool
    """It comes after ", which is"."""


def find_calculations(text: str, sentences: Sequence[Span]) -> Iterator[InSentence]:
    """For each sentence."""
    letters: dict[str, Expression] = {}
    for span in sentences:
        own, skipped = list(_between_dates(text, span)), []
        tokens = tokens_of(text, span) if not own and _MAY_CALCULATE.search(text, *span) else []
        if len(tokens) > MAX_TOKENS:
            tokens, skipped = [], [span] if "=" in text[slice(*span)] else []
        for sides in _chains(text, tokens):
            before = text[max(span[0], sides[0].span[0] - 200) : sides[0].span[0]]
            is_setting, rounds = bool(_SETTING.search(before)), bool(_ROUNDING.search(text, *span))
            links, defined = _checked(sides, letters, is_setting, rounds)
            letters |= defined
            calculation = _calculation(text, span, (sides[0].span[0], sides[-1].span[1]), links, sides)
            if links:
                own.append(calculation)
            if calculation.is_asserted:
                skipped += _not_among(sides, links)
        yield InSentence(own, skipped)


def _not_among(sides: Sequence[_Side], links: Sequence[Link]) -> Iterator[Span]:
    """An equation with a letter in it is a statement, and no calculation."""
    for left, right in pairwise(sides):
        span = left.span[0], right.span[1]
        has_a_letter = any(side.expression and _without_letters(side.expression, {}) is None for side in (left, right))
        if right.relation == "=" and not has_a_letter and all(link.span != span for link in links):
            yield span


def _calculation(text: str, sentence: Span, span: Span, links: Sequence[Link], sides: Sequence[_Side]) -> Calculation:
    before, after = text[max(sentence[0], span[0] - 200) : span[0]], text[span[1] : sentence[1]]
    is_asserted = not (_NOT_ASSERTED.search(before) or _TAKEN_BACK.match(after) or after.rstrip().endswith("?"))
    last_word = re.search(r"([\w=]+)[\s$\\(\[]*$", before)
    main = [side for side in sides if not side.is_remark]
    is_equation = bool(main) and all(side.relation in ("", "=", "≈") for side in main)
    is_asked = before.strip().lower() == "is"
    is_clause = is_asked or not (is_equation and last_word and not _BEFORE_A_CLAUSE.fullmatch(last_word[1]))
    return Calculation(span, tuple(links), main[-1].span if main else span, is_asserted, is_clause)


def _chains(text: str, tokens: list[Token]) -> Iterator[list[_Side]]:
    start = 0
    while start < len(tokens):
        sides: list[_Side] = []
        relation, position, end = "", start, start + 1
        while found := expression_at(tokens, position):
            is_remark = bool(sides) and text[tokens[position - 1].span[0]] == ","
            if relation == "is" and not (is_remark or _may_be_equal(sides[-1].expression, found.expression)):
                break
            span = tokens[position].span[0], tokens[found.end - 1].span[1]
            sides.append(_Side(relation, found.expression, span, is_remark))
            end, position, relation = found.end, found.end + 1, token_at(tokens, found.end).text
            if token_at(tokens, found.end).kind != "relation":
                break
        if sides[1:]:
            if not _starts_whole(text, tokens, start, sides[0], may_be_label=not sides[1].is_remark):
                sides[0] = sides[0]._replace(expression=None)
            if _is_range(text, sides[0], sides[1]):
                sides[0] = sides[0]._replace(expression=None)
            if not _ends_whole(text, tokens, end):
                sides[-1] = sides[-1]._replace(expression=None)
            yield sides
        start = end


def _may_be_equal(left: Expression | None, right: Expression) -> bool:
    """Whether "is" between them is an equation, as in "3 + 4 is 7" and "2 kg is 2,000 g"."""
    if isinstance(left, Number) and isinstance(right, Number):
        return left.unit != right.unit and is_unit(left.unit) and is_unit(right.unit)
    return isinstance(left, Operation)


def _is_range(text: str, first: _Side, second: _Side) -> bool:
    """As in "pages 10-15 = 6 pages"."""
    ends = re.fullmatch("([0-9]+)[-–]([0-9]+)", text[slice(*first.span)])
    return bool(ends and int(ends[1]) < int(ends[2]) and isinstance(second.expression, Number))


def _starts_whole(text: str, tokens: list[Token], start: int, side: _Side, may_be_label: bool) -> bool:
    first, before = tokens[start], token_at(tokens, start - 1)
    is_dash = first.text == "-" and text[first.span[0] + 1 : first.span[0] + 2].isspace()
    touches = before.span[1] == first.span[0] and before.kind == "word"
    while before.kind == "open" and not touches:
        start -= 1
        first, before = before, token_at(tokens, start - 1)
        touches = before.span[1] == first.span[0] and before.kind == "word"
    if (
        is_dash
        or touches
        or before.kind in ("operator", "other", "close", "root", "fraction")
        or before.text in ("|", "x")
    ):
        return False
    line_start = text.rfind("\n", 0, tokens[0].span[0]) + 1  # of its sentence, as an earlier line is none of its own
    words_before = text[max(line_start, first.span[0] - 60) : first.span[0]]
    if (before.number and first.kind != "open") or _BEFORE_A_PART.search(words_before):
        return False
    has_unit = isinstance(side.expression, Number) and is_unit(side.expression.unit)
    if has_unit and before.text == "and" and is_unit(token_at(tokens, start - 2).text):  # "1 hour and 30 minutes"
        return False
    is_label = may_be_label and before.kind == "word" and not _BEFORE_A_CLAUSE.fullmatch(before.text)
    return not (is_label and isinstance(side.expression, Number))


def _ends_whole(text: str, tokens: list[Token], end: int) -> bool:
    last, after = tokens[end - 1], token_at(tokens, end)
    if after.kind in ("operator", "number", "other", "root", "fraction") and text[slice(*after.span)] != "–":
        return False
    if after.span[0] == last.span[1] and after.kind in ("word", "open"):
        return False
    unit_start = last.span[0] if last.kind == "word" else last.span[1]
    # Past its sentence, the next line is none of its own: that may start with a step's number.
    line_end = text.find("\n", tokens[-1].span[1])
    limit = line_end if line_end >= 0 else len(text)
    return not any(_AFTER_A_PART.match(text, place, limit) for place in (unit_start, last.span[1]))


def _checked(
    sides: Sequence[_Side], letters: Mapping[str, Expression], is_setting: bool, says_it_rounds: bool
) -> tuple[list[Link], dict[str, Expression]]:
    """The links of a chain, and the letter that it defines, if any."""
    values = [_without_letters(side.expression, letters) for side in sides]
    letter = sides[0].expression if isinstance(sides[0].expression, str) and sides[1].relation == "=" else None
    # A letter that stands for a calculation is being worked out. One that stands for a number is being given another.
    if letter and (is_setting or not isinstance(letters.get(letter), Operation)):
        values[0] = None
    links = [
        link
        for (first, left), (second, right) in pairwise(zip(sides, values, strict=True))
        if left is not None and right is not None
        if (link := judged(left, second.relation, right, (first.span[0], second.span[1]), says_it_rounds))
    ]
    if not letter:
        return links, {}
    result = values[-1] if values[-1] is not None else letter
    match result:
        case Operation("-", (Number() as amount,)):
            result = amount._replace(value=-amount.value)
    return links, {letter: result}


def _without_letters(expression: Expression | None, letters: Mapping[str, Expression]) -> Expression | None:
    if isinstance(expression, str):
        value = letters.get(expression)
        return None if isinstance(value, str) or _size(value) > MAX_TOKENS else value
    if not isinstance(expression, Operation):
        return expression
    operands = tuple(found for part in expression.operands if (found := _without_letters(part, letters)) is not None)
    return Operation(expression.operator, operands) if len(operands) == len(expression.operands) else None


def _size(expression: Expression | None) -> int:
    return 1 + sum(map(_size, expression.operands)) if isinstance(expression, Operation) else 1


def _between_dates(text: str, sentence: Span) -> Iterator[Calculation]:
    """ "From 1 March to 31 March is 30 days". Some count both ends, so one more is not called false."""
    patterns = _BETWEEN if "days" in text[slice(*sentence)] else []
    for match in (match for pattern in patterns for match in pattern.finditer(text, *sentence)):
        first, last, days = (tokens_of(text, match.span(name))[0].number for name in ("first", "last", "days"))
        if first and last and days and first.unit == last.unit == "date" and first.value <= last.value:
            link = judged(Operation("-", (last, first)), "=", days, match.span())
            if link and (days.value != last.value - first.value + 1 or "after" in match[0]):
                yield _calculation(text, sentence, match.span(), [link], ())
