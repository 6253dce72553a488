"""Read an arithmetic expression from some point in a sentence."""

import re
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from arglogic.nl.calculations.tokens import Number, Token, is_unit

MAX_DEPTH = 40

_RANKS = {"+": 1, "-": 1, "*": 2, "÷": 2, "/": 3, "^": 5}
"""With no space around it, "/" makes a fraction, as in "3/4 ÷ 1/2"."""
_MINUS = 4
# These go on with the sentence, and do not say what a number counts.
_NO_UNIT = re.compile(
    "an?|and|as|at|because|but|by|for|from|if|in|into|of|on|or|since|so|than|that|the|then|to|when|where|which|with|x"
)


class Operation(NamedTuple):
    operator: str
    operands: tuple["Expression", ...]


Expression: TypeAlias = Number | Operation | str
"""A string is a letter."""


class Found(NamedTuple):
    expression: Expression
    end: int


def expression_at(tokens: list[Token], start: int, rank: int = 1, depth: int = 0) -> Found | None:
    """The longest one whose operators bind at least as tightly as `rank`."""
    found = _operand(tokens, start, depth) if depth < MAX_DEPTH else None
    while found:
        operator, after = _operator(tokens, found)
        if _RANKS.get(operator, 0) < rank:
            break
        if not (right := expression_at(tokens, after, _RANKS[operator] + (operator != "^"), depth + 1)):
            break
        found = Found(Operation(operator.replace("÷", "/"), (found.expression, right.expression)), right.end)
    return found


def token_at(tokens: list[Token], position: int) -> Token:
    return tokens[position] if 0 <= position < len(tokens) else Token("edge", "", (0, 0))


def _operator(tokens: list[Token], left: Found) -> tuple[str, int]:
    """The operator after an operand, and where the next operand starts."""
    last, token, following = (token_at(tokens, left.end + step) for step in (-1, 0, 1))
    if token.kind == "operator":
        is_spaced = last.span[1] < token.span[0] or token.span[1] < following.span[0]
        return "÷" if token.text == "/" and is_spaced else token.text, left.end + 1
    is_share = (last.number and last.number.unit == "%") or _is_fraction(left.expression)
    if (token.text == "x" and following.kind in ("number", "open")) or (token.text == "of" and is_share):
        return "*", left.end + 1
    touches = last.span[1] == token.span[0] and last.kind in ("number", "close")
    return ("*", left.end) if touches and (token.text == "(" or _is_letter(token)) else ("", left.end)


def _is_fraction(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.operator == "/"


def _is_letter(token: Token) -> bool:
    return token.kind == "word" and len(token.text.rstrip("_0123456789")) == 1


def _operand(tokens: list[Token], start: int, depth: int) -> Found | None:
    found = _simple_operand(tokens, start, depth)
    if found and (power := token_at(tokens, found.end)).kind == "power":
        return Found(
            Operation("^", (found.expression, Number(Fraction(2 if power.text in ("²", "squared") else 3)))),
            found.end + 1,
        )
    return found


def _simple_operand(tokens: list[Token], start: int, depth: int) -> Found | None:
    token = token_at(tokens, start)
    if token.number:
        return _with_unit(tokens, token.number, start + 1)
    if _is_letter(token):
        return Found(token.text, start + 1)
    if token.kind == "open":
        inner = expression_at(tokens, start + 1, depth=depth + 1)
        is_closed = inner and token_at(tokens, inner.end).kind == "close"
        return Found(inner.expression, inner.end + 1) if inner and is_closed else None
    if token.text == "-" or token.kind == "root":
        inner = expression_at(tokens, start + 1, _MINUS, depth + 1)
        return inner and Found(Operation("-" if token.text == "-" else "root", (inner.expression,)), inner.end)
    if token.kind == "fraction" and depth < MAX_DEPTH and (above := _simple_operand(tokens, start + 1, depth + 1)):
        below = _simple_operand(tokens, above.end, depth + 1)
        return below and Found(Operation("/", (above.expression, below.expression)), below.end)
    return None


def _with_unit(tokens: list[Token], number: Number, position: int) -> Found:
    """ "23 kg", "$4 per day", and "3 red apples" if a sign follows."""
    end = position
    while end < position + 4:
        token, following = token_at(tokens, end), token_at(tokens, end + 1)
        is_rate = token.text == "/" and following.kind == "word" and not _is_letter(following)
        is_word = (
            token.kind == "word" and not _NO_UNIT.fullmatch(token.text) and (is_unit(token.text) or token.text[1:])
        )
        if not (is_rate or is_word):
            break
        end += 1
    said = [token.text.replace("/", "per") for token in tokens[position:end]]
    is_before_sign = token_at(tokens, end).kind in ("operator", "relation", "close")
    if not is_before_sign or (token_at(tokens, end).text == "is" and said[1:]):
        said = said[:3] if said[1:2] == ["per"] else said[: 2 if said[:1] == ["per"] else 1]
    if number.unit in ("%", "date") or not said or (number.unit and said[0] not in ("per", "each")):
        return Found(number, position + len(said) if is_before_sign else position)
    unit = " ".join(filter(None, (number.unit, *said))).removesuffix(" each")
    return Found(number._replace(unit=unit), position + len(said))
