"""The predicates, functions and names of some formulas."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from arglogic.logic.language.atoms import Atom
from arglogic.logic.language.formula import Formula, negate
from arglogic.logic.language.operators import PREDICATE
from arglogic.logic.language.steps import NOT, terms_of
from arglogic.logic.language.terms import ASKED, Term
from arglogic.logic.language.variables import free_names


class Symbol(NamedTuple):
    """A statement is a predicate with no places, and a name is a function with none."""

    name: str
    arity: int
    is_predicate: bool

    @staticmethod
    def of(applied: Atom | Term) -> "Symbol":
        if applied[0][0] == PREDICATE:
            return Symbol(applied[0][1:], len(applied.arguments), True)
        return Symbol(applied[0], len(applied.arguments), isinstance(applied, Atom))

    @property
    def text(self) -> str:
        """The name without its quotes."""
        return Term(self.name).text

    @property
    def is_number(self) -> bool:
        return Term(self.name).is_number


def symbols_of(formulas: Iterable[Formula]) -> list[Symbol]:
    """In order of first appearance. Numbers are among them, and variables and operators are not."""
    return list(dict.fromkeys(chain.from_iterable(map(_symbols, formulas))))


def _symbols(formula: Formula) -> tuple[Symbol, ...]:
    return _remembered(negate(formula) if formula.postfix[-1] is NOT else formula)


@lru_cache(maxsize=1 << 12)
def _remembered(formula: Formula) -> tuple[Symbol, ...]:
    found: dict[Symbol, None] = {}
    constants = set(free_names(formula.postfix)) - {ASKED.name}
    for step in dict.fromkeys(formula.postfix):
        if isinstance(step, Atom):
            found[Symbol.of(step)] = None
        for term in terms_of(step):
            for part in term.walk():
                if not part.is_operation and (part.arguments or part.name in constants):
                    found[Symbol.of(part)] = None
    return tuple(found)
