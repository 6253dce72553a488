"""Group a chain of operands and connectives: first by the scopes of its quantifiers, and then by precedence."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from arglogic.logic.language import AND, IFF, IMPLIES, OR, XOR, Connective, Kind, Note
from arglogic.logic.syntax.driver import Token, end_of
from arglogic.logic.syntax.operands import Binder, MisplacedError, Operand
from arglogic.logic.syntax.uniqueness import Unique

Chain: TypeAlias = list[Any]
"""Operands, with a connective's token between each two."""

CONNECTIVES: Mapping[str | None, Connective] = {
    "AND": AND,
    "TEXTBOOK_AND": AND,
    "XOR": XOR,
    "OR": OR,
    "TEXTBOOK_OR": OR,
    "IMPLIES": IMPLIES,
    "GREATER": IMPLIES,
    "IFF": IFF,
}


def by_precedence(chain: Chain) -> object:
    """The formula's steps, in nested tuples. The conditional groups to the right, and the others to the left."""
    if len(chain) == 3:
        return chain[0].as_formula(), chain[2].as_formula(), CONNECTIVES[chain[1].lastgroup]
    steps = [chain[0].as_formula()]
    waiting: list[Connective] = []
    for position in range(1, len(chain), 2):
        connective = CONNECTIVES[chain[position].lastgroup]
        while waiting and (waiting[-1] < connective or waiting[-1] is connective is not IMPLIES):
            if waiting[-1] is IFF:
                raise MisplacedError(chain[position].start(), "unexpected '<->'", "a chain of '<->' needs brackets")
            steps.append(waiting.pop())
        waiting.append(connective)
        steps.append(chain[position + 1].as_formula())
    return (*steps, *reversed(waiting))


class _Link(NamedTuple):
    token: Token
    operand: Operand
    free: int
    """The variables that are free in this operand, or in any to its right."""

    @property
    def connective(self) -> Connective:
        return CONNECTIVES[self.token.lastgroup]


def with_scopes(chain: Chain, bits: Mapping[str, int], notes: list[Note]) -> Chain:
    """The chain with each quantifier's whole scope as one operand. Adds a note for each scope that is widened."""
    rest: list[_Link] = []  # what is to the right, with the nearest last
    found: list[Note] = []
    # From the right, since an inner scope decides how far an outer one has to reach.
    for position in range(len(chain) - 1, -1, -2):
        operand = chain[position]
        prefixes, operand.prefixes = operand.prefixes, []
        for prefix in prefixes:
            if not isinstance(prefix, Binder):
                operand.prefixes.append(prefix)
                continue
            bit = bits[prefix.quantifier.variable]
            if covered := _covered(prefix, bit, rest):
                scope = [operand, *(part for link in covered for part in link[:2])]
                free = operand.free
                for link in covered:
                    free |= link.operand.free
                operand = Operand(operand.first, covered[-1].operand.last, by_precedence(scope), None, free)
                if not prefix.runs_on:
                    found.append(
                        _widened(prefix, covered, CONNECTIVES[chain[position - 1].lastgroup] if position else None)
                    )
            operand.prefixes.append(prefix.quantifier)
            if prefix.is_unique:
                operand.prefixes.append(Unique(prefix.token))
            operand.free &= ~bit
        if position:
            rest.append(_Link(chain[position - 1], operand, operand.free | (rest[-1].free if rest else 0)))
    notes += reversed(found)
    return [operand, *(part for link in reversed(rest) for part in link[:2])]


def _covered(binder: Binder, bit: int, rest: list[_Link]) -> list[_Link]:
    """Take from `rest` what is in the quantifier's scope."""
    covered = []
    while rest and (binder.runs_on or (binder.may_widen and rest[-1].free & bit)):
        covered.append(rest.pop())
    if covered:
        # The last operand that is reached is taken whole: ∀x P(x) -> Q(x) & r
        loosest = max(link.connective for link in covered)
        while rest and (rest[-1].connective < loosest or rest[-1].connective is loosest >= IMPLIES):
            covered.append(rest.pop())
    return covered


def _widened(binder: Binder, covered: Sequence[_Link], before: Connective | None) -> Note:
    span = binder.token.start(), end_of(covered[-1].operand.last)
    words = " ".join(binder.token.string[span[0] : span[1]][:1000].split())
    shown = words if len(words) <= 120 else f"{words[:120]}…"
    universal, variable, *_ = binder.quantifier
    text = f"The scope of {'∀' if universal else '∃'}{variable} is widened to reach the last {variable} in {shown}."
    if before is not None and before < max(link.connective for link in covered):
        return Note(Kind.REGROUPED, f"{text} That regroups the connectives: add brackets.")
    return Note(Kind.WIDENED, text)
