"""What atoms mean. A predicate's meaning is given once, with variables: `Loves(x, y)` means "x loves y"."""

import re
from collections.abc import Iterable, Mapping
from itertools import product

from arglogic.logic.formula import Formula, atom, atoms_of, substitute
from arglogic.logic.names import quote
from arglogic.logic.symbols import Symbol, symbols_of
from arglogic.logic.terms import MAX_NESTING, Term

_VARIABLE = re.compile(r"[u-z][0-9]*")
_WORD = re.compile(r"[\w-]+")
GAP = "_"
NUMBER = "#"
"""Stands for the number in the name and the meaning of a quantity: "x weighs # kilograms"."""


class Legend:
    """An argument's `meanings`, looked up by atom or by symbol."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.meanings = meanings
        self._general: dict[tuple[str, int], tuple[str, Term]] = {}
        for name in meanings:
            term = Term.of_atom(name) if name.count("(") < 2 else Term(quote(name))
            if re.fullmatch("[A-Z][w-z]{1,3}", name):  # as a textbook writes it: Fx
                self._general.setdefault((name[0], len(name) - 1), (name, Term(name[0], tuple(map(Term, name[1:])))))
            if len(set(term.arguments)) == len(term.arguments) and all(
                _VARIABLE.fullmatch(str(t)) for t in term.arguments
            ):
                self._general.setdefault((term.name, len(term.arguments)), (name, term))

    def about(self, formulas: Iterable[Formula], with_symbols: bool) -> dict[str, str]:
        """The meanings of the formulas' atoms, and perhaps those of their predicates, functions and names."""
        if not self.meanings:
            return {}
        formulas = list(formulas)
        names = [*atoms_of(formulas), *(map(self.key, symbols_of(formulas)) if with_symbols else ())]
        return {name: self.meanings[name] for name in names if name in self.meanings}

    def key(self, symbol: Symbol) -> str:
        """Under what a symbol's meaning is given, or nothing."""
        return self._general.get((symbol.name, symbol.arity), ("",))[0]

    def filled(self, name: str, arguments: list[str]) -> str | None:
        """What a symbol means, with words in its places. A name with gaps, like "_ loves _", is its own meaning."""
        if (name, len(arguments)) in self._general:
            key, term = self._general[name, len(arguments)]
            text = self.meanings[key].removesuffix(".")
            words = {variable.name: argument for variable, argument in zip(term.arguments, arguments, strict=True)}
            if words.keys() <= set(_WORD.findall(text)):
                return _WORD.sub(lambda word: words.get(word[0], word[0]), text)
        pieces = re.split(rf"(?<!\w){GAP}(?!\w)", Term(name).text)
        if arguments and len(pieces) == len(arguments) + 1:
            return "".join(piece + argument for piece, argument in zip(pieces, [*arguments, ""], strict=True))
        return None


def filled_name(name: str) -> str:
    """`"_ is mortal"(socrates)` is the statement "socrates is mortal". Any other atom keeps its name."""
    if not name.startswith('"') or name.count("(") > MAX_NESTING:
        return name
    return _filled(Term.of_atom(name)) or name


def _filled(term: Term) -> str | None:
    words = [_filled(argument) if argument.arguments else argument.text for argument in term.arguments]
    return None if None in words else Legend({}).filled(term.name, list(map(str, words)))


def with_gaps_filled(formula: Formula) -> Formula:
    """For a formula with no variable, so that a statement is one atom whether or not its text quantifies."""
    if not any(isinstance(step, str) and step.startswith('"') for step in formula.postfix):
        return formula
    return Formula(tuple(filled_name(step) if isinstance(step, str) else step for step in formula.postfix))


def with_gaps_opened(formula: Formula, beside: Formula) -> Formula:
    """The reverse, for the statements that are one of another formula's predicates about a single word."""
    predicates = [symbol for symbol in symbols_of([beside]) if symbol.is_predicate and symbol.arity == 1]
    opened = {}
    for name, (predicate, _, _) in product(formula.atoms, predicates):
        before, gap, after = Term(predicate).text.partition(GAP)
        word = name.removeprefix(before).removesuffix(after)
        if gap and f"{before}{word}{after}" == name and re.fullmatch(r"(?:the )?\w+", word):
            opened[name] = atom(Term(predicate).text, word)
    return substitute(formula, opened)
