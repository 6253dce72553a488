"""From text to formulas: the grammar, and what comes before and after it."""

from arglogic.logic.syntax.builder import Meaning, Sequent, Version
from arglogic.logic.syntax.parser import MAX_LENGTH, as_formula, check_notation, parse, parse_parts, turnstile
from arglogic.logic.syntax.parts import Notation, Notes, Part

__all__ = [
    "MAX_LENGTH",
    "Meaning",
    "Notation",
    "Notes",
    "Part",
    "Sequent",
    "Version",
    "as_formula",
    "check_notation",
    "parse",
    "parse_parts",
    "turnstile",
]
