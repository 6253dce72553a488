"""Decide what `>` and `-` mean where their own operands do not show it, from the rest of the argument."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from arglogic.logic import language
from arglogic.logic.language import Atom, Formula, Kind, Note, Sort, Symbol, Term, has_arithmetic, symbols_of
from arglogic.logic.syntax.builder import OpenSign
from arglogic.logic.syntax.driver import pattern_of
from arglogic.logic.syntax.operands import MisplacedError


class AmbiguousSignError(MisplacedError):
    def __init__(self, sign: OpenSign) -> None:
        left, right = sign.terms
        hint = f"to compare them, write {right} < {left}; for a conditional, write {left} -> {right}"
        super().__init__(sign.token.start(), "'>' may compare these two, or be a conditional", hint)
        self.sign = sign


def numbers_in(formulas: Sequence[Formula], declarations: Mapping[Symbol, Sort]) -> set[Symbol]:
    """The names and functions that stand for numbers, dates or choices."""
    found = set(declarations)
    if has_arithmetic(*formulas):
        entries = language.Inference(formulas, language.Signature(), False).signature.entries
        found |= {symbol for symbol, entry in entries.items() if entry.result.kind not in ("truth", "thing")}
    return found


def compared(signs: Sequence[OpenSign], formulas: Sequence[Formula], numbers: set[Symbol]) -> set[Symbol]:
    """`numbers`, and what the signs then show to be numbers too."""
    greater = [sign for sign in signs if sign.token.lastgroup == "GREATER"]
    if applied := {Symbol.of(term) for sign in greater for term in sign.terms if term.arguments}:
        functions = applied.intersection(symbols_of(formulas)) - _statements(greater, formulas)
        numbers = numbers | functions
    return _reached(numbers, signs)


def doubts(signs: Sequence[OpenSign], formulas: Sequence[Formula], text: str, is_old: bool) -> Iterator[Note]:
    """For each `>` that is read as a conditional, though nothing says so. It is an error between applied names."""
    signs = [sign for sign in signs if sign.token.lastgroup == "GREATER" and not all(map(_is_letter, sign.terms))]
    if not signs:
        return
    statements = _reached(_statements(signs, formulas), signs)
    has_arrows = has_arithmetic(*formulas) or bool(re.search(f"{pattern_of('IMPLIES')}|{pattern_of('IFF')}", text))
    for sign in signs:
        left, right = sign.terms
        if Symbol.of(left) in statements:
            continue
        ways = f"To compare them, write {right} < {left}. For a conditional, write {left} -> {right}."
        is_lower = [term.text[0].islower() for term in sign.terms]
        if left.arguments and right.arguments and all(is_lower) and not is_old:
            raise AmbiguousSignError(sign)
        is_applied = any(term.arguments and lower for term, lower in zip(sign.terms, is_lower, strict=True))
        is_alike = left.name == right.name and len(left.name) > 1 and bool(left.arguments)
        if is_applied or is_alike or (has_arrows and (any(is_lower) or len(left.name) > 1 < len(right.name))):
            yield Note(Kind.SYMBOLS, f'The > in {left} > {right} is read as "if … then". {ways}')


def _is_letter(term: Term) -> bool:
    """As textbooks write a statement: `p`, `Q`, `Fa` or `F(a)`."""
    return bool(re.fullmatch("[A-Z][0-9_]*" if term.arguments else "[p-s][0-9_]*|[A-Z][0-9_]*[a-z]{0,2}", term.name))


def _statements(signs: Sequence[OpenSign], formulas: Sequence[Formula]) -> set[Symbol]:
    """The symbols that stand as statements somewhere else than beside one of the signs, each as if it were a term."""
    uses = Counter(
        Symbol(step.predicate, len(step.arguments), False)
        for f in formulas
        for step in f.postfix
        if isinstance(step, Atom)
    )
    sides = {id(side): term for sign in signs for side, term in zip((sign.left, sign.right), sign.terms, strict=True)}
    return set(uses - Counter(map(Symbol.of, sides.values())))


def _reached(symbols: Iterable[Symbol], signs: Sequence[OpenSign]) -> set[Symbol]:
    """The two sides of a sign are of one sort."""
    neighbours = defaultdict(list)
    for sign in signs:
        left, right = map(Symbol.of, sign.terms)
        neighbours[left].append(right)
        neighbours[right].append(left)
    found = set(waiting := list(symbols))
    for symbol in waiting:
        waiting += (new := [other for other in neighbours.pop(symbol, ()) if other not in found])
        found.update(new)
    return found
