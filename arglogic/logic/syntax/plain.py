"""A shortcut for the commonest text: names, round brackets and connectives, in any of their spellings.

It is five times as fast as the grammar, and spares a short command from loading Lark. It defines no syntax and reports
no error: all other text goes to the grammar, and a property test holds the two to the same formulas.
"""

import re
from functools import lru_cache

from arglogic.logic.language import IFF, IMPLIES, NOT, OR, QUANTIFIERS, Atom, Connective, Formula, Step, is_word
from arglogic.logic.syntax.connectives import CONNECTIVE_SIGNS, CONNECTIVE_WORDS

_TOKEN = re.compile(r"(?=\S)(?:[()~]|\w+|&&?|\|\|?|<?(?:--?|==?)>|/\\|\\/|\\[A-Za-z]+|\S)", re.ASCII)
_TURNSTILE = re.compile(r"\|[-=]|[⊢⊨∴]")
_SPELLINGS = {
    spelling: connective
    for connective, word in CONNECTIVE_WORDS.items()
    for spelling in (*CONNECTIVE_SIGNS[connective], word, word.upper())
}
_NEGATIONS = {"!", *(spelling for spelling, connective in _SPELLINGS.items() if connective is NOT)}
_CONNECTIVES = {spelling: connective for spelling, connective in _SPELLINGS.items() if connective is not NOT}
_CONNECTIVES |= {"v": OR, ">": IMPLIES}
del _CONNECTIVES["·"]  # it may be part of a name
_GREATER = re.compile(r">(?<![-=]>)")
_MAY_BE_AN_ARROW = re.compile(r"[-=]>|[→⇒⊃⟶⟹↔⇔≡⟷⟺\\]|(?i:i(?:ff|mplies))")


def has_doubtful_greater(text: str) -> bool:
    """Beside another sign for the conditional, `>` may compare, and only the grammar has a caveat for that."""
    return bool(_GREATER.search(text) and _MAY_BE_AN_ARROW.search(text))


def plain_sequent(text: str) -> list[Formula] | None:
    """The premises and then the conclusion, or None if the text needs the grammar."""
    if not (turnstile := _TURNSTILE.search(text)):
        return None
    premises, conclusion = text[: turnstile.start()], text[turnstile.end() :]
    formulas = []
    for part in (*premises.split(","), conclusion) if premises.strip(" ") else (conclusion,):
        if (formula := plain_formula(part.strip(" "))) is None:
            return None
        formulas.append(formula)
    return formulas


@lru_cache(maxsize=1 << 16)  # a corpus repeats its premises, which can then share their memory too
def plain_formula(text: str) -> Formula | None:
    """None if the text needs the grammar."""
    steps: list[Step] = []
    waiting: list[Connective] = []  # the connectives within the innermost open bracket that still lack an operand
    outer: list[list[Connective]] = []
    needs_operand = True
    for token in _TOKEN.findall(text):
        if needs_operand:
            if token == "(":
                outer.append(waiting)
                waiting = []
            elif token in _NEGATIONS:
                waiting.append(NOT)
            elif atom := _atom(token):
                steps.append(atom)
                needs_operand = False
            else:
                return None
        elif token == ")" and outer:
            steps += waiting[::-1]
            waiting = outer.pop()
        elif connective := _CONNECTIVES.get(token):
            while waiting and (waiting[-1] < connective or waiting[-1] is connective is not IMPLIES):
                if waiting[-1] is IFF:
                    return None
                steps.append(waiting.pop())
            waiting.append(connective)
            needs_operand = True
        else:
            return None
    return None if needs_operand or outer else Formula((*steps, *waiting[::-1]))


@lru_cache(maxsize=1 << 16)
def _atom(token: str) -> Atom | None:
    is_name = token.isascii() and is_word(token) and token != "_"  # `_|_` is the constant
    may_start_a_quantifier = token.lower() in QUANTIFIERS  # as in `all v p`
    return Atom(token) if is_name and not may_start_a_quantifier else None
