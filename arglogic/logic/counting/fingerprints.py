"""Quick tests that equivalent formulas pass. Indexes store their results, which must not change."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, reduce
from hashlib import blake2b
from operator import and_, or_
from typing import Any

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import (
    AND,
    BOTTOM,
    IFF,
    NOT,
    OR,
    TOP,
    Atom,
    Comparison,
    Formula,
    Quantifier,
    Symbol,
    Term,
    Tree,
    as_tree,
    connect,
    evaluate,
    free_names,
    has_numbers,
    is_first_order,
    put,
    terms_of,
    unit_named,
    with_gaps_filled,
)
from arglogic.logic.solving import OPERATORS, WORK_LIMIT, Budget, is_satisfiable

_SAMPLES = 256
_ALL = (1 << _SAMPLES) - 1
_HUGE = Fraction(10**110)  # above any number that can be written
_OTHER = Term("?other")


def fingerprint(formula: Formula) -> int:
    """Its values in fixed pseudo-random situations, a bit each."""
    if plain := unquantified(formula):
        return evaluate(plain, lambda atom: _samples(atom.name)) & _ALL
    return (_truths(formula) ^ _samples(" first-order")) & _ALL


def unquantified(formula: Formula) -> Formula | None:
    """An equivalent formula with no quantifier or comparison, if one is found."""
    plain = _ground_equivalent(formula) if is_first_order(formula) else formula
    return plain and with_gaps_filled(plain)


@lru_cache(maxsize=1 << 12)
def _ground_equivalent(formula: Formula) -> Formula | None:
    with suppress(LimitError, InputError):
        ground = _ground_form(formula, budget := Budget(work_limit=WORK_LIMIT // 10))
        # Two things are too few for a variable that may be any numeral, so that case is left to the solver.
        has_numerals = any(term.is_number for step in formula.postfix for term in terms_of(step))
        may_be = (has_numerals and any(isinstance(s, Quantifier) for s in formula.postfix)) or not _truths(
            formula ^ ground
        )
        if may_be and not is_first_order(ground) and not is_satisfiable(formula ^ ground, budget):
            return ground
    return None


@lru_cache(maxsize=1 << 16)
def _samples(name: str) -> int:
    digest = blake2b(name.encode(errors="surrogatepass"), digest_size=_SAMPLES // 8).digest()
    return int.from_bytes(digest)


def _truths(formula: Formula) -> int:
    """Its truth in many structures with two things, a bit each.

    A term's bit says which thing it is. For a number, the two are a very low and a very high one.
    """
    budget = Budget(work_limit=WORK_LIMIT)

    def applied(kind: str, head: Atom | Term, values: Mapping[str, int]) -> int:
        return _entry(f"{kind} {head[0]}", [value(argument, values) for argument in head.arguments], budget)

    def value(term: Term, values: Mapping[str, int]) -> int:
        if term.is_operation or term.is_number:
            return _compared(Comparison(term, ">", Term("0")), lambda leaf: value(leaf, values), budget)
        if Symbol.of(term).is_predicate:
            return applied("truth", Atom(term.name[1:], term.arguments), values)
        return values[term.name] if not term.arguments and term.name in values else applied("value", term, values)

    def truth(tree: Tree, values: Mapping[str, int]) -> int:
        budget.spend(1)
        if isinstance(tree, Atom):
            return applied("truth", tree, values)
        if isinstance(tree, Comparison):
            if has_numbers(tree):
                return _compared(tree, lambda leaf: value(leaf, values), budget)
            return ~(value(tree.left, values) ^ value(tree.right, values))
        operator, operands, _ = tree
        if isinstance(operator, Quantifier):
            cases = [truth(operands[0], {**values, operator.variable: thing}) for thing in (0, -1)]
            return reduce(and_ if operator.universal else or_, cases)
        inner = [truth(operand, values) for operand in operands]
        if operator is NOT or operator is IFF:
            return ~reduce(int.__xor__, inner)
        return reduce(and_, inner, -1) if operator is AND else reduce(or_, inner, 0)

    return truth(as_tree(formula), {}) & _ALL


def _entry(symbol: str, arguments: list[int], budget: Budget) -> int:
    """What a table with random entries has at these arguments."""
    budget.spend(1)
    if not arguments:
        return _samples(symbol)
    first, *others = arguments
    if len(others) > 3:  # a table need not be random in every place
        return _entry(symbol, [first ^ others[0], *others[1:]], budget)
    return first & _entry(f"{symbol} 1", others, budget) | ~first & _entry(f"{symbol} 0", others, budget)


def _compared(comparison: Comparison, bits: Callable[[Term], int], budget: Budget) -> int:
    """The samples in which it holds. It is worked out once for each way in which its unknowns are high and low."""
    cases: list[tuple[int, dict[Term, bool]]] = [(_ALL, {})]
    for leaf in dict.fromkeys((*_unknowns(comparison.left), *_unknowns(comparison.right))):
        high = bits(leaf)
        split = [(samples & mask, {**signs, leaf: mask == high}) for samples, signs in cases for mask in (high, ~high)]
        cases = [case for case in split if case[0]]
        budget.spend(10 * len(cases))
    test = OPERATORS[f"#{comparison.relation}"]
    return sum(samples for samples, signs in cases if test(*(_sample(side, signs) for side in comparison.arguments)))


def _unknowns(term: Term) -> list[Term]:
    if term.is_operation:
        return [leaf for operand in term.arguments for leaf in _unknowns(operand)]
    return [] if term.is_number or term.name in term.sort.values else [term]


def _sample(term: Term, is_high: Mapping[Term, bool]) -> Any:
    """A choice is its first or its last value, which are the low and the high number."""
    if term in is_high and Symbol.of(term).is_predicate:
        return is_high[term]
    if term in is_high:
        return _HUGE if is_high[term] else -_HUGE
    if term.is_number:
        return term.amount.value * unit_named(term.amount.unit).size
    if (values := term.sort.values) and not term.arguments:
        return {values[-1]: _HUGE, values[0]: -_HUGE}.get(term.name, Fraction(values.index(term.name)))
    operands = [_sample(operand, is_high) for operand in term.arguments]
    if term.name == "/":
        return reduce(lambda left, right: left / right if right else Fraction(0), operands)
    return OPERATORS[term.name](*operands)


def _ground_form(formula: Formula, budget: Budget) -> Formula:
    """What it says if its terms are distinct, nothing is true of anything else, and every unknown number is low.

    If the formula is equivalent to one with no quantifier or comparison, like `∀x (x = a -> P(x))`, this is such a one.
    """
    constants = set(free_names(formula.postfix))
    terms = (part for step in formula.postfix for term in terms_of(step) for part in term.walk())
    named = [term for term in dict.fromkeys(terms) if all(t.arguments or t.name in constants for t in term.walk())]

    def expand(tree: Tree, values: Mapping[str, Term]) -> Formula:
        budget.spend(5)
        if isinstance(tree, Atom):
            arguments = tuple(put(term, values) for term in tree.arguments)
            return BOTTOM if any(_OTHER in t.walk() for t in arguments) else Formula((Atom(tree.predicate, arguments),))
        if isinstance(tree, Comparison):
            filled = Comparison(put(tree.left, values), tree.relation, put(tree.right, values))
            is_true = _compared(filled, lambda _: 0, budget) if has_numbers(tree) else filled.left == filled.right
            return TOP if is_true else BOTTOM
        operator, operands, _ = tree
        if isinstance(operator, Quantifier):
            cases = [expand(operands[0], {**values, operator.variable: thing}) for thing in (*named, _OTHER)]
            return connect(AND if operator.universal else OR, cases)
        inner = [expand(operand, values) for operand in operands]
        return ~inner[0] if operator is NOT else connect(operator, inner)

    return expand(as_tree(formula), {})
