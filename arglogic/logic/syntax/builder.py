"""What each rule of the grammar builds. A method gets the rule's tokens, and what its inner rules have built."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from arglogic.logic.language import (
    ASKED,
    FALSE,
    MAX_NESTING,
    NOT,
    PREDICATION,
    TRUE,
    Atom,
    Comparison,
    Formula,
    Note,
    Quantifier,
    Sort,
    Symbol,
    Term,
    comparison,
    is_operator,
    is_quantifier,
    is_word,
    leaves,
    quote,
    spell_function,
    spell_predicate,
)
from arglogic.logic.syntax import chains, roundings, spellings
from arglogic.logic.syntax.chains import Chain
from arglogic.logic.syntax.driver import Token, text_of
from arglogic.logic.syntax.operands import Binder, MisplacedError, Operand
from arglogic.logic.syntax.range_builder import RangeBuilder
from arglogic.logic.syntax.uniqueness import written_out

MAX_OPERANDS = 1_000
"""Of one sum."""


class Choices(NamedTuple):
    """How to read what one text cannot settle by itself."""

    numbers: frozenset[Symbol] = frozenset()
    """The names and functions that are known to stand for numbers or dates."""
    splits_names: bool = False
    """`Fx` is `F(x)`."""
    is_old: bool = False
    """The text was stored before there was arithmetic: a minus before a name is "not", and `max` is any function."""
    roundings: frozenset[Symbol] = frozenset()
    """Those of `round`, `floor` and `ceil` that are not the user's own."""


class Each(NamedTuple):
    """A rule holds for each member of a list."""

    variable: str
    list: str


class Declaration(NamedTuple):
    key: str
    """The symbol with its variables, as a key of `meanings`."""
    symbol: Symbol
    sort: Sort


class Definition(NamedTuple):
    """An entry of an .arg file that is no argument. What it does not give is empty."""

    key: str = ""
    meaning: str = ""
    declaration: Declaration | None = None
    version: str = ""


class OpenSign(NamedTuple):
    """A `>` that is read as a conditional, or a minus as "not", though both sides may be numbers."""

    token: Token
    left: Operand
    right: Operand
    terms: tuple[Term, Term]


class Builder(RangeBuilder):
    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self._choices = choices
        self.label: str | None = None
        self.declarations: list[tuple[Token, Declaration]] = []
        self.open_signs: list[OpenSign] = []
        self.notes: list[Note] = []
        self.split_names: dict[Atom, str] = {}
        self.each: Each | None = None
        self.may_round: dict[Symbol, bool] = {}
        """Functions such as `floor`, each with whether a use of it shows that it is about a number."""
        self._bound: Counter[str] = Counter()
        self._has_greater = False
        self._has_numbers = False

    @property
    def needs_context(self) -> bool:
        """Whether the rest of the argument may bear on what was read."""
        has_numbers = self._has_numbers or self.has_ranges or self.may_round
        return bool(self.bits or self.open_signs or self.declarations or self.split_names or has_numbers)

    # Whole texts. Each of the rules for arguments gives a list of formulas.

    def first(self, value: Any, *_: object) -> Any:
        return value

    def labelled(self, label: Token, formulas: list[Formula]) -> list[Formula]:
        self.label = spellings.label(label)
        return formulas

    def for_each(self, label: Token, each: Token, formulas: list[Formula]) -> list[Formula]:
        self.each = Each(*re.findall(r"\w+", text_of(each))[1::2])
        return self.labelled(label, formulas)

    def sequent(self, first: Any, *rest: Any) -> list[Formula]:
        return [*(first if isinstance(first, list) else ()), *rest[-1]]

    def last(self, *parts: Any) -> Any:
        return parts[-1]

    def premises(self, premise: list[Formula] | Declaration) -> list[Formula]:
        return premise if isinstance(premise, list) else []

    def more_premises(self, formulas: list[Formula], _: Token, premise: list[Formula] | Declaration) -> list[Formula]:
        formulas += self.premises(premise)
        return formulas

    def statement(self, *parts: Any) -> list[Formula]:
        steps = leaves(chains.by_precedence(self._settled(parts[-1])))
        return [written_out(steps) if self.bits else Formula(tuple(steps))]

    def conclusion(self, *parts: Any) -> list[Formula]:
        operand, *others = parts[-1]
        if not others and operand.steps is None and operand.is_term:
            return self.question(None, operand)
        return self.statement(parts[-1])

    def question(self, _: object, asked: Operand, *mark: Token) -> list[Formula]:
        return [Formula((Comparison(asked.as_term(), "=", ASKED),))]

    def version(self, _: Token, number: Token) -> Definition:
        return Definition(version=text_of(number))

    def meaning(self, operand: Operand, sign: Token, sentence: Token) -> Definition:
        if text_of(sign) != "=":
            raise MisplacedError(sign.start(), "a meaning comes after '='")
        if not isinstance(operand.steps, Atom) or operand.prefixes:
            raise MisplacedError(operand.first.start(), "only a name, a predicate or a function can have a meaning")
        return Definition(operand.steps.name, spellings.sentence(sentence))

    def declared(self, declaration: Declaration, *meaning: Token) -> Definition:
        return Definition(declaration.key, spellings.sentence(meaning[1]) if meaning else "", declaration)

    def declaration(self, token: Token, sort: Sort) -> Declaration:
        key, symbol = spellings.declared_symbol(text_of(token)[:-1].strip())
        self.declarations.append((token, found := Declaration(key, symbol, sort)))
        return found

    def sort(self, kind: Token, unit: Token | None = None) -> Sort:
        if unit and text_of(kind) not in ("number", "integer"):
            raise MisplacedError(unit.start(), f"a {text_of(kind)} has no unit")
        return Sort(text_of(kind), spellings.unit(text_of(unit)) if unit else "")

    def choice(self, values: list[str]) -> Sort:
        return Sort("choice", values=tuple(values))

    def order(self, values: list[str]) -> Sort:
        return Sort("order", values=tuple(values))

    def list_sort(self, values: list[str]) -> Sort:
        return Sort("list", values=tuple(values))

    def two_values(self, _: Token, first: Token, sign: Token, second: Token) -> list[str]:
        return self.more_values(self.values(_, first), sign, second)

    def values(self, _: Token, value: Token) -> list[str]:
        return self.more_values([], _, value)

    def more_values(self, values: list[str], _: Token, value: Token) -> list[str]:
        name = str((self.quoted if value.lastgroup == "QUOTED" else self.name)(value).term)
        if name in values:
            raise MisplacedError(value.start(), f"{name} is listed twice")
        values.append(name)
        return values

    # Formulas.

    def chain(self, operand: Operand) -> Chain:
        return [operand]

    def longer(self, chain: Chain, connective: Token, operand: Operand) -> Chain:
        chain += connective, operand
        return chain

    def longer_by_greater(self, chain: Chain, sign: Token, operand: Operand) -> Chain:
        left = chain[-1]
        if left.term is None and (operand.steps is None or left.last.lastgroup in ("NUMBER", "DATE", "MOMENT")):
            raise MisplacedError(sign.start(), "unexpected '>'", spellings.NO_CHAINS)
        if left.steps is None or operand.steps is None:
            chain[-1] = self._compared(left, ">", operand)
            return chain
        self._has_greater = True
        return self.longer(chain, sign, operand)

    def comparison(self, left: Operand, relation: Token, right: Operand) -> Operand:
        sign = spellings.sign(relation)
        if left.minuses and left.steps is not None and left.term and right.term:
            is_number = sign not in ("=", "!=") or right.steps is None or self._are_numbers(left.term, right.term)
            if self._choices.is_old or not is_number:
                self.open_signs.append(OpenSign(relation, left, right, (left.term, right.term)))
                left.minuses = 0
        return self._compared(left, sign, right)

    def _compared(self, left: Operand, relation: str, right: Operand) -> Operand:
        self._has_numbers = True
        if self._choices.is_old and left.steps is not None:
            left.minuses = 0
        return left.extended(right, comparison(left.as_leading_term(), relation, right.as_term()), None)

    def negation(self, sign: Token, operand: Operand) -> Operand:
        operand.first = sign
        operand.prefixes.append(NOT)
        return operand

    def minus(self, sign: Token, operand: Operand) -> Operand:
        term = operand.term
        if term and operand.first.lastgroup == "NUMBER":
            return Operand(sign, operand.last, None, Term(f"-{term.name}"))
        operand.minuses += operand.is_term
        return self.negation(sign, operand)

    def quantifier(self, token: Token) -> list[Binder]:
        is_universal, variables, runs_on = spellings.quantifier(token)
        is_unique = "!" in token[0]
        if is_unique and (variables[1:] or token.lastgroup == "BOUNDED"):
            raise MisplacedError(token.start(), "'∃!' takes one variable, and no range", None)
        binders = []
        for variable in variables:
            self.bits.setdefault(variable, 1 << len(self.bits))
            may_widen = not self._bound[variable]
            binders.append(Binder(Quantifier(is_universal, variable), token, runs_on, may_widen, is_unique))
            self._bound[variable] += 1
        return binders

    def quantified(self, binders: list[Binder], operand: Operand) -> Operand:
        operand.first = binders[0].token
        operand.prefixes += reversed(binders)
        self._bound.subtract(binder.quantifier.variable for binder in binders if not binder.runs_on)
        return operand

    def called(self, binders: list[Binder], chain: Chain, closing: Token) -> Operand:
        return self.quantified(binders, self.group(binders[0].token, chain, closing))

    def group(self, opening: Token, chain: Chain, closing: Token) -> Operand:
        if self.bits or self._has_greater:
            chain = self._settled(chain)
        inner = chain[0]
        if len(chain) == 1 and inner.is_term:
            height = inner.height + inner.minuses
            term = inner.as_term() if height <= MAX_NESTING else inner.term
            whole = Operand(opening, closing, inner.steps and inner.as_formula(), term, inner.free, height)
        else:
            whole = Operand(opening, closing, chains.by_precedence(chain), None)
            for operand in chain[::2] if self.bits else ():
                whole.free |= operand.free
        whole.is_bracketed = True
        return whole

    def _settled(self, chain: Chain) -> Chain:
        """With each `>` and each scope decided."""
        if self._has_greater:
            chain = self._with_comparisons(chain)
        if self.bits:
            binders = [prefix for operand in chain[::2] for prefix in operand.prefixes if isinstance(prefix, Binder)]
            self._bound.subtract(binder.quantifier.variable for binder in binders if binder.runs_on)
            chain = chains.with_scopes(chain, self.bits, self.notes) if binders else chain
        return chain

    def _with_comparisons(self, chain: Chain) -> Chain:
        settled = chain[:1]
        for token, right in zip(chain[1::2], chain[2::2], strict=True):
            left = settled[-1]
            if token.lastgroup == "GREATER" and left.term and right.is_term:
                if self._are_numbers(left.term, right.term) or self._has_variable(left.term, right.term):
                    settled[-1] = self._compared(left, ">", right)
                    continue
                self.open_signs.append(OpenSign(token, left, right, (left.term, right.term)))
            settled += token, right
        return settled

    def _are_numbers(self, *terms: Term) -> bool:
        """Whether something shows that one of the terms is no statement."""
        return any(Symbol.of(t) in self._choices.numbers or (t.is_operation and t.name != "-") for t in terms)

    def _has_variable(self, *terms: Term) -> bool:
        """A variable is no statement. But beside a predicate, as in `Fx > x`, it is more likely a slip."""
        is_variable = any(term.name in self.bits and not term.arguments for term in terms)
        return is_variable and not any(term.name[0].isupper() for term in terms)

    # Terms, and what may be terms.

    def operation(self, left: Operand, sign: Token, right: Operand) -> Operand:
        operator, first = spellings.sign(sign), left.as_leading_term()
        height = max(left.height + left.minuses, right.height + right.minuses) + 1
        if first.name == operator and first.arguments[1:] and not left.is_bracketed:
            operands, height = (*first.arguments, right.as_term()), max(left.height, right.height + right.minuses + 1)
        else:
            operands = first, right.as_term()
        if operator == "/" and first.is_number and not sign.string[sign.start() - 1].isspace():
            operands = spellings.with_unit_after_slash(first, right.as_term(), sign)
        if len(operands) > MAX_OPERANDS:
            raise MisplacedError(sign.start(), f"a sum has more terms than the limit of {MAX_OPERANDS:,}")
        if operator == "/" and operands[-1].is_number and not operands[-1].amount.value:
            raise MisplacedError(right.first.start(), "division by zero")
        return left.extended(right, None, Term(operator, operands), height)

    def name(self, token: Token) -> Operand:
        text = token[token.lastgroup or 0]
        readings = _readings(text)
        if readings is None:
            raise spellings.not_a_name(token)
        atom, term = readings
        if not (self.bits or self._choices.splits_names):
            return Operand(token, token, atom, term)
        names = [text]
        if self._choices.splits_names and PREDICATION.fullmatch(text):
            predicate, *names = re.findall(r"[A-Za-z][0-9]*", text)
            atom = Atom(predicate, tuple(map(Term, names)))
            self.split_names[atom] = text
        return Operand(token, token, atom, term, sum({self.bits.get(name, 0) for name in (text, *names)}))

    def quoted(self, token: Token) -> Operand:
        text = spellings.sentence(token)
        return Operand(token, token, Atom.named(text), Term(spell_function(text, 0)), self.bits.get(text, 0))

    def number(self, token: Token) -> Operand:
        return Operand(token, token, None, spellings.amount(token))

    def date(self, token: Token) -> Operand:
        return Operand(token, token, None, spellings.date(token))

    def asked(self, token: Token) -> Operand:
        return Operand(token, token, None, ASKED)

    def constant(self, token: Token) -> Operand:
        return Operand(token, token, (TRUE if token.lastgroup == "TRUE" else FALSE,), None)

    def arguments(self, operand: Operand) -> list[Operand]:
        return [operand]

    def more_arguments(self, operands: list[Operand], _: Token, operand: Operand) -> list[Operand]:
        operands.append(operand)
        return operands

    def application(self, functor: Token, _: Token, operands: list[Operand], closing: Token) -> Operand:
        name, arity = text_of(functor), len(operands)
        if name[0] in '"“':
            text = spellings.sentence(functor)
            predicate, function = spell_predicate(text, arity), spell_function(text, arity)
        elif not is_word(name):
            raise spellings.not_a_name(functor)
        elif is_quantifier(name, arity):
            raise MisplacedError(functor.start(), f"'{name}' is a quantifier, and needs a variable and a formula")
        else:
            predicate = name
            function = quote(name) if self._choices.is_old and is_operator(name, arity) else name
        terms = tuple([operand.as_term() for operand in operands])
        atom: Atom | None = Atom(predicate, terms)
        if function in roundings.NAMES and arity <= 2:
            symbol = Symbol(function, arity, False)
            self.may_round[symbol] = self.may_round.get(symbol, False) or roundings.shows_a_number(terms)
            if symbol in self._choices.roundings:
                atom, function = None, f"#{function}"
        if is_operator(function, arity):
            spellings.refuse_grouped_digits(functor, closing)
        whole = Operand(functor, closing, atom, Term(function, terms))
        for operand in operands:
            whole.free |= operand.free
            whole.height = max(whole.height, operand.height + operand.minuses + 1)
        whole.as_term()  # to check the nesting, which holds for a predicate too
        return whole


@lru_cache(maxsize=1 << 14)
def _readings(name: str) -> tuple[Atom, Term] | None:
    return (Atom(name), Term(name)) if is_word(name) else None
