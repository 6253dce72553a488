"""What each symbol takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from arglogic.logic.language.sorts import IN_UTC, MOMENT, Sort
from arglogic.logic.language.symbols import Symbol


class Entry(NamedTuple):
    arguments: tuple[Sort, ...]
    result: Sort
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class Signature:
    """Each symbol's sorts, whether declared or inferred."""

    entries: Mapping[Symbol, Entry] = field(default_factory=dict)
    guessed: frozenset[Symbol] = frozenset()
    """Those whose unit is only one of several that would fit, as for `n` and `price` in `n * price = 10 USD`."""
    has_offsets: bool = False
    """Its moments have them."""

    def __getitem__(self, symbol: Symbol) -> Entry:
        return self.entries[symbol]

    def shown_sort(self, symbol: Symbol) -> Sort:
        """The sort of its values, without a unit that is only a guess."""
        result = self.entries[symbol].result
        if result == MOMENT and self.has_offsets:
            return IN_UTC
        return result._replace(unit="") if symbol in self.guessed else result
