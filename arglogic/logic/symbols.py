"""The predicates, functions and names of some formulas, and uses of them that are likely to be slips."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from arglogic.logic.formula import Formula, atoms_of, negate
from arglogic.logic.steps import NOT, Quantifier, terms_of
from arglogic.logic.terms import NUMBER_STARTS, Term
from arglogic.logic.variables import free_names, names_in, with_scopes


class Symbol(NamedTuple):
    """A statement is a predicate with no places, and a name is a function with none."""

    name: str
    arity: int
    is_predicate: bool

    @property
    def is_number(self) -> bool:
        return self.name[0] in NUMBER_STARTS


def symbols_of(formulas: Iterable[Formula]) -> list[Symbol]:
    """In order of first appearance. Numbers are among them, and variables are not."""
    return list(dict.fromkeys(chain.from_iterable(map(_symbols, formulas))))


def _symbols(formula: Formula) -> tuple[Symbol, ...]:
    return _remembered(negate(formula) if formula.postfix[-1] is NOT else formula)


@lru_cache(maxsize=1 << 12)
def _remembered(formula: Formula) -> tuple[Symbol, ...]:
    found: dict[Symbol, None] = {}
    constants = set(free_names(formula.postfix))
    for step in dict.fromkeys(formula.postfix):
        if isinstance(step, str):
            name, arguments = Term.of_atom(step)
            found[Symbol(name, len(arguments), True)] = None
        for term in terms_of(step):
            for name, arguments in term.walk():
                if arguments or name in constants:
                    found[Symbol(name, len(arguments), False)] = None
    return tuple(found)


def likely_slips(premises: Sequence[Formula], conclusion: Formula) -> Iterator[str]:
    """Caveats for a first-order argument."""
    places = {f"premise {number}": premise for number, premise in enumerate(premises, 1)}
    places["the conclusion"] = conclusion
    bound: dict[str, str] = {}
    for place, formula in places.items():
        used = {name for step, scopes in with_scopes(formula.postfix) for name in names_in(step) if scopes[name]}
        for variable in {step.variable: None for step in formula.postfix if isinstance(step, Quantifier)}:
            bound.setdefault(variable, place)
            if variable not in used:
                yield f"In {place}, the variable {variable} does not occur in its quantifier's scope."
    letters = {*bound, *(name for formula in places.values() for name in free_names(formula.postfix))}
    for name in atoms_of(places.values()):
        if name in bound:
            yield f"The variable {name} is used as a statement."
        elif (run := re.fullmatch(r"[A-Z]([a-z]{1,3})(\(.*)?", name)) and _has_arguments_run_in(
            run[1], run[2], letters
        ):
            yield (
                f"{name.partition('(')[0]} is read as one name. If it has arguments run into it, use "
                f"--notation textbook."
            )
    for place, formula in places.items():
        for name in free_names(formula.postfix):
            if first := bound.pop(name, None):
                where = "also outside that quantifier's scope" if first == place else f"free in {place}"
                yield f"{name} is bound in {first}, and {where}. Where it is free, it is read as a name of one thing."
    uses = defaultdict(list)
    for symbol in symbols_of(places.values()):
        uses[symbol.name].append(_use(symbol))
    for name, (first, *others) in uses.items():
        if others:
            yield f"{name} is used as {first} and as {others[0]}. These are read as unrelated symbols."


def _has_arguments_run_in(small: str, bracket: str | None, letters: set[str]) -> bool:
    """As `Fa` has beside `a = b`, and `Rxf(x)` under `∀x`."""
    return letters.issuperset(small[:-1]) and len(small) > 1 if bracket else letters.issuperset(small)


def _use(symbol: Symbol) -> str:
    if not symbol.arity:
        return "a statement" if symbol.is_predicate else "a name"
    kind = "predicate" if symbol.is_predicate else "function"
    return f"a {kind} with {symbol.arity} argument{'s' * (symbol.arity > 1)}"
