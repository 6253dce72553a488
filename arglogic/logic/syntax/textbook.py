"""Split the names in which textbooks run symbols together: `∀xFx`, `Rxy`, `PvQ`, `AxFx`."""

import re
from collections.abc import Iterator, Sequence

from lark import Token

from arglogic.logic.names import PREDICATION
from arglogic.logic.syntax.tokens import RELATIONS, SEPARATORS, STARTS_OPERAND, in_terms, kind_at, made, variable_of

_GLUED = re.compile(r"([a-z][0-9]*)([A-Z].*)")
_LETTER = re.compile(r"[A-Za-z][0-9]*")

# Under --notation textbook, `v` is always "or", and so is no argument.
_QUANTIFIER = "[AE][w-z][0-9]*"
_ATOM = "[A-Z][0-9]*(?:[a-uw-z][0-9]*)*"
_RUN = re.compile(f"v?{_ATOM}(?:(?:v|(?<=[AE][w-z]))(?:{_ATOM}))*v?|v?[p-s](?:v[p-s])*v?")
_PIECE = re.compile(f"{_ATOM}|.")

_SHORT = r"(?:[AE][w-z])*[A-Z][a-uw-z]{0,2}"
LOOKALIKE = re.compile(
    rf"""(?<![\w"“])(?:
        {_SHORT}(?:[v·]{_SHORT})+ | [p-s](?:[v·][p-s])+                # PvQ
        | [A-Z][v·](?=\([A-Z]) | [AE]([w-z])\([A-Z][a-z]?\1[a-z]?\)    # Pv(Q)  Ax(Fx)
        | (?:[AE][w-z])+[A-Z][a-z]{{0,2}}[w-z][a-z]?                   # AxFx
    )(?![\w"”])""",
    re.VERBOSE,
)
"""A name that is one atom, but would be more in a textbook."""


def unglued(tokens: Sequence[Token]) -> Iterator[Token]:
    """Part a quantifier's variable from what follows it, as in `∀xFx` and `∀xP(x)`."""
    used = {token for position, token in enumerate(tokens) if kind_at(tokens, position - 1) not in ("FORALL", "EXISTS")}
    for position, token in enumerate(tokens):
        glued = kind_at(tokens, position - 1) in ("FORALL", "EXISTS") and token not in used and _GLUED.fullmatch(token)
        ends_prefix = _starts_operand(tokens, position + 1)
        if glued and (token.type == "FUNCTOR" or not ends_prefix):
            yield from (made("NAME", glued[1], token), made(token.type, glued[2], token))
        else:
            yield token


def _starts_operand(tokens: Sequence[Token], position: int) -> bool:
    is_or = kind_at(tokens, position + 1) in STARTS_OPERAND and tokens[position] == "v"
    return kind_at(tokens, position) in STARTS_OPERAND and not is_or


def split_runs(tokens: Sequence[Token]) -> Iterator[Token]:
    """Read `PvQ`, `P·Q`, `Ax`, `Ex` and `^`. This comes before the keywords are found."""
    pieces: list[Token] = []
    for token, in_term in _at_dots(tokens):
        if token.type == "CARET":
            pieces.append(made("_AND", token, token))
        elif token.type in ("NAME", "FUNCTOR") and not in_term and _RUN.fullmatch(token):
            *names, last = _PIECE.findall(token)
            pieces += [*(made("NAME", name, token) for name in names), made(token.type, last, token)]
        else:
            pieces.append(token)
    for position, piece in enumerate(pieces):
        bracketed = kind_at(pieces, position - 1) == "_OPEN" and kind_at(pieces, position + 1) == "_CLOSE"
        after = position + 1 + bracketed
        numbered = "NUMBER" in (kind_at(pieces, after), kind_at(pieces, after + 1))  # the next premise
        if re.fullmatch(_QUANTIFIER, piece) and _starts_operand(pieces, after) and not numbered:
            yield made("FORALL" if piece[0] == "A" else "EXISTS", "∀" if piece[0] == "A" else "∃", piece)
            yield made("NAME", piece[1:], piece)
        else:
            yield piece


def has_predications(tokens: Sequence[Token]) -> bool:
    """Whether some quantifier's variable occurs only in names like `Fx`."""
    unused: dict[str, bool] = {}  # the variables that are in no term so far, and whether each is in such a name
    pieces = list(_at_dots(tokens))
    split = [token for token, _ in pieces]
    for position, (token, in_term) in enumerate(pieces):
        if token.type == "QUANTIFIER":
            if unused.get(variable_of(token)):
                return True
            unused[variable_of(token)] = False
        elif token.type in SEPARATORS and not in_term:
            if any(unused.values()):
                return True
            unused.clear()
        elif token.type == "NAME" and in_term:
            # Textbooks write `x = y` beside `Fx`, so only a place among arguments counts.
            if RELATIONS.isdisjoint((kind_at(split, position - 1), kind_at(split, position + 1))):
                unused.pop(token, None)
        elif token.type == "NAME" and PREDICATION.fullmatch(token):
            unused.update((letter, True) for letter in _LETTER.findall(token) if letter in unused)
    return any(unused.values())


def with_predications(tokens: Sequence[Token]) -> Iterator[Token]:
    """Read `Rxy` as `R(x, y)`."""
    for token, in_term in _at_dots(tokens):
        if token.type == "NAME" and not in_term and PREDICATION.fullmatch(token):
            predicate, *arguments = _LETTER.findall(token)
            yield made("FUNCTOR", predicate, token)
            for position, argument in enumerate(arguments):
                yield made("_COMMA", ",", token) if position else made("_OPEN", "(", token)
                yield made("NAME", argument, token)
            yield made("_CLOSE", ")", token)
        else:
            yield token


def _at_dots(tokens: Sequence[Token]) -> Iterator[tuple[Token, bool]]:
    """The tokens, each with whether it is in a term. `·` may be part of an identifier, but here it is "and"."""
    for token, in_term in zip(tokens, in_terms(tokens), strict=True):
        if token.type in ("NAME", "FUNCTOR") and "·" in token:
            *names, last = token.split("·")
            for name in filter(None, names):
                yield from ((made("NAME", name, token), False), (made("_AND", "·", token), False))
            if last:
                yield made(token.type, last, token), False
        else:
            yield token, in_term
