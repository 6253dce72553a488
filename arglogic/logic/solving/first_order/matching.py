"""Find the instances of a rule that a model violates, as a database would join tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import TypeAlias

from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.first_order.clause_form import EQUALS, Fact, Rule

Row: TypeAlias = tuple[int, ...]
_Step: TypeAlias = Callable[[Row], Sequence[Row]]
"""From the things chosen so far to each way of choosing more. A test gives one empty way, or none."""

_PASS: tuple[Row, ...] = ((),)


class Model:
    """Things from 0 to `size` - 1, and the atoms that are true of them.

    A function has the value `other` wherever `values` gives it none.
    """

    def __init__(self, size: int, facts: Iterable[Fact], values: Mapping[Fact, int], other: int = 0) -> None:
        self.size, self.values, self.other = size, values, other
        self.facts = set[Fact]()
        self._rows: defaultdict[str, list[Row]] = defaultdict(list)
        self._indexes: defaultdict[str, dict[Row, dict[Row, list[Row]]]] = defaultdict(dict)
        for fact in facts:
            self.facts.add(fact)
            self._rows[fact[0]].append(fact[1])
        for (function, arguments), value in values.items():
            self._rows[function].append((*arguments, value))

    def assume(self, rule: Rule, things: Row) -> None:
        """Make a violated instance's first result true, so that what follows from it is found in the same round."""
        if rule.results and rule.results[0][0] != EQUALS:
            symbol, slots = rule.results[0]
            row = tuple([things[slot] for slot in slots])
            self.facts.add((symbol, row))
            self._rows[symbol].append(row)
            for shape, index in self._indexes[symbol].items():
                _file(row, shape, index)

    def index(self, symbol: str, shape: Row, budget: Budget) -> dict[Row, list[Row]]:
        """A symbol's rows by their known places, which are -1 in `shape`. Another place has its slot's first place."""
        if shape not in self._indexes[symbol]:
            budget.spend(2 * len(self._rows[symbol]))
            index = self._indexes[symbol][shape] = {}
            for row in self._rows[symbol]:
                _file(row, shape, index)
        return self._indexes[symbol][shape]


def _file(row: Row, shape: Row, index: dict[Row, list[Row]]) -> None:
    known, new = [], []
    for place, first in enumerate(shape):
        if first < 0:
            known.append(row[place])
        elif first == place:
            new.append(row[place])
        elif row[first] != row[place]:
            return
    index.setdefault(tuple(known), []).append(tuple(new))


def violations(rule: Rule, model: Model, budget: Budget) -> Iterator[Row]:
    """The things in the rule's slots, for each instance whose conditions are true and whose results are false."""
    steps, places = _plan(rule, model, budget)
    order = [places[slot] for slot in range(rule.slots)]
    stack: list[tuple[int, Row]] = [(0, ())]
    while stack:
        done, row = stack.pop()
        if done == len(steps):
            yield tuple([row[place] for place in order])
        else:
            ways = steps[done](row)
            budget.spend(1 + len(ways) // 2)
            stack += [(done + 1, row + way) for way in reversed(ways)]


def _plan(rule: Rule, model: Model, budget: Budget) -> tuple[list[_Step], dict[int, int]]:
    """The steps, with each test as early as it can be, and the place in a row of each slot."""
    places: dict[int, int] = {}
    terms, conditions, results = list(rule.terms), list(rule.conditions), list(rule.results)

    def unknown(slots: Iterable[int]) -> int:
        return sum(slot not in places for slot in slots)

    steps: list[_Step] = []
    while terms or conditions or results:
        budget.spend(4 + len(terms) + len(conditions) + len(results))
        if atom := next((atom for atom in terms if not unknown(atom[1][:-1])), None):
            terms.remove(atom)
            steps.append(_apply(atom, places, model))
        elif atom := next((atom for atom in results if not unknown(atom[1])), None):
            results.remove(atom)
            steps.append(_absent(atom, places, model))
        elif atom := next((atom for atom in reversed(terms) if atom[1][-1] in places), None):
            terms.remove(atom)
            steps.append(_invert(atom, places, model, budget))
        elif conditions:
            atom = min(conditions, key=lambda atom: (0 < unknown(atom[1]) == len(atom[1]), unknown(atom[1])))
            conditions.remove(atom)
            steps.append(_match(atom, places, model, budget))
        else:
            slot = next(slot for _, slots in (terms or results) for slot in slots if slot not in places)
            places[slot] = len(places)
            steps.append(_anything(model))
    return steps, places


def _anything(model: Model) -> _Step:
    things = [(thing,) for thing in range(model.size)]
    return lambda _: things


def _absent(atom: Fact, places: dict[int, int], model: Model) -> _Step:
    symbol, known, facts = atom[0], [places[slot] for slot in atom[1]], model.facts
    return lambda row: () if (symbol, tuple([row[place] for place in known])) in facts else _PASS


def _match(atom: Fact, places: dict[int, int], model: Model, budget: Budget) -> _Step:
    symbol, slots = atom
    index = model.index(symbol, tuple(-1 if slot in places else slots.index(slot) for slot in slots), budget)
    known = [places[slot] for slot in slots if slot in places]
    for slot in slots:
        places.setdefault(slot, len(places))
    return lambda row: index.get(tuple([row[place] for place in known]), ())


def _apply(term: Fact, places: dict[int, int], model: Model) -> _Step:
    function, (*arguments, result) = term
    known, values, other = [places[slot] for slot in arguments], model.values, model.other

    def value(row: Row) -> int:
        return values.get((function, tuple([row[place] for place in known])), other)

    if (expected := places.get(result)) is not None:
        return lambda row: _PASS if value(row) == row[expected] else ()
    places[result] = len(places)
    return lambda row: ((value(row),),)


def _invert(term: Fact, places: dict[int, int], model: Model, budget: Budget) -> _Step:
    """The arguments that give a known value."""
    before = len(places)
    listed = _match(term, places, model, budget)
    new, has_value = len(places) - before, _apply(term, places, model)

    def step(row: Row) -> Sequence[Row]:
        if row[places[term[1][-1]]] != model.other:
            return listed(row)
        budget.spend(model.size**new)
        return [way for way in product(range(model.size), repeat=new) if has_value(row + way)]

    return step
