"""Find the cheapest readings of some words under a grammar that is ambiguous."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from arglogic.logic.solving import Budget
from arglogic.nl.english.costs import STRAINED
from arglogic.nl.english.patterns import At, Grammar, State, Unlikely, inner
from arglogic.nl.english.tokens import Word

_KEPT = 4  # readings of one phrase over one stretch of words
_BEAM = STRAINED  # the most that one of them may cost above the best


class Parse(NamedTuple):
    end: int
    cost: float
    value: Any
    strain: float
    """The highest cost of any one rule in it."""


_Found: TypeAlias = tuple[int, float, Any, float]
"""A `Parse` as a plain tuple, which is faster to make."""


class Chart:
    """Reads top down, and remembers each phrase at each position."""

    def __init__(self, grammar: Grammar, words: Sequence[Word], at: At, budget: Budget, too_costly: float) -> None:
        """Rules that cost `too_costly` or more are left out."""
        self._too_costly = too_costly
        self._grammar, self._words, self._at, self._budget = grammar, words, at, budget
        self._kinds = {at.end: ("", frozenset[str]())}
        # For each position, the clues among the words from there on. The top bit is one that no word has.
        self._clues = dict.fromkeys((at.end, at.end + 1), 1 << len(grammar.bits))
        for position in reversed(range(*at)):
            key, _, _, classes = words[position]
            self._kinds[position] = key if key in grammar.bits else "", classes
            own = sum(grammar.bits.get(name, 0) for name in (key, *classes))
            self._clues[position] = self._clues[position + 1] | own
        self._found: dict[tuple[str, int], list[_Found]] = {}

    def whole(self, phrase: str) -> list[Parse]:
        """The readings of all the words, the likeliest first."""
        return [Parse(*found) for found in self._parses(phrase, self._at.start) if found[0] == self._at.end]

    def longest(self, phrase: str, start: int) -> Parse | None:
        """The reading that takes the most words from `start` on."""
        return max((Parse(*found) for found in self._parses(phrase, start)), key=lambda parse: parse.end, default=None)

    def _parses(self, phrase: str, start: int) -> list[_Found]:
        words, kinds, known, clues = self._words, self._kinds, self._found, self._clues
        too_costly = self._too_costly
        found: list[_Found] = []
        ways: list[tuple[State, int, float, float, tuple[Any, ...]]] = [(self._grammar.starts[phrase], start, 0, 0, ())]
        for state, position, cost, strain, values in ways:
            for builder, own_cost, missing in state.finished:
                given = values
                for place in missing:
                    given = (*given[:place], None, *given[place:])
                value = given[0] if builder is inner else builder(At(start, position), *given)
                if type(value) is Unlikely:
                    value, own_cost = value.value, own_cost + value.cost
                if value is not None:
                    found.append((position, cost + own_cost, value, own_cost if own_cost > strain else strain))
            if not state.edges:
                continue
            moves = state.moves.get(kinds[position])
            if moves is None:
                moves = self._grammar.moves(state, kinds[position])
            for edge, name, then, own, later, least_cost in moves:
                if least_cost >= too_costly or not (later & clues[position + 1] and own & clues[position]):
                    continue
                if edge == "phrase":
                    parses = known.get((name, position))
                    for stop, more, value, worst in self._parses(name, position) if parses is None else parses:
                        ways.append((then, stop, cost + more, worst if worst > strain else strain, (*values, value)))
                elif edge == "run":
                    stop = position
                    while name in kinds[stop][1]:
                        stop += 1
                        ways.append((then, stop, cost, strain, (*values, tuple(words[position:stop]))))
                else:
                    taken = values if edge == "word" else (*values, words[position])
                    ways.append((then, position + 1, cost, strain, taken))
        if len(ways) > 4:
            self._budget.spend(len(ways))
        known[phrase, start] = found = _best(found) if len(found) > 1 else found
        return found


def _best(parses: list[_Found]) -> list[_Found]:
    by_end: dict[int, list[_Found]] = {}
    for parse in sorted(parses, key=itemgetter(1)):
        kept = by_end.setdefault(parse[0], [])
        if len(kept) < _KEPT and (not kept or parse[1] <= kept[0][1] + _BEAM):
            kept.append(parse)
    return [parse for kept in by_end.values() for parse in kept]
