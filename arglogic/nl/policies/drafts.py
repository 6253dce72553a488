"""A rule as one sentence or cell gives it, before it is held against the others."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from arglogic.logic.language import TOP, Formula
from arglogic.policies import Quote, Rule


class Effect(Enum):
    GRANTS = auto()
    DENIES = auto()
    REQUIRES = auto()
    """It denies the outcome to a case that fails a requirement."""
    SETS = auto()
    WAIVES = auto()


class Exemption(NamedTuple):
    condition: Formula
    quote: Quote | None = None
    """If it has a sentence of its own."""


class Draft(NamedTuple):
    effect: Effect
    result: Formula
    kind: Formula = TOP
    """Whom or what the rule is about."""
    condition: Formula = TOP
    exceptions: tuple[Exemption, ...] = ()
    about: Literal["one", "a kind"] = "one"
    """It speaks of "it" or "you", or has a bare plural."""
    may_qualify: bool = False
    """It is no permission, ban or price, and so may be a condition of other rules, as "a receipt is needed" is."""
    quote: Quote = Quote()
    headings: tuple[str, ...] = ()
    is_cell: bool = False

    @property
    def outcome(self) -> str:
        return Rule("", TOP, self.result).outcome
