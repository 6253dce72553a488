"""A grammar as patterns, each with a cost and a function that builds its phrase.

A pattern is a sequence of these:

    word        that word                     CLASS    a word of that class, as `tokens` gives them
    Phrase      a phrase of that kind         CLASS+   one or more such words
    Phrase?     that, or nothing              a|b_c    "a", or "b c"
    [a b]       these words, or nothing

The function gets the phrase's span, and then what each class and each inner phrase stands for. It returns what the
phrase stands for, or None to refuse it. No pattern may start with the kind of phrase that it makes.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce
from math import inf
from operator import or_
from threading import RLock
from typing import Any, NamedTuple, TypeAlias, TypeVar

from arglogic.nl.english.words import FUNCTION_WORDS

Builder = TypeVar("Builder", bound=Callable[..., Any])

_ANY_WORD = -1
_RARE_CLASSES = ("NUMBER", "LETTER", "MODAL", "CALCULATION", "COMPARATIVE", "SUPERLATIVE", "ORDINAL", "DATE")
_COMMONEST = (",", "the", "a", "is", "are", "to", "and", "of", "not", "that", "it", "if", "NUMBER", "LETTER", "MODAL")


class At(NamedTuple):
    """Where a phrase is, as positions among the passage's words."""

    start: int
    end: int


class Unlikely(NamedTuple):
    """A function's way to add to its rule's cost."""

    value: Any
    cost: float


WordKind: TypeAlias = int
"""All that the grammar can tell of a word: a bit for itself if some rule names it, and one for each of its classes."""
Ending: TypeAlias = tuple[Callable[..., Any], float, tuple[int, ...]]
"""A rule's function and cost, and the places among its values where an optional phrase was left out."""


class Move(NamedTuple):
    edge: str
    """It is "word", "class", "run" or "phrase"."""
    name: str
    then: "State"
    clues: int
    """The words from here on must have one of these bits, and those after the next must have one of `then`'s."""
    later_clues: int
    least_cost: float
    first: int
    """The next word must have one of these bits."""


@dataclass
class State:
    """The patterns of one kind of phrase share their beginnings, in a tree of these."""

    edges: dict[tuple[str, str], "State"] = field(default_factory=dict)
    finished: list[Ending] = field(default_factory=list)
    all_moves: list[Move] | None = None
    moves: dict[WordKind, list[Move]] = field(default_factory=dict)
    """The edges that a kind of word can start. They are worked out on demand."""
    least_cost: float = inf
    """Of the rules that go through here."""
    clues: int | None = None
    """A bit for each of some words, of which every way to finish from here needs one."""

    def follow(self, edge: str, name: str, cost: float) -> "State":
        """The next state of a rule that is being added."""
        then = self.edges.setdefault((edge, name), State())
        then.least_cost = min(then.least_cost, cost)
        return then


class Grammar:
    def __init__(self) -> None:
        self.starts: dict[str, State] = {}
        self.bits: dict[str, int] = {}
        """For each word and each class that a rule names."""
        self._first: dict[str, int] = {}
        self._working_out = RLock()  # no other thread may take a state's provisional clues for its real ones

    def rule(self, phrase: str, *patterns: str, cost: float = 0) -> Callable[[Builder], Builder]:
        def register(builder: Builder) -> Builder:
            for pattern in patterns:
                for elements in _expansions(re.findall(r"\[[^]]+]|\S+", pattern)):
                    self._add(phrase, elements, builder, cost)
            return builder

        return register

    def same(self, phrase: str, *patterns: str, cost: float = 0) -> None:
        """Rules whose phrase stands for just what its one inner phrase or class does."""
        self.rule(phrase, *patterns, cost=cost)(inner)

    def means(self, phrase: str, value: object, *patterns: str, cost: float = 0) -> None:
        """Rules whose phrase stands for a fixed value."""
        self.rule(phrase, *patterns, cost=cost)(lambda *_: value)

    @property
    def no_word(self) -> int:
        """A bit that no word has."""
        return 1 << len(self.bits)

    def kind_of(self, key: str, classes: frozenset[str]) -> WordKind:
        return self.bits.get(key, 0) | sum([self.bits.get(name, 0) for name in classes])

    def moves(self, state: State, kind: WordKind) -> list[Move]:
        with self._working_out:
            if state.all_moves is None:
                phrases_last = sorted(state.edges.items(), key=lambda item: item[0][0] == "phrase")
                state.all_moves = [self._move(edge, name, then) for (edge, name), then in phrases_last]
            return state.moves.setdefault(kind, [move for move in state.all_moves if move.first & kind])

    def _move(self, edge: str, name: str, then: State) -> Move:
        clues, cost = self._edge_clues(edge, name), self._least_cost(edge, name, then)
        return Move(edge, name, then, clues, self._clues(then), cost, self._edge_first(edge, name))

    def _least_cost(self, edge: str, name: str, then: State) -> float:
        """No reading that takes this edge has only rules that cost less."""
        inner_rules = self.starts[name].edges.values() if edge == "phrase" else ()
        return max(then.least_cost, min((state.least_cost for state in inner_rules), default=-inf))

    def first_of(self, phrase: str) -> int:
        """The bits of all that can start it."""
        if phrase not in self._first:
            self._first[phrase] = reduce(or_, (self._edge_first(*edge) for edge in self.starts[phrase].edges))
        return self._first[phrase]

    def _edge_first(self, edge: str, name: str) -> int:
        return self.first_of(name) if edge == "phrase" else self.bits[name]

    def _clues(self, state: State) -> int:
        """So that "A is necessary for B" is never tried in a sentence that has no such word as "necessary"."""
        if state.clues is None:
            state.clues = _ANY_WORD  # while it is worked out, for a phrase that holds one of its own kind
            if not state.finished:
                state.clues = reduce(or_, (self._rarest_clues(*edge, then) for edge, then in state.edges.items()))
        return state.clues

    def _rarest_clues(self, edge: str, name: str, then: State) -> int:
        return min(self._edge_clues(edge, name), self._clues(then), key=self._frequency)

    def _edge_clues(self, edge: str, name: str) -> int:
        if edge == "phrase":
            return self._clues(self.starts[name])
        return self.bits[name] if edge == "word" or name in _RARE_CLASSES else _ANY_WORD

    def _frequency(self, clues: int) -> tuple[bool, int, int, int]:
        """A rough order of how often a sentence has one of these."""
        commonest, common = self._common_bits
        return clues == _ANY_WORD, (clues & commonest).bit_count(), (clues & common).bit_count(), clues.bit_count()

    @cached_property
    def _common_bits(self) -> list[int]:
        return [sum(self.bits.get(word, 0) for word in words) for words in (_COMMONEST, FUNCTION_WORDS)]

    def _add(self, phrase: str, elements: list[str], builder: Callable[..., Any], cost: float) -> None:
        state, captured, missing = self.starts.setdefault(phrase, State()), 0, []
        for element in elements:
            if not element:
                missing.append(captured)
            elif not element[0].isupper():
                state = state.follow("word", element, cost)
                self.bits.setdefault(element, 1 << len(self.bits))
                continue
            else:
                edge = "run" if element.endswith("+") else "class" if element.isupper() else "phrase"
                state = state.follow(edge, element.removesuffix("+"), cost)
                if edge != "phrase":
                    self.bits.setdefault(element.removesuffix("+"), 1 << len(self.bits))
            captured += 1
        state.finished.append((builder, cost, tuple(missing)))


def inner(at: At, value: object) -> object:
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
