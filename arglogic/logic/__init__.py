"""Formulas, their grammar, and every question that a solver answers about them.

Each subpackage imports only those before it: `language`, `syntax`, `solving`, `counting`, `diagnosis`.
"""
