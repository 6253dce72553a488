"""Which names in a formula are variables, and which are constants."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from arglogic.logic.language.steps import Quantifier, Step, arity, terms_of


def with_scopes(postfix: Sequence[Step]) -> Iterator[tuple[Step, Mapping[str, int]]]:
    """The steps from last to first, each with the number of quantifiers that bind each name there."""
    bound: Counter[str] = Counter()
    scopes: list[tuple[str, int]] = []  # a variable, and how many operands are missing once its scope is read
    missing = 1
    for step in reversed(postfix):
        yield step, bound
        if isinstance(step, Quantifier):
            bound[step.variable] += 1
            scopes.append((step.variable, missing - 1))
        missing += arity(step) - 1
        while scopes and scopes[-1][1] == missing:
            bound[scopes.pop()[0]] -= 1


@lru_cache(maxsize=1 << 14)
def names_in(step: Step) -> tuple[str, ...]:
    """The names, variables and numbers in a step's terms, from left to right."""
    return tuple(part.name for term in terms_of(step) for part in term.walk() if not part.arguments)


def free_names(postfix: Sequence[Step]) -> list[str]:
    """The names and numbers that no quantifier binds, in order of first appearance."""
    found = [[name for name in names_in(step) if not bound[name]] for step, bound in with_scopes(postfix)]
    return list(dict.fromkeys(name for names in reversed(found) for name in names))


def binders(postfix: Sequence[Step]) -> list[Mapping[str, int]]:
    """For each step, the position of the quantifier that binds each variable there."""
    found: list[Mapping[str, int]] = []
    waiting: list[Mapping[str, int]] = [{}]  # for each operand that is still to come, from last to first
    for position in reversed(range(len(postfix))):
        found.append(bound := waiting.pop())
        step = postfix[position]
        waiting += [{**bound, step.variable: position}] if isinstance(step, Quantifier) else [bound] * arity(step)
    return found[::-1]
