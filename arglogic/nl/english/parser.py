"""A parser for a grammar that is ambiguous, and in which each rule has a meaning and a cost.

A rule's pattern is a sequence of these:

    word        that word                     CLASS    a word of that class, as `tokens` gives them
    Phrase      a phrase of that kind         CLASS+   one or more such words
    Phrase?     that, or nothing              a|b_c    "a", or "b c"
    [a b]       these words, or nothing

The meaning gets the phrase's span, and then what each class and each inner phrase stands for. It returns what the
phrase stands for, or None to refuse it. No pattern may start with the kind of phrase that it makes.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias, TypeVar

from arglogic.logic.solving import Budget
from arglogic.nl.english.tokens import Word

Meaning = TypeVar("Meaning", bound=Callable[..., Any])

_KEPT = 4  # readings of one phrase over one stretch of words
_BEAM = 2.0  # the most that one of them may cost above the best


class At(NamedTuple):
    """Where a phrase is, as positions among the passage's words."""

    start: int
    end: int


class Unlikely(NamedTuple):
    """A meaning's way to add to its rule's cost."""

    value: Any
    cost: float


class Parse(NamedTuple):
    end: int
    cost: float
    value: Any
    strain: float
    """The highest cost of any one rule in it."""


_Found: TypeAlias = tuple[int, float, Any, float]
"""A `Parse` as a plain tuple, which is faster to make."""
_Kind: TypeAlias = tuple[str, frozenset[str]]
"""All that the grammar can tell of a word: itself if some rule names it, and its classes."""


@dataclass
class _State:
    """The patterns of one kind of phrase share their beginnings, in a tree of these."""

    words: dict[str, "_State"] = field(default_factory=dict)
    classes: dict[str, "_State"] = field(default_factory=dict)
    runs: dict[str, "_State"] = field(default_factory=dict)
    phrases: dict[str, "_State"] = field(default_factory=dict)
    finished: list[tuple[Callable[..., Any], float, tuple[int, ...]]] = field(default_factory=list)
    """Each with the places where an optional phrase was left out."""
    moves: dict[_Kind, list[tuple[str, str, "_State"]]] = field(default_factory=dict)
    """The edges that a kind of word can start, each after the name of its table. They are worked out on demand."""


class Grammar:
    def __init__(self) -> None:
        self.starts: dict[str, _State] = {}
        self.words: set[str] = set()
        self.rules: list[tuple[str, str, Callable[..., Any]]] = []

    def rule(self, phrase: str, *patterns: str, cost: float = 0) -> Callable[[Meaning], Meaning]:
        def register(meaning: Meaning) -> Meaning:
            for pattern in patterns:
                self.rules.append((phrase, pattern, meaning))
                for elements in _expansions(re.findall(r"\[[^]]+]|\S+", pattern)):
                    self._add(phrase, elements, meaning, cost)
            return meaning

        return register

    def same(self, phrase: str, *patterns: str, cost: float = 0) -> None:
        """Rules whose phrase stands for just what its one inner phrase or class does."""
        self.rule(phrase, *patterns, cost=cost)(_inner)

    def means(self, phrase: str, value: object, *patterns: str, cost: float = 0) -> None:
        """Rules whose phrase stands for a fixed value."""
        self.rule(phrase, *patterns, cost=cost)(lambda *_: value)

    def moves(self, state: _State, kind: _Kind) -> list[tuple[str, str, _State]]:
        if kind not in state.moves:
            word, classes = kind
            state.moves[kind] = [
                *(("word", word, state.words[word]) for _ in range(word in state.words)),
                *(("class", name, then) for name, then in state.classes.items() if name in classes),
                *(("run", name, then) for name, then in state.runs.items() if name in classes),
                *(
                    ("phrase", name, then)
                    for name, then in state.phrases.items()
                    if self.moves(self.starts[name], kind)
                ),
            ]
        return state.moves[kind]

    def _add(self, phrase: str, elements: list[str], meaning: Callable[..., Any], cost: float) -> None:
        state, captured, missing = self.starts.setdefault(phrase, _State()), 0, []
        for element in elements:
            if not element:
                missing.append(captured)
            elif not element[0].isupper():
                state = state.words.setdefault(element, _State())
                self.words.add(element)
                continue
            else:
                edges = state.runs if element.endswith("+") else state.classes if element.isupper() else state.phrases
                state = edges.setdefault(element.removesuffix("+"), _State())
            captured += 1
        state.finished.append((meaning, cost, tuple(missing)))


def _inner(at: At, value: object) -> object:
    return value


def _expansions(elements: list[str]) -> Iterator[list[str]]:
    if not elements:
        yield []
        return
    first = elements[0]
    if first.startswith("["):
        ways = [*_expansions(first[1:-1].split()), []]
    elif first[0].isupper() and first.endswith("?"):
        ways = [[first[:-1]], [""]]
    else:
        ways = [way.split("_") for way in first.split("|")]
    for rest in _expansions(elements[1:]):
        yield from (way + rest for way in ways)


class Parser:
    """Reads some of the words, top down, and remembers each phrase at each position."""

    def __init__(self, grammar: Grammar, words: Sequence[Word], at: At, budget: Budget, skip: str = "") -> None:
        """Phrases of the kind `skip` are never found."""
        self._grammar, self._words, self._at, self._budget = grammar, words, at, budget
        self._kinds = {p: (words[p].key * (words[p].key in grammar.words), words[p].classes) for p in range(*at)}
        self._kinds[at.end] = "", frozenset()
        self._found: dict[tuple[str, int], list[_Found]] = {(skip, position): [] for position in range(*at)}

    def whole(self, phrase: str) -> list[Parse]:
        """The readings of all the words, the likeliest first."""
        return [Parse(*found) for found in self._parses(phrase, self._at.start) if found[0] == self._at.end]

    def _parses(self, phrase: str, start: int) -> list[_Found]:
        words, kinds, known = self._words, self._kinds, self._found
        found: list[_Found] = []
        ways: list[tuple[_State, int, float, float, tuple[Any, ...]]] = [
            (self._grammar.starts[phrase], start, 0, 0, ())
        ]
        for state, position, cost, strain, values in ways:
            for meaning, own_cost, missing in state.finished:
                given = values
                for place in missing:
                    given = (*given[:place], None, *given[place:])
                value = given[0] if meaning is _inner else meaning(At(start, position), *given)
                if type(value) is Unlikely:
                    value, own_cost = value.value, own_cost + value.cost
                if value is not None:
                    found.append((position, cost + own_cost, value, own_cost if own_cost > strain else strain))
            moves = state.moves.get(kinds[position])
            for table, name, then in self._grammar.moves(state, kinds[position]) if moves is None else moves:
                if table == "phrase":
                    inner = known.get((name, position))
                    for stop, more, value, worst in self._parses(name, position) if inner is None else inner:
                        ways.append((then, stop, cost + more, worst if worst > strain else strain, (*values, value)))
                elif table == "run":
                    stop = position
                    while name in kinds[stop][1]:
                        stop += 1
                        ways.append((then, stop, cost, strain, (*values, tuple(words[position:stop]))))
                else:
                    ways.append(
                        (then, position + 1, cost, strain, values if table == "word" else (*values, words[position]))
                    )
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
