"""The interpretations that a situation leaves open, and what is true in them."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import Formula, Symbol, as_tree, is_first_order, symbols_of
from arglogic.logic.solving import Budget, Interpretation, Value, holds
from arglogic.marking.typed_situations import Row, Situation, situation_in

WORK_LIMIT = 500_000
_MOST_COMPLETIONS = 1_024


def gaps_in(situation: Situation) -> list[tuple[Symbol, Row]]:
    """A name that is itself one of the things stands for that one."""
    domain, tables, _ = situation
    if any(len(domain) ** symbol.arity > WORK_LIMIT // 10 for symbol in tables):
        raise LimitError("the domain is too large")
    return [
        (symbol, row)
        for symbol, table in tables.items()
        for row in product(domain, repeat=symbol.arity)
        if row not in table and (symbol.is_predicate or symbol.arity or symbol.name not in domain)
    ]


def completions(situation: Situation) -> Iterator[Interpretation]:
    """In the first, every atom that is left out is false."""
    gaps = gaps_in(situation)
    choices = [(False, True) if symbol.is_predicate else situation.domain for symbol, _ in gaps]
    if prod(map(len, choices)) > _MOST_COMPLETIONS:
        raise LimitError("too much is left open")
    for values in product(*choices):
        tables: dict[Symbol, dict[tuple[Value, ...], Value]] = {
            symbol: {} if symbol.is_predicate or symbol.arity else {(): symbol.name} for symbol in situation.tables
        }
        for symbol, table in situation.tables.items():
            tables[symbol].update(table.items())
        for (symbol, row), value in zip(gaps, values, strict=True):
            tables[symbol][row] = value  # type: ignore[assignment]
        yield Interpretation(situation.domain, tables)


def truth_in_given(sentence: Formula, text: str, symbols: Sequence[Symbol]) -> tuple[bool, str]:
    """Its value in a key's interpretation, with a thing that shows it if one can, as in "x = 2".

    Raises `InputError` if the text cannot be read, or leaves the value open.
    """
    situation, own = situation_in(text, symbols, is_first_order(sentence)), symbols_of([sentence])
    if situation.has_remark:
        raise InputError("some of its words were not understood")
    situation = situation._replace(tables={symbol: situation.tables[symbol] for symbol in own})
    budget, interpretations = Budget(work_limit=WORK_LIMIT), list(completions(situation))
    value, *others = {holds(as_tree(sentence), {}, interpretation, budget) for interpretation in interpretations}
    if others:
        missing = ", ".join(dict.fromkeys(symbol.name for symbol, _ in gaps_in(situation)))
        raise InputError(f"it does not give all the values of {missing}")
    if sentence.variable and value == (sentence.operator == "exists"):
        body = as_tree(sentence.operands[0])
        for thing in situation.domain:
            if all(holds(body, {sentence.variable: thing}, one, budget) == value for one in interpretations):
                return value, f"{sentence.variable} = {thing}"
    return value, ""
