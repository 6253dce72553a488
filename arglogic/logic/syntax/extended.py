"""Parse with the whole grammar: first-order logic, and the spellings of textbooks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from importlib.resources import files
from typing import Any

from lark import Lark, Token, UnexpectedInput

from arglogic.errors import InputError, LimitError
from arglogic.logic.names import spell_functor
from arglogic.logic.syntax import textbook
from arglogic.logic.syntax.builder import PARSER_OPTIONS, Builder
from arglogic.logic.syntax.errors import BadTokenError, explain
from arglogic.logic.syntax.keywords import with_keywords
from arglogic.logic.syntax.parts import Notes, Part
from arglogic.logic.syntax.scopes import Widening, with_scopes
from arglogic.logic.syntax.tokens import in_terms, kind_at, made


def parse_extended(parts: Sequence[Part], as_textbook: bool) -> tuple[list[Any], Notes]:
    """The parts of one argument are read together, since one `∀x Fx` makes a predication of every `Fa`."""
    lexed = [_lexed(part, as_textbook) for part in parts]
    assumptions: list[str] = []
    if as_textbook or any(map(textbook.has_predications, lexed)):
        outside_terms = [
            t for tokens in lexed for t, inside in zip(tokens, in_terms(tokens), strict=True) if not inside
        ]
        assumptions += _split_words(outside_terms)
        lexed = [list(textbook.with_predications(tokens)) for tokens in lexed]
    values, caveats = [], []
    for part, tokens in zip(parts, lexed, strict=True):
        with _explained(part, tokens):
            value = _fed(tokens, part.start).feed_eof()
            bracketed, widenings = with_scopes(tokens)
            values.append(_fed(bracketed, part.start).feed_eof() if len(bracketed) > len(tokens) else value)
        assumptions += [_widened(part, w) + "." for w in widenings if not w.regroups]
        caveats += [
            f"{_widened(part, w)}. That regroups the connectives: add brackets." for w in widenings if w.regroups
        ]
    return values, Notes((*caveats, *_greater_than(lexed)), tuple(dict.fromkeys(assumptions)))


@cache
def _lark() -> Lark:
    grammar = "".join(
        files(__package__).joinpath(name).read_text("utf-8") for name in ("grammar.lark", "first_order.lark")
    )
    return Lark(grammar, lexer="basic", postlex=_KeepAll(), **PARSER_OPTIONS | {"transformer": _Builder()})


class _Builder(Builder):
    def quoted_constant(self, children: list[Token]) -> str:
        """Here `"f(x)"` stays one name, lest a quantifier bind its `x`."""
        return spell_functor(self.sentence(children), 0)


class _KeepAll:
    """Lark drops the terminals that no rule uses, except those that a post-lexer asks for."""

    always_accept = ("FORALL", "EXISTS", "DOT", "CARET")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


def _lexed(part: Part, as_textbook: bool) -> list[Token]:
    tokens: list[Token] = []
    fault: UnexpectedInput | BadTokenError | None = None
    try:
        for token in _lark().lex(part.text):
            tokens.append(made("NUMBER", token.replace("−", "-"), token) if token.type == "NUMBER" else token)
    except (UnexpectedInput, BadTokenError) as error:
        fault = error
        del tokens[len(tokens) - (kind_at(tokens, len(tokens) - 1) in ("FORALL", "EXISTS")) :]
    tokens = list(textbook.unglued(tokens))
    tokens = with_keywords(list(textbook.split_runs(tokens)) if as_textbook else tokens)
    if not (part.start == "entry" and [token.type for token in tokens[-2:]] == ["_EQUALS", "QUOTED"]) or any(
        token.type == "_TURNSTILE" for token in tokens
    ):
        tokens = [made("EQUALS", token, token) if token.type == "_EQUALS" else token for token in tokens]
    if fault:
        with _explained(part, tokens):
            _fed(tokens, part.start)  # an earlier fault comes first
            raise fault
    return tokens


def _fed(tokens: Sequence[Token], start: str) -> Any:
    parser = _lark().parse_interactive("", start)
    for token in tokens:
        parser.feed_token(token)
    return parser


@contextmanager
def _explained(part: Part, tokens: Sequence[Token]) -> Iterator[None]:
    try:
        yield
    except (UnexpectedInput, BadTokenError) as error:
        raise explain(error, part, partial(_accepted, tokens, part.start)).at(part.place) from None
    except LimitError:
        raise InputError("too many quantifiers in one formula", "Split it into premises.", part.place) from None
    except InputError as error:
        raise error.at(part.place) from None


def _accepted(tokens: Sequence[Token], start: str, position: int) -> set[str]:
    """The kinds of token that could stand at a position in the text."""
    # An LALR parser may reduce before it notices a bad token, so its state at the error says too little.
    return set(_fed([token for token in tokens if (token.start_pos or 0) < position], start).accepts())


def _widened(part: Part, widening: Widening) -> str:
    quantifier = widening.quantifier
    covered = " ".join(part.text[quantifier.start_pos : widening.last.end_pos][:1000].split())
    shown = covered if len(covered) <= 120 else f"{covered[:120]}…"
    return f"The scope of {quantifier} is widened to reach the last {quantifier[1:]} in {shown}"


def _greater_than(lexed: Sequence[Sequence[Token]]) -> Iterator[str]:
    """A `>` that is read as a conditional, though it may compare two terms."""
    has_arrows = any(token.type == "_IFF" or (token.type == "_IMPLIES" and token != ">") for t in lexed for token in t)
    for tokens in lexed:
        functor = ""
        for position, token in enumerate(tokens):
            if token == ">" and token.type == "_IMPLIES" and kind_at(tokens, position - 1) == "_CLOSE":
                after = tokens[position + 1]
                if len(functor) > 1 and (after == functor or has_arrows or functor.islower()):
                    yield f'The > after {functor}(…) is read as "if … then": a term can be compared only with a number.'
            functor = token if token.type == "FUNCTOR" else functor


def _split_words(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "NAME" and re.fullmatch("[A-Z][a-v]{2,}", token) and re.search("[f-v]", token):
            yield f'{token} is read as {token[0]}({", ".join(token[1:])}). For one statement, write "{token}".'
