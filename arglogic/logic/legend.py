"""What atoms mean. A predicate's meaning is given once, with variables: `Loves(x, y)` means "x loves y"."""

import re
from collections.abc import Iterable, Mapping

from arglogic.logic.formula import Formula, atoms_of
from arglogic.logic.names import quote
from arglogic.logic.symbols import Symbol, symbols_of
from arglogic.logic.terms import Term

_VARIABLE = re.compile(r"[u-z][0-9]*")
GAP = "_"


class Legend:
    """An argument's `meanings`, looked up by atom or by symbol."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.meanings = meanings
        self._general: dict[tuple[str, int], Term] = {}
        for name in meanings:
            term = Term.of_atom(name) if name.count("(") < 2 else Term(quote(name))
            if len(set(term.arguments)) == len(term.arguments) and all(
                _VARIABLE.fullmatch(str(t)) for t in term.arguments
            ):
                self._general.setdefault((term.name, len(term.arguments)), term)

    def about(self, formulas: Iterable[Formula], with_symbols: bool) -> dict[str, str]:
        """The meanings of the formulas' atoms, and perhaps those of their predicates, functions and names."""
        if not self.meanings:
            return {}
        formulas = list(formulas)
        names = [*atoms_of(formulas), *(map(self.key, symbols_of(formulas)) if with_symbols else ())]
        return {name: self.meanings[name] for name in names if name in self.meanings}

    def key(self, symbol: Symbol) -> str:
        """Under what a symbol's meaning is given, or nothing."""
        term = self._general.get((symbol.name, symbol.arity))
        return "" if term is None else term.as_atom()

    def filled(self, name: str, arguments: list[str]) -> str | None:
        """What a symbol means, with words in its places. A name with gaps, like "_ loves _", is its own meaning."""
        if term := self._general.get((name, len(arguments))):
            text = self.meanings[term.as_atom()].removesuffix(".")
            words = {variable.name: argument for variable, argument in zip(term.arguments, arguments, strict=True)}
            if words.keys() <= set(re.findall(r"\w+", text)):
                return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text)
        pieces = re.split(rf"(?<!\w){GAP}(?!\w)", Term(name).text)
        if arguments and len(pieces) == len(arguments) + 1:
            return "".join(piece + argument for piece, argument in zip(pieces, [*arguments, ""], strict=True))
        return None
