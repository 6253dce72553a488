"""From a model of the rules to a structure in the user's own symbols."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_lowercase

from arglogic.logic.budget import Budget
from arglogic.logic.first_order.clauses import function_key, predicate_key
from arglogic.logic.first_order.matching import Model, Row
from arglogic.logic.first_order.numbers import THINGS, Numbers, written
from arglogic.logic.first_order.structure import Structure
from arglogic.logic.symbols import Symbol


def as_structure(model: Model, symbols: Sequence[Symbol], numbers: Numbers, budget: Budget) -> Structure:
    budget.spend(len(model.facts) + model.size * len(symbols) // 8)
    rows: dict[str, list[Row]] = {}
    for key, row in sorted(model.facts):
        rows.setdefault(key, []).append(row)

    def thing(name: str, row: Row) -> int:
        return model.values.get((function_key(name, len(row)), row), model.other)

    def number(symbol: Symbol, row: Row, variant: int = 0) -> str:
        return written(numbers.value(symbol, lambda name: (predicate_key(name, len(row)), row) in model.facts, variant))

    functions = [symbol for symbol in symbols if not symbol.is_predicate and not symbol.is_number]
    numerals = {thing(numeral.name, ()): written(value) for numeral, value in numbers.numerals.items()}
    labels: dict[int, str] = {}
    for symbol in functions:
        if not symbol.arity and symbol not in numbers.quantities:
            labels.setdefault(thing(symbol.name, ()), symbol.name)
    labels |= numerals
    letters = _letters({symbol.name for symbol in symbols})
    # The things of which most is true come first: "only a is a Dog".
    own = [predicate_key(name, arity) for name, arity, is_predicate in symbols if is_predicate and arity]
    traits = {one: [(key, (one,)) not in model.facts for key in own] for one in range(model.size) if one not in labels}
    labels |= {one: next(letters) for one in sorted(traits, key=traits.__getitem__)}

    predicates: dict[str, tuple[tuple[str, ...], ...]] = {}
    tables: dict[str, dict[tuple[str, ...], str]] = {}
    names, statements = {}, {}
    for name, arity, is_predicate in symbols:
        if is_predicate and arity:
            true_of = rows.get(predicate_key(name, arity), ())
            predicates[name] = (*predicates.get(name, ()), *sorted(tuple([labels[t] for t in row]) for row in true_of))
        elif is_predicate:
            statements[name] = predicate_key(name, 0) in rows
    for symbol in functions:
        budget.spend(len(labels) ** symbol.arity)
        for row in product(labels, repeat=symbol.arity):
            value = number(symbol, row) if symbol in numbers.quantities else labels[thing(symbol.name, row)]
            if row:
                tables.setdefault(symbol.name, {})[tuple([labels[t] for t in row])] = value
            else:
                names[symbol.name] = value
    compared = [one for one in labels if one not in numerals] if numbers.things_are_compared else []
    counted = {labels[one]: number(THINGS, (one,), variant) for variant, one in enumerate(compared)}
    arities = tuple((name, arity) for name, arity, is_predicate in symbols if is_predicate and arity)
    return Structure(tuple(labels.values()), names, predicates, statements, tables, counted, arities)


def _letters(taken: set[str]) -> Iterator[str]:
    candidates = (f"{letter}{round_ or ''}" for round_ in count() for letter in ascii_lowercase[:20])
    return (candidate for candidate in candidates if candidate not in taken)
