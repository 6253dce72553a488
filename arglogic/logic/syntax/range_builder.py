"""What the grammar's rules for ranges and conditional terms build. `language.ranges` expands the first."""

from abc import ABC, abstractmethod
from typing import Any

from arglogic.errors import InputError
from arglogic.logic.language import NOT, Comparison, Formula, Symbol, Term, as_test, is_word, operators
from arglogic.logic.syntax import spellings
from arglogic.logic.syntax.chains import Chain
from arglogic.logic.syntax.driver import Token, text_of
from arglogic.logic.syntax.operands import Binder, MisplacedError, Operand

_ALWAYS, _ONE = Term("#true"), Term("1")


class RangeBuilder(ABC):
    def __init__(self) -> None:
        self.bits: dict[str, int] = {}
        """One for each quantifier's variable so far."""
        self.has_ranges = False
        self.member_variables: set[Symbol] = set()
        """Those of `count`, `sum`, `min` and `max`, which come to light only after their uses."""

    @abstractmethod
    def statement(self, *parts: Any) -> list[Formula]: ...

    @abstractmethod
    def quantifier(self, token: Token) -> list[Binder]: ...

    def named_range(self, token: Token) -> Term:
        self.has_ranges = True
        if not is_word(text_of(token)):
            raise spellings.not_a_name(token)
        return Term(text_of(token))

    def listed_range(self, opening: Token, operands: list[Operand], closing: Token) -> Term:
        self.has_ranges = True
        spellings.refuse_grouped_digits(opening, closing)
        return Term(operators.SET, tuple(operand.as_term() for operand in operands))

    def span(self, token: Token) -> Term:
        self.has_ranges = True
        return Term(operators.SPAN, tuple(Term(str(int(end))) for end in text_of(token).split("..")))

    def bounded(self, token: Token, members: Term, *dot: Token) -> list[Binder]:
        binders = self.quantifier(token)
        return [b._replace(quantifier=b.quantifier._replace(range=members), runs_on=bool(dot)) for b in binders]

    def membership(self, left: Operand, sign: Token, members: Term) -> Operand:
        step = Comparison(left.as_leading_term(), "in", members)
        whole = left.extended(left, (step, NOT) if sign.lastgroup == "NOT_IN" else step, None)
        for part in members.walk():
            whole.free |= self.bits.get(part.name, 0)
        return whole

    def conditional(self, first: Token, chain: Chain, *rest: Any) -> Operand:
        _, then, _, otherwise = rest
        parts = [*chain[::2], then, otherwise]
        term = Term(operators.CONDITIONAL, (self._test(first, chain), then.as_term(), otherwise.as_term()))
        return _operand(first, otherwise.last, term, parts)

    def counted(self, functor: Token, _: Token, variable: Operand, *rest: Any) -> Operand:
        if text_of(functor) != "count" or variable.first is not variable.last or variable.first.lastgroup != "NAME":
            raise MisplacedError(functor.start(), "unexpected 'in'", "write count(x in L), or sum(f(x) for x in L)")
        return self._aggregate(functor, [], text_of(variable.first), *rest[1:])

    def aggregated(self, functor: Token, _: Token, body: Operand, *rest: Any) -> Operand:
        _, variable, _, *others = rest
        if text_of(functor) not in ("sum", "min", "max"):
            raise MisplacedError(rest[0].start(), "unexpected 'for'", "it goes with sum, min or max")
        return self._aggregate(functor, [body], text_of(variable), *others)

    def _aggregate(self, functor: Token, body: list[Operand], variable: str, members: Term, *rest: Any) -> Operand:
        *condition, closing = rest
        test, tested = (self._test(*condition), condition[1][::2]) if condition else (_ALWAYS, [])
        term = Term(f"#{text_of(functor)}", (Term(variable), members, test, body[0].as_term() if body else _ONE))
        self.member_variables.add(Symbol(variable, 0, False))
        whole = _operand(functor, closing, term, [*body, *tested])
        whole.free &= ~self.bits.get(variable, 0)
        return whole

    def _test(self, word: Token, chain: Chain) -> Term:
        try:
            return as_test(self.statement(chain)[0])
        except InputError as error:
            raise MisplacedError(word.start(), error.cause, error.detail.lower().rstrip(".")) from None


def _operand(first: Token, last: Token, term: Term, parts: list[Operand]) -> Operand:
    whole = Operand(first, last, None, term)
    for part in parts:
        whole.free |= part.free
        whole.height = max(whole.height, part.height + part.minuses + 2)
    whole.as_term()  # to check the nesting
    return whole
