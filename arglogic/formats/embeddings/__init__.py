"""Saved embeddings, and vectors and graphs for other tools."""
