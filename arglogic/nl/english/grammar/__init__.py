"""The grammar of English. `patterns` says how to read a rule, and `phrases` has what the rules make."""

from arglogic.nl.english.grammar import (
    amounts,
    clauses,
    conditionals,
    connectives,
    degrees,
    exceptions,
    lists,
    nouns,
    questions,
    verbs,
    whole_sentences,
)
from arglogic.nl.english.grammar.rules import GRAMMAR, UNSTATED, first_verb

__all__ = [
    "GRAMMAR",
    "UNSTATED",
    "amounts",
    "clauses",
    "conditionals",
    "connectives",
    "degrees",
    "exceptions",
    "first_verb",
    "lists",
    "nouns",
    "questions",
    "verbs",
    "whole_sentences",
]
