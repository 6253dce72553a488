"""A fast lexer for the Lark parser: Lark's own, with its answers remembered."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from lark import Token
from lark.lexer import BasicLexer, Lexer, LexerThread

# No token runs over a space or a bracket, except in quotes. An opening bracket stays with what
# stands before it, since it makes a name a functor. An entry's name is one chunk, and no other has a colon.
_CHUNK = re.compile(r'\A[^:"“]*+:|(?:[^\s():"“]++|"(?:[^"\\\n]|\\.)*"|“[^”\n]*”)++\(?|\S')


class RememberingLexer(Lexer):
    """Formulas repeat a few chunks such as `~p` and `->`. Its tokens do not know their places in the text."""

    def __init__(self, configuration: Any) -> None:
        lexer = BasicLexer(configuration)

        @lru_cache(maxsize=1 << 14)
        def tokens(chunk: str) -> tuple[Token, ...]:
            return tuple(LexerThread.from_text(lexer, chunk).lex(None))  # type: ignore[no-untyped-call]

        self._tokens = tokens

    def lex(self, text: str) -> Iterator[Token]:  # type: ignore[override]
        return chain.from_iterable(map(self._tokens, _CHUNK.findall(text)))
