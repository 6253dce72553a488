"""Find the words and signs that are keywords only in some places: `v`, `all x`, `(x)`, `>` and line numbers."""

import re
from collections.abc import Iterator, Sequence

from lark import Token

from arglogic.logic.names import QUANTIFIERS
from arglogic.logic.syntax.tokens import CLOSING, ENDS_OPERAND, OPENING, RELATIONS, SEPARATORS, kind_at, made

# Each token is written as one character, so that a regular expression can match a run of tokens.
#   Q  ∀ or ∃        W  a quantifier's word      F  that word as a functor     v  the name v
#   x  one letter    n  any other name           y  one letter as a functor    f  any other functor
#   #  a number      T  the turnstile           o  any other start of an operand
_SIGNS = {
    **dict.fromkeys(("FORALL", "EXISTS"), "Q"),
    **dict.fromkeys(("QUOTED", "QUOTED_FUNCTOR", "_NOT", "_TRUE", "_FALSE", "_OPEN_CURLY"), "o"),
    **dict(zip(("_OPEN", "_CLOSE", "_OPEN_SQUARE", "_CLOSE_SQUARE", "_COMMA", "DOT"), "()[],.", strict=True)),
    "NUMBER": "#",
    "_TURNSTILE": "T",
}
_OPERAND = r"[QWFxnyfo#(\[]"
_NAME = "[xnvW]"
_LIST = f"{_NAME}(?:,{_NAME})*"
_MORE = rf"(?:,(?:{_NAME}(?=[,.]|{_OPERAND})|y(?!\({_LIST}\)))|[xv](?=[xv]*\.)|x(?={_OPERAND}))*"
_PREFIX = re.compile(
    rf"""
    (?P<call>F\((?:{_NAME}|\[{_LIST}\]),(?!{_LIST}\)(?:\.|{_OPERAND})))   # ForAll(x, …)  Exists([x, y], …)
    | \([QW]{_LIST}\)(?={_OPERAND})                                       # (∀x)
    | [QF]\({_LIST}\)(?:\.|(?={_OPERAND}))                                # forall(x)
    | (?P<bare>\([xv]\))(?={_OPERAND})                                    # (x)
    | Q[yfF] | Wy                                                         # ∀x(…)
    | Q{_NAME}{_MORE}\.?                                                  # ∀x  ∀x,y  ∀x y.
    | W(?:[xn]|v(?=[,.])){_MORE}\.?                                       # forall x  all x.
    """,
    re.VERBOSE,
)
_LINE_NUMBER = re.compile(r"#[.)]|\(#\)")
_LETTER = re.compile(r"[a-z][0-9_]*")
_UNIVERSAL = ("∀", "\\forall", "forall", "for_all", "all")


def with_keywords(tokens: Sequence[Token]) -> list[Token]:
    """The tokens as the grammar wants them. A quantifier after which a dot stood ends in that dot."""
    signs = "".join(map(_sign, tokens))
    found: list[Token] = []
    position = depth = 0
    while position < len(tokens):
        token, before = tokens[position], kind_at(found, len(found) - 1)
        end = position + 1
        if (
            not depth
            and before not in RELATIONS | {"FUNCTOR", "QUOTED_FUNCTOR", "_VERSION"}
            and (number := _LINE_NUMBER.match(signs, position))
        ):
            end = number.end()
            if before in ENDS_OPERAND and kind_at(tokens, end) not in SEPARATORS:
                found.append(made("_COMMA", token, token))
        elif before in ENDS_OPERAND and token == "v":
            found.append(made("_OR", token, token))
        elif before not in ("FUNCTOR", "QUOTED_FUNCTOR") and (prefix := _prefix(tokens, signs, position)):
            end = prefix.end()
            found += _quantifiers(tokens[position:end], prefix)
            depth += bool(prefix["call"])
        elif token == ">" and "NUMBER" in (before, kind_at(tokens, end)):
            found.append(made("RELATION", token, token))
        elif token.type == "NAME" and _has_arguments(tokens, signs, position):
            found.append(made("FUNCTOR", token, token))
        else:
            found.append(token)
            depth += (token.type in OPENING) - (token.type in CLOSING)
        position = end
    return found


def _sign(token: Token) -> str:
    if token.type not in ("NAME", "FUNCTOR"):
        return _SIGNS.get(token.type, " ")
    signs = (
        "WF" if token.lower() in QUANTIFIERS else "vy" if token == "v" else "xy" if _LETTER.fullmatch(token) else "nf"
    )
    return signs[token.type == "FUNCTOR"]


def _prefix(tokens: Sequence[Token], signs: str, position: int) -> re.Match[str] | None:
    prefix = _PREFIX.match(signs, position)
    # (p)(q) is more likely to lack a connective than to bind p.
    return None if prefix and prefix["bare"] and tokens[position + 1] < "u" else prefix


def _has_arguments(tokens: Sequence[Token], signs: str, position: int) -> bool:
    """Whether a name has a space before its arguments, as in `Mortal (socrates)`."""
    if kind_at(tokens, position + 1) != "_OPEN" or tokens[position + 1].line != tokens[position].line:
        return False
    return not re.compile(rf"\(#\)(?:{_OPERAND}|T)").match(signs, position + 1)  # the number of the next premise


def _quantifiers(tokens: Sequence[Token], prefix: re.Match[str]) -> Iterator[Token]:
    words = [token for token, sign in zip(tokens, prefix[0], strict=True) if sign not in "()[],."]
    symbol = "∀" if prefix["bare"] or words.pop(0).lower() in _UNIVERSAL else "∃"
    dot = "." if prefix[0].endswith(".") else ""
    for variable in words:
        yield made("QUANTIFIER", f"{symbol}{variable}{dot}", tokens[0])
    if prefix["call"]:
        yield tokens[1]
