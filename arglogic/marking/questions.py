"""A question of a key, and its settings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from arglogic.errors import InputError
from arglogic.logic.language import (
    AND,
    BOTTOM,
    FALSE,
    IFF,
    IMPLIES,
    NOT,
    OR,
    TRUE,
    XOR,
    Atom,
    Connective,
    Formula,
    Symbol,
    symbols_of,
)
from arglogic.logic.syntax import Argument, Notation, as_argument, has_turnstile
from arglogic.marking.expressions import in_the_books_signs
from arglogic.proofs import RULES, in_symbols, rule_named

KINDS = (
    *("symbolise", "prove", "validity", "countermodel", "prove-or-refute", "table", "classify"),
    *("equivalence", "satisfiability", "model", "truth", "dnf", "cnf", "connectives"),
    *("wellformed", "main-connective", "free-variables", "free"),
)
SIGNS = {NOT: "¬", AND: "∧", OR: "∨", IMPLIES: "→", IFF: "↔", XOR: "⊕", FALSE: "⊥", TRUE: "⊤"}

_CHOICES = {"kind": KINDS, "partial": ("yes", "no"), "letters": ("key", "own"), "brackets": ("required", "optional")}
_BASIC = frozenset(name for name, rule in RULES.items() if not rule.is_derived)


@dataclass(frozen=True, eq=False)
class Question:
    name: str
    argument: Argument
    """For a question about one sentence, it has no premises."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """All that the key defines, for this question or another."""
    kind: str = ""
    """If the key states none, the question is to symbolise."""
    points: Fraction = Fraction(1)
    partial: str = "no"
    rules: frozenset[str] | None = None
    """Those that a proof may use, if the key says."""
    letters: str = "key"
    brackets: str = ""
    text: str = ""
    """Words of the question, by which its column is found."""
    also: tuple[Argument, ...] = ()
    """Other right symbolisations."""
    interpretation: str = ""
    using: tuple[Connective, ...] = ()
    """The connectives that an answer may have."""
    symbols_of_the_key: tuple[Symbol, ...] = ()

    @property
    def marked_as(self) -> str:
        """Its kind, whether or not the key states one."""
        return self.kind or "symbolise"

    @property
    def sentences(self) -> tuple[Formula, ...]:
        """For a question about several, which may be written before `|- ⊥`."""
        premises, conclusion = self.argument.premises, self.argument.conclusion
        is_a_set = premises and conclusion == BOTTOM and self.kind in ("satisfiability", "model")
        return premises if is_a_set else (*premises, conclusion)

    @property
    def expression(self) -> str:
        """For a question about one, as it was written in quotes, or else with every inner bracket."""
        formula = self.argument.conclusion
        return formula.atoms[0] if formula.operator == "atom" else in_symbols(formula)

    @property
    def every_symbol(self) -> list[Symbol]:
        """Its own, and those of other questions, with which it may share an interpretation."""
        return list(
            {symbol.name: symbol for symbol in (*self.symbols_of_the_key, *self.vocabulary, *self.symbols)}.values()
        )

    @cached_property
    def symbols(self) -> list[Symbol]:
        formulas = [formula for argument in (self.argument, *self.also) for formula in argument.formulas]
        return [symbol for symbol in symbols_of(formulas) if not symbol.is_number]

    @cached_property
    def vocabulary(self) -> list[Symbol]:
        """Its own symbols, and those that the key gives a meaning."""
        has_terms = any(symbol.arity for symbol in self.symbols)
        defined = (_symbol_for(name, has_terms) for name in self.meanings)
        own = {symbol.name for symbol in self.symbols}
        return list(dict.fromkeys((*self.symbols, *(symbol for symbol in defined if symbol.name not in own))))


def _symbol_for(defined: str, has_terms: bool) -> Symbol:
    if has_terms and re.fullmatch("[A-Z][w-z]{1,4}", defined):  # as a textbook writes it: Fx
        return Symbol(defined[0], len(defined) - 1, True)
    name, places = Atom.named(defined)
    return Symbol(name, len(places), not (has_terms and name[0].islower()))


def with_setting(question: Question, name: str, text: str, notation: Notation = "standard") -> Question:
    """Raises `InputError` for a value that the setting cannot have."""
    value: Any = text.lower().replace("symbolize", "symbolise")
    if name == "text":
        value = text.strip('"“”')
    elif name == "in":
        name, value = "interpretation", text.strip('"“”')
    elif name == "also":
        value = tuple(
            as_argument(line if has_turnstile(line) else f"|- {line}", notation) for line in text.splitlines()
        )
    elif name == "using":
        value = _connectives_in(text)
    elif name == "points":
        if not re.fullmatch(r"[0-9]{1,6}(?:\.[0-9]{1,3})?", text):
            raise InputError(f"@points needs a number such as 2 or 0.5, and not {text!r:.40}")
        value = Fraction(text)
    elif name == "rules":
        value = frozenset(rule for word in re.findall(r"[^\s,]+", text) for rule in _rules_called(word))
        if not value:
            raise InputError("@rules needs some rules", "An example is: @rules basic, MT")
    elif value not in _CHOICES[name]:
        raise InputError(f"@{name} cannot be {text!r:.40}", f"It is one of {', '.join(_CHOICES[name])}.")
    return replace(question, **{name: value})


def _rules_called(word: str) -> frozenset[str]:
    if word.lower() in ("basic", "all"):
        return _BASIC if word.lower() == "basic" else frozenset(RULES)
    if not (rule := rule_named(word)):
        raise InputError(f"there is no rule {word!r:.40}", f"The rules are basic, all, {', '.join(RULES)}.")
    return frozenset([rule])


def _connectives_in(text: str) -> tuple[Connective, ...]:
    signs = re.sub(r"[\s,]", "", in_the_books_signs(re.sub(r"\bv\b", "∨", text)))
    if strange := set(signs) - set(SIGNS.values()):
        raise InputError(f"@using has {min(strange)}, which is no connective", f"They are {' '.join(SIGNS.values())}.")
    return tuple(connective for connective, sign in SIGNS.items() if sign in signs)
