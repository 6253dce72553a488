"""A situation: some things, and what each name, predicate and function stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from string import ascii_lowercase
from typing import Any

from arglogic.errors import InputError
from arglogic.logic import language
from arglogic.logic.language import (
    THING,
    Formula,
    Signature,
    Sort,
    Symbol,
    as_tree,
    has_arithmetic,
    number_text,
    point_text,
    symbols_of,
    with_sorts,
)
from arglogic.logic.solving.budget import WORK_LIMIT, Budget
from arglogic.logic.solving.evaluation import holds
from arglogic.logic.solving.interpretation import Interpretation, Value
from arglogic.logic.syntax import as_formulas


@dataclass(frozen=True, slots=True)
class Structure:
    """A situation in which first-order formulas are true or false.

    Each value is a string: `ann`, `17`, `1/3`, `23 kg`, `2026-03-01`. A thing is called by a name that it has, or
    else by a letter. Symbols are spelled as in a formula. Where an argument is a number or a date, the rows are for
    just those that the formulas name.

    Attributes:
        domain: The things.
        names: The value that each name stands for.
        predicates: For each predicate, the rows that it is true of.
        statements: The truth value of each atom that has no arguments.
        functions: For each function, its value at each row. A division by zero is under `/`.
        numbers: For a formula that says that some number exists, or denies something of all, a value of its variable
            that shows it.
        arities: Each predicate with its number of arguments.

    Example:
        >>> from arglogic import verify
        >>> structure = verify("∃x Dog(x) |- ∀x Dog(x)").structure
        >>> structure.domain, structure.predicates
        (('a', 'b'), {'Dog': (('a',),)})
        >>> verify("weight > 23 kg |- weight > 24 kg").structure.names
        {'weight': '24 kg'}
    """

    domain: tuple[str, ...]
    names: Mapping[str, str]
    predicates: Mapping[str, tuple[tuple[str, ...], ...]]
    statements: Mapping[str, bool]
    functions: Mapping[str, Mapping[tuple[str, ...], str]]
    numbers: Mapping[str, str]
    arities: tuple[tuple[str, int], ...] = field(repr=False)
    interpretation: Interpretation = field(repr=False, compare=False)
    signature: Signature | None = field(repr=False, compare=False)
    """None if there is no arithmetic."""
    declarations: Mapping[Symbol, Sort] = field(repr=False, compare=False)

    def satisfies(self, formula: Formula | str) -> bool:
        """Say whether a formula is true here.

        Args:
            formula: A formula, or its text.

        Raises:
            InputError: If it has a symbol that stands for nothing here, or uses one with another sort.
            LimitError: If it speaks of all numbers, and is too hard to check.

        Example:
            >>> verify("∃x Dog(x) |- ∀x Dog(x)").structure.satisfies("∃x ~Dog(x)")
            True
        """
        entries = self.signature.entries if self.signature else {}
        numbers = [symbol for symbol, entry in entries.items() if entry.result.is_ordered]
        formula = with_sorts(as_formulas([formula], self.declarations, numbers=numbers)[0], self.declarations)
        values = {value for sort in self.declarations.values() for value in sort.values}
        for symbol in symbols_of([formula]):
            if not (symbol in self.interpretation.tables or symbol.is_number or symbol.name in values):
                raise InputError(f"the structure gives no value to {symbol.name} with that many arguments")
        if self.signature or has_arithmetic(formula):
            (formula,) = language.typed([formula], self.signature or self._over_things()).formulas
        try:
            return holds(as_tree(formula), {}, self.interpretation, Budget(work_limit=10 * WORK_LIMIT))
        except KeyError as error:
            raise InputError(f"the structure gives no value at {error.args[0]}") from None

    def _over_things(self) -> Signature:
        return Signature(
            {symbol: language.Entry((THING,) * symbol.arity, THING) for symbol in self.interpretation.tables}
        )

    def as_dict(self) -> dict[str, Any]:
        """The attributes in a form that JSON can hold. A function is a list of rows, each with its value last.

        Example:
            >>> len(verify("∃x F(x) |- ∀x F(x)").structure.as_dict()["domain"])
            2
        """
        return {
            "domain": list(self.domain),
            "names": dict(self.names),
            "predicates": {name: list(map(list, rows)) for name, rows in self.predicates.items()},
            "statements": dict(self.statements),
            "functions": {name: [[*row, v] for row, v in table.items()] for name, table in self.functions.items()},
            "numbers": dict(self.numbers),
        }


def structure_of(
    interpretation: Interpretation,
    signature: Signature | None = None,
    declarations: Mapping[Symbol, Sort] = {},
    witnesses: Mapping[str, str] = {},
) -> Structure:
    """It shows the rows of the interpretation's tables."""
    names, statements = {}, {}
    predicates: dict[str, tuple[tuple[str, ...], ...]] = {}
    functions: dict[str, dict[tuple[str, ...], str]] = {}
    for symbol, table in interpretation.tables.items():
        name, arity, is_predicate = symbol
        entry = signature.entries.get(symbol) if signature else None
        sorts = (*entry.arguments, signature.shown_sort(symbol)) if signature and entry else [THING] * (arity + 1)
        rows = {tuple(map(written, row, sorts)): value for row, value in table.items()}
        if is_predicate and arity:
            predicates[name] = (*predicates.get(name, ()), *(row for row, true in rows.items() if true))
        elif is_predicate:
            statements[name] = bool(rows.get(()))
        elif arity:
            functions.setdefault(name, {}).update({row: written(value, sorts[-1]) for row, value in rows.items()})
        else:
            names[name] = written(rows[()], sorts[-1])
    arities = tuple((name, arity) for name, arity, is_predicate in interpretation.tables if is_predicate and arity)
    found = names, predicates, statements, functions, witnesses, arities
    return Structure(interpretation.domain, *found, interpretation, signature, declarations)


def written(value: Value, sort: Sort) -> str:
    """Raises `ValueError` for a date that is not in the calendar."""
    if not isinstance(value, Fraction):
        return str(value)
    return point_text(value, sort) if sort.is_point else f"{number_text(value)} {sort.unit}".strip()


def spare_letters(taken: set[str]) -> Iterator[str]:
    """For the things that have no name."""
    candidates = (f"{letter}{round_ or ''}" for round_ in count() for letter in ascii_lowercase[:20])
    return (candidate for candidate in candidates if candidate not in taken)
