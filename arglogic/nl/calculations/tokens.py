"""A sentence as numbers, operators and relations, whether it writes them in signs, in LaTeX or in words."""

import re
from fractions import Fraction
from typing import NamedTuple

from arglogic.logic.language import is_known
from arglogic.nl.text import DATE_PATTERN, NUMERAL_PATTERN, Span, read_date, read_number

_OPERATORS = {
    "+": r"\+|plus\b",
    "-": r"[-−–](?!>)|[Mm]inus\b|[Nn]egative(?=\ [0-9])",
    "^": r"\^|\*\*",
    "*": r"[*×·⋅]|\\(?:times|cdot)(?![a-z])|times\b|multiplied\ by\b",
    "/": "/",
    "÷": r"÷|\\div(?![a-z])|divided\ by\b",
}
_IS = r"(?:,\ which\ )?(?:is|was|are)\ (?:indeed\ |still\ |clearly\ )?"
_MORE, _LESS = "(?:more|greater|larger|higher|bigger|heavier|longer)", "(?:less|fewer|smaller|lower|lighter|shorter)"
_RELATIONS = {
    "<=": rf"<=|≤|\\leq?\b|{_IS}(?:at\ most|less\ than\ or\ equal\ to|not?\ {_MORE}\ than|within|not\ (?:over|above))\b"
    r"|does(?:\ not|n't)\ exceed\b",
    ">=": rf">=|≥|\\geq?\b|{_IS}(?:at\ least|greater\ than\ or\ equal\ to|not?\ {_LESS}\ than|not\ (?:under|below))\b",
    "!=": rf"!=|≠|\\neq?\b|{_IS}not\ equal\ to\b|does\ not\ equal\b",
    "≈": rf"≈|\\approx\b|(?:=\ ?|{_IS})(?:about|approximately|roughly|around|~)",
    "<": rf"<(?![-=])|\\lt\b|{_IS}(?:{_LESS}\ than|under|below)\b",
    ">": rf"(?<![-=])>|\\gt\b|{_IS}(?:{_MORE}\ than|over|above)\b|exceeds\b",
    "=": rf"==?(?!>)|{_IS}equal\ to\b|equals\b",
    "is": r"(?:,\ which\ )?(?:is|makes|gives|comes\ to)\b",
}
_KINDS = {
    "skipped": r"\s+|\\(?:left|right|boxed|mathbf|displaystyle|quad)(?![a-z])|\\[,;!\ ()\[\]\\]|&|\$(?!\.?[0-9])"
    r"|\$(?=[^$\n]{0,300}[^\s$\\]\$(?![0-9]))",  # a dollar sign that opens LaTeX
    "date": DATE_PATTERN,
    "other": r"[0-9]+(?:[:.][0-9]+){2,}|[0-9]+:[0-9]+|[0-9]+(?:st|nd|rd|th)\b|[0-9]+!(?!=)|\.\.\.|…|\\[lc]?dots",
    "number": rf"(?P<numeral>{NUMERAL_PATTERN})(?P<dots>\.\.\.|…)?(?P<percent>\ ?\\?%|\ per\ ?cent\b)?",
    "fraction": r"\\[dt]?frac(?![a-z])",
    "root": r"\\sqrt(?=\{)|√|sqrt(?=\()",
    "power": r"[²³]|(?:squared|cubed)\b",
    "open": r"[(\[{]",
    "close": r"[)\]}]",
    "word": r"\\(?:text|mathrm)\{[^{}]*\}|\\?[^\W\d]\w*(?:'[a-z]+)?",
}
_SIGNS = {**_RELATIONS, **_OPERATORS}
_TOKEN = re.compile(
    "|".join([*(f"(?P<sign{n}>{pattern})" for n, pattern in enumerate(_SIGNS.values())), *(
        f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()
    ), r"(?P<mark>\S)"]),
    re.VERBOSE,
)  # fmt: skip


class Number(NamedTuple):
    value: Fraction
    unit: str = ""
    """A unit, "%", "date", or whatever word follows the number."""
    step: Fraction = Fraction(1)
    """What its last digit is worth."""
    goes_on: bool = False
    """It ends in dots, so it is cut off and not rounded."""


class Token(NamedTuple):
    kind: str
    """It is "relation", "operator", "number", "mark", or one of the other keys of `_KINDS`."""
    text: str
    """For a relation or an operator, its sign."""
    span: Span
    number: Number | None = None


def tokens_of(text: str, span: Span) -> list[Token]:
    found = []
    for match in _TOKEN.finditer(text, *span):
        kind = str(match.lastgroup)
        if kind.startswith("sign"):
            sign = list(_SIGNS)[int(kind[4:])]
            found.append(Token("relation" if sign in _RELATIONS else "operator", sign, match.span()))
        elif kind == "number":
            number = _number(match)
            found.append(Token(kind if number else "other", match[0], match.span(), number))
        elif kind == "date" and (day := read_date(match[0])):
            found.append(Token("number", match[0], match.span(), Number(Fraction(day.toordinal()), "date")))
        elif kind != "skipped":
            found.append(Token(kind, re.sub(r"\\\w+\{|\}", "", match[0]).strip() or match[0], match.span()))
    return found


def _number(match: re.Match[str]) -> Number | None:
    if not (read := read_number(match["numeral"])):
        return None
    if match["percent"]:
        return Number(read.value / 100, "%", read.step / 100, bool(match["dots"]))
    return Number(read.value, read.currency, read.step, bool(match["dots"]))


def is_unit(word: str) -> bool:
    return bool(word) and is_known(word)
