"""From a model of the rules to an interpretation of the user's own symbols."""

from collections.abc import Sequence
from itertools import product

from arglogic.logic.language import Symbol, Term, number_text
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.first_order.clause_form import function_key, predicate_key
from arglogic.logic.solving.first_order.matching import Model, Row
from arglogic.logic.solving.interpretation import Interpretation, Value
from arglogic.logic.solving.structure import spare_letters


def as_interpretation(model: Model, symbols: Sequence[Symbol], budget: Budget) -> Interpretation:
    budget.spend(len(model.facts) + model.size * len(symbols) // 8)
    rows: dict[str, list[Row]] = {}
    for key, row in sorted(model.facts):
        rows.setdefault(key, []).append(row)

    def thing(name: str, row: Row) -> int:
        return model.values.get((function_key(name, len(row)), row), model.other)

    numerals = [Term(symbol.name) for symbol in symbols if symbol.is_number]
    labels: dict[int, str] = {}
    for symbol in symbols:
        if not (symbol.is_predicate or symbol.arity or symbol.is_number):
            labels.setdefault(thing(symbol.name, ()), symbol.name)
    labels |= {thing(numeral.name, ()): number_text(numeral.amount.value) for numeral in numerals}
    letters = spare_letters({symbol.name for symbol in symbols})
    # The things of which most is true come first: "only a is a Dog".
    own = [predicate_key(name, arity) for name, arity, is_predicate in symbols if is_predicate and arity]
    traits = {one: [(key, (one,)) not in model.facts for key in own] for one in range(model.size) if one not in labels}
    labels |= {one: next(letters) for one in sorted(traits, key=traits.__getitem__)}

    tables: dict[Symbol, dict[tuple[Value, ...], Value]] = {}
    for symbol in symbols:
        name, arity, is_predicate = symbol
        if is_predicate:
            true_of = sorted(tuple([labels[t] for t in row]) for row in rows.get(predicate_key(name, arity), ()))
            tables[symbol] = dict.fromkeys(true_of, True)
        elif not symbol.is_number:
            budget.spend(len(labels) ** arity)
            every = product(labels, repeat=arity)
            tables[symbol] = {tuple([labels[t] for t in row]): labels[thing(name, row)] for row in every}
    return Interpretation(tuple(labels.values()), tables)
