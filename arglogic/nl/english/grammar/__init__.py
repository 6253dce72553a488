"""The grammar of English. `patterns` says how to read a rule, and `phrases` has what the rules make."""

from arglogic.nl.english.grammar import (
    amounts,
    clauses,
    conditionals,
    connectives,
    degrees,
    discourse,
    exceptions,
    lists,
    nouns,
    questions,
    verbs,
)
from arglogic.nl.english.grammar.rules import GRAMMAR

__all__ = [
    "GRAMMAR",
    "amounts",
    "clauses",
    "conditionals",
    "connectives",
    "degrees",
    "discourse",
    "exceptions",
    "lists",
    "nouns",
    "questions",
    "verbs",
]
