"""Give the model's symbols meanings, and names that follow from those.

A meaning is worked out from the symbol's own words, and the model is not asked for it. So a read-back shows what the
formula says, and `Barks(x)` gets the name that the rules reader gives to "_ barks".
"""

import re
from collections.abc import Iterable, Mapping

from arglogic.logic.language import (
    GAP,
    NUMBER,
    Atom,
    Formula,
    Legend,
    Symbol,
    Term,
    as_term,
    declarations_of,
    has_arithmetic,
    rename,
    spell_function,
    symbols_of,
    typed,
)
from arglogic.nl.english import lexicon, words

_VARIABLES = "xyzuvw"
_EMPTY = (words.FUNCTION_WORDS - {"most", "many", "few", "several", "may", "might", "should", "must"}) | (
    words.EMPHASIS | words.ANYTHING | words.ANYONE | words.word_set("s t don doesn didn isn aren wasn weren won cannot")
)


def words_of(name: str) -> list[str]:
    """`OwnsRedCar` and `owns_red_car` are "owns", "red" and "car"."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-zA-Z]{2})(?=[0-9])", " ", name)
    return re.findall(r"[^\W_]+", spaced.casefold())


def content(text: str) -> list[str]:
    """The stems of the words that are not just grammar."""
    return [
        lexicon.word_stem(word)
        for word in words_of(text)
        if word not in _EMPTY and lexicon.singular(word) not in _EMPTY
    ]


class Vocabulary:
    def __init__(self, text: str, formulas: Iterable[Formula], known: Mapping[str, str]) -> None:
        """`known` has the meanings that the rules reader found in the same text, which are used where they fit."""
        formulas = list(formulas)
        self.meanings: dict[str, str] = {}
        self.names: dict[Symbol, str] = {}
        self._words: dict[tuple[str, int], list[str]] = {}
        self._text, self._known = text, known
        self._like = {
            (_signature(atom.text), len(atom.arguments)): key for key in known if (atom := Atom.named(key)).arguments
        }
        entries = typed(formulas).signature.entries if has_arithmetic(*formulas) else {}
        self._quantities = {symbol.name for symbol, entry in entries.items() if entry.result.is_ordered}
        choices = {value for sort in declarations_of(formulas).values() for value in sort.values}
        self._bound = {part.variable for formula in formulas for part in formula.walk()}
        for symbol in symbols_of(formulas):
            if not (symbol.is_number or symbol.name in choices) and symbol.arity <= len(_VARIABLES):
                self.names[symbol] = self._distinct(symbol, self._name(symbol))

    def renamed(self, formula: Formula) -> Formula:
        return rename(formula, self.names)

    def _distinct(self, symbol: Symbol, name: str) -> str:
        """What the model keeps apart stays apart, unless its names differ only as `Dog` and `IsDogs` do."""
        own = [word.removesuffix("s") for word in words_of(symbol.name) if word not in ("is", "a", "the")]
        if self._words.setdefault((name, symbol.arity), own) == own:
            return name
        said = " ".join(words_of(symbol.name))
        return spell_function(
            f"{GAP} {said}{f' {GAP}' * (symbol.arity - 1)} ({symbol.name})" if symbol.arity else symbol.name,
            symbol.arity,
        )

    def _name(self, symbol: Symbol) -> str:
        said = words_of(Term(symbol.name).text) or [symbol.name]
        if not symbol.arity:
            return self._constant(" ".join(said), symbol)
        variables = _VARIABLES[: symbol.arity]
        said = [word.upper() if word in _VARIABLES and len(word) == 1 else word for word in said]  # "vitamin X"
        like = self._like.get((_signature(" ".join(said)), symbol.arity))
        if like and symbol.is_predicate and Atom.named(like).text.startswith(GAP) and NUMBER not in like:
            self.meanings[like] = self._known[like]
            return Atom.named(like).predicate
        if symbol.is_predicate:
            meaning = " ".join(
                [variables[0], *_as_predicate(said, self._text, symbol.arity), *", ".join(variables[1:]).split()]
            )
        elif symbol.name in self._quantities:
            meaning = f"the {' '.join(said)} of {' and '.join(variables)} is {NUMBER}"
        else:
            meaning = f"{' and '.join(variables)}'s {' '.join(said)}"
        with_gaps = re.sub(rf"\b[{variables}]\b", GAP, re.sub(r" an? ", " ", meaning))
        name = spell_function(with_gaps, symbol.arity)
        self.meanings[Atom(name, tuple(map(Term, variables))).name] = meaning
        return name

    def _constant(self, said: str, symbol: Symbol) -> str:
        pattern = r"\W+".join(map(re.escape, said.split()))
        found = re.search(rf"(?i)\b(the )?({pattern})\b", self._text)
        is_name = found and not found[1] and not symbol.is_predicate
        meaning = found[2] if found and is_name else f"the {said}" if found and not symbol.is_predicate else said
        term = as_term(meaning.casefold())
        if term.name in self._bound:  # it must not be captured
            return symbol.name
        self.meanings.setdefault(term.text, meaning)
        return term.name


def _signature(text: str) -> tuple[str, ...]:
    """Prepositions count, since "in" is not "near"."""
    return tuple(lexicon.word_stem(word) for word in words_of(text) if word not in words.BE | {"a", "an", "the"})


def _as_predicate(said: list[str], text: str, arity: int) -> list[str]:
    """ "is a dog", "is red", "owns car"."""
    first, *rest = said
    if first in words.BE:
        return _as_complement(rest) if rest else ["is"]
    if first in words.MODALS or (first in words.DO and rest):
        return said
    if rest[:1] == ["by"]:
        return ["is", *said]
    forms = lexicon.verb_forms(first)
    after_article = re.search(rf"\b(?:an?|(?i:the|all|every|no|some|is|are|was|were|be)) {re.escape(first)}", text)
    is_verb = "third" in forms or bool(forms.keys() & {"base", "past"} and not after_article)
    if first in words.HAVE or (is_verb and lexicon.is_known(first) and not (after_article and not rest)):
        lemma = forms.get("third") or forms.get("base") or forms.get("past") or "have"
        if not (lexicon.can_be(first, "ADJ") and not rest and "third" not in forms and arity == 1):
            return [lexicon.inflect(lemma, "third"), *rest]
    return _as_complement(said)


def _as_complement(said: list[str]) -> list[str]:
    *before, head = said
    is_noun = not lexicon.can_be(head, "ADJ") and (lexicon.can_be(head, "NOUN") or not lexicon.is_known(head))
    if not is_noun or said[0] in words.FUNCTION_WORDS or said[0].endswith(("ed", "ing")):
        return ["is", *said]
    return ["is", "an" if said[0][0] in "aeiou" else "a", *before, lexicon.singular(head)]


def in_words(atom: Atom, legend: Legend) -> str:
    """An atom as a statement, with its variables as they are."""

    def said(term: Term) -> str:
        inner = list(map(said, term.arguments))
        return legend.filled(term.name, inner) or " ".join((term.text, *inner)) if inner else term.text

    return said(Term(*atom))
