"""What atoms mean. A predicate's meaning is given once, with variables: `Loves(x, y)` means "x loves y"."""

import re
from collections.abc import Iterable, Mapping

from arglogic.logic.language.atoms import Atom
from arglogic.logic.language.formula import Expanded, Formula, atoms_of
from arglogic.logic.language.symbols import Symbol, symbols_of
from arglogic.logic.language.terms import Term

_VARIABLE = re.compile(r"[u-z][0-9]*")
_WORD = re.compile(r"[\w-]+")
GAP = "_"
NUMBER = "#"
"""Stands for the number in the name and the meaning of a quantity: "x weighs # kilograms"."""


class Legend:
    """An argument's `meanings`, looked up by atom or by symbol."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.meanings = meanings
        self._general: dict[tuple[str, int], tuple[str, Atom]] = {}
        for name in meanings:
            if re.fullmatch("[A-Z][w-z]{1,3}", name):  # as a textbook writes it: Fx
                self._general.setdefault((name[0], len(name) - 1), (name, Atom(name[0], tuple(map(Term, name[1:])))))
            predicate, places = atom = Atom.named(name)
            if len(set(places)) == len(places) and all(_VARIABLE.fullmatch(str(place)) for place in places):
                self._general.setdefault((predicate, len(places)), (name, atom))

    def about(self, formulas: Iterable[Formula], with_symbols: bool) -> dict[str, str]:
        """The meanings of the formulas' atoms, and perhaps those of their predicates, functions and names."""
        if not self.meanings:
            return {}
        formulas = list(formulas)
        names = [atom.name for atom in atoms_of(formulas)]
        names += map(self.key, symbols_of(formulas)) if with_symbols else ()
        names += (symbol.name for f in formulas if isinstance(f, Expanded) for symbol in f.sorts if not symbol.arity)
        return {name: self.meanings[name] for name in names if name in self.meanings}

    def key(self, symbol: Symbol) -> str:
        """Under what a symbol's meaning is given, or nothing."""
        return self._general.get((symbol.name, symbol.arity), ("",))[0]

    def filled(self, name: str, arguments: list[str]) -> str | None:
        """What a symbol means, with words in its places. A name with gaps, like "_ loves _", is its own meaning."""
        if (name, len(arguments)) in self._general:
            key, atom = self._general[name, len(arguments)]
            text = self.meanings[key].removesuffix(".")
            words = {variable.name: argument for variable, argument in zip(atom.arguments, arguments, strict=True)}
            if words.keys() <= set(_WORD.findall(text)):
                return _WORD.sub(lambda word: words.get(word[0], word[0]), text)
        pieces = re.split(rf"(?<!\w){GAP}(?!\w)", Term(name).text)
        if arguments and len(pieces) == len(arguments) + 1:
            return "".join(piece + argument for piece, argument in zip(pieces, [*arguments, ""], strict=True))
        return None


def of_member(meaning: str, list_name: str, member: str) -> str:
    """From "a bag's fee", for the list `bags` and "the second bag", this makes "the second bag's fee"."""
    for noun in (rf"(?:\w+ )?{re.escape(list_name[:-2])}\w*", r"\w+(?=['’]s\b)"):
        text, count = re.subn(rf"(?i)\b(?:an?|each|the) {noun}", lambda _: member, meaning, count=1)
        if count:
            return text
    return f"{meaning}, for {member}"
