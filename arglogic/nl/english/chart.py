"""Find the cheapest readings of some words under a grammar that is ambiguous.

The parser works top down, and remembers each kind of phrase at each position, so nothing is parsed twice. The patterns
of one kind of phrase form a tree of states. To parse that kind, it follows every *way* through the tree at once:

1. Where a way's state ends a rule, that rule builds its phrase, or refuses to.
2. Each edge that the next word can start makes longer ways: one for a word, or one for each reading of a phrase.
3. When no way is left, the cheapest few readings are kept for each stretch of words.

An edge is not tried if the rest of the sentence lacks a word that it needs. `patterns` calls those its clues.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from arglogic.logic.solving import Budget
from arglogic.nl.english.costs import STRAINED
from arglogic.nl.english.patterns import At, Ending, Grammar, State, Unlikely, inner
from arglogic.nl.english.tokens import Word

_KEPT = 4  # readings of one phrase over one stretch of words
_BEAM = STRAINED  # the most that one of them may cost above the best
_FREE_WAYS = 4  # so few cost nothing of the budget
_BY_COST = itemgetter(1)


class Parse(NamedTuple):
    end: int
    cost: float
    value: Any
    strain: float
    """The highest cost of any one rule in it."""


# A sentence takes a thousand of each of these, and plain tuples are made several times as fast as named ones.
_Found: TypeAlias = tuple[int, float, Any, float]
"""The fields of a `Parse`."""
_Way: TypeAlias = tuple[State, int, float, float, tuple[Any, ...]]
"""A rule that is partly read: its state, its position, its cost and strain so far, and the values of its parts."""


class Chart:
    def __init__(self, grammar: Grammar, words: Sequence[Word], at: At, budget: Budget, too_costly: float) -> None:
        """Rules that cost `too_costly` or more are left out."""
        self._grammar, self._words, self._at = grammar, words, at
        self._budget, self._too_costly = budget, too_costly
        self._kinds = {at.end: 0}
        """For each position, the bits of its word and of that word's classes."""
        self._clues = dict.fromkeys((at.end, at.end + 1), grammar.no_word)
        """For each position, the bits of all the words from there on."""
        for position in reversed(range(*at)):
            self._kinds[position] = grammar.kind_of(words[position].key, words[position].classes)
            self._clues[position] = self._clues[position + 1] | self._kinds[position]
        self._found: dict[tuple[str, int], list[_Found]] = {}

    def whole(self, phrase: str) -> list[Parse]:
        """The readings of all the words, the likeliest first."""
        return [Parse(*found) for found in self._parses(phrase, self._at.start) if found[0] == self._at.end]

    def longest(self, phrase: str, start: int) -> Parse | None:
        """The reading that takes the most words from `start` on."""
        return max((Parse(*found) for found in self._parses(phrase, start)), key=lambda parse: parse.end, default=None)

    def has(self, phrase: str) -> bool:
        """Whether any stretch of the words has a reading."""
        first = self._grammar.first_of(phrase)
        return any(self._kinds[start] & first and self._parses(phrase, start) for start in range(*self._at))

    def _parses(self, phrase: str, start: int) -> list[_Found]:
        found: list[_Found] = []
        ways: list[_Way] = [(self._grammar.starts[phrase], start, 0, 0, ())]
        for way in ways:  # the list grows meanwhile
            state = way[0]
            for ending in state.finished:
                if parse := _built(ending, start, way):
                    found.append(parse)
            if state.edges:
                self._extend(way, ways)
        if len(ways) > _FREE_WAYS:
            self._budget.spend(len(ways))
        if len(found) > 1:
            found = _cheapest(found)
        self._found[phrase, start] = found
        return found

    def _extend(self, way: _Way, ways: list[_Way]) -> None:
        """Add each way that takes this one an edge further."""
        state, position, cost, strain, values = way
        kind = self._kinds[position]
        moves = state.moves.get(kind)
        if moves is None:
            moves = self._grammar.moves(state, kind)
        for edge, name, then, clues, later_clues, least_cost, _ in moves:
            if least_cost >= self._too_costly:
                continue
            if not (later_clues & self._clues[position + 1] and clues & self._clues[position]):
                continue
            if edge == "phrase":
                parses = self._found.get((name, position))
                for end, more, value, worst in self._parses(name, position) if parses is None else parses:
                    ways.append((then, end, cost + more, worst if worst > strain else strain, (*values, value)))
            elif edge == "word":
                ways.append((then, position + 1, cost, strain, values))
            elif edge == "class":
                ways.append((then, position + 1, cost, strain, (*values, self._words[position])))
            else:
                ways += (
                    (then, position + len(run), cost, strain, (*values, run)) for run in self._runs(name, position)
                )

    def _runs(self, word_class: str, start: int) -> Iterator[tuple[Word, ...]]:
        """The first word, the first two, and so on, as long as all are of the class."""
        for position in range(start, self._at.end):
            if word_class not in self._words[position].classes:
                return
            yield tuple(self._words[start : position + 1])


def _built(ending: Ending, start: int, way: _Way) -> _Found | None:
    """The phrase of a rule that has been read to its end, or None if the rule refuses it."""
    builder, own_cost, left_out = ending
    _, end, cost, strain, values = way
    for place in left_out:
        values = (*values[:place], None, *values[place:])
    value = values[0] if builder is inner else builder(At(start, end), *values)
    if type(value) is Unlikely:
        value, own_cost = value.value, own_cost + value.cost
    if value is None:
        return None
    return end, cost + own_cost, value, own_cost if own_cost > strain else strain


def _cheapest(parses: list[_Found]) -> list[_Found]:
    by_end: dict[int, list[_Found]] = {}
    parses.sort(key=_BY_COST)
    for parse in parses:
        end, cost, _, _ = parse
        kept = by_end.get(end)
        if kept is None:
            by_end[end] = [parse]
        elif len(kept) < _KEPT and cost <= kept[0][1] + _BEAM:
            kept.append(parse)
    if len(by_end) == len(parses):
        return parses
    return [parse for kept in by_end.values() for parse in kept]
