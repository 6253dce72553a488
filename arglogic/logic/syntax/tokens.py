"""The kinds of tokens, for the steps that work between the lexer and the parser."""

from collections.abc import Iterator, Sequence

from lark import Token

OPENING = frozenset({"_OPEN", "_OPEN_SQUARE", "_OPEN_CURLY"})
CLOSING = frozenset({"_CLOSE", "_CLOSE_SQUARE", "_CLOSE_CURLY"})
SEPARATORS = frozenset({"_COMMA", "_SEMICOLON", "_TURNSTILE"})
FUNCTORS = frozenset({"FUNCTOR", "QUOTED_FUNCTOR"})
RELATIONS = frozenset({"RELATION", "EQUALS", "_EQUALS"})
ENDS_OPERAND = CLOSING | {"NAME", "QUOTED", "NUMBER", "_TRUE", "_FALSE"}
STARTS_OPERAND = OPENING | FUNCTORS | {"NAME", "QUOTED", "NUMBER", "_TRUE", "_FALSE", "_NOT", "FORALL", "EXISTS"}
BINARY = ("_AND", "_XOR", "_OR", "_IMPLIES", "_IFF")
"""From the tightest to the loosest."""


def made(kind: str, text: str, place: Token) -> Token:
    """A new token that errors will show at the place of another."""
    return Token.new_borrow_pos(kind, text, place)


def variable_of(quantifier: Token) -> str:
    """A QUANTIFIER token is `∀x` or `∃x`, with a dot if its scope runs on to the right."""
    return quantifier[1:].rstrip(".")


def kind_at(tokens: Sequence[Token], position: int) -> str:
    return tokens[position].type if 0 <= position < len(tokens) else ""


def in_terms(tokens: Sequence[Token]) -> Iterator[bool]:
    """For each token, whether it is among a functor's arguments or beside a relation."""
    depth = 0
    for position, token in enumerate(tokens):
        before, after = kind_at(tokens, position - 1), kind_at(tokens, position + 1)
        if token.type == "_OPEN" and (depth or before in FUNCTORS):
            depth += 1
        yield bool(depth) or before in RELATIONS or after in RELATIONS
        if token.type == "_CLOSE" and depth:
            depth -= 1
