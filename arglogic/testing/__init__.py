"""Test a similarity of your own against the laws of docs/theory.md. It needs the testing extra, which is Hypothesis."""

from arglogic.testing.checking import LawResult, check_laws
from arglogic.testing.strategies import equivalent_pairs, pairs, triples, valid_arguments

__all__ = ["LawResult", "check_laws", "equivalent_pairs", "pairs", "triples", "valid_arguments"]
