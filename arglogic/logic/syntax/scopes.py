"""Bracket each quantifier's scope where it is wider than one operand."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lark import Token

from arglogic.logic.budget import WORK_LIMIT, Budget
from arglogic.logic.syntax.tokens import BINARY, CLOSING, OPENING, SEPARATORS, in_terms, kind_at, made, variable_of


class Widening(NamedTuple):
    """A scope that was widened to reach a later occurrence of its variable."""

    quantifier: Token
    last: Token
    """The last token in the scope."""
    regroups: bool
    """The connectives around it no longer group as they would have."""


def with_scopes(tokens: Sequence[Token]) -> tuple[list[Token], list[Widening]]:
    """The tokens must be well-formed. Raises `LimitError` if there are far too many quantifiers."""
    scopes = _Scopes(tokens)
    # From the right, since an inner scope decides how far an outer one has to reach.
    for position in reversed([p for p, token in enumerate(tokens) if token.type == "QUANTIFIER"]):
        scopes.settle(position)
    closings = Counter(scopes.ends[position] - 1 for position in scopes.wide)
    bracketed = []
    for position, token in enumerate(tokens):
        bracketed.append(token)
        bracketed += [made("_OPEN", "(", token)] * (position in scopes.wide)
        bracketed += [made("_CLOSE", ")", token)] * closings[position]
    return bracketed, scopes.widenings[::-1]


class _Scopes:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._in_terms = list(in_terms(tokens))
        self._budget = Budget(work_limit=5 * WORK_LIMIT)
        self._bound_outside: set[int] = set()
        self.ends: dict[int, int] = {}
        """For an opening bracket and for a quantifier, the position after what it holds."""
        self.wide: set[int] = set()
        self.widenings: list[Widening] = []
        self._match_brackets()

    def _match_brackets(self) -> None:
        """Also find the quantifiers that stand in the scope of another with the same variable."""
        opened: list[int] = []
        binding: list[list[Token]] = [[]]  # for each open bracket, the quantifiers in force since then
        bound: Counter[str] = Counter()
        for position, token in enumerate(self._tokens):
            if token.type in OPENING:
                opened.append(position)
                binding.append([])
            elif token.type in CLOSING:
                self.ends[opened.pop()] = position + 1
                bound.subtract(map(variable_of, binding.pop()))
            elif token.type == "QUANTIFIER":
                if bound[variable_of(token)]:
                    self._bound_outside.add(position)
                bound[variable_of(token)] += 1
                binding[-1].append(token)
            elif token.type in BINARY or token.type in SEPARATORS:
                while binding[-1] and (token.type in SEPARATORS or not binding[-1][-1].endswith(".")):
                    bound[variable_of(binding[-1].pop())] -= 1

    def settle(self, quantifier: int) -> None:
        tokens = self._tokens
        ends = [self._operand_end(quantifier + 1)]
        while kind_at(tokens, ends[-1]) in BINARY:
            ends.append(self._operand_end(ends[-1] + 1))
        covered = len(ends) - 1  # operands after the first
        if not tokens[quantifier].endswith("."):
            last = self._last_free(quantifier, ends[0], ends[-1])
            covered = sum(end <= last for end in ends)
            ranks = [BINARY.index(tokens[end].type) for end in ends[:-1]]
            if covered:
                # The last operand that is reached is taken whole: ∀x P(x) -> Q(x) & r
                loosest = max(ranks[:covered])
                while covered < len(ranks) and (ranks[covered] < loosest or ranks[covered] == loosest > 2):
                    covered += 1
                regroups = self._rank_before(quantifier) < loosest
                self.widenings.append(Widening(tokens[quantifier], tokens[ends[covered] - 1], regroups))
        self.ends[quantifier] = ends[covered]
        if covered:
            self.wide.add(quantifier)

    def _operand_end(self, position: int) -> int:
        while (kind := kind_at(self._tokens, position)) and not (kind in BINARY or kind in SEPARATORS | CLOSING):
            self._budget.spend(1)
            position = self.ends.get(position, position + 1)
        return position

    def _last_free(self, quantifier: int, position: int, end: int) -> int:
        """The last place before `end` where the quantifier's variable would be free, or 0."""
        variable, last = variable_of(self._tokens[quantifier]), 0
        self._budget.spend(end - position)
        while position < end and quantifier not in self._bound_outside:
            token = self._tokens[position]
            if token == variable and token.type == "NAME" and self._in_terms[position]:
                last = position
            binds_again = token.type == "QUANTIFIER" and variable_of(token) == variable
            position = self.ends[position] if binds_again else position + 1
        return last

    def _rank_before(self, position: int) -> int:
        """How loosely the connective to the left of a quantifier binds."""
        while (kind := kind_at(self._tokens, position)) in ("QUANTIFIER", "_NOT"):
            position -= 1
        return BINARY.index(kind) if kind in BINARY else len(BINARY)
