"""An argument as a TPTP problem: in `tff` if it has numbers, dates or choices, and otherwise in `fof`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from arglogic.errors import InputError
from arglogic.logic.language import (
    ADD_MONTHS,
    INTEGER,
    RATIONAL,
    THING,
    Atom,
    Comparison,
    Formula,
    Quantifier,
    Rope,
    Sort,
    Symbol,
    Term,
    arity,
    binders,
    formula_of,
    has_arithmetic,
    has_numbers,
    is_whole,
    join,
    operators,
    steps_of,
    terms_of,
    typed,
)
from arglogic.logic.syntax import Argument

_CONNECTIVES = ("$true", "$false", "~ ", " & ", " <~> ", " | ", " => ", " <=> ")
_TYPES = {"truth": "$o", "thing": "$i", "number": "$rat", "integer": "$int", "date": "$int"}
_TYPES |= {"moment": "$rat", "time": "$rat"}
_RELATIONS = {"<": "$less", "<=": "$lesseq", ">": "$greater", ">=": "$greatereq"}
_OPERATORS = {"+": "$sum", "-": "$difference", "*": "$product", "/": "$quotient"}
_NAMED = {
    "#floor": "$to_int({0})",
    "#ceil": "$uminus($to_int($uminus({0})))",
    "#round": "$ite($less({0}, 0/1), $uminus($to_int($difference(1/2, {0}))), $to_int($sum({0}, 1/2)))",
    "#clock": "$difference({0}, $product(1440/1, $floor($quotient({0}, 1440/1))))",
}

# The axioms of the functions that TPTP lacks.
_EXTREME = "! [X: {0}, Y: {0}] : (({1}(X, Y) => ({2}(X, Y) = X)) & (~ {1}(X, Y) => ({2}(X, Y) = Y)))"
_FIRST_DAY = (  # months count from March of the year 0, so that a leap day ends a year
    "! [N: $int, Y: $int] : ((Y = $quotient_e(N, 12)) => ({0}(N) = $sum($sum($difference($sum($product(365, Y), "
    "$quotient_e(Y, 4)), $quotient_e(Y, 100)), $quotient_e(Y, 400)), "
    "$difference($quotient_e($sum($product(153, $remainder_e(N, 12)), 2), 5), 305))))"
)
_ADD_MONTHS = (
    "! [D: $int, K: $int, N: $int] : (($lesseq({1}(N), D) & $less(D, {1}($sum(N, 1)))) => ({0}(D, K) = "
    "{2}($sum({1}($sum(N, K)), $difference(D, {1}(N))), $difference({1}($sum($sum(N, K), 1)), 1))))"
)


def as_tptp(argument: Argument) -> str:
    if argument.asked:
        raise InputError("this asks for a value, and states nothing", "`ask` gives the value.")
    writer = _Writer(argument.formulas)
    *premises, conclusion = map(writer.formula, writer.formulas)
    form = "tff" if writer.is_typed else "fof"
    lines = [*writer.declarations(), *writer.definitions] if writer.is_typed else []
    lines += [f"{form}(premise{number}, axiom, {premise})." for number, premise in enumerate(premises, 1)]
    return "\n".join([*lines, f"{form}(conclusion, conjecture, {conclusion}).\n"])


class _Writer:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        # Only an identity can tell a numeral that is one of the things from a number.
        has_identity = any(isinstance(step, Comparison) and not has_numbers(step) for step in steps_of(formulas))
        self._signature, self.formulas = typed(formulas, numerals_are_numbers=not has_identity)
        steps = steps_of(self.formulas)
        terms = {part: None for step in steps for term in terms_of(step) for part in term.walk()}
        numerals = [term for term in terms if term.is_number]
        self._things = [numeral for numeral in numerals if numeral.sort == THING]
        self._choices = list({term.sort: None for term in terms if term.sort.values})
        self.is_typed = bool(numerals) or has_arithmetic(*formulas)
        self._all_whole = not has_arithmetic(*formulas) and all(n.amount.value.denominator == 1 for n in numerals)
        self._taken: set[str] = set()
        self._names: dict[object, str] = {symbol: self._new_name(symbol.text) for symbol in self._signature.entries}
        for sort in self._choices:
            self._names[sort] = self._new_name("choice")
            self._names |= {(sort, value): self._new_name(Term(value).text) for value in sort.values}
        self.definitions: list[str] = []

    def declarations(self) -> Iterator[str]:
        for number, sort in enumerate(self._choices, 1):
            values = [self._names[sort, value] for value in sort.values]
            yield f"tff(choice{number}, type, {self._names[sort]}: $tType)."
            for place, value in enumerate(values, 1):
                yield f"tff(choice{number}_{place}, type, {value}: {self._names[sort]})."
            one_of = f"! [X: {self._names[sort]}] : ({' | '.join(f'(X = {value})' for value in values)})"
            distinct = [f"({first} != {second})" for first, second in combinations(values, 2)]
            yield f"tff(choice{number}_values, axiom, ({' & '.join([f'({one_of})', *distinct])}))."
        for number, (symbol, (arguments, result, _)) in enumerate(self._signature.entries.items(), 1):
            comment = (
                f" % in {ascii(result.unit)[1:-1]}"
                if result.unit
                else " % a day's number"
                if result.kind == "date"
                else ""
            )
            yield f"tff(symbol{number}, type, {self._names[symbol]}: {self._mapping(arguments, result)}).{comment}"

    def formula(self, formula: Formula, outer: Mapping[str, str] = {}) -> str:
        names = dict.fromkeys(step.variable for step in reversed(formula.postfix) if isinstance(step, Quantifier))
        letters = {name: f"X{number}" for number, name in enumerate(names, 1)}
        stack: list[Rope] = []
        for step, bound in zip(formula.postfix, binders(formula.postfix), strict=True):
            variables = {**outer, **{name: letters[name] for name in bound}}
            if isinstance(step, Atom):
                stack.append(self._applied(step, variables))
            elif isinstance(step, Comparison):
                as_rational = any(side.sort.is_dense for side in step.arguments)
                left, right = (self._term(side, variables, as_rational) for side in step.arguments)
                stack.append(
                    f"({left} = {right})" if step.relation == "=" else _call(_RELATIONS[step.relation], left, right)
                )
            elif isinstance(step, Quantifier):
                declared = letters[step.variable] + (f": {self._type(step.sort)}" if self.is_typed else "")
                stack[-1] = f"{'!' if step.universal else '?'} [{declared}] : ", stack[-1]
            elif arity(step) == 2:
                stack[-2:] = [("(", stack[-2], _CONNECTIVES[step], stack[-1], ")")]
            else:
                stack.append((_CONNECTIVES[step], stack.pop()) if arity(step) else _CONNECTIVES[step])
        return join(stack[0])

    def _term(self, term: Term, variables: Mapping[str, str], as_rational: bool = False) -> str:
        as_rational = as_rational and not self._all_whole
        if term in self._things:
            return self._as_thing(term.amount.value)
        if term.is_number:
            return _number(term.amount.value, as_rational or not is_whole(term))
        if as_rational and is_whole(term):
            return _call("$to_rat", self._term(term, variables))
        if term.name in operators.OPERATORS:
            return self._named_operation(term, variables)
        if term.is_operation or term.name == ADD_MONTHS:
            return self._operation(
                term, [self._term(part, variables, term.sort == RATIONAL) for part in term.arguments]
            )
        if not term.arguments and (name := variables.get(term.name) or self._names.get((term.sort, term.name))):
            return name
        return self._applied(term, variables)

    def _applied(self, applied: Atom | Term, variables: Mapping[str, str]) -> str:
        places = zip(applied.arguments, self._signature[symbol := Symbol.of(applied)].arguments, strict=True)
        return _call(
            self._names[symbol],
            *(self._term(term, variables, sort.is_number or sort.is_dense) for term, sort in places),
        )

    def _operation(self, term: Term, operands: list[str]) -> str:
        found, *others = operands
        if term.name == ADD_MONTHS:
            first_day = self._defined("first_day", (INTEGER,), INTEGER, _FIRST_DAY)
            others_used = first_day, self._extreme("min", INTEGER)
            return _call(self._defined("add_months", (INTEGER, INTEGER), INTEGER, _ADD_MONTHS, *others_used), *operands)
        if not others:
            opposite = _call("$uminus", found)
            return opposite if term.name == "-" else _call(self._extreme("max", term.sort), found, opposite)
        operator = _OPERATORS.get(term.name) or self._extreme(term.name, term.sort)
        for other in others:
            found = _call(operator, found, other)
        return found

    def _named_operation(self, term: Term, variables: Mapping[str, str]) -> str:
        name, arguments, sort = term
        if name == operators.CONDITIONAL:
            branches = (self._term(branch, variables, sort.is_dense) for branch in arguments[1:])
            return _call("$ite", self.formula(formula_of(arguments[0]), variables), *branches)
        if name == operators.ADD_BUSINESS_DAYS:
            raise InputError("business days cannot be written in TPTP", "Export to SMT-LIB.")
        return _NAMED[name].format(self._term(arguments[0], variables, as_rational=True))

    def _extreme(self, operator: str, sort: Sort) -> str:
        axiom = _EXTREME.format(self._type(sort), "$less" if operator == "min" else "$greater", "{0}")
        return self._defined(f"{operator}_{self._type(sort)[1:]}", (sort, sort), sort, axiom)

    def _as_thing(self, value: Fraction) -> str:
        """Things that have different values are different."""
        numeral = _number(value, not self._all_whole)
        thing = _call(self._defined("thing", (RATIONAL,), THING), numeral)
        value_of = self._defined("value", (THING,), RATIONAL)
        if (key := ("thing", value)) not in self._names:
            self._names[key] = thing
            self.definitions.append(f"tff(numeral{len(self.definitions)}, axiom, ({value_of}({thing}) = {numeral})).")
        return thing

    def _defined(self, name: str, arguments: Sequence[Sort], result: Sort, axiom: str = "", *others: str) -> str:
        """The name of a function that TPTP lacks, which is declared on its first use."""
        if name not in self._names:
            self._names[name] = own = self._new_name(name)
            self.definitions.append(f"tff({name}_type, type, {own}: {self._mapping(arguments, result)}).")
            self.definitions += [f"tff({name}, axiom, {axiom.format(own, *others)})."] if axiom else []
        return self._names[name]

    def _type(self, sort: Sort) -> str:
        return self._names[sort] if sort.values else "$int" if sort.is_number and self._all_whole else _TYPES[sort.kind]

    def _mapping(self, arguments: Sequence[Sort], result: Sort) -> str:
        taken = " * ".join(map(self._type, arguments))
        return (f"({taken}) > " if arguments[1:] else f"{taken} > " if arguments else "") + self._type(result)

    def _new_name(self, text: str) -> str:
        name = text.encode("unicode_escape").decode()
        while name in self._taken:  # provers want one arity for each name
            name += "_"
        self._taken.add(name)
        return name if re.fullmatch(r"[a-z]\w*", name) else "'" + re.sub(r"['\\]", r"\\\g<0>", name) + "'"


def _number(value: Fraction, as_rational: bool) -> str:
    return f"{value.numerator}/{value.denominator}" if as_rational else str(value)


def _call(head: str, *arguments: str) -> str:
    return f"{head}({', '.join(arguments)})" if arguments else head
