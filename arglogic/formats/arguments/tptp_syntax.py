"""The statements of one TPTP file."""

import re
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from arglogic.errors import InputError, ParseError
from arglogic.formats.files.source import Source
from arglogic.logic.language import (
    AND,
    FALSE,
    IFF,
    IMPLIES,
    MAX_NESTING,
    NOT,
    OR,
    TRUE,
    XOR,
    Atom,
    Formula,
    Quantifier,
    Term,
    comparison,
    free_names,
    is_word,
    leaves,
    normalise,
    spell,
    spell_function,
    spell_predicate,
)

_HINTS = {
    r"t[fhc][fx]\b|tpi\b": "only fof and cnf are read",
    r"\$": "of the defined words, only $true and $false are read",
    r"/[0-9]|[eE][+-]?[0-9]": "a number must be an integer or a plain decimal",
    r"[&|<=~]": "TPTP needs brackets where connectives mix",
}


class Statement(NamedTuple):
    name: str
    role: str
    formula: Formula
    place: str
    objects: tuple[Term, ...]
    """Its distinct objects, which TPTP writes in double quotes."""


class Include(NamedTuple):
    file: str
    names: frozenset[str]
    """The statements that are wanted. With none, all are."""
    place: str


def parse_tptp(source: Source) -> list[Statement | Include]:
    text = source.text()
    parser: Any = _lark().parse_interactive(text)
    words = set(re.findall(r"\w+", text))
    quoted = set(re.findall(r"(?<=')\w+(?=')", text))
    # For each statement, its variables and its distinct objects.
    special: list[list[Token]] = []
    line = 1
    try:
        for token in parser.iter_parse():
            line = token.line or line
            if token.type in ("FORM", "INCLUDE"):
                special.append([])
            elif token.type in ("VARIABLE", "DISTINCT"):
                special[-1].append(token)
            # A variable must not share its name with the constant 'X', or with a keyword.
            if token.type == "VARIABLE" and (token in quoted or not is_word(token)):
                while token.value in words:
                    token.value += "_"
        found = parser.feed_eof()
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise ParseError("unexpected end", place=source.place(line)) from None
        rest = text[error.pos_in_stream :][:80].partition("\n")[0]
        hint = next((hint for start, hint in _HINTS.items() if re.match(start, rest)), "")
        raise ParseError(
            f"unexpected {rest[:20]!r}", hint, f"{source.place(error.line)}, column {error.column}"
        ) from None
    except InputError as error:
        raise error.at(source.place(line)) from None
    return [_entry(source, children, tokens) for children, tokens in zip(found, special, strict=True)]


def _entry(source: Source, children: list[Any], special: list[Token]) -> Statement | Include:
    form, *rest = children
    place = source.place(form.line)
    if form == "include":
        return Include(_text(rest[0]), frozenset(map(_text, rest[1:])), place)
    name, role, rope = rest
    formula = Formula(tuple(leaves(rope)))
    variables = {token.value for token in special if token.type == "VARIABLE"}
    for variable in reversed([name for name in free_names(formula.postfix) if name in variables] if variables else []):
        if form == "fof":
            raise ParseError(f"no quantifier binds the variable {variable}", place=place)
        formula = Formula.forall(variable, formula)
    objects = tuple(Term(spell(_name(token))) for token in special if token.type == "DISTINCT")
    return Statement(_text(name), role.partition("-")[0], formula, place, objects)


def _text(token: Token) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token.type == "QUOTED" else str(token)


def _unescaped(text: str) -> str:
    """TPTP is ASCII, so our export writes other letters as Python does. No other spelling is changed."""
    with suppress(UnicodeError):
        if re.fullmatch(r"(?:[^\\]|\\[\\xuU])*", text):
            plain = text.encode("ascii").decode("unicode_escape")
            if plain.encode("unicode_escape").decode() == text and plain.isprintable() and not plain.isascii():
                return plain
    return text


def _name(token: Token) -> str:
    """Names that differ in TPTP differ here too, so some keep their quotes and show their spaces."""
    text = _text(token)
    if token.type == "QUOTED":
        text = _unescaped(text)
    if token.type == "DISTINCT" or text != normalise(text) or re.search(r"^['\"]|\)$", text):
        return str(token).replace(" ", "␣") if text != normalise(text) else str(token)
    return text


@cache
def _lark() -> Lark:
    return Lark.open_from_package(__package__, "tptp.lark", parser="lalr", transformer=_Builder())


class _Applied(NamedTuple):
    head: Token
    term: Term
    height: int


class _Builder(Transformer[Token, Any]):
    """A formula grows as a rope in postfix order."""

    def start(self, children: list[Any]) -> list[Any]:
        return children

    statement = include = start

    def binary(self, children: list[Any]) -> object:
        left, word, right = children
        steps = {"<=>": IFF, "<~>": XOR, "=>": IMPLIES, "<=": IMPLIES, "~|": (OR, NOT), "~&": (AND, NOT)}
        return (right, left, steps[word]) if word == "<=" else (left, right, steps[word])

    def conjunction(self, units: list[Any]) -> object:
        return units[0], *((unit, AND) for unit in units[1:])

    def disjunction(self, units: list[Any]) -> object:
        return units[0], *((unit, OR) for unit in units[1:])

    def negation(self, children: list[Any]) -> object:
        return children[0], NOT

    def quantified(self, children: list[Any]) -> object:
        sign, *variables, body = children
        return body, *(Quantifier(sign == "!", variable.value) for variable in reversed(variables))

    def constant(self, children: list[Token]) -> object:
        return TRUE if children[0] == "$true" else FALSE

    def proposition(self, children: list[_Applied]) -> Atom:
        head, term, _ = children[0]
        if head.type in ("VARIABLE", "DISTINCT"):
            raise ParseError(f"{head} is a term, where a formula is needed")
        return (
            Atom(spell_predicate(term.text, len(term.arguments)), term.arguments)
            if term.arguments
            else Atom.named(_name(head))
        )

    def equation(self, children: list[Any]) -> object:
        left, relation, right = children
        return comparison(left.term, str(relation), right.term)

    def term(self, children: list[Any]) -> _Applied:
        head, *inner = children
        height = max((argument.height + 1 for argument in inner), default=0)
        if height > MAX_NESTING:
            raise InputError(f"a term is nested deeper than the limit of {MAX_NESTING} levels")
        if head.type == "VARIABLE" or (head.type == "NUMBER" and not inner):
            return _Applied(head, Term(head.value.removeprefix("+")), 0)
        name = spell_function(_name(head), len(inner))
        return _Applied(head, Term(name, tuple(argument.term for argument in inner)), height)
