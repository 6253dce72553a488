"""`∃!x A(x)` is short for `∃x (A(x) & ∀y (A(y) -> y = x))`, and is written out as soon as its scope is known."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

from arglogic.logic.language import Formula, Term, arity, instantiate
from arglogic.logic.syntax.driver import Token
from arglogic.logic.syntax.operands import MisplacedError

_MOST_STEPS = 10_000  # each ∃! inside another doubles the formula


@dataclass(frozen=True)
class Unique:
    """A step that follows the existential quantifier of a `∃!`."""

    token: Token


def written_out(steps: Iterable[Any]) -> Formula:
    postfix: list[Any] = []
    for step in steps:
        if not isinstance(step, Unique):
            postfix.append(step)
            continue
        start = _start_of_last(postfix)
        if len(postfix) - start > _MOST_STEPS:
            raise MisplacedError(step.token.start(), "the scope of this '∃!' is too long to write out", None)
        some = Formula(tuple(postfix[start:]))
        variable, other = str(some.variable), _unused(f"{step.token.string} {some}")
        no_other = Formula.forall(other, instantiate(some, Term(other)).implies(Formula.compare(other, "=", variable)))
        postfix[start:] = Formula.exists(variable, some.operands[0] & no_other).postfix
    return Formula(tuple(postfix))


def _start_of_last(postfix: list[Any]) -> int:
    """Where the last whole formula starts."""
    start, wanted = len(postfix), 1
    while wanted:
        start -= 1
        wanted += arity(postfix[start]) - 1
    return start


def _unused(text: str) -> str:
    names = (f"{letter}{number or ''}" for number in count() for letter in "yzwu")
    return next(name for name in names if not re.search(f"{name}(?![a-z])", text))
