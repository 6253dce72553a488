"""Terms: names, variables, numbers, and functions applied to terms."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from arglogic.errors import InputError
from arglogic.logic.names import is_word, normalise, quote, spell_functor, unquote

MAX_NESTING = 100
"""Levels of a term, or of a formula in a first-order argument."""

NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
NUMBER_STARTS = "-0123456789"
_PIECE = re.compile(r'("(?:[^"\\]|\\.)+"|[^(), "]+)(\(|\)*(?:, |\Z))')


class Term(NamedTuple):
    """A name, a variable or a number, or a function with its arguments.

    Attributes:
        name: As a formula spells it: `ann`, `17`, or `"the dog"` with its quotes.
        arguments: Empty, except for a function.

    Example:
        >>> from arglogic import parse
        >>> (father,) = parse("Tall(father(ann))").terms
        >>> father.name, str(father.arguments[0])
        ('father', 'ann')
    """

    name: str
    arguments: tuple["Term", ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))})" if self.arguments else self.name

    @property
    def text(self) -> str:
        """The name without its quotes."""
        return _bare(self.name)

    @property
    def is_number(self) -> bool:
        return self.name[0] in NUMBER_STARTS

    def as_atom(self) -> str:
        """The name of the atom that has this predicate and these arguments."""
        return str(self) if self.arguments else self.text

    def walk(self) -> Iterator["Term"]:
        """This term and all the terms within it, from the outside in."""
        yield self
        for argument in self.arguments:
            yield from argument.walk()

    @staticmethod
    @lru_cache(maxsize=1 << 14)
    def of_atom(name: str) -> "Term":
        """An atom's predicate and arguments. An atom that is no predication has no arguments."""
        term = read_term(name) if name.endswith(")") else None
        return term or Term(name if is_word(name) else quote(name))


TermLike: TypeAlias = Term | str | int | float | Decimal


def as_term(value: TermLike) -> Term:
    """A term as it is, a number as a numeral, and a string as a name."""
    if isinstance(value, str):
        text = spell_functor(name, 0) if (name := normalise(value)) else ""
    elif isinstance(value, Term):
        text = str(value) if all(isinstance(part, Term) and isinstance(part.name, str) for part in value.walk()) else ""
    elif isinstance(value, bool):
        text = ""
    else:
        text = format(Decimal(str(value)), "f") if isinstance(value, int | float | Decimal) else ""
    term = read_term(text)
    if term is None or not (isinstance(value, Term | str) or term.is_number):
        raise InputError(f"{value!r} is not a term", "Give a name, a finite number, or a Term spelled as in a formula.")
    return term


def read_term(text: str) -> Term | None:
    """The term that is written exactly like this, if there is one."""
    open_terms: list[tuple[str, list[Term]]] = [("", [])]
    position = 0
    while position < len(text) and (piece := _PIECE.match(text, position)):
        position, (name, after) = piece.end(), piece.groups()
        if after == "(":
            open_terms.append((name, []))
            if len(open_terms) > MAX_NESTING + 1:
                raise InputError(f"a term is nested deeper than the limit of {MAX_NESTING} levels")
            continue
        if not (NUMBER.fullmatch(name) or name == spell_functor(_bare(name), 0)) or after.count(")") >= len(open_terms):
            return None
        open_terms[-1][1].append(Term(name))
        for _ in range(after.count(")")):
            name, arguments = open_terms.pop()
            if name != spell_functor(_bare(name), len(arguments)):
                return None
            open_terms[-1][1].append(Term(name, tuple(arguments)))
    found = open_terms[0][1]
    return found[0] if found and str(found[0]) == text else None


def _bare(name: str) -> str:
    return unquote(name) if name.startswith('"') else name


def put(term: Term, values: Mapping[str, Term]) -> Term:
    """The term with other terms in place of some names or variables."""
    if not term.arguments:
        return values.get(term.name, term)
    return Term(term.name, tuple([put(argument, values) for argument in term.arguments]))
