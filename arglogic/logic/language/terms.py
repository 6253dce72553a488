"""Terms: names, variables, numbers, and functions and arithmetic applied to terms."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import arglogic.logic.language.operators as operators
from arglogic.errors import InputError
from arglogic.logic.language.amounts import Amount, amount_of, check_digits, number_text
from arglogic.logic.language.names import is_operator, normalise, spell_function, unquote
from arglogic.logic.language.sorts import UNDECLARED, Sort

MAX_NESTING = 100
"""Levels of a term, or of a formula in a first-order argument."""

_RANKS = {"+": 1, "-": 1, "*": 2, "/": 2}
_TIGHTEST = 3
_NUMERAL = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_PIECE = re.compile(r'("(?:[^"\\]|\\.)+"|[^(), "]+)(\(|\)*(?:, |\Z))')


class Term(NamedTuple):
    """A name, a variable, a number or a date, or a function or an operator with its arguments.

    Attributes:
        name: As a formula spells it: `ann`, `17`, `23 kg`, `2026-03-01`, `+`, or `"the dog"` with its quotes.
        arguments: Empty, except for a function or an operator. `a - b - c` is one `-` with three.
        sort: What its name is declared to stand for. Its text is empty if there is no declaration.

    Example:
        >>> from arglogic import parse
        >>> (father,) = parse("Tall(father(ann))").terms
        >>> father.name, str(father.arguments[0])
        ('father', 'ann')
        >>> print(Term("*", (Term("15%"), Term("price"))))
        15% * price
    """

    name: str
    arguments: tuple["Term", ...] = ()
    sort: Sort = UNDECLARED

    def __str__(self) -> str:
        if self.name[0] in "#!":
            return _in_words_and_signs(self)
        if not self.arguments:
            return self.name
        return infix(self, str) or f"{self.name}({', '.join(map(str, self.arguments))})"

    def __repr__(self) -> str:
        return f"Term({self.name!r}, {self.arguments!r})" if self.arguments else f"Term({self.name!r})"

    @property
    def text(self) -> str:
        """The name without its quotes."""
        return unquote(self.name) if self.name[0] == '"' else self.name

    @property
    def is_number(self) -> bool:
        """Whether it is a number, with or without a unit, or a date."""
        return self.name[0] in "-0123456789" and not self.arguments

    @property
    def is_operation(self) -> bool:
        """Whether it applies `+`, `-`, `*`, `/`, `min`, `max` or `abs`, rounds, or is an `if` or its test."""
        return is_operator(self.name, len(self.arguments))

    @property
    def amount(self) -> Amount:
        """The `value` and the `unit` of a number. Raises `InputError` for any other term."""
        return amount_of(self.name)

    def walk(self) -> Iterator["Term"]:
        """This term and all the terms within it, from the outside in.

        Example:
            >>> [term.name for term in Term("age", (Term("ann"),)).walk()]
            ['age', 'ann']
        """
        yield self
        for argument in self.arguments:
            yield from argument.walk()


ASKED = Term("?")
"""Stands for the value that a question asks for, as in `fee = ?`."""

TermLike: TypeAlias = Term | str | int | float | Decimal | Fraction | date


def infix(term: Term, write: Callable[[Term], str], signs: Mapping[str, str] | None = None) -> str:
    """A sum or a product with the brackets that it needs, or nothing for any other term."""
    if term.name not in _RANKS:
        return ""
    rank = _rank(term)
    parts = []
    for position, operand in enumerate(term.arguments):
        leads = position == 0 and _rank(operand) == rank and operand.name != term.name
        is_bare = leads or _rank(operand) > rank or not operand.arguments or operand.name not in _RANKS
        if rank == _TIGHTEST and operand.is_number:  # or the minus would become part of the number
            is_bare = False
        parts.append(write(operand) if is_bare else f"({write(operand)})")
    sign = (signs or {}).get(term.name, term.name)
    return f"-{parts[0]}" if len(parts) == 1 else f" {sign} ".join(parts)


def _in_words_and_signs(term: Term) -> str:
    """For the `operators`. A conditional term is in brackets, so that it can stand anywhere."""
    name, parts = term.name, [str(argument) for argument in term.arguments]
    if name == operators.CONDITIONAL:
        otherwise = parts[2][1:-1] if term.arguments[2].name == name else parts[2]
        return f"(if {parts[0]} then {parts[1]} else {otherwise})"
    if name in operators.AGGREGATES:
        variable, members, test, body = parts
        each = f"{variable} in {members}{'' if test == 'true' else f' if {test}'}"
        return f"count({each})" if name == "#count" else f"{name[1:]}({body} for {each})"
    if name in operators.BOUNDED:
        return f"{'∀' if name == '#forall' else '∃'}{parts[0]} in {parts[1]} ({parts[2]})"
    if name in operators.RELATIONS:
        return comparison_text(term.arguments[0], name[1:], term.arguments[1])
    if name == "#not" and term.arguments[0].name == "#=":
        return comparison_text(term.arguments[0].arguments[0], "!=", term.arguments[0].arguments[1])
    if name in operators.CONNECTIVES:
        tighter = ("#not", *operators.TRUTHS, *(() if name == "#not" else operators.RELATIONS))
        are_bare = [part.name in tighter or part.name[0] == operators.PREDICATE for part in term.arguments]
        parts = [part if is_bare else f"({part})" for part, is_bare in zip(parts, are_bare, strict=True)]
        return f"~{parts[0]}" if name == "#not" else operators.CONNECTIVES[name].join(parts)
    if name in (operators.SET, operators.SPAN):
        return f"{{{', '.join(parts)}}}" if name == operators.SET else "..".join(parts)
    return f"{name[1:]}({', '.join(parts)})" if parts else name[1:]


def comparison_text(left: Term, relation: str, right: Term) -> str:
    # Unless the relation shows that they are numbers, the minus of `-a = b` would be read as "not".
    starts_with_minus = left.name == "-" and len(left.arguments) == 1 and relation in ("=", "!=", "in")
    return f"({left}) {relation} {right}" if starts_with_minus else f"{left} {relation} {right}"


def _rank(term: Term) -> int:
    return _RANKS.get(term.name, _TIGHTEST) if len(term.arguments) > 1 else _TIGHTEST


def number(value: Fraction, unit: str = "") -> Term:
    """The term for a value. One that no decimal spells is a quotient."""
    numerator, _, denominator = number_text(value).partition("/")
    above = Term(f"{numerator} {unit}".strip())
    return Term("/", (above, Term(denominator))) if denominator else above


def as_term(value: TermLike) -> Term:
    """A term as it is, a number or a date as itself, and a string as a name."""
    term = None
    if isinstance(value, Term):
        term = value
    elif isinstance(value, str):
        term = Term(spell_function(name, 0)) if (name := normalise(value)) else None
    elif isinstance(value, Fraction):
        term = number(value)
    elif type(value) is date:
        term = Term(value.isoformat())
    elif isinstance(value, int | float | Decimal) and not isinstance(value, bool) and Decimal(value).is_finite():
        term = Term(format(Decimal(str(value)), "f"))
    if term is None or not _is_well_formed(term, MAX_NESTING):
        raise InputError(f"{value!r} is not a term", "Give a name, a finite number, or a Term spelled as in a formula.")
    return term


def _is_well_formed(term: object, levels: int) -> bool:
    if levels < 0:
        raise InputError(f"a term is nested deeper than the limit of {MAX_NESTING} levels")
    if not (isinstance(term, Term) and isinstance(term.name, str) and term.name and type(term.arguments) is tuple):
        return False
    if term.is_number:
        check_digits(term.name)
        return amount_of(term.name) is not None and "/" not in term.name
    if term.name[0] == operators.PREDICATE:
        term = term._replace(name=term.name[1:] or '""')
    is_spelled = term.is_operation or (bool(term.text) and term.name == spell_function(term.text, len(term.arguments)))
    return is_spelled and all(_is_well_formed(argument, levels - 1) for argument in term.arguments)


def read_application(text: str) -> Term | None:
    """The term that is written exactly like this with names, numerals and functions alone, if there is one.

    The outermost name may be a predicate's. This serves the names of atoms, and the grammar reads all else.
    """
    open_terms: list[tuple[str, list[Term]]] = [("", [])]
    position = 0
    while position < len(text) and (piece := _PIECE.match(text, position)):
        position, (name, after) = piece.end(), piece.groups()
        if after == "(":
            open_terms.append((name, []))
            if len(open_terms) > MAX_NESTING + 1:
                return None
            continue
        if not (_NUMERAL.fullmatch(name) or _is_name(name, 0)) or after.count(")") >= len(open_terms):
            return None
        open_terms[-1][1].append(Term(name))
        for _ in range(after.count(")")):
            name, arguments = open_terms.pop()
            if not _is_name(name, len(arguments)):
                return None
            open_terms[-1][1].append(Term(name, tuple(arguments)))
    found = open_terms[0][1]
    return found[0] if found and str(found[0]) == text else None


def _is_name(name: str, arity: int) -> bool:
    return name == spell_function(Term(name).text, arity) or (name.isidentifier() and is_operator(name, arity))


def put(term: Term, values: Mapping[str, Term]) -> Term:
    """The term with other terms in place of some names or variables."""
    if not term.arguments:
        return values.get(term.name, term)
    return Term(term.name, tuple([put(argument, values) for argument in term.arguments]), term.sort)


def is_interpreted(term: Term) -> bool:
    """Whether it has arithmetic, a declared sort, or a number that is more than a plain numeral."""
    if term.sort.kind or term.is_operation or term == ASKED:
        return True
    return not _NUMERAL.fullmatch(term.name) if term.is_number else any(map(is_interpreted, term.arguments))
