"""The grammar of English. `patterns` says how to read a rule, and `phrases` has what the rules make."""

from arglogic.nl.english.grammar import amounts, discourse, nouns, statements, verbs
from arglogic.nl.english.grammar.rules import GRAMMAR, GUESS

__all__ = ["GRAMMAR", "GUESS", "amounts", "discourse", "nouns", "statements", "verbs"]
