"""What the builder knows of a stretch of text before it is clear whether that is a term or a formula."""

from typing import NamedTuple

from arglogic.logic.language import MAX_NESTING, Quantifier, Term
from arglogic.logic.syntax.driver import Token, end_of


class MisplacedError(Exception):
    """Something that the grammar lets through, but that cannot stand. With None for a hint, one is looked for."""

    def __init__(self, position: int, cause: str, hint: str | None = "") -> None:
        self.position, self.cause, self.hint = position, cause, hint


class Binder(NamedTuple):
    """A quantifier whose scope may be wider than its operand."""

    quantifier: Quantifier
    token: Token
    runs_on: bool
    """It has a dot, so its scope is all the rest of its chain."""
    may_widen: bool
    """No outer quantifier binds its variable."""
    is_unique: bool = False


class Operand:
    """A name or an application has both readings. A prefix applies to whichever is taken."""

    __slots__ = ("first", "free", "height", "is_bracketed", "last", "minuses", "prefixes", "steps", "term")

    def __init__(self, first: Token, last: Token, steps: object, term: Term | None, free: int = 0, height: int = 0):
        self.first, self.last = first, last
        self.steps = steps
        """As a formula, in nested tuples. None if it can only be a term."""
        self.term = term
        self.free = free
        """A bit for each variable that is free in it."""
        self.height = height
        """Of the term."""
        self.prefixes: list[object] = []
        """The innermost first."""
        self.minuses = 0
        """How many of the innermost prefixes are minus signs."""
        self.is_bracketed = False

    @property
    def is_term(self) -> bool:
        """Whether it can be a term, prefixes and all."""
        return self.term is not None and self.minuses == len(self.prefixes)

    @property
    def text(self) -> str:
        return " ".join(self.first.string[self.first.start() : end_of(self.last)][:1000].split())

    def as_formula(self) -> object:
        """Any quantifier among its prefixes must have its scope by now."""
        if self.steps is None:
            raise MisplacedError(self.first.start(), f"'{self.text[:40]}' is a term, where a formula is needed", None)
        return (self.steps, *self.prefixes) if self.prefixes else self.steps

    def as_term(self) -> Term:
        if not self.is_term:
            raise self._no_term()
        return self.as_leading_term()

    def as_leading_term(self) -> Term:
        """For the start of a sum or of a comparison, whose other prefixes go before the whole."""
        if self.height + self.minuses > MAX_NESTING:
            raise MisplacedError(self.first.start(), f"a term is nested deeper than the limit of {MAX_NESTING} levels")
        if (term := self.term) is None:
            raise self._no_term()
        for _ in range(self.minuses):
            term = Term("-", (term,))
        return term

    def extended(self, right: "Operand", steps: object, term: Term | None, height: int = 0) -> "Operand":
        """The operand that runs from this one to `right`."""
        whole = Operand(self.first, right.last, steps, term, self.free | right.free, height)
        whole.prefixes = self.prefixes[self.minuses :]
        return whole

    def _no_term(self) -> MisplacedError:
        return MisplacedError(self.first.start(), f"'{self.text[:40]}' is a formula, where a term is needed")
