"""Typed formulas in SMT-LIB, for Z3 and for export."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from arglogic.errors import InputError
from arglogic.logic.language import (
    ADD_MONTHS,
    ASKED,
    RATIONAL,
    THING,
    Atom,
    Comparison,
    Formula,
    Quantifier,
    Rope,
    Signature,
    Sort,
    Symbol,
    Term,
    arity,
    binders,
    is_whole,
    join,
    operators,
    steps_of,
    terms_of,
)

_CONNECTIVES = ("true", "false", "not", "and", "xor", "or", "=>", "=")
_SORTS = {"truth": "Bool", "thing": "Thing", "number": "Real", "integer": "Int", "date": "Int"}
_SORTS |= {"moment": "Real", "time": "Real"}
_OF_TESTS = {"#implies": "=>", "#iff": "="}

# Months count from March of the year 0, so that a leap day ends a year (Hinnant's civil-date algorithms).
_CALENDAR = """\
(define-fun first_day ((n Int)) Int (let ((y (div n 12)) (m (mod n 12)))
  (+ (* 365 y) (div y 4) (- (div y 100)) (div y 400) (div (+ (* 153 m) 2) 5) (- 305))))
(define-fun month_of ((d Int)) Int (let ((era (div (+ d 305) 146097)) (day (mod (+ d 305) 146097)))
  (let ((y (div (+ day (- (div day 1460)) (div day 36524) (- (div day 146096))) 365)))
    (+ (* 4800 era) (* 12 y) (div (+ (* 5 (- day (* 365 y) (div y 4) (- (div y 100)))) 2) 153)))))
(define-fun add_months ((d Int) (k Int)) Int (let ((n (month_of d)))
  (let ((same (+ d (- (first_day (+ n k)) (first_day n)))) (last (- (first_day (+ n k 1)) 1)))
    (ite (< same last) same last))))"""
_BUSINESS_DAYS = """\
(define-fun weekdays_to ((d Int)) Int (let ((r (mod (- d 1) 7))) (+ (* 5 (div (- d 1) 7)) (ite (< r 5) (+ r 1) 5))))
(define-fun weekday ((n Int)) Int (+ (* 7 (div (- n 1) 5)) (mod (- n 1) 5) 1))
(define-fun add_business_days ((d Int) (k Int)) Int
  (ite (> k 0) (weekday (+ (weekdays_to d) k)) (ite (< k 0) (weekday (+ (weekdays_to (- d 1)) 1 k)) d)))"""
_HELPERS = {
    "add_months": _CALENDAR,
    "add_business_days": _BUSINESS_DAYS,
    "floor_of": "(define-fun floor_of ((x Real)) Int (to_int x))",
    "ceil_of": "(define-fun ceil_of ((x Real)) Int (- (to_int (- x))))",
    "round_of": "(define-fun round_of ((x Real)) Int (ite (< x 0.0) (- (to_int (- 0.5 x))) (to_int (+ x 0.5))))",
    "clock_of": "(define-fun clock_of ((x Real)) Real (- x (* 1440.0 (to_real (to_int (/ x 1440.0))))))",
    "divide": "(declare-fun by_zero (Real) Real)\n"
    "(define-fun divide ((x Real) (y Real)) Real (ite (= y 0.0) (by_zero x) (/ x y)))",
    **{
        f"{name}_{sort}": f"(define-fun {name}_{sort} ((x {sort}) (y {sort})) {sort} (ite ({relation} x y) x y))"
        for name, relation in (("min", "<"), ("max", ">"))
        for sort in ("Int", "Real")
    },
    **{f"abs_{s}": f"(define-fun abs_{s} ((x {s})) {s} (ite (< x (- x)) (- x) x))" for s in ("Int", "Real")},
}


class SmtWriter:
    """Symbols are numbered, so no name of the user's is ever part of the code. A date is its day's number."""

    def __init__(self, signature: Signature, formulas: Sequence[Formula]) -> None:
        self.signature = signature
        self._steps = steps = steps_of(formulas)
        self.terms = list({part: None for step in steps for term in terms_of(step) for part in term.walk()})
        self.numerals = [term for term in self.terms if term.is_number and term.sort == THING]
        symbols = [*signature.entries, *map(Symbol.of, self.numerals)]
        self.names = {symbol: f"a{number}" for number, symbol in enumerate(symbols, 1)}
        self.sorts = [sort for entry in signature.entries.values() for sort in (entry.result, *entry.arguments)]
        self.sorts += [term.sort for term in self.terms] + [s.sort for s in steps if isinstance(s, Quantifier)]
        choices = dict.fromkeys(sort for sort in self.sorts if sort.values)
        self.choices = {sort: f"Choice{number}" for number, sort in enumerate(choices, 1)}
        self._defined: set[str] = set()
        self._pending: list[str] = []

    def declarations(self) -> Iterator[tuple[str, Symbol | Sort | None]]:
        """Each line, with what it declares."""
        if THING in self.sorts:
            yield "(declare-sort Thing 0)", None
        for sort, name in self.choices.items():
            yield f"(declare-datatype {name} ({' '.join(f'({self.choice(sort, v)})' for v in sort.values)}))", sort
        for symbol, name in self.names.items():
            entry = self.signature.entries.get(symbol)
            arguments, result = (entry.arguments, entry.result) if entry else ((), THING)
            yield f"(declare-fun {name} ({' '.join(map(self.sort, arguments))}) {self.sort(result)})", symbol
        if self.numerals[1:]:
            yield f"(assert (distinct {' '.join(self.names[Symbol.of(numeral)] for numeral in self.numerals)}))", None

    def arguments(self, symbol: Symbol, place: int) -> list[Term]:
        """The terms that stand in one place of a symbol."""
        uses: list[Atom | Term] = [*(step for step in self._steps if isinstance(step, Atom)), *self.terms]
        return [use.arguments[place] for use in uses if Symbol.of(use) == symbol]

    def leave_calendar_open(self) -> str:
        """The declaration to use in place of the calendar's definition, by one who will supply its values."""
        self._defined.add("add_months")
        return "(declare-fun add_months (Int Int) Int)"

    def helpers(self) -> list[str]:
        """The definitions that what was written since the last call needs."""
        found, self._pending = self._pending, []
        return found

    def sort(self, sort: Sort) -> str:
        return self.choices[sort] if sort.values else _SORTS[sort.kind]

    def choice(self, sort: Sort, value: str) -> str:
        return f"{self.choices[sort].lower()}_{sort.values.index(value) + 1}"

    def formula(self, formula: Formula, free: Mapping[str, str] = {}) -> str:
        """`free` has the code for variables that the formula does not bind."""
        stack: list[Rope] = []
        for position, (step, bound) in enumerate(zip(formula.postfix, binders(formula.postfix), strict=True)):
            variables = {**free, **{name: f"x{place}" for name, place in bound.items()}} if bound else free
            if isinstance(step, Atom):
                stack.append(self._applied(step, variables))
            elif isinstance(step, Comparison):
                stack.append(_call(step.relation, self._alike(step.arguments, variables)))
            elif isinstance(step, Quantifier):
                word = "forall" if step.universal else "exists"
                stack[-1] = f"({word} ((x{position} {self.sort(step.sort)})) ", stack[-1], ")"
            elif count := arity(step):
                stack[-count:] = [(f"({_CONNECTIVES[step]}", *((" ", part) for part in stack[-count:]), ")")]
            else:
                stack.append(_CONNECTIVES[step])
        return join(stack[0])

    def term(self, term: Term, variables: Mapping[str, str] = {}, as_real: bool = False) -> str:
        if term.is_number and term.sort != THING:
            return smt_number(term.amount.value, as_real or not is_whole(term))
        if as_real and is_whole(term):
            return f"(to_real {self.term(term, variables)})"
        if term.name in (ADD_MONTHS, operators.ADD_BUSINESS_DAYS):
            helper = self._helper("add_months" if term.name == ADD_MONTHS else "add_business_days")
            return _call(helper, [self.term(part, variables) for part in term.arguments])
        if term.name in operators.OPERATORS:
            return self._named_operation(term, variables)
        if term.is_operation:
            return self._operation(term, variables)
        if term.name == ASKED.name:
            raise InputError("this asks for a value, and states nothing", "`ask` gives the value.")
        if not term.arguments and term.name in variables:
            return variables[term.name]
        if not term.arguments and term.name in term.sort.values:
            return self.choice(term.sort, term.name)
        return self._applied(term, variables)

    def _applied(self, applied: Atom | Term, variables: Mapping[str, str]) -> str:
        symbol = Symbol.of(applied)
        if not symbol.arity:
            return self.names[symbol]
        places = zip(applied.arguments, self.signature[symbol].arguments, strict=True)
        return _call(
            self.names[symbol], [self.term(term, variables, sort.is_number or sort.is_dense) for term, sort in places]
        )

    def _alike(self, terms: Sequence[Term], variables: Mapping[str, str]) -> list[str]:
        as_real = any(term.sort.is_dense for term in terms)
        return [self.term(term, variables, as_real) for term in terms]

    def _operation(self, term: Term, variables: Mapping[str, str]) -> str:
        is_real = term.sort == RATIONAL
        found, *others = operands = [self.term(part, variables, is_real) for part in term.arguments]
        if term.name in ("+", "-", "*"):
            return _call(term.name, operands)
        if term.name == "/":
            for divisor, code in zip(term.arguments[1:], others, strict=True):
                found = _call("/" if divisor.is_number else self._helper("divide"), [found, code])
            return found
        helper = self._helper(f"{term.name}_{'Real' if is_real else 'Int'}")
        for other in others:
            found = _call(helper, [found, other])
        return found if others else _call(helper, [found])

    def _named_operation(self, term: Term, variables: Mapping[str, str]) -> str:
        name, arguments, sort = term
        if name == operators.CONDITIONAL:
            return _call("ite", [self.term(part, variables, sort.is_dense) for part in arguments])
        if name in operators.TESTS:
            head = _OF_TESTS.get(name, name[1:])
            return _call(head, self._alike(arguments, variables)) if arguments else head
        return _call(self._helper(f"{name[1:]}_of"), [self.term(arguments[0], variables, as_real=True)])

    def _helper(self, name: str) -> str:
        if name not in self._defined:
            self._defined.add(name)
            self._pending.append(_HELPERS[name])
        return name


def smt_number(value: Fraction | int, as_real: bool = False) -> str:
    point = ".0" if as_real or value.denominator > 1 else ""
    text = f"{abs(value.numerator)}{point}"
    if value.denominator > 1:
        text = f"(/ {text} {value.denominator}.0)"
    return f"(- {text})" if value < 0 else text


def _call(head: str, arguments: Sequence[str]) -> str:
    return f"({head} {' '.join(arguments)})"
