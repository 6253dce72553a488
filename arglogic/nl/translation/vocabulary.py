"""The symbols that a model declares, and the formulas that it writes with them.

Each symbol is renamed after its meaning, as the rules reader names its own. So one statement is one atom in every text,
whatever the model called it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from arglogic.errors import InputError
from arglogic.logic.language import (
    GAP,
    NUMBER,
    Atom,
    Expanded,
    Formula,
    Sort,
    Symbol,
    Term,
    is_word,
    normalise,
    rename,
    spell_function,
    symbols_of,
)
from arglogic.logic.syntax import Text, parse_sorts, parse_texts
from arglogic.nl.translation.replies import Declared

_SYMBOL = re.compile(r"(\w+)(?:\(([\w\s,]*)\))?")
_VARIABLE = re.compile(r"[u-z][0-9]*")
_WORD = re.compile(r"[\w-]+")


@dataclass(frozen=True)
class Vocabulary:
    names: Mapping[Symbol, str] = field(default_factory=dict)
    """Our name for each of the model's symbols."""
    sorts: Mapping[Symbol, Sort] = field(default_factory=dict)
    """Of the model's numbers, dates and choices."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """Under our names, as an `Argument` has them."""

    def extended(self, symbols: Iterable[Declared]) -> "Vocabulary":
        """Raises `InputError` for a faulty declaration, and for one that changes a known symbol."""
        names, sorts, meanings = dict(self.names), dict(self.sorts), dict(self.meanings)
        # Lists and choices come first, as their members keep their names.
        for declared in sorted(symbols, key=lambda declared: " of " not in declared.sort):
            try:
                symbol, variables = _symbol(declared)
                meaning = _meaning(declared, variables)
                if declared.sort.startswith("list"):
                    _add_list(declared, names, sorts)
                    meanings.setdefault(symbol.name, meaning)
                    continue
                if declared.sort == "thing" and any(symbol.name in sort.values for sort in sorts.values()):
                    continue
                name = _free_name(symbol, meaning, variables, meanings)
                if symbol in names and names[symbol] not in (name, _name_for(meaning, variables)):
                    raise InputError("it has another meaning already")
                name = names.setdefault(symbol, name)
                if declared.sort not in ("truth", "thing"):
                    sorts.setdefault(symbol, _sort(declared))
            except InputError as error:
                raise InputError(error.cause, error.detail, f"the symbol {declared.symbol}") from None
            meanings.setdefault(_key(name, variables), meaning)
        return Vocabulary(names, sorts, meanings)

    def formula(self, text: str, may_ask: bool = False) -> Formula:
        """In our names. Raises `InputError` for bad syntax, and for a symbol that is not declared."""
        parsed = parse_texts([Text(text, "conclusion" if may_ask else "statement")], declarations=self.sorts)
        (formula,) = parsed.formulas
        if parsed.notes:
            raise InputError(f"{text} is not clear", parsed.notes[0].text)
        values = {value for sort in self.sorts.values() for value in sort.values}
        for symbol in symbols_of([formula]):
            if not (symbol in self.names or symbol.is_number or symbol.name in values):
                use = "a statement or predicate (sort truth)" if symbol.is_predicate else "a thing or an amount"
                advice = f"It stands as {use} with {symbol.arity} arguments. Declare it so, or bind it by a quantifier."
                raise InputError(f"{symbol.name} is not declared", advice)
        if not isinstance(formula, Expanded):
            return rename(formula, self.names)
        sorts = {symbol._replace(name=self.names[symbol]): sort for symbol, sort in formula.sorts.items()}
        return Expanded(rename(formula, self.names).postfix, rename(formula.written, self.names), sorts)


def _add_list(declared: Declared, names: dict[Symbol, str], sorts: dict[Symbol, Sort]) -> None:
    """A list keeps its name, since a range must be one word."""
    symbol, sort = _symbol(declared)[0], _sort(declared)
    if symbol.arity or not sort.values:
        raise InputError("a list has no arguments, and names its members", "Write its sort as: list of ann, bob.")
    if any(Symbol(member, 0, False) in names for member in sort.values):
        raise InputError("one of its members is a known symbol already")
    if names.setdefault(symbol, symbol.name) != symbol.name or sorts.setdefault(symbol, sort) != sort:
        raise InputError("it has another meaning already")


def _symbol(declared: Declared) -> tuple[Symbol, list[str]]:
    match = _SYMBOL.fullmatch(declared.symbol.strip())
    if not (match and is_word(match[1])):
        raise InputError("a symbol is one word, with any arguments in brackets")
    variables = _WORD.findall(match[2] or "")
    if len(set(variables)) < len(variables) or not all(map(_VARIABLE.fullmatch, variables)):
        raise InputError("its arguments must be different variables: x, y, z, u, w")
    return Symbol(match[1], len(variables), declared.sort == "truth"), variables


def _sort(declared: Declared) -> Sort:
    sorts = parse_sorts({declared.symbol: declared.sort})
    if len(sorts) != 1:
        raise InputError(f"{declared.sort!r:.40} is not one sort")
    return next(iter(sorts.values()))


def _key(name: str, variables: list[str]) -> str:
    return Atom(name, tuple(map(Term, variables))).name


def _free_name(symbol: Symbol, meaning: str, variables: list[str], meanings: Mapping[str, str]) -> str:
    """A name ignores capitals and articles, but "the radius R" and "the radius r" in one text stay apart."""
    name = _name_for(meaning, variables)
    if meanings.get(_key(name, variables), meaning) == meaning:
        return name
    return spell_function(f"{Term(name).text} ({symbol.name})", len(variables))


def _meaning(declared: Declared, variables: list[str]) -> str:
    """Without the signs that mark a place in a meaning."""
    meaning = normalise(declared.meaning.replace(GAP, " ").replace(NUMBER, "no. ")).removesuffix(".")
    if not _WORD.search(meaning) or not set(variables) <= set(_WORD.findall(meaning)):
        raise InputError("its meaning must be English that has each of its arguments")
    return meaning


def _name_for(meaning: str, variables: list[str]) -> str:
    """ "x is a man" gives `"_ is man"`. Gaps are filled from left to right, so any other order keeps its variables."""
    text = re.sub(r"(?<= )an? (?!few |little )", "", meaning)
    if [word for word in _WORD.findall(text) if word in variables] == variables:
        text = _WORD.sub(lambda word: GAP if word[0] in variables else word[0], text)
    text = text.casefold()
    if len(text) <= 2 and not variables:  # a quantifier's variable might be called the same
        text = f"the {text}"
    return spell_function(text, len(variables))
