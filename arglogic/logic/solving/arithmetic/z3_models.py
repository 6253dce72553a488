"""From Z3's model to an interpretation of the user's own symbols."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from arglogic.logic.language import RATIONAL, THING, TRUTH, Quantifier, Sort, Symbol, Term, literal
from arglogic.logic.solving.arithmetic.models import IrrationalError, Model
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.interpretation import BY_ZERO, Interpretation, Row, Value, fixed
from arglogic.logic.solving.smt_writer import SmtWriter
from arglogic.logic.solving.structure import spare_letters, written


class Witness(NamedTuple):
    """The constant that stands for the variable of a leading quantifier."""

    quantifier: Quantifier
    code: str


class Reader:
    def __init__(self, model: Model, writer: SmtWriter, budget: Budget) -> None:
        self._model, self._writer, self._budget = model, writer, budget

    def constant(self, code: str) -> Fraction:
        """The value of a number that has this name in Z3."""
        found = Interpretation((), {}).value(self._definition(code, RATIONAL), {}, self._budget)
        assert isinstance(found, Fraction)
        return found

    def value(self, term: Term, variables: Mapping[str, str] = {}) -> Value:
        """`variables` has the names in Z3 of any that the term has."""
        used = {part.name: part.sort for part in term.walk() if part.name in variables} if variables else {}
        values = {name: self._value_of(variables[name], sort) for name, sort in used.items()}
        return self._interpretation.value(term, values, self._budget)

    def meets(self, term: Term, variables: Mapping[str, str], test: Callable[[Fraction], bool]) -> bool:
        with suppress(IrrationalError):
            return isinstance(value := self.value(term, variables), Fraction) and test(value)
        return False

    def shown(self, witnesses: Sequence[Witness]) -> dict[str, str]:
        """Things need no mention, as they are all in the domain."""
        found: dict[str, str] = {}
        for (_, variable, sort, _), code in witnesses:
            if sort != THING:
                while variable in found:
                    variable += "'"
                found[variable] = written(self._value_of(code, sort), sort)
        return found

    def with_tables(self, ground: Sequence[Term], witnesses: Sequence[Witness]) -> Interpretation:
        """Numbers are too many to list, so a table has rows for the witnesses and for the `ground` terms' values."""
        interpretation = self._interpretation
        numbers: dict[str, dict[Value, None]] = {"date": {}, "number": {}}
        for sort, code in ((quantifier.sort, code) for quantifier, code in witnesses if quantifier.sort.is_ordered):
            numbers["number" if sort.is_number else "date"][self._value_of(code, sort)] = None
        tables: dict[Symbol, dict[Row, Value]] = {}
        for symbol, entry in self._writer.signature.entries.items():
            places: list[Sequence[Value]] = []
            for place, sort in enumerate(entry.arguments):
                if sort.is_ordered:
                    named = [self.value(t) for t in self._writer.arguments(symbol, place) if t in ground]
                    places.append(sorted({*named, *numbers["number" if sort.is_number else "date"]}))
                else:
                    places.append(sort.values or interpretation.domain)
            self._budget.spend(5 * prod(map(len, places)))
            tables[symbol] = {row: interpretation.applied(symbol, row, self._budget) for row in product(*places)}
        for term in (term for term in ground if term.name == "/"):
            for end in (n for n in range(1, len(term.arguments)) if self.value(term.arguments[n]) == 0):
                before = self.value(term._replace(arguments=term.arguments[:end]) if end > 1 else term.arguments[0])
                value = interpretation.applied(BY_ZERO, (before,), self._budget)
                tables.setdefault(Symbol("/", 2, False), {})[before, Fraction(0)] = value
        hints = [interpretation.value(term, {}, self._budget) for term in self._model.numbers()]
        return interpretation._replace(tables=tables, hints=tuple(h for h in hints if isinstance(h, Fraction)))

    def _value_of(self, code: str, sort: Sort) -> Value:
        return self._interpretation.value(self._definition(code, sort), {}, self._budget)

    def _definition(self, code: str, sort: Sort) -> Term:
        """Z3 leaves out a symbol that may be anything."""
        if found := self._model.definition(code, self._constants):
            return found
        if sort.is_ordered:
            return literal(Fraction(0))
        return fixed(False if sort == TRUTH else sort.values[0] if sort.values else next(iter(self._labels.values())))

    @cached_property
    def _labels(self) -> dict[str, str]:
        """What to call each of Z3's things."""
        entries, labels = self._writer.signature.entries, dict[str, str]()
        names = [symbol for symbol, entry in entries.items() if entry[:2] == ((), THING)]
        things = self._model.things or ["the only thing"]
        for symbol in *names, *map(Symbol.of, self._writer.numerals):
            found = self._model.definition(self._writer.names[symbol], {thing: Term(thing) for thing in things})
            thing = found.name if found else things[0]
            if symbol.is_number or thing not in labels:
                labels[thing] = symbol.name
        letters = spare_letters({symbol.name for symbol in entries})
        return labels | {thing: next(letters) for thing in things if thing not in labels}

    @cached_property
    def _constants(self) -> dict[str, Term]:
        choices = {self._writer.choice(sort, v): fixed(v) for sort in self._writer.choices for v in sort.values}
        return choices | {thing: fixed(label) for thing, label in self._labels.items()}

    @cached_property
    def _interpretation(self) -> Interpretation:
        entries = self._writer.signature.entries
        definitions = {s: self._definition(self._writer.names[s], entry.result) for s, entry in entries.items()}
        return Interpretation(
            tuple(self._labels.values()), {}, {**definitions, BY_ZERO: self._definition("by_zero", RATIONAL)}
        )
