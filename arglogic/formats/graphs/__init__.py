"""Argument graphs, their schemes, and knowledge graphs."""
